//! A request's body as a declared type, or else a problem. It is admitted before it is read, and
//! again before it is parsed.

use std::io::Read;
use std::time::Duration;

use axum::body::{BodyDataStream, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, header};
use flate2::read::MultiGzDecoder;
use futures_util::StreamExt;
use serde_json::Value;

use super::app::App;
use super::context;
use super::problem::{Code, Problem};
use crate::engine::Clock;
use crate::engine::pool::memory::{self, Charge, LARGEST_REQUEST, UNCHARGED};
use crate::input;

pub(crate) const MAX_BODY_BYTES: usize = 1 << 20;
/// How long the rest of a refused body is read and thrown away.
const DISCARD_TIME: Duration = Duration::from_secs(2);
/// What a request with no body may need.
const LEAST_WORK_BYTES: usize = 128 << 10;
/// What each byte of a body may grow to. The worst is a game to review, at three bytes a move.
const GROWTH: usize = 512;

/// A JSON object, whatever the `Content-Type`, and the time that it arrived. No body is an empty object.
pub(super) struct Body<R>(pub R, pub Clock);

impl<R: input::Request + Send + 'static> FromRequest<App> for Body<R> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let clock = Clock::start(app.config.max_time_ms);
        let (head, body) = request.into_parts();
        let mut upload =
            Upload { chunks: body.into_data_stream(), bytes: Vec::new(), charge: None };
        if let Err(problem) = upload.receive(app).await {
            upload.discard(&head.headers);
            return Err(problem);
        }
        if is_gzip(&head.headers)? {
            upload.make_room(app, MAX_BODY_BYTES).await?;
            let packed = std::mem::take(&mut upload.bytes);
            upload.bytes = app.pool.offload(true, move || gunzip(&packed)).await??;
        }
        let Upload { bytes, charge, .. } = upload;
        memory::reserve((LEAST_WORK_BYTES + GROWTH * bytes.len()).min(LARGEST_REQUEST)).await?;
        drop(charge);
        let is_large = bytes.len() > UNCHARGED;
        let uri = head.uri;
        let catalogue = app.games.get();
        let read = move || Ok::<_, Problem>(context::read::<R>(parse(&bytes)?, &uri, &catalogue)?);
        Ok(Self(app.pool.offload(is_large, read).await??, clock))
    }
}

/// A body on its way in.
struct Upload {
    chunks: BodyDataStream,
    bytes: Vec<u8>,
    charge: Option<Charge>,
}

impl Upload {
    async fn receive(&mut self, app: &App) -> Result<(), Problem> {
        let announced = HttpBody::size_hint(&self.chunks).lower().try_into().unwrap_or(usize::MAX);
        check_size(announced)?;
        self.make_room(app, announced).await?;
        self.bytes.reserve_exact(announced);
        let patience = app.config.read_timeout();
        let reading = async {
            while let Some(chunk) = self.chunks.next().await {
                let chunk =
                    chunk.map_err(|_| Problem::new(Code::InvalidJson, "the body was cut off"))?;
                let size = self.bytes.len() + chunk.len();
                check_size(size)?;
                if size > announced.max(UNCHARGED) {
                    self.make_room(app, MAX_BODY_BYTES).await?;
                }
                self.bytes.extend_from_slice(&chunk);
            }
            Ok(())
        };
        tokio::time::timeout(patience, reading).await.map_err(|_| {
            Problem::new(Code::RequestTimeout, format!("the body took over {patience:?} to arrive"))
        })?
    }

    /// Makes sure that a body of `size` is paid for.
    async fn make_room(&mut self, app: &App, size: usize) -> Result<(), Problem> {
        let paid = self.charge.as_ref().map_or(UNCHARGED, |charge| charge.num_permits() << 10);
        if size > paid {
            self.charge = None;
            self.charge = Some(app.pool.budget.for_body(size).await?);
        }
        Ok(())
    }

    /// Many clients read no reply until they have sent everything, and would see only a reset connection.
    fn discard(self, headers: &HeaderMap) {
        let Self { mut chunks, bytes, .. } = self;
        let waits_for_leave = headers.contains_key(header::EXPECT) && bytes.is_empty();
        if !waits_for_leave {
            let reading = async move { while let Some(Ok(_)) = chunks.next().await {} };
            tokio::spawn(tokio::time::timeout(DISCARD_TIME, reading));
        }
    }
}

fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes <= MAX_BODY_BYTES {
        return Ok(());
    }
    let detail = format!("the body is over the limit of {MAX_BODY_BYTES} bytes");
    Err(Problem::new(Code::BodyTooLarge, detail))
}

fn is_gzip(headers: &HeaderMap) -> Result<bool, Problem> {
    let values = headers.get_all(header::CONTENT_ENCODING).iter();
    let values = values.map(|value| value.to_str().unwrap_or("?").to_lowercase());
    let values = values.collect::<Vec<_>>().join(",");
    let codings = values.split(',').map(str::trim);
    // Some clients put the body's character set here.
    let is_coding = |coding: &&str| !["", "identity", "utf-8", "utf8"].contains(coding);
    match codings.filter(is_coding).collect::<Vec<_>>()[..] {
        [] => Ok(false),
        ["gzip" | "x-gzip"] => Ok(true),
        _ => {
            let named = input::quoted(&values.as_str().into());
            let detail = format!("Content-Encoding {named} is not read; send gzip, or no encoding");
            Err(Problem::new(Code::UnsupportedEncoding, detail))
        }
    }
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    MultiGzDecoder::new(packed).take(MAX_BODY_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(
        |error| {
            Problem::new(
                Code::InvalidJson,
                format!("Content-Encoding says gzip, but the body is not: {error}"),
            )
        },
    )?;
    check_size(bytes.len()).map(|()| bytes)
}

fn parse(bytes: &[u8]) -> Result<Option<Value>, Problem> {
    let text = input::encoding::decode(bytes).map_err(Problem::internal)?;
    if text.trim_ascii().is_empty() {
        return Ok(None);
    }
    input::json::parse(text.as_bytes()).map(Some).map_err(|error| match error.to_string() {
        cause if cause.starts_with("recursion limit") => {
            Problem::new(Code::TooLarge, "the body is nested too deeply; the limit is 127 levels")
        }
        cause => Problem::new(Code::InvalidJson, format!("the body is not JSON: {cause}")),
    })
}
