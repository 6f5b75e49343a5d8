//! Pawn structure and passed pawns.

use cozy_chess::{Piece, Rank, Square};

use super::Tally;
use super::army::{Army, above, below, beside, distance, down, up};
use super::pieces::place;
use super::terms::*;

/// By rank, how much a passed pawn's surroundings matter.
const URGENCY: [i32; 8] = [0, 0, 0, 1, 2, 3, 4, 0];

#[inline(always)]
pub(super) fn structure(tally: &mut impl Tally, us: &Army, them: &Army) {
    let (pawns, their_pawns) = (us.men(Piece::Pawn), them.men(Piece::Pawn));
    let (opposed, doubled) = (below(their_pawns), pawns & below(pawns));
    let may_be_guarded = beside(pawns | above(pawns));
    let isolated = pawns - may_be_guarded - beside(below(pawns));
    let backward =
        (pawns - may_be_guarded - isolated) & down(their_pawns | them.attacks(Piece::Pawn));
    for (term, weak) in [(ISOLATED, isolated), (BACKWARD, backward)] {
        tally.each(term, 0, weak & opposed);
        tally.each(term, 1, weak - opposed);
    }
    tally.each(DOUBLED, 0, doubled);
    for pawn in pawns {
        place(tally, Piece::Pawn, pawn);
    }
    for pawn in pawns & beside(pawns) {
        tally.one(PHALANX, pawn.rank() as usize);
    }
    for pawn in pawns & us.attacks(Piece::Pawn) {
        tally.one(SUPPORTED, pawn.rank() as usize);
    }
}

#[inline(always)]
pub(super) fn passed_pawns(tally: &mut impl Tally, us: &Army, them: &Army, has_move: bool) {
    let (pawns, opposed) = (us.men(Piece::Pawn), below(them.men(Piece::Pawn)));
    for pawn in pawns - below(pawns) - opposed - beside(opposed) {
        passed(tally, us, them, pawn, has_move);
    }
}

#[inline(always)]
fn passed(tally: &mut impl Tally, us: &Army, them: &Army, pawn: Square, has_move: bool) {
    let (rank, next, path) = (pawn.rank() as usize, up(pawn.bitboard()), above(pawn.bitboard()));
    let occupied = us.all | them.all;
    let obstacles = [(next, occupied), (next, them.attacked), (path, them.attacked | them.all)];
    let freedom = obstacles.iter().take_while(|(way, obstacle)| way.is_disjoint(*obstacle)).count();
    let (ahead, urgency) = (next.next_square().unwrap_or(pawn), URGENCY[rank]);
    tally.one(PASSED, rank);
    tally.add(PASSED_PATH, freedom, urgency);
    for (index, king) in [us.king, them.king].into_iter().enumerate() {
        tally.add(PASSED_KING_DISTANCE, index, urgency * (distance(king, ahead).min(5) as i32 - 3));
    }
    let has_rook = !below(pawn.bitboard()).is_disjoint(us.men(Piece::Rook));
    tally.add(PASSED_WITH_ROOK, 0, urgency * i32::from(has_rook));

    if them.pieces().is_empty() && path.is_disjoint(occupied) {
        let chase = distance(them.king, Square::new(pawn.file(), Rank::Eighth));
        tally.add(UNSTOPPABLE, 0, (chase + usize::from(has_move) > (7 - rank).min(5) + 1).into());
    }
}
