//! What a game is played for: money or a match, and the doubling cube.

use super::evaluation::janowski::Payoffs;
use super::evaluation::match_equity;
use crate::search::Side;

/// Nobody may double beyond this.
pub const MAX_CUBE: u16 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    pub value: u16,
    /// Nobody's until a double is taken. Automatic doubles may raise its value before that.
    pub owner: Option<Side>,
}

impl Cube {
    pub const CENTRED: Self = Self { value: 1, owner: None };

    pub const fn taken_by(self, taker: Side) -> Self {
        Self { value: 2 * self.value, owner: Some(taker) }
    }
}

/// A match, as it stands before one of its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub length: u8,
    /// Each is less than `length`.
    pub score: [u8; 2],
    /// Whether this is the Crawford game, in which nobody may double.
    pub crawford: bool,
}

impl Match {
    pub const MAX_LENGTH: u8 = 25;

    /// The points that `side` still needs.
    pub const fn away(self, side: Side) -> u16 {
        (self.length - self.score[side.index()]) as u16
    }

    /// How many of the sides need just one point.
    pub fn sides_at_match_point(self) -> usize {
        Side::BOTH.into_iter().filter(|&side| self.away(side) == 1).count()
    }

    /// The match after this game, unless that has decided it.
    pub fn after(self, winner: Side, points: u16) -> Option<Self> {
        let left = self.away(winner).checked_sub(points).filter(|&left| left > 0)?;
        let mut score = self.score;
        score[winner.index()] += points as u8;
        Some(Self { score, crawford: left == 1 && self.away(!winner) > 1, ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Cubeless,
    /// With the Jacoby rule, a gammon counts only once the cube has been turned.
    Money {
        jacoby: bool,
    },
    Match(Match),
}

impl Contest {
    /// The points for a single game, a gammon or a backgammon (a `multiple` of 1 to 3).
    pub fn points(self, cube: Cube, multiple: u8) -> u16 {
        let is_single = cube.owner.is_none() && self == Self::Money { jacoby: true };
        cube.value * if is_single { 1 } else { u16::from(multiple) }
    }
}

impl Payoffs for Contest {
    fn worth(&self, winner: Side, cube: Cube, multiple: u8) -> f32 {
        let points = self.points(cube, multiple);
        match self {
            Self::Cubeless | Self::Money { .. } => points.into(),
            Self::Match(before) => {
                before.after(winner, points).map_or(1.0, |next| match_equity::of(next, winner))
            }
        }
    }

    fn dead_at(&self, side: Side) -> u16 {
        match self {
            Self::Cubeless | Self::Match(Match { crawford: true, .. }) => 1,
            Self::Money { .. } => MAX_CUBE,
            Self::Match(score) => score.away(side),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stakes {
    pub contest: Contest,
    pub cube: Cube,
}

impl Stakes {
    pub const CUBELESS: Self = Self { contest: Contest::Cubeless, cube: Cube::CENTRED };

    pub fn has_cube(self) -> bool {
        self.contest != Contest::Cubeless
    }

    pub fn may_double(self, side: Side) -> bool {
        self.contest.may_double(side, self.cube)
    }

    /// The score of a win, for the `winner`.
    pub fn worth(self, winner: Side, multiple: u8) -> f32 {
        self.contest.worth(winner, self.cube, multiple)
    }

    /// Half the gap between a single win and a single loss: in money play, the cube's value.
    pub fn unit(self) -> f32 {
        (self.worth(Side::First, 1) + self.worth(Side::Second, 1)) / 2.0
    }

    /// Whether some result is scored by the match equity table, which is only an estimate.
    pub fn rests_on_table(self) -> bool {
        let Contest::Match(score) = self.contest else { return false };
        Side::BOTH.into_iter().any(|side| score.away(side) > self.cube.value)
    }
}
