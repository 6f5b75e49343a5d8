//! Games written in JavaScript, on an embedded QuickJS.
//!
//! A [`Position`] is plain data, so it can be kept and sent between threads. Each piece of work starts
//! an interpreter of its own and drops it, so nothing that a script leaves in a global outlives it.
//! During a search the states stay in that interpreter, as [`Node`]s.

pub(crate) mod check;
mod display;
mod fault;
mod fingerprint;
mod interpreter;
mod manifest;
mod node;
mod position;
mod rules;
mod run;
mod searchable;
mod state;
pub(crate) mod watchdog;

use serde_json::{Map, Value};

pub(crate) use self::interpreter::Batch;
pub(crate) use self::position::Position;
use super::Profile;

/// A script that has been loaded, and what it says of its game.
pub(crate) struct Script {
    source: Source,
    pub profile: Profile,
    /// Its options, with their defaults.
    pub rules: Map<String, Value>,
    /// The names of those, which live as long as the process.
    rule_names: Vec<&'static str>,
    pub has_margin: bool,
}

struct Source {
    /// The name that errors give it.
    file: String,
    text: String,
}
