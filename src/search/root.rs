//! The moves of the root, where estimates and proofs meet.

use std::cmp::Reverse;

use super::deepening::{Deepening, Frame};
use super::game::descend;
use super::late_moves::root_reduction;
use super::ordering::Queued;
use super::score::{Bounds, INFINITY, MAX_ESTIMATE, Score, Step, is_loss, is_win, plies_to_end};
use super::solver::Solver;
use super::{Line, Outcome, Priority, Searchable, Searcher, Stop};

/// The first half-width of an aspiration window, in centipawns.
const ASPIRATION: Score = 20;

#[derive(Clone)]
struct RootMove<M> {
    chosen: M,
    /// Off the game's shortlist: worth a search only if all else loses.
    unlikely: bool,
    priority: Priority,
    bounds: Bounds,
    estimate: Score,
    /// The nodes spent on it so far.
    effort: u64,
    continuation: Vec<M>,
}

impl<M> RootMove<M> {
    fn score(&self) -> Score {
        self.bounds.clamp(self.estimate)
    }
}

/// The root's moves, best first. The first `wanted` have values; the rest are only known to be no better.
pub(super) struct Root<'a, G: Searchable> {
    position: &'a G,
    moves: Vec<RootMove<G::Move>>,
    wanted: usize,
}

impl<'a, G: Searchable> Root<'a, G> {
    pub fn new(position: &'a G, wanted: usize, only: Option<G::Move>) -> Self {
        let mut ranked: Vec<_> = position.candidates().collect();
        if let Some(only) = only {
            ranked = vec![(only, 0)];
        } else if wanted > 1 {
            let others: Vec<_> = position
                .legal_moves()
                .filter(|&legal| ranked.iter().all(|&(seen, _)| seen != legal))
                .collect();
            ranked.extend(others.into_iter().map(|legal| (legal, Priority::MIN)));
        }
        ranked.sort_by_key(|&(_, priority)| Reverse(priority));
        let shortlist: Option<Vec<_>> =
            position.shortlist().map(|list| list.map(|(likely, _)| likely).collect());
        let estimate = position.estimate();
        let root_move = |(chosen, priority)| RootMove {
            chosen,
            priority,
            unlikely: shortlist.as_ref().is_some_and(|list| !list.contains(&chosen)),
            bounds: Bounds { lower: -INFINITY, upper: INFINITY },
            estimate,
            effort: 0,
            continuation: Vec::new(),
        };
        let mut moves: Vec<_> = ranked.into_iter().map(root_move).collect();
        moves.sort_by_key(|candidate| candidate.unlikely);
        Self { position, wanted: wanted.clamp(1, moves.len().max(1)), moves }
    }

    /// Takes in what is known of each move without search.
    pub fn examine(&mut self, searcher: &mut Searcher, solver: &Solver<G>) -> Result<(), Stop> {
        let examined = self.moves.iter_mut().try_for_each(|candidate| {
            let (child, step) = descend(self.position, candidate.chosen);
            candidate.bounds =
                candidate.bounds.intersect(step.bounds(solver.examine(searcher, &child)?));
            Ok(())
        });
        self.rank();
        examined
    }

    /// Whether the wanted moves have exact values, and no other can be better.
    pub fn is_solved(&self) -> bool {
        self.first_open_rank().is_none()
    }

    /// The plies within which the first move still in doubt is proven to win or lose.
    pub fn decided_within(&self) -> Option<u32> {
        let Bounds { lower, upper } = self.bounds_from(self.first_open_rank()?);
        if is_win(lower) {
            plies_to_end(lower)
        } else {
            plies_to_end(upper).filter(|_| is_loss(upper))
        }
    }

    /// Records that `chosen` is worth at least `score`.
    pub fn record_floor(&mut self, chosen: G::Move, score: Score) {
        for candidate in self.moves.iter_mut().filter(|candidate| candidate.chosen == chosen) {
            candidate.bounds.lower = candidate.bounds.lower.max(score);
        }
        self.rank();
    }

    /// Records that `best` is worth exactly `score`, and so no other move is worth more.
    pub fn record_best(&mut self, best: G::Move, score: Score) {
        self.moves
            .iter_mut()
            .for_each(|candidate| candidate.bounds.upper = candidate.bounds.upper.min(score));
        self.record_floor(best, score);
    }

