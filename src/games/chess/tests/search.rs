use super::*;
use crate::games::chess::fen::START;
use crate::search::score::{is_win, plies_to_end, win_in};
use crate::search::{Key, Limits, Line, Options, Searchable, Searcher, auto};

pub(super) fn best(now: &Position, earlier: &[Key], nodes: u64) -> Line<Move> {
    let options = Options { earlier, ..Options::default() };
    auto(&mut Searcher::new(1 << 22), now, Limits::default().nodes(nodes), options).lines.remove(0)
}

/// By plain search: whether the mover wins, or else loses, within `plies` whatever is tried.
fn is_decided(now: &Position, mover_wins: bool, plies: u32) -> bool {
    if let Some(value) = now.final_value() {
        return value < 0 && !mover_wins;
    }
    let holds = |legal| is_decided(&now.play(legal), !mover_wins, plies - 1);
    plies > 0
        && if mover_wins { now.legal_moves().any(holds) } else { now.legal_moves().all(holds) }
}

#[test]
fn a_shallow_search_sees_a_mate_on_a_square_that_only_a_pinned_piece_guards() {
    let now = after(START, "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2");
    for depth in 2..=5 {
        let options = Options { only: Some(now.parse_move("Ngf6").unwrap()), ..Options::default() };
        let report = auto(&mut Searcher::new(0), &now, Limits::default().depth(depth), options);
        assert_eq!(report.lines[0].score, -win_in(2), "depth {depth}");
    }
}

#[test]
fn a_mate_comes_with_its_exact_distance() {
    for (fen, first, plies) in [
        ("6nr/5Ppk/6pp/8/8/8/8/K7 w - -", "f7f8n", 1),
        // Only zugzwang makes it work.
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "a1a6", 3),
        // The mating moves are quiet or small, and come when a queen down.
        ("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -", "g3g6", 3),
        ("1r5k/6pp/8/6N1/2Q5/8/8/K7 w - -", "g5f7", 7),
    ] {
        let now = position(fen);
        let line = best(&now, &[], 2_000_000);
        assert_eq!(
            (now.uci(line.first).as_str(), line.score, line.exact),
            (first, win_in(plies), true)
        );
    }
}

#[test]
fn no_lead_hides_a_mate_in_three() {
    for (fen, first) in [
        ("8/6p1/5k2/1N2pp1K/8/5P2/7Q/N1br4 b", "d1h1"),
        ("K6k/1p4R1/p3N2P/3p2p1/B1p5/2p5/1r6/8 w", "a4c2"),
        // Stalemates make each of the first thirty depths almost free.
        ("bb6/rkp5/p1p5/P1K5/1P1R4/7B/8/8 w", "d4g4"),
    ] {
        let now = position(fen);
        for limits in [Limits::default().nodes(500_000), Limits::default().depth(5)] {
            let report = auto(&mut Searcher::new(1 << 22), &now, limits, Options::default());
            let line = &report.lines[0];
            assert_eq!(
                (now.uci(line.first).as_str(), line.score),
                (first, win_in(5)),
                "{limits:?}"
            );
        }
    }
}

#[test]
fn a_search_of_five_plies_finds_every_mate_that_plain_search_does() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded(24));
    let mates = std::cell::Cell::new(0);
    let check = |picks: Vec<usize>| {
        let mut now = position("6k1/5p1p/8/8/8/2N5/1Q6/R3K3 w Q -");
        for pick in picks {
            let legal: Vec<_> = now.legal_moves().collect();
            now = legal.get(pick % legal.len().max(1)).map_or(now.clone(), |&it| now.play(it));
        }
        let limits = Limits::default().depth(5);
        let report = auto(&mut Searcher::new(1 << 22), &now, limits, Options::default());
        let is_found = report.lines.first().is_some_and(|line| line.score >= win_in(5));
        prop_assert_eq!(is_found, is_decided(&now, true, 5), "{}", now.fen());
        mates.set(mates.get() + u32::from(is_found));
        Ok(())
    };
    runner.run(&prop::collection::vec(any::<usize>(), 6), check).unwrap();
    assert!(mates.get() >= 3, "only {} mates were checked", mates.get());
}

