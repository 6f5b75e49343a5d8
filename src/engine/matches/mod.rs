//! Matches between players. Games come in groups, which share an opening and their luck while the seats
//! rotate, so that what is left of a difference is the players'.

mod game;
mod player;
mod report;
mod statistics;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use self::game::{Finished, GameResult, Played};
pub(crate) use self::player::{Choice, Engine, Failure, Greedy, Player, Table, Uniform};
pub use self::report::{MatchReport, PlayerReport};
pub(crate) use self::statistics::{Estimate, Sprt, elo};
use super::{Catalogue, GameKind, Query};
use crate::games::Setup;
use crate::input::InputError;
use crate::search::Searcher;

const STACK_BYTES: usize = 8 << 20;
const TABLE_BYTES: usize = 128 << 20;

/// A player's name, and how to make one of it for each seat that it takes.
pub(crate) struct Entrant {
    pub name: String,
    pub make: Box<dyn Fn() -> Box<dyn Player> + Sync>,
}

impl Entrant {
    pub fn new(name: impl Into<String>, player: impl Player + Clone + Sync + 'static) -> Self {
        Self { name: name.into(), make: Box::new(move || Box::new(player.clone())) }
    }
}

#[derive(Clone)]
pub(crate) struct Match<'a> {
    pub game: GameKind,
    /// The groups take these in turn.
    pub starts: Vec<Setup>,
    /// The random moves that follow a start.
    pub opening_plies: usize,
    /// The last takes any seats that are left.
    pub entrants: &'a [Entrant],
    /// It is rounded up to whole groups.
    pub games: usize,
    pub seed: u64,
    /// A longer game is a draw.
    pub max_plies: usize,
    pub sprt: Option<Sprt>,
    pub workers: usize,
    /// Ends the match, with the games that have finished.
    pub should_stop: Arc<dyn Fn() -> bool + Send + Sync>,
    pub sides: Vec<&'static str>,
}

impl<'a> Match<'a> {
    /// A match of 100 games on all cores, with random openings.
    pub fn new(game: &GameKind, start: Setup, entrants: &'a [Entrant]) -> Result<Self, InputError> {
        let position = game.open(start.clone())?;
        let sides = position.sides().to_vec();
        if entrants.is_empty() || (entrants.len() > sides.len() && sides.len() > 1) {
            let detail = format!(
                "{} has {seats} sides, so a match takes from 1 to {seats} players",
                game.profile.name,
                seats = sides.len()
            );
            return Err(InputError::invalid("players", detail));
        }
        // Random moves blur which side is favoured, which is all that one player can show.
        let rounds = if entrants.len() == 1 { 1 } else { 2 };
        Ok(Self {
            game: game.clone(),
            starts: vec![start],
            opening_plies: game::usual_opening_plies(&position, rounds)?,
            entrants,
            games: 100,
            seed: 0,
            max_plies: Setup::MAX_MOVES,
            sprt: None,
            workers: thread::available_parallelism().map_or(1, usize::from),
            should_stop: Arc::new(|| false),
            sides,
        })
    }

    pub fn group_size(&self) -> usize {
        if self.entrants.len() == 1 { 1 } else { self.sides.len().max(self.entrants.len()) }
    }

    pub fn total_games(&self) -> usize {
        self.games.next_multiple_of(self.group_size())
    }

    /// The entrant that has `side` in the game with this `number`.
    pub fn entrant_at(&self, number: usize, side: usize) -> usize {
        ((number + side) % self.group_size()).min(self.entrants.len() - 1)
    }

