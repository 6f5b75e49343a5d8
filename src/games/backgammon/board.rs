//! Where the checkers stand.

/// The place of checkers that have been borne off.
pub const OFF: u8 = 0;
/// The place of checkers that have been hit.
pub const BAR: u8 = 25;
/// The highest point of a home board.
pub const HOME: u8 = 6;
/// How many checkers a side has.
pub const CHECKERS: u8 = 15;

/// A set of places, one bit each.
pub type Places = u32;

/// The 24 points, without the bar and the tray.
pub const POINTS: Places = up_to(24);

/// The places from point 1 to `last`.
pub const fn up_to(last: u8) -> Places {
    (2 << last) - 2
}

/// Converts points to the other side's numbering.
pub const fn mirrored(places: Places) -> Places {
    (places & POINTS).reverse_bits() >> 6
}

/// The highest member of a set, or [`OFF`] if it is empty.
pub const fn highest(places: Places) -> u8 {
    (places | 1).ilog2() as u8
}

/// The members of a set, highest first.
pub fn descending(mut places: Places) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = places.checked_ilog2()?;
        places ^= 1 << place;
        Some(place as u8)
    })
}

/// One side's checkers in its own numbering: it enters from 25, moves down and bears off to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Checkers {
    /// Four bits a place.
    counts: u128,
    occupied: Places,
    made: Places,
}

impl Checkers {
    /// Every checker borne off.
    pub const ALL_OFF: Self = Self { counts: CHECKERS as u128, occupied: 0, made: 0 };

    /// Puts checkers on places from 1 to [`BAR`]; the rest are off. `None` if they do not fit.
    pub fn new(stacks: impl IntoIterator<Item = (u8, u8)>) -> Option<Self> {
        let mut checkers = Self::ALL_OFF;
        for (place, count) in stacks {
            if !(1..=BAR).contains(&place) || count > checkers.on(OFF) {
                return None;
            }
            (0..count).for_each(|_| checkers.shift(OFF, place));
        }
        Some(checkers)
    }

    /// How many checkers are on a place.
    pub const fn on(&self, place: u8) -> u8 {
        (self.counts >> (4 * place)) as u8 & 15
    }

    /// The points, and the bar, that hold a checker.
    pub const fn occupied(&self) -> Places {
        self.occupied
    }

    /// The points that hold two checkers or more.
    pub const fn made(&self) -> Places {
        self.made & POINTS
    }

    /// The points that hold exactly one checker.
    pub const fn blots(&self) -> Places {
        self.occupied & !self.made & POINTS
    }

    /// The place of the checker with the furthest to go.
    pub const fn rearmost(&self) -> u8 {
        highest(self.occupied)
    }

    /// Each occupied place with its count, rearmost first.
    pub fn stacks(&self) -> impl Iterator<Item = (u8, u8)> {
        descending(self.occupied).map(|place| (place, self.on(place)))
    }

    /// The distance that all the checkers still have to travel.
    pub fn pips(&self) -> u32 {
        self.stacks().map(|(place, count)| u32::from(place) * u32::from(count)).sum()
    }

    /// Moves one checker, which must be there.
    pub(super) fn shift(&mut self, from: u8, to: u8) {
        self.counts = self.counts - (1 << (4 * from)) + (1 << (4 * to));
        let left = self.on(from);
        let source = 1 << from;
        let target = (1 << to) & up_to(BAR);
        self.made = (self.made & !(source * u32::from(left < 2))) | (self.occupied & target);
        self.occupied = (self.occupied & !(source * u32::from(left < 1))) | target;
    }
}

/// Both sides' checkers, seen by the side on roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// The side on roll.
    pub mover: Checkers,
    /// The side that waits.
    pub opponent: Checkers,
}

impl Board {
    /// The board that a game begins with.
    pub fn start() -> Self {
        let side = Checkers::new([(24, 2), (13, 5), (8, 3), (6, 5)]).expect("15 checkers");
        Self { mover: side, opponent: side }
    }

    /// This board with the other side on roll.
    pub const fn flipped(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Whether a checker can still be hit or blocked.
    pub const fn has_contact(&self) -> bool {
        self.mover.rearmost() + self.opponent.rearmost() > BAR
    }

    /// The points that the mover has lost, from 1 to 3, if the opponent has borne off every checker.
    pub const fn points_lost(&self) -> Option<u8> {
        if self.opponent.occupied != 0 {
            None
        } else if self.mover.on(OFF) > 0 {
            Some(1)
        } else if self.mover.rearmost() < BAR - HOME {
            Some(2)
        } else {
            Some(3)
        }
    }
}
