//! Negotiates a reply's media type by `Accept`, as RFC 9110 has it in 12.5.1.

use std::convert::Infallible;

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use mediatype::{MediaType, MediaTypeList, ReadParams, names};

use super::app::App;
use super::reply::JSON;

/// How specific a range is that names its type outright.
const NAMED: u8 = 2;

/// Whether the client prefers `text/event-stream` to JSON.
pub(super) struct WantsEvents(pub bool);

impl FromRequestParts<App> for WantsEvents {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let events = preference(&parts.headers, "text/event-stream");
        Ok(Self(events.0 > 0.0 && events > preference(&parts.headers, JSON)))
    }
}

/// Tells caches that the reply may depend on `Accept`.
pub(super) async fn vary(mut response: Response) -> Response {
    response.headers_mut().append(header::VARY, header::ACCEPT.into());
    response
}

/// Labels a picture or a record as plain text for a client that prefers that. Some generated ones read no other text,
/// and name it beside the true type. Naming it beside a wildcard, as axios does in every request, is no preference.
pub(super) async fn offer_plain_text(request: Request, next: Next) -> Response {
    let asked = request.headers().clone();
    let mut response = next.run(request).await;
    let own = response.headers().get(header::CONTENT_TYPE).and_then(|own| own.to_str().ok());
    let own = preference(&asked, own.unwrap_or_default());
    let plain = preference(&asked, "text/plain");
    let is_preferred = plain.0 > 0.0 && plain.1 == NAMED && (plain.0 > own.0 || plain == own);
    if response.status().is_success() && is_preferred {
        let plain = HeaderValue::from_static("text/plain; charset=utf-8");
        response.headers_mut().insert(header::CONTENT_TYPE, plain);
    }
    response
}

/// The quality that the most specific matching range gives `offered`, and then how specific that range is.
fn preference(headers: &HeaderMap, offered: &str) -> (f32, u8) {
    let lines = headers.get_all(header::ACCEPT).iter().filter_map(|line| line.to_str().ok());
    let matched = lines.flat_map(MediaTypeList::new).flatten().filter_map(|range| {
        let offered = MediaType::parse(offered).ok()?;
        let specificity = match (range.ty, range.subty) {
            _ if range.essence() == offered.essence() => NAMED,
            (kind, subtype) if kind == offered.ty && subtype == names::_STAR => 1,
            (kind, subtype) if kind == names::_STAR && subtype == names::_STAR => 0,
            _ => return None,
        };
        let quality =
            range.get_param(names::Q).and_then(|quality| quality.unquoted_str().parse().ok());
        Some((quality.unwrap_or(1.0), specificity))
    });
    matched.max_by_key(|&(_, specificity)| specificity).unwrap_or_default()
}
