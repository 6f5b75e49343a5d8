//! The games on offer.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use serde_json::Value;

use super::network::Attached;
use super::{Position, ReplayBudget};
use crate::games::model::{Model, WithLuck, WithoutLuck};
use crate::games::trained::Trained;
use crate::games::trainee::TwoSided;
use crate::games::{
    BUILT_IN, GeneralGame, Notation, Opened, Profile, ScoreUnit, Setup, Start, erase, general,
};
use crate::input::{InputCode, InputError, quoted};
use crate::learn::value::Task;
use crate::search::plan::Algorithm;
use crate::search::{Searchable, Stochastic};

type Factory = dyn Fn(&mut Start) -> Opened + Send + Sync;
/// Does a task of training from a first position.
type Trainee = dyn Fn(&mut Start, &mut Task) -> Result<(), InputError> + Send + Sync;

/// A set of games, to play through [`Position`] or to serve. The default one is empty.
#[derive(Clone, Default)]
pub struct Catalogue {
    games: Vec<GameKind>,
}

impl Catalogue {
    /// Tic-tac-toe, gomoku, Connect Four, Kalah, chess, backgammon and Go.
    pub fn builtin() -> Self {
        Self { games: BUILT_IN.iter().map(|game| GameKind::new(game.profile, game.open)).collect() }
    }

    /// Adds a game, whose first position `open` makes from what a caller sent.
    ///
    /// It is refused if its name is taken or cannot stand in a route, if its sides cannot be told
    /// apart, or if it cannot start with no board and no rules.
    pub fn add<P: Notation + Searchable>(
        &mut self,
        profile: Profile,
        open: impl Fn(&mut Start) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Result<(), InputError> {
        let score_unit = if P::MARGIN { ScoreUnit::Points } else { ScoreUnit::WinDistance };
        let profile = Profile { score_unit, ..profile };
        self.insert(GameKind::two_sided::<P, WithoutLuck>(profile, open))
    }

    /// Adds a game in which luck makes some of the moves, on the terms of [`Catalogue::add`].
    ///
    /// Its scores are expected results. Unless the profile sets `mistake`, that is 0.1, or 4 if a result
    /// can be more than 1. Where luck is to move, `to_move` is `chance`, so the board must tell whose turn it is.
    pub fn add_with_luck<P: Notation + Stochastic>(
        &mut self,
        profile: Profile,
        open: impl Fn(&mut Start) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Result<(), InputError> {
        let first = open(&mut Start::new(&profile, &Setup::default())?)?;
        let profile = profile.with_luck(first.max_result() > 1);
        self.insert(GameKind::two_sided::<P, WithLuck>(profile, open))
    }

    /// Adds a game of one to eight sides, which may have luck and hidden information, on the terms of
    /// [`Catalogue::add`]. Its board must tell whose turn it is.
    pub fn add_general<G: GeneralGame>(
        &mut self,
        profile: Profile,
        open: impl Fn(&mut Start) -> Result<G, InputError> + Send + Sync + 'static,
    ) -> Result<(), InputError> {
        let sides = profile.sides.check()?;
        let profile = profile.with_payoffs(G::HAS_LUCK, G::IS_HIDDEN);
        let open = Arc::new(open);
        let make = open.clone();
        let game = GameKind::new(profile, move |start| general::open(sides, start, &*make));
        self.insert(game.trainable(move |start, task| {
            open(start).map(|first| general::perform(sides, first, task))
        }))
    }

    /// Checks `setup` as a position of the game called `game`, and plays its moves.
    pub fn open(&self, game: &str, setup: Setup) -> Result<Position, InputError> {
        self.named(game)?.open(setup)
    }

    pub(crate) fn games(&self) -> &[GameKind] {
        &self.games
    }

    pub(crate) fn named(&self, name: &str) -> Result<&GameKind, InputError> {
        let is_named = |game: &&GameKind| game.profile.names().any(|known| known == name);
        self.games.iter().find(is_named).ok_or_else(|| {
            let names: Vec<_> = self.games.iter().map(|game| game.profile.name).collect();
            let name = quoted(&name.into());
            let names = names.join(", ");
            let detail = format!("there is no game {name}; the games are {names}");
            InputError::new(InputCode::UnknownGame, "game", detail)
        })
    }

    /// Puts a game that has been checked in place of any of the same name.
    pub(crate) fn replace(&mut self, game: GameKind) {
        match self.games.iter_mut().find(|old| old.profile.name == game.profile.name) {
            Some(old) => *old = game,
            None => self.games.push(game),
        }
    }

    pub(super) fn insert(&mut self, game: GameKind) -> Result<(), InputError> {
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_".contains(symbol);
        for name in game.profile.names() {
            let why = if self.named(name).is_ok() {
                "is taken by another game"
            } else if name.is_empty() || !name.chars().all(is_plain) {
                "must be made of letters, digits, hyphens and underscores"
            } else {
                continue;
            };
            return Err(InputError::invalid("name", format!("the name {name:?} {why}")));
        }
        if game.profile.sides.check()?.len() != 2 && !game.profile.has_payoffs {
            return Err(InputError::invalid(
                "sides",
                "this kind of game has two sides; for more or fewer, use add_general",
            ));
        }
        if let Err(error) = game.profile.example.parse::<Value>() {
            return Err(InputError::invalid(
                "example",
                format!("the example is not JSON: {error}"),
            ));
        }
        game.default_rules()?;
        self.games.push(game);
        Ok(())
    }
}

/// The games that a service offers, which change when a script is reloaded.
pub(crate) struct CurrentGames(RwLock<Arc<Catalogue>>);

impl CurrentGames {
    pub fn new(games: Catalogue) -> Self {
        Self(RwLock::new(Arc::new(games)))
    }

    pub fn get(&self) -> Arc<Catalogue> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, games: Catalogue) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(games);
    }
}

