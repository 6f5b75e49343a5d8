//! Fail-soft principal variation search (PVS): the depth-limited search over the game's static eval.
//!
//! However much it prunes, a win or loss that it returns is forced: wins come only from real moves,
//! and a loss only after every candidate was tried.

mod correction;
mod deepening;
mod history;
mod move_loop;
mod move_pruning;
mod ordering;
mod pruning;
mod quiescence;
mod reductions;
mod singular;
mod static_eval;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub(super) use self::history::History;
use self::history::HistoryKey;
use self::move_loop::Plan;
use self::ordering::Ordering;
use super::pv::PvTable;
use super::score::{Bounds, MAX_ESTIMATE, Score, Step, plies_to_end};
use super::searchable::static_bounds;
use super::solver::threats;
use super::tt::{Key, TtEntry, TtKind};
use super::{MAX_DEPTH, Searchable, Searcher, Stop, Threat};

/// Extensions and quiescence end here.
const MAX_PLY: usize = MAX_DEPTH as usize + 16;
/// The depth of a TT entry that rests on no static eval, and so holds at any depth.
const PROVEN: u8 = u8::MAX;
/// How far past the horizon a run of immediate threats is followed.
const HORIZON_THREAT_PLIES: u32 = 9;

/// A node's window, remaining depth and distance from the root.
#[derive(Clone, Copy)]
struct Frame {
    alpha: Score,
    beta: Score,
    depth: i32,
    ply: usize,
    /// Whether this is an expected cut node: one where some move should reach `beta`.
    cut_node: bool,
}

