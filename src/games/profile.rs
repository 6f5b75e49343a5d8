//! What is true of a game in every position.

use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::collection::Collection;
use super::move_list::SplitMoves;
use super::state::Bits;
use super::{Declared, Export, Extra, Extras, Role, Setup, Sides};
use crate::input::form::JsonForm;
use crate::input::{InputError, plain_text};
use crate::search::Side;
use crate::search::plan::Algorithm;

/// What stands in place of a side where luck moves.
pub(crate) const CHANCE: &str = "chance";

/// What a game's scores count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ScoreUnit {
    /// 30000 − n for a win in n plies, its negative for a loss, 0 for a draw, or an estimate within ±20000.
    WinDistance,
    /// Wins as in `win_distance`, with estimates in hundredths of a pawn.
    Centipawns,
    /// The final margin in seeds.
    Seeds,
    /// The final margin or the mover's payoff, or where there is luck its expected value.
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
    pub description: &'static str,
    pub form: &'static dyn JsonForm,
    /// Moves the text into the setup's `moves`, and its `board` if the text has one.
    pub expand: fn(&str, &mut Setup) -> Result<(), InputError>,
    /// One of those moves in the text's own notation, so that it is refused in those terms.
    pub as_typed: fn(&Value) -> Value,
    pub collection: Option<Collection>,
    /// How to write it, if a record or a review can be had in this form.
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
    /// The names of its sides, from [`Side::First`] on.
    pub sides: Sides,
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
    /// The fields that it adds to positions and results.
    pub(crate) extras: &'static [Extra],
    pub(crate) has_luck: bool,
    /// Whether each side has a payoff of its own, so that the general searches play it.
    pub(crate) has_payoffs: bool,
    /// Whether a side may not know the whole state.
    pub(crate) is_hidden: bool,
    /// Completes the setup of a new session, where luck decides who begins.
    pub(crate) draw_opening: Option<fn(&mut Setup, Bits)>,
    /// Brings the start of a record from before format 3 up to date, given its history and whether it was resigned.
    pub(crate) upgrade: Option<fn(&mut Setup, &[&Value], bool)>,
    /// Whether finding the result of a finished game may take too long for an async thread.
    pub(crate) may_be_slow_to_end: bool,
    /// A move that a list may leave out where it is the only legal one.
    pub(crate) omissible_move: Option<&'static str>,
    /// Whether its rules are a user's code, which may take a second over any move, or be edited.
    pub(crate) may_hang: bool,
    /// How many times the usual work one of its positions takes.
    pub(crate) node_cost: u64,
    /// Whether it has no estimate to rely on, so that `auto` makes playouts.
    pub(crate) lacks_estimate: bool,
    /// How to split a string of moves, if it has a notation of its own for one.
    pub(crate) split_moves: Option<SplitMoves>,
    pub(crate) text_form: Option<TextForm>,
    /// The chance of winning that an estimate stands for. `tools/service/win_chance.py` fits it.
    pub(crate) win_chance: Option<fn(f64) -> f64>,
    /// A review warns of grades that rest on a shallower search.
    pub(crate) trusted_depth: u32,
    /// How many random playouts a review counts one of its own as.
    pub(crate) playout_worth: f64,
    /// A move as players speak of it, from its canonical form and its detail.
    pub(crate) name_move: fn(&Value, &Value) -> String,
    /// Counts the pieces on a canonical board, the most valuable first, where they can be won and lost.
    pub(crate) material: Option<fn(&Value) -> Vec<Pieces>>,
    pub(crate) ladder: Ladder,
    /// The rough Elo rating of each level, where it has been measured.
    pub(crate) ratings: Option<[u16; 10]>,
}

impl Profile {
    const DEFAULT_MISTAKE: f64 = 100.0;

