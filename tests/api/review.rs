use serde_json::{Value, json};

use crate::support::{Client, Random, assert_says, items, with};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";

async fn grades(game: &str, request: Value) -> Vec<Value> {
    items(&Client::new().ask(game, "review", request).await.ok()["moves"]).to_vec()
}

#[track_caller]
fn assert_has(graded: &Value, expected: Value) {
    assert_eq!(*graded, with(graded.clone(), expected));
}

#[tokio::test]
async fn a_move_that_changes_the_result_is_a_blunder_and_a_slower_win_is_not() {
    // O's edge loses. X then forks, dawdles over its win, and wins all the same.
    let moves = grades("tic-tac-toe", json!({"moves": [4, 1, 0, 8, 6, 2, 5], "depth": 9})).await;
    let graded: Vec<_> = moves.iter().map(|graded| graded["grade"].as_str().unwrap()).collect();
    assert_eq!(graded, ["best", "blunder", "best", "best", "best", "best", "blunder"]);
    let expected = json!({"side": "O", "move": 1, "score": -29994, "best_score": 0, "exact": true,
        "win_chance": 0.0, "best_win_chance": 0.5, "reason": "allowed_loss"});
    assert_has(&moves[1], expected);
    let slower = json!({"board": "k7/8/2K5/8/8/8/8/7R w", "moves": ["Rh2"], "depth": 10});
    let expected = json!({"grade": "good", "reason": null, "win_chance": 1.0, "best_score": 29997});
    assert_has(&grades("chess", slower).await[0], expected);
}

#[tokio::test]
async fn kalah_is_graded_by_seeds_for_the_side_that_moved() {
    let request = json!({"rules": {"pits": 4, "seeds": 3}, "moves": [1, 0, 0], "time_ms": 30_000});
    let moves = grades("kalah", request).await;
    assert_eq!(
        moves.iter().map(|graded| graded["side"].as_str().unwrap()).collect::<Vec<_>>(),
        ["south", "south", "north"]
    );
    assert_eq!((&moves[0]["best_score"], &moves[1]["best_score"]), (&json!(6), &moves[0]["score"]));
    assert_eq!(moves[2]["best_score"].as_i64(), moves[1]["score"].as_i64().map(|score| -score));
}

#[tokio::test]
async fn no_budget_is_so_small_that_a_move_goes_unsearched() {
    let moves = grades("chess", json!({"pgn": SCHOLARS_MATE, "max_nodes": 1})).await;
    assert_eq!((&moves[5]["grade"], &moves[5]["score"]), (&json!("blunder"), &json!(-29998)));
}

#[tokio::test]
async fn moves_past_an_unclaimed_draw_are_graded_like_any_other() {
    let fifty =
        json!({"board": "4k3/8/8/8/8/8/3Q4/4K3 w - - 100 90", "moves": ["Qd7"], "depth": 4});
    assert_eq!(grades("chess", fifty).await[0]["grade"], "blunder");
    let repeated = json!({"pgn": "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Ba6", "depth": 4});
    assert_eq!(grades("chess", repeated).await[10]["grade"], "blunder");
    let dead = json!({"board": "4k3/8/8/8/8/8/8/4K3 w - - 0 1", "moves": ["Kd2"], "depth": 4});
    assert_eq!(grades("chess", dead).await[0]["grade"], "best");
}

#[tokio::test]
async fn a_proven_loss_is_no_blunder_where_all_was_lost() {
    let request =
        json!({"board": "6k1/8/8/8/8/8/1R6/R3K3 b - - 0 1", "moves": ["Kf8"], "depth": 4});
    assert_eq!(grades("chess", request).await[0]["grade"], "good");
}

#[tokio::test]
async fn passing_up_or_allowing_a_win_in_one_is_at_least_a_mistake() {
    let moves = grades("connect-four", json!({"sequence": "4142435", "depth": 4})).await;
    assert_has(&moves[5], json!({"reason": "allowed_loss", "refutation": [3], "best_move": 3}));
    let sentence = "Playing column 4 passes up column 3, which wins at once.";
    assert_has(&moves[6], json!({"reason": "missed_win", "explanation": sentence}));
    let slow_mate = json!({"board": "7k/8/5K2/8/8/8/8/6Q1 w", "moves": ["Qg2"]});
    let queen = &grades("chess", slow_mate).await[0];
    assert_has(queen, json!({"explanation": "Playing Qg2 passes up Qg7#, which wins at once."}));
    for graded in [&moves[5], &moves[6], queen] {
        assert!(graded["grade"] == "mistake" || graded["grade"] == "blunder", "{graded}");
    }
}

#[tokio::test]
async fn a_solvable_game_is_graded_by_the_book_and_the_solver() {
    let request = json!({"moves": [3, 3, 3, 2, 4, 4, 2, 3], "time_ms": 30_000});
    let moves = grades("connect-four", request).await;
    assert!(moves.iter().all(|graded| graded["exact"] == true), "{moves:?}");
    assert_has(&moves[7], json!({"grade": "best", "best_move": 3}));
}

