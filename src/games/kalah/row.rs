//! One side's pits, a byte each, so that sowing is an addition.

use crate::search::scramble;

const ONE_EACH: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = 0x80 * ONE_EACH;

/// How far each of `pits` pits is from the store.
#[inline(always)]
fn distances(pits: u8) -> u64 {
    0x0102_0304_0506_0708 >> (64 - 8 * u32::from(pits))
}

/// Up to eight pits. A game has at most 192 seeds, so neither a pit nor the total overflows its byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row(u64);

impl Row {
    pub const EMPTY: Self = Self(0);

    pub fn new(pits: &[u8]) -> Self {
        Self(pits.iter().rev().fold(0, |row, &seeds| row << 8 | u64::from(seeds)))
    }

    #[inline(always)]
    pub fn seeds(self, pit: u8) -> u8 {
        (self.0 >> (8 * pit)) as u8
    }

    #[inline(always)]
    pub fn total(self) -> u8 {
        (self.0.wrapping_mul(ONE_EACH) >> 56) as u8
    }

    /// For each pit, the seeds in it and in those before it.
    #[inline(always)]
    pub fn running_totals(self) -> [u8; 8] {
        self.0.wrapping_mul(ONE_EACH).to_le_bytes()
    }

    /// This row with the seeds of `other` added, pit by pit.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// How many pits hold any seeds.
    #[inline(always)]
    pub fn occupied(self) -> i32 {
        self.holding(ONE_EACH)
    }

    /// How many of `pits` pits hold enough to reach the store.
    #[inline(always)]
    pub fn loaded(self, pits: u8) -> i32 {
        self.holding(distances(pits) | ONE_EACH.unbounded_shl(8 * u32::from(pits)))
    }

    /// How many pits hold at least their byte of `least`, which is from 1 to 127.
    #[inline(always)]
    fn holding(self, least: u64) -> i32 {
        let top_bits = (self.0 | ((self.0 | TOP_BITS) - least)) & TOP_BITS;
        Self(top_bits >> 7).total().into()
    }

    /// How many of `pits` pits hold just enough to reach the store.
    #[inline(always)]
    pub fn extra_turns(self, pits: u8) -> i32 {
        i32::from(pits) - Self(self.0 ^ distances(pits)).occupied()
    }

    /// Empties `pit`, and tells what it held.
    #[inline(always)]
    pub fn take(&mut self, pit: u8) -> u8 {
        let seeds = self.seeds(pit);
        self.0 &= !(0xff << (8 * pit));
        seeds
    }

    /// Adds `seeds` to each of `count` pits, starting at `first`.
    #[inline(always)]
    pub fn sow(&mut self, first: u8, count: u8, seeds: u8) {
        let pits =
            ONE_EACH.unbounded_shr(64 - 8 * u32::from(count)).unbounded_shl(8 * u32::from(first));
        self.0 += pits * u64::from(seeds);
    }

    /// Both rows as one number: in 72 bits for up to six pits of under 64 seeds.
    #[inline(always)]
    pub fn packed_with(self, other: Self) -> u128 {
        if (self.0 | other.0) & 0xffff_c0c0_c0c0_c0c0 != 0 {
            return u128::from(scramble(self.0)) << 64 | u128::from(other.0);
        }
        let six_bits_each = |row: u64| {
            let pairs = row & 0x003f_003f_003f | (row & 0x3f00_3f00_3f00) >> 2;
            u128::from(pairs & 0xfff | (pairs >> 4) & 0xff_f000 | (pairs >> 8) & 0xf_ff00_0000)
        };
        six_bits_each(self.0) << 36 | six_bits_each(other.0)
    }
}
