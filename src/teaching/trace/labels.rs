//! The words and numbers that both kinds of picture put on a trace.

use super::{Bound, Trace, TraceNode};
use crate::search::plan::Algorithm;
use crate::search::score::{MAX_ESTIMATE, WIN};

impl Trace {
    /// A value as a person would write it. In a game, a forced result is shown as W or L and its plies from the root.
    pub(super) fn number(&self, value: f64) -> String {
        if self.is_of_game && value.abs() > f64::from(MAX_ESTIMATE) {
            return format!(
                "{}{}",
                if value > 0.0 { 'W' } else { 'L' },
                f64::from(WIN) - value.abs()
            );
        }
        short_number(value)
    }

    /// A node's value, with ≥ or ≤ where it is only a bound.
    pub(super) fn value_label(&self, node: &TraceNode) -> Option<String> {
        let sign = match node.bound.unwrap_or(Bound::Exact) {
            Bound::Exact => "",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
        };
        Some(format!("{sign}{}", self.number(node.value.or(node.unseen)?)))
    }

    /// α and β as they were on entering an inner node.
    pub(super) fn window_labels(&self, node: &TraceNode) -> Option<[String; 2]> {
        let shown = |bound: Option<f64>, infinite: &str| {
            bound.map_or(infinite.to_owned(), |bound| self.number(bound))
        };
        (self.algorithm == Algorithm::AlphaBeta && !node.pruned && !node.children.is_empty()).then(
            || [format!("α={}", shown(node.alpha, "−∞")), format!("β={}", shown(node.beta, "∞"))],
        )
    }
}

impl TraceNode {
    /// Its name, with nothing that a picture's format could not hold.
    pub(super) fn printable_name(&self) -> Option<String> {
        let printable = |symbol: char| {
            if symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}') {
                ' '
            } else {
                symbol
            }
        };
        self.name.as_ref().map(|name| name.chars().map(printable).collect())
    }
}

/// To three decimals, or to three digits where that would show nothing or too much.
pub(super) fn short_number(value: f64) -> String {
    let text = match value.abs() {
        0.0 => "0".to_owned(),
        0.001..1e9 => format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        _ => format!("{value:.2e}"),
    };
    text.replace('-', "−")
}

/// The rest of the best line below child number `index`, if that child is on it.
pub(super) fn line_below(line: Option<&[usize]>, index: usize) -> Option<&[usize]> {
    line?.split_first().filter(|(next, _)| **next == index).map(|(_, rest)| rest)
}