    /// The profile of a game in which an estimate that falls by 100 is a mistake.
    pub const fn new<const N: usize>(name: &'static str, sides: [&'static str; N]) -> Self {
        Self {
            name,
            aliases: &[],
            title: name,
            description: None,
            sides: Sides::new(&sides),
            mistake: Self::DEFAULT_MISTAKE,
            example: "{}",
            move_help: "a move",
            schemas: || json!({}),
            side_aliases: [&[]; 2],
            score_unit: ScoreUnit::WinDistance,
            extras: &[],
            has_luck: false,
            has_payoffs: false,
            is_hidden: false,
            draw_opening: None,
            upgrade: None,
            may_be_slow_to_end: false,
            omissible_move: Some("pass"),
            may_hang: false,
            node_cost: 1,
            lacks_estimate: false,
            split_moves: None,
            text_form: None,
            win_chance: None,
            trusted_depth: 3,
            playout_worth: 1.0,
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
    pub(crate) fn export(&self, format: &str) -> Option<Export> {
        self.text_form.filter(|form| form.field == format)?.export
    }

    /// Its name, and then its aliases.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// This profile for a game whose scores are expected results.
    pub(crate) fn with_luck(self, has_margin: bool) -> Self {
        let mistake = match self.mistake {
            Self::DEFAULT_MISTAKE if has_margin => 4.0,
            Self::DEFAULT_MISTAKE => 0.1,
            own => own,
        };
        let chance: fn(f64) -> f64 = |result| result.clamp(-1.0, 1.0).midpoint(1.0);
        let win_chance = (!has_margin).then_some(chance);
        Self { has_luck: true, score_unit: ScoreUnit::Points, mistake, win_chance, ..self }
    }

    /// This profile for a game of the general model. A mistake is a part of the spread of its payoffs.
    pub(crate) fn with_payoffs(self, has_luck: bool, is_hidden: bool) -> Self {
        Self {
            has_luck,
            has_payoffs: true,
            is_hidden,
            lacks_estimate: true,
            score_unit: ScoreUnit::Points,
            mistake: 0.25,
            ..self
        }
    }

    /// Whether a move's value is that of the next position, for the same side or negated for the other.
    pub(crate) fn shares_values(&self) -> bool {
        !self.has_luck && !self.has_payoffs
    }

    /// The searches that serve it.
    pub(crate) fn algorithms(&self) -> &'static [Algorithm] {
        use Algorithm::{
            AlphaBeta, Auto, Expectiminimax, FirstWin, MaxN, Mcts, Minimax, Negamax, Paranoid,
        };
        if self.is_hidden {
            &[Auto, Mcts]
        } else if self.has_payoffs {
            &[Auto, Mcts, MaxN, Paranoid]
        } else if self.has_luck {
            &[Auto, Expectiminimax, Mcts]
        } else if self.score_unit.has_win_distances() {
            &[Auto, Minimax, Negamax, FirstWin, AlphaBeta, Mcts]
        } else {
            &[Auto, Minimax, Negamax, AlphaBeta, Mcts]
        }
    }

    /// Whether `algorithm` measures its work here in playouts.
    pub(crate) fn makes_playouts(&self, algorithm: Algorithm) -> bool {
        algorithm == Algorithm::Mcts || (algorithm == Algorithm::Auto && self.lacks_estimate)
    }

    /// Every field that it declares, its text form included.
    pub(crate) fn all_extras(&self) -> impl Iterator<Item = Extra> {
        let text = self.text_form.map(|TextForm { field, description, form, .. }| Extra {
            name: field,
            role: Role::Text,
            description,
            form,
        });
        text.into_iter().chain(self.extras.iter().copied())
    }

    /// Those of some `fields` that it declares in this `role`.
    pub(crate) fn extras_in(&self, role: Role, fields: &Extras) -> Extras {
        let read = |extra: &Extra| {
            let value = extra.form.read_json(fields.get(extra.name)?.clone(), &extra.name).ok()?;
            Some((extra.name.to_owned(), value))
        };
        self.extras.iter().filter(|extra| extra.role == role).filter_map(read).collect()
    }

    /// The names of the fields that apply after the moves: luck and rulings.
    pub(crate) fn last_fields(&self) -> impl Iterator<Item = &'static str> {
        let last = self.extras.iter().filter(|it| matches!(it.role, Role::Luck | Role::Ruling));
        last.map(|extra| extra.name)
    }

    /// The field that its luck is kept in, unless luck's moves are listed like a side's.
    pub(crate) fn luck_field(&self) -> Option<&'static str> {
        self.extras.iter().find(|extra| extra.role == Role::Luck).map(|extra| extra.name)
    }

    /// What the catalogue adds to its description.
    pub(crate) fn listed_extras(&self) -> Extras {
        super::extras(json!({"dice": self.luck_field() == Some("dice")}))
    }

    /// Whether `value` says that luck moves, in a game where it can.
    pub(crate) fn names_chance(&self, value: &Value) -> bool {
        let lists_luck = self.has_luck && self.luck_field().is_none();
        lists_luck && value.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case(CHANCE))
    }

    pub(crate) fn side_name(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }

    /// Which of two sides `value`, found in `field`, names.
    pub(crate) fn read_side(&self, field: &str, value: &Value) -> Result<Side, InputError> {
        let side = self.sides.read(field, value, &self.side_aliases)?;
        Ok(if side == 0 { Side::First } else { Side::Second })
    }

    /// Whether a request's `field` is of any use in this game.
    pub(crate) fn takes(&self, field: &str) -> bool {
        const OF_SOME_GAME: Declared =
            Declared(&[Role::Text, Role::Start, Role::Luck, Role::Ruling]);
        let is_named = |extra: Extra| extra.name == field;
        match field {
            "dice_seed" => self.has_luck,
            "observation" => self.is_hidden,
            "game_number" => self.text_form.is_some_and(|form| form.collection.is_some()),
            _ => self.all_extras().any(is_named) || !OF_SOME_GAME.fields().any(is_named),
        }
    }
}
