//! Trains Kalah's guess at the cost of a proof, by self-play.
//!
//! A prover needs one move that reaches its goal, so its cost is that of its cheapest child. Every reply
//! must be met, so the other side's children add up. Games follow a random branch of such a proof, and
//! TD(λ) pulls each guess towards what its children imply. Costs are base-2 logarithms of nodes.

use std::io;
use std::sync::atomic::AtomicI8;

use bytemuck::Zeroable;
use clap::Parser;
use minimaxd::internals::kalah::{
    Active, INPUTS, OUTPUT_ONE, Position, WIDTH, active_inputs, endgames, guess, known_value, start,
};
use minimaxd::internals::learn::layers::{Block, Layers, MAX_WEIGHT, Values};
use minimaxd::internals::learn::simd::vectorised;
use minimaxd::internals::learn::{Adam, Random, Run, Trainer};
use minimaxd::search::{Bounds, Game, Score, Searchable, Side};

/// The cost of a claim that is false.
const FAILURE: f32 = 32.0;
/// Below 1, so that many replies cost more than their sum: each is one more chance that the guess is wrong.
const REPLY_POWER: f32 = 0.75;
const LAMBDA: f32 = 0.5;
/// The share of moves that are random.
const EXPLORATION: f32 = 0.1;
const PEAK_RATE: f32 = 0.002;
const BATCH: usize = 1024;
/// The layers of the endgame database that a long search has.
const LAYERS: usize = 20;

/// That `prover` can finish at least `goal` seeds ahead.
#[derive(Clone, Copy)]
struct Claim {
    prover: Side,
    goal: Score,
}

impl Claim {
    /// The cost, where the claim is true or false with no search.
    fn settled(self, position: &Position, (values, layers): (&[AtomicI8], usize)) -> Option<f32> {
        let value = position.final_value().or_else(|| known_value(position, values, layers));
        let Bounds { lower, upper } = value.map_or_else(|| position.bounds(), Bounds::exact);
        let (least, most) =
            if position.to_move() == self.prover { (lower, upper) } else { (-upper, -lower) };
        (least >= self.goal).then_some(0.0).or((most < self.goal).then_some(FAILURE))
    }

    fn guess(self, position: &Position, network: &Layers) -> f32 {
        guess(network, position, self.prover, self.goal).max(0.0)
    }
}

/// The hardest of a few claims that seem true, or now and then its denial. Those take most of a solver's time.
fn hard_claim(position: &Position, network: &Layers, random: &mut Random) -> Claim {
    let draw = |_| {
        let goal = random.below(36) as Score - 16;
        let mut claims = [(Side::First, goal), (Side::Second, 1 - goal)]
            .map(|(prover, goal)| Claim { prover, goal })
            .map(|claim| (claim.guess(position, network), claim));
        claims.sort_by(|a, b| a.0.total_cmp(&b.0));
        claims
    };
    let hardest =
        (0..3).map(draw).max_by(|a, b| a[0].0.total_cmp(&b[0].0)).expect("three are drawn");
    hardest[usize::from(random.below(4) == 0)].1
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

/// A claim's inputs, and the cost that the network should have guessed.
type Lesson = (Active, f32);

fn play_game(training: &Training, random: &mut Random, lessons: &mut Vec<Lesson>) {
    let Training { network, endgames, .. } = training;
    let rule = random.below(2);
    let mut position = start([3, 4, 4, 4, 5, 5][random.below(6)], rule == 1);
    // Short searches have less of the database, or none.
    let missing = if random.below(8) == 0 { random.below(LAYERS) } else { random.below(4) };
    let database = (&endgames[rule][..], LAYERS - missing);
    for _ in 0..random.below(6) {
        let pits: Vec<_> = position.legal_moves().collect();
        position = position.play(pits[random.below(pits.len())]);
    }
    let claim = hard_claim(&position, network, random);
    let (mut turns, mut children, mut costs) = (Vec::new(), Vec::new(), Vec::new());
    let mut later_cost = loop {
        if let Some(cost) = claim.settled(&position, database) {
            break cost;
        }
        children.splice(.., position.legal_moves().map(|pit| position.play(pit)));
        let cost =
            |child| claim.settled(child, database).unwrap_or_else(|| claim.guess(child, network));
        costs.splice(.., children.iter().map(cost));
        let (implied, chosen) = back_up(&costs, position.to_move() == claim.prover, random);
        let explores = random.fraction() < EXPLORATION;
        turns.push(Turn { position, implied, followed: (!explores).then_some(costs[chosen]) });
        position = children[if explores { random.below(children.len()) } else { chosen }];
    };
    for turn in turns.iter().rev() {
        let surprise = turn.followed.map_or(0.0, |guess| later_cost - guess);
        later_cost = (turn.implied + LAMBDA * surprise).min(FAILURE);
        lessons.push((active_inputs(&turn.position, claim.prover, claim.goal), later_cost));
    }
}

struct Training {
    network: Layers,
    /// The endgame database without and with `empty_capture`.
    endgames: [Vec<AtomicI8>; 2],
    adam: Adam,
}

/// Adds the gradient of half the squared error, and gives the sum of the errors' sizes.
#[inline(always)]
fn back_propagate(network: &Layers, lessons: &[Lesson], gradient: &mut Layers) -> f32 {
    let (mut sums, mut errors) = ([Block::zeroed(); WIDTH], 0.0);
    for (active, cost) in lessons {
        let slope = |outputs: Values| {
            errors += (OUTPUT_ONE * outputs[0] - cost).abs();
            outputs.map(|output| (output - cost / OUTPUT_ONE).clamp(-1.0, 1.0))
        };
        network.add_gradient((active, 1), slope, &mut sums, gradient);
    }
    errors
}

impl Trainer for Training {
    type Lesson = Lesson;
    const PART: u64 = 100;

    fn parts(&self, _: u64) -> u64 {
        2
    }

    fn play(&self, _: u64, random: &mut Random) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        (0..Self::PART).for_each(|_| play_game(self, random, &mut lessons));
        random.shuffle(&mut lessons);
        lessons
    }

    fn learn(&mut self, round: u64, lessons: Vec<Lesson>, run: &Run) -> io::Result<String> {
        let rate = PEAK_RATE * (round as f32 / 100.0).min(1.01 - round as f32 / run.rounds as f32);
        let mut gradient = Layers::zeroed(INPUTS, WIDTH);
        let mut errors = 0.0;
        for batch in lessons.chunks(BATCH) {
            errors += vectorised(
                #[inline(always)]
                || back_propagate(&self.network, batch, &mut gradient),
            );
            self.adam.step([(self.network.weights_mut(), gradient.weights_mut())], rate);
        }
        self.network
            .weights_mut()
            .iter_mut()
            .for_each(|it| *it = it.clamp(-MAX_WEIGHT, MAX_WEIGHT));
        Ok(format!("the mean error is {:.2}", errors / lessons.len() as f32))
    }

    fn weights(&mut self) -> Vec<u8> {
        self.network.file()
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.network.weights_mut().iter_mut().chain(self.adam.moments.iter_mut().flatten())
    }
}

fn main() -> io::Result<()> {
    let run = Run::parse();
    let network = Layers::random(INPUTS, WIDTH, &mut run.random(0));
    let adam = Adam::new(network.weights().len(), 0.001, 1e-3);
    let endgames = [false, true].map(|rule| endgames(&start(4, rule), LAYERS));
    run.train(&mut Training { network, endgames, adam })
}
