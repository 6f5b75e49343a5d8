//! A position as the tuner keeps it.

use arrayvec::ArrayVec;
use minimaxd::internals::chess::{
    Balance, MIDDLEGAME, OUTPUT_CENTIPAWNS, Planes, Position, Views, WHOLE_SHARE,
    board_to_learn_from, share,
};
use minimaxd::search::Game;

#[derive(Clone, Copy)]
pub struct Sample {
    planes: Planes,
    views: Views,
    mover: u8,
    /// In the units of the network's output.
    pub material: f32,
    /// How much the middlegame output counts, from 0 to 1.
    pub middlegame: f32,
    /// How much of the lead counts, from 0 to 1.
    pub share: f32,
    /// The points that the mover should expect, from 0 to 1.
    pub target: f32,
}

impl Sample {
    /// A sample that has no target yet, unless the network has no say in `position`.
    pub fn of(position: &Position) -> Option<Self> {
        let board = board_to_learn_from(position)?;
        let Balance { material, phase } = Balance::of(board);
        Some(Self {
            planes: Planes::of(board),
            views: Views::of(board),
            mover: board.side_to_move() as u8,
            material: material as f32 / OUTPUT_CENTIPAWNS as f32,
            middlegame: phase as f32 / MIDDLEGAME as f32,
            share: share(position, position.estimate() > 0) as f32 / WHOLE_SHARE as f32,
            target: 0.5,
        })
    }

    /// Each man's input, in the mover's view and in the other.
    pub fn inputs(&self) -> ArrayVec<[usize; 2], 32> {
        let mover = usize::from(self.mover);
        let men = self.planes.changes(&Planes::EMPTY).into_iter();
        men.map(|square| self.planes.inputs(square, self.views))
            .map(|inputs| [inputs[mover], inputs[1 - mover]])
            .collect()
    }
}

/// The points, from 0 to 1, that a lead in the network's units is expected to bring.
pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}
