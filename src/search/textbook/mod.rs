//! The searches of the textbooks, for teaching and for checking the tuned one.

mod algorithms;
mod multiplayer;
mod walk;

use std::cmp::Ordering;

pub(crate) use multiplayer::{MaxN, Multiplayer, Paranoid};
pub(crate) use walk::{Observer, Walk};

use super::plan::Plan;
use super::{
    Chance, Game, Limits, Line, MAX_DEPTH, Outcome, Report, Searcher, Stop, StoppedBy, Value,
};
use crate::search::sort::sort_by;

/// A textbook search for games without chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// A maximiser and a minimiser take turns.
    Minimax,
    /// Minimax with one function for both sides.
    Negamax,
    /// Minimax that leaves a node at the first winning child. Its wins are proven, but may not be the fastest.
    FirstWin,
    /// Minimax that skips what cannot change the result.
    AlphaBeta,
}

/// A way to value a position, with which to run a [`Walk`].
pub(crate) trait Method<G: Game>: Copy {
    /// The value of `position` for MAX.
    fn value<O: Observer<G>>(
        self,
        walk: &mut Walk<G, O>,
        position: &G,
        depth: u32,
    ) -> Result<G::Value, Stop>;

    /// Whether the wins that it finds are the fastest.
    fn finds_distances(self) -> bool {
        true
    }
}

impl<G: Game> Method<G> for Algorithm {
    fn value<O: Observer<G>>(
        self,
        walk: &mut Walk<G, O>,
        position: &G,
        depth: u32,
    ) -> Result<G::Value, Stop> {
        walk.run(self, position, depth)
    }

    fn finds_distances(self) -> bool {
        self != Self::FirstWin
    }
}

/// The textbook search for games with chance.
#[derive(Clone, Copy)]
pub(crate) struct Expectiminimax;

impl<G: Chance> Method<G> for Expectiminimax {
    fn value<O: Observer<G>>(
        self,
        walk: &mut Walk<G, O>,
        position: &G,
        depth: u32,
    ) -> Result<f64, Stop> {
        walk.expectiminimax(position, depth)
    }
}

/// The best move by `algorithm`. If a limit cuts it short, the best of the moves that it finished.
pub fn search<G: Game>(
    searcher: &mut Searcher,
    position: &G,
    algorithm: Algorithm,
    limits: Limits,
) -> Report<G::Move, G::Value> {
    best_move(searcher, position, algorithm, limits)
}

/// The best move by expectiminimax, from a position where a player, not luck, is to move.
pub fn expectiminimax<G: Chance>(
    searcher: &mut Searcher,
    position: &G,
    limits: Limits,
) -> Report<G::Move, f64> {
    best_move(searcher, position, Expectiminimax, limits)
}

/// The best of the moves that `plan` allows, as many as it asks for.
pub(crate) fn lines<G: Game>(
    searcher: &mut Searcher,
    position: &G,
    method: impl Method<G>,
    plan: Plan<G::Move>,
) -> Report<G::Move, G::Value> {
    if plan.lines == 1 && plan.only.is_empty() {
        return best_move(searcher, position, method, plan.limits);
    }
    let moves = plan.allowed(position.legal_moves());
    let mut report = each_move(searcher, position, moves, method, plan.limits);
    let has_rivals = plan.lines == 1 && report.lines.len() > 1;
    let is_cut_short = matches!(report.stopped_by, StoppedBy::Time | StoppedBy::Nodes);
    let all_proven = report.lines.iter().all(|line| line.outcome.is_some());
    report.lines.truncate(plan.lines);
    // A lone move speaks for all that were allowed, and one of the others may be better.
    for line in report.lines.iter_mut().filter(|_| has_rivals && !all_proven) {
        line.exact &= !is_cut_short && line.score.plies_to_end().is_some();
        line.outcome = line.outcome.filter(|outcome| outcome.winner == Some(position.to_move()));
    }
    report
}

