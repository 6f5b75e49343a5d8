//! A game in progress. It knows no store and no HTTP, so the terminal plays through it too.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::SessionError;
use super::dice::DiceCup;
use super::record::{EngineSettings, HistoryEntry, NOBODY, NewSession, RECORD_FORMAT, Record};
use super::replay::{replay, restored, uphold};
use crate::engine::level::{FULL_STRENGTH, fresh_seed};
use crate::engine::state::batch;
use crate::engine::{
    BestMove, Clock, GameKind, Position, Query, ReplayBudget, Review, Snapshot, Turn,
};
use crate::games::{Export, Setup, Transcript, schema};
use crate::input::{InputCode, InputError, Points};
use crate::search::{Searcher, Side};

/// The part of the time left that one move may take, since the engine may have to move again.
const MOVE_SHARE: f64 = 0.75;
/// How long past the cap an engine may go on to finish its turn.
const OVERTIME: Duration = Duration::from_millis(500);

/// All that there is to keep of a session's game.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Kept {
    pub record: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    cup: Option<DiceCup>,
    /// The last position of a finished game, which is then shown with no replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Value>,
}

/// A move just played.
#[derive(Serialize, ToSchema)]
pub(crate) struct Played {
    #[serde(flatten)]
    pub entry: HistoryEntry,
    /// What a client needs to animate it.
    #[schema(value_type = schema::MoveDetail)]
    pub move_detail: Value,
    /// For an engine move, the plies of lookahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The position after it.
    pub position: Snapshot,
}

/// What the engine needs to make a move.
pub(crate) struct Thinker<'a> {
    pub searcher: &'a mut Searcher,
    pub clock: Clock,
    pub watcher: &'a mut dyn FnMut(BestMove),
}

impl Thinker<'_> {
    /// The time for moves that come with the request, or that luck makes.
    pub fn budget(&mut self) -> ReplayBudget<'_> {
        ReplayBudget::new(self.searcher, None, self.clock)
    }
}

/// After an error a session may be half changed, so callers change a copy and keep it only on success.
pub(crate) struct Session {
    kept: Kept,
    position: Position,
    /// The moves made since it was started or restored.
    pub played: Vec<Played>,
}

impl Session {
    /// Sets the game up, as far as the first decision.
    pub fn start(
        game: &GameKind,
        mut request: NewSession,
        clock: Clock,
        budget: &mut ReplayBudget,
    ) -> Result<Self, SessionError> {
        request.check(game, clock)?;
        let _batch = batch();
        let NewSession { mut setup, dice_seed, engine, history, resigned, format, .. } = request;
        let (plays, mut query) = (engine.side(game)?, engine.query);
        let resigned = resigned.map(|side| game.profile.read_side("resigned", &side.into()));
        let cup = game.profile.has_luck().then(|| DiceCup::new(dice_seed)).transpose()?;
        if let Some(cup) = cup.as_ref().filter(|_| {
            game.profile.has_dice
                && setup.board.is_none()
                && setup.dice.is_none()
                && !setup.has_moves()
                && history.is_empty()
        }) {
            let dice = cup.opening_roll();
            setup
                .to_move
                .get_or_insert_with(|| game.profile.sides[usize::from(dice[1] > dice[0])].into());
            setup.dice = Some(dice.to_vec().into());
        }
        // A record's roll comes after its history.
        let dice = if history.is_empty() { None } else { game.take_dice(&mut setup)? };
        // So does its status.
        let status = if history.is_empty() { setup.status.clone() } else { setup.status.take() };
        let mut turns = Vec::new();
        let mut position = Position::replay(game, setup, Some(&mut turns), budget)?;
        let loser = position.declared.take().and_then(|resignation| Some(!resignation.winner?));
        check_length(turns.len())?;
        let Snapshot { board, to_move, rules, ko, passes, cube, .. } =
            turns.first().map_or(&position, |turn| &turn.before).snapshot();
        if !history.is_empty() {
            let pending = dice.or(position.dice());
            turns = replay(&mut position, &history, budget)?;
            position.roll_as_asked(pending)?;
        }
        let resigned = resigned.transpose()?.or(loser).filter(|_| !position.is_over());
        if let Some(side) = resigned {
            // A record without a status dates from when every resignation cost a single game.
            position.resign(side, format.is_some() && status.is_none());
        }
        let is_record = format.is_some() || !history.is_empty() || resigned.is_some();
        if let Some(stated) = status.filter(|_| is_record).and_then(|it| game.stated_ending(&it)) {
            uphold(&mut position, stated);
        }
        let scores = history
            .iter()
            .map(|entry| (entry.score, entry.nodes))
            .chain(std::iter::repeat((None, None)));
        let history = turns.into_iter().zip(scores).map(|(turn, (score, nodes))| HistoryEntry {
            score,
            nodes,
            ..entry(&turn.before, turn.played)
        });

        let plays = plays.unwrap_or(Some(if game.profile.has_dice {
            Side::Second
        } else {
            !position.to_move()
        }));
        query.level.get_or_insert(FULL_STRENGTH);
        query.seed.get_or_insert_with(fresh_seed);
        let record = Record {
            // Earlier releases can go on reading a game that has nothing new.
            format: if cube.is_some() { RECORD_FORMAT } else { 1 },
            game: game.profile.name.to_owned(),
            rules,
            board,
            to_move: to_move.map(str::to_owned),
            ko: ko.filter(|ko| !ko.is_null()),
            passes: passes.filter(|&passes| passes > 0),
            cube,
            history: history.collect(),
            dice: position.dice(),
            resigned: resigned.map(|side| position.side_name(side).to_owned()),
            status: None,
            engine: EngineSettings {
                plays: Some(plays.map_or(NOBODY, |side| position.side_name(side)).to_owned()),
                query,
            },
        };
        let mut session =
            Self { kept: Kept { record, cup, last: None }, position, played: Vec::new() };
        session.advance_to_decision(budget)?;
        Ok(session)
    }

