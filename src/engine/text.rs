//! Turns what a request gives as text into moves, once its game is known.

use serde_json::Value;

use super::position::Turn;
use super::{GameKind, Position};
use crate::games::move_list::{by_separators, pairs, split};
use crate::games::{Setup, TextForm};
use crate::input::{InputCode, InputError};

/// Turns a whole game given as text into moves, and tells which form it had.
pub(super) fn expand_text(
    game: &GameKind,
    setup: &mut Setup,
) -> Result<Option<TextForm>, InputError> {
    let mut used = None;
    for (field, text) in std::mem::take(&mut setup.texts) {
        let field = field.as_str();
        let text = text.as_str().unwrap_or_default();
        let Some(form) = game.profile.text_form.filter(|form| form.field == field) else {
            let detail = format!("{} takes no {field}; send moves", game.profile.name);
            return Err(InputError::invalid(field, detail));
        };
        if !setup.moves.is_empty() {
            let detail = format!("{field} stands in for moves; send one or the other");
            return Err(InputError::invalid(field, detail));
        }
        (form.expand)(&one_game(form, text, setup.game_number)?, setup)?;
        check_count(field, &setup.moves)?;
        used = Some(form);
    }
    if setup.game_number.is_some() && used.is_none_or(|form| form.collection.is_none()) {
        let detail = "game_number picks a game out of a file's text; send one, or leave it out";
        return Err(InputError::invalid("game_number", detail));
    }
    Ok(used)
}

fn one_game(form: TextForm, text: &str, number: Option<u32>) -> Result<String, InputError> {
    let Some(collection) = form.collection else { return Ok(text.to_owned()) };
    let field = form.field;
    let (game, count) = collection.pick(text, number.unwrap_or(1));
    if number.is_none() && count > 1 {
        let detail = format!(
            "{field} holds more than one game; pick one of its {count} games with game_number"
        );
        return Err(InputError::invalid(field, detail));
    }
    game.ok_or_else(|| {
        let games = if count == 1 { "game" } else { "games" };
        let detail =
            format!("{field} holds {count} {games}, so game_number must be from 1 to {count}");
        InputError::invalid("game_number", detail)
    })
}

fn check_count(field: &str, moves: &[Value]) -> Result<(), InputError> {
    if moves.len() <= Setup::MAX_MOVES {
        return Ok(());
    }
    let detail = format!("{field} has more than {} moves, which is the limit", Setup::MAX_MOVES);
    Err(InputError::new(InputCode::TooLarge, field, detail))
}

impl Position {
    /// The moves of `setup`, which begins at this position.
    pub(super) fn moves_of(&mut self, setup: Setup) -> Result<Vec<Value>, InputError> {
        // A program may have edited `moves` since the string was read.
        match setup.typed_moves.filter(|text| setup.moves == split(text, by_separators)) {
            Some(text) => self.split("moves", &text),
            None => Ok(setup.moves),
        }
    }

    /// Splits the string in `field` by the game's own notation. With none, numbers are paired unless
    /// one is a move by itself.
    fn split(&mut self, field: &str, text: &str) -> Result<Vec<Value>, InputError> {
        let moves = split(text, |text| match self.game.profile.split_moves {
            Some(own) => own(text, &mut self.warnings),
            None => pairs(text, u32::MAX)
                .filter(|_| !self.legal_moves().iter().flatten().any(Value::is_number))
                .or_else(|| self.squares_run_together(text))
                .unwrap_or_else(|| by_separators(text)),
        });
        check_count(field, &moves).map(|()| moves)
    }

    /// The moves in `f5d6c3`, if the first of them is the name of a legal move.
    fn squares_run_together(&self, text: &str) -> Option<Vec<Value>> {
        let text =
            Some(text.trim()).filter(|it| it.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
        let squares =
            text.as_bytes().chunk_by(|_, next| next.is_ascii_digit()).take(Setup::MAX_MOVES + 1);
        let squares: Vec<_> = squares.map(String::from_utf8_lossy).collect();
        let details = self.legal_move_details()?;
        let is_name = |text: &str| {
            details
                .iter()
                .any(|it| it["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(text)))
        };
        let is_list =
            squares.iter().all(|it| it.len() > 1) && is_name(squares.first()?) && !is_name(text);
        is_list.then(|| squares.into_iter().map(Value::from).collect())
    }

    /// Plays the move that a list may leave out, if that is the only legal one.
    pub(super) fn play_omitted_move(&mut self) -> Option<Turn> {
        let omissible = self.game.profile.omissible_move?;
        let only = self.legal_moves().filter(|legal| *legal == [omissible])?.pop()?;
        let before = self.clone();
        self.play(&only).ok().map(|played| Turn { before, played })
    }
}

impl GameKind {
    /// The text of the game that `setup` gives, if it gives one so.
    pub(crate) fn source(&self, setup: &Setup) -> Option<String> {
        one_game(self.profile.text_form?, setup.text()?, setup.game_number).ok()
    }
}

impl Position {
    /// [`Position::only`] for a request, whose `moves` may have been `typed` as one string.
    pub(crate) fn restrict(
        &mut self,
        moves: &[Value],
        typed: Option<&str>,
        budget: &mut super::ReplayBudget,
    ) -> Result<(), InputError> {
        let Some(text) = typed else { return self.only_within(moves, budget) };
        let moves = self.split("only", text)?;
        self.only_within(&moves, budget)
    }
}