#[tokio::test]
async fn what_neighbours_share_is_what_a_search_of_each_position_finds() {
    let (client, mut random) = (Client::new(), Random(3));
    let games = [
        ("connect-four", json!({"rows": 4, "columns": 5})),
        ("kalah", json!({"pits": 4, "seeds": 2})),
        ("tic-tac-toe", json!({"rows": 3, "columns": 4})),
    ];
    for (game, rules) in games.iter().cycle().take(12) {
        let (mut moves, mut analyses) = (Vec::new(), Vec::new());
        let request = |moves: &[Value]| json!({"rules": rules, "moves": moves, "time_ms": 30_000});
        loop {
            let analysis = client.ask(game, "analysis", request(&moves)).await.ok();
            let scored = items(&analysis["moves"]);
            let Some(best) = scored.first() else { break };
            let chosen = random.pick(scored);
            moves.push(chosen["move"].clone());
            analyses.push(
                json!({"score": chosen["score"], "best_score": best["score"], "exact": true}),
            );
        }
        for (graded, expected) in grades(game, request(&moves)).await.iter().zip(analyses) {
            assert_has(graded, expected);
        }
    }
}

#[tokio::test]
async fn under_equal_limits_the_best_move_is_the_hints() {
    let client = Client::new();
    for (game, moves) in [
        ("chess", json!(["e4", "e5", "Nf3", "f6", "Nxe5", "fxe5", "Qh5+", "Ke7"])),
        ("connect-four", json!([3, 3, 3, 2, 4, 4, 2, 3])),
        ("gomoku", json!([112, 97, 113, 98, 114, 82])),
        ("kalah", json!([2, 5, 0, 3, 1])),
    ] {
        for limits in [json!({"depth": 4}), json!({"max_nodes": 6000})] {
            let request = |count| with(limits.clone(), json!({"moves": items(&moves)[..count]}));
            for (index, graded) in
                grades(game, request(items(&moves).len())).await.iter().enumerate()
            {
                let hint = client.best_move(game, request(index)).await;
                assert_has(
                    graded,
                    json!({"best_move": hint["best_move"], "best_score": hint["score"]}),
                );
                assert_eq!(graded["best_line"][0], hint["best_move"]);
            }
        }
    }
}

#[tokio::test]
async fn each_fault_is_explained_in_the_games_own_notation() {
    let chess = |pgn| ("chess", json!({"pgn": pgn, "depth": 5}));
    let kalah = json!({"rules": {"pits": 4, "seeds": 3}, "moves": [1, 0], "time_ms": 30_000});
    for ((game, request), reason, words) in [
        (
            chess("e4 e5 Bc4 Nc6 Qh5 Nf6"),
            "allowed_loss",
            "Playing Nf6 lets white win at once with Qxf7#; ",
        ),
        (chess("e4 e5 Ba6"), "loses_material", "Playing Ba6 loses a bishop after "),
        (chess("e4 e5 Qh5 Nc6 Qxf7+"), "loses_material", "loses a queen for a pawn after Kxf7; "),
        (chess("e4 e5 Ba6 Nf6"), "weaker", "a6 was better, winning a bishop."),
        (chess("e4 e5 Ke2"), "weaker", "Playing Ke2 lowers white's chance of winning from "),
        (("kalah", kalah), "missed_win", "Playing pit 0 passes up pit 2, which forces a win."),
        (
            ("backgammon", json!({"moves": ["31: 6/2"], "depth": 1})),
            "weaker",
            "points; 8/5 6/5 was better.",
        ),
    ] {
        let graded = grades(game, request).await.pop().unwrap();
        assert_eq!(graded["reason"], reason, "{graded}");
        assert!(graded["explanation"].as_str().unwrap().contains(words), "{graded}");
        assert!(graded["win_chance"].as_f64() < graded["best_win_chance"].as_f64(), "{graded}");
    }
}

#[tokio::test]
async fn each_side_gets_a_summary() {
    let request = json!({"moves": [4, 1, 0, 8, 6], "depth": 9});
    let review = Client::new().ask("tic-tac-toe", "review", request).await.ok();
    let counts = |best, blunder| json!({"best": best, "good": 0, "unclear": 0, "inaccuracy": 0, "mistake": 0, "blunder": blunder});
    let summary = json!([
        {"side": "X", "accuracy": 100.0, "grades": counts(3, 0)},
        {"side": "O", "accuracy": 19.5, "grades": counts(1, 1)},
    ]);
    assert_has(&review, json!({"summary": summary, "warnings": []}));
}

