//! Information set MCTS, with a payoff for each side. Each playout runs in a world of its own, so a node
//! stands for a sequence of moves, and counts how often each child was available. With nothing hidden it
//! is plain UCT.

use bytemuck::{Pod, Zeroable};

use super::{Actor, MAX_SIDES, Payoffs, Prospect, Sampler, World, win_share, winners};
use crate::search::mcts::{MAX_PLAYOUTS, depth_of, next_report, playouts_at};
use crate::search::plan::Plan;
use crate::search::random::Random;
use crate::search::sort::sort_by;
use crate::search::{Line, Progress, Report, Searcher, Stop, StoppedBy};

/// In standard deviations of a side's payoff.
const EXPLORATION: f64 = 1.0;
/// A move is tried at least the square root of this part of the times that it is available.
const FORCED_SHARE: f64 = 0.25;
const MAX_PLY: usize = 1024;
/// A playout that goes on for longer ends with the estimate.
const PLAYOUT_PLIES: usize = 2048;
/// A move is reported below the most visited one by at least this part of its extra standard error.
const DISCOUNT: f64 = 0.25;
const MAX_CONTINUATION: usize = 15;
/// It is nobody's child, so it also marks the end of a list of children.
const ROOT: usize = 0;

/// The tree lives in the searcher's table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    move_id: u64,
    /// The sum of the payoffs of the side that made the move.
    total: f64,
    visits: u32,
    available: u32,
    first_child: u32,
    next_sibling: u32,
}

#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, sample: f64) {
        self.count += 1.0;
        let step = sample - self.mean;
        self.mean += step / self.count;
        self.squares += step * (sample - self.mean);
    }

    fn deviation(self) -> f64 {
        (self.squares / self.count.max(1.0)).sqrt()
    }
}

struct RootMove {
    nth: usize,
    id: u64,
    payoffs: Moments,
    wins: f64,
}

struct Search<'a, W> {
    searcher: &'a mut Searcher,
    root: &'a W,
    mover: usize,
    sampler: Option<Sampler<'a, W>>,
    trusts_estimate: bool,
    random: Random,
    moves: Vec<RootMove>,
    payoffs: [Moments; MAX_SIDES],
    len: usize,
    /// This playout's nodes, each with the side that chose it.
    path: Vec<(usize, Option<usize>)>,
    /// The children of the node at hand, by their moves.
    children: Vec<(u64, usize)>,
}

pub(super) fn sample<W: World>(
    searcher: &mut Searcher,
    root: &W,
    sampler: Option<Sampler<W>>,
    trusts_estimate: bool,
    plan: Plan<usize>,
    mut progress: Progress<usize, Prospect>,
) -> Report<usize, Prospect> {
    let Actor::Side(mover) = root.actor() else { return Report::game_over() };
    let listed =
        |nth| RootMove { nth, id: root.move_id(nth), payoffs: Moments::default(), wins: 0.0 };
    let mut search = Search {
        searcher,
        root,
        mover,
        sampler: sampler.map(|it| it as Sampler<W>),
        trusts_estimate,
        random: Random::new(plan.seed),
        moves: plan.allowed(0..root.move_count()).map(listed).collect(),
        payoffs: Default::default(),
        len: ROOT + 1,
        path: Vec::new(),
        children: Vec::new(),
    };
    search.nodes()[ROOT] = Node::zeroed();
    let mut due = playouts_at(1);
    // Even a forced move takes its whole budget, so that its time tells nothing of what is hidden.
    let outcome =
        (1..=plan.limits.depth.map_or(MAX_PLAYOUTS, playouts_at)).try_for_each(|playouts| {
            search.simulate()?;
            if let Some(progress) = progress.as_mut().filter(|_| playouts >= due) {
                progress(search.report(plan.lines, StoppedBy::Depth));
                due = next_report(playouts);
            }
            Ok(())
        });
    search.report(plan.lines, outcome.map_or_else(|stop: Stop| stop.into(), |()| StoppedBy::Depth))
}

