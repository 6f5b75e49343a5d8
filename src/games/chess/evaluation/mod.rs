//! A tapered evaluation: the material, and an NNUE's middlegame and endgame corrections to it, blended
//! by the pieces left. `tune-chess` fits the network.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod inputs;
mod kernels;
pub mod nnue;
pub mod pressure;
mod sets;

use std::cell::RefCell;
use std::sync::LazyLock;

use cozy_chess::{Board, Piece};

use self::kernels::{Kernels, Plain};
use self::nnue::AccumulatorCache;
use super::Position;
use super::endgames::known_value;
use super::endgames::rules::{FULL_SCALE, scale};
use super::see::piece_value;
use crate::search::Score;
use crate::search::score::MAX_ESTIMATE;

/// The phase with all the pieces on the board. With none it is 0.
pub const MIDDLEGAME: i32 = 24;
/// A lead would fade to nothing over this many quiet plies, which makes the leader seek progress.
const FADING_PLIES: i32 = 256;
/// The share of a lead that counts in full.
pub const WHOLE_SHARE: i32 = FULL_SCALE * FADING_PLIES;

/// The material balance and the game phase.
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
        let mut material = 0;
        let mut phase = 0;
        let own = board.colors(board.side_to_move());
        for (piece, phase_of_one) in Piece::ALL.into_iter().zip([0, 1, 1, 2, 4]) {
            let count = board.pieces(piece).len() as i32;
            material += piece_value(piece) * (2 * (board.pieces(piece) & own).len() as i32 - count);
            phase += phase_of_one * count;
        }
        Self { material, phase: phase.min(MIDDLEGAME) }
    }
}

/// A way to evaluate. They all give the same value.
#[derive(Clone, Copy)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Plain,
}

impl Instructions {
    /// Those that this processor has, the fastest first.
    fn available() -> Vec<Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            Some(Self::Plain),
        ];
        all.into_iter().flatten().collect()
    }

    #[inline(always)]
    fn evaluate(self, position: &Position, cache: &mut AccumulatorCache) -> Score {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(kernels) => kernels.evaluate(position, cache),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernels) => kernels.evaluate(position, cache),
            Self::Plain => evaluate_plainly(position, cache),
        }
    }
}

/// The value of `position` for its mover, in centipawns.
pub(super) fn evaluate(position: &Position) -> Score {
    static FASTEST: LazyLock<Instructions> = LazyLock::new(|| Instructions::available()[0]);
    thread_local! {
        static CACHE: RefCell<AccumulatorCache> = const { RefCell::new(AccumulatorCache::EMPTY) };
    }
    CACHE.with_borrow_mut(|cache| FASTEST.evaluate(position, cache))
}

#[inline(never)]
fn evaluate_plainly(position: &Position, cache: &mut AccumulatorCache) -> Score {
    evaluate_by(Plain, position, cache)
}

#[inline(always)]
fn evaluate_by(kernels: impl Kernels, position: &Position, cache: &mut AccumulatorCache) -> Score {
    let board = &position.board;
    if let Some(value) = known_value(position) {
        return value;
    }
    let Balance { material, phase } = Balance::of(board);
    let lead = material + position.network.output(kernels, board, phase, cache);
    (lead * share(position, lead > 0) / WHOLE_SHARE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// How much of a lead counts, out of [`WHOLE_SHARE`].
#[inline(always)]
pub fn share(position: &Position, mover_leads: bool) -> i32 {
    let mover = position.board.side_to_move();
    let scale = scale(&position.board, if mover_leads { mover } else { !mover });
    scale * (FADING_PLIES - i32::from(position.clock)).max(0)
}

/// The board, unless a table or a rule values it with no network.
#[cfg(feature = "tools")]
pub fn board_to_learn_from(position: &Position) -> Option<&Board> {
    known_value(position).is_none().then_some(&position.board)
}

/// The estimate by each set of instructions that this CPU has, the plain one included, with
/// nothing kept from earlier estimates.
#[cfg(test)]
pub(super) fn evaluate_from_scratch(position: &Position) -> Vec<Score> {
    let afresh = |way: Instructions| way.evaluate(position, &mut { AccumulatorCache::EMPTY });
    Instructions::available().into_iter().map(afresh).collect()
}
