//! Pascal Pons's benchmark sets. A line holds the columns played, from 1, and the mover's score on his scale.

use std::time::{Duration, Instant};

use minimaxd::search::Searcher;
use serde_json::json;

use crate::timed;

const AMPLE_MS: u64 = 600_000;

/// Each position's moves, with its score on Pons's scale and on ours.
fn read(file: &str) -> Vec<(String, i32, f64)> {
    let position = |line: &str| {
        let (moves, score) = line.split_once(' ').unwrap();
        let (score, played) = (score.parse::<i32>().unwrap(), moves.len() as i32);
        // The winner wins with its (22 − |score|)th stone.
        let plies = if score > 0 {
            2 * (22 - score - played / 2) - 1
        } else {
            2 * (22 + score - (played + 1) / 2)
        };
        (moves.to_owned(), score, f64::from(score.signum() * (30_000 - plies)))
    };
    std::fs::read_to_string(file).unwrap().lines().map(position).collect()
}

/// Both solvers take each position in turn, from an empty table and with no book. Clearing the peer's table is not timed.
pub fn race(searcher: &mut Searcher, file: &str, count: u32) {
    let (mut peer, mut ours, mut theirs) =
        (connect_four_ai::Solver::empty(), Duration::ZERO, Duration::ZERO);
    for (moves, pons_score, score) in read(file).into_iter().take(count as usize) {
        let (found, time) = timed(
            searcher,
            "connect-four",
            json!({"sequence": moves}),
            json!({"book": false, "time_ms": AMPLE_MS}),
        );
        assert!(found.exact && found.score == Some(score), "{moves}");
        ours += time;
        peer.reset();
        let started = Instant::now();
        assert_eq!(
            i32::from(peer.solve(&connect_four_ai::Position::from_moves(&moves).unwrap())),
            pons_score
        );
        theirs += started.elapsed();
    }
    println!(
        "minimaxd {:.2?}, connect-four-ai {:.2?}: {:.1}× faster",
        ours / count,
        theirs / count,
        theirs.div_duration_f64(ours)
    );
}

/// Every position, with the book.
pub fn score_all(searcher: &mut Searcher, file: &str) {
    let solve = |(moves, _, score): (String, i32, f64)| {
        let (found, time) = timed(
            searcher,
            "connect-four",
            json!({"sequence": moves}),
            json!({"time_ms": AMPLE_MS}),
        );
        assert!(found.exact && found.score == Some(score), "{moves}");
        time
    };
    let times: Vec<_> = read(file).into_iter().map(solve).collect();
    let (mean, quick) = (
        times.iter().sum::<Duration>() / times.len() as u32,
        times.iter().filter(|time| time.as_secs() == 0).count(),
    );
    println!("{file}: all {} exact, mean {mean:.2?}, {quick} within a second", times.len());
}
