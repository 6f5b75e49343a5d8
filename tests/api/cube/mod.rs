//! Backgammon's doubling cube and match play.

mod reading;
mod sessions;

use serde_json::{Value, json};

use crate::support::{Client, items, with};

const GAME: &str = "backgammon";

fn money() -> Value {
    json!({"cube": true})
}

fn match_at(length: u8, [white, black]: [u8; 2], crawford: bool) -> Value {
    let score = json!({"white": white, "black": black});
    json!({"match": {"length": length, "score": score, "crawford": crawford}})
}

fn on_roll(white: Value, black: Value, rules: Value) -> Value {
    json!({"board": {"white": white, "black": black}, "to_move": "white", "rules": rules})
}

/// White wins with 19 throws of the 36, and otherwise loses.
fn last_roll(rules: Value) -> Value {
    on_roll(json!({"5": 1, "2": 1}), json!({"1": 1}), rules)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, within: f64) {
    assert!((number(value) - expected).abs() <= within, "{value} is not {expected}");
}

async fn analysis(client: &Client, request: Value) -> Vec<Value> {
    items(&client.ask(GAME, "analysis", request).await.ok()["moves"]).to_vec()
}

#[tokio::test]
async fn a_last_roll_is_a_double_and_a_take_with_any_edge() {
    let (client, edge) = (Client::new(), 2.0 / 36.0);
    for algorithm in ["auto", "expectiminimax"] {
        let request = with(last_roll(money()), json!({"algorithm": algorithm, "depth": 6}));
        let moves = analysis(&client, request.clone()).await;
        assert_eq!((&moves[0]["move"], &moves[0]["exact"]), (&json!("double"), &json!(true)));
        assert_near(&moves[0]["score"], 2.0 * edge, 1e-5);
        assert_near(&moves[1]["score"], edge, 1e-5);
        assert_near(&moves[0]["probabilities"]["win"], 19.0 / 36.0, 1e-5);

        let answers = analysis(&client, with(request, json!({"moves": ["double"]}))).await;
        assert_eq!((&answers[0]["move"], &answers[0]["outcome"]), (&json!("take"), &Value::Null));
        assert_near(&answers[0]["score"], -2.0 * edge, 1e-5);
        assert_eq!(
            (&answers[1]["score"], &answers[1]["outcome"]),
            (&json!(-1), &json!({"winner": "white", "plies": 1}))
        );
    }
}

#[tokio::test]
async fn scores_count_the_cube_in() {
    let owned = with(last_roll(money()), json!({"cube": {"value": 4, "owner": "white"}}));
    let found = Client::new().best_move(GAME, owned).await;
    assert_eq!(
        (&found["pv"], &found["stopped_by"]),
        (&json!(["double", "take"]), &json!("solved"))
    );
    assert_near(&found["score"], 8.0 * 2.0 / 36.0, 1e-5);
    assert_eq!(
        (&found["next"]["to_move"], &found["next"]["cube"]["offered_by"]),
        (&json!("black"), &json!("white"))
    );
}

#[tokio::test]
async fn a_gammon_is_played_for_unless_the_jacoby_rule_voids_it() {
    let client = Client::new();
    let ask = |rules| client.best_move(GAME, on_roll(json!({"1": 2}), json!({"6": 15}), rules));
    let (too_good, cashed) = (ask(money()).await, ask(json!({"jacoby": true})).await);
    assert_eq!((&too_good["best_move"], &too_good["score"]), (&json!("roll"), &json!(2)));
    assert_eq!((&cashed["pv"], &cashed["score"]), (&json!(["double", "drop"]), &json!(1)));
}

#[tokio::test]
async fn a_finished_game_has_its_points_and_the_next_rules() {
    let client = Client::new();
    let owned = json!({"value": 2, "owner": "white"});
    for (rules, cube, moves, reason, points, next_rules) in [
        (money(), &owned, "21: 1/off 1/off", "gammon", 4, None),
        (money(), &owned, "double drop", "dropped", 2, None),
        (json!({"jacoby": true}), &Value::Null, "21: 1/off 1/off", "gammon", 1, None),
        (json!({"jacoby": true}), &Value::Null, "double take 21: 1/off 1/off", "gammon", 4, None),
        (
            match_at(5, [0, 1], false),
            &owned,
            "21: 1/off 1/off",
            "gammon",
            4,
            Some(match_at(5, [4, 1], true)),
        ),
        (match_at(5, [1, 1], false), &owned, "21: 1/off 1/off", "gammon", 4, None),
        // The winner is still behind, so its score is negative.
        (
            match_at(7, [0, 6], true),
            &Value::Null,
            "21: 1/off 1/off",
            "gammon",
            2,
            Some(match_at(7, [2, 6], false)),
        ),
        (
            match_at(7, [5, 6], false),
            &Value::Null,
            "double pass",
            "dropped",
            1,
            Some(match_at(7, [6, 6], false)),
        ),
    ] {
        let request = on_roll(json!({"1": 2}), json!({"6": 15}), rules);
        let end = client.position(GAME, with(request, json!({"cube": cube, "moves": moves}))).await;
        let mut status =
            json!({"state": "won", "winner": "white", "reason": reason, "points": points});
        next_rules.into_iter().for_each(|rules| status["next_rules"] = rules);
        assert_eq!(end["status"], status);
        assert_eq!(client.position(GAME, end.clone()).await, end);
    }
}

