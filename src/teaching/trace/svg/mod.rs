//! A trace as a picture, or as a worksheet to fill in.

mod figure;
mod layout;
mod legend;
mod shapes;
mod sketch;

use self::figure::{Figure, Sizes};
use self::layout::{Outline, Placed, place};
use self::shapes::{Emphasis, cut_mark};
use super::Trace;
use super::labels::line_below;
use crate::teaching::picture::{Font, HEADING, MARGIN, PAGE, Picture, Point};

/// Room for the legend.
const LEAST_WIDTH: f64 = 600.0;
const EDGE_HEIGHT: f64 = 38.0;

impl Trace {
    /// The trace as an SVG picture with a legend, sized for A4 and legible in black and white.
    pub fn svg(&self) -> String {
        let root = Figure::new(self, Sizes::of(self), self.tree(), None);
        let (placed, outline) = lay_out(&root);
        let (left, right) = outline
            .iter()
            .fold((0.0, 0.0), |(left, right), level| (level.0.min(left), level.1.max(right)));
        let width = (right - left).max(LEAST_WIDTH);
        // A wide picture is printed smaller, so its words start larger.
        let zoom = (width / PAGE.1).clamp(1.0, 3.0);

        let mut picture = Picture::default();
        let heading = self.heading();
        let font = Font { size: HEADING.size * zoom, ..HEADING };
        let mut top = picture.paragraph(&heading, MARGIN, width, font) + MARGIN;
        let mut levels = vec![(0.0, 0.0); outline.len()];
        measure(&root, &mut levels);
        // Longer edges keep a wide tree's branches apart.
        let edge_height = (width / 22.0).clamp(EDGE_HEIGHT, 5.0 * EDGE_HEIGHT);
        let mut tops = Vec::new();
        for (above, height) in levels {
            tops.push(top + above);
            top += above + height + edge_height;
        }
        let centre = MARGIN + (width - left - right) / 2.0;
        draw(&mut picture, &root, &placed, centre, &tops, self.marked_line());
        let bottom = self.legend(&mut picture, top - edge_height + MARGIN, width, zoom);
        picture.finish(&heading, (width + 2.0 * MARGIN, bottom + MARGIN))
    }
}

fn lay_out(figure: &Figure) -> (Placed, Outline) {
    let half = figure.width() / 2.0;
    let is_bottom = figure.children.iter().all(|child| child.children.is_empty());
    place((-half, half), figure.children.iter().map(lay_out), if is_bottom { 4.0 } else { 10.0 })
}

/// Raises each of `levels` to the room that its nodes need above their shapes, and from there down.
fn measure(figure: &Figure, levels: &mut [(f64, f64)]) {
    let [(above, height), below @ ..] = levels else { return };
    (*above, *height) = (above.max(figure.caption_height()), height.max(figure.height()));
    figure.children.iter().for_each(|child| measure(child, below));
}

/// Draws `figure` at `x` on the first level of `tops`, and all below it.
fn draw(
    picture: &mut Picture,
    figure: &Figure,
    placed: &Placed,
    x: f64,
    tops: &[f64],
    best_line: Option<&[usize]>,
) {
    let start: Point = (x, tops[0] + figure.height());
    for (index, (child, place)) in figure.children.iter().zip(&placed.children).enumerate() {
        let end = (x + place.offset, tops[1] - child.caption_height());
        let best_line = line_below(best_line, index);
        picture.line(start, end, Emphasis::of(&child.node, best_line).edge());
        if child.node.pruned && !figure.node.pruned {
            cut_mark(picture, start, end);
        }
        draw(picture, child, place, end.0, &tops[1..], best_line);
    }
    figure.draw(picture, (x, tops[0]), Emphasis::of(&figure.node, best_line));
}
