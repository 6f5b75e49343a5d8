//! The adapter for games written as scripts.

use std::sync::Arc;

use serde_json::Value;

use crate::engine::state::{Annotated, AnyNotation, AnyState, Found, Phase, Progress};
use crate::games::script::{Certain, Lucky, Move, Node, PLAYOUT_PLIES, Position, Script, Turn};
use crate::games::{Ending, Reason, Refusal, Start};
use crate::input::InputError;
use crate::search::chance::expectimax::{Transposing, expectimax, rounded};
use crate::search::mcts::unaided::{seems_small, solve_or_sample};
use crate::search::mcts::{self, WithLuck, WithoutLuck};
use crate::search::plan::{Algorithm, Plan};
use crate::search::score::{MAX_ESTIMATE, WIN};
use crate::search::textbook::{self, Expectiminimax};
use crate::search::{Game, Line, Outcome, Report, Searcher, Side, auto};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// The solver's share of a search that has estimates to fall back on, and of one that has none.
const SOLVER_SHARE: u64 = 2;
const UNAIDED_SOLVER_SHARE: u64 = 8;

#[derive(Clone)]
pub(in crate::engine) struct Scripted(Position);

impl Scripted {
    pub fn open(script: &Arc<Script>, start: &mut Start) -> Result<Box<dyn AnyState>, InputError> {
        Ok(Box::new(Self(Position::open(script, start)?)))
    }

    fn search_certain<const MARGIN: bool>(
        &self,
        searcher: &mut Searcher,
        root: &Certain<MARGIN>,
        plan: Plan<Move>,
        progress: mcts::Progress<Move>,
    ) -> Report<Move, f64> {
        let (Plan { algorithm, limits, .. }, earlier) = (plan, &*self.0.earlier());
        let tuned = |searcher: &mut Searcher, limits, share, progress: mcts::Progress<Move>| {
            let mut forward =
                progress.map(|progress| move |it: Report<_>| progress(it.rescored(f64::from)));
            let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
            root.0.set_solver_share(share);
            auto::planned(searcher, (root, earlier), Plan { limits, ..plan }, progress)
                .rescored(f64::from)
        };
        if let Some(method) = algorithm.textbook() {
            textbook::lines(searcher, root, method, plan).rescored(f64::from)
        } else if algorithm == Algorithm::Mcts {
            mcts::sample(searcher, (root, earlier), WithoutLuck, plan, progress)
        } else if self.0.script().profile.lacks_estimate {
            let solve =
                |searcher: &mut _, limits| tuned(searcher, limits, UNAIDED_SOLVER_SHARE, None);
            solve_or_sample(searcher, (root, earlier), WithoutLuck, plan, solve, progress)
        } else {
            // The solver looks to the end, so it does not run under a depth limit.
            let solves = limits.depth.is_none() && seems_small(searcher, root, WithoutLuck, limits);
            tuned(searcher, limits, if solves { SOLVER_SHARE } else { 0 }, progress)
        }
    }

    fn search_lucky(
        &self,
        searcher: &mut Searcher,
        root: &Lucky,
        plan: Plan<Move>,
        progress: mcts::Progress<Move>,
    ) -> Report<Move, f64> {
        let model =
            WithLuck { max_result: root.max_result(), steps: 1.0, playout_plies: PLAYOUT_PLIES };
        match plan.algorithm {
            Algorithm::Mcts => mcts::sample(searcher, (root, &[]), model, plan, progress),
            Algorithm::Auto if self.0.script().profile.lacks_estimate => {
                let solve = |searcher: &mut _, limits| {
                    expectimax(searcher, root, Plan { limits, ..plan }, None)
                };
                solve_or_sample(searcher, (root, &[]), model, plan, solve, progress)
            }
            Algorithm::Auto => expectimax(searcher, root, plan, progress),
            _ => {
                // An expected result says nothing of who wins, unless the game ends there.
                textbook::lines(searcher, root, Expectiminimax, plan).map(|line| Line {
                    outcome: line.outcome.filter(|_| root.play(line.first).final_value().is_some()),
                    score: rounded(line.score),
                    ..line
                })
            }
        }
    }

