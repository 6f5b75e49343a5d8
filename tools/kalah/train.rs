//! Trains Kalah's guess at the cost of a proof, by self-play.
//!
//! A prover needs one move that reaches its goal, so its cost is that of its cheapest child. Every reply
//! must be met, so the other side's children add up. Games follow a random branch of such a proof, and
//! TD(λ) pulls each guess towards what its children imply. Costs are base-2 logarithms of nodes.

use std::io;

use clap::Parser;
use minimaxd::internals::kalah::{
    Active, HIDDEN, INPUTS, Position, WEIGHT_ONE, active_inputs, start,
};
use minimaxd::internals::learn::{Adam, Random, Run, Trainer, sparse, weights};
use minimaxd::search::{Bounds, Game, Score, Searchable, Side};

/// The cost of a claim that is false.
const FAILURE: f32 = 32.0;
/// Below 1, so that many replies cost more than their sum: each is one more chance that the guess is wrong.
const REPLY_POWER: f32 = 0.75;
const LAMBDA: f32 = 0.5;
const PEAK_RATE: f32 = 0.004;
const BATCH: usize = 256;

/// A row for each input, and one for the output.
type Network = [[f32; HIDDEN]; INPUTS + 1];

/// The guess, and the hidden layer behind it.
fn forward(network: &Network, active: &Active) -> (f32, [f32; HIDDEN]) {
    let mut hidden = [0.0_f32; HIDDEN];
    for &input in active {
        hidden.iter_mut().zip(&network[input]).for_each(|(sum, weight)| *sum += weight);
    }
    let hidden = hidden.map(|sum| sum.max(0.0));
    (hidden.iter().zip(&network[INPUTS]).map(|(unit, weight)| unit * weight).sum(), hidden)
}

/// Adds the gradient of half the squared error, and gives the error.
fn back_propagate(network: &Network, active: &Active, target: f32, gradient: &mut Network) -> f32 {
    let (guess, hidden) = forward(network, active);
    let error = (guess - target).clamp(-8.0, 8.0);
    sparse::add_gradient(network, *active, hidden, error, gradient);
    error
}

/// That `prover` can finish at least `goal` seeds ahead.
#[derive(Clone, Copy)]
struct Claim {
    prover: Side,
    goal: Score,
}

impl Claim {
    /// The cost, where the claim is true or false with no search.
    fn settled(self, position: &Position) -> Option<f32> {
        let Bounds { lower, upper } =
            position.final_value().map_or_else(|| position.bounds(), Bounds::exact);
        let (least, most) =
            if position.to_move() == self.prover { (lower, upper) } else { (-upper, -lower) };
        (least >= self.goal).then_some(0.0).or((most < self.goal).then_some(FAILURE))
    }

    /// The network to ask, and its inputs.
    fn question(self, position: &Position) -> (usize, Active) {
        (
            usize::from(position.to_move() == self.prover),
            active_inputs(position, self.prover, self.goal),
        )
    }
}

/// One move of a game.
struct Turn {
    position: Position,
    /// The cost that the children imply.
    implied: f32,
    /// The guess for the child that was followed, unless it was picked to explore.
    followed: Option<f32>,
}

/// The cost that the children imply, and the one to follow: the prover's cheapest, or a reply by its share of the cost.
fn back_up(costs: &[f32], prover_moves: bool, random: &mut Random) -> (f32, usize) {
    if prover_moves {
        let cheapest = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
        return ((costs[cheapest].exp2() + 0.5).log2(), cheapest);
    }
    let mut total = 0.0;
    let mut reply = 0;
    for (index, cost) in costs.iter().enumerate() {
        let share = (cost * REPLY_POWER).exp2();
        total += share;
        if random.fraction() * total < share {
            reply = index;
        }
    }
    ((total + 0.5).log2() / REPLY_POWER, reply)
}

/// Which network, its inputs, and the cost that it should have guessed.
type Lesson = (usize, Active, f32);

fn play_game(networks: &[Network; 2], random: &mut Random, lessons: &mut Vec<Lesson>) {
    let mut position = start([3, 4, 4, 4, 4, 5][random.below(6)], random.below(2) == 0);
    // The first player has the edge, and claims that can be proven are the ones that matter.
    let prover = Side::BOTH[random.below(2)];
    let claim = Claim {
        prover,
        goal: if prover == Side::First { 14 } else { 0 } - random.below(20) as Score,
    };
    let (mut turns, mut children, mut costs) = (Vec::new(), Vec::new(), Vec::new());
    let mut later_cost = loop {
        if let Some(cost) = claim.settled(&position) {
            break cost;
        }
        children.splice(.., position.legal_moves().map(|pit| position.play(pit)));
        let guess = |child| {
            let (network, active) = claim.question(child);
            forward(&networks[network], &active).0.max(0.0)
        };
        costs.splice(
            ..,
            children.iter().map(|child| claim.settled(child).unwrap_or_else(|| guess(child))),
        );
        let (implied, chosen) = back_up(&costs, position.to_move() == prover, random);
        let explores = random.fraction() < if turns.len() < 4 { 0.3 } else { 0.1 };
        turns.push(Turn { position, implied, followed: (!explores).then_some(costs[chosen]) });
        position = children[if explores { random.below(children.len()) } else { chosen }];
    };
    for turn in turns.iter().rev() {
        let surprise = turn.followed.map_or(0.0, |guess| later_cost - guess);
        later_cost = (turn.implied + LAMBDA * surprise).min(FAILURE);
        let (network, active) = claim.question(&turn.position);
        lessons.push((network, active, later_cost));
    }
}

struct Training {
    networks: [Network; 2],
    adam: Adam,
}

fn flat(networks: &mut [Network; 2]) -> &mut [f32] {
    networks.as_flattened_mut().as_flattened_mut()
}

impl Trainer for Training {
    type Lesson = Lesson;
    const PART: u64 = 100;

    fn parts(&self, _: u64) -> u64 {
        1
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        (0..Self::PART).for_each(|_| play_game(&self.networks, random, &mut lessons));
        random.shuffle(&mut lessons);
        lessons
    }

    fn learn(&mut self, round: u64, lessons: Vec<Lesson>, run: &Run) -> io::Result<String> {
        let rate = PEAK_RATE * (round as f32 / 50.0).min(1.01 - round as f32 / run.rounds as f32);
        let mut gradient = [[[0.0; HIDDEN]; INPUTS + 1]; 2];
        let mut errors = 0.0;
        for batch in lessons.chunks(BATCH) {
            for &(which, ref active, cost) in batch {
                errors +=
                    back_propagate(&self.networks[which], active, cost, &mut gradient[which]).abs();
            }
            self.adam.step([(flat(&mut self.networks), flat(&mut gradient))], rate);
        }
        Ok(format!("the mean error is {:.2}", errors / lessons.len() as f32))
    }

    fn weights(&mut self) -> Vec<u8> {
        weights::write(
            flat(&mut self.networks).iter().map(|it| (it * WEIGHT_ONE as f32).round() as i16),
        )
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        flat(&mut self.networks).iter_mut().chain(self.adam.moments.iter_mut().flatten())
    }
}

fn main() -> io::Result<()> {
    let run = Run::parse();
    let mut random = run.random(0);
    let mut networks = [[[0.0; HIDDEN]; INPUTS + 1]; 2];
    flat(&mut networks).fill_with(|| 0.01 + 0.2 * random.signed());
    for network in &mut networks {
        network[INPUTS] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
    }
    let adam = Adam::new(flat(&mut networks).len(), 0.001, 1e-4);
    run.train(&mut Training { networks, adam })
}
