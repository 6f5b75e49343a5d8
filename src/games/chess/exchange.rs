//! Static exchange evaluation: what a move wins if both sides keep capturing on its square.

use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::Position;
use crate::search::Score;

/// The plain value of each man. The king's is such that it never captures into an attack.
pub const fn worth(piece: Piece) -> Score {
    [100, 320, 320, 500, 950, 10_000][piece as usize]
}

impl Position {
    /// The material that a legal move wins, before any reply.
    #[inline(always)]
    pub(super) fn gain(&self, legal: Move) -> Score {
        self.victim(legal).map_or(0, worth)
            + legal.promotion.map_or(0, |piece| worth(piece) - worth(Piece::Pawn))
    }

    /// Whether the exchange that a legal move begins wins at least `threshold`. Pins are ignored.
    #[inline(always)]
    pub(super) fn exchange_reaches(&self, legal: Move, threshold: Score) -> bool {
        let exposed = legal.promotion.unwrap_or_else(|| self.man_on(legal.from));
        let surplus = self.gain(legal) - threshold;
        surplus >= 0
            && (surplus >= worth(exposed)
                || exposed == Piece::King
                || self.survives(legal, exposed, surplus))
    }

    /// Plays out the captures, cheapest man first. At each turn, the side that captured last has left
    /// `exposed` on the square, and can afford to lose `surplus`.
    fn survives(&self, legal: Move, mut exposed: Piece, mut surplus: Score) -> bool {
        let board = &self.board;
        let taken = self.victim_square(legal).map_or(BitBoard::EMPTY, Square::bitboard);
        let mut occupied = board.occupied() - legal.from.bitboard() - taken;
        let mut ahead = board.side_to_move();
        while surplus < worth(exposed) {
            let takers = attackers(board, legal.to, !ahead, occupied);
            // A bit for each kind among them, since a branch for each would be mispredicted.
            let has = |piece| u32::from(!takers.is_disjoint(board.pieces(piece))) << piece as u32;
            let kinds: u32 = Piece::ALL.into_iter().map(has).sum();
            let Some(taker) = Piece::try_index(kinds.trailing_zeros() as usize) else { break };
            let BitBoard(cheapest) = takers & board.pieces(taker);
            occupied ^= BitBoard(cheapest & cheapest.wrapping_neg());
            (ahead, surplus, exposed) = (!ahead, worth(exposed) - surplus - 1, taker);
        }
        ahead == board.side_to_move()
    }
}

/// The men of `color` among `occupied` that attack `square`.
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