    /// Searches the moves to `depth`.
    pub fn deepen(
        &mut self,
        searcher: &mut Searcher,
        deepening: &mut Deepening<G>,
        depth: u32,
    ) -> Result<(), Stop> {
        // Scores of different depths do not compare, so a list is kept from one whole iteration.
        let before = (self.wanted > 1 && depth > 1).then(|| self.moves.clone());
        if G::PRUNING {
            // A pruned search says little of how bad a move is, but one that was hard to refute is close.
            self.moves[self.wanted..].sort_by_key(|candidate| Reverse(candidate.effort));
        }
        let mut searched = 0;
        deepening.root_depth = depth as i32;
        let result = (0..self.moves.len()).try_for_each(|index| {
            searched = index;
            self.deepen_move(searcher, deepening, index, depth as i32)
        });
        let valued = match (before, result) {
            (Some(before), Err(_)) => {
                self.moves = before;
                self.wanted
            }
            (None, Err(_)) => searched.clamp(1, self.wanted),
            (_, Ok(())) => self.wanted,
        };
        // The rest have old scores, or none, which must not outrank those just found.
        let (leaders, rest) = self.moves.split_at_mut(valued);
        let threshold = leaders.last().map_or(INFINITY, |last| last.score().max(-MAX_ESTIMATE));
        rest.iter_mut().for_each(|other| other.estimate = other.estimate.min(threshold));
        self.rank();
        result
    }

    /// Searches the move at `index`, and sorts it in among those before it.
    fn deepen_move(
        &mut self,
        searcher: &mut Searcher,
        deepening: &mut Deepening<G>,
        index: usize,
        depth: i32,
    ) -> Result<(), Stop> {
        let is_leader = index < self.wanted;
        let alpha = if is_leader { -INFINITY } else { self.moves[self.wanted - 1].score() };
        let candidate = &mut self.moves[index];
        if candidate.bounds.upper <= alpha || (candidate.unlikely && !is_loss(alpha)) {
            return Ok(());
        }
        let mut finished = Ok(());
        if !candidate.bounds.is_exact() {
            let RootMove { chosen, priority, .. } = *candidate;
            let (child, step) = descend(self.position, chosen);
            let (child, frame) = (
                (&child, step),
                Frame { alpha, beta: INFINITY, depth, ply: 0, expects_cutoff: false },
            );
            let label = Queued::new(self.position, (chosen, priority)).label::<G>();
            deepening.ordering.follow(self.position, label, 0);
            let (guesses_before, nodes_before) = (deepening.guesses, searcher.nodes());
            let score;
            (score, finished) = if is_leader {
                (aspire(searcher, deepening, child, frame, candidate.score())?, Ok(()))
            } else {
                challenge(
                    searcher,
                    deepening,
                    child,
                    frame,
                    root_reduction::<G>(priority, depth, index),
                )?
            };
            candidate.effort += searcher.nodes() - nodes_before;
            let shown = Bounds::shown_by(score, alpha, finished.map_or(score, |()| INFINITY));
            let proven = deepening.guesses == guesses_before;
            candidate.bounds = candidate.bounds.intersect(Bounds {
                lower: if proven || is_win(shown.lower) { shown.lower } else { -INFINITY },
                upper: if proven || is_loss(shown.upper) { shown.upper } else { INFINITY },
            });
            candidate.estimate = score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
            candidate.continuation = if score > alpha && finished.is_ok() {
                deepening.variations.line(1)
            } else {
                Vec::new()
            };
        }
        let score = candidate.score();
        if let Some(place) =
            self.moves[..index.min(self.wanted)].iter().position(|leader| score > leader.score())
        {
            self.moves[place..=index].rotate_right(1);
        }
        finished
    }

    /// Narrows the bounds by null-window tests, for as long as `may_go_on` and something is in doubt.
    pub fn solve(
        &mut self,
        searcher: &mut Searcher,
        solver: &mut Solver<G>,
        may_go_on: impl Fn(&Self) -> bool,
    ) -> Result<(), Stop> {
        while let Some(rank) = self.first_open_rank().filter(|_| may_go_on(self)) {
            let goal = self.next_goal(rank);
            let result = self.test_from(searcher, solver, rank, goal);
            self.rank();
            result?;
        }
        Ok(())
    }

    fn test_from(
        &mut self,
        searcher: &mut Searcher,
        solver: &mut Solver<G>,
        rank: usize,
        goal: Score,
    ) -> Result<(), Stop> {
        for candidate in
            self.moves[rank..].iter_mut().filter(|candidate| candidate.bounds.upper >= goal)
        {
            let score = solver.test(searcher, self.position, candidate.chosen, goal)?;
            candidate.bounds = candidate.bounds.intersect(Bounds::shown_by(score, goal - 1, goal));
            if score >= goal {
                break;
            }
        }
        Ok(())
    }

