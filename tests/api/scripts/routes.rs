//! A script has all that a built-in game has.

use axum::http::Request;
use serde_json::json;

use super::{EXAMPLES, examples, serving, sticks};
use crate::support::{Random, assert_says, items, path_of, with};

const NAMES: [&str; 5] = ["checkers", "nim", "pig", "reversi", "ultimate-tic-tac-toe"];

#[tokio::test]
async fn every_example_works_on_every_route_with_every_algorithm() {
    let client = examples();
    for name in NAMES {
        let game = client.get(&format!("/v1/games/{name}")).await.ok();
        let start = client.position(name, json!({})).await;
        assert!(game["description"].is_string() && start["view"].is_array(), "{game}");
        for algorithm in items(&game["algorithms"]) {
            let request = with(start.clone(), json!({"algorithm": algorithm, "depth": 2}));
            let found = client.best_move(name, request.clone()).await;
            let analysis = client.ask(name, "analysis", request.clone()).await.ok();
            assert!(items(&start["legal_moves"]).contains(&found["best_move"]), "{found}");
            assert_eq!(items(&analysis["moves"]).len(), items(&start["legal_moves"]).len());
            if algorithm != "auto" && algorithm != "mcts" {
                let trace = client.ask(name, "trace", request.clone()).await.ok();
                assert_eq!(trace["nodes"], found["nodes"]);
                assert!(
                    (trace["value"].as_f64().unwrap() - found["score"].as_f64().unwrap()).abs()
                        < 1e-7
                );
            }
            for max_nodes in [1, 30] {
                let found = client
                    .best_move(name, json!({"algorithm": algorithm, "max_nodes": max_nodes}))
                    .await;
                assert_eq!(
                    (&found["nodes"], &found["stopped_by"]),
                    (&json!(max_nodes), &json!("nodes")),
                    "{name} {algorithm}"
                );
            }
        }
    }
}

#[tokio::test]
async fn a_client_with_no_rules_plays_each_example_to_the_end_and_resumes_it() {
    let (client, mut random) = (examples(), Random(2));
    for name in NAMES {
        let mut session = client
            .start(json!({"game": name, "dice_seed": 1, "engine": {"level": 2, "seed": 1}}))
            .await;
        while session["position"]["status"]["state"] == "in_progress" {
            session = client.play(&session, random.pick(items(&session["legal_moves"]))).await;
        }
        let review = client.act(&session, "review", json!({"depth": 1})).await.ok();
        let choices = items(&session["history"]).iter().filter(|entry| entry["side"] != "chance");
        assert_eq!(items(&review["moves"]).len(), choices.count());
        let resumed =
            client.start(client.get(&format!("{}/record", path_of(&session))).await.ok()).await;
        assert_eq!(
            (&resumed["position"], &resumed["history"]),
            (&session["position"], &session["history"])
        );
    }
}

#[tokio::test]
async fn with_no_estimate_a_small_game_is_solved_and_a_large_one_sampled() {
    let found = serving(&sticks("")).best_move("mine", json!({"max_nodes": 100_000})).await;
    assert_eq!(
        (&found["best_move"], &found["score"], &found["exact"]),
        (&json!(1), &json!(29_989), &json!(true))
    );
    assert_eq!(found.get("playouts"), None);

    // The script alone, without its network.
    let large = std::fs::read_to_string(format!("{EXAMPLES}/ultimate-tic-tac-toe.js")).unwrap();
    let (client, path) = (serving(&large), "/v1/games/mine/best-move");
    let mut events = client.events(Request::post(path), json!({"level": 3}).to_string()).await;
    for (name, playouts) in [("progress", 8), ("progress", 32), ("result", 32)] {
        let event = events.next().await.unwrap();
        assert_eq!((event.name.as_str(), &event.data["playouts"]), (name, &json!(playouts)));
    }
}

#[tokio::test]
async fn moves_are_compared_by_value_and_rules_and_boards_are_checked() {
    let client = examples();
    let after = client
        .position("nim", json!({"rules": {"heaps": [2]}, "moves": [{"take": 1.0, "heap": 0}]}))
        .await;
    assert_eq!(after["legal_move_details"], json!([{"cells": [[0, 0]], "name": "1 from heap 1"}]));
    assert_eq!(
        (&after["to_move"], &after["rules"]),
        (&json!("second"), &json!({"heaps": [2], "misere": false}))
    );
    let refused = [
        (json!({"moves": [{"heap": 0, "take": 9}]}), "illegal_move", "the legal moves are"),
        (json!({"rules": {"heap": [1]}}), "unknown_field", "did you mean \"heaps\""),
        (json!({"rules": {"heaps": 3}}), "invalid_value", "rules.heaps must be an array"),
        (
            json!({"board": {"heaps": [-1], "turn": 0}}),
            "invalid_board",
            "heaps must be whole numbers",
        ),
        (json!({"to_move": "second"}), "impossible_board", "set it to \"first\""),
    ];
    for (body, code, words) in refused {
        assert_says(&client.ask("nim", "position", body).await.problem(422, code), words);
    }
}

