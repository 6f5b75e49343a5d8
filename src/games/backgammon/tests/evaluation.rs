use std::collections::HashMap;

use super::super::board::{HOME, OFF};
use super::super::evaluation::bear_off::BearOff;
use super::super::evaluation::shots::Shots;
use super::super::steps::Progress;
use super::*;

/// The fewest rolls on average that bear off every checker, by plain recursion.
fn plain_mean_rolls(mover: Checkers, known: &mut HashMap<Checkers, f32>) -> f32 {
    if mover == Checkers::ALL_OFF {
        return 0.0;
    }
    if let Some(&mean) = known.get(&mover) {
        return mean;
    }
    let (mut mean, mut plays) = (1.0, Vec::new());
    for (roll, ways) in Roll::ALL.into_iter().map(|roll| (roll, roll.ways())) {
        Board { mover, opponent: Checkers::ALL_OFF }.plays(roll, &mut plays);
        let best = plays
            .iter()
            .map(|play| plain_mean_rolls(play.opponent, known))
            .fold(f32::INFINITY, f32::min);
        mean += best * f32::from(ways) / 36.0;
    }
    known.insert(mover, mean);
    mean
}

fn can_hit(progress: &Progress) -> bool {
    progress.onward(u32::MAX).any(|(step, next)| step.hits || can_hit(&next))
}

#[test]
fn the_bear_off_table_holds_the_fewest_rolls() {
    let table = BearOff::read(include_bytes!("../evaluation/bear-off.bin")).unwrap();
    let mut known = HashMap::new();
    plain_mean_rolls(
        Checkers::new([(6, 3), (5, 3), (4, 3), (3, 2), (2, 2), (1, 2)]).unwrap(),
        &mut known,
    );
    assert!(known.len() > 5000);
    for (checkers, expected) in known {
        let (rolls, _) = table.rolls_needed(&checkers);
        let mean: f32 =
            rolls.iter().zip(0_u8..).map(|(chance, rolls)| chance * f32::from(rolls)).sum();
        assert!((mean - expected).abs() < 2e-4, "{checkers:?}: {mean} is not {expected}");
    }
}

#[test]
fn the_bear_off_table_counts_wins_and_gammons() {
    // One checker on the 6 point comes off with 27 throws. Of 15 there, one does with 17.
    let win = board(&[(6, 1)], &[(1, 1)]).chances().0;
    let gammon = board(&[(6, 15)], &[(1, 1)]).chances().0;
    assert!((win[2] - 27.0 / 36.0).abs() < 1e-4, "{win:?}");
    assert!((gammon[4] - 19.0 / 36.0).abs() < 1e-4, "{gammon:?}");
}

#[test]
fn the_networks_give_the_same_bits_on_every_machine() {
    let race = board(&[(12, 5), (6, 10)], &[(10, 5), (7, 10)]);
    assert_eq!(
        [Board::start().chances().equity(), race.chances().equity()],
        [0.078545965, 0.27448204]
    );
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn chances_sum_to_one_and_respect_the_rules(board in any_board()) {
        let chances = board.chances().0;
        prop_assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)));
        prop_assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        prop_assert!(board.opponent.on(OFF) == 0 || chances[..2] == [0.0; 2]);
        prop_assert!(board.mover.on(OFF) == 0 || chances[4..] == [0.0; 2]);
        prop_assert!(board.has_contact() || board.mover.rearmost() >= BAR - HOME || chances[5] == 0.0);
    }

    #[test]
    fn shots_are_the_throws_that_can_hit(board in any_board()) {
        let hitting = Roll::ALL.into_iter().map(|roll| (roll, roll.ways())).filter(|&(roll, _)| can_hit(&Progress::new(board, roll)));
        prop_assert_eq!(Shots::of(&board).hits, hitting.map(|(_, ways)| u32::from(ways)).sum::<u32>());
    }
}
