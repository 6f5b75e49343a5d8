//! Fits the network of the chess evaluation to the engine's own games, starting from plain piece values.

mod fit;
mod sample;
mod self_play;

use std::collections::VecDeque;
use std::io;

use clap::Parser;
use minimaxd::internals::chess::{Network, Position};
use minimaxd::internals::learn::{Random, Run, Trainer, save};

use self::fit::{BATCH, Model};
use self::sample::Sample;
use self::self_play::Ply;

/// How often each position is learnt from, on average, before the last fit.
const REUSE: usize = 8;
/// The step size halves over the first so many rounds, and falls ever more slowly after.
const FIRST_RATE: f32 = 0.002;
const HALVING_ROUNDS: f32 = 160.0;
/// The step size at the start of the last fit. It falls to nothing.
const LAST_FIT_RATE: f32 = 0.0012;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    run: Run,
    /// How often a last fit goes over the positions
    #[arg(long, default_value_t = 0)]
    passes: usize,
}

struct Training {
    model: Model,
    /// The start position, as the latest weights judge it.
    start: Position,
    /// The positions of the later half of the rounds, since earlier games were played worse.
    samples: VecDeque<Sample>,
    /// Each of those rounds, and how many samples it gave.
    rounds: VecDeque<(u64, usize)>,
}

impl Training {
    /// Brings the samples up to the `last` round, and tells how many that one gave.
    fn load_games(&mut self, last: u64, run: &Run) -> io::Result<usize> {
        let first = self.rounds.back().map_or((last / 2).max(1), |(round, _)| round + 1);
        for round in first..=last {
            let illegal = || io::Error::other(format!("round {round} has an illegal move"));
            let fresh = sample::samples(&run.kept(round)?).ok_or_else(illegal)?;
            self.samples.extend(&fresh);
            self.rounds.push_back((round, fresh.len()));
        }
        while let Some((_, count)) = self.rounds.pop_front_if(|(old, _)| *old < last / 2) {
            self.samples.drain(..count);
        }
        Ok(self.rounds.back().map_or(0, |&(_, count)| count))
    }

    /// Goes over all the samples `passes` times, each time in a new order.
    fn last_fit(&mut self, passes: usize, random: &mut Random) {
        let samples = self.samples.make_contiguous();
        let steps = samples.len() / BATCH * passes;
        let mut rates = (0..steps).map(|step| LAST_FIT_RATE * (1.0 - step as f32 / steps as f32));
        for _ in 0..passes {
            random.shuffle(samples);
            for (batch, rate) in samples.chunks_exact(BATCH).zip(&mut rates) {
                self.model.step(batch, rate);
            }
        }
    }
}

impl Trainer for Training {
    type Lesson = Ply;
    const PART: u64 = 100;

    fn parts(&self, _: u64) -> u64 {
        8
    }

    fn prepare(&mut self) {
        // Positions refer to their network for ever, at a quarter of a megabyte a round.
        let network = Box::leak(Box::new(Network::read(&self.model.file())));
        self.start = Position::start().weighed_by(network);
    }

    fn play(&self, round: u64, random: &mut Random) -> Vec<Ply> {
        // The network is short of games more than of good ones.
        let nodes = (150 + round / 2).min(450);
        self_play::play(&self.start, random, Self::PART, nodes)
    }

    fn learn(&mut self, round: u64, plies: Vec<Ply>, run: &Run) -> io::Result<String> {
        run.keep(round, &plies)?;
        let steps = self.load_games(round, run)? * REUSE / BATCH;
        let rate = FIRST_RATE / (1.0 + round as f32 / HALVING_ROUNDS);
        let mut random = run.random(round);
        let mut errors = 0.0;
        for _ in 0..steps {
            let batch: Vec<_> =
                (0..BATCH).map(|_| self.samples[random.below(self.samples.len())]).collect();
            errors += self.model.step(&batch, rate);
        }
        Ok(format!("{} positions, error {:.5}", self.samples.len(), errors / steps as f32))
    }

    fn weights(&mut self) -> Vec<u8> {
        self.model.file()
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.model.state()
    }
}

fn main() -> io::Result<()> {
    let Arguments { run, passes } = Arguments::parse();
    let model = Model::random(&mut run.random(0));
    let mut training = Training {
        model,
        start: Position::start(),
        samples: VecDeque::new(),
        rounds: VecDeque::new(),
    };
    run.train(&mut training)?;
    training.load_games(run.rounds, &run)?;
    training.last_fit(passes, &mut run.random(run.rounds + 1));
    save(&run.weights, &training.weights())
}
