//! The tuned search for any game with luck: expectiminimax that deepens, with a transposition table,
//! and with alpha-beta between one move of luck and the next.

use super::mcts::{self, Progress, WithLuck};
use super::plan::{Algorithm, Plan};
use super::portfolio::solve_or_sample;
use super::textbook::{self, Expectiminimax};
use super::tt::{TtEntry, TtKind};
use super::{
    Bounds, Key, Line, MAX_DEPTH, Outcome, Report, Score, Searcher, Stochastic, Stop, StoppedBy,
};
use crate::search::sort::sort_by_key;

/// A playout that lasts this long is scored by the estimate.
const PLAYOUT_PLIES: u32 = 500;
/// The depth of a TT entry that rests on no estimate.
const PROVEN: u8 = u8::MAX;

/// What a position is worth to its mover.
#[derive(Clone, Copy)]
struct Expectation {
    mean: f64,
    /// Whether it rests on no estimate.
    exact: bool,
    /// The ways that best play can end, as a set of `WIN`, `DRAW` and `LOSS`.
    ends: u8,
}

impl Expectation {
    const WIN: u8 = 1;
    const DRAW: u8 = 2;
    const LOSS: u8 = 4;
    const ANY_END: u8 = 7;

    fn result(mean: f64) -> Self {
        let ends = if mean > 0.0 {
            Self::WIN
        } else if mean < 0.0 {
            Self::LOSS
        } else {
            Self::DRAW
        };
        Self { mean, exact: true, ends }
    }

    fn estimate(mean: f64) -> Self {
        Self { mean, exact: false, ends: Self::ANY_END }
    }

    fn flipped(self) -> Self {
        Self { mean: -self.mean, ends: self.ends.reverse_bits() >> 5, ..self }
    }

    /// A TT entry has 48 bits for a value: 3 for the ends, and the mean's first 45, which hold ten digits.
    fn packed(self, depth: u32) -> TtEntry {
        let bits = self.mean.to_bits() >> 19 << 3 | u64::from(self.ends);
        let [lower, upper] = [32, 16].map(|shift| Score::from((bits >> shift) as i16));
        let effort = if self.exact { PROVEN } else { depth as u8 };
        TtEntry { bounds: Bounds { lower, upper }, best: bits as u16, effort }
    }

    fn unpacked(TtEntry { bounds, best, effort }: TtEntry) -> Self {
        let words = [bounds.lower as u16, bounds.upper as u16, best];
        let bits = words.into_iter().fold(0, |bits, word| bits << 16 | u64::from(word));
        let mean = f64::from_bits(bits >> 3 << 19);
        let ends = bits as u8 & Self::ANY_END;
        Self { mean, exact: effort == PROVEN, ends }
    }
}

/// Runs the search that `plan` names, from a position where a player is to move. Without an estimate,
/// `auto` solves the game or else makes playouts.
pub(crate) fn planned<G: Stochastic>(
    searcher: &mut Searcher,
    root: &G,
    plan: Plan<G::Move>,
    has_estimate: bool,
    progress: Progress<G::Move>,
) -> Report<G::Move, f64> {
    let model =
        WithLuck { max_result: root.max_result(), steps: 1.0, playout_plies: PLAYOUT_PLIES };
    match plan.algorithm {
        Algorithm::Mcts => mcts::sample(searcher, (root, &[]), model, plan, progress),
        Algorithm::Auto if has_estimate => expectimax(searcher, root, plan, progress),
        Algorithm::Auto => {
            let solve = |searcher: &mut _, limits| {
                expectimax(searcher, root, Plan { limits, ..plan }, None)
            };
            solve_or_sample(searcher, (root, &[]), model, plan, solve, progress)
        }
        // An expected result says nothing of who wins, unless the game ends there.
        _ => textbook::lines(searcher, root, Expectiminimax, plan).map(|line| Line {
            outcome: line.outcome.filter(|_| root.play(line.first).final_value().is_some()),
            ..line.rescored(rounded)
        }),
    }
}

/// Any limits give a legal move.
fn expectimax<G: Stochastic>(
    searcher: &mut Searcher,
    position: &G,
    plan: Plan<G::Move>,
    mut progress: Progress<G::Move>,
) -> Report<G::Move, f64> {
    searcher.begin(plan.limits);
    searcher.allow_helpers(Algorithm::Auto);
    let unsearched = Expectation::estimate(position.estimate());
    let mut moves: Vec<_> = plan.allowed(position.legal_moves()).enumerate().collect();
    // Equals keep this order.
    let salt = position.key().map_or(0, Key::lock);
    sort_by_key(&mut moves, |&(nth, _)| plan.lot(salt, nth));
    let mut moves: Vec<_> = moves.into_iter().map(|(_, legal)| (legal, unsearched)).collect();
    let last_depth = plan.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    let mut depth = 0;
    let report = |moves: &[_], searcher: &Searcher, depth, stopped_by| {
        let may_be_exact = plan.lines > 1 || stopped_by == StoppedBy::Solved;
        let lines = moves.iter().take(plan.lines).map(|&it| line(position, it, may_be_exact));
        Report::of(searcher, lines.collect(), depth, stopped_by)
    };
    let stopped_by = loop {
        match deepen(searcher, position, &moves, plan.lines, depth) {
            Ok(deeper) => (moves, depth) = (deeper, depth + 1),
            Err(stop) => break stop.into(),
        }
        if let Some(progress) = &mut progress {
            progress(report(&moves, searcher, depth, StoppedBy::Depth));
        }
        let is_unbeatable = |(_, it): &(_, Expectation)| it.exact && is_greatest(position, *it);
        if moves.iter().all(|(_, value)| value.exact)
            || moves.iter().take(plan.lines).all(is_unbeatable)
        {
            break StoppedBy::Solved;
        }
        if depth == last_depth {
            break StoppedBy::Depth;
        }
    };
    searcher.stop_helpers();
    report(&moves, searcher, depth, stopped_by)
}

