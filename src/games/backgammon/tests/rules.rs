use std::collections::BTreeSet;

use super::super::board::{HOME, OFF};
use super::super::steps::{first_order, orders};
use super::*;
use crate::games::Reason;

/// Each side's checkers by place, the mover first.
type Counts = [[u8; 26]; 2];
/// Steps as places left and dice used, and where they lead.
type Sequence = (Vec<(u8, u8)>, Counts);

fn counts(board: &Board) -> Counts {
    [board.mover, board.opponent].map(|side| std::array::from_fn(|place| side.on(place as u8)))
}

fn plain_step([mut own, mut other]: Counts, from: u8, die: u8) -> Option<Counts> {
    let any_above = |place: u8| own[usize::from(place) + 1..].iter().any(|&count| count > 0);
    if own[usize::from(from)] == 0 || (from != BAR && own[usize::from(BAR)] > 0) {
        return None;
    }
    if die >= from && (any_above(HOME) || (die > from && any_above(from))) {
        return None;
    }
    let to = usize::from(from.saturating_sub(die));
    match other[25 - to] {
        _ if to == usize::from(OFF) => {}
        0 => {}
        1 => (other[25 - to], other[25]) = (0, other[25] + 1),
        _ => return None,
    }
    own[usize::from(from)] -= 1;
    own[to] += 1;
    Some([own, other])
}

fn plain_extend((steps, counts): Sequence, dice: &[u8], all: &mut Vec<Sequence>) {
    for (from, &die) in
        dice.first().into_iter().flat_map(|die| (1..=BAR).map(move |from| (from, die)))
    {
        if let Some(next) = plain_step(counts, from, die) {
            plain_extend(([&steps[..], &[(from, die)]].concat(), next), &dice[1..], all);
        }
    }
    all.push((steps, counts));
}

/// The rules as the rule book has them: try everything, and keep what plays the most.
fn plain_sequences(board: &Board, roll: Roll) -> Vec<Sequence> {
    let ([high, low], mut all) = (roll.dice(), Vec::new());
    for dice in
        if roll.is_double() { vec![vec![high; 4]] } else { vec![vec![high, low], vec![low, high]] }
    {
        plain_extend((Vec::new(), counts(board)), &dice, &mut all);
    }
    let pips = |(steps, _): &Sequence| steps.iter().map(|&(_, die)| die).sum::<u8>();
    let most = all.iter().map(pips).max();
    all.retain(|sequence| Some(pips(sequence)) == most);
    all
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn plays_are_those_of_the_rule_book(board in any_board(), roll in any_roll()) {
        let mut plays = Vec::new();
        board.plays(roll, &mut plays);
        let mut results: Vec<_> = plays.iter().map(|play| counts(&play.flipped())).collect();
        results.sort();
        let expected: BTreeSet<_> = plain_sequences(&board, roll).into_iter().map(|(_, counts)| counts).collect();
        prop_assert_eq!(results, Vec::from_iter(expected));
        for side in plays.iter().flat_map(|play| [play.mover, play.opponent]) {
            prop_assert_eq!(Checkers::new((1..=BAR).map(|place| (place, side.on(place)))), Some(side));
        }
    }

    #[test]
    fn orders_are_all_the_ways_to_make_a_play(board in any_board(), roll in any_roll()) {
        let mut plays = Vec::new();
        board.plays(roll, &mut plays);
        let expected = BTreeSet::from_iter(plain_sequences(&board, roll));
        let mut listed = BTreeSet::new();
        for play in plays {
            prop_assert_eq!(&first_order(&board, roll, &play), &orders(&board, roll, &play)[0]);
            for steps in orders(&board, roll, &play) {
                let sequence = (steps.iter().map(|step| (step.from, step.die)).collect(), counts(&play.flipped()));
                // The last checker may come off without using up the dice.
                prop_assert!(expected.contains(&sequence) || play.points_lost().is_some(), "{steps:?}");
                prop_assert!(listed.insert(sequence));
            }
        }
        prop_assert!(listed.is_superset(&expected));
    }
}

#[test]
fn both_dice_are_played_where_possible() {
    let board = board(&[(24, 1), (8, 1), (6, 13)], &[(21, 2), (9, 2), (7, 3), (6, 4), (5, 4)]);
    assert_eq!(legal_texts(&rolled(board, "62")), ["24/22 8/2"]);
}

#[test]
fn the_larger_die_is_played_where_only_one_can_be() {
    let board = board(&[(24, 1), (6, 14)], &[(24, 2), (12, 2), (3, 11)]);
    assert_eq!(legal_texts(&rolled(board, "65")), ["24/18"]);
}

#[test]
fn an_opening_three_one_has_sixteen_plays() {
    assert_eq!(legal_texts(&rolled(Board::start(), "31")).len(), 16);
}

#[test]
fn a_checker_that_cannot_enter_forces_a_pass() {
    let board = board(&[(BAR, 1), (13, 5)], &[(6, 2), (5, 2)]);
    assert_eq!(legal_texts(&rolled(board, "65")), ["pass"]);
    assert_eq!(legal_texts(&rolled(board, "63")), ["bar/22 22/16", "bar/22 13/7"]);
}

#[test]
fn the_losers_checkers_decide_the_stake() {
    for (loser, reason) in [
        (&[(BAR, 14)][..], Reason::BorneOff),
        (&[(18, 15)], Reason::Gammon),
        (&[(19, 1), (1, 14)], Reason::Backgammon),
        (&[(BAR, 1), (1, 14)], Reason::Backgammon),
    ] {
        let position = rolled(board(&[(2, 1)], loser), "65");
        assert_eq!(legal_texts(&position), ["2/off"]);
        let ending = Ending::of(&position.play(position.legal_moves().next().unwrap())).unwrap();
        assert_eq!(
            (ending.winner().map(|side| Side::BOTH[side]), ending.reason),
            (Some(Side::First), reason)
        );
    }
}
