//! Grades each move of a game against the best one.

use std::time::Instant;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::catalogue::GameKind;
use super::state::{Plan, Valued};
use super::{Clock, Points, Query, Turn};
use crate::games::{InputError, Profile, ScoreUnit};
use crate::search::{Limits, Searcher, Side, StoppedBy};

const DEFAULT_MS_PER_MOVE: u64 = 100;

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// A move beside the best one. Both scores are for `side`.
#[derive(Serialize, ToSchema)]
pub(crate) struct GradedMove {
    side: &'static str,
    #[serde(rename = "move")]
    played: Value,
    score: Points,
    best_move: Value,
    best_score: Points,
    /// The lesser of the two searches' depths.
    depth: u32,
    /// Whether both scores are game-theoretic values.
    exact: bool,
    grade: Grade,
}

/// A game's moves, graded.
#[derive(Serialize, ToSchema)]
pub(crate) struct Review {
    moves: Vec<GradedMove>,
    /// The positions visited for the whole game.
    nodes: u64,
    elapsed_ms: f64,
}

impl Review {
    /// What the moves gave away in all, against the best ones.
    pub fn score_lost(&self) -> f64 {
        self.moves.iter().map(|graded| graded.best_score.0 - graded.score.0).sum()
    }
}

/// `time_ms` covers the whole game, while `depth` and `max_nodes` limit each search.
pub(crate) fn review(
    searcher: &mut Searcher,
    game: &GameKind,
    turns: &[Turn],
    query: &Query,
    clock: Clock,
) -> Result<Review, InputError> {
    game.check_algorithm(query.algorithm.unwrap_or_default())?;
    let query = query.at_full_strength();
    let limits = query.limits(clock, DEFAULT_MS_PER_MOVE * turns.len() as u64);
    let plan = Plan {
        algorithm: query.algorithm.unwrap_or_default(),
        limits,
        lines: 1,
        only: None,
        book: query.uses_book(),
    };
    let (mut moves, mut nodes) = (Vec::new(), 0);
    // From the end, where searches finish early and so leave their time to the harder positions.
    for (index, turn) in turns.iter().enumerate().rev() {
        let plan = Plan { limits: share(limits, 1.0 / (index + 1) as f64), ..plan };
        moves.extend(grade_turn(searcher, turn, plan, &mut nodes));
    }
    moves.reverse();
    Ok(Review { moves, nodes, elapsed_ms: clock.elapsed_ms() })
}

/// `limits`, with a `fraction` of the time that they leave.
fn share(limits: Limits, fraction: f64) -> Limits {
    let now = Instant::now();
    Limits {
        deadline: limits
            .deadline
            .map(|end| now + end.saturating_duration_since(now).mul_f64(fraction)),
        ..limits
    }
}

fn grade_turn(
    searcher: &mut Searcher,
    Turn { before, played }: &Turn,
    plan: Plan,
    nodes: &mut u64,
) -> Option<GradedMove> {
    let side = before.side_name(before.to_move());
    if before.is_over() {
        // Play ran on past a draw that could have been claimed, so there is nothing to compare.
        let (score, best_move) = (Points(0.0), played.clone());
        return Some(GradedMove {
            side,
            played: played.clone(),
            score,
            best_move,
            best_score: score,
            depth: 0,
            exact: false,
            grade: Grade::Best,
        });
    }
    let overall =
        before.state.search(searcher, Plan { limits: share(plan.limits, 0.6), ..plan }, None);
    let (mut best, mut depth) = (overall.moves.first()?, overall.depth);
    *nodes += overall.nodes;
    let own_search;
    let mut actual = best;
    if best.chosen != *played {
        // Estimates compare only at one depth. Proofs compare at any.
        let is_estimate = best.outcome.is_none()
            && !matches!(overall.stopped_by, StoppedBy::Solved | StoppedBy::Book);
        let limits = if is_estimate { plan.limits.depth(depth.max(1)) } else { plan.limits };
        own_search =
            before.state.search(searcher, Plan { limits, only: Some(played), ..plan }, None);
        (actual, depth) = (own_search.moves.first()?, depth.min(own_search.depth));
        *nodes += own_search.nodes;
        if actual.score > best.score && !best.exact {
            best = actual;
        }
    }
    Some(GradedMove {
        side,
        played: played.clone(),
        score: Points(actual.score.min(best.score)),
        best_move: best.chosen.clone(),
        best_score: Points(best.score),
        depth,
        exact: best.exact && actual.exact,
        grade: grade(best, actual, before.to_move(), &before.game.profile),
    })
}

fn grade(best: &Valued, actual: &Valued, mover: Side, profile: &Profile) -> Grade {
    let result = |valued: &Valued| {
        valued
            .outcome
            .map(|outcome| outcome.winner.map_or(0, |winner| if winner == mover { 1 } else { -1 }))
    };
    let lost = |weigh: &dyn Fn(f64) -> f64| {
        weigh(best.score / profile.mistake) - weigh(actual.score / profile.mistake)
    };
    let mistakes = match profile.score_unit {
        // The further a game is from level, the less a point matters to who wins it.
        ScoreUnit::WinDistance | ScoreUnit::Centipawns => lost(&|score| 8.0 * (score / 8.0).tanh()),
        ScoreUnit::Seeds | ScoreUnit::Points => lost(&|score| score),
    };
    let by_score = match mistakes {
        ..0.5 => Grade::Good,
        ..1.0 => Grade::Inaccuracy,
        ..2.5 => Grade::Mistake,
        _ => Grade::Blunder,
    };
    match (result(best), result(actual)) {
        (Some(could), Some(did)) if did < could => Grade::Blunder,
        (None, Some(-1)) if profile.score_unit != ScoreUnit::Points => Grade::Blunder,
        _ if actual.score >= best.score => Grade::Best,
        // The move may win too, for all that the search had time to see.
        (Some(1), None) if actual.score > 0.0 => by_score.min(Grade::Inaccuracy),
        _ => by_score,
    }
}
