//! Grades each move of a game against the best one.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::state::{AnyState, ValuedMove};
use super::{Catalogue, Clock, GameKind, Position, Query, Turn};
use crate::games::{Profile, Setup, schema};
use crate::input::{InputError, as_points};
use crate::search::plan::Plan;
use crate::search::{Limits, Report, Searcher, Side, StoppedBy};

const DEFAULT_MS_PER_MOVE: u64 = 100;
/// A grade means nothing until the reply has been seen, so no clock or node budget stops a search sooner.
const LEAST_DEPTH: u32 = 2;
/// How far past its time a whole review may run to reach that depth.
const OVERTIME: Duration = Duration::from_millis(100);

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// No move scores higher.
    Best,
    /// It loses under half of what the game calls a mistake.
    Good,
    /// Under one such.
    Inaccuracy,
    /// Under two and a half.
    Mistake,
    /// More, or it worsens a proven result.
    Blunder,
}

/// A move beside the best one. Both scores are for `side`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct GradedMove {
    /// The side that moved.
    pub side: &'static str,
    /// Its move, in canonical form.
    #[schema(value_type = schema::Move)]
    #[serde(rename = "move")]
    pub played: Value,
    /// What that move is worth.
    #[serde(serialize_with = "as_points")]
    pub score: f64,
    /// The move that the engine would play.
    #[schema(value_type = schema::Move)]
    pub best_move: Value,
    /// What that one is worth.
    #[serde(serialize_with = "as_points")]
    pub best_score: f64,
    /// The lesser of the two searches' depths.
    pub depth: u32,
    /// Whether both scores are game-theoretic values.
    pub exact: bool,
    /// How the two compare.
    pub grade: Grade,
}

/// A game's moves, graded.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Review {
    /// In the order that they were played.
    pub moves: Vec<GradedMove>,
    /// The positions visited for the whole game.
    pub nodes: u64,
    /// The time since the request arrived.
    pub elapsed_ms: f64,
    /// What in the request was not taken into account, as in a position.
    #[schema(required = false)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Catalogue {
    /// Grades each of the moves in `setup`. The query's `time_ms` covers the whole game and defaults
    /// to 100 a move, while `depth` and `max_nodes` limit each search.
    ///
    /// ```
    /// use minimaxd::search::Searcher;
    /// use minimaxd::{Catalogue, Grade, Query, Setup};
    /// use serde_json::json;
    ///
    /// let (setup, mut query) = (Setup::from_json(json!({"moves": [4, 1]}))?, Query::default());
    /// query.depth = Some(9);
    /// let review = Catalogue::builtin().review("tic-tac-toe", setup, &mut Searcher::new(0), &query)?;
    /// assert_eq!((review.moves[1].side, review.moves[1].grade), ("O", Grade::Blunder));
    /// # Ok::<(), minimaxd::InputError>(())
    /// ```
    pub fn review(
        &self,
        game: &str,
        setup: Setup,
        searcher: &mut Searcher,
        query: &Query,
    ) -> Result<Review, InputError> {
        self.named(game)?.review(setup, searcher, query, Clock::local(query))
    }
}

impl GameKind {
    pub fn review(
        &self,
        setup: Setup,
        searcher: &mut Searcher,
        query: &Query,
        clock: Clock,
    ) -> Result<Review, InputError> {
        let mut turns = Vec::new();
        let Position { warnings, .. } = Position::replay(self, setup, Some(&mut turns))?;
        Ok(Review { warnings, ..review(searcher, self, &turns, query, clock)? })
    }
}

