//! Exact solving: null-window searches to the end of the game, with no estimates.

mod abdada;
pub(super) mod endgames;
mod lines;
mod mtdf;
mod ordering;
mod repetition;
mod short_wins;
pub(super) mod threats;

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub(super) use self::abdada::Claims;
use self::abdada::Team;
pub use self::endgames::Endgames;
pub use self::ordering::CostScale;
use self::repetition::{Identity, Path, Repeated};
use super::game::descend;
use super::score::{Bounds, INFINITY, Score, Step, plies_to_end};
use super::searchable::static_bounds;
use super::searcher::SharedState;
use super::tt::{Key, Table, TtEntry, TtKind, prefetch};
use super::{Priority, Searchable, Searcher, Side, Stop};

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
    priority: Priority,
    /// The side whose proof looks so easy that the order of the other's moves will not matter.
    favourite: Option<Side>,
}

pub(super) struct Solver<G> {
    pub repeated: Repeated,
    path: Path,
    use_book: bool,
    has_used_book: Cell<bool>,
    /// Where there may be other threads.
    team: Option<Team>,
    /// The open children of every node on the current path, and the order to try them in.
    children: Vec<Child<G>>,
    order: Vec<(Priority, u32)>,
    /// The current node's children that are in the endgame database: the index, and what is banked.
    endings: Vec<(usize, Score, Step)>,
}

impl<G: Searchable> Solver<G> {
    /// A cycle may bank points each time round, until the third occurrence ends it. So here alone a best
    /// line can repeat a position, and its value depends on the path.
    const COUNTS_REPETITIONS: bool = G::REPEATS && G::MARGIN && G::BANKS;

    pub fn new(
        root: &G,
        earlier: &[Key],
        use_book: bool,
        shared: Option<Arc<SharedState>>,
    ) -> Self {
        // Enough for a small game, where growing the lists would be a good part of the work.
        let room = FIRST_BYTES / size_of::<Child<G>>();
        Self {
            repeated: Repeated::new(root, earlier),
            path: Path::new(),
            use_book,
            has_used_book: Cell::new(use_book && root.book().is_some()),
            team: shared.map(Team::new),
            endings: Vec::new(),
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
            self.has_used_book.set(true);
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
        loop {
            // An interrupted search leaves its path behind.
            self.children.clear();
            self.order.clear();
            self.path.clear();
            let found = self.reach(searcher, position, std::iter::once((chosen, 0)), None, goal, 0);
            if !self.team.as_mut().is_some_and(Team::must_restart) {
                return found.map(|(score, basis)| (basis != Basis::PlyLimit).then_some(score));
            }
        }
    }

    /// Searches a position that its bounds leave open, and stores the result in the TT if it is a proof.
    fn prove(
        &mut self,
        searcher: &mut Searcher,
        node: &Child<G>,
        goal: Score,
        ply: u32,
    ) -> Result<(Score, Basis), Stop> {
        let position = &node.position;
        let known = node.bounds;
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
        let (score, basis) =
            self.reach(searcher, position, position.candidates(), node.favourite, goal, ply)?;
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
    /// bounds, the endgame database, enhanced transposition cutoffs (ETC), and only then a search.
    #[inline(always)]
    fn reach(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        favourite: Option<Side>,
        goal: Score,
        ply: u32,
    ) -> Result<(Score, Basis), Stop> {
        let (first_child, first_open) = (self.children.len(), self.order.len());
        let prover = position.to_move();
        let mut best = -INFINITY;
        let found = 'found: {
            if G::ENDGAMES.is_some() {
                self.endings.clear();
            }
            for (candidate, priority) in moves {
                let (position, step) = descend(position, candidate);
                let bounds = self.examine(searcher, &position)?;
                match step.bounds(bounds).cutoff(goal - 1, goal) {
                    Some(score) if score >= goal => break 'found (score, Basis::Proof),
                    Some(score) => best = best.max(score),
                    None => {
                        if let Some(index) = endgames::index(&searcher.table, &position) {
                            prefetch(searcher.table.endgames().as_ptr().wrapping_add(index));
                            self.endings.push((index, position.banked(), step));
                            continue;
                        }
                        let key = self.repeated.tt_key(&position);
                        let cheap = position.is_cheap(step.window(goal - 1, goal).1);
                        searcher.table_for(cheap).prefetch(key, TtKind::Solver);
                        self.children.push(Child {
                            position,
                            key,
                            bounds,
                            step,
                            cheap,
                            priority,
                            favourite,
                        });
                    }
                }
            }
            if G::ENDGAMES.is_some() {
                for &(index, banked, step) in &self.endings {
                    let value = searcher.table.endgames()[index].load(Relaxed);
                    best = best.max(step.score(banked + Score::from(value)));
                }
                if best >= goal {
                    break 'found (best, Basis::Proof);
                }
            }
            for child in &mut self.children[first_child..] {
                if Self::look_up(searcher.table_for(child.cheap), child) {
                    let lower = child.step.bounds(child.bounds).lower;
                    if lower >= goal {
                        break 'found (lower, Basis::Proof);
                    }
                }
            }
            best = best.max(self.order_children(first_child, prover, goal));
            if self.team.is_some() {
                break 'found self.search_together(searcher, first_open, (best, goal), ply)?;
            }
            let mut basis = Basis::Proof;
            for turn in first_open..self.order.len() {
                let child = self.children[self.order[turn].1 as usize].clone();
                let (_, beta) = child.step.window(goal - 1, goal);
                let (score, child_basis) = self.prove(searcher, &child, beta, ply + 1)?;
                best = best.max(child.step.score(score));
                if best >= goal {
                    // A cutoff rests on one move alone.
                    break 'found (best, child_basis);
                }
                basis = basis.max(child_basis);
            }
            (best, basis)
        };
        self.children.truncate(first_child);
        self.order.truncate(first_open);
        Ok(found)
    }

    /// Narrows the bounds of `child` by its entry in `table`, and tells whether there is one.
    #[inline(always)]
    fn look_up(table: &Table, child: &mut Child<G>) -> bool {
        if !Self::uses_tt(&child.position) {
            return false;
        }
        let Some(stored) = table.probe(child.key, TtKind::Solver) else { return false };
        child.bounds = child.bounds.intersect(stored.bounds.shifted(child.position.banked()));
        true
    }
}
