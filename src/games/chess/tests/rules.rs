use super::*;
use crate::games::Reason;
use crate::search::Searchable;

#[test]
fn move_counts_are_the_known_ones() {
    assert_eq!(Position::start().perft(4), 197_281);
    assert_eq!(position(BUSY).perft(3), 97_862);
    assert_eq!(position(PROMOTIONS).perft(4), 182_838);
    assert_eq!(position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1").perft(4), 43_238);
}

#[test]
fn each_ending_has_its_reason() {
    for (fen, reason) in [
        ("R5k1/5ppp/8/8/8/8/8/K7 b - - 100 80", Some(Reason::Checkmate)),
        ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", Some(Reason::Stalemate)),
        // The pawn has room ahead, but is pinned.
        ("7k/5Kp1/8/5B2/8/8/1B6/8 b - - 0 1", Some(Reason::Stalemate)),
        ("7k/8/8/8/8/8/R7/K7 b - - 100 80", Some(Reason::FiftyMoves)),
        ("7k/8/8/8/8/8/R7/K7 b - - 99 80", None),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1", Some(Reason::InsufficientMaterial)),
        ("7k/8/8/8/8/8/8/KN6 w - - 0 1", Some(Reason::InsufficientMaterial)),
        ("6bk/8/8/8/8/8/8/KB6 w - - 0 1", Some(Reason::InsufficientMaterial)),
        ("5b1k/8/8/8/8/8/8/KB6 w - - 0 1", None),
        ("6nk/8/8/8/8/8/8/KN6 w - - 0 1", None),
        ("7k/8/8/8/8/8/8/KNN5 w - - 0 1", None),
    ] {
        assert_eq!(position(fen).end(), reason, "{fen}");
    }
}

#[test]
fn the_clock_runs_on_past_an_unclaimed_draw() {
    assert_eq!(
        after("7k/8/8/8/8/8/R7/K7 w - - 99 80", "Rb2 Kg8 Rc2").fen(),
        "6k1/8/8/8/8/8/2R5/K7 b - - 102 81"
    );
}

#[test]
fn en_passant_tells_positions_apart_only_where_the_capture_is_legal() {
    let differs = |pieces: &str| {
        let key = |square| position(&format!("{pieces} b - {square}")).repetition_key();
        key("e3") != key("-")
    };
    assert!(differs("4k3/8/8/8/3pP3/8/8/K7"));
    assert!(!differs("4k3/8/8/8/4P3/8/8/K7"));
    assert!(!differs("8/8/8/8/k2pP2R/8/8/K7"), "taking would uncover the king");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn checks_are_recognised_without_playing_them(game in random_game()) {
        let now = game.end();
        for legal in now.legal_moves() {
            prop_assert_eq!(now.seems_forcing(legal), now.play(legal).in_check(), "{} in {}", legal, now.fen());
        }
    }

    #[test]
    fn the_search_is_offered_each_legal_move_once(game in random_game()) {
        let now = game.end();
        let mut legal: Vec<_> = now.legal_moves().map(Position::move_index).collect();
        let mut offered: Vec<_> = now.candidates().map(|(chosen, _)| Position::move_index(chosen)).collect();
        legal.sort_unstable();
        offered.sort_unstable();
        prop_assert_eq!(&offered, &legal);
        prop_assert!(legal.windows(2).all(|pair| pair[0] < pair[1]));
        for index in 0..Position::MOVE_INDICES as u16 {
            if let Some((chosen, _)) = now.indexed_move(index) {
                prop_assert!(Position::move_index(chosen) == index && legal.contains(&index));
            }
        }
    }
}