pub(crate) fn review(
    searcher: &mut Searcher,
    game: &GameKind,
    turns: &[Turn],
    query: &Query,
    clock: Clock,
) -> Result<Review, InputError> {
    query.check(game, clock)?;
    let query = query.at_full_strength();
    let turns: Vec<_> = turns.iter().filter(|turn| !turn.before.is_lucks_move()).collect();
    let limits = query.limits(clock, DEFAULT_MS_PER_MOVE * turns.len() as u64);
    let plan = Plan {
        algorithm: query.algorithm.unwrap_or_default(),
        limits,
        lines: 1,
        only: &[],
        varies: false,
        book: query.uses_book(),
        seed: query.seed.unwrap_or(0),
    };
    // The default time suits a native game. A script may need longer to reach the least depth.
    let most =
        if game.profile.is_scripted { query.limits(clock, clock.max_time_ms) } else { limits };
    let last_call = most.deadline.map(|deadline| deadline + OVERTIME);
    let (mut judge, mut moves) = (Judge { searcher, last_call, nodes: 0 }, Vec::new());
    // From the end, where searches finish early and so leave their time to the harder positions.
    for (index, turn) in turns.iter().enumerate().rev() {
        let plan = Plan { limits: share(limits, 1.0 / (index + 1) as f64), ..plan };
        moves.push(
            judge
                .grade_turn(turn, plan)
                .map_err(|error| error.under(clock.if_spent(query.time_ms)))?,
        );
    }
    moves.reverse();
    Ok(Review { moves, nodes: judge.nodes, elapsed_ms: clock.elapsed_ms(), warnings: Vec::new() })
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
    valued: ValuedMove,
    depth: u32,
    stopped_by: StoppedBy,
}

impl Judge<'_> {
    /// The best move or the plan's only one, if the game can go on.
    fn search(
        &mut self,
        state: &dyn AnyState,
        plan: Plan<Value>,
    ) -> Result<Option<Verdict>, InputError> {
        let least_depth = plan.limits.depth.unwrap_or(LEAST_DEPTH).min(LEAST_DEPTH);
        let least = Limits { deadline: self.last_call, depth: Some(least_depth), nodes: None };
        for limits in [plan.limits, least] {
            let Report { lines, nodes, depth, stopped_by, .. } =
                state.search(self.searcher, Plan { limits, ..plan }, None)?;
            self.nodes += nodes;
            if depth >= least_depth || !matches!(stopped_by, StoppedBy::Time | StoppedBy::Nodes) {
                return Ok(lines.into_iter().next().map(|valued| Verdict {
                    valued,
                    depth,
                    stopped_by,
                }));
            }
        }
        Err(InputError::interrupted())
    }

    fn grade_turn(
        &mut self,
        Turn { before, played }: &Turn,
        plan: Plan<Value>,
    ) -> Result<GradedMove, InputError> {
        // A search of a few nodes has no checkpoint, and a game may need thousands of those.
        self.searcher.pause(self.last_call).map_err(|_| InputError::interrupted())?;
        let unclaimed = before.is_over().then(|| before.state.playing_on());
        let state = unclaimed.as_deref().unwrap_or(before.state.as_ref());
        let level = GradedMove {
            side: before.side_name(before.to_move()),
            played: played.clone(),
            score: 0.0,
            best_move: played.clone(),
            best_score: 0.0,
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
        let mut alone = |chosen, limits| {
            self.search(state, Plan { limits, only: std::slice::from_ref(chosen), ..plan })
        };
        let own = if overall.valued.first.text == *played { None } else { alone(played, limits)? };
        let own = own.as_ref().unwrap_or(&overall);
        // A search of one move proves more than a search of all, so the rival gets the same chance.
        let is_uneven = is_estimate && own.valued.outcome.is_some();
        let rival = if is_uneven { alone(&overall.valued.first.text, limits)? } else { None };
        let (mut best, actual) = (&rival.as_ref().unwrap_or(&overall).valued, &own.valued);
        if actual.score > best.score && !overall.valued.exact {
            best = actual;
        }
        Ok(GradedMove {
            score: actual.score.min(best.score),
            best_move: best.first.text.clone(),
            best_score: best.score,
            depth: overall.depth.min(own.depth),
            exact: overall.valued.exact && actual.exact,
            grade: grade(best, actual, before.to_move(), &before.game.profile),
            ..level
        })
    }
}

fn grade(best: &ValuedMove, actual: &ValuedMove, mover: Side, profile: &Profile) -> Grade {
    let result = |valued: &ValuedMove| {
        valued
            .outcome
            .map(|outcome| outcome.winner.map_or(0, |winner| if winner == mover { 1 } else { -1 }))
    };
    let lost = |weigh: &dyn Fn(f64) -> f64| {
        weigh(best.score / profile.mistake) - weigh(actual.score / profile.mistake)
    };
    let mistakes = if profile.score_unit.has_win_distances() {
        // The further a game is from level, the less a point matters to who wins it.
        lost(&|score| 8.0 * (score / 8.0).tanh())
    } else {
        lost(&|score| score)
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
