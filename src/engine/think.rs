//! The best move and the analysis of a position.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::level::Level;
use super::{Analysis, BestMove, Clock, DEFAULT_TIME_MS, Position, Proven, Query, ScoredMove};
use crate::games::Refusal;
use crate::games::state::{Annotated, Found, Progress, ValuedMove, batch};
use crate::input::{InputCode, InputError};
use crate::search::plan::Plan;
use crate::search::{Job, Limits, Line, Outcome, Report, Searcher};

/// Told of the answer so far at each finished depth.
pub(crate) type Watcher<'a, T> = Option<&'a mut dyn FnMut(T)>;

impl Position {
    /// The move to play.
    pub fn best_move(
        &self,
        searcher: &mut Searcher,
        query: &Query,
    ) -> Result<BestMove, InputError> {
        self.think(searcher, query, Clock::local(query), None)
    }

    /// The legal moves with their values, best first: all of them, or the best `top`. It ignores `level`.
    pub fn analysis(
        &self,
        searcher: &mut Searcher,
        query: &Query,
        top: Option<usize>,
    ) -> Result<Analysis, InputError> {
        self.analyse(searcher, query, top, Clock::local(query), None)
    }

    /// Refuses a query that cannot be run on this position.
    pub(crate) fn check_searchable(&self, query: &Query, clock: Clock) -> Result<(), InputError> {
        query.check(&self.game, clock)?;
        if self.is_lucks_move() {
            let detail = "luck moves next, so there is nothing to choose; add its outcome to moves, or send a later board";
            return Err(InputError::invalid("moves", detail));
        }
        if let Some(field) = self.awaited_field() {
            let detail = format!(
                "{field} is required: a search needs the roll to play, such as \"{field}\": [3, 1]"
            );
            return Err(InputError::new(InputCode::MissingField, field, detail));
        }
        Ok(())
    }

    pub(crate) fn think(
        &self,
        searcher: &mut Searcher,
        query: &Query,
        clock: Clock,
        watcher: Watcher<BestMove>,
    ) -> Result<BestMove, InputError> {
        self.check_searchable(query, clock)?;
        let query = query.seeded();
        let seed = query.seed.filter(|_| query.is_weakened());
        let reply = |mut found: Found| {
            let chosen = found.lines.drain(..).next();
            self.best_move_reply(chosen, &found, seed, clock)
        };
        if self.is_over() {
            return reply(Report::game_over());
        }
        let plan = self.plan(&query, query.limits(clock, DEFAULT_TIME_MS));
        self.seen_by(Some(self.mover()))?.choose(searcher, &query, plan, reply, watcher)
    }

    /// Searches at the level of `query`. Below full strength, the one line left is the level's choice.
    pub(super) fn choose<T>(
        &self,
        searcher: &mut Searcher,
        query: &Query,
        mut plan: Plan<Value>,
        reply: impl Fn(Found) -> Result<T, InputError>,
        watcher: Watcher<T>,
    ) -> Result<T, InputError> {
        let level = Level::weakened(self, query);
        if let Some(level) = level {
            plan.lines = level.lines();
            plan.limits = level.restrict(plan.limits, &self.game);
        }
        let answer = |mut found: Found| {
            let _batch = batch();
            if let Some(level) = level {
                let choice = level.choose(self, &found.lines, plan)?;
                found.lines = found.lines.into_iter().skip(choice).take(1).collect();
            }
            reply(found)
        };
        self.answer(searcher, (plan, query), answer, watcher)
    }

    pub(crate) fn analyse(
        &self,
        searcher: &mut Searcher,
        query: &Query,
        top: Option<usize>,
        clock: Clock,
        watcher: Watcher<Analysis>,
    ) -> Result<Analysis, InputError> {
        self.check_searchable(query, clock)?;
        let query = &query.at_full_strength();
        let lines = top.unwrap_or(usize::MAX).max(1);
        let limits = query.limits(clock, DEFAULT_TIME_MS);
        let plan = Plan { lines, is_analysis: true, ..self.plan(query, limits) };
        // A textbook search uses nothing but the textbook's estimate.
        let has_owners = self.declared.is_none() && plan.algorithm.textbook().is_none();
        let ownership = has_owners.then(|| self.state.ownership()).flatten();
        let answer = |Report { lines, nodes, depth, stopped_by, playouts, threads }| {
            Ok(Analysis {
                moves: lines.into_iter().map(|valued| self.scored(valued)).collect(),
                ownership: ownership.clone(),
                nodes,
                playouts,
                threads,
                depth,
                stopped_by,
                elapsed_ms: clock.elapsed_ms(),
                position: self.snapshot(),
            })
        };
        if self.is_over() {
            return answer(Report::game_over());
        }
        self.seen_by(Some(self.mover()))?.answer(searcher, (plan, query), answer, watcher)
    }

