//! A training run: rounds of self-play and learning, which can be saved and resumed.

use minimaxd::internals::backgammon::{
    BearOff, Board, Evaluator, Inputs, Networks, Phase, WEIGHTS_HEADER,
};

use crate::learning::{Learner, randomise};
use crate::random::Random;
use crate::self_play::{Lesson, play_game};

/// Games played between two bouts of learning.
const ROUND: u64 = 100;
const PEAK_RATE: f32 = 8e-4;
const WARM_UP_GAMES: f32 = 5000.0;

/// What decides the weights that a run ends with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub games: u64,
    pub seed: u64,
}

pub struct Training<'a> {
    pub plan: Plan,
    pub played: u64,
    evaluator: Evaluator<'a>,
    means: Networks,
    squares: Networks,
}

impl<'a> Training<'a> {
    pub fn new(plan: Plan, bear_off: BearOff<'a>) -> Self {
        let (mut networks, mut random) = (Networks::zeroed(), Random::new(plan.seed, u64::MAX));
        randomise(&mut networks.contact, &mut random);
        randomise(&mut networks.race, &mut random);
        let evaluator = Evaluator { networks, bear_off };
        Self { plan, played: 0, evaluator, means: Networks::zeroed(), squares: Networks::zeroed() }
    }

    /// Reads what [`Self::checkpoint`] wrote.
    pub fn resume(bytes: &[u8], bear_off: BearOff<'a>) -> Option<Self> {
        let (networks, rest) = Networks::read(bytes)?;
        let (means, rest) = Networks::read(rest)?;
        let (squares, rest) = Networks::read(rest)?;
        let [games, seed, played] =
            <[_; 3]>::try_from(rest.as_chunks().0).ok()?.map(u64::from_le_bytes);
        Some(Self {
            plan: Plan { games, seed },
            played,
            evaluator: Evaluator { networks, bear_off },
            means,
            squares,
        })
    }

    /// All that is needed to go on as if the run had never stopped.
    pub fn checkpoint(&self) -> Vec<u8> {
        let counters =
            [self.plan.games, self.plan.seed, self.played].map(u64::to_le_bytes).concat();
        [self.weights(), stored(&self.means), stored(&self.squares), counters].concat()
    }

    /// The networks in their stored form.
    pub fn weights(&self) -> Vec<u8> {
        stored(&self.evaluator.networks)
    }

    /// What the networks make of the start, as a sign of life.
    pub fn summary(&self) -> String {
        let [backgammon, gammon, single, ..] =
            self.evaluator.chances(&Board::start()).0.map(|chance| 100.0 * chance);
        format!(
            "the side on roll wins {:.1}%, {:.1}% by a gammon",
            backgammon + gammon + single,
            backgammon + gammon
        )
    }

    pub fn play_round(&mut self) {
        let mut random = Random::new(self.plan.seed, self.played);
        let mut lessons = Vec::new();
        for _ in 0..ROUND.min(self.plan.games - self.played) {
            play_game(&self.evaluator, &mut random, &mut lessons);
            self.played += 1;
        }
        random.shuffle(&mut lessons);
        let (contact, race): (Vec<Lesson>, _) =
            lessons.into_iter().partition(|lesson| Phase::of(&lesson.board) == Phase::Contact);

        let rate = self.rate();
        let Self { evaluator: Evaluator { networks, .. }, means, squares, .. } = self;
        Learner {
            network: &mut networks.contact,
            mean: &mut means.contact,
            square: &mut squares.contact,
        }
        .learn(contact.iter().map(|lesson| (Inputs::contact(&lesson.board), lesson.target)), rate);
        Learner { network: &mut networks.race, mean: &mut means.race, square: &mut squares.race }
            .learn(race.iter().map(|lesson| (Inputs::race(&lesson.board), lesson.target)), rate);
    }

    /// Rises briefly, then falls almost to zero, so that the last games average out the dice.
    fn rate(&self) -> f32 {
        let left = 1.0 - self.played as f32 / self.plan.games as f32;
        PEAK_RATE * (self.played as f32 / WARM_UP_GAMES).min(1.0) * (left * left + 0.004)
    }
}

fn stored(networks: &Networks) -> Vec<u8> {
    let mut bytes = WEIGHTS_HEADER.to_vec();
    bytes.extend(networks.clone().weights_mut().flat_map(|weight| weight.to_le_bytes()));
    bytes
}
