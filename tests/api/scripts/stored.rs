//! Sessions and records of scripts, which may be edited in between.

use serde_json::json;

use super::{Folder, serving, sticks};
use crate::redis_server::RedisServer;
use crate::support::{Client, assert_says, path_of};

fn serve(redis: &RedisServer, more: &str) -> Client {
    let folder = Folder::with("mine", &sticks(more));
    Client::with(&["--games", folder.path(), "--redis-url", &redis.url()])
}

#[tokio::test]
async fn a_stored_session_that_the_script_no_longer_allows_says_so_and_stays() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    let (old, new) = (serve(&redis, ""), serve(&redis, "moves: () => [1]"));
    let session =
        old.start(json!({"game": "mine", "moves": [3], "engine": {"plays": "none"}})).await;
    let path = path_of(&session);
    let problem = new.get(&path).await.problem(422, "illegal_move");
    assert_says(&problem, "does not replay on the game's script as it is now");
    assert_eq!(new.get(&format!("{path}/record")).await.ok()["history"], session["history"]);
    assert_eq!(old.get(&path).await.ok()["history"], session["history"]);
}

#[tokio::test]
async fn no_edit_of_a_script_changes_a_result() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    let old = serve(&redis, "");
    let session = old.start(json!({"game": "mine", "rules": {"sticks": 3}})).await;
    let path = path_of(&session);
    let position = old.play(&session, 3).await["position"].clone();
    assert_eq!(position["status"]["winner"], "first");

    let reversed = "result: (s) => (s.left > 0 ? null : s.turn === 1 ? -1 : 1)";
    let no_options = "rules: {}, start: () => ({ left: 9, turn: 0 })";
    for edit in [reversed, no_options, "result: () => null, moves: () => [3]"] {
        let new = serve(&redis, edit);
        assert_eq!(new.get(&path).await.ok()["position"], position, "{edit}");
        assert_eq!(new.get(&format!("{path}/record")).await.ok()["status"], position["status"]);
    }

    let new = serve(&redis, reversed);
    let resumed = new.start(new.get(&format!("{path}/record")).await.ok()).await;
    assert_eq!(resumed["position"]["status"], position["status"]);
    assert!(resumed["position"]["warnings"][0].as_str().unwrap().contains("is kept"));
    new.act(&session, "undo", json!({})).await.ok();
    assert_eq!(new.play(&session, 3).await["position"]["status"]["winner"], "second");
}

#[tokio::test]
async fn options_that_differ_only_in_case_and_a_null_move_survive_a_record() {
    let client = serving(&sticks(
        "rules: { n: 7, N: 2 },
        start: ({ n, N }) => ({ left: n * N, turn: 0 }),
        moves: () => [null, 1],
        play: (s, n) => ({ left: s.left - (n ?? 2), turn: 1 - s.turn })",
    ));
    let request = json!({"game": "mine", "rules": {"N": 3}, "engine": {"plays": "none"}});
    let session = client.play(&client.start(request).await, json!(null)).await;
    assert_eq!(session["position"]["board"]["left"], 19);
    let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
    assert_eq!(client.start(record).await["position"], session["position"]);
}
