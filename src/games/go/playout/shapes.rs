//! The patterns in which a move is urgent: the hanes, cuts and edge moves that MoGo's playouts
//! introduced (Gelly, Wang, Munos and Teytaud, 2006).

use std::sync::LazyLock;

use super::pattern::{Colour, PLACES, Pattern};
use crate::games::go::points::{SYMMETRIES, reflected};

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

/// A bit for each pattern.
pub(super) struct PatternSet([u64; 1 << 10]);

impl PatternSet {
    #[inline(always)]
    pub fn has(&self, Pattern(digits): Pattern) -> bool {
        self.0[usize::from(digits / 64)] >> (digits % 64) & 1 == 1
    }
}

pub(super) static URGENT: LazyLock<PatternSet> = LazyLock::new(|| {
    let mut patterns = PatternSet([0; _]);
    for shape in SHAPES {
        for symmetry in 0..SYMMETRIES {
            let symbols = PLACES.map(|place| {
                let (row, column) = reflected(place, 3, symmetry);
                shape[row].as_bytes()[column]
            });
            add(&mut patterns, &symbols, [Colour::Black, Colour::White], Pattern::default());
            add(&mut patterns, &symbols, [Colour::White, Colour::Black], Pattern::default());
        }
    }
    patterns
});

/// Adds each way to fill the first places of a `pattern` that `symbols` allow.
fn add(patterns: &mut PatternSet, symbols: &[u8], [x, o]: [Colour; 2], pattern: Pattern) {
    let Some((symbol, rest)) = symbols.split_last() else {
        patterns.0[usize::from(pattern.0 / 64)] |= 1 << (pattern.0 % 64);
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
    for &colour in colours {
        let mut filled = pattern;
        filled.toggle(rest.len(), colour);
        add(patterns, rest, [x, o], filled);
    }
}
