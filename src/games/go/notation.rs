//! Go as JSON and text.

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::board::read_grid;
use super::points::{LARGE, PASS, Point, Points, SMALL};
use super::position::Position;
use super::strategy::Stages;
use super::vertex::{LETTERS, Vertex};
use super::{MAX_KOMI, SIZES, sgf};
use crate::games::grid::{SquareSide, split_points};
use crate::games::notation::by_spelling;
use crate::games::{
    Count, Definition, Notation, Ownership, Profile, Reason, Receiver, Start, TextForm,
    WithTerritory,
};
use crate::input::form::{Aliased, NUMBER, Scalar};
use crate::input::{InputError, Or, Points as Number, number, request};
use crate::search::mcts::Progress;
use crate::search::plan::Plan;
use crate::search::{Game, Report, Searcher};

pub(super) const DEFAULT_KOMI: f64 = 7.5;

pub(super) const KOMI: Scalar<f64> = Scalar {
    expected: "a whole number or a half, such as 7 or 7.5, from -361 to 361",
    read: |value| {
        let with_comma = || number(&value.as_str()?.replace(',', ".").into());
        let komi = number(value).or_else(with_comma)?;
        ((2.0 * komi).fract() == 0.0 && komi.abs() <= MAX_KOMI).then_some(komi)
    },
    ..NUMBER
};

request! {
    /// The size of the board, and what white is given for moving second.
    struct Options {
        /// By default that of `board`, or else 9.
        size: Option<usize> = Aliased(SquareSide(SIZES, ""), &["board_size"]),
        /// A whole number or a half, added to white's area. By default 7.5.
        komi: f64 = Or(KOMI, DEFAULT_KOMI),
    }
}

pub(crate) struct Go;

impl Definition for Go {
    const PROFILE: Profile = Profile {
        title: "Go",
        side_aliases: [&["b", "x", "1"], &["w", "o", "2", "-1"]],
        example: r#"{"moves": ["E5", "E4", "D4", "F5", "F4", "E6"]}"#,
        move_help: "a point such as E5, or pass",
        schemas,
        has_territory: true,
        lacks_estimate: true,
        trusted_depth: 11,
        split_moves: Some(split_points),
        text_form: Some(TextForm {
            field: "sgf",
            expand: sgf::expand,
            as_typed: Value::clone,
            collection: Some(sgf::COLLECTION),
            export: Some(("application/x-go-sgf", sgf::write)),
        }),
        ..Profile::new("go", ["black", "white"])
    };

    fn read<R: Receiver>(start: &mut Start, receiver: R) -> Result<R::Output, InputError> {
        let Options { size, komi } = start.rules()?;
        let grid = read_grid(start, size)?;
        Ok(if grid.rows <= Points::<SMALL>::MAX_SIZE {
            receiver.receive_with_territory(Position::<SMALL>::open(&grid, komi, start)?)
        } else {
            receiver.receive_with_territory(Position::<LARGE>::open(&grid, komi, start)?)
        })
    }
}

impl<const W: usize> Notation for Position<W> {
    fn board(&self) -> Value {
        self.sketch().into()
    }

    fn rules(&self) -> Value {
        json!({"size": self.size, "komi": Number(self.komi)})
    }

    fn read_move(&self, text: &Value) -> Result<Point, String> {
        let point = Self::point(Vertex::read(text, self.size)?);
        let why = if point == PASS {
            return Ok(PASS);
        } else if !self.stones.empty().has(point) {
            "the point is taken"
        } else if self.stones.place(self.mover, point).is_none() {
            "it is suicide: its group would have no liberty"
        } else if self.ko == Some(point) {
            "it retakes the ko at once; play elsewhere first"
        } else if self.repeating().has(point) {
            "it would bring back an earlier board, which the superko rule forbids"
        } else {
            return Ok(point);
        };
        Err(why.to_owned())
    }

    fn write_move(&self, legal: Point) -> Value {
        self.name(legal).into()
    }

