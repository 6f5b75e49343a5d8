//! Games of the engine against itself, turned into positions with the result to expect of each.

use minimaxd::internals::chess::Position;
use minimaxd::internals::chess::{Features, Weights};
use minimaxd::search::{Game, Limits, Options, Score, Searchable, Searcher, auto};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::fit::expectation;

/// Each game opens with this many random plies, or one more.
const RANDOM_PLIES: u32 = 6;
const MAX_PLIES: usize = 200;
/// A game ends once a search scores it this far from level.
const DECIDED: Score = 900;
/// The λ of TD(λ): how much of a position's target comes from the next one's, and not its own search.
const HINDSIGHT: f32 = 0.9;

pub struct Sample {
    pub features: Features,
    /// The points that the mover should expect, from 0 to 1.
    pub target: f32,
}

struct Turn {
    /// `None` where a check or a capture is in the air, which is for the search to judge.
    features: Option<Features>,
    score: Score,
}

pub struct Player {
    searcher: Searcher,
    limits: Limits,
    pub random: ChaCha8Rng,
}

impl Player {
    pub fn new(nodes: u64, seed: u64) -> Self {
        Self {
            searcher: Searcher::new(16 << 20),
            limits: Limits::default().nodes(nodes),
            random: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub fn play_game(&mut self, weights: &'static Weights) -> Vec<Sample> {
        let mut position = self.opening().weighed_by(weights);
        let (mut turns, mut earlier) = (Vec::new(), Vec::new());
        let last_score = loop {
            if let Some(value) = position.final_value() {
                break value;
            }
            if earlier.contains(&position.repetition_key()) {
                break 0;
            }
            let mut options = Options::default();
            options.earlier = &earlier;
            let best = auto(&mut self.searcher, &position, self.limits, options).lines.remove(0);
            if best.score.abs() >= DECIDED || turns.len() == MAX_PLIES {
                break best.score;
            }
            let is_quiet = !position.is_forced() && !position.changes_material(best.first);
            let features = if is_quiet { Features::of(&position) } else { None };
            turns.push(Turn { features, score: best.score });
            earlier.push(position.repetition_key());
            position = position.play(best.first);
        };
        samples(turns, last_score)
    }

    fn opening(&mut self) -> Position {
        let mut position = Position::start();
        for _ in 0..RANDOM_PLIES + self.random.next_u32() % 2 {
            let moves: Vec<_> = position.legal_moves().collect();
            if !moves.is_empty() {
                position = position.play(moves[self.random.next_u32() as usize % moves.len()]);
            }
        }
        position
    }
}

/// Passes the result back through the game, mixing in each search's score on the way.
fn samples(turns: Vec<Turn>, last_score: Score) -> Vec<Sample> {
    let mut target = expectation(last_score as f32);
    let sample = |turn: Turn| {
        target = HINDSIGHT * (1.0 - target) + (1.0 - HINDSIGHT) * expectation(turn.score as f32);
        Some(Sample { features: turn.features?, target })
    };
    turns.into_iter().rev().filter_map(sample).collect()
}
