//! What a game makes its first position from.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{CHANCE, Extras, Profile, Setup, Sides};
use crate::input::form::Unchecked;
use crate::input::{Fields, InputCode, InputError, Request, is_same};
use crate::learn::value::Network;
use crate::search::Side;
use crate::search::general::Actor;

/// The position that a caller asks to start from. Its `moves` are played afterwards.
pub struct Start<'a> {
    board: Option<&'a Value>,
    observation: Option<&'a Value>,
    /// The side to move as it was named, unless that is luck. A script's sides may depend on its rules.
    named_mover: Option<&'a Value>,
    to_move: Option<Side>,
    extras: &'a Extras,
    rules: Fields,
    warnings: Vec<String>,
    /// The game's network, until it turns out not to suit this position.
    pub(crate) network: Option<Arc<Network>>,
}

impl<'a> Start<'a> {
    pub(crate) fn new(profile: &Profile, setup: &'a Setup) -> Result<Self, InputError> {
        let named_mover = setup.to_move.as_ref().filter(|side| !profile.names_chance(side));
        let to_move = named_mover.filter(|_| !profile.may_hang && !profile.has_payoffs);
        let to_move = to_move.map(|side| profile.read_side("to_move", side));
        if setup.observation.is_some() && !profile.is_hidden {
            let detail =
                format!("{} hides nothing, so it takes no observation; send board", profile.name);
            return Err(InputError::invalid("observation", detail));
        }
        if setup.observation.is_some() && (setup.board.is_some() || setup.has_moves()) {
            let detail = "observation stands in for board and moves; send it with to_move alone";
            return Err(InputError::invalid("observation", detail));
        }
        if let Some(field) = setup.extras.keys().find(|field| !profile.takes(field)) {
            let detail = format!("{} takes no {field}; leave it out", profile.name);
            return Err(InputError::invalid(field, detail));
        }
        Ok(Self {
            board: setup.board.as_ref(),
            observation: setup.observation.as_ref(),
            named_mover,
            to_move: to_move.transpose()?,
            extras: &setup.extras,
            rules: Fields::new("rules", setup.rules.clone())?,
            warnings: setup.warnings.clone(),
            network: None,
        })
    }

    /// The board, unless the caller wants the usual start. Nothing about it has been checked.
    pub fn board(&self) -> Option<&'a Value> {
        self.board
    }

    /// The side to move, if the caller named one.
    pub fn to_move(&self) -> Option<Side> {
        self.to_move
    }

    /// The observation that stands in for the board, if one does, and whose it is.
    pub(crate) fn observation(
        &self,
        sides: Sides,
    ) -> Result<Option<(&'a Value, usize)>, InputError> {
        let Some(observation) = self.observation else { return Ok(None) };
        let detail = "to_move is required: the side whose observation this is";
        let side = self
            .named_mover
            .ok_or_else(|| InputError::new(InputCode::MissingField, "to_move", detail))?;
        Ok(Some((observation, sides.read("to_move", side, &[])?)))
    }

    /// Refuses a side to move that is not the `actor`, in a game whose board tells that.
    pub(crate) fn check_turn(&self, sides: Sides, actor: Actor) -> Result<(), InputError> {
        let named = self.named_mover.map(|side| sides.read("to_move", side, &[])).transpose()?;
        let actual = match actor {
            Actor::Side(side) if named.is_some_and(|named| named != side) => sides[side],
            Actor::Luck if named.is_some() => CHANCE,
            _ => return Ok(()),
        };
        Err(InputError::wrong_turn("the state holds whose turn it is", actual))
    }

    /// The game's network, if it suits the rules and the state that `position` gives.
    pub(crate) fn network_for(
        &mut self,
        position: impl FnOnce() -> (Value, Value),
    ) -> Option<Arc<Network>> {
        let network = self.network.take()?;
        let (rules, state) = position();
        if is_same(&network.about.rules, &rules) {
            self.network = network.suits(&state).then_some(network);
            if self.network.is_none() {
                self.warn(
                    "the game's network is not used, as it was trained on no board of this shape",
                );
            }
        }
        self.network.clone()
    }

    /// One of the fields that the game adds to a position.
    pub(crate) fn extra(&self, name: &str) -> Option<&'a Value> {
        self.extras.get(name)
    }

    /// The option `name` of the caller's `rules`, if it was given. Any option that the game does not
    /// ask for is refused.
    pub fn rule<T: DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, InputError> {
        let value = self.rules.take(name, &Unchecked)?;
        value.map(serde_json::from_value).transpose().map_err(|error| {
            let path = self.rules.path(name).to_string();
            InputError::invalid(&path, format!("{path} cannot be read: {error}"))
        })
    }

    /// The option whose key is exactly `name`.
    #[cfg(feature = "scripts")]
    pub(crate) fn rule_as_spelt(&mut self, name: &'static str) -> Option<Value> {
        self.rules.take_as_spelt(name).filter(|value| !value.is_null())
    }

    /// Tells the caller that the input was read, but perhaps not as it was meant.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// All the options at once.
    pub(crate) fn rules<R: Request>(&mut self) -> Result<R, InputError> {
        let rules = R::take(&mut self.rules)?;
        self.rules.finish().map(|()| rules)
    }

    /// The warnings, unless some option was never asked for.
    pub(crate) fn finish(self) -> Result<Vec<String>, InputError> {
        self.rules.finish().map(|()| self.warnings)
    }
}
