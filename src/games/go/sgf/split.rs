//! Finds where one game of an SGF file ends and the next begins.

use crate::games::collection::{Collection, Splitter};

pub(in crate::games::go) const COLLECTION: Collection = Collection {
    splitter: || Box::<Nesting>::default(),
    piece_end: b')',
    first_bytes: b"(;",
    rules: Default::default,
};

#[derive(Default)]
struct Nesting {
    has_game: bool,
    depth: usize,
    is_in_value: bool,
    is_escaped: bool,
}

impl Splitter for Nesting {
    fn next_start(&mut self, piece: &str) -> Option<usize> {
        for (at, byte) in piece.bytes().enumerate() {
            if byte == b'('
                && let Some(nodes) = piece[at + 1..].trim_start().strip_prefix(';')
            {
                // A game that was cut short must not swallow those after it.
                let is_root =
                    || nodes.split(';').next().is_some_and(|first| first.contains("GM[1]"));
                if self.has_game && (self.depth == 0 || piece[..at].ends_with('\n') && is_root()) {
                    *self = Self::default();
                    return Some(at);
                }
                self.has_game = true;
                self.depth += usize::from(!self.is_in_value);
            }
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => {}
                b'\\' => self.is_escaped = self.is_in_value,
                b'[' | b']' => self.is_in_value = byte == b'[' && self.depth > 0,
                b')' if !self.is_in_value => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        None
    }
}
