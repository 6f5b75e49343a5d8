//! Monte Carlo tree search (MCTS): a tree grown by playouts or a network's verdicts, which also proves what it can.

mod best_first;
mod lines;
mod model;
mod parallel;
mod puct;
mod rave;
mod tree;

use std::ops::Range;

pub(crate) use self::best_first::BestFirst;
use self::model::settled;
pub(crate) use self::model::{
    Branch, ESTIMATE_SCALE, Model, Notes, Selection, Stepwise, WithLuck, WithoutLuck,
    mean_as_score, score_as_mean,
};
use self::parallel::Exchange;
pub(super) use self::parallel::RootTallies;
use self::tree::{Chooser, Node, Uct, backed_up};
use super::plan::{Algorithm, Plan};
use super::random::Random;
use super::solver::Solver;
use super::{
    Bounds, Game, Key, Limits, MAX_DEPTH, Options, Report, Score, Searchable, Searcher, Side, Stop,
    StoppedBy, Value, with_lines,
};

/// A depth of d stands for this many playouts, times d².
const PLAYOUTS_AT_DEPTH_1: u64 = 8;
/// The tree grows no deeper, so that a distance to a win stays within its scale.
const MAX_PLY: usize = 1024;
/// A node counts its visits in 32 bits, with room for those that other threads have yet to hand in.
pub(super) const MAX_PLAYOUTS: u64 = 1 << 31;
const ROOT: usize = 0;

/// Told of the answer so far.
pub(crate) type Progress<'a, M> = super::Progress<'a, M, f64>;

/// The best moves of `position` by Monte Carlo tree search. Any limits give a legal move.
///
/// A depth of d stands for 8d² playouts, in `limits` and in the report. The tree is kept in the
/// searcher's table; once that is full, playouts go on from its leaves. The book is not consulted.
pub fn mcts<G: Searchable>(
    searcher: &mut Searcher,
    position: &G,
    limits: Limits,
    mut options: Options<G::Move>,
) -> Report<G::Move> {
    let progress = options.progress.take();
    planned(searcher, (position, options.earlier), options.plan(Algorithm::Mcts, limits), progress)
}

/// [`mcts`], by a plan.
pub(crate) fn planned<G: Searchable>(
    searcher: &mut Searcher,
    root: (&G, &[Key]),
    plan: Plan<G::Move>,
    progress: super::Progress<G::Move>,
) -> Report<G::Move> {
    let mut report = with_lines(
        progress,
        |line| line.rescored(|score| score as Score),
        |progress| sample(searcher, root, WithoutLuck, plan, progress),
    );
    let is_leader = !searcher.is_helper();
    // The tree ends where static bounds settle the game, which may be well short of its end.
    for line in report.lines.iter_mut().filter(|line| is_leader && line.exact && line.score != 0) {
        searcher.continue_count();
        searcher.begin(plan.limits);
        let mut solver = Solver::new(root.0, root.1, false, None);
        let traced = solver.line_after(searcher, root.0, (line.first, line.score), u64::MAX);
        if traced.len() > line.continuation.len() {
            line.continuation = traced;
        }
        report.nodes = searcher.all_nodes();
    }
    report
}

