//! What the tuned search is told about the m,n,k games.

use arrayvec::ArrayVec;

use super::position::Position;
use super::symmetry::EXACT_CELLS;
use super::windows::{Line, MAX_SIDE};
use crate::search::score::{loss_in, win_in};
use crate::search::{Bounds, Game, Key, Priority, Score, Searchable, Side, Threat};

/// The most quiet moves to try on a large board.
const SHORTLIST: usize = 14;

type Moves<const CELLS: usize> = ArrayVec<(u16, Priority), CELLS>;

/// The fewer the empty cells, the likelier a proof.
pub(super) fn solver_share(empties: u16) -> u64 {
    match empties {
        0..=16 => 256,
        17..=30 => 16,
        31..=49 => 1,
        _ => 0,
    }
}

/// A cell where a stone would threaten to win in two places at once, as in making an open four.
struct Fork {
    cell: usize,
    /// Those places. A third makes the fork proof against taking one of them, and more change nothing.
    wins: ArrayVec<usize, 3>,
}

impl Fork {
    fn is_stopped_by(&self, cell: usize) -> bool {
        cell == self.cell || (self.wins.len() == 2 && self.wins.contains(&cell))
    }
}

impl<const CELLS: usize> Position<CELLS> {
    const IS_LARGE: bool = CELLS > EXACT_CELLS;

    /// The empty cells in at least `count` of `side`'s windows that miss `missing` stones.
    #[inline(always)]
    fn cells_in(&self, side: Side, count: u32, missing: u32) -> impl Iterator<Item = usize> {
        let windows = &self.windows[side.index()];
        let searched = if u32::from(windows.live[missing as usize]) >= count {
            self.shape().cells()
        } else {
            0
        };
        let cells = windows.promise.iter().take(searched).enumerate();
        cells
            .filter(move |&(cell, promise)| {
                promise.windows_missing(missing) >= count && self.stones[cell].is_none()
            })
            .map(|(cell, _)| cell)
    }

    #[inline(always)]
    fn can_win_at_once(&self, side: Side) -> bool {
        self.windows[side.index()].live[1] > 0
    }

    /// The cell that wins at once, or else the one that must be blocked.
    #[inline(always)]
    fn only_move(&self) -> Option<usize> {
        self.cells_in(self.to_move(), 1, 1)
            .next()
            .or_else(|| self.cells_in(!self.to_move(), 1, 1).next())
    }

    fn forks(&self, side: Side) -> impl Iterator<Item = Fork> {
        self.cells_in(side, 2, 2).filter_map(move |cell| {
            let windows = self.shape().lines(cell).into_iter().flat_map(Line::windows);
            let threes = windows.filter(|&window| self.windows[side.index()].missing(window) == 2);
            let mut wins = ArrayVec::new();
            for win in threes.flat_map(|window| window.cells(self.shape())) {
                if win != cell
                    && self.stones[win].is_none()
                    && !wins.contains(&win)
                    && !wins.is_full()
                {
                    wins.push(win);
                }
            }
            (wins.len() >= 2).then_some(Fork { cell, wins })
        })
    }

    /// The cells that stop every fork of the other side's, or `None` if it has no fork.
    fn fork_blocks(&self) -> Option<ArrayVec<usize, 4>> {
        let mut forks = self.forks(!self.to_move()).peekable();
        let mut blocks: ArrayVec<_, 4> =
            forks.peek().map(|first| first.wins.iter().copied().chain([first.cell]).collect())?;
        forks.for_each(|fork| blocks.retain(|&mut cell| fork.is_stopped_by(cell)));
        Some(blocks)
    }

    /// How much a stone in `cell` does for the mover and against the other side.
    #[inline(always)]
    fn ranked(&self, cell: usize) -> (u16, Priority) {
        let weight = |side: Side| self.windows[side.index()].promise[cell].weight() as Priority;
        (cell as u16, 5 * weight(self.to_move()) + 4 * weight(!self.to_move()))
    }

    /// The score of `side`'s fastest conceivable win, given that it takes `at_least` plies.
    #[inline(always)]
    fn best_case(&self, side: Side, at_least: u32) -> Score {
        let live = &self.windows[side.index()].live[..=self.shape().in_a_row.into()];
        let Some(fewest_missing) = live.iter().position(|&count| count > 0) else { return 0 };
        let moves_first = u32::from(side == self.to_move());
        let plies = (2 * fewest_missing as u32 - moves_first).max(at_least);
        // Erdős and Selfridge: a defender on the move can block every window if Σ 2^−missing < 1.
        let danger: u32 = live
            .iter()
            .enumerate()
            .map(|(missing, &count)| u32::from(count) << (MAX_SIDE - missing))
            .sum();
        if plies > self.empties.into() || danger << moves_first < 1 << MAX_SIDE {
            0
        } else {
            win_in(plies)
        }
    }
}

