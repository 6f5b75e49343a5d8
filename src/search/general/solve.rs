//! Searches a small game to its end by maxⁿ, with an average where luck moves. It first maps the graph of
//! states, so that each is visited once, and so that a puzzle may have cycles.

use std::collections::HashMap;
use std::ops::Range;

use super::{Actor, Payoffs, Prospect, World, win_share, winners};
use crate::search::plan::Plan;
use crate::search::sort::sort_by;
use crate::search::{Key, Line, MAX_DEPTH, Report, Searcher, StoppedBy};

/// The graph is kept outside the table, so these bound its memory, to about 40 MB.
const MAX_STATES: usize = 150_000;
const MAX_EDGES: usize = 1_000_000;
/// Past this many states, the search must have a worker's memory.
const FEW_STATES: usize = 4000;
/// The longest line, whose states are all held at once.
const MAX_PLIES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
struct Value {
    payoffs: Payoffs,
    /// The root's mover's share of the win.
    chance: f64,
    plies: u32,
}

struct State {
    actor: Actor,
    edges: Range<usize>,
    /// `None` until a way to the end is known.
    value: Option<Value>,
    is_open: bool,
}

struct Graph {
    states: Vec<State>,
    /// The state that each move leads to, and its probability if it is luck's.
    edges: Vec<(usize, f64)>,
    mover: usize,
    has_luck: bool,
    has_cycle: bool,
    is_zero_sum: bool,
    /// The mover's least payoff and its greatest.
    range: (f64, f64),
}

/// The values of the root's moves, unless the game is too large for the searcher's limits.
pub(super) fn solve<W: World>(
    searcher: &mut Searcher,
    root: &W,
    plan: Plan<usize>,
) -> Option<Report<usize, Prospect>> {
    let Actor::Side(mover) = root.actor() else { return None };
    let mut graph = Graph {
        states: Vec::new(),
        edges: Vec::new(),
        mover,
        has_luck: false,
        has_cycle: false,
        is_zero_sum: true,
        range: (f64::MAX, f64::MIN),
    };
    let order = graph.map(searcher, root, plan)?;
    // Without cycles, one pass has valued every state.
    let mut has_changed = graph.has_cycle;
    while std::mem::take(&mut has_changed) {
        searcher.check_clock().ok()?;
        order.iter().for_each(|&state| has_changed |= graph.back_up(state));
    }
    graph.states[0].value?;

    // With several sides, or two that can both gain, what the others will choose is an assumption.
    let exact = root.sides() == 1 || (root.sides() == 2 && graph.is_zero_sum);
    let (least, most) = graph.range;
    let line = |nth: usize| {
        let after = graph.edges[nth].0;
        let value = graph.states[after].value;
        let prospect = Prospect {
            payoff: value.map_or(least, |it| it.payoffs[mover]),
            chance: value.map_or(0.0, |it| it.chance),
            spread: (most - least) / 2.0,
        };
        let line = Line::new(nth, prospect, exact && value.is_some());
        (
            value.map_or(u32::MAX, |it| it.plies),
            Line { continuation: graph.best_line(after), ..line },
        )
    };
    let mut lines: Vec<_> = plan.allowed(0..root.move_count()).map(line).collect();
    sort_by(&mut lines, |a, b| b.1.score.payoff.total_cmp(&a.1.score.payoff).then(a.0.cmp(&b.0)));
    let depth = lines.first()?.0.saturating_add(1).min(plan.limits.depth.unwrap_or(MAX_DEPTH));
    let lines = lines.into_iter().take(plan.lines.max(1)).map(|(_, line)| line).collect();
    Some(Report::of(searcher, lines, depth, StoppedBy::Solved))
}

