//! `minimaxd match`, as a process.

use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::program::program;
use crate::scripts::{EXAMPLES, Folder, sticks};
use crate::support::{Client, items};

const OWN: &str = env!("CARGO_BIN_EXE_minimaxd");

/// Whether it succeeded, its output and its errors. `flags` are split at spaces.
fn run(folder: &Folder, flags: &str, players: &[&str]) -> (bool, String, String) {
    let mut command = program();
    command.current_dir(&folder.0).arg("match").args(flags.split(' '));
    let output = command.args(players.iter().map(|it| format!("--player={it}"))).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

fn folder() -> Folder {
    Folder::with("sticks", &sticks(""))
}

fn report_in(folder: &Folder, flags: &str, players: &[&str]) -> Value {
    let (passed, output, errors) = run(folder, &format!("{flags} --json --seed 1"), players);
    assert!(passed, "{errors}");
    output.parse().unwrap()
}

fn report(flags: &str, players: &[&str]) -> Value {
    report_in(&folder(), flags, players)
}

fn is_near(value: &Value, truth: f64, margin: f64) -> bool {
    (value.as_f64().unwrap() - truth).abs() <= margin
}

fn saved(folder: &Folder, number: usize) -> Value {
    let path = folder.0.join(format!("out/game-{number:04}.json"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn random_play_gives_the_known_odds_of_tic_tac_toe() {
    let report = report("tic-tac-toe --games 4000", &["random"]);
    // X wins 737 games in 1,260 and O 363, and a game lasts 7.626 plies.
    assert!(is_near(&report["sides"]["X"], 817.0 / 1260.0, 0.02), "{report}");
    assert!(is_near(&report["draws"], 4000.0 * 160.0 / 1260.0, 60.0), "{report}");
    assert!(is_near(&report["mean_plies"], 7.626, 0.06), "{report}");
}

#[test]
fn a_seed_repeats_a_match_on_any_number_of_workers() {
    let play = |workers| {
        let mut report =
            report(&format!("kalah --games 39 --workers {workers}"), &["greedy", "level=1"]);
        (0..2).for_each(|player| report["players"][player]["cpu_ms"] = Value::Null);
        report
    };
    let report = play(1);
    assert_eq!(report, play(3));
    assert_eq!(report["games"], 40);
    let payoffs = [0, 1].map(|player| report["players"][player]["mean_payoff"].as_f64().unwrap());
    assert!(payoffs[0] != 0.0 && payoffs[0] == -payoffs[1], "{report}");
}

#[test]
fn seats_rotate_on_the_same_opening_and_the_same_luck() {
    for game in ["connect-four", "backgammon", &format!("{EXAMPLES}/pig.js")] {
        let folder = folder();
        let report =
            report_in(&folder, &format!("{game} --games 4 --save out"), &["depth=1", "depth=1"]);
        assert_eq!(report["players"][0]["score"], 0.5);
        let moves = |number| {
            items(&saved(&folder, number)["history"])
                .iter()
                .map(|it| it["move"].clone())
                .collect::<Vec<_>>()
        };
        assert!(moves(1) == moves(2) && moves(3) == moves(4) && moves(1) != moves(3), "{game}");
    }
}

#[test]
fn the_tables_set_rules_side_by_side_and_say_what_is_shown() {
    let flags =
        r#"sticks.js --rules {"sticks":8} --rules {"sticks":9} --opening-plies 0 --games 10"#;
    let (_, text, _) = run(&folder(), flags, &["level=10"]);
    for said in
        ["The side second is favoured.", "from the start, first wins.", "{\"sticks\":9}   100.0 ± "]
    {
        assert!(text.contains(said), "{text}");
    }
    let (_, text, _) =
        run(&folder(), "connect-four --games 20 --seed 1", &["random", "depth=4,name=deep"]);
    assert!(text.contains("deep is stronger than random."), "{text}");
    let (_, text, _) = run(&folder(), "connect-four --games 20 --opening-plies 0", &["depth=2"]);
    assert!(text.contains("over and over") && !text.contains("favoured"), "{text}");
}

#[test]
fn a_sequential_test_stops_early_either_way() {
    for (players, is_gain) in [(["depth=4", "random"], true), (["random", "depth=4"], false)] {
        let report = report("connect-four --sprt", &players);
        assert!(report["is_gain"] == is_gain && report["games"].as_u64() < Some(100), "{report}");
    }
}

#[test]
fn another_version_of_a_script_plays_by_its_own_evaluation() {
    let folder = folder();
    let wise = sticks("evaluate: (s) => ((s.left % 4 === 0) === (s.turn === 1) ? 100 : -100),");
    std::fs::write(folder.0.join("wise.js"), wise).unwrap();
    let report = report_in(&folder, "sticks.js --games 40", &["depth=1,script=wise.js", "greedy"]);
    assert!(report["players"][0]["score"].as_f64() > Some(0.9), "{report}");
}

#[tokio::test]
async fn saved_games_are_records_and_a_match_carries_on_from_them() {
    let folder = folder();
    let players = ["level=2", "random"];
    report_in(&folder, "backgammon --games 2 --save out", &players);
    let record = saved(&folder, 2);
    let session = Client::new().start(record.clone()).await;
    assert_eq!(
        (&session["history"], &session["position"]["status"]),
        (&record["history"], &record["status"])
    );

    std::fs::remove_file(folder.0.join("out/game-0001.json")).unwrap();
    let journal = folder.0.join("out/results.jsonl");
    std::fs::write(&journal, std::fs::read_to_string(&journal).unwrap() + "{\"vari").unwrap();
    let resumed = report_in(&folder, "backgammon --games 4 --save out", &players);
    assert_eq!(resumed["mean_plies"], report("backgammon --games 4", &players)["mean_plies"]);
    assert!(!folder.0.join("out/game-0001.json").exists());
    let (passed, _, errors) = run(&folder, "backgammon --save out", &["random"]);
    assert!(!passed && errors.contains("--player was different"), "{errors}");
}

#[test]
fn an_interrupted_match_reports_what_it_has() {
    let folder = folder();
    let mut command = program();
    command
        .current_dir(&folder.0)
        .args("match gomoku --player level=1 --games 1000000 --save out --json".split(' '));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.0.join("out/game-0001.json").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!output.status.success() && report["games"].as_u64() >= Some(1));
}

#[test]
fn a_book_may_hold_boards_moves_or_games() {
    let folder = folder();
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    for (book, field, expected) in [
        (format!("\u{feff}{fen}\r\n\r\n"), "/board", json!(fen)),
        ("# Mine\nd4 d5\n".to_owned(), "/history/1/move", json!("d7d5")),
        ("[Event \"?\"]\n\n1. c4 e5 *\n".to_owned(), "/history/0/move", json!("c2c4")),
    ] {
        std::fs::write(folder.0.join("book"), book).unwrap();
        report_in(&folder, "chess --games 1 --openings book --save out", &["random"]);
        assert_eq!(saved(&folder, 1).pointer(field), Some(&expected));
        std::fs::remove_dir_all(folder.0.join("out")).unwrap();
    }
    std::fs::write(folder.0.join("book"), "e4\ne5\n").unwrap();
    assert!(run(&folder, "chess --openings book", &["random"]).2.contains("book:2: as moves"));
}

#[test]
fn another_build_plays_over_each_protocol() {
    for (game, player) in [
        ("chess", format!("depth=2,option.Hash=1,uci={OWN} uci")),
        (r#"chess --rules {"chess960":true}"#, format!("depth=2,uci={OWN} uci")),
        (r#"go --rules {"size":7,"handicap":2}"#, format!("gtp={OWN} gtp --depth 6")),
        (r#"gomoku --rules {"rows":9}"#, format!("max_nodes=500,gomocup={OWN} gomocup")),
        ("backgammon", format!("depth=1,lines={OWN} batch backgammon")),
        ("sticks.js", format!("max_nodes=9000,lines={OWN} batch sticks.js")),
    ] {
        let report = report(&format!("{game} --games 4 --workers 1"), &[&player, "random"]);
        let outside = &report["players"][0];
        assert!(outside["forfeits"] == 0 && outside["score"].as_f64() > Some(0.7), "{report}");
    }
}

#[test]
fn a_crash_an_illegal_move_or_a_hang_forfeits_only_that_game() {
    for (command, said) in [
        ("sh -c 'echo oops >&2; exit 3'", "crashed (exit status: 3), saying \"oops\""),
        (r#"yes '{"best_move": 99}'"#, "made an illegal move: 99"),
        ("yes", "answered \"y\""),
        ("sleep 600", "hung"),
    ] {
        let report = report(
            "tic-tac-toe --games 2 --workers 2",
            &[&format!("time_ms=1,lines={command}"), "random"],
        );
        let outside = &report["players"][0];
        assert!(outside["forfeits"] == 2 && outside["score"] == 0.0, "{report}");
        assert!(outside["first_forfeit"].as_str().unwrap().contains(said), "{report}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    for (flags, players, said) in [
        ("go", &["levle=3"][..], "level"),
        ("go", &["level=11"], "from 1 to 10"),
        ("go", &["randm"], "random, greedy"),
        ("go", &["random"; 3], "from 1 to 2 players"),
        ("go", &["uci=stockfish"], "uci is for chess"),
        ("go", &["level=3,gtp=gnugo"], "cannot pass level on"),
        ("go", &["lines=./no-such-program"], "cannot be run"),
        ("go --rules size=7", &["random"], "must be a JSON object"),
        ("go --sprt", &["random"], "needs two players"),
        ("chess", &[&format!("option.Hsh=1,uci={OWN} uci")], "has no option Hsh"),
    ] {
        let (passed, _, errors) = run(&folder(), flags, players);
        assert!(!passed && errors.contains(said), "{errors}");
    }
}
