//! Levels of play. A weak level searches less deeply, misses distant wins and losses, and picks at random
//! among its best few moves. Now and then it plays a hasty move, which is judged without the reply.

mod describe;
mod style;

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use serde_json::Value;

pub(crate) use self::describe::LevelInfo;
use self::style::{FINISHING, STYLES, Style};
use super::{GameKind, Position, Query};
use crate::games::state::ValuedMove;
use crate::games::{PLAIN_LADDER, Pieces};
use crate::input::InputError;
use crate::search::mcts::playouts_at;
use crate::search::plan::{Algorithm, Plan};
use crate::search::sort::sort_by;
use crate::search::{Limits, Side, hash_of, scramble};

pub(crate) const FULL_STRENGTH: u8 = 10;
/// A hasty move still looks this far for a win or a loss.
const HASTY_DEPTH: u32 = 2;
/// A side is finishing off a won game once the other has no more than this many of its mistakes in material.
const LITTLE_MATERIAL: f64 = 9.0;

/// A level below full strength, as it plays one move.
#[derive(Clone, Copy)]
pub(super) struct Level {
    style: Style,
    is_hasty: bool,
    makes_playouts: bool,
}

impl Level {
    /// How `query`'s level plays in `position`, unless it is full strength. Its seed settles that.
    pub fn weakened(position: &Position, query: &Query) -> Option<Self> {
        let game = &position.game;
        let algorithm = query.algorithm.unwrap_or_default();
        let makes_playouts = game.profile.makes_playouts(algorithm);
        let skill = skill(game, algorithm, query.level?)?;
        let draw = |salt: u64| fraction(position, query.seed.unwrap_or(0) ^ scramble(salt));
        let mut style = STYLES[((skill + draw(1)) as usize).min(STYLES.len() - 1)];
        if style.sight < FINISHING.sight && is_far_ahead(position) {
            style = Style { playout_depth: style.playout_depth, ..FINISHING };
        }
        // Playouts are all that some games have to judge a board by.
        let is_hasty = !makes_playouts && draw(2) < style.haste;
        Some(Self { style, is_hasty, makes_playouts })
    }

    pub fn restrict(self, limits: Limits, game: &GameKind) -> Limits {
        let Style { depth, nodes, playout_depth, .. } = self.style;
        let depth = match () {
            () if self.makes_playouts => Some(playout_depth),
            () if self.is_hasty => depth.min(Some(HASTY_DEPTH)),
            () => depth,
        };
        // A script gets fewer nodes, and a slow one fewer still, or level 9 would think for longer than level 10.
        let cost = game.profile.node_cost;
        let nodes = match (game.profile.may_hang, self.makes_playouts) {
            (false, true) => None,
            (false, false) => Some(nodes),
            (true, true) => Some(((1000 + 60 * playouts_at(playout_depth)) / cost).max(1)),
            (true, false) => Some(((3000 + nodes / 2) / cost).max(1)),
        };
        Limits {
            depth: depth.into_iter().chain(limits.depth).min(),
            nodes: nodes.into_iter().chain(limits.nodes).min(),
            ..limits
        }
    }

    /// How many moves to value. The shortest-sighted need them all, as what looks best to them may be worst.
    pub fn lines(self) -> usize {
        if self.is_hasty || self.style.depth == Some(1) { usize::MAX } else { self.style.choices }
    }

    /// The index of the move that it plays.
    pub fn choose(
        self,
        position: &Position,
        moves: &[ValuedMove],
        Plan { seed, limits, .. }: Plan<Value>,
    ) -> Result<usize, InputError> {
        let distance = |valued: &ValuedMove| valued.outcome.and_then(|outcome| outcome.plies);
        let is_seen =
            |valued: &ValuedMove| distance(valued).is_none_or(|plies| plies <= self.style.sight);
        // A win or loss beyond this level's horizon is scored by the static evaluation, but never above
        // the best move.
        let best = moves.first().filter(|best| is_seen(best) && !self.is_hasty);
        let ceiling = best.map_or(f64::INFINITY, |best| best.score);
        // A script may need a second to evaluate each move, and the time may be up.
        let is_late = || {
            position.game.profile.may_hang
                && limits.deadline.is_some_and(|deadline| Instant::now() > deadline)
        };
        let apparent = |valued: &ValuedMove| {
            if is_seen(valued) && (!self.is_hasty || valued.outcome.is_some()) || is_late() {
                Ok(valued.score)
            } else {
                position.state.static_value(&valued.first.text).map(|value| value.min(ceiling))
            }
        };
        let apparent = moves.iter().map(apparent).collect::<Result<Vec<_>, _>>()?;
        let mut choices: Vec<_> = apparent.into_iter().enumerate().collect();
        sort_by(&mut choices, |a, b| b.1.total_cmp(&a.1));
        choices.truncate(self.style.choices);
        let Some(&(favourite, best)) = choices.first() else { return Ok(0) };
        if is_seen(&moves[favourite]) && distance(&moves[favourite]).is_some() {
            // Dawdling over a win in sight, or hurrying a loss, would look broken.
            choices.retain(|&(_, score)| score == best);
        }

        let spread = moves[favourite].first.prospect.map(|it| it.spread.max(f64::EPSILON));
        let mistake = position.game.profile.mistake * spread.unwrap_or(position.unit());
        let weight = |score: f64| ((score - best) / (self.style.temperature * mistake)).exp();
        let mut left =
            fraction(position, seed) * choices.iter().map(|&(_, score)| weight(score)).sum::<f64>();
        let drawn = choices.iter().find(|&&(_, score)| {
            left -= weight(score);
            left < 0.0
        });
        Ok(drawn.map_or(favourite, |&(index, _)| index))
    }
}

/// The place of `level` among the styles, unless it is full strength.
fn skill(game: &GameKind, algorithm: Algorithm, level: u8) -> Option<f64> {
    // A game's ladder was measured with its own search, and says nothing of MCTS in its place.
    let suits =
        game.profile.makes_playouts(algorithm) == game.profile.makes_playouts(Algorithm::Auto);
    let ladder = if suits { &game.profile.ladder } else { &PLAIN_LADDER };
    ladder.get(usize::from(level.max(1)) - 1).copied()
}

/// Whether the other side has little material left, and the mover at least twice as much.
fn is_far_ahead(position: &Position) -> bool {
    let material = position.material();
    let Some(&mover) = Side::BOTH.get(position.mover()) else { return false };
    let [own, other] = [mover, !mover].map(|side| Pieces::total(&material, side));
    own > 0.0 && own >= 2.0 * other && other <= LITTLE_MATERIAL * position.game.profile.mistake
}

/// A number from 0 up to 1 that depends on the position too, so that one seed serves a whole game.
fn fraction(position: &Position, seed: u64) -> f64 {
    let bits = hash_of(seed, position.state.board().to_string().bytes());
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// A seed for a caller that gave none, small enough for any JSON reader.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
