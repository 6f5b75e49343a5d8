//! What a search found.

use super::Searcher;
use super::game::Side;
use super::host::Stop;
use super::score::{Score, Value};

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoppedBy {
    /// There was nothing more to learn.
    Solved,
    /// The opening book had the answer.
    Book,
    /// The depth limit was reached.
    Depth,
    /// The node budget was spent.
    Nodes,
    /// The time ran out, or the search was cancelled.
    Time,
    /// The game had already ended.
    GameOver,
}

impl From<Stop> for StoppedBy {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time => Self::Time,
            Stop::Nodes => Self::Nodes,
        }
    }
}

/// A proven result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The winner needs at most this many plies; exactly this many if the line is exact.
    pub plies: Option<u32>,
}

impl Outcome {
    /// The result that a proven `value` for `mover` stands for.
    pub(crate) fn of<V: Value>(value: V, mover: Side) -> Self {
        let winner =
            if value > V::ZERO { Some(mover) } else { (value < V::ZERO).then_some(!mover) };
        Self { winner, plies: value.plies_to_end() }
    }
}

/// A move, and what it is worth to the side that plays it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line<M, V = Score> {
    /// The move.
    pub first: M,
    /// The best play that follows it, as far as it is known.
    pub continuation: Vec<M>,
    /// Its value, or an estimate of it. Never a mere bound.
    pub score: V,
    /// Whether `score` is the game-theoretic value, distance included.
    pub exact: bool,
    /// The result, if it is proven.
    pub outcome: Option<Outcome>,
    /// With MCTS, the playouts that began with it.
    pub visits: Option<u64>,
}

impl<M, V> Line<M, V> {
    /// A move with nothing after it, and no proven result.
    pub(crate) fn new(first: M, score: V, exact: bool) -> Self {
        Self { first, continuation: Vec::new(), score, exact, outcome: None, visits: None }
    }

    pub(crate) fn rescored<W>(self, convert: impl FnOnce(V) -> W) -> Line<M, W> {
        let Self { first, continuation, score, exact, outcome, visits } = self;
        Line { first, continuation, score: convert(score), exact, outcome, visits }
    }
}

/// The answer of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M, V = Score> {
    /// The best moves, best first. Empty only if the game is over.
    pub lines: Vec<Line<M, V>>,
    /// The positions visited, the root included.
    pub nodes: u64,
    /// The plies of lookahead behind the scores.
    pub depth: u32,
    /// Why the search ended.
    pub stopped_by: StoppedBy,
    /// With MCTS, the playouts made.
    pub playouts: Option<u64>,
    /// The most threads that ran at once.
    pub threads: usize,
}

impl<M, V> Report<M, V> {
    /// The answer of one thread, with no playouts.
    pub(crate) fn new(
        lines: Vec<Line<M, V>>,
        nodes: u64,
        depth: u32,
        stopped_by: StoppedBy,
    ) -> Self {
        Self { lines, nodes, depth, stopped_by, playouts: None, threads: 1 }
    }

    /// The answer so far of the search on `searcher`.
    pub(crate) fn of(
        searcher: &Searcher,
        lines: Vec<Line<M, V>>,
        depth: u32,
        stopped_by: StoppedBy,
    ) -> Self {
        Self {
            threads: searcher.threads(),
            ..Self::new(lines, searcher.all_nodes(), depth, stopped_by)
        }
    }

    pub(crate) fn game_over() -> Self {
        Self::new(Vec::new(), 1, 0, StoppedBy::GameOver)
    }

    /// Converts each line.
    pub(crate) fn map<N, W>(self, convert: impl FnMut(Line<M, V>) -> Line<N, W>) -> Report<N, W> {
        let Self { lines, nodes, depth, stopped_by, playouts, threads } = self;
        let lines = lines.into_iter().map(convert).collect();
        Report { lines, nodes, depth, stopped_by, playouts, threads }
    }
}

/// Told of the answer so far, at each finished depth.
pub(crate) type Progress<'a, M, V = Score> = Option<&'a mut dyn FnMut(Report<M, V>)>;

/// Runs `search`, and converts each line of its progress and of its answer.
pub(crate) fn with_lines<M, V, N, W>(
    progress: Progress<N, W>,
    convert: impl Fn(Line<M, V>) -> Line<N, W>,
    search: impl FnOnce(Progress<M, V>) -> Report<M, V>,
) -> Report<N, W> {
    let mut forward =
        progress.map(|progress| |report: Report<M, V>| progress(report.map(&convert)));
    search(forward.as_mut().map(|forward| forward as &mut dyn FnMut(_))).map(&convert)
}

/// Runs `search`, and converts each score of its progress and of its answer.
pub(crate) fn with_scores<M, V: Into<W>, W>(
    progress: Progress<M, W>,
    search: impl FnOnce(Progress<M, V>) -> Report<M, V>,
) -> Report<M, W> {
    with_lines(progress, |line| line.rescored(V::into), search)
}
