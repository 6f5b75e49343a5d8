//! The evaluation's counts, kept apart from its weights for the tuner.

use super::terms::{Term, WEIGHT_COUNT};
use super::{
    MIDDLEGAME, Position, Tally, WHOLE_SHARE, count_play, count_skeleton, endgame, phase, share,
};

impl Tally for [i16; WEIGHT_COUNT] {
    fn add(&mut self, term: Term, index: usize, count: i32) {
        self[term.start + index] += count as i16;
    }
}

/// A position as the tuner sees it: the evaluation is linear in the weights.
pub struct Features {
    /// The index of a weight, and the mover's count of it less the opponent's.
    pub counts: Box<[(u16, i16)]>,
    /// What the middlegame sum and the endgame sum are multiplied by.
    pub factors: [f32; 2],
}

impl Features {
    /// `None` where the evaluation uses no weights.
    pub fn of(position: &Position) -> Option<Self> {
        if endgame::bare_king(&position.board).is_some() {
            return None;
        }
        let mut sides = [[0; WEIGHT_COUNT]; 2];
        count_skeleton(&position.board, &mut sides);
        count_play(&position.board, &mut sides);
        sides.rotate_left(position.board.side_to_move() as usize);
        let net = (0..WEIGHT_COUNT).map(|index| (index as u16, sides[0][index] - sides[1][index]));
        let share =
            share(position, position.weights.evaluate(position) > 0) as f32 / WHOLE_SHARE as f32;
        let middlegame = phase(&position.board) as f32 / MIDDLEGAME as f32;
        Some(Self {
            counts: net.filter(|&(_, count)| count != 0).collect(),
            factors: [share * middlegame, share * (1.0 - middlegame)],
        })
    }
}
