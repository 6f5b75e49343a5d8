//! Levels of play. A weak level looks less far, overlooks distant wins and losses, and slips among
//! the moves that look best to it. Its budget is in nodes, so it plays alike on any machine.

use std::hash::{BuildHasher, RandomState};

use super::state::ValuedMove;
use super::{GameKind, Position};
use crate::input::InputError;
use crate::search::plan::Algorithm;
use crate::search::{Limits, scramble};

pub(crate) const FULL_STRENGTH: u8 = 10;
/// A script's nodes count for this many, or level 9 would think for longer than level 10.
const SCRIPT_NODE_COST: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Level {
    depth: u32,
    nodes: u64,
    /// The plies within which it notices a forced win or loss.
    sight: u32,
    /// How many moves it chooses among.
    choices: usize,
    /// A move worse by this many of the game's mistakes is e times less likely.
    temperature: f64,
}

const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    Level { depth: 1, nodes: 3_000, sight: 1, choices: 12, temperature: 1.6 },
    Level { depth: 1, nodes: 3_000, sight: 2, choices: 8, temperature: 0.9 },
    Level { depth: 2, nodes: 4_000, sight: 3, choices: 6, temperature: 0.6 },
    Level { depth: 2, nodes: 6_000, sight: 4, choices: 5, temperature: 0.35 },
    Level { depth: 3, nodes: 10_000, sight: 5, choices: 4, temperature: 0.25 },
    Level { depth: 4, nodes: 20_000, sight: 6, choices: 4, temperature: 0.16 },
    Level { depth: 6, nodes: 40_000, sight: 8, choices: 3, temperature: 0.1 },
    Level { depth: 8, nodes: 100_000, sight: 12, choices: 3, temperature: 0.05 },
    Level { depth: 12, nodes: 250_000, sight: u32::MAX, choices: 2, temperature: 0.02 },
];

impl Level {
    /// The level of that number, unless it is full strength.
    pub fn weakened(number: Option<u8>) -> Option<Self> {
        LEVELS.get(usize::from(number?.max(1)) - 1).copied()
    }

    pub fn restrict(self, limits: Limits, game: &GameKind, algorithm: Algorithm) -> Limits {
        let limits = limits.depth(limits.depth.unwrap_or(u32::MAX).min(self.depth));
        let nodes = match game.profile.is_scripted {
            // A depth stands for a number of playouts, which is budget enough.
            _ if game.makes_playouts(algorithm) => return limits,
            true => (self.nodes / SCRIPT_NODE_COST).max(LEVELS[0].nodes),
            false => self.nodes,
        };
        limits.nodes(limits.nodes.unwrap_or(u64::MAX).min(nodes))
    }

    /// How many moves to value. The shortest-sighted need them all, as what looks best to them may be worst.
    pub fn lines(self) -> usize {
        if self.depth == 1 { usize::MAX } else { self.choices }
    }

    /// The index of the move that it plays.
    pub fn choose(
        self,
        position: &Position,
        moves: &[ValuedMove],
        seed: u64,
    ) -> Result<usize, InputError> {
        let distance = |valued: &ValuedMove| valued.outcome.and_then(|outcome| outcome.plies);
        let is_seen =
            |valued: &ValuedMove| distance(valued).is_none_or(|plies| plies <= self.sight);
        // An overlooked result leaves the move's looks, but never makes it seem better than the best.
        let ceiling =
            moves.first().filter(|best| is_seen(best)).map_or(f64::INFINITY, |best| best.score);
        let looks = |valued: &ValuedMove| {
            if is_seen(valued) {
                Ok(valued.score)
            } else {
                position.state.static_value(&valued.first.text).map(|value| value.min(ceiling))
            }
        };
        let looks = moves.iter().map(looks).collect::<Result<Vec<_>, _>>()?;
        let mut choices: Vec<_> = looks.into_iter().enumerate().collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        choices.truncate(self.choices);
        let Some(&(favourite, best)) = choices.first() else { return Ok(0) };
        if is_seen(&moves[favourite]) && distance(&moves[favourite]).is_some() {
            // Dawdling over a win in sight, or hurrying a loss, would look broken.
            choices.retain(|&(_, score)| score == best);
        }

        let weight = |score: f64| {
            ((score - best) / (self.temperature * position.game.profile.mistake)).exp()
        };
        let mut left =
            fraction(position, seed) * choices.iter().map(|&(_, score)| weight(score)).sum::<f64>();
        let drawn = choices.iter().find(|&&(_, score)| {
            left -= weight(score);
            left < 0.0
        });
        Ok(drawn.map_or(favourite, |&(index, _)| index))
    }
}

/// A number from 0 up to 1 that depends on the position too, so that one seed serves a whole game.
fn fraction(position: &Position, seed: u64) -> f64 {
    let bits = position
        .state
        .notation()
        .board()
        .to_string()
        .bytes()
        .fold(scramble(seed), |bits, byte| scramble(bits ^ u64::from(byte)));
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// A seed for a caller that gave none, small enough for any JSON reader.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
