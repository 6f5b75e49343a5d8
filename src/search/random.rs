//! A small seeded generator (SplitMix64), for searches that sample and for training. It is written out so
//! that no update of a dependency changes what a seed gives.

use super::scramble;

/// The generator.
pub struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }
}

impl Random {
    /// One of the streams of a seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).bits() ^ stream).bits())
    }

    /// A whole number from 0 up to `count`.
    pub fn below(&mut self, count: usize) -> usize {
        below(self.bits(), count)
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// A number from -1 up to 1.
    pub fn signed(&mut self) -> f32 {
        2.0 * self.fraction() - 1.0
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The number below `count` that 64 random bits stand for.
#[inline(always)]
pub(crate) fn below(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> 64) as usize
}

/// The index that 64 random bits pick from `probabilities`, whose sum is 1.
pub(crate) fn weighted(bits: u64, probabilities: impl Iterator<Item = f64>) -> usize {
    let mut left = (bits >> 11) as f64 / (1u64 << 53) as f64;
    let mut picked = 0;
    for (index, probability) in probabilities.enumerate() {
        (left, picked) = (left - probability, index);
        if left < 0.0 {
            break;
        }
    }
    picked
}
