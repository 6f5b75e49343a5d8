//! Reads ladders.

use crate::games::go::points::{Point, Points};
use crate::games::go::stones::Stones;
use crate::search::Side;

/// The positions that one ladder may take to read. One across the largest board needs about 70.
const MAX_STEPS: u32 = 100;

/// Whether a `chain`, given by its side and one stone, is lost to one atari after another, once `mover` has played
/// `point`. It gives `None` for a suicide.
pub(super) fn is_caught_after<const W: usize>(
    stones: &Stones<W>,
    chain: (Side, Point),
    mover: Side,
    point: Point,
) -> Option<bool> {
    let mut steps = MAX_STEPS;
    Some(is_caught(&stones.place(mover, point)?, chain, !mover, &mut steps))
}

fn is_caught<const W: usize>(
    stones: &Stones<W>,
    (owner, stone): (Side, Point),
    mover: Side,
    steps: &mut u32,
) -> bool {
    let Some(left) = steps.checked_sub(1) else { return false };
    *steps = left;
    let chain = Points::only(stone).flood(stones.of(owner));
    let liberties = stones.liberties(chain);
    let mut caught_after = |point| {
        stones.place(mover, point).map(|after| is_caught(&after, (owner, stone), !mover, steps))
    };
    match (liberties.len(), mover == owner) {
        (1, false) => true,
        (2, false) => liberties.iter().any(|point| caught_after(point) == Some(true)),
        (1, true) => {
            let mut attackers = stones.of(!owner).parts_at(chain.adjacent());
            attackers.all(|attacker| stones.liberties(attacker).len() > 1)
                && liberties.iter().all(|point| caught_after(point) != Some(false))
        }
        _ => false,
    }
}
