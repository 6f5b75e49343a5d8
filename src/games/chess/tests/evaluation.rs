use super::*;
use crate::games::chess::evaluation;

/// The position with the colours swapped.
pub(super) fn reversed(now: &Position) -> Position {
    let fen = now.fen();
    let fields: Vec<_> = fen.split(' ').collect();
    let swap = |symbol: char| match symbol.is_uppercase() {
        true => symbol.to_ascii_lowercase(),
        false => symbol.to_ascii_uppercase(),
    };
    let pieces: String =
        fields[0].rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap).collect();
    let mover = if fields[1] == "w" { "b" } else { "w" };
    let castling: String = fields[2].chars().map(swap).collect();
    position(&format!("{pieces} {mover} {castling} - {}", fields[4]))
}

#[test]
fn an_exchange_is_worth_what_is_left_when_either_side_stops() {
    for (fen, text, value) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5", -400),
        // The second rook captures through the first.
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        // The king cannot take back on a guarded square.
        ("4k3/3p4/8/8/8/8/3Q4/3RK3 w - -", "Qxd7", 100),
        ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "Nd5", -320),
        ("7r/P3k3/8/8/8/8/8/4K3 w - -", "a8=Q", -100),
    ] {
        let now = position(fen);
        let legal = now.parse_move(text).unwrap();
        assert!(now.see_ge(legal, value) && !now.see_ge(legal, value + 1), "{fen}");
    }
}

#[test]
fn a_lead_that_cannot_win_counts_for_little() {
    for fen in [
        "7k/8/8/8/8/8/8/KNN5 w - -",
        "7k/7p/8/8/8/8/8/KB6 w - -",
        "6rk/8/8/8/8/8/8/KRB5 w - -",
        "7k/8/8/7P/8/8/8/KB6 w - -",
    ] {
        assert!(position(fen).estimate().abs() < 80, "{fen}");
    }
    assert!(position("7k/8/8/7P/8/8/8/K1B5 w - -").estimate() > 200);
}

#[test]
fn pressure_counts_what_the_enemy_attacks() {
    // The queen and the bishop bear on h7, the knight hangs to a pawn, and a pawn is free to run.
    let now = position("5rk1/5ppp/P7/3n3Q/2P5/3B4/8/6K1 b - -");
    let [_, on_black] = evaluation::pressure::pressure(&now.board);
    assert_eq!(on_black[5..12], [4, 0, 8, 4, 4, 4, 0], "round the king");
    assert_eq!(on_black[12..17], [8, 0, 4, 0, 0], "checks");
    assert_eq!(on_black[17..25], [12, 6, 12, 0, 10, 12, 16, 0], "pieces under attack");
    assert_eq!(on_black[25..29], [6, 0, 0, 0], "pieces at risk");
    assert_eq!(on_black[29..], [8, 16, 16], "pawns");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_estimate_favours_neither_colour(game in random_game()) {
        let now = game.end();
        prop_assert_eq!(now.estimate(), reversed(&now).estimate());
    }

    #[test]
    fn the_fast_estimate_equals_a_plain_one_from_scratch(game in random_game()) {
        let now = game.end();
        for value in evaluation::evaluate_from_scratch(&now) {
            prop_assert_eq!(now.estimate(), value);
        }
    }

    #[test]
    fn the_estimate_does_not_depend_on_those_before_it(game in random_game()) {
        let now = game.end();
        let children: Vec<_> = now.legal_moves().map(|legal| now.play(legal)).collect();
        let forwards: Vec<_> = children.iter().map(Game::estimate).collect();
        let on_a_new_thread = std::thread::spawn(move || children.iter().rev().map(Game::estimate).collect::<Vec<_>>());
        prop_assert!(on_a_new_thread.join().unwrap().iter().rev().eq(&forwards));
    }
}
