//! Selection by a network's priors (PUCT): a move is tried in proportion to its prior, until its mean says more.

use super::tree::{Node, highest};

/// The weight of a prior. It grows slowly with a node's visits, so that a long search looks at more moves.
const EXPLORATION: f64 = 1.0;
const GROWTH: f64 = 0.4;
const VISITS_TO_GROW: f64 = 500.0;
/// A move that is yet to be tried counts as worse than its parent by up to this much.
const UNTRIED_PENALTY: f64 = 0.12;
/// In a report, a prior that is e times less than the greatest stands for a mean this much lower.
const REPORTED_PRIOR: f64 = 0.05;

/// The `eligible` child to try next, for the side whose rewards have this `sign`.
pub(super) fn best(
    (parent, sign): (&Node, f64),
    children: &[Node],
    random: u64,
    eligible: impl Fn(&Node) -> bool,
) -> Option<usize> {
    // A negative weight marks a last resort.
    let tried: f32 = children.iter().filter(|it| it.visits > 0).map(|it| it.weight.max(0.0)).sum();
    let visits = f64::from(parent.visits.max(1));
    let expected = sign * parent.total / visits;
    // A side that is losing with the moves it has tried has nothing to lose by another.
    let untried = expected - UNTRIED_PENALTY * f64::from(tried.sqrt()) * (1.0 + expected).min(1.0);
    let reach = (EXPLORATION + GROWTH * (visits / VISITS_TO_GROW).ln_1p()) * visits.sqrt();
    let merit = |child: &Node| {
        let visits = f64::from(child.visits);
        let mean = if child.visits > 0 { sign * child.total / visits } else { untried };
        mean + reach * f64::from(child.weight) / (visits + 1.0)
    };
    highest(children, random, merit, eligible)
}

/// The mean reward to report for a move of the root, whose own is `expected`. Most moves are never tried.
pub(super) fn mean(child: &Node, expected: f64, greatest_prior: f32) -> f64 {
    let odds = (child.weight / greatest_prior).max(f32::EPSILON);
    child.mean((expected + REPORTED_PRIOR * f64::from(odds.ln())).max(-1.0))
}
