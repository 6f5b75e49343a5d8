//! Whole games: a session's rules of play, its stored form, and the stores that keep it.

mod access;
mod advisers;
mod clock;
mod driver;
mod error;
mod events;
mod follow;
mod id;
mod luck;
mod record;
mod replay;
mod seats;
mod service;
mod session;
mod start;
pub(crate) mod store;
mod view;

pub(crate) use access::{Action, Role};
pub(crate) use clock::GameClock;
pub(crate) use error::SessionError;
pub(crate) use events::Hub;
pub(crate) use follow::Event;
pub(crate) use id::SessionId;
pub(crate) use record::{EngineSettings, HistoryEntry, NewSession, Record};
pub(crate) use seats::{Player, Seat, Seats, SeatsForm};
pub(crate) use service::Sessions;
pub(crate) use session::{Played, Session, Thinker};
pub(crate) use view::{Rendered, SessionView};
