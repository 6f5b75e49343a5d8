use super::{empty, random_move};
use crate::games::go::network::NETWORK;
use crate::games::go::points::{LARGE, Point, Points, SMALL, SYMMETRIES};
use crate::games::go::position::Position;
use crate::search::Game;
use crate::search::random::Random;

fn priors<const W: usize>(position: &Position<W>, symmetry: usize) -> Vec<(Point, f32)> {
    NETWORK.judge(position, symmetry).priors(position.legal_moves().collect())
}

fn favourite<const W: usize>(position: &Position<W>) -> (usize, usize) {
    let best = priors(position, 0).into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Points::<W>::row_and_column(best.unwrap().0)
}

#[test]
fn the_legal_moves_share_a_prior_of_one() {
    let mut random = Random::new(1);
    for size in 2..=9 {
        let mut position = empty::<SMALL>(size, 0.5);
        for _ in 0..2 * size * size {
            let (moves, priors): (Vec<Point>, Vec<f32>) =
                priors(&position, random.below(SYMMETRIES)).into_iter().unzip();
            assert_eq!(moves.len(), position.legal_moves().count());
            assert!((priors.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{priors:?}");
            position = position.play(random_move(&position, &mut random));
            position.passes = 0;
        }
    }
}

#[test]
fn the_network_favours_saving_stones_from_atari() {
    let black = [(4, 2), (4, 3), (4, 4), (4, 5), (3, 7), (4, 7), (5, 7), (2, 7), (6, 7)];
    let white = [(3, 2), (3, 3), (3, 4), (3, 5), (5, 2), (5, 3), (5, 4), (5, 5), (4, 1)];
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

#[test]
fn a_mirror_image_is_judged_as_the_board_turned_by_that_symmetry() {
    let mut random = Random::new(2);
    let (mut position, mut image) = (empty::<SMALL>(7, 0.5), empty::<LARGE>(7, 0.5));
    let mirrored = |point| {
        let (row, column) = Points::<SMALL>::row_and_column(point);
        Points::<LARGE>::at(6 - row, column)
    };
    for _ in 0..30 {
        let point = position.legal_points().iter().nth(random.below(12)).unwrap();
        (position, image) = (position.play(point), image.play(mirrored(point)));
        let (turned, plain) = (NETWORK.judge(&position, 1), NETWORK.judge(&image, 0));
        for point in position.stones.board.iter() {
            assert!((turned.owner(point) - plain.owner(mirrored(point))).abs() < 1e-3);
        }
    }
}
