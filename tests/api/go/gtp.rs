//! `minimaxd gtp`, as a GUI drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// The response to each command.
fn responses(input: &str) -> Vec<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minimaxd"));
    command.args(["gtp", "--depth", "4", "--seed", "1"]);
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    output.split_terminator("\n\n").map(|response| response.trim_end().to_owned()).collect()
}

#[track_caller]
fn check(dialogue: &[(&str, &str)]) {
    let (commands, expected): (Vec<_>, Vec<_>) = dialogue.iter().copied().unzip();
    assert_eq!(responses(&commands.join("\n")), expected);
}

#[test]
fn lines_are_read_as_the_protocol_says() {
    let input =
        "\u{feff}1 protocol_version\r\n\n# a remark\n 22\tNAME # another\n3 fly\n4\nquit\nname\n";
    assert_eq!(
        responses(input),
        ["=1 2", "=22 minimaxd", "?3 unknown command", "?4 unknown command", "="]
    );
    for name in responses("list_commands")[0][2..].lines() {
        check(&[(&format!("known_command {name}"), "= true"), ("known_command fly", "= false")]);
    }
}

#[test]
fn a_refused_command_changes_nothing() {
    check(&[
        ("boardsize 3", "="),
        ("boardsize 25", "? unacceptable size"),
        ("boardsize big", "? syntax error"),
        ("komi NaN", "? syntax error"),
        ("undo", "? cannot undo"),
        ("play black a2", "="),
        ("play B B1", "="),
        ("play w A1", "? illegal move"),
        ("play w A2", "? illegal move"),
        ("play w D1", "? illegal move"),
        ("play red C3", "? syntax error"),
        ("genmove", "? syntax error"),
        ("showboard", "= \n 3 . . .\n 2 X . .\n 1 . X .\n   A B C"),
        ("all_legal w", "= A3 B3 C3 B2 C2 C1"),
    ]);
}

#[test]
fn komi_and_undo_keep_the_ko_and_play_may_resume_after_two_passes() {
    let ko = "boardsize 5\nplay b A2\nplay w B2\nplay b B1\nplay w C1\nplay b E5\nplay w A1\n";
    let more =
        "komi 0.75\nplay b B1\nplay b pass\nundo\nplay b B1\nplay b pass\nplay w pass\nplay b B1";
    let expected = ["=", "? illegal move", "=", "=", "? illegal move", "=", "=", "="];
    assert_eq!(responses(&format!("{ko}{more}"))[7..], expected);
}

#[test]
fn genmove_plays_for_either_side_and_reg_genmove_does_not_play() {
    let said = responses(
        "boardsize 9\nreg_genmove b\ngenmove b\ngenmove b\nall_legal w\nundo\nundo\nundo",
    );
    assert_eq!(said[1], said[2]);
    assert!(said[3] != "= pass" && said[3] != said[2], "{said:?}");
    assert_eq!((said[4].split(' ').count(), said[7].as_str()), (1 + 79, "? cannot undo"));
}

#[test]
fn handicaps_go_where_the_protocol_puts_them() {
    check(&[
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 7", "= D4 Q16 D16 Q4 D10 Q10 K10"),
        ("fixed_handicap 2", "? board not empty"),
        ("undo", "? cannot undo"),
        ("boardsize 8", "="),
        ("place_free_handicap 6", "= C3 F6 C6 F3"),
        ("clear_board", "="),
        ("set_free_handicap A1 A1", "? bad vertex list"),
        ("set_free_handicap A1 pass", "? bad vertex list"),
        ("set_free_handicap A1 H8", "="),
        ("play w H8", "? illegal move"),
    ]);
}

#[test]
fn a_loaded_game_is_scored_without_its_dead_stones() {
    let path = std::env::temp_dir().join(format!("minimaxd-gtp-{}.sgf", std::process::id()));
    let sgf = "(;SZ[7]KM[0.5]AB[da:dg][ad:cd]AW[ea:eg][fd:gd];B[pass];W[bb];B[];W[])";
    std::fs::write(&path, sgf).unwrap();
    check(&[
        (&format!("loadsgf {} 2", path.display()), "= white"),
        ("final_status_list dead", "="),
        (&format!("loadsgf {}", path.display()), "= black"),
        ("final_status_list dead", "= B6"),
        ("final_score", "= B+6.5"),
        ("komi 7", "="),
        ("final_score", "= 0"),
    ]);
    std::fs::remove_file(&path).unwrap();
    assert!(responses(&format!("loadsgf {}", path.display()))[0].starts_with("? cannot load file"));
}