#[tokio::test]
async fn a_shallow_look_is_warned_of_unless_it_was_asked_for() {
    let client = Client::new();
    for (limits, count) in [(json!({"max_nodes": 50}), 1), (json!({"depth": 2}), 0)] {
        let request = with(limits, json!({"pgn": "e4 e5 Nf3"}));
        let warnings = &client.ask("chess", "review", request).await.ok()["warnings"];
        let is_shallow =
            |it: &&Value| it.as_str().unwrap().contains("3 of the 3 moves was too shallow");
        assert_eq!(items(warnings).iter().filter(is_shallow).count(), count, "{warnings}");
    }
}

#[tokio::test]
async fn annotated_pgn_keeps_the_tags_and_reads_back() {
    let client = Client::new();
    let pgn = format!("[White \"A \\\"B\\\"\"]\n[ECO \"C23\"]\n\n{SCHOLARS_MATE}");
    let reply = client.ask("chess", "review?format=pgn", json!({"pgn": pgn, "depth": 3})).await;
    assert_eq!(reply.header("content-type"), "application/x-chess-pgn");
    let text = reply.text.replace('\n', " ");
    for words in [
        r#"[White "A \"B\""] [Black "?"] [Result "1-0"] [ECO "C23"]  { Accuracy: white "#,
        "3... Nf6 $4 { [%eval #1] Playing Nf6 lets white win at once with Qxf7#;",
        "was better. } (3... ",
        ") 4. Qxf7# 1-0",
    ] {
        assert!(text.contains(words), "{text} lacks {words}");
    }
    let end = async |pgn: &str| client.position("chess", json!({"pgn": pgn})).await;
    assert_eq!(end(&reply.text).await, end(SCHOLARS_MATE).await);

    let resigned = client.ask("chess", "review/pgn", json!({"pgn": "1. e4 1-0", "depth": 1})).await;
    assert!(resigned.text.ends_with("} 1-0\n\n") || resigned.text.ends_with(") 1-0\n\n"));
    let session = client.start(json!({"game": "chess", "pgn": "e4 e5"})).await;
    let text = client.act(&session, "review?format=pgn", json!({"depth": 1})).await.text;
    assert!(text.contains("[Black \"minimaxd level 10\"]") && text.contains("[%eval "), "{text}");
    let refusal = client.ask("kalah", "review?format=pgn", json!({})).await;
    assert_says(&refusal.problem(422, "invalid_value"), "pgn for chess");
}

#[tokio::test]
async fn a_standard_opening_of_go_has_no_fault() {
    let moves = "Q16 D4 Q3 D16 R5 C10 O17 F17 K17 F3 R10 K4";
    let request = json!({"rules": {"size": 19}, "moves": moves, "depth": 2});
    let review = Client::new().ask("go", "review", request.clone()).await.ok();
    let grades: Vec<_> = items(&review["moves"]).iter().map(|it| &it["grade"]).collect();
    let count =
        |names: &[&str]| grades.iter().filter(|it| names.iter().any(|name| **it == name)).count();
    assert!(
        count(&["best", "good", "unclear"]) == 12 && count(&["best", "good"]) > 0,
        "{grades:?}"
    );
    let sgf = Client::new().ask("go", "review/sgf", request).await.text;
    assert!(!sgf.contains("BM["), "{sgf}");
}

#[tokio::test]
async fn a_few_playouts_grade_no_move() {
    let request = json!({"moves": "112 113 97 127", "algorithm": "mcts", "depth": 1});
    let review = Client::new().ask("gomoku", "review", request).await.ok();
    for graded in items(&review["moves"]) {
        assert_has(graded, json!({"grade": "unclear", "reason": null}));
    }
    assert_eq!(review["summary"][0]["grades"]["unclear"], 2);
    assert_has(&review["summary"][1], json!({"accuracy": null}));
}

#[tokio::test]
async fn playouts_still_find_a_fault_that_decides_the_game() {
    // Two large chains share their last liberty, and black plays elsewhere.
    let board = [".XO.XO.", ".XOOXO.", ".XOXXO.", ".XOOXO.", ".XOXXO.", ".XOOXO.", ".XOXXO."];
    let board = json!({"board": board, "to_move": "black", "rules": {"komi": 0.5}});
    let moves = grades("go", with(board, json!({"moves": ["A1"], "depth": 12}))).await;
    assert_has(&moves[0], json!({"grade": "blunder"}));
}

#[tokio::test]
async fn accuracy_shows_the_few_moves_that_lost_the_game() {
    let pgn = "1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 4. d3 d6 5. Be2 Be7 6. O-O O-O 7. Bh6 gxh6 8. Qd2 Kg7
        9. Qxh6+ Kxh6";
    let review = Client::new().ask("chess", "review", json!({"pgn": pgn, "depth": 6})).await.ok();
    let [white, black] = [0, 1].map(|side| review["summary"][side]["accuracy"].as_f64().unwrap());
    assert!(white < 65.0 && black > 85.0, "{white} and {black}");
}
