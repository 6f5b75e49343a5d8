//! Time management within a move: whether to begin another depth.

use std::time::Duration;

use serde_json::Value;

/// The part of its share after which a search answers, if the best move has stood for long.
const STEADY_PART: f64 = 0.465;
/// What is added to that just after the best move changes. It fades with each depth that the move stands.
const CHANGED_PART: f64 = 0.93;
/// A score that falls by this many centipawns would double the time.
const DOUBLING_FALL: f64 = 100.0;

/// Spends less than a move's share of the clock where the choice is clear, and more where it is not.
pub(super) struct Pace {
    share: Duration,
    best: Option<Value>,
    /// The depths at which `best` has been found.
    steady: u32,
    /// A running mean of the earlier depths' scores.
    expected: Option<f64>,
}

impl Pace {
    pub fn new(share: Duration) -> Self {
        Self { share, best: None, steady: 0, expected: None }
    }

    /// Takes in a finished depth, and gives the time from `go` after which no other should begin.
    pub fn allowance(&mut self, best: &Value, score: f64) -> Duration {
        let has_stood = self.best.replace(best.clone()).as_ref() == Some(best);
        self.steady = if has_stood { self.steady + 1 } else { 1 };
        let expected = self.expected.unwrap_or(score);
        self.expected = Some(expected.midpoint(score));
        let worry = (1.0 + (expected - score) / DOUBLING_FALL).clamp(0.8, 1.6);
        self.share.mul_f64((STEADY_PART + CHANGED_PART / f64::from(self.steady)) * worry)
    }
}
