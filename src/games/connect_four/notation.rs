//! Connect Four as JSON and text.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::position::Position;
use super::shape::{Bits, Custom, Shape, Standard};
use crate::games::grid::{self, Goal, Grid, GridForm, SIDES, symbol};
use crate::games::{Notation, Opened, Profile, Reason, Setup, Start, TextForm, erase, logistic};
use crate::input::form::{Aliased, Scalar, TEXT};
use crate::input::{InputError, request, whole_number};
use crate::search::{Game, Side};

const GOAL: Goal = Goal { length: 4, overline_wins: true };
const ROWS: RangeInclusive<usize> = 4..=9;
const COLUMNS: RangeInclusive<usize> = 4..=10;

const DIGITS: Scalar<String> = Scalar {
    expected: "a string of digits",
    read: |value| value.as_str().map(str::to_owned).or_else(|| Some(value.as_u64()?.to_string())),
    ..TEXT
};

request! {
    /// The size of the board.
    struct Options {
        /// By default those of `board`, or else 6.
        rows: Option<usize> = Aliased(ROWS, &["height"]),
        /// By default those of `board`, or else 7.
        columns: Option<usize> = Aliased(COLUMNS, &["cols", "width"]),
    }
}

pub(crate) const PROFILE: Profile = Profile {
    title: "Connect Four",
    side_aliases: [&["1", "r", "red"], &["2", "-1", "y", "yellow"]],
    mistake: 30.0,
    win_chance: Some(|score| logistic(score / 200.0)),
    trusted_depth: 6,
    name_move: |column, _| format!("column {column}"),
    ladder: [1.0, 2.0, 3.8, 5.2, 6.4, 7.5, 8.2, 9.5, 9.9],
    example: r#"{"sequence": "445566"}"#,
    move_help: "a column's number",
    schemas: || grid::schemas::<Options>((6, 7), (3, "A column, from 0 at the left"), (5, 3)),
    text_form: Some(TextForm {
        field: "sequence",
        description: "Connect Four only, in place of `moves`: the columns played, as digits from 1.",
        form: &DIGITS,
        expand: expand_sequence,
        as_typed: |column| json!({"digit": column.as_u64().map(|column| column + 1)}),
        collection: None,
        export: None,
    }),
    ..Profile::new("connect-four", SIDES)
};

pub(crate) fn open(start: &mut Start) -> Opened {
    let Options { rows, columns } = start.rules()?;
    let stated = (rows, columns);
    let grid = Grid::read(
        start,
        &GridForm { stated, default: (6, 7), rows: ROWS, columns: COLUMNS, colours: true },
    )?;
    check_gravity(&grid)?;
    let is_on_top = |cell: usize| {
        cell.checked_sub(grid.columns).is_none_or(|above| grid.cells[above].is_none())
    };
    let to_move = grid.turn(GOAL, start.to_move(), is_on_top)?;
    Ok(match (grid.rows as u32, grid.columns as u32) {
        (6, 7) => erase(Position::from_grid(Standard, &grid, to_move)),
        (rows, columns) => erase(Position::from_grid(Custom::new(rows, columns), &grid, to_move)),
    })
}

fn expand_sequence(sequence: &str, setup: &mut Setup) -> Result<(), InputError> {
    let column = |symbol: char| match symbol.to_digit(10) {
        Some(digit @ 1..) => Ok(Value::from(digit - 1)),
        _ => Err(InputError::invalid(
            "sequence",
            format!("sequence holds {symbol:?}; it is a digit a move, with columns from 1"),
        )),
    };
    setup.moves = sequence.trim().chars().map(column).collect::<Result<_, _>>()?;
    Ok(())
}

/// Columns count from 0, but for a `digit` of `sequence`.
fn first_column(text: &Value) -> u8 {
    (text.get("digit").is_some() && text.get("column").is_none()).into()
}

/// The column that a letter names, from `a` at the left.
fn lettered(text: &Value) -> Option<i128> {
    let letter = text.as_str()?.trim().parse::<char>().ok()?;
    letter.to_digit(36)?.checked_sub(10).map(i128::from)
}

