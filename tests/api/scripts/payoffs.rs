//! Games of one to eight sides, with a payoff for each.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{examples, serving, sticks};
use crate::seats::seat;
use crate::support::{items, path_of, with};

/// Sticks for `rules.players`. Whoever takes the last gets 2, and the one before it 1.
fn sticks_for_many(more: &str) -> String {
    sticks(&format!(
        r#"rules: {{ sticks: 11, players: 3 }},
  sides: ({{ players }}) => [..."abcdefgh"].slice(0, players),
  start: ({{ sticks, players }}) => ({{ left: sticks, turn: 0, players }}),
  play: (s, n) => ({{ ...s, left: s.left - n, turn: (s.turn + 1) % s.players }}),
  result: (s) => s.left > 0 ? null : Array.from({{ length: s.players }}, (_, side) =>
    Math.max(0, 3 - ((s.turn - side - 1 + s.players) % s.players + 1))),
  {more}"#
    ))
}

/// Plain maxⁿ for that game: the payoffs from the mover on, and the plies. Ties go to the shorter game.
fn max_n(left: usize, players: usize) -> (Vec<i64>, usize) {
    if left == 0 {
        return ((0..players).map(|side| (side as i64 + 3 - players as i64).max(0)).collect(), 0);
    }
    let after = (1..=left.min(3)).map(|take| max_n(left - take, players));
    let (mut payoffs, plies) =
        after.min_by_key(|(payoffs, plies)| (-payoffs[players - 1], *plies)).unwrap();
    payoffs.rotate_right(1);
    (payoffs, plies + 1)
}

#[tokio::test]
async fn a_small_game_is_searched_to_its_end_but_is_not_exact() {
    let client = serving(&sticks_for_many(""));
    for (players, left) in (2..=8).flat_map(|players| (4..13).map(move |left| (players, left))) {
        let request = json!({"rules": {"players": players, "sticks": left}, "max_nodes": 100_000});
        let found = client.best_move("mine", request).await;
        assert_eq!(
            found["score"],
            max_n(left, players).0[0],
            "{players} players and {left} sticks"
        );
        assert_eq!((&found["stopped_by"], &found["exact"]), (&json!("solved"), &json!(false)));
    }
}

#[tokio::test]
async fn a_result_names_every_payoff_and_winner() {
    let client = serving(&sticks_for_many(""));
    let end = client.position("mine", json!({"rules": {"sticks": 4}, "moves": [1, 3]})).await;
    let status = json!({"state": "won", "winner": "b", "winners": ["b"], "results": {"a": 1, "b": 2, "c": 0}, "reason": "rules"});
    assert_eq!(end["status"], status);
    let partners = serving(&sticks_for_many("result: (s) => (s.left > 9 ? null : [1, 0, 1]),"));
    let status = partners.position("mine", json!({"moves": [2]})).await["status"].take();
    assert_eq!(
        (status.get("winner"), &status["winners"]),
        (Some(&Value::Null), &json!(["a", "c"]))
    );
    client
        .ask("mine", "position", json!({"rules": {"players": 0}}))
        .await
        .problem(422, "script_failed");
}

#[tokio::test]
async fn two_sides_are_exact_only_if_their_payoffs_sum_to_zero() {
    for (loss, exact) in [(-5, true), (0, false)] {
        let client = serving(&sticks(&format!(
            "result: (s) => s.left > 0 ? null : s.turn ? [5, {loss}] : [{loss}, 5],"
        )));
        let found = client.best_move("mine", json!({"max_nodes": 100_000})).await;
        assert_eq!(
            (&found["best_move"], &found["score"], &found["exact"]),
            (&json!(1), &json!(5), &json!(exact))
        );
    }
}

#[tokio::test]
async fn max_n_and_paranoid_are_searched_and_traced_as_on_the_same_tree() {
    fn tree(node: &Value) -> Value {
        match items(&node["children"]) {
            [] => json!({"values": node["values"]}),
            children => json!({"children": children.iter().map(tree).collect::<Vec<_>>()}),
        }
    }
    let client = serving(&sticks_for_many(""));
    let start = json!({"rules": {"sticks": 7}});
    let whole = tree(&client.ask("mine", "trace", start.clone()).await.ok()["tree"]);
    for algorithm in ["max_n", "paranoid"] {
        let request = with(start.clone(), json!({"algorithm": algorithm}));
        let traced = client.ask("mine", "trace", request.clone()).await.ok();
        let solved = client
            .post("/v1/trees/solve", json!({"tree": whole, "algorithm": algorithm}))
            .await
            .ok();
        assert_eq!((&traced["value"], &traced["nodes"]), (&solved["value"], &solved["nodes"]));
        assert_eq!(client.best_move("mine", request.clone()).await["score"], solved["value"]);
        assert_eq!(
            client.ask("mine", "analysis", request).await.ok()["moves"][0]["score"],
            solved["value"]
        );
    }
}

