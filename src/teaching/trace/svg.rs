//! A trace as a picture for a slide. It uses attributes and no style sheet, so it looks the same wherever it is pasted.

use super::labels::{line_below, short_number};
use super::layout::{Outline, Placed, place};
use super::{NodeKind, Trace, TraceNode};

const INK: &str = "#1f2937";
const FAINT: &str = "#a8b0bb";
const BEST: &str = "#15803d";
const CUT: &str = "#dc2626";
const WINDOW: &str = "#475569";
/// Outline and fill.
const MAX: (&str, &str) = ("#1d4ed8", "#dbeafe");
const MIN: (&str, &str) = ("#c2410c", "#ffe4d6");
const CHANCE: (&str, &str) = ("#7e22ce", "#ede4ff");

const MARGIN: f64 = 24.0;
const LEGEND_HEIGHT: f64 = 44.0;
const LEGEND_WIDTH: f64 = 580.0;
const SHAPE_HEIGHT: f64 = 44.0;
const EDGE_HEIGHT: f64 = 66.0;
const CELL: f64 = 13.0;
const MAX_NAME_CHARS: usize = 48;

/// The picture so far. Edges go under everything else.
struct Canvas<'a> {
    trace: &'a Trace,
    edges: String,
    nodes: String,
    /// The room under each shape for a board.
    sketch_height: f64,
    level_height: f64,
}

impl Trace {
    /// The trace as an SVG picture.
    pub fn svg(&self) -> String {
        let sketch_height =
            self.tree.sketch.as_ref().map_or(0.0, |rows| rows.len() as f64 * CELL + 6.0);
        let mut canvas = Canvas {
            trace: self,
            edges: String::new(),
            nodes: String::new(),
            sketch_height,
            level_height: 0.0,
        };
        let (placed, outline) = canvas.lay_out(&self.tree);
        let (left, right) = outline
            .iter()
            .fold((0.0, 0.0), |(left, right), level| (level.0.min(left), level.1.max(right)));
        let (width, node_height) =
            ((right - left).max(LEGEND_WIDTH) + 2.0 * MARGIN, SHAPE_HEIGHT + sketch_height);
        // Longer edges keep a wide tree's branches apart.
        canvas.level_height = node_height + EDGE_HEIGHT.max((width / 30.0).min(3.0 * EDGE_HEIGHT));
        let top = MARGIN + 16.0;
        let height = top
            + (outline.len() - 1) as f64 * canvas.level_height
            + node_height
            + LEGEND_HEIGHT
            + MARGIN;
        canvas.subtree(&self.tree, &placed, ((width - left - right) / 2.0, top), Some(&self.path));
        canvas.legend((width - LEGEND_WIDTH) / 2.0, height - MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" role=\"img\" \
             font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
             <title>{}: value {}, {} nodes visited</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}{}</svg>\n",
            self.algorithm.name(),
            self.number(self.value),
            self.nodes,
            canvas.edges,
            canvas.nodes,
        )
    }
}

