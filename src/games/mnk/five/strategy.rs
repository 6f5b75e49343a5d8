//! What the tuned search is told about five in a row.

use arrayvec::ArrayVec;

use super::cells::Cells;
use super::network::ONE;
use super::patterns::Power;
use super::position::{MAX_CELLS, Position};
use super::shapes::{FOUR, OPEN_THREE, THREE};
use crate::games::mnk::strategy::solver_share;
use crate::search::score::{loss_in, win_in};
use crate::search::{Bounds, Game, Key, Margins, Priority, Score, Searchable, Side, Threat};

/// The most moves on a shortlist.
const SHORTLIST: usize = 32;
/// How far a move's logit may be below the best, for it to be on the shortlist.
const SHORTLIST_GAP: Priority = 42 * ONE / 10;
/// The gap among the answers to a fork, which is wider since they are few.
const URGENT_GAP: Priority = 6 * ONE;
/// How much the policy counts for against the histories, in ordering moves.
const POLICY_WEIGHT: Priority = 7;

impl Position {
    /// Each of `cells` as a move, with the policy's logit.
    #[inline(always)]
    fn rated(&self, cells: Cells) -> impl Iterator<Item = (u16, Priority)> {
        let danger = self.danger();
        let rate = move |cell| (cell as u16, self.network.rate(danger, self.classes(cell)));
        cells.into_iter().map(rate)
    }

    /// A cell that is dead for both sides is a pass, and a pass never helps unless a stone can spoil
    /// its own line.
    fn useful_cells(&self) -> Cells {
        let is_live = |cell| Side::BOTH.iter().any(|&side| !self.pattern(side, cell).is_dead());
        self.empty.into_iter().filter(|&cell| is_live(cell) || !self.rules.overline_wins).collect()
    }

    fn candidate_cells(&self) -> Cells {
        let cells = self.urgent_cells().unwrap_or_else(|| self.useful_cells());
        if !cells.is_empty() {
            return cells;
        }
        // Nothing matters any more, but a block looks better than a move in the corner.
        let forks = self.cells(!self.to_move(), Power::Fork);
        forks.into_iter().chain(self.empty).take(1).collect()
    }

    /// The fours that also make a three, and so may lead to more fours.
    #[inline(always)]
    fn noisy_cells(&self) -> Cells {
        let (mover, mut cells) = (self.to_move(), self.fours(self.to_move()));
        if self.is_forced() {
            return Cells::default();
        }
        for cell in self.cells(mover, Power::Four) {
            if self.pattern(mover, cell).count(THREE) < 2 {
                cells.toggle(cell);
            }
        }
        cells
    }

    #[inline(always)]
    fn can_still_win(&self, side: Side) -> bool {
        self.has(side, Power::Quiet)
            || self.prospects[side.index()].patterns.iter().any(|pattern| !pattern.is_dead())
    }
}

impl Searchable for Position {
    const MOVE_INDICES: usize = MAX_CELLS;
    const REDUCTIONS: bool = true;
    const PRUNING: bool = true;
    const PRUNING_MARGINS: Margins = Margins {
        aspiration: 20,
        reverse_futility: 45,
        razoring: 65,
        futility: 40,
        futility_per_ply: 45,
        // A four may win however far behind its side is.
        delta: 10_000,
        singular: 2,
        double_extension: 30,
        // This all but turns correction history off, which costs strength here.
        correction_grain: 10_000,
        late_moves: 3,
        lmr_floor: 0,
        ..Margins::CENTIPAWNS
    };
    const THREATS: bool = true;

    #[inline(always)]
    fn key(&self) -> Key {
        Key::new(u128::from(self.hash) | (self.to_move().index() as u128) << 64)
    }

    fn move_index(cell: u16) -> u16 {
        cell
    }

    fn candidates(&self) -> impl Iterator<Item = (u16, Priority)> {
        self.rated(self.candidate_cells())
    }