fn check_gravity(grid: &Grid) -> Result<(), InputError> {
    let pairs = || grid.cells.iter().zip(&grid.cells[grid.columns..]);
    let Some(cell) = pairs().position(|(above, below)| above.is_some() && below.is_none()) else {
        return Ok(());
    };
    let stands_upside_down = pairs().all(|(above, below)| above.is_some() || below.is_none());
    let remedy = if stands_upside_down {
        "the board would stand the other way up, so it may be upside down: send the top row first"
    } else {
        "every stone must rest on the floor or on another"
    };
    let detail = format!(
        "the stone in row {}, column {} hangs in the air; {remedy}",
        cell / grid.columns,
        cell % grid.columns
    );
    Err(InputError::impossible("hanging_stone", detail))
}

/// The bit of a grid's cell.
fn bit<S: Shape>(shape: S, cell: usize) -> S::Bits {
    let (row, column) = (cell as u32 / shape.columns(), cell as u32 % shape.columns());
    S::Bits::ONE << (column * shape.stride() + shape.rows() - 1 - row)
}

impl<S: Shape> Position<S> {
    fn from_grid(shape: S, grid: &Grid, to_move: Side) -> Self {
        let stones_of = |side| {
            grid.stones()
                .filter(|&(_, owner)| owner == side)
                .fold(S::Bits::NONE, |all, (cell, _)| all | bit(shape, cell))
        };
        Self::new(shape, stones_of(to_move), stones_of(!to_move), to_move)
    }

    fn grid(&self) -> Grid {
        let (rows, columns) = (self.shape.rows() as usize, self.shape.columns() as usize);
        let owner = |stone: S::Bits| {
            (self.taken & stone)
                .any()
                .then(|| if (self.mine & stone).any() { self.to_move() } else { !self.to_move() })
        };
        Grid {
            rows,
            columns,
            cells: (0..rows * columns).map(|cell| owner(bit(self.shape, cell))).collect(),
        }
    }
}

impl<S: Shape> Notation for Position<S> {
    fn board(&self) -> Value {
        self.sketch().into()
    }

    fn rules(&self) -> Value {
        json!({"rows": self.shape.rows(), "columns": self.shape.columns()})
    }

    fn reason(&self) -> Reason {
        grid::reason(self.final_value())
    }

    fn winning_line(&self) -> Option<Vec<u16>> {
        self.grid().winning_line(GOAL)
    }

    fn read_move(&self, text: &Value) -> Result<u8, String> {
        let first = first_column(text);
        let number = text.get("column").or(text.get("digit"));
        let last = first + self.shape.columns() as u8 - 1;
        let number = whole_number(number.unwrap_or(text))
            .or_else(|| lettered(text))
            .filter(|number| (first.into()..=last.into()).contains(number))
            .ok_or_else(|| format!("a move is a column from {first} to {last}"))?
            as u8;
        self.legal_moves()
            .find(|&legal| legal + first == number)
            .ok_or_else(|| format!("column {number} is full"))
    }

    fn write_move(&self, column: u8) -> Value {
        column.into()
    }

    fn suggestion(&self, column: u8, typed: &Value) -> (String, usize) {
        let letter = lettered(typed).map(|_| char::from(b'a' + column).into());
        (letter.unwrap_or_else(|| (column + first_column(typed)).to_string()), 0)
    }

    fn move_detail(&self, column: u8) -> Value {
        let height = (self.taken & self.shape.column(column.into())).count();
        json!({"row": self.shape.rows() - 1 - height, "column": column})
    }

    fn drawing(&self) -> String {
        let grid = self.grid();
        let row = |cells: &[Option<Side>]| {
            cells.iter().map(|&cell| format!(" {}", symbol(cell))).collect::<String>()
        };
        let rows: String =
            grid.cells.chunks(grid.columns).map(|cells| format!("|{} |\n", row(cells))).collect();
        let labels: String = (0..grid.columns).map(|column| format!(" {column}")).collect();
        format!("{rows}+{}+\n {labels}\n", "-".repeat(2 * grid.columns + 1))
    }

    fn sketch(&self) -> Vec<String> {
        self.grid().row_texts()
    }
}