impl Canvas<'_> {
    fn lay_out(&self, node: &TraceNode) -> (Placed, Outline) {
        let shape = self.half_width(node);
        let half = shape
            .max(sketch_width(node) / 2.0)
            .max(caption(node).map_or(0.0, |caption| text_width(&caption, 12.0) / 2.0));
        let window = self
            .trace
            .window_labels(node)
            .into_iter()
            .flatten()
            .map(|label| shape + 4.0 + text_width(&label, 12.0));
        place(
            (-half, window.fold(half, f64::max)),
            node.children.iter().map(|child| self.lay_out(child)),
            12.0,
        )
    }

    fn half_width(&self, node: &TraceNode) -> f64 {
        let label = self.trace.value_label(node).map_or(0.0, |label| text_width(&label, 15.0));
        match node.kind {
            _ if node.children.is_empty() => (label / 2.0 + 6.0).max(16.0),
            NodeKind::Chance => (label / 2.0 + 8.0).max(SHAPE_HEIGHT / 2.0),
            NodeKind::Max | NodeKind::Min => (label * 0.85 + 6.0).max(27.0),
        }
    }

    /// Draws `node`, whose top centre is at `(x, y)`, and all below it.
    fn subtree(
        &mut self,
        node: &TraceNode,
        placed: &Placed,
        (x, y): (f64, f64),
        best_line: Option<&[usize]>,
    ) {
        let bottom = y + SHAPE_HEIGHT + self.sketch_height;
        for (index, (child, place)) in node.children.iter().zip(&placed.children).enumerate() {
            let (end, best_line) =
                ((x + place.offset, y + self.level_height), line_below(best_line, index));
            let captioned = (end.0, end.1 - if caption(child).is_some() { 17.0 } else { 0.0 });
            self.edge((x, bottom), captioned, child.pruned, best_line.is_some());
            if child.pruned && !node.pruned {
                self.cut_mark((x, bottom), captioned);
            }
            self.subtree(child, place, end, best_line);
        }
        self.node(node, (x, y), best_line.is_some());
    }

    fn edge(&mut self, from: (f64, f64), to: (f64, f64), pruned: bool, best: bool) {
        let (colour, width) = if pruned {
            (FAINT, 1.2)
        } else if best {
            (BEST, 4.0)
        } else {
            (INK, 1.3)
        };
        self.edges += &format!(
            "<path d=\"M{:.1} {:.1}L{:.1} {:.1}\" stroke=\"{colour}\" stroke-width=\"{width}\"{}/>\n",
            from.0,
            from.1,
            to.0,
            to.1,
            dashes(pruned)
        );
    }

    /// Two strokes across an edge.
    fn cut_mark(&mut self, from: (f64, f64), to: (f64, f64)) {
        let (x, y) = (from.0 + (to.0 - from.0) * 0.6, from.1 + (to.1 - from.1) * 0.6);
        let angle = (to.1 - from.1).atan2(to.0 - from.0).to_degrees();
        self.nodes += &format!(
            "<path d=\"M-2.5 -6v12m5 -12v12\" transform=\"translate({x:.1} {y:.1}) rotate({angle:.0})\" stroke=\"{CUT}\" stroke-width=\"2\"/>\n"
        );
    }

    fn node(&mut self, node: &TraceNode, (x, y): (f64, f64), best: bool) {
        let (half, ink) = (self.half_width(node), if node.pruned { FAINT } else { INK });
        let kind = (!node.children.is_empty()).then_some(node.kind);
        let middle = self.shape(kind, (x, y), (half, SHAPE_HEIGHT), node.pruned, best);
        if let Some(value) = self.trace.value_label(node) {
            self.text(
                &value,
                (x, middle + 5.0),
                &format!("font-size=\"15\" font-weight=\"bold\" fill=\"{ink}\""),
            );
        }
        if let Some(caption) = caption(node) {
            self.text(&caption, (x, y - 5.0), &format!("font-size=\"12\" fill=\"{ink}\""));
        }
        for (label, drop) in self.trace.window_labels(node).into_iter().flatten().zip([19.0, 33.0])
        {
            self.text(
                &label,
                (x + half + 4.0, y + drop),
                &format!("font-size=\"12\" text-anchor=\"start\" fill=\"{WINDOW}\""),
            );
        }
        if let Some(rows) = &node.sketch {
            self.sketch(
                rows,
                (x, y + if kind.is_some() { SHAPE_HEIGHT } else { 30.0 } + 4.0),
                sketch_width(node),
                node.pruned,
            );
        }
    }

    /// Draws a node's outline, a box if it has no `kind`, and tells the height at which it is widest inside.
    fn shape(
        &mut self,
        kind: Option<NodeKind>,
        (x, y): (f64, f64),
        (half, height): (f64, f64),
        pruned: bool,
        best: bool,
    ) -> f64 {
        let (left, wide, radius) = (x - half, 2.0 * half, height / 2.0);
        let (shape, colours, middle) = match kind {
            Some(NodeKind::Max) => {
                (format!("path d=\"M{x:.1} {y:.1}l{half:.1} {height}h-{wide:.1}z\""), MAX, 0.7)
            }
            Some(NodeKind::Min) => {
                (format!("path d=\"M{left:.1} {y:.1}h{wide:.1}l-{half:.1} {height}z\""), MIN, 0.3)
            }
            Some(NodeKind::Chance) => (
                format!(
                    "ellipse cx=\"{x:.1}\" cy=\"{:.1}\" rx=\"{half:.1}\" ry=\"{radius}\"",
                    y + radius
                ),
                CHANCE,
                0.5,
            ),
            None => (
                format!(
                    "rect x=\"{left:.1}\" y=\"{y:.1}\" width=\"{wide:.1}\" height=\"30\" rx=\"4\""
                ),
                (INK, "white"),
                15.0 / height,
            ),
        };
        let (stroke, fill) = if pruned {
            (FAINT, "#f6f7f9")
        } else if best {
            (BEST, colours.1)
        } else {
            colours
        };
        self.nodes += &format!(
            "<{shape} fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{}\"{}/>\n",
            if best { 3.0 } else { 1.5 },
            dashes(pruned)
        );
        y + height * middle
    }

    /// A grid of stones is drawn as one; any other board as its text.
    fn sketch(&mut self, rows: &[String], (x, top): (f64, f64), width: f64, pruned: bool) {
        let (left, height, tint) =
            (
                x - width / 2.0,
                rows.len() as f64 * CELL,
                |colour| if pruned { FAINT } else { colour },
            );
        self.nodes += &format!(
            "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height}\" fill=\"white\" stroke=\"{FAINT}\"/>\n"
        );
        for (row, y) in rows.iter().zip((0..).map(|row| top + (f64::from(row) + 0.5) * CELL)) {
            if !is_grid(rows) {
                self.text(row, (x, y + 3.5), &format!("font-size=\"10\" font-family=\"monospace\" xml:space=\"preserve\" fill=\"{}\"", tint(INK)));
                continue;
            }
            for (stone, x) in
                row.chars().zip((0..).map(|column| left + (f64::from(column) + 0.5) * CELL))
            {
                self.nodes += &match stone {
                    'X' => format!(
                        "<path d=\"M{:.1} {:.1}l7 7m0 -7l-7 7\" stroke=\"{}\" stroke-width=\"1.8\"/>",
                        x - 3.5,
                        y - 3.5,
                        tint(INK)
                    ),
                    'O' => format!(
                        "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.8\"/>",
                        tint(CUT)
                    ),
                    _ => format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"1\" fill=\"{FAINT}\"/>"),
                };
            }
        }
    }

    fn legend(&mut self, left: f64, y: f64) {
        let style = format!("font-size=\"12\" text-anchor=\"start\" fill=\"{WINDOW}\"");
        for (kind, name, x) in [
            (NodeKind::Max, "MAX", 10.0),
            (NodeKind::Min, "MIN", 78.0),
            (NodeKind::Chance, "chance", 142.0),
        ] {
            self.shape(Some(kind), (left + x, y - 12.0), (8.0, 15.0), false, false);
            self.text(name, (left + x + 13.0, y), &style);
        }
        for (name, x, pruned) in [("best line", 215.0, false), ("cut", 315.0, true)] {
            self.edge((left + x, y - 4.0), (left + x + 26.0, y - 4.0), pruned, !pruned);
            self.text(name, (left + x + 33.0, y), &style);
        }
        self.cut_mark((left + 313.0, y - 4.0), (left + 338.0, y - 4.0));
        self.text(
            if self.trace.is_of_game {
                "W3, L4: MAX wins, loses at that ply"
            } else {
                "≤, ≥: only a bound is known"
            },
            (left + 382.0, y),
            &style,
        );
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), style: &str) {
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('"', "&quot;");
        self.nodes += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{text}</text>\n");
    }
}

/// The node's name, cut short, and its probability.
fn caption(node: &TraceNode) -> Option<String> {
    let name = node.printable_name().map(|name| match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    });
    let parts: Vec<_> = name
        .into_iter()
        .chain(node.probability.map(|chance| format!("p={}", short_number(chance))))
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn is_grid(rows: &[String]) -> bool {
    rows.iter().all(|row| row.chars().all(|symbol| "XO.".contains(symbol)))
}

fn sketch_width(node: &TraceNode) -> f64 {
    let Some(rows) = &node.sketch else { return 0.0 };
    let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0) as f64;
    if is_grid(rows) { columns * CELL } else { columns * 6.1 + 6.0 }
}

/// A generous guess, since the viewer picks the font.
fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|symbol| if symbol < '\u{2e80}' { 0.64 } else { 1.0 }).sum::<f64>() * size
}

fn dashes(pruned: bool) -> &'static str {
    if pruned { " stroke-dasharray=\"4 4\"" } else { "" }
}