#[test]
fn a_mate_counts_only_if_it_comes_before_the_fifty_move_draw() {
    let score_at = |clock| {
        best(&position(&format!("7k/8/8/8/8/8/R7/KR6 w - - {clock} 80")), &[], 100_000).score
    };
    assert_eq!((score_at(97), score_at(98)), (win_in(3), 0));
}

#[test]
fn a_melee_of_queens_is_played_out() {
    let melee = position("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w - -");
    let limits = Limits::default().depth(1).nodes(300_000);
    let report = auto(&mut Searcher::new(1 << 22), &melee, limits, Options::default());
    assert_eq!(report.depth, 1, "after {} nodes", report.nodes);
}

#[test]
fn a_lost_side_repeats_and_a_won_side_does_not() {
    let lost = position("1q5k/8/8/8/8/8/8/6NK w - - 20 80");
    let refuge = lost.parse_move("Nf3").unwrap();
    let seen = lost.play(refuge).repetition_key();
    let line = best(&lost, &[seen, seen], 20_000);
    assert_eq!((line.first, line.score), (refuge, 0));
    assert!(best(&lost, &[seen], 20_000).score < -300, "a second time is not yet a draw");

    let won = position("7k/8/8/8/8/8/R7/KR6 w - - 20 80");
    let favourite = best(&won, &[], 20_000).first;
    let seen = won.play(favourite).repetition_key();
    let line = best(&won, &[seen, seen], 20_000);
    assert!(line.first != favourite && is_win(line.score));
}

#[test]
fn a_perpetual_check_saves_a_lost_game() {
    assert_eq!(best(&position("6k1/6p1/8/7Q/8/7P/qr4PK/8 w - -"), &[], 100_000).score, 0);
}

#[test]
fn a_queen_or_a_rook_mates_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -"] {
        let (mut now, mut earlier) = (position(fen), Vec::new());
        while now.final_value().is_none() {
            let chosen = best(&now, &earlier, 20_000).first;
            earlier.push(now.repetition_key());
            now = now.play(chosen);
        }
        assert!(is_decided(&now, false, 0), "{fen} ended as {}", now.fen());
    }
}

#[test]
fn every_mate_reported_is_forced_and_every_exact_one_is_the_fastest() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded(800));
    let checked = std::cell::Cell::new(0);
    let check = |(game, clock): (RandomGame, u16)| {
        let now = Position { clock, ..game.end() };
        if now.final_value().is_some() {
            return Ok(());
        }
        let Line { score, exact, .. } = best(&now, &[], 4_000);
        if let Some(plies) = plies_to_end(score).filter(|&plies| plies <= 5) {
            prop_assert!(is_decided(&now, is_win(score), plies), "{}", now.fen());
            prop_assert!(!exact || !is_decided(&now, is_win(score), plies - 1), "{}", now.fen());
            checked.set(checked.get() + 1);
        }
        Ok(())
    };
    runner.run(&(random_game(), prop_oneof![Just(0u16), 94..100u16]), check).unwrap();
    assert!(checked.get() >= 15, "only {} mates were checked", checked.get());
}

#[test]
fn a_shallow_search_counts_on_nothing_that_one_reply_prevents() {
    let search = |now: &Position, depth| {
        let limits = Limits::default().depth(depth);
        auto(&mut Searcher::new(0), now, limits, Options::default()).lines.pop()
    };
    let mut now = Position::start();
    for ply in 0..60 {
        let Some(line) = search(&now, 2) else { break };
        let reply = search(&now.play(line.first), 1).map_or(-line.score, |reply| reply.score);
        assert!(line.score + reply < 150, "{} at ply {ply}", now.fen());
        now = now.play(line.first);
    }
}
