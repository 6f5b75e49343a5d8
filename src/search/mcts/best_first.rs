//! Best-first minimax, on the tree of MCTS and with its proofs. Each round follows
//! the best moves to a leaf, estimates all the children of that, and backs the best one up. It suits an
//! estimate that is good enough to tell which lines matter.
//!
//! A minimax value rests on one leaf, so one bad estimate can spoil it. Moves are therefore compared by that
//! and by the mean of their leaves together (implicit minimax backups, Lanctot et al., 2014).

use super::model::settled;
use super::tree::{Chooser, Node, highest};
use super::{Branch, MAX_PLY, Model, Notes, ROOT, Search, Stepwise, WithoutLuck};
use crate::search::random::Random;
use crate::search::{Bounds, Game, Key, Score, Searchable, Searcher, Stop};

/// In typical values: how far a move that is seldom tried gets the benefit of the doubt.
const EXPLORATION: f64 = 1.0;
/// That is for so many moves. With more it shrinks, or the search would never get deep.
const USUAL_MOVES: f64 = 8.0;
/// The same at the root, where several moves are to be valued.
const ROOT_EXPLORATION: f64 = 1.5;
/// In the choice of a move, what it is worth that its value has stood through e times as many visits.
const TRUST: f64 = 0.2;

/// Any [`Searchable`] game, searched by its estimate alone.
#[derive(Clone, Copy)]
pub(crate) struct BestFirst;

impl<G: Searchable> Model<G> for BestFirst {
    const MINIMAX: bool = true;

    fn max_score(self) -> Score {
        Model::<G>::max_score(WithoutLuck)
    }

    fn bounds(self, position: &G) -> Bounds {
        WithoutLuck.bounds(position)
    }

    /// A move's place finds it again, and is quicker to learn than its index.
    fn branches(self, position: &G) -> impl Iterator<Item = Branch<G::Move>> {
        position.legal_moves().map(|chosen| Branch { chosen, index: 0, weight: 0.0 })
    }

    fn branch(self, position: &G, nth: usize, _index: u16) -> Option<G::Move> {
        position.legal_moves().nth(nth)
    }

    fn playout(
        self,
        _: &mut Searcher,
        position: G,
        _: &mut Random,
        _: &mut Notes,
    ) -> Result<f64, Stop> {
        Ok(self.guess(&position))
    }

    fn repetition_key(self, position: &G) -> Option<Key> {
        WithoutLuck.repetition_key(position)
    }

    fn guess(self, position: &G) -> f64 {
        WithoutLuck.guess(position)
    }

    fn reward(self, result: Score) -> f64 {
        Model::<G>::reward(WithoutLuck, result)
    }

    fn score(self, mean: f64) -> f64 {
        Model::<G>::score(WithoutLuck, mean)
    }
}

impl<G: Searchable> Stepwise<G> for BestFirst {
    fn playout_plies(self) -> u32 {
        0
    }

    fn play_out(self, position: &mut G, random: u64) {
        position.play_out(random);
    }
}

/// Halfway between a node's minimax value and the mean of its leaves, unless its result is proven.
fn blended_value(node: &Node) -> f64 {
    if node.is_settled() { node.minimax() } else { node.minimax().midpoint(node.mean(0.0)) }
}

/// What a root move is chosen by, where values are typically of the size `spread`.
pub(super) fn trusted_value(node: &Node, spread: f64) -> f64 {
    // The time may have run out before it was estimated.
    if node.chooser().is_none() {
        return f64::MIN;
    }
    blended_value(node) + TRUST * spread * (f64::from(node.visits) + 1.0).ln()
}

