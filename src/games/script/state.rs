//! A scripted position as the layers above see it, and which search runs.

use serde_json::Value;

use super::node::{Move, Node};
use super::position::{Position, Turn};
use super::searchable::{WithLuck, WithoutLuck};
use crate::games::notation::by_spelling;
use crate::games::state::{Annotated, Found, Phase, Progress, State};
use crate::games::{Ending, Reason, Refusal};
use crate::input::{InputError, plain_text};
use crate::search::plan::{Algorithm, Plan};
use crate::search::portfolio::{seems_small, solve_or_sample};
use crate::search::score::{MAX_ESTIMATE, WIN};
use crate::search::{
    Line, Outcome, Report, Searcher, Side, auto, expectimax, mcts, textbook, with_scores,
};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// The solver's share of a search that has estimates to fall back on, and of one that has none.
const SOLVER_SHARE: u64 = 2;
const NO_ESTIMATE_SOLVER_SHARE: u64 = 8;

impl Position {
    fn search_without_luck<const MARGIN: bool>(
        &self,
        searcher: &mut Searcher,
        root: &WithoutLuck<MARGIN>,
        plan: Plan<Move>,
        progress: mcts::Progress<Move>,
    ) -> Report<Move, f64> {
        let Plan { algorithm, limits, .. } = plan;
        let earlier = &*self.earlier();
        let tuned = |searcher: &mut Searcher, limits, share, progress: mcts::Progress<Move>| {
            root.0.set_solver_share(share);
            let plan = Plan { limits, ..plan };
            with_scores(progress, |progress| {
                auto::planned(searcher, (root, earlier), plan, progress)
            })
        };
        if let Some(method) = algorithm.textbook() {
            with_scores(None, |_| textbook::lines(searcher, root, method, plan))
        } else if algorithm == Algorithm::Mcts {
            mcts::sample(searcher, (root, earlier), mcts::WithoutLuck, plan, progress)
        } else if self.script().profile.lacks_estimate {
            let solve =
                |searcher: &mut _, limits| tuned(searcher, limits, NO_ESTIMATE_SOLVER_SHARE, None);
            solve_or_sample(searcher, (root, earlier), mcts::WithoutLuck, plan, solve, progress)
        } else {
            // The solver looks to the end, so it does not run under a depth limit.
            let solves =
                limits.depth.is_none() && seems_small(searcher, root, mcts::WithoutLuck, limits);
            tuned(searcher, limits, if solves { SOLVER_SHARE } else { 0 }, progress)
        }
    }

    fn found(&self, root: &Node, report: Report<Move, f64>) -> Found {
        let details = self.legal_move_details();
        report.map(|Line { first, continuation, score, exact, outcome, visits }| {
            let mut written = root.write_line([first].into_iter().chain(continuation)).into_iter();
            let plain = |text| Annotated { text, ..Annotated::default() };
            let detail = details.get(usize::from(first.nth)).cloned().unwrap_or_default();
            let first = Annotated { detail, ..plain(written.next().unwrap_or_default()) };
            Line {
                first,
                continuation: written.map(plain).collect(),
                score,
                exact,
                outcome,
                visits,
            }
        })
    }
}

impl State for Position {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn phase(&self) -> Phase {
        match self.turn() {
            Turn::Of(_) => Phase::Decision,
            Turn::Luck => Phase::Chance,
            Turn::Over(result) => {
                Phase::Over(Ending::new(Outcome::of(result, Side::First).winner, Reason::Rules))
            }
            Turn::Repeated => Phase::Over(Ending::new(None, Reason::Repetition)),
        }
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let played;
        (*self, played) = self.after(text)?;
        Ok(played)
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        mut progress: Progress,
    ) -> Result<Found, InputError> {
        let only: Vec<_> =
            plan.only.iter().filter_map(|text| self.nth_of(text)).map(Move::nth).collect();
        let plan = plan.among(&only);
        let script = self.script();
        let counts_repetitions = script.profile.has_luck || plan.algorithm.textbook().is_some();
        self.explore(searcher, plan.limits.deadline, counts_repetitions, |searcher, root| {
            let mut forward = progress.as_mut().map(|progress| {
                |report| {
                    let found = self.found(&root, report);
                    if !root.has_failed() {
                        progress(found);
                    }
                }
            });
            let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
            let report = if script.profile.has_luck {
                let has_estimate = !script.profile.lacks_estimate;
                expectimax::planned(searcher, &WithLuck(root.clone()), plan, has_estimate, progress)
            } else if script.has_margin {
                self.search_without_luck(
                    searcher,
                    &WithoutLuck::<true>(root.clone()),
                    plan,
                    progress,
                )
            } else {
                self.search_without_luck(
                    searcher,
                    &WithoutLuck::<false>(root.clone()),
                    plan,
                    progress,
                )
            };
            self.found(&root, report)
        })
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let child = match self.after(legal) {
            Ok((child, _)) => child,
            Err(Refusal::Illegal(_)) => return Ok(0.0),
            Err(Refusal::Failed(error)) => return Err(error),
        };
        let unit = if self.script().profile.score_unit.has_win_distances() { WIN } else { 1 };
        let value = match child.turn() {
            Turn::Over(result) => f64::from(result * unit),
            Turn::Repeated => 0.0,
            _ => child.estimate()?.clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into()),
        };
        Ok(if self.to_move() == Side::First { value } else { -value })
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        let script = self.script();
        self.explore(searcher, plan.limits.deadline, true, |searcher, root| {
            if script.profile.has_luck {
                trace::of_game_with_luck(searcher, WithLuck(root), plan)
            } else if script.has_margin {
                trace::of_game(searcher, WithoutLuck::<true>(root), plan)
            } else {
                trace::of_game(searcher, WithoutLuck::<false>(root), plan)
            }
        })?
    }

    fn to_move(&self) -> Side {
        if let Turn::Of(side) = self.turn() { side } else { Side::First }
    }

    fn result(&self) -> Option<f64> {
        match self.turn() {
            Turn::Over(result) => Some(result.into()),
            Turn::Repeated => Some(0.0),
            Turn::Of(_) | Turn::Luck => None,
        }
    }

    fn board(&self) -> Value {
        self.state().parse().unwrap_or_default()
    }

    fn rules(&self) -> Value {
        (*self.rules).clone()
    }

    fn view(&self) -> Option<Vec<Vec<String>>> {
        serde_json::from_str(&self.described.view).unwrap_or_default()
    }

    fn drawing(&self) -> String {
        self.draw_in_text()
    }

    fn legal_moves(&self) -> Vec<Value> {
        serde_json::from_str(&self.described.moves).unwrap_or_default()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        serde_json::from_str(&self.described.details).unwrap_or_default()
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        self.legal_moves().iter().map(|legal| by_spelling(plain_text(legal), typed)).collect()
    }

    fn move_detail(&self, legal: &Value) -> Value {
        self.nth_of(legal)
            .and_then(|nth| self.legal_move_details().into_iter().nth(nth))
            .unwrap_or_default()
    }
}

impl<const MARGIN: bool> Traced for WithoutLuck<'_, '_, MARGIN> {
    fn edge(&self, chosen: Move) -> Edge {
        Edge::of_move(self.0.write_move(chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.sketch()
    }
}

impl Traced for WithLuck<'_, '_> {
    fn edge(&self, chosen: Move) -> Edge {
        Edge { probability: self.0.probability(chosen), ..Edge::of_move(self.0.write_move(chosen)) }
    }

    fn is_chance_node(&self) -> bool {
        self.0.is_chance()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.sketch()
    }
}
