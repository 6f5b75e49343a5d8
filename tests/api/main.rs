//! The service as its clients see it. One binary, since each takes a while to link.

mod agreement;
mod as_written;
mod backgammon;
mod batch;
mod bench;
mod chess;
mod choices;
mod clocks;
mod connect_four;
mod cube;
mod decision_rules;
mod decisions;
mod docs;
mod every_game;
mod exercises;
mod general;
mod go;
mod gomocup;
mod gomoku;
mod guards;
mod hosts;
mod kalah;
mod levels;
mod load;
#[cfg(all(unix, feature = "scripts"))]
mod matches;
mod multiplayer;
mod openapi;
mod parsers;
mod pictures;
mod process;
mod program;
mod redis_faults;
mod redis_server;
#[path = "../fixtures/release-2/rust/mod.rs"]
mod release_2_rust;
mod releases;
mod review;
#[cfg(feature = "scripts")]
mod scripts;
mod seats;
mod service;
mod sessions;
mod stores;
mod support;
mod thirteen;
mod threads;
mod tic_tac_toe;
mod trees;
