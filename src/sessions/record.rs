//! The record of a game, and the request that starts or resumes one.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{GameClock, Seat, Seats, SeatsForm};
use crate::engine::matches::{Finished, Played};
use crate::engine::{Clock, GameKind, Position, Query, Snapshot, Status};
use crate::games::setup::MOVE;
use crate::games::{Declared, Extras, NOBODY, Profile, Role, Setup};
use crate::input::form::{FLAG, List, NUMBER, Scalar, TEXT, nested};
use crate::input::schema;
use crate::input::{
    Flatten, InputError, Or, OrNull, Required, ShortNumber, number, plain_text, request,
};
use crate::search::general::MAX_SIDES;

/// The newest version of [`Record`]. Every later release must still read every earlier one.
pub(super) const RECORD_FORMAT: u32 = 3;

/// Only the game can tell whether it names a side.
const SIDE_NAME: Scalar<String> = Scalar { read: |side| Some(plain_text(side)), ..TEXT };
const SCORE: Scalar<ShortNumber> = Scalar {
    kind: NUMBER.kind,
    expected: "a number",
    read: |score| number(score).map(ShortNumber),
};

request! {
    /// A move of the game.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct HistoryEntry {
        /// The side that moved, or `chance` for a move of luck.
        pub side: String = Required(SIDE_NAME, "the side that moved"),
        /// Its move.
        pub r#move: Value = OrNull(Required(MOVE, "the move that was played")),
        /// In a session with hidden information, the move's name, if that can be made from what this id knows.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String> = TEXT,
        #[serde(flatten)]
        pub luck: Extras = Declared(&[Role::Luck]),
        /// For an engine move, its value for `side`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub score: Option<ShortNumber> = SCORE,
        /// For an engine move, the positions visited.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub nodes: Option<u64> = 0..=u64::MAX,
    }
}

request! {
    /// The engine's part in a session. Its limits apply to each move that it makes.
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    pub(crate) struct EngineSettings {
        /// The side that it plays, or `none`. By default the side not to move, or the second side where luck decides who begins.
        /// With hidden information, or other than two sides, by default it plays all but the first.
        pub plays: Option<String> = SIDE_NAME,
        #[serde(flatten)]
        pub query: Query = Flatten,
    }
}

impl HistoryEntry {
    pub(super) fn new(before: &Position, played: Value) -> Self {
        let side = before.mover_name().to_owned();
        Self {
            side,
            r#move: played,
            name: None,
            luck: before.luck_as_extras(),
            score: None,
            nodes: None,
        }
    }

    /// The outcome of luck that it was played with.
    pub fn outcome(&self) -> Option<&Value> {
        self.luck.values().next()
    }
}

/// Refuses search fields, found under `path`, that do not suit `game` or `clock`.
pub(super) fn check_query(
    path: &str,
    query: Query,
    game: &GameKind,
    clock: Clock,
) -> Result<(), InputError> {
    query.check(game, clock).map_err(|error| {
        let field = format!("{path}.{}", error.field);
        error.at(field)
    })
}

/// A whole game. Posting it to `/v1/sessions` resumes it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Record {
    /// The version of this form.
    pub format: u32,
    pub game: String,
    #[schema(value_type = schema::Rules)]
    pub rules: Value,
    /// The board before `history`.
    #[schema(value_type = schema::Board)]
    pub board: Value,
    /// The side to move on `board`.
    pub to_move: Option<String>,
    /// What the game adds to `board`, and any luck or ruling that follows `history`.
    #[schema(ignore)]
    #[serde(flatten)]
    pub extras: Extras,
    pub history: Vec<HistoryEntry>,
    /// The side that gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<String>,
    /// Of three sides or more, those that resigned or ran out of time.
    #[schema(required = false)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<String>,
    /// How the game ended, if it has. It stands, whatever the rules later make of the moves.
    #[schema(value_type = Option<Status>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Value>,
    pub engine: EngineSettings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Seats>,
    /// Whether a seat may ask for hints.
    #[schema(required = false)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<GameClock>,
}

