//! A trace in Graphviz's DOT language.

use super::labels::line_below;
use super::{NodeKind, Trace, TraceNode, Update};
use crate::teaching::picture::{printable, short_number};

impl Trace {
    /// The trace as input for Graphviz.
    pub fn dot(&self) -> String {
        let mut out = "digraph search {\n  ordering=out;\n  node [fontname=\"monospace\", style=filled];\n  edge [arrowhead=none];\n".to_owned();
        self.write_dot(&self.tree(), self.marked_line(), &mut 0, &mut out);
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
        let lines = (node.name.map(str::to_owned).into_iter())
            .chain(node.player_label())
            .chain(node.sketch.into_iter().flatten().cloned())
            .chain(self.value_label(node))
            .chain([self.entry_labels(node).join(" ")]);
        let (shape, fill) = match node.kind {
            _ if node.is_leaf() => ("box", "white"),
            NodeKind::Max => ("trapezium", "#dbeafe"),
            NodeKind::Min => ("invtrapezium", "#ffe4d6"),
            NodeKind::Chance => ("ellipse", "#ede4ff"),
        };
        let paint = if node.pruned {
            "color=gray, fontcolor=gray, style=dashed".to_owned()
        } else {
            format!("fillcolor=\"{fill}\"")
        };
        *out += &format!("  n{id} [label=\"{}\", shape={shape}, {paint}];\n", label(lines));
        let mut updates = node.updates();
        for (index, child) in node.children().enumerate() {
            let best_line = line_below(best_line, index);
            let style = if child.pruned {
                ", color=gray, style=dashed"
            } else if best_line.is_some() {
                ", color=\"#15803d\", penwidth=3"
            } else {
                ""
            };
            let lines = (child.probability.map(short_number).into_iter())
                .chain(self.passed_up(node, &child))
                .chain(updates.next().map(|update| self.assignments(node, update)));
            *out += &format!("  n{id} -> n{next_id} [label=\"{}\"{style}];\n", label(lines));
            self.write_dot(&child, best_line, next_id, out);
        }
    }

    /// Such as `α=3 β=∞ v=3`, for the edge to the child that `update` follows.
    fn assignments(&self, node: &TraceNode, update: Update) -> String {
        let named = self.variables().iter().zip(self.update_labels(node, update));
        named.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    }
}

/// Graphviz reads backslash escapes and HTML entities even in a quoted label.
fn label(lines: impl Iterator<Item = String>) -> String {
    let escaped = |line: String| {
        printable(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    lines.filter(|line| !line.is_empty()).map(escaped).collect::<Vec<_>>().join("\\n")
}