impl<W: World> Search<'_, W> {
    fn simulate(&mut self) -> Result<(), Stop> {
        self.searcher.visit()?;
        let mut world =
            self.sampler.map_or_else(|| self.root.clone(), |sample| sample(&mut self.random));
        self.path.clear();
        let mut at = ROOT;
        let mut first = None;
        while self.path.len() < MAX_PLY && (at == ROOT || self.nodes()[at].visits > 0) {
            let (nth, side) = match world.actor() {
                Actor::Nobody => break,
                Actor::Side(side) => (self.select(at, &world, side), Some(side)),
                Actor::Luck => (world.draw_listed(&mut self.random), None),
            };
            if nth.is_none() && side.is_some() {
                break;
            }
            // An outcome that may be hidden must not steer the choices that follow it.
            let is_seen = side.is_some() || self.sampler.is_none();
            let id = nth.filter(|_| is_seen).map_or(0, |nth| world.move_id(nth));
            first.get_or_insert(id);
            self.searcher.visit()?;
            world = nth.map_or_else(|| world.draw(&mut self.random), |nth| world.play(nth));
            let Some(child) = self.child(at, id)? else { break };
            self.path.push((child, side));
            at = child;
        }
        let payoffs = self.playout(world)?;
        for index in 0..self.path.len() {
            let (at, side) = self.path[index];
            let node = &mut self.nodes()[at];
            node.visits += 1;
            node.total += side.map_or(0.0, |side| payoffs[side]);
        }
        let sides = self.root.sides();
        self.payoffs.iter_mut().zip(payoffs).take(sides).for_each(|(all, own)| all.add(own));
        if let Some(chosen) = self.moves.iter_mut().find(|it| Some(it.id) == first) {
            chosen.payoffs.add(payoffs[self.mover]);
            chosen.wins += win_share(winners(&payoffs[..sides]), self.mover, sides);
        }
        Ok(())
    }

    /// The move to try: one that has not been, or else that with the highest upper confidence bound.
    fn select(&mut self, parent: usize, world: &W, side: usize) -> Option<usize> {
        self.list_children(parent);
        // With no spread yet, every move is tried in turn.
        let reach = EXPLORATION * self.payoffs[side].deviation().max(1e-9);
        let count = world.move_count();
        let is_narrowed = parent == ROOT && self.moves.len() < self.root.move_count();
        let start = self.random.below(count);
        let mut untried = 0;
        let mut best = (f64::MIN, None);
        for nth in (start..count).chain(0..start) {
            let id = world.move_id(nth);
            if is_narrowed && self.moves.iter().all(|it| it.id != id) {
                continue;
            }
            let Ok(found) = self.children.binary_search_by_key(&id, |&(id, _)| id) else {
                untried += 1;
                if self.random.below(untried) == 0 {
                    best = (f64::MAX, Some(nth));
                }
                continue;
            };
            let child = &mut self.searcher.arena::<Node>()[self.children[found].1];
            child.available += 1;
            let visits = f64::from(child.visits.max(1));
            let available = f64::from(child.available);
            // The spread shrinks while one move is favoured, so a rival with bad luck might never be tried again.
            let is_overdue = visits * visits < FORCED_SHARE * available;
            let bound = if is_overdue {
                f64::MAX / 2.0
            } else {
                child.total / visits + reach * (available.ln() / visits).sqrt()
            };
            if bound > best.0 {
                best = (bound, Some(nth));
            }
        }
        best.1
    }

    fn list_children(&mut self, parent: usize) {
        let nodes = self.searcher.arena::<Node>();
        self.children.clear();
        self.children.extend(children_of(nodes, parent).map(|child| (nodes[child].move_id, child)));
        self.children.sort_unstable();
    }

    /// The child for a move, which is added if need be, unless the tree is full.
    fn child(&mut self, parent: usize, move_id: u64) -> Result<Option<usize>, Stop> {
        let nodes = self.nodes();
        if let Some(child) = children_of(nodes, parent).find(|&it| nodes[it].move_id == move_id) {
            return Ok(Some(child));
        }
        let child = self.len;
        if child >= self.nodes().len() {
            self.searcher.enlarge_arena()?;
        }
        let nodes = self.nodes();
        if child >= nodes.len().min(u32::MAX as usize) {
            return Ok(None);
        }
        let next_sibling = std::mem::replace(&mut nodes[parent].first_child, child as u32);
        nodes[child] = Node { move_id, available: 1, next_sibling, ..Node::zeroed() };
        self.len += 1;
        Ok(Some(child))
    }

    fn playout(&mut self, mut world: W) -> Result<Payoffs, Stop> {
        for _ in 0..if self.trusts_estimate { 0 } else { PLAYOUT_PLIES } {
            if world.actor() == Actor::Nobody {
                break;
            }
            self.searcher.visit()?;
            world = world.play_out(&mut self.random);
        }
        Ok(world.payoffs())
    }

    fn report(&mut self, wanted: usize, stopped_by: StoppedBy) -> Report<usize, Prospect> {
        let all = self.payoffs[self.mover];
        let spread = all.deviation();
        let mut ranked: Vec<_> = self.moves.iter().collect();
        sort_by(&mut ranked, |a, b| {
            b.payoffs
                .count
                .total_cmp(&a.payoffs.count)
                .then(b.payoffs.mean.total_cmp(&a.payoffs.mean))
        });
        let error = |of: Moments| spread / (of.count + 1.0).sqrt();
        let favourite = ranked.first().map(|it| it.payoffs).unwrap_or_default();
        let line = |listed: &RootMove| {
            let own = listed.payoffs;
            let mean = if own.count > 0.0 { own.mean } else { all.mean };
            // The mean of a few playouts is mostly noise, so it must stay below that of the most visited move.
            let payoff = mean.min(favourite.mean - DISCOUNT * (error(own) - error(favourite)));
            let prospect = Prospect {
                payoff: rounded(payoff),
                chance: listed.wins / own.count.max(1.0),
                spread,
            };
            Line { visits: Some(own.count as u64), ..Line::new(listed.nth, prospect, false) }
        };
        let mut lines: Vec<_> = ranked.into_iter().map(line).collect();
        sort_by(&mut lines, |a, b| b.score.payoff.total_cmp(&a.score.payoff));
        lines.truncate(wanted.max(1));
        if self.sampler.is_none() {
            lines.iter_mut().for_each(|line| line.continuation = self.continuation(line.first));
        }
        let playouts = all.count as u64;
        Report {
            playouts: Some(playouts),
            ..Report::of(self.searcher, lines, depth_of(playouts), stopped_by)
        }
    }

    /// The most visited moves after the root's `nth`, until luck moves.
    fn continuation(&mut self, mut nth: usize) -> Vec<usize> {
        let nodes = self.searcher.arena::<Node>();
        let mut world = self.root.clone();
        let mut line = Vec::new();
        let id = world.move_id(nth);
        let mut at = children_of(nodes, ROOT).find(|&it| nodes[it].move_id == id);
        while let Some(best) =
            at.and_then(|at| children_of(nodes, at).max_by_key(|&it| nodes[it].visits))
        {
            world = world.play(nth);
            let is_choice =
                matches!(world.actor(), Actor::Side(_)) && line.len() < MAX_CONTINUATION;
            let next = is_choice.then(|| {
                (0..world.move_count()).find(|&it| world.move_id(it) == nodes[best].move_id)
            });
            let Some(next) = next.flatten() else { break };
            line.push(next);
            (nth, at) = (next, Some(best));
        }
        line
    }

    fn nodes(&mut self) -> &mut [Node] {
        self.searcher.arena()
    }
}

fn children_of(nodes: &[Node], parent: usize) -> impl Iterator<Item = usize> {
    let linked = |index: u32| Some(index as usize).filter(|&it| it != ROOT);
    std::iter::successors(linked(nodes[parent].first_child), move |&it| {
        linked(nodes[it].next_sibling)
    })
}

/// A mean of playouts does not deserve more digits. Adding 0 turns -0 into 0.
fn rounded(mean: f64) -> f64 {
    (mean * 1e6).round() / 1e6 + 0.0
}
