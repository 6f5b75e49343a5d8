//! Games as they are kept between rounds, and the samples that come from them.

use bytemuck::{Pod, Zeroable};
use minimaxd::internals::gomoku::{Danger, Position};
use minimaxd::search::{Game, Searchable};

/// The side of the board that the games are played on.
pub const SIDE: u8 = 15;
/// In place of a move or a chance: the position was not searched.
pub const UNKNOWN: u16 = u16::MAX;
/// The chance of a sure win.
pub const SURE: f32 = 60_000.0;

/// A position, as a move from the last one recorded with `stones` stones. So a game can have side lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ply {
    pub stones: u16,
    pub played: u16,
    /// The best move in the position after it.
    pub best: u16,
    /// The chance of that position's mover, out of [`SURE`].
    pub chance: u16,
}

pub struct Sample {
    /// The classes of the active cells. The first is the best move, if there are choices.
    pub cells: Box<[[u16; 2]]>,
    /// How many of the first cells the policy chooses among.
    pub choices: usize,
    pub danger: Danger,
    pub chance: f32,
}

pub fn samples(plies: &[Ply]) -> impl Iterator<Item = Sample> {
    let mut path = vec![Position::new(SIDE, SIDE, true)];
    plies.iter().filter_map(move |ply| {
        path.truncate(usize::from(ply.stones) + 1);
        path.push(path.last()?.play(ply.played));
        sample(path.last()?, ply)
    })
}

fn sample(position: &Position, ply: &Ply) -> Option<Sample> {
    let bounds = position.bounds();
    if ply.chance == UNKNOWN || bounds.lower == bounds.upper {
        return None;
    }
    let active = position.active_cells();
    let best = usize::from(ply.best);
    let allowed = position.urgent_cells().unwrap_or(active);
    let mut cells: Vec<_> = allowed.into_iter().collect();
    // In a lost position the best move only puts off the end.
    let taught = cells.iter().position(|&cell| cell == best).filter(|_| ply.chance > 0);
    let choices = taught.map_or(0, |place| {
        cells.swap(0, place);
        cells.len()
    });
    cells.extend(active & !allowed);
    let cells = cells.iter().map(|&cell| position.classes(cell).map(|class| class as u16));
    let chance = f32::from(ply.chance) / SURE;
    Some(Sample { cells: cells.collect(), choices, danger: position.danger(), chance })
}
