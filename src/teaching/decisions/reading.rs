//! Reads payoffs: bare rows of numbers, or a table that carries its own names.

use std::fmt::Display;

use serde_json::{Map, Value};
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, SchemaType};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use crate::input::form::{Form, List, NUMBER, Scalar, Unchecked};
use crate::input::{InputError, quoted};
use crate::teaching::tree::{NAME, is_name};

/// The most rows, and the most columns.
pub(super) const MAX_SIDE: usize = 100;
pub(super) const NAMES: List<Scalar<String>> = List(NAME, MAX_SIDE);
const ROW: List<Scalar<f64>> = List(NUMBER, MAX_SIDE);
const ROWS: List<List<Scalar<f64>>> = List(ROW, MAX_SIDE);

/// The numbers of a table, and any names that it gave its rows and columns.
#[derive(Default)]
pub(super) struct Payoffs {
    pub rows: Vec<Vec<f64>>,
    pub options: Option<Vec<String>>,
    pub states: Option<Vec<String>>,
}

pub(super) struct Table;

impl Form for Table {
    type Read = Payoffs;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Payoffs, InputError> {
        match value {
            Value::Object(options) => read_keyed(options, path),
            Value::Array(rows) if rows.iter().take(2).any(has_name) => read_labelled(rows, path),
            bare => Ok(Payoffs { rows: ROWS.read(bare, path)?, ..Payoffs::default() }),
        }
    }

    fn schema(&self) -> RefOr<Schema> {
        let array = |items: RefOr<Schema>| -> RefOr<Schema> {
            ArrayBuilder::new().items(items).max_items(Some(MAX_SIDE + 1)).into()
        };
        let object = |values: RefOr<Schema>| -> RefOr<Schema> {
            ObjectBuilder::new().additional_properties(Some(values)).into()
        };
        let cell = SchemaType::from_iter([Type::Number, Type::String, Type::Null]);
        let labelled = array(array(ObjectBuilder::new().schema_type(cell).into()));
        let row = AnyOfBuilder::new().item(object(NUMBER.schema())).item(ROW.schema());
        // One choice for each JSON type is what client generators can compile.
        let mut rows = AnyOfBuilder::new().item(ROWS.schema()).item(labelled).build();
        rows.schema_type = Type::Array.into();
        AnyOfBuilder::new().item(Schema::AnyOf(rows)).item(object(row.into())).into()
    }
}

fn cells(row: &Value) -> &[Value] {
    row.as_array().map_or(&[], Vec::as_slice)
}

fn has_name(row: &Value) -> bool {
    cells(row).iter().any(is_name)
}

fn is_blank(cell: &Value) -> bool {
    cell.is_null() || cell.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Rows under a header, or each after its name, or both.
fn read_labelled(rows: Vec<Value>, path: &dyn Display) -> Result<Payoffs, InputError> {
    let rows = List(List(Unchecked, MAX_SIDE + 1), MAX_SIDE + 1).read(rows.into(), path)?;
    let top = &rows[0];
    let below = rows.get(1).map_or(&[][..], Vec::as_slice);
    let has_blank_corner = top.first().is_some_and(is_blank);
    // Names that look like numbers, such as years, stand out as text above cells that are not.
    let is_text = top.iter().all(Value::is_string) && below.iter().any(Value::is_number);
    let has_header = has_blank_corner || is_text || top.iter().all(is_name);
    let (header, body) = rows.split_at(has_header.into());
    let has_names = has_blank_corner || body.iter().all(|row| row.first().is_some_and(is_name));

    let (mut options, mut numbers) = (Vec::new(), Vec::new());
    for (row, index) in body.iter().zip(header.len()..) {
        let mut cells = row.iter().cloned().zip(0..);
        let place = |column: usize| format!("{path}[{index}][{column}]");
        if let Some((name, _)) = has_names.then(|| cells.next()).flatten() {
            options.push(NAME.read(name, &place(0))?);
        }
        let row = cells.map(|(cell, column)| NUMBER.read(cell, &place(column)));
        numbers.push(row.collect::<Result<Vec<_>, _>>()?);
    }
    let columns = numbers.first().map_or(0, Vec::len);
    let states = header.first().map(|header| {
        let has_corner = has_blank_corner || (has_names && header.len() > columns);
        NAMES.read(header[has_corner.into()..].into(), &format_args!("{path}[0]"))
    });
    let states = states.transpose()?;
    let columns = states.as_ref().map_or(columns, Vec::len);
    if let Some(row) = numbers.iter().position(|row| row.len() != columns) {
        let field = format!("{path}[{}]", row + header.len());
        let found = numbers[row].len();
        let detail = format!("{field} has {found} payoffs, but the table has {columns} states");
        return Err(InputError::invalid(field, detail));
    }
    let rows = ROWS.read(numbers.into(), path)?;
    Ok(Payoffs { rows, options: has_names.then_some(options), states })
}

/// An object of options, each a row or an object of states. The first gives the states' order.
fn read_keyed(options: Map<String, Value>, path: &dyn Display) -> Result<Payoffs, InputError> {
    let names = |object: &Map<String, Value>| NAMES.read(object.keys().cloned().collect(), path);
    let states = options.values().next().and_then(Value::as_object).map(names).transpose()?;
    let mut payoffs = Payoffs { rows: Vec::new(), options: Some(names(&options)?), states };
    for (option, row) in options {
        let path = format!("{path}.{option}");
        let Some(states) = &payoffs.states else {
            payoffs.rows.push(ROW.read(row, &path)?);
            continue;
        };
        let has_them = |row: &&Map<String, Value>| {
            row.len() == states.len() && states.iter().all(|state| row.contains_key(state))
        };
        let row = row.as_object().filter(has_them).ok_or_else(|| {
            let states = quoted(&states.as_slice().into());
            let detail = format!("{path} must have the same states as the first option: {states}");
            InputError::invalid(&path, detail)
        })?;
        let payoff = |state| NUMBER.read(row[state].clone(), &format_args!("{path}.{state}"));
        payoffs.rows.push(states.iter().map(payoff).collect::<Result<_, _>>()?);
    }
    Ok(payoffs)
}
