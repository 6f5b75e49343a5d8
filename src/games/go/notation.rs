//! Go as JSON and text.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::board::read_grid;
use super::points::{LARGE, PASS, Point, Points, SMALL};
use super::position::Position;
use super::rules::{self, KoRule, Options};
use super::sgf;
use super::vertex::{LETTERS, Vertex};
use crate::games::grid::split_points;
use crate::games::notation::by_spelling;
use crate::games::setup::MOVE;
use crate::games::state::Hooks;
use crate::games::{
    Ending, Extra, Extras, Notation, Opened, Profile, Reason, Role, Start, TextForm, erase, extras,
};
use crate::input::form::{List, Strict, TEXT, nested};
use crate::input::{Or, ShortNumber, request};

request! {
    /// The stones that each side has taken.
    #[derive(serde::Serialize)]
    struct Prisoners {
        /// White's stones that black has taken.
        black: u32 = Or(0..=1_000_000, 0),
        /// Black's stones that white has taken.
        white: u32 = Or(0..=1_000_000, 0),
    }
}

const EXTRAS: [Extra; 6] = [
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
        name: "prisoners",
        role: Role::Start,
        description: "Go only: the stones that each side has taken on the way to `board`.",
        form: &nested::<Prisoners>(),
    },
    Extra {
        name: "dead",
        role: Role::Ruling,
        description: "Go only: the stones that come off once two passes have ended the game. In a request it overrules the judge, and one stone stands for its chain.",
        form: &List(MOVE, 361),
    },
    Extra {
        name: "margin",
        role: Role::Result,
        description: "In Go, black's score less white's and komi.",
        form: &Strict::<ShortNumber>(PhantomData),
    },
    Extra {
        name: "area",
        role: Role::Result,
        description: "In Go, each side's living stones and the empty points that only those reach.",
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
    upgrade: Some(rules::upgrade),
    may_be_slow_to_end: true,
    // A pass counts towards the end, and an illegal stone would be played for the other side.
    omissible_move: None,
    node_cost: 16,
    lacks_estimate: true,
    trusted_depth: 2,
    playout_worth: 21.0,
    ladder: [0.0, 0.2, 0.4, 0.6, 0.9, 1.3, 2.1, 4.0, 8.0],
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
    let options: Options = start.rules()?;
    let rules = options.rules()?;
    let grid = read_grid(start, options.size)?;
    Ok(if grid.rows <= Points::<SMALL>::MAX_SIZE {
        erase(Position::<SMALL>::open(&grid, rules, start)?)
    } else {
        erase(Position::<LARGE>::open(&grid, rules, start)?)
    })
}

impl<const W: usize> Notation for Position<W> {
    fn board(&self) -> Value {
        self.sketch().into()
    }

    fn rules(&self) -> Value {
        self.rules.write(self.size)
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
        } else if self.rules.ko == KoRule::Superko && self.repeating().has(point) {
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
        let captures: Vec<_> = self.names(captured);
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
        let dead = self.names(if self.passes >= 2 { self.dead_stones() } else { Points::NONE });
        if !dead.is_empty() {
            drawing += &format!("Dead: {}\n", dead.join(" "));
        }
        if self.passes >= 2 {
            let scoring = self.rules.scoring.name().replace('_', "-");
            let margin = self.black_margin();
            let side = if margin < 0.0 { "White" } else { "Black" };
            drawing += &format!(
                "{side} leads by {}, under {scoring} scoring with {} komi\n",
                margin.abs(),
                self.rules.komi
            );
        }
        drawing
    }

    fn reason(&self) -> Reason {
        if self.passes >= 2 { Reason::Passes } else { Reason::Repetition }
    }

    fn unclaimed(&self) -> Self {
        self.without_past()
    }
}

impl<const W: usize> Hooks for Position<W> {
    fn extras(&self) -> Extras {
        let [black, white] = self.prisoners;
        let ko = self.ko.map(|ko| self.name(ko));
        let mut fields = extras(
            json!({"ko": ko, "passes": self.passes, "prisoners": Prisoners { black, white }}),
        );
        if self.passes >= 2 {
            fields.insert("dead".to_owned(), self.names(self.dead_stones()).into());
        }
        fields
    }

    /// A small board is judged in a few milliseconds.
    fn is_slow_to_end(&self) -> bool {
        self.passes >= 2 && self.size > 9 && self.dead.as_ref().is_some_and(|it| it.get().is_none())
    }
}

impl<const W: usize> Position<W> {
    /// How the game has ended, if it has, with the count.
    pub(super) fn ending(&self) -> Option<Ending> {
        let mut ending = Ending::of(self)?;
        if ending.reason == Reason::Passes {
            let [black, white] = self.living_stones().areas().map(Points::len);
            let margin = ShortNumber(self.black_margin());
            ending.extras =
                extras(json!({"margin": margin, "area": {"black": black, "white": white}}));
        }
        Some(ending)
    }

    fn names(&self, points: Points<W>) -> Vec<String> {
        points.iter().map(|point| self.name(point)).collect()
    }
}

fn schemas() -> Value {
    let index = json!({"type": "integer", "minimum": 0});
    let mut rules = json!(Options::schema());
    rules["examples"] =
        json!([{"size": 9, "komi": 7.5, "scoring": "area", "ko": "superko", "handicap": 0}]);
    json!({
        "components": {"Prisoners": Prisoners::schema()},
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
