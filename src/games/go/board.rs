//! From what a caller sent to a checked position, and from stones back to a grid.

use serde_json::Value;

use super::points::{PASS, Point, Points};
use super::position::Position;
use super::stones::Stones;
use super::vertex::Vertex;
use super::{PROFILE, SIZES};
use crate::games::Start;
use crate::games::grid::{Grid, GridForm};
use crate::input::{InputError, quoted};
use crate::search::Side;

const DEFAULT_SIZE: usize = 9;

/// The caller's board, which must be square and of the `stated` size, or else an empty one.
pub(super) fn read_grid(start: &mut Start, stated: Option<usize>) -> Result<Grid, InputError> {
    let form = GridForm {
        stated: (stated, stated),
        default: (DEFAULT_SIZE, DEFAULT_SIZE),
        rows: SIZES,
        columns: SIZES,
        colours: false,
    };
    let board = start.board().map(with_plain_marks);
    let grid = Grid::read_from(board.as_ref(), start, &form).map_err(|mut error| {
        for options in ["rules.rows and rules.columns", "rules.rows", "rules.columns"] {
            error.detail = error.detail.replace(options, "rules.size");
        }
        error
    })?;
    if grid.rows != grid.columns {
        let Grid { rows, columns, .. } = grid;
        let detail = format!("the board has {rows} rows of {columns} points; it must be square");
        return Err(InputError::invalid_board(detail));
    }
    Ok(grid)
}

/// `board` with the marks that only Go diagrams use turned into X, O and a dot.
fn with_plain_marks(board: &Value) -> Value {
    let plain_line = |line: &str| {
        // GNU Go prints the captures beside two of the rows.
        let line = ["WHITE (O)", "BLACK (X)"]
            .into_iter()
            .fold(line, |line, note| line.split_once(note).map_or(line, |(row, _)| row.trim_end()));
        let is_row = !line.contains("--")
            && line.chars().filter(|it| it.is_alphabetic()).all(|it| "XOBWxobw".contains(it));
        let plain = |symbol| match symbol {
            'B' | 'b' | '#' | '●' | '⚫' => 'X',
            'W' | 'w' | '○' | '⚪' => 'O',
            '+' => '.',
            other => other,
        };
        if is_row { line.chars().map(plain).collect() } else { line.to_owned() }
    };
    match board {
        Value::String(word) if word.eq_ignore_ascii_case("black") => "X".into(),
        Value::String(word) if word.eq_ignore_ascii_case("white") => "O".into(),
        Value::String(text) => {
            text.split('\n').map(plain_line).collect::<Vec<_>>().join("\n").into()
        }
        Value::Array(items) => items.iter().map(with_plain_marks).collect(),
        other => other.clone(),
    }
}

impl<const W: usize> Position<W> {
    /// The position of `grid`, with the turn, the ko and the passes of `start`.
    pub(super) fn open(grid: &Grid, komi: f64, start: &Start) -> Result<Self, InputError> {
        let mut stones = Stones::none(grid.rows);
        for (cell, side) in grid.stones() {
            stones.sides[side.index()].insert(Points::<W>::at(cell / grid.rows, cell % grid.rows));
        }
        let passes = start.extra("passes").and_then(Value::as_u64).map_or(0, |passes| passes as u8);
        let with_mover = |mover| Self::new(stones, komi, mover);
        let mut chains = stones.sides.into_iter().flat_map(Points::parts);
        if let Some(stone) =
            chains.find(|&it| stones.liberties(it).is_empty()).and_then(|it| it.first())
        {
            let name = with_mover(Side::First).name(stone);
            let detail =
                format!("the group at {name} has no liberty; take captured stones off the board");
            return Err(InputError::impossible("no_liberty", detail));
        }
        if let Some(ko) = start.extra("ko") {
            let refusal = |why: &str| {
                InputError::invalid("ko", format!("ko cannot be {}: {why}", quoted(ko)))
            };
            let vertex = Vertex::read(ko, grid.rows).map_err(|why| refusal(&why))?;
            if passes > 0 {
                return Err(refusal("the last move was a pass, by passes"));
            }
            let mut movers = Side::BOTH.into_iter().filter(|&it| start.to_move() != Some(!it));
            let in_ko = |mover| with_mover(mover).with_ko(Self::point(Some(vertex?)));
            return movers.find_map(in_ko).ok_or_else(|| {
                refusal("it must be the empty point where the side to move has just lost one stone, and could take one back")
            });
        }
        let is_plain = passes == 2 || (passes == 0 && stones.empty() == stones.board);
        let mover = start.to_move().or(is_plain.then_some(Side::First)).ok_or_else(|| {
            InputError::turn_unknown(
                "stones may have been captured, and turns passed",
                PROFILE.sides,
            )
        })?;
        let mut position = with_mover(mover);
        position.passes = passes;
        Ok(position)
    }

    pub(super) fn point(vertex: Option<Vertex>) -> Point {
        vertex.map_or(PASS, |Vertex { row, column }| Points::<W>::at(row, column))
    }

    pub(super) fn vertex(point: Point) -> Option<Vertex> {
        let place = (point != PASS).then(|| Points::<W>::row_and_column(point));
        place.map(|(row, column)| Vertex { row, column })
    }

    pub(super) fn name(&self, point: Point) -> String {
        Self::vertex(point).map_or("pass".to_owned(), |vertex| vertex.name(self.size))
    }
}

impl<const W: usize> Stones<W> {
    pub(super) fn grid(&self) -> Grid {
        let size = self.board.len().isqrt() as usize;
        let cells = self.board.iter().map(|point| self.at(point)).collect();
        Grid { rows: size, columns: size, cells }
    }
}