/// Values and ranks the root's `moves` by the `replies` plies after each. Past the first `lines`, a
/// value may be only an upper bound.
fn deepen<G: Stochastic>(
    searcher: &mut Searcher,
    position: &G,
    moves: &[(G::Move, Expectation)],
    lines: usize,
    replies: u32,
) -> Result<Vec<(G::Move, Expectation)>, Stop> {
    searcher.visit()?;
    let mut ranked: Vec<(G::Move, Expectation)> = Vec::new();
    for &(chosen, _) in moves {
        let alpha = ranked.get(lines - 1).map_or(f64::NEG_INFINITY, |(_, last)| last.mean);
        let value = value_of_move(searcher, position, chosen, replies, (alpha, f64::INFINITY))?;
        let place = ranked.partition_point(|(_, other)| other.mean >= value.mean);
        ranked.insert(place, (chosen, value));
    }
    Ok(ranked)
}

fn line<G: Stochastic>(
    position: &G,
    (chosen, Expectation { mean, exact, ends }): (G::Move, Expectation),
    may_be_exact: bool,
) -> Line<G::Move, f64> {
    // An exact mean proves a result only if luck cannot change it.
    let exact = exact && may_be_exact;
    let outcome = (exact && ends.is_power_of_two()).then(|| Outcome::of(mean, position.to_move()));
    Line { outcome, ..Line::new(chosen, rounded(mean), exact) }
}

/// Without the last digits, where sums of probabilities go astray.
fn rounded(mean: f64) -> f64 {
    (mean * 1e8).round() / 1e8
}

fn is_greatest<G: Stochastic>(position: &G, value: Expectation) -> bool {
    value.mean >= position.max_result().into()
}

fn value_of_move<G: Stochastic>(
    searcher: &mut Searcher,
    position: &G,
    chosen: G::Move,
    depth: u32,
    (alpha, beta): (f64, f64),
) -> Result<Expectation, Stop> {
    let child = position.play(chosen);
    if child.to_move() == position.to_move() {
        value(searcher, &child, depth, (alpha, beta))
    } else {
        value(searcher, &child, depth, (-beta, -alpha)).map(Expectation::flipped)
    }
}

/// Fail-soft. A position with a key is searched in full, so that the TT holds values and no bounds.
fn value<G: Stochastic>(
    searcher: &mut Searcher,
    position: &G,
    depth: u32,
    window: (f64, f64),
) -> Result<Expectation, Stop> {
    searcher.visit()?;
    if let Some(result) = position.final_value() {
        return Ok(Expectation::result(result));
    }
    if depth == 0 {
        return Ok(Expectation::estimate(position.estimate()));
    }
    let Some(key) = position.key() else { return expand(searcher, position, depth, window) };
    searcher.make_room()?;
    let stored = searcher.table.probe(key, TtKind::Pvs);
    if let Some(stored) = stored.filter(|stored| u32::from(stored.effort) >= depth) {
        return Ok(Expectation::unpacked(stored));
    }
    let entry = expand(searcher, position, depth, FULL_WINDOW)?.packed(depth);
    searcher.table.store(key, TtKind::Pvs, entry);
    Ok(Expectation::unpacked(entry))
}

const FULL_WINDOW: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

fn expand<G: Stochastic>(
    searcher: &mut Searcher,
    position: &G,
    depth: u32,
    (alpha, beta): (f64, f64),
) -> Result<Expectation, Stop> {
    if position.is_chance() {
        return average(searcher, position, depth);
    }
    let mut best = Expectation::estimate(f64::NEG_INFINITY);
    let mut exact = true;
    for chosen in position.legal_moves() {
        let window = (alpha.max(best.mean), beta);
        let value = value_of_move(searcher, position, chosen, depth - 1, window)?;
        if value.mean >= beta || is_greatest(position, value) {
            // A cutoff rests on one move alone.
            return Ok(value);
        }
        exact &= value.exact;
        best = if value.mean > best.mean { value } else { best };
    }
    Ok(Expectation { exact, ..best })
}

fn average<G: Stochastic>(
    searcher: &mut Searcher,
    position: &G,
    depth: u32,
) -> Result<Expectation, Stop> {
    let mut sum = Expectation { mean: 0.0, exact: true, ends: 0 };
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    // Each thread starts at another outcome, and finds the others' values in the table.
    let mut outcomes: Vec<_> = position.legal_moves().collect();
    let offset = searcher.offset_in(outcomes.len());
    outcomes.rotate_left(offset);
    for outcome in outcomes {
        let value = value_of_move(searcher, position, outcome, depth - 1, FULL_WINDOW)?;
        sum.mean += position.probability(outcome) * value.mean;
        (sum.exact, sum.ends) = (sum.exact && value.exact, sum.ends | value.ends);
        (least, most) = (least.min(value.mean), most.max(value.mean));
    }
    // Six sixths of a sure win must come to a sure win.
    Ok(Expectation { mean: sum.mean.max(least).min(most), ..sum })
}
