//! The pressure on each side, as a few counts of what the enemy attacks. The network could hardly work
//! these out from where the men stand.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Rank, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

use super::kernels::Kernels;
use crate::games::chess::attacks::{ahead, knight_attacks, pawn_attacks};

/// How many counts a side has.
pub const COUNTS: usize = 16;
/// The pressure on one side. Each count is scaled to run to about 16.
pub type Counts = [u8; COUNTS];

/// The squares that one side attacks, by the kind of attacker.
#[derive(Clone, Copy)]
struct Attacks {
    pawns: BitBoard,
    knights: BitBoard,
    bishops: BitBoard,
    rooks: BitBoard,
    queens: BitBoard,
    king: BitBoard,
}

impl Attacks {
    #[inline(always)]
    fn of(kernels: impl Kernels, board: &Board, color: Color) -> Self {
        let [bishops, rooks, queens] = kernels.slide(board, color);
        Self {
            pawns: pawn_attacks(board.colored_pieces(color, Piece::Pawn), color),
            knights: knight_attacks(board.colored_pieces(color, Piece::Knight)),
            bishops,
            rooks,
            queens,
            king: get_king_moves(board.king(color)),
        }
    }

    #[inline(always)]
    fn without_king(self) -> BitBoard {
        self.pawns | self.knights | self.bishops | self.rooks | self.queens
    }
}

/// The pressure on white, and on black.
#[cfg(any(test, feature = "tools"))]
pub fn pressure(board: &Board) -> [Counts; 2] {
    pressure_by(super::kernels::Plain, board)
}

#[inline(always)]
pub(super) fn pressure_by(kernels: impl Kernels, board: &Board) -> [Counts; 2] {
    let white = Attacks::of(kernels, board, Color::White);
    let black = Attacks::of(kernels, board, Color::Black);
    [counts(board, Color::White, white, black), counts(board, Color::Black, black, white)]
}

#[inline(always)]
fn counts(board: &Board, color: Color, own: Attacks, enemy: Attacks) -> Counts {
    let (king, occupied, enemies) = (board.king(color), board.occupied(), board.colors(!color));
    let men = |piece| board.colored_pieces(color, piece);
    let (pawns, queens, majors) =
        (men(Piece::Pawn), men(Piece::Queen), men(Piece::Queen) | men(Piece::Rook));
    let pieces = board.colors(color) - pawns - king.bitboard();

    let by_minors = enemy.knights | enemy.bishops;
    let by_lesser = by_minors | enemy.pawns;
    let twice = (enemy.queens & (by_lesser | enemy.rooks)) | (enemy.rooks & by_lesser);
    let (guarded, attacked) = (own.without_king(), enemy.without_king() | enemy.king);
    let loose = attacked - guarded - own.king;
    let free = !(own.pawns | enemies);
    let safe = !(enemies | guarded | (own.king - twice));

    let (diagonals, lines) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
    let minor_checks = (get_knight_moves(king) & enemy.knights) | (diagonals & enemy.bishops);
    let outvalued = (enemy.pawns & pieces) | (by_minors & majors) | (enemy.rooks & queens);
    let rank = |rank: Rank| rank.relative_to(color).bitboard();
    let invaders = enemies
        & board.pieces(Piece::Pawn)
        & (rank(Rank::Second) | rank(Rank::Third) | rank(Rank::Fourth));
    let barred = occupied | own.pawns | ((guarded | own.king) - attacked);

    let count = |squares: BitBoard, scale: u32| (squares.len() * scale) as u8;
    [
        // The enemy's room to move.
        count(by_minors & free, 1),
        count(enemy.rooks & free, 1),
        count(enemy.queens & free, 1),
        // The squares round the king.
        count(own.king & by_minors, 4),
        count(own.king & enemy.rooks, 4),
        count(own.king & enemy.queens, 4),
        count(own.king & twice, 4),
        count(own.king & (attacked - guarded), 4),
        // Checks that cost nothing.
        count(safe & minor_checks, 8),
        count(safe & lines & enemy.rooks, 8),
        count(safe & (diagonals | lines) & enemy.queens, 4),
        // Men under attack.
        count(outvalued, 12),
        count(attacked & (pieces - own.pawns), 6),
        count(loose & pieces, 12),
        count(loose & pawns, 6),
        // Pawns that have come far, and can go on.
        count(ahead(invaders, !color) - barred, 8),
    ]
}
