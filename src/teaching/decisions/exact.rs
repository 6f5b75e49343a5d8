//! Mixed strategies as exact fractions, for a table of whole numbers.
//!
//! Exact arithmetic is slow, so it solves only the part of the table that the rounded solution uses. Any
//! row or column that would beat the result is added, and the part is solved again (a double oracle).

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Fractions;
use super::matrix::{least, map};
use super::mixed::Checkpoint;

/// The most arithmetic to do, in products of machine words: a second's or two.
const MAX_WORK: u64 = 400_000_000;
/// Beyond this, a payoff may not be the number that was typed.
const MAX_WHOLE: f64 = (1u64 << 53) as f64;

pub(super) struct Exact {
    pub value: BigRational,
    pub row: Vec<BigRational>,
    pub column: Vec<BigRational>,
}

impl Exact {
    /// As text, with the value turned into a payoff by `sign`.
    pub fn written(self, sign: f64) -> Fractions {
        let texts = |mix: Vec<BigRational>| mix.iter().map(ToString::to_string).collect();
        let value = if sign < 0.0 { -self.value } else { self.value };
        Fractions { value: value.to_string(), row: texts(self.row), column: texts(self.column) }
    }
}

pub(super) fn as_float(fraction: &BigRational) -> f64 {
    fraction.to_f64().unwrap_or_default()
}

/// Solves the game, given each side's strategy as `rounded`, unless it is past the limits above or is stopped.
pub(super) fn solve(
    gains: &[Vec<f64>],
    rounded: [&[f64]; 2],
    checkpoint: Checkpoint,
) -> Option<Exact> {
    if gains.iter().flatten().any(|gain| gain.fract() != 0.0 || gain.abs() > MAX_WHOLE) {
        return None;
    }
    // The simplex method needs a positive value.
    let shift = 1 - least(gains.iter().flatten().copied()) as i64;
    let table = map(gains, |_, gain| gain as i64 + shift);
    let (height, width) = (rounded[0].len(), rounded[1].len());
    let [mut rows, mut columns] =
        rounded.map(|mix| (0..mix.len()).filter(|&index| mix[index] > 1e-12).collect::<Vec<_>>());
    let mut effort = Effort { work: 0, checkpoint };
    loop {
        let tableau = effort.solve(Tableau::new(&table, &rows, &columns))?;
        let (by_row, by_column) = tableau.weights(height, width);
        let of_row = |row: usize| columns.iter().map(|&at| &by_column[at] * table[row][at]).sum();
        let of_column = |at: usize| rows.iter().map(|&row| &by_row[row] * table[row][at]).sum();
        let better_row = (0..height).find(|&row| tableau.divisor < of_row(row));
        let better_column = (0..width).find(|&column| tableau.divisor > of_column(column));
        if better_row.or(better_column).is_none() {
            let total: BigInt = by_row.iter().sum();
            let share = |weight| BigRational::new(weight, total.clone());
            return Some(Exact {
                value: share(tableau.divisor) - BigInt::from(shift),
                row: by_row.into_iter().map(share).collect(),
                column: by_column.into_iter().map(share).collect(),
            });
        }
        rows.extend(better_row);
        columns.extend(better_column);
    }
}

struct Effort<'a> {
    work: u64,
    checkpoint: Checkpoint<'a>,
}

impl Effort<'_> {
    /// The optimal tableau. Most often it has every column in its basis, so that is tried first.
    fn solve(&mut self, start: Tableau) -> Option<Tableau> {
        let guess = self.pivot_by(start.clone(), Tableau::unused_column)?;
        self.pivot_by(if guess.is_feasible() { guess } else { start }, Tableau::improvement)
    }

    /// Pivots wherever `rule` says, for as long as it does. `None` if the work has to stop first.
    fn pivot_by(
        &mut self,
        mut tableau: Tableau,
        rule: fn(&Tableau) -> Option<(usize, usize)>,
    ) -> Option<Tableau> {
        while let Some((row, column)) = rule(&tableau) {
            self.work += tableau.work_of_pivot();
            if self.work > MAX_WORK || (self.checkpoint)().is_err() {
                return None;
            }
            tableau.pivot(row, column);
        }
        Some(tableau)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    Column(usize),
    Row(usize),
}

