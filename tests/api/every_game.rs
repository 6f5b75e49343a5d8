//! What must hold for every game in the catalogue.

use axum::http::Request;
use serde_json::{Value, json};

use crate::support::{Client, Random, assert_says, items, path_of, with};

/// Each game's name, its catalogue entry, and a request for its start position that can be searched.
async fn games(client: &Client) -> Vec<(String, Value, Value)> {
    let start =
        |game: &Value| if game["dice"] == true { json!({"dice": [4, 2]}) } else { json!({}) };
    items(&client.get("/v1/games").await.ok()["games"])
        .iter()
        .map(|game| (game["name"].as_str().unwrap().to_owned(), game.clone(), start(game)))
        .collect()
}

#[tokio::test]
async fn the_example_works_on_every_route_with_every_algorithm() {
    let client = Client::new();
    for (name, game, _) in games(&client).await {
        assert_eq!(client.get(&format!("/v1/games/{name}")).await.ok(), game);
        let legal = client.position(&name, game["example"].clone()).await["legal_moves"].clone();
        for algorithm in items(&game["algorithms"]) {
            let request =
                with(game["example"].clone(), json!({"algorithm": algorithm, "depth": 1}));
            assert!(
                items(&legal)
                    .contains(&client.best_move(&name, request.clone()).await["best_move"])
            );
            let scores: Vec<_> =
                items(&client.ask(&name, "analysis", request.clone()).await.ok()["moves"])
                    .iter()
                    .map(|scored| scored["score"].as_f64().unwrap())
                    .collect();
            assert!(
                scores.len() == items(&legal).len() && scores.is_sorted_by(|a, b| a >= b),
                "{name} {algorithm}"
            );
            assert_eq!(
                items(
                    &client
                        .ask(&name, "analysis", with(request.clone(), json!({"top": 2})))
                        .await
                        .ok()["moves"]
                )
                .len(),
                2
            );
            if algorithm != "auto" && algorithm != "mcts" {
                let (trace, found) = (
                    client.ask(&name, "trace", request.clone()).await.ok(),
                    client.best_move(&name, request).await,
                );
                assert_eq!((&trace["nodes"], &trace["value"]), (&found["nodes"], &found["score"]));
                assert_eq!(
                    legal[trace["best_move"].as_u64().unwrap() as usize],
                    found["best_move"]
                );
            }
        }
    }
}

#[tokio::test]
async fn a_review_grades_the_best_move_best_and_the_worst_lower_with_every_algorithm() {
    let client = Client::new();
    for (name, game, _) in games(&client).await {
        let start = client.position(&name, game["example"].clone()).await;
        for algorithm in items(&game["algorithms"]) {
            let request = with(start.clone(), json!({"algorithm": algorithm, "depth": 2}));
            let analysis = client.ask(&name, "analysis", request.clone()).await.ok();
            let scored = items(&analysis["moves"]);
            for (scored, is_best) in [(&scored[0], true), (scored.last().unwrap(), false)] {
                let played = match start.get("dice") {
                    Some(dice) => json!(format!(
                        "{}{}: {}",
                        dice[0],
                        dice[1],
                        scored["move"].as_str().unwrap()
                    )),
                    None => scored["move"].clone(),
                };
                let request = with(request.clone(), json!({"moves": [played], "dice": null}));
                let review = client.ask(&name, "review", request).await.ok();
                let [graded] = items(&review["moves"]) else { panic!("{name}: {review}") };
                assert_eq!(
                    (&graded["side"], &graded["move"]),
                    (&start["to_move"], &scored["move"])
                );
                let grade = &graded["grade"];
                if analysis.get("playouts").is_none() {
                    assert_eq!(grade == "best", is_best, "{name} {algorithm}: {graded}");
                } else if is_best {
                    // A few dozen playouts can tell little, and may well flatter the worst move.
                    assert!(grade == "best" || grade == "unclear", "{name} {algorithm}: {graded}");
                }
            }
        }
    }
}

#[tokio::test]
async fn any_budget_gives_a_legal_move_and_is_kept() {
    let client = Client::new();
    for (name, game, start) in games(&client).await {
        let legal = client.position(&name, start.clone()).await["legal_moves"].clone();
        for algorithm in items(&game["algorithms"]) {
            for max_nodes in [1, 2, 30] {
                let found = client
                    .best_move(
                        &name,
                        with(
                            start.clone(),
                            json!({"algorithm": algorithm, "max_nodes": max_nodes}),
                        ),
                    )
                    .await;
                assert!(
                    items(&legal).contains(&found["best_move"]) && found["exact"] == false,
                    "{found}"
                );
                assert_eq!(
                    (&found["stopped_by"], &found["nodes"]),
                    (&json!("nodes"), &json!(max_nodes)),
                    "{name} {algorithm}"
                );
            }
            let too_deep = Client::with(&["--max-time-ms", "20"])
                .best_move(
                    &name,
                    with(start.clone(), json!({"algorithm": algorithm, "depth": 128})),
                )
                .await;
            assert!(items(&legal).contains(&too_deep["best_move"]));
            assert!(too_deep["stopped_by"] == "time" || name == "tic-tac-toe", "{too_deep}");
        }
    }
}

