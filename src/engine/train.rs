//! Trains a game's network for a given time, and keeps it if it beats what was there before.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use serde_json::Value;

use super::matches::{Engine, Entrant, Match};
use super::{Catalogue, GameKind, MatchReport, Query};
use crate::games::Setup;
use crate::input::{InputError, is_same};
use crate::learn::value::{Learner, Lessons, Network, SelfPlay, Survey, Task, json_id};
use crate::learn::{Run, Trainer, save};
use crate::search::random::Random;

pub(crate) const MAX_TIME: Duration = Duration::from_hours(7 * 24);
/// Of the whole time, what goes to the last match, and at most to the survey.
const MATCH_SHARE: f64 = 0.08;
const SURVEY_SHARE: f64 = 0.1;
/// The time for a round's games, which is less in a short run.
const ROUND: Duration = Duration::from_millis(400);
const LEAST_ROUNDS: u32 = 200;
/// Strength is tried up to this many times in a run, each for this share of its time.
const TRIALS: f64 = 8.0;
const TRIAL_SHARE: f64 = 0.003;
const TRIAL_SPACING: Duration = Duration::from_secs(20);
const LEAST_TRIAL: Duration = Duration::from_secs(1);
/// The last match goes on past its time until it has so many games, or the run is this late.
const LEAST_GAMES: usize = 20;
const MAX_OVERRUN: Duration = Duration::from_mins(1);
/// How many a match aims at. It takes more to see through luck.
const USUAL_GAMES: usize = 200;
const GAMES_WITH_LUCK: usize = 1000;
const MOVE_MS: (f64, f64) = (2.0, 100.0);

type Failure = Box<dyn Error + Send + Sync>;

/// A run of training.
pub(crate) struct Training<'a> {
    /// With no network.
    pub game: &'a GameKind,
    pub rules: Option<Value>,
    /// The network's file. The run's own files go in a folder beside it.
    pub file: &'a Path,
    pub time: Duration,
    pub seed: u64,
    /// Ends the run at a checkpoint, with no match.
    pub interrupt: Arc<AtomicBool>,
    pub tell: &'a (dyn Fn(News) + Sync),
}

/// What a run has to say as it goes.
pub(crate) enum News<'a> {
    /// This file is of no use, for this reason.
    Unusable(&'a Path, &'a str),
    /// The game's network is for other rules. If it is replaced, it goes to `previous`.
    OtherRules {
        rules: &'a Value,
        previous: &'a Path,
    },
    Moved {
        from: &'a Path,
        to: &'a Path,
    },
    Started {
        inputs: usize,
        threads: usize,
        from: Option<&'a Path>,
        has_rival_network: bool,
    },
    Round {
        elapsed: Duration,
        positions: u64,
    },
    Trial {
        elapsed: Duration,
        positions: u64,
        report: &'a MatchReport,
    },
    LastMatch,
}

/// How a run ended.
pub(crate) struct Verdict {
    pub report: MatchReport,
    pub move_ms: u64,
    pub is_kept: bool,
    /// Where the new network is, in any case.
    pub candidate: PathBuf,
}

