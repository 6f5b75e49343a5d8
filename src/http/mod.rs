//! The HTTP service. Handlers read a request, hand it to the engine or the sessions, and know no game.

mod accept;
mod app;
mod body;
mod config;
mod connection;
mod context;
mod games;
mod guards;
mod host;
mod housekeeping;
mod layers;
mod observe;
mod openapi;
mod operations;
mod pages;
mod params;
mod problem;
mod reply;
mod review;
mod routes;
#[cfg(feature = "scripts")]
mod scripts;
mod server;
mod sessions;
mod sizing;
mod streaming;
mod teaching;

pub(crate) use body::MAX_BODY_BYTES;
pub(crate) use config::{Config, Listen, LogFormat};
pub(crate) use games::{AnalysisRequest, PositionWithMoves, Search, SearchRequest};
pub(crate) use problem::{Code, Problem};
pub(crate) use review::ReviewRequest;
pub use routes::router;
pub(crate) use server::{serve, stop_signal};
