//! The game that `position` describes.

use std::collections::HashSet;

use crate::games::chess::{Position, Variant};
use crate::search::{Game, Key, Searchable};

/// A position, and those before it that could come again.
#[derive(Clone)]
pub(super) struct History {
    pub position: Position,
    pub earlier: Vec<Key>,
    /// What was amiss in its FEN.
    pub warning: Option<String>,
}

impl Default for History {
    fn default() -> Self {
        Self { position: Position::start(), earlier: Vec::new(), warning: None }
    }
}

impl History {
    pub fn read(fen: &str, moves: &[&str], is_chess960: bool) -> Result<Self, String> {
        let variant = Variant { is_chess960, is_composed: true };
        let (position, warning) =
            Position::read_fen(fen, None, variant).map_err(|error| error.detail)?;
        let mut history = Self { position, earlier: Vec::new(), warning };
        for &text in moves {
            let legal = history
                .position
                .parse_move(text)
                .map_err(|why| format!("illegal move {text}: {why}"))?;
            history.earlier.push(history.position.repetition_key());
            history.position = history.position.play(legal);
            if history.position.reversible_plies() == 0 {
                history.earlier.clear();
            }
        }
        Ok(history)
    }

    /// The positions that have stood twice, and could again.
    pub fn repeated(&self) -> HashSet<Key> {
        let mut seen = HashSet::from([self.position.repetition_key()]);
        self.earlier.iter().copied().filter(|&key| !seen.insert(key)).collect()
    }
}
