//! A game in progress. It knows no store and no HTTP, so the terminal plays through it too.

use std::ops::Not;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::SessionError;
use super::access::{Ids, Role};
use super::clock::Running;
use super::luck::Luck;
use super::record::{HistoryEntry, Record};
use super::replay::replay;
use crate::engine::level::FULL_STRENGTH;
use crate::engine::{BestMove, Clock, Position, Query, ReplayBudget, Review, Snapshot, Turn};
use crate::games::state::batch;
use crate::games::{Ending, Export, Extras, Profile, Reason, Setup, Transcript};
use crate::input::schema;
use crate::input::{InputCode, InputError, ShortNumber};
use crate::search::Searcher;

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
    /// Only a session with seats has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ids: Option<Ids>,
    /// The names of its sides, if it has seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_hidden: bool,
    /// Whether an engine is to move that no caller can ask to.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub awaits_engine: bool,
    /// Whether its clocks have started.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub has_begun: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub running: Option<Running>,
    /// Why the engine could not move, until the next change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trouble: Option<String>,
}

impl StoredGame {
    pub fn new(record: Record, luck: Option<Luck>) -> Self {
        Self {
            record,
            luck,
            last: None,
            ids: None,
            sides: Vec::new(),
            is_hidden: false,
            awaits_engine: false,
            has_begun: false,
            running: None,
            trouble: None,
        }
    }

    /// Whether it may change with no request. One of two open sides that has no seats or clock never does.
    pub fn is_driven(&self) -> bool {
        self.record.engine.plays.is_none()
            || self.record.clock.is_some()
            || self.is_hidden
            || self.awaits_engine
    }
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
    /// Starts any clock, and gives what is to be stored. A finished game takes its result along, so that
    /// nothing can change it later.
    pub(super) fn prepare_to_store(&mut self) -> Result<StoredGame, serde_json::Error> {
        self.start_clock();
        let has_seats = self.stored.ids.is_some();
        self.stored.awaits_engine = self.is_engine_to_move()
            && (has_seats || self.stored.is_hidden || !self.position.retired.is_empty());
        self.stored.sides =
            self.position.sides().iter().filter(|_| has_seats).map(|&it| it.to_owned()).collect();
        let last = self.position.is_over().then(|| {
            serde_json::to_value(Snapshot { warnings: Vec::new(), ..self.position.snapshot() })
        });
        let mut stored = StoredGame { last: last.transpose()?, ..self.stored.clone() };
        stored.record.status = stored.last.as_ref().map(|last| last["status"].clone());
        // Each viewer sees a last position of its own.
        stored.last.take_if(|_| self.stored.is_hidden);
        Ok(stored)
    }

    pub fn record(&self) -> &Record {
        &self.stored.record
    }

    pub fn position(&self) -> &Position {
        &self.position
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
        let Record { board, to_move, rules, extras, history, .. } = self.record();
        let name =
            |query: Query| format!("minimaxd level {}", query.level.unwrap_or(FULL_STRENGTH));
        let names = [0, 1].map(|side| self.engine_at(side).map(name));
        let players = names.each_ref().map(Option::as_deref);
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
            let is_conceded =
                |it: &Ending| matches!(it.reason, Reason::Resignation | Reason::Timeout);
            self.position.declared.take_if(|it| !is_conceded(it));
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
        // A refusal lists legal moves, which must come from what the mover knows.
        let known = self.position.seen_by(Some(self.position.mover()))?;
        let text = &if known.game.profile.is_hidden {
            known.into_owned().play(text)?
        } else {
            text.clone()
        };
        self.press_clock(self.position.mover());
        self.make(text, None, budget)?;
        self.advance_to_decision(budget)
    }

