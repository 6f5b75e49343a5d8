//! The king's shelter, and the attack on the other king.

use cozy_chess::{BitBoard, File, Piece};

use super::Tally;
use super::army::Army;
use super::pieces::{PIECES, place, reach};
use super::terms::*;
use crate::games::chess::position::BACK_RANKS;

const NO_PAWN: usize = SHELTER.row - 1;

#[inline(always)]
pub(super) fn shelter(tally: &mut impl Tally, us: &Army, them: &Army) {
    place(tally, Piece::King, us.king);
    let not_behind = BitBoard(u64::MAX << (8 * us.king.rank() as u32));
    let middle = (us.king.file() as usize).clamp(1, 6);
    let (outer, inner) =
        if middle < 4 { (middle - 1, middle + 1) } else { (middle + 1, middle - 1) };
    for (row, file) in [middle, outer, inner].into_iter().enumerate() {
        let nearest = |army: &Army| {
            let pawns = army.men(Piece::Pawn) & File::index(file).bitboard() & not_behind;
            pawns.next_square().map_or(NO_PAWN, |pawn| pawn.rank() as usize - 1)
        };
        let (ours, theirs) = (nearest(us), nearest(them));
        tally.one(SHELTER, row * 7 + ours);
        tally.one(STORM, usize::from(theirs < NO_PAWN && theirs == ours + 1) * 7 + theirs);
    }
}

#[inline(always)]
pub(super) fn attack(tally: &mut impl Tally, us: &Army, them: &Army) {
    let row = usize::from(!us.men(Piece::Queen).is_empty());
    let royal_guard = them.attacks(Piece::King) | them.attacks(Piece::Queen);
    let weak = (us.attacked - them.attacked_twice) & (!them.attacked | royal_guard);
    let mut danger = us.king_attackers + (weak & them.king_zone()).len() as usize;

    let safe = (!them.attacked | (weak & us.attacked_twice)) - us.all;
    for (kind, piece) in PIECES.into_iter().enumerate() {
        let checks = reach(piece, them.king, us.all | them.all) & us.attacks(piece);
        let is_safe = !checks.is_disjoint(safe);
        tally.add(SAFE_CHECK, row * 4 + kind, is_safe.into());
        danger += usize::from(is_safe) + usize::from(!checks.is_subset(us.all));
    }
    tally.one(KING_DANGER, row * KING_DANGER.row + danger.min(KING_DANGER.row - 1));
    let lines = reach(Piece::Queen, them.king, us.all | them.all) - them.all - BACK_RANKS;
    tally.add(KING_EXPOSURE, 0, row as i32 * lines.len() as i32);
}
