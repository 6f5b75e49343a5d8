//! How Go is searched: by MCTS, which prefers to end a settled game, and on the smallest boards by proof.

use std::sync::Arc;

use super::closing::OwnerCounts;
use super::model::Guided;
use super::playout::Chains;
use super::points::{PASS, Point, Points};
use super::position::Position;
use super::solver;
use crate::search::mcts::{self, Progress, mean_as_score, score_as_mean};
use crate::search::plan::{Algorithm, Plan};
use crate::search::score::MAX_ESTIMATE;
use crate::search::{Game, Limits, Line, Outcome, Report, Searcher, StoppedBy};

/// The most of a budget that finding the closing moves may take.
const CLOSING_SHARE: f64 = 0.125;
/// What a search may take of the rest, if another may follow.
const FIRST_SHARE: f64 = 0.7;
/// What a move must add to the mean result to be played in place of one that closes the game.
const WORTH_PLAYING_ON: f64 = 0.08;
/// A mean result below this is not worth playing on for.
const HOPELESS: f64 = -0.8;
/// Fewer playouts cannot show that a move is worth it.
const LEAST_EVIDENCE: u64 = 32;

type Found = Report<Point, f64>;

/// One request's search, whose stages share a budget and a node count.
pub(super) struct Stages<'a, const W: usize> {
    pub searcher: &'a mut Searcher,
    /// The position of the game, and the root that stands in for it in the search.
    actual: &'a Position<W>,
    pub position: Position<W>,
    pub plan: Plan<'a, Point>,
}

impl<'a, const W: usize> Stages<'a, W> {
    pub fn begin(
        searcher: &'a mut Searcher,
        position: &'a Position<W>,
        plan: Plan<'a, Point>,
    ) -> Self {
        searcher.begin(plan.limits);
        // Judging takes time, so a large board waits until it seems settled or a pass must be valued.
        let must_value_pass =
            position.passes > 0 && (plan.is_analysis || plan.only.contains(&PASS));
        let root = position.search_root(position.size <= solver::MAX_SIZE || must_value_pass);
        Self { searcher, actual: position, position: root, plan }
    }