#[tokio::test]
async fn at_double_match_point_only_the_win_counts() {
    let client = Client::new();
    let request = json!({"rules": match_at(5, [4, 4], false), "dice": [6, 4], "depth": 2});
    for scored in analysis(&client, request).await {
        assert_near(&scored["score"], 2.0 * number(&scored["probabilities"]["win"]) - 1.0, 1e-5);
    }
}

#[tokio::test]
async fn the_score_decides_what_a_gammon_is_worth() {
    let client = Client::new();
    // Two-away in the Crawford game, a single win only reaches an even game.
    let request = json!({"rules": match_at(5, [3, 4], true), "dice": [3, 1], "depth": 2});
    let found = client.best_move(GAME, request).await;
    let chance = |name: &str| number(&found["probabilities"][name]);
    assert_near(&found["score"], chance("win") + chance("win_gammon") - 1.0, 1e-5);
}

#[tokio::test]
async fn after_the_crawford_game_the_trailer_doubles_at_once() {
    let client = Client::new();
    for (points, depth) in (1..=5).flat_map(|points| [(points, 1), (points, 2)]) {
        let request = json!({"rules": match_at(7, [6, points], false), "moves": ["31: 8/5 6/5"], "depth": depth});
        assert_eq!(
            client.best_move(GAME, request).await["best_move"],
            "double",
            "{points} {depth}"
        );
    }
    // Where the trailer needs an even number, the leader's drop costs next to nothing.
    for (points, answer) in [(5, "drop"), (4, "take")] {
        let moves = "21: 13/11 24/23 31: 8/5 6/5 21: 6/4 6/5 double";
        let request = json!({"rules": match_at(7, [6, points], false), "moves": moves, "depth": 2});
        assert_eq!(client.best_move(GAME, request).await["best_move"], answer);
    }
}

#[tokio::test]
async fn a_score_from_the_match_equity_table_is_not_exact() {
    let client = Client::new();
    for algorithm in ["auto", "expectiminimax", "mcts"] {
        for (score, exact) in [([0, 6], false), ([5, 6], true)] {
            let request = on_roll(json!({"1": 2}), json!({"6": 15}), match_at(7, score, true));
            let request = with(request, json!({"dice": [2, 1], "algorithm": algorithm}));
            let found = client.best_move(GAME, request).await;
            assert_eq!(found["outcome"], json!({"winner": "white", "plies": 1}), "{algorithm}");
            assert_eq!((&found["exact"], number(&found["score"]) > 0.0), (&json!(exact), exact));
        }
    }
}

#[tokio::test]
async fn any_search_and_budget_drops_a_hopeless_game() {
    let client = Client::new();
    for rules in [money(), match_at(7, [1, 2], false)] {
        let doubled = on_roll(json!({"3": 8}), json!({"6": 14}), rules);
        let doubled = with(doubled, json!({"moves": ["double"]}));
        for limits in [
            json!({"max_nodes": 1}),
            json!({"depth": 2}),
            json!({"level": 4, "seed": 1}),
            json!({"algorithm": "expectiminimax"}),
            json!({"algorithm": "mcts", "max_nodes": 500, "seed": 1}),
        ] {
            let found = client.best_move(GAME, with(doubled.clone(), limits.clone())).await;
            assert_eq!(found["best_move"], "drop", "{limits}");
        }
        let only =
            client.best_move(GAME, with(doubled, json!({"only": ["take"], "depth": 1}))).await;
        assert_eq!(only["next"]["cube"]["owner"], "black");
    }
}

#[tokio::test]
async fn a_trace_has_the_cube_actions_as_moves() {
    let request = with(last_roll(money()), json!({"depth": 6}));
    let trace = Client::new().ask(GAME, "trace", request).await.ok();
    let [roll, double] = items(&trace["tree"]["children"]) else { panic!("two moves") };
    assert_eq!((&roll["kind"], &double["kind"]), (&json!("chance"), &json!("min")));
    assert_near(&trace["value"], 4.0 / 36.0, 1e-9);
}

#[tokio::test]
async fn review_grades_cube_actions_whatever_the_stake() {
    let client = Client::new();
    for cube in [Value::Null, json!({"value": 16, "owner": "white"})] {
        let request = with(last_roll(money()), json!({"cube": cube, "depth": 3}));
        let review = async |moves: &str| {
            let request = with(request.clone(), json!({"moves": moves}));
            client.ask(GAME, "review", request).await.ok()["moves"].take()
        };
        let missed = review("65: 5/off 2/off").await;
        assert_eq!(missed, review("roll 65: 5/off 2/off").await);
        assert_eq!(
            (&missed[0]["move"], &missed[0]["best_move"], &missed[0]["grade"]),
            (&json!("roll"), &json!("double"), &json!("inaccuracy"))
        );
        let dropped = review("double drop").await;
        assert_eq!(
            (&dropped[0]["grade"], &dropped[1]["grade"]),
            (&json!("best"), &json!("blunder"))
        );
    }
}

#[tokio::test]
async fn a_wrong_drop_is_explained_by_its_cost() {
    let client = Client::new();
    let review = async |rules| {
        // White wins with 26 throws, so a take loses 8/9 of a point.
        let request = on_roll(json!({"2": 2}), json!({"1": 1}), rules);
        let request = with(request, json!({"moves": "double drop", "depth": 3}));
        client.ask(GAME, "review", request).await.ok()["moves"][1].take()
    };
    assert_eq!(
        review(money()).await["explanation"],
        "Playing drop costs 0.111 points; take was better."
    );
    let explanation = review(match_at(25, [0, 0], false)).await["explanation"].to_string();
    assert!(explanation.contains("black's chance of winning the match from 4"), "{explanation}");
}
