//! Chess through the routes.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Client, assert_says, items, path_of};

const SCHOLARS_MATE: &str = r#"[Event "Casual game"]
[Result "1-0"]

1. e4 { [%clk 0:03:00] } 1... e5 2. Bc4 Nc6 3. Qh5 Nf6?? $4 (3... g6 4. Qf3) 4. Qxf7# 1-0
"#;

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

async fn status(client: &Client, board: &str, moves: &str) -> Value {
    client.position("chess", json!({"board": board, "moves": words(moves)})).await["status"].take()
}

#[tokio::test]
async fn an_impossible_board_is_refused_with_its_reason() {
    for (board, reason) in [
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "opponent_in_check"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "missing_king"),
    ] {
        let reply = Client::new().ask("chess", "best-move", json!({"board": board})).await;
        assert_eq!(reply.problem(422, "impossible_board")["reason"], reason);
    }
}

#[tokio::test]
async fn an_en_passant_square_that_nobody_can_use_changes_nothing() {
    let client = Client::new();
    let after_e4 = client.position("chess", json!({"moves": ["e4"]})).await;
    for square in ["e3", "-"] {
        let board = format!("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq {square} 0 1");
        assert_eq!(client.position("chess", json!({"board": board})).await, after_e4);
        let twice_more = "Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1";
        assert_eq!(status(&client, &board, twice_more).await["reason"], "repetition");
    }
}

#[tokio::test]
async fn castling_is_one_move_however_it_is_written() {
    let client = Client::new();
    let board = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    for text in ["e1g1", "e1h1", "O-O", "0-0"] {
        let session = client
            .start(json!({"game": "chess", "board": board, "engine": {"plays": "none"}}))
            .await;
        let session = client.play(&session, text).await;
        assert_eq!(session["history"][0]["move"], "e1g1");
        assert_eq!(session["position"]["board"], "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1");
    }
}

#[tokio::test]
async fn the_first_position_counts_for_repetition_and_play_may_run_on() {
    let (client, board) = (Client::new(), "4k3/8/8/8/8/4P3/8/4K3 w - - 0 1");
    let moves = "e1d2 e8d7 d2e1 d7e8 e1f2 e8f7 f2e1 f7e8";
    assert_eq!(
        status(&client, board, moves).await,
        json!({"state": "drawn", "reason": "repetition"})
    );
    assert_eq!(status(&client, board, &format!("{moves} e4")).await["state"], "in_progress");
}

#[tokio::test]
async fn it_mates_by_promoting_to_a_knight() {
    let request = json!({"board": "6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1"});
    let found = Client::new().best_move("chess", request).await;
    assert_eq!((&found["best_move"], &found["score"]), (&json!("f7f8n"), &json!(29999)));
    assert_eq!(
        found["move_detail"],
        json!({"san": "f8=N#", "from": "f7", "to": "f8", "promotion": "n"})
    );
    assert_eq!(found["next"]["status"]["reason"], "checkmate");
}

#[tokio::test]
async fn a_mate_on_the_hundredth_quiet_ply_is_no_draw() {
    let (client, board) = (Client::new(), "6k1/5ppp/8/8/8/8/R7/K7 w - - 99 80");
    assert_eq!(status(&client, board, "Ra8").await["reason"], "checkmate");
    assert_eq!(status(&client, board, "Ra7").await["reason"], "fifty_moves");
    assert_eq!(client.best_move("chess", json!({"board": board})).await["score"], 29999);
}

#[tokio::test]
async fn the_engine_sees_a_repetition_in_a_sessions_history() {
    let client = Client::new();
    let request = json!({
        "game": "chess",
        "board": "1q5k/8/8/8/8/5N2/8/7K b - - 0 1",
        "moves": words("Kg8 Ng1 Kh8 Nf3 Kg8 Ng1"),
        "engine": {"plays": "white", "depth": 4},
    });
    let session = client.play(&client.start(request).await, "Kh8").await;
    assert_eq!(session["position"]["status"], json!({"state": "drawn", "reason": "repetition"}));
    assert_eq!(client.act(&session, "moves", json!({"move": "Kg8"})).await.status, 409);
}

