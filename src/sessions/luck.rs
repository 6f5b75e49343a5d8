//! A session's luck: fair, secret until shown, and the same however often a turn is replayed.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SessionError;
use super::error::secret;
use crate::engine::Position;
use crate::input::InputError;

/// Never sent to a client, since it holds every outcome to come.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Luck {
    key: [u8; 32],
    /// The outcomes in fields that an undo took back, the next one last. They may predate this key, in a
    /// resumed game.
    pub undone: Vec<Value>,
}

impl Luck {
    pub fn new(seed: Option<u64>) -> Result<Self, SessionError> {
        let key =
            seed.map_or_else(secret, |seed| Ok(ChaCha20Rng::seed_from_u64(seed).get_seed()))?;
        Ok(Self { key, undone: Vec::new() })
    }

    /// What luck does in `position`, if it is to move. `turn` tells this draw from the game's others.
    pub fn draw(&mut self, position: &Position, turn: usize) -> Result<Option<Value>, InputError> {
        Ok(position.draw(self.bits(turn))?.map(|drawn| self.undone.pop().unwrap_or(drawn)))
    }

    pub fn bits(&self, turn: usize) -> impl FnMut() -> u32 + use<> {
        let mut generator = ChaCha20Rng::from_seed(self.key);
        generator.set_stream(turn as u64);
        move || generator.next_u32()
    }
}
