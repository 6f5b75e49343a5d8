//! Whole games: a session's rules of play, its stored form, and the stores that keep it.

mod error;
mod events;
mod follow;
mod id;
mod luck;
mod record;
mod replay;
mod service;
mod session;
mod start;
pub(crate) mod store;

pub(crate) use error::SessionError;
pub(crate) use events::Hub;
pub(crate) use follow::Event;
pub(crate) use id::SessionId;
pub(crate) use record::{EngineSettings, HistoryEntry, NewSession, Record};
pub(crate) use service::{Rendered, SessionView, Sessions};
pub(crate) use session::{Played, Session, Thinker};
