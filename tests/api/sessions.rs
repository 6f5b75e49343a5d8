//! The rules of play in a session. What depends on the store is in `stores.rs`.

use axum::http::Request;
use serde_json::{Value, json};

use crate::support::{Client, items, path_of, with};

#[tokio::test]
async fn level_10_never_loses_tic_tac_toe_as_either_side() {
    let client = Client::new();
    for plays in ["X", "O"] {
        let (mut open, mut games) = (
            vec![client.start(json!({"game": "tic-tac-toe", "engine": {"plays": plays}})).await],
            0,
        );
        while let Some(session) = open.pop() {
            let winner = &session["position"]["status"]["winner"];
            assert!(winner.is_null() || winner == plays, "{session}");
            games += usize::from(items(&session["legal_moves"]).is_empty());
            let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
            for chosen in items(&session["legal_moves"]) {
                open.push(client.play(&client.start(record.clone()).await, chosen.clone()).await);
            }
        }
        assert!(games > 50);
    }
}

#[tokio::test]
async fn perfect_play_beats_level_1_in_most_games_as_either_side() {
    let client = Client::new();
    for (plays, perfect) in [("X", "O"), ("O", "X")] {
        let mut wins = 0;
        for seed in 0..100 {
            let mut session = client.start(json!({"game": "tic-tac-toe", "engine": {"plays": plays, "level": 1, "seed": seed}})).await;
            while !session["position"]["to_move"].is_null() {
                session = client
                    .play(
                        &session,
                        client.act(&session, "hint", json!({})).await.ok()["best_move"].clone(),
                    )
                    .await;
            }
            wins += usize::from(session["position"]["status"]["winner"] == perfect);
        }
        assert!(wins > 55, "{perfect} won {wins} of 100");
    }
}

#[tokio::test]
async fn the_engine_takes_the_side_not_to_move_and_its_extra_turns() {
    let client = Client::new();
    let created = client.post("/v1/sessions", json!({"game": "tic-tac-toe", "moves": [4]})).await;
    assert_eq!(
        (created.status, created.header("location")),
        (201, path_of(&created.json()).as_str())
    );
    assert_eq!(
        (&created.json()["engine"]["plays"], &created.json()["played"]),
        (&json!("X"), &json!([]))
    );

    let (rules, engine) = (json!({"pits": 2, "seeds": 1}), json!({"plays": "south", "depth": 4}));
    let session = client.start(json!({"game": "kalah", "rules": rules, "engine": engine})).await;
    let played = items(&session["played"]);
    assert!(
        played.len() > 1
            && played
                .iter()
                .all(|played| played["side"] == "south" && played["nodes"].as_u64() > Some(0))
    );
    assert_eq!(played.last().unwrap()["position"], session["position"]);
    client.act(&session, "undo", json!({})).await.problem(409, "nothing_to_undo");
}

#[tokio::test]
async fn with_no_engine_side_people_or_the_engine_move_for_both() {
    let client = Client::new();
    let mut session =
        client.start(json!({"game": "tic-tac-toe", "engine": {"plays": "none"}})).await;
    assert_eq!(
        client.play(&session, json!({"row": 1, "column": 1})).await["history"],
        json!([{"side": "X", "move": 4}])
    );
    for _ in 0..8 {
        session = client.act(&session, "engine-move", json!({})).await.ok();
        assert_eq!(items(&session["played"]).len(), 1);
    }
    assert_eq!(session["position"]["status"], json!({"state": "drawn", "reason": "board_full"}));
    assert_eq!(items(&client.act(&session, "undo", json!({})).await.ok()["history"]).len(), 8);
}

