//! Board sizes, and their bitboards.
//!
//! Bit 0 is the bottom left cell. Each column runs upwards and ends in a spare bit, which stops
//! lines from wrapping into the next column.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// A set of cells.
pub trait Bits:
    Copy
    + Eq
    + Debug
    + Send
    + Sync
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    const ONE: Self;

    fn count(self) -> u32;
    fn lowest_index(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// Without its lowest cell. The set must not be empty.
    #[inline(always)]
    fn rest(self) -> Self {
        self & (self - Self::ONE)
    }

    #[inline(always)]
    fn several(self) -> bool {
        self.any() && self.rest().any()
    }
}

impl Bits for u64 {
    const NONE: Self = 0;
    const ONE: Self = 1;

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    fn lowest_index(self) -> u32 {
        self.trailing_zeros()
    }
}

impl Bits for u128 {
    const NONE: Self = 0;
    const ONE: Self = 1;

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn lowest_index(self) -> u32 {
        self.trailing_zeros()
    }
}

pub trait Shape: Copy + Debug + Send + Sync + 'static {
    type Bits: Bits;

    fn rows(self) -> u32;
    fn columns(self) -> u32;
    /// The bottom cell of each column.
    fn bottom(self) -> Self::Bits;
    /// The top row, and every second row below it.
    fn top_parity(self) -> Self::Bits;

    /// The bits from one column to the next.
    #[inline(always)]
    fn stride(self) -> u32 {
        self.rows() + 1
    }

    #[inline(always)]
    fn cells(self) -> Self::Bits {
        (self.bottom() << self.rows()) - self.bottom()
    }

    #[inline(always)]
    fn column(self, column: u32) -> Self::Bits {
        ((Self::Bits::ONE << self.rows()) - Self::Bits::ONE) << (column * self.stride())
    }

    /// The lowest of `cells` in each column, and all above it.
    #[inline(always)]
    fn upwards_from(self, cells: Self::Bits) -> Self::Bits {
        let capped = cells | self.bottom() << self.rows();
        self.cells() & !((capped - self.bottom()) & !capped)
    }

    /// `bits` seen in a mirror, spare bits included.
    #[inline(always)]
    fn mirror(self, bits: Self::Bits) -> Self::Bits {
        let whole_column = (Self::Bits::ONE << self.stride()) - Self::Bits::ONE;
        (0..self.columns()).fold(Self::Bits::NONE, |mirrored, column| {
            mirrored << self.stride() | (bits >> (column * self.stride()) & whole_column)
        })
    }

    /// The cells, taken or not, that would complete a four of `stones`.
    #[inline(always)]
    fn completions(self, stones: Self::Bits) -> Self::Bits {
        let along = |step: u32| {
            let (two_before, two_after) =
                (stones << step & stones << (2 * step), stones >> step & stones >> (2 * step));
            two_before & (stones << (3 * step) | stones >> step)
                | two_after & (stones >> (3 * step) | stones << step)
        };
        let vertical = stones << 1 & stones << 2 & stones << 3;
        (vertical | along(self.stride() - 1) | along(self.stride()) | along(self.stride() + 1))
            & self.cells()
    }

    #[inline(always)]
    fn has_four(self, stones: Self::Bits) -> bool {
        let along = |step: u32| {
            let pairs = stones & stones >> step;
            pairs & pairs >> (2 * step)
        };
        (along(1) | along(self.stride() - 1) | along(self.stride()) | along(self.stride() + 1))
            .any()
    }
}

/// Six rows of seven, with every mask a constant.
#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Shape for Standard {
    type Bits = u64;

    fn rows(self) -> u32 {
        6
    }

    fn columns(self) -> u32 {
        7
    }

    fn bottom(self) -> u64 {
        0x0408_1020_4081
    }

    fn top_parity(self) -> u64 {
        self.bottom() * 0b10_1010
    }
}

/// Any other size.
#[derive(Clone, Copy, Debug)]
pub struct Custom {
    rows: u32,
    columns: u32,
    bottom: u128,
}

impl Custom {
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { rows, columns, bottom: (0..columns).map(|column| 1 << (column * (rows + 1))).sum() }
    }
}

impl Shape for Custom {
    type Bits = u128;

    fn rows(self) -> u32 {
        self.rows
    }

    fn columns(self) -> u32 {
        self.columns
    }

    fn bottom(self) -> u128 {
        self.bottom
    }

    fn top_parity(self) -> u128 {
        self.bottom * (0xaaaa >> (16 - self.rows))
    }
}
