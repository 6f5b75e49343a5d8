//! Shares a review's time out: a quick survey of every move, and then longer looks at those in doubt.

use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::examine::Examiner;
use super::grading::{mistakes_between, mistakes_lost};
use super::neighbours::{is_same_side, share_proofs};
use super::verdict::Verdict;
use crate::engine::Turn;
use crate::input::InputError;
use crate::search::Searcher;
use crate::search::sort::sort_by;

/// The part of the time that the survey gets.
const SURVEY_SHARE: f64 = 0.25;
/// A later pass takes one move in this many, but no fewer than `LEAST_REVISITED`.
const REVISITED_ONE_IN: usize = 3;
const LEAST_REVISITED: usize = 6;
/// A move is looked at again only with this many times the time that it had.
const LEAST_GAIN: f64 = 1.5;
/// This many turns are searched on one table, last first, so that each finds what follows it there.
const RUN_LENGTH: usize = 12;
/// Several threads get shorter runs, so that they finish together.
const RUNS_PER_THREAD: usize = 2;

/// A verdict on each turn, and the nodes that they all took.
pub(super) fn examine_all(
    searcher: &mut Searcher,
    examiner: &Examiner,
    turns: &[&Turn],
) -> Result<(Vec<Verdict>, u64), InputError> {
    let mut verdicts = Vec::new();
    let mut nodes = 0;
    let mut chosen: Vec<_> = (0..turns.len()).collect();
    while !chosen.is_empty() {
        let is_survey = verdicts.is_empty();
        let share = if is_survey && !examiner.is_counted() { SURVEY_SHARE } else { 1.0 };
        let pass = Pass {
            examiner,
            turns,
            known: &verdicts,
            started: Instant::now(),
            time: time_left(examiner).mul_f64(share),
            waiting: (chosen.len() as isize).into(),
            running: 0.into(),
        };
        for (index, (verdict, spent)) in chosen.iter().zip(pass.run(searcher, &chosen)?) {
            nodes += spent;
            match verdicts.get_mut(*index) {
                None => verdicts.push(verdict),
                Some(known) if verdict.firmness() >= known.firmness() => *known = verdict,
                Some(known) => known.slot = verdict.slot,
            }
        }
        if !examiner.is_counted() {
            share_proofs(turns, &mut verdicts);
        }
        chosen = most_doubtful(examiner, turns, &verdicts, searcher.threads());
    }
    Ok((verdicts, nodes))
}

fn time_left(examiner: &Examiner) -> Duration {
    let left = |end: Instant| end.saturating_duration_since(Instant::now());
    examiner.plan.limits.deadline.map_or(Duration::from_secs(u32::MAX.into()), left)
}

/// One look at each of some turns.
struct Pass<'a> {
    examiner: &'a Examiner<'a>,
    turns: &'a [&'a Turn],
    /// Empty in the survey.
    known: &'a [Verdict],
    started: Instant,
    time: Duration,
    /// The turns that have yet to be given their time.
    waiting: AtomicIsize,
    /// The runs under way, each on its own thread.
    running: AtomicIsize,
}

/// Verdicts in the game's order, each with its nodes.
type Examined = Result<Vec<(Verdict, u64)>, InputError>;

