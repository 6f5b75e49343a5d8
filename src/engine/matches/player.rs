//! Who can take a seat in a match.

use std::time::Duration;

use cpu_time::ThreadTime;
use serde_json::Value;

use super::game::Played;
use crate::engine::{GameKind, Position, Query};
use crate::games::Setup;
use crate::input::{InputCode, InputError};
use crate::search::Searcher;
use crate::search::random::Random;

/// The game so far, as a player is asked to move in it.
pub(crate) struct Table<'a> {
    pub start: &'a Setup,
    /// How many of `moves` came with `start`.
    pub start_plies: usize,
    pub moves: &'a [Played],
    pub position: &'a Position,
    /// For this move's random choices.
    pub seed: u64,
    pub should_stop: &'a dyn Fn() -> bool,
}

impl Table<'_> {
    /// The position before all of `moves`.
    pub fn first(&self) -> &Position {
        self.moves.first().map_or(self.position, |played| &played.turn.before)
    }
}

pub(crate) struct Choice {
    pub chosen: Value,
    /// The score and nodes of the search behind it.
    pub search: Option<(f64, u64)>,
}

impl Choice {
    pub fn of(chosen: Value) -> Self {
        Self { chosen, search: None }
    }
}

/// Why a player made no move.
pub(crate) enum Failure {
    Resigned,
    /// It loses this game, for doing this.
    Forfeit(String),
    /// The match cannot go on.
    Error(InputError),
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        match error.code {
            InputCode::IllegalMove => Self::Forfeit(format!("made an illegal move: {error}")),
            _ => Self::Error(error),
        }
    }
}

pub(crate) trait Player {
    fn choose(&mut self, table: &Table, searcher: &mut Searcher) -> Result<Choice, Failure>;

    /// Forgets the game, and tells the CPU time that its moves took.
    fn end_game(&mut self) -> Duration {
        Duration::ZERO
    }
}

/// Plays any legal move.
#[derive(Clone)]
pub(crate) struct Uniform;

impl Player for Uniform {
    fn choose(&mut self, table: &Table, _: &mut Searcher) -> Result<Choice, Failure> {
        let chosen = table.position.random_move(&mut Random::new(table.seed));
        chosen.map(Choice::of).ok_or(Failure::Resigned)
    }
}

/// Looks one ply ahead: at the result, and then at the static evaluation. It breaks ties at random.
#[derive(Clone, Default)]
pub(crate) struct Greedy {
    spent: Duration,
}

impl Player for Greedy {
    fn choose(&mut self, table: &Table, _: &mut Searcher) -> Result<Choice, Failure> {
        let started = ThreadTime::now();
        let position = &*table.position.seen_by(Some(table.position.mover()))?;
        let even_share = 1.0 / position.sides().len().max(2) as f64;
        let mut moves = position.legal_moves().unwrap_or_default();
        Random::new(table.seed).shuffle(&mut moves);
        let mut best = None;
        for legal in moves {
            let mut child = position.clone();
            child.play(&legal)?;
            let share =
                if child.is_over() { child.win_shares()[position.mover()] } else { even_share };
            let worth = (share, position.state.static_value(&legal)?);
            if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                best = Some((worth, legal));
            }
        }
        self.spent += started.elapsed();
        best.map(|(_, chosen)| Choice::of(chosen)).ok_or(Failure::Resigned)
    }

    fn end_game(&mut self) -> Duration {
        std::mem::take(&mut self.spent)
    }
}

/// This engine, answering each move as it would a request.
#[derive(Clone)]
pub(crate) struct Engine {
    query: Query,
    /// Its own version of the game, if that is not the match's.
    version: Option<GameKind>,
    /// That version's position, after so many moves.
    followed: Option<(Position, usize)>,
    spent: Duration,
}

impl Engine {
    pub fn new(query: Query) -> Self {
        Self { query, version: None, followed: None, spent: Duration::ZERO }
    }

    pub fn with_version(self, version: Option<GameKind>) -> Self {
        Self { version, ..self }
    }

    /// The position on the `table`, in its own version of the game.
    fn follow(&mut self, table: &Table) -> Result<Position, Failure> {
        let Some(version) = &self.version else { return Ok(table.position.clone()) };
        let (mut position, known) = match self.followed.take() {
            Some(followed) => followed,
            None => (version.open(table.start.clone())?, table.start_plies),
        };
        let differs = |why: &str| Failure::Forfeit(format!("has other rules: {why}"));
        for Played { turn, .. } in &table.moves[known..] {
            position.play(&turn.played).map_err(|error| match error.code {
                InputCode::IllegalMove => differs(&error.detail),
                _ => error.into(),
            })?;
        }
        if position.phase() != table.position.phase() {
            return Err(differs("by them it has no move to choose"));
        }
        self.followed = Some((position.clone(), table.moves.len()));
        Ok(position)
    }
}

impl Player for Engine {
    fn choose(&mut self, table: &Table, searcher: &mut Searcher) -> Result<Choice, Failure> {
        let position = self.follow(table)?;
        let query = self.query.seeded_with(table.seed, &position.game);
        let started = ThreadTime::now();
        let found = position.best_move(searcher, &query)?;
        self.spent += started.elapsed() * found.threads.max(1) as u32;
        let search = found.score.map(|score| (score, found.nodes));
        found.best_move.map(|chosen| Choice { chosen, search }).ok_or(Failure::Resigned)
    }

    fn end_game(&mut self) -> Duration {
        self.followed = None;
        std::mem::take(&mut self.spent)
    }
}
