//! Games of the engine against itself, turned into positions with the result to expect of each.

use minimaxd::internals::chess::{Network, OUTPUT_CENTIPAWNS, Position};
use minimaxd::search::{Game, Limits, Options, Score, Searchable, Searcher, auto};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::sample::{Sample, expectation};

/// Each game opens with this many random plies, or up to three more.
const RANDOM_PLIES: u32 = 4;
const MAX_PLIES: usize = 200;
/// A game ends once a search scores it this far from level.
const DECIDED: Score = 1000;
/// The λ of TD(λ): how much of a position's target comes from the next one's, and not its own search.
const HINDSIGHT: f32 = 0.8;

struct Turn {
    /// `None` where a check or a capture is in the air, which is for the search to judge.
    sample: Option<Sample>,
    score: Score,
}

pub fn play(network: &'static Network, seed: u64, games: u64, nodes: u64) -> Vec<Sample> {
    let (mut searcher, mut random) = (Searcher::new(16 << 20), ChaCha8Rng::seed_from_u64(seed));
    let game = |_| play_game(&mut searcher, opening(&mut random).weighed_by(network), nodes);
    (0..games).flat_map(game).collect()
}

fn play_game(searcher: &mut Searcher, mut position: Position, nodes: u64) -> Vec<Sample> {
    let (mut turns, mut earlier) = (Vec::new(), Vec::new());
    let last_score = loop {
        if let Some(value) = position.final_value() {
            break value;
        }
        if earlier.iter().filter(|&&key| key == position.repetition_key()).count() > 1 {
            break 0;
        }
        let mut options = Options::default();
        options.earlier = &earlier;
        let best =
            auto(searcher, &position, Limits::default().nodes(nodes), options).lines.remove(0);
        if best.score.abs() >= DECIDED || turns.len() == MAX_PLIES {
            break best.score;
        }
        let is_quiet = !position.is_forced() && !position.changes_material(best.first);
        turns.push(Turn { sample: Sample::of(&position).filter(|_| is_quiet), score: best.score });
        earlier.push(position.repetition_key());
        position = position.play(best.first);
    };
    samples(turns, last_score)
}

fn opening(random: &mut ChaCha8Rng) -> Position {
    let mut position = Position::start();
    for _ in 0..RANDOM_PLIES + random.next_u32() % 4 {
        let moves: Vec<_> = position.legal_moves().collect();
        if !moves.is_empty() {
            position = position.play(moves[random.next_u32() as usize % moves.len()]);
        }
    }
    position
}

/// Passes the result back through the game, mixing in each search's score on the way.
fn samples(turns: Vec<Turn>, last_score: Score) -> Vec<Sample> {
    let points = |score: Score| expectation(score as f32 / OUTPUT_CENTIPAWNS as f32);
    let mut target = points(last_score);
    let sample = |turn: Turn| {
        target = HINDSIGHT * (1.0 - target) + (1.0 - HINDSIGHT) * points(turn.score);
        let mut sample = turn.sample?;
        sample.target = target;
        Some(sample)
    };
    turns.into_iter().rev().filter_map(sample).collect()
}
