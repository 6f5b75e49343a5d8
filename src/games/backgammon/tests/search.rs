use super::*;
use crate::games::backgammon::search::{Plays, auto};
use crate::search::textbook::expectiminimax;
use crate::search::{Limits, Searcher, StoppedBy};

const BEST: usize = 1;
const ALL: usize = usize::MAX;

fn search(position: &Position, limits: Limits, lines: usize) -> Plays {
    let plays = position.legal_moves().map(|play| position.play(play)).collect();
    auto(&mut Searcher::new(0), (position, plays), limits, lines, &mut |_| {})
}

fn to_depth(depth: u32) -> Limits {
    Limits::default().depth(depth)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn unfiltered_it_agrees_with_expectiminimax(board in any_board(), roll in any_roll(), depth in 1..=2_u32) {
        prop_assume!(!roll.is_double());
        let position = rolled(board, &roll.to_string());
        let plain = expectiminimax(&mut Searcher::new(0), &position, to_depth(depth));
        let found = search(&position, to_depth(depth), ALL);
        prop_assert_eq!(found.lines.len(), position.legal_moves().count());
        prop_assert!((f64::from(found.lines[0].score.equity()) - plain.lines[0].score).abs() < 1e-5);
    }

    #[test]
    fn an_ending_is_solved_as_expectiminimax_solves_it(points in [1..=6_u8, 1..=3, 1..=6, 1..=3], roll in any_roll()) {
        let board = board(&[(points[0], 1), (points[1], 2)], &[(points[2], 1), (points[3], 1)]);
        let position = rolled(board, &roll.to_string());
        let plain = expectiminimax(&mut Searcher::new(0), &position, Limits::default());
        let found = search(&position, Limits::default(), BEST);
        prop_assert!(found.stopped_by == StoppedBy::Solved && found.lines[0].exact);
        prop_assert!((f64::from(found.lines[0].score.equity()) - plain.lines[0].score).abs() < 1e-5);
    }

    #[test]
    fn any_node_budget_is_kept_and_gives_a_legal_play(board in any_board(), roll in any_roll(), shift in 0..13) {
        let position = rolled(board, &roll.to_string());
        let found = search(&position, Limits::default().nodes(1_u64 << shift), BEST);
        prop_assert!(found.nodes <= 1_u64 << shift);
        prop_assert!(position.legal_moves().any(|legal| legal == Move::Play(found.lines[0].first.board)));
    }
}

#[test]
fn the_point_making_openings_are_found() {
    for (roll, play) in
        [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("53", "8/3 6/3"), ("61", "13/7 8/7")]
    {
        let position = rolled(Board::start(), roll);
        for depth in 1..=2 {
            let found = search(&position, to_depth(depth), BEST);
            assert_eq!(position.write_move(Move::Play(found.lines[0].first.board)), play);
            assert_eq!(
                (found.depth, found.stopped_by, found.lines[0].exact),
                (depth, StoppedBy::Depth, false)
            );
        }
    }
}

#[test]
fn poor_plays_are_filtered_out() {
    let position = rolled(Board::start(), "31");
    let (filtered, full) =
        (search(&position, to_depth(2), BEST), search(&position, to_depth(2), ALL));
    assert_eq!(filtered.lines[0].score, full.lines[0].score);
    assert!(filtered.nodes * 2 < full.nodes);
}

#[test]
fn a_certain_winner_bears_off_without_dawdling() {
    let position = rolled(board(&[(3, 2), (2, 3), (1, 2)], &[(6, 14)]), "21");
    let best = search(&position, to_depth(1), BEST).lines[0].first.board;
    assert_eq!(position.write_move(Move::Play(best)), "2/off 1/off");
}
