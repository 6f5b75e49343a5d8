//! A tapered evaluation: a sum of weights, each blended from a middlegame and an endgame value by the
//! pieces left. The code here only counts; `tune-chess` fits the weights.

mod army;
mod endgame;
#[cfg(feature = "tools")]
pub mod features;
mod king;
mod memo;
mod pawns;
mod pieces;
pub mod terms;
#[rustfmt::skip]
mod weights;

use cozy_chess::{BitBoard, Board, CastleRights, Color, Piece};

use self::army::Army;
pub(super) use self::army::pawn_attacks;
use self::endgame::FULL_SCALE;
use self::memo::{MEMOS, Memos};
pub(super) use self::pieces::reach;
use self::terms::{CASTLING, TEMPO, Term, WEIGHT_COUNT};
use super::Position;
use crate::search::score::MAX_ESTIMATE;
use crate::search::{Score, scramble};

/// The phase with all the pieces on the board. With none it is 0.
const MIDDLEGAME: i32 = 24;
/// A lead would fade to nothing over this many quiet plies, which makes the leader seek progress.
const FADING_PLIES: i32 = 256;

/// Takes the counts of one side's features.
trait Tally {
    fn add(&mut self, term: Term, index: usize, count: i32);

    #[inline(always)]
    fn one(&mut self, term: Term, index: usize) {
        self.add(term, index, 1);
    }

    #[inline(always)]
    fn each(&mut self, term: Term, index: usize, squares: BitBoard) {
        self.add(term, index, squares.len() as i32);
    }
}

/// Counts what the pawns and the kings alone decide, into a tally for each colour.
fn count_skeleton<T: Tally>(board: &Board, tallies: &mut [T; 2]) {
    for (color, tally) in Color::ALL.into_iter().zip(tallies) {
        let (us, them) = (Army::new(board, color), Army::new(board, !color).turned());
        pawns::structure(tally, &us, &them);
        king::shelter(tally, &us, &them);
    }
}

/// Counts all the rest.
#[inline(always)]
fn count_play<T: Tally>(board: &Board, [white_tally, black_tally]: &mut [T; 2]) {
    let (mut white, mut black) = (Army::new(board, Color::White), Army::new(board, Color::Black));
    pieces::activity(white_tally, &mut white, &black.turned());
    pieces::activity(black_tally, &mut black, &white.turned());
    white_tally.add(CASTLING, 0, may_castle(board, Color::White).into());
    black_tally.add(CASTLING, 0, may_castle(board, Color::Black).into());
    let white_moves = board.side_to_move() == Color::White;
    count_with_attacks(white_tally, &white, &black.turned(), white_moves);
    count_with_attacks(black_tally, &black, &white.turned(), !white_moves);
}

#[inline(always)]
fn count_with_attacks(tally: &mut impl Tally, us: &Army, them: &Army, has_move: bool) {
    tally.add(TEMPO, 0, has_move.into());
    pieces::posts(tally, us, them);
    pieces::threats(tally, us, them);
    pawns::passed_pawns(tally, us, them, has_move);
    king::attack(tally, us, them);
}

fn may_castle(board: &Board, color: Color) -> bool {
    *board.castle_rights(color) != CastleRights::EMPTY
}

#[inline(always)]
fn phase(board: &Board) -> i32 {
    let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
    let phase =
        minors.len() + 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
    (phase as i32).min(MIDDLEGAME)
}

/// The weights of every term.
pub struct Weights {
    /// Each holds its endgame value above its middlegame value, so that both are added at once.
    packed: [i64; WEIGHT_COUNT],
    /// Keeps apart what is remembered of different weights.
    fingerprint: u64,
}

struct Sum<'a> {
    weights: &'a Weights,
    total: i64,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, term: Term, index: usize, count: i32) {
        debug_assert!(index < term.len, "{} has no weight {index}", term.name);
        self.total += self.weights.packed[term.start + index] * i64::from(count);
    }
}

impl Weights {
    pub(super) const TUNED: Self = Self::new(weights::WEIGHTS);

    /// Weights from `[middlegame, endgame]` pairs. Any left out are zero, so a new term can be tuned.
    pub const fn new(pairs: &[[i16; 2]]) -> Self {
        let (mut packed, mut fingerprint, mut index) = ([0; WEIGHT_COUNT], 1, 0);
        while index < pairs.len() && index < WEIGHT_COUNT {
            packed[index] = pairs[index][0] as i64 + ((pairs[index][1] as i64) << 32);
            fingerprint = scramble(fingerprint ^ packed[index] as u64);
            index += 1;
        }
        Self { packed, fingerprint }
    }

    /// The value of `position` for its mover, in centipawns.
    pub(super) fn evaluate(&self, position: &Position) -> Score {
        MEMOS.with(|memos| {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") {
                // SAFETY: the processor has both extensions. docs/performance.md gives the gain.
                return unsafe { self.evaluate_with_bit_instructions(position, memos) };
            }
            self.evaluate_anywhere(position, memos)
        })
    }

    /// The same code, compiled with the instructions that the first x86-64 processors lack.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1")]
    fn evaluate_with_bit_instructions(&self, position: &Position, memos: &Memos) -> Score {
        self.evaluate_anywhere(position, memos)
    }

    #[inline(always)]
    fn evaluate_anywhere(&self, position: &Position, memos: &Memos) -> Score {
        let board = &position.board;
        if let Some(value) = endgame::bare_king(board) {
            return value;
        }
        let lead = self.lead(board, memos);
        let (middlegame, endgame) = (lead as i32, ((lead + (1 << 31)) >> 32) as i32);
        let phase = phase(board);
        let blend = (middlegame * phase + endgame * (MIDDLEGAME - phase)) / MIDDLEGAME;
        let blend = if board.side_to_move() == Color::White { blend } else { -blend };
        (blend * share(position, blend > 0) / WHOLE_SHARE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// White's sum of weights less black's.
    #[inline(always)]
    fn lead(&self, board: &Board, memos: &Memos) -> i64 {
        let hash = board.hash_without_ep() ^ self.fingerprint;
        if let Some(lead) = memos.whole.get(hash) {
            return lead;
        }
        let mut sums = self.empty_sums();
        count_play(board, &mut sums);
        let lead = sums[0].total - sums[1].total + self.skeleton_lead(board, memos);
        memos.whole.set(hash, lead);
        lead
    }

    #[inline(always)]
    fn skeleton_lead(&self, board: &Board, memos: &Memos) -> i64 {
        // No pawn stands on the first rank, so each side's king fits there.
        let hash = Color::ALL.into_iter().fold(self.fingerprint, |hash, color| {
            scramble(hash ^ board.colored_pieces(color, Piece::Pawn).0 ^ board.king(color) as u64)
        });
        memos.skeleton.get(hash).unwrap_or_else(|| {
            let mut sums = self.empty_sums();
            count_skeleton(board, &mut sums);
            let lead = sums[0].total - sums[1].total;
            memos.skeleton.set(hash, lead);
            lead
        })
    }

    #[inline(always)]
    fn empty_sums(&self) -> [Sum<'_>; 2] {
        [Sum { weights: self, total: 0 }, Sum { weights: self, total: 0 }]
    }
}

const WHOLE_SHARE: i32 = FULL_SCALE * FADING_PLIES;

/// How much of the sum of weights counts, out of [`WHOLE_SHARE`].
#[inline(always)]
fn share(position: &Position, mover_leads: bool) -> i32 {
    let mover = position.board.side_to_move();
    let scale = endgame::scale(&position.board, if mover_leads { mover } else { !mover });
    scale * (FADING_PLIES - i32::from(position.clock)).max(0)
}
