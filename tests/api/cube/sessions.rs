//! Whole games with the cube.

use super::*;
use crate::support::{assert_says, path_of};

fn two_players(rules: Value) -> Value {
    json!({"game": GAME, "rules": rules, "dice_seed": 3, "engine": {"plays": "none", "depth": 1}})
}

/// Makes `count` moves, each the first legal one, but for a double where the side is `bold`.
async fn play_on(client: &Client, mut session: Value, count: usize, bold: bool) -> Value {
    for _ in 0..count {
        let chosen = &session["legal_moves"][0];
        let chosen = if bold && chosen == "roll" { json!("double") } else { chosen.clone() };
        session = client.play(&session, chosen).await;
    }
    session
}

fn rolls(session: &Value) -> Vec<Value> {
    items(&session["history"]).iter().filter_map(|entry| entry.get("dice").cloned()).collect()
}

#[tokio::test]
async fn a_session_asks_only_where_the_player_may_double() {
    let client = Client::new();
    let opening = client.start(two_players(money())).await;
    assert!(opening["position"]["dice"].is_array());
    let asked = play_on(&client, opening, 1, false).await;
    assert_eq!(
        (&asked["legal_moves"], asked["position"].get("dice")),
        (&json!(["roll", "double"]), None)
    );
    let own_dice = client.act(&asked, "moves", json!({"move": "66: 24/18(2) 13/7(2)"})).await;
    assert_says(&own_dice.problem(422, "illegal_move"), "roll or double");

    // The doubler rolls at once, the taker is asked, and then the doubler is not.
    let mut session = play_on(&client, asked, 2, true).await;
    for is_asked in [false, true, false, false, true] {
        assert_eq!(session["position"]["cube"]["may_double"], is_asked);
        assert_eq!(session["position"].get("dice").is_none(), is_asked);
        session = play_on(&client, session, 1, false).await;
    }
    for rules in [match_at(5, [4, 2], true), match_at(5, [4, 4], false)] {
        let session = play_on(&client, client.start(two_players(rules)).await, 6, true).await;
        assert_eq!(rolls(&session).len(), items(&session["history"]).len());
    }
}

#[tokio::test]
async fn cube_actions_change_no_roll() {
    let (client, mut games) = (Client::new(), Vec::new());
    for (rules, bold) in [(json!({}), false), (money(), false), (money(), true)] {
        let session = play_on(&client, client.start(two_players(rules)).await, 18, bold).await;
        games.push(rolls(&session)[..6].to_vec());
    }
    assert!(games[0] == games[1] && games[0] == games[2], "{games:?}");
}

#[tokio::test]
async fn every_stage_can_be_undone_and_resumed() {
    let client = Client::new();
    for bold in [false, true] {
        let mut session = client.start(two_players(match_at(7, [1, 2], false))).await;
        for _ in 0..7 {
            let tried = play_on(&client, session.clone(), 1, bold).await;
            let undone = client.act(&tried, "undo", json!({})).await.ok();
            assert_eq!(undone["position"], session["position"]);
            session = play_on(&client, undone, 1, bold).await;
            assert_eq!(session["position"], tried["position"]);

            let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
            let resumed = client.start(record.clone()).await;
            assert_eq!(record["format"], 3);
            assert_eq!(
                (&resumed["position"], &resumed["history"]),
                (&session["position"], &session["history"])
            );
            assert_eq!(client.get(&path_of(&resumed)).await.ok()["position"], session["position"]);
        }
    }
}

#[tokio::test]
async fn a_session_keeps_the_cube_of_its_id_and_resigns_for_its_value() {
    let client = Client::new();
    let board = "XGID=-b----E-C---eE---c-e---AA-:1:-1:-1:D:0:2:0:7:10";
    let session = client.start(json!({"game": GAME, "rules": money(), "board": board})).await;
    assert_eq!(client.get(&path_of(&session)).await.ok()["position"]["xgid"], board);
    let end = client.act(&session, "resign", json!({})).await.ok()["position"].take();
    let status = &end["status"];
    assert_eq!(end.get("xgid"), None);
    assert_eq!(
        (&status["points"], &status["next_rules"]),
        (&json!(2), &match_at(7, [0, 4], false))
    );
}

#[tokio::test]
async fn the_engine_wins_a_match_against_a_player_who_takes_the_first_legal_move() {
    let (client, mut rules, mut doubles) = (Client::new(), json!({"match": 5}), 0);
    for seed in 0.. {
        let request =
            json!({"game": GAME, "rules": rules, "dice_seed": seed, "engine": {"depth": 1}});
        let mut session = client.start(request).await;
        while !items(&session["legal_moves"]).is_empty() {
            session = play_on(&client, session, 1, false).await;
        }
        doubles += items(&session["history"]).iter().filter(|it| it["move"] == "double").count();
        rules = session["position"]["status"]["next_rules"].take();
        if rules.is_null() {
            assert_eq!(session["position"]["status"]["winner"], "black");
            break;
        }
    }
    assert!(doubles > 0);
}

#[tokio::test]
async fn a_resignation_costs_what_is_certain_and_its_record_keeps_that() {
    let client = Client::new();
    let far = json!({"13": 7, "8": 3, "6": 5});
    let nearly_home = json!({"7": 1, "6": 14});
    let cases = [
        (far.clone(), json!({"1": 2}), [2, 1], 2),
        // Black is off in four turns, and white needs longer even with double sixes.
        (far.clone(), json!({"1": 8}), [2, 1], 2),
        (far, json!({"6": 15}), [2, 1], 1),
        (nearly_home.clone(), json!({"1": 2}), [6, 1], 1),
        (nearly_home, json!({"1": 2}), [2, 1], 2),
        (json!({"23": 3, "6": 12}), json!({"1": 2}), [6, 5], 3),
        (json!({"23": 2, "6": 13}), json!({"1": 2}), [6, 5], 2),
        // White may hit the last checker.
        (json!({"bar": 1, "6": 14}), json!({"2": 1}), [2, 1], 1),
        (json!({"bar": 1, "6": 14}), json!({"2": 1}), [4, 1], 3),
    ];
    for (white, black, dice, points) in cases {
        let start = with(two_players(money()), on_roll(white, black, money()));
        let session = client.start(with(start.clone(), json!({"dice": dice}))).await;
        let ended = client.act(&session, "resign", json!({"side": "white"})).await.ok();
        assert_eq!(ended["position"]["status"]["points"], points, "{start} {dice:?}");
        let record = client.get(&format!("{}/record", path_of(&session))).await.ok();
        assert_eq!(client.start(record).await["position"], ended["position"]);
    }
}
