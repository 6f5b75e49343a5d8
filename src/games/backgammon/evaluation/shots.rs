//! How the mover's next roll can hit.

use super::super::board::{BAR, Board, HOME, Places, highest, mirrored, up_to};

/// Counts over the 36 throws.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shots {
    /// Throws that can hit.
    pub hits: u32,
    /// Throws that can hit outside the mover's home board.
    pub outside_home: u32,
    /// Throws that have two blots or more in reach.
    pub two_blots: u32,
    /// The pips that the opponent loses to the best hit of each throw, summed.
    pub pips: u32,
}

impl Shots {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let blots = mirrored(board.opponent.blots()) & up_to(board.mover.rearmost());
        let mut shots = Self::default();
        if blots == 0 {
            return shots;
        }
        let reach = Reach {
            checkers: board.mover.occupied(),
            waiting: board.mover.on(BAR),
            open: board.open_points(),
        };
        for high in 1..7 {
            shots.count(reach.of_double(high) & blots, 1);
            for low in 1..high {
                shots.count(reach.of_two(high, low) & blots, 2);
            }
        }
        shots
    }

    #[inline(always)]
    fn count(&mut self, hit: Places, ways: u32) {
        self.hits += ways * u32::from(hit != 0);
        self.outside_home += ways * u32::from(hit > up_to(HOME));
        self.two_blots += ways * u32::from(hit & hit.wrapping_sub(1) != 0);
        self.pips += ways * u32::from(highest(hit));
    }
}

/// Finds the points that some checker can land on in the course of a roll.
struct Reach {
    checkers: Places,
    /// Checkers on the bar.
    waiting: u8,
    open: Places,
}

impl Reach {
    #[inline(always)]
    fn step(&self, from: Places, die: u8) -> Places {
        (from >> die) & self.open
    }

    #[inline(always)]
    fn of_two(&self, high: u8, low: u8) -> Places {
        let in_order = |first, second| {
            if self.waiting == 0 {
                let landed = self.step(self.checkers, first);
                return landed | self.step(landed, second);
            }
            let entered = self.step(1 << BAR, first);
            let free = self.waiting == 1 && entered != 0;
            entered | (self.step(self.checkers | entered, second) * u32::from(free))
        };
        in_order(high, low) | in_order(low, high)
    }

    #[inline(always)]
    fn of_double(&self, die: u8) -> Places {
        let mut landed = self.step(1 << BAR, die) * u32::from(self.waiting > 0);
        let free = self.waiting == 0 || landed != 0;
        for step in 0..4 {
            landed |=
                self.step(self.checkers | landed, die) * u32::from(free && step >= self.waiting);
        }
        landed
    }
}
