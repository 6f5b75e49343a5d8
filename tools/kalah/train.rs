//! Trains Kalah's guess at the cost of a proof, by self-play.
//!
//! A prover needs one move that reaches its goal, so its cost is that of its cheapest child. Every reply
//! must be met, so the other side's children add up. Games follow a random branch of such a proof, and
//! TD(λ) pulls each guess towards what its children imply. Costs are base-2 logarithms of nodes.

use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use indicatif::ProgressIterator;
use minimaxd::internals::kalah::{
    Active, FORMAT, HIDDEN, INPUTS, Position, WEIGHT_ONE, active_inputs, start,
};
use minimaxd::search::{Bounds, Game, Score, Searchable, Side};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The cost of a claim that is false.
const FAILURE: f32 = 32.0;
/// Below 1, so that many replies cost more than their sum: each is one more chance that the guess is wrong.
const REPLY_POWER: f32 = 0.75;
const LAMBDA: f32 = 0.5;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_02;

#[derive(Parser)]
#[command(about = "Trains the network that orders moves in Kalah's proofs")]
struct Args {
    /// The file to write.
    #[arg(long, default_value = "src/games/kalah/proof_cost.bin")]
    weights: PathBuf,
    #[arg(long, default_value_t = 4_000_000)]
    games: u32,
}

struct Random(ChaCha8Rng);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

struct Network {
    first: Vec<[f32; HIDDEN]>,
    output: [f32; HIDDEN],
}

impl Network {
    fn new(random: &mut Random) -> Self {
        let row = |_| std::array::from_fn(|_| 0.4 * random.fraction() - 0.19);
        let output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
        Self { first: (0..INPUTS).map(row).collect(), output }
    }

    /// The guess, and the hidden layer behind it.
    fn forward(&self, active: &Active) -> (f32, [f32; HIDDEN]) {
        let mut hidden = [0.0_f32; HIDDEN];
        for &input in active {
            hidden.iter_mut().zip(&self.first[input]).for_each(|(sum, weight)| *sum += weight);
        }
        let hidden = hidden.map(|sum| sum.max(0.0));
        (hidden.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum(), hidden)
    }

    fn learn(&mut self, active: &Active, target: f32, rate: f32) {
        let (guess, hidden) = self.forward(active);
        let step = (target - guess).clamp(-8.0, 8.0) * rate;
        let change: [f32; HIDDEN] =
            std::array::from_fn(
                |unit| if hidden[unit] > 0.0 { step * self.output[unit] } else { 0.0 },
            );
        self.output.iter_mut().zip(hidden).for_each(|(weight, unit)| *weight += 0.1 * step * unit);
        for &input in active {
            self.first[input].iter_mut().zip(change).for_each(|(weight, change)| *weight += change);
        }
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        let weights = self.first.iter().flatten().chain(&self.output);
        weights.flat_map(|weight| ((weight * WEIGHT_ONE as f32).round() as i16).to_le_bytes())
    }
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
    let (mut total, mut reply) = (0.0, 0);
    for (index, cost) in costs.iter().enumerate() {
        let share = (cost * REPLY_POWER).exp2();
        total += share;
        if random.fraction() * total < share {
            reply = index;
        }
    }
    ((total + 0.5).log2() / REPLY_POWER, reply)
}

fn play_and_learn(networks: &mut [Network; 2], rate: f32, random: &mut Random) {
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
            networks[network].forward(&active).0.max(0.0)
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
        networks[network].learn(&active, later_cost, rate);
    }
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    let random = &mut Random(ChaCha8Rng::seed_from_u64(0));
    let mut networks = [Network::new(random), Network::new(random)];
    for game in (0..args.games).progress() {
        let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * game as f32 / args.games as f32;
        play_and_learn(&mut networks, rate, random);
    }
    let bytes: Vec<_> =
        [FORMAT].into_iter().chain(networks.iter().flat_map(Network::bytes)).collect();
    fs::write(args.weights, bytes)
}
