//! Move ordering: the TT move, good captures, killer moves, quiet moves by history, bad captures.

use super::history::{Context, History, HistoryKey, MAX_HISTORY, bonus};
use crate::search::searchable::is_quiet;
use crate::search::tt::TtEntry;
use crate::search::{Priority, Searchable, Side, TACTICAL};

const TT_MOVE: Priority = Priority::MAX;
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
    pub fn history_key<G: Searchable<Move = M>>(&self) -> HistoryKey {
        HistoryKey::new(
            G::move_index(self.chosen),
            self.kind,
            if G::PRUNING { self.priority } else { 0 },
        )
    }

    pub fn is_killer(&self) -> bool {
        (KILLER - 1..=KILLER).contains(&self.rank)
    }

    pub fn is_quiet(&self) -> bool {
        is_quiet(self.priority)
    }
}

/// Staged move generation, with `PRUNING`: most nodes cut off after a move or two, and never need
/// the rest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    TtMove,
    Noisy,
    Killer,
    Others,
    Done,
}

/// A node's part of the shared queue, and the stage that it has reached.
pub(super) struct MovePicker {
    pub first: usize,
    stage: Stage,
    tt_move: u16,
    /// The TT move and the killer, if they have had stages of their own. Later stages leave them
    /// out.
    early_moves: [u16; 2],
}

pub(super) struct Ordering<G: Searchable> {
    /// The moves of every node on the current path.
    pub queue: Vec<Queued<G::Move>>,
    /// Killer moves: by ply, the last two quiet moves that caused a cutoff.
    killers: Vec<[u16; 2]>,
    /// With `PRUNING`: the moves on the current path and who made them, after two blanks.
    path: Vec<(Side, HistoryKey)>,
    pub history: History,
}

impl<G: Searchable> Ordering<G> {
    pub fn new(plies: usize, history: Option<History>) -> Self {
        Self {
            queue: Vec::new(),
            killers: vec![[TtEntry::NO_MOVE; 2]; plies],
            path: vec![(Side::First, HistoryKey::NONE); if G::PRUNING { plies + 2 } else { 0 }],
            history: history.unwrap_or_else(History::new::<G>),
        }
    }

    /// Records the move made from `position` at `ply`, for continuation history.
    #[inline(always)]
    pub fn follow(&mut self, position: &G, history_key: HistoryKey, ply: usize) {
        if G::PRUNING {
            self.path[ply + 2] = (position.to_move(), history_key);
        }
    }

    /// With `PRUNING`: who moved at `ply` of the current path.
    #[inline(always)]
    pub fn mover_at(&self, ply: usize) -> Side {
        self.path[ply + 2].0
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

    /// Updates the histories of the move that led to `ply`, if it was quiet.
    #[inline(always)]
    pub fn update_last_move(&mut self, ply: usize, change: i32) {
        let (side, history_key) = self.path[ply + 1];
        if history_key.is_quiet() {
            self.history.update::<G>(self.context_for(side, ply - 1), history_key, change);
        }
    }

    /// Changes only the butterfly history of the move that led to this node.
    #[inline(always)]
    pub fn update_last_move_butterfly(&mut self, ply: usize, change: i32) {
        let (side, history_key) = self.path[ply + 1];
        if history_key.is_quiet() {
            self.history.update_butterfly(side.index(), history_key, change);
        }
    }

    /// Siblings share their killers, but those from elsewhere in the tree seldom help.
    #[inline(always)]
    pub fn clear_killers(&mut self, ply: usize) {
        self.killers[ply] = [TtEntry::NO_MOVE; 2];
    }

    /// A picker of just `moves`.
    #[inline(always)]
    pub fn picker_of(
        &mut self,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        tt_move: u16,
        ply: usize,
    ) -> MovePicker {
        let picker = self.empty_picker(Stage::Done, tt_move);
        self.enqueue(position, moves, &picker, ply);
        picker
    }

    /// A picker of all the candidates.
    #[inline(always)]
    pub fn candidates(&mut self, position: &G, tt_move: u16, ply: usize) -> MovePicker {
        if G::PRUNING {
            self.empty_picker(Stage::TtMove, tt_move)
        } else {
            self.picker_of(position, position.candidates(), tt_move, ply)
        }
    }

    /// With `PRUNING`: a picker that excludes the TT move, for the singular search.
    pub fn alternatives(&mut self, position: &G, tt_move: u16, ply: usize) -> MovePicker {
        let early_moves = [tt_move, TtEntry::NO_MOVE];
        let mut picker = MovePicker { early_moves, ..self.empty_picker(Stage::Noisy, tt_move) };
        if let Some(shortlist) = position.shortlist() {
            self.enqueue(position, shortlist, &picker, ply);
            picker.stage = Stage::Done;
        }
        picker
    }

    fn empty_picker(&self, stage: Stage, tt_move: u16) -> MovePicker {
        MovePicker { first: self.queue.len(), stage, tt_move, early_moves: [TtEntry::NO_MOVE; 2] }
    }

    /// The move to try after `tried` others. Unless it `wants_all`, that is the TT move or a noisy
    /// one.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &G,
        picker: &mut MovePicker,
        tried: usize,
        ply: usize,
        wants_all: bool,
    ) -> Option<Queued<G::Move>> {
        let last_stage = if wants_all { Stage::Others } else { Stage::Noisy };
        while G::PRUNING && self.queue.len() == picker.first + tried && picker.stage <= last_stage {
            picker.stage = self.enqueue_stage(position, picker, ply);
        }
        self.pick(picker.first + tried).filter(|queued| wants_all || queued.rank >= TACTICAL)
    }

