//! A tapered evaluation: the material, and a network's middlegame and endgame corrections to it, blended
//! by the pieces left. `tune-chess` fits the network.

mod endgame;
pub mod inputs;
pub mod network;

use std::cell::RefCell;

use cozy_chess::{Board, Piece};

use self::endgame::FULL_SCALE;
pub(super) use self::inputs::pawn_attacks;
use self::network::{Memory, Row};
use super::Position;
use super::exchange::worth;
use crate::search::Score;
use crate::search::score::MAX_ESTIMATE;

/// The phase with all the pieces on the board. With none it is 0.
pub const MIDDLEGAME: i32 = 24;
/// A lead would fade to nothing over this many quiet plies, which makes the leader seek progress.
const FADING_PLIES: i32 = 256;
/// The share of a lead that counts in full.
pub const WHOLE_SHARE: i32 = FULL_SCALE * FADING_PLIES;

/// What the rules of thumb make of a position, beside the network.
pub struct Balance {
    /// The mover's lead in material.
    pub material: Score,
    /// From 0 to [`MIDDLEGAME`].
    pub phase: i32,
}

impl Balance {
    /// The balance of `board`.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let (mut material, mut phase, own) = (0, 0, board.colors(board.side_to_move()));
        for (piece, phase_of_one) in Piece::ALL.into_iter().zip([0, 1, 1, 2, 4]) {
            let count = board.pieces(piece).len() as i32;
            material += worth(piece) * (2 * (board.pieces(piece) & own).len() as i32 - count);
            phase += phase_of_one * count;
        }
        Self { material, phase: phase.min(MIDDLEGAME) }
    }
}

/// The value of `position` for its mover, in centipawns.
pub(super) fn evaluate(position: &Position) -> Score {
    thread_local! {
        static MEMORY: RefCell<Memory> = const { RefCell::new(Memory::EMPTY) };
    }
    MEMORY.with_borrow_mut(|memory| {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both extensions. docs/performance.md gives the gain.
            return unsafe { evaluate_with_avx2(position, memory) };
        }
        evaluate_by(position, memory, network::weigh)
    })
}

/// The same code, compiled with the instructions that the first x86-64 processors lack.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn evaluate_with_avx2(position: &Position, memory: &mut Memory) -> Score {
    evaluate_by(position, memory, |sums, weights| network::weigh_with_avx2(sums, weights))
}

#[inline(always)]
fn evaluate_by(
    position: &Position,
    memory: &mut Memory,
    weigh: impl Fn(&Row, &Row) -> i32,
) -> Score {
    let board = &position.board;
    if let Some(value) = endgame::bare_king(board) {
        return value;
    }
    let ([middlegame, endgame], Balance { material, phase }) =
        (position.network.outputs(board, memory, weigh), Balance::of(board));
    let lead = material + (middlegame * phase + endgame * (MIDDLEGAME - phase)) / MIDDLEGAME;
    (lead * share(position, lead > 0) / WHOLE_SHARE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// How much of a lead counts, out of [`WHOLE_SHARE`].
#[inline(always)]
pub fn share(position: &Position, mover_leads: bool) -> i32 {
    let mover = position.board.side_to_move();
    let scale = endgame::scale(&position.board, if mover_leads { mover } else { !mover });
    scale * (FADING_PLIES - i32::from(position.clock)).max(0)
}

/// The board, unless a rule values it with no network.
#[cfg(feature = "tools")]
pub fn board_to_learn_from(position: &Position) -> Option<&Board> {
    endgame::bare_king(&position.board).is_none().then_some(&position.board)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Game;

    #[test]
    fn the_fast_estimate_equals_a_plain_one_from_scratch() {
        let mut position = Position::start();
        for ply in 0..300 {
            let plain = evaluate_by(&position, &mut { Memory::EMPTY }, network::weigh);
            assert_eq!(evaluate(&position), plain);
            let moves: Vec<_> = position.legal_moves().collect();
            position = if moves.is_empty() {
                Position::start()
            } else {
                position.play(moves[ply * ply % moves.len()])
            };
        }
    }
}