    /// The score to test next for the best of the moves from `rank` on: MTD(f), which starts from a
    /// guess and steps from there. Without a margin the guess is the slowest win, so who wins is
    /// settled first, and how fast only after.
    fn next_goal(&self, rank: usize) -> Score {
        let Bounds { lower, upper } = self.bounds_from(rank);
        let guess = if G::MARGIN { self.moves[rank].score() } else { 1 };
        guess.max(lower + 1).min(upper)
    }

    /// Traces the best play after each wanted move whose value is exact.
    pub fn trace_lines(&mut self, searcher: &mut Searcher, solver: &mut Solver<G>) {
        let quota = 256 + searcher.nodes() / 32 / self.wanted as u64;
        for leader in
            self.moves.iter_mut().take(self.wanted).filter(|leader| leader.bounds.is_exact())
        {
            let (child, step) = descend(self.position, leader.chosen);
            let (value, _) = step.window(leader.score(), leader.score());
            leader.continuation = solver.best_line(searcher, child, value, quota);
        }
    }

    /// The wanted moves. A lone one speaks for the position, so it is exact only if nothing is better.
    pub fn lines(&self) -> Vec<Line<G::Move>> {
        let line = |leader: &RootMove<G::Move>| {
            let upper =
                if self.wanted == 1 { self.bounds_from(0).upper } else { leader.bounds.upper };
            let bounds = Bounds { lower: leader.bounds.lower, upper };
            let proven = bounds.is_exact() || bounds.lower > 0 || bounds.upper < 0;
            Line {
                first: leader.chosen,
                continuation: leader.continuation.clone(),
                score: leader.score(),
                exact: bounds.is_exact(),
                outcome: proven.then(|| Outcome::of(leader.score(), self.position.to_move())),
            }
        };
        self.moves.iter().take(self.wanted).map(line).collect()
    }

    /// Sorts by score. Among equals, one that is sure of its score comes first.
    fn rank(&mut self) {
        self.moves.sort_by_key(|candidate| {
            Reverse((candidate.score(), candidate.bounds.lower == candidate.score()))
        });
    }

    /// The first wanted rank whose move or value is not certain.
    fn first_open_rank(&self) -> Option<usize> {
        let mut best_below = -INFINITY;
        let ranks = self.moves.iter().enumerate().rev().filter(|(rank, candidate)| {
            best_below = best_below.max(candidate.bounds.upper);
            *rank < self.wanted && candidate.bounds.lower < best_below
        });
        ranks.map(|(rank, _)| rank).min()
    }

    /// The bounds on the best of the moves from `rank` on.
    fn bounds_from(&self, rank: usize) -> Bounds {
        self.moves[rank..].iter().fold(Bounds::exact(-INFINITY), |best, other| Bounds {
            lower: best.lower.max(other.bounds.lower),
            upper: best.upper.max(other.bounds.upper),
        })
    }
}

/// Searches a move that is not expected to lead. With `PRUNING`, one shown to be better is played even
/// if there is no time to learn by how much: it then comes with a floor for its score, and the stop.
fn challenge<G: Searchable>(
    searcher: &mut Searcher,
    deepening: &mut Deepening<G>,
    child: (&G, Step),
    frame: Frame,
    reduction: i32,
) -> Result<(Score, Result<(), Stop>), Stop> {
    let first_try = if G::PRUNING { frame.null_window() } else { frame };
    let score = deepening.later_child(searcher, child, first_try, reduction)?;
    if !G::PRUNING || score <= frame.alpha {
        return Ok((score, Ok(())));
    }
    let valued = aspire(searcher, deepening, child, frame, score);
    Ok((valued.unwrap_or(score), valued.map(drop)))
}

/// Searches a leading move, in a window around its last score if the game's estimates are that steady.
fn aspire<G: Searchable>(
    searcher: &mut Searcher,
    deepening: &mut Deepening<G>,
    (child, step): (&G, Step),
    mut frame: Frame,
    expected: Score,
) -> Result<Score, Stop> {
    let (mut width, floor) = (ASPIRATION, frame.alpha);
    if G::PRUNING && frame.depth > 4 && expected.abs() < MAX_ESTIMATE / 2 {
        (frame.alpha, frame.beta) = (floor.max(expected - width), expected + width);
    }
    loop {
        let score = deepening.child(searcher, child, step, frame)?;
        width *= 2;
        let wide_open = width > 1000 || score.abs() > MAX_ESTIMATE / 2;
        if score <= frame.alpha && frame.alpha > floor {
            frame.alpha = if wide_open { floor } else { floor.max(score - width) };
        } else if score >= frame.beta {
            frame.beta = if wide_open { INFINITY } else { score + width };
        } else {
            return Ok(score);
        }
    }
}