    pub(super) fn restore(
        game: &GameKind,
        mut kept: Kept,
        budget: &mut ReplayBudget,
    ) -> Result<Self, SessionError> {
        let position = restored(game, &kept.record, budget).map_err(|error| {
            if error.code == InputCode::Interrupted {
                return error.into();
            }
            if !game.profile.is_scripted {
                return SessionError::Unreadable(error.to_string());
            }
            let detail = format!("this session does not replay on the game's script as it is now, and is kept until it does: {error}");
            InputError { detail, ..error }.into()
        })?;
        // The script may have gained luck since the session began.
        if game.profile.has_chances && kept.cup.is_none() {
            kept.cup = Some(DiceCup::new(None)?);
        }
        Ok(Self { kept, position, played: Vec::new() })
    }

    /// What is to be stored. A finished game takes its result along, so that nothing can change it later.
    pub(super) fn to_store(&self) -> Result<Kept, serde_json::Error> {
        let last = self.position.is_over().then(|| {
            serde_json::to_value(Snapshot { warnings: Vec::new(), ..self.position.snapshot() })
        });
        let mut kept = Kept { last: last.transpose()?, ..self.kept.clone() };
        kept.record.status = kept.last.as_ref().map(|last| last["status"].clone());
        Ok(kept)
    }

