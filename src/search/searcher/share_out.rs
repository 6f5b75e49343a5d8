//! Work that falls into independent items, which threads take in turn.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ScopedJoinHandle};

use super::Searcher;
use super::threads::{Threads, helper_thread};

impl Searcher {
    /// The results of `work` on each of `items`, in order, as far as the first error. A helper starts
    /// with this searcher's limits, and an item that it is called away from is done again. The work
    /// itself gets no helpers.
    pub(crate) fn share_out<T: Sync, R: Send, E: Send>(
        &mut self,
        items: &[T],
        work: impl Fn(&mut Self, &T) -> Result<R, E> + Sync,
    ) -> Vec<Result<R, E>> {
        let mut own_threads = self.own_threads.take();
        let mut results = Vec::new();
        let mut done: Vec<_> = items.iter().map(|_| None).collect();
        if let Some(own_threads) = &mut own_threads {
            self.work_together(own_threads, items, &work, &mut done);
        }
        for (item, done) in items.iter().zip(done) {
            if results.last().is_some_and(Result::is_err) {
                break;
            }
            results.push(done.unwrap_or_else(|| work(self, item)));
        }
        self.own_threads = own_threads;
        results
    }

    fn work_together<T: Sync, R: Send, E: Send>(
        &mut self,
        own_threads: &mut Threads,
        items: &[T],
        work: &(impl Fn(&mut Self, &T) -> Result<R, E> + Sync),
        done: &mut [Option<Result<R, E>>],
    ) {
        let next = AtomicUsize::new(0);
        let running = AtomicUsize::new(1);
        let limits = self.limits;
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < items.len());
        let help = &|mut helper: Self| {
            helper.enter_thread();
            helper.begin(limits);
            let mut results = Vec::new();
            while let Some(index) = take() {
                let result = work(&mut helper, &items[index]);
                if helper.was_stopped {
                    break;
                }
                next.fetch_max(if result.is_err() { items.len() } else { 0 }, Relaxed);
                results.push((index, result));
            }
            let nodes = helper.total_nodes();
            running.fetch_sub(1, Relaxed);
            helper.retire();
            (results, nodes)
        };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            while let Some(index) = take() {
                for _ in running.load(Relaxed)..own_threads.limit.min(items.len() - index) {
                    let Some(helper) = self.host.helper() else { break };
                    let threads = running.fetch_add(1, Relaxed) + 1;
                    let Ok(thread) = helper_thread().spawn_scoped(scope, move || help(helper))
                    else {
                        break;
                    };
                    own_threads.most = own_threads.most.max(threads);
                    helpers.push(thread);
                }
                if done[index].insert(work(self, &items[index])).is_err() {
                    next.fetch_max(items.len(), Relaxed);
                }
            }
            for (results, nodes) in helpers.into_iter().flat_map(ScopedJoinHandle::join) {
                self.helpers_nodes += nodes;
                results.into_iter().for_each(|(index, result)| done[index] = Some(result));
            }
        });
    }
}
