//! The tuned search. It interleaves iterative deepening, threat search and the solver, and shares the
//! work out by node count, so that the clock can end a search but never change it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::plan::{Algorithm, Plan};
use super::pvs::Pvs;
use super::root::Root;
use super::searcher::{SharedState, Task};
use super::solver::{Solver, endgames, threats};
use super::{
    Key, Limits, Line, MAX_DEPTH, Outcome, Progress, Report, Searchable, Searcher, Stop, StoppedBy,
    Threat,
};

/// The longest win that the threat search looks for.
const MAX_THREAT_PLIES: u32 = 41;
/// The search for short wins waits for this many nodes of estimates, so that it is a small part of the work.
const NODES_BEFORE_SHORT_WINS: u64 = 50_000;
/// Or for this depth. Where iterations are that cheap, a single later one may take all the time.
const DEPTH_BEFORE_SHORT_WINS: u32 = 15;

/// What to ask of [`auto`] or [`mcts`](super::mcts()), beyond its limits.
#[non_exhaustive]
pub struct Options<'a, M> {
    /// How many of the best moves to value.
    pub lines: usize,
    /// Value this legal move and no other.
    pub only: Option<M>,
    /// Whether to consult the game's opening book.
    pub book: bool,
    /// For MCTS: what its playouts are drawn from.
    pub seed: u64,
    /// For games with repetition: the `repetition_key` of each earlier position, oldest first.
    pub earlier: &'a [Key],
    /// Told of each finished depth.
    pub progress: Option<&'a mut dyn FnMut(Report<M>)>,
}

impl<M> Default for Options<'_, M> {
    fn default() -> Self {
        Self { lines: 1, only: None, book: true, seed: 0, earlier: &[], progress: None }
    }
}

impl<M> Options<'_, M> {
    pub(super) fn plan(&self, algorithm: Algorithm, limits: Limits) -> Plan<'_, M> {
        let Self { lines, ref only, book, seed, .. } = *self;
        Plan { algorithm, limits, only: only.as_slice(), book, seed, ..Plan::of(lines) }
    }
}

/// The best moves of `position` that `limits` allow it to find. Any limits give a legal move.
pub fn auto<G: Searchable>(
    searcher: &mut Searcher,
    position: &G,
    limits: Limits,
    mut options: Options<G::Move>,
) -> Report<G::Move> {
    let progress = options.progress.take();
    planned(searcher, (position, options.earlier), options.plan(Algorithm::Auto, limits), progress)
}

/// [`auto`], by a plan.
pub(crate) fn planned<G: Searchable>(
    searcher: &mut Searcher,
    (position, earlier): (&G, &[Key]),
    plan: Plan<G::Move>,
    progress: Progress<G::Move>,
) -> Report<G::Move> {
    if position.final_value().is_some() {
        return Report::game_over();
    }
    let limits = plan.limits;
    searcher.begin(limits);
    let from_book = position.book().filter(|_| plan.book);
    // Another way to win might leave the book for positions that are too hard to solve in time.
    let is_final = |&(_, score): &(_, _)| {
        plan.lines == 1 && plan.only.is_empty() && (!plan.varies || score > 0)
    };
    if let Some((first, score)) = from_book.filter(is_final) {
        let outcome = Some(Outcome::of(score, position.to_move()));
        let line = Line {
            first,
            continuation: book_line(position.play(first)),
            score,
            exact: true,
            outcome,
            visits: None,
        };
        let depth = proof_depth(&line);
        return Report::new(vec![line], 1, depth, StoppedBy::Book);
    }
    let shared = searcher.allow_helpers(Algorithm::Auto);
    let solver = Solver::new(position, earlier, plan.book, shared.clone());
    // Threat search does not look for repetitions, so its wins hold only where none can spoil them.
    let seeks_threats = G::THREATS && !solver.repeated.is_in_reach(position);
    let mut search = Search {
        position,
        root: Root::new(position, plan),
        pvs: Pvs::new(position, earlier, searcher.kept_history.take()),
        solver,
        shared,
        depth_limit: limits.depth,
        depth: 0,
        estimating_nodes: 0,
        solving_nodes: 0,
        threat_plies: [3; 2],
    };
    search.pvs.seeks_threats = seeks_threats;
    if let Some((best, score)) = from_book {
        search.root.record_best(best, score);
    }
    if searcher.is_helper() {
        let stop = search.help(searcher);
        return search.report(searcher, stop.into());
    }
    let stopped_by = match search.run(searcher, progress) {
        Err(stop) if !search.root.is_solved() => stop.into(),
        Ok(()) if !search.root.is_solved() => StoppedBy::Depth,
        _ if from_book.is_some() && search.estimating_nodes == 0 => StoppedBy::Book,
        _ => StoppedBy::Solved,
    };
    searcher.stop_helpers();
    if search.root.is_solved() {
        search.root.trace_lines(searcher, &mut search.solver);
        if plan.varies && plan.lines == 1 && search.root.vary(searcher, &mut search.solver, plan) {
            search.root.trace_lines(searcher, &mut search.solver);
        }
    }
    let mut report = search.report(searcher, stopped_by);
    if search.root.is_solved() {
        let proof = report.lines.iter().map(proof_depth).max().unwrap_or(0);
        report.depth = report.depth.max(proof.min(limits.depth.unwrap_or(u32::MAX)));
    }
    searcher.kept_history = searcher.keeps_table.then_some(search.pvs.into_history());
    report
}

