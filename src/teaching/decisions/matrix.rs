//! Arithmetic on tables of numbers.

/// Applies `change` to each cell, which it is given with its column.
pub(super) fn map<T>(table: &[Vec<f64>], change: impl Fn(usize, f64) -> T) -> Vec<Vec<T>> {
    table
        .iter()
        .map(|row| row.iter().enumerate().map(|(column, &cell)| change(column, cell)).collect())
        .collect()
}

pub(super) fn transpose(table: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..table.first().map_or(0, Vec::len))
        .map(|column| table.iter().map(|row| row[column]).collect())
        .collect()
}

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

pub(super) fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

pub(super) fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, f64::max)
}
