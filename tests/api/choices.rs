//! Which move a search at full strength picks, and the line that it shows.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Client, assert_says, items, with};

#[tokio::test]
async fn only_restricts_every_algorithm_to_the_moves_given() {
    let client = Client::new();
    let board = json!({"board": ["XX.", "OO.", "..."], "to_move": "X"});
    for algorithm in ["auto", "alpha_beta", "mcts"] {
        let body =
            with(board.clone(), json!({"algorithm": algorithm, "only": [8, 5, "5"], "depth": 9}));
        assert_eq!(client.best_move("tic-tac-toe", body.clone()).await["best_move"], 5);
        let all = client.ask("tic-tac-toe", "analysis", body).await.ok();
        assert_eq!(items(&all["moves"]).iter().map(|it| &it["move"]).collect::<Vec<_>>(), [5, 8]);
    }
    for (game, body, chosen) in [
        ("chess", json!({"only": "a3", "level": 2}), json!("a2a3")),
        ("connect-four", json!({"only": [0]}), json!(0)),
        ("backgammon", json!({"dice": [3, 1], "only": ["24/21 24/23"]}), json!("24/21 24/23")),
    ] {
        let found = client.best_move(game, with(body, json!({"time_ms": 200}))).await;
        assert_eq!(found["best_move"], chosen);
    }
    let refuse = async |only| {
        client.ask("tic-tac-toe", "best-move", with(board.clone(), json!({"only": only}))).await
    };
    assert_eq!(refuse(json!([5, 0])).await.problem(422, "illegal_move")["field"], "only[1]");
    assert_says(&refuse(json!([])).await.problem(422, "invalid_value"), "at least one");
}

#[tokio::test]
async fn in_a_session_only_holds_for_one_request() {
    let client = Client::new();
    let game = json!({"game": "tic-tac-toe", "moves": [0, 3, 1], "engine": {"plays": "none"}});
    let session = client.start(game).await;
    assert_eq!(client.act(&session, "hint", json!({"only": [8]})).await.ok()["best_move"], 8);
    let moved = client.act(&session, "engine-move", json!({"only": [8]})).await.ok();
    assert_eq!(moved["played"][0]["move"], 8);
    assert_eq!(client.act(&session, "engine-move", json!({})).await.ok()["played"][0]["move"], 2);
    let kept = json!({"game": "tic-tac-toe", "engine": {"only": [4]}});
    client.post("/v1/sessions", kept).await.problem(422, "unknown_field");
}

/// The moves that 24 seeds give, all of which must have the score of the plain search.
async fn choices(game: &str, body: Value) -> BTreeSet<u64> {
    let (client, mut chosen) = (Client::new(), BTreeSet::new());
    let plain = client.best_move(game, body.clone()).await;
    for seed in 0..24 {
        let found = client.best_move(game, with(body.clone(), json!({"seed": seed}))).await;
        assert_eq!((&found["score"], &found["exact"]), (&plain["score"], &plain["exact"]));
        assert_eq!(found["pv"][0], found["best_move"]);
        chosen.insert(found["best_move"].as_u64().unwrap());
    }
    chosen
}

#[tokio::test]
async fn a_seed_chooses_among_equal_moves_and_in_a_draw_among_those_that_set_most_traps() {
    // A corner leaves one safe reply in eight, and the centre or an edge four.
    assert_eq!(choices("tic-tac-toe", json!({})).await, [0, 2, 6, 8].into());
    let two_wins = json!({"board": ["XX.", "XOO", ".O."], "to_move": "X"});
    assert_eq!(choices("tic-tac-toe", two_wins).await, [2, 6].into());
    assert_eq!(choices("connect-four", json!({})).await, [3].into());
    assert!(choices("gomoku", json!({"moves": [112], "depth": 2})).await.len() > 1);
}

#[tokio::test]
async fn sessions_at_full_strength_do_not_all_play_one_line() {
    let (client, mut openings) = (Client::new(), BTreeSet::new());
    for _ in 0..20 {
        let session = client.start(json!({"game": "tic-tac-toe", "engine": {"plays": "X"}})).await;
        openings.insert(session["history"][0]["move"].as_u64().unwrap());
    }
    assert!(openings.len() > 1);
}

#[tokio::test]
async fn the_line_of_an_exact_win_runs_to_the_end_of_the_game() {
    let client = Client::new();
    for (game, body) in [
        (
            "chess",
            json!({"board": "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1"}),
        ),
        ("connect-four", json!({"sequence": "5455174361263362"})),
        ("tic-tac-toe", json!({"rules": {"rows": 6, "columns": 5, "in_a_row": 4}})),
        ("tic-tac-toe", json!({"moves": [0, 1], "algorithm": "mcts"})),
        ("kalah", json!({"rules": {"pits": 4}})),
    ] {
        let found = client.best_move(game, with(body, json!({"time_ms": 30_000}))).await;
        assert!(found["exact"] == true && found["outcome"]["winner"].is_string(), "{found}");
        let end = client
            .position(game, with(found["position"].clone(), json!({"moves": found["pv"]})))
            .await;
        assert_eq!(end["status"]["winner"], found["outcome"]["winner"], "{found}");
        let plies = &found["outcome"]["plies"];
        assert!(plies.is_null() || *plies == items(&found["pv"]).len(), "{found}");
    }
}

#[tokio::test]
async fn a_search_cut_short_shows_no_loss_that_an_untried_move_escapes() {
    let client = Client::new();
    let board = ["X.O.XO", ".XO.XO", ".O.XOX", "OOOXOX", "XX.OXX", "OOXOXO"];
    for algorithm in ["auto", "minimax", "negamax", "first_win", "alpha_beta", "mcts"] {
        for max_nodes in 1..40 {
            let body = json!({
                "board": board, "to_move": "X", "rules": {"in_a_row": 4},
                "algorithm": algorithm, "depth": 2, "max_nodes": max_nodes,
            });
            let found = client.best_move("tic-tac-toe", body).await;
            assert!(found["score"].as_i64().unwrap() >= -20_000, "{found}");
        }
    }
}
