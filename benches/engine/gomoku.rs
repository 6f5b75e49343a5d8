//! Threats on 15×15, on generated positions that a plain prover has checked.

use std::time::Duration;

use minimaxd::search::Searcher;
use serde_json::{Value, json};

use crate::timed;

#[path = "../../tests/plain/gomoku.rs"]
mod plain;

/// Positions for each length of win.
const EACH: usize = 20;
const OPEN_THREES: usize = 200;

pub fn run(searcher: &mut Searcher) {
    let mut state = 1_u64;
    let mut below = move |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let mut search = |board: &plain::Board, limits: Value| {
        timed(
            searcher,
            "gomoku",
            json!({"board": board.text(), "to_move": char::from(board.mover)}),
            limits,
        )
    };
    let (mut wins, mut slowest) = ([0; 8], Duration::ZERO);
    let (mut threes, mut proven, mut fours) = (0, 0, 0);
    while wins[1..].iter().any(|&count| count < EACH) || threes < OPEN_THREES {
        let board = plain::Board::scattered(20 + below(40), &mut below);
        match board.shortest_win(15) {
            Some(plies) if wins[plies as usize / 2] < EACH => {
                wins[plies as usize / 2] += 1;
                // The search goes on for a faster win while it has time, so find the least budget that is enough.
                let mut budgets = (8..22)
                    .map(|bits| search(&board, json!({"max_nodes": 1 << bits, "time_ms": 1000})));
                let (_, time) = budgets
                    .find(|(found, _)| found.score >= Some(f64::from(30_000 - plies)))
                    .unwrap_or_else(|| panic!("missed {}", board.text()));
                slowest = slowest.max(time);
            }
            None if threes < OPEN_THREES && board.passed().shortest_win(3).is_some() => {
                threes += 1;
                let (found, _) = search(&board, json!({"time_ms": 100}));
                let blocks = |cell: usize| board.after(cell).shortest_win(3).is_none();
                if found.outcome.is_some() {
                    proven += 1;
                } else if !blocks(found.best_move.unwrap().as_u64().unwrap() as usize) {
                    // A four of its own may come first only if every block loses.
                    for cell in board.empty_cells().filter(|&cell| blocks(cell)) {
                        let (reply, _) = search(&board.after(cell), json!({"time_ms": 100}));
                        assert!(reply.score > Some(20_000.0), "unanswered in {}", board.text());
                    }
                    fours += 1;
                }
            }
            _ => {}
        }
    }
    println!(
        "{} wins by fours of 3 to 15 plies all found, the slowest in {slowest:.1?}",
        wins.iter().sum::<usize>()
    );
    println!(
        "{threes} open threes: {} blocked, {proven} with the result proven, {fours} met by a four as every block loses",
        threes - proven - fours
    );
}
