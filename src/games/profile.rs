//! What is true of a game in every position.

use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::collection::Collection;
use super::move_list::SplitMoves;
use super::{Export, Setup};
use crate::input::{InputError, plain_text, quoted, whole_number};
use crate::search::Side;

/// What stands in place of a side where luck moves.
pub(crate) const CHANCE: &str = "chance";

/// What a game's scores count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ScoreUnit {
    /// 30000 − n for a win in n plies, its negative for a loss, 0 for a draw, or an estimate within ±20000.
    WinDistance,
    /// The same, with estimates in hundredths of a pawn.
    Centipawns,
    /// The final margin in seeds.
    Seeds,
    /// The final margin, or where there is luck its expected value.
    Points,
}

impl ScoreUnit {
    /// Whether the game is simply won, drawn or lost.
    pub fn has_win_distances(self) -> bool {
        matches!(self, Self::WinDistance | Self::Centipawns)
    }
}

/// A field that holds a whole game as text, in place of `moves`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextForm {
    pub field: &'static str,
    /// Moves the text into the setup's `moves`, and its `board` if the text has one.
    pub expand: fn(&str, &mut Setup) -> Result<(), InputError>,
    /// One of those moves in the text's own notation, so that it is refused in those terms.
    pub as_typed: fn(&Value) -> Value,
    pub collection: Option<Collection>,
    /// How to write it, if a record or a review can be had in this form.
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only sessions have records"))]
    pub export: Option<Export>,
}

/// The pieces of one kind on a board.
pub(crate) struct Pieces {
    pub name: &'static str,
    /// Of one, in the game's score unit.
    pub worth: f64,
    /// For each side.
    pub counts: [u8; 2],
}

impl Pieces {
    /// What `side` has of `all` the kinds.
    pub fn total(all: &[Self], side: Side) -> f64 {
        all.iter().map(|kind| kind.worth * f64::from(kind.counts[side.index()])).sum()
    }
}

/// The skill of levels 1 to 9, each from 0 to 10. A fraction mixes two styles of play, move by move.
pub(crate) type Ladder = [f64; 9];

/// For a game whose levels have not been measured.
pub(crate) const PLAIN_LADDER: Ladder = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];

/// The chance that these log-odds stand for.
pub(crate) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// What is true of a game in every position. Start from [`Profile::new`], and set the fields that you need.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// Its name in routes and records: letters, digits, hyphens and underscores.
    pub name: &'static str,
    /// Other names for it.
    pub aliases: &'static [&'static str],
    /// Its name for people.
    pub title: &'static str,
    /// A sentence or two about it.
    pub description: Option<&'static str>,
    /// The names of [`Side::First`] and [`Side::Second`].
    pub sides: [&'static str; 2],
    /// The loss of score that makes a move a mistake in an even game. It scales grades, and the slips of low levels.
    pub mistake: f64,
    /// A `best-move` request that works, as JSON.
    pub example: &'static str,
    /// How to type a move, for the terminal: it follows the word "Type".
    pub move_help: &'static str,
    /// For the OpenAPI document: an object with a JSON Schema for each of `rules`, `board`, `move`
    /// and `move_detail`. One that is left out allows any value.
    pub schemas: fn() -> Value,
    /// Other names for each side, in lower case.
    pub(crate) side_aliases: [&'static [&'static str]; 2],
    pub(crate) score_unit: ScoreUnit,
    /// Whether a move needs a roll.
    pub(crate) has_dice: bool,
    /// Whether luck has moves of its own, which are listed and played like a side's.
    pub(crate) has_chances: bool,
    /// Whether it ends by passes, and has a ko rule.
    pub(crate) has_territory: bool,
    /// Whether its rules are a script, which may take a second over any move.
    pub(crate) is_scripted: bool,
    /// Whether it has no estimate to rely on, so that `auto` makes playouts.
    pub(crate) lacks_estimate: bool,
    /// How to split a string of moves, if it has a notation of its own for one.
    pub(crate) split_moves: Option<SplitMoves>,
    pub(crate) text_form: Option<TextForm>,
    /// The chance of winning that an estimate stands for. `tools/service/win_chance.py` fits it.
    pub(crate) win_chance: Option<fn(f64) -> f64>,
    /// A review warns of grades that rest on a shallower search.
    pub(crate) trusted_depth: u32,
    /// A move as players speak of it, from its canonical form and its detail.
    pub(crate) name_move: fn(&Value, &Value) -> String,
    /// Counts the pieces on a canonical board, the most valuable first, where they can be won and lost.
    pub(crate) material: Option<fn(&Value) -> Vec<Pieces>>,
    pub(crate) ladder: Ladder,
    /// The rough Elo rating of each level, where it has been measured.
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only the service tells it"))]
    pub(crate) ratings: Option<[u16; 10]>,
}

