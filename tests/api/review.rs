use serde_json::{Value, json};

use crate::support::{Client, items};

async fn grades(game: &str, request: Value) -> Vec<Value> {
    items(&Client::new().ask(game, "review", request).await.ok()["moves"]).to_vec()
}

#[tokio::test]
async fn a_move_that_changes_the_result_is_a_blunder_and_a_slower_win_is_not() {
    // O's edge loses. X then forks, dawdles over its win, and wins all the same.
    let moves = grades("tic-tac-toe", json!({"moves": [4, 1, 0, 8, 6, 2, 5], "depth": 9})).await;
    let graded: Vec<_> = moves.iter().map(|graded| graded["grade"].as_str().unwrap()).collect();
    assert_eq!(graded, ["best", "blunder", "best", "best", "best", "best", "blunder"]);
    let expected = json!({"side": "O", "move": 1, "score": -29994, "best_score": 0, "exact": true});
    assert!(
        expected.as_object().unwrap().iter().all(|(field, value)| moves[1][field] == *value),
        "{}",
        moves[1]
    );
    let slower = grades(
        "tic-tac-toe",
        json!({"board": "XXOOX.O..", "to_move": "X", "moves": [5], "depth": 9}),
    )
    .await;
    assert_eq!(slower[0]["grade"], "good");
}

#[tokio::test]
async fn kalah_is_graded_by_seeds_for_the_side_that_moved() {
    let request = json!({"rules": {"pits": 4, "seeds": 3}, "moves": [1, 0, 0], "time_ms": 30_000});
    let moves = grades("kalah", request).await;
    assert_eq!(
        moves.iter().map(|graded| graded["side"].as_str().unwrap()).collect::<Vec<_>>(),
        ["south", "south", "north"]
    );
    assert_eq!((&moves[0]["best_score"], &moves[1]["best_score"]), (&json!(6), &moves[0]["score"]));
    assert_eq!(moves[2]["best_score"].as_i64(), moves[1]["score"].as_i64().map(|score| -score));
}
