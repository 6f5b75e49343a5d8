//! What a job's threads share with each other, and with the request that waits for them.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use tokio::sync::SetOnce;

use super::lane::Place;
use super::lock;
use super::script_lane::{ScriptLane, Stuck};
use crate::input::InputError;

/// A thread's place among the workers, which can be taken from it.
pub(super) type WorkerPlace = Mutex<Option<Box<dyn Send>>>;

#[derive(Default)]
pub(super) struct Job {
    pub abandoned: AtomicBool,
    pub refused: AtomicBool,
    pub script: Option<Arc<ScriptLane>>,
    /// Why it was given up, if it was.
    pub failure: SetOnce<InputError>,
    pub lane_place: OnceLock<Arc<Place>>,
    worker_places: Mutex<Vec<Weak<WorkerPlace>>>,
    stuck: OnceLock<Option<Stuck>>,
}

impl Job {
    pub fn of(script: Option<Arc<ScriptLane>>) -> Arc<Self> {
        Arc::new(Self { script, ..Self::default() })
    }

    /// Keeps `place` until the result is dropped, or the job is given up.
    pub fn hold(&self, place: impl Send + 'static) -> Arc<WorkerPlace> {
        let held: Arc<WorkerPlace> = Arc::new(Mutex::new(Some(Box::new(place))));
        let mut places = lock(&self.worker_places);
        places.retain(|place| place.strong_count() > 0);
        places.push(Arc::downgrade(&held));
        held
    }

    /// Fails the request and frees the job's places, though some of its threads run on.
    pub fn give_up(&self, error: InputError) {
        self.abandoned.store(true, Relaxed);
        self.stuck.get_or_init(|| self.script.as_ref().map(ScriptLane::note_stuck));
        for place in lock(&self.worker_places).iter().filter_map(Weak::upgrade) {
            lock(&place).take();
        }
        self.lane_place.get().into_iter().for_each(|place| place.leave());
        drop(self.failure.set(error));
    }
}
