//! One turn of the search: the choice whether to double, and the mean over the rolls.

use super::Play;
use crate::games::backgammon::{Outlook, Position, Roll};
use crate::search::{Line, Stop};

/// An offer to double the stakes. Its equities are for the side that makes it.
pub struct Double {
    /// The position if it is taken, with the same side about to roll.
    pub taken: Position,
    pub dropped: f32,
    /// A guess at what it gains over not doubling.
    pub gain: f32,
}

impl Double {
    /// One that looks worse than this, in points, is filtered out.
    const MARGIN: f32 = 0.25;

    fn passes(&self, position: &Position, full_width: bool) -> bool {
        full_width || self.gain >= -Self::MARGIN * position.stakes.unit()
    }
}

/// A position and one of its rolls.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub position: Position,
    pub roll: Roll,
    /// The position counts as a node with its first roll.
    pub is_first: bool,
}

fn turns(position: Position) -> impl Iterator<Item = Turn> {
    let turn = move |(nth, roll)| Turn { position, roll, is_first: nth == 0 };
    Roll::ALL.into_iter().enumerate().map(turn)
}

/// The turns that [`backed_up`] asks about, in its order.
pub(super) fn turns_after(play: Position, full_width: bool) -> impl Iterator<Item = Turn> {
    let double = play.double().filter(|double| double.passes(&play, full_width));
    let positions = std::iter::once(play).chain(double.map(|double| double.taken));
    positions.flat_map(turns)
}

/// Values a play by the other side's best cube action, and its best `reply` with each roll.
pub(super) fn backed_up(
    play: Position,
    full_width: bool,
    mut reply: impl FnMut(Turn) -> Result<Play, Stop>,
) -> Result<Play, Stop> {
    let mut exact = true;
    let mut mean = |position| {
        let mut weighted = Vec::new();
        for turn in turns(position) {
            let reply = reply(turn)?;
            weighted.push((reply.score, turn.roll.ways()));
            exact &= reply.exact;
        }
        Ok(Outlook::mean(&weighted))
    };
    let mut best = mean(play)?;
    match play.double() {
        Some(double) if double.passes(&play, full_width) => {
            let taken = mean(double.taken)?;
            if taken.equity().min(double.dropped) > best.equity() {
                let is_take = taken.equity() <= double.dropped;
                best = if is_take { taken } else { best.with_equity(double.dropped) };
            }
        }
        Some(_) => exact = false,
        None => {}
    }
    Ok(Line::new(play, best.flipped(), exact))
}
