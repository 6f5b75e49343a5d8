//! The searches of one turn: for the best move, and then for the move played, at the same depth.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::verdict::{Fate, Valued, Verdict};
use crate::engine::Turn;
use crate::games::Profile;
use crate::games::state::{Found, Phase, State};
use crate::input::InputError;
use crate::search::plan::Plan;
use crate::search::{Limits, Searcher, StoppedBy};

/// A grade means nothing until the reply has been seen, so no clock or node budget stops a search sooner.
const LEAST_DEPTH: u32 = 2;
/// The part of a turn's time that goes to finding the best move. One move alone is quicker to value.
const BEST_MOVE_SHARE: f64 = 0.65;
/// With playouts, the parts of a turn's time by which the best move is found and the move played is
/// valued. The rest goes to valuing the best move alone.
const SAMPLED_SHARES: [f64; 2] = [0.4, 0.7];

/// What all the turns of a review are searched with.
pub(super) struct Examiner<'a> {
    pub profile: &'a Profile,
    pub makes_playouts: bool,
    /// Its deadline is the whole review's.
    pub plan: Plan<'a, Value>,
    /// When even the least depth must be given up.
    pub last_call: Option<Instant>,
}

impl Examiner<'_> {
    /// Whether each search is limited by a count. It must then be the very search that a hint makes,
    /// and so takes nothing from the others.
    pub fn is_counted(&self) -> bool {
        self.plan.limits.depth.is_some() || self.plan.limits.nodes.is_some()
    }

    /// A verdict on `turn` within `slot`, and the nodes that it took. What is `known` from an earlier
    /// look is not proven again.
    pub fn examine(
        &self,
        searcher: &mut Searcher,
        turn: &Turn,
        known: Option<&Verdict>,
        slot: Duration,
    ) -> Result<(Verdict, u64), InputError> {
        let mut probe = Probe {
            examiner: self,
            searcher,
            started: Instant::now(),
            slot,
            is_first_look: known.is_none(),
            nodes: 0,
            was_cut_short: false,
        };
        let unclaimed = turn.before.is_over().then(|| turn.before.state.playing_on());
        let state = unclaimed.as_deref().unwrap_or(turn.before.state.as_ref());
        let (mut best, played) = probe.compare(state, &turn.played, known)?;
        let mut hinted = None;
        if best.playouts.is_some() && best.first != played.first {
            let resampled = probe.resample(state, &best, &played)?;
            hinted = Some(std::mem::replace(&mut best, resampled)).filter(|_| self.is_counted());
        }
        // A loss may have been proven in hindsight, so the engine's move must pass the same test.
        let is_uneven = known.is_some() && played.fate == Some(Fate::Loss) && !best.is_proven;
        let may_look_ahead = !self.is_counted() && self.profile.shares_values();
        let refuted = if is_uneven && may_look_ahead { probe.refute(state, &best)? } else { None };
        refuted.iter().for_each(|refuted| best.clone_from(refuted));
        let (is_refuted, Probe { nodes, was_cut_short, .. }) = (refuted.is_some(), probe);
        Ok((Verdict { best, played, hinted, is_refuted, was_cut_short, slot }, nodes))
    }
}

struct Probe<'a> {
    examiner: &'a Examiner<'a>,
    searcher: &'a mut Searcher,
    started: Instant,
    slot: Duration,
    is_first_look: bool,
    nodes: u64,
    was_cut_short: bool,
}

