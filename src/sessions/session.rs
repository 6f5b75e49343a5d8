//! A game in progress. It knows no store and no HTTP, so the terminal plays through it too.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::SessionError;
use super::luck::Luck;
use super::record::{EngineSettings, HistoryEntry, Record};
use super::replay::replay;
use crate::engine::level::FULL_STRENGTH;
use crate::engine::{BestMove, Clock, Position, Query, ReplayBudget, Review, Snapshot, Turn};
use crate::games::state::batch;
use crate::games::{Export, Extras, Setup, Transcript};
use crate::input::schema;
use crate::input::{InputCode, InputError, ShortNumber};
use crate::search::{Searcher, Side};

/// The part of the time left that one move may take, since the engine may have to move again.
const MOVE_SHARE: f64 = 0.75;
/// How long past the cap an engine may go on to finish its turn.
const OVERTIME: Duration = Duration::from_millis(500);

/// All that there is to keep of a session's game.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredGame {
    pub record: Record,
    #[serde(rename = "cup", skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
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
    pub(super) stored: StoredGame,
    pub(super) position: Position,
    /// The moves made since it was started or restored.
    pub played: Vec<Played>,
}

impl Session {
    /// What is to be stored. A finished game takes its result along, so that nothing can change it later.
    pub(super) fn to_store(&self) -> Result<StoredGame, serde_json::Error> {
        let last = self.position.is_over().then(|| {
            serde_json::to_value(Snapshot { warnings: Vec::new(), ..self.position.snapshot() })
        });
        let mut stored = StoredGame { last: last.transpose()?, ..self.stored.clone() };
        stored.record.status = stored.last.as_ref().map(|last| last["status"].clone());
        Ok(stored)
    }