    fn suggestion(&self, legal: Point, typed: &Value) -> (String, usize) {
        let name = self.name(legal);
        match (Self::vertex(legal), Vertex::read(typed, self.size)) {
            (Some(own), Ok(Some(Vertex { row, column }))) => {
                (name, own.row.abs_diff(row).pow(2) + own.column.abs_diff(column).pow(2))
            }
            _ => by_spelling(name, typed),
        }
    }

    fn move_detail(&self, legal: Point) -> Value {
        let Some(Vertex { row, column }) = Self::vertex(legal) else {
            return json!({"captures": []});
        };
        let after = self.stones.place(self.mover, legal).unwrap_or(self.stones);
        let captured = self.stones.of(!self.mover) - after.of(!self.mover);
        let captures: Vec<_> = captured.iter().map(|stone| self.name(stone)).collect();
        json!({"row": row, "column": column, "captures": captures})
    }

    fn sketch(&self) -> Vec<String> {
        self.stones.grid().row_texts()
    }

    fn drawing(&self) -> String {
        let spaced = |row: &str| row.chars().flat_map(|symbol| [' ', symbol]).collect::<String>();
        let rows = self.sketch().into_iter().zip((1..=self.size).rev());
        let rows: String = rows.map(|(row, rank)| format!("{rank:2}{}\n", spaced(&row))).collect();
        let mut drawing = format!("{rows}  {}\n", spaced(&LETTERS[..self.size]));
        if self.final_value().is_some() {
            let [black, white] = self.count().areas;
            drawing += &format!("Area: black {black}, white {white} and {} komi\n", self.komi);
        }
        drawing
    }

    fn reason(&self) -> Reason {
        Reason::Passes
    }
}

impl<const W: usize> WithTerritory for Position<W> {
    fn ko(&self) -> Option<Point> {
        self.ko
    }

    fn passes(&self) -> u8 {
        self.passes
    }

    fn count(&self) -> Count {
        let margin = f64::from(self.stones.lead()) - self.komi;
        Count { areas: self.stones.areas().map(Points::len), margin }
    }

    fn choose(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Point>,
        progress: Progress<Point>,
    ) -> Report<Point, f64> {
        Stages::begin(searcher, self, plan).choose(progress)
    }

    fn analyse(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Point>,
        progress: Progress<Point>,
    ) -> Report<Point, f64> {
        Stages::begin(searcher, self, plan).analyse(progress)
    }

    fn ownership(&self, searcher: &mut Searcher, plan: Plan<Point>) -> Ownership {
        let owners = Stages::begin(searcher, self, plan).ownership();
        // Adding 0 turns -0 into 0.
        let rounded = |point| (100.0 * owners[point]).round() / 100.0 + 0.0;
        let points: Vec<_> = self.stones.board.iter().map(rounded).collect();
        points.chunks(self.size).map(<[f64]>::to_vec).collect()
    }
}

fn schemas() -> Value {
    let index = json!({"type": "integer", "minimum": 0});
    let mut rules = json!(Options::schema());
    rules["examples"] = json!([{"size": 9, "komi": DEFAULT_KOMI}]);
    json!({
        "rules": rules,
        "board": {
            "type": "array",
            "description": "The rows, top first, of X for black, O for white, and . for an empty point",
            "items": {"type": "string"},
            "examples": [vec![".".repeat(9); 9]],
        },
        "move": {
            "type": "string",
            "description": "`pass`, or a point: a letter from the left, with no I, and a number from the bottom",
            "examples": ["E5"],
        },
        "move_detail": {
            "type": "object",
            "description": "Where the stone lands, counted from 0 at the top left, unless the move is a pass",
            "required": ["captures"],
            "properties": {
                "row": index,
                "column": index,
                "captures": {"type": "array", "description": "The stones that it takes", "items": {"type": "string"}},
            },
            "examples": [{"row": 4, "column": 4, "captures": []}],
        },
    })
}
