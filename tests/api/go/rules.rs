//! Go's boards, moves and endings.

use serde_json::{Value, json};

use crate::support::{Client, assert_says, items, path_of, with};

/// White has just taken B1.
fn ko() -> Value {
    json!({"rules": {"size": 5}, "moves": "A2 B2 B1 C1 E5 A1"})
}

#[tokio::test]
async fn a_refusal_says_which_rule_forbids_the_move() {
    let client = Client::new();
    for (size, moves, why) in [
        (5, "A2 B2 B1 C1 E5 A1 B1", "ko at once"),
        (5, "A2 E5 B1 A1", "suicide"),
        (2, "A1 B2 B1 A2 A1 B1 A1", "superko"),
        (9, "E5 E5", "taken"),
        (9, "I5", "no column I"),
        (9, "K5", "off the 9×9 board"),
        (9, "resign", "a point from A1 to J9"),
        (9, "pass pass E5", "the game is over"),
    ] {
        let request = json!({"rules": {"size": size}, "moves": moves});
        assert_says(&client.ask("go", "position", request).await.problem(422, "illegal_move"), why);
    }
}

#[tokio::test]
async fn a_position_carries_its_ko_and_passes_through_replies_and_records() {
    let client = Client::new();
    let position = client.position("go", ko()).await;
    assert_eq!((&position["ko"], &position["passes"]), (&json!("B1"), &json!(0)));
    assert!(!items(&position["legal_moves"]).contains(&json!("B1")));
    assert_eq!(client.position("go", position.clone()).await, position);
    assert_eq!(
        client.position("go", with(position.clone(), json!({"to_move": null}))).await,
        position
    );

    let free = client.position("go", with(position.clone(), json!({"ko": null}))).await;
    let retake = json!({"row": 4, "column": 1, "captures": ["A1"]});
    assert!(items(&free["legal_move_details"]).contains(&retake));

    let passed = client.position("go", with(position.clone(), json!({"moves": ["pass"]}))).await;
    assert_eq!((passed.get("ko"), &passed["passes"]), (Some(&Value::Null), &json!(1)));
    for start in [position, passed] {
        let request = with(start.clone(), json!({"game": "go", "engine": {"plays": "none"}}));
        let session = client.start(request).await;
        let resumed =
            client.start(client.get(&format!("{}/record", path_of(&session))).await.ok()).await;
        for field in ["ko", "passes"] {
            assert_eq!(client.get(&path_of(&resumed)).await.ok()["position"][field], start[field]);
        }
    }
}

#[tokio::test]
async fn two_passes_end_the_game_and_under_tromp_taylor_the_board_counts_as_it_stands() {
    let client = Client::new();
    let board = json!([".X.O.", ".X.O.", ".X.OX", "XX.O.", ".XXO."]);
    for (komi, state, winner, margin) in [
        (7.5, "won", json!("white"), json!(-0.5)),
        (7.0, "drawn", Value::Null, json!(0)),
        (-2.0, "won", json!("black"), json!(9)),
    ] {
        let request = json!({"board": board, "to_move": "W", "rules": {"komi": komi, "scoring": "tromp_taylor"}, "moves": "pass PASS"});
        let position = client.position("go", request).await;
        let status = &position["status"];
        assert_eq!(
            (&status["state"], &status["winner"], &status["margin"]),
            (&json!(state), &winner, &margin)
        );
        assert_eq!(
            (&status["reason"], &status["area"]),
            (&json!("passes"), &json!({"black": 12, "white": 5}))
        );
        assert_eq!(client.position("go", position.clone()).await, position);
    }
}

#[tokio::test]
async fn boards_and_moves_are_read_as_people_write_them() {
    let client = Client::new();
    let clean = client.position("go", json!({"rules": {"size": 4}, "moves": ["B3", "C2"]})).await;
    for moves in [
        json!("b3 c2"),
        json!("1. B3 2. C2"),
        json!([{"row": 1, "column": 1}, [2, 2]]),
        json!("(1, 1), (2, 2)"),
    ] {
        let request = json!({"rules": {"board_size": "4x4", "komi": "7,5"}, "moves": moves});
        assert_eq!(client.position("go", request).await, clean);
    }
    for board in [
        json!("..../.B../..W./...."),
        json!(["+ + + +", "+ ● + +", "+ + ○ +", "+ + + +"]),
        json!([[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 0]]),
        json!([["", "", "", ""], ["", "black", "", ""], ["", "", "White", ""], ["", "", "", ""]]),
        json!(" 4 . . . .\r\n 3 . X . .\r\n 2 . . O .\r\n 1 . . . .\r\n   A B C D\r\n"),
        json!(
            "   A B C D\n 4 . . . . 4\n 3 . X + . 3\n 2 . . O . 2     WHITE (O) has captured 0 stones\n 1 . . . . 1     BLACK (X) has captured 0 stones\n   A B C D"
        ),
    ] {
        assert_eq!(client.position("go", json!({"board": board, "to_move": "b"})).await, clean);
    }
}

#[tokio::test]
async fn what_cannot_be_a_position_is_refused_with_its_cause() {
    let client = Client::new();
    let in_ko = client.position("go", ko()).await;
    for (request, code, why) in [
        (json!({"board": ["XO.", "O..", "..."]}), "impossible_board", "A3 has no liberty"),
        (json!({"board": ["X..", "...", "..."]}), "ambiguous_board", "set to_move"),
        (json!({"board": ["...", "..."]}), "invalid_board", "square"),
        (json!({"board": ["..", ".."], "rules": {"size": 3}}), "invalid_board", "rules.size is 3"),
        (json!({"rules": {"size": 20}}), "invalid_value", "from 2 to 19"),
        (json!({"rules": {"komi": 6.3}}), "invalid_value", "or a half"),
        (json!({"rules": {"komi": "1,000"}}), "invalid_value", "or a half"),
        (json!({"rules": {"handicap": 1}}), "invalid_value", "from 2 to 9"),
        (json!({"rules": {"size": 5, "handicap": 2}}), "invalid_value", "no fixed handicap"),
        (json!({"moves": "E5", "dead": ["E5"]}), "invalid_value", "two passes"),
        (json!({"moves": "E5 pass pass", "dead": ["E4"]}), "invalid_value", "no stone there"),
        (json!({"passes": 3}), "invalid_value", "from 0 to 2"),
        (with(in_ko.clone(), json!({"ko": "C3"})), "invalid_value", "just lost one stone"),
        (with(in_ko.clone(), json!({"to_move": "white"})), "invalid_value", "just lost one stone"),
        (with(in_ko, json!({"passes": 1})), "invalid_value", "was a pass"),
    ] {
        assert_says(&client.ask("go", "position", request).await.problem(422, code), why);
    }
    let refusal = client.ask("gomoku", "position", json!({"passes": 1})).await;
    assert_says(&refusal.problem(422, "invalid_value"), "takes no passes");
}
