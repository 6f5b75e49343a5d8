use super::{empty, random_move};
use crate::games::go::points::{LARGE, Point, Points, SMALL};
use crate::games::go::position::Position;
use crate::games::go::priors::NETWORK;
use crate::search::Game;
use crate::search::random::Random;

fn favourite<const W: usize>(position: &Position<W>) -> (usize, usize) {
    let best = NETWORK.priors(position).into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Points::<W>::row_and_column(best.unwrap().0)
}

#[test]
fn every_legal_move_has_a_prior_within_one() {
    let mut random = Random::new(1);
    for size in 2..=9 {
        let mut position = empty::<SMALL>(size, 0.5);
        for _ in 0..2 * size * size {
            let (moves, priors): (Vec<Point>, Vec<f32>) =
                NETWORK.priors(&position).into_iter().unzip();
            assert_eq!(moves, position.legal_moves().collect::<Vec<_>>());
            assert!(priors.iter().all(|prior| prior.abs() <= 1.0), "{priors:?}");
            position = position.play(random_move(&position, &mut random));
            position.passes = 0;
        }
    }
}

#[test]
fn the_network_favours_saving_stones_from_atari() {
    let black = [(4, 4), (4, 5), (0, 0), (8, 8), (0, 8)];
    let white = [(3, 4), (3, 5), (5, 4), (5, 5), (4, 3)];
    let moves = black.into_iter().zip(white).flat_map(<[_; 2]>::from);
    let play =
        |position: Position<SMALL>, (row, column)| position.play(Points::<SMALL>::at(row, column));
    assert_eq!(favourite(&moves.fold(empty(9, 0.5), play)), (4, 6));
}

#[test]
fn a_large_board_is_opened_on_the_third_or_fourth_line() {
    let (row, column) = favourite(&empty::<LARGE>(19, 7.5));
    assert!((2..=3).contains(&row.min(column).min(18 - row.max(column))), "{row} {column}");
}
