//! Move ordering for the depth-limited search: the table's move, tactics, killers, then history.

use super::history::{Context, History, Label, MAX_HISTORY, bonus};
use super::table::Knowledge;
use super::{Priority, Searchable, Side, TACTICAL};

const TABLE_MOVE: Priority = Priority::MAX;
const KILLER: Priority = TACTICAL - 1;

/// A move waiting to be tried.
#[derive(Clone, Copy)]
pub(super) struct Queued<M> {
    pub chosen: M,
    /// The game's own priority for it.
    pub priority: Priority,
    rank: Priority,
    kind: u16,
}

impl<M: Copy> Queued<M> {
    #[inline(always)]
    pub fn new<G: Searchable<Move = M>>(position: &G, (chosen, priority): (M, Priority)) -> Self {
        let kind = if G::PRUNING { position.move_kind(chosen) } else { 0 };
        Self { chosen, priority, rank: priority, kind }
    }

    #[inline(always)]
    pub fn label<G: Searchable<Move = M>>(&self) -> Label {
        Label::new(
            G::move_index(self.chosen),
            self.kind,
            if G::PRUNING { self.priority } else { 0 },
        )
    }

    pub fn is_killer(&self) -> bool {
        (KILLER - 1..=KILLER).contains(&self.rank)
    }

    pub fn is_quiet(&self) -> bool {
        self.priority.abs() < TACTICAL
    }
}

/// Which of a node's moves are to be queued next. Most nodes need only their first move or two, so with
/// `PRUNING` they are listed in stages.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    TableMove,
    Noisy,
    Killer,
    Others,
    Done,
}

/// A node's place in the queue.
pub(super) struct Batch {
    pub first: usize,
    stage: Stage,
    table_move: u16,
    /// The table's move and the killer, if they have had stages of their own. Later stages leave them out.
    early_moves: [u16; 2],
}

pub(super) struct Ordering<G: Searchable> {
    /// The moves of every node on the current path.
    pub queue: Vec<Queued<G::Move>>,
    /// By ply, the last two quiet moves that caused a cutoff.
    killers: Vec<[u16; 2]>,
    /// With `PRUNING`: the moves on the current path and who made them, after two blanks.
    path: Vec<(Side, Label)>,
    pub history: History,
}

impl<G: Searchable> Ordering<G> {
    pub fn new(plies: usize, history: Option<History>) -> Self {
        Self {
            queue: Vec::new(),
            killers: vec![[Knowledge::NO_MOVE; 2]; plies],
            path: vec![(Side::First, Label::NONE); if G::PRUNING { plies + 2 } else { 0 }],
            history: history.unwrap_or_else(History::new::<G>),
        }
    }

    /// Notes that the path goes on from `position` at `ply` by the move with `label`.
    #[inline(always)]
    pub fn follow(&mut self, position: &G, label: Label, ply: usize) {
        if G::PRUNING {
            self.path[ply + 2] = (position.to_move(), label);
        }
    }

    #[inline(always)]
    pub fn context(&self, position: &G, ply: usize) -> Context {
        self.context_for(position.to_move(), ply)
    }

    #[inline(always)]
    fn context_for(&self, side: Side, ply: usize) -> Context {
        let kind = |back: usize| if G::PRUNING { self.path[ply + 2 - back].1.kind } else { 0 };
        Context { side: side.index(), earlier: [kind(1), kind(2)] }
    }

    /// Changes the history of the move that led to `ply`, if it was quiet.
    #[inline(always)]
    pub fn credit_last_move(&mut self, ply: usize, change: i32) {
        let (side, label) = self.path[ply + 1];
        if label.is_quiet() {
            self.history.credit::<G>(self.context_for(side, ply - 1), label, change);
        }
    }

    /// The same, for its history alone and not after the moves before it.
    #[inline(always)]
    pub fn credit_last_move_alone(&mut self, ply: usize, change: i32) {
        let (side, label) = self.path[ply + 1];
        if label.is_quiet() {
            self.history.credit_alone(side.index(), label, change);
        }
    }

    /// A node's children share their killers, but have no use for those of their cousins.
    #[inline(always)]
    pub fn forget_killers(&mut self, ply: usize) {
        self.killers[ply] = [Knowledge::NO_MOVE; 2];
    }

    /// A batch of just `moves`.
    #[inline(always)]
    pub fn batch_of(
        &mut self,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        table_move: u16,
        ply: usize,
    ) -> Batch {
        let batch = self.empty_batch(Stage::Done, table_move);
        self.enqueue(position, moves, &batch, ply);
        batch
    }

    /// A batch of all the candidates.
    #[inline(always)]
    pub fn candidates(&mut self, position: &G, table_move: u16, ply: usize) -> Batch {
        if G::PRUNING {
            self.empty_batch(Stage::TableMove, table_move)
        } else {
            self.batch_of(position, position.candidates(), table_move, ply)
        }
    }

    /// With `PRUNING`: a batch of the candidates other than the table's move.
    pub fn alternatives(&self, table_move: u16) -> Batch {
        let early_moves = [table_move, Knowledge::NO_MOVE];
        Batch { early_moves, ..self.empty_batch(Stage::Noisy, table_move) }
    }

    fn empty_batch(&self, stage: Stage, table_move: u16) -> Batch {
        Batch { first: self.queue.len(), stage, table_move, early_moves: [Knowledge::NO_MOVE; 2] }
    }

