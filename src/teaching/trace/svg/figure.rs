//! One node of a picture. From the top down: a caption, its shape, its board, and a table of its updates.

use super::shapes::{Emphasis, Shape};
use super::sketch::Sketch;
use crate::search::plan::Algorithm;
use crate::teaching::picture::{Font, GREY, PAGE, Pen, Picture, Point, short_number, shortened};
use crate::teaching::{Trace, TraceNode};

const VALUE: Font = Font::of(15.0).bold();
const SMALL: Font = Font::of(13.0);
const LINE: f64 = 16.0;
const INNER_HEIGHT: f64 = 40.0;
/// The room to each side of what a table's cell holds.
const PADDING: f64 = 4.0;
const MAX_NAME_CHARS: usize = 48;

/// What all the nodes of a picture share.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// On a worksheet, the room to leave for a number. It is the same everywhere, to give nothing away.
    blank: Option<f64>,
    /// Whether leaves list their players' values downwards, since side by side they would overflow a page.
    stacks_values: bool,
}

impl Sizes {
    pub fn of(trace: &Trace) -> Self {
        let leaves = || trace.tree.iter().filter(|node| node.descendants == 0);
        let widths = leaves().map(|leaf| VALUE.width(&trace.number(leaf.value)));
        let players = trace.values.as_ref().map_or(0, Vec::len);
        let widest = widths.fold(VALUE.width("−9"), f64::max);
        Self {
            blank: trace.options.is_worksheet().then_some(widest),
            stacks_values: (leaves().count() * players) as f64 * (widest + 8.0) > PAGE.1,
        }
    }
}

pub(super) struct Figure<'a> {
    pub node: TraceNode<'a>,
    pub children: Vec<Figure<'a>>,
    caption: String,
    shape: Shape,
    size: Point,
    lines: Vec<String>,
    sketch: Option<Sketch<'a>>,
    table: Table,
}

impl<'a> Figure<'a> {
    pub fn new(
        trace: &Trace,
        sizes: Sizes,
        node: TraceNode<'a>,
        parent: Option<&TraceNode>,
    ) -> Self {
        let caption = [
            node.name.map(|name| shortened(name, MAX_NAME_CHARS)),
            node.player_label(),
            node.probability.map(|chance| format!("p={}", short_number(chance))),
            parent.and_then(|parent| trace.passed_up(parent, &node)),
        ];
        let lines: Vec<_> = match &node.stored().values {
            Some(values) if node.is_leaf() && sizes.stacks_values => {
                values.iter().copied().map(short_number).collect()
            }
            _ => trace.value_label(&node).into_iter().collect(),
        };
        let numbers = match &trace.values {
            Some(values) if trace.algorithm == Algorithm::MaxN => values.len(),
            _ => 1,
        };
        let blank = sizes.blank.filter(|_| !node.is_leaf());
        let blank = blank.map_or(0.0, |blank| (blank + 8.0) * numbers as f64);
        let shape = Shape::of(&node);
        let width =
            shape.width_for(lines.iter().map(|line| VALUE.width(line)).fold(blank, f64::max));
        let height =
            if node.is_leaf() { 10.0 + LINE * lines.len().max(1) as f64 } else { INNER_HEIGHT };
        Self {
            node,
            children: node
                .children()
                .map(|child| Self::new(trace, sizes, child, Some(&node)))
                .collect(),
            caption: caption.into_iter().flatten().collect::<Vec<_>>().join(", "),
            shape,
            size: (width, height),
            lines,
            sketch: node.sketch.map(Sketch),
            table: Table::new(trace, sizes, &node),
        }
    }

    pub fn width(&self) -> f64 {
        let sketch = self.sketch.map_or(0.0, Sketch::width);
        self.size.0.max(sketch).max(self.table.width()).max(SMALL.width(&self.caption))
    }

    pub fn caption_height(&self) -> f64 {
        if self.caption.is_empty() { 0.0 } else { LINE + 3.0 }
    }

    /// From the top of its shape down.
    pub fn height(&self) -> f64 {
        self.size.1 + self.sketch.map_or(0.0, Sketch::height) + self.table.height()
    }

    /// Draws it with the top centre of its shape at `(x, y)`.
    pub fn draw(&self, picture: &mut Picture, (x, y): Point, emphasis: Emphasis) {
        let ink = emphasis.ink();
        picture.text(&self.caption, (x, y - LINE / 2.0 - 1.0), SMALL.coloured(ink));
        self.table.draw(picture, (x, y + self.height() - self.table.height()));
        if let Some(sketch) = self.sketch {
            sketch.draw(picture, (x, y + self.size.1), emphasis);
        }
        self.shape.draw(picture, (x, y), self.size, emphasis);
        let middle = y + self.size.1 * self.shape.label_level();
        let font = Font { is_bold: emphasis != Emphasis::Pruned, ..VALUE.coloured(ink) };
        for (index, line) in self.lines.iter().enumerate() {
            let from_middle = index as f64 - (self.lines.len() - 1) as f64 / 2.0;
            picture.text(line, (x, middle + from_middle * LINE), font);
        }
    }
}

/// A row for each of the search's variables. The first column is on entry, and the others follow each child.
#[derive(Default)]
struct Table {
    /// Each with its width.
    columns: Vec<(Vec<String>, f64)>,
    rows: usize,
    row_height: f64,
}

impl Table {
    fn new(trace: &Trace, sizes: Sizes, node: &TraceNode) -> Self {
        let rows = trace.variables().len();
        if rows == 0 || node.pruned || node.is_leaf() {
            return Self::default();
        }
        let entry = [trace.entry_labels(node), vec!["v".to_owned()]].concat();
        let updates = node.updates().map(|update| trace.update_labels(node, update));
        let sized = |cells: Vec<String>| {
            let written = cells.iter().map(|cell| SMALL.width(cell)).fold(0.0, f64::max);
            // A blank is room enough, and a worksheet has no more to spare on its page.
            let width = match sizes.blank {
                Some(blank) => written + blank + PADDING,
                None => written.max(10.0) + 2.0 * PADDING,
            };
            (cells, width)
        };
        let columns = [entry].into_iter().chain(updates).map(sized).collect();
        Self { columns, rows, row_height: if sizes.blank.is_some() { 24.0 } else { LINE } }
    }

    fn width(&self) -> f64 {
        self.columns.iter().map(|(_, width)| width).sum()
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.row_height
    }

    fn draw(&self, picture: &mut Picture, (centre, top): Point) {
        if self.columns.is_empty() {
            return;
        }
        let (width, height) = (self.width(), self.height());
        let level = |row: usize| top + row as f64 * self.row_height;
        let mut x = centre - width / 2.0;
        let mut grid: String =
            (0..=self.rows).map(|row| format!("M{x:.1} {:.1}h{width:.1}", level(row))).collect();
        for (index, (cells, width)) in self.columns.iter().enumerate() {
            grid += &format!("M{x:.1} {top:.1}v{height}");
            let (inset, font) =
                if index == 0 { (PADDING, SMALL.left()) } else { (width / 2.0, SMALL) };
            for (row, cell) in cells.iter().enumerate() {
                picture.text(cell, (x + inset, level(row) + self.row_height / 2.0), font);
            }
            x += width;
        }
        picture.path(
            format_args!("{grid}M{x:.1} {top:.1}v{height}"),
            Pen::solid(GREY, 0.7),
            "none",
        );
    }
}
