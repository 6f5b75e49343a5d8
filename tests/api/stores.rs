//! One suite for both stores.

use std::time::Duration;

use axum::http::Request;
use serde_json::{Value, json};

use crate::redis_server::RedisServer;
use crate::support::{Client, Events, items, path_of};

/// For each store, two clients that share it: one process with memory, two replicas with Redis, which
/// runs for as long as the iterator is kept.
pub fn stores(flags: &[&str]) -> impl Iterator<Item = [Client; 2]> {
    let (memory, redis) = (Client::with(flags), RedisServer::start(&[]));
    let replica =
        |redis: &RedisServer| Client::with(&[flags, &["--redis-url", &redis.url()]].concat());
    let replicas = redis.as_ref().map(|redis| [replica(redis), replica(redis)]);
    [[memory.clone(), memory]].into_iter().chain(replicas).inspect(move |_| {
        let _still_running = &redis;
    })
}

/// A game whose engine thinks until it is stopped.
fn endless() -> Value {
    json!({"game": "gomoku", "engine": {"time_ms": 30_000}})
}

pub async fn follow(client: &Client, session: &Value) -> Events {
    let mut events = client.events(Request::get(format!("{}/events", path_of(session))), ()).await;
    assert_eq!(events.next().await.unwrap().data["version"], session["version"]);
    events
}

#[tokio::test]
async fn a_session_is_shared_until_it_is_deleted() {
    for [one, other] in stores(&[]) {
        let session = one.start(json!({"game": "tic-tac-toe"})).await;
        let mut moved = other.play(&session, 4).await;
        one.act(&session, "moves", json!({"move": 4})).await.problem(422, "illegal_move");
        one.act(&session, "moves", json!({"move": 8, "version": 1}))
            .await
            .problem(409, "stale_version");
        moved.as_object_mut().unwrap().remove("played");
        assert_eq!(one.get(&path_of(&session)).await.ok(), moved);
        assert_eq!(one.send(Request::delete(path_of(&session)), ()).await.status, 204);
        other.get(&path_of(&session)).await.problem(404, "unknown_session");
        other.send(Request::delete(path_of(&session)), ()).await.problem(404, "unknown_session");
    }
}

#[tokio::test]
async fn of_two_racing_moves_one_is_played() {
    for [one, other] in stores(&[]) {
        let session = one.start(json!({"game": "gomoku", "engine": {"max_nodes": 20_000}})).await;
        let (first, second) = tokio::join!(
            one.act(&session, "moves", json!({"move": 0, "version": 1})),
            other.act(&session, "moves", json!({"move": 1, "version": 1}))
        );
        let (won, lost) = if first.status == 200 { (first, second) } else { (second, first) };
        lost.problem(409, "stale_version");
        assert_eq!(one.get(&path_of(&session)).await.ok()["history"], won.ok()["history"]);
    }
}

#[tokio::test]
async fn a_search_blocks_no_read_and_a_full_queue_or_a_hang_up_changes_nothing() {
    for [client, _] in stores(&["--workers", "1", "--queue", "0"]) {
        let session = client.start(endless()).await;
        let mut thinking = Box::pin(client.play(&session, 112));
        let meanwhile = async {
            while !client.get("/metrics").await.text.contains("minimaxd_workers_busy 1") {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
            let refusal = client.act(&session, "moves", json!({"move": 0})).await;
            refusal.problem(503, "overloaded");
            assert_eq!(refusal.header("retry-after"), "1");
            assert_eq!(client.best_move("tic-tac-toe", json!({})).await["exact"], true);
            client.get(&path_of(&session)).await.ok()
        };
        tokio::select! {
            _ = &mut thinking => panic!("the search ended first"),
            read = meanwhile => assert_eq!(read["history"], json!([])),
        }
        drop(thinking);
        while !client.get("/metrics").await.text.contains("minimaxd_workers_busy 0") {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        assert_eq!(client.get(&path_of(&session)).await.ok()["version"], 1);
    }
}

#[tokio::test]
async fn followers_hear_of_progress_each_change_and_the_end() {
    for [one, other] in stores(&[]) {
        let session = one.start(json!({"game": "connect-four", "engine": {"depth": 2}})).await;
        other.get("/readyz").await.ok();
        let mut events = follow(&other, &session).await;
        for version in 2..=3 {
            let moved = one.play(&session, 3).await;
            let mut names = Vec::new();
            let changed = loop {
                let event = events.next().await.unwrap();
                if event.name == "session" {
                    break event;
                }
                names.push(event.name);
            };
            assert_eq!(
                (changed.id, &changed.data["history"]),
                (Some(version.to_string()), &moved["history"])
            );
            // A replica that has only just started may miss the first progress, but never a change.
            assert!(version == 2 || names == ["progress", "progress"], "{names:?}");
        }
        one.send(Request::delete(path_of(&session)), ()).await;
        assert!(events.next().await.is_none());
    }
}

#[tokio::test]
async fn at_the_cap_a_new_session_is_refused_and_no_live_one_dropped() {
    for [one, other] in stores(&["--max-sessions", "2", "--session-ttl", "60s"]) {
        let new = || json!({"game": "tic-tac-toe"});
        let sessions = [one.start(new()).await, other.start(new()).await];
        one.post("/v1/sessions", new()).await.problem(503, "too_many_sessions");
        assert!(other.get("/metrics").await.text.contains("minimaxd_sessions 2"));
        for session in &sessions {
            assert_eq!(items(&one.play(session, 0).await["history"]).len(), 2);
            one.send(Request::delete(path_of(session)), ()).await;
        }
        other.send(Request::delete(path_of(&other.start(new()).await)), ()).await;
    }
}

#[tokio::test]
async fn an_idle_session_expires_and_frees_its_place() {
    for [client, _] in stores(&["--max-sessions", "1", "--session-ttl", "20ms"]) {
        for _ in 0..2 {
            let session = client.start(json!({"game": "kalah"})).await;
            tokio::time::sleep(Duration::from_millis(40)).await;
            client.get(&path_of(&session)).await.problem(404, "unknown_session");
        }
    }
}

#[tokio::test]
async fn while_redis_is_silent_only_sessions_and_readiness_fail() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let client =
        Client::with(&["--redis-url", &format!("redis://{}", silent.local_addr().unwrap())]);
    client.post("/v1/sessions", json!({"game": "kalah"})).await.problem(503, "store_unavailable");
    client.get("/readyz").await.problem(503, "store_unavailable");
    client.get("/readyz?exclude=store").await.ok();
    client.get("/healthz").await.ok();
    assert_eq!(client.best_move("tic-tac-toe", json!({})).await["score"], 0);
}
