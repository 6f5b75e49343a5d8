//! Move ordering for the depth-limited search: the table's move, tactics, killers, then history.

use super::table::Knowledge;
use super::{Priority, Searchable, TACTICAL};

const TABLE_MOVE: Priority = Priority::MAX;
const KILLER: Priority = TACTICAL - 1;
const MAX_HISTORY: i32 = 8192;

/// A move waiting to be tried.
#[derive(Clone, Copy)]
pub(super) struct Queued<M> {
    pub chosen: M,
    /// The game's own priority for it.
    pub priority: Priority,
    rank: Priority,
}

impl<M> Queued<M> {
    pub fn is_quiet(&self) -> bool {
        self.priority.abs() < TACTICAL
    }
}

pub(super) struct Ordering<G: Searchable> {
    /// The moves of every node on the current path.
    pub queue: Vec<Queued<G::Move>>,
    /// By ply, the last two quiet moves that caused a cutoff.
    killers: Vec<[u16; 2]>,
    /// By move and side, how well a quiet move has done.
    history: Vec<[i16; 2]>,
}

impl<G: Searchable> Ordering<G> {
    pub fn new(plies: usize) -> Self {
        Self {
            queue: Vec::new(),
            killers: vec![[Knowledge::NO_MOVE; 2]; plies],
            history: vec![[0; 2]; G::MOVE_INDICES],
        }
    }

    #[inline]
    pub fn enqueue(
        &mut self,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        table_move: u16,
        ply: usize,
    ) {
        let (side, killers) = (position.to_move().index(), self.killers[ply]);
        let history = &self.history;
        self.queue.extend(moves.map(|(chosen, priority)| {
            let index = G::move_index(chosen);
            let rank = if index == table_move {
                TABLE_MOVE
            } else if priority.abs() >= TACTICAL {
                priority
            } else if killers.contains(&index) {
                KILLER - Priority::from(index != killers[0])
            } else {
                priority + Priority::from(history[usize::from(index)][side])
            };
            Queued { chosen, priority, rank }
        }));
    }

    /// Brings the best move from `turn` on to `turn`. Most nodes need only one, so nothing is sorted.
    #[inline]
    pub fn pick(&mut self, turn: usize) -> Option<Queued<G::Move>> {
        let waiting = self.queue.get_mut(turn..)?;
        let (best, _) =
            waiting.iter().enumerate().min_by_key(|(_, queued)| std::cmp::Reverse(queued.rank))?;
        waiting.swap(0, best);
        Some(waiting[0])
    }

    pub fn history(&self, position: &G, chosen: G::Move) -> i32 {
        i32::from(self.history[usize::from(G::move_index(chosen))][position.to_move().index()])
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
        let bonus = (depth * depth * 16).min(MAX_HISTORY / 4);
        let failed =
            failed.iter().filter(|queued| queued.is_quiet()).map(|queued| (queued.chosen, -bonus));
        for (chosen, change) in failed.chain([(best.chosen, bonus)]) {
            let entry =
                &mut self.history[usize::from(G::move_index(chosen))][position.to_move().index()];
            // Shrinking towards zero keeps it in range, and lets recent results count for more.
            *entry += (change - i32::from(*entry) * bonus / MAX_HISTORY) as i16;
        }
    }
}
