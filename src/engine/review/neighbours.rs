//! The move played leads to the next position, so what is proven of either holds for the other.

use super::verdict::{Fate, Valued, Verdict};
use crate::engine::Turn;

/// Whether the turn after `index` is the same side's. It is `None` where there is no such turn, or
/// where luck or an unclaimed draw comes between the two.
pub(super) fn is_same_side(turns: &[&Turn], index: usize) -> Option<bool> {
    let (before, after) = (&turns[index].before, &turns.get(index + 1)?.before);
    let is_unbroken = before.game.profile.shares_values() && !before.is_over() && !after.is_over();
    is_unbroken.then(|| before.mover() == after.mover())
}

/// Hands each proof back along the game, and then forward.
pub(super) fn share_proofs(turns: &[&Turn], verdicts: &mut [Verdict]) {
    let links = || (0..turns.len()).filter_map(|index| Some((index, is_same_side(turns, index)?)));
    for (index, same_side) in links().rev() {
        if let Some(proof) = verdicts[index + 1].proof() {
            verdicts[index].played.learn(&proof.backed_up(&turns[index].played, same_side));
        }
    }
    for (index, same_side) in links() {
        let played = verdicts[index].played.clone();
        if played.is_proven {
            follow(&played, &mut verdicts[index + 1], same_side);
        }
    }
}

/// Tells `next` what is proven of the move that led to it.
fn follow(proven: &Valued, next: &mut Verdict, same_side: bool) {
    if let Some(answer) = proven.answer(same_side).filter(|_| proven.exact && !next.best.exact) {
        if answer.first == next.played.first {
            next.played = answer.clone();
        }
        (next.best, next.is_refuted) = (answer, false);
    }
    // In a lost position every move loses, whatever its estimate.
    let position = proven.shifted(-1, same_side);
    if position.fate == Some(Fate::Loss) && position.plies.is_some() {
        for valued in [&mut next.best, &mut next.played] {
            let (first, continuation) = (valued.first.clone(), valued.continuation.clone());
            valued.learn(&Valued { first, continuation, exact: false, ..position.clone() });
        }
    }
}
