//! The outlines of nodes, and the lines between them.

use crate::teaching::picture::{GREEN, GREY, INK, Pen, Picture, Point, RED};
use crate::teaching::{NodeKind, TraceNode};

/// How far a triangle's base reaches beyond its tip. One with a long label is cut off flat at the tip.
pub(super) const SLOPE: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emphasis {
    Plain,
    Best,
    Pruned,
}

impl Emphasis {
    pub fn of(node: &TraceNode, best_line: Option<&[usize]>) -> Self {
        match best_line {
            _ if node.pruned => Self::Pruned,
            Some(_) => Self::Best,
            None => Self::Plain,
        }
    }

    pub fn edge(self) -> Pen {
        match self {
            Self::Plain => Pen::solid(INK, 1.2),
            Self::Best => Pen::solid(GREEN, 4.0),
            Self::Pruned => Pen { colour: GREY, width: 1.0, dashes: "3 4" },
        }
    }

    pub fn ink(self) -> &'static str {
        if self == Self::Pruned { GREY } else { INK }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Inner(NodeKind),
    Leaf,
    /// A leaf at the depth limit.
    Estimate,
}

impl Shape {
    pub fn of(node: &TraceNode) -> Self {
        if !node.is_leaf() {
            Self::Inner(node.kind)
        } else if node.pruned || node.stored().is_final {
            Self::Leaf
        } else {
            Self::Estimate
        }
    }

    /// How wide it must be to hold a label of `width`.
    pub fn width_for(self, width: f64) -> f64 {
        match self {
            Self::Inner(NodeKind::Chance) => (width + 16.0).max(40.0),
            Self::Inner(_) => (width - 18.0).max(0.0) + 2.0 * SLOPE,
            Self::Leaf => (width + 5.0).max(23.0),
            Self::Estimate => (width + 12.0).max(26.0),
        }
    }

    /// How far down it is roomiest, as a share of its height.
    pub fn label_level(self) -> f64 {
        match self {
            Self::Inner(NodeKind::Max) => 0.73,
            Self::Inner(NodeKind::Min) => 0.27,
            _ => 0.5,
        }
    }

    /// Draws it with its top centre at `(x, y)`.
    pub fn draw(self, picture: &mut Picture, (x, y): Point, size: Point, emphasis: Emphasis) {
        let (colour, tint) = match self {
            Self::Inner(NodeKind::Max) => ("#1d4ed8", "#eaf2ff"),
            Self::Inner(NodeKind::Min) => ("#b4400c", "#fff0e6"),
            Self::Inner(NodeKind::Chance) => ("#7e22ce", "#f4eeff"),
            Self::Leaf | Self::Estimate => (INK, "white"),
        };
        let (pen, fill) = match emphasis {
            Emphasis::Plain => (Pen::solid(colour, 1.4), tint),
            Emphasis::Best => (Pen::solid(GREEN, 3.0), tint),
            Emphasis::Pruned => (emphasis.edge(), "white"),
        };
        let ((width, height), left) = (size, x - size.0 / 2.0);
        let slope = SLOPE.min(width / 2.0);
        let tip = width - 2.0 * slope;
        let mut triangle = |base: f64, rise: f64| {
            let data = format!("M{left:.1} {base:.1}h{width:.1}l-{slope} {rise}h-{tip:.1}z");
            picture.path(data, pen, fill);
        };
        match self {
            Self::Inner(NodeKind::Max) => triangle(y + height, -height),
            Self::Inner(NodeKind::Min) => triangle(y, height),
            Self::Inner(NodeKind::Chance) => picture.rect((left, y), size, height / 2.0, pen, fill),
            Self::Leaf => picture.rect((left, y), size, 0.0, pen, fill),
            Self::Estimate => {
                let corner = height.min(26.0) / 3.5;
                let (across, down) = (width - 2.0 * corner, height - 2.0 * corner);
                let data = format!(
                    "M{left:.1} {:.1}l{corner:.1} -{corner:.1}h{across:.1}l{corner:.1} {corner:.1}\
                     v{down:.1}l-{corner:.1} {corner:.1}h-{across:.1}l-{corner:.1} -{corner:.1}z",
                    y + corner
                );
                picture.path(data, pen, fill);
            }
        }
    }
}

/// Two strokes across an edge.
pub(super) fn cut_mark(picture: &mut Picture, from: Point, to: Point) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    for along in [0.62 * length - 2.5, 0.62 * length + 2.5] {
        let (x, y) = (from.0 + dx * along, from.1 + dy * along);
        let ends = [6.0, -6.0].map(|reach| (x - dy * reach, y + dx * reach));
        picture.line(ends[0], ends[1], Pen::solid(RED, 2.0));
    }
}
