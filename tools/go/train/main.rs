//! Trains Go's priors by expert iteration: the network learns the share of the visits that a search gives each
//! move, and the next round's searches take their priors from it.

mod self_play;

use std::io;

use clap::Parser;
use minimaxd::internals::go::{INPUTS, Network, reflected_input};
use minimaxd::internals::learn::simd::vectorised;
use minimaxd::internals::learn::{Adam, Random, Run, Trainer, weights};

use self::self_play::{Lesson, SIZES, Turn, play_part, some_lessons};

/// A round goes over so many positions, from the latest three quarters of the rounds.
const POSITIONS_A_ROUND: usize = 20_000;
const BATCH: usize = 32;
const PEAK_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.05;

/// Adds the gradient of the cross-entropy, and gives that.
#[inline(always)]
fn back_propagate(network: &Network, lesson: &Lesson, gradient: &mut Network) -> f32 {
    let passes: Vec<_> = lesson.iter().map(|(active, _)| network.forward(active)).collect();
    let most = passes.iter().map(|it| it.0).fold(f32::MIN, f32::max);
    let log_total = most + passes.iter().map(|it| (it.0 - most).exp()).sum::<f32>().ln();
    let mut loss = 0.0;
    for ((active, share), (logit, hidden)) in lesson.iter().zip(passes) {
        loss += share * (log_total - logit);
        let error = (logit - log_total).exp() - share;
        let mut slopes = network.0[INPUTS];
        for (unit, slope) in slopes.iter_mut().enumerate() {
            *slope = if hidden[unit] > 0.0 { error * *slope } else { 0.0 };
            gradient.0[INPUTS][unit] += error * hidden[unit];
        }
        for &input in active {
            gradient.0[usize::from(input)].iter_mut().zip(slopes).for_each(|(sum, it)| *sum += it);
        }
    }
    loss
}

struct Training {
    network: Network,
    adam: Adam,
}

impl Training {
    fn step(&mut self, batch: &mut [Lesson], rate: f32, random: &mut Random) {
        let mut gradient = Network([[0.0; _]; _]);
        for lesson in batch {
            let symmetry = random.below(8);
            let inputs = lesson.iter_mut().flat_map(|(active, _)| active);
            inputs.for_each(|input| *input = reflected_input(*input, symmetry));
            vectorised(
                #[inline(always)]
                || back_propagate(&self.network, lesson, &mut gradient),
            );
        }
        let weights = self.network.0.as_flattened_mut();
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * WEIGHT_DECAY);
        self.adam.step([(weights, gradient.0.as_flattened_mut())], rate);
    }
}

impl Trainer for Training {
    type Lesson = Turn;
    const PART: u64 = SIZES.len() as u64;

    fn parts(&self, _: u64) -> u64 {
        2
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Turn> {
        play_part(&self.network, random)
    }

    fn learn(&mut self, round: u64, turns: Vec<Turn>, run: &Run) -> io::Result<String> {
        run.keep(round, &turns)?;
        let random = &mut run.random(round);
        let fresh = some_lessons(&turns, 1.0, random);
        let unused = &mut Network([[0.0; _]; _]);
        let loss: f32 = fresh.iter().map(|it| back_propagate(&self.network, it, unused)).sum();

        let kept = (1 + round / 4..=round).map(|round| run.kept(round));
        let turns: Vec<Turn> = kept.collect::<io::Result<Vec<_>>>()?.concat();
        let mut lessons =
            some_lessons(&turns, POSITIONS_A_ROUND as f32 / turns.len() as f32, random);
        random.shuffle(&mut lessons);
        // Few lessons are gone over several times. The rate falls to nothing within each round.
        let steps = POSITIONS_A_ROUND.min(8 * lessons.len()) / BATCH;
        let batches = lessons.len() / BATCH;
        let peak_rate = PEAK_RATE * (1.0 - 0.9 * round as f32 / run.rounds as f32);
        for step in 0..steps {
            let rate = peak_rate * (step as f32 / 20.0).min(1.0 - step as f32 / steps as f32);
            self.step(&mut lessons[step % batches * BATCH..][..BATCH], rate, random);
        }
        Ok(format!("the loss on new games was {:.3}", loss / fresh.len() as f32))
    }

    fn weights(&mut self) -> Vec<u8> {
        weights::write(self.network.0.as_flattened().iter().copied())
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.network.0.as_flattened_mut().iter_mut().chain(self.adam.moments.iter_mut().flatten())
    }
}

fn main() -> io::Result<()> {
    let run = Run::parse();
    let mut random = run.random(0);
    let mut network = Network([[0.0; _]; _]);
    network.0.as_flattened_mut().fill_with(|| 0.01 + 0.05 * random.signed());
    network.0[INPUTS] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.2 } else { -0.2 });
    let adam = Adam::new(network.0.as_flattened().len(), 0.001, 1e-3);
    run.train(&mut Training { network, adam })
}
