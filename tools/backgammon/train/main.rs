//! Makes the files that the backgammon evaluator embeds: networks that learn from nothing but their own
//! games, and beside them the bear-off table.

mod bear_off;
mod learning;
mod self_play;

use std::io;

use clap::Parser;
use minimaxd::internals::backgammon::{BearOff, Board, Evaluator, Inputs, Networks, Phase};
use minimaxd::internals::learn::{Adam, Random, Run, Trainer, save, weights};

use self::self_play::{Lesson, play_game};

const PEAK_RATE: f32 = 8e-4;
const WARM_UP_GAMES: f32 = 5000.0;

struct Training<'a> {
    evaluator: Evaluator<'a>,
    /// For contact, and for races.
    optimisers: [Adam; 2],
}

impl Trainer for Training<'_> {
    type Lesson = Lesson;
    const PART: u64 = 100;

    fn parts(&self, _: u64) -> u64 {
        1
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        for _ in 0..Self::PART {
            play_game(&self.evaluator, random, &mut lessons);
        }
        random.shuffle(&mut lessons);
        lessons
    }

    fn learn(&mut self, round: u64, lessons: Vec<Lesson>, run: &Run) -> io::Result<String> {
        // The rate rises briefly, then falls almost to zero, so that the last games average out the dice.
        let [played, games] = [round, run.rounds].map(|rounds| (rounds * Self::PART) as f32);
        let left = 1.0 - played / games;
        let rate = PEAK_RATE * (played / WARM_UP_GAMES).min(1.0) * (left * left + 0.004);

        let (contact, race): (Vec<_>, _) =
            lessons.into_iter().partition(|lesson| Phase::of(&lesson.board) == Phase::Contact);
        let networks = &mut self.evaluator.networks;
        learning::fit(
            &mut networks.contact,
            &mut self.optimisers[0],
            &contact,
            Inputs::contact,
            rate,
        );
        learning::fit(&mut networks.race, &mut self.optimisers[1], &race, Inputs::race, rate);
        let wins: f32 = self.evaluator.chances(&Board::start()).0[..3].iter().sum();
        Ok(format!("the side on roll wins {:.1}%", 100.0 * wins))
    }

    fn weights(&mut self) -> Vec<u8> {
        weights::write(self.evaluator.networks.weights_mut().map(|weight| *weight))
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let moments = self.optimisers.iter_mut().flat_map(|adam| &mut adam.moments).flatten();
        self.evaluator.networks.weights_mut().chain(moments)
    }
}

fn main() -> io::Result<()> {
    let run = Run::parse();
    let table = bear_off::build();
    save(&run.weights.with_file_name("bear-off.bin"), &table)?;
    let bear_off = BearOff::read(&table).expect("the new table can be read");
    let mut networks = Networks::zeroed();
    let mut random = run.random(0);
    networks.weights_mut().for_each(|weight| *weight = 0.12 * random.signed());
    let counts =
        [networks.contact.rows_mut().flatten().count(), networks.race.rows_mut().flatten().count()];
    let optimisers = counts.map(|count| Adam::new(count, 0.001, 1e-4));
    run.train(&mut Training { evaluator: Evaluator { networks, bear_off }, optimisers })
}
