//! Go as Monte Carlo tree search sees it.
//!
//! The tree holds every legal move, and each of its nodes has one past, so what it proves is true
//! under superko.

use super::playout::play_out;
use super::points::{Point, Points};
use super::position::Position;
use super::priors::Priors;
use crate::search::mcts::{Amaf, Branch, Model};
use crate::search::random::Random;
use crate::search::score::win_in;
use crate::search::{Bounds, Game, Searcher, Stop};

/// The part of a playout's reward that goes by its margin, so that a decided game is still played well.
const MARGIN_SHARE: f64 = 0.04;
/// The least prior of a move that closes the game.
const CLOSING_PRIOR: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Playouts<const W: usize> {
    /// The moves to search at the root.
    pub among: Points<W>,
    /// Those that would close the game, which are tried early.
    pub closing: Points<W>,
}

impl<const W: usize> Model<Position<W>> for Playouts<W> {
    const RAVE: bool = true;
    const VISITS_TO_EXPAND: u32 = 4;

    fn bounds(self, position: &Position<W>) -> Bounds {
        match position.final_value() {
            Some(result) => Bounds::exact(result),
            None if position.wins_by_passing() => Bounds::exact(win_in(1)),
            None => Bounds::UNKNOWN,
        }
    }

    fn branches(self, position: &Position<W>) -> impl Iterator<Item = Branch<Point>> {
        let priors = Priors::new(position);
        position.legal_moves().map(move |it| Branch {
            chosen: it,
            index: it,
            weight: priors.of(it),
        })
    }

    fn root_branches(self, position: &Position<W>, _lines: usize) -> Vec<Branch<Point>> {
        let favoured = |mut branch: Branch<Point>| {
            if self.closing.has(branch.chosen) {
                branch.weight = branch.weight.max(CLOSING_PRIOR);
            }
            branch
        };
        self.branches(position).filter(|it| self.among.has(it.chosen)).map(favoured).collect()
    }

    fn branch(self, _position: &Position<W>, _nth: usize, index: u16) -> Option<Point> {
        Some(index)
    }

    fn playout(
        self,
        searcher: &mut Searcher,
        position: Position<W>,
        random: &mut Random,
        amaf: &mut Amaf,
    ) -> Result<f64, Stop> {
        let end = play_out(searcher, &position, random, |point, side| amaf.note(point, side))?;
        let margin = position.margin(end.lead());
        let result = if margin == 0.0 { 0.0 } else { margin.signum() };
        let extent = margin / (margin.abs() + 2.0 * position.size as f64);
        Ok((1.0 - MARGIN_SHARE) * result + MARGIN_SHARE * extent)
    }
}
