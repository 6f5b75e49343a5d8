//! How long to think, on one side's clock.

/// The most of the clock that one move may take.
const MOST_OF_CLOCK: f64 = 0.75;

/// Times are in milliseconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct TimeControl {
    pub left: u64,
    /// The moves that `left` is for, or 0 if it is for the rest of the game.
    pub moves_to_go: u64,
    pub increment: u64,
    /// Byo-yomi: once `left` is gone, each `period_moves` moves get `period`.
    pub period: u64,
    pub period_moves: u64,
}

impl TimeControl {
    pub fn sudden_death(left: u64) -> Self {
        Self { left, ..Self::default() }
    }

    /// The time for a move, if the game is expected to last `moves_ahead` more: an even share of the
    /// clock and most of what each move adds, but never so much as to risk the flag.
    pub fn share(self, moves_ahead: u64) -> u64 {
        let most = |time: u64| (MOST_OF_CLOCK * time as f64) as u64;
        let (moves, overtime) = match self.moves_to_go {
            0 => (moves_ahead, self.period.checked_div(self.period_moves).unwrap_or(0)),
            moves => (moves.min(moves_ahead), 0),
        };
        let share = (self.left / moves.max(1)).saturating_add(most(self.increment));
        share.min(most(self.left)).saturating_add(most(overtime))
    }

    /// Takes off the time of one move, for a GUI that does not say what is left.
    pub fn spend(&mut self, time: u64) {
        let overrun = time.saturating_sub(self.left);
        self.left = self.left.saturating_sub(time).saturating_add(self.increment);
        let starts_period =
            if self.moves_to_go > 0 { self.moves_to_go == 1 } else { self.left == 0 };
        self.moves_to_go = self.moves_to_go.saturating_sub(1);
        if starts_period && self.period_moves > 0 {
            // A move that overran the main time has used some of the first period.
            self.left = self.period.saturating_sub(overrun);
            self.moves_to_go = self.period_moves;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that so many moves take, each with a little lag.
    fn spent(mut clock: TimeControl, moves: u64) -> u64 {
        let spend = |played: u64| {
            let time = clock.share((120_u64.saturating_sub(2 * played / 3)).max(15)) + 10;
            assert!(time < clock.left || (clock.moves_to_go == 0 && time < clock.period));
            clock.spend(time);
            time
        };
        (0..moves).map(spend).sum::<u64>() / 1000
    }

    #[test]
    fn a_clock_is_used_but_never_runs_out() {
        let byo_yomi = |left, period, period_moves| TimeControl {
            left,
            period,
            period_moves,
            ..TimeControl::default()
        };
        assert!((240..300).contains(&spent(TimeControl::sudden_death(300_000), 180)));
        assert!(
            (50..60).contains(&spent(
                TimeControl { moves_to_go: 5, ..byo_yomi(30_000, 30_000, 5) },
                10
            ))
        );
        assert!((370..560).contains(&spent(byo_yomi(60_000, 5000, 1), 100)));
        let fischer = TimeControl { increment: 1000, ..TimeControl::sudden_death(5000) };
        assert!((80..105).contains(&spent(fischer, 100)));
    }
}
