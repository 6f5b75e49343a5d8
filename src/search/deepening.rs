//! The depth-limited search: fail-soft principal variation search over the game's estimates.
//!
//! However selective it is, a win or loss that it returns is forced: wins come only from real moves,
//! and a loss only after every candidate was tried.

use std::ops::ControlFlow;

use super::game::static_bounds;
use super::history::{History, Label};
use super::move_loop::Plan;
use super::ordering::Ordering;
use super::score::{Bounds, MAX_ESTIMATE, Score, Step, plies_to_end};
use super::table::{Key, Knowledge, Shelf};
use super::variation::Variations;
use super::{MAX_DEPTH, Searchable, Searcher, Stop, Threat, threats};

/// Extensions and quiescence end here.
pub(super) const MAX_PLY: usize = MAX_DEPTH as usize + 16;
/// The effort of a table entry that rests on no estimate, and so holds at any depth.
const PROVEN: u8 = u8::MAX;
/// How far past the horizon a run of immediate threats is followed.
const HORIZON_THREAT_PLIES: u32 = 9;

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    /// Whether some move is expected to reach `beta`.
    pub expects_cutoff: bool,
}

impl Frame {
    /// Whether the node's value is wanted, and not just which side of a bound it lies on.
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn null_window(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    pub fn reduced(self, plies: i32) -> Self {
        Self { depth: self.depth - plies, ..self }
    }
}

pub(super) struct Deepening<G: Searchable> {
    pub ordering: Ordering<G>,
    pub variations: Variations<G::Move>,
    /// Counts each reliance on a guess. A search that leaves it unchanged has proved its result.
    pub guesses: u64,
    /// With `REPEATS`: the game's earlier positions, the root, and then the current path.
    path: Vec<Key>,
    root_index: usize,
    /// Where on the path the unbroken run of real moves begins: at the root, or at the last pass.
    line_start: usize,
    /// With `PRUNING`: by ply, the estimate of each position on the path whose mover is not forced.
    pub estimates: [Option<Score>; MAX_PLY],
    /// By ply, how many plies less the move being searched was given.
    pub reductions: [i32; MAX_PLY],
    /// The depth of this iteration, which limits its extensions.
    pub root_depth: i32,
}

impl<G: Searchable> Deepening<G> {
    pub fn new(root: &G, earlier: &[Key], history: Option<History>) -> Self {
        let path =
            if G::REPEATS { [earlier, &[root.repetition_key()]].concat() } else { Vec::new() };
        let ordering = Ordering::new(MAX_PLY + 1, history);
        Self {
            ordering,
            variations: Variations::new(),
            guesses: 0,
            path,
            root_index: earlier.len(),
            line_start: earlier.len(),
            estimates: [None; MAX_PLY],
            reductions: [0; MAX_PLY],
            root_depth: 0,
        }
    }

    /// Searches `child`, and gives its score as the parent in `frame` sees it.
    #[inline]
    pub fn child(
        &mut self,
        searcher: &mut Searcher,
        child: &G,
        step: Step,
        frame: Frame,
    ) -> Result<Score, Stop> {
        let (alpha, beta) = step.window(frame.alpha, frame.beta);
        let expects_cutoff = !frame.expects_cutoff && !frame.is_principal();
        let frame =
            Frame { alpha, beta, depth: frame.depth - 1, ply: frame.ply + 1, expects_cutoff };
        self.node(searcher, child, frame).map(|score| step.score(score))
    }

    /// Searches a child that is not expected to be best: first just enough to confirm that.
    #[inline]
    pub fn later_child(
        &mut self,
        searcher: &mut Searcher,
        (child, step): (&G, Step),
        frame: Frame,
        reduction: i32,
    ) -> Result<Score, Stop> {
        let expects_cutoff = frame.expects_cutoff && reduction == 0;
        let first_try = Frame { expects_cutoff, ..frame.null_window().reduced(reduction) };
        self.reductions[frame.ply] = reduction;
        let first_score = self.child(searcher, child, step, first_try);
        self.reductions[frame.ply] = 0;
        let mut score = first_score?;
        if score > frame.alpha && reduction > 0 {
            score = self.child(searcher, child, step, frame.null_window())?;
        }
        if score > frame.alpha && score < frame.beta {
            score = self.child(searcher, child, step, frame)?;
        }
        Ok(score)
    }

    /// Searches `passed`, in which the mover of `frame` has given its turn away.
    pub fn passed_child(
        &mut self,
        searcher: &mut Searcher,
        passed: &G,
        frame: Frame,
    ) -> Result<Score, Stop> {
        self.ordering.follow(passed, Label::NONE, frame.ply);
        let outer = std::mem::replace(&mut self.line_start, self.root_index + frame.ply + 1);
        let score = self.child(searcher, passed, Step { same_side: false }, frame);
        self.line_start = outer;
        score
    }

    pub fn follows_a_pass(&self, ply: usize) -> bool {
        self.line_start == self.root_index + ply
    }

