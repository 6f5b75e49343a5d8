//! The example of a game with luck in Rust, which uses only the public library.

use serde_json::{Value, json};

use crate::support::{Client, briefly_trained, items, path_of};

#[expect(dead_code, reason = "its main is not run")]
#[path = "../../examples/thirteen.rs"]
mod example;

fn client() -> Client {
    Client(minimaxd::server::router(example::catalogue().unwrap(), &[]).unwrap())
}

/// The first side's expected result, by plain recursion, with `mover` to choose.
fn value(totals: [u8; 2], mover: usize) -> f64 {
    let sign = [1.0, -1.0][mover];
    if totals[mover] > 13 {
        return -sign;
    }
    let stop =
        if mover == 0 { value(totals, 1) } else { f64::from(totals[0].cmp(&totals[1]) as i8) };
    let after = |face| {
        let mut totals = totals;
        totals[mover] += face;
        value(totals, mover)
    };
    let roll = (1..=6).map(after).sum::<f64>() / 6.0;
    sign * (sign * stop).max(sign * roll)
}

fn board(totals: [u8; 2], stopped: usize) -> Value {
    json!({"totals": totals, "stopped": stopped, "rolling": false})
}

#[tokio::test]
async fn its_exact_scores_are_the_expected_results() {
    let client = client();
    for (totals, mover) in [([7, 0], 0), ([11, 0], 0), ([10, 10], 1), ([12, 3], 1)] {
        let request = json!({"board": board(totals, mover), "max_nodes": 1_000_000});
        let found = client.best_move("thirteen", request).await;
        let expected = [1.0, -1.0][mover] * value(totals, mover);
        assert!((found["score"].as_f64().unwrap() - expected).abs() < 1e-7, "{expected}: {found}");
        assert_eq!(found["exact"], true);
    }
    for algorithm in ["mcts", "expectiminimax"] {
        let request = json!({"board": board([12, 13], 1), "algorithm": algorithm, "depth": 4});
        assert_eq!(client.best_move("thirteen", request).await["best_move"], "stop");
    }
}

#[tokio::test]
async fn luck_is_a_mover_on_every_route() {
    let client = client();
    let rolling = client.position("thirteen", json!({"moves": ["roll"]})).await;
    assert_eq!((&rolling["to_move"], items(&rolling["legal_moves"]).len()), (&json!("chance"), 6));
    assert_eq!(rolling["legal_move_details"][0]["probability"], 1.0 / 6.0);
    client.ask("thirteen", "best-move", rolling).await.problem(422, "invalid_value");
    let trace = client.ask("thirteen", "trace", json!({"depth": 2})).await.ok();
    assert_eq!(trace["tree"]["children"][0]["kind"], "chance");

    let mut session =
        client.start(json!({"game": "thirteen", "dice_seed": 1, "engine": {"depth": 6}})).await;
    session = client.play(&session, "roll").await;
    let rolled = session["history"][1].clone();
    assert_eq!(rolled["side"], "chance");
    client.act(&session, "undo", json!({})).await.ok();
    assert_eq!(client.play(&session, "roll").await["history"][1], rolled);
    session = client.play(&session, "stop").await;
    assert_ne!(session["position"]["status"]["state"], "in_progress");
    let review = client.act(&session, "review", json!({"depth": 30})).await.ok();
    assert_eq!(
        (&review["moves"][1]["move"], &review["moves"][1]["grade"]),
        (&json!("stop"), &json!("blunder"))
    );
    let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
    assert_eq!(client.start(record).await["position"], session["position"]);
}

#[tokio::test]
async fn a_network_changes_its_estimates_and_not_its_exact_scores() {
    let mut games = example::catalogue().unwrap();
    games.add_network("thirteen", &briefly_trained(&games, "thirteen")).unwrap();
    let trained = Client(minimaxd::server::router(games, &[]).unwrap());
    let score = async |client: &Client, depth| {
        let request = json!({"board": board([7, 0], 0), "depth": depth});
        client.ask("thirteen", "best-move", request).await.ok()["score"].as_f64().unwrap()
    };
    assert_ne!(score(&trained, 1).await, score(&client(), 1).await);
    assert!((score(&trained, 128).await - value([7, 0], 0)).abs() < 1e-6);
}
