//! The engine's speed, beside a peer in the same run where there is one. Every answer is checked.
//!
//! `cargo bench --features peers -- NAME` runs one benchmark; docs/performance.md lists them.

mod connect_four;
mod gomoku;
mod solved;
mod tic_tac_toe;

use std::time::{Duration, Instant};

use minimaxd::search::Searcher;
use minimaxd::{BestMove, Position, Query, Setup};
use serde_json::Value;

/// What a worker has by default.
const TABLE_BYTES: usize = 512 << 20;

fn main() {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let searcher = &mut Searcher::new(TABLE_BYTES);
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["tic-tac-toe"] => tic_tac_toe::run(searcher),
        ["gomoku"] => gomoku::run(searcher),
        ["mnk"] => solved::mnk(searcher),
        ["kalah"] => solved::kalah(searcher),
        ["race", file, count] => {
            connect_four::race(searcher, file, count.parse().expect("a count"))
        }
        ["pons", ref files @ ..] => {
            files.iter().for_each(|file| connect_four::score_all(searcher, file))
        }
        _ => println!(
            "benchmarks: tic-tac-toe | gomoku | mnk | kalah | race FILE COUNT | pons FILE..."
        ),
    }
}

/// Opens a position and searches it as a request would, and times both.
fn timed(searcher: &mut Searcher, game: &str, setup: Value, query: Value) -> (BestMove, Duration) {
    let (query, started): (Query, _) = (serde_json::from_value(query).unwrap(), Instant::now());
    let found = Position::open(game, Setup::from_json(setup).unwrap())
        .unwrap()
        .best_move(searcher, &query)
        .unwrap();
    (found, started.elapsed())
}
