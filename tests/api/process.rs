//! The real program: its sockets, signals, log and terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::program::{Server, program, reply};

const LONG_SEARCH: (&str, &str) =
    ("POST /v1/games/gomoku/best-move", r#"{"moves": [112], "time_ms": 30000}"#);

fn play(flags: &[&str], typed: &str) -> String {
    let mut child = program()
        .arg("play")
        .args(flags)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn health_tells_whether_the_service_answers() {
    let server = Server::start(&["serve"]);
    let address = server.address.clone();
    let is_healthy =
        || program().args(["health", "--listen", &address]).output().unwrap().status.success();
    assert!(is_healthy());
    drop(server);
    assert!(!is_healthy());
}

#[test]
fn hanging_up_frees_the_worker() {
    let server = Server::start(&[]);
    let searching = server.send(LONG_SEARCH);
    server.wait_for_busy_workers(1);
    drop(searching);
    server.wait_for_busy_workers(0);
}

#[cfg(unix)]
#[test]
fn sigterm_gets_an_answer_out_of_a_running_search_and_exits_cleanly() {
    let mut server = Server::start(&[]);
    let searching = server.send(LONG_SEARCH);
    server.wait_for_busy_workers(1);
    server.terminate();
    let answer = reply(searching);
    assert!(
        answer.starts_with("HTTP/1.1 200") && answer.contains(r#""stopped_by":"time""#),
        "{answer}"
    );
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn slow_headers_and_bodies_are_cut_off() {
    let server = Server::start(&["--read-timeout", "100ms"]);
    assert!(!reply(server.open("GET /healthz HTTP/1.1\r\n")).contains("200"));
    assert!(
        reply(
            server.open("POST /v1/sessions HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n{")
        )
        .contains("request_timeout")
    );
}

#[test]
fn a_client_that_sends_all_of_a_huge_body_first_still_gets_its_413() {
    let server = Server::start(&[]);
    let mut status = String::new();
    let head =
        format!("POST /v1/sessions HTTP/1.1\r\nHost: test\r\nContent-Length: {}\r\n\r\n", 16 << 20);
    BufReader::new(server.open(&(head + &" ".repeat(16 << 20)))).read_line(&mut status).unwrap();
    assert!(status.contains("413"), "{status}");
}

#[test]
fn the_log_holds_neither_keys_nor_session_ids() {
    let mut server = Server::start(&["--api-keys", "hush", "--log", "trace"]);
    let created = reply(server.send(("POST /v1/sessions", r#"{"game": "kalah"}"#)));
    let id = &created.split("/v1/sessions/").nth(1).unwrap()[..32];
    assert!(reply(server.send((&format!("GET /v1/sessions/{id}"), ""))).contains(id));
    server.child.kill().unwrap();
    let log = reply(&mut server.log);
    assert!(
        log.contains("/v1/sessions/{id}") && !log.contains(id) && !log.contains("hush"),
        "{log}"
    );
}

#[test]
fn the_terminal_plays_hints_undoes_and_asks_again() {
    let flags = ["tic-tac-toe", "--side", "o", "--board", "......O..", "--to-move", "X"];
    let shown = play(&flags, "what\nhint\n0\nundo\nundo\nresign\n");
    for words in [
        "X plays 4 at row 1, column 1 (score 0, depth ",
        " 3 | X | 5 ",
        "cannot be played",
        "Hint: ",
        "O plays 0",
        "no move of yours",
        "X wins (resignation)",
    ] {
        assert!(shown.contains(words), "{shown} lacks {words:?}");
    }
}

#[test]
fn the_terminal_shows_a_boards_warnings() {
    let shown = play(&["chess", "--board", "4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1"], "quit\n");
    assert!(shown.contains("Warning: the FEN was read without the castling rights"), "{shown}");
}

#[test]
fn the_terminal_plays_every_game() {
    for game in ["gomoku", "connect-four", "kalah", "chess", "backgammon"] {
        assert!(
            play(&[game, "--level", "1", "--time-ms", "20"], "hint\n").contains("Hint: "),
            "{game}"
        );
    }
}

#[test]
fn the_terminal_offers_the_cube_and_goes_on_with_a_match() {
    let board = r#"{"white": {"1": 2}, "black": {"6": 14}}"#;
    let flags =
        ["--rules", r#"{"match": 3}"#, "--board", board, "--to-move", "white", "--level", "8"];
    let shown = play(&[&["backgammon"], &flags[..]].concat(), "double\n");
    for words in [
        "white to roll or double> white plays double\nblack plays drop",
        "white wins 1 point (dropped)",
        "white 1, black 0",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn an_empty_variable_is_unset_but_empty_keys_and_a_misspelt_level_are_refused() {
    let refusal = |variable: &str, value: &str| {
        let mut serve = program();
        serve.env("MINIMAXD_CORS_ORIGINS", "").env("MINIMAXD_LISTEN", "127.0.0.1:0");
        String::from_utf8(serve.env(variable, value).output().unwrap().stderr).unwrap()
    };
    assert!(refusal("MINIMAXD_LOG", "warning").contains(r#""warning" is not"#));
    assert!(refusal("MINIMAXD_API_KEYS", "").contains("a key cannot be empty"));
}
