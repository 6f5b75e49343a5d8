//! What the patterns prove without search: short wins, and the only defences.

use arrayvec::ArrayVec;

use super::cells::Cells;
use super::patterns::Power;
use super::position::Position;
use super::shapes::FOUR;
use crate::search::score::{loss_in, win_in};
use crate::search::{Game, Score, Side};

/// What the other side could do if the mover passed. The policy has weights for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Danger {
    /// Nothing that the patterns show.
    None,
    /// Make a four-three or a double three.
    DoubleThreat,
    /// Make a fork, as from an open three.
    Fork,
}

impl Danger {
    /// How many there are.
    pub const COUNT: usize = 3;
}

impl Position {
    #[inline(always)]
    pub(super) fn has(&self, side: Side, power: Power) -> bool {
        !self.cells(side, power).is_empty()
    }

    /// The cells where `side` would make a four.
    #[inline(always)]
    pub(super) fn fours(&self, side: Side) -> Cells {
        let cells = |power| self.cells(side, power);
        cells(Power::Four) | cells(Power::FourThree) | cells(Power::Fork)
    }

    /// The cells that are not idle for both sides.
    #[inline(always)]
    pub fn active_cells(&self) -> Cells {
        !(self.cells(Side::First, Power::Idle) & self.cells(Side::Second, Power::Idle))
    }

    /// What the other side threatens.
    #[inline(always)]
    pub fn danger(&self) -> Danger {
        let has = |power| self.has(!self.to_move(), power);
        if has(Power::Fork) {
            Danger::Fork
        } else if has(Power::FourThree) || has(Power::DoubleThree) {
            Danger::DoubleThreat
        } else {
            Danger::None
        }
    }

    /// Where `side` could make five after a stone in `cell`: the first three such cells.
    fn fives_after(&self, side: Side, cell: usize) -> ArrayVec<usize, 3> {
        let mut fives = ArrayVec::new();
        for (direction, line) in self.lines_through(cell).into_iter().enumerate() {
            if self.pattern(side, cell).shape(direction) >= FOUR {
                let offsets = self.shapes.promotions(side, self.lines[line.index], line.place);
                let cells = offsets.map(|offset| cell.wrapping_add_signed(offset * line.step));
                fives.extend(cells.take(fives.remaining_capacity()));
            }
        }
        fives
    }

    /// The exact value, if the patterns show a win within five plies or a loss in two.
    pub(super) fn short_result(&self) -> Option<Score> {
        let (mover, other) = (self.to_move(), !self.to_move());
        if self.has(mover, Power::Five) {
            return Some(win_in(1));
        }
        if self.has(other, Power::Five) {
            return self.cells(other, Power::Five).into_iter().nth(1).map(|_| loss_in(2));
        }
        if self.has(mover, Power::Fork) {
            return Some(win_in(3));
        }
        if (self.cells(mover, Power::FourThree) | self.cells(mover, Power::DoubleThree)).is_empty()
        {
            return None;
        }
        // One stone cannot block two lines, so only a four in reply can stop a double threat.
        let counters = self.fours(other);
        let is_unanswered =
            |cell| self.fives_after(mover, cell).iter().all(|&block| !counters.contains(block));
        (counters.is_empty() || self.cells(mover, Power::FourThree).into_iter().any(is_unanswered))
            .then_some(win_in(5))
    }

    /// The only moves worth a look, if a five or a fork is at hand. There may be none.
    #[inline(always)]
    pub fn urgent_cells(&self) -> Option<Cells> {
        let (mover, other) = (self.to_move(), !self.to_move());
        if let Some(side) = [mover, other].into_iter().find(|&side| self.has(side, Power::Five)) {
            return Some(self.cells(side, Power::Five));
        }
        // Anything but a block or a four loses in four plies, as fast as any move can.
        self.has(other, Power::Fork).then(|| self.fork_blocks() | self.fours(mover))
    }

    /// The cells that stop every fork of the other side's.
    fn fork_blocks(&self) -> Cells {
        let other = !self.to_move();
        self.cells(other, Power::Fork).into_iter().fold(self.empty, |blocks, fork| {
            // Taking one of two fives leaves a mere four, but taking one of three does nothing.
            let fives = self.fives_after(other, fork);
            let enough = if fives.len() == 2 { &fives[..] } else { &[] };
            blocks & enough.iter().copied().chain([fork]).collect()
        })
    }
}
