//! Unconditional life, by Benson's algorithm, and the area that it guarantees.
//!
//! Dead stones count until they are captured, so a guarantee must survive capturing them. Hence a
//! region is vital to a chain here only if all its points touch that chain, and not just the empty
//! ones. Filling the liberties of dead stones then only adds living stones, and keeps each region vital.

use arrayvec::ArrayVec;

use crate::games::go::points::{Points, TINY};

type Set = Points<TINY>;

/// The most chains or regions on the board.
const MAX_PARTS: usize = Set::MAX_SIZE.pow(2).div_ceil(2);

/// Those of `own` stones that cannot be captured, however often their side passes.
pub(super) fn alive(own: Set, board: Set) -> Set {
    let rest = board - own;
    // A region with a point that touches no stone is vital to none.
    let small = rest - (rest - own.adjacent()).flood(rest);
    let mut regions: ArrayVec<_, MAX_PARTS> = small.parts().collect();
    let mut alive = own;
    while regions.len() >= 2 {
        let has_two_eyes = |chain: &Set| {
            regions.iter().filter(|region| region.is_within(chain.adjacent())).count() >= 2
        };
        let kept = alive.parts().filter(has_two_eyes).fold(Set::NONE, |all, chain| all | chain);
        if kept == alive {
            return alive;
        }
        alive = kept;
        regions.retain(|region| !region.adjacent().touches(own - alive));
    }
    Set::NONE
}

/// The `alive` stones, and each region in which every point touches one of them.
pub(super) fn sure_area(alive: Set, board: Set) -> Set {
    let rest = board - alive;
    board - (rest - alive.adjacent()).flood(rest)
}
