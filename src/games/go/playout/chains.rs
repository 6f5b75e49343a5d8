//! The board of a playout. It keeps each chain's liberties up to date, and knows only simple ko.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::pattern::{Colour, Pattern};
use crate::games::go::points::{LARGE, PASS, Point, PointMap, Points};
use crate::games::go::position::Position;
use crate::games::go::stones::Stones;
use crate::search::Side;

/// The liberty count of the chain with no stones, which is more than any other has.
pub(super) const NO_CHAIN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(in crate::games::go) struct Chain<const W: usize> {
    pub stones: Points<W>,
    pub liberties: Points<W>,
    pub liberty_count: u32,
}

pub(in crate::games::go) struct Chains<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Side,
    pub last: Point,
    /// What the last move captured.
    pub captured: Points<W>,
    /// A pass if there is none.
    ko: Point,
    pub colours: PointMap<Colour, W>,
    pub patterns: PointMap<Pattern, W>,
    /// For each stone, where its chain is in `chains`. For any other point, a pass, whose chain has no stones.
    /// So all four neighbours of a point can be treated alike, with no branch.
    heads: PointMap<Point, W>,
    chains: PointMap<Chain<W>, W>,
    /// A stone of each of black's and white's chains in atari, and of some that no longer are.
    pub(super) ataris: [Points<W>; 2],
    /// The empty points, in no order.
    pub(super) empties: ArrayVec<Point, { Points::<LARGE>::MAX_SIZE.pow(2) }>,
    /// For each empty point, where it is in `empties`.
    slots: PointMap<u16, W>,
}

impl<const W: usize> Chains<W> {
    pub fn new(position: &Position<W>) -> Self {
        let stones = position.stones;
        let nothing =
            Chain { stones: Points::NONE, liberties: Points::NONE, liberty_count: NO_CHAIN };
        let mut board = Self {
            stones,
            mover: position.mover,
            last: position.last,
            captured: Points::NONE,
            ko: position.ko.unwrap_or(PASS),
            colours: PointMap::filled(Colour::Edge),
            patterns: PointMap::filled(Pattern::default()),
            heads: PointMap::filled(PASS),
            chains: PointMap::filled(nothing),
            ataris: [Points::NONE; 2],
            empties: ArrayVec::new(),
            slots: PointMap::filled(0),
        };
        for point in stones.empty().iter() {
            board.vacate(point);
        }
        for side in Side::BOTH {
            for chain in stones.of(side).parts() {
                let head = chain.first().unwrap_or(PASS);
                for stone in chain.iter() {
                    (board.colours[stone], board.heads[stone]) = (Colour::of(side), head);
                }
                (board.chains[head].stones, board.chains[head].liberties) =
                    (chain, stones.liberties(chain));
                board.count_liberties(side, head);
            }
        }
        // A place at a time, which can be vectorised.
        let first = Points::<W>::at(0, 0);
        for (place, start) in Points::<W>::around(first).into_iter().enumerate() {
            for (pattern, &colour) in board
                .patterns
                .starting_at(first)
                .iter_mut()
                .zip(board.colours.starting_at(start).iter())
            {
                pattern.toggle(place, colour);
            }
        }
        board
    }

    /// The chain of a stone.
    #[inline(always)]
    pub fn chain(&self, stone: Point) -> &Chain<W> {
        &self.chains[self.heads[stone]]
    }

    #[inline(always)]
    fn heads_by(&self, point: Point, side: Side) -> [Point; 4] {
        let head = |it| self.heads[it] * Point::from(self.colours[it] == Colour::of(side));
        let [up, left, right, down] = Points::<W>::neighbours(point);
        [head(up), head(left), head(right), head(down)]
    }

    /// For each neighbour of a point, its chain if that is `side`'s, or else the chain with no stones.
    #[inline(always)]
    pub fn chains_or_none(&self, point: Point, side: Side) -> [&Chain<W>; 4] {
        let [up, left, right, down] = self.heads_by(point, side);
        [&self.chains[up], &self.chains[left], &self.chains[right], &self.chains[down]]
    }

    /// The chains of `side` next to a point. One that touches it twice comes twice.
    #[inline(always)]
    pub fn chains_by(&self, point: Point, side: Side) -> impl Iterator<Item = &Chain<W>> {
        let heads = self.heads_by(point, side).into_iter();
        heads.filter(|&head| head != PASS).map(|head| &self.chains[head])
    }

    /// The fewest liberties of any chain of `side`'s next to a point, or [`NO_CHAIN`].
    #[inline(always)]
    pub fn fewest_liberties(&self, point: Point, side: Side) -> u32 {
        let [a, b, c, d] = self.chains_or_none(point, side);
        a.liberty_count.min(b.liberty_count).min(c.liberty_count.min(d.liberty_count))
    }

