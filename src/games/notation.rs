//! What a game provides, beyond its rules, to be played through JSON and in the terminal.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{InputError, Setup, quoted};
use crate::search::{Game, Searchable, Side};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Enough stones stand in a row.
    Line,
    /// No cell is left.
    BoardFull,
    /// One side's pits are empty.
    PitsEmpty,
    /// The king cannot escape.
    Checkmate,
    /// There is no legal move, and no check.
    Stalemate,
    /// The position stood for the third time.
    Repetition,
    /// Fifty moves each passed without a capture or a pawn move.
    FiftyMoves,
    /// Neither side can mate.
    InsufficientMaterial,
    /// All checkers are off, for one point.
    BorneOff,
    /// The same before the loser bore off any, for two points.
    Gammon,
    /// The same with a loser's checker on the bar or in the winner's home, for three points.
    Backgammon,
    /// A side gave up.
    Resignation,
}

impl Reason {
    /// Whether players who do not claim this draw may play on.
    pub(crate) fn allows_playing_on(self) -> bool {
        matches!(self, Self::Repetition | Self::FiftyMoves | Self::InsufficientMaterial)
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ending {
    pub winner: Option<Side>,
    pub reason: Reason,
    /// The cells of the winning line, row by row from the top left.
    pub line: Option<Vec<u16>>,
}

impl Ending {
    pub fn new(winner: Option<Side>, reason: Reason) -> Self {
        Self { winner, reason, line: None }
    }
}

/// How a game's positions and moves are written and read.
pub(crate) trait Notation: Game + Send + Sync + 'static {
    /// The board, in its canonical form.
    fn board(&self) -> Value;

    /// Every option of the game, defaults included.
    fn rules(&self) -> Value;

    /// How the game ended, exactly when `final_value` says that it has.
    fn ending(&self) -> Option<Ending>;

    /// The position for players who pass over a draw that they could claim.
    fn unclaimed(&self) -> Self {
        self.clone()
    }

    /// The legal move that `text` names. The error says why there is none, as in "cell 4 is taken".
    fn read_move(&self, text: &Value) -> Result<Self::Move, String>;

    /// A legal move, in its canonical form.
    fn write_move(&self, legal: Self::Move) -> Value;

    /// What a client with no rules code needs to offer and animate a legal move.
    fn move_detail(&self, legal: Self::Move) -> Value;

    /// The board for a terminal, labelled so that a person can name a move.
    fn drawing(&self) -> String;

    /// The board in a few characters, as rows, for a node of a trace.
    fn sketch(&self) -> Vec<String>;
}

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
    /// Cubeless points per game.
    Points,
}

/// A field that holds a whole game as text, in place of `moves`.
pub(crate) struct Script {
    pub field: &'static str,
    /// Moves the text into the setup's `moves`, and its `board` if the text has one.
    pub expand: fn(&str, &mut Setup) -> Result<(), InputError>,
    /// Added to the refusal of an illegal move, where the text writes moves in its own way.
    pub caveat: &'static str,
    /// Writes a session's game in this form, for `record?format=`.
    pub write: Option<fn(&Transcript) -> String>,
}

/// A game to be written out.
pub(crate) struct Transcript<'a> {
    /// The first position's board, in canonical form.
    pub board: &'a Value,
    pub moves: Vec<&'a Value>,
    /// Each side's name, where it has one.
    pub players: [Option<&'a str>; 2],
    pub ending: Option<Ending>,
}

/// What is true of a game in every position.
pub(crate) struct Profile {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub sides: [&'static str; 2],
    /// Other names for each side, in lower case.
    pub side_aliases: [&'static [&'static str]; 2],
    pub score_unit: ScoreUnit,
    /// The loss of score that makes a move a mistake. It scales grades, and the slips of low levels.
    pub mistake: f64,
    /// A `best-move` request that works, as JSON.
    pub example: &'static str,
    /// How to type a move, for the terminal.
    pub move_help: &'static str,
    pub script: Option<Script>,
}

impl Profile {
    pub fn side_name(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }

    /// The side that `value`, found in `field`, names.
    pub fn read_side(&self, field: &str, value: &Value) -> Result<Side, InputError> {
        let name = match super::whole_number(value) {
            Some(number) => number.to_string(),
            None => value.as_str().unwrap_or_default().trim().to_lowercase(),
        };
        let is_named = |side: &Side| {
            self.side_name(*side).eq_ignore_ascii_case(&name)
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

    /// The side that a setup's `to_move` names, if it has one.
    pub fn stated_turn(&self, setup: &Setup) -> Result<Option<Side>, InputError> {
        setup.to_move.as_ref().map(|value| self.read_side("to_move", value)).transpose()
    }
}

/// A game without dice, as the catalogue takes it in.
pub(crate) trait Definition {
    const PROFILE: Profile;

    /// Checks the setup's `board`, `to_move` and `rules`, and hands over the position, in whichever
    /// type suits its size. The setup's moves are not played here.
    fn read<R: Receiver>(setup: &Setup, receiver: R) -> Result<R::Output, InputError>;
}

/// Takes a position of any type.
pub(crate) trait Receiver {
    type Output;

    fn receive<P: Notation + Searchable>(self, position: P) -> Self::Output;
}
