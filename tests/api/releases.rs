//! What earlier releases stored must open whole, and play on.
//!
//! Each fixture was written by the release that names its folder: a session's record, its hash in Redis,
//! and the position and legal moves that the release gave. In a game of luck, `rolls` has the luck of each
//! move of the history, once that release had played on by always taking the first legal move.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::redis_server::RedisServer;
use crate::support::{Client, items, path_of};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HAS_SCRIPTS: bool = cfg!(feature = "scripts");

/// Each fixture, with its file's name.
fn fixtures() -> Vec<(String, Value)> {
    let entries = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found: Vec<_> = entries(format!("{ROOT}/tests/fixtures").into())
        .flat_map(entries)
        .map(|path| path.display().to_string())
        .filter(|name| name.ends_with(".json") && (HAS_SCRIPTS || !name.contains("/script-")))
        .map(|name| (name.clone(), std::fs::read_to_string(name).unwrap().parse().unwrap()))
        .collect();
    assert!(found.len() > 20);
    found
}

fn client(flags: &[&str]) -> Client {
    let games = ["--games", &format!("{ROOT}/examples/games")];
    Client::with(&[flags, if HAS_SCRIPTS { &games } else { &[] }].concat())
}

/// Objects may have gained fields, at any depth.
fn assert_keeps(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, value) in fields {
                assert_keeps(&now[name], value, &format!("{place}.{name}"));
            }
        }
        (Value::Array(now), Value::Array(released)) if now.len() == released.len() => {
            for (index, (now, released)) in now.iter().zip(released).enumerate() {
                assert_keeps(now, released, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

async fn assert_is_the_game(client: &Client, session: &Value, fixture: &Value, name: &str) {
    let mut record = client.get(&format!("{}/record", path_of(session))).await.ok();
    // A record may be written anew in a later format.
    record["format"] = fixture["record"]["format"].clone();
    assert_keeps(&record, &fixture["record"], &format!("{name}: record"));
    assert_keeps(&session["position"], &fixture["position"], &format!("{name}: position"));
    assert_eq!(session["legal_moves"], fixture["legal_moves"], "{name}");
}

/// Plays on as far as the fixture's `rolls`, or else for three moves. Gives the history.
async fn play_on(client: &Client, mut session: Value, fixture: &Value, name: &str) -> Vec<Value> {
    let before = items(&session["history"]).to_vec();
    let wanted = fixture.get("rolls").map_or(before.len() + 3, |rolls| items(rolls).len());
    while items(&session["history"]).len() < wanted {
        let Some(legal) = items(&session["legal_moves"]).first() else { break };
        session = client.play(&session, legal.clone()).await;
    }
    let after = items(&session["history"]);
    let was_in_progress = fixture["position"]["status"]["state"] == "in_progress";
    assert_eq!(after.len() > before.len(), was_in_progress, "{name}");
    assert!(after.starts_with(&before), "{name}");
    after.to_vec()
}

#[tokio::test]
async fn every_record_resumes() {
    let client = client(&[]);
    for (name, fixture) in fixtures() {
        let session = client.start(fixture["record"].clone()).await;
        assert_is_the_game(&client, &session, &fixture, &name).await;
        play_on(&client, session, &fixture, &name).await;
    }
}

#[tokio::test]
async fn every_session_in_redis_plays_on_with_the_luck_that_it_had_coming() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    let client = client(&["--redis-url", &redis.url()]);
    for (number, (name, fixture)) in fixtures().iter().enumerate() {
        let id = format!("{number:032x}");
        let key = format!("minimaxd:session:{id}");
        let version = fixture["redis"]["version"].to_string();
        let data = fixture["redis"]["data"].as_str().unwrap();
        redis.run::<()>(&["HSET", &key, "version", &version, "data", data]);
        let session = client.get(&path_of(&json!({"id": id}))).await.ok();
        assert_is_the_game(&client, &session, fixture, name).await;
        let history = play_on(&client, session, fixture, name).await;
        if let Some(rolls) = fixture.get("rolls") {
            let luck = |entry: &Value| {
                entry[if entry["side"] == "chance" { "move" } else { "dice" }].clone()
            };
            assert_eq!(history.iter().map(luck).collect::<Value>(), *rolls, "{name}");
        }
    }
}
