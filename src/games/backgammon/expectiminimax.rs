//! Runs the textbook expectiminimax on backgammon. That search backs up one number, so an observer
//! backs up the chances beside it.

use super::{Board, Chances, Move, Position};
use crate::search::chance::{DiceGame, Prospects};
use crate::search::textbook::{Expectiminimax, Method, Observer, Walk};
use crate::search::{Game, Limits, Line, MAX_DEPTH, Report, Searcher, Side, StoppedBy};

/// The search does not deepen, and would get nowhere in a game whose tree has no end.
const DEFAULT_DEPTH: u32 = 2;

/// Values each of `plays` in full width.
pub(super) fn search(
    searcher: &mut Searcher,
    position: &Position,
    plays: Vec<Board>,
    limits: Limits,
) -> Report<Board, Chances> {
    let depth = limits.depth.unwrap_or(DEFAULT_DEPTH).clamp(1, MAX_DEPTH);
    let mut report = Report::unsearched(&position.board, plays);
    searcher.begin(limits);
    let finished = searcher.visit().and_then(|()| {
        report.value_all(depth, |play| {
            let tally =
                Tally { maximiser: position.side, path: Vec::new(), root: Chances::default() };
            let mut walk = Walk::new(searcher, position.side, tally);
            Expectiminimax.value(&mut walk, &position.play(Move::Play(play)), depth - 1)?;
            Ok(Line::new(play, walk.observer.root.flipped(), !walk.used_estimate))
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
    root: Chances,
}

/// A position, and what the search has found below it.
struct Node {
    position: Position,
    /// Before the roll: the chances after each roll, and the ways to throw it.
    rolls: Vec<(Chances, u8)>,
    /// After the roll: the best play so far, and its value for the mover.
    best: Option<(f64, Box<Node>)>,
}

impl Node {
    /// For the mover.
    fn chances(&self) -> Chances {
        match &self.best {
            Some((_, play)) => play.chances().flipped(),
            None if self.rolls.is_empty() => self.position.board.estimate(),
            None => Chances::mean(&self.rolls),
        }
    }
}

impl Observer<Position> for Tally {
    fn enter(&mut self, &position: &Position, _alpha: f64, _beta: f64) {
        self.path.push(Node { position, rolls: Vec::new(), best: None });
    }

    fn leave(&mut self, value: f64) {
        let Some(node) = self.path.pop() else { return };
        match (self.path.last_mut(), node.position.roll) {
            (None, _) => self.root = node.chances(),
            (Some(parent), Some(roll)) => parent.rolls.push((node.chances(), roll.ways())),
            (Some(parent), None) => {
                let value = if parent.position.side == self.maximiser { value } else { -value };
                if parent.best.as_ref().is_none_or(|&(best, _)| value > best) {
                    parent.best = Some((value, Box::new(node)));
                }
            }
        }
    }
}
