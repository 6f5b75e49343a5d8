//! A request's path and query as domain types, or else a problem.

use std::collections::HashMap;

use axum::extract::{FromRequestParts, Query, RawPathParams};
use axum::http::Uri;
use axum::http::request::Parts;

use super::app::App;
use super::problem::Problem;
use crate::engine::GameKind;
use crate::games::Export;
use crate::games::openapi::export_choices;
use crate::input::form::{FLAG, Form};
use crate::input::{InputError, quoted};
use crate::sessions::{SessionError, SessionId};

/// The path's parameter `name`. An application that nests the router may have one so named before it.
pub(super) async fn path_parameter(parts: &mut Parts, name: &str) -> Option<String> {
    let parameters = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    parameters.iter().filter(|&(key, _)| key == name).last().map(|(_, value)| value.to_owned())
}

pub(super) fn query_parameter(uri: &Uri, name: &str) -> Option<String> {
    Query::<HashMap<String, String>>::try_from_uri(uri).ok()?.remove(name)
}

impl FromRequestParts<App> for GameKind {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let name = path_parameter(parts, "game").await.unwrap_or_default();
        Ok(app.games.get().named(&name).map_err(|error| error.at(""))?.clone())
    }
}

impl FromRequestParts<App> for SessionId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let id = path_parameter(parts, "id").await.and_then(|id| Self::parse(&id));
        Ok(id.ok_or(SessionError::Unknown)?)
    }
}

/// The `format` of the path or the query, in lower case; `json` by default.
pub(super) struct Format(pub String);

impl Format {
    /// How to write `game` in this format.
    pub fn export(&self, game: &GameKind) -> Result<Export, Problem> {
        let refusal = || self.refusal(&format!("json, or {}", export_choices()));
        game.profile.export(&self.0).ok_or_else(refusal)
    }

    pub fn refusal(&self, choices: &str) -> Problem {
        let given = quoted(&self.0.as_str().into());
        InputError::invalid("format", format!("format must be {choices}, not {given}")).into()
    }
}

impl FromRequestParts<App> for Format {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let format =
            path_parameter(parts, "format").await.or_else(|| query_parameter(&parts.uri, "format"));
        Ok(Self(format.map_or("json".to_owned(), |format| format.to_lowercase())))
    }
}

/// The query's flag `name`, if it is there. With no value, it is on.
pub(super) fn query_flag(uri: &Uri, name: &str) -> Result<Option<bool>, InputError> {
    let read =
        |text: String| if text.is_empty() { Ok(true) } else { FLAG.read(text.into(), &name) };
    query_parameter(uri, name).map(read).transpose()
}
