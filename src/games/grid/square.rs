//! The size of a square board.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::Value;
use utoipa::openapi::{RefOr, Schema};

use crate::input::InputError;
use crate::input::form::Form;

/// `19` or `"19x19"` within a range, and what to add to a refusal. Two numbers that differ could be
/// either way round.
pub(in crate::games) struct SquareSide(pub RangeInclusive<usize>, pub &'static str);

impl Form for SquareSide {
    type Read = usize;

    fn read(&self, value: Value, path: &dyn Display) -> Result<usize, InputError> {
        let Self(sizes, advice) = self;
        let sides = value.as_str().and_then(|size| size.split_once(['x', 'X', '×']));
        let side = sides.filter(|(rows, columns)| rows.trim() == columns.trim());
        let side = side.map(|(side, _)| side.into());
        sizes
            .read(side.unwrap_or(value), path)
            .map_err(|error| InputError { detail: error.detail + advice, ..error })
    }

    fn schema(&self) -> RefOr<Schema> {
        self.0.schema()
    }
}
