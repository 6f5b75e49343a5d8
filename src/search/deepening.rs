//! The depth-limited search: fail-soft principal variation search over the game's estimates.
//!
//! However selective it is, a win or loss that it returns is forced: wins come only from real moves,
//! and a loss only after every candidate was tried.

use super::game::{descend, static_bounds};
use super::ordering::{Batch, History, Ordering};
use super::score::{Bounds, INFINITY, MAX_ESTIMATE, Score, Step, is_loss, plies_to_end};
use super::selective::{Futile, Outlook};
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

/// The best that a node's moves achieved.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub score: Score,
    index: u16,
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
        let frame = Frame { alpha, beta, depth: frame.depth - 1, ply: frame.ply + 1 };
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
        let mut score =
            self.child(searcher, child, step, frame.null_window().reduced(reduction))?;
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
        self.ordering.follow(frame.ply, Knowledge::NO_MOVE);
        let outer = std::mem::replace(&mut self.line_start, self.root_index + frame.ply + 1);
        let score = self.child(searcher, passed, Step { same_side: false }, frame);
        self.line_start = outer;
        score
    }

    fn node(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
    ) -> Result<Score, Stop> {
        searcher.visit()?;
        if G::PRUNING && frame.depth > 0 {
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
        if position.is_forced() {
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
            return self.quiesce(searcher, position, frame);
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
        let estimate = (G::PRUNING && !position.is_forced()).then(|| position.estimate());
        let stored = searcher.table.probe(key, Shelf::Estimates);
        if let Some(score) = stored.and_then(|stored| self.recall(position, frame, stored)) {
            return Ok(score);
        }
        let table_move = stored.map_or(Knowledge::NO_MOVE, |stored| stored.best);

        let outlook = if G::PRUNING { self.outlook(estimate, frame.ply, stored) } else { None };
        if let Some(outlook) = outlook {
            if let Some(score) = self.prune_node(searcher, position, frame, outlook, table_move)? {
                return Ok(self.guess(score));
            }
            // A node with no known move is costly to search and has not mattered so far.
            frame.depth -= i32::from(frame.depth >= 4 && table_move == Knowledge::NO_MOVE);
        }

        let best = self.best_move(searcher, position, frame, table_move, outlook)?;
        let is_proven = !G::REPEATS && self.guesses == guesses_before;
        let knowledge = Knowledge {
            bounds: Bounds::shown_by(best.score, frame.alpha, frame.beta).shifted(-banked),
            best: if best.score > frame.alpha { best.index } else { table_move },
            effort: if is_proven { PROVEN } else { frame.depth as u8 },
        };
        searcher.table.store(key, Shelf::Estimates, knowledge);
        Ok(best.score)
    }

    /// Positions that differ only in how near a draw is share an entry, which therefore proves nothing.
    #[inline(always)]
    fn table_key(position: &G) -> Key {
        if G::REPEATS { position.repetition_key() } else { position.key() }
    }

    /// The node's score, if what is `stored` settles it. A win or loss must come before any draw could.
    #[inline(always)]
    fn recall(&mut self, position: &G, frame: Frame, stored: Knowledge) -> Option<Score> {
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

    /// Tries the game's shortlist, and all the candidates if there is none or it loses.
    #[inline]
    pub fn best_move(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        table_move: u16,
        outlook: Option<Outlook>,
    ) -> Result<Best, Stop> {
        if let Some(shortlist) = position.shortlist() {
            self.guesses += 1;
            let batch = self.ordering.batch_of(position, shortlist, table_move, frame.ply);
            let best = self.try_moves(searcher, position, frame, batch, outlook)?;
            if !is_loss(best.score) {
                return Ok(best);
            }
        }
        let batch = self.ordering.candidates(position, table_move, frame.ply);
        self.try_moves(searcher, position, frame, batch, outlook)
    }

    /// Tries the moves of `batch`, and takes them off the queue.
    fn try_moves(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
        mut batch: Batch,
        outlook: Option<Outlook>,
    ) -> Result<Best, Stop> {
        let mut best = Best { score: -INFINITY, index: Knowledge::NO_MOVE };
        for tried in 0.. {
            let Some(queued) = self.ordering.next(position, &mut batch, tried, frame.ply) else {
                break;
            };
            // Nothing is pruned until some move avoids a loss.
            if let Some(outlook) = outlook.filter(|_| !is_loss(best.score))
                && let Some(futile) = outlook.futility(position, &queued, frame, tried)
            {
                best.score = best.score.max(self.guess(outlook.of_futile_move(frame.alpha)));
                if futile == Futile::AllButForcing {
                    self.ordering
                        .thin_out(&batch, tried + 1, |later| position.seems_forcing(later));
                }
                continue;
            }
            let (child, step) = descend(position, queued.chosen);
            let index = G::move_index(queued.chosen);
            self.ordering.follow(frame.ply, index);
            let score = if tried == 0 {
                self.child(searcher, &child, step, frame)?
            } else {
                let reduction = self.reduction(position, &queued, &child, frame, tried);
                self.later_child(searcher, (&child, step), frame, reduction)?
            };
            if score > best.score {
                best = Best { score, index };
            }
            if score >= frame.beta {
                self.ordering.reward(
                    position,
                    batch.first..=batch.first + tried,
                    frame.depth,
                    frame.ply,
                );
                break;
            }
            if score > frame.alpha {
                frame.alpha = score;
                self.variations.improve(frame.ply, queued.chosen);
            }
        }
        self.ordering.queue.truncate(batch.first);
        Ok(best)
    }

    fn guess(&mut self, estimate: Score) -> Score {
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