impl Frame {
    /// A PV node has an open window: its value is wanted, not just a bound.
    fn is_pv_node(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn null_window(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    fn reduced(self, plies: i32) -> Self {
        Self { depth: self.depth - plies, ..self }
    }
}

/// The state of one search, kept across the iterations of iterative deepening.
pub(super) struct Pvs<G: Searchable> {
    ordering: Ordering<G>,
    pv_table: PvTable<G::Move>,
    /// Counts each use of a heuristic score. A search that leaves it unchanged has proved its
    /// result.
    guesses: u64,
    /// With `REPEATS`: the game's earlier positions, the root, and then the current path.
    path: Vec<Key>,
    root_index: usize,
    /// Where on the path the unbroken run of real moves begins: at the root, or at the last null
    /// move.
    line_start: usize,
    /// With `PRUNING`: by ply, the static eval of each position on the path that is not in check.
    static_evals: [Option<Score>; MAX_PLY],
    /// By ply, the late move reduction of the move being searched.
    reductions: [i32; MAX_PLY],
    /// The depth of this iteration, which limits its extensions.
    root_depth: i32,
    /// With `THREATS`: whether threat search can be trusted from this root.
    pub seeks_threats: bool,
}

impl<G: Searchable> Pvs<G> {
    pub fn new(root: &G, earlier: &[Key], history: Option<History>) -> Self {
        const { assert!(G::PRUNING_MARGINS.are_valid(), "a margin in PRUNING_MARGINS is out of range") };
        let path =
            if G::REPEATS { [earlier, &[root.repetition_key()]].concat() } else { Vec::new() };
        let ordering = Ordering::new(MAX_PLY + 1, history);
        Self {
            ordering,
            pv_table: PvTable::new(),
            guesses: 0,
            path,
            root_index: earlier.len(),
            line_start: earlier.len(),
            static_evals: [None; MAX_PLY],
            reductions: [0; MAX_PLY],
            root_depth: 0,
            seeks_threats: true,
        }
    }

    /// The histories, for a later search to start from.
    pub fn into_history(self) -> History {
        self.ordering.history
    }

    /// Searches `child`, and gives its score as the parent in `frame` sees it.
    #[inline]
    fn child(
        &mut self,
        searcher: &mut Searcher,
        child: &G,
        step: Step,
        frame: Frame,
    ) -> Result<Score, Stop> {
        let (alpha, beta) = step.window(frame.alpha, frame.beta);
        // Cut nodes and all nodes alternate with the side to move, so an extra turn keeps the type.
        let cut_node = frame.cut_node == step.same_side && !frame.is_pv_node();
        let frame = Frame { alpha, beta, depth: frame.depth - 1, ply: frame.ply + 1, cut_node };
        self.node(searcher, child, frame).map(|score| step.score(score))
    }

    /// PVS for a move after the first: a null-window search, reduced by LMR, and a re-search at
    /// full depth and then with the full window if it fails high.
    #[inline]
    fn search_later_child(
        &mut self,
        searcher: &mut Searcher,
        (child, step): (&G, Step),
        frame: Frame,
        reduction: i32,
    ) -> Result<Score, Stop> {
        let cut_node = frame.cut_node && reduction == 0;
        let first_try = Frame { cut_node, ..frame.null_window().reduced(reduction) };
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

    /// Searches the position after a null move by the mover of `frame`.
    fn null_move_child(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        after_null: &G,
        frame: Frame,
    ) -> Result<Score, Stop> {
        self.ordering.follow(position, HistoryKey::NONE, frame.ply);
        let outer = std::mem::replace(&mut self.line_start, self.root_index + frame.ply + 1);
        let step = Step { same_side: after_null.to_move() == position.to_move() };
        let score = self.child(searcher, after_null, step, frame);
        self.line_start = outer;
        score
    }

    fn follows_null_move(&self, ply: usize) -> bool {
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
            searcher.table.prefetch(Self::tt_key(position), TtKind::Pvs);
        }
        self.pv_table.clear(frame.ply);
        if G::REPEATS && self.repeats(position, frame.ply) {
            return Ok(self.guess(0));
        }
        let bounds = static_bounds(position);
        if let Some(score) = bounds.cutoff(frame.alpha, frame.beta) {
            return Ok(score);
        }
        if frame.ply >= MAX_PLY || searcher.is_low_on_stack() {
            return Ok(bounds.clamp(self.guess(position.estimate())));
        }
        // Check extension. Quiescence searches its own evasions.
        if position.is_forced() && (!G::PRUNING || frame.depth >= 0) {
            frame.depth = frame.depth.max(0) + 1;
        }
        let score = if frame.depth > 0 {
            self.expand(searcher, position, frame)
        } else {
            self.leaf(searcher, position, frame)
        };
        Ok(bounds.clamp(score?))
    }

    /// Scores a node at the horizon: by quiescence, by threat search or by its static eval.
    fn leaf(&mut self, searcher: &mut Searcher, position: &G, frame: Frame) -> Result<Score, Stop> {
        self.guesses += 1;
        if G::PRUNING {
            let estimate = self.corrected_eval(position, frame.ply);
            if let Some(estimate) = estimate.filter(|_| frame.depth == 0) {
                self.update_history_from_eval(position, frame, estimate);
            }
            return self.quiesce(searcher, position, frame, estimate);
        }
        if G::THREATS
            && self.seeks_threats
            && let Some((_, win)) =
                threats::find_win(searcher, position, Threat::Immediate, HORIZON_THREAT_PLIES)?
        {
            return Ok(win);
        }
        Ok(self.guess(position.estimate()))
    }

    /// Searches an interior node: TT probe, pruning, the move loop, and TT store.
    fn expand(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
    ) -> Result<Score, Stop> {
        searcher.make_room()?;
        let key = Self::tt_key(position);
        let banked = position.banked();
        let guesses_before = self.guesses;
        // Evaluated first, while the prefetched TT entry is on its way from memory.
        let estimate = self.corrected_eval(position, frame.ply);
        let stored = searcher.table.probe(key, TtKind::Pvs);
        if let Some(score) = stored.and_then(|stored| self.tt_cutoff(position, frame, stored)) {
            return Ok(score);
        }
        let mut plan = Plan::plain(stored);
        if G::PRUNING {
            self.ordering.clear_killers(frame.ply + 1);
            plan.eval = self.record_static_eval(position, estimate, frame.ply, stored);
            if let ControlFlow::Break(score) =
                self.before_moves(searcher, position, &mut frame, &mut plan, stored)?
            {
                return Ok(self.guess(score));
            }
        }

        let best = self.best_move(searcher, position, frame, plan)?;
        if G::PRUNING {
            self.update_after_search(position, frame, plan, best);
            let is_much_deeper = |stored: TtEntry| i32::from(stored.effort) > frame.depth + 3;
            if !frame.is_pv_node() && stored.is_some_and(is_much_deeper) {
                return Ok(best.score);
            }
        }
        let is_proven = !G::REPEATS && self.guesses == guesses_before;
        let tt_entry = TtEntry {
            bounds: Bounds::shown_by(best.score, frame.alpha, frame.beta).shifted(-banked),
            best: if best.score > frame.alpha { best.index } else { plan.tt_move },
            effort: if is_proven { PROVEN } else { frame.depth as u8 },
        };
        searcher.table.store(key, TtKind::Pvs, tt_entry);
        Ok(best.score)
    }

    /// Positions that differ only in their draw clock share a TT entry, which therefore proves
    /// nothing.
    #[inline(always)]
    fn tt_key(position: &G) -> Key {
        if G::REPEATS { position.repetition_key() } else { position.key() }
    }

    /// TT cutoff: the node's score, if the entry settles it. A stored win or loss counts only if it
    /// comes before the draw clock runs out.
    #[inline(always)]
    fn tt_cutoff(&mut self, position: &G, frame: Frame, stored: TtEntry) -> Option<Score> {
        if i32::from(stored.effort) < frame.depth || frame.is_pv_node() {
            return None;
        }
        let score = stored.bounds.shifted(position.banked()).cutoff(frame.alpha, frame.beta)?;
        if plies_to_end(score).is_some_and(|plies| plies > position.plies_to_draw()) {
            return None;
        }
        self.guesses += u64::from(stored.effort != PROVEN);
        Some(score)
    }

    fn guess(&mut self, estimate: Score) -> Score {
        self.guesses += 1;
        estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Repetition detection. Puts `position` on the path, and tells whether to score it as a draw:
    /// if it stood twice before the root, or once since, because whoever repeated it once can do so
    /// again.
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