/// MCTS in any kind of game, from a position where a player is to move.
pub(crate) fn sample<G: Game, M: Model<G>>(
    searcher: &mut Searcher,
    (position, earlier): (&G, &[Key]),
    model: M,
    plan: Plan<G::Move>,
    progress: Progress<G::Move>,
) -> Report<G::Move, f64> {
    if position.final_value().is_some() {
        return Report::game_over();
    }
    searcher.begin(plan.limits);
    let branches = match plan.only {
        [] => model.root_branches(position, plan.lines),
        only => branches_of(model, position, only),
    };
    // Threads pool their sums, and minimax values have none.
    let shared = (!M::MINIMAX).then(|| searcher.allow_helpers(Algorithm::Mcts)).flatten();
    let exchange = shared.map(Exchange::new);
    let random = Random::new(plan.seed ^ (searcher.thread_number() as u64).reverse_bits());
    let mut search = Search {
        searcher,
        model,
        root: position,
        maximiser: position.to_move(),
        moves: branches.iter().map(|branch| branch.chosen).collect(),
        wanted: plan.lines.clamp(1, branches.len().max(1)),
        len: ROOT + 1,
        random,
        exchange,
        squares: 0.0,
        shaping: vec![(0.0, 0); branches.len()],
        path: Vec::new(),
        positions: Vec::new(),
        notes: Notes::default(),
        keys: earlier.iter().copied().chain(model.repetition_key(position)).collect(),
    };
    let stopped_by = search.run(&branches, plan.limits.depth, progress).unwrap_or_else(Into::into);
    search.searcher.stop_helpers();
    search.exchange_tallies();
    search.report(stopped_by)
}

/// The branches for some legal `moves`. Only UCB can do without their indices and priors.
fn branches_of<G: Game, M: Model<G>>(
    model: M,
    position: &G,
    moves: &[G::Move],
) -> Vec<Branch<G::Move>> {
    if M::SELECTION != Selection::Ucb {
        return model.branches(position).filter(|branch| moves.contains(&branch.chosen)).collect();
    }
    moves.iter().map(|&chosen| Branch { chosen, index: 0, weight: 0.0 }).collect()
}

pub(crate) fn playouts_at(depth: u32) -> u64 {
    PLAYOUTS_AT_DEPTH_1 * u64::from(depth.clamp(1, MAX_DEPTH)).pow(2)
}

pub(super) fn depth_of(playouts: u64) -> u32 {
    ((playouts / PLAYOUTS_AT_DEPTH_1).isqrt() as u32).min(MAX_DEPTH)
}

/// When to tell of progress again: at each depth up to 8, and from there at every quarter more playouts.
pub(super) fn next_report(playouts: u64) -> u64 {
    let depth = depth_of(playouts);
    if depth < 8 { playouts_at(depth + 1) } else { playouts + playouts / 4 }
}

struct Search<'a, G: Game, M> {
    searcher: &'a mut Searcher,
    model: M,
    root: &'a G,
    maximiser: Side,
    /// The root's moves, in the order of its children.
    moves: Vec<G::Move>,
    wanted: usize,
    /// The nodes in the tree.
    len: usize,
    random: Random,
    /// Where there may be other threads.
    exchange: Option<Exchange>,
    /// The sum of the squares of all rewards.
    squares: f64,
    /// For each of `moves`, the sum of [`Notes::shaping`] over this thread's playouts, and their count.
    shaping: Vec<(f64, u32)>,
    /// The nodes that this playout has been through.
    path: Vec<usize>,
    /// In best-first minimax, the positions of those below the root.
    positions: Vec<G>,
    notes: Notes,
    /// Where repetitions count: the game's earlier positions, the root, and then the path.
    keys: Vec<Key>,
}

