use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::survey::MAX_INPUTS;
use super::*;
use crate::learn::layers::{BLOCK, SECOND};
use crate::search::general::{Actor, Payoffs, World};
use crate::search::random::Random;

/// Take one to three sticks, and the last one wins. With `IS_LUCKY`, a coin takes none or one after each turn,
/// and a turn takes just one.
#[derive(Clone)]
struct Sticks<const IS_LUCKY: bool> {
    left: usize,
    turn: usize,
    is_tossing: bool,
}

impl<const IS_LUCKY: bool> World for Sticks<IS_LUCKY> {
    fn sides(&self) -> usize {
        2
    }

    fn actor(&self) -> Actor {
        match self.left {
            0 => Actor::Nobody,
            _ if self.is_tossing => Actor::Luck,
            _ => Actor::Side(self.turn),
        }
    }

    fn move_count(&self) -> usize {
        if IS_LUCKY { 1 + usize::from(self.is_tossing) } else { self.left.min(3) }
    }

    fn move_id(&self, nth: usize) -> u64 {
        nth as u64
    }

    fn probability(&self, nth: usize) -> f64 {
        if self.is_tossing { [0.75, 0.25][nth] } else { 0.0 }
    }

    fn play(&self, nth: usize) -> Self {
        if self.is_tossing {
            return Self { left: self.left - nth, is_tossing: false, ..*self };
        }
        Self { left: self.left - nth - 1, turn: 1 - self.turn, is_tossing: IS_LUCKY }
    }

    fn draw(&self, _: &mut Random) -> Self {
        unreachable!()
    }

    fn payoffs(&self) -> Payoffs {
        let mut payoffs = Payoffs::default();
        (payoffs[self.turn], payoffs[1 - self.turn]) = (-1.0, 1.0);
        payoffs
    }
}

impl<const IS_LUCKY: bool> Trainee for Sticks<IS_LUCKY> {
    fn json(&self) -> (Value, Option<Value>) {
        (json!({"left": self.left, "turn": self.turn, "tossing": self.is_tossing}), None)
    }
}

/// The first side's expected result, by plain recursion.
fn solved(world: &impl World) -> f64 {
    let values = (0..world.move_count()).map(|nth| solved(&world.play(nth)));
    match world.actor() {
        Actor::Nobody => world.payoffs()[0],
        Actor::Luck => values.enumerate().map(|(nth, it)| world.probability(nth) * it).sum(),
        Actor::Side(0) => values.fold(f64::MIN, f64::max),
        Actor::Side(_) => values.fold(f64::MAX, f64::min),
    }
}

/// The greatest error in the values of the positions that play reaches, after some rounds of one game each.
fn error_after_training<const IS_LUCKY: bool>(rounds: u16) -> f64 {
    let root = Sticks::<IS_LUCKY> { left: 10, turn: 0, is_tossing: false };
    let mut survey = Survey::default();
    Task::Survey(Instant::now() + Duration::from_secs(3600), &mut survey).run(&root);
    let mut learner = Learner::new(Network::new(&survey, json!({}), 1).unwrap(), false, 1);
    let mut random = Random::new(1);
    for round in 0..rounds {
        let network = Arc::new(learner.network.rounded());
        let deadline = Instant::now() - Duration::from_secs(1);
        let done = f32::from(round) / f32::from(rounds);
        let self_play = SelfPlay { network, done, deadline, must_stop: &|| false };
        let lessons = self_play.play(&root, &mut random);
        learner.learn(vec![lessons], done, &mut random);
    }
    let network = Arc::new(Network::from_bytes(&learner.network.to_bytes()).unwrap());
    let error = |left| {
        let world = Sticks::<IS_LUCKY> { left, turn: left % 2, is_tossing: false };
        (Evaluator::of(&network, &world.json().0).payoffs()[0] - solved(&world)).abs()
    };
    (1..=10).map(error).fold(0.0, f64::max)
}

#[test]
fn self_play_learns_the_values_that_plain_recursion_gives() {
    assert!(error_after_training::<false>(0) > 0.8);
    let [without_luck, with_luck] =
        [error_after_training::<false>(1000), error_after_training::<true>(300)];
    assert!(without_luck < 0.2 && with_luck < 0.1, "{without_luck} {with_luck}");
}

#[test]
fn payoffs_that_never_differ_are_not_taken_to_be_opposed_or_bounded() {
    let mut survey = Survey::default();
    (survey.sides, survey.has_payoffs) = (2, true);
    (0..20).for_each(|_| survey.add_result(Payoffs::default()));
    let outputs = survey.outputs();
    assert!(!outputs.is_zero_sum && !outputs.is_bounded && outputs.sum.is_none());
    survey.add_result(std::array::from_fn(|side| [1.0, -1.0].get(side).copied().unwrap_or(0.0)));
    assert!(survey.outputs().is_zero_sum);
}

fn network_of(states: impl IntoIterator<Item = Value>) -> Arc<Network> {
    let mut survey = Survey::default();
    survey.sides = 3;
    survey.add_result([5.0; 8]);
    states.into_iter().for_each(|state| survey.add_state(&state, None));
    Arc::new(Network::new(&survey, json!({}), 1).unwrap().rounded())
}