#[tokio::test]
async fn a_search_is_the_same_whatever_came_before_it() {
    let (client, mut answers) = (Client::new(), Vec::new());
    for _ in 0..2 {
        for (name, _, start) in games(&client).await {
            for limits in [
                json!({"depth": 2}),
                json!({"max_nodes": if name == "connect-four" { 400_000 } else { 20_000 }}),
                json!({"level": 4, "seed": 9}),
            ] {
                answers.push(with(
                    client.best_move(&name, with(start.clone(), limits)).await,
                    json!({"elapsed_ms": 0}),
                ));
            }
        }
    }
    assert_eq!(answers[..answers.len() / 2], answers[answers.len() / 2..]);
}

#[tokio::test]
async fn a_low_level_varies_and_names_the_seed_that_repeats_it() {
    let client = Client::new();
    for (name, _, start) in games(&client).await {
        let (request, mut moves) = (with(start, json!({"level": 1})), Vec::new());
        for _ in 0..30 {
            let found = client.best_move(&name, request.clone()).await;
            assert_eq!(
                client
                    .best_move(&name, with(request.clone(), json!({"seed": found["seed"]})))
                    .await["best_move"],
                found["best_move"]
            );
            moves.push(found["best_move"].clone());
        }
        assert!(moves.iter().any(|chosen| *chosen != moves[0]), "{name}");
    }
}

#[tokio::test]
async fn progress_comes_for_each_depth_and_then_the_result() {
    let client = Client::new();
    for (name, _, start) in games(&client).await {
        for route in ["best-move", "analysis"] {
            let mut events = client
                .events(
                    Request::post(format!("/v1/games/{name}/{route}")),
                    with(start.clone(), json!({"depth": 2})).to_string(),
                )
                .await;
            for (name, depth) in [("progress", 1), ("progress", 2), ("result", 2)] {
                let event = events.next().await.unwrap();
                assert_eq!((event.name.as_str(), &event.data["depth"]), (name, &json!(depth)));
            }
            assert!(events.next().await.is_none());
        }
    }
}

#[tokio::test]
async fn a_client_with_no_rules_plays_to_the_end_and_resumes_from_the_record() {
    let (client, mut random) = (Client::new(), Random(6));
    for (name, game, _) in games(&client).await {
        for plays in items(&game["sides"]) {
            let mut session = client.start(json!({"game": name, "dice_seed": 1, "engine": {"plays": plays, "level": 2, "seed": 1}})).await;
            let refusal = client
                .act(&session, "moves", json!({"move": "nonsense"}))
                .await
                .problem(422, "illegal_move");
            assert_says(&refusal, "the legal moves are");
            while session["position"]["status"]["state"] == "in_progress" {
                let posted_back = client.position(&name, session["position"].clone()).await;
                assert_eq!(
                    (&posted_back["board"], &posted_back["legal_moves"]),
                    (&session["position"]["board"], &session["legal_moves"])
                );
                assert_eq!(
                    items(&session["legal_moves"]).len(),
                    items(&session["legal_move_details"]).len()
                );
                session = client.play(&session, random.pick(items(&session["legal_moves"]))).await;
            }
            client.position(&name, session["position"].clone()).await;
            client.act(&session, "moves", json!({"move": 0})).await.problem(409, "game_over");
            assert_eq!(
                client.act(&session, "hint", json!({})).await.ok()["stopped_by"],
                "game_over"
            );
            let review = client.act(&session, "review", json!({"max_nodes": 200})).await.ok();
            assert_eq!(items(&review["moves"]).len(), items(&session["history"]).len());

            let resumed =
                client.start(client.get(&format!("{}/record", path_of(&session))).await.ok()).await;
            for field in ["position", "history", "engine"] {
                assert_eq!(resumed[field], session[field], "{name}");
            }
        }
    }
}

#[tokio::test]
async fn a_resigned_position_can_be_posted_back() {
    let client = Client::new();
    for (name, _, _) in games(&client).await {
        let mut session = client.start(json!({"game": name, "engine": {"plays": "none"}})).await;
        for _ in 0..3 {
            session = client.play(&session, session["legal_moves"][0].clone()).await;
        }
        let position = client.act(&session, "resign", json!({})).await.ok()["position"].clone();
        let found = client.best_move(&name, position.clone()).await;
        assert_eq!(found["position"]["status"], position["status"], "{name}");
        assert_eq!(found["position"]["board"], position["board"], "{name}");
        let again = client.start(with(position.clone(), json!({"game": name}))).await;
        let again = client.get(&path_of(&again)).await.ok();
        assert_eq!(again["position"]["status"], position["status"], "{name}");
        let reopened = client.act(&again, "undo", json!({})).await.ok();
        assert_eq!(reopened["position"]["status"]["state"], "in_progress", "{name}");
    }
}
