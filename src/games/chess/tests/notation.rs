use cozy_chess::Color;
use serde_json::json;

use super::*;
use crate::games::Notation;
use crate::games::chess::fen::START;
use crate::input::{InputCode, InputError};

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

fn refusal(fen: &str) -> InputError {
    Position::from_fen(fen, None).err().unwrap_or_else(|| panic!("{fen} was accepted"))
}

#[test]
fn every_form_of_a_board_is_read() {
    let placement = START.split(' ').next().unwrap();
    for text in [
        " StartPos\n",
        placement,
        &START.replace(' ', "_"),
        &START.replace(' ', "  "),
        &format!("{placement} w KQkq -"),
        &format!("{placement} W qkQK - 0 0"),
        &format!("{placement} w KQkq - bm e4; id \"start 1\";"),
    ] {
        assert_eq!(position(text).fen(), START, "{text}");
    }
    assert_eq!(
        position("7k/8/8/8/8/8/R7/K7 b - - hmvc 7; fmvn 30;").fen(),
        "7k/8/8/8/8/8/R7/K7 b - - 7 30"
    );
}

#[test]
fn a_placement_alone_needs_a_side_and_keeps_the_castling_that_it_shows() {
    let placement = "r3k3/8/8/8/8/8/8/4K2R";
    assert_eq!(refusal(placement).code, InputCode::AmbiguousBoard);
    let read = Position::from_fen(placement, Some(Color::Black)).unwrap();
    assert_eq!(read.fen(), format!("{placement} b Kq - 0 1"));
    assert_eq!(
        Position::from_fen(START, Some(Color::Black)).err().unwrap().reason,
        Some("wrong_turn")
    );
}

#[test]
fn each_impossible_board_has_its_reason() {
    for (fen, reason) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "missing_king"),
        ("k6k/8/8/8/8/8/8/4K3 w - -", "too_many_kings"),
        ("8/8/8/8/8/8/4k3/4K3 w - -", "kings_adjacent"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "pawn_on_back_rank"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "too_many_pawns"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "too_many_pieces"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - -", "opponent_in_check"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - -", "impossible_check"),
        ("R3k2R/8/8/8/8/8/8/4K3 b - -", "impossible_check"),
        ("4k3/8/3N4/7B/8/8/4R3/4K3 b - -", "impossible_check"),
        ("4k3/8/8/8/8/8/8/4K3 b - e3", "impossible_en_passant"),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e6", "impossible_en_passant"),
    ] {
        assert_eq!(refusal(fen).reason, Some(reason), "{fen}");
    }
}

#[test]
fn an_unreadable_fen_names_its_field() {
    for (fen, field) in [
        ("", "placement"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1"),
        ("4k3/8/8/3x4/8/8/8/4K3 w", "rank 5"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K2R w H", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999", "move number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2", "moves"),
    ] {
        let error = refusal(fen);
        assert!(error.code == InputCode::InvalidBoard && error.detail.contains(field), "{error}");
    }
}

#[test]
fn every_form_of_a_move_is_read() {
    let bishop_or_pawn = "4k3/8/8/8/2p5/1P6/8/1N2KB2 w - -";
    let promotion = "6nr/5Ppk/6pp/8/8/8/8/K7 w - -";
    for (fen, uci, forms) in [
        (CASTLES, "e1g1", json!(["e1g1", "e1h1", "O-O", "0-0", "o-o", {"from": "e1", "to": "g1"}])),
        (CASTLES, "e1c1", json!(["e1a1", "O-O-O", "0-0-0+"])),
        (CASTLES, "a1a8", json!(["Rxa8+", "Ra1:a8", {"from": "a1", "to": "a8", "promotion": "q"}])),
        (START, "g1f3", json!(["Nf3", "nf3", "Ng1-f3", "G1F3", "♘f3", " Nf3!? ", {"san": "Nf3"}])),
        (
            promotion,
            "f7f8n",
            json!(["f8=N#", "f8N", "f8(N)", {"from": "f7", "to": "f8", "promotion": "knight"}]),
        ),
        (bishop_or_pawn, "b3c4", json!(["bxc4", "bc4", "B3C4"])),
        (bishop_or_pawn, "f1c4", json!(["Bxc4", "Bc4", "B1c4"])),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", json!(["exd6", "exd6 e.p."])),
    ] {
        let now = position(fen);
        for form in forms.as_array().unwrap() {
            assert_eq!(
                now.read_move(form).map(|legal| now.uci(legal)).as_deref(),
                Ok(uci),
                "{form}"
            );
        }
    }
}

#[test]
fn a_refused_move_says_why() {
    for (fen, text, why) in [
        (START, "e4e5", "white has no piece on e4"),
        (START, "O-O", "cannot castle"),
        (START, "hello", "as in UCI"),
        ("4k3/8/8/8/8/8/8/1N2KB2 w - -", "b1c4", "the piece on b1"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w - -", "Nd2", "Nbd2 or Nfd2"),
        ("6nr/5Ppk/6pp/8/8/8/8/K7 w - -", "f7f8", "f8=Q"),
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "d5", "no such move"),
        ("4r1k1/8/8/8/8/8/P7/4K3 w - -", "a3", "in check"),
    ] {
        let said = position(fen).parse_move(text).unwrap_err();
        assert!(said.contains(why), "{text}: {said}");
    }
}

#[test]
fn san_names_as_little_of_the_origin_as_it_must() {
    let now = position("8/8/1k6/8/4Q2Q/8/8/K6Q w - -");
    let san = |uci| now.san(now.parse_move(uci).unwrap());
    assert_eq!(
        [san("e4e1"), san("h1e1"), san("h4e1"), san("e4e6")],
        ["Qee1", "Q1e1", "Qh4e1", "Qe6+"]
    );
}

#[test]
fn a_detail_tells_of_the_rook_and_of_the_pawn_taken_in_passing() {
    let detail = |fen, text| position(fen).move_detail(position(fen).parse_move(text).unwrap());
    assert_eq!(
        detail(CASTLES, "O-O-O"),
        json!({"san": "O-O-O", "from": "e1", "to": "c1", "promotion": null, "rook": {"from": "a1", "to": "d1"}})
    );
    assert_eq!(detail("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6")["captures"], "d5");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(game in random_game()) {
        let now = game.end();
        prop_assert_eq!(position(&now.fen()).fen(), now.fen());
        for legal in now.legal_moves() {
            for form in [now.write_move(legal), now.san(legal).into(), now.move_detail(legal)] {
                prop_assert_eq!(now.read_move(&form), Ok(legal), "{}", form);
            }
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_playable(
        game in random_game(),
        damage in prop::collection::vec((any::<usize>(), "[pnbrqkPNBRQK1-8a-hw/ é-]"), 1..3),
    ) {
        let mut symbols: Vec<_> = game.end().fen().chars().map(String::from).collect();
        for (place, symbol) in damage {
            let place = place % symbols.len();
            symbols[place] = symbol;
        }
        if let Ok(read) = Position::from_fen(&symbols.concat(), None) {
            prop_assert_eq!(position(&read.fen()).perft(2), read.perft(2));
            prop_assert!(read.estimate().abs() < 20_000);
        }
    }

    #[test]
    fn any_text_is_refused_or_a_legal_move(texts in prop::collection::vec("[a-h1-8NBRQKOx=+♘é٣-]{0,5}|.{0,8}", 50)) {
        let now = position(BUSY);
        for read in texts.iter().flat_map(|text| now.parse_move(text)) {
            prop_assert!(now.board.is_legal(read));
        }
    }
}
