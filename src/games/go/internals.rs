//! What the trainer needs.

pub use super::network::block::{
    Activity, Block, CHAIN_LIMIT, convolve, copy_into_border, pools_chains, sum_over_chains,
};
pub use super::network::inputs::Inputs;
use super::network::inputs::cell;
pub use super::network::lanes::{Lanes, Matrix, WIDTH, add_products};
pub use super::network::{BLOCKS, Network, Outputs, softmax};
use super::playout::Chains;
use super::points::{LARGE, PASS, Points, SMALL};
use super::position::Position;
use super::stones::Stones;
use crate::search::{Game, Side};

/// The words of the bitboards for 9×9, and for larger boards.
pub const WORDS: [usize; 2] = [SMALL, LARGE];

/// A game that is played out: a side fills no eye, and passes only when a playout would.
pub struct Board<const W: usize>(Position<W>);

impl<const W: usize> Board<W> {
    /// An empty one.
    pub fn new(size: usize) -> Self {
        Self(Position::new(Stones::none(size), 0.0, Side::First))
    }

    /// The cells of its moves. With none, the side must pass.
    pub fn moves(&self) -> Vec<usize> {
        let (board, legal) = (Chains::new(&self.0), self.0.legal_points());
        let plays_on = legal.iter().any(|point| board.is_playable(point));
        let points = legal.iter().filter(|&point| plays_on && !board.is_eye(point));
        points.map(|point| cell::<W>(point, self.0.size, 0)).collect()
    }

    /// The board after a move or a pass.
    pub fn play(&self, cell: Option<usize>) -> Self {
        let size = self.0.size;
        Self(self.0.play(cell.map_or(PASS, |it| Points::<W>::at(it / size, it % size))))
    }

    /// What the network is told of it, with or without the last move.
    pub fn inputs(&self, shows_last: bool) -> Inputs {
        let last = if shows_last { self.0.last } else { PASS };
        Inputs::new(&Position { last, ..self.0.clone() }, &Chains::new(&self.0), 0)
    }

    /// Once both have passed, 1 for each cell of the mover's and -1 for the other side's.
    pub fn final_ownership(&self) -> Option<Vec<f32>> {
        let Position { stones, mover, passes, .. } = self.0;
        let areas = (passes >= 2).then(|| stones.areas())?;
        let owns = |side: Side, point| f32::from(areas[side.index()].has(point));
        Some(stones.board.iter().map(|it| owns(mover, it) - owns(!mover, it)).collect())
    }
}
