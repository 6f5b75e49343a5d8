//! What earlier releases stored must open whole, and play on.
//!
//! Each fixture was written by the release that names its folder, after three moves and an undo: the
//! session's record, its hash in Redis, and the position and legal moves that the release gave.

use serde_json::{Value, json};

use crate::redis_server::RedisServer;
use crate::support::{Client, items, path_of};

fn fixtures() -> Vec<Value> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-1");
    let read = |game| std::fs::read_to_string(format!("{folder}/{game}.json")).unwrap();
    ["tic-tac-toe", "gomoku", "connect-four", "kalah", "chess", "backgammon"]
        .map(|game| read(game).parse().unwrap())
        .into()
}

/// Checks that `session` is the fixture's game, and plays three more moves in it.
async fn play_on(client: &Client, mut session: Value, fixture: &Value) -> Value {
    for (field, value) in fixture["position"].as_object().unwrap() {
        assert_eq!(session["position"][field], *value, "{field}");
    }
    assert_eq!(session["legal_moves"], fixture["legal_moves"]);
    assert_eq!(client.get(&format!("{}/record", path_of(&session))).await.ok(), fixture["record"]);
    for _ in 0..3 {
        if let Some(legal) = items(&session["legal_moves"]).first() {
            session = client.play(&session, legal.clone()).await;
        }
    }
    let (before, after) = (items(&fixture["record"]["history"]), items(&session["history"]));
    assert!(after.len() > before.len() && after.starts_with(before));
    session
}

#[tokio::test]
async fn every_record_resumes() {
    let client = Client::new();
    for fixture in fixtures() {
        play_on(&client, client.start(fixture["record"].clone()).await, &fixture).await;
    }
}

#[tokio::test]
async fn every_session_in_redis_plays_on_with_the_dice_that_it_had_coming() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    let client = Client::with(&["--redis-url", &redis.url()]);
    for (number, fixture) in fixtures().iter().enumerate() {
        let (id, hash) = (format!("{number:032x}"), &fixture["redis"]);
        let (version, data) = (hash["version"].to_string(), hash["data"].as_str().unwrap());
        let key = format!("minimaxd:session:{id}");
        redis.run::<()>(&["HSET", &key, "version", &version, "data", data]);
        let session = client.get(&path_of(&json!({"id": id}))).await.ok();
        let session = play_on(&client, session, fixture).await;
        if let Some(rolls) = fixture.get("rolls") {
            let rolled: Vec<_> =
                items(&session["history"]).iter().map(|entry| entry["dice"].clone()).collect();
            assert_eq!(rolled, items(rolls));
        }
    }
}
