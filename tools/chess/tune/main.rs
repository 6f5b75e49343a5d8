//! Fits the network of the chess evaluation to the engine's own games, starting from plain piece values
//! or from an earlier network.

mod fit;
mod sample;
mod self_play;

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use minimaxd::internals::chess::{Network, Position};
use minimaxd::internals::learn::{Random, Run, Trainer, save};

use self::fit::{BATCH, Model};
use self::sample::Sample;
use self::self_play::Ply;

/// The nodes for a move. The network is short of games more than of good ones.
const NODES: u64 = 500;
/// How often each position is learnt from, on average, before the last fit.
const REUSE: usize = 8;
/// The step size halves over the first so many rounds, and falls ever more slowly after.
const FIRST_RATE: f32 = 0.002;
const HALVING_ROUNDS: f32 = 160.0;
/// The step size at the start of the last fit. It falls to nothing.
const LAST_FIT_RATE: f32 = 0.00025;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    run: Run,
    /// A network to start from. It may be narrower, and have no king buckets
    #[arg(long, requires = "passes")]
    from: Option<PathBuf>,
    /// How often a last fit goes over the positions
    #[arg(long, default_value_t = 0)]
    passes: usize,
}

struct Training {
    model: Model,
    /// The start position, as the latest weights judge it.
    start: Position,
    /// Whether it began with no network. Its first games are then played badly, so only the later half is kept.
    is_novice: bool,
    /// The positions of the rounds that are kept.
    samples: VecDeque<Sample>,
    /// Each of those rounds, and how many samples it gave.
    rounds: VecDeque<(u64, usize)>,
}

impl Training {
    /// Brings the samples up to the `last` round, and tells how many that one gave.
    fn load_games(&mut self, last: u64, run: &Run) -> io::Result<usize> {
        let oldest = if self.is_novice { last / 2 } else { 0 };
        let first = self.rounds.back().map_or(oldest.max(1), |(round, _)| round + 1);
        for round in first..=last {
            let illegal = || io::Error::other(format!("round {round} has an illegal move"));
            let fresh = sample::samples(&run.kept(round)?).ok_or_else(illegal)?;
            self.samples.extend(&fresh);
            self.rounds.push_back((round, fresh.len()));
        }
        while let Some((_, count)) = self.rounds.pop_front_if(|(old, _)| *old < oldest) {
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
            for (batch, rate) in samples.chunks_exact_mut(BATCH).zip(&mut rates) {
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
        if self.is_novice || self.rounds.is_empty() {
            // Positions refer to their network for ever, at two megabytes each.
            let network = Box::leak(Box::new(Network::read(&self.model.file())));
            self.start = Position::start().weighed_by(network);
        }
    }

    fn play(&self, round: u64, random: &mut Random) -> Vec<Ply> {
        let nodes = if self.is_novice { (150 + round / 2).min(NODES) } else { NODES };
        self_play::play(&self.start, random, Self::PART, nodes)
    }

    fn learn(&mut self, round: u64, plies: Vec<Ply>, run: &Run) -> io::Result<String> {
        run.keep(round, &plies)?;
        let steps = self.load_games(round, run)? * REUSE / BATCH;
        if !self.is_novice {
            // A few rounds' games would only make a trained network worse, so it waits for the last fit.
            return Ok(format!("{} positions", self.samples.len()));
        }
        let rate = FIRST_RATE / (1.0 + round as f32 / HALVING_ROUNDS);
        let mut random = run.random(round);
        let mut errors = 0.0;
        for _ in 0..steps {
            let mut batch: Vec<_> =
                (0..BATCH).map(|_| self.samples[random.below(self.samples.len())]).collect();
            errors += self.model.step(&mut batch, rate);
        }
        Ok(format!("{} positions, error {:.5}", self.samples.len(), errors / steps as f32))
    }

    fn weights(&mut self) -> Vec<u8> {
        self.model.file()
    }

    /// With `--from` the network is not saved, so a later run in that folder may name a better one.
    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.model.state(self.is_novice)
    }
}

fn main() -> io::Result<()> {
    let Arguments { run, from, passes } = Arguments::parse();
    let mut model = Model::random(&mut run.random(0));
    if let Some(path) = &from {
        let unusable = |why: &dyn Display| io::Error::other(format!("{}: {why}", path.display()));
        let file = fs::read(path).map_err(|error| unusable(&error))?;
        model.start_from(&file).ok_or_else(|| unusable(&"it is no chess network"))?;
    }
    let mut training = Training {
        model,
        start: Position::start(),
        is_novice: from.is_none(),
        samples: VecDeque::new(),
        rounds: VecDeque::new(),
    };
    run.train(&mut training)?;
    training.load_games(run.rounds, &run)?;
    training.last_fit(passes, &mut run.random(run.rounds + 1));
    save(&run.weights, &training.weights())
}