    /// The moves that the policy rates near the best, each by how far it falls short.
    #[inline(always)]
    fn shortlist(&self) -> Option<impl Iterator<Item = (u16, Priority)>> {
        let urgent = self.urgent_cells();
        let mut cells = urgent.unwrap_or_else(|| self.active_cells());
        if cells.is_empty() && urgent.is_none() {
            cells = self.empty & [self.rules.centre()].into_iter().collect();
        }
        let (mut moves, mut count, mut best) = (ArrayVec::<_, MAX_CELLS>::new(), 0, Priority::MIN);
        for (cell, logit) in self.rated(cells) {
            moves.push((cell, logit));
            best = best.max(logit);
        }
        let gap = if urgent.is_some() { URGENT_GAP } else { SHORTLIST_GAP };
        for index in 0..moves.len() {
            let (cell, logit) = moves[index];
            moves[count] = (cell, (logit - best) * POLICY_WEIGHT + 1);
            count += usize::from(best - logit <= gap);
        }
        if count > SHORTLIST {
            moves[..count].select_nth_unstable_by_key(SHORTLIST, |&(cell, logit)| (-logit, cell));
        }
        let moves = ArrayVec::<_, SHORTLIST>::try_from(&moves[..count.min(SHORTLIST)]).ok()?;
        (count > 0).then(|| moves.into_iter())
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        if let Some(value) = self.verdict {
            return Bounds::exact(value);
        }
        let fastest = win_in(if self.is_forced() { 3 } else { 5 });
        Bounds {
            lower: if self.can_still_win(!self.to_move()) { loss_in(4) } else { 0 },
            upper: if self.can_still_win(self.to_move()) { fastest } else { 0 },
        }
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.empties.into())
    }

    fn solver_share(&self) -> u64 {
        solver_share(self.empties)
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.has(!self.to_move(), Power::Five)
    }

    #[inline(always)]
    fn noisy_moves(&self, _needed: Score) -> impl Iterator<Item = (u16, Priority)> {
        self.rated(self.noisy_cells())
    }

    fn other_moves(&self) -> impl Iterator<Item = (u16, Priority)> {
        self.rated(self.candidate_cells() & !self.noisy_cells())
    }

    #[inline(always)]
    fn indexed_move(&self, cell: u16) -> Option<(u16, Priority)> {
        let is_candidate = self.empty.contains(cell.into())
            && self.urgent_cells().is_none_or(|urgent| urgent.contains(cell.into()));
        is_candidate.then_some((cell, 0))
    }

    #[inline(always)]
    fn move_kind(&self, cell: u16) -> u16 {
        let (_, power) = self.classifier.of(self.pattern(self.to_move(), cell.into()));
        2 * cell + u16::from(power >= Power::OpenThree as usize)
    }

    #[inline(always)]
    fn seems_forcing(&self, cell: u16) -> bool {
        self.pattern(self.to_move(), cell.into()).count(FOUR) > 0
    }

    /// Nearly every position has a four, and quiescence tries those that matter.
    fn has_safe_threat(&self) -> bool {
        false
    }

    fn pass(&self) -> Option<Self> {
        (!self.is_threatened(Threat::Delayed)).then(|| {
            let mut passed = *self;
            passed.hand_to(!self.to_move(), false);
            passed
        })
    }

    fn threats(&self, kind: Threat) -> impl Iterator<Item = (u16, Priority)> {
        let mover = self.to_move();
        let mut cells = self.fours(mover);
        if kind == Threat::Delayed {
            // A closed three threatens a fork if it crosses a cell that makes a four.
            let least = if cells.is_empty() { OPEN_THREE } else { THREE };
            let makes_three = |&cell: &usize| self.pattern(mover, cell).count(least) > 0;
            cells = (!self.cells(mover, Power::Idle)).into_iter().filter(makes_three).collect();
        }
        self.rated(match self.urgent_cells() {
            Some(only) if self.is_forced() || self.has(mover, Power::Five) => only,
            urgent => cells & urgent.unwrap_or(self.empty),
        })
    }

    fn is_threatened(&self, kind: Threat) -> bool {
        self.is_forced() || (kind == Threat::Delayed && self.has(!self.to_move(), Power::Fork))
    }
}
