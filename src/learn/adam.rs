//! The Adam optimiser (Kingma and Ba, 2015).

/// The share of each gradient that goes into its running mean.
const MEAN_SHARE: f32 = 0.1;
/// Added to each gradient, so that the moments of idle weights do not decay into slow subnormal numbers.
const OFFSET: f32 = 1e-15;

/// It has no bias correction, so start with a small rate.
pub struct Adam {
    /// For each weight, the running means of its gradient and of the gradient's square.
    pub moments: [Vec<f32>; 2],
    square_share: f32,
    epsilon: f32,
}

impl Adam {
    /// An optimiser of `count` weights. `square_share` is 1 − β₂.
    pub fn new(count: usize, square_share: f32, epsilon: f32) -> Self {
        Self { moments: [vec![0.0; count], vec![0.0; count]], square_share, epsilon }
    }

    /// Takes one step down the gradient, and clears it. `rows` gives the weights with their gradients,
    /// in the same order each time.
    pub fn step<'a>(
        &mut self,
        rows: impl IntoIterator<Item = (&'a mut [f32], &'a mut [f32])>,
        rate: f32,
    ) {
        let mut start = 0;
        for (weights, gradient) in rows {
            self.step_row(start, weights, gradient, rate);
            start += weights.len();
        }
    }

    // Inlined, this is vectorised across rows with gathers, several times slower.
    #[inline(never)]
    fn step_row(&mut self, start: usize, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let Self { square_share, epsilon, .. } = *self;
        let [means, squares] =
            self.moments.each_mut().map(|all| &mut all[start..][..weights.len()]);
        for (((weight, slope), mean), square) in
            weights.iter_mut().zip(gradient).zip(means).zip(squares)
        {
            let slope = std::mem::take(slope) + OFFSET;
            *mean += MEAN_SHARE * (slope - *mean);
            *square += square_share * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + epsilon);
        }
    }
}
