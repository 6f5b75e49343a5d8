use serde_json::{Value, json};

use super::*;
use crate::games::chess::pgn::{expand, write};
use crate::games::{Ending, Notation, Reason, Setup, Transcript};
use crate::input::InputError;
use crate::search::Side;

fn read(pgn: &str) -> Result<Setup, InputError> {
    let mut setup = Setup::default();
    expand(pgn, &mut setup).map(|()| setup)
}

fn final_fen(pgn: &str) -> String {
    let chess =
        crate::engine::GameKind::new(crate::games::chess::PROFILE, crate::games::chess::open);
    let setup = Setup::from_json(serde_json::json!({"pgn": pgn})).unwrap();
    chess.open(setup).unwrap().snapshot().board.as_str().unwrap().to_owned()
}

#[test]
fn only_the_main_line_is_read() {
    let expected = after("startpos", "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O").fen();
    for pgn in [
        "e4 e5 Nf3 Nc6 Bc4 Bc5 0-0",
        "Here is my game:\n[Event \"x\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 3…Bc5 4.0-0 0-1",
        "1. e4= e5+= 2. Nf3+- Nc6N 3. Bc4!N± Bc5‼ TN 4. O-O+/- ½–½",
        "1. e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. 00 1:0",
        "[Event \"Rated \\\"] (blitz)\"]\n[Variant \"Standard\"]\n\n1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5?! \
         { (0.2 → 0.8) Inaccuracy; c5 was best. } (1... c5 2. Nf3 (2. c3 { a ) here }) 2... d6) 2. Nf3 Nc6 \
         3. Bc4 Bc5 4. O-O 1-0\n\n\n",
        "\u{feff}[White \"A \\\"B\\\" C\"]\r\n[Black \"D \"E\" [F]\"]\r\n% skipped\r\n1. e4$1 e5 $14 ; (not\r\n\
         2. Nf3{[%clk 0:09:58.5]}2. ... Nc6 +/- 3. Bc4 N Bc5 ± !? (3... -- 4. Ng5 *) 4. O-O = 1/2-1/2 {Agreed}",
    ] {
        assert_eq!(final_fen(pgn), expected, "{pgn}");
    }
}

#[test]
fn a_fault_is_named() {
    for (pgn, fault) in [
        ("1. e4 { and", "comment that never ends"),
        ("1. e4 (1. d4", "variation that never ends"),
        ("1. e4 ) e5", "closes nothing"),
        ("[White Smith] 1. e4", "[Name \"value\"]"),
        ("[Variant \"Atomic\"] 1. e4", "only standard chess"),
        ("1. e4 1-0 d4 0-1", "goes on after its game"),
        (&"Nf3 Nf6 Ng1 Ng8 ".repeat(1025), "limit"),
    ] {
        let error = read(pgn).unwrap_err();
        assert!(error.field == "pgn" && error.detail.contains(fault), "{error}");
    }
}

#[test]
fn a_null_move_or_a_promotion_is_never_taken_for_a_remark() {
    for word in ["--", "Z0", "0000", "@@@@", "<>", "f8N", "f8=N", "gxf1N", "f8♘"] {
        let moves = read(&format!("1. e4 {word} 2. exd6ep ep e.p.")).unwrap().moves;
        assert_eq!(moves, ["e4", word, "exd6"]);
    }
}

#[test]
fn a_game_is_written_in_the_export_format() {
    let moves = ["e8d7", "e2e4", "d7e6"].map(Value::from);
    let board = json!("4k3/8/8/8/8/8/4P3/4K3 b - - 0 12");
    let ending = Some(Ending::new(Some(Side::First), Reason::Resignation));
    let game = Transcript {
        players: [Some("A \"B\""), None],
        ..Transcript::new((&board, None, &Value::Null), moves.iter().collect(), ending)
    };
    assert_eq!(
        write(&game),
        r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\""]
[Black "?"]
[Result "1-0"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 12"]

12... Kd7 13. e4 Ke6 1-0

"#
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back(game in random_game()) {
        let moves: Vec<_> = game.moves.iter().map(|legal| Value::from(legal.to_string())).collect();
        let board = &position(game.start).board();
        let pgn = write(&Transcript::new((board, None, &Value::Null), moves.iter().collect(), None));
        prop_assert_eq!(final_fen(&pgn), game.end().fen());
        prop_assert!(pgn.lines().all(|line| line.len() < 80 || line.starts_with('[')));
    }

    #[test]
    fn any_text_is_refused_or_split_into_words(pgn in r#"([\[\]{}();%$"\\ \n…é.*“”—]|e4|e8|Q|12|FEN|1-0){0,24}"#) {
        match read(&pgn) {
            Ok(setup) => prop_assert!(setup.moves.iter().all(|word| pgn.contains(word.as_str().unwrap()))),
            Err(error) => prop_assert_eq!(error.field, "pgn"),
        }
    }
}
