//! What a stone in an empty cell would make along all four lines together.

use std::sync::LazyLock;

use super::shapes::{FIVE, FOUR, OPEN_FOUR, OPEN_THREE, OPEN_TWO, SHAPES, TWO};

/// The ways to choose four shapes, in any order.
pub const CLASSES: usize = SHAPES * (SHAPES + 1) * (SHAPES + 2) * (SHAPES + 3) / 24;

/// How much a stone in a cell would threaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Power {
    /// Too little to look at. So is a taken cell.
    Idle,
    /// No threat, but an open two, two twos or better.
    Quiet,
    /// An open three.
    OpenThree,
    /// Two open threes.
    DoubleThree,
    /// A four.
    Four,
    /// A four and an open three.
    FourThree,
    /// Two ways to make five: an open four or two fours.
    Fork,
    /// Five in a row.
    Five,
}

impl Power {
    pub(super) const COUNT: usize = 8;

    /// The power of four shapes, the strongest first.
    pub fn of(shapes: [u8; 4]) -> Self {
        match shapes {
            [FIVE, ..] => Self::Five,
            [OPEN_FOUR, ..] | [FOUR, FOUR, ..] => Self::Fork,
            [FOUR, OPEN_THREE..=FIVE, ..] => Self::FourThree,
            [FOUR, ..] => Self::Four,
            [_, OPEN_THREE..=FIVE, ..] => Self::DoubleThree,
            [OPEN_THREE..=FIVE, ..] => Self::OpenThree,
            [OPEN_TWO..=FIVE, ..] | [_, TWO..=FIVE, ..] => Self::Quiet,
            _ => Self::Idle,
        }
    }
}

/// A cell's shapes for one side, in four bits for each direction. A taken cell has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern(u16);

impl Pattern {
    #[inline(always)]
    pub(super) fn shape(self, direction: usize) -> u8 {
        (self.0 >> (4 * direction) & 15) as u8
    }

    #[inline(always)]
    pub(super) fn with(self, direction: usize, shape: u8) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | u16::from(shape) << (4 * direction))
    }

    #[inline(always)]
    pub(super) fn is_dead(self) -> bool {
        self.0 == 0
    }

    /// The directions whose shapes are `least` or better.
    #[inline(always)]
    pub(super) fn count(self, least: u8) -> usize {
        (0..4).filter(|&direction| self.shape(direction) >= least).count()
    }
}

/// The four shapes of each class, the strongest first.
pub fn classes() -> impl Iterator<Item = [u8; 4]> {
    (0..SHAPES as u8).flat_map(|a| {
        (0..=a).flat_map(move |b| (0..=b).flat_map(move |c| (0..=c).map(move |d| [a, b, c, d])))
    })
}

/// For each pattern, its class and its power, packed.
pub(super) struct Classifier(Box<[u16; 1 << 16]>);

pub(super) static CLASSIFIER: LazyLock<Classifier> = LazyLock::new(|| {
    let mut table: Box<[u16; 1 << 16]> = bytemuck::zeroed_box();
    let orders = (0..=u8::MAX).map(|bits| [0, 2, 4, 6].map(|shift| bits >> shift & 3));
    let orders: Vec<_> = orders.filter(|order| (0..4).all(|it| order.contains(&it))).collect();
    for (class, shapes) in classes().enumerate() {
        for order in &orders {
            let place = |pattern: Pattern, nth: usize| pattern.with(order[nth].into(), shapes[nth]);
            table[usize::from((0..4).fold(Pattern(0), place).0)] =
                (class * Power::COUNT + Power::of(shapes) as usize) as u16;
        }
    }
    Classifier(table)
});

impl Classifier {
    /// Its class, and its [`Power`] as an index.
    #[inline(always)]
    pub fn of(&self, pattern: Pattern) -> (usize, usize) {
        let packed = usize::from(self.0[usize::from(pattern.0)]);
        (packed / Power::COUNT, packed % Power::COUNT)
    }
}