impl Training<'_> {
    /// It gives `None` if it was interrupted.
    pub fn run(&self) -> Result<Option<Verdict>, Failure> {
        let started = Instant::now();
        let start = Setup { rules: self.rules.clone(), ..Setup::default() };
        let first = self.game.open(start.clone())?;
        if first.is_over() {
            return Err("the game is over as it starts, so there is nothing to learn".into());
        }
        let rules = first.state.rules();
        // Each set of rules has a checkpoint of its own.
        let folder =
            self.file.with_extension("training").join(format!("{:08x}", json_id(&rules) as u32));
        let candidate = folder.join("candidate.net");
        let previous = folder.with_file_name("previous.net");
        let mut earlier = self.read(self.file)?;
        let is_refused = earlier.is_none() && self.file.exists();
        if let Some(other) = earlier.take_if(|it| !is_same(&it.about.rules, &rules)) {
            (self.tell)(News::OtherRules { rules: &other.about.rules, previous: &previous });
        }
        let checkpoint = self.read(&candidate)?;
        let is_outdated = checkpoint.is_none() && candidate.exists();
        // One of these suits the game again if a change to it has been undone.
        let set_aside: Vec<_> = outdated_files(&folder).take_while(|path| path.exists()).collect();
        let quietly = |path| self.game.read_network(&fs::read(path).ok()?).ok();
        let revived = set_aside.iter().map(|path| {
            (quietly(path).filter(|it| is_same(&it.about.rules, &rules)), path.as_path())
        });
        let furthest = revived
            .chain([(earlier.clone(), self.file), (checkpoint, &*candidate)])
            .filter_map(|(network, path)| Some((network?, Some(path))))
            .max_by_key(|(network, _)| network.about.positions);
        let (network, from) = match furthest {
            Some(found) => found,
            None => (self.first_network(rules)?, None),
        };
        if is_outdated {
            self.set_aside(&candidate, &folder)?;
        }
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let (inputs, has_rival_network) = (network.input_count(), earlier.is_some());
        (self.tell)(News::Started { inputs, threads, from, has_rival_network });

        let (weights, seed) = (candidate.clone(), network.about.seed ^ network.about.positions);
        let run = Run { weights, folder, rounds: u64::MAX, seed, threads: threads as u64 };
        let mut course = Course {
            training: self,
            start,
            rival: earlier
                .map_or_else(|| self.game.clone(), |it| self.game.with_network(it.into())),
            playing: network.rounded().into(),
            learner: Learner::new(network, self.game.profile.has_luck, threads),
            threads,
            started,
            trials: 0,
            choices: 50.0,
        };
        run.train(&mut course)?;
        if self.interrupt.load(Relaxed) {
            return Ok(None);
        }
        (self.tell)(News::LastMatch);
        let (report, move_ms) = course.play_match(self.time.mul_f64(MATCH_SHARE), LEAST_GAMES)?;
        if self.interrupt.load(Relaxed) {
            return Ok(None);
        }
        let is_kept = is_stronger(&report);
        if is_kept {
            if self.file.exists() {
                save(&previous, &fs::read(self.file)?)?;
            }
            save(self.file, &course.weights())?;
        } else if is_refused {
            // The script would not load with it.
            self.set_aside(self.file, &run.folder)?;
        }
        Ok(Some(Verdict { report, move_ms, is_kept, candidate }))
    }

    /// The network at `path`, if there is one that suits the game.
    fn read(&self, path: &Path) -> Result<Option<Network>, Failure> {
        let file = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| format!("{} cannot be read: {error}", path.display()))?,
        };
        let network = self.game.read_network(&file);
        Ok(network.inspect_err(|why| (self.tell)(News::Unusable(path, why))).ok())
    }

    fn set_aside(&self, file: &Path, folder: &Path) -> io::Result<()> {
        let free = outdated_files(folder).find(|path| !path.exists()).unwrap_or_default();
        fs::rename(file, &free)?;
        (self.tell)(News::Moved { from: file, to: &free });
        Ok(())
    }

    fn first_network(&self, rules: Value) -> Result<Network, Failure> {
        let mut survey = Survey::default();
        let deadline = Instant::now() + self.time.mul_f64(SURVEY_SHARE);
        self.game.perform(&rules, Task::Survey(deadline, &mut survey))?;
        survey.has_payoffs = self.game.profile.has_payoffs;
        let mut network = Network::new(&survey, rules, self.seed)
            .ok_or("all the game's states look alike, so a network has nothing to go by")?;
        network.about.behaviour = self.game.behaviour(&network)?;
        Ok(network)
    }
}

/// Where the networks that no longer suit the game are kept, in order.
fn outdated_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(|number| folder.join(format!("outdated-{number}.net")))
}

/// Whether the sides fared alike in every game, as partners do, so that only payoffs tell players apart.
pub(crate) fn is_by_payoff(report: &MatchReport) -> bool {
    report.sides.len() == 1 || (report.games > 0 && report.draws == report.games)
}

/// Whether the first player leads by more than a standard error, or else has the better payoff.
fn is_stronger(report: &MatchReport) -> bool {
    let [new, old] = &report.players[..] else { return false };
    if is_by_payoff(report) {
        new.mean_payoff > old.mean_payoff
    } else {
        new.score - new.error / 2.0 > report.par()
    }
}

/// The state of a run, for the shared loop.
struct Course<'a> {
    training: &'a Training<'a>,
    start: Setup,
    rival: GameKind,
    learner: Learner,
    /// The network that this round's games are played with.
    playing: Arc<Network>,
    threads: usize,
    started: Instant,
    trials: u32,
    /// About how many moves a game has.
    choices: f64,
}