impl Profile {
    /// The profile of a game in which an estimate that falls by 100 is a mistake.
    pub const fn new(name: &'static str, sides: [&'static str; 2]) -> Self {
        Self {
            name,
            aliases: &[],
            title: name,
            description: None,
            sides,
            mistake: 100.0,
            example: "{}",
            move_help: "a move",
            schemas: || json!({}),
            side_aliases: [&[]; 2],
            score_unit: ScoreUnit::WinDistance,
            has_dice: false,
            has_chances: false,
            has_territory: false,
            is_scripted: false,
            lacks_estimate: false,
            split_moves: None,
            text_form: None,
            win_chance: None,
            trusted_depth: 3,
            name_move: |chosen, _| plain_text(chosen),
            material: None,
            ladder: PLAIN_LADDER,
            ratings: None,
        }
    }

    /// With no map of its own, a game's mistake takes an even chance down to 38%.
    pub(crate) fn chance_of_winning(&self, estimate: f64) -> f64 {
        self.win_chance
            .map_or_else(|| logistic(estimate / (2.0 * self.mistake)), |map| map(estimate))
    }

    /// How to write a game in the text form called `format`, if it has one.
    #[cfg(feature = "server")]
    pub(crate) fn export(&self, format: &str) -> Option<Export> {
        self.text_form.filter(|form| form.field == format)?.export
    }

    /// Its name, and then its aliases.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub(crate) fn has_luck(&self) -> bool {
        self.has_dice || self.has_chances
    }

    /// Whether `value` says that luck moves, in a game where it can.
    pub(crate) fn names_chance(&self, value: &Value) -> bool {
        self.has_chances && value.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case(CHANCE))
    }

    pub(crate) fn side_name(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }

    /// The side that `value`, found in `field`, names.
    pub(crate) fn read_side(&self, field: &str, value: &Value) -> Result<Side, InputError> {
        let name = match whole_number(value) {
            Some(number) => number.to_string(),
            None => value.as_str().unwrap_or_default().trim().to_lowercase(),
        };
        let is_named = |side: &Side| {
            self.side_name(*side).to_lowercase() == name
                || self.side_aliases[side.index()].contains(&name.as_str())
        };
        Side::BOTH.into_iter().find(is_named).ok_or_else(|| {
            let [first, second] = self.sides;
            InputError::invalid(
                field,
                format!("{field} must be \"{first}\" or \"{second}\", not {}", quoted(value)),
            )
        })
    }

    /// Whether a request's `field` is of any use in this game.
    #[cfg(feature = "server")]
    pub(crate) fn takes(&self, field: &str) -> bool {
        match field {
            "dice" | "dice_seed" | "cube" => self.has_dice,
            "ko" | "passes" => self.has_territory,
            "game_number" => self.text_form.is_some_and(|form| form.collection.is_some()),
            "sequence" | "pgn" | "mat" | "sgf" => {
                self.text_form.is_some_and(|form| form.field == field)
            }
            _ => true,
        }
    }

    /// Refuses dice, found in `field`, for a game that has none.
    pub(crate) fn check_has_dice(&self, field: &str) -> Result<(), InputError> {
        let refusal = || format!("{} has no dice; leave {field} out", self.name);
        if self.has_dice { Ok(()) } else { Err(InputError::invalid(field, refusal())) }
    }
}
