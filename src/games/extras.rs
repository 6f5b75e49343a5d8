//! The fields that a game adds to requests, replies and records. A game declares each once, in its
//! profile, and the readers and the OpenAPI document follow from that.

use serde_json::{Map, Value};
use utoipa::openapi::Object;

use super::PROFILES;
use crate::input::form::JsonForm;
use crate::input::{Field, Fields, InputError};

/// Those fields, by name.
pub(crate) type Extras = Map<String, Value>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extra {
    pub name: &'static str,
    pub role: Role,
    pub description: &'static str,
    pub form: &'static dyn JsonForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A whole game as text, in place of `moves`.
    Text,
    /// What a position holds besides its board. Requests and records give it for the first position.
    Start,
    /// The outcome of luck that the mover has to play. A game that keeps its luck in such a field
    /// lists no moves of luck.
    Luck,
    /// A judgement of a finished game, which a caller may overrule. It applies after the moves.
    Ruling,
    /// What an unfinished position shows, and is ignored when it is posted back.
    Shown,
    /// A part of a finished game's `status`.
    Result,
}

/// The fields of every built-in game that have one of some roles. A request is read before its game is
/// known, so it takes them all, and a game then refuses those of the others.
#[derive(Clone, Copy)]
pub(crate) struct Declared(pub &'static [Role]);

impl Declared {
    pub fn fields(self) -> impl Iterator<Item = Extra> {
        let all = PROFILES.iter().flat_map(super::Profile::all_extras);
        all.filter(move |extra| self.0.contains(&extra.role))
    }
}

impl Field<Extras> for Declared {
    fn take(self, fields: &mut Fields, _: &'static str) -> Result<Extras, InputError> {
        let take = |Extra { name, role, form, .. }| {
            if role == Role::Shown {
                fields.ignore(&[name]);
                return None;
            }
            Some(fields.take(name, &form).transpose()?.map(|value| (name.to_owned(), value)))
        };
        // All are taken even after one is refused, so that the rest are not called unknown.
        self.fields().filter_map(take).collect::<Vec<_>>().into_iter().collect()
    }

    fn describe(self, object: &mut Object, _: &str, _: String) {
        for extra in self.fields().filter(|extra| extra.role != Role::Shown) {
            extra.form.describe(object, extra.name, extra.description.to_owned());
        }
    }
}

/// The fields of a JSON object.
pub(crate) fn extras(object: Value) -> Extras {
    if let Value::Object(fields) = object { fields } else { Extras::new() }
}
