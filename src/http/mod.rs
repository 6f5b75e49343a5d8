//! The HTTP service. Handlers read a request, hand it to the engine or the sessions, and know no game.

mod app;
mod body;
mod config;
mod games;
mod guards;
mod observe;
mod openapi;
mod operations;
mod pages;
mod problem;
mod server;
mod sessions;
mod streaming;
mod teaching;

pub use app::router;
pub(crate) use config::{Config, Listen, LogFormat};
pub(crate) use server::serve;
