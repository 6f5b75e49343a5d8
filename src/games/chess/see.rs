//! Static exchange evaluation (SEE): what a move wins if both sides keep capturing on its square.

use std::hint::select_unpredictable;

use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::Position;
use crate::search::Score;

/// The plain value of each piece. The king's is such that it never captures into an attack.
pub const fn piece_value(piece: Piece) -> Score {
    // Without the reference, the table would be built anew for each call.
    const VALUES: &[Score; 6] = &[100, 320, 320, 500, 950, 10_000];
    VALUES[piece as usize]
}

impl Position {
    /// The material that a legal move wins, before any reply.
    #[inline(always)]
    pub(super) fn gain(&self, legal: Move) -> Score {
        self.victim(legal).map_or(0, piece_value)
            + legal.promotion.map_or(0, |piece| piece_value(piece) - piece_value(Piece::Pawn))
    }

    /// Whether the SEE of a legal move is at least `threshold`. Pins are ignored.
    #[inline(always)]
    pub(super) fn see_ge(&self, legal: Move, threshold: Score) -> bool {
        let exposed = legal.promotion.unwrap_or_else(|| self.piece_on(legal.from));
        self.see_allows(legal, exposed, self.gain(legal) - threshold)
    }

    /// Whether a legal move that leaves `exposed` on its square loses at most `surplus` afterwards.
    #[inline(always)]
    pub(super) fn see_allows(&self, legal: Move, exposed: Piece, surplus: Score) -> bool {
        surplus >= 0
            && (surplus >= piece_value(exposed)
                || exposed == Piece::King
                || self.see_swap(legal, piece_value(exposed), surplus))
    }

    /// The swap algorithm: plays out the captures, least valuable attacker first. At each turn, the
    /// side that captured last has left a piece worth `exposed` on the square, and can afford to
    /// lose `surplus`.
    fn see_swap(&self, legal: Move, mut exposed: Score, mut surplus: Score) -> bool {
        let board = &self.board;
        let taken = self.victim_square(legal).map_or(BitBoard::EMPTY, Square::bitboard);
        let mut occupied = board.occupied() - legal.from.bitboard() - taken;
        let mut ahead = board.side_to_move();
        while surplus < exposed
            && let takers = attackers(board, legal.to, !ahead, occupied)
            && !takers.is_empty()
        {
            let cheaper = |dearer, piece| {
                let pieces = takers & board.pieces(piece);
                select_unpredictable(pieces.is_empty(), dearer, (pieces.0, piece_value(piece)))
            };
            let (pieces, taker) = Piece::ALL.into_iter().rev().fold((0, 0), cheaper);
            occupied ^= BitBoard(pieces & pieces.wrapping_neg());
            (ahead, surplus, exposed) = (!ahead, exposed - surplus - 1, taker);
        }
        ahead == board.side_to_move()
    }
}

/// The pieces of `color` among `occupied` that attack `square`.
#[inline(always)]
fn attackers(board: &Board, square: Square, color: Color, occupied: BitBoard) -> BitBoard {
    let queens = board.pieces(Piece::Queen);
    let all = (get_pawn_attacks(square, !color) & board.pieces(Piece::Pawn))
        | (get_knight_moves(square) & board.pieces(Piece::Knight))
        | (get_bishop_moves(square, occupied) & (board.pieces(Piece::Bishop) | queens))
        | (get_rook_moves(square, occupied) & (board.pieces(Piece::Rook) | queens))
        | (get_king_moves(square) & board.pieces(Piece::King));
    all & board.colors(color) & occupied
}
