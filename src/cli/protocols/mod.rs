//! The text protocols by which other programs drive an engine.

pub(super) mod gtp;
pub(super) mod uci;
