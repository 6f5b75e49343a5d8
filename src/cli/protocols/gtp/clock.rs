//! How long to think, under main time and byo-yomi.

use crate::cli::protocols::LONGEST_MOVE_MS;

/// Kept back on each move, for the pipe and the GUI.
const LAG_SECONDS: f64 = 0.1;
/// The main time is spread over a move for every three empty points, and at least this many.
const FEWEST_MOVES_LEFT: f64 = 15.0;

/// One side's clock, in seconds.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The time for each `period_stones` moves once the main time is gone.
    period: f64,
    period_stones: u32,
    /// What is left of the main time, or of a period in which `stones_left` must still be played.
    left: f64,
    stones_left: u32,
}

impl Clock {
    /// `None` for the settings that stand for no limit.
    pub fn new(main: f64, period: f64, stones: u32) -> Option<Self> {
        let is_unlimited = if period > 0.0 { stones == 0 } else { main <= 0.0 };
        let period_stones = if period > 0.0 { stones } else { 0 };
        let mut clock = Self { period, period_stones, left: main, stones_left: 0 };
        clock.spend(0.0);
        (!is_unlimited).then_some(clock)
    }

    /// The clock as the controller says that it stands. It may have sent no settings.
    pub fn corrected(clock: Option<Self>, left: f64, stones_left: u32) -> Self {
        let (period, period_stones) = clock.map_or((0.0, 0), |it| (it.period, it.period_stones));
        Self { period, period_stones, left, stones_left }
    }

    /// The time for a move, up to `most_ms` if the user has set that.
    pub fn budget_ms(self, empty_points: usize, most_ms: Option<u64>) -> u64 {
        let seconds = if self.stones_left > 0 {
            self.left / f64::from(self.stones_left)
        } else {
            let moves_left = (empty_points as f64 / 3.0).max(FEWEST_MOVES_LEFT);
            self.left / moves_left + self.period / f64::from(self.period_stones.max(1))
        };
        let share_ms = 1000.0 * (0.9 * seconds - LAG_SECONDS).max(0.25 * seconds);
        (share_ms.max(1.0) as u64).min(most_ms.unwrap_or(LONGEST_MOVE_MS))
    }

    /// Takes off the time of one move, as some controllers never send `time_left`.
    pub fn spend(&mut self, seconds: f64) {
        self.left -= seconds;
        let starts_period =
            if self.stones_left > 0 { self.stones_left == 1 } else { self.left <= 0.0 };
        self.stones_left = self.stones_left.saturating_sub(1);
        if starts_period && self.period_stones > 0 {
            // A move that overran the main time has used some of the first period.
            (self.left, self.stones_left) = (self.period + self.left.min(0.0), self.period_stones);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_never_runs_out() {
        assert!(Clock::new(0.0, 1.0, 0).is_none() && Clock::new(0.0, 0.0, 0).is_none());
        let spent = |mut clock: Clock, moves: usize| {
            let spend = |played| {
                let seconds =
                    clock.budget_ms(361_usize.saturating_sub(2 * played), None) as f64 / 1000.0;
                clock.spend(seconds + 0.01);
                seconds + 0.01
            };
            (0..moves).map(spend).sum::<f64>()
        };
        assert!((240.0..300.0).contains(&spent(Clock::new(300.0, 0.0, 0).unwrap(), 250)));
        assert!((50.0..60.0).contains(&spent(Clock::new(0.0, 30.0, 5).unwrap(), 10)));
        assert!((400.0..560.0).contains(&spent(Clock::new(60.0, 5.0, 1).unwrap(), 100)));
        assert_eq!(Clock::corrected(Clock::new(60.0, 30.0, 5), 4.0, 2).budget_ms(100, None), 1700);
    }

    #[test]
    fn a_clock_of_days_gives_a_move_half_a_minute_unless_the_user_asks_for_more() {
        let clocks = [
            Clock::new(0.0, 86_400.0, 1).unwrap(),
            Clock::new(1e300, 0.0, 0).unwrap(),
            Clock::corrected(None, 86_400.0, 0),
        ];
        for clock in clocks {
            assert_eq!(clock.budget_ms(361, None), 30_000);
            assert_eq!(clock.budget_ms(361, Some(90_000)), 90_000);
        }
    }
}