/// Brings the start of a record in an earlier `format` up to date.
pub(super) fn upgrade(
    profile: &Profile,
    format: u32,
    start: &mut Setup,
    history: &[HistoryEntry],
    has_resigned: bool,
) {
    if let Some(upgrade) = profile.upgrade.filter(|_| format < 3) {
        upgrade(
            start,
            &history.iter().map(|entry| &entry.r#move).collect::<Vec<_>>(),
            has_resigned,
        );
    }
}

impl Record {
    /// A game between people, whose `history` leads from `first` to `last`.
    pub(super) fn new(first: Snapshot, history: Vec<HistoryEntry>, last: &Position) -> Self {
        let profile = &last.game.profile;
        let mut extras = profile.extras_in(Role::Start, &first.extras);
        extras.retain(|_, value| !value.is_null() && *value != 0);
        let mut record = Self {
            format: RECORD_FORMAT,
            game: profile.name.to_owned(),
            rules: first.rules,
            board: first.board,
            to_move: first.to_move.map(str::to_owned),
            extras,
            history,
            resigned: None,
            retired: last.retired.iter().map(|&side| last.sides()[side].to_owned()).collect(),
            status: None,
            seats: None,
            hints: false,
            clock: None,
            engine: EngineSettings { plays: Some(NOBODY.to_owned()), query: Query::default() },
        };
        record.note_last_fields(last);
        record
    }

    pub fn of_match(Finished { moves, last, loser, .. }: &Finished) -> Self {
        let entry = |Played { turn, search }: &Played| HistoryEntry {
            score: search.map(|(score, _)| ShortNumber(score)),
            nodes: search.map(|(_, nodes)| nodes),
            ..HistoryEntry::new(&turn.before, turn.played.clone())
        };
        let first = moves.first().map_or(last, |played| &played.turn.before).snapshot();
        Self {
            resigned: loser
                .filter(|_| last.sides().len() == 2)
                .map(|side| last.sides()[side].to_owned()),
            status: last.is_over().then(|| serde_json::json!(last.snapshot().status)),
            ..Self::new(first, moves.iter().map(entry).collect(), last)
        }
    }

    /// Takes this record to the newest format, if its game has changed since its own.
    pub(super) fn upgrade(&mut self, profile: &Profile) {
        if profile.upgrade.is_some() {
            let mut start = self.start(profile);
            upgrade(profile, self.format, &mut start, &self.history, self.resigned.is_some());
            self.rules = start.rules.unwrap_or_default();
            self.format = RECORD_FORMAT;
        }
    }

    /// The position before `history`.
    pub(super) fn start(&self, profile: &Profile) -> Setup {
        let to_move = self.to_move.as_deref().map(Value::from);
        Setup {
            board: Some(self.board.clone()),
            to_move,
            extras: profile.extras_in(Role::Start, &self.extras),
            rules: Some(self.rules.clone()),
            ..Setup::default()
        }
    }

    /// Notes the luck and rulings of `position`, which the history leads to.
    pub(super) fn note_last_fields(&mut self, position: &Position) {
        for name in position.game.profile.last_fields() {
            self.extras.shift_remove(name);
        }
        self.extras.extend(position.last_fields());
    }
}

request! {
    /// A new game, or a record to resume.
    #[derive(Default)]
    pub(crate) struct NewSession {
        /// The game's name in the catalogue.
        pub game: String = Required(TEXT, "a name such as \"tic-tac-toe\""),
        pub setup: Setup = Flatten,
        /// Makes the game's luck repeatable.
        pub dice_seed: Option<u64> = 0..=u64::MAX,
        /// The engine's side and strength.
        pub engine: EngineSettings = Or(nested(), EngineSettings::default()),
        /// By side: `human`, or the search fields of an engine. A side left out is the engine. Each person then gets an id.
        pub seats: Option<Seats> = SeatsForm,
        /// Whether a seat may ask for a hint or an analysis on its turn.
        pub hints: Option<bool> = FLAG,
        /// Gives each side a clock.
        pub clock: Option<GameClock> = nested(),
        /// In a record, its version. A record's `time_ms` is clamped to the server's cap.
        pub format: Option<u32> = 1..=RECORD_FORMAT,
        /// In a record, in place of `moves`.
        pub history: Vec<HistoryEntry> = Or(List(nested(), Setup::MAX_MOVES), Vec::new()),
        /// In a record, the side that gave up.
        pub resigned: Option<String> = SIDE_NAME,
        /// In a record of three sides or more, those that resigned or ran out of time.
        pub retired: Option<Vec<String>> = List(SIDE_NAME, MAX_SIDES),
    }
    const ADVICE: &str = "; level and the limits of a search go inside engine";
    const EXAMPLE: &str = r#"{"game": "chess", "moves": ["e4", "e5"], "engine": {"level": 5}}"#;
}

impl NewSession {
    /// Refuses what does not suit `game`, and lowers a record's times to what `clock` allows.
    pub(super) fn check(&mut self, game: &GameKind, clock: Clock) -> Result<(), InputError> {
        if !self.history.is_empty() && self.setup.has_moves() {
            let detail = "history stands in for moves; send one or the other";
            return Err(InputError::invalid("history", detail));
        }
        if self.setup.observation.is_some() {
            let detail = "a session needs the whole state; send board, or neither";
            return Err(InputError::invalid("observation", detail));
        }
        if self.format.is_some() {
            self.engine.query = self.engine.query.capped(clock);
            for seat in self.seats.iter_mut().flat_map(|seats| seats.0.values_mut()) {
                if let Seat::Engine(query) = seat {
                    *query = query.capped(clock);
                }
            }
        }
        let profile = &game.profile;
        for (index, entry) in self.history.iter().enumerate() {
            if let Some(field) = entry.luck.keys().find(|field| !profile.takes(field)) {
                let detail = format!("{} takes no {field}; leave it out", profile.name);
                return Err(InputError::invalid(format!("history[{index}].{field}"), detail));
            }
        }
        Ok(())
    }
}
