//! The endings that have a table, and where a position is in it.
//!
//! A table has a byte for each position with white to move: the moves that white needs to mate, or to
//! take or promote into a won ending (distance to conversion, DTC). It is 0 if white cannot win.

use std::sync::LazyLock;

use cozy_chess::Color::{self, Black, White};
use cozy_chess::{Piece, Square, get_king_moves};

/// The most pieces in a table, kings included.
pub const MAX_PIECES: usize = 4;

/// The pieces of an ending, with white as the stronger side. The kings come first.
#[derive(Clone, Copy)]
pub struct Material(pub &'static [(Color, Piece)]);

const WHITE_KING: (Color, Piece) = (White, Piece::King);
const BLACK_KING: (Color, Piece) = (Black, Piece::King);

/// King and pawn against king.
pub const KPK: Material = Material(&[WHITE_KING, BLACK_KING, (White, Piece::Pawn)]);
/// Bishop and knight against king.
pub const KBNK: Material =
    Material(&[WHITE_KING, BLACK_KING, (White, Piece::Bishop), (White, Piece::Knight)]);
/// Queen against rook.
pub const KQKR: Material =
    Material(&[WHITE_KING, BLACK_KING, (White, Piece::Queen), (Black, Piece::Rook)]);

impl Material {
    /// The size of its table.
    #[cfg(any(test, feature = "tools"))]
    pub fn positions(self) -> usize {
        self.king_pairs().count * Square::NUM.pow(self.0.len() as u32 - 2)
    }

    /// The index of the position with each piece on its one of `squares`. The kings must not touch.
    pub fn index(self, squares: &[Square]) -> usize {
        let (pair, symmetry) = self.king_pairs().places[squares[0] as usize][squares[1] as usize];
        let append = |index, &square| index * Square::NUM + reflect(square, symmetry);
        squares[2..].iter().fold(pair.into(), append)
    }

    fn king_pairs(self) -> &'static KingPairs {
        static WITH_PAWNS: LazyLock<KingPairs> = LazyLock::new(|| KingPairs::under(2));
        static WITHOUT: LazyLock<KingPairs> = LazyLock::new(|| KingPairs::under(8));
        if self.0.contains(&(White, Piece::Pawn)) { &WITH_PAWNS } else { &WITHOUT }
    }
}

/// The ways to place two kings, with mirror images counted once: 462, or 1,806 beside a pawn.
struct KingPairs {
    /// By the kings' squares: the number of the pair, and the symmetry that leads to it.
    places: [[(u16, u8); Square::NUM]; Square::NUM],
    count: usize,
}

impl KingPairs {
    /// The pairs under the first so many of the board's symmetries.
    fn under(symmetries: u8) -> Self {
        let mut pairs = Self { places: [[(0, 0); _]; _], count: 0 };
        for white in Square::ALL {
            for black in !(get_king_moves(white) | white.bitboard()) {
                let image = |symmetry| (reflect(white, symmetry), reflect(black, symmetry));
                // The least image has been numbered already, unless it is this pair itself.
                let symmetry = (0..symmetries).min_by_key(|&it| image(it)).unwrap_or(0);
                let ((row, column), is_new) = (image(symmetry), symmetry == 0);
                let number = if is_new { pairs.count as u16 } else { pairs.places[row][column].0 };
                pairs.places[white as usize][black as usize] = (number, symmetry);
                pairs.count += usize::from(is_new);
            }
        }
        pairs
    }
}

/// The bits of `symmetry` flip the files, flip the ranks, and swap the two.
fn reflect(square: Square, symmetry: u8) -> usize {
    let flipped = square as u8 ^ (7 * (symmetry & 1)) ^ (28 * (symmetry & 2));
    usize::from(if symmetry & 4 == 0 { flipped } else { flipped % 8 * 8 + flipped / 8 })
}
