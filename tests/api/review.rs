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

#[tokio::test]
async fn no_budget_is_so_small_that_a_move_goes_unsearched() {
    let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
    let moves = grades("chess", json!({"pgn": pgn, "max_nodes": 1})).await;
    assert_eq!((&moves[5]["grade"], &moves[5]["score"]), (&json!("blunder"), &json!(-29998)));
}

#[tokio::test]
async fn moves_past_an_unclaimed_draw_are_graded_like_any_other() {
    let fifty =
        json!({"board": "4k3/8/8/8/8/8/3Q4/4K3 w - - 100 90", "moves": ["Qd7"], "depth": 4});
    assert_eq!(grades("chess", fifty).await[0]["grade"], "blunder");
    let repeated = json!({"pgn": "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Ba6", "depth": 4});
    assert_eq!(grades("chess", repeated).await[10]["grade"], "blunder");
    let dead = json!({"board": "4k3/8/8/8/8/8/8/4K3 w - - 0 1", "moves": ["Kd2"], "depth": 4});
    assert_eq!(grades("chess", dead).await[0]["grade"], "best");
}

#[tokio::test]
async fn a_proven_loss_is_no_blunder_where_all_was_lost() {
    let request =
        json!({"board": "6k1/8/8/8/8/8/1R6/R3K3 b - - 0 1", "moves": ["Kf8"], "depth": 4});
    assert_eq!(grades("chess", request).await[0]["grade"], "good");
}
