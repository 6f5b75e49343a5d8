//! The one-sided bear-off table: for each way to stand in the home board, the chance of needing
//! each number of rolls, under the play that needs the fewest on average.
//!
//! After [`BEAR_OFF_HEADER`] come [`HOME_BOARDS`] + 1 offsets of four bytes, then the records that
//! they point into. A record is the fewest rolls that bear off every checker, how many chances
//! follow for that, those chances, and last the chances that the first checker takes 1, 2… rolls.
//! A chance is a number of 65,535ths in two bytes. All numbers are little-endian.

use super::super::board::{Board, CHECKERS, Checkers, HOME};
use super::chances::Chances;

/// Names the stored form and its version.
pub const BEAR_OFF_HEADER: &[u8] = b"minimaxd bear-off 1\n";
/// The ways to put up to 15 checkers on 6 points.
pub const HOME_BOARDS: usize = 54_264;
/// More rolls than any home board needs.
pub const MAX_ROLLS: usize = 32;

/// The chance of needing exactly each number of rolls.
pub type RollsNeeded = [f32; MAX_ROLLS];

/// Numbers the home boards from 0, so that every play leads to a lower number.
pub fn home_board_index(checkers: &Checkers) -> usize {
    /// `CHOICES[k][n]` is n + k choose k + 1: the ways to put fewer than n checkers on k + 1 points.
    const CHOICES: [[u16; CHECKERS as usize + 1]; HOME as usize] = {
        let mut table = [[0; CHECKERS as usize + 1]; HOME as usize];
        let mut cell = 0;
        while cell < 15 * 6 {
            let (k, n) = (cell / 15, cell % 15 + 1);
            table[k][n] = table[k][n - 1] + if k == 0 { 1 } else { table[k - 1][n] };
            cell += 1;
        }
        table
    };
    let mut behind = 0;
    let terms = (1..=HOME).rev().zip(&CHOICES).map(|(point, choices)| {
        behind += usize::from(checkers.on(point));
        usize::from(choices[behind])
    });
    terms.sum()
}

/// A view of the stored table.
#[derive(Clone, Copy)]
pub struct BearOff<'a> {
    offsets: &'a [[u8; 4]],
    records: &'a [u8],
}

impl<'a> BearOff<'a> {
    /// `None` unless the bytes begin as a table of this version does.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (offsets, records) =
            bytes.strip_prefix(BEAR_OFF_HEADER)?.split_at_checked(4 * (HOME_BOARDS + 1))?;
        Some(Self { offsets: offsets.as_chunks().0, records })
    }

    /// The mover's chances, both sides being home.
    pub fn chances(&self, board: &Board) -> Chances {
        let (mover_finishes, mover_starts) = self.rolls_needed(&board.mover);
        let (opponent_finishes, opponent_starts) = self.rolls_needed(&board.opponent);
        let win = no_later(&mover_finishes, &opponent_finishes, 0).min(1.0);
        let lose = no_later(&opponent_finishes, &mover_finishes, 1).min(1.0);
        let win_gammon = no_later(&mover_finishes, &opponent_starts, 0).min(win);
        let lose_gammon = no_later(&opponent_finishes, &mover_starts, 1).min(lose);
        let ends = [0.0, win_gammon, win - win_gammon, lose - lose_gammon, lose_gammon, 0.0];
        // Dividing out the rounding of the stored chances keeps a certain result at exactly 1.
        Chances(ends.map(|chance| chance / (win + lose)))
    }

    /// The rolls needed to bear off every checker, and to bear off the first if none is off yet.
    pub fn rolls_needed(&self, checkers: &Checkers) -> (RollsNeeded, RollsNeeded) {
        let index = home_board_index(checkers);
        let [start, end] =
            [index, index + 1].map(|index| u32::from_le_bytes(self.offsets[index]) as usize);
        let record = &self.records[start..end];
        let (finish, first) = record[2..].split_at(2 * usize::from(record[1]));
        (unpack(finish, usize::from(record[0])), unpack(first, 1))
    }
}

fn unpack(bytes: &[u8], fewest: usize) -> RollsNeeded {
    let mut chances = [0.0; MAX_ROLLS];
    for (chance, stored) in chances[fewest..].iter_mut().zip(bytes.as_chunks().0) {
        *chance = f32::from(u16::from_le_bytes(*stored)) / f32::from(u16::MAX);
    }
    chances
}

/// The chance that `rolls`, plus a handicap, are no more than `rival`'s.
fn no_later(rolls: &RollsNeeded, rival: &RollsNeeded, handicap: usize) -> f32 {
    let mut done = 0.0;
    let terms = rolls.iter().zip(&rival[handicap..]).map(|(chance, rival)| {
        done += chance;
        done * rival
    });
    terms.sum()
}