#[tokio::test]
async fn undo_takes_back_a_resignation_and_then_a_move_with_its_reply() {
    let client = Client::new();
    let start = client.start(json!({"game": "connect-four", "engine": {"level": 3}})).await;
    let moved = client.play(&start, 3).await;
    let resigned = client.act(&start, "resign", json!({})).await.ok();
    assert_eq!(
        resigned["position"]["status"],
        json!({"state": "won", "winner": "O", "reason": "resignation"})
    );
    assert_eq!(
        (&resigned["legal_moves"], &resigned["position"]["to_move"]),
        (&json!([]), &Value::Null)
    );
    client.act(&start, "resign", json!({})).await.problem(409, "game_over");
    assert_eq!(client.act(&start, "hint", json!({})).await.ok()["stopped_by"], "game_over");
    let resumed = client.start(client.get(&format!("{}/record", path_of(&start))).await.ok()).await;
    assert_eq!(resumed["position"], resigned["position"]);

    assert_eq!(client.act(&start, "undo", json!({})).await.ok()["position"], moved["position"]);
    let undone = client.act(&start, "undo", json!({})).await.ok();
    assert_eq!((&undone["position"], &undone["version"]), (&start["position"], &json!(5)));
}

#[tokio::test]
async fn a_record_of_format_1_resumes_with_its_limits_clamped() {
    let record = json!({
        "format": 1, "game": "tic-tac-toe", "rules": {"rows": 3, "columns": 3, "in_a_row": 3, "overline_wins": true},
        "board": ["...", "...", "..."], "to_move": "X", "engine": {"plays": "O", "time_ms": 9000, "level": 10},
        "history": [{"side": "X", "move": 4}, {"side": "O", "move": 0, "score": 0, "nodes": 90}],
    });
    let client = Client::with(&["--max-time-ms", "500"]);
    let session = client.start(record.clone()).await;
    assert_eq!(
        (&session["history"], &session["engine"]["time_ms"]),
        (&record["history"], &json!(500))
    );
    for (change, code, field) in [
        (json!({"format": null}), "invalid_value", "engine.time_ms"),
        (json!({"format": 99}), "invalid_value", "format"),
        (json!({"history": [{"side": "O", "move": 4}]}), "invalid_value", "history[0].side"),
        (json!({"history": [{"side": "X", "move": 9}]}), "illegal_move", "history[0].move"),
    ] {
        assert_eq!(
            client.post("/v1/sessions", with(record.clone(), change)).await.problem(422, code)["field"],
            field
        );
    }
}

#[tokio::test]
async fn the_engine_can_be_changed_in_mid_game() {
    let client = Client::new();
    let start = client.start(json!({"game": "connect-four", "engine": {"depth": 5}})).await;
    let session = client.play(&start, 3).await;
    let patch =
        async |body: Value| client.send(Request::patch(path_of(&start)), body.to_string()).await;

    let changes = json!({"level": 1, "time_ms": 5000, "plays": "red"});
    let changed = patch(json!({"engine": changes, "version": 2})).await.ok();
    let seed = changed["engine"]["seed"].as_u64().unwrap();
    let merged = json!({"plays": "X", "time_ms": 5000, "depth": 5, "level": 1, "seed": seed});
    assert_eq!((&changed["engine"], &changed["version"]), (&merged, &json!(3)));
    assert_eq!((&changed["history"], &changed["played"]), (&session["history"], &json!([])));
    client.act(&start, "moves", json!({"move": 0})).await.problem(409, "engine_to_move");
    assert_eq!(client.act(&start, "engine-move", json!({})).await.ok()["played"][0]["depth"], 1);

    for (body, status, code, field) in [
        (json!({"engine": {"level": 2}, "version": 3}), 409, "stale_version", "version"),
        (json!({"engine": {"level": 11}}), 422, "invalid_value", "engine.level"),
        (json!({"engine": {"level": 2, "plays": "white"}}), 422, "invalid_value", "engine.plays"),
        (json!({"engine": {"time_ms": 99_000}}), 422, "invalid_value", "engine.time_ms"),
        (json!({"level": 2}), 422, "unknown_field", "level"),
        (json!({}), 422, "missing_field", "engine"),
    ] {
        assert_eq!(patch(body).await.problem(status, code)["field"], field);
    }
    assert_eq!(client.get(&path_of(&start)).await.ok()["engine"], merged);
    let preflight = Request::options(path_of(&start))
        .header("origin", "https://example.org")
        .header("access-control-request-method", "PATCH");
    assert!(
        client.send(preflight, ()).await.header("access-control-allow-methods").contains("PATCH")
    );
}
