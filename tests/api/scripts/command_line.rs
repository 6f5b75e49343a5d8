//! `check`, `play` and `--games`, as processes.

use std::io::Write;
use std::process::{Command, Stdio};

use super::{EXAMPLES, Folder, sticks};

/// Whether it succeeded, and all that it printed.
pub fn run(folder: &str, arguments: &[&str], input: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minimaxd"));
    command.current_dir(folder).args(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn check_passes_the_examples() {
    for name in [
        "checkers",
        "hearts",
        "hex",
        "ludo",
        "nim",
        "pegs",
        "pig",
        "reversi",
        "ultimate-tic-tac-toe",
    ] {
        let (passed, report) =
            run(EXAMPLES, &["check", &format!("{name}.js"), "--rounds", "3"], "");
        assert!(
            passed && report.contains("playouts a second") && !report.contains("Note"),
            "{report}"
        );
    }
}

#[test]
fn check_says_what_is_wrong() {
    let cases = [
        ("result: undefined", "the function result is missing"),
        ("play(s, n) { s.left -= n; return { ...s }; }", "mine.js:9: play changed the state"),
        ("moves(s) { s.asked = true; return [1]; }", "changed the state that it was given"),
        ("play: (s) => ({ ...s, left: 0, f() {} })", "does not survive JSON: it holds a function"),
        (
            "play: (s) => ({ ...s, left: s.left - 1, n: Math.n = (Math.n ?? 0) + 1 })",
            "two results for one move",
        ),
        ("key: (s) => s.left % 4", "mine.js:9: key confuses two states"),
        (
            "chances: (s) => s.left < 9 ? [{ move: 1, probability: 0.9 }] : null",
            "sum to 0.9, not to 1",
        ),
        ("play: (s, n) => ({ ...s, left: s.left + n })", "the game never ends"),
        ("play: (s) => ({ ...s, turn: 1 - s.turn })", "the game never ends"),
        ("check: (s) => s.left < 5 && 'too few'", "check refused a state that play reached"),
    ];
    for (more, words) in cases {
        let (passed, report) =
            run(Folder::with("mine", &sticks(more)).path(), &["check", "mine.js"], "");
        assert!(!passed && report.contains(words), "{more}: {report}");
    }
    let (passed, report) =
        run(Folder::with("mine", &sticks("evalute: () => 0")).path(), &["check", "mine.js"], "");
    assert!(passed && report.contains("did you mean evaluate?"), "{report}");
}

#[test]
fn a_script_is_played_in_the_terminal() {
    let folder = Folder::with("mine", &sticks(""));
    let (ended, game) =
        run(folder.path(), &["play", "./mine.js", "--rules", r#"{"sticks": 4}"#], "7\n2\n");
    assert!(
        ended && game.contains("Moves: 1  2  3") && game.contains("7 cannot be played"),
        "{game}"
    );
    assert!(game.contains("second plays 2") && game.contains("second wins"), "{game}");
}

#[test]
fn a_broken_file_stops_the_server() {
    let folder = Folder::with("mine", &sticks("view: ,"));
    let (served, error) = run(folder.path(), &["--games", ".", "--listen", "127.0.0.1:0"], "");
    assert!(!served && error.contains("mine.js:9: loading it threw SyntaxError"), "{error}");
}
