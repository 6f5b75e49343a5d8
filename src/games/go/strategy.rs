//! How Go is searched: by MCTS, with good manners at the end, and on the smallest boards by proof.

use std::sync::Arc;

use super::model::Playouts;
use super::playout::Chains;
use super::points::{PASS, Point, PointMap, Points};
use super::position::Position;
use super::solver;
use super::survey::Survey;
use crate::search::mcts::{self, Progress, mean_as_score, playouts_at, score_as_mean};
use crate::search::plan::{Algorithm, Plan};
use crate::search::score::MAX_ESTIMATE;
use crate::search::{Game, Limits, Line, Outcome, Report, Searcher, StoppedBy};

/// The most of a budget that a survey may take.
const SURVEY_SHARE: f64 = 0.125;
const OWNERSHIP_PLAYOUTS: (u64, u64) = (64, 1000);
/// What a move must add to the mean result to be played in place of a courteous one.
const WORTH_PLAYING_ON: f64 = 0.08;
/// A mean result below this is not worth playing on for.
const HOPELESS: f64 = -0.8;
/// Fewer playouts cannot show that a move is worth it.
const LEAST_EVIDENCE: u64 = 200;

type Found = Report<Point, f64>;

/// One request's search, whose stages share a budget and a node count.
pub(super) struct Stages<'a, const W: usize> {
    pub searcher: &'a mut Searcher,
    pub position: &'a Position<W>,
    pub plan: Plan<'a, Point>,
}

impl<'a, const W: usize> Stages<'a, W> {
    pub fn begin(
        searcher: &'a mut Searcher,
        position: &'a Position<W>,
        plan: Plan<'a, Point>,
    ) -> Self {
        searcher.begin(plan.limits);
        Self { searcher, position, plan }
    }

    /// The best move, or the few among which a level chooses.
    pub fn choose(&mut self, progress: Progress<Point>) -> Found {
        if self.can_solve() && self.plan.lines == 1 {
            solver::best_move(self, Self::sample_politely, progress)
        } else {
            self.sample_politely(self.plan.limits, progress)
        }
    }

    /// The values of the best moves, however pointless.
    pub fn analyse(&mut self, progress: Progress<Point>) -> Found {
        if self.can_solve() {
            solver::each_move(self, Self::sample_all, progress)
        } else {
            self.sample_all(self.plan.limits, progress)
        }
    }

    /// Each point's likely owner. The next search carries on with this one's node count.
    pub fn ownership(&mut self) -> PointMap<f64, W> {
        if self.position.final_value().is_some() {
            return Survey::new(self.position, 0).ownership();
        }
        let (fewest, most) = OWNERSHIP_PLAYOUTS;
        let playouts = self.plan.limits.depth.map_or(most, playouts_at).clamp(fewest, most);
        let mut survey = Survey::new(self.position, self.plan.seed);
        self.next_stage(self.share(SURVEY_SHARE));
        let _cut_short = survey.extend(self.searcher, playouts as u32);
        self.searcher.carry_on();
        survey.ownership()
    }

    /// A `fraction` of what is left of the whole budget.
    pub fn share(&self, fraction: f64) -> Limits {
        self.plan.limits.share(fraction, self.searcher.nodes())
    }

    pub fn next_stage(&mut self, limits: Limits) {
        self.searcher.carry_on();
        self.searcher.begin(limits);
    }

    /// The solver looks to the end, so it does not run under a depth limit.
    fn can_solve(&self) -> bool {
        let Plan { algorithm, limits, .. } = self.plan;
        algorithm == Algorithm::Auto
            && limits.depth.is_none()
            && self.position.size <= solver::MAX_SIZE
    }

    fn sample(&mut self, model: Playouts<W>, limits: Limits, progress: Progress<Point>) -> Found {
        self.searcher.carry_on();
        let plan = Plan { limits, ..self.plan };
        // A helper's own survey might leave it other moves to search.
        self.searcher.assign_helpers(|| {
            let (root, only, plan) =
                (self.position.clone(), plan.only.to_vec(), plan.among::<Point>(&[]));
            Arc::new(move |helper, _| {
                mcts::sample(helper, (&root, &[]), model, plan.among(&only), None);
            })
        });
        mcts::sample(self.searcher, (self.position, &[]), model, plan, progress)
    }

