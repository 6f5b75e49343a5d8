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
        let given_away =
            Priority::from(sowing.board.theirs.total()) - Priority::from(self.theirs.total());
        Priority::from(sowing.captured) * 16 - given_away.max(0) * 8 + Priority::from(pit)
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

    fn solver_share(&self) -> u64 {
        if self.seeds_in_play() <= 50 { 16 } else { 1 }
    }
}
