//! The mixed strategies of a zero-sum game, by linear programming.
//!
//! The solver's tolerance is absolute, so one ruinous payoff can drown the differences that decide the
//! game. Each answer is therefore checked against the real table, and if it falls short, the game is
//! solved again with the payoffs furthest from its value drawn in.

use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolutionStatus, SolveOutcome};

use super::Mixed;
use super::exact::{self, as_float};
use super::matrix::{dot, greatest, least, map, transpose};
use crate::search::Stop;

/// How far apart the two guarantees may be, against the size of the payoffs in play, to call it solved.
const SETTLED: f64 = 1e-11;
const MAX_ROUNDS: usize = 12;
/// Each round draws the payoffs in by at least this factor.
const NARROWING: f64 = 30.0;
/// Large numbers in the program make the solver's tolerance count for less.
const MAGNIFICATION: f64 = 1e4;

/// A program that takes longer than this is interrupted for a checkpoint, and then resumed.
const SLICE: Duration = Duration::from_millis(250);

/// Asked between the steps, and stops the work by failing.
pub(super) type Checkpoint<'a> = &'a mut dyn FnMut() -> Result<(), Stop>;

/// One side's view of the game, and the best strategy that it has so far.
struct Player {
    /// A row for each reply, of what each of its own options gains.
    replies: Vec<Vec<f64>>,
    mix: Vec<f64>,
    guarantee: f64,
}

impl Player {
    /// Starts from the best pure strategy, which is optimal if there is a saddle point.
    fn new(replies: Vec<Vec<f64>>) -> Self {
        let options = replies.first().map_or(0, Vec::len);
        let mut player = Self { replies, mix: Vec::new(), guarantee: f64::NEG_INFINITY };
        for chosen in 0..options {
            player.consider((0..options).map(|option| f64::from(option == chosen)).collect());
        }
        player
    }

    fn guarantee_of(&self, mix: &[f64]) -> f64 {
        least(self.replies.iter().map(|gains| dot(gains, mix)))
    }

    fn consider(&mut self, mix: Vec<f64>) {
        let guarantee = self.guarantee_of(&mix);
        if guarantee > self.guarantee {
            (self.mix, self.guarantee) = (mix, guarantee);
        }
    }

    /// The best mix if no gain were further than `reach` from `centre`.
    fn best_mix(
        &self,
        centre: f64,
        reach: f64,
        checkpoint: Checkpoint,
    ) -> Result<Option<Vec<f64>>, Stop> {
        // With every gain scaled into 1..=3 the value v is positive, and for x = p / v the task is to
        // minimise Σx, which is 1 / v, while every reply pays at least 1.
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let weights: Vec<_> =
            self.mix.iter().map(|_| problem.add_var(MAGNIFICATION, (0.0, f64::INFINITY))).collect();
        for gains in map(&self.replies, |_, gain| 2.0 + ((gain - centre) / reach).clamp(-1.0, 1.0))
        {
            problem.add_constraint(
                weights.iter().copied().zip(gains),
                ComparisonOp::Ge,
                MAGNIFICATION,
            );
        }
        problem.set_time_limit(SLICE);
        let mut outcome = problem.solve();
        let solution = loop {
            checkpoint()?;
            match outcome {
                Ok(SolveOutcome::Solution(solution))
                    if solution.status() == SolutionStatus::Optimal =>
                {
                    break solution;
                }
                Ok(unfinished) => outcome = unfinished.resume(),
                Err(_) => return Ok(None),
            }
        };
        let weights: Vec<_> =
            weights.into_iter().map(|weight| solution.var_value(weight).max(0.0)).collect();
        let total: f64 = weights.iter().sum();
        Ok(total.is_normal().then(|| weights.into_iter().map(|weight| weight / total).collect()))
    }
}

/// Solves the game of `gains`, whose value `sign` turns into a payoff.
pub(super) fn solve(gains: &[Vec<f64>], sign: f64, checkpoint: Checkpoint) -> Result<Mixed, Stop> {
    let (mut row, mut column) =
        (Player::new(transpose(gains)), Player::new(map(gains, |_, gain| -gain)));
    let sizes = map(gains, |_, gain| gain.abs());
    let mut reach = f64::INFINITY;
    for _ in 0..MAX_ROUNDS {
        let by_row: Vec<_> = sizes.iter().map(|sizes| dot(sizes, &column.mix)).collect();
        if -column.guarantee - row.guarantee <= SETTLED * dot(&by_row, &row.mix) {
            break;
        }
        let centre = row.guarantee.midpoint(-column.guarantee);
        let distances = gains.iter().flatten().map(|gain| (gain - centre).abs());
        let furthest_kept = greatest(distances.filter(|&distance| distance < reach / NARROWING));
        if furthest_kept <= 0.0 {
            break;
        }
        reach = if reach.is_finite() {
            (reach / NARROWING).min(furthest_kept * 1e4)
        } else {
            furthest_kept
        };
        for (player, centre) in [(&mut row, centre), (&mut column, -centre)] {
            if let Some(mix) = player.best_mix(centre, reach, checkpoint)? {
                player.consider(mix);
            }
        }
    }
    let mut value = row.guarantee.midpoint(-column.guarantee);
    let exact = exact::solve(gains, [&row.mix, &column.mix], checkpoint);
    // A game may have many solutions, and the decimals must be the same one as the fractions.
    if let Some(exact) = &exact {
        value = as_float(&exact.value);
        row.mix = exact.row.iter().map(as_float).collect();
        column.mix = exact.column.iter().map(as_float).collect();
    }
    let misses = [value - row.guarantee_of(&row.mix), value + column.guarantee_of(&column.mix)];
    Ok(Mixed {
        value: value * sign,
        error_bound: greatest(misses.map(f64::abs)),
        row: row.mix,
        column: column.mix,
        fractions: exact.map(|exact| exact.written(sign)),
    })
}
