//! Tells a client that has hung up from one that has only closed its sending half.
//!
//! Both send a FIN, but only a closed socket answers data with a reset. So after a FIN the server sends
//! something that leaves the reply as it is: the next byte of the status line, or in an event stream a
//! comment. A 1xx response would do too, but HTTP/1.0 has none, and some clients take it for the reply.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header;
use axum::response::Response;
use futures_util::{FutureExt, StreamExt, stream};
use tokio::io::{Interest, ReadBuf, Ready};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Sleep, sleep};

/// How every reply begins.
const STATUS_LINE_START: &[u8] = b"HTTP/1.";
/// A reply that is ready within this time needs no probe.
const FIRST_PAUSE: Duration = Duration::from_millis(20);
/// A FIN that comes behind unread input wakes nobody, so it is looked for this often.
const UNREAD_PAUSE: Duration = Duration::from_millis(250);
/// Pauses grow by this factor, so that the few bytes last for a long search.
const BACKOFF: u32 = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(super) struct Probe {
    /// Once the input may have ended, the wait for the next probe, and its length.
    pause: Option<(Pin<Box<Sleep>>, Duration)>,
    /// How many bytes of the next reply the client already has.
    pub sent_ahead: usize,
    /// Asks an event stream for a comment.
    pub comment_due: Arc<Notify>,
}

impl Probe {
    /// Never ready unless the client has gone. No earlier output may be waiting to be written.
    pub fn poll_hang_up(
        &mut self,
        context: &mut Context,
        stream: &TcpStream,
        is_before_reply: bool,
    ) -> Poll<io::Result<()>> {
        loop {
            let Some((timer, length)) = &mut self.pause else {
                let unread = ready!(stream.poll_peek(context, &mut ReadBuf::new(&mut [0])))?;
                let length = if unread == 0 { FIRST_PAUSE } else { UNREAD_PAUSE };
                self.pause = Some((Box::pin(sleep(length)), length));
                continue;
            };
            ready!(timer.as_mut().poll(context));
            if let Some(reset) = stream.take_error()? {
                return Poll::Ready(Err(reset));
            }
            let readiness = stream.ready(Interest::READABLE).now_or_never().transpose()?;
            if !readiness.is_some_and(Ready::is_read_closed) {
                self.pause = None;
                continue;
            }
            if !is_before_reply {
                self.comment_due.notify_one();
            } else if let Some(&byte) = STATUS_LINE_START.get(self.sent_ahead) {
                // After a reset, the write of the reply fails too.
                self.sent_ahead += stream.try_write(&[byte]).unwrap_or(0);
            }
            *length = LONGEST_PAUSE.min(*length * BACKOFF);
            timer.set(sleep(*length));
        }
    }
}

/// If `response` is an event stream, adds a comment to it whenever one is `due`.
pub(in crate::http) fn with_comments(response: Response, due: Arc<Notify>) -> Response {
    if response.headers().get(header::CONTENT_TYPE).is_none_or(|own| own != "text/event-stream") {
        return response;
    }
    response.map(|body| {
        Body::from_stream(stream::unfold(
            (body.into_data_stream(), due),
            async |(mut body, due)| {
                // An event's pieces are all ready at once, so a comment never falls among them.
                let next = tokio::select! {
                    biased;
                    piece = body.next() => piece?,
                    () = due.notified() => Ok(Bytes::from_static(b":\n\n")),
                };
                Some((next, (body, due)))
            },
        ))
    })
}
