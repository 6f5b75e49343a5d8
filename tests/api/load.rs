//! No client takes more than its share: of memory, of the workers, or of the event streams.

use std::io::Read;

use axum::http::Request;
use futures_util::StreamExt;
use serde_json::{Value, json};

use crate::program::Server;
use crate::support::{Client, Random, assert_says, long_game, path_of, with};

fn largest_tree() -> Value {
    json!({"tree": vec![0; 199_999]})
}

fn long_session() -> Value {
    with(long_game(4000), json!({"game": "chess", "engine": {"plays": "none"}}))
}

#[tokio::test]
async fn the_largest_request_fits_any_idle_server_and_its_unsent_reply_keeps_out_only_large_ones() {
    let client = Client::with(&["--request-memory-mb", "8"]);
    let unsent = client.call(Request::post("/v1/trees/solve"), largest_tree().to_string()).await;
    assert_eq!(unsent.status(), 200);
    let refusal = client.post("/v1/trees/solve", largest_tree()).await;
    assert_says(&refusal.problem(503, "overloaded"), "memory");
    assert_eq!(refusal.header("retry-after"), "1");
    assert_eq!(client.best_move("tic-tac-toe", json!({})).await["score"], 0);
    drop(unsent);
    assert_eq!(client.post("/v1/trees/solve", largest_tree()).await.status, 200);
    assert!(client.get("/metrics").await.text.contains("minimaxd_request_memory_bytes 0\n"));
}

#[tokio::test]
async fn sessions_in_memory_are_capped_by_size_and_those_in_progress_play_on() {
    let client = Client::with(&["--session-memory-mb", "1"]);
    let first = client.start(long_session()).await;
    for _ in 0..6 {
        client.start(long_session()).await;
    }
    client.post("/v1/sessions", long_session()).await.problem(503, "too_many_sessions");
    client.play(&first, "e5").await;
    client.send(Request::delete(path_of(&first)), ()).await;
    client.start(long_session()).await;
}

#[tokio::test]
async fn followers_share_one_rendering_of_a_change() {
    let client = Client::new();
    let session = client.start(long_session()).await;
    let mut streams = Vec::new();
    for _ in 0..3 {
        let response = client.call(Request::get(format!("{}/events", path_of(&session))), ()).await;
        let pieces = response.into_body().into_data_stream().map(Result::unwrap);
        streams.push(pieces.filter(|piece| std::future::ready(piece.starts_with(b"{"))).skip(1));
    }
    client.play(&session, "e5").await;
    let mut changes = Vec::new();
    for stream in &mut streams {
        changes.push(stream.next().await.unwrap());
    }
    assert_eq!(serde_json::from_slice::<Value>(&changes[0]).unwrap()["version"], 2);
    assert!(changes.iter().all(|change| change.as_ptr() == changes[0].as_ptr()));
}

#[tokio::test]
async fn followers_that_arrive_together_share_one_reading_of_the_session() {
    let client = Client::with(&["--request-memory-mb", "8"]);
    let path = format!("{}/events", path_of(&client.start(long_session()).await));
    let arrivals = (0..200).map(|_| client.call(Request::get(&path), ()));
    let responses = futures_util::future::join_all(arrivals).await;
    assert!(responses.iter().all(|response| response.status() == 200));
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_its_memory_freed() {
    let server = Server::start(&["--write-timeout", "500ms"]);
    let mut stalled = server.send(("POST /v1/trees/solve", &largest_tree().to_string()));
    stalled.read_exact(&mut [0; 12]).unwrap();
    server.wait_for("request_memory_bytes", |bytes| bytes == 0);
    let mut rest = Vec::new();
    let _perhaps_reset = stalled.read_to_end(&mut rest);
    assert!(!rest.ends_with(b"]}}"));
}

#[test]
fn a_follower_that_stops_reading_loses_its_place() {
    let server = Server::start(&["--write-timeout", "200ms"]);
    let path = server.start_session(&long_session().to_string());
    let mut stalled = server.send((&format!("GET {path}/events"), ""));
    stalled.read_exact(&mut [0; 12]).unwrap();
    for route in ["resign", "undo"].repeat(8) {
        assert!(server.ask(&format!("POST {path}/{route}"), "").starts_with("HTTP/1.1 200"));
    }
    server.wait_for("event_streams", |streams| streams == 0);
}

#[cfg(unix)]
#[test]
fn a_review_and_a_hard_table_move_to_workers_and_get_503_at_sigterm() {
    let mut random = Random(1);
    let mut payoff =
        || (random.below(2001) as f64 - 1000.0) * 10f64.powi(random.below(60) as i32 - 30);
    let payoffs: Vec<Vec<_>> = (0..100).map(|_| (0..100).map(|_| payoff()).collect()).collect();
    let server = Server::start(&["--workers", "2"]);
    let review = with(long_game(40), json!({"time_ms": 30_000})).to_string();
    let reviewing = server.send(("POST /v1/games/chess/review", &review));
    server.wait_for_busy_workers(1);
    let solving =
        server.send(("POST /v1/decisions/solve", &json!({"payoffs": payoffs}).to_string()));
    server.wait_for_busy_workers(2);
    server.terminate();
    for answer in [reviewing, solving].map(crate::program::reply) {
        assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("shutting_down"), "{answer}");
    }
}