/// The simplex method with integer pivoting, for the most Σy with Ay ≤ 1. The last row is the objective,
/// and the last column the right-hand side.
#[derive(Clone)]
struct Tableau {
    /// Each stands for itself over `divisor`, which is positive.
    cells: Vec<Vec<BigInt>>,
    divisor: BigInt,
    basic: Vec<Variable>,
    nonbasic: Vec<Variable>,
}

impl Tableau {
    fn new(table: &[Vec<i64>], rows: &[usize], columns: &[usize]) -> Self {
        let constraint = |&row: &usize| {
            columns.iter().map(|&column| table[row][column]).chain([1]).map(BigInt::from).collect()
        };
        let objective = columns.iter().map(|_| -1).chain([0]).map(BigInt::from).collect();
        Self {
            cells: rows.iter().map(constraint).chain([objective]).collect(),
            divisor: 1.into(),
            basic: rows.iter().copied().map(Variable::Row).collect(),
            nonbasic: columns.iter().copied().map(Variable::Column).collect(),
        }
    }

    fn is_feasible(&self) -> bool {
        self.cells[..self.basic.len()].iter().all(|row| !row[self.nonbasic.len()].is_negative())
    }

    /// A pivot that brings one more column into the basis, in place of a row's slack.
    fn unused_column(&self) -> Option<(usize, usize)> {
        let is_slack = |variable| matches!(variable, Variable::Row(_));
        let rows = (0..self.basic.len()).filter(|&row| is_slack(self.basic[row]));
        let columns = (0..self.nonbasic.len()).filter(|&column| !is_slack(self.nonbasic[column]));
        rows.flat_map(|row| columns.clone().map(move |column| (row, column)))
            .find(|&(row, column)| !self.cells[row][column].is_zero())
    }

    /// The next pivot, unless the solution is optimal. Bland's rule keeps it from cycling.
    fn improvement(&self) -> Option<(usize, usize)> {
        let cells = &self.cells;
        let height = self.basic.len();
        let width = self.nonbasic.len();
        let gaining = (0..width).filter(|&column| cells[height][column].is_negative());
        let column = gaining.min_by_key(|&column| self.nonbasic[column])?;
        let tighter = |&a: &usize, &b: &usize| {
            let by_ratio =
                (&cells[a][width] * &cells[b][column]).cmp(&(&cells[b][width] * &cells[a][column]));
            by_ratio.then(self.basic[a].cmp(&self.basic[b]))
        };
        let limiting = (0..height).filter(|&row| cells[row][column].is_positive());
        Some((limiting.min_by(tighter)?, column))
    }

    /// Every cell is about as long as the divisor, and even a short one has to be allocated.
    fn work_of_pivot(&self) -> u64 {
        let cells = (self.basic.len() + 1) * (self.nonbasic.len() + 1);
        cells as u64 * (self.divisor.bits() / 64 + 8).pow(2)
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let mut pivot_row = self.cells.remove(row);
        for other in &mut self.cells {
            let factor = other[column].clone();
            for (cell, across) in other.iter_mut().zip(&pivot_row) {
                *cell = (&*cell * &pivot_row[column] - &factor * across) / &self.divisor;
            }
            other[column] = -factor;
        }
        std::mem::swap(&mut pivot_row[column], &mut self.divisor);
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        self.cells.insert(row, pivot_row);
        if self.divisor.is_negative() {
            for number in self.cells.iter_mut().flatten().chain([&mut self.divisor]) {
                *number = -std::mem::take(number);
            }
        }
    }

    /// Each side's strategy over the whole table, scaled so that it guarantees `divisor`.
    fn weights(&self, height: usize, width: usize) -> (Vec<BigInt>, Vec<BigInt>) {
        let (mut by_row, mut by_column) =
            (vec![BigInt::zero(); height], vec![BigInt::zero(); width]);
        for (variable, cost) in self.nonbasic.iter().zip(&self.cells[self.basic.len()]) {
            if let Variable::Row(row) = *variable {
                by_row[row] = cost.clone();
            }
        }
        for (variable, cells) in self.basic.iter().zip(&self.cells) {
            if let Variable::Column(column) = *variable {
                by_column[column] = cells[self.nonbasic.len()].clone();
            }
        }
        (by_row, by_column)
    }
}