fn inputs(network: &Arc<Network>, state: &Value) -> Vec<u16> {
    Evaluator::of(network, state).inputs
}

fn random_board(random: &mut Random) -> Value {
    json!((0..20).map(|_| random.below(3)).collect::<Vec<_>>())
}

#[test]
fn states_of_any_shape_get_inputs_that_tell_them_apart() {
    let shapes: [fn(&[usize]) -> Value; 8] = [
        |cells| json!(cells),
        |cells| json!({"rows": cells.chunks(3).collect::<Vec<_>>()}),
        |cells| cells.iter().map(|&it| ['.', '●', '○'][it]).collect::<String>().into(),
        |cells| {
            cells
                .iter()
                .map(|&it| [json!(null), json!(false), json!({"side": "red"})][it].clone())
                .collect()
        },
        |cells| {
            json!(cells.iter().fold(0, |bits, &it| (bits >> 2 & 0x3fff_ffff) | (it as i32) << 30))
        },
        |cells| json!(cells.iter().fold(0_u64, |bits, &it| bits << 8 | it as u64)),
        |cells| {
            cells
                .iter()
                .enumerate()
                .filter(|it| *it.1 > 0)
                .map(|(at, side)| json!({"at": at, "side": side}))
                .collect()
        },
        |cells| {
            cells
                .iter()
                .enumerate()
                .filter(|it| *it.1 > 0)
                .map(|(at, side)| (format!("a{at}"), json!(side)))
                .collect()
        },
    ];
    let boards: Vec<Vec<usize>> =
        (0..729).map(|n| (0..6).map(|place| n / 3_usize.pow(place) % 3).collect()).collect();
    for shape in shapes {
        let network = network_of(boards.iter().map(|it| shape(it)));
        let mut all: Vec<_> = boards.iter().map(|it| inputs(&network, &shape(it))).collect();
        assert!(all.iter().all(|it| it.is_sorted()));
        all.sort();
        all.dedup();
        assert_eq!(all.len(), boards.len(), "{}", shape(&boards[500]));
        assert!(network.input_count() <= 48, "{}", shape(&boards[500]));
    }
}

#[test]
fn the_order_of_a_hand_does_not_matter_but_that_of_a_stack_does() {
    let hands = network_of([json!(["AS", "2H", "3H"]), json!(["2H"])]);
    assert_eq!(inputs(&hands, &json!(["3H", "AS"])), inputs(&hands, &json!(["AS", "3H"])));
    assert_eq!(inputs(&hands, &json!(["3H", "AS", "unseen"])).len(), 2);
    let stacks = network_of([json!([0, 1, 0]), json!([1, 0, 1, 1])]);
    assert_ne!(inputs(&stacks, &json!([0, 1])), inputs(&stacks, &json!([1, 0])));
}

#[test]
fn a_huge_state_keeps_its_commonest_inputs() {
    let state = |n: usize| json!({"turn": n % 2, "noise": (0..600).map(|it| (n + it) % 40).collect::<Vec<_>>()});
    let network = network_of((0..80).map(state));
    assert!(network.input_count() <= MAX_INPUTS);
    let other_turn = json!({"turn": 1, "noise": state(0)["noise"]});
    assert_ne!(inputs(&network, &state(0)), inputs(&network, &other_turn));
}

#[test]
fn a_value_is_that_of_plain_arithmetic_whatever_was_valued_before() {
    let mut random = Random::new(2);
    let boards: Vec<_> = (0..50).map(|_| random_board(&mut random)).collect();
    let network = network_of(boards.clone());
    let (first, second, head) = network.layers.parts();
    let width = network.layers.width;
    let mut running = Evaluator::new(network.clone());
    for board in &boards {
        running.inputs = inputs(&network, board);
        let values = running.values();
        assert_eq!(values, Evaluator::of(&network, board).values());

        let rows = || running.inputs.iter().map(|&it| usize::from(it) + 1).chain([0]);
        let unit = |n: usize| {
            rows().map(|row| first[row * width + n / BLOCK].0[n % BLOCK]).sum::<f32>().max(0.0)
        };
        let next = |to: usize| {
            (0..width * BLOCK).map(|n| unit(n) * second[n][to]).sum::<f32>() + head.second_bias[to]
        };
        let plain: f32 = (0..SECOND).map(|n| next(n).max(0.0) * head.output[2][n]).sum();
        assert!((values[2] - plain - head.output_bias[2]).abs() < 1e-5);
    }
}

#[test]
fn a_file_with_any_byte_changed_or_cut_off_is_refused() {
    let mut random = Random::new(3);
    let file = network_of((0..9).map(|_| random_board(&mut random))).to_bytes();
    assert_eq!(Network::from_bytes(&file).unwrap().to_bytes(), file);
    for at in (0..40).chain((0..60).map(|_| random.below(file.len()))).chain([file.len() - 1]) {
        let mut changed = file.clone();
        changed[at] ^= 1;
        assert!(
            Network::from_bytes(&changed).is_err() && Network::from_bytes(&file[..at]).is_err()
        );
    }
    let later = Network::from_bytes(b"minimaxd network 2\n").err().unwrap();
    assert_eq!(later, "it has format 2, and this release reads format 1");
}
