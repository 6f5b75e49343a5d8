//! The ids of sessions.

use std::fmt;

use subtle::ConstantTimeEq;

use super::SessionError;
use super::error::secret;
use crate::search::scramble;

/// An id of a session with seats is a secret of 60 bits, which masks the session's key and 16 zeros. So
/// each finds the session with no index, and knowing one tells nothing of another's secret.
const KEY_BITS: u32 = 52;
const ZERO_BITS: u32 = 16;
const MASKED_BITS: u32 = KEY_BITS + ZERO_BITS;

/// Whoever knows an id has its rights, so only [`SessionId::reveal`] writes it whole. A session without
/// seats has one, of 128 random bits, which is also its key in the store.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SessionId(u128);

impl SessionId {
    pub(super) fn fresh() -> Result<Self, SessionError> {
        secret().map(|bytes| Self(u128::from_le_bytes(bytes)))
    }

    /// The key of a new session with seats.
    pub(super) fn fresh_key() -> Result<Self, SessionError> {
        Ok(Self(Self::fresh()?.0 >> (u128::BITS - KEY_BITS)))
    }

    /// A new id of the session with this key.
    pub(super) fn fresh_alias(self) -> Result<Self, SessionError> {
        let secret = Self::fresh()?.0 >> MASKED_BITS;
        Ok(Self(secret << MASKED_BITS | ((self.0 << ZERO_BITS) ^ mask(secret))))
    }

    /// The key of the session with seats that it would belong to, if it has the form of such an id.
    pub fn aliased_key(self) -> Option<Self> {
        let unmasked = (self.0 ^ mask(self.0 >> MASKED_BITS)) & ((1 << MASKED_BITS) - 1);
        (unmasked.trailing_zeros() >= ZERO_BITS).then_some(Self(unmasked >> ZERO_BITS))
    }

    /// Whether it is `known`, in a time that tells nothing of how near it is.
    pub(super) fn is(self, known: &str) -> bool {
        self.reveal().as_bytes().ct_eq(known.as_bytes()).into()
    }

    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self).filter(|id| id.reveal() == text)
    }

    pub fn reveal(self) -> String {
        format!("{:032x}", self.0)
    }
}

fn mask(secret: u128) -> u128 {
    let [high, low] = [1, 2].map(|salt| u128::from(scramble(scramble(salt) ^ secret as u64)));
    (high << 64 | low) >> (u128::BITS - MASKED_BITS)
}

impl fmt::Debug for SessionId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:06x}…", self.0 >> 104)
    }
}