    /// Plays the games that are not among the `earlier` ones, and tells `finished` of each.
    pub fn play<E: From<InputError>>(
        &self,
        earlier: Vec<GameResult>,
        mut finished: impl FnMut(&Finished) -> Result<(), E>,
    ) -> Result<MatchReport, E> {
        let mut waiting: BTreeMap<_, _> = earlier.into_iter().map(|it| (it.number, it)).collect();
        let left: Vec<_> = (0..self.total_games()).filter(|it| !waiting.contains_key(it)).collect();
        let mut tally = report::Tally::new(self);
        let next = AtomicUsize::new(0);
        let is_done = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            let mut is_settled = tally.take_groups(&mut waiting);
            for _ in 0..if is_settled { 0 } else { self.workers.min(left.len()) } {
                let numbers = std::iter::from_fn(|| left.get(next.fetch_add(1, Relaxed)).copied());
                let (sender, is_done) = (sender.clone(), is_done.clone());
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || self.work(numbers, is_done, &sender))
                    .map_err(|error| InputError::invalid("workers", error.to_string()))?;
            }
            drop(sender);
            let mut outcome = Ok(());
            while let Some(game) =
                (outcome.is_ok() && !is_settled).then(|| games.recv().ok()).flatten()
            {
                outcome = game.map_err(E::from).and_then(|game: Finished| {
                    finished(&game)?;
                    waiting.insert(game.result.number, game.result);
                    is_settled = tally.take_groups(&mut waiting);
                    Ok(())
                });
            }
            is_done.store(true, Relaxed);
            outcome
        })?;
        Ok(tally.report())
    }

    /// Plays until `time` has passed and there are at least so many games, or until the match is over.
    pub fn play_for(&self, time: Duration, least_games: usize) -> Result<MatchReport, InputError> {
        let deadline = Instant::now() + time;
        let finished = Arc::new(AtomicUsize::new(0));
        let (outer, count) = (self.should_stop.clone(), finished.clone());
        let should_stop =
            move || outer() || (count.load(Relaxed) >= least_games && Instant::now() > deadline);
        let timed = Match { should_stop: Arc::new(should_stop), ..self.clone() };
        timed.play(Vec::new(), |_| {
            finished.fetch_add(1, Relaxed);
            Ok(())
        })
    }

    fn work(
        &self,
        numbers: impl Iterator<Item = usize>,
        is_done: Arc<AtomicBool>,
        results: &mpsc::Sender<Result<Finished, InputError>>,
    ) {
        let is_interrupted = self.should_stop.clone();
        let should_stop = move || is_done.load(Relaxed) || is_interrupted();
        let mut searcher = Searcher::cancellable(TABLE_BYTES, should_stop.clone());
        let lineup = (0..self.group_size().max(self.sides.len()))
            .map(|place| (self.entrants[place.min(self.entrants.len() - 1)].make)());
        let mut players: Vec<_> = lineup.collect();
        for number in numbers {
            let game = self.play_game(number, &mut players, &mut searcher, &should_stop);
            // A search that was cut short did not play as its player would.
            if should_stop() || results.send(game).is_err() {
                return;
            }
        }
    }
}

impl Catalogue {
    /// Plays a match of `game` from `start` on all cores, between settings of the engine. The last of the
    /// `players` takes any seats that are left. Openings are random, and `seed` picks them.
    ///
    /// ```
    /// use minimaxd::{Catalogue, Query, Setup};
    ///
    /// let mut players = [Query::default(); 2];
    /// players[1].level = Some(1);
    /// let report = Catalogue::builtin().play_match("tic-tac-toe", Setup::default(), &players, 100, 1)?;
    /// assert!(report.players[0].score - report.players[0].error > 0.5);
    /// # Ok::<(), minimaxd::InputError>(())
    /// ```
    pub fn play_match(
        &self,
        game: &str,
        start: Setup,
        players: &[Query],
        games: usize,
        seed: u64,
    ) -> Result<MatchReport, InputError> {
        let entrant = |(index, &query)| Entrant::new(format!("player {index}"), Engine::new(query));
        let entrants: Vec<_> = (1..).zip(players).map(entrant).collect();
        let contest = Match { games, seed, ..Match::new(self.named(game)?, start, &entrants)? };
        contest.play(Vec::new(), |_| Ok(()))
    }
}