    fn node(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
    ) -> Result<Score, Stop> {
        searcher.visit()?;
        if G::PRUNING {
            searcher.table.prefetch(Self::table_key(position), Shelf::Estimates);
        }
        self.variations.clear(frame.ply);
        if G::REPEATS && self.repeats(position, frame.ply) {
            return Ok(self.guess(0));
        }
        let bounds = static_bounds(position);
        if let Some(score) = bounds.cutoff(frame.alpha, frame.beta) {
            return Ok(score);
        }
        if frame.ply >= MAX_PLY {
            return Ok(bounds.clamp(self.guess(position.estimate())));
        }
        // Quiescence has its own, shorter way with a forced mover.
        if position.is_forced() && (!G::PRUNING || frame.depth >= 0) {
            frame.depth = frame.depth.max(0) + 1;
        }
        let score = if frame.depth > 0 {
            self.expand(searcher, position, frame)
        } else {
            self.horizon(searcher, position, frame)
        };
        Ok(bounds.clamp(score?))
    }

    fn horizon(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
    ) -> Result<Score, Stop> {
        self.guesses += 1;
        if G::PRUNING {
            let estimate = self.corrected_estimate(position, frame.ply);
            if let Some(estimate) = estimate.filter(|_| frame.depth == 0) {
                self.appraise_last_move(frame, estimate);
            }
            return self.quiesce(searcher, position, frame, estimate);
        }
        if G::THREATS
            && let Some((_, win)) =
                threats::find_win(searcher, position, Threat::Immediate, HORIZON_THREAT_PLIES)?
        {
            return Ok(win);
        }
        Ok(self.guess(position.estimate()))
    }

    /// Searches an inner node, with the table around it.
    fn expand(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
    ) -> Result<Score, Stop> {
        searcher.make_room()?;
        let (key, banked) = (Self::table_key(position), position.banked());
        let guesses_before = self.guesses;
        // Made while the table's entry is still on its way from memory.
        let estimate = self.corrected_estimate(position, frame.ply);
        let stored = searcher.table.probe(key, Shelf::Estimates);
        if let Some(score) = stored.and_then(|stored| self.recall(position, frame, stored)) {
            return Ok(score);
        }
        let mut plan = Plan::plain(stored);
        if G::PRUNING {
            self.ordering.forget_killers(frame.ply + 1);
            plan.outlook = self.outlook(position, estimate, frame.ply, stored);
            if let ControlFlow::Break(score) =
                self.select(searcher, position, &mut frame, &mut plan, stored)?
            {
                return Ok(self.guess(score));
            }
        }

        let best = self.best_move(searcher, position, frame, plan)?;
        if G::PRUNING {
            self.learn(position, frame, plan, best);
            let is_much_deeper = |stored: Knowledge| i32::from(stored.effort) > frame.depth + 3;
            if !frame.is_principal() && stored.is_some_and(is_much_deeper) {
                return Ok(best.score);
            }
        }
        let is_proven = !G::REPEATS && self.guesses == guesses_before;
        let knowledge = Knowledge {
            bounds: Bounds::shown_by(best.score, frame.alpha, frame.beta).shifted(-banked),
            best: if best.score > frame.alpha { best.index } else { plan.table_move },
            effort: if is_proven { PROVEN } else { frame.depth as u8 },
        };
        searcher.table.store(key, Shelf::Estimates, knowledge);
        Ok(best.score)
    }

    /// Positions that differ only in how near a draw is share an entry, which therefore proves nothing.
    #[inline(always)]
    pub fn table_key(position: &G) -> Key {
        if G::REPEATS { position.repetition_key() } else { position.key() }
    }

    /// The node's score, if what is `stored` settles it. A win or loss must come before any draw could.
    #[inline(always)]
    pub fn recall(&mut self, position: &G, frame: Frame, stored: Knowledge) -> Option<Score> {
        if i32::from(stored.effort) < frame.depth || frame.is_principal() {
            return None;
        }
        let score = stored.bounds.shifted(position.banked()).cutoff(frame.alpha, frame.beta)?;
        if plies_to_end(score).is_some_and(|plies| plies > position.plies_to_draw()) {
            return None;
        }
        self.guesses += u64::from(stored.effort != PROVEN);
        Some(score)
    }

    pub fn guess(&mut self, estimate: Score) -> Score {
        self.guesses += 1;
        estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Puts `position` on the path, and tells whether to score it as a draw: if it stood twice
    /// before the root, or once since, because whoever repeated it once can do so again.
    fn repeats(&mut self, position: &G, ply: usize) -> bool {
        let key = position.repetition_key();
        self.path.truncate(self.root_index + ply);
        let recent = self.path.iter().enumerate().rev().take(position.reversible_plies());
        let weight = |(index, _)| if index >= self.line_start { 2 } else { 1 };
        let occurrences: u32 = recent.filter(|&(_, &seen)| seen == key).map(weight).sum();
        self.path.push(key);
        occurrences >= 2
    }
}
