//! The evaluation and the policy, both by the classes of the empty cells' patterns.
//!
//! The evaluation is a small NNUE. Each side has an accumulator, which is the sum of a row for each
//! cell. The mover's and the other's pass through a clipped ReLU and one hidden layer. The policy
//! rates a move by the two classes of its cell: what it makes, and what it takes from the other side.
//!
//! The file is [`Weights`], in 16-bit numbers.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use super::patterns::CLASSES;
use super::tactics::Danger;
use crate::learn::weights;
use crate::search::{Priority, Score};

/// The size of an accumulator.
pub const LANES: usize = 16;
/// The hidden units.
pub const HIDDEN: usize = 16;
/// How 1 is stored, in every weight.
pub const ONE: i32 = 1024;
/// A lane is clipped to between 0 and this many ones.
pub const MAX_ACTIVE: i32 = 4;
/// The lead that multiplies the odds of winning by e.
pub const LOGIT: Score = 100;
/// No estimate lies further from zero.
pub(super) const DECISIVE: Score = 15 * LOGIT;

const FILE: &[u8] = include_bytes!("weights.bin");

pub(super) static FITTED: LazyLock<Box<Network>> = LazyLock::new(|| Network::read(FILE));

/// Every weight: as the engine uses them, or in floating point while they are fitted.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Weights<T> {
    /// What a cell of each class adds to its side's accumulator. Idle cells add nothing, so the
    /// size of the board does not count.
    pub rows: [[T; LANES]; CLASSES],
    /// For the mover's accumulator, and the other's.
    pub lane_biases: [[T; LANES]; 2],
    /// What each hidden unit takes from those lanes.
    pub hidden: [[[T; LANES]; 2]; HIDDEN],
    /// For each hidden unit.
    pub hidden_biases: [T; HIDDEN],
    /// What each hidden unit adds to the logit of the mover's winning.
    pub output: [T; HIDDEN],
    /// What a class adds to the logit of a move: as the mover's, and as the other side's.
    pub policy: [[[T; 2]; CLASSES]; Danger::COUNT],
}

/// The weights that a position is judged by.
pub type Network = Weights<i16>;

pub(super) type Accumulator = wide::i16x16;

impl<T> Weights<T> {
    /// The weights that belong to no class.
    #[cfg(feature = "tools")]
    pub fn head(&mut self) -> impl Iterator<Item = &mut T> {
        self.fields().into_iter().skip(2).flatten()
    }

    /// All the weights, in the order of the file.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut T> {
        self.fields().into_iter().flatten()
    }

    fn fields(&mut self) -> [&mut [T]; 6] {
        [
            self.rows.as_flattened_mut(),
            self.policy.as_flattened_mut().as_flattened_mut(),
            self.lane_biases.as_flattened_mut(),
            self.hidden.as_flattened_mut().as_flattened_mut(),
            &mut self.hidden_biases,
            &mut self.output,
        ]
    }
}

impl Network {
    /// The network in a file.
    pub fn read(file: &[u8]) -> Box<Self> {
        let mut network: Box<Self> = bytemuck::zeroed_box();
        assert!(weights::read(file, network.numbers()), "the weights fit the network");
        network
    }

    /// Accounts for a cell that has gone from one class to another.
    #[inline(always)]
    pub(super) fn update(&self, accumulator: &mut Accumulator, [from, to]: [usize; 2]) {
        let row = |class: usize| Accumulator::from_array(self.rows[class]);
        *accumulator += row(to) - row(from);
    }

    /// The score for the side whose accumulator comes first.
    pub(super) fn evaluate(&self, accumulators: [&Accumulator; 2]) -> Score {
        let [own, other] = [0, 1].map(|side| {
            let lanes =
                accumulators[side].saturating_add(Accumulator::from_array(self.lane_biases[side]));
            lanes.max(Accumulator::ZERO).min(Accumulator::splat((MAX_ACTIVE * ONE) as i16))
        });
        let unit = |unit: usize| {
            let [for_own, for_other] = self.hidden[unit].map(Accumulator::from_array);
            let sum = (own.dot(for_own) + other.dot(for_other)).reduce_add();
            let sum = (sum >> ONE.ilog2()) + i32::from(self.hidden_biases[unit]);
            i64::from(sum.max(0)) * i64::from(self.output[unit])
        };
        let score = (0..HIDDEN).map(unit).sum::<i64>() * i64::from(LOGIT) / i64::from(ONE * ONE);
        score.clamp((-DECISIVE).into(), DECISIVE.into()) as Score
    }

    /// The logit of a move, in [`ONE`]s.
    #[inline(always)]
    pub(super) fn rate(&self, danger: Danger, [own, other]: [usize; 2]) -> Priority {
        let policy = &self.policy[danger as usize];
        Priority::from(policy[own][0]) + Priority::from(policy[other][1])
    }
}
