//! A client's socket, with the two timeouts that hyper lacks. Its own timer, which runs from the end
//! of one request to the headers of the next, serves as the idle timeout.

mod probe;

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Sleep, sleep};

use self::probe::Probe;
pub(super) use self::probe::with_comments;
use super::Config;

/// hyper grows its buffer to suit the reads that it sees, and keeps it while the connection lasts.
const MAX_READ_BYTES: usize = 8000;

pub(super) struct Connection {
    stream: TcpStream,
    /// Set from a request's headers until its reply is ready.
    pub is_serving: Arc<AtomicBool>,
    /// Runs from the first byte of a request to the end of its headers.
    headers: Timer,
    /// Runs while the client takes nothing of what waits for it.
    stall: Timer,
    probe: Probe,
}

struct Timer {
    limit: Duration,
    running: Option<Pin<Box<Sleep>>>,
}

impl Timer {
    fn start(&mut self) {
        self.running.get_or_insert_with(|| Box::pin(sleep(self.limit)));
    }

    /// Never ready unless it has run out, and then with an error.
    fn poll<T>(&mut self, context: &mut Context) -> Poll<io::Result<T>> {
        let Some(running) = &mut self.running else { return Poll::Pending };
        running.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }
}

impl Connection {
    pub fn new(stream: TcpStream, config: &Config) -> Self {
        let _only_a_hint = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        {
            // Otherwise the kernel would take megabytes of an unread reply, out of the budget's sight,
            // and hold them for as long as the client cared to stay.
            let socket = socket2::SockRef::from(&stream);
            let _only_a_hint = socket.set_tcp_notsent_lowat(16 << 10);
            let _only_a_hint = socket.set_tcp_user_timeout(Some(config.write_timeout));
        }
        let [headers, stall] = [config.read_timeout(), config.write_timeout]
            .map(|limit| Timer { limit, running: None });
        Self { stream, is_serving: Arc::default(), headers, stall, probe: Probe::default() }
    }

    /// Notified when an event stream should send a comment, to find out if its client is still there.
    pub fn comment_due(&self) -> Arc<Notify> {
        self.probe.comment_due.clone()
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        let is_serving = this.is_serving.load(Relaxed);
        if is_serving {
            this.headers.running = None;
        }
        let mut part =
            ReadBuf::new(buffer.initialize_unfilled_to(buffer.remaining().min(MAX_READ_BYTES)));
        let Poll::Ready(read) = Pin::new(&mut this.stream).poll_read(context, &mut part) else {
            return this.headers.poll(context);
        };
        let count = part.filled().len();
        buffer.advance(count);
        if !is_serving {
            this.headers.start();
        }
        Poll::Ready(read)
    }
}

impl AsyncWrite for Connection {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffers: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let this = self.get_mut();
        this.headers.running = None;
        if this.probe.sent_ahead > 0 {
            let skipped = this.probe.sent_ahead.min(buffers.iter().map(|it| it.len()).sum());
            this.probe.sent_ahead -= skipped;
            return Poll::Ready(Ok(skipped));
        }
        let written = Pin::new(&mut this.stream).poll_write_vectored(context, buffers);
        if written.is_pending() {
            this.stall.start();
            return this.stall.poll(context);
        }
        this.stall.running = None;
        written
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    /// This makes hyper queue a reply's own bytes, and not copy them.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A socket has nothing to flush. But hyper calls this whenever it is woken and has written all that it
    /// has, which is when a probe is safe.
    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let Self { stream, is_serving, probe, .. } = self.get_mut();
        let _still_there = probe.poll_hang_up(context, stream, is_serving.load(Relaxed))?;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
