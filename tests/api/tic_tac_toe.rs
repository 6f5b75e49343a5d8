use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::{Client, assert_says, items};

const GAME: &str = "tic-tac-toe";
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

type Solved = HashMap<([u8; 9], u8), i32>;

/// A solver that shares nothing with the engine. It fills `solved` with every position that it reaches.
fn solve(board: [u8; 9], mover: u8, solved: &mut Solved) -> i32 {
    if let Some(&score) = solved.get(&(board, mover)) {
        return score;
    }
    let score = if is_won(board) {
        -30000
    } else {
        (0..9).filter_map(|cell| value_of(board, mover, cell, solved)).max().unwrap_or(0)
    };
    solved.insert((board, mover), score);
    score
}

fn is_won(board: [u8; 9]) -> bool {
    LINES.iter().any(|&[a, b, c]| board[a] != b'.' && board[a] == board[b] && board[a] == board[c])
}

fn value_of(mut board: [u8; 9], mover: u8, cell: usize, solved: &mut Solved) -> Option<i32> {
    (std::mem::replace(&mut board[cell], mover) == b'.').then(|| {
        let score = -solve(board, b'X' + b'O' - mover, solved);
        score - score.signum()
    })
}

fn every_position() -> Solved {
    let mut solved = Solved::new();
    for first in *b"XO" {
        solve([b'.'; 9], first, &mut solved);
    }
    solved
}

fn body(board: [u8; 9], mover: u8) -> Value {
    json!({"board": std::str::from_utf8(&board).unwrap(), "to_move": char::from(mover)})
}

#[tokio::test]
async fn every_reachable_position_gets_its_exact_score_and_an_optimal_move() {
    let (client, mut solved) = (Client::new(), every_position());
    assert_eq!(
        solved.keys().map(|key| key.0).collect::<std::collections::HashSet<_>>().len(),
        8533
    );
    for ((board, mover), score) in solved.clone() {
        let found = client.best_move(GAME, body(board, mover)).await;
        if is_won(board) || !board.contains(&b'.') {
            assert_eq!(
                (&found["stopped_by"], &found["best_move"], &found["score"]),
                (&json!("game_over"), &Value::Null, &Value::Null)
            );
            continue;
        }
        assert_eq!((&found["score"], &found["exact"]), (&json!(score), &json!(true)), "{found}");
        assert_eq!(
            value_of(board, mover, found["best_move"].as_u64().unwrap() as usize, &mut solved),
            Some(score),
            "{found}"
        );
        for scored in items(&client.ask(GAME, "analysis", body(board, mover)).await.ok()["moves"]) {
            let value =
                value_of(board, mover, scored["move"].as_u64().unwrap() as usize, &mut solved);
            assert_eq!(
                (&scored["score"], &scored["exact"]),
                (&json!(value), &json!(true)),
                "{found}"
            );
        }
    }
}

#[tokio::test]
async fn every_unreachable_position_is_refused_with_a_reason() {
    let (client, solved) = (Client::new(), every_position());
    for code in 0..3_usize.pow(9) {
        let board = std::array::from_fn(|cell| b".XO"[code / 3_usize.pow(cell as u32) % 3]);
        for mover in b"XO".iter().copied().filter(|&mover| !solved.contains_key(&(board, mover))) {
            assert!(
                client
                    .ask(GAME, "position", body(board, mover))
                    .await
                    .problem(422, "impossible_board")["reason"]
                    .is_string()
            );
        }
    }
}

#[tokio::test]
async fn the_textbook_searches_visit_the_textbook_node_counts() {
    for (algorithm, nodes) in
        [("minimax", 549_946), ("negamax", 549_946), ("first_win", 94_978), ("alpha_beta", 20_866)]
    {
        let found =
            Client::new().best_move(GAME, json!({"algorithm": algorithm, "time_ms": 30_000})).await;
        assert_eq!(
            (&found["nodes"], &found["score"], &found["exact"]),
            (&json!(nodes), &json!(0), &json!(true)),
            "{algorithm}"
        );
    }
}

#[tokio::test]
async fn first_win_proves_a_win_but_not_its_distance() {
    let found = Client::new()
        .best_move(GAME, json!({"board": "XXOOX.O..", "to_move": "X", "algorithm": "first_win"}))
        .await;
    assert_eq!(
        (&found["best_move"], &found["exact"], &found["outcome"]["winner"]),
        (&json!(5), &json!(false), &json!("X"))
    );
}