fn best_move<G: Game>(
    searcher: &mut Searcher,
    position: &G,
    method: impl Method<G>,
    limits: Limits,
) -> Report<G::Move, G::Value> {
    let Some(first_legal) =
        position.final_value().is_none().then(|| position.legal_moves().next()).flatten()
    else {
        return Report::game_over();
    };
    searcher.begin(limits);
    let depth = depth_limit(limits);
    let mut walk = Walk::new(searcher, position.to_move(), ());
    let finished = method.value(&mut walk, position, depth);
    let line = match (walk.best_so_far, walk.best_line().split_first()) {
        (Some(value), Some((&first, continuation))) => {
            let mut line = judged(position, method, first, value, walk.used_estimate);
            line.continuation = continuation.to_vec();
            if finished.is_err() {
                // A move that was not reached may be better.
                line.exact = false;
                line.outcome =
                    line.outcome.filter(|outcome| outcome.winner == Some(position.to_move()));
            }
            Some(line)
        }
        _ => None,
    };
    // The moves are tried in order, so the last was not finished, and it may escape a loss.
    let is_loss = |line: &Line<_, G::Value>| {
        line.score < G::Value::ZERO && line.score.plies_to_end().is_some()
    };
    let escape = position
        .legal_moves()
        .last()
        .filter(|_| finished.is_err() && line.as_ref().is_some_and(is_loss));
    let line = line.filter(|_| escape.is_none());
    let line = line.unwrap_or_else(|| unsearched(position, escape.unwrap_or(first_legal)));
    summarise(vec![line], searcher.nodes(), depth, finished.err())
}

/// The values of `moves`, each found by a search of its own so that none is a mere bound.
fn each_move<G: Game>(
    searcher: &mut Searcher,
    position: &G,
    moves: impl Iterator<Item = G::Move>,
    method: impl Method<G>,
    limits: Limits,
) -> Report<G::Move, G::Value> {
    if position.final_value().is_some() {
        return Report::game_over();
    }
    searcher.begin(limits);
    let depth = depth_limit(limits);
    let mut walk = Walk::new(searcher, position.to_move(), ());
    let mut stop = walk.step_below_root().err();
    let mut lines = Vec::new();
    for candidate in moves {
        walk.used_estimate = false;
        let value =
            stop.map_or_else(|| method.value(&mut walk, &position.play(candidate), depth - 1), Err);
        stop = value.err();
        lines.push(match value {
            Ok(value) => Line {
                continuation: walk.line_below_root(),
                ..judged(position, method, candidate, value, walk.used_estimate)
            },
            Err(_) => unsearched(position, candidate),
        });
    }
    sort_by(&mut lines, |a, b| b.score.partial_cmp(&a.score).unwrap_or(Ordering::Equal));
    summarise(lines, searcher.nodes(), depth, stop)
}

fn depth_limit(limits: Limits) -> u32 {
    limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
}

fn judged<G: Game>(
    position: &G,
    method: impl Method<G>,
    first: G::Move,
    score: G::Value,
    used_estimate: bool,
) -> Line<G::Move, G::Value> {
    let decisive = score.plies_to_end().is_some();
    let proven = decisive || !used_estimate;
    Line {
        first,
        continuation: Vec::new(),
        score,
        exact: proven && (method.finds_distances() || !decisive),
        outcome: proven.then(|| Outcome::of(score, position.to_move())),
        visits: None,
    }
}

fn unsearched<G: Game>(position: &G, first: G::Move) -> Line<G::Move, G::Value> {
    Line::new(first, position.estimate(), false)
}

fn summarise<M, V>(
    lines: Vec<Line<M, V>>,
    nodes: u64,
    limit: u32,
    stop: Option<Stop>,
) -> Report<M, V> {
    let longest = lines.iter().map(|line| line.continuation.len() as u32 + 1).max().unwrap_or(0);
    let (depth, stopped_by) = match stop {
        Some(stop) => (0, stop.into()),
        None if lines.iter().all(|line| line.outcome.is_some()) => (longest, StoppedBy::Solved),
        None => (limit, StoppedBy::Depth),
    };
    Report::new(lines, nodes, depth, stopped_by)
}
