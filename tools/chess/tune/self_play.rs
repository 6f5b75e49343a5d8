//! Games of the engine against itself.

use minimaxd::internals::chess::{Network, Position};
use minimaxd::search::{Game, Limits, Options, Score, Searchable, Searcher, auto};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::record::{END, Ply, UNSEARCHED};

/// Each game opens with this many random plies, or up to three more.
const RANDOM_PLIES: usize = 4;
const MAX_PLIES: usize = 220;
/// A game ends once a search scores it this far from level.
const DECIDED: Score = 800;
/// From this far on it teaches little, and gets a third of the nodes.
const LOPSIDED: i16 = 350;

pub fn play(network: &'static Network, seed: u64, games: u64, nodes: u64) -> Vec<Ply> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let start = Position::start().weighed_by(network);
    // Searches this small are much the better for the history of those before them.
    let mut searcher = Searcher::new(4 << 20).keeping_table();
    (0..games).flat_map(|_| play_game(&mut searcher, &mut random, start.clone(), nodes)).collect()
}

fn play_game(
    searcher: &mut Searcher,
    random: &mut ChaCha8Rng,
    mut position: Position,
    nodes: u64,
) -> Vec<Ply> {
    let (mut plies, mut earlier) = (Vec::new(), Vec::new());
    let random_plies = RANDOM_PLIES + random.next_u32() as usize % 4;
    let last_score = loop {
        if let Some(value) = position.final_value() {
            break value;
        }
        if earlier.iter().filter(|&&key| key == position.repetition_key()).count() > 1 {
            break 0;
        }
        let (chosen, score) = if plies.len() < random_plies {
            let moves: Vec<_> = position.legal_moves().collect();
            (moves[random.next_u32() as usize % moves.len()], UNSEARCHED)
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
