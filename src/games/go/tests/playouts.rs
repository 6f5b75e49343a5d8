use super::empty;
use crate::games::go::playout::Chains;
use crate::games::go::points::{LARGE, PASS, SMALL};
use crate::search::random::Random;

/// A hash of every move of some playouts from the empty board.
fn fingerprint<const W: usize>(size: usize, playouts: usize) -> u64 {
    let mut random = Random::new(1);
    let mut hash = 0_u64;
    for _ in 0..playouts {
        let mut board = Chains::new(&empty::<W>(size, 7.5));
        let mut passes = 0;
        for _ in 0..3 * size * size {
            let point = board.choose(&mut random);
            hash = hash.wrapping_mul(31).wrapping_add(point.into());
            passes = if point == PASS { passes + 1 } else { 0 };
            if passes == 2 {
                break;
            }
            board.play(point);
        }
    }
    hash
}

/// The judge plays them, so other moves could change the result of a stored game.
#[test]
fn playouts_choose_the_same_moves_in_every_release() {
    assert_eq!(fingerprint::<SMALL>(9, 200), 0xb8d3_7ebc_6d54_b55f);
    assert_eq!(fingerprint::<LARGE>(19, 20), 0xc659_b89b_3230_37a6);
}
