//! The NNUE: an accumulator for each side's perspective (its view), squared clipped ReLU (SCReLU), and
//! a middlegame and an endgame output.
//!
//! Its file holds rows of 16-bit weights: one for each input, and for
//! each output one for the mover's view and one for the other. A short row for each count of pressure
//! comes last. The kings are always there, so it needs no biases.

use std::array::from_fn;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};
use cozy_chess::Board;

use super::MIDDLEGAME;
use super::inputs::{INPUTS, Perspectives, Planes};
use super::kernels::{Kernels, View};
use super::pressure::{COUNTS, pressure_by};
use crate::learn;
use crate::search::Score;

/// The hidden units of one view.
pub const HIDDEN: usize = 256;
/// The first so many of them also take in the pressure on their side, which must be added afresh each time.
pub const PRESSED: usize = 32;
/// The long rows of weights.
pub const ROWS: usize = INPUTS + 4;
/// A count times its stored weight is shifted down by this many bits before it joins a unit's sum.
pub const PRESSURE_SHIFT: u32 = 3;
/// How 1 is stored in an input's row. A hidden unit is clipped to between 0 and 1, and squared.
pub const INPUT_ONE: i16 = 255;
/// How 1 is stored in an output's row. Those weights stay under 2, so a product with a unit fits in 16 bits.
pub const OUTPUT_ONE: i16 = 64;
/// What an output of 1 is worth in centipawns: the lead that multiplies the odds of winning by e.
pub const OUTPUT_CENTIPAWNS: Score = 190;

const FILE: &[u8] = include_bytes!("weights.bin");
const _: () = assert!(learn::weights::holds::<i16>(FILE, ROWS * HIDDEN + COUNTS * PRESSED));

pub(in crate::games::chess) static TUNED: LazyLock<Network> = LazyLock::new(|| Network::read(FILE));

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; HIDDEN]);

/// For each two counts and each unit, its two weights.
#[repr(align(64))]
pub(super) struct PressureWeights(pub [[[i8; 2]; PRESSED]; COUNTS / 2]);

/// A set of weights.
pub struct Network {
    inputs: Box<[Row; INPUTS]>,
    pressure: PressureWeights,
    /// By phase, the blend of the two outputs, for the mover's view and the other.
    outputs: [[Row; 2]; MIDDLEGAME as usize + 1],
    /// Tells this network's accumulators from another's.
    id: u64,
}

/// The accumulators of the last board that this thread evaluated with these perspectives. The next
/// board differs in a few squares, and integer updates are exact, so no result depends on the one
/// before.
#[derive(Clone, Copy)]
struct CachedAccumulators {
    id: u64,
    planes: Planes,
    accumulators: [Row; 2],
}

impl CachedAccumulators {
    const fn empty(id: u64) -> Self {
        Self { id, planes: Planes::EMPTY, accumulators: [Row([0; HIDDEN]); 2] }
    }
}

/// A thread's accumulators, a pair for each pair of views (a Finny table).
pub(super) struct AccumulatorCache(Vec<CachedAccumulators>);

impl AccumulatorCache {
    pub const EMPTY: Self = Self(Vec::new());
}

impl Network {
    /// The network in the bytes of a file.
    pub fn read(file: &[u8]) -> Self {
        static READ: AtomicU64 = AtomicU64::new(1);
        let mut inputs = bytemuck::zeroed_box::<[Row; INPUTS]>();
        let mut outputs = [[Row::zeroed(); 2]; 2];
        let mut pressure = [[0; PRESSED]; COUNTS];
        let rows = inputs.iter_mut().chain(outputs.as_flattened_mut());
        let all = rows.flat_map(|row| &mut row.0).chain(pressure.as_flattened_mut());
        assert!(learn::weights::read(file, all), "the weights fit the network");
        let pressure =
            from_fn(|pair| from_fn(|unit| from_fn(|which| pressure[2 * pair + which][unit] as i8)));
        let [early, late] = &outputs;
        let outputs = from_fn(|phase| from_fn(|view| blend(&early[view], &late[view], phase)));
        let pressure = PressureWeights(pressure);
        Self { inputs, pressure, outputs, id: READ.fetch_add(1, Relaxed) }
    }

    /// What the network adds to the mover's lead, in centipawns.
    #[inline(always)]
    pub(super) fn output(
        &self,
        kernels: impl Kernels,
        board: &Board,
        phase: i32,
        AccumulatorCache(cached): &mut AccumulatorCache,
    ) -> Score {
        let (planes, views) = (Planes::of(board), Perspectives::of(board));
        if cached.is_empty() {
            cached.resize(Perspectives::COUNT, CachedAccumulators::empty(0));
        }
        let cached = &mut cached[views.index()];
        if cached.id != self.id {
            *cached = CachedAccumulators::empty(self.id);
        }
        let changes = planes.changes(&cached.planes);
        let (mut removed, mut added) =
            (changes & cached.planes.occupied(), changes & board.occupied());
        // Incremental update. A move removes one input and adds another, so they are taken in pairs.
        while !(removed | added).is_empty() {
            let old = cached.planes.take(kernels, &mut removed, views);
            let new = planes.take(kernels, &mut added, views);
            for view in 0..2 {
                replace_input(
                    &mut cached.accumulators[view],
                    &self.inputs[old[view]],
                    &self.inputs[new[view]],
                );
            }
        }
        cached.planes = planes;

        let mover = board.side_to_move() as usize;
        let pressure = pressure_by(kernels, board, &planes);
        let view = |side: usize| View {
            accumulator: &cached.accumulators[side],
            counts: &pressure[side],
            output: &self.outputs[phase as usize][side ^ mover],
        };
        let one = i64::from(INPUT_ONE).pow(2) * i64::from(OUTPUT_ONE);
        let sum = kernels.weigh(&self.pressure, [view(0), view(1)]);
        (i64::from(sum) * i64::from(OUTPUT_CENTIPAWNS) / one) as Score
    }
}

fn blend(early: &Row, late: &Row, phase: usize) -> Row {
    let share = phase as f32 / MIDDLEGAME as f32;
    let mix = |early: f32, late: f32| (late + share * (early - late)).round() as i16;
    Row(from_fn(|unit| mix(early.0[unit].into(), late.0[unit].into())))
}

#[inline(always)]
fn replace_input(accumulator: &mut Row, old: &Row, new: &Row) {
    *accumulator = Row(from_fn(|unit| {
        accumulator.0[unit].wrapping_add(new.0[unit].wrapping_sub(old.0[unit]))
    }));
}
