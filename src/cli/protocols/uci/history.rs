//! The game that `position` describes.

use std::collections::HashSet;

use crate::games::chess::{Position, Variant};
use crate::games::{Notation, Setup};
use crate::search::{Game, Key, Searchable};

/// A position, and those before it that could come again.
#[derive(Clone)]
pub(super) struct History {
    pub position: Position,
    pub earlier: Vec<Key>,
    /// The same game, as the catalogue takes it.
    pub setup: Setup,
}

impl Default for History {
    fn default() -> Self {
        Self::starting_at(Position::start())
    }
}

impl History {
    pub fn read(fen: &str, moves: &[&str], is_chess960: bool) -> Result<Self, String> {
        let variant = Variant { is_chess960, is_composed: true };
        let (position, warning) =
            Position::read_fen(fen, None, variant).map_err(|error| error.detail)?;
        let mut history = Self::starting_at(position);
        for &text in moves {
            let legal = history
                .position
                .parse_move(text)
                .map_err(|why| format!("illegal move {text}: {why}"))?;
            history.earlier.push(history.position.repetition_key());
            history.setup.moves.push(text.into());
            history.position = history.position.play(legal);
            if history.position.reversible_plies() == 0 {
                history = Self::starting_at(history.position);
            }
        }
        history.setup.warnings.extend(warning);
        Ok(history)
    }

    /// The positions that have stood twice, and could again.
    pub fn repeated(&self) -> HashSet<Key> {
        let mut seen = HashSet::from([self.position.repetition_key()]);
        self.earlier.iter().copied().filter(|&key| !seen.insert(key)).collect()
    }

    pub fn starting_at(position: Position) -> Self {
        let (board, rules) = (Some(position.board()), Some(position.rules()));
        let setup = Setup { board, rules, ..Setup::default() };
        Self { position, earlier: Vec::new(), setup }
    }
}
