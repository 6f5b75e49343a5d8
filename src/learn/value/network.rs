//! A value network, what it was trained for, and its use in a search.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::inputs::Layout;
use super::survey::Survey;
use crate::input::is_same;
use crate::learn::layers::{BLOCK, Block, Layers, SECOND, Values};
use crate::learn::simd::vectorised;
use crate::search::general::Payoffs;
use crate::search::mcts::ESTIMATE_SCALE;
use crate::search::random::Random;

/// A network with many inputs gets fewer blocks, to keep within so many weights if it can.
const USUAL_WEIGHTS: usize = 240_000;
const WIDTHS: (usize, usize) = (2, 4);

#[derive(Clone)]
pub(crate) struct Network {
    pub about: About,
    pub(super) layers: Layers,
}

/// All that a network's file holds but its weights.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct About {
    pub rules: Value,
    /// A hash of some seeded games, as the network sees them.
    pub behaviour: u64,
    pub seed: u64,
    /// How many it has been through in training.
    pub positions: u64,
    /// The mean length of a random game.
    pub(super) plies: usize,
    /// Of the first layer, in blocks.
    pub(super) width: usize,
    shape: Shape,
    pub(super) outputs: Outputs,
    pub inputs: Layout,
}

/// What a network's outputs stand for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Outputs {
    pub sides: usize,
    /// Whether one output serves two sides.
    pub is_zero_sum: bool,
    /// What bounded payoffs add up to, if that never varies. Softmax then shares it out.
    pub sum: Option<f64>,
    /// Whether its values lie within ±1.
    pub is_bounded: bool,
    /// The payoff of a value of 0, and what a value of 1 adds to it.
    pub middle: f64,
    pub unit: f64,
}

impl Outputs {
    pub fn count(self) -> usize {
        if self.is_zero_sum { 1 } else { self.sides }
    }

    #[inline(always)]
    pub fn values(self, mut outputs: Values) -> Values {
        let own = &mut outputs[..self.count()];
        if let Some(sum) = self.sum {
            let most = own.iter().copied().fold(f32::MIN, f32::max);
            own.iter_mut().for_each(|output| *output = (*output - most).exp());
            // All that the sides' values have above -1.
            let total = (sum - self.sides as f64 * (self.middle - self.unit)) / self.unit;
            let scale = total as f32 / own.iter().sum::<f32>();
            own.iter_mut().for_each(|share| *share = self.bounded(scale * *share - 1.0));
        } else if self.is_bounded {
            own.iter_mut().for_each(|output| *output = output.tanh());
        }
        if self.is_zero_sum {
            outputs[1] = -outputs[0];
        }
        outputs
    }

    pub fn values_of(self, payoffs: Payoffs) -> Values {
        payoffs.map(|payoff| self.bounded(((payoff - self.middle) / self.unit) as f32))
    }

    /// The nearest that an output can come to `value`.
    #[inline(always)]
    pub fn bounded(self, value: f32) -> f32 {
        if self.is_bounded { value.clamp(-1.0, 1.0) } else { value }
    }
}

/// The fields of a state that never change, and the lengths that never do. They show a board that is
/// from other rules than its request names.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Shape {
    fields: Map<String, Value>,
    lengths: BTreeMap<String, usize>,
}

fn length(json: &Value) -> Option<usize> {
    json.as_array().map(Vec::len).or(json.as_str().map(|text| text.chars().count()))
}

impl Shape {
    pub fn of(state: &Value) -> Self {
        let fields = state.as_object().cloned().unwrap_or_default();
        let lengths = fields.iter().filter_map(|(name, it)| Some((name.clone(), length(it)?)));
        Self { lengths: lengths.filter(|&(_, len)| len > 0).collect(), fields }
    }

    pub fn narrow_to(&mut self, state: &Value) {
        self.fields.retain(|name, value| is_same(&state[name], value));
        self.lengths.retain(|name, len| length(&state[name]) == Some(*len));
    }

