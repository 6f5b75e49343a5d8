//! What the pool does about a job whose script will not stop: its request fails, its places go to other
//! jobs, and its thread is left to run only when a core is idle.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::job::Job;
use crate::games::script::watchdog::{Supervisor, supervise};
use crate::input::InputError;

/// One of a job's threads.
pub(super) struct JobThread {
    job: Arc<Job>,
    #[cfg(target_os = "linux")]
    id: libc::pid_t,
}

impl JobThread {
    /// Supervises the scripts of the calling thread, for as long as the result lives.
    pub fn enter(job: Arc<Job>) -> Arc<Self> {
        let thread = Arc::new(Self {
            job,
            #[cfg(target_os = "linux")]
            // SAFETY: it takes no argument, and cannot fail.
            id: unsafe { libc::gettid() },
        });
        supervise(Arc::<Self>::downgrade(&thread));
        thread
    }

    /// Keeps the thread to the idle time of one core, since a container's CPU quota counts idle time too.
    /// It cannot be undone, so a script's threads serve nothing else.
    fn demote(&self) {
        #[cfg(target_os = "linux")]
        // SAFETY: both structs are plain data for which zero is valid, and they outlive the calls. The
        // thread is still in its script, so the id is its own.
        unsafe {
            libc::sched_setscheduler(self.id, libc::SCHED_IDLE, &std::mem::zeroed());
            let mut cores: libc::cpu_set_t = std::mem::zeroed();
            libc::sched_getaffinity(self.id, size_of_val(&cores), &mut cores);
            let first = (0..libc::CPU_SETSIZE as usize).find(|&core| libc::CPU_ISSET(core, &cores));
            libc::CPU_ZERO(&mut cores);
            first.into_iter().for_each(|core| libc::CPU_SET(core, &mut cores));
            libc::sched_setaffinity(self.id, size_of_val(&cores), &cores);
        }
    }
}

impl Supervisor for JobThread {
    fn is_cancelled(&self) -> bool {
        self.job.abandoned.load(Relaxed)
    }

    fn overran(&self, error: InputError) {
        self.job.script.iter().for_each(|script| script.note_overrun(error.clone()));
    }

    fn give_up(&self, error: InputError) {
        self.job.give_up(error);
        self.demote();
    }
}
