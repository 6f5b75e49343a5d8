//! From what a caller sent to a checked position, and from stones back to a grid.

use serde_json::Value;

use super::points::{PASS, Point, Points};
use super::position::Position;
use super::rules::Rules;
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
    /// The position of `grid`, with the turn, the ko, the passes and the prisoners of `start`.
    pub(super) fn open(grid: &Grid, rules: Rules, start: &Start) -> Result<Self, InputError> {
        let mut position = Self::place(grid, rules, start)?;
        position.rules = rules;
        let taken = |side| start.extra("prisoners").and_then(|all| all[side].as_u64());
        position.prisoners =
            Side::BOTH.map(|side| taken(PROFILE.side_name(side)).unwrap_or(0) as u32);
        Ok(position.judged())
    }

    fn place(grid: &Grid, rules: Rules, start: &Start) -> Result<Self, InputError> {
        let mut stones = Stones::none(grid.rows);
        for (cell, side) in grid.stones() {
            stones.sides[side.index()].insert(Points::<W>::at(cell / grid.rows, cell % grid.rows));
        }
        let places_handicap = rules.handicap > 0 && start.board().is_none();
        if places_handicap {
            let vertices = Vertex::handicap(rules.handicap.into(), grid.rows).ok_or_else(|| {
                let detail = format!(
                    "{0}×{0} has no fixed handicap of {1} stones; put them on board",
                    grid.rows, rules.handicap
                );
                InputError::invalid("rules.handicap", detail)
            })?;
            stones.sides[0] = vertices.into_iter().map(|it| Self::point(Some(it))).collect();
        }
        let passes = start.extra("passes").and_then(Value::as_u64).map_or(0, |passes| passes as u8);
        let with_mover = |mover| Self::new(stones, rules.compensation(), mover);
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
        let counts = stones.sides.map(Points::len);
        let is_handicap = rules.handicap > 0 && passes == 0 && counts == [rules.handicap.into(), 0];
        let usual = if is_handicap { Some(Side::Second) } else { is_plain.then_some(Side::First) };
        let mover = start.to_move().or(usual).ok_or_else(|| {
            InputError::turn_unknown(
                "stones may have been captured, and turns passed",
                &PROFILE.sides,
            )
        })?;
        let mut position = with_mover(mover);
        position.passes = passes;
        Ok(position)
    }

    /// This position with the chains at some points taken for dead, and no others.
    pub(super) fn read_dead(&self, points: &[Value]) -> Result<Self, InputError> {
        let refusal = |detail: &str| InputError::invalid("dead", detail);
        if self.passes < 2 || !self.rules.takes_dead_stones_off() {
            return match (points, self.passes) {
                ([], _) => Ok(self.clone()),
                (_, 2) => Err(refusal(
                    "tromp_taylor takes no stone off; leave dead out, or set rules.scoring",
                )),
                _ => Err(refusal("dead is for a game that two passes have ended; leave it out")),
            };
        }
        let mut dead = Points::NONE;
        for text in points {
            let unfit = |why: &str| refusal(&format!("dead cannot hold {}: {why}", quoted(text)));
            let point = Self::point(Vertex::read(text, self.size).map_err(|why| unfit(&why))?);
            let side = self.stones.at(point).ok_or_else(|| unfit("there is no stone there"))?;
            dead = dead | Points::only(point).flood(self.stones.of(side));
        }
        Ok(self.with_dead(dead))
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
