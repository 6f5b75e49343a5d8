//! Fits the network to samples: Adam on the error of the expected points.

use std::array::from_fn;

use minimaxd::internals::chess::{
    BUCKET_INPUTS, BUCKETS, COUNTS, HIDDEN, INPUT_ONE, INPUTS, OUTPUT_ONE, PRESSED, PRESSURE_SHIFT,
    ROWS,
};
use minimaxd::internals::learn::{Adam, Random, weights};

use crate::sample::{Sample, expectation};

pub const BATCH: usize = 8192;
/// The share of an input's weight that a step of size 1 takes away. Rare inputs would otherwise fit noise.
const DECAY: f32 = 0.03;
/// The same for what a bucket adds to the shared weight.
const BUCKET_DECAY: f32 = 1.0;
/// Errors count by their 2.5th power, as the big ones decide games. One of this size counts as its square.
const TYPICAL_ERROR: f32 = 0.1;
/// What a count of pressure is divided by, to be an input like the others.
const FULL_COUNT: f32 = 32.0;
/// What the stored form has room for.
const MAX_WEIGHT: f32 = 1.98;
/// The blank inputs, whose weights stay 0.
const BLANK_ROWS: usize = 64;
const WARM_UP_STEPS: f32 = 150.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; HIDDEN]);

/// The rows of the inputs, the outputs and the counts. The counts use only the start of theirs.
fn zeros() -> Vec<Row> {
    vec![Row([0.0; HIDDEN]); ROWS + COUNTS]
}

