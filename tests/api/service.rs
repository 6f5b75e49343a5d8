//! What all routes share: errors, limits, headers and the reference.

use axum::http::Request;
use serde_json::json;

use crate::support::{Client, assert_says, with};

const BEST_MOVE: &str = "/v1/games/tic-tac-toe/best-move";

#[tokio::test]
async fn errors_name_the_cause_and_the_field() {
    let client = Client::new();
    for (body, code, field, words) in [
        (json!({"to_mvoe": "X"}), "unknown_field", "to_mvoe", "did you mean \"to_move\""),
        (
            json!({"rules": {"colums": 4}}),
            "unknown_field",
            "rules.colums",
            "did you mean \"columns\"",
        ),
        (json!({"rules": {"rows": 20}}), "invalid_value", "rules.rows", "from 1 to 19"),
        (json!({"rules": {"in_a_row": 4}}), "invalid_value", "rules.in_a_row", "at most 3"),
        (json!({"time_ms": 30_001}), "invalid_value", "time_ms", "30000"),
        (json!({"depth": 129}), "invalid_value", "depth", "128"),
        (json!({"depth": 1.5}), "invalid_value", "depth", "whole number"),
        (json!({"algorithm": "best"}), "invalid_value", "algorithm", "alpha_beta"),
        (json!({"to_move": "X", "turn": "O"}), "invalid_value", "turn", "send one"),
        (json!({"dice": [3, 1]}), "invalid_value", "dice", "no dice"),
        (json!({"moves": [4, 0, 4]}), "illegal_move", "moves[2]", "1, 2, 3, 5, 6, 7, 8"),
        (json!({"moves": vec![0; 4097]}), "too_large", "moves", "4096"),
    ] {
        let problem = client.post(BEST_MOVE, body).await.problem(422, code);
        assert_eq!(problem["field"], field);
        assert_says(&problem, words);
    }
}

#[tokio::test]
async fn errors_outside_any_handler_are_problems_too() {
    let client = Client::new();
    assert_says(
        &client
            .send(Request::post(BEST_MOVE), "{\n  \"depth\": }")
            .await
            .problem(400, "invalid_json"),
        "line 2 column 12",
    );
    assert_says(
        &client.ask("shogi", "best-move", json!({})).await.problem(404, "unknown_game"),
        "connect-four",
    );
    client.get("/v1/games/%ff").await.problem(404, "unknown_game");
    client.get("/v1/sessions/nope").await.problem(404, "unknown_session");
    client.get("/v2").await.problem(404, "not_found");
    client.get("/assets/../Cargo.toml").await.problem(404, "not_found");
    client.post(BEST_MOVE, json!([])).await.problem(422, "invalid_value");
    client
        .send(Request::post(BEST_MOVE), " ".repeat((1 << 20) + 1))
        .await
        .problem(413, "body_too_large");
    client.send(Request::post(BEST_MOVE), "[".repeat(100_000)).await.problem(422, "too_large");
    let wrong_method = client.get(BEST_MOVE).await;
    wrong_method.problem(405, "method_not_allowed");
    assert_eq!(wrong_method.header("allow"), "POST");
}

#[tokio::test]
async fn untidy_bodies_get_the_answer_of_the_clean_one() {
    let client = Client::new();
    let clean = r#"{"board": "X...O....", "to_move": "O", "depth": 3}"#;
    let answer = async |body: Vec<u8>| {
        with(
            client
                .send(Request::post(BEST_MOVE).header("content-type", "text/plain"), body)
                .await
                .ok(),
            json!({"elapsed_ms": 0}),
        )
    };
    let expected = answer(clean.into()).await;
    for (from, to) in [
        ("{", "\u{feff}{"),
        ("to_move", "toMove"),
        ("to_move", "side_to_move"),
        ("to_move", "turn"),
        ("3", "3.0"),
        ("3", "\"3\""),
        ("\"O\"", "-1"),
        ("}", ", \"seed\": null}"),
    ] {
        assert_eq!(answer(clean.replace(from, to).into()).await, expected, "{to}");
    }
    assert_eq!(
        answer(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect())
            .await,
        expected
    );
}