impl Graph {
    /// Visits every state depth first, and lists them in the order that they were finished.
    fn map<W: World>(
        &mut self,
        searcher: &mut Searcher,
        root: &W,
        plan: Plan<usize>,
    ) -> Option<Vec<usize>> {
        let mut known: HashMap<Key, usize> = HashMap::from([(root.key()?, 0)]);
        let mut order = Vec::new();
        let mut line = vec![(root.clone(), self.add(root)?, 0)];
        while let Some((world, state, next)) = line.last_mut() {
            let (state, nth) = (*state, *next);
            let edges = self.states[state].edges.clone();
            if nth == edges.len() {
                self.states[state].is_open = false;
                self.back_up(state);
                order.push(state);
                line.pop();
                continue;
            }
            *next += 1;
            searcher.visit().ok()?;
            if self.states.len() == FEW_STATES {
                searcher.claim_memory(plan.limits.deadline).ok()?;
            }
            let child = world.play(nth);
            let fresh = self.states.len();
            let target = *known.entry(child.key()?).or_insert(fresh);
            self.edges[edges.start + nth].0 = target;
            if target == fresh {
                let has_room = line.len() < MAX_PLIES && !searcher.is_low_on_stack();
                line.push((child.clone(), self.add(&child).filter(|_| has_room)?, 0));
            } else {
                self.has_cycle |= self.states[target].is_open;
            }
            // Only a lone player with no luck is sure to gain nothing by going round.
            if self.has_cycle && (self.has_luck || root.sides() > 1) {
                return None;
            }
        }
        Some(order)
    }

    fn add(&mut self, world: &impl World) -> Option<usize> {
        let actor = world.actor();
        let start = self.edges.len();
        let mut value = None;
        if actor == Actor::Nobody {
            let payoffs = world.payoffs();
            let own = payoffs[self.mover];
            self.is_zero_sum &= payoffs.iter().sum::<f64>() == 0.0;
            self.range = (self.range.0.min(own), self.range.1.max(own));
            let chance = win_share(winners(&payoffs[..world.sides()]), self.mover, world.sides());
            value = Some(Value { payoffs, chance, plies: 0 });
        } else {
            self.has_luck |= actor == Actor::Luck;
            let odds = |nth| if actor == Actor::Luck { world.probability(nth) } else { 0.0 };
            self.edges.extend((0..world.move_count()).map(|nth| (0, odds(nth))));
        }
        let edges = start..self.edges.len();
        let is_listed = value.is_some() || !edges.is_empty();
        self.states.push(State { actor, edges, value, is_open: true });
        (is_listed && self.states.len() <= MAX_STATES && self.edges.len() <= MAX_EDGES)
            .then(|| self.states.len() - 1)
    }

    /// The move that pays the side to move most, and of those the one that ends the game soonest.
    fn best_move(&self, state: usize) -> Option<(usize, Value)> {
        let State { actor: Actor::Side(side), edges, .. } = &self.states[state] else {
            return None;
        };
        let valued = self.edges[edges.clone()].iter().enumerate();
        let valued = valued.filter_map(|(nth, &(child, _))| Some((nth, self.states[child].value?)));
        valued.min_by(|(_, a), (_, b)| {
            b.payoffs[*side].total_cmp(&a.payoffs[*side]).then(a.plies.cmp(&b.plies))
        })
    }

    /// Values a state by its children, and tells whether that changed anything.
    fn back_up(&mut self, state: usize) -> bool {
        let value = match self.states[state].actor {
            Actor::Nobody => return false,
            Actor::Side(_) => self.best_move(state).map(|(_, value)| value),
            Actor::Luck => {
                let zero = Value { payoffs: Payoffs::default(), chance: 0.0, plies: 0 };
                self.edges[self.states[state].edges.clone()].iter().try_fold(
                    zero,
                    |sum, &(child, odds)| {
                        let own = self.states[child].value?;
                        Some(Value {
                            payoffs: std::array::from_fn(|side| {
                                sum.payoffs[side] + odds * own.payoffs[side]
                            }),
                            chance: sum.chance + odds * own.chance,
                            plies: sum.plies.max(own.plies),
                        })
                    },
                )
            }
        };
        let value = value.map(|it| Value { plies: it.plies + 1, ..it });
        std::mem::replace(&mut self.states[state].value, value) != value
    }

    fn best_line(&self, mut state: usize) -> Vec<usize> {
        let step = || {
            let (nth, _) = self.best_move(state)?;
            state = self.edges[self.states[state].edges.start + nth].0;
            Some(nth)
        };
        std::iter::from_fn(step).take(MAX_DEPTH as usize).collect()
    }
}
