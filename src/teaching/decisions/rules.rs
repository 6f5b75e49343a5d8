//! The rules that give each option one figure, and pick the highest. All work on gains.

use super::matrix::{greatest, least, map, transpose};

/// A figure for each option, and the options that tie for the highest.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    pub figures: Vec<f64>,
    pub chosen: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Rankings {
    pub maximin: Ranking,
    pub maximax: Ranking,
    pub laplace: Ranking,
    pub hurwicz: Option<Ranking>,
    /// Its figures are the worst regrets, negated.
    pub regret: Ranking,
}

/// A figure, and the size of the numbers that were added up to make it. That bounds its rounding error.
type Rounded = (f64, f64);

/// A short decimal in place of a figure that only rounding keeps from being one, as 0.2 for 0.3 − 0.1.
fn shortened((figure, size): Rounded) -> f64 {
    let short = format!("{figure:.11e}").parse().unwrap_or(figure);
    let is_rounding = figure.fract() != 0.0 && (short - figure).abs() <= f64::EPSILON * size;
    if is_rounding { short } else { figure }
}

fn difference(from: f64, taken: f64) -> Rounded {
    (from - taken, from.abs() + taken.abs())
}

impl Rankings {
    pub fn of(gains: &[Vec<f64>], optimism: Option<f64>) -> Self {
        let rank = |figure: &dyn Fn(&[f64]) -> Rounded| {
            Ranking::of(gains.iter().map(|row| figure(row)).collect())
        };
        let worst = |row: &[f64]| least(row.iter().copied());
        let best = |row: &[f64]| greatest(row.iter().copied());
        let mean = |row: &[f64]| {
            let size: f64 = row.iter().map(|gain| gain.abs()).sum();
            (row.iter().sum::<f64>() / row.len() as f64, size / 2.0)
        };
        let blend = |optimism: f64, row: &[f64]| {
            let (hope, fear) = (optimism * best(row), (1.0 - optimism) * worst(row));
            // The rounding of `optimism` itself is passed on to 1 − `optimism`.
            (hope + fear, 2.0 * hope.abs() + if fear == 0.0 { 0.0 } else { 2.0 * worst(row).abs() })
        };
        let best_of_column = best_of_columns(gains);
        let shortfall = |row: &[f64]| {
            let cells = row.iter().zip(&best_of_column);
            let shortfalls = cells.map(|(&gain, &best)| difference(gain, best));
            shortfalls.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        Self {
            maximin: rank(&|row| (worst(row), 0.0)),
            maximax: rank(&|row| (best(row), 0.0)),
            laplace: rank(&mean),
            hurwicz: optimism.map(|optimism| rank(&|row| blend(optimism, row))),
            regret: rank(&shortfall),
        }
    }
}

impl Ranking {
    /// Figures that differ only by rounding tie, as 0.3 − 0.1 has to with 0.2.
    fn of(rounded: Vec<Rounded>) -> Self {
        let (best, best_size) =
            rounded.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let ties = |(figure, size): Rounded| best - figure <= f64::EPSILON * (size + best_size);
        Self {
            chosen: (0..rounded.len()).filter(|&option| ties(rounded[option])).collect(),
            figures: rounded.into_iter().map(shortened).collect(),
        }
    }

    pub fn best(&self) -> f64 {
        greatest(self.figures.iter().copied())
    }
}

pub(super) fn best_of_columns(gains: &[Vec<f64>]) -> Vec<f64> {
    transpose(gains).into_iter().map(greatest).collect()
}

/// For each option and state, how much better the best option for that state does.
pub(super) fn regrets(gains: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let best_of_column = best_of_columns(gains);
    map(gains, |column, gain| shortened(difference(best_of_column[column], gain)))
}
