//! Mate search: a few plies at full width, for the short wins that pruning hides.
//!
//! It is far cheaper than the solver's proof of the same, since it plays a move only when its turn
//! comes, and at the last ply only the forcing ones.

use super::Solver;
use crate::search::root::Root;
use crate::search::score::win_in;
use crate::search::{Searchable, Searcher, Side, Stop};

impl<G: Searchable> Root<'_, G> {
    /// Records wins within `SHORT_WIN_PLIES`, until each wanted line has one.
    pub fn seek_short_wins(
        &mut self,
        searcher: &mut Searcher,
        solver: &Solver<G>,
    ) -> Result<(), Stop> {
        let plies = G::SHORT_WIN_PLIES;
        let winner = self.position.to_move();
        let floor = win_in(plies);
        for candidate in self.moves.clone() {
            if self.moves.iter().take(self.wanted).all(|leader| leader.bounds.lower >= floor) {
                break;
            }
            let is_open = candidate.bounds.lower < floor && floor <= candidate.bounds.upper;
            let child = self.position.play(candidate.chosen);
            if is_open && solver.wins_within(searcher, &child, winner, plies - 1)? {
                self.record_floor(candidate.chosen, floor);
            }
        }
        Ok(())
    }
}

impl<G: Searchable> Solver<G> {
    fn wins_within(
        &self,
        searcher: &mut Searcher,
        position: &G,
        winner: Side,
        plies: u32,
    ) -> Result<bool, Stop> {
        let bounds = self.examine(searcher, position)?;
        let attacks = position.to_move() == winner;
        let bounds = if attacks { bounds } else { bounds.flipped() };
        if plies == 0 || bounds.is_exact() {
            return Ok(bounds.lower >= win_in(plies));
        }
        let mut wins =
            |chosen| self.wins_within(searcher, &position.play(chosen), winner, plies - 1);
        if attacks {
            for chosen in position.legal_moves() {
                if (plies > 1 || position.seems_forcing(chosen)) && wins(chosen)? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        for (defence, _) in position.candidates() {
            if !wins(defence)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