impl<G: Game, M: Model<G>> Search<'_, G, M> {
    fn run(
        &mut self,
        branches: &[Branch<G::Move>],
        depth: Option<u32>,
        mut progress: Progress<G::Move>,
    ) -> Result<StoppedBy, Stop> {
        self.nodes()[ROOT] = Node::new(0, 0.0, self.unknown(0));
        self.nodes()[ROOT].set_chooser(Chooser::Max);
        let children = self.expand(ROOT, branches.iter().map(Branch::prior), 1)?;
        self.searcher.visit()?;
        // However few the playouts, a win in one is never missed.
        let keys = self.keys.len();
        for (child, branch) in children.zip(branches) {
            self.searcher.visit()?;
            let position = self.root.play(branch.chosen);
            self.enter(child, &position, 1);
            if M::MINIMAX {
                self.estimate(child, &position);
            }
            self.keys.truncate(keys);
        }
        self.prove(ROOT);

        let budget = depth.map_or(MAX_PLAYOUTS, playouts_at);
        let mut due = playouts_at(1);
        let mut playouts = 0;
        while playouts < budget {
            let Some(first) = self.select_at_root() else { return Ok(StoppedBy::Solved) };
            if !M::MINIMAX {
                self.keys.truncate(keys);
                self.simulate(first)?;
            } else if !self.extend(first, keys)? {
                return Ok(StoppedBy::Nodes);
            }
            if self.exchange.as_ref().is_some_and(|it| it.is_due(self.searcher)) {
                self.exchange_tallies();
            }
            playouts = self.nodes()[ROOT].visits.into();
            if let Some(progress) = progress.as_mut().filter(|_| playouts >= due) {
                progress(self.report(StoppedBy::Depth));
                due = next_report(playouts);
            }
        }
        Ok(if self.select_at_root().is_some() { StoppedBy::Depth } else { StoppedBy::Solved })
    }

    /// The root move to try next, unless there is no more to learn of those wanted.
    fn select_at_root(&mut self) -> Option<usize> {
        let uct = self.uct();
        let random = self.random.bits();
        let wants_one = self.wanted == 1;
        let root = self.nodes()[ROOT];
        let may_be_best =
            |child: &Node| !root.is_settled() && child.bounds().upper > root.bounds().lower;
        let is_open = |child: &Node| !child.is_settled() && (!wants_one || may_be_best(child));
        if M::MINIMAX {
            return self.most_promising(ROOT, is_open);
        }
        uct.best(&root, &self.nodes()[root.children()], random, is_open)
    }

    /// One round of selection, expansion, playout and backpropagation, below the root's `first` move.
    fn simulate(&mut self, first: usize) -> Result<(), Stop> {
        let uct = self.uct();
        let mut at = ROOT + 1 + first;
        let mut position = self.root.play(self.moves[first]);
        self.path.clear();
        self.notes.amaf.clear();
        self.path.push(ROOT);
        let reward = loop {
            self.searcher.visit()?;
            let ply = self.path.len();
            self.path.push(at);
            let node = self.enter(at, &position, ply);
            if let Some(result) = settled(node.bounds()) {
                break self.model.reward(result);
            }
            let mut children = node.children();
            let may_grow = children.is_empty() && ply < MAX_PLY;
            if may_grow && M::SELECTION == Selection::Puct {
                let reward = self.playout(position)?;
                let priors = std::mem::take(&mut self.notes.priors);
                self.expand(at, priors.into_iter(), ply + 1)?;
                break reward;
            }
            // Most leaves are never seen again, so one gets no children on its first visit.
            if may_grow && node.visits > 0 {
                let branches: Vec<_> = self.model.branches(&position).collect();
                children = self.expand(at, branches.iter().map(Branch::prior), ply + 1)?;
            }
            if children.is_empty() {
                break self.playout(position)?;
            }
            let random = self.random.bits();
            let nth = uct.select(&node, &self.nodes()[children.clone()], random);
            at = children.start + nth;
            let index = self.nodes()[at].index;
            match self.model.branch(&position, nth, index) {
                Some(chosen) => position = position.play(chosen),
                None => break self.playout(position)?,
            }
        };
        self.backpropagate(reward);
        let (sum, count) = self.shaping[first];
        self.shaping[first] = (sum + std::mem::take(&mut self.notes.shaping), count + 1);
        if M::SELECTION == Selection::Rave {
            self.credit_amaf(reward as f32);
        }
        Ok(())
    }

    /// Steps on to the node `at`. The first time, it takes in what is known of `position` without search.
    fn enter(&mut self, at: usize, position: &G, ply: usize) -> Node {
        let key = self.model.repetition_key(position);
        if self.nodes()[at].chooser().is_none() {
            // A node has one path, so a third occurrence is as sure a draw as any other.
            let is_third = self.keys.iter().filter(|&&seen| Some(seen) == key).count() >= 2;
            let own = if is_third { Bounds::exact(0) } else { self.model.bounds(position) };
            let own = Bounds { lower: own.lower.delayed(ply), upper: own.upper.delayed(ply) };
            let is_max = position.to_move() == self.maximiser;
            let chooser = match is_max {
                _ if !own.is_exact() && self.model.is_chance(position) => Chooser::Luck,
                true => Chooser::Max,
                false => Chooser::Min,
            };
            let node = &mut self.nodes()[at];
            node.set_chooser(chooser);
            node.narrow(if is_max { own } else { own.flipped() });
        }
        self.keys.extend(key);
        self.nodes()[at]
    }

    /// Gives `parent` a child at `ply` for each branch, or none if the tree is full.
    fn expand(
        &mut self,
        parent: usize,
        priors: impl ExactSizeIterator<Item = (u16, f32)>,
        ply: usize,
    ) -> Result<Range<usize>, Stop> {
        let children = self.len..self.len + priors.len();
        let unknown = self.unknown(ply);
        if children.end > self.nodes().len() {
            self.searcher.enlarge_arena()?;
        }
        let room = self.nodes().len().min(u32::MAX as usize);
        let Some(fresh) = self.nodes()[..room].get_mut(children.clone()) else { return Ok(0..0) };
        for (child, (index, weight)) in fresh.iter_mut().zip(priors) {
            *child = Node::new(index, weight, unknown);
        }
        self.len = children.end;
        self.nodes()[parent].set_children(children.clone());
        Ok(children)
    }

    fn playout(&mut self, position: G) -> Result<f64, Stop> {
        let sign = if position.to_move() == self.maximiser { 1.0 } else { -1.0 };
        let reward =
            self.model.playout(self.searcher, position, &mut self.random, &mut self.notes)?;
        self.notes.shaping *= sign;
        Ok(sign * reward)
    }

    fn backpropagate(&mut self, reward: f64) {
        self.squares += reward * reward;
        // A node's bounds are set on its first visit, and go up from there only as far as they are news.
        let mut is_news = true;
        for ply in (0..self.path.len()).rev() {
            let at = self.path[ply];
            let node = &mut self.nodes()[at];
            (node.total, node.visits) = (node.total + reward, node.visits + 1);
            is_news = ply + 1 == self.path.len() || (is_news && self.prove(at));
        }
    }

    fn credit_amaf(&mut self, reward: f32) {
        let nodes = self.searcher.arena::<Node>();
        for step in self.path.windows(2).rev() {
            let (parent, taken) = (nodes[step[0]], nodes[step[1]].index);
            let (side, reward) = match parent.chooser() {
                Some(Chooser::Max) => (self.maximiser, reward),
                _ => (!self.maximiser, -reward),
            };
            self.notes.amaf.credit(&mut nodes[parent.children()], side, taken, reward);
        }
    }

    /// Takes in what the children of `at` prove, and tells whether that was news.
    fn prove(&mut self, at: usize) -> bool {
        let nodes = self.nodes();
        backed_up(&nodes[at], &nodes[nodes[at].children()]).is_some_and(|it| nodes[at].narrow(it))
    }

    /// All that holds of any position at `ply`.
    fn unknown(&self, ply: usize) -> Bounds {
        let most = self.model.max_score().delayed(ply);
        Bounds { lower: -most, upper: most }
    }

    fn uct(&mut self) -> Uct {
        let playouts = f64::from(self.nodes()[ROOT].visits);
        let spread = ((self.squares + 1.0) / (playouts + 1.0)).sqrt();
        Uct { spread, max_score: self.model.max_score(), selection: M::SELECTION }
    }

    #[inline(always)]
    fn nodes(&mut self) -> &mut [Node] {
        self.searcher.arena()
    }
}
