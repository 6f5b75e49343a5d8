//! `minimaxd gomocup`, as a manager drives it.

use std::io::Write;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_minimaxd");

/// Every line that `command` prints, but for its remarks on each search.
fn answers_of(command: &mut Command, input: &str) -> Vec<String> {
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(engine.stdin.take().unwrap(), "INFO max_node 500\n{input}").unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().filter(|line| !line.starts_with("MESSAGE depth")).map(str::to_owned).collect()
}

#[track_caller]
fn check(dialogue: &[(&str, &str)]) {
    let (commands, expected): (Vec<_>, Vec<_>) = dialogue.iter().copied().unzip();
    assert_eq!(answers_of(Command::new(PROGRAM).arg("gomocup"), &commands.join("\r\n")), expected);
}

#[test]
fn a_game_starts_in_the_centre_of_any_board() {
    check(&[
        ("\u{feff}start 20", "OK"),
        ("\n  BEGIN ", "10,10"),
        ("RECTSTART 19, 7", "OK"),
        ("INFO folder C:\\brains\nBOARD\nDONE", "9,3"),
        ("TAKEBACK 9,3", "OK"),
        ("PLAY 9, 3", "9,3"),
        ("RESTART", "OK"),
        ("BEGIN\nEND\nABOUT", "9,3"),
    ]);
}

#[test]
fn it_blocks_a_four_and_makes_five() {
    check(&[
        ("START 20", "OK"),
        ("BOARD\n19,19,2\n19,18,2\n19,17,2\n19,16,2\n0,0,1\n1,0,1\n2,0,1\nDONE", "19,15"),
        ("PLAY 4,0", "4,0"),
        ("TURN 10,10", "3,0"),
        ("TURN 11,11", "ERROR the game is over: there are five in a row"),
    ]);
}

#[test]
fn the_rule_settles_whether_six_win() {
    let board = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,5,2\n1,5,2\n2,5,2\n3,5,2\n9,9,2\nDONE";
    check(&[
        ("START 15", "OK"),
        (board, "3,0"),
        (&format!("INFO rule 1\n{board}"), "4,5"),
        (
            "INFO rule 4\nTURN 7,7",
            "ERROR rule 4 is not supported; use 0 for five or more, or 1 for exactly five",
        ),
    ]);
}

#[test]
fn a_refused_command_changes_nothing() {
    check(&[
        ("BEGIN", "ERROR there is no board yet; send START first"),
        ("START 15", "OK"),
        ("PLAY 7,7", "7,7"),
        ("START 21", "ERROR a side must be from 5 to 20"),
        ("TURN 7,7", "ERROR 7,7 is taken"),
        ("TURN 15,0", "ERROR 15,0 is off the board, which ends at 14,14"),
        ("TURN h8", "ERROR expected x,y, not \"h8\""),
        ("TAKEBACK 1,1", "ERROR 1,1 is empty"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR 1,1 is taken"),
        (
            "INFO timeout_turn soon",
            "MESSAGE timeout_turn is unchanged: \"soon\" is not a whole number",
        ),
        ("FLY 1", "UNKNOWN FLY is not a command of this engine"),
        ("TAKEBACK 7,7", "OK"),
        ("BEGIN", "7,7"),
    ]);
}

#[cfg(unix)]
#[test]
fn a_name_that_starts_with_pbrain_needs_no_argument() {
    use std::os::unix::process::CommandExt;

    let answers = answers_of(Command::new(PROGRAM).arg0("engines/pbrain-minimaxd"), "ABOUT\n");
    assert!(answers[0].starts_with("name=\"minimaxd\", version="), "{answers:?}");
}

#[test]
fn it_has_levels_and_threads() {
    let play = |flags: &[&str]| {
        let input = "START 15\nBOARD\n7,7,2\n8,8,1\n8,7,2\nDONE\n";
        answers_of(Command::new(PROGRAM).arg("gomocup").args(flags), input)
    };
    let weak = |seed| play(&["--level", "1", "--seed", seed]);
    assert_eq!(weak("1"), weak("1"));
    assert!(["2", "3", "4", "5"].into_iter().any(|seed| weak(seed) != weak("1")));
    let input = "INFO max_node 0\nINFO max_depth 8\nINFO thread_num 2\nSTART 15\nBOARD\n1,1,1\n1,2,1\n1,3,1\n1,4,1\n1,0,2\nDONE\n";
    assert_eq!(answers_of(Command::new(PROGRAM).arg("gomocup"), input), ["OK", "1,5"]);
}
