//! The real program: its sockets, signals, log and terminal.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Stdio;

use crate::program::{Server, program, reply};

const LONG_SEARCH: (&str, &str) =
    ("POST /v1/games/gomoku/best-move", r#"{"moves": [112], "time_ms": 30000}"#);

fn half_closed(stream: TcpStream) -> TcpStream {
    stream.shutdown(Shutdown::Write).unwrap();
    stream
}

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

#[test]
fn a_client_that_half_closes_gets_its_replies_and_nothing_else() {
    let server = Server::start(&[]);
    let body = r#"{"moves": [112], "time_ms": 300}"#;
    let search = |version: &str, accept: &str| {
        let headers = format!("Host: test\r\nAccept: {accept}\r\nContent-Length: {}", body.len());
        format!("{} HTTP/{version}\r\n{headers}\r\n\r\n{body}", LONG_SEARCH.0)
    };
    for (requests, status, words, count) in [
        ("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n".to_owned(), "HTTP/1.1 200 OK", "version", 1),
        (search("1.1", "*/*"), "HTTP/1.1 200 OK", "best_move", 1),
        (search("1.0", "*/*"), "HTTP/1.0 200 OK", "best_move", 1),
        (search("1.1", "*/*").repeat(2), "HTTP/1.1 200 OK", "best_move", 2),
        (search("1.1", "text/event-stream"), "HTTP/1.1 200 OK", "event: result", 1),
        (search("1.1", "*/*").replace("300}", ""), "HTTP/1.1 400 Bad Request", "cut off", 1),
    ] {
        let answer = reply(half_closed(server.open(&requests)));
        assert!(answer.starts_with(status), "{answer}");
        assert_eq!([status, words].map(|it| answer.matches(it).count()), [count; 2], "{answer}");
    }
}

#[test]
fn hanging_up_after_a_half_close_frees_the_worker() {
    let server = Server::start(&["--max-time-ms", "3600000"]);
    let search = (LONG_SEARCH.0, r#"{"moves": [112], "time_ms": 3600000}"#);
    let mut searching = half_closed(server.send(search));
    server.wait_for_busy_workers(1);
    // With nothing left unread, closing sends the server nothing.
    assert!(searching.read(&mut [0; 8]).unwrap() > 0);
    drop(searching);
    server.wait_for_busy_workers(0);
}

#[test]
fn hanging_up_behind_a_pipelined_request_frees_the_worker() {
    let server = Server::start(&["--max-time-ms", "3600000"]);
    let mut searching = server.send((LONG_SEARCH.0, r#"{"moves": [112], "time_ms": 3600000}"#));
    server.wait_for_busy_workers(1);
    searching.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    drop(searching);
    server.wait_for_busy_workers(0);
}

#[test]
fn an_event_stream_outlasts_a_half_close_but_not_a_hang_up() {
    let server = Server::start(&[]);
    let path = server.start_session(r#"{"game": "tic-tac-toe"}"#);
    let follow = || server.send((&format!("GET {path}/events"), ""));
    let hears = |stream: &mut BufReader<TcpStream>, wanted: &str| {
        assert!(stream.lines().any(|line| line.unwrap() == wanted), "{wanted}");
    };
    let mut staying = BufReader::new(half_closed(follow()));
    let mut leaving = BufReader::new(follow());
    hears(&mut leaving, "id: 1");
    hears(&mut staying, "id: 1");
    hears(&mut staying, ":");
    drop(leaving);
    server.wait_for("event_streams", |open| open == 1);
    server.ask(&format!("POST {path}/moves"), r#"{"move": 4}"#);
    hears(&mut staying, "id: 2");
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
