//! A request's body as a declared type, or else a problem.

use std::borrow::Cow;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use axum::http::header;
use futures_util::StreamExt;
use serde_json::Value;

use super::app::App;
use super::context;
use super::problem::{Code, Problem};
use crate::engine::Clock;
use crate::engine::pool::offload;
use crate::input;

const MAX_BODY_BYTES: u64 = 1 << 20;
/// How long the rest of a refused body is read and thrown away.
const DISCARD_TIME: Duration = Duration::from_secs(2);
/// A larger body takes long enough to parse that it should not be done on an async thread.
const LARGE_BODY_BYTES: usize = 16 << 10;

/// A JSON object, whatever the `Content-Type`, and the time that it arrived. No body is an empty object.
pub(super) struct Body<R>(pub R, pub Clock);

impl<R: input::Request + Send + 'static> FromRequest<App> for Body<R> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let clock = Clock::start(app.config.max_time_ms);
        let (uri, catalogue) = (request.uri().clone(), app.catalogue.clone());
        let too_slow = |_| {
            Problem::new(
                Code::RequestTimeout,
                format!("the body took over {:?} to arrive", app.config.read_timeout),
            )
        };
        let bytes = tokio::time::timeout(app.config.read_timeout, receive(request))
            .await
            .map_err(too_slow)??;
        let is_large = bytes.len() > LARGE_BODY_BYTES;
        let read = move || Ok::<_, Problem>(context::read::<R>(parse(&bytes)?, &uri, &catalogue)?);
        Ok(Self(offload(is_large, read).await??, clock))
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
