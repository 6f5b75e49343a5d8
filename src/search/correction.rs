//! Corrects a game's estimates by how far searches of like positions came out from them.

use super::Searchable;
use super::history::{Context, MAX_CHANGE, nudge};
use super::score::{MAX_ESTIMATE, Score};

/// Patterns are hashed into this many slots.
const SLOTS: usize = 1 << 15;
/// A correction is stored in these parts of a centipawn.
const GRAIN: i32 = 180;

pub(super) struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new<G: Searchable>() -> Self {
        Self(vec![0; if G::PRUNING { SLOTS } else { 0 }])
    }

    #[inline(always)]
    pub fn estimate<G: Searchable>(&self, position: &G, context: Context) -> Score {
        let (mut error, slots) = (0, &self.0[..SLOTS]);
        visit_slots(position, context, |slot| error += i32::from(slots[slot]));
        (position.estimate() + error / GRAIN).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Notes that a search to `depth` came out `error` above the corrected estimate.
    pub fn learn<G: Searchable>(
        &mut self,
        position: &G,
        context: Context,
        error: Score,
        depth: i32,
    ) {
        let change = (7 * error * depth / 2).clamp(-MAX_CHANGE, MAX_CHANGE);
        visit_slots(position, context, |slot| nudge(&mut self.0[slot], change));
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
