use serde_json::{Value, json};

use crate::support::{Client, Random};

#[path = "../plain/gomoku.rs"]
mod plain;

const GAME: &str = "gomoku";

async fn best_move(board: &plain::Board, max_nodes: u64) -> Value {
    Client::new().best_move(GAME, json!({"board": board.text(), "to_move": char::from(board.mover), "max_nodes": max_nodes})).await
}

#[tokio::test]
async fn six_in_a_row_wins_only_if_overlines_do() {
    for (overline_wins, state) in [(true, "won"), (false, "in_progress")] {
        let request = json!({"rules": {"overline_wins": overline_wins}, "moves": [0, 30, 1, 62, 2, 94, 4, 126, 5, 200, 3]});
        assert_eq!(Client::new().position(GAME, request).await["status"]["state"], state);
    }
}

#[tokio::test]
async fn wins_by_continuous_fours_are_found_and_open_threes_answered() {
    let (mut random, mut wins, mut threes) = (Random(3), 0, 0);
    while wins < 12 || threes < 12 {
        let board = plain::Board::scattered(24 + random.below(16), |limit| random.below(limit));
        match board.shortest_win(11) {
            Some(plies) if plies >= 7 && wins < 12 => {
                wins += 1;
                assert!(
                    best_move(&board, 60_000).await["score"].as_u64().unwrap()
                        >= 30000 - u64::from(plies),
                    "{}",
                    board.text()
                );
            }
            None if threes < 12 && board.passed().shortest_win(3).is_some() => {
                threes += 1;
                let found = best_move(&board, 10_000).await;
                let is_answered = board
                    .after(found["best_move"].as_u64().unwrap() as usize)
                    .shortest_win(3)
                    .is_none();
                assert!(is_answered || !found["outcome"].is_null(), "{found}");
            }
            _ => {}
        }
    }
}

#[tokio::test]
async fn a_claimed_win_holds_against_every_defence() {
    let (client, mut random, mut checked) = (Client::new(), Random(4), 0);
    while checked < 3 {
        let board = plain::Board::scattered(20, |limit| random.below(limit));
        let found = best_move(&board, 5_000).await;
        let score = found["score"].as_i64().unwrap();
        if !(29_991..=29_995).contains(&score) || board.shortest_win(9).is_some() {
            continue;
        }
        checked += 1;
        let mut next = found["next"].clone();
        for defence in
            crate::support::items(&client.position(GAME, next.clone()).await["legal_moves"])
        {
            (next["moves"], next["max_nodes"], next["depth"]) =
                (json!([defence]), json!(200_000), json!(30000 - score - 2));
            assert!(
                client.best_move(GAME, next.clone()).await["score"].as_i64().unwrap() >= score + 2,
                "{next}"
            );
        }
    }
}

#[tokio::test]
async fn the_first_stone_goes_in_the_centre() {
    assert_eq!(Client::new().best_move(GAME, json!({"depth": 3})).await["best_move"], 112);
}
