//! The service as its clients see it. One binary, since each takes a while to link.

mod agreement;
mod as_written;
mod backgammon;
mod bench;
mod chess;
mod connect_four;
mod decisions;
mod docs;
mod every_game;
mod go;
mod gomoku;
mod guards;
mod hosts;
mod kalah;
mod load;
mod openapi;
mod parsers;
mod process;
mod program;
mod redis_faults;
mod redis_server;
mod releases;
mod review;
#[cfg(feature = "scripts")]
mod scripts;
mod service;
mod sessions;
mod stores;
mod support;
mod tic_tac_toe;
mod trees;
