//! What a resignation costs: a gammon or a backgammon, if no dice could save it.

use super::board::{BAR, Board, HOME, OFF};
use super::{Position, Roll, Stage};
use crate::search::Side;

/// While checkers can still be hit, every roll and play is tried for this many turns.
const CONTACT_TURNS: u32 = 3;

impl Position {
    /// By how many times the cube's value `loser` is sure to lose, or else 1.
    pub(super) fn certain_loss(&self, loser: Side) -> u8 {
        if self.stage == Stage::Doubled && self.side != loser {
            // It may still drop.
            return 1;
        }
        least_loss(self.board, self.side == loser, self.roll(), CONTACT_TURNS)
    }
}

/// The loser's result with the best of luck, and 1 where that cannot be told.
fn least_loss(board: Board, loser_moves: bool, roll: Option<Roll>, contact_turns: u32) -> u8 {
    if let Some(multiple) = board.points_lost() {
        return if loser_moves { multiple } else { 1 };
    }
    let loser = if loser_moves { board.mover } else { board.opponent };
    if loser.on(OFF) > 0 || (board.has_contact() && contact_turns == 0) {
        return 1;
    }
    let luckiest = if loser_moves { Roll::new(6, 6) } else { Roll::new(2, 1) };
    let rolls = match roll.or(luckiest.filter(|_| !board.has_contact())) {
        Some(roll) => vec![roll],
        None => Roll::ALL.to_vec(),
    };
    let mut least = 3;
    for next_roll in rolls {
        let mut plays = Vec::new();
        board.plays(next_roll, &mut plays);
        if !board.has_contact() && roll.is_none() {
            plays = fastest(&plays, loser_moves).into_iter().collect();
        }
        let turns_left = contact_turns.saturating_sub(1);
        let loss = |&after: &Board| least_loss(after, !loser_moves, None, turns_left);
        let chosen = if loser_moves {
            (1..=3).find(|&multiple| plays.iter().any(|after| loss(after) == multiple))
        } else {
            plays.iter().map(loss).max()
        };
        least = least.min(chosen.unwrap_or(1));
        if least == 1 {
            break;
        }
    }
    least
}

/// The one play to follow in a race. The loser's sixes can be played in any order, once its checkers
/// are out of the winner's home. Any play of the winner's shows a loss that it can force.
fn fastest(plays: &[Board], is_loser: bool) -> Option<Board> {
    plays.iter().copied().min_by_key(|after| {
        let stacks = || after.opponent.stacks().map(|(place, count)| (place, u32::from(count)));
        let trapped: u32 = stacks().filter(|&(place, _)| place >= BAR - HOME).map(|it| it.1).sum();
        let way_home: u32 =
            stacks().map(|(place, count)| u32::from(place.saturating_sub(HOME)) * count).sum();
        let left: u32 = stacks().map(|(_, count)| count).sum();
        (if is_loser { trapped } else { 0 }, left, way_home)
    })
}
