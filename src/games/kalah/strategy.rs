//! What the tuned search is told about Kalah.

use super::position::Position;
use crate::search::{Bounds, Key, Priority, Score, Searchable, TACTICAL};

impl Position {
    #[inline(always)]
    fn seeds_in_play(&self) -> Score {
        Score::from(self.mine.total() + self.theirs.total())
    }

    /// Extra turns first, nearest the store first, since that spoils no other. Then captures.
    #[inline(always)]
    fn priority(&self, pit: u8) -> Priority {
        let sowing = self.sow(pit);
        if sowing.gives_extra_turn() {
            return TACTICAL + 1000 + Priority::from(pit);
        }
        let (after, pits) = (sowing.board, self.rules.pits);
        let given_away =
            (Priority::from(after.theirs.total()) - Priority::from(self.theirs.total())).max(0);
        16 * Priority::from(after.my_store - self.my_store) - given_away * crate::t(1)
            + Priority::from(pit) * crate::t(2)
            - after.theirs.extra_turns(pits) * crate::t(4)
            + after.mine.extra_turns(pits) * crate::t(5)
            - self.mine.seeds(pit) as i32 * crate::t(6)
            + (sowing.captured > 0) as i32 * crate::t(7)
            + (pit == pits - 1) as i32 * crate::t(8)
            + (given_away > 0) as i32 * crate::t(9)
            + (sowing.captured as i32) * crate::t(10)
            + after.theirs.occupied() * crate::t(3)
            + after.mine.occupied() * crate::t(11)
            + (after.theirs.seeds(pits - 1) == 1) as i32 * crate::t(12)
            + (after.mine.seeds(pits - 1) == 1) as i32 * crate::t(13)
    }
}

impl Searchable for Position {
    const MOVE_INDICES: usize = 8;
    const MARGIN: bool = true;

    /// The stores and the mover's name make no difference to what can still be won.
    #[inline(always)]
    fn key(&self) -> Key {
        Key::new(self.mine.packed_with(self.theirs))
    }

    fn move_index(pit: u8) -> u16 {
        pit.into()
    }

    #[inline(always)]
    fn candidates(&self) -> impl Iterator<Item = (u8, Priority)> {
        (0..self.rules.pits)
            .rev()
            .filter(|&pit| self.mine.seeds(pit) > 0)
            .map(|pit| (pit, self.priority(pit)))
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds { lower: -self.seeds_in_play(), upper: self.seeds_in_play() }.shifted(self.lead())
    }

    #[inline(always)]
    fn banked(&self) -> Score {
        self.lead()
    }

    #[inline(always)]
    fn is_cheap(&self, goal: Score) -> bool {
        self.seeds_in_play() - (goal - self.lead()).abs() <= crate::t(0)
    }

    fn solver_share(&self) -> u64 {
        if self.seeds_in_play() <= 50 { 16 } else { 1 }
    }
}
