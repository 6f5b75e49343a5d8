//! Exact solving: null-window searches to the end of the game, with no estimates.

mod mtdf;
mod repetition;
pub(super) mod threats;

use std::cmp::Reverse;

use self::repetition::{Identity, Path, Repeated};
use super::game::descend;
use super::score::{Bounds, INFINITY, Score, Step, plies_to_end};
use super::searchable::static_bounds;
use super::tt::{Key, TtEntry, TtKind};
use super::{Priority, Searchable, Searcher, Stop};

const FIRST_BYTES: usize = 16 << 10;
/// No line is followed further than this.
const MAX_PLY: u32 = 512;

/// What a score rests on, from the firmest to the weakest.
///
/// A line that is cut short is scored as a draw. That can never help a side that needs more than a
/// draw, so a win is always a `Proof`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    /// It holds on any path, and may go into the TT.
    Proof,
    /// It holds on this path only. Back at the root, that is all that is asked.
    Repetition,
    /// It says nothing.
    PlyLimit,
}

/// A child that has been looked at, and may need a search.
#[derive(Clone)]
struct Child<G> {
    position: G,
    key: Key,
    /// What is known of it, for its own mover.
    bounds: Bounds,
    step: Step,
    cheap: bool,
}

pub(super) struct Solver<G> {
    pub repeated: Repeated,
    path: Path,
    use_book: bool,
    /// The open children of every node on the current path, and the order to try them in.
    children: Vec<Child<G>>,
    order: Vec<(Priority, u32)>,
}

impl<G: Searchable> Solver<G> {
    /// A cycle may bank points each time round, until the third occurrence ends it. So here alone a best
    /// line can repeat a position, and its value depends on the path.
    const COUNTS_REPETITIONS: bool = G::REPEATS && G::MARGIN && G::BANKS;

    pub fn new(root: &G, earlier: &[Key], use_book: bool) -> Self {
        // Enough for a small game, where growing the lists would be a good part of the work.
        let room = FIRST_BYTES / size_of::<Child<G>>();
        Self {
            repeated: Repeated::new(root, earlier),
            path: Path::new(),
            use_book,
            children: Vec::with_capacity(room),
            order: Vec::with_capacity(room),
        }
    }

    /// Visits `position` and tells what is known of it without search.
    #[inline(always)]
    pub fn examine(&self, searcher: &mut Searcher, position: &G) -> Result<Bounds, Stop> {
        searcher.visit()?;
        if self.repeated.draws(position) {
            return Ok(Bounds::exact(0));
        }
        let bounds = static_bounds(position);
        if self.use_book
            && !bounds.is_exact()
            && let Some((_, score)) = position.book()
        {
            return Ok(Bounds::exact(score));
        }
        Ok(bounds)
    }

    /// Finds out whether playing `chosen` is worth at least `goal`. The answer is a lower bound on
    /// its value if so, and an upper bound if not. There is none if the ply limit hid it.
    pub fn test(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        chosen: G::Move,
        goal: Score,
    ) -> Result<Option<Score>, Stop> {
        // An interrupted search leaves its path behind.
        self.children.clear();
        self.order.clear();
        self.path.clear();
        let (score, basis) =
            self.reach(searcher, position, std::iter::once((chosen, 0)), goal, 0)?;
        Ok((basis != Basis::PlyLimit).then_some(score))
    }

    /// The best play from `position`, whose exact `value` is known, as far as `quota` nodes can trace it.
    pub fn best_line(
        &mut self,
        searcher: &mut Searcher,
        mut position: G,
        mut value: Score,
        quota: u64,
    ) -> Vec<G::Move> {
        let (mut line, mut seen) = (Vec::new(), Path::new());
        // The value is settled, so a stop only shortens the line.
        let _ = searcher.with_quota(quota, |searcher| {
            while position.final_value().is_none()
                && !self.repeated.draws(&position)
                && line.len() < MAX_PLY as usize
            {
                let identity = Identity::of(&position, position.key());
                if seen.occurrences(identity) > 0 && (G::REPEATS || seen.contains(identity)) {
                    break;
                }
                seen.push(identity);
                let Some(best) = self.move_worth(searcher, &position, value)? else { break };
                line.push(best);
                let (child, step) = descend(&position, best);
                (position, value) = (child, step.window(value, value).0);
            }
            Ok(())
        });
        line
    }

