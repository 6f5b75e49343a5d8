//! The m,n,k games as JSON and text.

use serde_json::{Value, json};

use super::position::Position;
use super::symmetry::EXACT_CELLS;
use super::windows::{MAX_SIDE, Rules};
use crate::games::grid::{self, Goal, Grid, GridForm, SIDES, symbol};
use crate::games::{Definition, Notation, Profile, Reason, Receiver, Start};
use crate::input::form::FLAG;
use crate::input::{InputError, Or, request, whole_number};
use crate::search::{Game, Side};

const MOVE: &str = "A cell, counted row by row from 0 at the top left";

request! {
    /// The size of the board, and what wins.
    struct Options {
        /// By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
        rows: Option<usize> = 1..=MAX_SIDE,
        /// Likewise.
        columns: Option<usize> = 1..=MAX_SIDE,
        /// By default 3 in tic-tac-toe and 5 in gomoku.
        in_a_row: Option<usize> = 1..=MAX_SIDE,
        /// Whether a line longer than `in_a_row` wins. By default it does.
        overline_wins: bool = Or(FLAG, true),
    }
}

pub(crate) struct TicTacToe;

impl Definition for TicTacToe {
    const PROFILE: Profile = Profile {
        title: "Tic-tac-toe",
        side_aliases: [&["1"], &["2", "-1"]],
        example: r#"{"board": ["XX.", "OO.", "..."], "to_move": "X"}"#,
        move_help: "a cell's number, or its row and column",
        schemas: || grid::schemas::<Options>((3, 3), (4, MOVE), (1, 1)),
        ..Profile::new("tic-tac-toe", SIDES)
    };

    fn read<R: Receiver>(start: &mut Start, receiver: R) -> Result<R::Output, InputError> {
        read(start, 3, 3, receiver)
    }
}

pub(crate) struct Gomoku;

impl Definition for Gomoku {
    const PROFILE: Profile = Profile {
        name: "gomoku",
        title: "Gomoku",
        mistake: 50.0,
        example: r#"{"moves": [112, 97, 113, 98, 114, 82]}"#,
        move_help: "a row and a column, such as 7 7",
        schemas: || grid::schemas::<Options>((15, 15), (112, MOVE), (7, 7)),
        ..TicTacToe::PROFILE
    };

    fn read<R: Receiver>(start: &mut Start, receiver: R) -> Result<R::Output, InputError> {
        read(start, 15, 5, receiver)
    }
}

fn read<R: Receiver>(
    start: &mut Start,
    default_side: usize,
    default_length: usize,
    receiver: R,
) -> Result<R::Output, InputError> {
    let Options { rows, columns, in_a_row, overline_wins } = start.rules()?;
    let goal = Goal { length: in_a_row.unwrap_or(default_length), overline_wins };
    let form = GridForm {
        stated: (rows, columns),
        default: (default_side, default_side),
        rows: 1..=MAX_SIDE,
        columns: 1..=MAX_SIDE,
        colours: false,
    };
    let grid = Grid::read(start.board(), &form)?;
    let (rows, columns, longest) = (grid.rows, grid.columns, grid.rows.max(grid.columns));
    if goal.length > longest {
        let detail = format!(
            "{} in a row cannot fit on {rows}×{columns}; set rules.in_a_row to at most {longest}",
            goal.length
        );
        return Err(InputError::invalid("rules.in_a_row", detail));
    }
    let to_move = grid.turn(goal, start.to_move(), |_| true)?;
    let lost = grid.winning_line(goal).is_some();
    let rules = Rules {
        rows: rows as u8,
        columns: columns as u8,
        in_a_row: goal.length as u8,
        overline_wins: goal.overline_wins,
    };
    Ok(match rules.cells() {
        _ if rules == Rules::TIC_TAC_TOE => {
            receiver.receive(Position::<9>::new(rules, grid.stones(), to_move, lost))
        }
        ..=EXACT_CELLS => {
            receiver.receive(Position::<EXACT_CELLS>::new(rules, grid.stones(), to_move, lost))
        }
        _ => receiver.receive(Position::<{ MAX_SIDE * MAX_SIDE }>::new(
            rules,
            grid.stones(),
            to_move,
            lost,
        )),
    })
}

