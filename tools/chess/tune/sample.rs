//! A position as the tuner keeps it, with the result to expect of it.

use arrayvec::ArrayVec;
use minimaxd::internals::chess::{
    Balance, COUNTS, MIDDLEGAME, OUTPUT_CENTIPAWNS, Perspectives, Planes, Position, WHOLE_SHARE,
    board_to_learn_from, pressure, share,
};
use minimaxd::search::{Game, Searchable};

use crate::self_play::{END, Ply, UNSEARCHED};

/// The λ of TD(λ): how much of each later change in the scores goes into a position's target.
const HINDSIGHT: f32 = 0.9;
/// The most points that one ply's change counts for. A bigger one is mostly a blunder, which says
/// nothing of the positions before it, where a slow drift does.
const MAX_SURPRISE: f32 = 0.008;

#[derive(Clone, Copy)]
pub struct Sample {
    planes: Planes,
    pub views: Perspectives,
    mover: u8,
    /// In the mover's view and in the other.
    pub pressure: [[u8; COUNTS]; 2],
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
    fn of(position: &Position, mover_leads: bool) -> Option<Self> {
        let board = board_to_learn_from(position)?;
        let Balance { material, phase } = Balance::of(board);
        let mover = board.side_to_move() as usize;
        let pressure = pressure(board);
        Some(Self {
            planes: Planes::of(board),
            views: Perspectives::of(board),
            mover: mover as u8,
            pressure: [pressure[mover], pressure[1 - mover]],
            material: material as f32 / OUTPUT_CENTIPAWNS as f32,
            middlegame: phase as f32 / MIDDLEGAME as f32,
            share: share(position, mover_leads) as f32 / WHOLE_SHARE as f32,
            target: 0.5,
        })
    }

    /// Each piece's input, in the mover's view and in the other.
    pub fn inputs(&self) -> ArrayVec<[usize; 2], 32> {
        let mover = usize::from(self.mover);
        self.planes.inputs(self.views).map(|inputs| [inputs[mover], inputs[1 - mover]]).collect()
    }
}

/// The quiet positions of some games, unless one has an illegal move.
pub fn samples(plies: &[Ply]) -> Option<Vec<Sample>> {
    let games = plies.split_inclusive(|ply| ply.index == END).map(samples_of_game);
    Some(games.collect::<Option<Vec<_>>>()?.concat())
}

/// Each position's target is its search's score, and the drift of the scores from there to the result.
fn samples_of_game(plies: &[Ply]) -> Option<Vec<Sample>> {
    let ((last, plies), mut position) = (plies.split_last()?, Position::start());
    let mut turns = Vec::new();
    for ply in plies {
        let played =
            position.legal_moves().find(|&legal| Position::move_index(legal) == ply.index)?;
        if ply.score != UNSEARCHED {
            // A check or a capture in the air is for the search to judge.
            let is_quiet = !position.is_forced() && !position.changes_material(played);
            turns.push((
                ply.score,
                is_quiet.then(|| Sample::of(&position, ply.score > 0)).flatten(),
            ));
        }
        position = position.play(played);
    }
    let points = |score: i16| expectation(f32::from(score) / OUTPUT_CENTIPAWNS as f32);
    let mut next = points(last.score);
    let mut drift = 0.0;
    let aim = |(score, sample): (i16, Option<Sample>)| {
        let surprise = (1.0 - next - points(score)).clamp(-MAX_SURPRISE, MAX_SURPRISE);
        (next, drift) = (points(score), HINDSIGHT * (surprise - drift));
        Some(Sample { target: (next + drift).clamp(0.0, 1.0), ..sample? })
    };
    Some(turns.into_iter().rev().filter_map(aim).collect())
}

/// The points, from 0 to 1, that a lead in the network's units is expected to bring.
pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}
