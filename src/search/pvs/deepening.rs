//! One iteration of iterative deepening: PVS over the root's moves, with aspiration windows.

use std::cmp::Reverse;

use super::ordering::Queued;
use super::reductions::root_reduction;
use super::{Frame, Pvs};
use crate::search::game::descend;
use crate::search::root::{Root, RootMove};
use crate::search::score::{Bounds, INFINITY, MAX_ESTIMATE, Score, Step, is_loss, is_win};
use crate::search::sort::sort_by_key;
use crate::search::{Searchable, Searcher, Stop};

impl<G: Searchable> Root<'_, G> {
    /// One iteration: searches the moves to `depth`.
    pub fn deepen(
        &mut self,
        searcher: &mut Searcher,
        pvs: &mut Pvs<G>,
        depth: u32,
    ) -> Result<(), Stop> {
        // Scores of different depths do not compare, so a list is kept from one whole iteration.
        let before = (self.wanted > 1 && depth > 1).then(|| self.moves.clone());
        if G::PRUNING {
            // Root moves are ordered by node count: a fail-low score says little, but a move that was
            // hard to refute is probably close.
            sort_by_key(&mut self.moves[self.wanted..], |candidate| Reverse(candidate.nodes));
        }
        // A helper values the last of the leaders first, so that the leader finds them in the table.
        self.moves[..self.wanted].rotate_left(searcher.offset_in(self.wanted));
        let mut searched = 0;
        pvs.root_depth = depth as i32;
        let result = (0..self.moves.len()).try_for_each(|index| {
            searched = index;
            self.deepen_move(searcher, pvs, index, depth as i32)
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
        pvs: &mut Pvs<G>,
        index: usize,
        depth: i32,
    ) -> Result<(), Stop> {
        let is_leader = index < self.wanted;
        let last = &self.moves[self.wanted - 1];
        let lot = self.moves[index].lot;
        // A move that wins a tie has only to match the score.
        let wins_ties = lot > last.lot && last.score().abs() < MAX_ESTIMATE;
        let alpha = if is_leader { -INFINITY } else { last.score() - Score::from(wins_ties) };
        let candidate = &mut self.moves[index];
        if candidate.bounds.upper <= alpha || (candidate.unlikely && !is_loss(alpha)) {
            return Ok(());
        }
        let mut finished = Ok(());
        if !candidate.bounds.is_exact() {
            let RootMove { chosen, priority, .. } = *candidate;
            let (child, step) = descend(self.position, chosen);
            let child = (&child, step);
            let frame = Frame { alpha, beta: INFINITY, depth, ply: 0, cut_node: false };
            let history_key = Queued::new(self.position, (chosen, priority)).history_key::<G>();
            pvs.ordering.follow(self.position, history_key, 0);
            let guesses_before = pvs.guesses;
            let nodes_before = searcher.nodes();
            let score;
            (score, finished) = if is_leader {
                (aspiration_search(searcher, pvs, child, frame, candidate.score())?, Ok(()))
            } else {
                search_later_move(
                    searcher,
                    pvs,
                    child,
                    frame,
                    root_reduction::<G>(priority, depth, index),
                )?
            };
            candidate.nodes += searcher.nodes() - nodes_before;
            let shown = Bounds::shown_by(score, alpha, finished.map_or(score, |()| INFINITY));
            let proven = pvs.guesses == guesses_before;
            candidate.bounds = candidate.bounds.intersect(Bounds {
                lower: if proven || is_win(shown.lower) { shown.lower } else { -INFINITY },
                upper: if proven || is_loss(shown.upper) { shown.upper } else { INFINITY },
            });
            candidate.estimate = score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
            candidate.continuation =
                if score > alpha && finished.is_ok() { pvs.pv_table.line(1) } else { Vec::new() };
        }
        let score = candidate.score();
        let beats = |leader: &RootMove<_>| score + Score::from(wins_ties) > leader.score();
        if let Some(place) = self.moves[..index.min(self.wanted)].iter().position(beats) {
            if finished.is_err() {
                // A fail high is only a lower bound, so the move takes over the score of the one that it
                // displaces. A proven loss says nothing of another move, so the static eval replaces that.
                let displaced = self.moves[place].score();
                let stand_in =
                    if is_loss(displaced) { self.position.estimate() } else { displaced };
                self.moves[index].stand_in = Some(stand_in.clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
            }
            self.moves[place..=index].rotate_right(1);
        }
        finished
    }
}

/// Searches a move that is not expected to lead. With `PRUNING`, one that fails high is played even
/// if its re-search is stopped: it then comes with its lower bound, and the stop.
fn search_later_move<G: Searchable>(
    searcher: &mut Searcher,
    pvs: &mut Pvs<G>,
    child: (&G, Step),
    frame: Frame,
    reduction: i32,
) -> Result<(Score, Result<(), Stop>), Stop> {
    let first_try = if G::PRUNING { frame.null_window() } else { frame };
    let score = pvs.search_later_child(searcher, child, first_try, reduction)?;
    if !G::PRUNING || score <= frame.alpha {
        return Ok((score, Ok(())));
    }
    let valued = aspiration_search(searcher, pvs, child, frame, score);
    Ok((valued.unwrap_or(score), valued.map(drop)))
}

/// Searches a leading move. With `PRUNING` that is in an aspiration window around `expected`, which
/// doubles on each fail high or fail low.
fn aspiration_search<G: Searchable>(
    searcher: &mut Searcher,
    pvs: &mut Pvs<G>,
    (child, step): (&G, Step),
    mut frame: Frame,
    expected: Score,
) -> Result<Score, Stop> {
    let mut width = G::PRUNING_MARGINS.aspiration;
    let floor = frame.alpha;
    if G::PRUNING && frame.depth > 4 && expected.abs() < MAX_ESTIMATE / 2 {
        (frame.alpha, frame.beta) = (floor.max(expected - width), expected + width);
    }
    loop {
        let score = pvs.child(searcher, child, step, frame)?;
        width *= 2;
        let wide_open =
            width > G::PRUNING_MARGINS.aspiration_limit || score.abs() > MAX_ESTIMATE / 2;
        if score <= frame.alpha && frame.alpha > floor {
            frame.alpha = if wide_open { floor } else { floor.max(score - width) };
        } else if score >= frame.beta {
            frame.beta = if wide_open { INFINITY } else { score + width };
        } else {
            return Ok(score);
        }
    }
}
