//! Go's proofs, its play at the end of a game, and ownership.

use serde_json::{Value, json};

use crate::support::{Client, items, with};

/// Black holds four columns and white three. The white stone on B6 is dead.
fn settled(komi: f64) -> Value {
    settled_under("tromp_taylor", komi)
}

fn settled_under(scoring: &str, komi: f64) -> Value {
    let board = ["...XO..", ".O.XO..", "...XO..", "XXXXOOO", "...XO..", ".X.XO.O", "...XO.."];
    json!({"board": board, "to_move": "black", "rules": {"komi": komi, "scoring": scoring}})
}

/// The moves of a game in which each request is the last reply's `next`, and its last position.
async fn follow(client: &Client, mut position: Value, limits: Value) -> (Vec<Value>, Value) {
    let mut moves = Vec::new();
    while position["status"]["state"] == "in_progress" || moves.is_empty() {
        let found = client.best_move("go", with(position, limits.clone())).await;
        moves.push(found["best_move"].clone());
        assert!(moves.len() < 200, "{limits}: {moves:?}");
        position = found["next"].clone();
    }
    (moves, position)
}

#[tokio::test]
async fn a_win_with_no_distance_is_proven_but_not_exact() {
    let client = Client::new();
    for (komi, score, winner) in
        [(8.5, 20000, json!("black")), (9.0, 0, Value::Null), (9.5, -20000, json!("white"))]
    {
        let request = json!({"rules": {"size": 3, "komi": komi}, "max_nodes": 1_000_000});
        let found = client.best_move("go", request).await;
        assert_eq!((&found["score"], &found["exact"]), (&json!(score), &json!(score == 0)));
        assert_eq!(found["outcome"], json!({"winner": winner, "plies": null}));
        assert!(found["stopped_by"] == "solved" && (score < 0 || found["best_move"] == "B2"));
    }
    let request = json!({"rules": {"size": 3, "komi": 2.5}, "max_nodes": 5_000_000});
    let analysis = client.ask("go", "analysis", request.clone()).await.ok();
    let wins = items(&analysis["moves"]).iter().filter(|it| it["outcome"]["winner"] == "black");
    let mut wins: Vec<_> = wins.map(|it| it["move"].as_str().unwrap()).collect();
    wins.sort_unstable();
    // The centre wins by 9 and a side by 3. A corner loses.
    assert_eq!(
        (wins, &analysis["stopped_by"]),
        (vec!["A2", "B1", "B2", "B3", "C2"], &json!("solved"))
    );
    let review = client.ask("go", "review", with(request, json!({"moves": ["A1"]}))).await.ok();
    assert_eq!(review["moves"][0]["grade"], "blunder");
}

#[tokio::test]
async fn under_tromp_taylor_it_removes_dead_stones_and_then_passes_whether_it_wins_or_loses() {
    let client = Client::new();
    for limits in
        [json!({"depth": 8}), json!({"level": 1, "seed": 1}), json!({"level": 7, "seed": 1})]
    {
        let (moves, end) = follow(&client, settled(6.5), limits.clone()).await;
        assert_eq!(end["status"]["area"], json!({"black": 28, "white": 21}), "{limits}: {moves:?}");
        // Four stones take the dead one, and neither side plays another.
        assert_eq!(moves.iter().filter(|&it| it != "pass").count(), 4, "{limits}: {moves:?}");
        let first = client.best_move("go", with(settled(30.5), limits)).await["best_move"].clone();
        assert!(["A6", "B7", "B5", "C6"].iter().any(|liberty| first == *liberty), "{first}");
    }
}

#[tokio::test]
async fn it_passes_back_when_that_wins_and_not_otherwise() {
    let client = Client::new();
    for level in [1, 10] {
        let limits = json!({"passes": 1, "level": level, "depth": 3});
        let found = client.best_move("go", with(settled(-5.5), limits.clone())).await;
        assert_eq!((&found["best_move"], &found["score"]), (&json!("pass"), &json!(29999)));
        assert_ne!(client.best_move("go", with(settled(6.5), limits)).await["best_move"], "pass");
    }
}

