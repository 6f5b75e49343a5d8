//! What can be told of a move at a glance: eyes, self-atari, and the vital point of an eye space.

use super::chains::{Chain, Chains, NO_CHAIN};
use crate::games::go::points::{Point, Points};
use crate::search::Side;

impl<const W: usize> Chains<W> {
    /// Whether an empty point is an eye of the mover's, and not a false one.
    #[inline(always)]
    pub fn is_eye(&self, point: Point) -> bool {
        self.patterns[point].seen_by(self.mover).is_eye()
    }

    /// The chain that a stone of `side`'s on an empty point would be part of.
    pub fn chain_after(&self, point: Point, side: Side) -> Chain<W> {
        let stone = Points::only(point);
        let mut stones = stone;
        let mut open = self.stones.empty() - stone;
        for chain in self.chains_or_none(point, side) {
            stones = stones | chain.stones;
        }
        if self.fewest_liberties(point, !side) == 1 {
            for captured in self.chains_by(point, !side).filter(|chain| chain.liberty_count == 1) {
                open = open | captured.stones;
            }
        }
        let liberties = stones.adjacent() & open;
        Chain { stones, liberties, liberty_count: liberties.len() }
    }

    #[inline(always)]
    pub fn captures(&self, point: Point) -> bool {
        self.fewest_liberties(point, !self.mover) == 1
    }

    /// Whether the mover's stone would be left with one liberty, having captured nothing.
    #[inline(always)]
    pub fn is_self_atari(&self, point: Point) -> bool {
        let is_roomy = |chain: &Chain<W>| (3..NO_CHAIN).contains(&chain.liberty_count);
        let [a, b, c, d] = self.chains_or_none(point, self.mover);
        let has_room = is_roomy(a) | is_roomy(b) | is_roomy(c) | is_roomy(d);
        !(has_room | (self.patterns[point].empty_neighbours() >= 2))
            && !self.captures(point)
            && self.chain_after(point, self.mover).liberty_count < 2
    }

    /// Whether a self-atari may be worth its stones: a throw-in, or an atari from inside an eye space
    /// in a shape that leaves only one eye (nakade). Any other would spoil a seki.
    pub fn is_sacrifice(&self, point: Point) -> bool {
        let Chain { stones, liberties, .. } = self.chain_after(point, self.mover);
        // Unless both need the last liberty, the other side captures and keeps an eye of its own too.
        let is_caught =
            |chain: &Chain<W>| chain.liberty_count == 2 && liberties.touches(chain.liberties);
        let gives_atari = || self.chains_by(point, !self.mover).any(is_caught);
        match stones.len() {
            1 => true,
            2 => gives_atari(),
            _ => gives_atari() && self.vital_point(stones).is_some(),
        }
    }

    /// The moves that take one of the mover's chains out of atari: captures, and running.
    pub fn rescues(&self, chain: &Chain<W>) -> Points<W> {
        let mut rescues = Points::NONE;
        let mut attackers = chain.stones.adjacent() & self.stones.of(!self.mover);
        while let Some(attacker) = attackers.first().map(|stone| self.chain(stone)) {
            if attacker.liberty_count == 1 {
                rescues = rescues | attacker.liberties;
            }
            attackers = attackers - attacker.stones;
        }
        rescues | chain.liberties
    }

    /// The point that decides whether a connected eye space of 3 to 5 points makes two eyes. A square of
    /// four has any of its points.
    pub(super) fn vital_point(&self, space: Points<W>) -> Option<Point> {
        let size = Some(space.len()).filter(|size| (3..=5).contains(size))?;
        let degree = |&point: &Point| (Points::only(point).adjacent() & space).len();
        let centre = space.iter().max_by_key(degree)?;
        let links = space.iter().map(|point| degree(&point)).sum::<u32>() / 2;
        // With too few links it is several spaces. The centre touches all but the far corner of a square.
        let squares = (links + 1).checked_sub(size)?;
        (degree(&centre) + squares + 1 >= size).then_some(centre).or_else(|| self.bent_four(space))
    }

    /// The vital point of a bent four in the corner, which is next to the corner on its long side.
    fn bent_four(&self, space: Points<W>) -> Option<Point> {
        let is_corner =
            |&point: &Point| (Points::only(point).adjacent() & self.stones.board).len() == 2;
        let corner = Points::<W>::only(space.iter().find(is_corner)?);
        let arms = corner.adjacent() & space;
        let tip = space - corner - arms;
        (arms.len() == 2 && tip.len() == 1).then(|| (tip.adjacent() & arms).first())?
    }
}
