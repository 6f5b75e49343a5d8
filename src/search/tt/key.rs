//! The keys of positions.

/// Names a position in the table.
///
/// All 76 bits are checked on a hit, so a position that fits in them is never taken for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    low: u64,
    high: u16,
}

impl Key {
    pub(super) const HIGH_BITS: u32 = 12;

    /// The key for `bits`: those very bits if they fit in 76, or else a hash of them.
    #[inline(always)]
    pub fn new(bits: u128) -> Self {
        let overflow = (bits >> (64 + Self::HIGH_BITS)) as u64;
        let high = (bits >> 64) as u16 & ((1 << Self::HIGH_BITS) - 1);
        Self { low: bits as u64 ^ if overflow == 0 { 0 } else { scramble(overflow) }, high }
    }

    /// A hash of this key and then `other`.
    pub(in crate::search) fn mixed(self, other: Self) -> Self {
        let high = u64::from(self.high) << 16 | u64::from(other.high) | 1 << 32;
        Self { low: scramble(scramble(self.low ^ scramble(high)) ^ other.low), high: other.high }
    }

    /// A bijective hash of the low bits, which a slot stores. Its upper half picks the bucket.
    #[inline(always)]
    pub(in crate::search) fn lock(self) -> u64 {
        (self.low ^ (self.low >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The bits that no slot stores.
    #[inline(always)]
    pub(super) fn high(self) -> usize {
        self.high.into()
    }

    /// An eight-bit hash.
    #[inline(always)]
    pub(in crate::search) fn byte(self) -> u8 {
        (self.low.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
    }
}

/// A bijection that spreads every input bit over the output (SplitMix64's finaliser).
pub(crate) const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
