//! Back-propagation in a network of on-or-off inputs, one hidden layer of rectified units, and one output.
//!
//! Its weights are a row for each input, and a last row for the output.

/// Adds the gradient for the `active` inputs, which gave this `hidden` layer and this `error` in the output.
#[inline(always)]
pub fn add_gradient<const HIDDEN: usize, const ROWS: usize>(
    weights: &[[f32; HIDDEN]; ROWS],
    active: impl IntoIterator<Item = usize>,
    hidden: [f32; HIDDEN],
    error: f32,
    gradient: &mut [[f32; HIDDEN]; ROWS],
) {
    let slope = |unit| if hidden[unit] > 0.0 { error * weights[ROWS - 1][unit] } else { 0.0 };
    let slopes: [f32; HIDDEN] = std::array::from_fn(slope);
    gradient[ROWS - 1].iter_mut().zip(hidden).for_each(|(sum, unit)| *sum += error * unit);
    for input in active {
        gradient[input].iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
    }
}
