use super::super::evaluation::janowski::{Janowski, Payoffs};
use super::super::evaluation::match_equity;
use super::super::stakes::{Contest, Cube, Match};
use super::super::{Chances, Stage};
use super::*;
use crate::games::model::Model;
use crate::search::plan::Plan;
use crate::search::{Chance, Limits, Searcher, StoppedBy};

const MONEY: Contest = Contest::Money { jacoby: false };

fn needing(white: u8, black: u8, crawford: bool) -> Match {
    Match { length: 25, score: [25 - white, 25 - black], crawford }
}

fn any_stakes() -> impl Strategy<Value = Stakes> {
    let contest = prop_oneof![
        any::<bool>().prop_map(|jacoby| Contest::Money { jacoby }),
        (1..=7_u8, 1..=7_u8)
            .prop_map(|(white, black)| Contest::Match(needing(white, black, false))),
    ];
    let cubes =
        [Cube::CENTRED, Cube::CENTRED.taken_by(Side::First), Cube::CENTRED.taken_by(Side::Second)];
    (contest, 0..3_usize).prop_map(move |(contest, nth)| Stakes { contest, cube: cubes[nth] })
}

/// Expectiminimax in which only a play counts towards the depth.
fn plain_value(position: &Position, plays: u32) -> f64 {
    let value = |chosen| {
        let child = position.play(chosen);
        let value = plain_value(&child, plays - u32::from(matches!(chosen, Move::Play(_))));
        if child.to_move() == position.to_move() { value } else { -value }
    };
    match position.final_value() {
        Some(result) => result,
        None if plays == 0 => position.estimate(),
        None if position.is_chance() => {
            position.legal_moves().map(|roll| position.probability(roll) * value(roll)).sum()
        }
        None => position.legal_moves().map(value).fold(f64::MIN, f64::max),
    }
}

fn best_score(position: &Position, limits: Limits) -> (f64, StoppedBy) {
    let found = position.search(&[], &mut Searcher::new(0), Plan { limits, ..Plan::of(1) }, None);
    (found.lines[0].score.score, found.stopped_by)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_cube_decision_agrees_with_plain_search(board in any_board(), stakes in any_stakes(), stage in 0..2_usize) {
        prop_assume!(stakes.may_double(Side::First));
        let position = Position { board, side: Side::First, stage: [Stage::MayDouble, Stage::Doubled][stage], stakes };
        for depth in 1..=2 {
            let (score, _) = best_score(&position, Limits::default().depth(depth));
            prop_assert!((score - plain_value(&position, depth - 1)).abs() < 1e-4);
        }
    }

    #[test]
    fn an_ending_is_solved_with_every_later_double(points in [1..=6_u8, 1..=2, 1..=4, 1..=2], stakes in any_stakes(), roll in any_roll()) {
        let board = board(&[(points[0], 1), (points[1], 2)], &[(points[2], 1), (points[3], 1)]);
        let position = Position { board, side: Side::Second, stage: Stage::Rolled(roll), stakes };
        let (score, stopped_by) = best_score(&position, Limits::default());
        prop_assert_eq!(stopped_by, StoppedBy::Solved);
        prop_assert!((score - plain_value(&position, u32::MAX)).abs() < 1e-4);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn cubeful_equity_is_zero_sum_and_within_the_results(board in any_board(), stakes in any_stakes(), efficiency in 0.0..1.0_f32) {
        let Stakes { contest, cube } = stakes;
        let model = Janowski::new(&contest, Side::First, board.chances(), efficiency);
        let [own, other] = Side::BOTH.map(|side| model.undoubled(side, cube));
        let [most, least] = Side::BOTH.map(|side| contest.worth(side, cube, 3) + 1e-5);
        prop_assert!((own + other).abs() < 1e-4 && (-least..=most).contains(&own), "{} {}", own, other);
    }
}

#[test]
fn the_take_point_is_a_quarter_with_a_dead_cube_and_a_fifth_with_a_live_one() {
    for (efficiency, win) in [(0.0, 0.25), (1.0, 0.2)] {
        let chances = Chances([0.0, 0.0, win, 1.0 - win, 0.0, 0.0]);
        let model = Janowski::new(&MONEY, Side::First, chances, efficiency);
        let taken = model.undoubled(Side::First, Cube::CENTRED.taken_by(Side::First));
        assert!((taken + 1.0).abs() < 0.005, "{taken}");
    }
}

#[test]
fn a_race_that_is_about_to_be_cashed_is_worth_as_much_at_odd_and_even_depths() {
    let board = board(&[(6, 5), (5, 5), (4, 5)], &[(7, 5), (6, 4), (5, 3), (4, 3)]);
    let stakes = Stakes { contest: MONEY, cube: Cube::CENTRED };
    let position = Position { board, side: Side::First, stage: Stage::ToRoll, stakes };
    let [now, one_roll, two_rolls] = [0, 1, 2].map(|plays| plain_value(&position, plays));
    assert!((0.7..1.0).contains(&two_rolls), "{two_rolls}");
    for value in [now, one_roll] {
        assert!((value - two_rolls).abs() < 0.05, "{value} {two_rolls}");
    }
}

#[test]
fn the_match_equity_table_is_near_the_published_one_and_in_order() {
    let chance = |own, other, crawford| {
        50.0 * (1.0 + match_equity::of(needing(own, other, crawford), Side::First))
    };
    // From Neil Kazaross's XG2 table.
    for (own, other, crawford, published) in [
        (1, 2, true, 67.7),
        (1, 4, true, 81.4),
        (2, 1, false, 48.8),
        (3, 1, false, 32.3),
        (2, 3, false, 59.9),
        (2, 4, false, 66.9),
        (3, 5, false, 64.8),
    ] {
        let computed = chance(own, other, crawford);
        assert!((computed - published).abs() < 1.5, "{own}-away {other}-away: {computed}");
    }
    for (own, other) in (1..25).flat_map(|own| (2..=25).map(move |other| (own, other))) {
        assert!(chance(own, other, own == 1) > chance(own + 1, other, false), "{own} {other}");
    }
}
