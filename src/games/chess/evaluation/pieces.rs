//! Where the men stand, where the pieces can go, and what they threaten.

use cozy_chess::{
    BitBoard, Piece, Rank, Square, get_bishop_moves, get_knight_moves, get_rook_moves,
};

use super::Tally;
use super::army::{Army, below, beside, distance, down, files, from_edge, up};
use super::terms::*;

pub(super) const PIECES: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
const MOBILITY: [Term; 4] = [KNIGHT_MOBILITY, BISHOP_MOBILITY, ROOK_MOBILITY, QUEEN_MOBILITY];
/// The fourth, fifth and sixth ranks.
const OUTPOST_RANKS: BitBoard = BitBoard(0x0000_ffff_ff00_0000);

/// The squares that one of [`PIECES`] attacks.
#[inline(always)]
pub(in crate::games::chess) fn reach(piece: Piece, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        _ => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
    }
}

#[inline(always)]
pub(super) fn place(tally: &mut impl Tally, piece: Piece, square: Square) {
    let row = piece as usize * 4 + from_edge(square as usize % 8);
    tally.one(PLACEMENT, row * 8 + square as usize / 8);
}

/// Counts each piece and its moves, and adds its attacks to `us`.
#[inline(always)]
pub(super) fn activity(tally: &mut impl Tally, us: &mut Army, them: &Army) {
    tally.each(MATERIAL, Piece::Pawn as usize, us.men(Piece::Pawn));
    // One call each, so that every loop is compiled for its own piece.
    activity_of::<0>(tally, us, them);
    activity_of::<1>(tally, us, them);
    activity_of::<2>(tally, us, them);
    activity_of::<3>(tally, us, them);
}

#[inline(always)]
fn activity_of<const KIND: usize>(tally: &mut impl Tally, us: &mut Army, them: &Army) {
    let piece = PIECES[KIND];
    let open = !(us.men(Piece::Pawn) | us.men(Piece::King) | them.attacks(Piece::Pawn));
    // Men that line up with the queen, and rooks with each other, attack through her and them.
    let partners = if piece == Piece::Rook { us.men(Piece::Rook) } else { BitBoard::EMPTY };
    let blockers = (us.all | them.all) - us.men(Piece::Queen) - partners;
    let zone = them.king_zone();
    tally.each(MATERIAL, piece as usize, us.men(piece));
    for square in us.men(piece) {
        let attacks = reach(piece, square, blockers);
        us.add_attacks(piece, attacks);
        place(tally, piece, square);
        tally.one(MOBILITY[KIND], (attacks & open).len() as usize);
        tally.one(KING_DISTANCE, 8 * KIND + distance(square, us.king));
        us.king_attackers += usize::from(!attacks.is_disjoint(zone));
    }
    tally.each(KING_ZONE_ATTACKS, KIND, us.attacks(piece) & zone);
}

/// How the pieces suit the pawns.
#[inline(always)]
pub(super) fn posts(tally: &mut impl Tally, us: &Army, them: &Army) {
    let (pawns, their_pawns) = (us.men(Piece::Pawn), them.men(Piece::Pawn));
    let (knights, bishops) = (us.men(Piece::Knight), us.men(Piece::Bishop));
    let outposts = (OUTPOST_RANKS & us.attacks(Piece::Pawn)) - beside(below(their_pawns));
    tally.each(OUTPOST, 0, knights & outposts);
    tally.each(OUTPOST, 1, bishops & outposts);
    tally.each(MINOR_BEHIND_PAWN, 0, (knights | bishops) & down(pawns | their_pawns));

    let blocked = pawns & down(us.all | them.all);
    let if_any = |colour| if bishops.is_disjoint(colour) { BitBoard::EMPTY } else { colour };
    let colours = if_any(BitBoard::DARK_SQUARES) | if_any(BitBoard::LIGHT_SQUARES);
    tally.each(BISHOP_PAWNS, 0, (pawns ^ blocked) & colours);
    tally.each(BISHOP_PAWNS, 1, blocked & colours);
    tally.add(BISHOP_PAIR, 0, (colours == BitBoard::FULL).into());

    let (rooks, their_files) = (us.men(Piece::Rook) - files(pawns), files(their_pawns));
    tally.each(ROOK_FILE, 0, rooks - their_files);
    tally.each(ROOK_FILE, 1, rooks & their_files);
}

#[inline(always)]
pub(super) fn threats(tally: &mut impl Tally, us: &Army, them: &Army) {
    let firmly_held = them.attacks(Piece::Pawn) | (them.attacked_twice - us.attacked_twice);
    let targets = them.pieces() | (them.men(Piece::Pawn) - firmly_held);
    let by_minor = us.attacks(Piece::Knight) | us.attacks(Piece::Bishop);
    threats_by(tally, 0, us.attacks(Piece::Pawn) & targets, them);
    threats_by(tally, 1, by_minor & targets, them);
    threats_by(tally, 2, us.attacks(Piece::Rook) & targets, them);
    let hanging = us.attacked - them.attacked;
    tally.each(HANGING, 0, hanging & them.men(Piece::Pawn));
    tally.each(HANGING, 1, hanging & them.pieces());

    let empty = !(us.all | them.all);
    let single_steps = up(us.men(Piece::Pawn)) & empty;
    let steps = single_steps | (up(single_steps & Rank::Third.bitboard()) & empty);
    let safe_steps = (steps - them.attacks(Piece::Pawn)) & (us.attacked | !them.attacked);
    tally.each(PUSH_THREAT, 0, beside(up(safe_steps)) & them.pieces());
    tally.each(CONTESTED, 0, (us.attacked & them.attacked) - firmly_held);
}

#[inline(always)]
fn threats_by(tally: &mut impl Tally, row: usize, victims: BitBoard, them: &Army) {
    if !victims.is_empty() {
        for piece in &Piece::ALL[..5] {
            tally.each(THREAT, row * 5 + *piece as usize, victims & them.men(*piece));
        }
    }
}
