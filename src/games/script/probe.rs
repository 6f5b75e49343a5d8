//! Plays a little of a script as it loads, to learn what it does not declare.

use std::collections::HashSet;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rquickjs::Value as JsValue;

use super::console::IS_MUTED;
use super::fault::Called;
use super::interpreter::{Interpreter, SMALL_HEAP};
use super::rules::{Hook, Rules};
use super::source::Source;
use crate::games::Setup;
use crate::search::random::Random;

/// It plays for no longer, and one call may then take its second.
const TIME: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_millis(2200);
const STACK_BYTES: usize = 8 << 20;
/// It plays at least so many plies, and with no estimate until a game has ended.
const PLIES: usize = 200;
const COST_PLIES: [usize; 3] = [4, 32, PLIES];
/// A built-in function is one step, however much it copies. So each new array or object of a state counts too.
const STEPS_A_COPY: u64 = 60;
/// It compares the lists of moves of so many plies. With few moves a turn, RAVE adds little but its bias.
const LISTED_PLIES: usize = 20;
const MANY_MOVES: usize = 12;

/// What a game was seen to do.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    /// Whether its results are arrays.
    pub has_payoffs: bool,
    /// The median size of its estimates, leaving out those of 0.
    pub typical_estimate: Option<f64>,
    pub estimate_use: EstimateUse,
    /// Whether there are many moves, most of which are still legal on the side's next turn.
    pub has_lasting_moves: bool,
    /// The work that its functions do for a position.
    pub steps_a_ply: u64,
}

/// What is made of `evaluate`. Only `check` changes that, to try it out.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum EstimateUse {
    #[default]
    AsGiven,
    Reversed,
    Ignored,
}

/// A fault here is left for a request or for `check` to report. It runs on a thread of its own, since a
/// call may be stuck in a built-in function.
pub(super) fn habits(source: &Arc<Source>, defaults: String, sides: usize) -> Habits {
    let (sender, found) = mpsc::channel();
    let source = source.clone();
    let probe = move || {
        IS_MUTED.set(true);
        sender.send(
            Interpreter::once(&source, SMALL_HEAP, |rules| play(rules, &defaults, sides))
                .unwrap_or_default(),
        )
    };
    let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(probe);
    started.ok().and_then(|_| found.recv_timeout(PATIENCE).ok()).unwrap_or_default()
}

fn play(rules: &Rules, defaults: &str, sides: usize) -> Called<Habits> {
    let began = Instant::now();
    let mut random = Random::new(0);
    let first = rules.call(Hook::Start, &rules.parse(defaults)?, None)?;
    let steps_before = rules.steps();
    let mut habits = Habits::default();
    let mut state = first.clone();
    let mut sizes = Vec::new();
    let mut lists = Vec::new();
    let mut has_ended = false;
    let mut copies = 0;
    for ply in (1..=Setup::MAX_MOVES).take_while(|_| began.elapsed() < TIME) {
        // Counted at fixed plies, so that the time limit seldom changes it.
        if COST_PLIES.contains(&ply) {
            habits.steps_a_ply =
                (rules.steps() - steps_before + STEPS_A_COPY * copies) / ply as u64;
        }
        let result = rules.call(Hook::Result, &state, None)?;
        let is_over = !result.is_null() && !result.is_undefined();
        let value = if is_over { result } else { rules.call(Hook::Evaluate, &state, None)? };
        habits.has_payoffs |= value.is_array();
        has_ended |= is_over;
        if ply >= PLIES && (has_ended || !value.is_undefined()) {
            break;
        }
        if is_over {
            state = first.clone();
            continue;
        }
        sizes.extend(value.as_number().map(f64::abs).filter(|size| size.is_normal()));
        if ply <= LISTED_PLIES && !has_ended {
            let (_, moves) = rules.choice(&state, sides)?;
            let ids =
                moves.iter().map(|(legal, _)| Ok(rules.fingerprint(Hook::Moves, &state, legal)?.0));
            lists.push(ids.collect::<Called<HashSet<_>>>()?);
        }
        let (child, _) =
            rules.play_audited(&state, &rules.random_move(&state, sides, &mut random)?)?;
        if ply <= PLIES {
            let [old, new] = [&state, &child]
                .map(|it| rules.time(None, || Ok(containers(it))).unwrap_or_default());
            copies += new.iter().filter(|it| !old.contains(it)).count() as u64;
        }
        state = child;
    }
    sizes.sort_by(f64::total_cmp);
    habits.typical_estimate = sizes.get(sizes.len() / 2).copied();
    let pairs = || lists.iter().zip(lists.iter().skip(2));
    let listed: usize = pairs().map(|(now, _)| now.len()).sum();
    let kept: usize = pairs().map(|(now, next)| now.intersection(next).count()).sum();
    habits.has_lasting_moves = listed > MANY_MOVES * pairs().count() && 4 * kept > 3 * listed;
    Ok(habits)
}

/// The arrays and objects that a value is made of.
fn containers<'js>(value: &JsValue<'js>) -> HashSet<JsValue<'js>> {
    let mut found = HashSet::new();
    let mut waiting = vec![value.clone()];
    while let Some(value) = waiting.pop() {
        if let Some(object) = value.as_object().filter(|_| found.insert(value.clone())) {
            waiting.extend(object.values::<JsValue>().flatten());
        }
    }
    found
}
