use super::*;

const GAME: &str = "chess";
const ENDING: &str = "7k/4P3/8/8/8/8/8/4K3 w - - 0 1";

#[test]
fn a_piece_letter_of_another_language_is_never_a_pawn() {
    let after = |last| json!({"moves": ["d4", "e5", "Qd2", "a6", "Qe3", "a5", last]});
    for foreign in ["Dxe5", "De5", "D:e5+", "Cf3", "Sf3", "Ld2", "Фe5"] {
        assert_refused(GAME, after(foreign), "K, Q, R, B and N");
    }
    for pawn in ["dxe5", "DXE5", "D4e5", "d×e5"] {
        assert_same(GAME, after(pawn), &after("d4e5"));
    }
}

#[test]
fn a_fen_is_read_as_editors_and_word_processors_write_it() {
    let clean = json!({"board": ENDING});
    for fen in [
        ENDING.into(),
        ENDING.replace('-', "–"),
        format!("FEN: {ENDING}"),
        format!("[FEN \"{ENDING}\"]"),
    ] {
        assert_same(GAME, json!({"fen": fen}), &clean);
    }
    for (written, kept, lost) in [
        ("4k3/8/8/8/8/8/4P3/4K3 w KQkq", "4k3/8/8/8/8/8/4P3/4K3 w -", "KQkq"),
        ("r3k3/8/8/8/8/8/8/R2K3R w KQkq", "r3k3/8/8/8/8/8/8/R2K3R w q", "KQk,"),
    ] {
        assert_warns(GAME, json!({"board": written}), &json!({"board": kept}), lost);
    }
}

#[test]
fn no_tag_swallows_the_fen() {
    for tag in [
        r#"[Site "C:\"]"#,
        r#"[Site "C:\\"]"#,
        "[Event “Club night”]",
        "[Event \"Club”]",
        "[Event 'Club']",
        "[Event \"[“A”] [B]\"]",
    ] {
        for gap in ["\n", " ", "\r\n"] {
            let pgn = format!("{tag}{gap}[FEN \"{ENDING}\"]{gap}1. Kd2 *");
            assert_same(GAME, json!({"pgn": pgn}), &json!({"board": ENDING, "moves": ["e1d2"]}));
        }
    }
    assert_refused(
        GAME,
        json!({"pgn": format!("[Site \"Club]\n[FEN \"{ENDING}\"]")}),
        "write a tag",
    );
}

#[test]
fn moves_that_a_pgn_leaves_out_are_warned_of() {
    let clean = json!({"moves": ["e4", "e5"]});
    for pgn in [
        "1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6",
        "e4 e5; Nf3 Nc6",
        "1. e4 e5 ; an open game 2.Nf3",
        "1. e4 e5 % 2. Nf3",
        "1. e4 e5 1-0 Next game: 1. d4 d5",
    ] {
        assert_warns(GAME, json!({"pgn": pgn}), &clean, "not played");
    }
    assert_same(GAME, json!({"pgn": "1. e4 ; it takes d5 away\ne5"}), &clean);
}

#[test]
fn a_game_may_end_as_people_end_it() {
    let clean = json!({"moves": ["f3", "e5", "g4", "Qh4"]});
    for end in [
        "#0-1",
        "0-1",
        "#0—1",
        "++ 0 – 1",
        "# 0-1 Black wins by checkmate.",
        "# White resigns",
        "# 0-1. A short one :) [sic]",
        "# 0-1\n\nWhite never saw Qh4 (alas",
    ] {
        assert_same(GAME, json!({"pgn": format!("1. f3 e5 2. g4 Qh4{end}")}), &clean);
    }
    for next in ["1. d4 d5 *", "[Event \"?\"]", "Oh :)\n[Event \"?\"]"] {
        assert_refused(GAME, json!({"pgn": format!("1. e4 1-0 {next}")}), "more than one game");
    }
}

#[test]
fn castling_and_promotion_have_many_spellings() {
    let castles = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
    for (board, uci, forms) in [
        (castles, "e1g1", ["0—0", "O‑O", "0−0", "0-01-0"]),
        (castles, "e1c1", ["0—0—0", "O–O–O", "0-0-0", "0-0-0½-½"]),
        (ENDING, "e7e8q", ["e8(Q)", "e8 (Q)+", "e8=(Q)", "e8/Q"]),
        (ENDING, "e7e8n", ["e8(N)", "e8(♘)", "e7-e8(N)!", "e8(N)1/2-1/2"]),
    ] {
        for form in forms {
            let clean = json!({"board": board, "moves": [uci]});
            assert_same(GAME, json!({"board": board, "pgn": format!("1.{form}")}), &clean);
        }
    }
}

#[test]
fn chess960_is_known_by_its_other_names_or_by_its_castling() {
    let start = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    let ending = "1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1";
    for (variant, fen, moves) in [
        ("[Variant \"Freestyle\"]", start, "e4"),
        ("[Variant \"wild/fr\"]", start, "e4"),
        ("", start, "e4"),
        ("[Variant \"From Position\"]", ending, "O-O"),
        ("", &ending.replace("KQkq", "HBhb"), "Rb2"),
    ] {
        let clean = json!({"board": fen, "rules": {"chess960": true}, "moves": moves});
        assert_same(GAME, json!({"pgn": format!("{variant}[FEN \"{fen}\"] 1. {moves}")}), &clean);
    }
    let edited = json!({"pgn": format!("[FEN \"{ending}\"] 1. Rb2")});
    assert_eq!(position(GAME, &edited)["rules"], json!({}));
}
