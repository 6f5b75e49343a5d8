//! Serves Thirteen, a game with a die. Each side in turn rolls as often as it likes, and adds the rolls
//! up. A total over 13 loses at once, and otherwise the higher total wins.
//!
//! `cargo run --example thirteen -- play thirteen`

use std::process::ExitCode;

use minimaxd::search::{Chance, Game, Key, Score, Side, Stochastic};
use minimaxd::{Catalogue, InputError, Notation, Profile, Start};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const LIMIT: u8 = 13;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Thirteen {
    totals: [u8; 2],
    /// How many sides have stopped, which tells whose turn it is.
    stopped: u8,
    /// Whether the die is in the air, so that luck moves next.
    rolling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    Roll,
    Stop,
    Face(u8),
}

impl Game for Thirteen {
    type Move = Move;
    type Value = f64;

    fn to_move(&self) -> Side {
        if self.stopped == 0 { Side::First } else { Side::Second }
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let faces = (1..=6).map(Move::Face).filter(|_| self.rolling);
        faces.chain([Move::Roll, Move::Stop].into_iter().filter(|_| !self.rolling))
    }

    fn play(&self, chosen: Move) -> Self {
        let mut next = Self { rolling: chosen == Move::Roll, ..*self };
        match chosen {
            Move::Roll => {}
            Move::Stop => next.stopped += 1,
            Move::Face(face) => next.totals[self.to_move().index()] += face,
        }
        next
    }

    fn final_value(&self) -> Option<f64> {
        let own = self.totals[self.to_move().index()];
        if own > LIMIT {
            return Some(-1.0);
        }
        (self.stopped == 2).then(|| f64::from(own.cmp(&self.totals[0]) as i8))
    }

    fn estimate(&self) -> f64 {
        0.0
    }
}

impl Chance for Thirteen {
    const LUCK_COSTS_DEPTH: bool = true;

    fn is_chance(&self) -> bool {
        self.rolling
    }

    fn probability(&self, _face: Move) -> f64 {
        1.0 / 6.0
    }
}

impl Stochastic for Thirteen {
    fn max_result(&self) -> Score {
        1
    }

    fn key(&self) -> Option<Key> {
        let bytes = [self.totals[0], self.totals[1], self.stopped, self.rolling.into()];
        Some(Key::new(u32::from_le_bytes(bytes).into()))
    }
}

impl Notation for Thirteen {
    fn board(&self) -> Value {
        json!(self)
    }

    fn write_move(&self, legal: Move) -> Value {
        match legal {
            Move::Roll => json!("roll"),
            Move::Stop => json!("stop"),
            Move::Face(face) => json!(face),
        }
    }
}

/// The position that a caller asks for.
fn open(start: &mut Start) -> Result<Thirteen, InputError> {
    let is_possible =
        |it: &Thirteen| it.stopped <= 2 && it.totals.iter().all(|&total| total <= LIMIT + 6);
    let read = |board| Thirteen::deserialize(board).ok().filter(is_possible);
    start.board().map_or(Some(Thirteen::default()), read).ok_or_else(|| {
        InputError::invalid_board(format!("give a board such as {}", json!(Thirteen::default())))
    })
}

pub(crate) fn catalogue() -> Result<Catalogue, InputError> {
    let mut profile = Profile::new("thirteen", ["first", "second"]);
    profile.title = "Thirteen";
    profile.move_help = "roll or stop";
    let mut catalogue = Catalogue::default();
    catalogue.add_with_luck(profile, open)?;
    Ok(catalogue)
}

fn main() -> Result<ExitCode, InputError> {
    catalogue().map(minimaxd::server::run)
}
