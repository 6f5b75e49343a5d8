//! What the engine answers, in the shapes that go on the wire.

use serde::Serialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::games::diagram::Diagram;
use crate::games::{Ending, Probabilities, Reason, Sides};
use crate::input::schema;
use crate::input::{ShortNumber, as_short_number};
use crate::search::StoppedBy;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum State {
    /// It does.
    InProgress,
    /// A side has won.
    Won,
    /// It ended with no winner.
    Drawn,
}

/// How a game stands.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Status {
    /// Whether it goes on.
    pub state: State,
    /// The side that won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<&'static str>,
    /// Where each side has a payoff, those that won. `winner` is then `null` unless there is just one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<&'static str>>,
    /// Those payoffs, by side, if the game was played to its end.
    #[schema(value_type = Option<std::collections::HashMap<String, f64>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Map<String, Value>>,
    /// Why it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The cells of the winning line, counted row by row from 0 at the top left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<u16>>,
    /// What the game adds, such as Go's `margin`.
    #[schema(ignore)]
    #[serde(flatten)]
    pub extras: Map<String, Value>,
}

impl Status {
    pub(super) fn of(ending: Option<Ending>, sides: Sides, has_payoffs: bool) -> Self {
        let state = State::InProgress;
        let mut status = Self {
            state,
            winner: None,
            winners: None,
            results: None,
            reason: None,
            line: None,
            extras: Map::new(),
        };
        let Some(ending) = ending else { return status };
        status.state = if ending.winners.is_empty() { State::Drawn } else { State::Won };
        status.winner = ending.winner().map(|side| sides[side]);
        status.winners =
            has_payoffs.then(|| ending.winners.iter().map(|&side| sides[side]).collect());
        let named = |(side, payoff): (&&str, f64)| (side.to_string(), json!(ShortNumber(payoff)));
        status.results =
            ending.payoffs.map(|payoffs| sides.iter().zip(payoffs).map(named).collect());
        status.reason = Some(ending.reason);
        status.line = ending.line;
        status.extras = ending.extras;
        if has_payoffs && status.winner.is_none() {
            status.extras.insert("winner".to_owned(), Value::Null);
        }
        status
    }
}

/// A position in canonical form. It can be posted back as it is.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Position)]
#[non_exhaustive]
pub struct Snapshot {
    /// The board, in the game's canonical form.
    #[schema(value_type = schema::Board)]
    pub board: Value,
    /// The side to move; `chance` where luck makes a listed move, and `null` once the game is over.
    #[schema(required)]
    pub to_move: Option<&'static str>,
    /// The game's options, defaults included.
    #[schema(value_type = schema::Rules)]
    pub rules: Value,
    /// What the game adds, such as the roll to play.
    #[schema(ignore)]
    #[serde(flatten)]
    pub extras: Map<String, Value>,
    /// How the game stands.
    pub status: Status,
    /// Rows of cell texts, from a script that has `view`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Vec<Vec<String>>>,
    /// The same board with its pieces, regions and caption, from a script whose `view` describes them.
    #[schema(value_type = Option<Diagram>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagram: Option<Value>,
    /// In backgammon, the GNU Position ID.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position_id: Option<String>,
    /// What in the request was not taken into account, or was read perhaps not as it was meant.
    #[schema(required = false)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// A result that is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Outcome)]
#[non_exhaustive]
pub struct Proven {
    /// `null` for a draw.
    #[schema(required)]
    pub winner: Option<&'static str>,
    /// The plies to the win where `exact`, and otherwise the most that it can take. `null` where unknown or meaningless.
    #[schema(required)]
    pub plies: Option<u32>,
}

/// A move and its value for the side that plays it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move, in canonical form.
    #[serde(rename = "move")]
    #[schema(value_type = schema::Move)]
    pub chosen: Value,
    /// What a client needs to show it.
    #[schema(value_type = schema::MoveDetail)]
    pub move_detail: Value,
    /// A value, never a bound, in the game's score unit.
    #[serde(serialize_with = "as_short_number")]
    pub score: f64,
    /// Whether `score` is the game-theoretic value, distance included.
    pub exact: bool,
    /// `null` unless the result is proven.
    #[schema(required)]
    pub outcome: Option<Proven>,
    /// The move, and the best play after it as far as it is known.
    #[schema(value_type = Vec<schema::Move>)]
    pub pv: Vec<Value>,
    /// In backgammon, the mover's chances if the game is played out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probabilities: Option<Probabilities>,
    /// With MCTS, the playouts that began with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<u64>,
}

/// The move to play.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct BestMove {
    /// In canonical form; `null` if the game is over.
    #[schema(required, value_type = Option<schema::Move>)]
    pub best_move: Option<Value>,
    /// What a client needs to show it.
    #[schema(required, value_type = Option<schema::MoveDetail>)]
    pub move_detail: Option<Value>,
    /// The value of `best_move` for `position.to_move`, in the game's score unit.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub score: Option<f64>,
    /// The positions visited for this request, the root included.
    pub nodes: u64,
    /// The most threads that ran at once.
    pub threads: usize,
    /// With MCTS, the playouts made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playouts: Option<u64>,
    /// With MCTS, those of them that began with `best_move`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<u64>,
    /// The plies of lookahead behind `score`. With MCTS, d stands for 8d² playouts.
    pub depth: u32,
    /// Whether `score` is the game-theoretic value, distance included.
    pub exact: bool,
    /// `null` unless the result is proven.
    #[schema(required)]
    pub outcome: Option<Proven>,
    /// `best_move`, and the best play after it as far as it is known.
    #[schema(value_type = Vec<schema::Move>)]
    pub pv: Vec<Value>,
    /// In backgammon, the mover's chances if the game is played out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probabilities: Option<Probabilities>,
    /// Why the search ended.
    #[schema(value_type = StoppedByName)]
    #[serde(with = "StoppedByName")]
    pub stopped_by: StoppedBy,
    /// The time since the request arrived.
    pub elapsed_ms: f64,
    /// Below level 10, the seed that repeats this choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The position searched, after `moves`.
    pub position: Snapshot,
    /// The position after `best_move`; `null` if only an observation is known.
    #[schema(required)]
    pub next: Option<Snapshot>,
}

/// The legal moves with their values.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first, all scored for `position.to_move`.
    pub moves: Vec<ScoredMove>,
    /// In Go, each point's likely owner, in rows from the top: from 1 for black to -1 for white.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ownership: Option<Vec<Vec<f64>>>,
    /// The positions visited for this request, the root included.
    pub nodes: u64,
    /// The most threads that ran at once.
    pub threads: usize,
    /// With MCTS, the playouts made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playouts: Option<u64>,
    /// The plies of lookahead behind the scores. With MCTS, d stands for 8d² playouts.
    pub depth: u32,
    /// Why the search ended.
    #[schema(value_type = StoppedByName)]
    #[serde(with = "StoppedByName")]
    pub stopped_by: StoppedBy,
    /// The time since the request arrived.
    pub elapsed_ms: f64,
    /// The position searched, after `moves`.
    pub position: Snapshot,
}

/// Why a search ended.
#[derive(Serialize, ToSchema)]
#[schema(as = StoppedBy)]
#[serde(remote = "StoppedBy", rename_all = "snake_case")]
enum StoppedByName {
    Solved,
    Book,
    Depth,
    Nodes,
    Time,
    GameOver,
}
