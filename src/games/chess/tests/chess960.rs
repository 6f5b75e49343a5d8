use serde_json::json;

use super::*;
use crate::games::Notation;
use crate::games::chess::fen::Variant;
use crate::search::Searchable;

fn read(fen: &str) -> (Position, Option<String>) {
    Position::read_fen(fen, None, Variant { is_chess960: true, is_composed: false }).unwrap()
}

#[test]
fn move_counts_are_the_known_ones() {
    let (now, _) = read("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9");
    assert_eq!(now.perft(4), 326_672);
}

#[test]
fn either_form_of_the_rights_is_read_and_x_fen_is_written() {
    let pieces = "rr2k1r1/8/8/8/8/8/8/1R1K1R1R w";
    for (written, canonical, is_whole) in [
        ("KQkq", "KQkq", true),
        ("HBga", "KQkq", true),
        ("FQb", "FQb", true),
        ("BFbk", "FQkb", true),
        ("FH", "F", false),
        ("Aa", "q", false),
    ] {
        let (now, warning) = read(&format!("{pieces} {written} -"));
        assert_eq!(now.fen(), format!("{pieces} {canonical} - 0 1"));
        assert_eq!(warning.is_none(), is_whole, "{written}");
    }
}

#[test]
fn a_start_position_needs_only_its_placement() {
    let placement = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";
    assert_eq!(read(placement).0.fen(), format!("{placement} w KQkq - 0 1"));
    assert_eq!(read("4k3/8/8/8/8/8/8/R5K1 w").0.fen(), "4k3/8/8/8/8/8/8/R5K1 w - - 0 1");
}

#[test]
fn a_kings_step_is_never_taken_for_castling() {
    let (now, _) = read("4k3/8/8/8/8/8/8/R4K1R w KQ -");
    let uci = |text| now.uci(now.parse_move(text).unwrap());
    assert_eq!(
        ["f1g1", "Kg1", "f1h1", "O-O", "O-O-O"].map(uci),
        ["f1g1", "f1g1", "f1h1", "f1h1", "f1a1"]
    );
    assert_eq!(
        now.move_detail(now.parse_move("O-O").unwrap()),
        json!({
            "san": "O-O", "from": "f1", "to": "h1", "promotion": null,
            "rook": {"from": "h1", "to": "f1"}, "king": {"from": "f1", "to": "g1"},
        })
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back(number in 0..960_u32, picks in prop::collection::vec(any::<usize>(), 12)) {
        // With only kings and rooks, castling is never far off.
        let start = cozy_chess::Board::chess960_startpos(number).to_string();
        let rank = start[..8].replace(['n', 'b', 'q'], "1");
        let (mut now, _) = read(&format!("{rank}/pppppppp/8/8/8/8/P6P/{} w KQkq -", rank.to_uppercase()));
        for pick in picks {
            prop_assert_eq!(read(&now.fen()).0.board.hash_without_ep(), now.board.hash_without_ep());
            let legal: Vec<_> = now.legal_moves().collect();
            for &legal in &legal {
                prop_assert_eq!(now.seems_forcing(legal), now.play(legal).in_check());
                for form in [now.write_move(legal), now.san(legal).into(), now.move_detail(legal)] {
                    prop_assert_eq!(now.read_move(&form), Ok(legal), "{} in {}", form, now.fen());
                }
            }
            let Some(&chosen) = legal.get(pick % legal.len().max(1)) else { break };
            now = now.play(chosen);
        }
    }
}