impl Rules {
    fn grid(self, stones: &[Option<Side>]) -> Grid {
        Grid {
            rows: self.rows.into(),
            columns: self.columns.into(),
            cells: stones[..self.cells()].to_vec(),
        }
    }

    /// The cell in `4`, `{"row": 1, "column": 1}`, `[1, 1]` or `"1 1"`.
    fn read_cell(self, text: &Value) -> Option<usize> {
        let below = |value: &Value, limit: usize| {
            usize::try_from(whole_number(value)?).ok().filter(|&number| number < limit)
        };
        let (row, column) = match text {
            Value::Object(fields) => {
                (fields.get("row")?.clone(), fields.get("column").or(fields.get("col"))?.clone())
            }
            Value::Array(pair) if pair.len() == 2 => (pair[0].clone(), pair[1].clone()),
            _ => match text.as_str().and_then(|text| text.trim().split_once([' ', ','])) {
                Some((row, column)) => (row.into(), column.into()),
                None => return below(text, self.cells()),
            },
        };
        Some(
            below(&row, self.rows.into())? * usize::from(self.columns)
                + below(&column, self.columns.into())?,
        )
    }
}

impl<const CELLS: usize> Notation for Position<CELLS> {
    fn board(&self) -> Value {
        self.sketch().into()
    }

    fn rules(&self) -> Value {
        let Rules { rows, columns, in_a_row, overline_wins } = self.shape();
        json!({"rows": rows, "columns": columns, "in_a_row": in_a_row, "overline_wins": overline_wins})
    }

    fn reason(&self) -> Reason {
        grid::reason(self.final_value())
    }

    fn winning_line(&self) -> Option<Vec<u16>> {
        let goal = Goal {
            length: self.shape().in_a_row.into(),
            overline_wins: self.shape().overline_wins,
        };
        self.shape().grid(&self.stones).winning_line(goal)
    }

    fn read_move(&self, text: &Value) -> Result<u16, String> {
        let unreadable = || {
            format!(
                "a move is a cell from 0 to {}, or its row and column from 0",
                self.shape().cells() - 1
            )
        };
        let cell = self.shape().read_cell(text).ok_or_else(unreadable)?;
        if self.stones[cell].is_none() {
            Ok(cell as u16)
        } else {
            Err(format!("cell {cell} is taken"))
        }
    }

    fn write_move(&self, cell: u16) -> Value {
        cell.into()
    }

    fn move_detail(&self, cell: u16) -> Value {
        let (row, column) = self.shape().row_and_column(cell.into());
        json!({"row": row, "column": column})
    }

    fn drawing(&self) -> String {
        draw(&self.shape().grid(&self.stones))
    }

    fn sketch(&self) -> Vec<String> {
        self.shape().grid(&self.stones).row_texts()
    }
}

/// A board of up to ten cells shows each empty cell's number; a larger one labels its rows and columns.
fn draw(grid: &Grid) -> String {
    if grid.cells.len() <= 10 {
        let marks: Vec<_> =
            (grid.cells.iter().enumerate())
                .map(|(cell, &stone)| {
                    if stone.is_some() {
                        format!(" {} ", symbol(stone))
                    } else {
                        format!(" {cell} ")
                    }
                })
                .collect();
        let rows: Vec<_> = marks.chunks(grid.columns).map(|row| row.join("|") + "\n").collect();
        return rows.join(&(vec!["---"; grid.columns].join("+") + "\n"));
    }
    let labels: String = (0..grid.columns).map(|column| format!("{column:3}")).collect();
    let row = |(row, cells): (usize, &[Option<Side>])| {
        format!(
            "{row:2}{}\n",
            cells.iter().map(|&cell| format!("{:>3}", symbol(cell))).collect::<String>()
        )
    };
    format!(
        "  {labels}\n{}",
        grid.cells.chunks(grid.columns).enumerate().map(row).collect::<String>()
    )
}