/// The name of a scripted game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ScriptName(&'static str);

/// A game, whatever the type of its positions.
#[derive(Clone)]
pub(crate) struct GameKind {
    pub profile: Arc<Profile>,
    /// Changes with the source of a script, and with a network.
    pub fingerprint: u64,
    factory: Arc<Factory>,
    pub(super) trainee: Option<Arc<Trainee>>,
    pub(super) attached: Option<Arc<Attached>>,
    default_rules: Arc<OnceLock<Value>>,
}

impl GameKind {
    pub fn new(
        profile: Profile,
        open: impl Fn(&mut Start) -> Opened + Send + Sync + 'static,
    ) -> Self {
        Self {
            profile: Arc::new(profile),
            fingerprint: 0,
            factory: Arc::new(open),
            trainee: None,
            attached: None,
            default_rules: Arc::default(),
        }
    }

    /// A game in Rust from outside this crate.
    fn two_sided<P: Model<Kind>, Kind: 'static>(
        profile: Profile,
        open: impl Fn(&mut Start) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self
    where
        Trained<P>: Model<Kind>,
    {
        let open = Arc::new(open);
        let make = open.clone();
        let game = Self::new(profile, move |start| {
            let first = make(start)?;
            let trained = Trained::new(&first, start, profile.score_unit.has_win_distances());
            Ok(trained.map_or_else(|| erase::<P, Kind>(first), erase::<_, Kind>))
        });
        game.trainable(move |start, task| {
            open(start).map(|first| task.run(&TwoSided::<P, Kind>::new(first)))
        })
    }

    pub(super) fn trainable(
        self,
        trainee: impl Fn(&mut Start, &mut Task) -> Result<(), InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { trainee: Some(Arc::new(trainee)), ..self }
    }

    /// Its options, with their defaults. A script was asked when it was added, and is not run again.
    pub fn default_rules(&self) -> Result<Value, InputError> {
        if let Some(rules) = self.default_rules.get() {
            return Ok(rules.clone());
        }
        let rules = self.open(Setup::default())?.snapshot().rules;
        Ok(self.default_rules.get_or_init(|| rules).clone())
    }

    pub fn open(&self, setup: Setup) -> Result<Position, InputError> {
        self.open_within(setup, &mut ReplayBudget::unlimited())
    }

    pub fn open_within(
        &self,
        setup: Setup,
        budget: &mut ReplayBudget,
    ) -> Result<Position, InputError> {
        Position::replay(self, setup, None, budget)
    }

    /// Whether so many `moves` can be played on an async thread.
    pub fn is_quick_to_replay(&self, moves: usize) -> bool {
        moves <= 64 && !self.profile.may_hang && !self.profile.may_be_slow_to_end
    }

    /// The script that its rules are, if they are one.
    pub fn script(&self) -> Option<ScriptName> {
        self.profile.may_hang.then_some(ScriptName(self.profile.name))
    }

    /// Checks a setup's board, turn and rules, and gives their position.
    pub(super) fn start(&self, setup: &Setup) -> Result<Position, InputError> {
        let mut start = Start::new(&self.profile, setup)?;
        start.network = self.attached.as_ref().map(|attached| attached.network.clone());
        let mut position = Position::new(self, (self.factory)(&mut start)?);
        if let Some(attached) = &self.attached {
            let Attached { profile, plain, .. } = &**attached;
            position.game.profile =
                if start.network.is_some() { profile } else { &plain.profile }.clone();
        }
        position.warnings = start.finish()?;
        Ok(position)
    }

    pub(super) fn check_algorithm(&self, algorithm: Algorithm) -> Result<(), InputError> {
        if self.profile.algorithms().contains(&algorithm) {
            return Ok(());
        }
        let names: Vec<_> = self.profile.algorithms().iter().map(|known| known.name()).collect();
        let detail = format!(
            "{} does not serve {}; use one of {}",
            algorithm.name(),
            self.profile.name,
            names.join(", ")
        );
        Err(InputError::invalid("algorithm", detail))
    }
}
