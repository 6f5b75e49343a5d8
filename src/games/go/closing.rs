//! What is left to do at the end of a game. Like the judge, it goes by playouts and not by the network.

use super::playout::{Chains, play_out};
use super::points::{PASS, Point, PointMap, Points};
use super::position::Position;
use crate::search::random::Random;
use crate::search::{Searcher, Side, Stop};

/// A point is settled if one side owns it in this many more playouts than the other, as a share of all.
const SETTLED: f64 = 0.7;
/// This many playouts tell that most positions are far from the end.
const FIRST_PLAYOUTS: u32 = 16;
const CLOSING_PLAYOUTS: u32 = 128;

pub(super) struct OwnerCounts<'a, const W: usize> {
    position: &'a Position<W>,
    /// For each point, the playouts in which black owned it less those in which white did.
    leads: PointMap<i32, W>,
    playouts: u32,
    random: Random,
}

impl<'a, const W: usize> OwnerCounts<'a, W> {
    pub fn new(position: &'a Position<W>, seed: u64) -> Self {
        Self { position, leads: PointMap::filled(0), playouts: 0, random: Random::new(!seed) }
    }

    /// Plays on until it has had `playouts` in all.
    fn extend(&mut self, searcher: &mut Searcher, playouts: u32) -> Result<(), Stop> {
        while self.playouts < playouts {
            let end = play_out(searcher, self.position, &mut self.random)?;
            for (area, lead) in end.areas().into_iter().zip([1, -1]) {
                area.iter().for_each(|point| self.leads[point] += lead);
            }
            self.playouts += 1;
        }
        Ok(())
    }

    /// The moves that bring the game to its end, if little is still in doubt: those on the last open
    /// points, or else those that remove the dead stones that would count as alive, or else a pass.
    pub fn closing_moves(&mut self, searcher: &mut Searcher) -> Result<Option<Points<W>>, Stop> {
        let (position, board) = (self.position, Chains::new(self.position));
        let (stones, mover) = (position.stones, position.mover);
        let legal = position.legal_points().iter().filter(|&point| !board.is_eye(point));
        let sound: Points<W> = legal.clone().filter(|&point| board.is_sound(point)).collect();
        let playable: Points<W> = legal.filter(|&point| board.is_playable(point)).collect();

        // Where dead stones come off, what is in doubt inside a closed territory is left to the judge.
        let is_judged = position.rules.takes_dead_stones_off();
        let most_open = if is_judged { [4, 3] } else { [3, 1] };
        for (playouts, most_open) in [FIRST_PLAYOUTS, CLOSING_PLAYOUTS].into_iter().zip(most_open) {
            self.extend(searcher, playouts)?;
            let open = sound - self.settled(Side::First) - self.settled(Side::Second);
            if open.len() as usize > most_open * position.size {
                return Ok(None);
            }
        }
        let areas = position.living_stones().areas();
        let mut open = sound - self.settled(Side::First) - self.settled(Side::Second);
        if is_judged {
            // Until both sides have stones, one of them seems to have closed the whole board.
            if areas.iter().any(|area| area.is_empty()) && open.len() as usize > position.size {
                return Ok(None);
            }
            open = open - areas[0] - areas[1];
        }
        if open.len() as usize > position.size {
            return Ok(None);
        }
        let unclaimed = self.settled(mover) - areas[mover.index()];
        let touching = unclaimed & stones.of(!mover).adjacent();
        // A capture may have to wait for a move that connects.
        let approaches = (unclaimed & stones.of(!mover)).flood(stones.empty()) & playable;
        let choices = [open, touching & sound, touching & playable, approaches];
        Ok(choices.into_iter().find(|moves| !moves.is_empty()).or(Some(Points::only(PASS))))
    }

    fn settled(&self, side: Side) -> Points<W> {
        let least = SETTLED * f64::from(self.playouts);
        let sign = if side == Side::First { 1 } else { -1 };
        let is_settled = |&point: &Point| f64::from(sign * self.leads[point]) >= least;
        self.position.stones.board.iter().filter(is_settled).collect()
    }
}
