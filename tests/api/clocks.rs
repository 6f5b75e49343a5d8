//! The clocks of a session, on both stores.

use std::time::Duration;

use serde_json::{Value, json};

use crate::seats::{seat, spectator, two_people};
use crate::stores::{follow, stores};
use crate::support::{Client, items, path_of, with};

fn timed(clock: Value) -> Value {
    with(two_people("connect-four", ["X", "O"]), json!({"clock": clock}))
}

fn left(session: &Value, side: &str) -> u64 {
    session["clock"]["remaining_ms"][side].as_u64().unwrap()
}

async fn pause(ms: u64) {
    tokio::time::sleep(Duration::from_millis(ms)).await;
}

#[tokio::test]
async fn clocks_start_after_the_first_move_and_neither_undo_nor_a_record_gives_time_back() {
    for [one, other] in stores(&[]) {
        let host = one.start(timed(json!({"initial_ms": 600_000, "increment_ms": 100_000}))).await;
        assert_eq!(
            host["clock"],
            json!({"remaining_ms": {"O": 600_000, "X": 600_000}, "running": null})
        );
        assert_eq!(other.play(&seat(&host, 0), 3).await["clock"]["running"], "O");
        pause(100).await;
        let moved = one.play(&seat(&host, 1), 3).await;
        assert!((650_000..=699_900).contains(&left(&moved, "O")), "{moved}");
        let undone = other.act(&host, "undo", json!({})).await.ok();
        assert!(left(&undone, "O") <= 599_900 && undone["clock"]["running"] == "O");
        pause(100).await;
        let resumed = other.start(one.get(&format!("{}/record", path_of(&host))).await.ok()).await;
        assert!(
            left(&resumed, "O") <= left(&undone, "O") - 100 && resumed["clock"]["running"] == "O"
        );
    }
}

#[tokio::test]
async fn a_follower_on_another_replica_hears_of_a_timeout_with_no_request() {
    for [one, other] in stores(&[]) {
        let host = one.start(timed(json!({"initial_ms": 200}))).await;
        let mut events = follow(&other, &spectator(&host)).await;
        one.play(&seat(&host, 0), 3).await;
        let mut last = host.clone();
        while last["position"]["status"]["state"] == "in_progress" {
            last = events.next().await.unwrap().data;
        }
        let status = json!({"state": "won", "winner": "X", "reason": "timeout"});
        assert_eq!((&last["position"]["status"], left(&last, "O")), (&status, 0));
        one.act(&seat(&host, 1), "moves", json!({"move": 3})).await.problem(409, "game_over");
        one.act(&host, "undo", json!({})).await.problem(409, "game_over");
        let record = one.get(&format!("{}/record", path_of(&seat(&host, 1)))).await.ok();
        assert_eq!(one.start(record).await["position"], last["position"]);
        assert_eq!(one.position("connect-four", last["position"].clone()).await["status"], status);
    }
}

#[tokio::test]
async fn a_move_and_a_timeout_that_race_have_one_outcome() {
    for [one, other] in stores(&[]) {
        for wait in 20..40 {
            let host =
                one.start(timed(json!({"initial_ms": 600_000, "remaining_ms": {"O": 30}}))).await;
            let _watching = follow(&other, &host).await;
            one.play(&host, 3).await;
            pause(wait).await;
            let reply = one.act(&host, "moves", json!({"move": 3})).await;
            pause(15).await;
            let after = other.get(&path_of(&host)).await.ok();
            let has_lost = after["position"]["status"]["reason"] == "timeout";
            let expected = if has_lost { (409, 1) } else { (200, 2) };
            assert_eq!((reply.status, items(&after["history"]).len()), expected);
        }
    }
}

#[tokio::test]
async fn the_engine_budgets_its_clock_and_is_not_charged_for_waiting() {
    let client = Client::with(&["--workers", "1"]);
    let clock = json!({"initial_ms": 600_000, "remaining_ms": {"black": 1500}});
    let host =
        client.start(json!({"game": "chess", "seats": {"white": "human"}, "clock": clock})).await;
    let busy = client.best_move("chess", json!({"time_ms": 2500}));
    let playing = async {
        pause(200).await;
        client.play(&host, "e4").await
    };
    let (_, moved) = tokio::join!(busy, playing);
    assert!(
        items(&moved["history"]).len() == 2 && (500..1500).contains(&left(&moved, "black")),
        "{moved}"
    );
}