#[tokio::test]
async fn preflights_and_errors_carry_cors_headers_for_the_allowed_origins() {
    let from = |origin: &str, method: &str| {
        Request::builder().method(method).uri(BEST_MOVE).header("origin", origin)
    };
    let preflight = from("https://a.example", "OPTIONS")
        .header("access-control-request-method", "POST")
        .header("access-control-request-headers", "authorization");
    let open = Client::with(&["--api-keys", "secret"]);
    let allowed = open.send(preflight, ()).await;
    assert_eq!(
        (allowed.status, allowed.header("access-control-allow-headers")),
        (200, "authorization")
    );
    for reply in [
        allowed,
        open.send(from("https://a.example", "POST"), ()).await,
        open.send(from("https://a.example", "PUT"), ()).await,
    ] {
        assert_eq!(reply.header("access-control-allow-origin"), "*");
    }
    let narrow = Client::with(&["--cors-origins", "https://a.example,https://b.example/"]);
    assert_eq!(
        narrow
            .send(from("https://b.example", "POST"), ())
            .await
            .header("access-control-allow-origin"),
        "https://b.example"
    );
    assert_eq!(
        narrow
            .send(from("https://c.example", "POST"), ())
            .await
            .header("access-control-allow-origin"),
        ""
    );
}

#[tokio::test]
async fn a_request_keeps_its_id_or_is_given_one() {
    let client = Client::new();
    assert_eq!(
        client
            .send(Request::get("/nowhere").header("x-request-id", "mine"), ())
            .await
            .header("x-request-id"),
        "mine"
    );
    assert_ne!(
        client.get("/healthz").await.header("x-request-id"),
        client.get("/healthz").await.header("x-request-id")
    );
}

#[tokio::test]
async fn metrics_count_by_route_and_never_by_path() {
    let client = Client::new();
    let nodes = client.best_move("tic-tac-toe", json!({})).await["nodes"].clone();
    let session = client.start(json!({"game": "kalah"})).await;
    client.get(&crate::support::path_of(&session)).await;
    client.get("/made-up").await;
    let metrics = client.get("/metrics").await.text;
    assert!(
        metrics.contains(
            r#"minimaxd_requests_total{route="/v1/sessions/{id}",method="GET",status="200"} 1"#
        ),
        "{metrics}"
    );
    assert!(
        metrics.contains(&format!("minimaxd_nodes_total {nodes}\n"))
            && metrics.contains("minimaxd_request_duration_seconds_bucket")
    );
    assert!(!metrics.contains("made-up") && !metrics.contains(session["id"].as_str().unwrap()));
}

#[tokio::test]
async fn metrics_name_each_standard_method_and_no_other() {
    let client = Client::new();
    for method in ["PATCH", "HEAD", "PUT", "BREW"] {
        client.send(Request::builder().method(method).uri("/v1/sessions/1"), ()).await;
    }
    let metrics = client.get("/metrics").await.text;
    for label in ["PATCH", "HEAD", "PUT", "other"] {
        assert!(metrics.contains(&format!("method=\"{label}\"")), "{metrics}");
    }
    assert!(!metrics.contains("BREW"));
}

#[tokio::test]
async fn the_pages_load_only_from_this_server() {
    let client = Client::new();
    for page in ["/", "/docs"] {
        let html = client.get(page).await.text;
        let links: Vec<_> = [" src=\"", " href=\""]
            .iter()
            .flat_map(|start| html.split(start).skip(1))
            .filter_map(|rest| rest.split('"').next())
            .collect();
        assert!(!links.is_empty());
        for link in
            links.into_iter().filter(|link| !link.starts_with('#') && !link.starts_with("data:"))
        {
            assert_eq!(
                client.get(&format!("/{}", link.trim_start_matches('/'))).await.status,
                200,
                "{link}"
            );
        }
    }
    assert!(client.get("/docs").await.text.contains("openapi.yaml"));
}
