//! Runs the textbook expectiminimax on backgammon. That search backs up one number, so an observer
//! backs up the chances beside it.

use super::search::Plays;
use super::{Outlook, Position};
use crate::search::textbook::{Expectiminimax, Method, Observer, Walk};
use crate::search::{Game, Limits, Line, MAX_DEPTH, Report, Searcher, Side, StoppedBy};

/// The search does not deepen, and would get nowhere in a game whose tree has no end.
const DEFAULT_DEPTH: u32 = 2;

/// Values each of the `children` in full width. A cube action is a ply like any other move.
pub(super) fn search(
    searcher: &mut Searcher,
    position: &Position,
    children: Vec<Position>,
    limits: Limits,
) -> Plays {
    let depth = limits.depth.unwrap_or(DEFAULT_DEPTH).clamp(1, MAX_DEPTH);
    let maximiser = position.to_move();
    let mut report = Report::unsearched(position.outlook(maximiser), children);
    searcher.begin(limits);
    let finished = searcher.visit().and_then(|()| {
        report.value_all(depth, |child| {
            let tally = Tally { maximiser, path: Vec::new(), root: Outlook::default() };
            let mut walk = Walk::new(searcher, maximiser, tally);
            Expectiminimax.value(&mut walk, &child, depth - 1)?;
            Ok(Line::new(child, walk.observer.root, !walk.used_estimate))
        })
    });
    let stopped_by = match finished {
        Err(stop) => stop.into(),
        Ok(()) if report.all_exact() => StoppedBy::Solved,
        Ok(()) => StoppedBy::Depth,
    };
    Report { nodes: searcher.nodes(), stopped_by, ..report }
}

struct Tally {
    maximiser: Side,
    path: Vec<Node>,
    /// For the maximiser.
    root: Outlook,
}

/// A position, and what the search has found below it.
struct Node {
    position: Position,
    /// At a chance node: the mover's outlook after each roll, and the ways to throw it.
    rolls: Vec<(Outlook, u8)>,
    /// At a decision: the best move so far, and its value for the side that makes it.
    best: Option<(f64, Box<Node>)>,
}

impl Node {
    fn outlook(&self, side: Side) -> Outlook {
        let own = match &self.best {
            Some((_, child)) => return child.outlook(side),
            None if self.rolls.is_empty() => self.position.prospects(),
            None => Outlook::mean(&self.rolls),
        };
        if side == self.position.side { own } else { own.flipped() }
    }
}

impl Observer<Position> for Tally {
    fn enter(&mut self, &position: &Position, _alpha: f64, _beta: f64) {
        self.path.push(Node { position, rolls: Vec::new(), best: None });
    }

    fn leave(&mut self, value: f64) {
        let Some(node) = self.path.pop() else { return };
        match (self.path.last_mut(), node.position.roll()) {
            (None, _) => self.root = node.outlook(self.maximiser),
            (Some(parent), Some(roll)) => {
                parent.rolls.push((node.outlook(node.position.side), roll.ways()));
            }
            (Some(parent), None) => {
                let is_max = parent.position.to_move() == self.maximiser;
                let value = if is_max { value } else { -value };
                if parent.best.as_ref().is_none_or(|&(best, _)| value > best) {
                    parent.best = Some((value, Box::new(node)));
                }
            }
        }
    }
}
