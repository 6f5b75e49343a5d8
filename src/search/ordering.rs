//! Move ordering for the depth-limited search: the table's move, tactics, killers, then history.

use super::table::{Knowledge, scramble};
use super::{Priority, Searchable, TACTICAL};

const TABLE_MOVE: Priority = Priority::MAX;
const KILLER: Priority = TACTICAL - 1;
const MAX_HISTORY: i32 = 8192;
/// Pairs of moves are hashed into this many histories.
const PAIRS: usize = 1 << 15;

/// A move waiting to be tried.
#[derive(Clone, Copy)]
pub(super) struct Queued<M> {
    pub chosen: M,
    /// The game's own priority for it.
    pub priority: Priority,
    rank: Priority,
}

impl<M> Queued<M> {
    pub fn is_killer(&self) -> bool {
        (KILLER - 1..=KILLER).contains(&self.rank)
    }

    pub fn is_quiet(&self) -> bool {
        self.priority.abs() < TACTICAL
    }
}

/// Which of a node's moves are to be queued next. Most nodes need only their first move or two, so with
/// `PRUNING` they are listed in stages.
#[derive(Clone, Copy)]
enum Stage {
    TableMove,
    Noisy,
    Others,
    Done,
}

/// A node's place in the queue.
pub(super) struct Batch {
    pub first: usize,
    stage: Stage,
    table_move: u16,
    /// The table's move if it has had a stage of its own, which the later ones leave out.
    early_move: u16,
}

/// How well each quiet move has done.
pub(super) struct History {
    /// By move and side.
    alone: Vec<[i16; 2]>,
    /// With `PRUNING`: by move and the one played a ply or two before it.
    paired: Vec<i16>,
}

/// What a move's history depends on, beside the move.
#[derive(Clone, Copy)]
struct Context {
    side: usize,
    /// Where the histories of the replies to the last move begin, and of the sequels to the one before.
    offsets: [usize; 2],
}

impl History {
    #[inline(always)]
    fn get<G: Searchable>(&self, context: Context, chosen: G::Move) -> i32 {
        let index = usize::from(G::move_index(chosen));
        let paired = |offset| i32::from(self.paired[(offset + index) % PAIRS]);
        let in_context = if G::PRUNING { context.offsets.into_iter().map(paired).sum() } else { 0 };
        i32::from(self.alone[index][context.side]) + in_context
    }

    fn adjust<G: Searchable>(&mut self, context: Context, chosen: G::Move, change: i32) {
        // Shrinking towards zero keeps it in range, and lets recent results count for more.
        let adjust = |entry: &mut i16| {
            *entry += (change - i32::from(*entry) * change.abs() / MAX_HISTORY) as i16
        };
        let index = usize::from(G::move_index(chosen));
        adjust(&mut self.alone[index][context.side]);
        if G::PRUNING {
            for offset in context.offsets {
                adjust(&mut self.paired[(offset + index) % PAIRS]);
            }
        }
    }
}

pub(super) struct Ordering<G: Searchable> {
    /// The moves of every node on the current path.
    pub queue: Vec<Queued<G::Move>>,
    /// By ply, the last two quiet moves that caused a cutoff.
    killers: Vec<[u16; 2]>,
    /// With `PRUNING`: the moves of the current path, after two blanks.
    path: Vec<u16>,
    pub history: History,
}

impl<G: Searchable> Ordering<G> {
    pub fn new(plies: usize, history: Option<History>) -> Self {
        let if_pruning = |len| if G::PRUNING { len } else { 0 };
        Self {
            queue: Vec::new(),
            killers: vec![[Knowledge::NO_MOVE; 2]; plies],
            path: vec![Knowledge::NO_MOVE; if_pruning(plies + 2)],
            history: history.unwrap_or_else(|| History {
                alone: vec![[0; 2]; G::MOVE_INDICES],
                paired: vec![0; if_pruning(PAIRS)],
            }),
        }
    }