    /// Lets the engine move for as long as it is its turn. Its moves share the cap on the request's time.
    /// With seats, the driver makes them instead, one at a time.
    pub fn reply(&mut self, thinker: &mut Thinker) -> Result<(), SessionError> {
        let request = thinker.clock;
        let cap = Duration::from_millis(request.max_time_ms);
        let mut arrival = request.arrival;
        while self.is_engine_to_move() && self.stored.ids.is_none() {
            let spent = arrival.duration_since(request.arrival);
            if spent > cap.saturating_add(OVERTIME) {
                let remedy =
                    if self.stored.is_hidden { "read the session" } else { "post to engine-move" };
                self.warn(vec![format!(
                    "the engine's turn outlasts the server's cap; {remedy} for the rest"
                )]);
                break;
            }
            let engines = (self.position.sides().len() - self.people().count()).max(1);
            let max_time_ms =
                cap.saturating_sub(spent).mul_f64(MOVE_SHARE / engines as f64).as_millis() as u64;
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
        query.check(&self.position.game, thinker.clock)?;
        self.search_and_move(query, thinker.clock, thinker)
    }

    /// Lets the engine make one move, if it is to.
    pub(super) fn engine_step(&mut self, thinker: &mut Thinker) -> Result<(), SessionError> {
        if !self.is_engine_to_move() {
            return Ok(());
        }
        // No request waits for this move, so it can wait for a worker and then have all its time.
        thinker.searcher.claim_memory(None).map_err(|_| InputError::interrupted())?;
        self.search_and_move(Query::default(), Clock::start(thinker.clock.max_time_ms), thinker)
    }

    fn search_and_move(
        &mut self,
        query: Query,
        mut clock: Clock,
        thinker: &mut Thinker,
    ) -> Result<(), SessionError> {
        let side = self.position.mover();
        let query = query.or(self.engine_at(side).unwrap_or(self.record().engine.query));
        if let Some(time_ms) = self.time_for_move() {
            // Its clock starts once it has a worker.
            let cap = clock.arrival + Duration::from_millis(clock.max_time_ms);
            let _or_thinks_without_one = thinker.searcher.claim_memory(Some(cap));
            let left = cap.saturating_duration_since(Instant::now()).as_millis() as u64;
            clock = Clock::start(time_ms.min(left).max(1));
        }
        // Thinking aloud would give away what is hidden, or luck that is not final until the move is stored.
        let Profile { has_luck, is_hidden, .. } = *self.position.game.profile;
        let watcher =
            (!has_luck && !is_hidden).then_some(&mut *thinker.watcher as &mut dyn FnMut(_));
        let found = self.position.think(thinker.searcher, &query.capped(clock), clock, watcher)?;
        self.spend(clock.arrival.elapsed());
        if !self.position.is_over() {
            self.press_clock(side);
            self.make(
                found.best_move.as_ref().ok_or(SessionError::GameOver)?,
                Some(&found),
                &mut thinker.budget(),
            )?;
        }
        self.advance_to_decision(&mut thinker.budget())
    }

    /// Takes back a resignation, or else the caller's last move and all that followed it.
    pub fn undo(&mut self, budget: &mut ReplayBudget) -> Result<(), SessionError> {
        let record = &mut self.stored.record;
        if self.position.ending().is_some_and(|ending| ending.reason == Reason::Timeout) {
            return Err(SessionError::OutOfTime);
        }
        let has_time = |side: &mut String| {
            record.clock.as_ref().is_none_or(|it| it.remaining_ms.get(side) != Some(&0))
        };
        let returned = record.retired.pop_if(has_time).and_then(|_| self.position.retired.pop());
        if record.resigned.take().is_some() || returned.is_some() {
            // Of several sides, the rest may have played the game to its end.
            self.position.declared = None;
            return Ok(());
        }
        let is_choice = |Turn { before, .. }: &Turn| {
            before.automatic_move().is_none() && !before.is_lucks_move() && !before.is_over()
        };
        let is_callers_choice =
            |turn: &Turn| self.engine_at(turn.before.mover()).is_none() && is_choice(turn);
        let mut turns = self.turns(budget)?;
        let index = turns.iter().rposition(is_callers_choice).ok_or(SessionError::NothingToUndo)?;
        // The first move of a game earns no increment.
        let choices = turns.iter().enumerate().filter(|(_, turn)| is_choice(turn)).skip(1);
        choices
            .filter(|&(nth, _)| nth >= index)
            .for_each(|(_, turn)| self.take_increment_back(turn.before.mover()));
        let StoredGame { record, luck, .. } = &mut self.stored;
        let undone = record.history.split_off(index);
        if let Some(luck) = luck {
            luck.undone.extend(self.position.luck());
            luck.undone.extend(undone.iter().skip(1).rev().filter_map(|it| it.outcome().cloned()));
        }
        let retired = std::mem::take(&mut self.position.retired);
        self.position = turns.swap_remove(index).before;
        self.position.retired = retired;
        record.note_last_fields(&self.position);
        Ok(())
    }

    /// A seat gives up its own side. For the host it is by default its one person's, or else the side to move.
    pub fn resign(&mut self, side: Option<&Value>, role: Role) -> Result<(), SessionError> {
        let stated = side.map(|side| self.position.read_side("side", side)).transpose()?;
        let side = stated.or(self.viewer(role));
        if side.is_none() && self.stored.is_hidden {
            return Err(SessionError::Forbidden(
                "with hidden information, this id only watches; name a side",
            ));
        }
        let side = side.unwrap_or(self.position.mover());
        if role != Role::Host && role != Role::Seat(side) {
            return Err(SessionError::Forbidden("a seat may resign only its own side"));
        }
        self.check_in_progress()?;
        if self.position.retired.contains(&side)
            || (role != Role::Host && self.engine_at(side).is_some())
        {
            return Err(SessionError::Forbidden("the engine now plays this seat"));
        }
        self.concede(side, Reason::Resignation);
        Ok(())
    }

    pub(super) fn concede(&mut self, side: usize, reason: Reason) {
        self.concede_as(side, reason, false);
    }

    /// See [`Position::concede`]. Of two sides, none can give up a finished game.
    pub(super) fn concede_as(&mut self, side: usize, reason: Reason, is_single: bool) {
        let sides = self.position.sides();
        if sides.len() == 2 && self.position.is_over() {
            return;
        }
        self.position.concede(side, reason, is_single);
        let record = &mut self.stored.record;
        record.retired = self.position.retired.iter().map(|&side| sides[side].to_owned()).collect();
        record.resigned =
            (sides.len() == 2 && reason == Reason::Resignation).then(|| sides[side].to_owned());
    }

    fn check_in_progress(&self) -> Result<(), SessionError> {
        if self.position.is_over() { Err(SessionError::GameOver) } else { Ok(()) }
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
            let outcome =
                luck.as_mut().map(|luck| luck.draw(&self.position, turn)).transpose()?.flatten();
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
