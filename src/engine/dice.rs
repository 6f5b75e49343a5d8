//! A position's dice, and the decisions about the cube that come before them.

use serde_json::Value;

use super::state::Phase;
use super::{GameKind, Position};
use crate::games::{DICE, Dice, Setup};
use crate::input::form::Form;
use crate::input::{InputCode, InputError, quoted};

impl GameKind {
    /// Takes the roll out of `setup`, and reads it.
    pub(crate) fn take_dice(&self, setup: &mut Setup) -> Result<Option<Dice>, InputError> {
        let read =
            |dice| self.profile.check_has_dice("dice").and_then(|()| DICE.read(dice, &"dice"));
        setup.dice.take().map(read).transpose()
    }
}

impl Position {
    pub(crate) fn dice(&self) -> Option<Dice> {
        self.state.dice()
    }

    /// Gives the mover `dice`, if there are any, in place of a roll that it has.
    pub(crate) fn roll(&mut self, dice: Option<Dice>) {
        if let Some(dice) = dice {
            self.state.roll(dice);
        }
    }

    /// The same for a caller's `dice`, which may come at the wrong moment.
    pub(crate) fn roll_as_asked(&mut self, dice: Option<Dice>) -> Result<(), InputError> {
        self.roll(dice);
        if dice.is_some() && self.is_cube_decision() {
            let detail = "the double must be taken or dropped before any roll; leave dice out";
            return Err(InputError::invalid("dice", detail));
        }
        Ok(())
    }

    pub(crate) fn awaits_dice(&self) -> bool {
        self.game.profile.has_dice && self.phase() == Phase::Chance
    }

    pub(crate) fn is_cube_decision(&self) -> bool {
        self.game.profile.has_dice && self.phase() == Phase::Decision && self.dice().is_none()
    }

    /// The score that one point stands for here, which the cube and a match's score change.
    pub(super) fn unit(&self) -> f64 {
        self.state.stake().map_or(1.0, |stake| stake.unit)
    }

    /// The only legal move, if it does nothing and so is no decision at all.
    #[cfg(feature = "server")]
    pub(crate) fn forced_pass(&self) -> Option<Value> {
        self.state.forced_pass()
    }

    /// Refuses a move that brings a roll of its own, other than the one that is waiting.
    pub(crate) fn check_roll_in(&self, text: &Value) -> Result<(), InputError> {
        let Some(own) = self.state.roll_in(text) else { return Ok(()) };
        let why = match self.dice() {
            Some([first, second]) if own != [first, second] && own != [second, first] => {
                format!("the roll is {first}-{second}")
            }
            None if self.state.no_double().is_some() => "first choose roll or double".to_owned(),
            _ => return Ok(()),
        };
        let detail = format!("{} cannot be played: {why}", quoted(text));
        Err(InputError::new(InputCode::IllegalMove, "move", detail))
    }
}
