//! The words round a picture: its heading, and a legend of just the marks that it uses.

use super::shapes::{Emphasis, Shape, cut_mark};
use crate::search::plan::Algorithm;
use crate::teaching::picture::{Font, LINE_HEIGHT, MARGIN, NOTE, Picture};
use crate::teaching::trace::labels::tuple;
use crate::teaching::trace::{can_cut, has_window};
use crate::teaching::{Bound, NodeKind, Trace, TraceNode};

const KEY_WIDTH: f64 = 30.0;

enum Key {
    Shape(Shape),
    Edge(Emphasis),
}

impl Trace {
    pub(super) fn heading(&self) -> String {
        let name = match self.algorithm {
            Algorithm::Negamax => "Negamax",
            Algorithm::FirstWin => "Minimax to the first win",
            Algorithm::AlphaBeta => "Alpha-beta",
            Algorithm::Expectiminimax => "Expectiminimax",
            Algorithm::MaxN => "Max-n",
            Algorithm::Paranoid => "Paranoid search",
            _ => "Minimax",
        };
        let seed = self.seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
        if self.options.is_worksheet() {
            return format!("{name} worksheet{seed}");
        }
        let values = self.values.as_deref().map(|values| format!(" of {}", tuple(values)));
        let value = self.number(self.value);
        let values = values.unwrap_or_default();
        let (nodes, leaves) = (self.nodes, self.leaves);
        format!("{name}{seed}: value {value}{values}; nodes visited {nodes}, leaves {leaves}")
    }

    /// Draws the legend from `top` down, with its words `zoom` times as large, and gives the height below it.
    pub(super) fn legend(&self, picture: &mut Picture, top: f64, width: f64, zoom: f64) -> f64 {
        let font = Font { size: NOTE.size * zoom, ..NOTE };
        let line = (LINE_HEIGHT + 4.0) * zoom;
        let mut x = MARGIN;
        let mut y = top + line / 2.0;
        for (key, meaning) in self.keys() {
            let key_width = KEY_WIDTH * zoom;
            let text_width = font.width(meaning) + 16.0 * zoom;
            if x + key_width + text_width > width {
                (x, y) = (MARGIN, y + line);
            }
            match key {
                Key::Shape(shape) => {
                    let side = 16.0 * zoom;
                    let centre = x + key_width / 2.0;
                    shape.draw(picture, (centre, y - side / 2.0), (side, side), Emphasis::Plain);
                }
                Key::Edge(emphasis) => {
                    let from = (x, y);
                    let to = (x + key_width - 6.0, y);
                    picture.line(from, to, emphasis.edge());
                    if emphasis == Emphasis::Pruned {
                        cut_mark(picture, from, to);
                    }
                }
            }
            picture.text(meaning, (x + key_width, y), font);
            x += key_width + text_width;
        }
        self.notes().fold(y + line / 2.0, |top, note| picture.paragraph(note, top, width, font))
    }

    fn any_node(&self, test: impl Fn(TraceNode) -> bool) -> bool {
        (0..self.tree.len()).any(|index| {
            test(TraceNode::of(&self.tree[index..=index + self.tree[index].descendants as usize]))
        })
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        let [max, min] = match self.algorithm {
            Algorithm::MaxN => ["a player, taking its own highest value", ""],
            Algorithm::Paranoid => ["the root's player, as MAX", "another, as MIN"],
            _ => ["MAX", "MIN"],
        };
        let shapes = [
            (Shape::Inner(NodeKind::Max), max),
            (Shape::Inner(NodeKind::Min), min),
            (Shape::Inner(NodeKind::Chance), "chance"),
            (Shape::Leaf, "leaf"),
            (Shape::Estimate, "estimate at the depth limit"),
        ];
        let mut keys: Vec<_> = (shapes.into_iter())
            .filter(|&(shape, _)| self.any_node(|node| Shape::of(&node) == shape))
            .map(|(shape, meaning)| (Key::Shape(shape), meaning))
            .collect();
        if self.marked_line().is_some() {
            keys.push((Key::Edge(Emphasis::Best), "best line"));
        }
        if self.any_node(|node| node.pruned) {
            keys.push((Key::Edge(Emphasis::Pruned), "cut, and never visited"));
        }
        keys
    }

    fn notes(&self) -> impl Iterator<Item = &'static str> {
        let is_blank = self.options.is_worksheet();
        let is_negamax = self.algorithm == Algorithm::Negamax;
        let has_window = has_window(self.algorithm);
        let cuts_on_equal = self.options.prune_on_equal != Some(false);
        let has_bound = self.any_node(|node| node.bound.is_some_and(|bound| bound != Bound::Exact));
        let has_distance = self.tree.iter().any(|node| self.is_distance(node.value));
        [
            (is_blank, "Work from left to right. Write each node's value in it, and mark the best line."),
            (is_blank && can_cut(self.algorithm), "Cross out the branches that the search never visits."),
            (self.values.is_some(), "P0, P1, …: who chooses. A leaf has a value for each player, beginning with P0."),
            (self.algorithm == Algorithm::MaxN, "Of children that tie, a player takes the first."),
            (is_negamax && is_blank, "The leaves are for MAX. Value each other node for the player who chooses there."),
            (is_negamax && !is_blank, "Each value is for the player whose turn it is. ↑: what the parent gets, negated if the turn changed."),
            (has_window, "Under a node: α and β on entering it, then α, β and its value v after each child."),
            (self.variables() == ["v"], "Under a node: its value v after each child."),
            (has_window && cuts_on_equal, "A node is left as soon as α ≥ β."),
            (has_window && !cuts_on_equal, "A node is left as soon as α > β."),
            (self.algorithm == Algorithm::FirstWin, "A node is left at the first child that wins."),
            (has_bound, "≤, ≥: only a bound on the value is known."),
            (self.options.is_classroom(), "+1: a win. 0: a draw. −1: a loss. Any estimates lie between."),
            (has_distance, "win@3, loss@4: the game is won or lost on that ply, counted from the root."),
            (self.any_node(|node| node.probability.is_some()), "p: how likely a branch is. A chance node adds up p times each child's value."),
            (self.is_of_game, "Above a node: the move that leads to it."),
            (self.is_of_game && !is_negamax, "Values are for MAX, the side to move at the root."),
        ]
        .into_iter()
        .filter_map(|(applies, note)| applies.then_some(note))
    }
}