#[tokio::test]
async fn known_traps_get_the_right_move() {
    for (board, to_move, best) in [
        (json!("XXOOX.O.."), "X", &[7, 8][..]),
        (json!(".X...XOOX"), "O", &[2]),
        (json!("XX.OO...."), "X", &[2]),
        (json!("XX.OO...."), "O", &[5]),
        (json!(["O", 1, "X", "X", 4, "X", 6, "O", "O"]), "X", &[4]),
        (json!("    X    "), "O", &[0, 2, 6, 8]),
    ] {
        let found =
            Client::new().best_move(GAME, json!({"board": board, "to_move": to_move})).await;
        assert!(best.contains(&found["best_move"].as_u64().unwrap()), "{found}");
    }
}

#[tokio::test]
async fn each_impossible_board_has_its_own_reason() {
    let client = Client::new();
    for (request, reason) in [
        (json!({"board": "XXX...OOO"}), "two_winners"),
        (json!({"board": "XOX.X...."}), "too_many_stones"),
        (json!({"board": "XXXOO.OO."}), "played_after_win"),
        (json!({"board": ["XXX.", "OO.O", "XXX.", "O.O."]}), "played_after_win"),
        (json!({"board": "X........", "to_move": "X"}), "wrong_turn"),
    ] {
        assert_eq!(
            client.ask(GAME, "position", request).await.problem(422, "impossible_board")["reason"],
            reason
        );
    }
    assert_eq!(client.position(GAME, json!({"board": "XOXOXOXOX"})).await["status"]["winner"], "X");
}

#[tokio::test]
async fn every_board_form_reads_the_same() {
    let client = Client::new();
    for board in [
        json!(["XO.", "...", "..X"]),
        json!([["X", "O", ""], ["", "", ""], ["", "", "X"]]),
        json!(["x", "o", null, null, null, null, null, null, "x"]),
        json!(["X", "O", 2, 3, 4, 5, 6, 7, "X"]),
        json!(["X", "O", "3", "4", "5", "6", "7", "8", "X"]),
        json!([[1, 2, 0], [0, 0, 0], [0, 0, 1]]),
        json!([1, -1, 0, 0, 0, 0, 0, 0, 1.0]),
        json!(["120", "000", "001"]),
        json!("XO-/---/--X"),
        json!("XO_|___|__X"),
        json!("XO \r\n   \r\n  X\r\n"),
        json!("XO......X"),
    ] {
        let position = client.position(GAME, json!({"board": board})).await;
        assert_eq!(
            (&position["board"], &position["to_move"]),
            (&json!(["XO.", "...", "..X"]), &json!("O")),
            "{board}"
        );
    }
}

#[tokio::test]
async fn a_board_that_could_be_read_two_ways_is_refused() {
    let client = Client::new();
    for board in [
        json!("XX.OO...."),
        json!([0, 1, null, null, null, null, null, null, null]),
        json!([1, 2, -1, 1, 0, 0, 0, 0, 0]),
        json!("X0......."),
    ] {
        client
            .ask(GAME, "best-move", json!({"board": board}))
            .await
            .problem(422, "ambiguous_board");
    }
    assert_says(
        &client
            .ask(GAME, "position", json!({"board": ["XO.", ".", "..."]}))
            .await
            .problem(422, "invalid_board"),
        "row 1",
    );
}

#[tokio::test]
async fn the_first_player_wins_and_draws_the_solved_sizes() {
    for (rows, columns, in_a_row, winner) in [
        (4, 4, 4, None),
        (5, 5, 4, None),
        (4, 3, 3, Some("X")),
        (4, 4, 3, Some("X")),
        (6, 5, 4, Some("X")),
    ] {
        let rules = json!({"rows": rows, "columns": columns, "in_a_row": in_a_row});
        let found =
            Client::new().best_move(GAME, json!({"rules": rules, "max_nodes": 20_000_000})).await;
        assert_eq!(
            (&found["exact"], found["outcome"]["winner"].as_str()),
            (&json!(true), winner),
            "{rules}"
        );
    }
}