    fn fits(&self, state: &Value) -> bool {
        self.fields.iter().all(|(name, value)| is_same(&state[name], value))
            && self.lengths.iter().all(|(name, len)| length(&state[name]) == Some(*len))
    }
}

impl Network {
    /// One with random weights, unless no input would ever change.
    pub fn new(survey: &Survey, rules: Value, seed: u64) -> Option<Self> {
        let mut inputs = survey.layout();
        let count = Some(inputs.number_inputs()).filter(|&count| count > 0)?;
        let width = (USUAL_WEIGHTS / ((count + SECOND) * BLOCK)).clamp(WIDTHS.0, WIDTHS.1);
        let mut shape = survey.shape.clone()?;
        // Any other field may just be one that random play never changes.
        let is_rule = |value: &Value| {
            value.as_f64() > Some(1.0)
                && rules.as_object().is_some_and(|all| all.values().any(|it| is_same(it, value)))
        };
        shape.fields.retain(|name, value| rules.get(name).is_some() || is_rule(value));
        let about = About {
            rules,
            behaviour: 0,
            seed,
            positions: 0,
            plies: survey.states / survey.games.max(1),
            width,
            shape,
            outputs: survey.outputs(),
            inputs,
        };
        Some(Self { about, layers: Layers::random(count, width, &mut Random::new(seed)) })
    }

    /// Whether `state` could be one from the rules that it was trained under.
    pub fn suits(&self, state: &Value) -> bool {
        self.about.shape.fits(state)
    }

    pub fn input_count(&self) -> usize {
        self.layers.parts().0.len() / self.layers.width - 1
    }
}

/// Values positions one after another. Neighbours differ in few inputs, so it works from the last one.
pub(crate) struct Evaluator {
    pub network: Arc<Network>,
    /// Those of the position to value, in rising order.
    pub inputs: Vec<u16>,
    last: Vec<u16>,
    sums: Vec<Block>,
    changes: [Vec<u16>; 2],
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        let (inputs, last, changes) = Default::default();
        Self { sums: network.layers.bias().to_vec(), network, inputs, last, changes }
    }

    /// One that is ready to value a `state`.
    pub fn of(network: &Arc<Network>, state: &Value) -> Self {
        let mut evaluator = Self::new(network.clone());
        network.about.inputs.read_value(state, &mut evaluator.inputs);
        evaluator
    }

    /// What each side may expect.
    pub fn payoffs(&mut self) -> Payoffs {
        let Outputs { sides, middle, unit, .. } = self.network.about.outputs;
        let values = self.values();
        std::array::from_fn(|side| {
            if side < sides { middle + unit * f64::from(values[side]) } else { 0.0 }
        })
    }

    /// The estimate for the first side of a game that is simply won, drawn or lost.
    pub fn score(&mut self) -> f64 {
        ESTIMATE_SCALE * f64::from(self.outputs()[0])
    }

    pub(super) fn values(&mut self) -> Values {
        self.network.about.outputs.values(self.outputs())
    }

    fn outputs(&mut self) -> Values {
        self.list_changes();
        let Self { network, sums, changes: [on, off], .. } = self;
        let outputs = vectorised(
            #[inline(always)]
            || {
                network.layers.update(sums, on, off);
                network.layers.forward(sums, network.about.outputs.count()).outputs
            },
        );
        self.last.clone_from(&self.inputs);
        outputs
    }

    fn list_changes(&mut self) {
        let Self { inputs, last, changes: [on, off], .. } = self;
        on.clear();
        off.clear();
        let (mut new, mut old) = (&inputs[..], &last[..]);
        while let ([a, later_new @ ..], [b, later_old @ ..]) = (new, old) {
            match a.cmp(b) {
                Ordering::Equal => (new, old) = (later_new, later_old),
                Ordering::Less => {
                    on.push(*a);
                    new = later_new;
                }
                Ordering::Greater => {
                    off.push(*b);
                    old = later_old;
                }
            }
        }
        on.extend(new);
        off.extend(old);
    }
}
