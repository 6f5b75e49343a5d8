//! A review, in the shape that goes on the wire.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::input::as_short_number;
use crate::input::schema;

/// How a move compares with the best. Where a game is simply won or lost, a mistake is 10 points of
/// winning chance. Other games have their own measure of one, in score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// No move scores higher.
    Best,
    /// It loses under half a mistake.
    Good,
    /// The search cannot tell whether it is a fault.
    Unclear,
    /// It loses under one.
    Inaccuracy,
    /// It loses one or more, passes up a win in one, or allows one that could be put off.
    Mistake,
    /// It loses 15 points of winning chance or 2.5 mistakes of score, or worsens a proven result.
    Blunder,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// It passes up a forced win.
    MissedWin,
    /// It lets the other side force a win.
    AllowedLoss,
    /// Its refutation takes pieces that the best move keeps.
    LosesMaterial,
    /// It scores less, for no reason as plain as those.
    Weaker,
}

/// A move beside the best one. Scores and chances are for `side`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct GradedMove {
    /// The side that moved.
    pub side: &'static str,
    /// Its move, in canonical form.
    #[schema(value_type = schema::Move)]
    #[serde(rename = "move")]
    pub played: Value,
    /// What a client needs to show it.
    #[schema(value_type = schema::MoveDetail)]
    pub move_detail: Value,
    /// What that move is worth.
    #[serde(serialize_with = "as_short_number")]
    pub score: f64,
    /// The chance of winning after it, from 0 to 1. A draw counts half.
    pub win_chance: f64,
    /// The move that the engine would play.
    #[schema(value_type = schema::Move)]
    pub best_move: Value,
    /// What a client needs to show that one.
    #[schema(value_type = schema::MoveDetail)]
    pub best_move_detail: Value,
    /// What that one is worth.
    #[serde(serialize_with = "as_short_number")]
    pub best_score: f64,
    /// The chance of winning after that one.
    pub best_win_chance: f64,
    /// The lesser of the two searches' depths.
    pub depth: u32,
    /// Whether both scores are game-theoretic values.
    pub exact: bool,
    /// How the two compare.
    pub grade: Grade,
    /// `best_move`, and the play that it leads to.
    #[schema(value_type = Vec<schema::Move>)]
    pub best_line: Vec<Value>,
    /// The best play after `move`, beginning with the answer to it.
    #[schema(value_type = Vec<schema::Move>)]
    pub refutation: Vec<Value>,
    /// `null` for a move that is `best`, `good` or `unclear`.
    #[schema(required)]
    pub reason: Option<Fault>,
    /// One sentence for a player, in the game's own notation.
    pub explanation: String,
}

/// How many moves had each grade.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is named for its grade")]
pub struct GradeCounts {
    pub best: usize,
    pub good: usize,
    pub unclear: usize,
    pub inaccuracy: usize,
    pub mistake: usize,
    pub blunder: usize,
}

/// How well a side played.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SideSummary {
    /// The side.
    pub side: &'static str,
    /// From 0 to 100. It halves with every blunder's worth in the root mean square of what its moves
    /// lost, leaving out those that are `unclear`. `null` if no move is left.
    #[schema(required)]
    pub accuracy: Option<f64>,
    /// Its moves, by grade.
    pub grades: GradeCounts,
}

/// A game's moves, graded.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Review {
    /// In the order that they were played.
    pub moves: Vec<GradedMove>,
    /// One for each side, in the order of the game's `sides`.
    pub summary: Vec<SideSummary>,
    /// The positions visited for the whole game.
    pub nodes: u64,
    /// The most threads that ran at once.
    pub threads: usize,
    /// The time since the request arrived.
    pub elapsed_ms: f64,
    /// What in the request was not taken into account, and whether the look was too shallow to trust.
    pub warnings: Vec<String>,
}
