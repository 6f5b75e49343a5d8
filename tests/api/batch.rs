//! `minimaxd batch`, through the real program.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::program::program;
use crate::support::{Client, items, with};

/// Whether it succeeded, and what it wrote to standard output and to standard error.
fn batch(arguments: &[&str], input: impl Into<Vec<u8>>) -> (bool, String, String) {
    let mut command = program();
    command.arg("batch").args(arguments);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.success(), out, error)
}

fn replies(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[tokio::test]
async fn each_route_answers_as_the_service_does_and_in_order() {
    let client = Client::new();
    let request = |index: u32| json!({"moves": [index % 7, 3], "depth": 7 - index % 6});
    let requests: Vec<_> = (0..20).map(request).collect();
    let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let timeless = |reply| with(reply, json!({"elapsed_ms": 0}));
    for route in ["best-move", "analysis", "review", "position"] {
        let (passed, out, error) =
            batch(&["connect-four", "--route", route, "--workers", "3"], &*input);
        assert_eq!((passed, replies(&out).len(), error.as_str()), (true, requests.len(), ""));
        for (request, reply) in requests.iter().zip(replies(&out)) {
            let served = client.ask("connect-four", route, request.clone()).await.ok();
            assert_eq!(timeless(reply), timeless(served));
        }
    }
}

#[test]
fn a_file_of_sgf_is_reviewed_game_by_game() {
    let games = "(;GM[1]SZ[5]\n;B[cc]\n(;W[bb])\n(;W[dd]))\n\n(;SZ[7];B[dd];W[cc];B[ee])\n";
    let (passed, out, _) = batch(&["go", "--depth", "2"], games);
    let lengths: Vec<_> =
        replies(&out).iter().map(|review| items(&review["moves"]).len()).collect();
    assert_eq!((passed, lengths), (true, vec![2, 3]));
}

#[test]
fn a_bad_line_gets_its_problem_and_the_rest_go_on() {
    let long = " ".repeat(1 << 19) + &"7".repeat(1 << 20);
    let input =
        format!("\u{feff}{{}}\r\n\r\nnonsense\n{{\"moves\": [9]}}\n{long}\n{{\"moves\": [4]}}");
    let (passed, out, error) = batch(&["tic-tac-toe"], input);
    let summary =
        |reply: &Value| json!([reply["code"], reply["line"], reply["position"]["to_move"]]);
    let expected = json!([
        [null, null, "X"],
        ["invalid_json", 3, null],
        ["illegal_move", 4, null],
        ["body_too_large", 5, null],
        [null, null, "O"],
    ]);
    assert_eq!(replies(&out).iter().map(summary).collect::<Value>(), expected);
    assert!(!passed && error.contains("3 of 5 could not be answered"), "{error}");
}

const GAMES: &str = r#"; a club night
[Event "One"]

[White "A"]

1. e4 { a comment that wraps
[%clk 0:01:00] } e5 1-0
[White "no blank line, and no result"]
1. d4

[Event "never closed"]

1. c4 { oops

[Event "illegal"]

1. e5 *

1. Nf3 Nf6 2. g3 1/2-1/2
"#;

#[test]
fn a_pgn_file_is_reviewed_game_by_game() {
    let (passed, out, _) = batch(&["chess", "--depth", "1"], GAMES.replace('\n', "\r\n"));
    let summary = |reply: &Value| match reply.get("moves") {
        Some(moves) => json!(items(moves).len()),
        None => json!([reply["code"], reply["line"]]),
    };
    let expected = json!([2, 1, ["invalid_value", 11], ["illegal_move", 15], 3]);
    assert_eq!((passed, replies(&out).iter().map(summary).collect()), (false, expected));

    let (_, annotated, error) = batch(&["chess", "--depth", "1", "--format", "pgn"], GAMES);
    assert!(error.starts_with("line 11: the PGN has a comment that never ends"), "{error}");
    let (passed, again, _) = batch(&["chess", "--depth", "1", "--format", "pgn"], &*annotated);
    assert_eq!((passed, again.matches("[Event ").count()), (true, 3));
    assert_eq!(again, annotated);
}

/// The positions at the ends of the games in `input`.
fn ends(game: &str, input: impl Into<Vec<u8>>) -> Vec<Value> {
    let (passed, out, error) = batch(&[game, "--route", "position"], input);
    assert!(passed, "{out}{error}");
    replies(&out)
}

#[test]
fn a_file_is_read_with_any_line_ends_and_in_utf_16() {
    let mat =
        "3 point match\nGame 1\na : 0  b : 0\n1) 31: 8/5 6/5\nGame 2\na : 2  b : 1\n1) 42: 8/4 6/4";
    for (game, text) in [
        ("chess", "1. e4 e5\n\n1. d4 d5\n"),
        ("chess", "{}\n\n{\"moves\": \"e4\"}\n"),
        ("go", "(\n;SZ[5];B[cc])(;SZ[7]\n;B[dd])\n"),
        ("backgammon", mat),
    ] {
        let clean = ends(game, text);
        assert_eq!(clean.len(), 2, "{text}");
        for line_end in ["\r", "\r\n"] {
            assert_eq!(ends(game, text.replace('\n', line_end)), clean, "{text}");
        }
        let wide =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        assert_eq!(ends(game, wide), clean, "{text}");
    }
    assert_eq!(ends("backgammon", mat)[1]["rules"]["match"]["crawford"], true);
}

#[test]
fn names_in_older_encodings_are_kept() {
    let games = b"[White \"K\xf6hler\"]\n[Black \"H\xe9l\xe8ne\"]\n1. e4 *\n[White \"M\xc3\xbcller\"]\n1. d4 *";
    let (_, annotated, _) = batch(&["chess", "--depth", "1", "--format", "pgn"], *games);
    assert!(
        ["Köhler", "Hélène", "Müller"].iter().all(|name| annotated.contains(name)),
        "{annotated}"
    );
}

#[test]
fn each_sgf_is_read_in_the_encoding_that_it_names() {
    // In both comments a character's second byte is that of a backslash.
    let games = b"(;GM[1]CA[Shift_JIS]SZ[5];B[cc]C[\x89\xc2\x94\x5c];W[bb];B[dd])\
        (;GN[\xb3\x5c]\nCA[Big5]SZ[5](;B[cc])(;B[aa]C[\xb3\x5c]))(;SZ[5])";
    let clean = "(;SZ[5];B[cc];W[bb];B[dd])(;SZ[5];B[cc])(;SZ[5])";
    assert_eq!(ends("go", *games), ends("go", clean));
}

#[test]
fn the_terminal_plays_on_from_a_game_of_a_file() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/two-games.pgn");
    std::fs::write(path, "1. e4 e5\n\n1. f3 e5 2. g4 Qh4#").unwrap();
    let arguments = ["play", "chess", "--file", path, "--game-number", "2"];
    let shown = String::from_utf8(program().args(arguments).output().unwrap().stdout).unwrap();
    assert!(shown.contains("black wins (checkmate)"), "{shown}");
}
