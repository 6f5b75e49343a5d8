//! What the networks are told about a board: where the checkers stand, and what that means.

use super::super::board::{BAR, Board, Checkers, HOME, OFF, Places, highest, mirrored, up_to};
use super::shots::Shots;

/// For each place: a blot, two checkers, three or more, and how many beyond three.
const PER_PLACE: u16 = 4;
const PER_SIDE: u16 = PER_PLACE * BAR as u16;
const CONTACT_FEATURES: usize = 16;
const RACE_FEATURES: usize = 6;

/// How many inputs the contact network has.
pub const CONTACT_INPUTS: usize = 2 * (PER_SIDE as usize + CONTACT_FEATURES) + 1;
/// How many inputs the race network has.
pub const RACE_INPUTS: usize = 2 * (PER_SIDE as usize + RACE_FEATURES) + 1;

/// The inputs that are not zero. A checker adds at most one, so 64 always hold them.
pub struct Inputs {
    entries: [(u16, f32); 64],
    len: usize,
    possible_ends: [bool; 6],
}

impl Inputs {
    /// Describes a board on which checkers can still meet.
    pub fn contact(board: &Board) -> Self {
        Self::new(board, contact_features)
    }

    /// Describes a board on which the sides have passed each other.
    pub fn race(board: &Board) -> Self {
        Self::new(board, race_features)
    }

    /// The index and value of each input that is not zero.
    pub fn active(&self) -> &[(u16, f32)] {
        &self.entries[..self.len]
    }

    /// Which of the six ends the rules still allow.
    pub const fn possible_ends(&self) -> [bool; 6] {
        self.possible_ends
    }

    fn new<const N: usize>(
        board: &Board,
        features: impl Fn(&Board, &Distances) -> [f32; N],
    ) -> Self {
        let mut inputs =
            Self { entries: [(0, 0.0); 64], len: 0, possible_ends: possible_ends(board) };
        let mut pips = [0.0; 2];
        for (side, view) in [*board, board.flipped()].iter().enumerate() {
            let first = side as u16 * (PER_SIDE + N as u16) + 1;
            let distances = inputs.push_stacks(first, view);
            for (index, value) in (first + PER_SIDE..).zip(features(view, &distances)) {
                inputs.push(index, value);
            }
            pips[side] = distances.off as f32;
        }
        // Being on roll is worth four pips, and the spread of a race grows as the root of its length.
        let lead = (pips[1] - pips[0] + 4.0) / (pips[0] + pips[1]).sqrt();
        inputs.push(0, lead / (1.0 + lead.abs() / 2.0));
        inputs
    }

    #[inline(always)]
    fn push(&mut self, index: u16, value: f32) {
        self.entries[self.len % 64] = (index, value);
        self.len += usize::from(value != 0.0);
    }

    /// Describes the mover's stacks, and measures them on the way.
    #[inline(always)]
    fn push_stacks(&mut self, first: u16, board: &Board) -> Distances {
        let open = board.open_points();
        let front_line = BAR - board.opponent.rearmost();
        let mut distances = Distances::default();
        for (place, count) in board.mover.stacks() {
            let index = first + PER_PLACE * u16::from(place - 1);
            self.push(index + u16::from(count.min(3)) - 1, 1.0);
            self.push(index + 3, f32::from(count.saturating_sub(3)) / 2.0);

            let count = u32::from(count);
            let to_home = u32::from(place.saturating_sub(HOME));
            distances.off += count * u32::from(place);
            distances.home += count * to_home;
            distances.crossings += count * to_home.div_ceil(6);
            distances.past_contact += count * u32::from((place + 1).saturating_sub(front_line));
            distances.spare += count * to_home * u32::from(place < 18);
            distances.mobile += count * to_home * u32::from(escapes(open, place));
        }
        distances
    }
}

