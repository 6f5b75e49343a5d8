//! A depth-first search for a proof that one side, the prover, reaches a goal under positional superko.
//!
//! Only proofs must be sound, so the prover's moves may be cut short at will. The past bears on a
//! proof in two ways (graph history interaction), and each has its guard:
//!
//! - It may ban one of the defender's moves. A proof that leans on a board from before its own
//!   position is not stored.
//! - It may ban one of the prover's. The table records each board that any proof moves to, with the
//!   height of what follows. A stored proof is reused only if it is too low to hold any earlier board.

use arrayvec::ArrayVec;

use super::life::{alive, sure_area};
use super::ordering::{Child, Ordering};
use super::symmetry::{Symmetries, packed};
use super::table::{Table, UNPROVEN};
use crate::games::go::points::{PASS, Point, Points, TINY};
use crate::games::go::stones::Stones;
use crate::search::{Searcher, Side, Stop};

/// A move takes 1 from the budget, so this keeps each height below [`UNPROVEN`].
pub(super) const MAX_BUDGET: i32 = 200;
/// The prover's second choice takes this much, and each later one more, as a good move is seldom late.
const SECOND_CHOICE_COST: i32 = 4;
const LATER_CHOICE_COST: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub stones: Stones<TINY>,
    pub mover: Side,
    pub passes: u8,
    pub ko: Option<Point>,
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub prover: Side,
    /// The least lead in area that the prover needs.
    pub lead: i32,
    /// Two bits that tell it from the other goals in the table.
    pub id: u64,
    /// Whether a position that failed is taken to fail after any past. That is far faster, but it
    /// misses a proof that needs a long past to ban the defender's moves.
    pub trusts_failures: bool,
}

#[derive(Clone, Copy)]
struct Verdict {
    /// The plies in the proof's longest line.
    height: u8,
    /// The earliest board of the path whose ban it rests on.
    leans_on: usize,
}

impl Verdict {
    const PROVEN: Self = Self { height: 0, leans_on: usize::MAX };
    const FAILED: Self = Self { height: UNPROVEN, ..Self::PROVEN };

    fn is_proof(self) -> bool {
        self.height != UNPROVEN
    }
}

/// A board of the game, or of the line being searched.
struct Step {
    sides: [Points<TINY>; 2],
    canonical: u64,
    /// The height of the tallest stored proof that cannot hold this board or any before it.
    ceiling: u8,
}

pub(super) struct Prover<'a> {
    pub searcher: &'a mut Searcher,
    pub table: Table,
    symmetries: Symmetries,
    ordering: Ordering,
    goal: Goal,
    path: Vec<Step>,
    /// The living stones, in every image, of each board of the game that already secured the goal.
    secured_before: Vec<u32>,
}

impl<'a> Prover<'a> {
    pub fn new(searcher: &'a mut Searcher, size: usize) -> Self {
        Self {
            searcher,
            table: Table::new(),
            symmetries: Symmetries::new(size),
            ordering: Ordering::new(size),
            goal: Goal { prover: Side::First, lead: 0, id: 0, trusts_failures: true },
            path: Vec::new(),
            secured_before: Vec::new(),
        }
    }

    /// Sets the goal, and the game's boards, of which the root's is the last.
    pub fn aim(&mut self, goal: Goal, boards: &[Stones<TINY>]) {
        self.goal = goal;
        self.path.clear();
        self.secured_before.clear();
        for stones in boards {
            self.push(stones, self.symmetries.canonical(stones.sides).0);
            if let Some(alive) = secures(stones, goal.prover, goal.lead) {
                self.secured_before.extend(self.symmetries.images(alive));
            }
        }
    }

    /// Whether the goal is proven after a legal move of the root.
    pub fn proves(&mut self, root: &State, point: Point, budget: i32) -> Result<bool, Stop> {
        let Some(child) = Child::of(root, point) else { return Ok(false) };
        Ok(self.after(root, &child, budget)?.is_proof())
    }

    fn after(&mut self, state: &State, child: &Child, budget: i32) -> Result<Verdict, Stop> {
        self.searcher.visit()?;
        let (next, Goal { prover, lead, .. }) = (&child.state(state), self.goal);
        if child.point == PASS {
            let own_lead = if prover == Side::First { 1 } else { -1 } * next.stones.lead();
            // The next mover ends the game too, if that suits it.
            return match (own_lead >= lead, next.passes >= 2, next.mover == prover) {
                (true, true, _) | (true, _, true) => Ok(Verdict::PROVEN),
                (false, true, _) | (false, _, false) => Ok(Verdict::FAILED),
                _ => self.search(next, budget),
            };
        }
        let is_first_secure = self.secured_before.is_empty();
        let is_unchanged = next.stones.of(prover) == state.stones.of(prover);
        let is_secure = !(is_first_secure && is_unchanged) && self.is_secure(&next.stones);
        if is_secure && is_first_secure {
            // No line goes on from such a board, so it is never an earlier one.
            return Ok(Verdict::PROVEN);
        }
        let is_lost = || next.mover == prover && secures(&next.stones, !prover, 1 - lead).is_some();
        if !is_secure && (budget <= 0 || is_lost()) {
            return Ok(Verdict::FAILED);
        }
        let canonical = self.symmetries.canonical(next.stones.sides).0;
        let mut verdict = Verdict::PROVEN;
        if !is_secure {
            self.push(&next.stones, canonical);
            verdict = self.search(next, budget)?;
            self.path.pop();
        }
        if verdict.is_proof() && state.mover == prover {
            self.record_reached(canonical, verdict.height);
        }
        Ok(verdict)
    }

