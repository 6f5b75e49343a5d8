//! Grades each move of a game against the best one.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::catalogue::GameKind;
use super::state::{AnyState, Findings, Plan, Valued};
use super::{Clock, EngineError, Points, Query, Turn};
use crate::games::{Profile, ScoreUnit};
use crate::search::{Limits, Searcher, Side, StoppedBy};

const DEFAULT_MS_PER_MOVE: u64 = 100;
/// A grade means nothing until the reply has been seen, so no clock or node budget stops a search sooner.
const LEAST_DEPTH: u32 = 2;
/// How far past its time a whole review may run to reach that depth.
const OVERTIME: Duration = Duration::from_millis(100);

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
) -> Result<Review, EngineError> {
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
    let last_call = limits.deadline.map(|deadline| deadline + OVERTIME);
    let (mut judge, mut moves) = (Judge { searcher, last_call, nodes: 0 }, Vec::new());
    // From the end, where searches finish early and so leave their time to the harder positions.
    for (index, turn) in turns.iter().enumerate().rev() {
        let plan = Plan { limits: share(limits, 1.0 / (index + 1) as f64), ..plan };
        moves.push(judge.grade_turn(turn, plan).map_err(|error| error.under(query.time_ms))?);
    }
    moves.reverse();
    Ok(Review { moves, nodes: judge.nodes, elapsed_ms: clock.elapsed_ms() })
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

struct Judge<'a> {
    searcher: &'a mut Searcher,
    last_call: Option<Instant>,
    nodes: u64,
}

/// The move that a search valued.
struct Verdict {
    valued: Valued,
    depth: u32,
    stopped_by: StoppedBy,
}

impl Judge<'_> {
    /// The best move or the plan's only one, if the game can go on.
    fn search(&mut self, state: &dyn AnyState, plan: Plan) -> Result<Option<Verdict>, EngineError> {
        let least_depth = plan.limits.depth.unwrap_or(LEAST_DEPTH).min(LEAST_DEPTH);
        let least = Limits { deadline: self.last_call, depth: Some(least_depth), nodes: None };
        for limits in [plan.limits, least] {
            let Findings { moves, nodes, depth, stopped_by } =
                state.search(self.searcher, Plan { limits, ..plan }, None);
            self.nodes += nodes;
            if depth >= least_depth || !matches!(stopped_by, StoppedBy::Time | StoppedBy::Nodes) {
                return Ok(moves.into_iter().next().map(|valued| Verdict {
                    valued,
                    depth,
                    stopped_by,
                }));
            }
        }
        Err(EngineError::Interrupted)
    }

    fn grade_turn(
        &mut self,
        Turn { before, played }: &Turn,
        plan: Plan,
    ) -> Result<GradedMove, EngineError> {
        let unclaimed = before.is_over().then(|| before.state.playing_on());
        let state = unclaimed.as_deref().unwrap_or(before.state.as_ref());
        let level = GradedMove {
            side: before.side_name(before.to_move()),
            played: played.clone(),
            score: Points(0.0),
            best_move: played.clone(),
            best_score: Points(0.0),
            depth: 0,
            exact: true,
            grade: Grade::Best,
        };
        let Some(overall) = self.search(state, Plan { limits: share(plan.limits, 0.6), ..plan })?
        else {
            // Nobody can mate any more, so one move is as good as another.
            return Ok(level);
        };
        // Estimates compare only at one depth. Proofs compare at any.
        let is_estimate = overall.valued.outcome.is_none()
            && !matches!(overall.stopped_by, StoppedBy::Solved | StoppedBy::Book);
        let limits =
            if is_estimate { plan.limits.depth(overall.depth.max(1)) } else { plan.limits };
        let mut alone =
            |chosen, limits| self.search(state, Plan { limits, only: Some(chosen), ..plan });
        let own = if overall.valued.chosen == *played { None } else { alone(played, limits)? };
        let own = own.as_ref().unwrap_or(&overall);
        // A search of one move proves more than a search of all, so the rival gets the same chance.
        let is_uneven = is_estimate && own.valued.outcome.is_some();
        let rival = if is_uneven { alone(&overall.valued.chosen, limits)? } else { None };
        let (mut best, actual) = (&rival.as_ref().unwrap_or(&overall).valued, &own.valued);
        if actual.score > best.score && !overall.valued.exact {
            best = actual;
        }
        Ok(GradedMove {
            score: Points(actual.score.min(best.score)),
            best_move: best.chosen.clone(),
            best_score: Points(best.score),
            depth: overall.depth.min(own.depth),
            exact: overall.valued.exact && actual.exact,
            grade: grade(best, actual, before.to_move(), &before.game.profile),
            ..level
        })
    }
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
        _ if actual.score >= best.score => Grade::Best,
        // The move may win too, for all that the search had time to see.
        (Some(1), None) if actual.score > 0.0 => by_score.min(Grade::Inaccuracy),
        _ => by_score,
    }
}
