//! Who plays each side of a session: a person, or the engine with some settings.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::openapi::schema::AnyOfBuilder;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::record::{EngineSettings, check_query};
use super::{Session, SessionError};
use crate::engine::level::{FULL_STRENGTH, fresh_seed};
use crate::engine::{Clock, Query};
use crate::games::NOBODY;
use crate::input::form::{Choice, Form, nested};
use crate::input::{InputError, quoted};

/// Who has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Player {
    Human,
    Engine,
}

const PLAYERS: Choice<Player> = Choice(&[("human", Player::Human), ("engine", Player::Engine)]);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Seat {
    Named(Player),
    /// The engine, with these settings in place of the session's.
    Engine(Query),
}

/// By the name of the side. One that is left out is the engine's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Seats(pub BTreeMap<String, Seat>);

pub(crate) struct SeatsForm;

impl Form for SeatsForm {
    type Read = Seats;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Seats, InputError> {
        let Value::Object(seats) = value else {
            let example = r#"{"X": "human", "O": {"level": 5}}"#;
            let detail =
                format!("{path} must be an object such as {example}, not {}", quoted(&value));
            return Err(InputError::invalid(path.to_string(), detail));
        };
        let read = |(side, seat): (String, Value)| {
            let path = format!("{path}.{side}");
            let seat = match seat {
                Value::Object(_) => Seat::Engine(nested().read(seat, &path)?),
                _ => Seat::Named(PLAYERS.read(seat, &path).map_err(|mut error| {
                    error.detail += r#"; or search fields such as {"level": 5}"#;
                    error
                })?),
            };
            Ok((side, seat))
        };
        seats.into_iter().map(read).collect::<Result<_, _>>().map(Seats)
    }

    fn schema(&self) -> RefOr<Schema> {
        let seat = AnyOfBuilder::new().item(PLAYERS.schema()).item(nested::<Query>().schema());
        let seat: RefOr<Schema> = seat.into();
        ObjectBuilder::new().additional_properties(Some(seat)).into()
    }
}

impl PartialSchema for Seats {
    fn schema() -> RefOr<Schema> {
        SeatsForm.schema()
    }
}

impl ToSchema for Seats {}

impl Session {
    /// The engine's settings for `side`, unless a person plays it.
    pub(super) fn engine_at(&self, side: usize) -> Option<Query> {
        let usual = self.record().engine.query;
        match self.seat_of(side) {
            Seat::Engine(own) => Some(own.or(usual)),
            Seat::Named(Player::Human) if !self.position.retired.contains(&side) => None,
            Seat::Named(_) => Some(usual),
        }
    }

    /// Whom `side` was given to, even if it has since resigned.
    fn seat_of(&self, side: usize) -> Seat {
        let record = self.record();
        let name = self.position.sides()[side];
        let named = |is_person| Seat::Named(if is_person { Player::Human } else { Player::Engine });
        match (&record.seats, &record.engine.plays) {
            (Some(Seats(seats)), _) => seats.get(name).copied().unwrap_or(named(false)),
            (None, Some(plays)) => named(plays != name),
            (None, None) => named(side == 0),
        }
    }

    /// The sides that were given to people.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.position.sides().len())
            .filter(|&side| self.seat_of(side) == Seat::Named(Player::Human))
    }

    /// The side of the only person.
    pub(super) fn lone_person(&self) -> Option<usize> {
        let mut people = self.people();
        people.next().filter(|_| people.next().is_none())
    }

    pub(super) fn is_engine_to_move(&self) -> bool {
        !self.position.is_over() && self.engine_at(self.position.mover()).is_some()
    }

    /// Takes in the settings and seats that are given, and keeps the rest. It plays no move.
    pub fn adjust(
        &mut self,
        engine: &EngineSettings,
        seats: Option<Seats>,
        clock: Clock,
    ) -> Result<(), SessionError> {
        let people: Vec<_> = self.people().collect();
        if seats.is_some() && self.record().seats.is_none() {
            let detail = "a session has seats only if it was created with them; use engine.plays";
            return Err(InputError::invalid("seats", detail).into());
        }
        self.seat(engine, seats, clock)?;
        if self.stored.is_hidden && !self.people().eq(people) {
            return Err(SessionError::Forbidden(
                "with hidden information, seats cannot change hands",
            ));
        }
        Ok(())
    }

    pub(super) fn seat(
        &mut self,
        engine: &EngineSettings,
        seats: Option<Seats>,
        clock: Clock,
    ) -> Result<(), InputError> {
        let Self { position, stored, .. } = self;
        let record = &mut stored.record;
        if seats.is_some() && engine.plays.is_some() {
            return Err(InputError::invalid(
                "engine.plays",
                "seats says who plays each side; leave engine.plays out",
            ));
        }
        check_query("engine", engine.query, &position.game, clock)?;
        let (new, old) = (engine.query, record.engine.query);
        record.engine.query = Query {
            time_ms: new.time_ms.or(old.time_ms),
            depth: new.depth.or(old.depth),
            max_nodes: new.max_nodes.or(old.max_nodes),
            ..new.or(old)
        };
        if record.engine.query.level.is_some_and(|level| level < FULL_STRENGTH) {
            record.engine.query.seed.get_or_insert_with(fresh_seed);
        }

        let mut named = Vec::new();
        for (name, seat) in seats.into_iter().flat_map(|seats| seats.0) {
            let side = position.sides()[position.read_side("seats", &name.into())?];
            if named.contains(&side) {
                return Err(InputError::invalid("seats", format!("seats names {side} twice")));
            }
            named.push(side);
            if let Seat::Engine(query) = seat {
                check_query(&format!("seats.{side}"), query, &position.game, clock)?;
            }
            record.seats.get_or_insert_default().0.insert(side.to_owned(), seat);
        }

        let Some(plays) = &engine.plays else { return Ok(()) };
        let plays = if plays.trim().eq_ignore_ascii_case(NOBODY) {
            NOBODY
        } else {
            position.sides()[position.read_side("engine.plays", &plays.as_str().into()).map_err(
                |mut error| {
                    error.detail += "; or \"none\" for no engine";
                    error
                },
            )?]
        };
        match &mut record.seats {
            Some(Seats(seats)) => {
                let seat = |side: &str| {
                    Seat::Named(if side == plays { Player::Engine } else { Player::Human })
                };
                *seats =
                    position.sides().iter().map(|&side| (side.to_owned(), seat(side))).collect();
            }
            None => record.engine.plays = Some(plays.to_owned()),
        }
        Ok(())
    }
}
