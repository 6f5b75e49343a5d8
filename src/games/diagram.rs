//! A script's description of its board, in the shape that goes on the wire.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::input::plain_text;

/// A board with its pieces, from a script whose `view` gives more than texts. Every text is plain text.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct Diagram {
    /// The cells of `view`, row by row. The text `" "` is a gap in the board.
    pub rows: Vec<Vec<Cell>>,
    /// By default `square`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<Labels>,
    /// From back to front.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Vec<Region>>,
    /// The index of the side that sits at the last row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bottom: Option<usize>,
    /// The score and the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    /// What each side has taken, in the order of the sides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taken: Option<Vec<Label>>,
    /// Why the game is over. It is there only once the script's `result` has ended the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
    /// What to say after a move of luck from this position, by that move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub luck: Option<BTreeMap<String, String>>,
}

/// A text, several pieces, or one.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
#[schema(as = DiagramCell)]
pub(crate) enum Cell {
    Text(Label),
    Stack(Vec<Piece>),
    Piece(Piece),
}

/// What stands on a cell.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DiagramPiece)]
pub(crate) struct Piece {
    /// It stands for the piece in `view`. It is drawn unless the shape is `disc`, `king` or `stick`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Label>,
    /// Without one, the text alone is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// The index of its owner, whose colour it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<usize>,
    /// In place of its side's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// How much of a `track` is covered, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<f64>,
    /// The name of its cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
}

/// A rectangle of cells. One that lies just outside the board marks that edge.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DiagramRegion)]
pub(crate) struct Region {
    /// The `[row, column]` of a corner.
    #[schema(min_items = 2, max_items = 2)]
    pub from: [i32; 2],
    /// The opposite corner, if it has more than one cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 2, max_items = 2)]
    pub to: Option<[i32; 2]>,
    /// The index of the side whose colour it has. With no colour, it is outlined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<usize>,
    /// In place of its side's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// Written across it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Label>,
}

/// The names of the rows and the columns.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
#[schema(as = DiagramLabels)]
pub(crate) struct Labels {
    pub rows: Vec<Label>,
    pub columns: Vec<Label>,
}

/// How the cells are drawn. In `hex`, each row lies half a cell to the right of the one above.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DiagramGrid)]
pub(crate) enum Grid {
    Square,
    Checkered,
    Hex,
    None,
}

/// How a piece is drawn.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DiagramShape)]
pub(crate) enum Shape {
    Disc,
    King,
    Stick,
    Card,
    Die,
    Track,
}

/// A colour of the playground's palette.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DiagramColor)]
pub(crate) enum Color {
    Blue,
    Red,
    Green,
    Yellow,
    Purple,
    Orange,
    Black,
    White,
}

/// A short text.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "Value")]
#[schema(as = DiagramText)]
pub(crate) struct Label(pub String);

impl TryFrom<Value> for Label {
    type Error = String;

    fn try_from(given: Value) -> Result<Self, String> {
        const MAX_CHARS: usize = 40;
        if !given.is_string() && !given.is_number() {
            return Err(format!("{given} is not a string or a number"));
        }
        let text = plain_text(&given);
        if text.chars().count() > MAX_CHARS {
            return Err(format!("a text may have at most {MAX_CHARS} characters"));
        }
        Ok(Self(text))
    }
}
