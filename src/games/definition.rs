//! How a game turns a caller's setup into its first position.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Notation, Profile, Setup, WithDice, WithTerritory};
use crate::input::form::Unchecked;
use crate::input::{Fields, InputError, Request};
use crate::search::{Searchable, Side};

/// The position that a caller asks to start from. Its `moves` are played afterwards.
pub struct Start<'a> {
    board: Option<&'a Value>,
    to_move: Option<Side>,
    ko: Option<&'a Value>,
    passes: u8,
    cube: Option<&'a Value>,
    rules: Fields,
    warnings: Vec<String>,
}

impl<'a> Start<'a> {
    pub(crate) fn new(profile: &Profile, setup: &'a Setup) -> Result<Self, InputError> {
        let to_move = setup.to_move.as_ref().filter(|side| !profile.names_chance(side));
        let to_move = to_move.map(|side| profile.read_side("to_move", side));
        let misplaced = [
            ("ko", setup.ko.is_some() && !profile.has_territory),
            ("passes", setup.passes.is_some() && !profile.has_territory),
            ("cube", setup.cube.is_some() && !profile.has_dice),
        ];
        if let Some((field, _)) = misplaced.iter().find(|(_, is_misplaced)| *is_misplaced) {
            let detail = format!("{} takes no {field}; leave it out", profile.name);
            return Err(InputError::invalid(*field, detail));
        }
        Ok(Self {
            board: setup.board.as_ref(),
            to_move: to_move.transpose()?,
            ko: setup.ko.as_ref(),
            passes: setup.passes.unwrap_or(0).min(2),
            cube: setup.cube.as_ref(),
            rules: Fields::new("rules", setup.rules.clone())?,
            warnings: setup.warnings.clone(),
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

    pub(crate) fn ko(&self) -> Option<&'a Value> {
        self.ko
    }

    pub(crate) fn passes(&self) -> u8 {
        self.passes
    }

    pub(crate) fn cube(&self) -> Option<&'a Value> {
        self.cube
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

/// A built-in game. Unlike a game from outside, it may pick a type of position to suit the board's size.
pub(crate) trait Definition: 'static {
    const PROFILE: Profile;

    /// Checks `start`, and hands over its position.
    fn read<R: Receiver>(start: &mut Start, receiver: R) -> Result<R::Output, InputError>;
}

/// Takes a position of any type, with one method for each kind of game.
pub(crate) trait Receiver {
    type Output;

    fn receive<P: Notation + Searchable>(self, position: P) -> Self::Output;

    fn receive_with_dice<P: WithDice>(self, position: P) -> Self::Output;

    fn receive_with_territory<P: WithTerritory>(self, position: P) -> Self::Output;
}

/// Takes games of any type.
pub(crate) trait Registry {
    fn register<D: Definition>(&mut self);
}
