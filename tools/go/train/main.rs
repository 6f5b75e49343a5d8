//! Trains Go's network from nothing, on its own games.

mod gradient;
mod self_play;

use std::io;

use clap::Parser;
use minimaxd::internals::go::{Lanes, Network, Outputs, softmax};
use minimaxd::internals::learn::{Adam, Random, Run, Trainer, weights};

use self::gradient::Gradient;
use self::self_play::{Lesson, play_game};

/// Small boards teach the most for their cost, so the first rounds have no other.
const SMALL_ROUNDS: u64 = 500;
const BATCH: usize = 32;
const PEAK_RATE: f32 = 0.0025;
const WARM_UP_ROUNDS: f32 = 4.0;
const WEIGHT_DECAY: f32 = 0.01;
/// Beside the loss of the policy, on 9×9.
const OWNERSHIP_WEIGHT: f32 = 0.25;
/// The search goes by the sum of the ownership, so an error there counts this much more.
const LEAD_WEIGHT: f32 = 5.0;

/// The slopes of the loss.
fn errors(lesson: &Lesson, Outputs { mut logits, mut ownership }: Outputs) -> Outputs {
    let mut shares: Vec<_> = lesson.cells.iter().map(|&cell| logits[cell]).collect();
    softmax(&mut shares);
    logits.fill(0.0);
    for ((&cell, share), target) in lesson.cells.iter().zip(shares).zip(&lesson.shares) {
        logits[cell] = share - target;
    }
    let pairs = ownership.iter().zip(&lesson.ownership);
    let mean = pairs.map(|(owner, target)| owner - target).sum::<f32>() / ownership.len() as f32;
    let weight = OWNERSHIP_WEIGHT * 9.0 / lesson.inputs.size as f32;
    for (owner, target) in ownership.iter_mut().zip(&lesson.ownership) {
        *owner = weight * (*owner - target + LEAD_WEIGHT * mean * (1.0 - *owner * *owner));
    }
    Outputs { logits, ownership }
}

struct Training {
    network: Box<Network>,
    adam: Adam,
}

impl Trainer for Training {
    type Lesson = Lesson;
    const PART: u64 = 16;

    fn parts(&self, _: u64) -> u64 {
        2
    }

    fn play(&self, round: u64, random: &mut Random) -> Vec<Lesson> {
        let play = |game| {
            let size = match game {
                0 => 5 + random.below(4),
                1 if round > SMALL_ROUNDS => 10 + random.below(5),
                2 if round > SMALL_ROUNDS => [13, 19][random.below(2)],
                _ => 9,
            };
            play_game(size, &self.network, random)
        };
        (0..Self::PART).flat_map(play).collect()
    }

    fn learn(&mut self, round: u64, mut lessons: Vec<Lesson>, run: &Run) -> io::Result<String> {
        let left = 1.0 - round as f32 / run.rounds as f32;
        let rate = PEAK_RATE * (round as f32 / WARM_UP_ROUNDS).min(left + 0.01);
        run.random(round).shuffle(&mut lessons);
        let mut lead_errors = 0.0;
        for batch in lessons.as_chunks::<BATCH>().0 {
            let mut gradient = Gradient::new(&self.network);
            for lesson in batch {
                gradient.add(&lesson.inputs, |outputs| {
                    lead_errors += (outputs.lead() - lesson.ownership.iter().sum::<f32>()).abs();
                    errors(lesson, outputs)
                });
            }
            let (mut sum, weights) = (gradient.sum, self.network.weights_mut());
            weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * WEIGHT_DECAY);
            self.adam.step([(weights, sum.weights_mut())], rate);
        }
        Ok(format!("the lead was out by {:.2} points", lead_errors / lessons.len() as f32))
    }

    fn weights(&mut self) -> Vec<u8> {
        weights::write(self.network.weights_mut().iter().copied())
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.network.weights_mut().iter_mut().chain(self.adam.moments.iter_mut().flatten())
    }
}

/// Each block adds little at first, so that the whole needs no normalisation.
fn random_network(random: &mut Random) -> Box<Network> {
    let mut network: Box<Network> = bytemuck::zeroed_box();
    let mut fill = |rows: &mut [Lanes], size: f32| {
        rows.iter_mut().for_each(|row| row.0.fill_with(|| size * random.signed()));
    };
    fill(&mut network.first, 0.1);
    for block in &mut network.blocks {
        fill(&mut block.inward, 0.43);
        fill(&mut block.taps, 0.6);
        fill(&mut block.outward, 0.05);
    }
    fill(std::slice::from_mut(&mut network.policy), 0.1);
    fill(std::slice::from_mut(&mut network.ownership), 0.1);
    network
}

fn main() -> io::Result<()> {
    let run = Run::parse();
    let mut network = random_network(&mut run.random(0));
    let adam = Adam::new(network.weights_mut().len(), 0.005, 1e-4);
    run.train(&mut Training { network, adam })
}