#[tokio::test]
async fn where_dead_stones_come_off_it_passes_at_once_whether_it_wins_or_loses() {
    let client = Client::new();
    for limits in
        [json!({"depth": 8}), json!({"level": 1, "seed": 1}), json!({"level": 7, "seed": 1})]
    {
        for (scoring, komi, margin) in
            [("area", 6.5, 0.5), ("area", 7.5, -0.5), ("territory", 6.5, 0.5)]
        {
            let (moves, end) = follow(&client, settled_under(scoring, komi), limits.clone()).await;
            assert_eq!(moves, ["pass", "pass"], "{scoring} {komi} {limits}");
            assert_eq!((&end["dead"], &end["status"]["margin"]), (&json!(["B6"]), &json!(margin)));
        }
    }
}

#[tokio::test]
async fn a_side_that_leads_answers_a_stone_in_its_territory() {
    let invaded = json!({"to_move": "white", "moves": ["A2"], "depth": 8});
    // By territory, black leads by 8 less the komi, and its answer costs a point.
    for (scoring, komi, answers) in
        [("area", 6.5, true), ("territory", 0.5, true), ("territory", 7.5, false)]
    {
        let request = with(settled_under(scoring, komi), invaded.clone());
        let found = Client::new().best_move("go", request).await;
        assert_eq!(found["best_move"] != "pass", answers, "{scoring} {komi}");
    }
}

#[tokio::test]
async fn it_does_not_pass_on_an_open_board_nor_open_on_the_first_line() {
    let client = Client::new();
    for (level, seed) in (1..=10).flat_map(|level| [(level, 1), (level, 2)]) {
        let limits = json!({"level": level, "seed": seed, "depth": 3});
        for game in [
            json!({"moves": "D4 Q16 pass", "rules": {"size": 19}}),
            json!({}),
            json!({"moves": "E5 pass"}),
        ] {
            let found = client.best_move("go", with(game, limits.clone())).await;
            let last = found["position"]["rules"]["size"].as_u64().unwrap() - 1;
            let lines = ["row", "column"].map(|line| found["move_detail"][line].as_u64());
            assert!(lines.iter().all(|line| line.is_some_and(|it| it > 0 && it < last)), "{found}");
            assert_eq!(found["outcome"], Value::Null);
        }
    }
}

#[tokio::test]
async fn only_superko_and_area_have_proofs_and_a_last_pass_has_the_judges_value() {
    let client = Client::new();
    for rules in [
        json!({"size": 3, "komi": 0.5, "ko": "simple"}),
        json!({"size": 3, "scoring": "territory"}),
    ] {
        let request = json!({"rules": rules, "max_nodes": 200_000});
        let analysis = client.ask("go", "analysis", request).await.ok();
        assert!(
            items(&analysis["moves"])
                .iter()
                .all(|it| it["outcome"].is_null() && it["exact"] == false)
        );
    }
    // As the board stands white is ahead, but B4 is dead.
    let board = ["..XO.", ".OXO.", "..XOO", "XXXO.", "..XO."];
    for (side, winner, score) in [("black", "black", 29999), ("white", "black", -29999)] {
        let request = json!({"board": board, "to_move": side, "passes": 1, "rules": {"komi": 0.5}, "max_nodes": 300_000});
        let analysis = client.ask("go", "analysis", request).await.ok();
        let pass = items(&analysis["moves"]).iter().find(|it| it["move"] == "pass").unwrap();
        assert_eq!((&pass["outcome"]["winner"], &pass["score"]), (&json!(winner), &json!(score)));
    }
}

/// Whatever is proven at the start must come true when the engine plays both sides.
#[tokio::test]
async fn a_proof_survives_the_judge() {
    let client = Client::new();
    for (size, komi) in [(2, 0.5), (2, 1.5), (3, 8.5), (3, 9.5), (3, 2.5)] {
        let rules = json!({"size": size, "komi": komi});
        let mut moves = Vec::new();
        let mut proven = Value::Null;
        let winner = loop {
            let found = client
                .best_move("go", json!({"rules": rules, "moves": moves, "max_nodes": 1_000_000}))
                .await;
            if moves.is_empty() {
                proven = found["outcome"]["winner"].clone();
            }
            moves.push(found["best_move"].clone());
            if found["next"]["status"]["state"] != "in_progress" {
                break found["next"]["status"]["winner"].clone();
            }
        };
        assert!(proven.is_string() && winner == proven, "{rules}: {moves:?}");
    }
}