    /// Notes that the path goes on from `ply` by the move numbered `index`.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, index: u16) {
        if G::PRUNING {
            self.path[ply + 2] = index;
        }
    }

    #[inline(always)]
    fn context(&self, position: &G, ply: usize) -> Context {
        let offset = |back: usize| {
            scramble(u64::from(self.path[ply + 2 - back]) * 2 + back as u64) as usize % PAIRS
        };
        let offsets = if G::PRUNING { [offset(1), offset(2)] } else { [0; 2] };
        Context { side: position.to_move().index(), offsets }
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

    fn empty_batch(&self, stage: Stage, table_move: u16) -> Batch {
        Batch { first: self.queue.len(), stage, table_move, early_move: Knowledge::NO_MOVE }
    }

    /// The move of `batch` to try after `tried` others.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &G,
        batch: &mut Batch,
        tried: usize,
        ply: usize,
    ) -> Option<Queued<G::Move>> {
        while G::PRUNING && self.queue.len() == batch.first + tried {
            batch.stage = self.enqueue_stage(position, batch, ply)?;
        }
        self.pick(batch.first + tried)
    }

    /// Queues the moves of the batch's stage, and gives the one after it.
    fn enqueue_stage(&mut self, position: &G, batch: &mut Batch, ply: usize) -> Option<Stage> {
        match batch.stage {
            Stage::TableMove => {
                if let Some((chosen, priority)) = position.indexed_move(batch.table_move) {
                    self.queue.push(Queued { chosen, priority, rank: TABLE_MOVE });
                    batch.early_move = batch.table_move;
                }
                Some(Stage::Noisy)
            }
            Stage::Noisy => {
                self.enqueue(position, position.noisy_moves(0), batch, ply);
                Some(Stage::Others)
            }
            Stage::Others => {
                self.enqueue(position, position.other_moves(), batch, ply);
                Some(Stage::Done)
            }
            Stage::Done => None,
        }
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        &Batch { table_move, early_move, .. }: &Batch,
        ply: usize,
    ) {
        let (context, killers) = (self.context(position, ply), self.killers[ply]);
        let first = self.queue.len();
        moves.for_each(|(chosen, priority)| {
            if !G::PRUNING || G::move_index(chosen) != early_move {
                self.queue.push(Queued { chosen, priority, rank: priority });
            }
        });
        for queued in &mut self.queue[first..] {
            let index = G::move_index(queued.chosen);
            if index == table_move {
                queued.rank = TABLE_MOVE;
            } else if queued.is_quiet() && killers.contains(&index) {
                queued.rank = KILLER - Priority::from(index != killers[0]);
            } else if queued.is_quiet() {
                queued.rank += self.history.get::<G>(context, queued.chosen);
            }
        }
    }

    /// Drops those of the batch's queued moves that have not been tried and are not `wanted`.
    #[inline(always)]
    pub fn thin_out(&mut self, batch: &Batch, tried: usize, wanted: impl Fn(G::Move) -> bool) {
        let first_untried = batch.first + tried;
        let mut kept = first_untried;
        for place in first_untried..self.queue.len() {
            self.queue[kept] = self.queue[place];
            kept += usize::from(wanted(self.queue[place].chosen));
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

    pub fn history(&self, position: &G, chosen: G::Move, ply: usize) -> i32 {
        self.history.get::<G>(self.context(position, ply), chosen)
    }

    /// Credits the last of the moves `tried` with a cutoff, at the expense of those before it.
    pub fn reward(
        &mut self,
        position: &G,
        tried: std::ops::RangeInclusive<usize>,
        depth: i32,
        ply: usize,
    ) {
        let Some((best, failed)) =
            self.queue[tried].split_last().filter(|(best, _)| best.is_quiet())
        else {
            return;
        };
        let index = G::move_index(best.chosen);
        if self.killers[ply][0] != index {
            self.killers[ply] = [index, self.killers[ply][0]];
        }
        // A pruned tree has few deep nodes to learn from, so the shallow ones count for more.
        let weight = if G::PRUNING { depth * 160 } else { depth * depth * 16 };
        let (context, bonus) = (self.context(position, ply), weight.min(MAX_HISTORY / 4));
        for queued in failed.iter().filter(|queued| queued.is_quiet()) {
            self.history.adjust::<G>(context, queued.chosen, -bonus);
        }
        self.history.adjust::<G>(context, best.chosen, bonus);
    }
}
