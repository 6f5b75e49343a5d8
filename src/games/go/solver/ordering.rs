//! The order in which the solver tries moves.

use arrayvec::ArrayVec;

use super::proof::State;
use crate::games::go::points::{PASS, Point, Points, TINY};
use crate::games::go::stones::Stones;
use crate::search::Side;

type Set = Points<TINY>;

pub(super) type Children = ArrayVec<Child, { Set::MAX_SIZE.pow(2) + 1 }>;

/// A move, and the stones after it.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub point: Point,
    pub sides: [Set; 2],
    priority: i32,
}

impl Child {
    /// A pass or a move on an empty point, unless it is suicide.
    #[inline(always)]
    pub fn of(state: &State, point: Point) -> Option<Self> {
        let after =
            if point == PASS { state.stones } else { state.stones.place(state.mover, point)? };
        Some(Self { point, sides: after.sides, priority: 0 })
    }

    #[inline(always)]
    pub fn state(&self, parent: &State) -> State {
        let stones = Stones { sides: self.sides, ..parent.stones };
        State {
            stones,
            mover: !parent.mover,
            passes: if self.point == PASS { parent.passes + 1 } else { 0 },
            ko: parent.stones.ko_after(parent.mover, self.point, &stones),
        }
    }
}

pub(super) struct Ordering {
    /// The points that are not on the edge.
    inner: Set,
}

impl Ordering {
    pub fn new(size: usize) -> Self {
        let board = Set::square(size);
        Self { inner: board - (board.adjacent() - board).adjacent() }
    }

    /// Every move but suicide and the retaking of a ko.
    #[inline(always)]
    pub fn list(&self, state: &State, is_best: impl Fn(Point) -> bool, children: &mut Children) {
        let open = state.stones.empty() - state.ko.map_or(Set::NONE, Set::only);
        for mut child in open.iter().chain([PASS]).filter_map(|point| Child::of(state, point)) {
            child.priority =
                if is_best(child.point) { i32::MAX } else { self.promise(state, &child) };
            children.push(child);
        }
    }

    /// Stones, liberties, connections, eyes and the centre, much as van der Werf's MIGOS counts them.
    #[inline(always)]
    fn promise(&self, state: &State, child: &Child) -> i32 {
        let after = Stones { sides: child.sides, ..state.stones };
        let worth = |side: Side| {
            let own = after.of(side);
            let points = own.len() + after.liberties(own).len() + 2 * (own & self.inner).len();
            points as i32 - euler_number(own)
        };
        let is_in_atari = child.point != PASS
            && after.liberties(Set::only(child.point).flood(after.of(state.mover))).len() == 1;
        2 * (worth(state.mover) - worth(!state.mover)) - 5 * i32::from(is_in_atari)
    }

    /// Swaps the best of the children from `nth` on into that place.
    #[inline(always)]
    pub fn bring_forward(children: &mut [Child], nth: usize) -> Child {
        let best = (nth..children.len()).max_by_key(|&it| children[it].priority);
        children.swap(nth, best.unwrap_or(nth));
        children[nth]
    }
}

/// The groups of `stones` less their holes, where diagonal neighbours are joined.
#[inline(always)]
fn euler_number(stones: Set) -> i32 {
    let a = stones.0[0];
    let stride = Set::MAX_SIZE + 1;
    let b = a >> 1;
    let c = a >> stride;
    let d = a >> (stride + 1);
    // Among the 2×2 windows: convex corners that face one way, less the concave ones that face it.
    (d & !(a | b | c)).count_ones() as i32 - (b & c & !d).count_ones() as i32
}