    /// Searches, and words each finished depth and the end result with `answer`.
    fn answer<T>(
        &self,
        searcher: &mut Searcher,
        (plan, query): (Plan<Value>, &Query),
        answer: impl Fn(Found) -> Result<T, InputError>,
        watcher: Watcher<T>,
    ) -> Result<T, InputError> {
        // What a helper passed on after its script had failed is not to be trusted.
        let failure = Arc::new(OnceLock::<InputError>::new());
        let answer = |found| failure.get().cloned().map_or_else(|| answer(found), Err);
        let mut forward =
            watcher.map(|watcher| |found| answer(found).into_iter().for_each(&mut *watcher));
        let progress: Progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        let found = searcher.with_threads(
            query.thread_limit(),
            || Some(self.helpers_job(plan, failure.clone())),
            |searcher| self.state.search(searcher, plan, progress),
        )?;
        answer(found)
    }

    fn helpers_job(&self, plan: Plan<Value>, failure: Arc<OnceLock<InputError>>) -> Job {
        let position = self.clone();
        let plan = plan.among::<Value>(&[]);
        Arc::new(move |searcher, algorithm| {
            let plan = Plan { algorithm, ..plan.among(&position.only) };
            if let Err(error) = position.state.search(searcher, plan, None) {
                failure.get_or_init(|| error);
            }
        })
    }

    fn best_move_reply(
        &self,
        chosen: Option<ValuedMove>,
        found: &Found,
        seed: Option<u64>,
        clock: Clock,
    ) -> Result<BestMove, InputError> {
        let position = self.snapshot();
        let mut reply = BestMove {
            best_move: None,
            move_detail: None,
            score: None,
            nodes: found.nodes,
            playouts: found.playouts,
            threads: found.threads,
            visits: None,
            depth: found.depth,
            exact: true,
            outcome: Some(Proven { winner: position.status.winner, plies: Some(0) }),
            pv: Vec::new(),
            probabilities: None,
            stopped_by: found.stopped_by,
            elapsed_ms: clock.elapsed_ms(),
            seed,
            position,
            next: None,
        };
        if let Some(ScoredMove {
            chosen,
            move_detail,
            score,
            exact,
            outcome,
            pv,
            probabilities,
            visits,
        }) = chosen.map(|valued| self.scored(valued))
        {
            let mut next = self.clone();
            let next = match next.state.play(&chosen) {
                Ok(_) => (!self.state.is_observed()).then(|| next.snapshot()),
                Err(Refusal::Illegal(_)) => None,
                Err(Refusal::Failed(error)) => return Err(error),
            };
            let best_move = Some(chosen);
            let move_detail = Some(move_detail);
            let score = Some(score);
            reply = BestMove {
                best_move,
                move_detail,
                score,
                exact,
                outcome,
                pv,
                probabilities,
                visits,
                next,
                ..reply
            };
        }
        Ok(reply)
    }

    fn scored(&self, valued: ValuedMove) -> ScoredMove {
        let Line { first, continuation, score, exact, outcome, visits } = valued;
        let Annotated { text, detail, probabilities, .. } = first;
        let proven = |Outcome { winner, plies }| Proven {
            winner: winner.map(|side| self.sides()[side.index()]),
            plies,
        };
        let later = continuation.into_iter().map(|later| later.text);
        ScoredMove {
            pv: std::iter::once(text.clone()).chain(later).collect(),
            chosen: text,
            move_detail: detail,
            score,
            exact,
            outcome: outcome.map(proven),
            probabilities,
            visits,
        }
    }

    pub(super) fn plan(&self, query: &Query, limits: Limits) -> Plan<'_, Value> {
        Plan { only: &self.only, varies: query.varies(), ..query.plan(limits) }
    }
}
