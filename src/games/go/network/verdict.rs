//! The network's outputs for a position, by its points.

use super::inputs::{Inputs, cell};
use super::{Network, Outputs, softmax};
use crate::games::go::playout::Chains;
use crate::games::go::points::{PASS, Point, Points};
use crate::games::go::position::Position;

/// A search does better with priors that are a little flatter than the network learned.
const TEMPERATURE: f32 = 1.15;
/// The network has no logit for a pass, nor for filling an eye. These count as so much below the best other move.
const UNTRAINED_GAP: f32 = 8.0;
/// Where a playout would pass, a pass counts as so much above it.
const LATE_PASS_LEAD: f32 = 2.0;

pub(in crate::games::go) struct Verdict<const W: usize> {
    pub outputs: Outputs,
    board: Chains<W>,
    size: usize,
    symmetry: usize,
}

impl Network {
    /// Its verdict on a position that is turned by one of the eight symmetries.
    pub(in crate::games::go) fn judge<const W: usize>(
        &self,
        position: &Position<W>,
        symmetry: usize,
    ) -> Verdict<W> {
        let board = Chains::new(position);
        let outputs = self.evaluate(&Inputs::new(position, &board, symmetry));
        Verdict { outputs, board, size: position.size, symmetry }
    }
}

impl<const W: usize> Verdict<W> {
    /// From 1 if a point will be the mover's to -1.
    pub fn owner(&self, point: Point) -> f32 {
        self.outputs.ownership[cell::<W>(point, self.size, self.symmetry)]
    }

    /// Each of some legal `moves` with its share of 1.
    pub fn priors(&self, moves: Points<W>) -> Vec<(Point, f32)> {
        let logit = |point| match point {
            _ if point == PASS || self.board.is_eye(point) => f32::NEG_INFINITY,
            _ => self.outputs.logits[cell::<W>(point, self.size, self.symmetry)] / TEMPERATURE,
        };
        let mut logits: Vec<_> = moves.iter().map(logit).collect();
        let most =
            logits.iter().copied().filter(|it| it.is_finite()).reduce(f32::max).unwrap_or(0.0);
        let plays_on = moves.iter().any(|it| it != PASS && self.board.is_playable(it));
        for (point, logit) in moves.iter().zip(&mut logits).filter(|it| it.1.is_infinite()) {
            *logit =
                most + if point == PASS && !plays_on { LATE_PASS_LEAD } else { -UNTRAINED_GAP };
        }
        softmax(&mut logits);
        moves.iter().zip(logits).collect()
    }
}