impl Probe<'_> {
    /// The best move and the one `played`.
    fn compare(
        &mut self,
        state: &dyn State,
        played: &Value,
        known: Option<&Verdict>,
    ) -> Result<(Valued, Valued), InputError> {
        let known_best = known.filter(|known| !known.is_refuted).map(|known| &known.best);
        let [best_share, played_share] =
            if self.examiner.makes_playouts { SAMPLED_SHARES } else { [BEST_MOVE_SHARE, 1.0] };
        let mut by_depth = match known_best.filter(|best| best.exact) {
            Some(best) => vec![best.clone()],
            None => self.deepen(state, None, self.limits(best_share))?,
        };
        let Some(mut best) = by_depth.pop() else {
            return Ok((Valued::drawn(played.clone()), Valued::drawn(played.clone())));
        };
        known_best.into_iter().for_each(|known| best.learn(known));

        let known_own = known.map(|known| &known.played);
        let suffices = |own: &&Valued| own.exact || (own.is_proven && !best.is_proven);
        let found = if let Some(own) = known_own.filter(suffices) {
            Some(own.clone())
        } else if best.first == *played {
            None
        } else {
            // Estimates compare only at one depth. A proof is matched by the solver, which needs no limit.
            let limits = if best.is_proven {
                self.limits(1.0)
            } else {
                self.limits(played_share).depth(best.depth.max(1))
            };
            self.deepen(state, Some(played), limits)?.pop()
        };
        let mut own = found.unwrap_or_else(|| best.clone());
        known_own.into_iter().for_each(|known| own.learn(known));
        let compares_by_depth = !best.is_proven && best.playouts.is_none();
        if !self.examiner.is_counted() && compares_by_depth && own.reach() < best.depth {
            best = by_depth.into_iter().rfind(|earlier| earlier.depth <= own.depth).unwrap_or(best);
        }
        Ok((best, own))
    }

    /// `best` as a search of it alone finds it. It was chosen for its playouts' luck as well as its
    /// merit, so only fresh playouts compare fairly with those of the move `played`.
    fn resample(
        &mut self,
        state: &dyn State,
        best: &Valued,
        played: &Valued,
    ) -> Result<Valued, InputError> {
        let depth = if played.is_proven { best.depth } else { played.depth };
        let limits = self.limits(1.0).depth(depth.max(1));
        Ok(self.deepen(state, Some(&best.first), limits)?.pop().unwrap_or_else(|| best.clone()))
    }

    /// The loss that `chosen` leads to, if a search of the position after it proves one.
    fn refute(&mut self, state: &dyn State, chosen: &Valued) -> Result<Option<Valued>, InputError> {
        let mut after = state.duplicate();
        if after.play(&chosen.first).is_err() || after.phase() != Phase::Decision {
            return Ok(None);
        }
        let same_side = after.mover() == state.mover();
        let answer = self.deepen(after.as_ref(), None, self.limits(1.0))?.pop();
        let worth = answer.map(|answer| answer.backed_up(&chosen.first, same_side));
        let loss = worth.filter(|worth| worth.is_proven && worth.fate == Some(Fate::Loss));
        Ok(loss.map(|loss| Valued { exact: false, ..loss }))
    }

    /// The review's limits, ending after a `fraction` of this turn's time.
    fn limits(&self, fraction: f64) -> Limits {
        let deadline = self.started.checked_add(self.slot.mul_f64(fraction));
        Limits { deadline, ..self.examiner.plan.limits }
    }

    /// The best move or the `only` one, as each depth found it. There is none if nobody can win any more.
    fn deepen(
        &mut self,
        state: &dyn State,
        only: Option<&Value>,
        limits: Limits,
    ) -> Result<Vec<Valued>, InputError> {
        let Examiner { profile, plan, last_call, .. } = *self.examiner;
        let best_of = |found: Found| {
            let has_playouts = found.playouts.is_some();
            let line = found.lines.into_iter().next()?;
            Some(Valued::new(line, found.depth, has_playouts, state, profile))
        };
        let only = only.map_or(&[][..], std::slice::from_ref);
        let least_depth = limits.depth.unwrap_or(LEAST_DEPTH).min(LEAST_DEPTH);
        let least = Limits { deadline: last_call, depth: Some(least_depth), nodes: None };
        for limits in [limits, least] {
            let mut by_depth = Vec::new();
            let mut record = |found| by_depth.extend(best_of(found));
            let found =
                state.search(self.searcher, Plan { limits, only, ..plan }, Some(&mut record))?;
            self.nodes += found.nodes;
            self.was_cut_short |= found.stopped_by == StoppedBy::Time;
            let was_stopped = matches!(found.stopped_by, StoppedBy::Time | StoppedBy::Nodes);
            if was_stopped && found.depth < least_depth && self.is_first_look {
                continue;
            }
            let may_be_deeper = was_stopped && found.playouts.is_none();
            let Some(mut last) = best_of(found) else { return Ok(Vec::new()) };
            // Where an unfinished iteration changed the score, it had got through this move.
            let is_news = |told: &Valued| told.depth == last.depth && told.score != last.score;
            if may_be_deeper && !last.is_proven && by_depth.last().is_some_and(is_news) {
                last.depth += 1;
            }
            by_depth.push(last);
            return Ok(by_depth);
        }
        Err(InputError::interrupted())
    }
}