    fn sample_all(&mut self, limits: Limits, progress: Progress<Point>) -> Found {
        let closing = self.closing_moves(limits).unwrap_or(Points::NONE);
        let among = self.position.legal_moves().collect();
        self.sample(Playouts { among, closing }, limits, progress)
    }

    /// Where all moves win or all lose, MCTS would play any. So the courteous ones get a search of their
    /// own, and another is played only if it is clearly better.
    fn sample_politely(&mut self, limits: Limits, progress: Progress<Point>) -> Found {
        if !self.plan.only.is_empty() {
            return self.sample_all(limits, progress);
        }
        let closing = self.closing_moves(limits);
        let among = closing.unwrap_or_else(|| self.moves_outside_eyes());
        let polite = Playouts { among, closing: closing.unwrap_or(Points::NONE) };
        if self.plan.lines > 1 {
            return self.sample(polite, limits, progress);
        }
        let all = Playouts { among: self.position.legal_moves().collect(), ..polite };
        let first_part = limits.share(0.7, self.searcher.nodes());
        let overall =
            self.sample(all, if closing.is_some() { first_part } else { limits }, progress);
        let Some(best) = overall.lines.first() else { return overall };
        let is_assured = best.outcome.is_some() && best.score >= 0.0;
        if is_assured || (closing.is_none() && among.has(best.first)) {
            return overall;
        }
        let courteous = self.sample(polite, limits, None);
        let is_evident = overall.playouts >= Some(LEAST_EVIDENCE);
        let line = match courteous.lines.into_iter().next() {
            Some(line) if !(is_evident && is_worth_more(best, &line)) => in_place_of(best, line),
            _ => best.clone(),
        };
        let stopped_by =
            if line.outcome.is_some() { StoppedBy::Solved } else { overall.stopped_by };
        let playouts = overall.playouts.zip(courteous.playouts).map(|(some, more)| some + more);
        Report { lines: vec![line], nodes: courteous.nodes, stopped_by, playouts, ..overall }
    }

    fn closing_moves(&mut self, limits: Limits) -> Option<Points<W>> {
        if self.position.wins_by_passing() {
            return Some(Points::only(PASS));
        }
        if !self.plan.only.is_empty() {
            return None;
        }
        self.next_stage(limits.share(SURVEY_SHARE, self.searcher.nodes()));
        Survey::new(self.position, self.plan.seed).closing_moves(self.searcher).ok()?
    }

    /// A pass, if there is no other.
    fn moves_outside_eyes(&self) -> Points<W> {
        let board = Chains::new(self.position);
        let points = self.position.legal_points().iter().filter(|&point| !board.is_eye(point));
        let has_none = !points.clone().any(|point| board.is_playable(point));
        points.chain(has_none.then_some(PASS)).collect()
    }
}

fn is_worth_more(best: &Line<Point, f64>, courteous: &Line<Point, f64>) -> bool {
    let (best, courteous) = (score_as_mean(best.score), score_as_mean(courteous.score));
    best > HOPELESS && best > courteous + WORTH_PLAYING_ON
}

/// A `courteous` move as the answer for the whole position, of which its own search proves only a win.
fn in_place_of(best: &Line<Point, f64>, courteous: Line<Point, f64>) -> Line<Point, f64> {
    let (score, outcome) = match (best.outcome, courteous.outcome) {
        (Some(_), _) if best.first == courteous.first => return best.clone(),
        (Some(loss), _) => ((-MAX_ESTIMATE).into(), Some(Outcome { plies: None, ..loss })),
        (None, Some(win)) if courteous.score > 0.0 => (courteous.score, Some(win)),
        (None, _) => (courteous.score.max(mean_as_score(-1.0)), None),
    };
    Line { score, outcome, exact: false, ..courteous }
}