    pub fn record(&self) -> &Record {
        &self.kept.record
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn into_parts(self) -> (Record, Position) {
        (self.kept.record, self.position)
    }

    /// Each move so far, with the position that it was played in.
    pub fn turns(&self, budget: &mut ReplayBudget) -> Result<Vec<Turn>, InputError> {
        let _batch = batch();
        replay(&mut self.position.game.open(self.record().start())?, &self.record().history, budget)
    }

    /// The game as `export` writes it, with the notes of its `review` if there is one.
    pub fn transcript(&self, (_, write): Export, review: Option<&Review>) -> String {
        let Record { board, to_move, rules, history, engine, .. } = self.record();
        let engine_name = format!("minimaxd level {}", engine.query.level.unwrap_or(FULL_STRENGTH));
        let players = Side::BOTH
            .map(|side| (self.engine_side() == Some(side)).then_some(engine_name.as_str()));
        let moves = history.iter().map(|entry| &entry.r#move).collect();
        let start = (board, to_move.as_deref(), rules);
        let game = Transcript { players, ..Transcript::new(start, moves, self.position.ending()) };
        write(&match review {
            Some(review) => review.annotating(game),
            None => game,
        })
    }

    /// Takes in the settings that `changes` gives, and keeps the rest. It plays no move.
    pub fn adjust(&mut self, changes: &EngineSettings, clock: Clock) -> Result<(), SessionError> {
        Ok(self.kept.record.engine.merge(changes, &self.position.game, clock)?)
    }

    /// Plays the caller's move.
    pub fn play(&mut self, text: &Value, budget: &mut ReplayBudget) -> Result<(), SessionError> {
        self.check_in_progress()?;
        if self.is_engine_to_move() {
            return Err(SessionError::EngineToMove);
        }
        self.position.check_roll_in(text)?;
        if text.is_null() && !self.position.legal_moves().is_some_and(|all| all.contains(text)) {
            let detail = "move is required: one of the session's legal_moves";
            return Err(InputError::new(InputCode::MissingField, "move", detail).into());
        }
        self.make(text, None)?;
        self.advance_to_decision(budget)
    }

    /// Lets the engine move for as long as it is its turn. Its moves share the cap on the request's time.
    pub fn reply(&mut self, thinker: &mut Thinker) -> Result<(), SessionError> {
        let request = thinker.clock;
        let cap = Duration::from_millis(request.max_time_ms);
        let mut arrival = request.arrival;
        while self.is_engine_to_move() {
            let spent = arrival.duration_since(request.arrival);
            if spent > cap.saturating_add(OVERTIME) {
                let warning =
                    "the engine's turn outlasts the server's cap; post to engine-move for the rest";
                self.warn(vec![warning.to_owned()]);
                break;
            }
            let max_time_ms = cap.saturating_sub(spent).mul_f64(MOVE_SHARE).as_millis() as u64;
            self.search_and_move(Query::default(), Clock { arrival, max_time_ms }, thinker)?;
            arrival = Instant::now();
        }
        Ok(())
    }

    /// Shows `warnings` with the position. They are not stored.
    pub fn warn(&mut self, warnings: Vec<String>) {
        self.position.warnings.extend(warnings);
    }

    /// Restricts the engine's next move to some legal `moves`, which may have been `typed` as one string.
    pub fn restrict(
        &mut self,
        moves: &[Value],
        typed: Option<&str>,
        budget: &mut ReplayBudget,
    ) -> Result<(), SessionError> {
        self.check_in_progress()?;
        Ok(self.position.restrict(moves, typed, budget)?)
    }

    /// Lets the engine make one move for whoever is to move. `query` overrides its settings.
    pub fn engine_move(&mut self, query: Query, thinker: &mut Thinker) -> Result<(), SessionError> {
        self.check_in_progress()?;
        self.search_and_move(query, thinker.clock, thinker)
    }

    fn search_and_move(
        &mut self,
        query: Query,
        clock: Clock,
        thinker: &mut Thinker,
    ) -> Result<(), SessionError> {
        // Thinking aloud would give away a roll that is not final until the move is stored.
        let watcher = (!self.position.game.profile.has_luck())
            .then_some(&mut *thinker.watcher as &mut dyn FnMut(_));
        let found = self.position.think(
            thinker.searcher,
            &query.or(self.record().engine.query.capped(clock)),
            clock,
            watcher,
        )?;
        self.make(found.best_move.as_ref().ok_or(SessionError::GameOver)?, Some(&found))?;
        self.advance_to_decision(&mut thinker.budget())
    }

    /// Takes back a resignation, or else the caller's last move and all that followed it.
    pub fn undo(&mut self, budget: &mut ReplayBudget) -> Result<(), SessionError> {
        if self.kept.record.resigned.take().is_some() {
            self.position.declared = None;
            return Ok(());
        }
        let is_callers_choice = |turn: &Turn| {
            Some(turn.before.to_move()) != self.engine_side()
                && turn.before.forced_pass().is_none()
                && !turn.before.is_lucks_move()
                && !turn.before.is_over()
        };
        let mut turns = self.turns(budget)?;
        let index = turns.iter().rposition(is_callers_choice).ok_or(SessionError::NothingToUndo)?;
        let Kept { record, cup, .. } = &mut self.kept;
        let undone = record.history.split_off(index);
        if let Some(cup) = cup {
            cup.put_back(record.dice);
            undone.iter().skip(1).rev().for_each(|entry| cup.put_back(entry.dice));
        }
        self.position = turns.swap_remove(index).before;
        record.dice = self.position.dice();
        Ok(())
    }

    /// By default the caller's side gives up, or with no engine the side to move.
    pub fn resign(&mut self, side: Option<&Value>) -> Result<(), SessionError> {
        let stated =
            side.map(|side| self.position.game.profile.read_side("side", side)).transpose()?;
        self.check_in_progress()?;
        let side =
            stated.or(self.engine_side().map(|engine| !engine)).unwrap_or(self.position.to_move());
        self.position.resign(side, false);
        self.kept.record.resigned = Some(self.position.side_name(side).to_owned());
        Ok(())
    }

    fn check_in_progress(&self) -> Result<(), SessionError> {
        if self.position.is_over() { Err(SessionError::GameOver) } else { Ok(()) }
    }

    fn engine_side(&self) -> Option<Side> {
        side_named(&self.position, self.record().engine.plays.as_deref()?)
    }

    fn is_engine_to_move(&self) -> bool {
        self.engine_side() == Some(self.position.to_move()) && !self.position.is_over()
    }

    /// What luck plays, if it is to make a move of its own.
    fn lucks_move(&self) -> Option<Value> {
        let cup = self.kept.cup.as_ref().filter(|_| self.position.is_lucks_move())?;
        let details = self.position.legal_move_details()?;
        let odds = details.iter().map(|detail| detail["probability"].as_f64().unwrap_or(0.0));
        self.position.legal_moves()?.into_iter().nth(cup.pick(self.record().history.len(), odds))
    }

    /// Rolls the dice, and plays luck's moves and forced passes.
    fn advance_to_decision(&mut self, budget: &mut ReplayBudget) -> Result<(), SessionError> {
        let _batch = batch();
        while !self.position.is_over() {
            if let Some(outcome) = self.lucks_move() {
                budget.check().map_err(|error| error.at(""))?;
                self.make(&outcome, None)?;
                continue;
            }
            let Kept { record, cup, .. } = &mut self.kept;
            if let Some(cup) = cup.as_mut().filter(|_| self.position.awaits_dice()) {
                // Cube actions are not counted, so that they change no roll.
                let rolls = record.history.iter().filter(|entry| entry.dice.is_some()).count();
                self.position.roll(Some(cup.roll(rolls)));
                record.dice = self.position.dice();
            }
            let Some(pass) = self.position.forced_pass() else { break };
            self.make(&pass, None)?;
        }
        Ok(())
    }

    fn make(&mut self, text: &Value, found: Option<&BestMove>) -> Result<(), InputError> {
        check_length(self.record().history.len() + 1)?;
        let before = self.position.clone();
        let played = self.position.play(text)?;
        let move_detail = before.detail_of(&played);
        let (score, nodes) =
            (found.and_then(|found| found.score).map(Points), found.map(|found| found.nodes));
        let entry = HistoryEntry { score, nodes, ..entry(&before, played) };
        self.kept.record.history.push(entry.clone());
        self.kept.record.dice = None;
        self.played.push(Played {
            entry,
            move_detail,
            depth: found.map(|found| found.depth),
            position: self.position.snapshot(),
        });
        Ok(())
    }
}

fn check_length(moves: usize) -> Result<(), InputError> {
    let most = Setup::MAX_MOVES;
    if moves > most {
        let detail =
            format!("a game may have {most} moves; start a new session from this position");
        return Err(InputError::new(InputCode::TooLarge, "", detail));
    }
    Ok(())
}

fn entry(before: &Position, played: Value) -> HistoryEntry {
    HistoryEntry {
        side: before.mover_name().to_owned(),
        r#move: played,
        dice: before.dice(),
        score: None,
        nodes: None,
    }
}

fn side_named(position: &Position, name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| position.side_name(side) == name)
}