    /// The best move, or the few among which a level chooses.
    pub fn choose(&mut self, progress: Progress<Point>) -> Found {
        if self.can_solve() && self.plan.lines == 1 {
            solver::best_move(self, Self::sample_to_finish, progress)
        } else {
            self.sample_to_finish(self.plan.limits, progress)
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

    /// A `fraction` of what is left of the whole budget.
    pub fn share(&self, fraction: f64) -> Limits {
        self.plan.limits.share(fraction, self.searcher.nodes())
    }

    pub fn next_stage(&mut self, limits: Limits) {
        self.searcher.continue_count();
        self.searcher.begin(limits);
    }

    /// The solver looks to the end, so it does not run under a depth limit.
    fn can_solve(&self) -> bool {
        let Plan { algorithm, limits, .. } = self.plan;
        algorithm == Algorithm::Auto
            && limits.depth.is_none()
            && self.position.size <= solver::MAX_SIZE
            && self.position.rules.allows_proofs()
    }

    fn sample(&mut self, model: Guided<W>, limits: Limits, progress: Progress<Point>) -> Found {
        self.searcher.continue_count();
        let plan = Plan { limits, ..self.plan };
        // A helper's own closing moves might differ.
        self.searcher.assign_helpers(|| {
            let root = self.position.clone();
            let only = plan.only.to_vec();
            let plan = plan.among::<Point>(&[]);
            Arc::new(move |helper, _| {
                mcts::sample(helper, (&root, &[]), model, plan.among(&only), None);
            })
        });
        mcts::sample(self.searcher, (&self.position, &[]), model, plan, progress)
    }

    fn sample_all(&mut self, limits: Limits, progress: Progress<Point>) -> Found {
        let closing = self.closing_moves(limits).unwrap_or(Points::NONE);
        let is_wanted = |point: &Point| self.plan.only.is_empty() || self.plan.only.contains(point);
        let among = self.position.legal_moves().filter(is_wanted).collect();
        self.sample(Guided::new(&self.position, among, closing), limits, progress)
    }

    /// Where all moves win or all lose, MCTS would play any. So the closing moves get a search of their
    /// own, and another is played only if it is clearly better.
    fn sample_to_finish(&mut self, limits: Limits, mut progress: Progress<Point>) -> Found {
        if !self.plan.only.is_empty() {
            return self.sample_all(limits, progress);
        }
        let closing = self.closing_moves(limits);
        let among = closing.unwrap_or_else(|| self.sensible_moves());
        let finishing = Guided::new(&self.position, among, closing.unwrap_or(Points::NONE));
        if self.plan.lines > 1 {
            return self.sample(finishing, limits, progress);
        }
        let is_counted = self.position.dead.is_some() && among == Points::only(PASS);
        let leads_count = is_counted && self.position.result_now() > 0;
        if leads_count && (self.position.passes > 0 || !self.position.can_spare_a_stone()) {
            let passing = self.sample(finishing, limits, progress);
            return passing.map(|line| in_place_of(&Line::new(PASS, 0.0, false), line));
        }
        if leads_count && let Some(answer) = self.answer_invasion(finishing, limits, &mut progress)
        {
            return answer;
        }
        let all = finishing.among(self.position.legal_moves().collect());
        let first_part = limits.share(FIRST_SHARE, self.searcher.nodes());
        let overall =
            self.sample(all, if closing.is_some() { first_part } else { limits }, progress);
        let Some(best) = overall.lines.first() else { return overall };
        let is_early_pass = best.first == PASS && self.position.ignores_pass;
        let is_proven =
            best.outcome.is_some() && (best.first == PASS || self.position.rules.allows_proofs());
        let is_assured = is_proven && best.score >= 0.0 && !is_early_pass;
        if is_assured || (closing.is_none() && among.has(best.first)) {
            return overall;
        }
        let closer = self.sample(finishing, limits, None);
        // With nothing left to settle, only a likely win is worth playing on for.
        let is_evident = overall.playouts >= Some(LEAST_EVIDENCE)
            && !is_early_pass
            && (among != Points::only(PASS) || best.score > 0.0);
        // A side that leads the count adds a stone only if it is likely to lose without one.
        let plays_on = |line: &Line<_, _>| {
            is_evident && is_worth_more(best, line) && !(leads_count && line.score >= 0.0)
        };
        let line = match closer.lines.into_iter().next() {
            Some(line) if !plays_on(&line) => in_place_of(best, line),
            _ => best.clone(),
        };
        let stopped_by =
            if line.outcome.is_some() { StoppedBy::Solved } else { overall.stopped_by };
        let playouts = overall.playouts.zip(closer.playouts).map(|(some, more)| some + more);
        Report { lines: vec![line], nodes: closer.nodes, stopped_by, playouts, ..overall }
    }

    /// A stone that keeps the lead, if the judge takes the last one for dead. An invasion that is ignored may live.
    fn answer_invasion(
        &mut self,
        model: Guided<W>,
        limits: Limits,
        progress: &mut Progress<Point>,
    ) -> Option<Found> {
        let Position { stones, last, mover, .. } = self.position;
        let dead = stones.of(!mover) - self.position.living_stones().of(!mover);
        let answers = dead.has(last).then(|| self.sensible_moves() - Points::only(PASS));
        let answers = answers.filter(|it| !it.is_empty())?;
        let first_part = limits.share(FIRST_SHARE, self.searcher.nodes());
        let progress = progress.as_mut().map(|tell| &mut **tell as _);
        let found = self.sample(model.among(answers), first_part, progress);
        let best = found.lines.first()?;
        (best.score > 0.0 && best.outcome.is_none()).then_some(found)
    }

    fn closing_moves(&mut self, limits: Limits) -> Option<Points<W>> {
        if self.position.wins_by_passing() {
            return Some(Points::only(PASS));
        }
        if !self.plan.only.is_empty() {
            return None;
        }
        self.next_stage(limits.share(CLOSING_SHARE, self.searcher.nodes()));
        let judged = self.actual.search_root(true);
        let closing =
            OwnerCounts::new(&judged, self.plan.seed).closing_moves(self.searcher).ok()??;
        self.position = judged;
        Some(if self.position.wins_by_passing() { Points::only(PASS) } else { closing })
    }

    /// The moves that fill no eye, and in the opening keep off the first line unless there is a fight.
    /// A pass, if there is no other.
    fn sensible_moves(&self) -> Points<W> {
        let Position { stones, size, .. } = self.position;
        let all = stones.sides[0] | stones.sides[1];
        let mut allowed = stones.board;
        if size >= 5 && (all.len() as usize) < size {
            let is_inner =
                |&point: &Point| Points::<W>::only(point).adjacent().is_within(stones.board);
            let chains = stones.sides.into_iter().flat_map(Points::parts);
            let short = chains.map(|chain| stones.liberties(chain)).filter(|it| it.len() <= 2);
            allowed =
                short.fold(stones.board.iter().filter(is_inner).collect(), |all, more| all | more);
        }
        let board = Chains::new(&self.position);
        let points =
            (self.position.legal_points() & allowed).iter().filter(|&point| !board.is_eye(point));
        let has_none = !points.clone().any(|point| board.is_playable(point));
        points.chain(has_none.then_some(PASS)).collect()
    }
}

fn is_worth_more(best: &Line<Point, f64>, closer: &Line<Point, f64>) -> bool {
    let (best, closer) = (score_as_mean(best.score), score_as_mean(closer.score));
    best > HOPELESS && best > closer + WORTH_PLAYING_ON
}

/// A move that closes the game, as the answer for the whole position, of which its own search proves only a win.
fn in_place_of(best: &Line<Point, f64>, closer: Line<Point, f64>) -> Line<Point, f64> {
    let (score, outcome) = match (best.outcome, closer.outcome) {
        (Some(_), _) if best.first == closer.first => return best.clone(),
        (Some(loss), _) if best.score < 0.0 => {
            ((-MAX_ESTIMATE).into(), Some(Outcome { plies: None, ..loss }))
        }
        (_, Some(win)) if closer.score > 0.0 => (closer.score, Some(win)),
        _ => (closer.score.max(mean_as_score(-1.0)), None),
    };
    // No move wins sooner than one that ends the game.
    Line { score, outcome, exact: outcome.is_some_and(|it| it.plies == Some(1)), ..closer }
}
