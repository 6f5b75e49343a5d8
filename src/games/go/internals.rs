//! What the trainer needs.

use super::model::Playouts;
use super::playout::Chains;
use super::points::{LARGE, Points, SMALL};
use super::position::Position;
pub use super::priors::Network;
use super::priors::features::Features;
pub use super::priors::features::{Active, INPUTS, reflected_input};
use super::rules::DEFAULT_KOMI;
use super::stones::Stones;
use crate::search::mcts::{sample, score_as_mean};
use crate::search::plan::Plan;
use crate::search::{Game, Limits, Searcher, Side};

/// The words of the bitboards for 9×9, and for larger boards.
pub const WORDS: [usize; 2] = [SMALL, LARGE];

/// A game in which nobody passes or fills an eye.
pub struct Board<const W: usize>(Position<W>);

impl<const W: usize> Board<W> {
    /// An empty one.
    pub fn new(size: usize) -> Self {
        Self(Position::new(Stones::none(size), DEFAULT_KOMI, Side::First))
    }

    /// Plays one of its moves.
    pub fn play(&mut self, point: u16) {
        self.0 = self.0.play(point);
    }

    /// Moves the komi against the side to move.
    pub fn handicap_mover(&mut self, points: f64) {
        self.0.komi += if self.0.mover == Side::First { points } else { -points };
    }

    /// Each move with its inputs.
    pub fn moves(&self) -> Vec<(u16, Active)> {
        let features = Features::new(&self.0);
        self.points(&features.board).iter().map(|point| (point, features.of(point))).collect()
    }

    fn points(&self, board: &Chains<W>) -> Points<W> {
        self.0.legal_points().iter().filter(|&it| !board.is_eye(it)).collect()
    }

    /// The mover's mean result, and each move's visits with the best first, in a search of this `depth`.
    pub fn search(
        &self,
        searcher: &mut Searcher,
        network: &Network,
        (depth, seed): (u32, u64),
    ) -> (f64, Vec<(u16, u64)>) {
        let among = self.points(&Chains::new(&self.0));
        let limits = Limits::default().depth(depth);
        let plan = Plan { limits, seed, ..Plan::of(among.len() as usize) };
        let model = Playouts { among, closing: Points::NONE, network };
        let lines = sample(searcher, (&self.0, &[]), model, plan, None).lines;
        let mean = lines.first().map_or(0.0, |best| score_as_mean(best.score));
        (mean, lines.iter().map(|line| (line.first, line.visits.unwrap_or(0))).collect())
    }
}
