//! Feeds every parser: no input may panic, and whatever is accepted must be written in a form that reads back.
//!
//! An input is a request's JSON, or else plain text that is tried as a board, a move and a whole game.

#![no_main]

use minimaxd::teaching::{TraceOptions, solve_table, solve_tree};
use minimaxd::{Position, Setup};
use serde_json::{Value, json};

const GAMES: [&str; 7] = ["tic-tac-toe", "gomoku", "connect-four", "kalah", "chess", "backgammon", "go"];

fn open(game: &str, request: Value) -> Option<Position> {
    Position::open(game, Setup::from_json(request).ok()?).ok()
}

fn check(game: &str, request: &Value) {
    let Some(position) = open(game, request.clone()) else { return };
    let written = json!(position.snapshot());
    let read_back = open(game, written.clone()).expect("a reply can be posted back");
    assert_eq!(read_back.snapshot().board, written["board"]);
    for legal in position.legal_moves().into_iter().flatten().take(8) {
        assert_eq!(position.clone().play(&legal), Ok(legal));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let requests = match text.parse::<Value>() {
        Ok(json) => {
            if let Ok(trace) = solve_tree(json.clone(), TraceOptions::default()) {
                drop((trace.svg(), trace.dot()));
            }
            drop(solve_table(json!({"payoffs": json})));
            vec![json]
        }
        Err(_) => vec![
            json!({"board": text}),
            json!({"moves": text.split(';').collect::<Vec<_>>()}),
            json!({"board": text.lines().collect::<Vec<_>>()}),
            json!({"moves": text}),
            json!({"pgn": text}),
            json!({"mat": text}),
            json!({"mat": text, "rules": {"cube": true}}),
            json!({"board": text, "rules": {"cube": true}}),
            json!({"sgf": text}),
            json!({"sequence": text}),
        ],
    };
    for game in GAMES {
        requests.iter().for_each(|request| check(game, request));
    }
});
