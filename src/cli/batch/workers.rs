//! A parallel map over a stream, which keeps its order and reads only a little ahead.

use std::io;
use std::sync::mpsc::{self, RecvError};
use std::sync::{Arc, Mutex};
use std::thread;

/// For each worker, how many results may wait behind a slow one.
const BACKLOG: usize = 16;
const STACK_BYTES: usize = 8 << 20;

/// `work` done on each of `items`, by a thread for each of `states`. An error is a worker's panic.
///
/// The threads are not joined, since the reader may be waiting for input that never comes.
pub(super) fn map_in_order<T: Send + 'static, S: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    states: impl ExactSizeIterator<Item = S>,
    work: impl Fn(&mut S, T) -> R + Send + Sync + 'static,
) -> io::Result<impl Iterator<Item = Result<R, RecvError>>> {
    let (places, in_order) = mpsc::sync_channel(BACKLOG * states.len());
    let (jobs, queue) = mpsc::sync_channel::<(T, mpsc::SyncSender<R>)>(states.len());
    let shared = Arc::new((Mutex::new(queue), work));
    for mut state in states {
        let shared = shared.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let (queue, work) = &*shared;
            let next_job = || queue.lock().ok()?.recv().ok();
            while let Some((item, result)) = next_job() {
                let _unless_abandoned = result.send(work(&mut state, item));
            }
        })?;
    }
    thread::Builder::new().spawn(move || {
        for item in items {
            let (result, place) = mpsc::sync_channel(1);
            if places.send(place).is_err() || jobs.send((item, result)).is_err() {
                break;
            }
        }
    })?;
    Ok(in_order.into_iter().map(|place| place.recv()))
}
