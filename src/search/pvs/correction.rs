//! Correction history: adjusts the static eval by how far search results differed from it in positions
//! that share a pattern, such as the pawn structure.

use super::history::{Context, MAX_BONUS, apply_gravity};
use crate::search::Searchable;
use crate::search::score::{MAX_ESTIMATE, Score};

/// Patterns are hashed into this many slots.
const SLOTS: usize = 1 << 15;

pub(super) struct CorrectionHistory(Vec<i16>);

impl CorrectionHistory {
    pub fn new<G: Searchable>() -> Self {
        Self(vec![0; if G::PRUNING { SLOTS } else { 0 }])
    }

    #[inline(always)]
    pub fn estimate<G: Searchable>(&self, position: &G, context: Context) -> Score {
        let mut error = 0;
        let slots = &self.0[..SLOTS];
        visit_slots(position, context, |slot| error += i32::from(slots[slot]));
        (position.estimate() + error / G::PRUNING_MARGINS.correction_grain)
            .clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Notes that a search to `depth` came out `error` above the corrected estimate.
    pub fn update<G: Searchable>(
        &mut self,
        position: &G,
        context: Context,
        error: Score,
        depth: i32,
    ) {
        // Each ply of depth moves a slot by about a fiftieth of the error.
        let parts = i64::from(error * depth) * i64::from(G::PRUNING_MARGINS.correction_grain);
        let change = (7 * parts / 360).clamp((-MAX_BONUS).into(), MAX_BONUS.into()) as i32;
        visit_slots(position, context, |slot| apply_gravity(&mut self.0[slot], change));
    }
}

/// Visits the slots of the game's patterns, and of the last two moves.
#[inline(always)]
fn visit_slots<G: Searchable>(position: &G, context: Context, mut visit: impl FnMut(usize)) {
    let slot = |pattern: u64| {
        let spread = pattern.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2());
        (spread as usize ^ context.side) % SLOTS
    };
    visit(slot(u64::from(context.earlier[0]) << 16 | u64::from(context.earlier[1])));
    position.patterns().for_each(|pattern| visit(slot(pattern)));
}
