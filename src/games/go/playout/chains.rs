//! The board of a playout. It keeps each chain's liberties up to date, and knows only simple ko.

use arrayvec::ArrayVec;

use crate::games::go::points::{LARGE, PASS, Point, PointMap, Points};
use crate::games::go::position::Position;
use crate::games::go::stones::Stones;
use crate::search::Side;

/// What stands on a point. The values are the digits of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::go) enum Colour {
    Empty,
    Black,
    White,
    Edge,
}

impl Colour {
    #[inline(always)]
    pub fn of(side: Side) -> Self {
        if side == Side::First { Self::Black } else { Self::White }
    }
}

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
    /// For each stone, where its chain is in `chains`.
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
        let nothing = Chain { stones: Points::NONE, liberties: Points::NONE, liberty_count: 0 };
        let mut board = Self {
            stones,
            mover: position.mover,
            last: position.last,
            captured: Points::NONE,
            ko: position.ko.unwrap_or(PASS),
            colours: PointMap::filled(Colour::Edge),
            heads: PointMap::filled(PASS),
            chains: PointMap::filled(nothing),
            ataris: [Points::NONE; 2],
            empties: ArrayVec::new(),
            slots: PointMap::filled(0),
        };
        stones.empty().iter().for_each(|point| board.vacate(point));
        for side in Side::BOTH {
            for chain in stones.of(side).parts() {
                let head = chain.first().unwrap_or(PASS);
                for stone in chain.iter() {
                    (board.colours[stone], board.heads[stone]) = (Colour::of(side), head);
                }
                board.record(side, head, chain, stones.liberties(chain));
            }
        }
        board
    }

    /// The chain of a stone.
    #[inline(always)]
    pub fn chain(&self, stone: Point) -> &Chain<W> {
        &self.chains[self.heads[stone]]
    }

    /// The chains of `side` next to a point. One that touches it twice comes twice.
    #[inline(always)]
    pub fn chains_by(&self, point: Point, side: Side) -> impl Iterator<Item = &Chain<W>> {
        let neighbours = Points::<W>::neighbours(point).into_iter();
        neighbours.filter(move |&it| self.colours[it] == Colour::of(side)).map(|it| self.chain(it))
    }

    /// Whether the mover may play on an empty point.
    #[inline(always)]
    pub fn is_legal(&self, point: Point) -> bool {
        let own = Colour::of(self.mover);
        let gives_air = |neighbour: Point| match self.colours[neighbour] {
            Colour::Empty => true,
            Colour::Edge => false,
            colour => (colour == own) == (self.chain(neighbour).liberty_count > 1),
        };
        point != self.ko && Points::<W>::neighbours(point).into_iter().any(gives_air)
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

        let stone = Points::only(point);
        let mut head = point;
        let mut stones = stone;
        let mut liberties = Points::NONE;
        for neighbour in Points::<W>::neighbours(point) {
            let other = self.heads[neighbour];
            match self.colours[neighbour] {
                Colour::Empty => liberties = liberties | Points::only(neighbour),
                Colour::Edge => {}
                colour if colour != Colour::of(side) => self.take_liberty(!side, other, point),
                _ if other == head => {}
                _ => {
                    let joined = self.chains[other];
                    (stones, liberties) = (stones | joined.stones, liberties | joined.liberties);
                    if head == point {
                        head = other;
                    } else {
                        joined.stones.iter().for_each(|stone| self.heads[stone] = head);
                    }
                }
            }
        }
        (self.colours[point], self.heads[point]) = (Colour::of(side), head);
        self.record(side, head, stones, liberties - stone);
        if !self.captured.is_empty() {
            self.remove_captured(side);
            if stones == stone && liberties.is_empty() && self.captured.len() == 1 {
                self.ko = self.captured.first().unwrap_or(PASS);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, side: Side, head: Point, stones: Points<W>, liberties: Points<W>) {
        let liberty_count = liberties.len();
        self.chains[head] = Chain { stones, liberties, liberty_count };
        if liberty_count <= 1 {
            self.ataris[side.index()].insert(head);
        }
    }

    #[inline(always)]
    fn take_liberty(&mut self, side: Side, head: Point, point: Point) {
        let chain = &mut self.chains[head];
        chain.liberty_count -= u32::from(chain.liberties.has(point));
        chain.liberties = chain.liberties - Points::only(point);
        match chain.liberty_count {
            0 => self.captured = self.captured | chain.stones,
            1 => self.ataris[side.index()].insert(head),
            _ => {}
        }
    }

    fn remove_captured(&mut self, captor: Side) {
        self.stones.sides[(!captor).index()] = self.stones.of(!captor) - self.captured;
        for stone in self.captured.iter() {
            self.vacate(stone);
            for neighbour in Points::<W>::neighbours(stone) {
                if self.colours[neighbour] == Colour::of(captor) {
                    let chain = &mut self.chains[self.heads[neighbour]];
                    chain.liberty_count += u32::from(!chain.liberties.has(stone));
                    chain.liberties.insert(stone);
                }
            }
        }
    }

    #[inline(always)]
    fn vacate(&mut self, point: Point) {
        (self.colours[point], self.slots[point]) = (Colour::Empty, self.empties.len() as u16);
        self.empties.push(point);
    }

    #[inline(always)]
    pub(super) fn swap_empties(&mut self, a: usize, b: usize) {
        self.empties.swap(a, b);
        self.slots[self.empties[a]] = a as u16;
        self.slots[self.empties[b]] = b as u16;
    }
}
