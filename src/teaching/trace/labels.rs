//! The words and numbers that both kinds of picture put on a trace.

use super::{Bound, NodeKind, Trace, TraceNode, Update, has_window};
use crate::search::plan::Algorithm;
use crate::search::score::{MAX_ESTIMATE, WIN};
use crate::teaching::picture::short_number;

impl Trace {
    /// A value as a person would write it. In a game, `win@3` is a win on the third ply from the root.
    pub(super) fn number(&self, value: f64) -> String {
        if self.is_distance(value) {
            let result = if value > 0.0 { "win" } else { "loss" };
            return format!("{result}@{}", f64::from(WIN) - value.abs());
        }
        let plus = if self.options.is_classroom() && value > 0.0 { "+" } else { "" };
        format!("{plus}{}", short_number(value))
    }

    pub(super) fn is_distance(&self, value: f64) -> bool {
        self.is_of_game && value.abs() > f64::from(MAX_ESTIMATE)
    }

    /// Whether values are shown for whoever moves. A worksheet's leaves stay as they were given.
    fn shows_own_values(&self) -> bool {
        self.algorithm == Algorithm::Negamax && !self.options.is_worksheet()
    }

    /// A value for MAX, as it is shown at `node`.
    fn number_at(&self, node: &TraceNode, value: f64) -> String {
        let flips = self.shows_own_values() && node.kind == NodeKind::Min;
        self.number(if flips { -value } else { value })
    }

    /// What goes inside a node: its value, with ≥ or ≤ where that is only a bound, or one for each player.
    pub(super) fn value_label(&self, node: &TraceNode) -> Option<String> {
        let stored = node.stored();
        let is_blank = self.options.is_worksheet() && !node.is_leaf();
        if is_blank || (node.pruned && !stored.is_final) {
            return None;
        }
        let all_count = node.is_leaf() || self.algorithm == Algorithm::MaxN;
        if let Some(values) = stored.values.as_deref().filter(|_| all_count) {
            return Some(tuple(values));
        }
        let sign = match node.bound.unwrap_or(Bound::Exact) {
            Bound::Exact => "",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
        };
        Some(format!("{sign}{}", self.number_at(node, stored.value)))
    }

    /// In negamax, a child's value as its parent takes it.
    pub(super) fn passed_up(&self, parent: &TraceNode, child: &TraceNode) -> Option<String> {
        let value = child.value.filter(|_| self.shows_own_values())?;
        Some(format!("↑{}", self.number_at(parent, value)))
    }

    /// The names of what a search keeps at a node. Under `max_n` no one number is kept.
    pub(super) fn variables(&self) -> &'static [&'static str] {
        if has_window(self.algorithm) {
            &["α", "β", "v"]
        } else if self.algorithm == Algorithm::MaxN || self.options.is_worksheet() {
            &[]
        } else {
            &["v"]
        }
    }

    /// α and β as they were on entering an inner node, if the search has them.
    pub(super) fn entry_labels(&self, node: &TraceNode) -> Vec<String> {
        if node.pruned || node.is_leaf() || !has_window(self.algorithm) {
            Vec::new()
        } else if self.options.is_worksheet() {
            vec!["α=".to_owned(), "β=".to_owned()]
        } else {
            let [alpha, beta] = self.window(node.alpha, node.beta);
            vec![format!("α={alpha}"), format!("β={beta}")]
        }
    }

    /// What each of [`Self::variables`] holds after an update of `node`.
    pub(super) fn update_labels(&self, node: &TraceNode, update: Update) -> Vec<String> {
        let [alpha, beta] = self.window(update.alpha, update.beta);
        let all = [alpha, beta, self.number_at(node, update.value)];
        let shown = |label| if self.options.is_worksheet() { String::new() } else { label };
        all.into_iter().skip(3 - self.variables().len()).map(shown).collect()
    }

    fn window(&self, alpha: Option<f64>, beta: Option<f64>) -> [String; 2] {
        [(alpha, "−∞"), (beta, "∞")]
            .map(|(bound, infinite)| bound.map_or(infinite.to_owned(), |bound| self.number(bound)))
    }

    /// The line to mark as the best.
    pub(super) fn marked_line(&self) -> Option<&[usize]> {
        (!self.options.is_worksheet()).then_some(&self.path)
    }
}

impl TraceNode<'_> {
    pub(super) fn player_label(&self) -> Option<String> {
        self.player.filter(|_| !self.is_leaf()).map(|player| format!("P{player}"))
    }
}

pub(super) fn tuple(values: &[f64]) -> String {
    format!("({})", values.iter().copied().map(short_number).collect::<Vec<_>>().join(", "))
}

/// The rest of the best line below child number `index`, if that child is on it.
pub(super) fn line_below(line: Option<&[usize]>, index: usize) -> Option<&[usize]> {
    line?.split_first().filter(|(next, _)| **next == index).map(|(_, rest)| rest)
}
