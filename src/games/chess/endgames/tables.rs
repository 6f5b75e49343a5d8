//! Probes the tables that `chess-endgames` makes.

use arrayvec::ArrayVec;
use cozy_chess::{Board, Color, Move, Square};

use super::layout::{KBNK, KPK, KQKR, MAX_PIECES, Material};
use crate::games::chess::Position;
use crate::search::{Game, Score, Searchable};

/// What each ply of distance takes off a win.
const PLY: Score = 10;
/// A win that the fifty-move rule will cut short is divided by this. The defender may still slip.
const CURSED: Score = 8;

type Squares = ArrayVec<Square, MAX_PIECES>;

pub(in crate::games::chess) struct Table {
    pub material: Material,
    pub distances: &'static [u8],
    /// The value of a win with no distance left. It is below that of the ending that comes next, so
    /// that the search converts.
    won: Score,
    /// Whether no move on the way to the conversion resets the fifty-move count.
    races_the_clock: bool,
}

#[rustfmt::skip]
pub(in crate::games::chess) static TABLES: [Table; 3] = [
    Table { material: KPK,  distances: include_bytes!("kpk.bin"),  won: 900,  races_the_clock: false },
    Table { material: KBNK, distances: include_bytes!("kbnk.bin"), won: 2200, races_the_clock: true },
    Table { material: KQKR, distances: include_bytes!("kqkr.bin"), won: 1500, races_the_clock: true },
];

/// The value for the mover, if a table has the position.
#[inline(never)]
pub(super) fn value(position: &Position) -> Option<Score> {
    let (table, strong, squares) = find(&position.board)?;
    let Some(plies) = table.plies(position, strong, &squares) else { return Some(0) };
    let is_cursed = table.races_the_clock && plies > position.plies_to_draw();
    let value = (table.won - PLY * plies as Score) / if is_cursed { CURSED } else { 1 };
    Some(if strong == position.board.side_to_move() { value } else { -value })
}

/// The table that has `board`, the stronger side, and the squares of the pieces as if that were white.
fn find(board: &Board) -> Option<(&'static Table, Color, Squares)> {
    let is_as_large = |table: &&Table| table.material.0.len() == board.occupied().len() as usize;
    TABLES.iter().filter(is_as_large).find_map(|table| {
        Color::ALL.into_iter().find_map(|strong| {
            let square = |&(color, piece): &_| {
                let color = if color == Color::White { strong } else { !strong };
                Some(board.colored_pieces(color, piece).next_square()?.relative_to(strong))
            };
            Some((table, strong, table.material.0.iter().map(square).collect::<Option<_>>()?))
        })
    })
}

impl Table {
    /// The plies in which the stronger side mates or converts, if it can. The table holds only that
    /// side's turns, so the defender's moves are tried here.
    fn plies(&self, position: &Position, strong: Color, squares: &Squares) -> Option<u32> {
        let probe = |squares: &[Square]| {
            (2 * u32::from(self.distances[self.material.index(squares)])).checked_sub(1)
        };
        if position.board.side_to_move() == strong {
            return probe(squares);
        }
        let mut longest = None;
        for Move { from, to, .. } in position.legal_moves() {
            // A capture saves the defender. So might castling, which no table knows.
            if position.board.occupied().has(to) {
                return None;
            }
            let [from, to] = [from, to].map(|square| square.relative_to(strong));
            let after: Squares =
                squares.iter().map(|&it| if it == from { to } else { it }).collect();
            longest = longest.max(Some(1 + probe(&after)?));
        }
        longest
    }
}
