//! Games written in JavaScript, on an embedded QuickJS.
//!
//! A [`Position`] is plain data, so it can be kept and sent between threads. Each piece of work starts
//! an interpreter of its own and drops it, so nothing that a script leaves in a global outlives it.
//! During a search the states stay in that interpreter, as [`Node`]s.

pub(crate) mod check;
pub(crate) mod console;
mod direct;
mod display;
mod fault;
mod fingerprint;
mod globals;
mod interpreter;
mod manifest;
mod network;
mod node;
mod payoffs;
mod playouts;
mod position;
mod probe;
mod rules;
mod run;
mod searchable;
mod secrets;
mod source;
mod state;
mod view;
pub(crate) mod watchdog;
mod world;

use std::sync::Arc;

use serde_json::{Map, Value};

pub(crate) use self::interpreter::Batch;
pub(crate) use self::manifest::Unloaded;
pub(crate) use self::position::Position;
pub(crate) use self::probe::EstimateUse;
use self::source::Source;
pub(crate) use self::source::typescript_advice;
use super::Profile;

/// A script that has been loaded, and what it says of its game.
pub(crate) struct Script {
    source: Arc<Source>,
    pub profile: Profile,
    /// Its options, with their defaults.
    pub rules: Map<String, Value>,
    /// The names of those, which live as long as the process.
    rule_names: Vec<&'static str>,
    pub has_margin: bool,
    pub has_estimate: bool,
    /// The file of the network that lies beside it.
    pub network_file: Option<Vec<u8>>,
}

impl Script {
    /// This script, with its `evaluate` put to another use.
    pub fn with_estimate(&self, usage: EstimateUse) -> Self {
        let has_estimate = self.has_estimate && usage != EstimateUse::Ignored;
        Self {
            source: self.source.with_estimate(usage),
            profile: Profile {
                lacks_estimate: self.profile.lacks_estimate || !has_estimate,
                ..self.profile
            },
            rules: self.rules.clone(),
            rule_names: self.rule_names.clone(),
            has_margin: self.has_margin,
            has_estimate,
            network_file: None,
        }
    }

    /// Changes with its text, and with that of its imports.
    pub fn fingerprint(&self) -> u64 {
        self.source.fingerprint()
    }

    /// Its own file, and those that it imports.
    pub fn files(&self) -> Vec<String> {
        self.source.files()
    }
}
