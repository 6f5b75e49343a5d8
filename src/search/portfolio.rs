//! A portfolio for a game that alpha-beta does not suit: try to solve it, and otherwise make playouts, or with
//! a trained network search best first.

use super::mcts::{Progress, Stepwise, playouts_at, sample};
use crate::search::plan::Plan;
use crate::search::random::Random;
use crate::search::sort::sort_by;
use crate::search::{Game, Key, Limits, Line, Report, Searcher, Stop, StoppedBy};

/// Alpha-beta needs about the square root of a tree's leaves, so this many can be solved.
const SMALL_TREE: f64 = 1e10;
const PROBES: u32 = 4;
/// No solver follows a line further.
const PROBE_PLIES: usize = 512;
/// Where a depth is the only budget, the nodes that each of its playouts is taken to cost.
const NODES_PER_PLAYOUT: u64 = 64;

/// Whether the game's tree seems small enough to solve, by Knuth's estimate: the product of the
/// branching along a random line. The next search carries on with this one's node count.
pub(crate) fn seems_small<G: Game>(
    searcher: &mut Searcher,
    position: &G,
    model: impl Stepwise<G>,
    limits: Limits,
) -> bool {
    // A helper does as its leader has decided.
    if searcher.is_helper() {
        return false;
    }
    let mut random = Random::new(0);
    let mut probe = |searcher: &mut Searcher| -> Result<f64, Stop> {
        let mut position = position.clone();
        let mut leaves = 1.0;
        let mut seen = Vec::new();
        for _ in 0..PROBE_PLIES {
            searcher.visit()?;
            let key = model.repetition_key(&position);
            let has_ended =
                position.final_value().is_some() || key.is_some_and(|it| seen.contains(&it));
            if has_ended || leaves > SMALL_TREE {
                return Ok(leaves);
            }
            seen.extend(key);
            leaves *= position.legal_moves().count() as f64;
            model.play_out(&mut position, random.bits());
        }
        Ok(f64::INFINITY)
    };
    searcher.begin(limits.share(0.125, 0));
    let is_small = (0..PROBES).all(|_| probe(searcher).is_ok_and(|leaves| leaves <= SMALL_TREE));
    searcher.continue_count();
    is_small
}

/// The nodes that `limits` allow, where a depth stands for playouts.
pub(super) fn node_budget(limits: Limits) -> Option<u64> {
    let by_depth = limits.depth.map(|depth| NODES_PER_PLAYOUT * playouts_at(depth));
    limits.nodes.into_iter().chain(by_depth).min()
}

/// Tries to `solve` the game on a share of the budget, and gives the rest to MCTS if that fails.
/// Even a huge tree gets a share, as it may have few distinct positions or a short win.
pub(crate) fn solve_or_sample<G: Game, M: Stepwise<G>>(
    searcher: &mut Searcher,
    (position, earlier): (&G, &[Key]),
    model: M,
    plan: Plan<G::Move>,
    solve: impl FnOnce(&mut Searcher, Limits) -> Report<G::Move, f64>,
    progress: Progress<G::Move>,
) -> Report<G::Move, f64> {
    let Limits { depth, nodes, .. } = plan.limits;
    let part = if seems_small(searcher, position, model, plan.limits) { 0.5 } else { 0.125 };
    // Best-first minimax proves wins too, and its nodes also improve the estimate.
    let part = if M::MINIMAX { part / 4.0 } else { part };
    let budget = Limits { depth: None, nodes: node_budget(plan.limits), ..plan.limits };
    let mut limits = budget.share(part, 0);
    limits.nodes =
        limits.nodes.map(|quota| (quota + searcher.nodes()).min(nodes.unwrap_or(u64::MAX)));
    let mut solved = solve(searcher, limits);
    solved.depth = solved.depth.min(depth.unwrap_or(u32::MAX));
    if solved.stopped_by == StoppedBy::Solved || searcher.is_helper() {
        return solved;
    }
    searcher.continue_count();
    let mut sampled = sample(searcher, (position, earlier), model, plan, progress);
    if plan.lines == 1 {
        let is_proven = |report: &Report<_, _>| report.lines.iter().any(|it| it.outcome.is_some());
        if is_proven(&solved) || (sampled.playouts == Some(0) && !is_proven(&sampled)) {
            sampled.lines = solved.lines;
        }
        return sampled;
    }
    for proven in solved.lines.into_iter().filter(|line| line.outcome.is_some()) {
        match sampled.lines.iter_mut().find(|line| line.first == proven.first) {
            Some(line) if line.exact => {}
            Some(line) => *line = Line { visits: line.visits, ..proven },
            None => sampled.lines.push(proven),
        }
    }
    sort_by(&mut sampled.lines, |a, b| b.score.total_cmp(&a.score));
    sampled.lines.truncate(plan.lines);
    sampled
}
