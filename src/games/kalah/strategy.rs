//! What the tuned search is told about Kalah.

use super::endgames;
use super::position::Position;
use super::proof_cost::{NETWORK, PITS, guess};
use crate::search::{
    Bounds, CostScale, Endgames, Key, Priority, Score, Searchable, Side, TACTICAL,
};

/// A goal this close to all or none of the seeds in play is settled in a few moves.
const CHEAP_SLACK: Score = 2;
/// What twice the nodes add to the cost of a proof.
const DOUBLING: Priority = 256;

impl Position {
    /// Extra turns first, nearest the store first, since that spoils no other. Then captures and
    /// whatever else keeps the proof small: seeds out of play, and few choices for the other side.
    #[inline(always)]
    fn priority(&self, pit: u8) -> Priority {
        let sowing = self.sow(pit);
        if sowing.gives_extra_turn() {
            return TACTICAL + 1000 + Priority::from(pit);
        }
        let after = sowing.board;
        let pits = self.rules.pits;
        let stored = Priority::from(after.my_store - self.my_store);
        let given_away = Priority::from(after.theirs.total().saturating_sub(self.theirs.total()));
        let choices = 4 * after.mine.occupied() - 6 * after.theirs.occupied();
        let extra_turns = 4 * after.mine.extra_turns(pits) - 5 * after.theirs.extra_turns(pits);
        8 * stored + choices + extra_turns + 2 * Priority::from(pit)
            - given_away
            - Priority::from(self.mine.seeds(pit))
    }
}

impl Searchable for Position {
    const MOVE_INDICES: usize = 8;
    const MARGIN: bool = true;
    const ENDGAMES: Option<Endgames<Self>> = Some(Endgames {
        id: endgames::id,
        len: endgames::len,
        index: endgames::index,
        build: endgames::build,
    });
    const COST_SCALE: CostScale =
        CostScale { per_place: DOUBLING / 4, sure: 17 * DOUBLING, trivial: 3 * DOUBLING };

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
    fn proof_cost(&self, prover: Side, goal: Score) -> Option<Priority> {
        (self.rules.pits == PITS)
            .then(|| (DOUBLING as f32 * guess(&NETWORK, self, prover, goal)) as Priority)
    }

    /// A pit that can reach the store puts a seed in it, unless it is captured first. A turn captures
    /// at most one pit, so each side is sure of a seed from every second such pit.
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let sure_of = (self.mine.loaded(self.rules.pits) + 1) / 2;
        let sure_to_lose = self.theirs.loaded(self.rules.pits) / 2;
        let in_play = self.seeds_in_play();
        Bounds { lower: 2 * sure_of - in_play, upper: in_play - 2 * sure_to_lose }
            .shifted(self.lead())
    }

    #[inline(always)]
    fn banked(&self) -> Score {
        self.lead()
    }

    #[inline(always)]
    fn is_cheap(&self, goal: Score) -> bool {
        self.seeds_in_play() - (goal - self.lead()).abs() <= CHEAP_SLACK
    }

    fn solver_share(&self) -> u64 {
        match self.seeds_in_play() {
            0..=50 => 16,
            51..=60 => 4,
            _ => 1,
        }
    }
}
