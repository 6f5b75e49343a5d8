//! The text protocols by which other programs drive an engine.

pub(super) mod gomocup;
pub(super) mod gtp;
pub(super) mod uci;
