//! Session ids.

use std::fmt;

use super::SessionError;
use super::error::secret;

/// 128 random bits. Whoever knows them controls the session, so only [`SessionId::reveal`] writes them whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SessionId(u128);

impl SessionId {
    pub(super) fn fresh() -> Result<Self, SessionError> {
        secret().map(|bytes| Self(u128::from_le_bytes(bytes)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self).filter(|id| id.reveal() == text)
    }

    pub fn reveal(self) -> String {
        format!("{:032x}", self.0)
    }
}

impl fmt::Debug for SessionId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:06x}…", self.0 >> 104)
    }
}
