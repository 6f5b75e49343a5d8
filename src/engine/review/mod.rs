//! Grades each move of a game against the best one, and says why.
//!
//! `schedule` shares the time out among the moves, `examine` searches one of them, and `neighbours`
//! hands proofs along the game. Each move then has a `verdict`, which `grading` and `explain` word.

mod examine;
mod explain;
mod export;
mod grading;
mod material;
mod neighbours;
mod reply;
mod schedule;
mod verdict;

use std::time::Duration;

use self::examine::Examiner;
use self::grading::Judgement;
pub use self::reply::{Fault, Grade, GradeCounts, GradedMove, Review, SideSummary};
use self::verdict::Verdict;
use super::{Catalogue, Clock, DEFAULT_TIME_MS, GameKind, Position, Query, ReplayBudget, Turn};
use crate::games::Setup;
use crate::games::state::batch;
use crate::input::InputError;
use crate::search::Searcher;
use crate::search::mcts::playouts_at;
use crate::search::plan::Plan;

pub(crate) const DEFAULT_MS_PER_MOVE: u64 = 100;
/// How far past its time a whole review may run to reach the least depth.
const OVERTIME: Duration = Duration::from_millis(100);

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
        let budget = &mut ReplayBudget::new(searcher, query.time_ms, clock);
        let last = Position::replay(self, setup, Some(&mut turns), budget)?;
        review(searcher, &last, &turns, query, clock)
    }
}

/// Reviews the `turns` that led to `last`.
pub(crate) fn review(
    searcher: &mut Searcher,
    last: &Position,
    turns: &[Turn],
    query: &Query,
    clock: Clock,
) -> Result<Review, InputError> {
    query.check(&last.game, clock)?;
    let query = query.at_full_strength();
    let profile = &*last.game.profile;
    // Each move is judged by what its player knew.
    let as_known = |turn: &Turn| {
        searcher.pause(None).map_err(|_| InputError::interrupted())?;
        let before = turn.before.seen_by(Some(turn.before.mover()))?.into_owned();
        Ok(Turn { before, played: turn.played.clone() })
    };
    let choices = turns.iter().filter(|turn| !turn.before.is_lucks_move());
    let known: Vec<_> = {
        let _batch = batch();
        choices
            .clone()
            .filter(|_| profile.is_hidden)
            .map(as_known)
            .collect::<Result<_, InputError>>()?
    };
    let turns: Vec<_> = if profile.is_hidden { known.iter().collect() } else { choices.collect() };
    let default_ms = DEFAULT_MS_PER_MOVE * turns.len() as u64;
    let plan = Plan { compares_by_depth: true, ..query.plan(query.limits(clock, default_ms)) };
    // A script, or a short game on a busy machine, may need longer than the default to reach the least depth.
    let most_ms =
        if profile.may_hang { clock.max_time_ms } else { default_ms.max(DEFAULT_TIME_MS) };
    let most = query.limits(clock, most_ms);
    let last_call = most.deadline.map(|end| end + OVERTIME);
    let makes_playouts = last.game.profile.makes_playouts(plan.algorithm);
    let examiner = Examiner { profile, makes_playouts, plan, last_call };
    let examine = |searcher: &mut Searcher| {
        (schedule::examine_all(searcher, &examiner, &turns), searcher.threads())
    };
    let (examined, threads) = searcher.with_threads(query.thread_limit(), || None, examine);
    let (verdicts, nodes) = examined.map_err(|error| error.under(clock.if_spent(query.time_ms)))?;

    let mut warnings = last.warnings.clone();
    warnings.extend(shallow_look(&verdicts, &query, &last.game));
    let _batch = batch();
    let (moves, losses): (Vec<_>, Vec<_>) =
        turns.iter().zip(verdicts).map(|(turn, verdict)| graded(turn, verdict, &examiner)).unzip();
    let summary = last.sides().iter().map(|side| summarise(side, &moves, &losses)).collect();
    let elapsed_ms = clock.elapsed_ms();
    Ok(Review { moves, summary, nodes, threads, elapsed_ms, warnings })
}

/// A turn's entry in the reply, and what it lost.
fn graded(turn: &Turn, mut verdict: Verdict, examiner: &Examiner) -> (GradedMove, Option<f64>) {
    let before = &turn.before;
    let depth = verdict.best.depth.min(verdict.played.depth);
    let exact = verdict.is_exact();
    let hinted = verdict.hinted.take().map(|best| Verdict { best, ..verdict.clone() }.ranked(true));
    let (best, played) = verdict.ranked(examiner.is_counted());
    let mut judgement = Judgement::of(&best, &played, examiner.profile);
    if judgement.grade == Grade::Unclear && before.legal_moves().is_some_and(|all| all.len() == 1) {
        judgement = Judgement::FORCED;
    }
    let (best, played) = hinted.unwrap_or((best, played));
    let (reason, explanation) = explain::explain(before, &best, &played, judgement.grade);
    let graded = GradedMove {
        side: before.mover_name(),
        played: turn.played.clone(),
        move_detail: before.detail_of(&turn.played),
        score: played.score,
        win_chance: grading::rounded(played.chance, 3),
        best_move: best.first.clone(),
        best_move_detail: before.detail_of(&best.first),
        best_score: best.score,
        best_win_chance: grading::rounded(best.chance, 3),
        depth,
        exact,
        grade: judgement.grade,
        best_line: best.line().cloned().collect(),
        refutation: played.continuation.clone(),
        reason,
        explanation,
    };
    (graded, judgement.blunders)
}

fn summarise(side: &'static str, moves: &[GradedMove], losses: &[Option<f64>]) -> SideSummary {
    let own = || moves.iter().zip(losses).filter(|(graded, _)| graded.side == side);
    let count = |grade| own().filter(|(graded, _)| graded.grade == grade).count();
    let losses: Vec<_> = own().filter_map(|(_, &lost)| lost).collect();
    let grades = GradeCounts {
        best: count(Grade::Best),
        good: count(Grade::Good),
        unclear: count(Grade::Unclear),
        inaccuracy: count(Grade::Inaccuracy),
        mistake: count(Grade::Mistake),
        blunder: count(Grade::Blunder),
    };
    SideSummary { side, accuracy: grading::accuracy(&losses), grades }
}

/// A warning, if some moves were searched less deeply than the caller asked or the game needs.
fn shallow_look(verdicts: &[Verdict], query: &Query, game: &GameKind) -> Option<String> {
    let wanted = query.depth.unwrap_or(game.profile.trusted_depth);
    let shallow = verdicts.iter().filter(|verdict| verdict.reach() < wanted).count();
    let limit = if query.max_nodes.is_some() { "max_nodes or time_ms" } else { "time_ms" };
    let wanted = if game.profile.makes_playouts(query.algorithm.unwrap_or_default()) {
        format!("{} playouts", playouts_at(wanted))
    } else {
        format!("{wanted} plies")
    };
    (shallow > 0).then(|| {
        format!(
            "the look at {shallow} of the {} moves was too shallow to trust, at under {wanted}; raise {limit}",
            verdicts.len()
        )
    })
}