    /// Whether the mover may play on an empty point.
    #[inline(always)]
    pub fn is_legal(&self, point: Point) -> bool {
        point != self.ko
            && (self.patterns[point].empty_neighbours() > 0
                || self.captures(point)
                || self.chains_by(point, self.mover).any(|chain| chain.liberty_count > 1))
    }

    /// Plays a legal move.
    pub fn play(&mut self, point: Point) {
        let side = self.mover;
        (self.mover, self.last, self.ko, self.captured) = (!side, point, PASS, Points::NONE);
        if point == PASS {
            return;
        }
        self.swap_empties(self.slots[point].into(), self.empties.len() - 1);
        self.empties.pop();
        self.stones.sides[side.index()].insert(point);
        for head in self.heads_by(point, !side) {
            self.take_liberty(!side, head, point);
        }
        let head = self.join(side, point);
        self.colours[point] = Colour::of(side);
        self.toggle_in_patterns(point, side);
        if !self.captured.is_empty() {
            let is_enclosed = head == point && self.chains[head].liberty_count == 0;
            self.remove_captured(side);
            if is_enclosed && self.captured.len() == 1 {
                self.ko = self.captured.first().unwrap_or(PASS);
            }
        }
    }

    /// Makes one chain of a new stone and those of its `side` that it touches, and gives the head of that.
    #[inline(always)]
    fn join(&mut self, side: Side, point: Point) -> Point {
        let heads = self.heads_by(point, side);
        let first =
            heads.iter().rfold(PASS, |later, &it| select_unpredictable(it == PASS, later, it));
        let head = select_unpredictable(first == PASS, point, first);
        let Chain { mut stones, mut liberties, .. } = self.chains[first];
        if heads.iter().fold(false, |any, &it| any | ((it != PASS) & (it != first))) {
            for other in heads {
                let joined = self.chains[other];
                for stone in (joined.stones - stones).iter() {
                    self.heads[stone] = head;
                }
                (stones, liberties) = (stones | joined.stones, liberties | joined.liberties);
            }
        }
        self.heads[point] = head;
        let chain = &mut self.chains[head];
        (chain.stones, chain.liberties) = (stones, liberties);
        chain.stones.insert(point);
        chain.liberties.remove(point);
        for neighbour in Points::<W>::neighbours(point) {
            chain.liberties.insert_if(neighbour, self.colours[neighbour] == Colour::Empty);
        }
        self.count_liberties(side, head);
        head
    }

    #[inline(always)]
    fn count_liberties(&mut self, side: Side, head: Point) {
        let chain = &mut self.chains[head];
        chain.liberty_count = chain.liberties.len();
        self.ataris[side.index()].insert_if(head, chain.liberty_count <= 1);
    }

    #[inline(always)]
    fn take_liberty(&mut self, side: Side, head: Point, point: Point) {
        let chain = &mut self.chains[head];
        chain.liberty_count -= u32::from(chain.liberties.has(point));
        chain.liberties.remove(point);
        self.ataris[side.index()].insert_if(head, chain.liberty_count == 1);
        if chain.liberty_count == 0 {
            self.captured = self.captured | chain.stones;
        }
    }

    fn remove_captured(&mut self, captor: Side) {
        self.stones.sides[(!captor).index()] = self.stones.of(!captor) - self.captured;
        for stone in self.captured.iter() {
            self.vacate(stone);
            self.toggle_in_patterns(stone, !captor);
            for head in self.heads_by(stone, captor) {
                let chain = &mut self.chains[head];
                let is_new = (head != PASS) & !chain.liberties.has(stone);
                chain.liberty_count += u32::from(is_new);
                chain.liberties.insert_if(stone, is_new);
            }
        }
    }

    #[inline(always)]
    fn toggle_in_patterns(&mut self, stone: Point, side: Side) {
        for (place, point) in Points::<W>::around(stone).into_iter().enumerate() {
            // The stone is at the opposite place in that point's pattern.
            self.patterns[point].toggle(place ^ 3, Colour::of(side));
        }
    }

    #[inline(always)]
    fn vacate(&mut self, point: Point) {
        (self.colours[point], self.slots[point]) = (Colour::Empty, self.empties.len() as u16);
        self.heads[point] = PASS;
        self.empties.push(point);
    }

    #[inline(always)]
    pub(super) fn swap_empties(&mut self, a: usize, b: usize) {
        self.empties.swap(a, b);
        self.slots[self.empties[a]] = a as u16;
        self.slots[self.empties[b]] = b as u16;
    }
}
