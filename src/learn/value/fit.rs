//! Fits a network to its recent lessons. Each thread trains a copy for a round, and the copies are averaged.

use std::collections::VecDeque;
use std::thread;

use super::network::Outputs;
use super::{Lessons, Network};
use crate::learn::Adam;
use crate::learn::layers::{Block, Layers, MAX_WEIGHT, Values};
use crate::learn::simd::vectorised;
use crate::search::random::Random;

/// Lessons are drawn from this latest part of all so far, each about so many times.
const RECENT_PART: usize = 10;
const REPLAYS: (usize, usize) = (2, 8);
/// In a wide game a lesson takes many positions to make, so it is drawn once for each so many.
const POSITIONS_A_REPLAY: usize = 4;
const MAX_REPLAY_BYTES: usize = 256 << 20;
const BATCH: usize = 256;
/// It falls in a straight line over the run, almost to nothing.
const FIRST_RATE: f32 = 0.002;
/// Luck makes lessons noisy, and at the higher rate that noise hides the difference between two moves.
const FIRST_RATE_WITH_LUCK: f32 = 0.0004;
const WARM_UP_STEPS: f32 = 500.0;

pub(crate) struct Learner {
    pub network: Network,
    replay: VecDeque<Lessons>,
    lessons_seen: usize,
    first_rate: f32,
    replicas: Vec<Replica>,
}

struct Replica {
    layers: Layers,
    gradient: Layers,
    adam: Adam,
    steps: f32,
    /// The first layer's sums.
    sums: Vec<Block>,
}

impl Learner {
    pub fn new(network: Network, has_luck: bool, threads: usize) -> Self {
        let layers = &network.layers;
        let replica = |_| Replica {
            layers: layers.clone(),
            gradient: Layers::zeroed(network.input_count(), layers.width),
            adam: Adam::new(layers.weights().len(), 0.001, 0.001),
            steps: 0.0,
            sums: layers.bias().to_vec(),
        };
        let replicas = (0..threads).map(replica).collect();
        let first_rate = if has_luck { FIRST_RATE_WITH_LUCK } else { FIRST_RATE };
        Self { network, replay: VecDeque::new(), lessons_seen: 0, first_rate, replicas }
    }

    /// Learns from a round's `fresh` lessons and from earlier ones, with this share of the run `done`.
    pub fn learn(&mut self, fresh: Vec<Lessons>, done: f32, random: &mut Random) {
        let count: usize = fresh.iter().map(Lessons::len).sum();
        let positions: u64 = fresh.iter().map(|it| it.positions).sum();
        self.network.about.positions += positions;
        self.lessons_seen += count;
        self.replay.extend(fresh);
        self.forget_all_but((self.lessons_seen / RECENT_PART).max(2 * count));

        let rate = self.first_rate * (1.02 - done);
        let Self { network, replay, replicas, .. } = self;
        let draws = positions as usize / POSITIONS_A_REPLAY;
        let steps =
            draws.clamp(REPLAYS.0 * count, REPLAYS.1 * count).div_ceil(BATCH * replicas.len());
        let mut total = 0;
        let end_of = |lessons: &Lessons| {
            total += lessons.len();
            total
        };
        let ends: Vec<_> = replay.iter().map(end_of).collect();
        let draw = |random: &mut Random| {
            let index = random.below(total);
            let part = ends.partition_point(|&end| end <= index);
            replay[part].get(ends[part] - 1 - index)
        };
        let train = |replica: &mut Replica, mut random: Random| {
            replica.layers.clone_from(&network.layers);
            for _ in 0..steps {
                let batch: Vec<_> = (0..BATCH).map(|_| draw(&mut random)).collect();
                replica.step(&batch, network.about.outputs, rate);
            }
        };
        thread::scope(|scope| {
            for replica in replicas.iter_mut() {
                let random = Random::new(random.bits());
                scope.spawn(|| train(replica, random));
            }
        });

        let share = 1.0 / replicas.len() as f32;
        let weights = network.layers.weights_mut();
        weights.fill(0.0);
        for replica in replicas.iter() {
            for (mean, own) in weights.iter_mut().zip(replica.layers.weights()) {
                *mean += share * own.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
    }

    /// Drops the oldest lessons, down to about so many or to what memory allows.
    fn forget_all_but(&mut self, wanted: usize) {
        let (mut count, mut bytes) = (0, 0);
        let recent = self.replay.iter().rev().take_while(|lessons| {
            let has_room = count < wanted && bytes < MAX_REPLAY_BYTES;
            (count, bytes) = (count + lessons.len(), bytes + lessons.bytes());
            has_room
        });
        let old = self.replay.len() - recent.count();
        self.replay.drain(..old);
    }
}

impl Replica {
    fn step(&mut self, batch: &[(&[u16], &Values)], outputs: Outputs, rate: f32) {
        vectorised(
            #[inline(always)]
            || {
                for (inputs, target) in batch {
                    self.add_gradient(inputs, &target[..outputs.count()], outputs);
                }
            },
        );
        self.steps += 1.0;
        let rate = rate * (self.steps / WARM_UP_STEPS).min(1.0);
        self.adam.step([(self.layers.weights_mut(), self.gradient.weights_mut())], rate);
    }

    /// Backpropagates one lesson. The loss is the cross-entropy for bounded outputs, and else the squared error.
    #[inline(always)]
    fn add_gradient(&mut self, inputs: &[u16], target: &[f32], outputs: Outputs) {
        let error = |raw| {
            let mut errors = outputs.values(raw);
            errors.iter_mut().zip(target).for_each(|(it, target)| *it -= outputs.bounded(*target));
            errors
        };
        self.layers.add_gradient((inputs, target.len()), error, &mut self.sums, &mut self.gradient);
    }
}