    fn move_worth(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        value: Score,
    ) -> Result<Option<G::Move>, Stop> {
        if let Some((best, _)) = position.book().filter(|_| self.use_book) {
            return Ok(Some(best));
        }
        let mut candidates: Vec<_> = position.candidates().collect();
        candidates.sort_by_key(|&(_, priority)| Reverse(priority));
        for (candidate, _) in candidates {
            if self.test(searcher, position, candidate, value)?.is_some_and(|score| score >= value)
            {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// Searches a position that its bounds leave open, and stores the result in the TT if it is a proof.
    fn prove(
        &mut self,
        searcher: &mut Searcher,
        node: &Child<G>,
        goal: Score,
        ply: u32,
    ) -> Result<(Score, Basis), Stop> {
        let (position, known) = (&node.position, node.bounds);
        if ply >= MAX_PLY || searcher.is_low_on_stack() {
            return Ok((known.clamp(0), Basis::PlyLimit));
        }
        // A game that knows how long it can last has no cycles.
        let identity = position.plies_left().is_none().then(|| Identity::of(position, node.key));
        if let Some(identity) = identity {
            if self.repeats(identity, goal, ply) {
                return Ok((known.clamp(0), Basis::Repetition));
            }
            self.path.push(identity);
        }
        searcher.make_room()?;
        let nodes_before = searcher.nodes();
        let (score, basis) = self.reach(searcher, position, position.candidates(), goal, ply)?;
        let score = known.clamp(score);
        if identity.is_some() {
            self.path.pop();
        }
        if basis == Basis::Proof && Self::uses_tt(position) {
            let bounds = known
                .intersect(Bounds::shown_by(score, goal - 1, goal))
                .shifted(-position.banked());
            let effort = (searcher.nodes() - nodes_before + 1).ilog2() as u8;
            let entry = TtEntry { bounds, best: TtEntry::NO_MOVE, effort };
            searcher.table_for(node.cheap).store(node.key, TtKind::Solver, entry);
        }
        Ok((score, basis))
    }

    /// Whether to score a position as a draw because the path has been through it.
    #[inline(always)]
    fn repeats(&self, identity: Identity, goal: Score, ply: u32) -> bool {
        if Self::COUNTS_REPETITIONS {
            return self.repeated.occurrences(identity) + self.path.occurrences(identity) >= 2;
        }
        // A goal of a win or loss in so many plies ends the line by itself (mate distance pruning).
        // Going round the cycle until then keeps the result fit for the TT.
        self.path.contains(identity)
            && plies_to_end(goal).is_none_or(|plies| ply + plies >= MAX_PLY)
    }

    /// Where repetitions are counted, only a position whose past cannot recur has a value of its own.
    #[inline(always)]
    fn uses_tt(position: &G) -> bool {
        !Self::COUNTS_REPETITIONS || position.reversible_plies() == 0
    }

    /// Whether any of `moves` reaches `goal`. The cheap tests come first, for all the moves: static
    /// bounds, then enhanced transposition cutoffs (ETC), and only then a search.
    #[inline(always)]
    fn reach(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        goal: Score,
        ply: u32,
    ) -> Result<(Score, Basis), Stop> {
        let mut basis = Basis::Proof;
        let (first_child, first_open) = (self.children.len(), self.order.len());
        let (prover, mut best) = (position.to_move(), -INFINITY);
        let score = 'found: {
            for (candidate, priority) in moves {
                let (position, step) = descend(position, candidate);
                let bounds = self.examine(searcher, &position)?;
                match step.bounds(bounds).cutoff(goal - 1, goal) {
                    Some(score) if score >= goal => break 'found score,
                    Some(score) => best = best.max(score),
                    None => {
                        let key = self.repeated.tt_key(&position);
                        let cheap = position.is_cheap(step.window(goal - 1, goal).1);
                        searcher.table_for(cheap).prefetch(key, TtKind::Solver);
                        let cost = position.proof_cost(prover, goal);
                        self.enqueue(first_open, cost.map_or(priority, Priority::saturating_neg));
                        self.children.push(Child { position, key, bounds, step, cheap });
                    }
                }
            }
            for child in &mut self.children[first_child..] {
                if Self::uses_tt(&child.position)
                    && let Some(stored) =
                        searcher.table_for(child.cheap).probe(child.key, TtKind::Solver)
                {
                    child.bounds =
                        child.bounds.intersect(stored.bounds.shifted(child.position.banked()));
                    let lower = child.step.bounds(child.bounds).lower;
                    if lower >= goal {
                        break 'found lower;
                    }
                }
            }
            for turn in first_open..self.order.len() {
                let child = self.children[self.order[turn].1 as usize].clone();
                let (alpha, beta) = child.step.window(goal - 1, goal);
                let (score, child_basis) = match child.bounds.cutoff(alpha, beta) {
                    Some(score) => (score, Basis::Proof),
                    None => self.prove(searcher, &child, beta, ply + 1)?,
                };
                best = best.max(child.step.score(score));
                if best >= goal {
                    // A cutoff rests on one move alone.
                    basis = child_basis;
                    break;
                }
                basis = basis.max(child_basis);
            }
            best
        };
        self.children.truncate(first_child);
        self.order.truncate(first_open);
        Ok((score, basis))
    }

    /// Insertion sort of the next child among those from `first` on. Equals keep their order.
    #[inline(always)]
    fn enqueue(&mut self, first: usize, priority: Priority) {
        let entry = (priority, self.children.len() as u32);
        self.order.push(entry);
        let order = &mut self.order[first..];
        let mut turn = order.len() - 1;
        while turn > 0 && order[turn - 1].0 < priority {
            order[turn] = order[turn - 1];
            turn -= 1;
        }
        order[turn] = entry;
    }
}