/// The row and the unit of each weight in the order of a file with so many `units` and `buckets`, and how 1 is stored for it.
fn layout(units: usize, buckets: usize) -> impl Iterator<Item = (usize, usize, f32)> {
    (0..buckets * BUCKET_INPUTS).chain(INPUTS..ROWS + COUNTS).flat_map(move |row| {
        let (units, one) = match row {
            ..INPUTS => (units, f32::from(INPUT_ONE)),
            INPUTS..ROWS => (units, f32::from(OUTPUT_ONE)),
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
    /// As the engine has them. Those of a bucket are the sum of its own and the shared ones.
    weights: Vec<Row>,
    /// The weights of the last few hundred steps, averaged. They are steadier, so they play and are saved.
    average: Vec<Row>,
    /// What all buckets learn from, since each alone has too few positions.
    shared: Vec<Row>,
    gradient: Vec<Row>,
    adam: Adam,
    /// A float, as it is saved with the weights.
    steps: f32,
}

impl Model {
    /// A network with next to nothing to add to the material.
    pub fn random(random: &mut Random) -> Self {
        let mut weights = zeros();
        let mut shared = vec![Row([0.0; HIDDEN]); BUCKET_INPUTS];
        for row in &mut shared[BLANK_ROWS..] {
            row.0.fill_with(|| 0.01 + 0.1 * random.signed());
        }
        weights[..INPUTS].chunks_mut(BUCKET_INPUTS).for_each(|it| it.copy_from_slice(&shared));
        for row in &mut weights[INPUTS..ROWS] {
            row.0.fill_with(|| 0.02 * random.signed());
        }
        let adam = Adam::new((BUCKET_INPUTS + weights.len()) * HIDDEN, 0.004, 2e-4);
        Self { average: weights.clone(), weights, shared, gradient: zeros(), adam, steps: 0.0 }
    }

    /// Takes over the weights of `file`, unless it is no network. It may have fewer units, and one bucket.
    pub fn start_from(&mut self, file: &[u8]) -> Option<()> {
        let mut shapes = (PRESSED..=HIDDEN).flat_map(|units| [(units, 1), (units, BUCKETS)]);
        let (units, buckets) = shapes.find(|&(units, buckets)| {
            weights::holds::<i16>(file, layout(units, buckets).count())
        })?;
        let mut stored = vec![0_i16; layout(units, buckets).count()];
        weights::read(file, &mut stored);
        for ((row, unit, one), stored) in layout(units, buckets).zip(stored) {
            self.weights[row].0[unit] = f32::from(stored) / one;
        }
        for (input, shared) in self.shared.iter_mut().enumerate() {
            let rows = (0..buckets).map(|bucket| &self.weights[bucket * BUCKET_INPUTS + input].0);
            *shared = Row(from_fn(|unit| {
                rows.clone().map(|row| row[unit]).sum::<f32>() / buckets as f32
            }));
        }
        for bucket in self.weights[..INPUTS].chunks_mut(BUCKET_INPUTS).skip(buckets) {
            bucket.copy_from_slice(&self.shared);
        }
        self.average.clone_from(&self.weights);
        Some(())
    }

    /// What a checkpoint holds. Before any step that is only their count, since a run with no state is not resumed.
    pub fn state(&mut self, has_stepped: bool) -> impl Iterator<Item = &mut f32> {
        let rows = [&mut self.weights, &mut self.average, &mut self.shared].into_iter().flatten();
        let weights = rows.flat_map(|row| &mut row.0);
        let learnt = weights.chain(self.adam.moments.iter_mut().flatten());
        learnt.filter(move |_| has_stepped).chain([&mut self.steps])
    }

    pub fn file(&self) -> Vec<u8> {
        let stored = |(row, unit, one): (usize, usize, f32)| {
            (self.average[row].0[unit] * one).round() as i16
        };
        weights::write(layout(HIDDEN, BUCKETS).map(stored))
    }

    /// Takes one step of size `rate`, and gives the batch's mean squared error before it.
    pub fn step(&mut self, batch: &mut [Sample], rate: f32) -> f32 {
        // The rows of two buckets fit in the cache, where all of them do not.
        batch.sort_by_key(|sample| sample.views.index());
        let error: f32 = batch.iter().map(|sample| self.add_gradient(sample)).sum();
        self.steps += 1.0;
        let rate = rate * (self.steps / WARM_UP_STEPS).min(1.0);
        self.descend(rate);
        let average_share = (4.0 / (4.0 + self.steps)).max(0.004);
        for (row, averages) in self.weights.iter_mut().zip(&mut self.average) {
            for (weight, average) in row.0.iter_mut().zip(&mut averages.0) {
                *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
                *average += average_share * (*weight - *average);
            }
        }
        error / batch.len() as f32
    }

    /// Moves the shared weights and the others down the gradient, and lets those of the inputs decay.
    fn descend(&mut self, rate: f32) {
        let mut shared_gradient = vec![Row([0.0; HIDDEN]); BUCKET_INPUTS];
        for (index, slopes) in self.gradient[..INPUTS].iter().enumerate() {
            add(&mut shared_gradient[index % BUCKET_INPUTS], slopes);
        }
        let before = self.shared.clone();
        let rows = self.shared.iter_mut().chain(&mut self.weights);
        let rows = rows.zip(shared_gradient.iter_mut().chain(&mut self.gradient));
        let is_used = |(index, _): &(usize, _)| {
            *index >= BUCKET_INPUTS + INPUTS || index % BUCKET_INPUTS >= BLANK_ROWS
        };
        let rows = rows
            .enumerate()
            .filter(is_used)
            .map(|(_, (row, slopes))| (&mut row.0[..], &mut slopes.0[..]));
        self.adam.step(rows, rate);
        let shared_kept = 1.0 - rate * DECAY;
        self.shared.iter_mut().flat_map(|row| &mut row.0).for_each(|it| *it *= shared_kept);
        let own_kept = 1.0 - rate * BUCKET_DECAY;
        for (index, row) in self.weights[..INPUTS].iter_mut().enumerate() {
            let [old, new] = [&before, &self.shared].map(|it| &it[index % BUCKET_INPUTS].0);
            row.0 = from_fn(|unit| new[unit] + own_kept * (row.0[unit] - old[unit]));
        }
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
                from_fn(|unit| phases[0] * early[unit] + phases[1] * late[unit]);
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
            let slopes = Row(from_fn(|unit| {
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
