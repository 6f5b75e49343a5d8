//! Back-propagation.

use fearless_simd::{Level, Simd, dispatch};
use minimaxd::internals::go::{
    Activity, BLOCKS, Block, CHAIN_LIMIT, Inputs, Lanes, Matrix, Network, Outputs, WIDTH,
    add_products, convolve, copy_into_border, pools_chains, sum_over_chains,
};

/// The gradient of a batch, as its lessons are added.
pub struct Gradient<'a> {
    network: &'a Network,
    /// The weights that pass slopes back.
    reversed: Vec<Block>,
    /// Of the latest lesson: the first layer, and then each block.
    seen: Vec<Activity>,
    pub sum: Box<Network>,
}

impl<'a> Gradient<'a> {
    pub fn new(network: &'a Network) -> Self {
        let reversed = |mut block: Block| {
            (block.inward, block.outward) = (transposed(&block.inward), transposed(&block.outward));
            block.taps.reverse();
            block
        };
        let reversed = network.blocks.into_iter().map(reversed).collect();
        let seen = (0..=BLOCKS).map(|_| Activity::new(0)).collect();
        Self { network, reversed, seen, sum: bytemuck::zeroed_box() }
    }

    /// `errors` turns the outputs into the slopes of the loss, for ownership before it is squashed.
    pub fn add(&mut self, inputs: &Inputs, errors: impl FnOnce(Outputs) -> Outputs) {
        let mut seen = self.seen.iter_mut();
        let errors = errors(self.network.forward(inputs, &mut |activity| {
            let kept = seen.next().expect("there is room for each block");
            kept.trunk.clone_from(&activity.trunk);
            kept.inner.clone_from(&activity.inner);
            kept.mixed.clone_from(&activity.mixed);
            kept.pooled.clone_from(&activity.pooled);
        }));
        dispatch!(Level::new(), simd => self.pass_back(simd, inputs, &errors));
    }

    #[inline(always)]
    fn pass_back<S: Simd>(&mut self, simd: S, inputs: &Inputs, errors: &Outputs) {
        let (network, size) = (self.network, inputs.size);
        let mut slopes = Activity::new(size);
        for (weights, sum, errors) in [
            (&network.policy, &mut self.sum.policy, &errors.logits),
            (&network.ownership, &mut self.sum.ownership, &errors.ownership),
        ] {
            for ((slope, cell), &error) in
                slopes.trunk.iter_mut().zip(&self.seen[BLOCKS].trunk).zip(errors)
            {
                *sum = sum.load(simd).plus_scaled(cell, error).store();
                *slope = slope.load(simd).plus_scaled(weights, error).store();
            }
        }
        for nth in (0..BLOCKS).rev() {
            self.pass_through_block(simd, inputs, nth, &mut slopes);
        }
        let first = &mut self.sum.first;
        for (cell, slope) in slopes.trunk[..size * size].iter().enumerate() {
            let slope = slope.load(simd);
            inputs.window(
                cell / size,
                cell % size,
                #[inline(always)]
                |input| first[input] = slope.plus(&first[input]).store(),
            );
        }
        for [cell, input] in inputs.facts.iter().map(|fact| fact.map(usize::from)) {
            first[input] = first[input].load(simd).plus(&slopes.trunk[cell]).store();
        }
    }

