//! What the tuned search is told about Connect Four.

use super::book;
use super::position::Position;
use super::shape::{Bits, Shape};
use crate::search::score::{loss_in, plies_to_end, win_in};
use crate::search::{Bounds, Game, Key, Priority, Score, Searchable};

/// With more stones than this, a search hardly ever meets a position and its mirror image.
const MIRRORED_STONES: u32 = 16;
const CHEAP_PLIES: u32 = 19;

impl<S: Shape> Position<S> {
    /// The playable cells that do not let the other side win with its next stone.
    #[inline(always)]
    fn safe_cells(&self) -> S::Bits {
        let must_block = self.playable() & self.their_wins;
        if must_block.several() {
            return S::Bits::NONE;
        }
        let choice = if must_block.any() { must_block } else { self.playable() };
        choice & !(self.their_wins >> 1)
    }

    /// Moves that make threats come first, and those that give one of the mover's own away come last.
    #[inline(always)]
    fn priority(&self, column: u8) -> Priority {
        let child = self.play(column);
        let stone = child.taken ^ self.taken;
        let spoils_threat = (self.my_wins & stone << 1).any();
        let forces_reply = (child.their_wins & child.playable()).any();
        4 * child.their_wins.count() as Priority + Priority::from(forces_reply)
            - 6 * Priority::from(spoils_threat)
    }
}

impl<S: Shape> Searchable for Position<S> {
    const MOVE_INDICES: usize = 16;

    #[inline(always)]
    fn key(&self) -> Key {
        let code = self.code();
        let mirrored =
            if self.stones() <= MIRRORED_STONES { self.shape.mirror(code) } else { code };
        Key::new(code.into().min(mirrored.into()))
    }

    fn move_index(column: u8) -> u16 {
        column.into()
    }

    #[inline(always)]
    fn candidates(&self) -> impl Iterator<Item = (u8, Priority)> {
        let choices = [self.playable() & self.my_wins, self.safe_cells()];
        let cells = choices.into_iter().find(|cells| cells.any()).unwrap_or(self.playable());
        let columns = self.shape.columns();
        let from_middle = (1..=columns).map(move |turn| {
            if turn % 2 == 1 { columns / 2 + turn / 2 } else { columns / 2 - turn / 2 }
        });
        from_middle
            .filter(move |&column| (cells & self.shape.column(column)).any())
            .map(|column| (column as u8, self.priority(column as u8)))
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        if (self.playable() & self.my_wins).any() {
            return Bounds::exact(win_in(1));
        }
        if !self.safe_cells().any() {
            return Bounds::exact(loss_in(2));
        }
        let fastest_win = if self.empties >= 3 { win_in(3) } else { 0 };
        Bounds {
            lower: if self.empties >= 4 { loss_in(4) } else { 0 },
            upper: self.parity_ceiling().unwrap_or(fastest_win),
        }
    }

    #[inline(always)]
    fn is_cheap(&self, goal: Score) -> bool {
        plies_to_end(goal).unwrap_or(u32::MAX).min(self.empties.into()) <= CHEAP_PLIES
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.empties.into())
    }

    fn solver_share(&self) -> u64 {
        match self.empties {
            0..=36 => 64,
            37..=42 => 16,
            _ => 1,
        }
    }

    #[inline(always)]
    fn book(&self) -> Option<(u8, Score)> {
        book::look_up(self)
    }
}
