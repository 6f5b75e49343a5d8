//! From the tree to a report.

use super::best_first::trusted_value;
use super::model::{Model, Selection, settled};
use super::tree::{Chooser, Node};
use super::{ROOT, Search, depth_of, puct, rave};
use crate::search::sort::sort_by;
use crate::search::{Bounds, Game, Line, MAX_DEPTH, Outcome, Report, StoppedBy};

/// A move is reported below the most visited one by at least this part of its extra standard error.
const DISCOUNT: f64 = 0.25;

/// A root move, as its node stands.
struct Ranked {
    nth: usize,
    node: Node,
    score: f64,
}

impl<G: Game, M: Model<G>> Search<'_, G, M> {
    pub(super) fn report(&mut self, stopped_by: StoppedBy) -> Report<G::Move, f64> {
        let playouts = self.nodes()[ROOT].visits.into();
        let ranked = self.ranked();
        let best_upper = ranked.iter().map(|it| it.node.bounds().upper).max().unwrap_or(0);
        let wanted = self.wanted;
        let line = |Ranked { nth, node, score }| {
            // A lone move speaks for the position, so it is exact only if nothing is better.
            let upper = if wanted == 1 { best_upper } else { node.bounds().upper };
            let bounds = Bounds { upper, ..node.bounds() };
            let proven = bounds.is_exact() || bounds.lower > 0 || bounds.upper < 0;
            let result = node.bounds().clamp(0);
            Line {
                continuation: self.continuation(nth, node),
                outcome: proven.then(|| Outcome::of(result, self.maximiser)),
                visits: (!M::MINIMAX).then_some(node.visits.into()),
                ..Line::new(self.moves[nth], score, bounds.is_exact())
            }
        };

        let lines: Vec<_> = ranked.into_iter().take(wanted).map(line).collect();
        if M::MINIMAX {
            let plies = lines.first().map_or(0, |best| 1 + best.continuation.len() as u32);
            return Report::of(self.searcher, lines, plies.min(MAX_DEPTH), stopped_by);
        }
        let report = Report::of(self.searcher, lines, depth_of(playouts), stopped_by);
        Report { playouts: Some(playouts), ..report }
    }

    /// The root's moves, best first. The best is the most visited, unless another is sure of as much.
    fn ranked(&mut self) -> Vec<Ranked> {
        let root = self.nodes()[ROOT];
        let expected = if root.visits > 0 { root.mean(0.0) } else { self.model.guess(self.root) };
        let unexpanded = Node::new(0, 0.0, self.unknown(1));
        let mut children = self.nodes()[root.children()].to_vec();
        children.resize(self.moves.len(), unexpanded);
        let greatest_prior = children.iter().map(|it| it.weight).fold(f32::MIN_POSITIVE, f32::max);
        let mean_of = |node: &Node| match M::SELECTION {
            Selection::Rave => rave::mean(node, expected),
            Selection::Puct => puct::mean(node, expected, greatest_prior),
            // The time may have run out before it was estimated.
            Selection::Ucb if M::MINIMAX => node.chooser().map_or(expected, |_| node.minimax()),
            Selection::Ucb => node.mean(expected),
        };
        let spread = self.uct().spread;
        let trust = |node: &Node| {
            if M::MINIMAX { trusted_value(node, spread) } else { node.visits.into() }
        };
        let mut children: Vec<_> = children.into_iter().enumerate().collect();
        sort_by(&mut children, |(_, a), (_, b)| {
            trust(b).total_cmp(&trust(a)).then(mean_of(b).total_cmp(&mean_of(a)))
        });

        // The mean of a few playouts is mostly noise, so it must stay below that of the most visited move.
        let favourite = children.iter().copied().find(|(_, node)| !node.is_settled());
        let noise = if M::MINIMAX { 0.0 } else { spread };
        let error = |node: &Node| noise / (f64::from(node.visits) + 1.0).sqrt();
        let ceiling = |node: &Node| {
            favourite.map_or(f64::INFINITY, |(_, favourite)| {
                mean_of(&favourite) - DISCOUNT * (error(node) - error(&favourite))
            })
        };
        let shaping = |nth: usize| {
            let (sum, count) = self.shaping[nth];
            (count > 0).then(|| sum / f64::from(count))
        };
        // No move has less taken off than the favourite, so that it stays first.
        let least = favourite.and_then(|(nth, _)| shaping(nth)).unwrap_or(0.0);
        let rank = |(nth, node): (usize, Node)| {
            let Bounds { lower, upper } = node.bounds();
            let mean =
                mean_of(&node).min(ceiling(&node)) - shaping(nth).unwrap_or(least).max(least);
            let estimate = self.model.score(mean).max(lower.into()).min(upper.into());
            Ranked { nth, node, score: settled(node.bounds()).map_or(estimate, f64::from) }
        };
        let mut ranked: Vec<_> = children.into_iter().map(rank).collect();
        let is_sure = |it: &Ranked| f64::from(it.node.bounds().lower) == it.score;
        sort_by(&mut ranked, |a, b| b.score.total_cmp(&a.score).then(is_sure(b).cmp(&is_sure(a))));
        ranked
    }

    /// The play below the root's `nth` move, whose `node` this is: what proves its result, or else the
    /// most visited, until luck moves.
    fn continuation(&mut self, nth: usize, mut node: Node) -> Vec<G::Move> {
        let mut line = Vec::new();
        // The time may be up, with thousands of moves that a script is slow to play.
        if node.children().is_empty() {
            return line;
        }
        let mut position = self.root.play(self.moves[nth]);
        while node.chooser() != Some(Chooser::Luck) && line.len() < MAX_DEPTH as usize {
            let is_max = node.chooser() == Some(Chooser::Max);
            let is_proven = node.is_settled();
            let merit = |(_, child): &(usize, &Node)| {
                let own = if is_max { child.bounds() } else { child.bounds().flipped() };
                let value = if is_max { child.minimax() } else { -child.minimax() };
                let merit = if M::MINIMAX { (value * 1e9) as i64 } else { child.visits.into() };
                (is_proven.then(|| (own.clamp(0), own.lower)), merit)
            };
            let children = self.nodes()[node.children()].iter().enumerate();
            let Some((nth, &best)) =
                children.filter(|(_, it)| M::MINIMAX || it.visits > 0).max_by_key(merit)
            else {
                break;
            };
            let Some(chosen) = self.model.branch(&position, nth, best.index) else { break };
            line.push(chosen);
            (position, node) = (position.play(chosen), best);
        }
        line
    }
}