#[tokio::test]
async fn luck_is_averaged_by_every_search() {
    let client = serving(
        r#"export default { sides: ["a", "b", "c"], start: () => [], toMove: () => 0, moves: () => ["safe", "bet"],
        chances: (s) => s.length === 1 && s[0] === "bet" ? [{move: 0, probability: 0.75}, {move: 8, probability: 0.25}] : null,
        play: (s, m) => [...s, m], result: (s) => s[0] === "safe" ? [1, 0, 0] : s.length === 2 ? [s[1], 4, 0] : null }"#,
    );
    for algorithm in ["auto", "max_n", "paranoid"] {
        let found = client.best_move("mine", json!({"algorithm": algorithm})).await;
        assert_eq!(
            (&found["best_move"], &found["score"]),
            (&json!("bet"), &json!(2)),
            "{algorithm}"
        );
    }
    assert_eq!(client.ask("mine", "trace", json!({})).await.ok()["values"], json!([2, 4, 0]));
    let sampled = client.best_move("mine", json!({"algorithm": "mcts", "depth": 30})).await;
    assert!((sampled["score"].as_f64().unwrap() - 2.0).abs() < 0.2, "{sampled}");
}

#[tokio::test]
async fn a_puzzle_is_solved_exactly_even_if_it_has_cycles() {
    let client = examples();
    let solved = client.best_move("pegs", json!({"time_ms": 30_000})).await;
    assert_eq!(
        (&solved["score"], &solved["exact"], items(&solved["pv"]).len()),
        (&json!(1), &json!(true), 13)
    );
    assert_eq!(
        client.position("pegs", json!({"moves": solved["pv"]})).await["status"]["winner"],
        "player"
    );

    let jugs = serving(
        r#"export default { sides: ["you"], start: () => [0, 0], toMove: () => 0, moves: () => [0, 1, 2, 3, 4, 5],
        play([a, b], m) { const n = m === 4 ? Math.min(a, 5 - b) : -Math.min(b, 3 - a);
          return [[3, b], [a, 5], [0, b], [a, 0]][m] ?? [a - n, b + n]; },
        result: ([, b]) => b === 4 ? [1] : null }"#,
    );
    let found = jugs.best_move("mine", json!({"max_nodes": 100_000})).await;
    assert_eq!((&found["exact"], items(&found["pv"]).len()), (&json!(true), 6));
}

#[tokio::test]
async fn a_side_that_resigns_among_three_cannot_win_and_the_engine_plays_on() {
    let client = serving(&sticks_for_many(""));
    let request =
        json!({"game": "mine", "rules": {"sticks": 3}, "seats": {"a": "human", "b": "human"}});
    let host = client.start(request).await;
    let end = client.act(&seat(&host, 0), "resign", json!({})).await.ok();
    let status = &end["position"]["status"];
    assert_eq!((&status["results"]["a"], &status["winner"]), (&json!(2), &json!("c")));
    let record = client.get(&format!("{}/record", path_of(&host))).await.ok();
    assert_eq!(client.start(record).await["position"], end["position"]);
}

#[tokio::test]
async fn ludo_is_played_reviewed_and_resumed_by_two_to_four() {
    let client = examples();
    for (players, others) in [(2, ["yellow"].as_slice()), (4, &["green", "yellow", "blue"])] {
        let rules = json!({"players": players, "tokens": 1});
        let mut session = client
            .start(json!({"game": "ludo", "rules": rules, "dice_seed": 1, "engine": {"level": 1}}))
            .await;
        while let Some(first) = items(&session["legal_moves"]).first() {
            assert_eq!(session["position"]["to_move"], "red");
            session = client.play(&session, first.clone()).await;
        }
        let results: HashMap<String, u8> =
            serde_json::from_value(session["position"]["status"]["results"].clone()).unwrap();
        assert!(results.len() == players && others.iter().all(|&side| results.contains_key(side)));
        let review = client.act(&session, "review", json!({"depth": 1})).await.ok();
        assert_eq!(items(&review["summary"]).len(), players);
        let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
        assert_eq!(client.start(record).await["position"], session["position"]);
    }
}

#[tokio::test]
async fn without_seats_too_the_engine_plays_on_for_a_side_that_resigns() {
    let client = serving(&sticks_for_many(""));
    let session = client.start(json!({"game": "mine", "rules": {"sticks": 3}})).await;
    let end = client.act(&session, "resign", json!({})).await.ok()["position"].take();
    assert_eq!(end["status"]["winner"], "c");
    assert_eq!(client.position("mine", end.clone()).await["status"], end["status"]);
}

#[tokio::test]
async fn every_reader_learns_why_an_engine_cannot_move() {
    let client = serving(&sticks_for_many("key() { throw new Error('on purpose'); },"));
    let host = client.start(json!({"game": "mine", "seats": {"a": "human"}})).await;
    let moved = client.play(&seat(&host, 0), 1).await;
    for session in [moved, client.get(&path_of(&host)).await.ok()] {
        assert!(session["position"]["warnings"].to_string().contains("on purpose"), "{session}");
    }
}