/// Sums over one side's checkers.
#[derive(Default)]
struct Distances {
    /// Pips to bear off.
    off: u32,
    /// Pips to reach the home board.
    home: u32,
    /// Quarters of the board to cross on the way there.
    crossings: u32,
    /// Pips to pass the last opposing checker.
    past_contact: u32,
    /// Pips that can be played without moving the back checkers or those at home.
    spare: u32,
    /// Pips to reach the home board, times the throws that are not blocked.
    mobile: u32,
}

fn possible_ends(board: &Board) -> [bool; 6] {
    let gammon = |loser: &Checkers| loser.on(OFF) == 0;
    let backgammon =
        |loser: &Checkers| gammon(loser) && (board.has_contact() || loser.rearmost() >= BAR - HOME);
    let Board { mover, opponent } = board;
    [backgammon(opponent), gammon(opponent), true, true, gammon(mover), backgammon(mover)]
}

/// The mover's prospects, each scaled to about 0 to 1.
#[inline(always)]
fn contact_features(board: &Board, distances: &Distances) -> [f32; CONTACT_FEATURES] {
    let mover = &board.mover;
    let open = board.open_points();
    let shots = Shots::of(board);
    let walls = mirrored(board.opponent.made());
    let closed = (board.opponent.made() & up_to(HOME)).count_ones();
    let stays_out = (closed * closed) as f32 / 36.0;
    let fewest_escapes = (16..=BAR).map(|place| escapes(open, place)).min().unwrap_or(36);
    let best_anchor = highest(mirrored(mover.made()) & up_to(7));
    [
        f32::from(mover.on(OFF)) / 8.0,
        distances.off as f32 / 100.0 - 1.2,
        distances.past_contact as f32 / 150.0,
        distances.spare as f32 / 50.0,
        distances.mobile as f32 / 2500.0,
        f32::from(mover.rearmost()) / 12.0 - 1.5,
        f32::from(best_anchor) / 6.0,
        shots.hits as f32 / 18.0,
        shots.outside_home as f32 / 18.0,
        shots.two_blots as f32 / 9.0,
        shots.pips as f32 / 250.0,
        f32::from(36 - escapes(open, mover.rearmost())) / 24.0,
        f32::from(36 - fewest_escapes) / 24.0,
        longest_run(walls & up_to(mover.rearmost())).pow(2) as f32 / 25.0,
        stays_out,
        stays_out * f32::from(mover.on(BAR).min(3)),
    ]
}

#[inline(always)]
fn race_features(board: &Board, distances: &Distances) -> [f32; RACE_FEATURES] {
    let left = 15 - board.mover.on(OFF);
    [
        f32::from(board.mover.on(OFF)) / 8.0,
        f32::from(left.div_ceil(2)) / 4.0 - 1.0,
        distances.off as f32 / 50.0 - 1.0,
        distances.home as f32 / 25.0,
        distances.crossings as f32 / 6.0,
        f32::from(board.mover.rearmost()) / 12.0,
    ]
}

fn longest_run(mut points: Places) -> u32 {
    let mut length = 0;
    for _ in 0..6 {
        length += u32::from(points != 0);
        points &= points >> 1;
    }
    length
}

/// How many of the 36 throws let a checker on `place` move by the sum of the dice.
#[inline(always)]
fn escapes(open: Places, place: u8) -> u8 {
    /// Indexed by which of the 12 points ahead are blocked, the nearest in the highest bit.
    static ESCAPES: [u8; 1 << 12] = {
        let mut table = [0; 1 << 12];
        let mut case = 0;
        while case < 36 << 12 {
            let (blocked, first, second) = (case / 36, case / 6 % 6 + 1, case % 6 + 1);
            let starts = (blocked >> (12 - first)) & (blocked >> (12 - second)) & 1 == 0;
            let lands = (blocked >> (12 - first - second)) & 1 == 0;
            table[blocked] += (starts && lands) as u8;
            case += 1;
        }
        table
    };
    let blocked = u64::from(!open & up_to(24));
    ESCAPES[((blocked << 12) >> place) as usize & 0xfff]
}
