//! Cubeful equity from cubeless chances, by Janowski's model.
//!
//! It blends two values. A dead cube is never turned. A live one is turned just as the other side's
//! take and drop are worth the same, which needs chances that move without jumps. Equity is then
//! linear in the chance of winning, from one side's cash point to the other's.

use super::super::board::Board;
use super::super::stakes::Cube;
use super::chances::Chances;
use crate::search::Side;

/// The live cube's share in the blend, while checkers can meet.
const CONTACT_EFFICIENCY: f32 = 0.68;
/// Each further redouble moves a cash point by about a quarter as much as the last.
const REDOUBLES: u8 = 4;
/// What is kept of the gain from a double that risks nothing, if it is put off for a turn.
const DELAYED_GAIN: f32 = 0.9;

/// What the results of a game are worth.
pub trait Payoffs {
    /// For the `winner` of a single game, a gammon or a backgammon (a `multiple` of 1 to 3).
    fn worth(&self, winner: Side, cube: Cube, multiple: u8) -> f32;

    /// The least value of the cube at which `side` cannot double.
    fn dead_at(&self, side: Side) -> u16;

    fn may_double(&self, side: Side, cube: Cube) -> bool {
        cube.owner != Some(!side) && cube.value < self.dead_at(side)
    }
}

/// The live cube's share in the blend. In a race a roll moves the chances by about one over the
/// root of its length, so the cube dies away towards the last roll, of some 8 pips.
pub fn efficiency(board: &Board) -> f32 {
    if board.has_contact() {
        return CONTACT_EFFICIENCY;
    }
    let pips = board.mover.pips().min(board.opponent.pips()) as f32;
    (1.0 - (8.0 / pips).sqrt()).clamp(0.0, 0.7)
}

/// A side's chance of winning, and its equity there.
type Point = (f32, f32);

pub struct Janowski<'a, P> {
    payoffs: &'a P,
    efficiency: f32,
    on_roll: Side,
    /// Each side's chance of winning.
    wins: [f32; 2],
    /// For each side, the shares of its wins that are gammons and backgammons.
    gammons: [[f32; 2]; 2],
}

impl<'a, P: Payoffs> Janowski<'a, P> {
    /// The model of a position where `side` is on roll with these `chances`.
    pub fn new(payoffs: &'a P, side: Side, chances: Chances, efficiency: f32) -> Self {
        let own = if side == Side::First { chances } else { chances.flipped() };
        let ends = [own, own.flipped()].map(|Chances([backgammon, gammon, single, ..])| {
            let win = single + gammon + backgammon;
            (win, [gammon, backgammon].map(|end| end / win.max(f32::MIN_POSITIVE)))
        });
        let (wins, gammons) = (ends.map(|it| it.0), ends.map(|it| it.1));
        Self { payoffs, efficiency, on_roll: side, wins, gammons }
    }

    /// The equity of `side`, if nobody doubles on this turn.
    pub fn undoubled(&self, side: Side, cube: Cube) -> f32 {
        let blend = self.blend(side, cube);
        blend + self.later_gain(side, cube, blend) - self.later_gain(!side, cube, -blend)
    }

    /// What `side` adds to its `blend` by a double that is due, but has to wait for its next turn. The blend alone
    /// takes the cube for as far off as ever, and so makes a search double too soon.
    fn later_gain(&self, side: Side, cube: Cube, blend: f32) -> f32 {
        if !self.payoffs.may_double(side, cube) {
            return 0.0;
        }
        // Once a loss would end the match anyway, a double is sure to come, however the chances jump.
        if self.payoffs.dead_at(!side) <= cube.value {
            return DELAYED_GAIN * (self.doubled(side, cube) - blend).max(0.0);
        }
        // `doubled` would go on through every redouble, at each leaf of a search.
        let doubled = self.blend(side, cube.taken_by(!side)).min(self.payoffs.worth(side, cube, 1));
        // Each roll on the way keeps as much of the gain as the cube is alive.
        let kept = self.efficiency * if side == self.on_roll { self.efficiency } else { 1.0 };
        kept * (doubled - blend).max(0.0)
    }

    /// The equity of `side` after it doubles and gets the best answer.
    pub fn doubled(&self, side: Side, cube: Cube) -> f32 {
        self.undoubled(side, cube.taken_by(!side)).min(self.payoffs.worth(side, cube, 1))
    }

    fn blend(&self, side: Side, cube: Cube) -> f32 {
        let chance = self.wins[side.index()];
        let (lost, won) = (mirrored(self.won(!side, cube)), self.won(side, cube));
        let cash = self.cash_point(side, cube, REDOUBLES);
        let take = mirrored(self.cash_point(!side, cube, REDOUBLES));
        let live = if chance < take.0 {
            between(lost, take, chance)
        } else if chance <= cash.0 {
            between(take, cash, chance)
        } else {
            between(cash, won, chance)
        };
        let dead = between(lost, won, chance);
        dead + self.efficiency * (live - dead)
    }

    /// Where `side` has won a game that was played out.
    fn won(&self, side: Side, cube: Cube) -> Point {
        let [gammon, backgammon] = self.gammons[side.index()];
        let worth = |multiple| self.payoffs.worth(side, cube, multiple);
        let single = worth(1);
        (1.0, single + gammon * (worth(2) - single) + backgammon * (worth(3) - single))
    }

    /// Where `side` can end the game with a live cube, or else where it has won.
    fn cash_point(&self, side: Side, cube: Cube, redoubles: u8) -> Point {
        if redoubles == 0 || !self.payoffs.may_double(side, cube) {
            return self.won(side, cube);
        }
        let taken = cube.taken_by(!side);
        let cash = self.payoffs.worth(side, cube, 1);
        let low = mirrored(self.cash_point(!side, taken, redoubles - 1));
        let high = self.won(side, taken);
        (between((low.1, low.0), (high.1, high.0), cash), cash)
    }
}

/// A point of the curve, as the other side sees it.
fn mirrored((chance, equity): Point) -> Point {
    (1.0 - chance, -equity)
}

/// Linear interpolation, which never leaves the segment.
fn between(low: Point, high: Point, at: f32) -> f32 {
    let share = (at - low.0) / (high.0 - low.0).max(f32::MIN_POSITIVE);
    low.1 + (high.1 - low.1) * share.clamp(0.0, 1.0)
}
