//! Games whose values are known, solved from the start under the default cap on time.

use minimaxd::search::Searcher;
use serde_json::{Value, json};

use crate::timed;

fn solve(searcher: &mut Searcher, game: &str, rules: &Value) -> f64 {
    let (found, time) = timed(searcher, game, json!({"rules": rules}), json!({"time_ms": 30_000}));
    println!("{rules}: {:?} in {time:.2?}, {} nodes", found.score, found.nodes);
    assert!(found.exact);
    found.score.unwrap()
}

pub fn mnk(searcher: &mut Searcher) {
    for (rows, columns, k, first_wins) in [
        (3, 3, 3, false),
        (4, 3, 3, true),
        (4, 4, 3, true),
        (4, 4, 4, false),
        (5, 5, 4, false),
        (6, 5, 4, true),
    ] {
        let score = solve(
            searcher,
            "tic-tac-toe",
            &json!({"rows": rows, "columns": columns, "in_a_row": k}),
        );
        assert!(if first_wins { score > 0.0 } else { score == 0.0 });
    }
}

/// The margins with empty capture are from Irving, Donkers and Uiterwijk, "Solving Kalah" (2000); the others from an independent solver.
pub fn kalah(searcher: &mut Searcher) {
    let margins: [(u8, bool, &[i32]); 6] = [
        (4, true, &[2, 6, 8, 2, 2, 0]),
        (4, false, &[2, 6, 6, 2, 4, 0]),
        (5, true, &[0, 0, 8, 12]),
        (5, false, &[0, 2, 6, 10]),
        (6, true, &[2, 10, 2, 10]),
        (6, false, &[2, 6, 2, 8]),
    ];
    for (pits, empty_capture, margins) in margins {
        for (seeds, &margin) in (1..).zip(margins) {
            assert_eq!(
                solve(
                    searcher,
                    "kalah",
                    &json!({"pits": pits, "seeds": seeds, "empty_capture": empty_capture})
                ),
                f64::from(margin)
            );
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "{}",
        status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or("peak memory unknown")
    );
}
