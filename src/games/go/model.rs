//! Go as Monte Carlo tree search sees it.
//!
//! The tree holds every legal move, and each of its nodes has one past, so what it proves is true
//! under superko.

use super::playout::play_out;
use super::points::{Point, Points};
use super::position::Position;
use super::priors::Network;
use super::stones::Stones;
use crate::search::mcts::{Amaf, Branch, Model, Rave};
use crate::search::random::Random;
use crate::search::score::win_in;
use crate::search::{Bounds, Game, Searcher, Stop};

/// The part of a playout's reward that goes by its margin, so that a decided game is still played well.
const MARGIN_SHARE: f64 = 0.04;
/// Dead stones may keep so many points of a finished game from being anyone's area.
const FEW_OPEN_POINTS: u32 = 60;
/// The noise in a margin grows as the root of the open points.
const LEEWAY_SCALE: f64 = 1.7;
/// The least prior of a move that closes the game.
const CLOSING_PRIOR: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Playouts<'a, const W: usize> {
    pub network: &'a Network,
    /// The moves to search at the root.
    pub among: Points<W>,
    /// Those that would close the game, which are tried early.
    pub closing: Points<W>,
}

/// The margin that counts as most of a win. On an open board a narrow result is luck, and to count it as a whole
/// win only adds noise. As the board fills, any margin becomes a whole win.
fn leeway<const W: usize>(stones: &Stones<W>) -> f64 {
    let mut open = stones.empty() - (stones.sides[0] | stones.sides[1]).adjacent();
    if open.len() > FEW_OPEN_POINTS {
        let [black, white] = stones.areas();
        open = open - black - white;
    }
    LEEWAY_SCALE * f64::from(open.len().saturating_sub(FEW_OPEN_POINTS)).sqrt()
}

impl<const W: usize> Model<Position<W>> for Playouts<'_, W> {
    const RAVE: Option<Rave> =
        Some(Rave { prior_playouts: 40.0, equivalence: 600.0, bias: 0.45, exploration: 0.04 });
    const VISITS_TO_EXPAND: u32 = 2;

    fn bounds(self, position: &Position<W>) -> Bounds {
        match position.final_value() {
            Some(result) => Bounds::exact(result),
            None if position.wins_by_passing() => Bounds::exact(win_in(1)),
            None => Bounds::UNKNOWN,
        }
    }

    fn branches(self, position: &Position<W>) -> impl Iterator<Item = Branch<Point>> {
        let priors = self.network.priors(position).into_iter();
        priors.map(|(chosen, weight)| Branch { chosen, index: chosen, weight })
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
        let result = match leeway(&position.stones) {
            _ if margin == 0.0 => 0.0,
            0.0 => margin.signum(),
            leeway => (margin / leeway).tanh(),
        };
        let extent = margin / (margin.abs() + 2.0 * position.size as f64);
        Ok((1.0 - MARGIN_SHARE) * result + MARGIN_SHARE * extent)
    }
}
