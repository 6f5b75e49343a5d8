//! Work that falls into independent items, which threads take in turn.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ScopedJoinHandle};

use super::Searcher;
use super::crew::helper_thread;

impl Searcher {
    /// The results of `work` on each of `items`, in order. A helper starts with this searcher's limits,
    /// and an item that it is called away from is done again. The work itself gets no helpers.
    pub(crate) fn share_out<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        work: impl Fn(&mut Self, &T) -> R + Sync,
    ) -> Vec<R> {
        let Some(mut crew) = self.crew.take() else {
            return items.iter().map(|item| work(self, item)).collect();
        };
        let (next, limits) = (AtomicUsize::new(0), self.limits);
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < items.len());
        let help = &|mut helper: Self| {
            helper.begin(limits);
            let mut done = Vec::new();
            while let Some(index) = take() {
                let result = work(&mut helper, &items[index]);
                if helper.was_stopped {
                    break;
                }
                done.push((index, result));
            }
            let nodes = helper.total_nodes();
            helper.retire();
            (done, nodes)
        };
        let mut results: Vec<_> = items.iter().map(|_| None).collect();
        thread::scope(|scope| {
            let mut helpers: Vec<ScopedJoinHandle<_>> = Vec::new();
            while let Some(index) = take() {
                let running = 1 + helpers.iter().filter(|helper| !helper.is_finished()).count();
                for threads in running + 1..=crew.limit.min(items.len() - index) {
                    let spawn =
                        |helper| helper_thread().spawn_scoped(scope, move || help(helper)).ok();
                    let Some(helper) = self.host.helper().and_then(spawn) else { break };
                    helpers.push(helper);
                    crew.most = crew.most.max(threads);
                }
                results[index] = Some(work(self, &items[index]));
            }
            for (done, nodes) in helpers.into_iter().flat_map(ScopedJoinHandle::join) {
                self.helpers_nodes += nodes;
                done.into_iter().for_each(|(index, result)| results[index] = Some(result));
            }
        });
        let finish = |(result, item): (Option<R>, _)| result.unwrap_or_else(|| work(self, item));
        let results = results.into_iter().zip(items).map(finish).collect();
        self.crew = Some(crew);
        results
    }
}