#[tokio::test]
async fn a_pasted_game_is_reviewed() {
    let request = json!({"pgn": SCHOLARS_MATE, "depth": 4});
    let review = Client::new().ask("chess", "review", request).await.ok();
    let grades: Vec<_> = items(&review["moves"]).iter().map(|graded| &graded["grade"]).collect();
    assert_eq!(grades[5..], ["blunder", "best"]);
}

#[tokio::test]
async fn an_illegal_move_in_a_pgn_is_placed() {
    let reply = Client::new().ask("chess", "position", json!({"pgn": "1. e4 e5 2. Ke3"})).await;
    let problem = reply.problem(422, "illegal_move");
    assert_eq!(problem["field"], "pgn");
    assert_says(&problem, "Ke3");
}

#[tokio::test]
async fn a_session_is_written_as_pgn_that_reads_back() {
    let client = Client::new();
    let request = json!({"game": "chess", "pgn": "1. e4 e5", "engine": {"depth": 2}});
    let session = client.play(&client.start(request).await, "Nf3").await;
    client.act(&session, "resign", json!({})).await.ok();
    let record = client.get(&format!("{}/record?format=pgn", path_of(&session))).await;
    assert_eq!(record.header("content-type"), "application/x-chess-pgn");
    let pgn = record.text;
    assert!(
        pgn.contains("[Black \"minimaxd level 10\"]\n[Result \"0-1\"]\n\n1. e4 e5 2. Nf3 "),
        "{pgn}"
    );
    assert_eq!(
        client.position("chess", json!({"pgn": pgn})).await["board"],
        session["position"]["board"]
    );
}

#[tokio::test]
async fn a_chess960_session_keeps_its_rules_in_its_record_and_its_pgn() {
    let client = Client::new();
    let request =
        json!({"game": "chess", "rules": {"chess960": true}, "board": 0, "engine": {"depth": 2}});
    let session = client.start(request).await;
    let start = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    assert_eq!(session["position"]["board"], start);

    let pgn = "[Variant \"Fischer Random\"]\n[FEN \"rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha -\"]\n1. O-O-O";
    let session = client.start(json!({"game": "chess", "pgn": pgn, "engine": {"depth": 2}})).await;
    let session = client.play(&session, "O-O").await;
    let played: Vec<_> = items(&session["history"]).iter().map(|entry| &entry["move"]).collect();
    assert_eq!(played[..2], ["b1a1", "b8h8"]);
    let record = format!("{}/record", path_of(&session));
    let resumed = client.start(client.get(&record).await.ok()).await;
    assert_eq!(resumed["position"], session["position"]);
    let pgn = client.get(&format!("{record}?format=pgn")).await.text;
    assert!(pgn.contains("[Variant \"Chess960\"]") && pgn.contains("1. O-O-O O-O 2. "), "{pgn}");
    let read = client.position("chess", json!({"pgn": pgn})).await;
    assert_eq!(read["board"], session["position"]["board"]);
    assert_eq!(read["rules"], json!({"chess960": true}));
}

#[tokio::test]
async fn chess960_without_its_rule_is_pointed_out() {
    let client = Client::new();
    let fen = |rights| format!("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w {rights} - 0 1");
    let read = client.position("chess", json!({"board": fen("KQkq")})).await;
    assert!(read["warnings"][0].as_str().unwrap().contains("chess960"), "{read}");
    for (request, code) in [
        (json!({"board": fen("HFhf")}), "invalid_board"),
        (json!({"board": 518}), "invalid_board"),
        (json!({"board": 960, "rules": {"chess960": true}}), "invalid_board"),
        (
            json!({"pgn": "[Variant \"Chess960\"] 1. e4", "rules": {"chess960": false}}),
            "invalid_value",
        ),
    ] {
        assert_says(&client.ask("chess", "position", request).await.problem(422, code), "chess960");
    }
}

#[test]
fn the_program_speaks_uci() {
    ["uci", "--uci"].into_iter().for_each(speak_uci);
}

fn speak_uci(argument: &str) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_minimaxd"));
    let mut engine =
        program.arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let script = "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3\n";
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    let heard = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && heard.contains("uciok\n") && heard.ends_with("bestmove d8h4\n"),
        "{heard}"
    );
}
