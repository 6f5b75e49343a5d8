//! How a playout chooses its moves.
//!
//! The judge of dead stones plays by it too, so any change to its choices can change the result of a stored game.

use super::chains::Chains;
use super::pattern::Colour;
use super::shapes::URGENT;
use crate::games::go::points::{PASS, Point, Points};
use crate::search::random::{Random, below};

impl<const W: usize> Chains<W> {
    /// Each rule is skipped now and then, so that no misreading is made every time.
    pub fn choose(&mut self, random: &mut Random) -> Point {
        let (bits, dice) = (random.bits(), random.bits().to_le_bytes());
        let heeds = |rule: usize, percent: u32| u32::from(dice[rule]) * 100 < percent * 256;
        let reply = (self.last != PASS).then(|| {
            (self.answer_capture())
                .or_else(|| heeds(0, 90).then(|| self.answer_atari(bits))?)
                .or_else(|| heeds(1, 60).then(|| self.fight_for_liberties(bits))?)
                .or_else(|| heeds(2, 95).then(|| self.answer_shape(bits))?)
        });
        (reply.flatten())
            .or_else(|| heeds(3, 50).then(|| self.capture_anywhere())?)
            .unwrap_or_else(|| self.any_move(random))
    }

    fn pick_sound(&self, mut points: Points<W>, mut bits: u64) -> Option<Point> {
        while !points.is_empty() {
            let point = points.iter().nth(below(bits, points.len() as usize))?;
            if self.is_sound(point) {
                return Some(point);
            }
            points.remove(point);
            bits = bits.rotate_left(8);
        }
        None
    }

    /// Of the last stone's chain and those that it touches. It rules most replies out quickly.
    #[inline(always)]
    fn fewest_liberties_at_last(&self) -> u32 {
        self.chain(self.last).liberty_count.min(self.fewest_liberties(self.last, self.mover))
    }

    /// Takes the vital point of the space that a capture has left.
    #[inline(always)]
    fn answer_capture(&self) -> Option<Point> {
        let space = Some(self.captured).filter(|it| !it.is_empty())?;
        self.vital_point(space).filter(|&it| self.is_sound(it))
    }

    /// Captures the last stone, or saves a chain that it put in atari.
    #[inline(always)]
    fn answer_atari(&self, bits: u64) -> Option<Point> {
        let last = self.chain(self.last);
        if self.fewest_liberties_at_last() > 1 {
            return None;
        }
        let mut answers = if last.liberty_count == 1 { last.liberties } else { Points::NONE };
        for chain in self.chains_by(self.last, self.mover).filter(|it| it.liberty_count == 1) {
            answers = answers | self.rescues(chain);
        }
        self.pick_sound(answers, bits)
    }

    /// Where a chain at or by the last stone has two liberties, takes one that would give it more.
    #[inline(always)]
    fn fight_for_liberties(&self, bits: u64) -> Option<Point> {
        if self.fewest_liberties_at_last() > 2 {
            return None;
        }
        let own = self.chains_by(self.last, self.mover).map(|chain| (chain, self.mover));
        let mut gains = Points::<W>::NONE;
        for (chain, side) in own.chain([(self.chain(self.last), !self.mover)]) {
            if chain.liberty_count == 2 {
                let gains_more = |&it: &Point| self.chain_after(it, side).liberty_count > 2;
                gains = gains | chain.liberties.iter().filter(gains_more).collect();
            }
        }
        self.pick_sound(gains, bits)
    }

    #[inline(always)]
    fn answer_shape(&self, bits: u64) -> Option<Point> {
        let urgent = &*URGENT;
        let mut shapes = Points::NONE;
        for point in Points::<W>::around(self.last) {
            let is_urgent = urgent.has(self.patterns[point]);
            shapes.insert_if(point, is_urgent & (self.colours[point] == Colour::Empty));
        }
        self.pick_sound(shapes, bits)
    }

    /// Whether a stone on an empty point is legal, and cannot be captured at once for nothing.
    #[inline(always)]
    pub fn is_sound(&self, point: Point) -> bool {
        self.is_legal(point) && !self.is_self_atari(point)
    }

    #[inline(always)]
    fn capture_anywhere(&mut self) -> Option<Point> {
        let other = !self.mover;
        for stone in (self.ataris[other.index()] & self.stones.of(other)).iter() {
            let chain = self.chain(stone);
            match chain.liberties.first().filter(|_| chain.liberty_count == 1) {
                Some(liberty) if self.is_legal(liberty) => return Some(liberty),
                Some(_) => {}
                None => self.ataris[other.index()].remove(stone),
            }
        }
        None
    }

    /// Any move that fills no eye and throws no chain away, or else a pass.
    #[inline(always)]
    fn any_move(&mut self, random: &mut Random) -> Point {
        for untried in (1..=self.empties.len()).rev() {
            let slot = below(random.bits(), untried);
            let point = self.empties[slot];
            if self.is_playable(point) {
                return point;
            }
            self.swap_empties(slot, untried - 1);
        }
        PASS
    }

    /// Whether a playout may put a stone on an empty point.
    #[inline(always)]
    pub fn is_playable(&self, point: Point) -> bool {
        !self.is_eye(point)
            && self.is_legal(point)
            && (!self.is_self_atari(point) || self.is_sacrifice(point))
    }
}
