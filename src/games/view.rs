//! What a script's `view` gives, and how that is drawn as text.

use serde::{Deserialize, Serialize};

use super::diagram::{Cell, Diagram, Grid, Label, Piece, Shape};

/// A longer text does not widen the other cells any further.
const MAX_PADDING: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum View {
    Texts(Vec<Vec<String>>),
    Diagram(Box<Diagram>),
}

impl View {
    pub fn diagram(&self) -> Option<&Diagram> {
        if let Self::Diagram(diagram) = self { Some(diagram) } else { None }
    }

    /// A script may give its `ending` in every state, though it is true only of a finished game.
    pub fn without_ending(mut self) -> Self {
        if let Self::Diagram(diagram) = &mut self {
            diagram.ending = None;
        }
        self
    }

    /// The text of each cell, row by row.
    pub fn texts(&self) -> Vec<Vec<String>> {
        match self {
            Self::Texts(rows) => rows.clone(),
            Self::Diagram(diagram) => {
                diagram.rows.iter().map(|row| row.iter().map(Cell::text).collect()).collect()
            }
        }
    }

    /// The cells alone, in few characters.
    pub fn sketch(&self) -> Vec<String> {
        self.lines(&self.texts(), if self.is_hex() { " " } else { "" })
    }

    /// The lines for a terminal, with any labels, caption and ending.
    pub fn drawing(&self) -> Vec<String> {
        let mut rows = self.texts();
        let Some(diagram) = self.diagram() else { return self.lines(&rows, " ") };
        let labels = diagram.labels.clone().unwrap_or_default();
        let mut names: Vec<_> = labels.rows.into_iter().map(|Label(name)| name).collect();
        if !labels.columns.is_empty() {
            rows.insert(0, labels.columns.into_iter().map(|Label(name)| name).collect());
            names.insert(0, String::new());
        }
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let gap = if width > 0 { " " } else { "" };
        let names = names.into_iter().chain(std::iter::repeat(String::new()));
        let lines = self.lines(&rows, " ").into_iter().zip(names);
        let lines = lines.map(|(line, name)| format!("{name:>width$}{gap}{line}"));
        lines.chain(diagram.caption.clone()).chain(diagram.ending.clone()).collect()
    }

    fn is_hex(&self) -> bool {
        self.diagram().is_some_and(|diagram| diagram.grid == Some(Grid::Hex))
    }

    /// The `rows`, with the cells of one width and `gap` between them.
    fn lines(&self, rows: &[Vec<String>], gap: &str) -> Vec<String> {
        let widest = rows.iter().flatten().map(|cell| cell.chars().count()).max();
        let width = widest.unwrap_or(1).clamp(1, MAX_PADDING);
        let cell = |cell: &String| format!("{:>width$}", if cell.is_empty() { "." } else { cell });
        let line = |(index, row): (usize, &Vec<String>)| {
            let indent = if self.is_hex() { index * (width + gap.len()) / 2 } else { 0 };
            " ".repeat(indent) + &row.iter().map(cell).collect::<Vec<_>>().join(gap)
        };
        rows.iter().enumerate().map(line).collect()
    }
}

impl Cell {
    fn text(&self) -> String {
        match self {
            Self::Text(Label(text)) => text.clone(),
            Self::Stack(pieces) => pieces.iter().map(Piece::text).collect(),
            Self::Piece(piece) => piece.text(),
        }
    }
}

impl Piece {
    /// Its own text, or else a mark that tells it from an empty cell and from another side's piece.
    fn text(&self) -> String {
        match (&self.text, self.shape, self.side) {
            (Some(Label(text)), ..) => text.clone(),
            (None, None | Some(Shape::Die | Shape::Track), _) => String::new(),
            (None, Some(Shape::Card), _) => "#".to_owned(),
            (None, Some(Shape::Stick), _) => "|".to_owned(),
            (None, Some(Shape::Disc | Shape::King), None) => "●".to_owned(),
            (None, Some(Shape::Disc), Some(side)) => (side + 1).to_string(),
            (None, Some(Shape::King), Some(side)) => format!("K{}", side + 1),
        }
    }
}
