//! A residual block: a matrix at each point, a 3×3 convolution of each channel by itself, and a matrix again.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use super::inputs::Inputs;
use super::lanes::{GROUP, Lanes, Matrix, Vector, add_products};

/// A sum over a chain tends to this, so that two eyes differ from one but a long chain stays in range.
pub const CHAIN_LIMIT: f32 = 6.0;

/// Whether the `nth` block gives each stone the sum over its chain, which lives or dies as a whole.
pub fn pools_chains(nth: usize) -> bool {
    nth % 3 == 1
}

/// A block's weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// From the trunk.
    pub inward: Matrix,
    /// Added to that.
    pub inward_bias: Lanes,
    /// For each of the nine points, row by row.
    pub taps: [Lanes; 9],
    /// Added to those.
    pub tap_bias: Lanes,
    /// Back to the trunk.
    pub outward: Matrix,
}

/// The vector of each cell at each step of a block.
pub struct Activity {
    /// What the blocks so far add up to.
    pub trunk: Vec<Lanes>,
    /// Before the convolution, within a border of zeros. One column lies between each row and the next.
    pub inner: Vec<Lanes>,
    /// After it.
    pub mixed: Vec<Lanes>,
    /// After the sums over chains, in a block that takes them.
    pub pooled: Vec<Lanes>,
}

impl Activity {
    /// All zero, for a board of this `size`.
    pub fn new(size: usize) -> Self {
        let cells = || vec![Lanes::ZERO; (size * size).next_multiple_of(GROUP)];
        let inner = vec![Lanes::ZERO; (size + 2) * (size + 1) + 1];
        Self { trunk: cells(), inner, mixed: cells(), pooled: Vec::new() }
    }
}

impl Block {
    #[inline(always)]
    pub(super) fn forward<S: Simd>(
        &self,
        simd: S,
        inputs: &Inputs,
        pools: bool,
        activity: &mut Activity,
    ) {
        let Activity { trunk, inner, mixed, pooled } = activity;
        let bias = self.inward_bias.load(simd);
        for sum in mixed.iter_mut() {
            *sum = bias.store();
        }
        add_products(simd, mixed, trunk, &self.inward);
        copy_into_border(
            simd,
            mixed,
            inputs.size,
            inner,
            #[inline(always)]
            |it| it.rectified(),
        );
        let bias = self.tap_bias.load(simd);
        convolve(
            inner,
            inputs.size,
            (self.taps, bias),
            mixed,
            #[inline(always)]
            |it| it.rectified(),
        );
        if pools {
            pooled.clone_from(mixed);
            sum_over_chains(simd, pooled, inputs);
            for sum in pooled.iter_mut() {
                *sum = sum.load(simd).saturated(CHAIN_LIMIT).store();
            }
        }
        add_products(simd, trunk, if pools { pooled } else { mixed }, &self.outward);
    }
}

/// Puts the `cells` within a border, each as `finish` leaves it.
#[inline(always)]
pub fn copy_into_border<S: Simd>(
    simd: S,
    cells: &[Lanes],
    size: usize,
    bordered: &mut [Lanes],
    finish: impl Fn(Vector<S>) -> Vector<S>,
) {
    let rows = bordered[size + 2..].chunks_exact_mut(size + 1).take(size);
    for (into, from) in rows.zip(cells.chunks_exact(size)) {
        for (into, from) in into.iter_mut().zip(from) {
            *into = finish(from.load(simd)).store();
        }
    }
}

/// Gives each of the `cells` the weighted sum of the nine points round it, as `finish` leaves that.
#[inline(always)]
pub fn convolve<S: Simd>(
    bordered: &[Lanes],
    size: usize,
    (taps, bias): ([Lanes; 9], Vector<S>),
    cells: &mut [Lanes],
    finish: impl Fn(Vector<S>) -> Vector<S>,
) {
    for (row, cells) in cells.chunks_exact_mut(size).take(size).enumerate() {
        let lines = [0, 1, 2].map(|down| &bordered[(row + down) * (size + 1)..][..size + 2]);
        for (column, cell) in cells.iter_mut().enumerate() {
            let mut sum = bias;
            for (line, [a, b, c]) in lines.iter().zip(taps.as_chunks().0) {
                let near = &line[column..][..3];
                sum = sum
                    .plus_product(&near[0], a)
                    .plus_product(&near[1], b)
                    .plus_product(&near[2], c);
            }
            *cell = finish(sum).store();
        }
    }
}

/// Gives each stone the sum of the `cells` of its chain.
#[inline(always)]
pub fn sum_over_chains<S: Simd>(simd: S, cells: &mut [Lanes], inputs: &Inputs) {
    let links = inputs.links.iter().map(|link| link.map(usize::from));
    for [stone, first] in links.clone() {
        cells[first] = cells[first].load(simd).plus(&cells[stone]).store();
    }
    for [stone, first] in links {
        cells[stone] = cells[first];
    }
}
