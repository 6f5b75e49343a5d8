//! Searches on several threads.

use minimaxd::search::Searcher;
use minimaxd::{Position, Query, Setup};
use serde_json::{Value, json};

use crate::support::{Client, Random, items, with};

fn query(fields: Value) -> Query {
    serde_json::from_value(fields).unwrap()
}

/// An unfinished game after that many random moves.
fn random_position(game: &str, rules: &Value, plies: usize, random: &mut Random) -> Position {
    let start = Position::open(game, Setup::from_json(json!({"rules": rules})).unwrap()).unwrap();
    let mut attempt = || {
        let mut position = start.clone();
        for _ in 0..plies {
            position.play(&random.pick(&position.legal_moves()?)).ok()?;
            position.snapshot().to_move?;
        }
        Some(position)
    };
    std::iter::repeat_with(&mut attempt).flatten().next().unwrap()
}

#[test]
fn solved_positions_have_the_same_values_on_any_number_of_threads() {
    let (mut searcher, mut random) = (Searcher::new(8 << 20), Random(1));
    for (game, rules, plies) in [
        ("connect-four", json!({}), 20),
        ("kalah", json!({"pits": 5, "seeds": 3}), 5),
        ("kalah", json!({"seeds": 3, "empty_capture": true}), 12),
        ("tic-tac-toe", json!({"rows": 5, "columns": 5, "in_a_row": 4}), 5),
    ] {
        let mut helped = 0;
        for _ in 0..12 {
            let position = random_position(game, &rules, plies, &mut random);
            let mut analyse = |threads: u16, top| {
                let query = query(json!({"time_ms": 30_000, "threads": threads}));
                let found = position.analysis(&mut searcher, &query, Some(top)).unwrap();
                assert!(found.threads <= threads.into() && found.moves.iter().all(|it| it.exact));
                helped += u32::from(found.threads > 1);
                found.moves.iter().map(|scored| scored.score).collect::<Vec<_>>()
            };
            let alone = analyse(1, 3);
            for (threads, top) in [(2, 3), (4, 1), (8, 1)] {
                assert_eq!(
                    analyse(threads, top),
                    alone[..top.min(alone.len())],
                    "{game} on {threads}"
                );
            }
        }
        assert!(helped > 0, "{game}");
    }
}

#[tokio::test]
async fn every_kind_of_search_takes_idle_workers_and_no_more() {
    let client = Client::with(&["--workers", "3", "--table-mb", "4", "--threads", "2"]);
    for (game, body) in [
        ("chess", json!({"depth": 9})),
        ("gomoku", json!({"moves": [112, 113], "depth": 11})),
        ("backgammon", json!({"dice": [3, 1], "depth": 2})),
        ("connect-four", json!({"algorithm": "mcts", "depth": 60})),
    ] {
        for (asked, ran) in [(json!(1), 1), (Value::Null, 2), (json!(8), 3)] {
            let found = client.best_move(game, with(body.clone(), json!({"threads": asked}))).await;
            assert_eq!(found["threads"], ran, "{game}");
        }
    }
    for body in [json!({"level": 9}), json!({"max_nodes": 50_000})] {
        assert_eq!(
            client.best_move("chess", with(body, json!({"threads": 3}))).await["threads"],
            1
        );
    }
}

#[tokio::test]
async fn the_dice_search_gives_the_same_answer_for_the_same_nodes() {
    let client = Client::with(&["--workers", "4"]);
    let analyse = async |threads: u16| {
        let body = json!({"dice": [4, 2], "depth": 2, "threads": threads});
        let found = client.ask("backgammon", "analysis", body).await.ok();
        (found["moves"].clone(), found["nodes"].clone())
    };
    assert_eq!(analyse(4).await, analyse(1).await);
}

#[tokio::test]
async fn playouts_of_all_threads_are_counted_once() {
    let body = json!({"algorithm": "mcts", "depth": 50, "threads": 4});
    let found = Client::with(&["--workers", "4"]).ask("connect-four", "analysis", body).await.ok();
    let visits: u64 = items(&found["moves"]).iter().map(|it| it["visits"].as_u64().unwrap()).sum();
    assert_eq!(found["playouts"], visits);
    assert!((20_000..22_000).contains(&visits), "{visits}");
}
