//! A trace in Graphviz's DOT language.

use super::labels::{line_below, short_number};
use super::{NodeKind, Trace, TraceNode};

impl Trace {
    /// The trace as input for Graphviz.
    pub fn dot(&self) -> String {
        let mut out = "digraph search {\n  ordering=out;\n  node [fontname=\"monospace\", style=filled];\n  edge [arrowhead=none];\n".to_owned();
        self.write_dot(&self.tree, Some(&self.path), &mut 0, &mut out);
        out + "}\n"
    }

    /// Writes `node` and all below it, numbering them from `next_id`.
    fn write_dot(
        &self,
        node: &TraceNode,
        best_line: Option<&[usize]>,
        next_id: &mut usize,
        out: &mut String,
    ) {
        let id = *next_id;
        *next_id += 1;
        let lines =
            (node.printable_name().into_iter().chain(node.sketch.iter().flatten().cloned()))
                .chain(self.value_label(node))
                .chain(self.window_labels(node).map(|window| window.join(" ")));
        let label = lines.map(|line| escape(&line)).collect::<Vec<_>>().join("\\n");
        let (shape, fill) = match node.kind {
            _ if node.children.is_empty() => ("box", "white"),
            NodeKind::Max => ("trapezium", "#dbeafe"),
            NodeKind::Min => ("invtrapezium", "#ffe4d6"),
            NodeKind::Chance => ("ellipse", "#ede4ff"),
        };
        let paint = if node.pruned {
            "color=gray, fontcolor=gray, style=dashed".to_owned()
        } else {
            format!("fillcolor=\"{fill}\"")
        };
        *out += &format!("  n{id} [label=\"{label}\", shape={shape}, {paint}];\n");
        for (index, child) in node.children.iter().enumerate() {
            let best_line = line_below(best_line, index);
            let style = if child.pruned {
                ", color=gray, style=dashed"
            } else if best_line.is_some() {
                ", color=\"#15803d\", penwidth=3"
            } else {
                ""
            };
            *out += &format!(
                "  n{id} -> n{next_id} [label=\"{}\"{style}];\n",
                child.probability.map(short_number).unwrap_or_default()
            );
            self.write_dot(child, best_line, next_id, out);
        }
    }
}

/// Graphviz reads backslash escapes and HTML entities even in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