/// Black has four columns and white three, and the white stone on B6 is dead.
fn settled() -> String {
    let stones =
        [("b", "D1 D2 D3 D4 D5 D6 D7 A4 B4 C4 B2"), ("w", "B6 E1 E2 E3 E4 E5 E6 E7 F4 G4 G2")];
    let play = |(side, points): (&str, &str)| -> String {
        points.split(' ').map(|point| format!("play {side} {point}\n")).collect()
    };
    format!("boardsize 7\nkomi 0.5\n{}", stones.map(play).concat())
}

#[test]
fn the_rules_of_kgs_decide_the_count_and_cleanup_captures_before_it_passes() {
    let more = "final_score\nkgs-rules japanese\nfinal_score\nreg_genmove b\nkgs-rules ing\n";
    let said = responses(
        &(settled() + more + &"kgs-genmove_cleanup b\n".repeat(5) + "final_status_list dead"),
    );
    assert_eq!(said[24..29], ["= B+6.5", "=", "= B+6.5", "= pass", "? unknown rules"]);
    assert!(
        said[29..33].iter().all(|it| it != "= pass") && said[33..] == ["= pass", "="],
        "{said:?}"
    );
    check(&[
        ("boardsize 9", "="),
        ("komi 0.5", "="),
        ("fixed_handicap 2", "= C3 G7"),
        ("final_score", "= B+78.5"),
        ("kgs-rules aga", "="),
        ("final_score", "= B+79.5"),
    ]);
}

#[test]
fn the_clocks_of_kgs_are_read() {
    for settings in ["none", "absolute 600", "byoyomi 60 30 5", "canadian 60 300 25"] {
        check(&[(&format!("kgs-time_settings {settings}"), "="), ("time_left b 30 5", "=")]);
    }
    for settings in ["", "fischer 1 1", "byoyomi 60 30"] {
        check(&[(&format!("kgs-time_settings {settings}"), "? syntax error")]);
    }
}

#[test]
fn the_other_side_may_repeat_a_board() {
    let moves = "boardsize 5\nplay b A2\nplay b A4\nplay b B3\nplay w B1\nplay w B2\nplay b A1\nplay w A3\nplay b A2";
    assert!(responses(moves).iter().all(|it| it == "="));
}

#[test]
fn it_resigns_a_hopeless_game() {
    let wall =
        |side, file| (1..=9).map(|rank| format!("play {side} {file}{rank}\n")).collect::<String>();
    let board =
        format!("boardsize 9\nkomi 80.5\n{}{}{}", wall("w", 'B'), wall("w", 'C'), wall("w", 'D'));
    let said = responses(&(board + &"genmove b\n".repeat(4)));
    assert_eq!(said.last().unwrap(), "= resign", "{said:?}");
}

#[test]
fn an_analysis_goes_on_until_the_next_command() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minimaxd"));
    let mut engine =
        command.arg("gtp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    write!(input, "boardsize 9\n7 lz-analyze B 1\n").unwrap();
    assert_eq!(lines.nth(2).unwrap(), "=7");
    let info = lines.nth(2).unwrap();
    let words: Vec<_> = info.split(' ').collect();
    assert_eq!(
        [words[0], words[1], words[3], words[5], words[7], words[9]],
        ["info", "move", "visits", "winrate", "order", "pv"]
    );
    assert!(words[6].parse::<u32>().unwrap() <= 10_000 && words[10] == words[2], "{info}");
    writeln!(input, "name\nlz-analyze soon").unwrap();
    drop(input);
    let rest: Vec<_> = lines.skip_while(|line| line.starts_with("info")).collect();
    assert_eq!(rest, ["", "= minimaxd", "", "? syntax error", ""]);
    assert!(engine.wait().unwrap().success());
}