impl Course<'_> {
    /// The share of the time for learning that has passed.
    fn done(&self) -> f64 {
        self.started.elapsed().div_duration_f64(self.training.time.mul_f64(1.0 - MATCH_SHARE))
    }

    /// Plays the network against its rival for about this `time`, and gives the time of a move too.
    fn play_match(
        &mut self,
        time: Duration,
        least_games: usize,
    ) -> Result<(MatchReport, u64), Failure> {
        let Training { game, interrupt, .. } = self.training;
        let games = if game.profile.has_luck { GAMES_WITH_LUCK } else { USUAL_GAMES };
        let move_ms =
            1000.0 * time.as_secs_f64() * self.threads as f64 / (games as f64 * self.choices);
        let move_ms = move_ms.clamp(MOVE_MS.0, MOVE_MS.1) as u64;
        let query = Query { time_ms: Some(move_ms), ..Query::default() };
        let own = game.with_network(self.learner.network.rounded().into());
        let entrants = [("new", own), ("old", self.rival.clone())].map(|(name, version)| {
            Entrant::new(name, Engine::new(query).with_version(Some(version)))
        });
        let (interrupt, end) = (interrupt.clone(), self.started + self.training.time + MAX_OVERRUN);
        let contest = Match {
            games: 2 * games,
            seed: self.learner.network.about.positions,
            workers: self.threads,
            should_stop: Arc::new(move || interrupt.load(Relaxed) || Instant::now() > end),
            ..Match::new(game, self.start.clone(), &entrants)?
        };
        let mut report = contest.play_for(time, least_games)?;
        if game.profile.has_payoffs && report.sides.len() > 1 && is_by_payoff(&report) {
            // Partners share their result, so each player takes all the seats in games of its own.
            let games = report.games / 2;
            let alone = |entrants| {
                Match { entrants, games, ..contest.clone() }
                    .play::<InputError>(Vec::new(), |_| Ok(()))
            };
            let (new, old) = (alone(&entrants[..1])?, alone(&entrants[1..])?);
            if old.games == games {
                report.players = [new.players, old.players].concat();
            }
        }
        self.choices = if report.games > 0 { report.mean_plies } else { 2.0 * self.choices };
        Ok((report, move_ms))
    }
}

impl Trainer for Course<'_> {
    type Lesson = Result<Lessons, InputError>;
    const PART: u64 = 1;

    fn parts(&self, _: u64) -> u64 {
        self.threads as u64
    }

    fn prepare(&mut self) {
        self.playing = self.learner.network.rounded().into();
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Self::Lesson> {
        let Training { game, interrupt, time, .. } = self.training;
        let self_play = SelfPlay {
            network: self.playing.clone(),
            done: self.done().min(1.0) as f32,
            deadline: Instant::now() + ROUND.min(*time / LEAST_ROUNDS),
            must_stop: &|| interrupt.load(Relaxed) || self.started.elapsed() > *time,
        };
        let mut lessons = Lessons::default();
        let task = Task::Play(&self_play, random, &mut lessons);
        vec![game.perform(&self.playing.about.rules, task).map(|()| lessons)]
    }

    fn learn(&mut self, round: u64, lessons: Vec<Self::Lesson>, run: &Run) -> io::Result<String> {
        let lessons = lessons.into_iter().collect::<Result<_, _>>().map_err(io::Error::other)?;
        self.learner.learn(lessons, self.done().min(1.0) as f32, &mut run.random(round));
        let (elapsed, positions) = (self.started.elapsed(), self.learner.network.about.positions);
        (self.training.tell)(News::Round { elapsed, positions });
        let time = self.training.time;
        let trials = time.div_duration_f64(TRIAL_SPACING).min(TRIALS).floor();
        let due = (self.done() * (trials + 1.0)) as u32;
        if due > self.trials && !self.is_done() {
            self.trials = due;
            let time = time.mul_f64(TRIAL_SHARE).max(LEAST_TRIAL);
            let (report, _) = self.play_match(time, 0).map_err(io::Error::other)?;
            (self.training.tell)(News::Trial { elapsed, positions, report: &report });
        }
        Ok(String::new())
    }

    fn is_done(&self) -> bool {
        self.training.interrupt.load(Relaxed) || self.done() >= 1.0
    }

    fn weights(&mut self) -> Vec<u8> {
        self.learner.network.to_bytes()
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        std::iter::empty()
    }
}

impl Catalogue {
    /// Trains a value network for `game` under the rules of `start`, on all cores, as `minimaxd train` does.
    /// It needs the default feature `server`.
    ///
    /// It ends with a match against the network in `file`, or else the untrained game, in which the new
    /// network is the first player. Only if that is stronger is it written to `file`, for
    /// [`Catalogue::add_network`]. A checkpoint is kept beside `file`, and the next call carries on from it.
    pub fn train(
        &self,
        game: &str,
        start: Setup,
        file: impl AsRef<Path>,
        time: Duration,
        seed: u64,
    ) -> Result<MatchReport, Box<dyn Error + Send + Sync>> {
        let training = Training {
            game: self.named(game)?.untrained(),
            rules: start.rules,
            file: file.as_ref(),
            time: time.min(MAX_TIME),
            seed,
            interrupt: Arc::default(),
            tell: &|_| {},
        };
        Ok(training.run()?.map(|verdict| verdict.report).unwrap_or_default())
    }
}
