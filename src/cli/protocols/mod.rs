//! The text protocols by which other programs drive an engine.

pub(super) mod uci;
