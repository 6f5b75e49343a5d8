//! Luck in a position. Most games list its moves like a side's. Some keep its outcome in a field of the
//! position instead, and of the move that is then played.

use serde_json::Value;

use super::{Position, ReplayBudget};
use crate::games::state::Phase;
use crate::games::{Extras, Profile, Role, Setup};
use crate::input::{InputCode, InputError, plain_text, quoted};

/// Takes the fields that apply after the moves out of `setup`.
pub(crate) fn take_last_fields(profile: &Profile, setup: &mut Setup) -> Extras {
    profile.last_fields().filter_map(|name| setup.extras.shift_remove_entry(name)).collect()
}

impl Position {
    /// Whether luck is to make a move that is listed.
    pub(crate) fn is_lucks_move(&self) -> bool {
        self.game.profile.luck_field().is_none() && self.phase() == Phase::Chance
    }

    /// The field that luck has yet to fill, if nobody can move until then.
    pub(crate) fn awaited_field(&self) -> Option<&'static str> {
        self.game.profile.luck_field().filter(|_| self.phase() == Phase::Chance)
    }

    /// The outcome in the field of luck.
    pub(crate) fn luck(&self) -> Option<Value> {
        self.state.hooks().luck()
    }

    /// That outcome under its field's name, or nothing.
    pub(crate) fn luck_as_extras(&self) -> Extras {
        let field = self.game.profile.luck_field().map(str::to_owned);
        field.zip(self.luck()).into_iter().collect()
    }

    /// Fills the field of luck with any `outcome`, in place of one that it has.
    pub(crate) fn set_luck(&mut self, outcome: Option<&Value>) -> Result<(), InputError> {
        let Some((field, outcome)) = self.game.profile.luck_field().zip(outcome) else {
            return Ok(());
        };
        self.state.set_luck(outcome).map_err(|why| InputError::invalid(field, why))
    }

    /// Takes in any luck and rulings among `fields`, once the moves have been played.
    pub(crate) fn set_last_fields(
        &mut self,
        fields: &Extras,
        budget: &mut ReplayBudget,
    ) -> Result<(), InputError> {
        self.set_luck(self.game.profile.luck_field().and_then(|name| fields.get(name)))?;
        self.state.overrule(fields)?;
        budget.prepare_ending(self)
    }

    /// The luck and rulings that [`Position::set_last_fields`] needs to give this position again.
    pub(crate) fn last_fields(&self) -> Extras {
        let mut fields = self.luck_as_extras();
        if self.is_over() {
            fields.extend(self.game.profile.extras_in(Role::Ruling, &self.state.hooks().extras()));
        }
        fields
    }

    /// Refuses a move that skips a choice of the mover's, and so would bring luck of its own.
    pub(crate) fn check_skips_nothing(&self, text: &Value) -> Result<(), InputError> {
        if self.state.hooks().implied_by(text).skipped.is_none() {
            return Ok(());
        }
        let detail = format!("{} cannot be played: first choose {}", quoted(text), self.choices());
        Err(InputError::new(InputCode::IllegalMove, "move", detail))
    }

    /// The legal moves in words.
    pub(crate) fn choices(&self) -> String {
        self.legal_moves().iter().flatten().map(plain_text).collect::<Vec<_>>().join(" or ")
    }
}
