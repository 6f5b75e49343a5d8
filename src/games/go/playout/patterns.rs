//! The 3×3 shapes in which a move is urgent: the hanes, cuts and edge moves that MoGo's playouts
//! introduced (Gelly, Wang, Munos and Teytaud, 2006).

use std::sync::LazyLock;

use super::chains::{Chains, Colour};
use crate::games::go::points::{Point, Points, reflected};

/// Rows from the top, with the move in the middle. `X` and `O` are the two colours, either way round.
/// `x` is not `X`, `o` is not `O`, `#` is off the board, and `?` is anything.
const SHAPES: [[&str; 3]; 12] = [
    // Hane: between two stones, with no cut behind it, and as a turn.
    ["XOX", ".*.", "???"],
    ["XO.", ".*.", "?.?"],
    ["XO?", "X*.", "?.?"],
    // A cut that cannot be captured at once, or that is peeped at.
    ["XO?", "O*o", "?o?"],
    ["XO?", "O*X", "???"],
    // Pushing through a one-point jump.
    ["?X?", "O*O", "ooo"],
    // A diagonal attachment.
    [".O.", "X*.", "..."],
    // On the edge: chasing, blocking a cut, blocking a link, descending, and cutting.
    ["X.?", "O*?", "###"],
    ["OX?", "X*O", "###"],
    ["?X?", "x*O", "###"],
    ["?XO", "x*x", "###"],
    ["?OX", "X*O", "###"],
];

/// Where each digit of a pattern lies: the neighbours, and then the diagonals.
const PLACES: [(usize, usize); 8] =
    [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];

/// A bit for each way to colour the eight points round a move.
pub(in crate::games::go) struct Patterns([u64; 1 << 10]);

pub(in crate::games::go) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut patterns = Patterns([0; _]);
    for shape in SHAPES {
        for symmetry in 0..8 {
            let symbols = PLACES.map(|place| {
                let (row, column) = reflected(place, 3, symmetry);
                shape[row].as_bytes()[column]
            });
            patterns.add(&symbols, [Colour::Black, Colour::White], 0);
            patterns.add(&symbols, [Colour::White, Colour::Black], 0);
        }
    }
    patterns
});

impl Patterns {
    /// Adds each pattern that begins with `digits` and goes on as `symbols` allow.
    fn add(&mut self, symbols: &[u8], [x, o]: [Colour; 2], digits: usize) {
        let Some((symbol, rest)) = symbols.split_first() else {
            self.0[digits / 64] |= 1 << (digits % 64);
            return;
        };
        let colours: &[Colour] = match symbol {
            b'X' => &[x],
            b'O' => &[o],
            b'.' => &[Colour::Empty],
            b'#' => &[Colour::Edge],
            b'x' => &[o, Colour::Empty, Colour::Edge],
            b'o' => &[x, Colour::Empty, Colour::Edge],
            _ => &[x, o, Colour::Empty, Colour::Edge],
        };
        colours.iter().for_each(|&colour| self.add(rest, [x, o], digits << 2 | colour as usize));
    }

    #[inline(always)]
    pub fn matches<const W: usize>(&self, board: &Chains<W>, point: Point) -> bool {
        let around = [Points::<W>::neighbours(point), Points::<W>::diagonals(point)];
        let colours = around.as_flattened().iter().map(|&it| board.colours[it] as usize);
        let digits = colours.fold(0, |digits, colour| digits << 2 | colour);
        self.0[digits / 64] >> (digits % 64) & 1 == 1
    }
}
