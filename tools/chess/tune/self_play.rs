//! Games of the engine against itself.

use bytemuck::{Pod, Zeroable};
use minimaxd::internals::chess::Position;
use minimaxd::internals::learn::Random;
use minimaxd::search::{Game, Limits, Options, Score, Searchable, Searcher, auto};

/// In place of a move: the game ends, with the score of its last position.
pub const END: u16 = u16::MAX;
/// In place of the score of a random move.
pub const UNSEARCHED: i16 = i16::MIN;
/// Each game opens with this many random plies, or up to three more.
const RANDOM_PLIES: usize = 4;
const MAX_PLIES: usize = 220;
/// A game ends once a search scores it this far from level.
const DECIDED: Score = 800;
/// From this far on it teaches little, and gets a third of the nodes.
const LOPSIDED: i16 = 350;

/// A move's index, and the mover's score.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ply {
    pub index: u16,
    pub score: i16,
}

pub fn play(start: &Position, random: &mut Random, games: u64, nodes: u64) -> Vec<Ply> {
    // Searches this small are much the better for the history of those before them.
    let mut searcher = Searcher::new(4 << 20).keeping_table();
    (0..games).flat_map(|_| play_game(&mut searcher, random, start.clone(), nodes)).collect()
}

fn play_game(
    searcher: &mut Searcher,
    random: &mut Random,
    mut position: Position,
    nodes: u64,
) -> Vec<Ply> {
    let (mut plies, mut earlier) = (Vec::new(), Vec::new());
    let random_plies = RANDOM_PLIES + random.below(4);
    let last_score = loop {
        if let Some(value) = position.final_value() {
            break value;
        }
        if earlier.iter().filter(|&&key| key == position.repetition_key()).count() > 1 {
            break 0;
        }
        let (chosen, score) = if plies.len() < random_plies {
            let moves: Vec<_> = position.legal_moves().collect();
            (moves[random.below(moves.len())], UNSEARCHED)
        } else {
            let mut options = Options::default();
            options.earlier = &earlier;
            let is_lopsided = |ply: &Ply| ply.score != UNSEARCHED && ply.score.abs() > LOPSIDED;
            let hurry = if plies.last().is_some_and(is_lopsided) { 3 } else { 1 };
            let limits = Limits::default().nodes(nodes / hurry);
            let best = auto(searcher, &position, limits, options).lines.remove(0);
            if best.score.abs() >= DECIDED || plies.len() == MAX_PLIES {
                break best.score;
            }
            (best.first, best.score as i16)
        };
        plies.push(Ply { index: Position::move_index(chosen), score });
        earlier.push(position.repetition_key());
        position = position.play(chosen);
    };
    plies.push(Ply { index: END, score: last_score as i16 });
    plies
}
