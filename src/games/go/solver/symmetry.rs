//! One name for a board and its seven mirror images.

use crate::games::go::points::{PASS, Point, Points, SYMMETRIES, TINY, reflected};

type Set = Points<TINY>;

/// The bits below the first point of any board.
const UNUSED_BITS: u32 = 7;
/// The bits from there to the last point of the largest.
pub(super) const BOARD_BITS: u32 = 29;

pub(super) struct Symmetries {
    /// For each byte of a bitboard and each value of it: its points under each symmetry.
    images: Box<[[[u32; 8]; 256]; 4]>,
    /// Where each symmetry takes each point.
    points: [[u8; 64]; 8],
}

impl Symmetries {
    pub fn new(size: usize) -> Self {
        let mut images = Box::new([[[0; 8]; 256]; 4]);
        let mut points = [[PASS as u8; 64]; 8];
        for (point, symmetry) in
            Set::square(size).iter().flat_map(|it| (0..SYMMETRIES).map(move |s| (it, s)))
        {
            let (row, column) = reflected(Set::row_and_column(point), size, symmetry);
            let image = Set::at(row, column);
            let bit = usize::from(point) - UNUSED_BITS as usize;
            points[symmetry][usize::from(point)] = image as u8;
            for value in (0..256).filter(|value| value >> (bit % 8) & 1 == 1) {
                images[bit / 8][value][symmetry] |= packed(Set::only(image));
            }
        }
        Self { images, points }
    }

    /// `points` under each symmetry, packed.
    #[inline(always)]
    pub fn images(&self, points: Set) -> [u32; 8] {
        let bytes = packed(points).to_le_bytes();
        let [a, b, c, d] = [0, 1, 2, 3].map(|byte| &self.images[byte][usize::from(bytes[byte])]);
        std::array::from_fn(|symmetry| a[symmetry] | b[symmetry] | c[symmetry] | d[symmetry])
    }

    /// The least image of both sides' stones, and the symmetry that gives it.
    #[inline(always)]
    pub fn canonical(&self, sides: [Set; 2]) -> (u64, usize) {
        let [black, white] = sides.map(|stones| self.images(stones));
        let tagged = |it: usize| {
            (u64::from(black[it]) << BOARD_BITS | u64::from(white[it])) << 3 | it as u64
        };
        let least = (0..SYMMETRIES).map(tagged).fold(u64::MAX, u64::min);
        (least >> 3, least as usize & 7)
    }

    #[inline(always)]
    pub fn image_of(&self, point: Point, symmetry: usize) -> u8 {
        self.points[symmetry][usize::from(point)]
    }
}

#[inline(always)]
pub(super) fn packed(points: Set) -> u32 {
    (points.0[0] >> UNUSED_BITS) as u32
}
