//! How good each move looks before any playout has tried it. A small network guesses how a search would
//! share out its playouts, and `tools/go/train` trains it.

pub(super) mod features;
mod ladders;

use std::sync::LazyLock;

use self::features::{Active, Features, INPUTS};
use super::points::{PASS, Point};
use super::position::Position;
use crate::learn::simd::vectorised;
use crate::learn::weights;
use crate::search::Game;

/// The units of the one hidden layer.
const HIDDEN: usize = 32;
/// The prior that a move gains by being e times as likely.
const PRIOR_SCALE: f32 = 0.2;
/// A move that is as likely as one of so many gets 0. A larger board only adds unlikely moves.
const NEUTRAL_MOVES: usize = 55;
/// Playouts overrate the centre, so the network cannot learn to open in the corners and on the sides of a board
/// larger than this. There such a move gets a bonus to its logit.
const LARGEST_TRAINED: usize = 13;
const BIG_POINT_BONUS: f32 = 3.0;
/// The network knows no pass. These are its priors where a playout would play on, and where it would not.
const EARLY_PASS: f32 = -0.8;
const LATE_PASS: f32 = 0.3;

/// A row of weights for each input, and one for the output.
#[derive(Clone)]
pub struct Network(pub [[f32; HIDDEN]; INPUTS + 1]);

const FILE: &[u8] = include_bytes!("weights.bin");
const _: () = assert!(weights::holds::<f32>(FILE, HIDDEN * (INPUTS + 1)));

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let mut network = Network([[0.0; _]; _]);
    weights::read(FILE, network.0.as_flattened_mut());
    network
});

impl Network {
    /// A move's logit, and the hidden layer behind it.
    #[inline(always)]
    pub fn forward(&self, active: &Active) -> (f32, [f32; HIDDEN]) {
        let mut hidden = [0.0_f32; HIDDEN];
        for &input in active {
            hidden.iter_mut().zip(&self.0[usize::from(input)]).for_each(|(sum, it)| *sum += it);
        }
        // Eight running sums, since a single one cannot be vectorised.
        let mut lanes = [0.0; 8];
        for (unit, (sum, weight)) in hidden.iter_mut().zip(&self.0[INPUTS]).enumerate() {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
            lanes[unit % 8] += *sum * weight;
        }
        (lanes.iter().sum(), hidden)
    }

    /// Each legal move with its prior, from -1 to 1.
    pub(super) fn priors<const W: usize>(&self, position: &Position<W>) -> Vec<(Point, f32)> {
        let features = Features::new(position);
        let board = &features.board;
        let logit = |point| match point {
            _ if point == PASS || board.is_eye(point) => f32::NEG_INFINITY,
            _ => {
                let inputs = features.of(point);
                let is_big = position.size > LARGEST_TRAINED && features.is_big_point(point);
                vectorised(
                    #[inline(always)]
                    || self.forward(&inputs).0,
                ) + if is_big { BIG_POINT_BONUS } else { 0.0 }
            }
        };
        let mut moves: Vec<_> = position.legal_moves().map(|it| (it, logit(it))).collect();
        let most = moves.iter().map(|it| it.1).fold(f32::MIN, f32::max);
        let odds: f32 = moves.iter().map(|it| (it.1 - most).exp()).sum();
        let neutral = most + (odds.max(1.0) / moves.len().min(NEUTRAL_MOVES) as f32).ln();
        for (point, prior) in &mut moves {
            *prior = match *point {
                PASS if board.stones.empty().iter().any(|it| board.is_playable(it)) => EARLY_PASS,
                PASS => LATE_PASS,
                _ => (PRIOR_SCALE * (*prior - neutral)).clamp(-1.0, 1.0),
            };
        }
        moves
    }
}
