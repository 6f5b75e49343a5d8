//! What training asks of a game. A script's states live only inside its interpreter, so the work goes to them.

use std::time::Instant;

use serde_json::Value;

use super::{Layout, Lessons, SelfPlay, Survey};
use crate::search::general::{Actor, World};
use crate::search::random::Random;
use crate::search::{Key, hash_of, scramble};

/// A longer game is broken off.
pub(super) const MAX_PLIES: usize = 4096;
const SURVEYED_STATES: usize = 60_000;
/// The hash of a game's behaviour is a part of the file format, and so is this.
const HASHED_PLIES: usize = 8192;

/// A game that a network can learn.
pub(crate) trait Trainee: World {
    /// The state, and its features if the game lists any.
    fn json(&self) -> (Value, Option<Value>);

    fn read_inputs(&self, layout: &Layout, inputs: &mut Vec<u16>) {
        let (state, features) = self.json();
        layout.read_value(&features.unwrap_or(state), inputs);
    }

    /// Like [`World::move_id`], and the same in every build.
    fn lasting_move_id(&self, nth: usize) -> u64 {
        self.move_id(nth)
    }

    /// What to compare, where a repetition is a draw and the state does not see that itself.
    fn repetition_key(&self) -> Option<Key> {
        None
    }
}

/// A hash of some JSON that is the same in every build.
pub(crate) fn json_id(json: &Value) -> u64 {
    hash_of(0, json.to_string().bytes())
}

/// Each puts its result in its last field.
pub(crate) enum Task<'a> {
    /// Looks at random games, until that time at most.
    Survey(Instant, &'a mut Survey),
    /// Hashes some seeded games, as a network with these inputs sees them.
    HashBehaviour(&'a Layout, &'a mut u64),
    Play(&'a SelfPlay<'a>, &'a mut Random, &'a mut Lessons),
}

impl Task<'_> {
    pub fn run(&mut self, root: &impl Trainee) {
        match self {
            Self::Survey(deadline, survey) => **survey = surveyed(root, *deadline),
            Self::HashBehaviour(layout, hash) => **hash = behaviour(root, layout),
            Self::Play(self_play, random, lessons) => **lessons = self_play.play(root, random),
        }
    }
}

/// Random games, one after another. The order in which a game lists its moves does not change them.
fn random_states<W: Trainee>(root: &W) -> impl Iterator<Item = (W, usize)> {
    let mut random = Random::new(0);
    let mut seen = Vec::new();
    std::iter::successors(Some((root.clone(), 0)), move |(world, ply)| {
        seen.truncate(*ply);
        let key = world.repetition_key();
        let is_third = key.is_some() && seen.iter().filter(|&&it| it == key).count() >= 2;
        seen.push(key);
        if world.is_over() || is_third || *ply == MAX_PLIES {
            return Some((root.clone(), 0));
        }
        let salt = random.bits();
        let lot = |&nth: &usize| scramble(salt ^ world.lasting_move_id(nth));
        let chosen = match world.actor() {
            Actor::Luck => world.draw_listed(&mut random),
            _ => (0..world.move_count()).min_by_key(lot),
        };
        Some((chosen.map_or_else(|| world.draw(&mut random), |nth| world.play(nth)), ply + 1))
    })
}

fn surveyed(root: &impl Trainee, deadline: Instant) -> Survey {
    let mut survey = Survey::default();
    survey.sides = root.sides();
    for (world, ply) in random_states(root).take(SURVEYED_STATES) {
        if ply == 0 && survey.games > 0 && Instant::now() > deadline {
            break;
        }
        survey.games += usize::from(ply == 0);
        if world.is_over() {
            survey.add_result(world.payoffs());
        } else {
            let (state, features) = world.json();
            survey.add_state(&state, features.as_ref());
        }
    }
    survey
}

fn behaviour(root: &impl Trainee, layout: &Layout) -> u64 {
    let mut hash = 0;
    let mut add = |word: u64| hash = scramble(hash ^ word).wrapping_add(1);
    let mut inputs = Vec::new();
    for (world, _) in random_states(root).take(HASHED_PLIES) {
        // Rounded, as the last digit of a script's mathematics may vary between machines. Adding 0 turns -0 into 0.
        let rounded = |number: f64| u64::from((number as f32 + 0.0).to_bits());
        match world.actor() {
            Actor::Nobody => {
                world.payoffs().map(rounded).into_iter().for_each(&mut add);
                continue;
            }
            Actor::Side(side) => add(side as u64),
            Actor::Luck => {
                (0..world.move_count()).for_each(|nth| add(rounded(world.probability(nth))))
            }
        }
        add(world.move_count() as u64);
        world.read_inputs(layout, &mut inputs);
        inputs.iter().for_each(|&input| add(input.into()));
    }
    hash
}
