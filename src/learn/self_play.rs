//! The loop of training: play a round of games, learn from them, and save what is needed to go on.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use bytemuck::Pod;
use indicatif::ProgressBar;

use super::weights;
use crate::search::random::Random;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(30);

/// A network, and how it plays and learns. Rounds count from 1.
pub trait Trainer: Sync {
    /// What games leave to learn from.
    type Lesson: Send;

    /// A round's games are played in parts of this many, so that the threads do not change them.
    const PART: u64;

    /// How many parts `round` has.
    fn parts(&self, round: u64) -> u64;

    /// Called before each round, for a trainer that plays with a copy of its weights.
    fn prepare(&mut self) {}

    /// Plays one part.
    fn play(&self, round: u64, random: &mut Random) -> Vec<Self::Lesson>;

    /// Learns from a round, and may say in a few words how that went.
    fn learn(&mut self, round: u64, lessons: Vec<Self::Lesson>, run: &Run) -> io::Result<String>;

    /// Whether to stop before the run's last round, for a trainer that goes by the clock.
    fn is_done(&self) -> bool {
        false
    }

    /// The file that the engine reads.
    fn weights(&mut self) -> Vec<u8>;

    /// Every number that learning changes, or none if the file of weights is all that a run needs to go on.
    fn state(&mut self) -> impl Iterator<Item = &mut f32>;
}

/// A run of training. Give the same command again to resume it.
#[derive(clap::Parser)]
pub struct Run {
    /// The file to write the weights to
    #[arg(long)]
    pub weights: PathBuf,
    /// The folder to keep the run's progress and games in
    #[arg(long)]
    pub folder: PathBuf,
    /// The round to stop after
    #[arg(long)]
    pub rounds: u64,
    /// Decides the first weights and the games
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The most threads to play on. They do not change the result
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1024))]
    pub threads: u64,
}

impl Run {
    /// Trains from the last checkpoint, if there is one, to the last round.
    pub fn train<T: Trainer>(&self, trainer: &mut T) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let has_state = trainer.state().next().is_some();
        let done = if has_state { self.resume(trainer)? } else { 0 };
        let mut games: u64 = (1..=done).map(|round| trainer.parts(round) * T::PART).sum();
        let is_open_ended = self.rounds == u64::MAX;
        let progress =
            if is_open_ended { ProgressBar::hidden() } else { ProgressBar::new(self.rounds) };
        progress.set_position(done);
        let mut saved = Instant::now();
        for round in done + 1..=self.rounds {
            trainer.prepare();
            let lessons = self.play_round(trainer, round, games);
            games += trainer.parts(round) * T::PART;
            let summary = trainer.learn(round, lessons, self)?;
            progress.inc(1);
            let is_last = round == self.rounds || trainer.is_done();
            if saved.elapsed() >= BETWEEN_CHECKPOINTS || is_last {
                save(&self.weights, &trainer.weights())?;
                if has_state {
                    let mut checkpoint = [self.seed, round].map(u64::to_le_bytes).concat();
                    checkpoint.extend(weights::write(trainer.state().map(|number| *number)));
                    save(&self.folder.join("checkpoint"), &checkpoint)?;
                }
                if !summary.is_empty() {
                    progress.suspend(|| eprintln!("round {round}, {games} games: {summary}"));
                }
                saved = Instant::now();
            }
            if is_last {
                break;
            }
        }
        progress.finish_and_clear();
        save(&self.weights, &trainer.weights())
    }

    /// Random numbers for anything but games: the first weights in round 0, and later what to learn from.
    pub fn random(&self, round: u64) -> Random {
        Random::stream(self.seed, u64::MAX - round)
    }

    /// Stores a round's lessons, for a trainer that goes over them again.
    pub fn keep<L: Pod>(&self, round: u64, lessons: &[L]) -> io::Result<()> {
        save(&self.folder.join(format!("{round}.games")), bytemuck::cast_slice(lessons))
    }

    /// The lessons that were stored for `round`.
    pub fn kept<L: Pod>(&self, round: u64) -> io::Result<Vec<L>> {
        Ok(bytemuck::pod_collect_to_vec(&fs::read(self.folder.join(format!("{round}.games")))?))
    }

    /// Restores the trainer's state, and gives the rounds that are done.
    fn resume(&self, trainer: &mut impl Trainer) -> io::Result<u64> {
        let path = self.folder.join("checkpoint");
        let checkpoint = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
            read => read?,
        };
        match checkpoint.as_chunks().0 {
            &[seed, round, ..]
                if seed == self.seed.to_le_bytes()
                    && weights::read(&checkpoint[16..], trainer.state()) =>
            {
                Ok(u64::from_le_bytes(round))
            }
            _ => Err(io::Error::other(format!(
                "{} is damaged, or is of another trainer or seed",
                path.display()
            ))),
        }
    }

    /// Each part draws from the stream of its first game's number.
    fn play_round<T: Trainer>(&self, trainer: &T, round: u64, games: u64) -> Vec<T::Lesson> {
        let parts = trainer.parts(round);
        let threads = self.threads.min(parts);
        let play =
            |part| trainer.play(round, &mut Random::stream(self.seed, games + part * T::PART));
        let play_share = |thread: u64| -> Vec<_> {
            (thread * parts / threads..(thread + 1) * parts / threads).flat_map(play).collect()
        };
        thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).map(|it| scope.spawn(move || play_share(it))).collect();
            let mut lessons = play_share(0);
            for other in others {
                lessons
                    .extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            lessons
        })
    }
}

/// Replaces a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::Adam;

    /// Learns the mean of a die.
    struct Mean([f32; 1], Adam);

    impl Trainer for Mean {
        type Lesson = f32;
        const PART: u64 = 20;

        fn parts(&self, _: u64) -> u64 {
            3
        }

        fn play(&self, _: u64, random: &mut Random) -> Vec<f32> {
            (0..Self::PART).map(|_| 1.0 + random.below(6) as f32).collect()
        }

        fn learn(&mut self, _: u64, rolls: Vec<f32>, _: &Run) -> io::Result<String> {
            let mut gradient = [rolls.iter().map(|roll| self.0[0] - roll).sum()];
            self.1.step([(&mut self.0[..], &mut gradient[..])], 0.02);
            Ok(String::new())
        }

        fn weights(&mut self) -> Vec<u8> {
            weights::write(self.0)
        }

        fn state(&mut self) -> impl Iterator<Item = &mut f32> {
            self.0.iter_mut().chain(self.1.moments.iter_mut().flatten())
        }
    }

    #[test]
    fn a_run_learns_the_same_whatever_its_threads_and_stops() {
        let root = std::env::temp_dir().join(format!("minimaxd-learn-{}", std::process::id()));
        let train = |name: &str, rounds, threads, seed| {
            let folder = root.join(name);
            let run = Run { weights: folder.join("weights"), folder, rounds, seed, threads };
            run.train(&mut Mean([0.0], Adam::new(1, 0.01, 1e-4)))?;
            let mut mean = [0.0_f32];
            assert!(weights::read(&fs::read(&run.weights)?, &mut mean));
            io::Result::Ok(mean[0])
        };
        let whole = train("whole", 400, 1, 1).unwrap();
        assert!((whole - 3.5).abs() < 0.2, "{whole}");
        assert_ne!(train("stopped", 150, 2, 1).unwrap(), whole);
        assert_eq!(train("stopped", 400, 3, 1).unwrap(), whole);
        assert!(train("stopped", 500, 1, 2).is_err());
        fs::remove_dir_all(root).unwrap();
    }
}
