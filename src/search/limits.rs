//! When a search must stop.

use std::time::Instant;

/// The greatest depth that any search is run to.
pub const MAX_DEPTH: u32 = 128;

/// When a search must stop. The first limit reached stops it; the default has none.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time to stop at.
    pub deadline: Option<Instant>,
    /// The most plies to look ahead.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
}

impl Limits {
    /// These limits, stopping at `deadline`.
    pub fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// These limits, looking `depth` plies ahead.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// These limits, visiting at most `nodes` positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// A `fraction` of what is left for a search that has `spent` some nodes. A count of nodes is shared
    /// in place of the time, so that the search repeats.
    pub(crate) fn share(self, fraction: f64, spent: u64) -> Self {
        if let Some(nodes) = self.nodes {
            return self.nodes(spent + (nodes.saturating_sub(spent) as f64 * fraction) as u64);
        }
        let now = Instant::now();
        let cut = |end: Instant| now + end.saturating_duration_since(now).mul_f64(fraction);
        Self { deadline: self.deadline.map(cut), ..self }
    }
}