    /// The move of `batch` to try after `tried` others. Unless it `wants_all`, that is the table's
    /// move or a noisy one.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &G,
        batch: &mut Batch,
        tried: usize,
        ply: usize,
        wants_all: bool,
    ) -> Option<Queued<G::Move>> {
        let last_stage = if wants_all { Stage::Others } else { Stage::Noisy };
        while G::PRUNING && self.queue.len() == batch.first + tried && batch.stage <= last_stage {
            batch.stage = self.enqueue_stage(position, batch, ply);
        }
        self.pick(batch.first + tried).filter(|queued| wants_all || queued.rank >= TACTICAL)
    }

    /// Queues the moves of the batch's stage, and gives the one after it.
    #[inline(always)]
    fn enqueue_stage(&mut self, position: &G, batch: &mut Batch, ply: usize) -> Stage {
        match batch.stage {
            Stage::TableMove => {
                if let Some(listed) = position.indexed_move(batch.table_move) {
                    self.queue.push(Queued { rank: TABLE_MOVE, ..Queued::new(position, listed) });
                    batch.early_moves[0] = batch.table_move;
                }
                Stage::Noisy
            }
            Stage::Noisy => {
                self.enqueue(position, position.noisy_moves(0), batch, ply);
                Stage::Killer
            }
            Stage::Killer => {
                let killer = self.killers[ply][0];
                if killer != batch.table_move
                    && let Some((chosen, priority)) = position.indexed_move(killer)
                    && priority.abs() < TACTICAL
                {
                    self.queue
                        .push(Queued { rank: KILLER, ..Queued::new(position, (chosen, priority)) });
                    batch.early_moves[1] = killer;
                }
                Stage::Others
            }
            Stage::Others => {
                self.enqueue(position, position.other_moves(), batch, ply);
                Stage::Done
            }
            Stage::Done => Stage::Done,
        }
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        &Batch { table_move, early_moves, .. }: &Batch,
        ply: usize,
    ) {
        let (context, killers) = (self.context(position, ply), self.killers[ply]);
        let Self { queue, history, .. } = self;
        moves.for_each(
            #[inline(always)]
            |(chosen, priority)| {
                let (mut queued, index) =
                    (Queued::new(position, (chosen, priority)), G::move_index(chosen));
                if G::PRUNING && early_moves.contains(&index) {
                    return;
                }
                if index == table_move {
                    queued.rank = TABLE_MOVE;
                } else if queued.is_quiet() && killers.contains(&index) {
                    queued.rank = KILLER - Priority::from(index != killers[0]);
                } else if queued.is_quiet() {
                    queued.rank += history.of_quiet::<G>(context, queued.label::<G>());
                } else if G::PRUNING {
                    // Only ever raised, so that a sound tactic stays ahead of the killers.
                    queued.rank = queued
                        .rank
                        .saturating_add((history.of_tactic(queued.label::<G>()) + MAX_HISTORY) / 8);
                }
                queue.push(queued);
            },
        );
    }

    /// Drops those of the batch's queued moves that have not been tried and are not `wanted`.
    #[inline(always)]
    pub fn thin_out(
        &mut self,
        batch: &Batch,
        tried: usize,
        wanted: impl Fn(&Queued<G::Move>) -> bool,
    ) {
        let first_untried = batch.first + tried;
        let mut kept = first_untried;
        for place in first_untried..self.queue.len() {
            self.queue[kept] = self.queue[place];
            kept += usize::from(wanted(&self.queue[place]));
        }
        self.queue.truncate(kept);
    }

    /// Brings the best move from `turn` on to `turn`. Most nodes need only one, so nothing is sorted.
    #[inline]
    fn pick(&mut self, turn: usize) -> Option<Queued<G::Move>> {
        let waiting = self.queue.get_mut(turn..)?;
        // The first of the highest rank, found without a branch.
        let packed = |(place, queued): (usize, &Queued<G::Move>)| {
            (i64::from(queued.rank) << 32) - place as i64
        };
        let best = waiting.iter().enumerate().map(packed).max()?.wrapping_neg() as u32 as usize;
        waiting.swap(0, best);
        Some(waiting[0])
    }

    /// How well a quiet move has done.
    #[inline(always)]
    pub fn history(&self, position: &G, queued: &Queued<G::Move>, ply: usize) -> i32 {
        self.history.of_quiet::<G>(self.context(position, ply), queued.label::<G>())
    }

    /// Credits the last of the moves `tried` with a cutoff, at the expense of those before it.
    pub fn reward(
        &mut self,
        position: &G,
        tried: std::ops::RangeInclusive<usize>,
        depth: i32,
        ply: usize,
    ) {
        let Some((best, failed)) = self.queue[tried].split_last() else { return };
        let index = G::move_index(best.chosen);
        if best.is_quiet() && self.killers[ply][0] != index {
            self.killers[ply] = [index, self.killers[ply][0]];
        }
        let (context, bonus) = (self.context(position, ply), bonus::<G>(depth));
        let has_history = |queued: &&Queued<G::Move>| {
            if queued.is_quiet() { best.is_quiet() } else { G::PRUNING }
        };
        for queued in failed.iter().filter(has_history) {
            self.history.credit::<G>(context, queued.label::<G>(), -bonus);
        }
        // Near the horizon, a first move that succeeds would only crowd the others out.
        let was_easy = G::PRUNING && failed.is_empty() && depth <= 4 && best.is_quiet();
        if has_history(&best) && !was_easy {
            self.history.credit::<G>(context, best.label::<G>(), bonus);
        }
    }
}
