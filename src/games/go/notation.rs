//! Go as JSON and text.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::board::read_grid;
use super::points::{LARGE, PASS, Point, Points, SMALL};
use super::position::Position;
use super::vertex::{LETTERS, Vertex};
use super::{MAX_KOMI, SIZES, sgf};
use crate::games::grid::{SquareSide, split_points};
use crate::games::notation::by_spelling;
use crate::games::setup::MOVE;
use crate::games::state::Hooks;
use crate::games::{
    Ending, Extra, Extras, Notation, Opened, Profile, Reason, Role, Start, TextForm, erase, extras,
};
use crate::input::form::{Aliased, NUMBER, Scalar, Strict, TEXT};
use crate::input::{Or, ShortNumber, number, request};
use crate::search::Game;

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

const EXTRAS: [Extra; 4] = [
    Extra {
        name: "ko",
        role: Role::Start,
        description: "Go only: the point of `board` where a ko may not be retaken at once.",
        form: &MOVE,
    },
    Extra {
        name: "passes",
        role: Role::Start,
        description: "Go only: the passes that led to `board`. Two have ended the game.",
        form: &(0..=2_u8),
    },
    Extra {
        name: "margin",
        role: Role::Result,
        description: "In Go, black's area less white's and komi.",
        form: &Strict::<ShortNumber>(PhantomData),
    },
    Extra {
        name: "area",
        role: Role::Result,
        description: "In Go, each side's stones and the empty points that only those reach.",
        form: &Strict::<BTreeMap<String, u32>>(PhantomData),
    },
];

pub(crate) const PROFILE: Profile = Profile {
    title: "Go",
    side_aliases: [&["b", "x", "1"], &["w", "o", "2", "-1"]],
    example: r#"{"moves": ["E5", "E4", "D4", "F5", "F4", "E6"]}"#,
    move_help: "a point such as E5, or pass",
    schemas,
    extras: &EXTRAS,
    // A pass counts towards the end, and an illegal stone would be played for the other side.
    omissible_move: None,
    lacks_estimate: true,
    trusted_depth: 11,
    split_moves: Some(split_points),
    text_form: Some(TextForm {
        field: "sgf",
        description: "Go only, in place of `board`, `rules` and `moves`: a game in SGF.",
        form: &TEXT,
        expand: sgf::expand,
        as_typed: Value::clone,
        collection: Some(sgf::COLLECTION),
        export: Some(("application/x-go-sgf", sgf::write)),
    }),
    ..Profile::new("go", ["black", "white"])
};

pub(crate) fn open(start: &mut Start) -> Opened {
    let Options { size, komi } = start.rules()?;
    let grid = read_grid(start, size)?;
    Ok(if grid.rows <= Points::<SMALL>::MAX_SIZE {
        erase(Position::<SMALL>::open(&grid, komi, start)?)
    } else {
        erase(Position::<LARGE>::open(&grid, komi, start)?)
    })
}

impl<const W: usize> Notation for Position<W> {
    fn board(&self) -> Value {
        self.sketch().into()
    }

    fn rules(&self) -> Value {
        json!({"size": self.size, "komi": ShortNumber(self.komi)})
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
            let [black, white] = self.stones.areas().map(Points::len);
            drawing += &format!("Area: black {black}, white {white} and {} komi\n", self.komi);
        }
        drawing
    }

    fn reason(&self) -> Reason {
        Reason::Passes
    }
}

impl<const W: usize> Hooks for Position<W> {
    fn extras(&self) -> Extras {
        extras(json!({"ko": self.ko.map(|ko| self.name(ko)), "passes": self.passes}))
    }
}

impl<const W: usize> Position<W> {
    /// How the game has ended, if it has, with the count.
    pub(super) fn ending(&self) -> Option<Ending> {
        let ending = Ending::of(self)?;
        let [black, white] = self.stones.areas().map(Points::len);
        let margin = ShortNumber(f64::from(self.stones.lead()) - self.komi);
        let count = json!({"margin": margin, "area": {"black": black, "white": white}});
        Some(Ending { extras: extras(count), ..ending })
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
