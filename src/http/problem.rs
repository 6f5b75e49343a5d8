//! Every error, as RFC 9457 has it. Each kind is given its status here and nowhere else.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::pool::PoolError;
use crate::input::{InputCode, InputError};
use crate::sessions::SessionError;
use crate::sessions::store::StoreError;

pub(super) const CONTENT_TYPE: &str = "application/problem+json";

/// A stable name for the kind of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = ProblemCode)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    InvalidJson,
    Unauthorized,
    Forbidden,
    NotFound,
    UnknownGame,
    UnknownSession,
    MethodNotAllowed,
    RequestTimeout,
    StaleVersion,
    GameOver,
    EngineToMove,
    NothingToUndo,
    NotYourTurn,
    HiddenUntilOver,
    BodyTooLarge,
    UnsupportedEncoding,
    UnknownField,
    MissingField,
    InvalidValue,
    InvalidBoard,
    ImpossibleBoard,
    AmbiguousBoard,
    IllegalMove,
    TooLarge,
    ScriptFailed,
    RateLimited,
    Internal,
    Overloaded,
    TooManySessions,
    TooManyStreams,
    StoreUnavailable,
    ShuttingDown,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::InvalidJson => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound | Self::UnknownGame | Self::UnknownSession => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::StaleVersion
            | Self::GameOver
            | Self::EngineToMove
            | Self::NothingToUndo
            | Self::NotYourTurn
            | Self::HiddenUntilOver => StatusCode::CONFLICT,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedEncoding => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::UnknownField
            | Self::MissingField
            | Self::InvalidValue
            | Self::InvalidBoard
            | Self::ImpossibleBoard
            | Self::AmbiguousBoard
            | Self::IllegalMove
            | Self::TooLarge
            | Self::ScriptFailed => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded
            | Self::TooManySessions
            | Self::TooManyStreams
            | Self::StoreUnavailable
            | Self::ShuttingDown => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// An error.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// Always `about:blank`: `code` tells errors apart.
    r#type: &'static str,
    /// The status, in words.
    title: &'static str,
    status: u16,
    code: Code,
    /// The cause, and the remedy.
    detail: String,
    /// The path to the value at fault, such as `moves[3]` or `rules.rows`.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// With `impossible_board`, a stable name for why, such as `two_winners`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let status = code.status().as_u16();
        let title = code.status().canonical_reason().unwrap_or_default();
        Self {
            r#type: "about:blank",
            title,
            status,
            code,
            detail: detail.into(),
            field: None,
            reason: None,
        }
    }

    /// A fault of ours. The cause goes to the log and not to the client.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(
            Code::Internal,
            "the server failed; nothing was changed, and its log has the cause",
        )
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let mut response =
            (status, [(header::CONTENT_TYPE, CONTENT_TYPE)], Json(self)).into_response();
        let (name, value) = match status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                (header::RETRY_AFTER, "1")
            }
            StatusCode::UNSUPPORTED_MEDIA_TYPE => (header::ACCEPT_ENCODING, "gzip"),
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}

impl From<InputError> for Problem {
    fn from(InputError { code, field, detail, reason }: InputError) -> Self {
        let code = match code {
            InputCode::UnknownGame => Code::UnknownGame,
            InputCode::UnknownField => Code::UnknownField,
            InputCode::MissingField => Code::MissingField,
            InputCode::InvalidValue => Code::InvalidValue,
            InputCode::InvalidBoard => Code::InvalidBoard,
            InputCode::ImpossibleBoard => Code::ImpossibleBoard,
            InputCode::AmbiguousBoard => Code::AmbiguousBoard,
            InputCode::IllegalMove => Code::IllegalMove,
            InputCode::TooLarge => Code::TooLarge,
            InputCode::ScriptFailed => Code::ScriptFailed,
            InputCode::Interrupted => Code::Overloaded,
        };
        Self {
            field: Some(field).filter(|field| !field.is_empty()),
            reason,
            ..Self::new(code, detail)
        }
    }
}

impl From<PoolError> for Problem {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Full | PoolError::NoMemory => Self::new(
                Code::Overloaded,
                format!("{error}; try again shortly, or ask for less work"),
            ),
            PoolError::Panicked => Self::internal(error),
            PoolError::Script(error) => error.into(),
        }
    }
}

impl From<SessionError> for Problem {
    fn from(error: SessionError) -> Self {
        let code = match error {
            SessionError::Input(error) => return error.into(),
            SessionError::Pool(error) => return error.into(),
            SessionError::Unreadable(_) | SessionError::NoEntropy(_) => {
                return Self::internal(error);
            }
            SessionError::Unknown => Code::UnknownSession,
            SessionError::StaleVersion => Code::StaleVersion,
            SessionError::GameOver | SessionError::OutOfTime => Code::GameOver,
            SessionError::NotYourTurn => Code::NotYourTurn,
            SessionError::Forbidden(_) => Code::Forbidden,
            SessionError::HiddenUntilOver => Code::HiddenUntilOver,
            SessionError::AlreadyAsking => Code::RateLimited,
            SessionError::Stopping => Code::ShuttingDown,
            SessionError::EngineToMove => Code::EngineToMove,
            SessionError::NothingToUndo => Code::NothingToUndo,
            SessionError::Store(StoreError::Full) => Code::TooManySessions,
            SessionError::Store(_) => Code::StoreUnavailable,
        };
        Self {
            field: (code == Code::StaleVersion).then(|| "version".to_owned()),
            ..Self::new(code, error.to_string())
        }
    }
}
