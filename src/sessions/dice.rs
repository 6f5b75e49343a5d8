//! A session's dice: fair, secret until shown, and the same however often a turn is replayed.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

use super::SessionError;
use super::error::secret;
use crate::games::Dice;
use crate::search::random::weighted;

/// Never sent to a client, since it holds every roll to come.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct DiceCup {
    key: [u8; 32],
    /// Rolls that an undo took back, the next one last. They may predate this key, in a resumed game.
    undone: Vec<Dice>,
}

impl DiceCup {
    pub fn new(seed: Option<u64>) -> Result<Self, SessionError> {
        let key =
            seed.map_or_else(secret, |seed| Ok(ChaCha20Rng::seed_from_u64(seed).get_seed()))?;
        Ok(Self { key, undone: Vec::new() })
    }

    /// The roll for the turn with `turn` turns before it.
    pub fn roll(&mut self, turn: usize) -> Dice {
        self.undone.pop().unwrap_or_else(|| self.first_roll(turn, |_| true))
    }

    /// One die for each side, rolled until they differ.
    pub fn opening_roll(&self) -> Dice {
        self.first_roll(0, |[first, second]| first != second)
    }

    /// Which of some outcomes luck picks, at the move with `turn` moves before it.
    pub fn pick(&self, turn: usize, probabilities: impl Iterator<Item = f64>) -> usize {
        weighted(self.generator(turn).next_u64(), probabilities)
    }

    pub fn put_back(&mut self, dice: Option<Dice>) {
        self.undone.extend(dice);
    }

    fn generator(&self, turn: usize) -> ChaCha20Rng {
        let mut generator = ChaCha20Rng::from_seed(self.key);
        generator.set_stream(turn as u64);
        generator
    }

    fn first_roll(&self, turn: usize, is_wanted: impl Fn(Dice) -> bool) -> Dice {
        let mut generator = self.generator(turn);
        loop {
            // Three bits a die, rolled again unless both are 1 to 6, so that no face is favoured.
            let bits = generator.next_u32() as u8;
            let dice = [bits & 7, bits >> 3 & 7];
            if dice.iter().all(|die| (1..=6).contains(die)) && is_wanted(dice) {
                return dice;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_36_rolls_are_equally_likely() {
        let (mut cup, mut counts) = (DiceCup::new(Some(1)).unwrap(), [[0.0_f64; 6]; 6]);
        for [first, second] in (0..36_000).map(|turn| cup.roll(turn)) {
            counts[usize::from(first) - 1][usize::from(second) - 1] += 1.0;
        }
        let chi_squared: f64 =
            counts.iter().flatten().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(
            chi_squared < 66.6,
            "{chi_squared} is past the 0.1% point for 35 degrees of freedom"
        );
    }
}