    /// Queues the moves of the picker's stage, and gives the one after it.
    #[inline(always)]
    fn enqueue_stage(&mut self, position: &G, picker: &mut MovePicker, ply: usize) -> Stage {
        match picker.stage {
            Stage::TtMove => {
                if let Some(listed) = position.indexed_move(picker.tt_move) {
                    self.queue.push(Queued { rank: TT_MOVE, ..Queued::new(position, listed) });
                    picker.early_moves[0] = picker.tt_move;
                }
                Stage::Noisy
            }
            Stage::Noisy => {
                self.enqueue(position, position.noisy_moves(0), picker, ply);
                Stage::Killer
            }
            Stage::Killer => {
                let killer = self.killers[ply][0];
                if killer != picker.tt_move
                    && let Some((chosen, priority)) = position.indexed_move(killer)
                    && is_quiet(priority)
                {
                    self.queue
                        .push(Queued { rank: KILLER, ..Queued::new(position, (chosen, priority)) });
                    picker.early_moves[1] = killer;
                }
                Stage::Others
            }
            Stage::Others => {
                self.enqueue(position, position.other_moves(), picker, ply);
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
        &MovePicker { tt_move, early_moves, .. }: &MovePicker,
        ply: usize,
    ) {
        let context = self.context(position, ply);
        let killers = self.killers[ply];
        let Self { queue, history, .. } = self;
        moves.for_each(
            #[inline(always)]
            |(chosen, priority)| {
                let mut queued = Queued::new(position, (chosen, priority));
                let index = G::move_index(chosen);
                if G::PRUNING && early_moves.contains(&index) {
                    return;
                }
                if index == tt_move {
                    queued.rank = TT_MOVE;
                } else if queued.is_quiet() && killers.contains(&index) {
                    queued.rank = KILLER - Priority::from(index != killers[0]);
                } else if queued.is_quiet() {
                    queued.rank += history.quiet_score::<G>(context, queued.history_key::<G>());
                } else if G::PRUNING {
                    // Capture history only adds, so that a good capture stays ahead of the killers.
                    queued.rank = queued.rank.saturating_add(
                        (history.capture_score(queued.history_key::<G>()) + MAX_HISTORY) / 8,
                    );
                }
                queue.push(queued);
            },
        );
    }

    /// Drops those of the picker's queued moves that have not been tried and are not `wanted`.
    #[inline(always)]
    pub fn retain_untried(
        &mut self,
        picker: &MovePicker,
        tried: usize,
        wanted: impl Fn(&Queued<G::Move>) -> bool,
    ) {
        let first_untried = picker.first + tried;
        let mut kept = first_untried;
        for place in first_untried..self.queue.len() {
            self.queue[kept] = self.queue[place];
            kept += usize::from(wanted(&self.queue[place]));
        }
        self.queue.truncate(kept);
    }

    /// One step of selection sort: brings the best remaining move to `turn`. Most nodes need only
    /// one.
    #[inline]
    fn pick(&mut self, turn: usize) -> Option<Queued<G::Move>> {
        let waiting = self.queue.get_mut(turn..)?;
        // The first of the highest rank, found without a branch.
        let packed = |(place, queued): (usize, &Queued<G::Move>)| {
            i64::from(queued.rank) << 32 | i64::from(!(place as u32))
        };
        let best = !(waiting.iter().enumerate().map(packed).max()? as u32) as usize;
        waiting.swap(0, best);
        Some(waiting[0])
    }

    /// The history score of a quiet move.
    #[inline(always)]
    pub fn history(&self, position: &G, queued: &Queued<G::Move>, ply: usize) -> i32 {
        self.history.quiet_score::<G>(self.context(position, ply), queued.history_key::<G>())
    }

    /// After a beta cutoff by the last of the moves `tried`: makes it a killer and gives it a
    /// history bonus, and gives those before it a malus.
    pub fn update_on_cutoff(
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
        let context = self.context(position, ply);
        let bonus = bonus::<G>(depth);
        let has_history = |queued: &&Queued<G::Move>| {
            if queued.is_quiet() { best.is_quiet() } else { G::PRUNING }
        };
        let malus = if G::PRUNING { bonus * 7 / 5 } else { bonus };
        for queued in failed.iter().filter(has_history) {
            self.history.update::<G>(context, queued.history_key::<G>(), -malus);
        }
        // A first move that cuts off at low depth gets no bonus: such cutoffs would swamp the rest.
        let was_easy = G::PRUNING && failed.is_empty() && depth <= 4 && best.is_quiet();
        if has_history(&best) && !was_easy {
            self.history.update::<G>(context, best.history_key::<G>(), bonus);
        }
    }
}
