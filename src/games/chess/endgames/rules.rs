//! Endgame rules: that a lead is too small to win, and how to mate a bare king.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square, get_king_moves};

use crate::games::chess::attacks::beside;
use crate::games::chess::see::piece_value;
use crate::search::Score;

/// The scale of a lead that counts in full.
pub(in crate::games::chess) const FULL_SCALE: i32 = 16;
/// Added to a won ending against a bare king, so that the search trades down into one.
const KNOWN_WIN: Score = 1500;

fn piece_material(board: &Board, color: Color) -> Score {
    Piece::ALL[1..5]
        .iter()
        .map(|&piece| piece_value(piece) * board.colored_pieces(color, piece).len() as Score)
        .sum()
}

fn on_both_colours(bishops: BitBoard) -> bool {
    !bishops.is_subset(BitBoard::DARK_SQUARES) && !bishops.is_subset(BitBoard::LIGHT_SQUARES)
}

/// How much of the lead of `leader` counts, out of [`FULL_SCALE`].
#[inline(always)]
pub(in crate::games::chess) fn scale(board: &Board, leader: Color) -> i32 {
    let (pawns, bishops) = (board.colored_pieces(leader, Piece::Pawn), board.pieces(Piece::Bishop));
    let pieces = board.occupied() - board.pieces(Piece::Pawn) - board.pieces(Piece::King);
    let own_pieces = pieces & board.colors(leader);
    if pawns.is_empty() {
        let (ours, theirs) = (piece_material(board, leader), piece_material(board, !leader));
        let only_knights =
            own_pieces.is_subset(board.pieces(Piece::Knight)) && own_pieces.len() <= 2;
        return match () {
            () if ours < piece_value(Piece::Rook) || only_knights => 0,
            () if ours - theirs <= piece_value(Piece::Bishop) => 2,
            () if board.occupied().len() == 4 && pawn_holds_off_the_queen(board, leader) => 1,
            () => FULL_SCALE,
        };
    }
    if own_pieces.is_subset(bishops) && holds_the_corner(board, leader, pawns, own_pieces) {
        // The defender's own pawns may take away the stalemate that the draw rests on.
        return i32::from(board.colors(!leader).len() > 1);
    }
    if pieces.len() == 2 && own_pieces.len() == 1 && blocks_the_last_pawn(board, leader, pawns) {
        return 3;
    }
    let opposite_bishops = pieces == bishops
        && on_both_colours(bishops)
        && bishops.len() == 2
        && own_pieces.len() == 1;
    (if opposite_bishops { 4 + pawns.len() } else { 10 + 2 * pawns.len() } as i32).min(FULL_SCALE)
}

/// Whether all the pawns are on one edge, and no bishop can drive the enemy king from their corner.
fn holds_the_corner(board: &Board, leader: Color, pawns: BitBoard, bishops: BitBoard) -> bool {
    [File::A, File::H].into_iter().filter(|file| pawns.is_subset(file.bitboard())).any(|file| {
        let corner = Square::new(file, Rank::Eighth.relative_to(leader));
        (get_king_moves(corner) | corner.bitboard()).has(board.king(!leader))
            && bishops.is_disjoint(colour_of(corner))
    })
}

/// Whether the defending king stands in the way of a lone pawn, with as good a piece as the leader's to
/// help it, as in Philidor's position.
fn blocks_the_last_pawn(board: &Board, leader: Color, pawns: BitBoard) -> bool {
    let king = board.king(!leader);
    let is_blocked = |pawn: Square| {
        let file = pawn.file().bitboard();
        (file | BitBoard(beside(file.0))).has(king)
            && king.rank().relative_to(leader) > pawn.rank().relative_to(leader)
    };
    pawns.len() == 1
        && pawns.iter().all(is_blocked)
        && piece_material(board, leader) <= piece_material(board, !leader)
}

/// Queen against a rook's or a bishop's pawn on the seventh rank. With its king beside it or in
/// the corner, stalemate saves the pawn's side unless the other king is near.
fn pawn_holds_off_the_queen(board: &Board, leader: Color) -> bool {
    let pawns = board.pieces(Piece::Pawn) & Rank::Second.relative_to(leader).bitboard();
    let holds = |pawn: Square| {
        let king = board.king(!leader);
        let edge = if pawn.file() < File::E { File::A } else { File::H };
        let corner = Square::new(edge, Rank::First.relative_to(leader));
        matches!(pawn.file(), File::A | File::C | File::F | File::H)
            && (distance(king, pawn) == 1 || king == corner)
            && distance(board.king(leader), pawn) > 3
    };
    !board.pieces(Piece::Queen).is_empty() && pawns.iter().any(holds)
}

/// In king's moves.
fn distance(one: Square, other: Square) -> usize {
    let files = (one.file() as usize).abs_diff(other.file() as usize);
    files.max((one.rank() as usize).abs_diff(other.rank() as usize))
}

/// How many lines lie between a file or rank and the nearer edge.
fn from_edge(line: usize) -> usize {
    line.min(7 - line)
}

fn colour_of(square: Square) -> BitBoard {
    if BitBoard::DARK_SQUARES.has(square) {
        BitBoard::DARK_SQUARES
    } else {
        BitBoard::LIGHT_SQUARES
    }
}

/// The value for the mover where one king is bare and the other side can force mate. It grows as the
/// bare king nears a corner and the other king closes in.
#[inline(always)]
pub(super) fn bare_king(board: &Board) -> Option<Score> {
    let is_bare = |color| board.colors(color).is_subset(board.pieces(Piece::King));
    let winner = !Color::ALL.into_iter().find(|&color| is_bare(color))?;
    let (bishops, knights) = (board.pieces(Piece::Bishop), board.pieces(Piece::Knight));
    let mates_anywhere = !(board.pieces(Piece::Rook) | board.pieces(Piece::Queen)).is_empty()
        || on_both_colours(bishops);
    if !mates_anywhere && (bishops.is_empty() || knights.is_empty()) {
        return None;
    }
    let (strong_king, weak_king) = (board.king(winner), board.king(!winner));
    let (file, rank) = (weak_king.file() as usize, weak_king.rank() as usize);
    let cornered = if mates_anywhere {
        6 - from_edge(file) - from_edge(rank)
    } else if bishops.is_subset(BitBoard::DARK_SQUARES) {
        // Bishop and knight mate only in a corner of the bishop's colour.
        3 * (file + rank).abs_diff(7)
    } else {
        3 * file.abs_diff(rank)
    };
    let gap =
        file.abs_diff(strong_king.file() as usize) + rank.abs_diff(strong_king.rank() as usize);
    let pawns = piece_value(Piece::Pawn) * board.pieces(Piece::Pawn).len() as Score;
    let value = KNOWN_WIN + piece_material(board, winner) + pawns + 20 * cornered as Score
        - 10 * gap as Score;
    Some(if winner == board.side_to_move() { value } else { -value })
}
