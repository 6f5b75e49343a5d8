//! The small board under a game's node. A grid of stones is drawn as one; any other board as its text.

use super::shapes::Emphasis;
use crate::teaching::picture::{Font, GREY, Pen, Picture, Point, RED, circle};

const CELL: f64 = 13.0;
const GAP: f64 = 3.0;
const TEXT: Font = Font { is_monospace: true, ..Font::of(11.0) };

#[derive(Clone, Copy)]
pub(super) struct Sketch<'a>(pub &'a [String]);

impl Sketch<'_> {
    fn is_grid(self) -> bool {
        self.0.iter().all(|row| row.chars().all(|symbol| "XO.".contains(symbol)))
    }

    pub fn width(self) -> f64 {
        let is_grid = self.is_grid();
        let width =
            |row: &String| if is_grid { row.len() as f64 * CELL } else { TEXT.width(row) + 6.0 };
        self.0.iter().map(width).fold(0.0, f64::max)
    }

    pub fn height(self) -> f64 {
        self.0.len() as f64 * CELL + 2.0 * GAP
    }

    pub fn draw(self, picture: &mut Picture, (centre, top): Point, emphasis: Emphasis) {
        let left = centre - self.width() / 2.0;
        let size = (self.width(), self.height() - 2.0 * GAP);
        picture.rect((left, top + GAP), size, 0.0, Pen::solid(GREY, 0.7), "white");
        let rows = self.0.iter().zip((0..).map(|row| top + GAP + (f64::from(row) + 0.5) * CELL));
        if !self.is_grid() {
            let font = TEXT.coloured(emphasis.ink());
            return rows.for_each(|(row, y)| picture.text(row, (centre, y), font));
        }
        let [mut crosses, mut noughts, mut dots] = [const { String::new() }; 3];
        for (row, y) in rows {
            let columns = (0..).map(|column| left + (f64::from(column) + 0.5) * CELL);
            for (stone, x) in row.chars().zip(columns) {
                match stone {
                    'X' => crosses += &format!("M{:.1} {:.1}l7 7m0 -7l-7 7", x - 3.5, y - 3.5),
                    'O' => noughts += &circle((x, y), 4.0),
                    _ => dots += &format!("M{x:.1} {y:.1}h.1"),
                }
            }
        }
        let red = if emphasis == Emphasis::Pruned { GREY } else { RED };
        for (data, colour) in [(crosses, emphasis.ink()), (noughts, red), (dots, GREY)] {
            picture.path(data, Pen::solid(colour, 1.8), "none");
        }
    }
}
