//! A small seeded generator (SplitMix64), for searches that sample.

use super::scramble;

pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }
}

/// The number below `count` that 64 random bits stand for.
#[inline(always)]
pub(crate) fn below(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> 64) as usize
}

/// The index that 64 random bits pick from `probabilities`, whose sum is 1.
pub(crate) fn weighted(bits: u64, probabilities: impl Iterator<Item = f64>) -> usize {
    let (mut left, mut picked) = ((bits >> 11) as f64 / (1u64 << 53) as f64, 0);
    for (index, probability) in probabilities.enumerate() {
        (left, picked) = (left - probability, index);
        if left < 0.0 {
            break;
        }
    }
    picked
}