impl Pass<'_> {
    /// It works from the end, where searches finish early and so leave their time to harder positions.
    /// No run depends on another.
    fn run(&self, searcher: &mut Searcher, indices: &[usize]) -> Examined {
        let length = match searcher.thread_limit() {
            1 => RUN_LENGTH,
            _ if self.examiner.is_counted() => 1,
            threads => indices.len().div_ceil(RUNS_PER_THREAD * threads).min(RUN_LENGTH),
        };
        let runs: Vec<_> = indices.rchunks(length).collect();
        let examined = searcher.share_out(&runs, |searcher, run| {
            self.running.fetch_add(1, Relaxed);
            let examined = self.examine_run(searcher, run);
            self.running.fetch_sub(1, Relaxed);
            examined
        });
        let examined = examined.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(examined.into_iter().rev().flatten().collect())
    }

    fn examine_run(&self, searcher: &mut Searcher, run: &[usize]) -> Examined {
        let examine = |searcher: &mut Searcher| {
            let examined = run.iter().rev().map(|&index| self.examine(searcher, index));
            Ok(examined.collect::<Result<Vec<_>, InputError>>()?.into_iter().rev().collect())
        };
        // Going backwards the history only shrinks, so a stored proof stays true. Past an unclaimed
        // draw the history is dropped, and that no longer holds.
        let may_share = !self.examiner.is_counted()
            && self.examiner.profile.shares_values()
            && run.iter().all(|&index| !self.turns[index].before.is_over());
        if may_share { searcher.sharing_table(examine) } else { examine(searcher) }
    }

    fn examine(&self, searcher: &mut Searcher, index: usize) -> Result<(Verdict, u64), InputError> {
        let known = self.known.get(index);
        let last_call = self.examiner.last_call;
        let waiting = self.waiting.fetch_sub(1, Relaxed).max(1);
        // A search of a few nodes has no checkpoint, and a game may need thousands of those.
        if searcher.pause(last_call).is_err() {
            // A later look can be done without, but a review that was cancelled has no result.
            let kept = known.filter(|_| time_left(self.examiner).is_zero());
            return kept.map(|kept| (kept.clone(), 0)).ok_or_else(InputError::interrupted);
        }
        let turns_each = (waiting as f64 / self.running.load(Relaxed) as f64).ceil();
        let slot = self.time.saturating_sub(self.started.elapsed()).div_f64(turns_each);
        self.examiner.examine(searcher, self.turns[index], known, slot)
    }
}

/// The turns that the time left is best spent on, in the game's order.
fn most_doubtful(
    examiner: &Examiner,
    turns: &[&Turn],
    verdicts: &[Verdict],
    threads: usize,
) -> Vec<usize> {
    let doubts = (0..turns.len()).map(|index| (index, doubt(examiner, turns, verdicts, index)));
    let mut open: Vec<_> = doubts.filter(|&(_, doubt)| doubt > 0.0).collect();
    let count = (turns.len() / REVISITED_ONE_IN).max(LEAST_REVISITED).min(open.len());
    let slot = time_left(examiner).div_f64(count.div_ceil(threads).max(1) as f64);
    open.retain(|&(index, _)| slot > verdicts[index].slot.mul_f64(LEAST_GAIN));
    sort_by(&mut open, |a, b| b.1.total_cmp(&a.1));
    let mut chosen: Vec<_> = open.into_iter().take(count).map(|(index, _)| index).collect();
    chosen.sort_unstable();
    chosen
}

/// How likely a longer look is to change a grade: 0 where it cannot, and 1 or more where it well may.
fn doubt(examiner: &Examiner, turns: &[&Turn], verdicts: &[Verdict], index: usize) -> f64 {
    // In mistakes: how far off any estimate may be, and a loss too small to tell from none.
    const ERROR: f64 = 0.3;
    const NOISE: f64 = 0.15;
    let verdict = &verdicts[index];
    let profile = examiner.profile;
    let Verdict { best, played, .. } = verdict;
    if examiner.is_counted() {
        return f64::from(verdict.was_cut_short);
    }
    match (best.is_proven, played.is_proven) {
        _ if verdict.is_exact() => return 0.0,
        // Only the distances are open.
        (true, true) => return 0.01,
        (false, false) => {}
        _ => return 2.0,
    }
    // The next position's search saw a ply further, so a quarrel with it shows an unsettled score.
    let next = verdicts.get(index + 1).zip(is_same_side(turns, index));
    let swing = next.map_or(0.0, |(next, same_side)| {
        mistakes_between(played, &next.best.shifted(1, same_side), profile).abs()
    });
    let from_a_mistake =
        ((mistakes_lost(best, played, profile) + NOISE) / (1.0 + NOISE)).ln().abs();
    let is_shallow = verdict.reach() < profile.trusted_depth;
    f64::from(is_shallow) + (ERROR + swing) / (ERROR + swing + from_a_mistake)
}
