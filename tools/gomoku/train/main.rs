//! Fits gomoku's evaluation and policy to the engine's own games, starting from random weights.

mod fit;
mod record;
mod self_play;

use std::io;

use clap::Parser;
use minimaxd::internals::gomoku::{Network, Position};
use minimaxd::internals::learn::{Random, Run, Trainer};
use minimaxd::search::Searcher;

use self::fit::Model;
use self::record::{Ply, SIDE};

/// For the same work, many games of short searches are many more positions to learn from.
const NODES: u64 = 800;
const TABLE_BYTES: usize = 4 << 20;
/// How often a fit goes over the positions.
const PASSES: usize = 10;
/// One position in so many is kept out of the fit, to measure it by.
const HELD_OUT: usize = 25;

struct Training {
    model: Model,
    /// The empty board, as the latest weights judge it.
    empty: Position,
}

impl Trainer for Training {
    type Lesson = Ply;
    const PART: u64 = 100;

    fn parts(&self, round: u64) -> u64 {
        4 * round
    }

    fn prepare(&mut self) {
        // Positions refer to their network for ever, at 170 kB a round.
        let network = Box::leak(Network::read(&self.model.file()));
        self.empty = Position::judged_by(network, SIDE, SIDE, true);
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Ply> {
        let game = |_| {
            let searcher = &mut Searcher::new(TABLE_BYTES).keeping_table();
            let opening = self_play::opening(searcher, &self.empty, random);
            let think = |position: &_| self_play::search(searcher, position, NODES);
            self_play::game(&self.empty, &opening, random, think)
        };
        (0..Self::PART).flat_map(game).collect()
    }

    /// Fits new weights from nothing.
    fn learn(&mut self, round: u64, plies: Vec<Ply>, run: &Run) -> io::Result<String> {
        run.keep(round, &plies)?;
        // The earliest games were played worst.
        let mut samples = Vec::new();
        for kept in round / 3 + 1..=round {
            samples.extend(record::samples(&run.kept(kept)?));
        }
        let (fitted, held_out) = samples.split_at(samples.len() - samples.len() / HELD_OUT);
        let mut random = run.random(round);
        self.model = Model::new(&mut random);
        self.model.fit(fitted, PASSES, &mut random);
        let [value, policy] = self.model.losses(held_out);
        Ok(format!("{} positions, losses {value:.4} and {policy:.4}", fitted.len()))
    }

    fn weights(&mut self) -> Vec<u8> {
        self.model.file()
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.model.weights.numbers()
    }
}

fn main() -> io::Result<()> {
    let run = Run::parse();
    let model = Model::new(&mut run.random(0));
    run.train(&mut Training { model, empty: Position::new(SIDE, SIDE, true) })
}
