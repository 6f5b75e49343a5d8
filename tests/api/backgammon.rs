use serde_json::{Value, json};

use crate::support::{Client, assert_says, items, path_of, with};

const GAME: &str = "backgammon";
const START_XGID: &str = "XGID=-b----E-C---eE---c-e----B-";

fn white_to_play(white: Value, black: Value, dice: [u8; 2]) -> Value {
    json!({"board": {"white": white, "black": black}, "to_move": "white", "dice": dice})
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn rolls(session: &Value) -> Vec<Value> {
    let played = items(&session["history"]).iter().map(|entry| entry["dice"].clone());
    played.chain(session["position"].get("dice").cloned()).collect()
}

fn new_game(dice_seed: Option<u64>) -> Value {
    json!({"game": GAME, "dice_seed": dice_seed, "engine": {"depth": 1}})
}

/// Plays the legal move at `index`, or the last one, `turns` times.
async fn play_on(client: &Client, mut session: Value, index: usize, turns: usize) -> Value {
    for _ in 0..turns {
        let legal = items(&session["legal_moves"]);
        let Some(chosen) = legal.get(index).or(legal.last()) else { break };
        session = client.play(&session, chosen.clone()).await;
    }
    session
}

#[tokio::test]
async fn both_searches_give_the_chances_behind_the_score() {
    let client = Client::new();
    let mut replies = Vec::new();
    for algorithm in ["auto", "expectiminimax"] {
        let found = client
            .best_move(GAME, json!({"dice": [1, 3], "depth": 2, "algorithm": algorithm}))
            .await;
        assert_eq!((&found["best_move"], &found["depth"]), (&json!("8/5 6/5"), &json!(2)));
        assert_eq!((&found["exact"], &found["outcome"]), (&json!(false), &Value::Null));
        assert_eq!(found["next"]["position_id"], "sGfwATDgc/ABMA");
        let chance = |name: &str| number(&found["probabilities"][name]);
        let gammons = chance("win_gammon") + chance("win_backgammon")
            - chance("lose_gammon")
            - chance("lose_backgammon");
        assert!((2.0 * chance("win") - 1.0 + gammons - number(&found["score"])).abs() < 1e-5);
        replies.push(found);
    }
    assert_eq!(replies[0]["probabilities"], replies[1]["probabilities"]);
    assert!(number(&replies[0]["nodes"]) < number(&replies[1]["nodes"]));
}

#[tokio::test]
async fn analysis_ranks_every_play() {
    let analysis =
        Client::new().ask(GAME, "analysis", json!({"dice": [3, 1], "depth": 2})).await.ok();
    let moves = items(&analysis["moves"]);
    assert_eq!((moves.len(), &moves[0]["move"]), (16, &json!("8/5 6/5")));
    assert!(moves.is_sorted_by(|a, b| number(&a["score"]) >= number(&b["score"])));
}

#[tokio::test]
async fn an_exact_score_has_an_outcome_only_if_the_dice_cannot_change_it() {
    let client = Client::new();
    for algorithm in ["auto", "expectiminimax"] {
        let ask = |position| {
            client.best_move(GAME, with(position, json!({"algorithm": algorithm, "depth": 5})))
        };
        // Black's last checker comes off with 27 throws, and otherwise white's does.
        let open = ask(white_to_play(json!({"1": 3}), json!({"6": 1}), [2, 1])).await;
        assert_eq!(
            (&open["score"], &open["exact"], &open["outcome"]),
            (&json!(-0.5), &json!(true), &Value::Null)
        );
        assert_eq!(open["stopped_by"], "solved");

        let gammon = ask(white_to_play(json!({"1": 2}), json!({"6": 15}), [2, 1])).await;
        assert_eq!(
            (&gammon["score"], &gammon["outcome"]),
            (&json!(2), &json!({"winner": "white", "plies": 1}))
        );
        assert_eq!(
            gammon["next"]["status"],
            json!({"state": "won", "winner": "white", "reason": "gammon"})
        );
        assert_eq!(client.best_move(GAME, gammon["next"].clone()).await["stopped_by"], "game_over");
    }
}

#[tokio::test]
async fn without_dice_there_are_no_moves_and_no_search() {
    let client = Client::new();
    assert_eq!(client.position(GAME, json!({})).await["legal_moves"], Value::Null);
    assert_eq!(
        client.ask(GAME, "best-move", json!({})).await.problem(422, "missing_field")["field"],
        "dice"
    );
    assert_eq!(
        client.ask(GAME, "position", json!({"dice": [7, 1]})).await.problem(422, "invalid_value")["field"],
        "dice"
    );
}

#[tokio::test]
async fn an_entry_of_moves_carries_its_roll() {
    let client = Client::new();
    let after =
        client.position(GAME, json!({"moves": ["31: 8/5 6/5", "65: 24/13"], "dice": [4, 2]})).await;
    assert_eq!(after["board"]["black"], json!({"24": 1, "13": 6, "8": 3, "6": 5}));
    assert_eq!(client.position(GAME, after.clone()).await, after);

    let refusal = async |entry| {
        client.ask(GAME, "position", json!({"moves": [entry]})).await.problem(422, "illegal_move")
    };
    assert_says(&refusal("8/5 6/5").await, "needs its roll");
    assert_says(&refusal("31: 8/5").await, "8/5 6/5");
}

#[tokio::test]
async fn an_xgid_gives_the_dice_and_the_turn_and_warns_of_the_rest() {
    let client = Client::new();
    let ask = |fields| {
        client.best_move(GAME, json!({"board": format!("{START_XGID}:{fields}"), "depth": 1}))
    };
    let money = ask("0:0:-1:31:0:0:0:0:10").await;
    assert_eq!(
        (&money["best_move"], &money["position"]["to_move"]),
        (&json!("8/5 6/5"), &json!("black"))
    );
    assert_eq!(money["position"].get("warnings"), None);
    assert_eq!(items(&ask("1:1:1:31:2:4:0:7:10").await["position"]["warnings"]).len(), 2);
}

#[tokio::test]
async fn a_move_detail_lists_the_steps_and_their_orders() {
    let position =
        white_to_play(json!({"bar": 1, "6": 2}), json!({"3": 1, "6": 2, "4": 2}), [3, 1]);
    let described = Client::new().position(GAME, position).await;
    assert_eq!(described["legal_moves"][0], "bar/22 6/5");
    let detail = &described["legal_move_details"][0];
    assert_eq!(detail["steps"][0], json!({"from": 25, "to": 22, "die": 3, "hit": true}));
    assert_eq!(detail["orders"], json!(["bar/22* 6/5"]));
}

#[tokio::test]
async fn review_grades_by_points_lost() {
    let request = json!({"moves": ["31: 8/5 6/5", "42: 6/2 6/4"], "depth": 2});
    let review = Client::new().ask(GAME, "review", request).await.ok();
    assert_eq!(
        (&review["moves"][0]["grade"], &review["moves"][1]["grade"]),
        (&json!("best"), &json!("blunder"))
    );
    assert_eq!(review["moves"][1]["best_move"], "8/4 6/4");
}

#[tokio::test]
async fn a_trace_averages_over_the_21_rolls() {
    let request =
        with(white_to_play(json!({"1": 3}), json!({"6": 1}), [2, 1]), json!({"depth": 3}));
    let trace = Client::new().ask(GAME, "trace", request).await.ok();
    let chance = &trace["tree"]["children"][0];
    assert_eq!((&chance["kind"], items(&chance["children"]).len()), (&json!("chance"), 21));
    let total: f64 =
        items(&chance["children"]).iter().map(|roll| number(&roll["probability"])).sum();
    assert!((total - 1.0).abs() < 1e-9 && (number(&trace["value"]) + 0.5).abs() < 1e-9);
}

#[tokio::test]
async fn the_opening_roll_is_no_double_and_either_side_may_begin() {
    let (client, mut beginners) = (Client::new(), Vec::new());
    for seed in 0..30 {
        let session = client
            .start(json!({"game": GAME, "dice_seed": seed, "engine": {"plays": "none"}}))
            .await;
        assert_ne!(session["position"]["dice"][0], session["position"]["dice"][1]);
        beginners.push(session["position"]["to_move"].clone());
    }
    assert!(beginners.contains(&json!("white")) && beginners.contains(&json!("black")));
}

#[tokio::test]
async fn dice_repeat_only_with_a_seed_and_whatever_is_played() {
    let client = Client::new();
    let first_rolls = async |seed, index| {
        rolls(&play_on(&client, client.start(new_game(seed)).await, index, 6).await)[..12].to_vec()
    };
    assert_eq!(first_rolls(Some(5), 0).await, first_rolls(Some(5), 3).await);
    assert_ne!(first_rolls(Some(5), 0).await, first_rolls(Some(6), 0).await);
    assert_ne!(first_rolls(None, 0).await, first_rolls(None, 0).await);
}

#[tokio::test]
async fn undo_does_not_roll_anew() {
    let client = Client::new();
    let start = client.start(new_game(None)).await;
    let first_try = play_on(&client, start.clone(), 0, 1).await;
    let undone = client.act(&first_try, "undo", json!({})).await.ok();
    assert_eq!(undone["position"], start["position"]);
    let (before, after) = (rolls(&first_try), rolls(&play_on(&client, undone, 2, 1).await));
    assert!(
        before.starts_with(&after) || after.starts_with(&before),
        "{before:?} became {after:?}"
    );
}

#[tokio::test]
async fn a_move_cannot_bring_its_own_roll() {
    let client = Client::new();
    let session = client.start(with(new_game(None), json!({"dice": [3, 1]}))).await;
    client
        .act(&session, "moves", json!({"move": "66: 24/18(2) 13/7(2)"}))
        .await
        .problem(422, "illegal_move");
    assert_eq!(client.play(&session, "31: 8/5 6/5").await["played"][0]["dice"], json!([3, 1]));
}

#[tokio::test]
async fn a_record_resumes_the_game_and_holds_no_roll_to_come() {
    let client = Client::new();
    let session = play_on(&client, client.start(new_game(Some(987_654_321))).await, 0, 3).await;
    let record = client.get(&format!("{}/record", path_of(&session))).await;
    assert!(!format!("{session}{}", record.text).contains("987654321"));

    let mut futures = Vec::new();
    for _ in 0..2 {
        let resumed = client.start(record.ok()).await;
        assert_eq!(
            (&resumed["position"], &resumed["history"]),
            (&session["position"], &session["history"])
        );
        futures.push(rolls(&play_on(&client, resumed, 0, 6).await));
    }
    assert_ne!(futures[0], futures[1]);
}

#[tokio::test]
async fn forced_passes_are_played_and_shown() {
    let client = Client::new();
    let closed = json!({"13": 3, "6": 2, "5": 2, "4": 2, "3": 2, "2": 2, "1": 2});
    let position = white_to_play(closed, json!({"bar": 1, "6": 5}), [2, 1]);
    let start = client.start(with(new_game(None), position)).await;
    let session = client.play(&start, "13/10").await;
    assert_eq!(
        (&session["history"][1]["side"], &session["history"][1]["move"]),
        (&json!("black"), &json!("pass"))
    );
    assert_eq!(session["position"]["to_move"], "white");
    assert_eq!(client.act(&session, "undo", json!({})).await.ok()["position"], start["position"]);
}

#[tokio::test]
async fn the_engine_beats_a_player_who_takes_the_last_legal_move() {
    let client = Client::new();
    for seed in 0..3 {
        let ended =
            play_on(&client, client.start(new_game(Some(seed))).await, usize::MAX, 200).await;
        assert_eq!(ended["position"]["status"]["winner"], "black");
        assert_eq!(ended["position"].get("dice"), None);
    }
}
