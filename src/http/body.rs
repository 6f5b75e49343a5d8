//! Extractors: a request's body, path and query as domain types, or else a problem.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::header;
use axum::http::request::Parts;
use futures_util::StreamExt;
use serde_json::Value;

use super::app::App;
use super::problem::{Code, Problem};
use crate::engine::Clock;
use crate::engine::catalogue::GameKind;
use crate::engine::pool::offload;
use crate::games::{Fields, InputError, quoted};
use crate::sessions::{SessionError, SessionId};

const MAX_BODY_BYTES: u64 = 1 << 20;
/// How long the rest of a refused body is read and thrown away.
const DISCARD_TIME: Duration = Duration::from_secs(2);
/// A larger body takes long enough to parse that it should not be done on an async thread.
const LARGE_BODY_BYTES: usize = 16 << 10;

/// A JSON object, whatever the `Content-Type`, and the time that it arrived. No body is an empty object.
pub(super) struct Body {
    pub fields: Fields,
    pub clock: Clock,
}

impl Body {
    /// Reads the whole body with `read`, which is also given the cap on time, and refuses any other field.
    pub fn read<T>(
        mut self,
        read: impl FnOnce(&mut Fields, u64) -> Result<T, InputError>,
    ) -> Result<(T, Clock), Problem> {
        let request = read(&mut self.fields, self.clock.max_time_ms)?;
        self.fields.finish()?;
        Ok((request, self.clock))
    }
}

impl FromRequest<App> for Body {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let clock = Clock::start(app.config.max_time_ms);
        let too_slow = |_| {
            Problem::new(
                Code::RequestTimeout,
                format!("the body took over {:?} to arrive", app.config.read_timeout),
            )
        };
        let bytes = tokio::time::timeout(app.config.read_timeout, receive(request))
            .await
            .map_err(too_slow)??;
        let json = offload(bytes.len() > LARGE_BODY_BYTES, move || parse(&bytes)).await??;
        Ok(Self { fields: Fields::new("", json)?, clock })
    }
}

async fn receive(request: Request) -> Result<Vec<u8>, Problem> {
    let waits_for_leave = request.headers().contains_key(header::EXPECT);
    let mut chunks = request.into_body().into_data_stream();
    let (announced, mut bytes) = (HttpBody::size_hint(&chunks).lower(), Vec::new());
    while announced.max(bytes.len() as u64) <= MAX_BODY_BYTES {
        let Some(chunk) = chunks.next().await else { return Ok(bytes) };
        bytes.extend_from_slice(
            &chunk.map_err(|_| Problem::new(Code::InvalidJson, "the body was cut off"))?,
        );
    }
    if !(waits_for_leave && bytes.is_empty()) {
        // Many clients read no reply until they have sent everything, and would see only a reset connection.
        tokio::spawn(tokio::time::timeout(DISCARD_TIME, async move {
            while let Some(Ok(_)) = chunks.next().await {}
        }));
    }
    Err(Problem::new(
        Code::BodyTooLarge,
        format!("the body is over the limit of {MAX_BODY_BYTES} bytes"),
    ))
}

fn parse(bytes: &[u8]) -> Result<Option<Value>, Problem> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        Cow::Owned(
            String::from_utf16_lossy(
                &bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>(),
            )
            .into_bytes(),
        )
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Cow::Borrowed(rest),
    };
    if text.trim_ascii().is_empty() {
        return Ok(None);
    }
    serde_json::from_slice(&text).map_err(|error| match error.to_string() {
        cause if cause.starts_with("recursion limit") => {
            Problem::new(Code::TooLarge, "the body is nested too deeply; the limit is 127 levels")
        }
        cause => Problem::new(Code::InvalidJson, format!("the body is not JSON: {cause}")),
    })
}

/// The one parameter of the route's path; empty if it is not text.
async fn path_parameter(parts: &mut Parts) -> String {
    Path::from_request_parts(parts, &()).await.map(|Path(text)| text).unwrap_or_default()
}

impl FromRequestParts<App> for &'static GameKind {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        Ok(GameKind::named(&path_parameter(parts).await).map_err(|error| error.at(""))?)
    }
}

impl FromRequestParts<App> for SessionId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        Ok(Self::parse(&path_parameter(parts).await).ok_or(SessionError::Unknown)?)
    }
}

/// The query's `format`, in lower case; `json` by default.
pub(super) struct Format(pub String);

impl Format {
    pub fn refusal(&self, choices: &str) -> Problem {
        InputError::invalid(
            "format",
            format!("format must be {choices}, not {}", quoted(&self.0.as_str().into())),
        )
        .into()
    }
}

impl FromRequestParts<App> for Format {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let query = Query::<HashMap<String, String>>::try_from_uri(&parts.uri)
            .map(|Query(query)| query)
            .unwrap_or_default();
        Ok(Self(query.get("format").map_or("json".to_owned(), |format| format.to_lowercase())))
    }
}