    pub fn record(&self) -> &Record {
        &self.stored.record
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn into_parts(self) -> (Record, Position) {
        (self.stored.record, self.position)
    }

    /// Each move so far, with the position that it was played in.
    pub fn turns(&self, budget: &mut ReplayBudget) -> Result<Vec<Turn>, InputError> {
        let _batch = batch();
        replay(
            &mut self.position.game.open(self.record().start(&self.position.game.profile))?,
            &self.record().history,
            budget,
        )
    }

    /// The game as `export` writes it, with the notes of its `review` if there is one.
    pub fn transcript(&self, (_, write): Export, review: Option<&Review>) -> String {
        let Record { board, to_move, rules, extras, history, engine, .. } = self.record();
        let engine_name = format!("minimaxd level {}", engine.query.level.unwrap_or(FULL_STRENGTH));
        let players = Side::BOTH
            .map(|side| (self.engine_side() == Some(side)).then_some(engine_name.as_str()));
        let moves = history.iter().map(|entry| &entry.r#move).collect();
        let start = (board, to_move.as_deref(), rules);
        let game = Transcript {
            players,
            extras: extras.clone(),
            ..Transcript::new(start, moves, self.position.ending())
        };
        write(&match review {
            Some(review) => review.annotating(game),
            None => game,
        })
    }

    /// Takes in the settings that `changes` gives, and keeps the rest. It plays no move.
    pub fn adjust(&mut self, changes: &EngineSettings, clock: Clock) -> Result<(), SessionError> {
        Ok(self.stored.record.engine.merge(changes, &self.position.game, clock)?)
    }

    /// Puts the caller's `rulings` on a finished game in place of those that it has.
    pub fn overrule(
        &mut self,
        rulings: &Extras,
        budget: &mut ReplayBudget,
    ) -> Result<(), SessionError> {
        let profile = &self.position.game.profile;
        if let Some(field) = rulings.keys().find(|field| !profile.takes(field)) {
            let detail = format!("{} takes no {field}; leave it out", profile.name);
            return Err(InputError::invalid(field, detail).into());
        }
        if !rulings.is_empty() {
            self.position.set_last_fields(rulings, budget)?;
            self.position.declared.take_if(|_| self.stored.record.resigned.is_none());
            self.stored.record.note_last_fields(&self.position);
        }
        Ok(())
    }

    /// Plays the caller's move.
    pub fn play(&mut self, text: &Value, budget: &mut ReplayBudget) -> Result<(), SessionError> {
        self.check_in_progress()?;
        if self.is_engine_to_move() {
            return Err(SessionError::EngineToMove);
        }
        self.position.check_skips_nothing(text)?;
        if text.is_null() && !self.position.legal_moves().is_some_and(|all| all.contains(text)) {
            let detail = "move is required: one of the session's legal_moves";
            return Err(InputError::new(InputCode::MissingField, "move", detail).into());
        }
        self.make(text, None, budget)?;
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
        // Thinking aloud would give away luck that is not final until the move is stored.
        let watcher = (!self.position.game.profile.has_luck)
            .then_some(&mut *thinker.watcher as &mut dyn FnMut(_));
        let found = self.position.think(
            thinker.searcher,
            &query.or(self.record().engine.query.capped(clock)),
            clock,
            watcher,
        )?;
        self.make(
            found.best_move.as_ref().ok_or(SessionError::GameOver)?,
            Some(&found),
            &mut thinker.budget(),
        )?;
        self.advance_to_decision(&mut thinker.budget())
    }

    /// Takes back a resignation, or else the caller's last move and all that followed it.
    pub fn undo(&mut self, budget: &mut ReplayBudget) -> Result<(), SessionError> {
        if self.stored.record.resigned.take().is_some() {
            self.position.declared = None;
            return Ok(());
        }
        let is_callers_choice = |turn: &Turn| {
            Some(turn.before.to_move()) != self.engine_side()
                && turn.before.automatic_move().is_none()
                && !turn.before.is_lucks_move()
                && !turn.before.is_over()
        };
        let mut turns = self.turns(budget)?;
        let index = turns.iter().rposition(is_callers_choice).ok_or(SessionError::NothingToUndo)?;
        let StoredGame { record, luck, .. } = &mut self.stored;
        let undone = record.history.split_off(index);
        if let Some(luck) = luck {
            luck.undone.extend(self.position.luck());
            luck.undone.extend(undone.iter().skip(1).rev().filter_map(|it| it.outcome().cloned()));
        }
        self.position = turns.swap_remove(index).before;
        record.note_last_fields(&self.position);
        Ok(())
    }

    /// By default the caller's side gives up, or with no engine the side to move.
    pub fn resign(&mut self, side: Option<&Value>) -> Result<(), SessionError> {
        let stated =
            side.map(|side| self.position.game.profile.read_side("side", side)).transpose()?;
        self.check_in_progress()?;
        let side =
            stated.or(self.engine_side().map(|engine| !engine)).unwrap_or(self.position.to_move());
        self.position.resign(side.index(), false);
        self.stored.record.resigned = Some(self.position.side_name(side).to_owned());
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

    /// Plays luck's moves, and those that are no choice.
    pub(super) fn advance_to_decision(
        &mut self,
        budget: &mut ReplayBudget,
    ) -> Result<(), SessionError> {
        let _batch = batch();
        loop {
            let is_listed = self.position.is_lucks_move();
            let StoredGame { record, luck, .. } = &mut self.stored;
            // A move that came with no luck in its field is not counted, so that it changes none to come.
            let turn = record.history.iter().filter(|it| is_listed || !it.luck.is_empty()).count();
            let outcome = luck.as_mut().and_then(|luck| luck.draw(&self.position, turn));
            if !is_listed {
                self.position.set_luck(outcome.as_ref())?;
                record.note_last_fields(&self.position);
            }
            let next = if is_listed { outcome } else { self.position.automatic_move() };
            let Some(next) = next else { return Ok(()) };
            budget.check().map_err(|error| error.at(""))?;
            self.make(&next, None, budget)?;
        }
    }

    fn make(
        &mut self,
        text: &Value,
        found: Option<&BestMove>,
        budget: &mut ReplayBudget,
    ) -> Result<(), InputError> {
        check_length(self.record().history.len() + 1)?;
        let before = self.position.clone();
        let played = self.position.play(text)?;
        budget.prepare_ending(&self.position)?;
        let move_detail = before.detail_of(&played);
        let score = found.and_then(|found| found.score).map(ShortNumber);
        let nodes = found.map(|found| found.nodes);
        let entry = HistoryEntry { score, nodes, ..HistoryEntry::new(&before, played) };
        self.stored.record.history.push(entry.clone());
        self.stored.record.note_last_fields(&self.position);
        self.played.push(Played {
            entry,
            move_detail,
            depth: found.map(|found| found.depth),
            position: self.position.snapshot(),
        });
        Ok(())
    }
}

pub(super) fn check_length(moves: usize) -> Result<(), InputError> {
    let most = Setup::MAX_MOVES;
    if moves > most {
        let detail =
            format!("a game may have {most} moves; start a new session from this position");
        return Err(InputError::new(InputCode::TooLarge, "", detail));
    }
    Ok(())
}

fn side_named(position: &Position, name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| position.side_name(side) == name)
}
