//! The clocks of a session's sides. A person's runs by the time of day, so that any replica can read it.
//! The engine's runs only while it thinks, and not while it waits for a worker or for someone to watch.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Session;
use super::session::StoredGame;
use crate::engine::bot::TimeControl;
use crate::games::Reason;
use crate::input::form::Strict;
use crate::input::{InputError, Or, Required, request};

const YEAR_MS: u64 = 365 * 86_400_000;
/// The engine shares its time out as if it had this many moves to make.
const MOVES_AHEAD: u64 = 25;
/// Kept back on each of its moves, since a search ends a little late.
const LAG_MS: u64 = 10;

request! {
    /// A clock for each side. They start after the first move.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct GameClock {
        /// What each side begins with.
        pub initial_ms: u64 = Required(1..=YEAR_MS, "each side's time, such as 300000 for five minutes"),
        /// What each move adds.
        pub increment_ms: u64 = Or(0..=YEAR_MS, 0),
        /// What each side has left, in a record or to give odds.
        pub remaining_ms: BTreeMap<String, u64> = Or(Strict(PhantomData), BTreeMap::new()),
    }
}

/// The clock that is running.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Running {
    side: String,
    /// Since when, in milliseconds from 1970, if it is a person's.
    since: Option<u64>,
}

/// The clocks, as of this reply.
#[derive(Serialize, ToSchema)]
pub(crate) struct ClockView {
    /// By side.
    remaining_ms: BTreeMap<String, u64>,
    /// The side whose clock is running.
    #[schema(required)]
    running: Option<String>,
}

pub(super) fn now_ms() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

impl StoredGame {
    /// When the clock that is running will run out, if it is a person's.
    pub(super) fn deadline(&self) -> Option<u64> {
        let Running { side, since } = self.running.as_ref()?;
        Some(since.as_ref()?.saturating_add(*self.record.clock.as_ref()?.remaining_ms.get(side)?))
    }

    /// Takes what the running clock has used by `now` off the record's time.
    pub(super) fn charge_until(&mut self, now: u64) {
        if let Some(Running { side, since: Some(since) }) = &mut self.running
            && let Some(left) =
                self.record.clock.as_mut().and_then(|it| it.remaining_ms.get_mut(side))
        {
            *left = left.saturating_sub(now.saturating_sub(*since));
            *since = now.max(*since);
        }
    }

    pub(super) fn clock_view(&mut self) -> Option<ClockView> {
        self.charge_until(now_ms());
        let running = self.running.as_ref().map(|it| it.side.clone());
        Some(ClockView { remaining_ms: self.record.clock.as_ref()?.remaining_ms.clone(), running })
    }
}

impl Session {
    pub(super) fn set_clock(&mut self, mut clock: GameClock) -> Result<(), InputError> {
        let sides = self.position.sides();
        let given = std::mem::take(&mut clock.remaining_ms);
        // A game that is resumed goes on as it was.
        self.stored.has_begun = !given.is_empty() && !self.record().history.is_empty();
        clock.remaining_ms =
            sides.iter().map(|&side| (side.to_owned(), clock.initial_ms)).collect();
        for (side, left) in given {
            let side = self.position.read_side("clock.remaining_ms", &side.into())?;
            clock.remaining_ms.insert(sides[side].to_owned(), left.min(YEAR_MS));
        }
        self.stored.record.clock = Some(clock);
        self.call_time();
        Ok(())
    }

    /// Stops the running clock as of `now`, and lets a side that has no time left lose.
    pub(super) fn stop_clock(&mut self, now: u64) {
        self.stored.charge_until(now);
        self.stored.running = None;
        self.call_time();
    }

    /// Starts the mover's clock, if one is to run.
    pub(super) fn start_clock(&mut self) {
        let side = self.position.mover();
        self.stored.running = self.time_left(side).map(|_| Running {
            side: self.position.sides()[side].to_owned(),
            since: (!self.is_engine_to_move()).then(now_ms),
        });
    }

    /// The time that the engine should take over the mover's move, if a clock is running.
    pub(super) fn time_for_move(&self) -> Option<u64> {
        let increment = self.record().clock.as_ref()?.increment_ms;
        let control = TimeControl {
            increment,
            ..TimeControl::sudden_death(self.time_left(self.position.mover())?)
        };
        let share = control.share(MOVES_AHEAD);
        Some(share.saturating_sub(LAG_MS).max(share / 4).max(1))
    }

    /// Takes the engine's thinking off the mover's clock.
    pub(super) fn spend(&mut self, time: Duration) {
        self.change_time(self.position.mover(), |left, _| {
            left.saturating_sub(time.as_millis() as u64)
        });
        self.call_time();
    }

    /// Notes that `side` is about to make a move of its own choice.
    pub(super) fn press_clock(&mut self, side: usize) {
        self.change_time(side, |left, increment| left.saturating_add(increment));
        self.stored.has_begun = self.record().clock.is_some();
    }

    /// Undoes the increment that a move of `side` earned, but never so that it loses on time.
    pub(super) fn take_increment_back(&mut self, side: usize) {
        let name = self.position.sides()[side];
        if let Some(GameClock { increment_ms, remaining_ms, .. }) = &mut self.stored.record.clock
            && let Some(left) = remaining_ms.get_mut(name).filter(|_| self.stored.has_begun)
        {
            *left = left.saturating_sub(*increment_ms).max((*left).min(1));
        }
    }

    /// What `side` has left, if its time counts now.
    fn time_left(&self, side: usize) -> Option<u64> {
        let counts = self.stored.has_begun
            && !self.position.is_over()
            && !self.position.retired.contains(&side);
        self.record()
            .clock
            .as_ref()
            .filter(|_| counts)?
            .remaining_ms
            .get(self.position.sides()[side])
            .copied()
    }

    fn change_time(&mut self, side: usize, change: impl FnOnce(u64, u64) -> u64) {
        if let Some((left, clock)) = self.time_left(side).zip(self.stored.record.clock.as_mut()) {
            clock
                .remaining_ms
                .insert(self.position.sides()[side].to_owned(), change(left, clock.increment_ms));
        }
    }

    fn call_time(&mut self) {
        for side in 0..self.position.sides().len() {
            if self.time_left(side) == Some(0) {
                self.concede(side, Reason::Timeout);
            }
        }
    }
}
