//! The example of the general model in Rust, which uses only the public library.

use serde_json::json;

use crate::support::{Client, briefly_trained, items, path_of};

#[expect(dead_code, reason = "its main is not run")]
#[path = "../../examples/auction.rs"]
mod example;

fn client() -> Client {
    Client(minimaxd::server::router(example::catalogue().unwrap(), &[]).unwrap())
}

#[tokio::test]
async fn a_search_cannot_see_the_bids_of_the_round() {
    let client = client();
    let mut answers = Vec::new();
    for mut request in [
        json!({"moves": [1, 1]}),
        json!({"board": {"bids": [3, 2]}}),
        json!({"observation": [null, null], "to_move": "third"}),
    ] {
        (request["depth"], request["seed"]) = (json!(8), json!(1));
        answers.push(client.ask("auction", "analysis", request).await.ok()["moves"].take());
    }
    assert!(answers[0] == answers[1] && answers[1] == answers[2], "{answers:?}");
}

#[tokio::test]
async fn a_session_hides_the_bids_and_ends_with_a_payoff_for_each_side() {
    let client = client();
    let request = json!({"game": "auction", "seats": {"third": "human"}, "engine": {"depth": 2}});
    let mut session = client.start(request).await;
    assert_eq!(session["position"]["board"], json!([null, null]));
    assert_eq!(session["history"][1], json!({"side": "second", "move": null}));
    while let Some(coin) = items(&session["legal_moves"]).first() {
        session = client.play(&session, coin.clone()).await;
    }
    let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
    assert!(items(&record["history"]).iter().all(|entry| entry["move"].is_u64()));
    let end = client.position("auction", json!({"moves": [3, 3, 1, 2, 1, 3, 1, 2, 2]})).await;
    assert_eq!(end["status"]["results"], json!({"first": 1, "second": 0, "third": 5}));
}

#[tokio::test]
async fn a_network_cannot_see_the_bids_of_the_round() {
    let mut games = example::catalogue().unwrap();
    games.add_network("auction", &briefly_trained(&games, "auction")).unwrap();
    let trained = Client(minimaxd::server::router(games, &[]).unwrap());
    let moves = async |client: &Client, bids| {
        let request = json!({"moves": bids, "depth": 4});
        client.ask("auction", "analysis", request).await.ok()["moves"].take()
    };
    assert_eq!(moves(&trained, [1, 1]).await, moves(&trained, [3, 2]).await);
    assert_ne!(moves(&trained, [1, 1]).await, moves(&client(), [1, 1]).await);
}