    fn found(&self, root: &Node, report: Report<Move, f64>) -> Found {
        let details = self.0.details();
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

impl AnyState for Scripted {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn notation(&self) -> &dyn AnyNotation {
        self
    }

    fn phase(&self) -> Phase {
        match self.0.turn() {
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
        (self.0, played) = self.0.play(text)?;
        Ok(played)
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        mut progress: Progress,
    ) -> Result<Found, InputError> {
        let only: Vec<_> =
            plan.only.iter().filter_map(|text| self.0.nth_of(text)).map(Move::nth).collect();
        let (plan, script) = (plan.among(&only), self.0.script());
        let counts_repetitions = script.profile.has_chances || plan.algorithm.textbook().is_some();
        self.0.explore(searcher, plan.limits.deadline, counts_repetitions, |searcher, root| {
            let mut forward = progress.as_mut().map(|progress| {
                |report| {
                    let found = self.found(&root, report);
                    if !root.has_failed() {
                        progress(found);
                    }
                }
            });
            let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
            let report = if script.profile.has_chances {
                self.search_lucky(searcher, &Lucky(root.clone()), plan, progress)
            } else if script.has_margin {
                self.search_certain(searcher, &Certain::<true>(root.clone()), plan, progress)
            } else {
                self.search_certain(searcher, &Certain::<false>(root.clone()), plan, progress)
            };
            self.found(&root, report)
        })
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let child = match self.0.play(legal) {
            Ok((child, _)) => child,
            Err(Refusal::Illegal(_)) => return Ok(0.0),
            Err(Refusal::Failed(error)) => return Err(error),
        };
        let unit = if self.0.script().profile.score_unit.has_win_distances() { WIN } else { 1 };
        let value = match child.turn() {
            Turn::Over(result) => f64::from(result * unit),
            Turn::Repeated => 0.0,
            _ => child.estimate()?.clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into()),
        };
        Ok(if AnyNotation::to_move(self) == Side::First { value } else { -value })
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        let (script, side) = (self.0.script(), AnyNotation::to_move(self));
        let method = plan.algorithm.textbook().unwrap_or(textbook::Algorithm::AlphaBeta);
        self.0.explore(searcher, plan.limits.deadline, true, |searcher, root| {
            if script.profile.has_chances {
                trace::record(searcher, &Lucky(root), side, Expectiminimax, plan)
            } else if script.has_margin {
                trace::record(searcher, &Certain::<true>(root), side, method, plan)
            } else {
                trace::record(searcher, &Certain::<false>(root), side, method, plan)
            }
        })?
    }
}

impl AnyNotation for Scripted {
    fn to_move(&self) -> Side {
        if let Turn::Of(side) = self.0.turn() { side } else { Side::First }
    }

    fn board(&self) -> Value {
        self.0.board()
    }

    fn rules(&self) -> Value {
        self.0.rules()
    }

    fn view(&self) -> Option<Vec<Vec<String>>> {
        self.0.view()
    }

    fn drawing(&self) -> String {
        self.0.drawing()
    }

    fn position_id(&self) -> Option<String> {
        None
    }

    fn legal_moves(&self) -> Vec<Value> {
        self.0.moves()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        self.0.details()
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        self.0.suggestions(typed)
    }

    fn move_detail(&self, legal: &Value) -> Value {
        self.0
            .nth_of(legal)
            .and_then(|nth| self.0.details().into_iter().nth(nth))
            .unwrap_or_default()
    }
}

impl<const MARGIN: bool> Traced for Certain<'_, '_, MARGIN> {
    fn edge(&self, chosen: Move) -> Edge {
        Edge::of_move(self.0.write_move(chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.sketch()
    }
}

impl Traced for Lucky<'_, '_> {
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
