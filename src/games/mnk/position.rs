//! The rules.

use super::symmetry::Images;
use super::windows::{Rules, Windows};
use crate::search::score::{MAX_ESTIMATE, WIN};
use crate::search::{Game, Score, Side};

/// A board of at most `CELLS` cells, so that a small game does not copy a large one's arrays.
/// 9 is for [`Rules::TIC_TAC_TOE`] alone.
#[derive(Clone, Debug)]
pub(super) struct Position<const CELLS: usize> {
    rules: Rules,
    pub stones: [Option<Side>; CELLS],
    pub windows: [Windows<CELLS>; 2],
    pub images: Images<CELLS>,
    pub empties: u16,
    to_move: Side,
    lost: bool,
}

impl<const CELLS: usize> Position<CELLS> {
    /// The position with `stones` on the board. `lost` is whether the other side has a line.
    pub fn new(
        rules: Rules,
        stones: impl Iterator<Item = (usize, Side)>,
        to_move: Side,
        lost: bool,
    ) -> Self {
        let windows = Windows::new(rules);
        let mut position = Self {
            rules,
            stones: [None; CELLS],
            windows: [windows.clone(), windows],
            images: Images::default(),
            empties: rules.cells() as u16,
            to_move,
            lost,
        };
        for (cell, side) in stones {
            position.place(cell, side);
        }
        position
    }

    /// The rules. For plain tic-tac-toe they are constants, which lets the compiler unroll every loop.
    #[inline(always)]
    pub fn shape(&self) -> Rules {
        if CELLS == 9 { Rules::TIC_TAC_TOE } else { self.rules }
    }

    /// Puts a stone on the board, and tells whether it makes a line.
    #[inline(always)]
    fn place(&mut self, cell: usize, side: Side) -> bool {
        let rules = self.shape();
        let mut won = false;
        self.stones[cell] = Some(side);
        self.empties -= 1;
        self.images.add(rules, cell, side);
        for line in rules.lines(cell) {
            for window in line.windows() {
                won |= self.windows[side.index()].advance(rules, window);
                self.windows[(!side).index()].kill(rules, window);
            }
            if !rules.overline_wins {
                line.neighbours()
                    .for_each(|too_long| self.windows[side.index()].kill(rules, too_long));
            }
        }
        won
    }

    #[inline(always)]
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        self.stones
            .iter()
            .take(self.shape().cells())
            .enumerate()
            .filter(|(_, stone)| stone.is_none())
            .map(|(cell, _)| cell)
    }
}

impl<const CELLS: usize> Game for Position<CELLS> {
    /// A cell.
    type Move = u16;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn legal_moves(&self) -> impl Iterator<Item = u16> {
        self.empty_cells().map(|cell| cell as u16)
    }

    #[inline]
    fn play(&self, cell: u16) -> Self {
        let mut child = self.clone();
        child.lost = child.place(cell.into(), self.to_move);
        child.to_move = !self.to_move;
        child
    }

    fn final_value(&self) -> Option<Score> {
        if self.lost { Some(-WIN) } else { (self.empties == 0).then_some(0) }
    }

    /// Live windows count for more the fuller they are, and for more to the mover, who adds to them first.
    fn estimate(&self) -> Score {
        const MINE: [Score; 4] = [200, 40, 10, 2];
        const THEIRS: [Score; 4] = [60, 24, 7, 2];
        let worth = |side: Side, weights: [Score; 4]| -> Score {
            let started = &self.windows[side.index()].live[1..self.shape().in_a_row.into()];
            started
                .iter()
                .zip(weights.into_iter().chain(std::iter::repeat(1)))
                .map(|(&count, weight)| Score::from(count) * weight)
                .sum()
        };
        (worth(self.to_move, MINE) - worth(!self.to_move, THEIRS))
            .clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
