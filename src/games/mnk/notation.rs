//! The m,n,k games as JSON and text.

use serde_json::{Value, json};

use super::cell::Named;
use super::five;
use super::position::Position;
use super::symmetry::EXACT_CELLS;
use super::windows::{MAX_SIDE, Rules};
use crate::games::grid::{self, Goal, Grid, GridForm, SIDES, SquareSide, symbol};
use crate::games::notation::by_spelling;
use crate::games::{Notation, Opened, Profile, Reason, Start, erase, logistic};
use crate::input::form::{Aliased, FLAG};
use crate::input::{InputError, Or, request};
use crate::search::{Game, Score, Side};

const MOVE: &str =
    "A cell, counted row by row from 0 at the top left. A name such as h8 is read too";
/// Narrower boards of five in a row are left to the plain m,n,k game, whose bounds can solve them.
const NARROWEST_GOMOKU: u8 = 9;
const SIZE: SquareSide =
    SquareSide(1..=MAX_SIDE, "; for a board that is not square, set rules.rows and rules.columns");

request! {
    /// The size of the board, and what wins.
    struct Options {
        /// By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
        rows: Option<usize> = Aliased(1..=MAX_SIDE, &["height"]),
        /// By default those of `board`, or else 3 in tic-tac-toe and 15 in gomoku.
        columns: Option<usize> = Aliased(1..=MAX_SIDE, &["cols", "width"]),
        /// Both `rows` and `columns`, for a square board. Replies give those two instead.
        size: Option<usize> = Aliased(SIZE, &["board_size"]),
        /// By default 3 in tic-tac-toe and 5 in gomoku.
        in_a_row: Option<usize> = 1..=MAX_SIDE,
        /// Whether a line longer than `in_a_row` wins. By default it does.
        overline_wins: bool = Or(FLAG, true),
    }
}

pub(crate) const TIC_TAC_TOE: Profile = Profile {
    title: "Tic-tac-toe",
    side_aliases: [&["1"], &["2", "-1"]],
    example: r#"{"board": ["XX.", "OO.", "..."], "to_move": "X"}"#,
    move_help: "a cell's number, or its row and column",
    schemas: || grid::schemas::<Options>((3, 3), (4, MOVE), (1, 1)),
    split_moves: Some(grid::split_cells),
    win_chance: Some(|score| logistic(score / 50.0)),
    name_move: |cell, _| format!("cell {cell}"),
    ladder: [0.0, 0.4, 0.8, 1.4, 3.0, 5.0, 6.5, 7.5, 9.0],
    ..Profile::new("tic-tac-toe", SIDES)
};

pub(crate) const GOMOKU: Profile = Profile {
    name: "gomoku",
    title: "Gomoku",
    mistake: 50.0,
    win_chance: Some(|score| logistic(score / 100.0)),
    ladder: [1.0, 2.3, 3.4, 4.5, 5.7, 6.7, 7.5, 8.2, 8.9],
    example: r#"{"moves": [112, 97, 113, 98, 114, 82]}"#,
    move_help: "a row and a column, such as 7 7, or a name such as h8",
    schemas: || grid::schemas::<Options>((15, 15), (112, MOVE), (7, 7)),
    ..TIC_TAC_TOE
};

pub(crate) fn open(start: &mut Start, default_side: usize, default_length: usize) -> Opened {
    let Options { rows, columns, size, in_a_row, overline_wins } = start.rules()?;
    if size.is_some() && [rows, columns].iter().any(|&side| side.is_some() && side != size) {
        let detail = "rules.size contradicts rules.rows or rules.columns; send one or the other";
        return Err(InputError::invalid("rules.size", detail));
    }
    let goal = Goal { length: in_a_row.unwrap_or(default_length), overline_wins };
    let form = GridForm {
        stated: (rows.or(size), columns.or(size)),
        default: (default_side, default_side),
        rows: 1..=MAX_SIDE,
        columns: 1..=MAX_SIDE,
        colours: false,
    };
    let grid = Grid::read(start, &form)?;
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
            erase(Position::<9>::new(rules, grid.stones(), to_move, lost))
        }
        _ if rules.in_a_row == 5 && rules.rows.min(rules.columns) >= NARROWEST_GOMOKU => {
            let empty = five::Position::new(rules.rows, rules.columns, rules.overline_wins);
            erase(empty.with(grid.stones(), to_move))
        }
        ..=EXACT_CELLS => erase(Position::<EXACT_CELLS>::new(rules, grid.stones(), to_move, lost)),
        _ => erase(Position::<{ MAX_SIDE * MAX_SIDE }>::new(rules, grid.stones(), to_move, lost)),
    })
}

/// What the notation needs of either type of position.
trait Stones: Game<Move = u16, Value = Score> + Send + Sync + 'static {
    fn shape(&self) -> Rules;

    fn stone(&self, cell: usize) -> Option<Side>;

    fn grid(&self) -> Grid {
        let rules = self.shape();
        let cells = (0..rules.cells()).map(|cell| self.stone(cell)).collect();
        Grid { rows: rules.rows.into(), columns: rules.columns.into(), cells }
    }
}

impl<const CELLS: usize> Stones for Position<CELLS> {
    fn shape(&self) -> Rules {
        self.shape()
    }

    fn stone(&self, cell: usize) -> Option<Side> {
        self.stones[cell]
    }
}

impl Stones for five::Position {
    fn shape(&self) -> Rules {
        self.rules
    }

    fn stone(&self, cell: usize) -> Option<Side> {
        self.stone(cell)
    }
}

impl<P: Stones> Notation for P {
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
        self.grid().winning_line(goal)
    }

    fn read_move(&self, text: &Value) -> Result<u16, String> {
        let rules = self.shape();
        let cell = Named::read(text, rules).and_then(|named| named.cell(rules)).ok_or_else(|| {
            format!(
                "a move is a cell from 0 to {}, its row and column from 0, or its name from a1 to {}{}",
                rules.cells() - 1,
                char::from(b'a' + rules.columns - 1),
                rules.rows
            )
        })?;
        if self.stone(cell).is_none() {
            Ok(cell as u16)
        } else {
            Err(format!("cell {cell} is taken"))
        }
    }

    fn suggestion(&self, cell: u16, typed: &Value) -> (String, usize) {
        match Named::read(typed, self.shape()) {
            Some(named) => named.neighbour(cell, self.shape()),
            None => by_spelling(cell.to_string(), typed),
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
        draw(&self.grid())
    }

    fn sketch(&self) -> Vec<String> {
        self.grid().row_texts()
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
