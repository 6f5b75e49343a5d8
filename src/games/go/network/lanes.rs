//! The vectors that the network computes with. They only add, multiply and divide, in a fixed order, so the
//! processor does not change the result.

use bytemuck::{Pod, Zeroable, must_cast};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// The channels of a point.
pub const WIDTH: usize = 32;

/// A number for each channel, in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; WIDTH]);

impl Lanes {
    /// All zero.
    pub const ZERO: Self = Self([0.0; WIDTH]);

    /// These numbers in registers.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        let [low, high]: [[f32; 16]; 2] = must_cast(*self);
        Vector(low.simd_into(simd), high.simd_into(simd))
    }
}

/// Weights from each channel to each.
pub type Matrix = [Lanes; WIDTH];

/// A number for each channel, in registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(f32x16<S>, f32x16<S>);

impl<S: Simd> Vector<S> {
    /// These numbers in memory.
    #[inline(always)]
    pub fn store(self) -> Lanes {
        must_cast::<[[f32; 16]; 2], _>([self.0.into(), self.1.into()])
    }

    /// Adds `other`.
    #[inline(always)]
    pub fn plus(self, other: &Lanes) -> Self {
        let other = other.load(self.0.simd);
        Self(self.0 + other.0, self.1 + other.1)
    }

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn plus_scaled(self, other: &Lanes, factor: f32) -> Self {
        let other = other.load(self.0.simd);
        Self(self.0 + other.0 * factor, self.1 + other.1 * factor)
    }

    /// Adds `a` times `b`, channel by channel.
    #[inline(always)]
    pub fn plus_product(self, a: &Lanes, b: &Lanes) -> Self {
        let (a, b) = (a.load(self.0.simd), b.load(self.0.simd));
        Self(self.0 + a.0 * b.0, self.1 + a.1 * b.1)
    }

    /// These numbers where `gate` is positive, and 0 elsewhere.
    #[inline(always)]
    pub fn gated(self, gate: &Lanes) -> Self {
        let (gate, zero) = (gate.load(self.0.simd), f32x16::splat(self.0.simd, 0.0));
        Self(gate.0.simd_gt(zero).select(self.0, zero), gate.1.simd_gt(zero).select(self.1, zero))
    }

    /// These numbers where they are positive, and 0 elsewhere.
    #[inline(always)]
    pub fn rectified(self) -> Self {
        self.gated(&self.store())
    }

    /// Small positive numbers stay much as they are, and large ones tend to `limit`.
    #[inline(always)]
    pub fn saturated(self, limit: f32) -> Self {
        Self(self.0 * limit / (self.0 + limit), self.1 * limit / (self.1 + limit))
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: &Lanes) -> f32 {
        let other = other.load(self.0.simd);
        let (low, high) = (self.0 * other.0 + self.1 * other.1).split();
        let (low, high) = (low + high).split();
        let [a, b, c, d]: [f32; 4] = (low + high).into();
        (a + c) + (b + d)
    }
}

/// Points are multiplied this many at a time, so that their sums stay in registers.
pub const GROUP: usize = 3;

/// Adds to each of `sums` its row of `inputs` times `matrix`. Both come in whole groups.
#[inline(always)]
pub fn add_products<S: Simd>(simd: S, sums: &mut [Lanes], inputs: &[Lanes], matrix: &Matrix) {
    let groups = sums.as_chunks_mut::<GROUP>().0.iter_mut().zip(inputs.as_chunks::<GROUP>().0);
    for (sums, inputs) in groups {
        let (mut a, mut b, mut c) = (sums[0].load(simd), sums[1].load(simd), sums[2].load(simd));
        for (lane, row) in matrix.iter().enumerate() {
            a = a.plus_scaled(row, inputs[0].0[lane]);
            b = b.plus_scaled(row, inputs[1].0[lane]);
            c = c.plus_scaled(row, inputs[2].0[lane]);
        }
        *sums = [a.store(), b.store(), c.store()];
    }
}