impl<G: Game, M: Model<G>> Search<'_, G, M> {
    /// Gives the node `at`, which has just been entered, its first value.
    pub(super) fn estimate(&mut self, at: usize, position: &G) {
        let sign = if position.to_move() == self.maximiser { 1.0 } else { -1.0 };
        let result = settled(self.nodes()[at].bounds());
        let value =
            result.map_or_else(|| sign * self.model.guess(position), |it| self.model.reward(it));
        self.nodes()[at].total = value;
        self.nodes()[at].set_minimax(value);
    }

    /// The `eligible` child of `parent` to look further into.
    pub(super) fn most_promising(
        &mut self,
        parent: usize,
        eligible: impl Fn(&Node) -> bool,
    ) -> Option<usize> {
        let is_shared_out = parent == ROOT && self.wanted > 1;
        let spread = self.uct().spread;
        let random = self.random.bits();
        let nodes = self.nodes();
        let parent = nodes[parent];
        let sign = if parent.chooser() == Some(Chooser::Max) { 1.0 } else { -1.0 };
        let exploration = if is_shared_out {
            ROOT_EXPLORATION
        } else {
            EXPLORATION * (USUAL_MOVES / parent.children().len().max(1) as f64).sqrt()
        };
        let reach = exploration * spread * (f64::from(parent.visits) + 2.0).ln().sqrt();
        let merit = |child: &Node| {
            sign * blended_value(child) + reach / (f64::from(child.visits) + 1.0).sqrt()
        };
        highest(&nodes[parent.children()], random, merit, eligible)
    }

    /// One round below the root's `first` move, where `keys` counts those up to the root's. It tells whether
    /// the tree has room for another.
    pub(super) fn extend(&mut self, first: usize, keys: usize) -> Result<bool, Stop> {
        let mut next = Some(first);
        let mut ply = 0;
        self.path.resize(self.path.len().max(1), ROOT);
        while let Some(nth) = next {
            let parent = self.path[ply];
            let at = self.nodes()[parent].children().start + nth;
            ply += 1;
            // One round's line is much like the last one's, whose positions are kept.
            if self.path.get(ply) != Some(&at) {
                self.path.truncate(ply);
                self.positions.truncate(ply - 1);
                self.keys.truncate(keys + ply - 1);
                let before = self.positions.last();
                let chosen =
                    before.map_or(self.moves.get(nth).copied(), |it| self.model.branch(it, nth, 0));
                let Some(chosen) = chosen else { return Ok(false) };
                let position = before.unwrap_or(self.root).play(chosen);
                self.enter(at, &position, ply);
                self.path.push(at);
                self.positions.push(position);
            }
            next = self.most_promising(at, |child| !child.is_settled());
        }
        self.path.truncate(ply + 1);
        self.positions.truncate(ply);
        self.keys.truncate(keys + ply);

        let (leaf, position) = (self.path[ply], self.positions[ply - 1].clone());
        let may_deepen = ply < MAX_PLY && !self.searcher.is_low_on_stack();
        if may_deepen && self.nodes()[leaf].children().is_empty() {
            let branches: Vec<_> = self.model.branches(&position).collect();
            let children = self.expand(leaf, branches.iter().map(Branch::prior), ply + 1)?;
            if children.is_empty() {
                return Ok(false);
            }
            let keys = self.keys.len();
            for (child, branch) in children.zip(branches) {
                self.searcher.visit().inspect_err(|_| self.nodes()[leaf].set_children(0..0))?;
                let position = position.play(branch.chosen);
                self.enter(child, &position, ply + 1);
                self.estimate(child, &position);
                self.keys.truncate(keys);
            }
        } else {
            self.searcher.visit()?;
        }
        self.back_up_minimax();
        Ok(true)
    }

    fn back_up_minimax(&mut self) {
        let mut is_news = true;
        // The new leaf's value, or the result that it has proven further up.
        let mut latest = None;
        for ply in (0..self.path.len()).rev() {
            let at = self.path[ply];
            is_news = is_news && self.prove(at);
            let model = self.model;
            let nodes = self.nodes();
            let values = nodes[nodes[at].children()].iter().map(Node::minimax);
            let is_max = nodes[at].chooser() == Some(Chooser::Max);
            let value = values.reduce(if is_max { f64::max } else { f64::min });
            let node = &mut nodes[at];
            let proven = settled(node.bounds()).map(|result| model.reward(result));
            let value = proven.or(value).unwrap_or(node.minimax());
            latest = proven.or(latest);
            node.set_minimax(value);
            node.total += *latest.get_or_insert(value);
            node.visits += 1;
        }
        let leaf = self.path[self.path.len() - 1];
        self.squares += self.nodes()[leaf].minimax().powi(2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::plan::Plan;
    use crate::search::score::WIN;
    use crate::search::{Limits, Side, StoppedBy, scramble, textbook};

    /// A random tree with extra turns, whose estimates are noise.
    #[derive(Clone)]
    struct Tree<const MARGIN: bool> {
        id: u64,
        plies: u64,
    }

    impl<const MARGIN: bool> Game for Tree<MARGIN> {
        type Move = u64;
        type Value = Score;

        fn to_move(&self) -> Side {
            Side::BOTH[(self.id % 2) as usize]
        }

        fn legal_moves(&self) -> impl Iterator<Item = u64> {
            0..=self.id / 2 % 3
        }

        fn play(&self, chosen: u64) -> Self {
            Self { id: scramble(self.id ^ (chosen + 1)), plies: self.plies + 1 }
        }

        fn final_value(&self) -> Option<Score> {
            let result =
                if MARGIN { self.estimate() / 50 } else { (self.estimate() / 200).signum() * WIN };
            (self.plies > 2 + (self.id >> 8) % 8).then_some(result)
        }

        fn estimate(&self) -> Score {
            ((self.id >> 16) % 1001) as Score - 500
        }
    }

    impl<const MARGIN: bool> Searchable for Tree<MARGIN> {
        const MOVE_INDICES: usize = 3;
        const MARGIN: bool = MARGIN;

        fn key(&self) -> Key {
            Key::new(self.id.into())
        }

        fn move_index(chosen: u64) -> u16 {
            chosen as u16
        }
    }

    fn proofs_agree_with_negamax<const MARGIN: bool>() {
        let searcher = &mut Searcher::new(0);
        for (id, lines) in (0..300).map(scramble).flat_map(|id| [(id, 1), (id, 3)]) {
            let root = Tree::<MARGIN> { id, plies: 0 };
            let truth = textbook::lines(searcher, &root, textbook::Algorithm::Negamax, Plan::of(3));
            for nodes in [1, 20, 60, u64::MAX] {
                let plan = Plan { limits: Limits::default().nodes(nodes), ..Plan::of(lines) };
                let report = super::super::sample(searcher, (&root, &[]), BestFirst, plan, None);
                assert!(report.nodes <= nodes && report.playouts.is_none());
                assert!(nodes < u64::MAX || report.stopped_by == StoppedBy::Solved);
                for line in &report.lines {
                    let own = truth.lines.iter().find(|it| it.first == line.first).unwrap();
                    assert!(!line.exact || line.score == f64::from(own.score), "{id}");
                    let winner = line.outcome.map(|outcome| outcome.winner);
                    assert!(winner.is_none() || winner == own.outcome.map(|it| it.winner), "{id}");
                }
                let best = f64::from(truth.lines[0].score);
                assert!(nodes < u64::MAX || report.lines[0].score.signum() == best.signum());
            }
        }
    }

    #[test]
    fn what_best_first_minimax_proves_is_true() {
        proofs_agree_with_negamax::<false>();
        proofs_agree_with_negamax::<true>();
    }
}
