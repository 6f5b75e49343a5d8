//! Shares the memory limit out, wherever the flags leave a size open.

use super::Config;
use crate::engine::pool::PoolSize;
use crate::engine::pool::memory::LARGEST_REQUEST;

const MB: usize = 1 << 20;
/// Even the hardest searches gain little from a larger table.
const MAX_DEFAULT_TABLE: usize = 512 * MB;
const MAX_DEFAULT_REQUESTS: usize = 256 * MB;
/// The program itself, and its connections in ordinary use.
const PROCESS: usize = 32 * MB;

#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub pool: PoolSize,
    /// For sessions kept in memory.
    pub session_bytes: usize,
}

impl Config {
    pub fn sizes(&self) -> Sizes {
        let cpus = std::thread::available_parallelism().map_or(1, usize::from);
        self.sizes_within(cpus, super::host::memory_limit("/".as_ref()))
    }

    fn sizes_within(&self, cpus: usize, limit: Option<usize>) -> Sizes {
        let bytes = |megabytes: u32| (megabytes as usize).saturating_mul(MB);
        let workers = self.workers.map_or(cpus, usize::from);
        let limit = limit.unwrap_or(workers.max(2) * MAX_DEFAULT_TABLE);
        let mut pool = PoolSize {
            workers,
            queue: self.queue.map_or(8 * workers, usize::from),
            default_threads: self.threads.into(),
            table_bytes: 0,
            request_bytes: self
                .request_memory_mb
                .map_or((limit / 4).clamp(8 * MB, MAX_DEFAULT_REQUESTS), bytes),
        };
        let session_bytes = self.session_memory_mb.map_or(limit / 8, bytes);
        // The largest request runs even where it is more than its share, so it must fit too.
        let requests = pool.request_bytes.max(LARGEST_REQUEST + pool.request_bytes / 4);
        let sessions = if self.redis_url.is_some() { 0 } else { session_bytes };
        let left = limit.saturating_sub(PROCESS + pool.threads() * MB + requests + sessions);
        let table = (left.clamp(limit / 8, limit / 2) / workers).clamp(MB, MAX_DEFAULT_TABLE);
        pool.table_bytes = 1 << self.table_mb.map_or(table, bytes).ilog2();
        Sizes { pool, session_bytes }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn the_defaults_fit_a_small_container_and_take_little_of_a_large_one() {
        for (cpus, limit, expected) in [
            (2, 256, [16, 64, 32]),
            (2, 512, [128, 128, 64]),
            (8, 16, [1, 8, 2]),
            (4, 65536, [512, 256, 8192]),
        ] {
            let Sizes { pool, session_bytes } =
                Config::parse_from(["serve"]).sizes_within(cpus, Some(limit * MB));
            assert_eq!(
                [pool.table_bytes, pool.request_bytes, session_bytes].map(|bytes| bytes / MB),
                expected
            );
        }
    }
}