fn book_line<G: Searchable>(mut position: G) -> Vec<G::Move> {
    let next = || {
        let (best, _) = position.final_value().is_none().then(|| position.book())??;
        position = position.play(best);
        Some(best)
    };
    // A drawn line may be a cycle.
    std::iter::from_fn(next).take(MAX_DEPTH as usize).collect()
}

fn proof_depth<M>(line: &Line<M>) -> u32 {
    line.outcome.and_then(|outcome| outcome.plies).unwrap_or(line.continuation.len() as u32 + 1)
}

fn is_within(depth_limit: Option<u32>, plies: Option<u32>) -> bool {
    depth_limit.is_none_or(|limit| plies.is_some_and(|plies| plies <= limit))
}

struct Search<'a, G: Searchable> {
    position: &'a G,
    root: Root<'a, G>,
    pvs: Pvs<G>,
    solver: Solver<G>,
    /// Where there may be other threads.
    shared: Option<Arc<SharedState>>,
    depth_limit: Option<u32>,
    /// The last depth finished.
    depth: u32,
    estimating_nodes: u64,
    solving_nodes: u64,
    /// The next length of win to look for by immediate, and by delayed, threats.
    threat_plies: [u32; 2],
}

impl<G: Searchable> Search<'_, G> {
    fn run(
        &mut self,
        searcher: &mut Searcher,
        mut progress: Progress<G::Move>,
    ) -> Result<(), Stop> {
        searcher.visit()?;
        self.root.examine(searcher, &self.solver)?;
        let last_depth = self.last_depth();
        let mut seeks_short_wins = (1..=last_depth).contains(&G::SHORT_WIN_PLIES);
        loop {
            if !self.root.is_solved() {
                // Where the solver has most of the work, the helpers stay with it.
                if let Some(shared) = self.shared.as_ref().filter(|_| self.solver_share() <= 1) {
                    shared.depth.store(self.depth + 1, Relaxed);
                    shared.announce(Task::Deepen);
                }
                let nodes_before = searcher.nodes();
                self.root.deepen(searcher, &mut self.pvs, self.depth + 1)?;
                self.estimating_nodes += searcher.nodes() - nodes_before + 1;
            }
            self.depth += 1;
            let is_due = self.estimating_nodes >= NODES_BEFORE_SHORT_WINS
                || self.depth >= last_depth.min(DEPTH_BEFORE_SHORT_WINS);
            if is_due && std::mem::take(&mut seeks_short_wins) {
                self.root.seek_short_wins(searcher, &self.solver)?;
            }
            if let Some(progress) = &mut progress {
                progress(self.report(searcher, StoppedBy::Depth));
            }
            if G::THREATS && self.pvs.seeks_threats {
                self.search_threats(searcher)?;
            }
            self.solve(searcher, self.depth == last_depth)?;
            if self.root.is_solved() || self.depth == last_depth {
                return Ok(());
            }
        }
    }

    /// A helper's search: the leader's tasks, one after another, until it is stopped.
    fn help(&mut self, searcher: &mut Searcher) -> Stop {
        loop {
            let finished = match searcher.take_task() {
                Task::Deepen => self.deepen_ahead(searcher),
                Task::Prove { nth, goal } => {
                    let chosen = self.position.legal_moves().nth(nth as usize);
                    let test = |chosen| self.solver.test(searcher, self.position, chosen, goal);
                    chosen.map(test).transpose().map(drop)
                }
            };
            if finished.err().unwrap_or_else(|| searcher.wait_for_task()) == Stop::Time {
                return Stop::Time;
            }
        }
    }

    /// Lazy SMP: a helper deepens by itself, and the leader finds its results in the table. Every other
    /// one keeps a ply ahead, unless several lines are wanted, which they share out instead.
    fn deepen_ahead(&mut self, searcher: &mut Searcher) -> Result<(), Stop> {
        let ahead = u32::from(searcher.thread_number() % 2 == 1 && self.root.wanted == 1);
        while self.depth < self.last_depth() && !self.root.is_solved() {
            let leaders = self.shared.as_ref().map_or(0, |shared| shared.depth.load(Relaxed));
            let depth = (self.depth + 1).max(leaders + ahead).min(self.last_depth());
            self.root.deepen(searcher, &mut self.pvs, depth)?;
            self.depth = depth;
        }
        Ok(())
    }

    fn last_depth(&self) -> u32 {
        self.depth_limit.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// The solver looks to the end of the game, which a depth limit may forbid.
    fn solver_share(&self) -> u64 {
        let may_solve = is_within(self.depth_limit, self.position.plies_left());
        if may_solve { self.position.solver_share() } else { 0 }
    }

    /// Looks for ever longer wins by threats, on up to as many nodes as the estimates have had.
    fn search_threats(&mut self, searcher: &mut Searcher) -> Result<(), Stop> {
        for (kind, plies) in
            [Threat::Immediate, Threat::Delayed].into_iter().zip(&mut self.threat_plies)
        {
            // A selective search follows delayed threats far by itself.
            let share = if G::PRUNING && kind == Threat::Delayed { 4 } else { 2 };
            searcher.with_quota(self.estimating_nodes / share, |searcher| {
                let longest = self.depth_limit.unwrap_or(MAX_THREAT_PLIES).min(MAX_THREAT_PLIES);
                while *plies <= longest
                    && !self.root.is_solved()
                    && self.root.decided_within().is_none_or(|known| *plies < known)
                {
                    if let Some((attack, score)) =
                        threats::find_win(searcher, self.position, kind, *plies)?
                    {
                        self.root.record_floor(attack, score);
                    }
                    *plies += 2;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Gives the solver its share of the nodes, or all that it wants once there is no deeper to go.
    fn solve(&mut self, searcher: &mut Searcher, last_chance: bool) -> Result<(), Stop> {
        let share = self.solver_share();
        let depth_limit = self.depth_limit;
        // Where solving is hopeless, it can still show that a win found is the fastest.
        let may_go_on = |root: &Root<G>| {
            share > 0
                || root.decided_within().is_some_and(|plies| is_within(depth_limit, Some(plies)))
        };
        let quota = if last_chance && share > 0 {
            u64::MAX
        } else {
            self.estimating_nodes.saturating_mul(share.max(2)).saturating_sub(self.solving_nodes)
        };
        if share > 0 && !self.root.is_solved() {
            endgames::extend(searcher, self.position)?;
        }
        let nodes_before = searcher.nodes();
        searcher
            .with_quota(quota, |searcher| self.root.solve(searcher, &mut self.solver, may_go_on))?;
        self.solving_nodes += searcher.nodes() - nodes_before;
        Ok(())
    }

    fn report(&self, searcher: &Searcher, stopped_by: StoppedBy) -> Report<G::Move> {
        Report::of(searcher, self.root.lines(), self.depth, stopped_by)
    }
}