    /// Whether the prover's living stones settle it. Each move that then removes dead stones adds a
    /// living one, so only a board that had more living stones could ban it.
    fn is_secure(&self, stones: &Stones<TINY>) -> bool {
        secures(stones, self.goal.prover, self.goal.lead).map(packed).is_some_and(|alive| {
            self.secured_before.iter().all(|&before| before == alive || alive & !before != 0)
        })
    }

    /// Searches the last board of the path.
    fn search(&mut self, state: &State, budget: i32) -> Result<Verdict, Stop> {
        // A ko is keyed as a stone of both colours.
        let ko = state.ko.map_or(Points::NONE, Points::only);
        let (board, symmetry) = self.symmetries.canonical(state.stones.sides.map(|it| it | ko));
        let flags = self.flags(state.mover, state.passes);
        let here = self.path.len() - 1;
        let known = self.table.get(self.searcher, board, flags);
        let ceiling = here.checked_sub(1).map_or(UNPROVEN, |before| self.path[before].ceiling);
        if known.proof != UNPROVEN && known.proof <= ceiling {
            return Ok(Verdict { height: known.proof, ..Verdict::PROVEN });
        }
        let has_failed =
            self.goal.trusts_failures && known.proof == UNPROVEN && budget <= known.failed;
        if has_failed || budget <= 0 || self.table.is_full() {
            return Ok(Verdict::FAILED);
        }

        let is_best =
            |point| known.has_best == 1 && self.symmetries.image_of(point, symmetry) == known.best;
        let mut children = ArrayVec::new();
        self.ordering.list(state, is_best, &mut children);
        let (verdict, best) = self.try_each(state, &mut children, budget)?;

        let entry = self.table.entry(self.searcher, board, flags);
        if let Some(best) = best {
            (entry.best, entry.has_best) = (self.symmetries.image_of(best, symmetry), 1);
        }
        match (verdict.leans_on >= here, verdict.is_proof()) {
            (true, true) => entry.proof = entry.proof.min(verdict.height),
            (true, false) => entry.failed = budget,
            (false, _) => {}
        }
        Ok(verdict)
    }

    /// The verdict on a position, and the move that settles it, if one does.
    fn try_each(
        &mut self,
        state: &State,
        children: &mut [Child],
        budget: i32,
    ) -> Result<(Verdict, Option<Point>), Stop> {
        let is_prover = state.mover == self.goal.prover;
        let mut all = if is_prover { Verdict::FAILED } else { Verdict::PROVEN };
        let mut cost = 1;
        for nth in 0..children.len() {
            let child = Ordering::bring_forward(children, nth);
            let repeated = self.path.iter().rposition(|step| step.sides == child.sides);
            if let Some(earlier) = repeated.filter(|_| child.point != PASS) {
                all.leans_on = all.leans_on.min(earlier);
                continue;
            }
            let mut verdict = self.after(state, &child, budget - cost)?;
            verdict.height = verdict.height.saturating_add(1);
            if verdict.is_proof() == is_prover {
                return Ok((verdict, Some(child.point)));
            }
            all.height = all.height.max(verdict.height);
            all.leans_on = all.leans_on.min(verdict.leans_on);
            if is_prover && child.point != PASS {
                cost = SECOND_CHOICE_COST.max(cost + LATER_CHOICE_COST);
            }
        }
        Ok((all, None))
    }

    #[inline(always)]
    fn flags(&self, mover: Side, passes: u8) -> u64 {
        self.goal.id << 2 | u64::from(passes) << 1 | mover.index() as u64
    }

    fn push(&mut self, stones: &Stones<TINY>, canonical: u64) {
        let flags = self.flags(!self.goal.prover, 0);
        let reached = self.table.get(self.searcher, canonical, flags).reached;
        let ceiling = self.path.last().map_or(reached, |before| before.ceiling.min(reached));
        self.path.push(Step { sides: stones.sides, canonical, ceiling });
    }

    fn record_reached(&mut self, canonical: u64, height: u8) {
        let flags = self.flags(!self.goal.prover, 0);
        let entry = self.table.entry(self.searcher, canonical, flags);
        entry.reached = entry.reached.min(height);
        // The path may hold a mirror image of it.
        for step in self.path.iter_mut().skip_while(|step| step.canonical != canonical) {
            step.ceiling = step.ceiling.min(height);
        }
    }
}

/// The living stones of `side`, if they guarantee it a `lead`.
#[inline(always)]
fn secures(stones: &Stones<TINY>, side: Side, lead: i32) -> Option<Points<TINY>> {
    let (own, board) = (stones.of(side), stones.board);
    let is_enough = |area: Points<TINY>| 2 * area.len() as i32 - board.len() as i32 >= lead;
    let alive = is_enough((own | own.adjacent()) & board).then(|| alive(own, board))?;
    is_enough(sure_area(alive, board)).then_some(alive)
}