    #[inline(always)]
    fn pass_through_block<S: Simd>(
        &mut self,
        simd: S,
        inputs: &Inputs,
        nth: usize,
        slopes: &mut Activity,
    ) {
        let (size, zero) = (inputs.size, Lanes::ZERO.load(simd));
        let (reversed, seen, sum) =
            (&self.reversed[nth], &self.seen[nth + 1], &mut self.sum.blocks[nth]);
        let Activity { trunk, inner, mixed, .. } = slopes;
        let output = if pools_chains(nth) { &seen.pooled } else { &seen.mixed };
        add_outer_products(simd, &mut sum.outward, output, trunk);
        mixed.fill(Lanes::ZERO);
        add_products(simd, mixed, trunk, &reversed.outward);
        if pools_chains(nth) {
            sum_over_chains(simd, mixed, inputs);
            for (slope, pooled) in mixed.iter_mut().zip(&seen.pooled) {
                let room =
                    Lanes([1.0; WIDTH]).load(simd).plus_scaled(pooled, -1.0 / CHAIN_LIMIT).store();
                *slope = zero.plus_product(&zero.plus_product(&room, &room).store(), slope).store();
            }
        }
        pass_through_rectifier(simd, mixed, &seen.mixed, &mut sum.tap_bias);

        for (down, taps) in sum.taps.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let (mut a, mut b, mut c) =
                (taps[0].load(simd), taps[1].load(simd), taps[2].load(simd));
            for (row, slopes) in mixed.chunks_exact(size).take(size).enumerate() {
                for (slope, near) in
                    slopes.iter().zip(seen.inner[(row + down) * (size + 1)..].windows(3))
                {
                    a = a.plus_product(slope, &near[0]);
                    b = b.plus_product(slope, &near[1]);
                    c = c.plus_product(slope, &near[2]);
                }
            }
            *taps = [a.store(), b.store(), c.store()];
        }
        copy_into_border(
            simd,
            mixed,
            size,
            inner,
            #[inline(always)]
            |it| it,
        );
        convolve(
            inner,
            size,
            (reversed.taps, zero),
            mixed,
            #[inline(always)]
            |it| it,
        );
        let rows = seen.inner[size + 2..].chunks_exact(size + 1);
        for (slopes, outputs) in mixed.chunks_exact_mut(size).zip(rows) {
            pass_through_rectifier(simd, slopes, outputs, &mut sum.inward_bias);
        }
        add_outer_products(simd, &mut sum.inward, &self.seen[nth].trunk, mixed);
        add_products(simd, trunk, mixed, &reversed.inward);
    }
}

fn transposed(matrix: &Matrix) -> Matrix {
    std::array::from_fn(|row| Lanes(std::array::from_fn(|lane| matrix[lane].0[row])))
}

/// Keeps the `slopes` of the `outputs` that were positive, and adds them to the gradient of their `bias`.
#[inline(always)]
fn pass_through_rectifier<S: Simd>(
    simd: S,
    slopes: &mut [Lanes],
    outputs: &[Lanes],
    bias: &mut Lanes,
) {
    let mut sum = bias.load(simd);
    for (slope, output) in slopes.iter_mut().zip(outputs) {
        *slope = slope.load(simd).gated(output).store();
        sum = sum.plus(slope);
    }
    *bias = sum.store();
}

#[inline(always)]
fn add_outer_products<S: Simd>(simd: S, sum: &mut Matrix, inputs: &[Lanes], slopes: &[Lanes]) {
    for (nth, rows) in sum.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let (mut a, mut b) = (rows[0].load(simd), rows[1].load(simd));
        let (mut c, mut d) = (rows[2].load(simd), rows[3].load(simd));
        for (input, slope) in inputs.iter().zip(slopes) {
            let factors = &input.0.as_chunks::<4>().0[nth];
            (a, b) = (a.plus_scaled(slope, factors[0]), b.plus_scaled(slope, factors[1]));
            (c, d) = (c.plus_scaled(slope, factors[2]), d.plus_scaled(slope, factors[3]));
        }
        *rows = [a.store(), b.store(), c.store(), d.store()];
    }
}

#[cfg(test)]
mod tests {
    use minimaxd::internals::go::{Board, WORDS};
    use minimaxd::internals::learn::Random;

    use super::*;

    #[test]
    fn the_gradient_agrees_with_small_changes_of_the_weights() {
        let random = &mut Random::stream(1, 0);
        let mut network = crate::random_network(random);
        let mut board = Board::<{ WORDS[0] }>::new(5);
        for _ in 0..14 {
            let moves = board.moves();
            board = board.play(Some(moves[random.below(moves.len())]));
        }
        let inputs = board.inputs(true);
        let slopes: Vec<_> = (0..25).map(|_| random.signed()).collect();
        let loss = |network: &Network| -> f32 {
            network.evaluate(&inputs).logits.iter().zip(&slopes).map(|(a, b)| a * b).sum()
        };
        let mut gradient = Gradient::new(&network);
        gradient.add(&inputs, |_| Outputs { logits: slopes.clone(), ownership: vec![0.0; 25] });
        let mut sum = gradient.sum;

        let steep = sum.weights_mut().iter().enumerate().filter(|(_, it)| it.abs() > 0.02);
        let mut misses = Vec::new();
        for (nth, &slope) in steep.step_by(20) {
            let mut after = |change| {
                network.weights_mut()[nth] += change;
                loss(&network)
            };
            let found = (after(0.001) - after(-0.002)) / 0.002;
            after(0.001);
            misses.push((found / slope - 1.0).abs() > 0.05);
        }
        // A change may cross the corner of a rectifier.
        let count = misses.iter().filter(|&&it| it).count();
        assert!(misses.len() > 200 && 20 * count < misses.len(), "{count} of {}", misses.len());
    }
}
