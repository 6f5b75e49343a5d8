//! The match equity table, worked back from the end of the match. Each entry is the cubeful equity of
//! an even game, with as many gammons as the network expects of the start position.

use std::sync::LazyLock;

use super::super::board::Board;
use super::super::stakes::{Cube, Match};
use super::chances::Chances;
use super::janowski::{Janowski, Payoffs};
use crate::search::Side;

const SIZE: usize = Match::MAX_LENGTH as usize + 1;
/// A dead cube's value would ignore the early doubles that a trailer is sure to make.
const LIVE_CUBE: f32 = 1.0;
/// How far from even the opening roll leaves a game, for the leader's free drop after Crawford.
const OPENING_EDGE: f32 = 0.025;

static TABLE: LazyLock<Table> = LazyLock::new(Table::compute);

/// Twice the chance that `side` wins the match, less 1, before the game at this `score`.
pub fn of(score: Match, side: Side) -> f32 {
    let [own, other] = [side, !side].map(|side| usize::from(score.away(side)));
    match (own, other) {
        (_, 1) if !score.crawford => TABLE.post_crawford[own],
        (1, _) if !score.crawford => -TABLE.post_crawford[other],
        _ => TABLE.before[own][other],
    }
}

/// Indexed by the points that a side needs. To need none is to have won.
struct Table {
    /// Up to and including the Crawford game: a side's points, and then its opponent's.
    before: [[f32; SIZE]; SIZE],
    /// For the trailer.
    post_crawford: [f32; SIZE],
}

impl Table {
    fn compute() -> Self {
        let even = even_game();
        let mut table = Self { before: [[0.0; SIZE]; SIZE], post_crawford: [0.0; SIZE] };
        (table.before[0], table.post_crawford[0]) = ([1.0; SIZE], 1.0);
        for trailer in 2..SIZE {
            let played_out = |chance: f32, cube: usize| {
                let after = |multiple| table.post_crawford[trailer.saturating_sub(cube * multiple)];
                let won: f32 = (1..=3).map(|it| 2.0 * even.0[3 - it] * after(it)).sum();
                chance * won - (1.0 - chance)
            };
            // After the Crawford game the trailer doubles at once, and the leader may drop.
            let doubled = |edge| played_out(0.5 + edge, 2).min(table.post_crawford[trailer - 1]);
            let post_crawford = (doubled(OPENING_EDGE) + doubled(-OPENING_EDGE)) / 2.0;
            let crawford = played_out(0.5, 1);
            table.post_crawford[trailer] = post_crawford;
            table.set(trailer, 1, crawford);
            for leader in 2..trailer {
                let game = NextGame { table: &table, away: [trailer, leader] };
                let model = Janowski::new(&game, Side::First, even, LIVE_CUBE);
                table.set(trailer, leader, model.undoubled(Side::First, Cube::CENTRED));
            }
        }
        table
    }

    fn set(&mut self, trailer: usize, leader: usize, equity: f32) {
        (self.before[trailer][leader], self.before[leader][trailer]) = (equity, -equity);
    }
}

/// The chances before it is known who begins.
fn even_game() -> Chances {
    let start = Board::start().chances();
    Chances(std::array::from_fn(|end| (start.0[end] + start.flipped().0[end]) / 2.0))
}

/// A game before Crawford, all of whose results are in the table so far.
struct NextGame<'a> {
    table: &'a Table,
    away: [usize; 2],
}

impl Payoffs for NextGame<'_> {
    fn worth(&self, winner: Side, cube: Cube, multiple: u8) -> f32 {
        let points = usize::from(cube.value) * usize::from(multiple);
        let [own, other] = [winner, !winner].map(|side| self.away[side.index()]);
        self.table.before[own.saturating_sub(points)][other]
    }

    fn dead_at(&self, side: Side) -> u16 {
        self.away[side.index()] as u16
    }
}
