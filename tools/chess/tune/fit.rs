//! Fits the network to samples: Adam on the error of the expected points.

use minimaxd::internals::chess::{
    COUNTS, HIDDEN, INPUT_ONE, INPUTS, OUTPUT_ONE, PRESSED, PRESSURE_SHIFT, ROWS,
};
use minimaxd::internals::learn::{Adam, Random, weights};

use crate::sample::{Sample, expectation};

pub const BATCH: usize = 2048;
/// The share of an input's weight that a step of size 1 takes away. Rare inputs would otherwise fit noise.
const DECAY: f32 = 0.08;
/// Errors count by their 2.5th power, as the big ones decide games. One of this size counts as its square.
const TYPICAL_ERROR: f32 = 0.1;
/// What a count of pressure is divided by, to be an input like the others.
const FULL_COUNT: f32 = 32.0;
/// What the stored form has room for.
const MAX_WEIGHT: f32 = 1.98;
/// The blank inputs, whose weights stay 0.
const BLANK_ROWS: usize = 64;
const WARM_UP_STEPS: f32 = 300.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; HIDDEN]);

/// The rows of the inputs, the outputs and the counts. The counts use only the start of theirs.
fn zeros() -> Vec<Row> {
    vec![Row([0.0; HIDDEN]); ROWS + COUNTS]
}

/// The row and the unit of each weight in the order of the file, and how 1 is stored for it.
fn layout() -> impl Iterator<Item = (usize, usize, f32)> {
    (0..ROWS + COUNTS).flat_map(|row| {
        let (units, one) = match row {
            ..INPUTS => (HIDDEN, f32::from(INPUT_ONE)),
            INPUTS..ROWS => (HIDDEN, f32::from(OUTPUT_ONE)),
            _ => (PRESSED, f32::from(INPUT_ONE << PRESSURE_SHIFT) / FULL_COUNT),
        };
        (0..units).map(move |unit| (row, unit, one))
    })
}

fn add(accumulator: &mut Row, row: &Row) {
    accumulator.0.iter_mut().zip(&row.0).for_each(|(sum, term)| *sum += term);
}

/// Adds `count` times the units of `row` that take in the pressure.
fn add_pressed(accumulator: &mut Row, row: &Row, count: u8) {
    (0..PRESSED)
        .for_each(|unit| accumulator.0[unit] += row.0[unit] * (f32::from(count) / FULL_COUNT));
}

pub struct Model {
    weights: Vec<Row>,
    /// The weights of the last several hundred steps, averaged. They are steadier, so they play and are saved.
    average: Vec<Row>,
    gradient: Vec<Row>,
    adam: Adam,
    /// A float, as it is saved with the weights.
    steps: f32,
}

impl Model {
    /// A network with next to nothing to add to the material.
    pub fn random(random: &mut Random) -> Self {
        let mut weights = zeros();
        for (index, row) in weights[..ROWS].iter_mut().enumerate().skip(BLANK_ROWS) {
            let (centre, spread) = if index < INPUTS { (0.01, 0.1) } else { (0.0, 0.05) };
            row.0.fill_with(|| centre + spread * random.signed());
        }
        let adam = Adam::new((weights.len() - BLANK_ROWS) * HIDDEN, 0.002, 1e-4);
        Self { average: weights.clone(), weights, gradient: zeros(), adam, steps: 0.0 }
    }

    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.weights.iter_mut().chain(&mut self.average).flat_map(|row| &mut row.0);
        rows.chain(self.adam.moments.iter_mut().flatten()).chain([&mut self.steps])
    }

    pub fn file(&self) -> Vec<u8> {
        let stored =
            layout().map(|(row, unit, one)| (self.average[row].0[unit] * one).round() as i16);
        weights::write(stored)
    }

    /// Takes one step of size `rate`, and gives the batch's mean squared error before it.
    pub fn step(&mut self, batch: &[Sample], rate: f32) -> f32 {
        let error: f32 = batch.iter().map(|sample| self.add_gradient(sample)).sum();
        self.steps += 1.0;
        let rate = rate * (self.steps / WARM_UP_STEPS).min(1.0);
        let rows = self.weights.iter_mut().zip(&mut self.gradient).skip(BLANK_ROWS);
        self.adam.step(rows.map(|(row, slopes)| (&mut row.0[..], &mut slopes.0[..])), rate);
        let average_share = (4.0 / (4.0 + self.steps)).max(0.001);
        for (index, (row, averages)) in self.weights.iter_mut().zip(&mut self.average).enumerate() {
            let kept = if index < INPUTS { 1.0 - rate * DECAY } else { 1.0 };
            for (weight, average) in row.0.iter_mut().zip(&mut averages.0) {
                *weight = (kept * *weight).clamp(-MAX_WEIGHT, MAX_WEIGHT);
                *average += average_share * (*weight - *average);
            }
        }
        error / batch.len() as f32
    }

    /// Gives the sample's squared error.
    fn add_gradient(&mut self, sample: &Sample) -> f32 {
        let inputs = sample.inputs();
        let phases = [sample.middlegame, 1.0 - sample.middlegame];
        let views = [0, 1].map(|view| {
            let mut accumulator = Row([0.0; HIDDEN]);
            inputs.iter().for_each(|input| add(&mut accumulator, &self.weights[input[view]]));
            for (row, count) in self.weights[ROWS..].iter().zip(sample.pressure[view]) {
                add_pressed(&mut accumulator, row, count);
            }
            let [early, late] = [0, 2].map(|output| &self.weights[INPUTS + output + view].0);
            let blended: [f32; HIDDEN] =
                std::array::from_fn(|unit| phases[0] * early[unit] + phases[1] * late[unit]);
            (accumulator.0.map(|sum| sum.clamp(0.0, 1.0)), blended)
        });
        // Several sums, so that they can be added side by side.
        let mut parts = [0.0; 8];
        for (active, blended) in &views {
            for (active, blended) in
                active.as_chunks::<8>().0.iter().zip(blended.as_chunks::<8>().0)
            {
                (0..8).for_each(|lane| parts[lane] += active[lane] * active[lane] * blended[lane]);
            }
        }
        let expected = expectation(sample.share * (sample.material + parts.iter().sum::<f32>()));
        let error = expected - sample.target;
        let slope = error
            * (error.abs() / TYPICAL_ERROR).sqrt()
            * expected
            * (1.0 - expected)
            * sample.share;
        for (view, (active, blended)) in views.iter().enumerate() {
            for (output, phase) in [0, 2].into_iter().zip(phases) {
                add(
                    &mut self.gradient[INPUTS + output + view],
                    &Row(active.map(|active| slope * phase * active * active)),
                );
            }
            let slopes = Row(std::array::from_fn(|unit| {
                if active[unit] < 1.0 { 2.0 * slope * active[unit] * blended[unit] } else { 0.0 }
            }));
            inputs.iter().for_each(|input| add(&mut self.gradient[input[view]], &slopes));
            for (row, count) in self.gradient[ROWS..].iter_mut().zip(sample.pressure[view]) {
                add_pressed(row, &slopes, count);
            }
        }
        error * error
    }
}
