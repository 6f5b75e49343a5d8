//! The end of a game: dead stones, territory, handicaps and simple ko.

use axum::http::Request;
use serde_json::{Value, json};

use crate::support::{Client, items, path_of, with};

/// The white stone on B4 is dead.
fn with_a_dead_stone() -> Value {
    json!({"board": ["..XO.", ".OXO.", "..XOO", "XXXO.", "..XO."], "to_move": "black", "rules": {"komi": 0.5}})
}

#[tokio::test]
async fn the_judge_knows_dead_shapes_and_seki() {
    let client = Client::new();
    for (stones, dead) in [
        // A square four, a bent four in the corner, and seki with one eye each.
        ("AB[da][db][dc][ad][bd][cd][dd][af:if]AW[ca][cb][ac][bc][cc][ag:ig]", 5),
        ("AB[aa][ba][ab][ea:ed][ae:ee][af:if]AW[da:dd][bb:cd][ad][ag:ig]", 11),
        (
            "AB[ba][ga][ab][bb][cb][gb][dc][ec][fc][gc][dd:di]AW[da][fa][db][eb][fb][ac][bc][cc:ci]",
            0,
        ),
    ] {
        let end = client.position("go", json!({"sgf": format!("(;SZ[9]{stones};B[];W[])")})).await;
        assert_eq!(items(&end["dead"]).len(), dead, "{end}");
        assert_eq!(client.position("go", end.clone()).await, end);
    }
}

#[tokio::test]
async fn territory_counts_prisoners_and_dead_stones_but_no_eye_in_seki() {
    let client = Client::new();
    let request = json!({"passes": 2, "prisoners": {"black": 1, "white": 3}, "rules": {"scoring": "territory", "komi": 0.5}});
    let end = client.position("go", with(with_a_dead_stone(), request)).await;
    assert_eq!(end["status"]["margin"], (8.0 + 1.0 + 1.0) - (4.0 + 3.0 + 0.5));
    let seki =
        "AB[ba][ga][ab][bb][cb][gb][dc][ec][fc][gc][dd:di]AW[da][fa][db][eb][fb][ac][bc][cc:ci]";
    let end = client
        .position("go", json!({"sgf": format!("(;SZ[9]KM[0]RU[Japanese]{seki};B[];W[])")}))
        .await;
    assert_eq!(end["status"]["margin"], 36 - 12);
    let taken = client.position("go", json!({"moves": "A2 A1 B1"})).await;
    assert_eq!(taken["prisoners"], json!({"black": 1, "white": 0}));
}

#[tokio::test]
async fn players_can_overrule_the_judge_or_play_on() {
    let client = Client::new();
    let start = with(with_a_dead_stone(), json!({"game": "go", "engine": {"depth": 8}}));
    let session = client.play(&client.start(start).await, "pass").await;
    let margin = |session: &Value| session["position"]["status"]["margin"].clone();
    assert_eq!((&session["position"]["dead"], margin(&session)), (&json!(["B4"]), json!(4.5)));

    let rule = async |dead: Value| {
        client.send(Request::patch(path_of(&session)), json!({"dead": dead}).to_string()).await
    };
    assert_eq!(margin(&rule(json!([])).await.ok()), -2.5);
    rule(json!(["A1"])).await.problem(422, "invalid_value");
    let ruled = rule(json!(["b4", "D1"])).await.ok();
    assert_eq!((items(&ruled["position"]["dead"]).len(), margin(&ruled)), (7, json!(24.5)));
    assert_eq!(client.get(&path_of(&session)).await.ok()["position"], ruled["position"]);
    let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
    assert_eq!((&record["format"], &record["rules"]["scoring"]), (&json!(3), &json!("area")));
    assert_eq!(client.start(record).await["position"], ruled["position"]);
    let sgf = client.get(&format!("{}/record/sgf", path_of(&session))).await.text;
    assert_eq!(
        client.start(json!({"game": "go", "sgf": sgf})).await["position"],
        ruled["position"]
    );

    let resumed = client.act(&session, "undo", json!({})).await.ok();
    assert_eq!(
        (resumed["position"].get("dead"), &resumed["position"]["to_move"]),
        (None, &json!("black"))
    );
    assert_eq!(margin(&client.play(&session, "pass").await), 4.5);
}

#[tokio::test]
async fn an_earlier_record_keeps_its_result_if_it_had_one() {
    let client = Client::new();
    let passes =
        [json!({"side": "black", "move": "pass"}), json!({"side": "white", "move": "pass"})];
    for (count, scoring, margin) in [(2, "tromp_taylor", json!(-2.5)), (1, "area", Value::Null)] {
        let record = json!({"game": "go", "format": 2, "history": passes[..count], "engine": {"plays": "none"}});
        let position = client.start(with(with_a_dead_stone(), record)).await["position"].take();
        assert_eq!(
            (&position["rules"]["scoring"], &position["status"]["margin"]),
            (&json!(scoring), &margin)
        );
    }
}

#[tokio::test]
async fn a_handicap_is_placed_and_under_area_costs_a_point_a_stone() {
    let client = Client::new();
    let start = client.position("go", json!({"rules": {"handicap": 3}})).await;
    assert_eq!((&start["to_move"], &start["rules"]["komi"]), (&json!("white"), &json!(0.5)));
    assert_eq!(start["board"].to_string().matches('X').count(), 3);
    assert_eq!(client.position("go", start.clone()).await, start);
    for (scoring, margin) in [("area", 77.5), ("tromp_taylor", 80.5), ("territory", 77.5)] {
        let request = json!({"rules": {"handicap": 3, "scoring": scoring}, "moves": "pass pass"});
        assert_eq!(client.position("go", request).await["status"]["margin"], margin, "{scoring}");
    }
}

#[tokio::test]
async fn under_simple_ko_a_third_occurrence_is_a_draw() {
    let client = Client::new();
    let play = async |moves: String| {
        client.position("go", json!({"rules": {"size": 2, "ko": "simple"}, "moves": moves})).await
    };
    let cycle = "B2 B1 A2 A1 B1 A1";
    assert_eq!(play(format!("A1 {cycle}")).await["status"]["state"], "in_progress");
    let end = play(format!("A1 {cycle} {cycle}")).await;
    assert_eq!(end["status"], json!({"state": "drawn", "reason": "repetition"}));
}

#[tokio::test]
async fn an_sgf_gives_white_what_its_rules_do_for_a_handicap() {
    let client = Client::new();
    for (rules, margin) in [("Chinese", 78.5), ("AGA", 79.5), ("NZ", 80.5)] {
        let sgf = format!("(;SZ[9]RU[{rules}]HA[2];B[cg];W[];B[gc];W[];B[])");
        let annotated = client.ask("go", "review/sgf", json!({"sgf": sgf, "depth": 1})).await.text;
        for sgf in [sgf, annotated] {
            assert_eq!(
                client.position("go", json!({"sgf": sgf})).await["status"]["margin"],
                margin,
                "{sgf}"
            );
        }
    }
    let even = json!({"sgf": "(;SZ[9]HA[2]AB[cg][gc];W[ee])", "rules": {"handicap": 0}});
    assert_eq!(client.position("go", even).await["rules"]["handicap"], 0);
}
