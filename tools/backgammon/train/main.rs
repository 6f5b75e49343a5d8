//! Makes the files that the backgammon evaluator embeds: networks that learn from nothing but their own
//! games, and beside them the bear-off table.

mod bear_off;
mod learning;
mod rollouts;
mod self_play;

use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use minimaxd::internals::backgammon::{BearOff, Evaluator, Inputs, Network, Networks, Phase};
use minimaxd::internals::learn::{Adam, Random, Run, Trainer, save, weights};

use self::self_play::{Kept, Lesson};

/// How a stage of the training plays and learns.
struct Stage {
    play_game: fn(&Evaluator, &mut Random, &mut Vec<Lesson>),
    parts: u64,
    /// How many earlier rounds are learnt again beside each new one. They are drawn from the latest three quarters.
    replayed: usize,
    /// Lessons for each change of the weights.
    batch: usize,
    peak_rate: f32,
    warm_up_rounds: f32,
}

/// Quick games with noisy lessons teach the most at first.
const FROM_NOTHING: Stage = Stage {
    play_game: self_play::play_game,
    parts: 1,
    replayed: 0,
    batch: 256,
    peak_rate: 8e-4,
    warm_up_rounds: 50.0,
};
const REFINING: Stage = Stage {
    play_game: rollouts::play_game,
    parts: 4,
    replayed: 24,
    batch: 256,
    peak_rate: 6e-4,
    warm_up_rounds: 4.0,
};

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    run: Run,
    /// Refine the weights in this file by rollouts, in place of starting from nothing. Its contact network
    /// may be narrower
    #[arg(long)]
    refine: Option<PathBuf>,
}

struct Training<'a> {
    stage: Stage,
    evaluator: Evaluator<'a>,
    /// For contact, and for races.
    optimisers: [Adam; 2],
}

impl Trainer for Training<'_> {
    type Lesson = Lesson;
    const PART: u64 = 100;

    fn parts(&self, _: u64) -> u64 {
        self.stage.parts
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        for _ in 0..Self::PART {
            (self.stage.play_game)(&self.evaluator, random, &mut lessons);
        }
        random.shuffle(&mut lessons);
        lessons
    }

    fn learn(&mut self, round: u64, mut lessons: Vec<Lesson>, run: &Run) -> io::Result<String> {
        let Stage { replayed, batch, peak_rate, warm_up_rounds, .. } = self.stage;
        // The rate rises briefly, then falls almost to zero, so that the last games average out the dice.
        let left = 1.0 - round as f32 / run.rounds as f32;
        let rate = peak_rate * (round as f32 / warm_up_rounds).min(1.0) * (left * left + 0.004);
        let error = |it: &Lesson| self.evaluator.chances(&it.board).equity() - it.target.equity();
        let sample = &lessons[..lessons.len().min(1000)];
        let squares: f32 = sample.iter().map(|it| error(it).powi(2)).sum();
        let summary =
            format!("the error of equity was {:.4}", (squares / sample.len() as f32).sqrt());

        let random = &mut run.random(round);
        if replayed > 0 {
            run.keep(round, &lessons.iter().map(Kept::of).collect::<Vec<_>>())?;
            let mut earlier: Vec<_> = (1 + round / 4..round).collect();
            random.shuffle(&mut earlier);
            for &round in earlier.iter().take(replayed) {
                lessons.extend(run.kept(round)?.iter().filter_map(Kept::lesson));
            }
            random.shuffle(&mut lessons);
        }
        let Networks { contact, race } = &mut self.evaluator.networks;
        let [for_contact, for_race] = &mut self.optimisers;
        let (in_contact, in_race): (Vec<_>, Vec<_>) =
            lessons.iter().partition(|lesson| Phase::of(&lesson.board) == Phase::Contact);
        learning::fit(contact, for_contact, in_contact.chunks(batch), Inputs::contact, rate);
        learning::fit(race, for_race, in_race.chunks(batch), Inputs::race, rate);
        Ok(summary)
    }

    fn weights(&mut self) -> Vec<u8> {
        weights::write(self.evaluator.networks.weights_mut().map(|weight| *weight))
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let moments = self.optimisers.iter_mut().flat_map(|adam| &mut adam.moments).flatten();
        self.evaluator.networks.weights_mut().chain(moments)
    }
}

/// The networks in a file. Any units that it lacks keep their `random` inputs, and count for nothing at first.
fn widened(file: &[u8], random: Networks) -> Option<Networks> {
    (64..=random.contact.second.rows.len()).step_by(64).find_map(|width| {
        let mut networks = random.clone();
        let Network { first, second, output } = &mut networks.contact;
        let (known, new) = second.rows.split_at_mut(width);
        new.iter_mut().for_each(|row| row.0.fill(0.0));
        let first = first.rows_mut().map(|row| &mut row[..width]);
        let second = known.iter_mut().chain([&mut second.bias]).map(|row| &mut row.0[..]);
        let rows = first.chain(second).chain(output.rows_mut()).chain(networks.race.rows_mut());
        weights::read(file, rows.flatten()).then_some(networks)
    })
}

fn main() -> io::Result<()> {
    let Arguments { run, refine } = Arguments::parse();
    let table = bear_off::build();
    fs::create_dir_all(&run.folder)?;
    save(&run.weights.with_file_name("bear-off.bin"), &table)?;
    let bear_off = BearOff::read(&table).expect("the new table can be read");
    let (mut networks, mut random) = (Networks::zeroed(), run.random(0));
    networks.weights_mut().for_each(|weight| *weight = 0.12 * random.signed());
    let (stage, mut networks) = if let Some(path) = refine {
        let misfit = || io::Error::other(format!("{} does not fit the networks", path.display()));
        (REFINING, widened(&fs::read(&path)?, networks).ok_or_else(misfit)?)
    } else {
        (FROM_NOTHING, networks)
    };
    let counts =
        [networks.contact.rows_mut().flatten().count(), networks.race.rows_mut().flatten().count()];
    let optimisers = counts.map(|count| Adam::new(count, 0.001, 1e-4));
    run.train(&mut Training { stage, evaluator: Evaluator { networks, bear_off }, optimisers })
}