#[tokio::test]
async fn a_third_occurrence_is_a_draw_whatever_the_order_of_keys_and_the_key() {
    let idle = "moves: () => [0], play: (s) => ({ turn: 1 - s.turn, left: s.left }), key: () => 0";
    let client = serving(&sticks(idle));
    let status = async |plies| {
        client.position("mine", json!({"moves": vec![0; plies]})).await["status"].clone()
    };
    assert_eq!(status(3).await["state"], "in_progress");
    assert_eq!(status(4).await, json!({"state": "drawn", "reason": "repetition"}));
    client.ask("mine", "position", json!({"moves": vec![0; 5]})).await.problem(422, "illegal_move");
    assert_eq!(client.ask("mine", "trace", json!({"moves": [0]})).await.ok()["nodes"], 4);
}

#[tokio::test]
async fn luck_is_a_mover_of_its_own() {
    let client = examples();
    let rolling = client.position("pig", json!({"moves": ["roll"]})).await;
    assert_eq!(
        (&rolling["to_move"], &rolling["legal_moves"]),
        (&json!("chance"), &json!([1, 2, 3, 4, 5, 6]))
    );
    assert_eq!(rolling["legal_move_details"][0], json!({"probability": 1.0 / 6.0}));
    let refusal =
        client.ask("pig", "best-move", rolling.clone()).await.problem(422, "invalid_value");
    assert_says(&refusal, "luck moves next");
    let refusal = client.ask("pig", "position", json!({"moves": ["roll", 7]})).await;
    assert_says(&refusal.problem(422, "illegal_move"), "the legal moves are 1, 2, 3, 4, 5, 6");
    let again = client
        .position("pig", json!({"moves": ["roll", 1, "roll", 1, "roll", 1, "roll", 1]}))
        .await;
    assert_eq!(again["status"]["state"], "in_progress");

    let session = client
        .start(json!({"game": "pig", "board": rolling["board"], "engine": {"plays": "none"}}))
        .await;
    assert_eq!(session["history"][0]["side"], "chance");
    let rolled = client.play(&session, "roll").await;
    assert_eq!(client.act(&session, "undo", json!({})).await.ok()["history"], session["history"]);
    assert_eq!(client.play(&session, "roll").await["history"], rolled["history"]);
}

#[tokio::test]
async fn a_sessions_luck_keeps_to_the_odds() {
    let biased = "chances: (s) => [{ move: 1, probability: 0.8 }, { move: 2, probability: 0.2 }]";
    let request = json!({"game": "mine", "rules": {"sticks": 1200}, "dice_seed": 1});
    let session = serving(&sticks(biased)).start(request).await;
    let history = items(&session["history"]);
    let twos = history.iter().filter(|entry| entry["move"] == 2).count() as f64;
    assert!((twos / history.len() as f64 - 0.2).abs() < 0.04, "{twos} of {}", history.len());
}

#[tokio::test]
async fn boards_and_moves_are_read_as_people_type_them() {
    let client = super::serving(&super::sticks(""));
    let quoted = client.position("mine", json!({"board": r#"{"left": 3, "turn": 0}"#})).await;
    assert_eq!(quoted["board"], json!({"left": 3, "turn": 0}));
    let misnamed = client.position("mine", json!({"board": {"sticks": 3, "turn": 0}})).await;
    assert!(misnamed["warnings"][0].as_str().unwrap().contains("no field \"left\""));

    let client = super::examples();
    let first = client.position("checkers", json!({})).await["legal_moves"][0].clone();
    let clean = client.position("checkers", json!({"moves": [first]})).await;
    assert_eq!(
        client.position("checkers", json!({"moves": [format!("{} {}", first[0], first[1])]})).await,
        clean
    );
    client
        .position("nim", json!({"moves": r#"{"heap": 0, "take": 1} {"heap": 1, "take": 1}"#}))
        .await;
}

#[tokio::test]
async fn a_board_in_another_form_is_refused_with_the_games_own() {
    let client = super::examples();
    let boards = [json!(["........", "...XO..."]), json!("W:W21,22:B1,2"), json!({"cells": []})];
    for game in ["checkers", "reversi"] {
        for board in &boards {
            let reply = client.ask(game, "position", json!({"board": board})).await;
            let problem = reply.problem(422, "invalid_board");
            assert!(!problem["detail"].as_str().unwrap().contains("TypeError"), "{problem}");
        }
        let rows = client.ask(game, "position", json!({"board": boards[0]})).await.json();
        assert_says(&rows, &format!("is an array, not an object; {game} takes its own state"));
    }
}