impl<const CELLS: usize> Searchable for Position<CELLS> {
    const MOVE_INDICES: usize = CELLS;
    const REDUCTIONS: bool = Self::IS_LARGE;
    const THREATS: bool = Self::IS_LARGE;

    fn key(&self) -> Key {
        self.images.key()
    }

    fn move_index(cell: u16) -> u16 {
        cell
    }

    fn candidates(&self) -> impl Iterator<Item = (u16, Priority)> {
        let mut moves = Moves::<CELLS>::new();
        if let Some(cell) = self.only_move() {
            moves.push(self.ranked(cell));
        } else if let Some(blocks) = self.fork_blocks() {
            // Anything but a block or a counter-threat loses in four plies, as fast as any move can.
            let counters =
                self.cells_in(self.to_move(), 1, 2).filter(|cell| !blocks.contains(cell));
            moves.extend(blocks.iter().copied().chain(counters).map(|cell| self.ranked(cell)));
        } else {
            // A cell in no live window is a pass, and a pass never helps unless a stone can spoil its own line.
            let all = self.empty_cells().map(|cell| self.ranked(cell));
            moves.extend(all.filter(|&(_, priority)| priority > 0 || !self.shape().overline_wins));
        }
        if moves.is_empty() {
            moves.extend(
                self.empty_cells()
                    .map(|cell| self.ranked(cell))
                    .max_by_key(|&(_, priority)| priority),
            );
        }
        moves.into_iter()
    }

    /// The blocks, where there is a threat, since a counter-threat mostly pushes it over the
    /// horizon. Otherwise the most promising cells, which are those near the stones.
    fn shortlist(&self) -> Option<impl Iterator<Item = (u16, Priority)>> {
        if !Self::IS_LARGE || usize::from(self.empties) <= SHORTLIST || self.only_move().is_some() {
            return None;
        }
        let moves: ArrayVec<_, SHORTLIST> = match self.fork_blocks() {
            None if usize::from(self.empties) == self.shape().cells() => {
                [self.ranked(self.shape().centre())].into_iter().collect()
            }
            Some(blocks) => blocks.into_iter().map(|cell| self.ranked(cell)).collect(),
            None => {
                let mut all: Moves<CELLS> = self.candidates().collect();
                if all.len() > SHORTLIST {
                    all.select_nth_unstable_by_key(SHORTLIST, |&(cell, priority)| {
                        (-priority, cell)
                    });
                }
                all.into_iter().take(SHORTLIST).collect()
            }
        };
        (!moves.is_empty()).then(|| moves.into_iter())
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        let (mover, other) = (self.to_move(), !self.to_move());
        if self.can_win_at_once(mover) {
            return Bounds::exact(win_in(1));
        }
        if self.windows[other.index()].live[1] > 1 && self.cells_in(other, 1, 1).nth(1).is_some() {
            return Bounds::exact(loss_in(2));
        }
        let must_block = self.can_win_at_once(other);
        if !must_block && self.forks(mover).next().is_some() {
            return Bounds::exact(win_in(3));
        }
        Bounds {
            lower: -self.best_case(other, 4),
            upper: self.best_case(mover, if must_block { 3 } else { 5 }),
        }
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.empties.into())
    }

    fn solver_share(&self) -> u64 {
        solver_share(self.empties)
    }

    fn is_forced(&self) -> bool {
        Self::IS_LARGE && self.can_win_at_once(!self.to_move())
    }

    fn threats(&self, kind: Threat) -> impl Iterator<Item = (u16, Priority)> {
        let (mover, only_move) = (self.to_move(), self.only_move());
        let makes_no_four =
            move |&cell: &usize| self.windows[mover.index()].promise[cell].windows_missing(2) == 0;
        let fours = only_move.is_none().then(|| self.cells_in(mover, 1, 2));
        let threes = (only_move.is_none() && kind == Threat::Delayed)
            .then(|| self.cells_in(mover, 2, 3).filter(makes_no_four));
        only_move
            .into_iter()
            .chain(fours.into_iter().flatten())
            .chain(threes.into_iter().flatten())
            .map(|cell| self.ranked(cell))
    }

    fn is_threatened(&self, kind: Threat) -> bool {
        self.can_win_at_once(!self.to_move())
            || (kind == Threat::Delayed && self.forks(!self.to_move()).next().is_some())
    }
}