#[tokio::test]
async fn a_client_that_only_follows_next_finishes() {
    let client = Client::new();
    for (size, komi) in [(3, 0.5), (3, 9.0), (4, 1.5), (5, 7.5), (7, 9.0)] {
        let start = json!({"rules": {"size": size, "komi": komi}});
        let (_, end) = follow(&client, start, json!({"max_nodes": 20_000})).await;
        assert_eq!(end["status"]["reason"], "passes");
    }
}

#[tokio::test]
async fn it_kills_at_the_vital_point_and_leaves_a_seki_alone() {
    let client = Client::new();
    let board = ["...OX..", "OOOOX..", "XXXXX..", "....XXX", "XXXXXOO", "OOOOOO.", ".O.O.O."];
    let request = json!({"board": board, "to_move": "black", "rules": {"komi": 10.5}, "depth": 10});
    assert_eq!(client.best_move("go", request).await["best_move"], "B7");

    let board = [".XXX.OX", "OOOOOOX", "XXXXXXX", ".X.X.X.", "XXXXXXX", "OOOOOOO", ".O.O.O."];
    for side in ["black", "white"] {
        let request = json!({"board": board, "to_move": side, "rules": {"komi": 0.5}, "depth": 8});
        assert_eq!(client.best_move("go", request).await["best_move"], "pass", "{side}");
    }
}

#[tokio::test]
async fn an_analysis_gives_each_points_likely_owner() {
    let client = Client::new();
    let analysis = client.ask("go", "analysis", with(settled(6.5), json!({"depth": 6}))).await.ok();
    assert_eq!(items(&analysis["ownership"]).len(), 7);
    for row in items(&analysis["ownership"]) {
        let is_blacks: Vec<_> = items(row)
            .iter()
            .map(|it| it.as_f64().unwrap())
            .map(|it| (it.abs() > 0.8).then_some(it > 0.0))
            .collect();
        assert_eq!(is_blacks, [true, true, true, true, false, false, false].map(Some));
    }
    let finished =
        client.ask("go", "analysis", with(settled(6.5), json!({"passes": 2}))).await.ok();
    assert_eq!(finished["ownership"][1], json!([0.0, -1.0, 0.0, 1.0, -1.0, -1.0, -1.0]));
    let limited = client.ask("go", "analysis", json!({"max_nodes": 5000})).await.ok();
    assert_eq!(limited["nodes"], 5000);
}

#[tokio::test]
async fn an_analysis_tells_its_moves_apart() {
    let client = Client::new();
    let request = json!({"moves": ["E5", "C4", "G4", "C6"], "depth": 20, "seed": 1});
    let only = with(request.clone(), json!({"only": ["E3", "E7", "A1", "pass"]}));
    let moves = client.ask("go", "analysis", only).await.ok()["moves"].clone();
    let score = |point: &str| {
        items(&moves).iter().find(|it| it["move"] == point).unwrap()["score"].as_f64().unwrap()
    };
    assert!(score("A1") < score("E3") - 40.0, "{moves}");

    let moves = client.ask("go", "analysis", request).await.ok()["moves"].clone();
    let seldom_tried = items(&moves).iter().filter(|it| it["visits"].as_u64() < Some(20));
    let most = seldom_tried.filter_map(|it| it["score"].as_f64()).reduce(f64::max);
    assert!(most.unwrap() < moves[0]["score"].as_f64().unwrap(), "{moves}");
}

#[tokio::test]
async fn a_side_that_leads_the_count_makes_its_group_live_before_it_passes() {
    let board = [
        "O...OX...",
        "OOOOOX...",
        "XXXXXX...",
        ".........",
        "XXXXXXXXX",
        "OOOOOOOOO",
        ".........",
        ".O.O.O.O.",
        ".........",
    ];
    let request = json!({"board": board, "to_move": "white", "rules": {"komi": 0.5}, "depth": 12});
    assert_eq!(Client::new().best_move("go", request).await["best_move"], "C9");
}
