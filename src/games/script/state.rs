//! A scripted position as the layers above see it, and which search runs.

use std::cell::RefCell;

use rquickjs::Value as JsValue;
use serde_json::Value;

use super::Batch;
use super::node::{Move, Node};
use super::playouts::Informed;
use super::position::{Position, Turn};
use super::rules::Hook;
use super::run::Run;
use super::searchable::{WithLuck, WithoutLuck};
use super::world::ScriptWorld;
use crate::games::general::searches;
use crate::games::notation::by_spelling;
use crate::games::observed::Observed;
use crate::games::state::{Annotated, Draws, Found, Phase, Progress, State, named, plain_drawing};
use crate::games::view::View;
use crate::games::{Ending, Opened, Reason, Refusal, Sides};
use crate::input::{InputCode, InputError};
use crate::search::general::{Payoffs, Sampler};
use crate::search::plan::{Algorithm, Plan};
use crate::search::portfolio::{seems_small, solve_or_sample};
use crate::search::random::Random;
use crate::search::score::{MAX_ESTIMATE, WIN};
use crate::search::{Line, Report, Searcher, Side, auto, expectimax, mcts, textbook, with_scores};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// The solver's share of a search that has estimates to fall back on, and of one that has none.
const SOLVER_SHARE: u64 = 2;
const NO_ESTIMATE_SOLVER_SHARE: u64 = 8;

impl Position {
    fn search_without_luck<const MARGIN: bool, const RAVE: bool>(
        &self,
        searcher: &mut Searcher,
        root: &WithoutLuck<MARGIN>,
        plan: Plan<Move>,
        progress: mcts::Progress<Move>,
    ) -> Report<Move, f64> {
        let Plan { algorithm, limits, .. } = plan;
        let earlier = &*self.earlier();
        let averages = RefCell::default();
        let model = Informed::<RAVE>::new(&averages, root.0.run().rules);
        let tuned = |searcher: &mut Searcher, limits, share, progress: mcts::Progress<Move>| {
            root.0.set_solver_share(share);
            let plan = Plan { limits, ..plan };
            with_scores(progress, |progress| {
                auto::planned(searcher, (root, earlier), plan, progress)
            })
        };
        let solve =
            |searcher: &mut _, limits| tuned(searcher, limits, NO_ESTIMATE_SOLVER_SHARE, None);
        if let Some(method) = algorithm.textbook() {
            with_scores(None, |_| textbook::lines(searcher, root, method, plan))
        } else if algorithm == Algorithm::Mcts {
            mcts::sample(searcher, (root, earlier), model, plan, progress)
        } else if self.network.is_some() && plan.allows_best_first() {
            solve_or_sample(searcher, (root, earlier), mcts::BestFirst, plan, solve, progress)
        } else if !self.has_estimate() {
            solve_or_sample(searcher, (root, earlier), model, plan, solve, progress)
        } else {
            // The solver looks to the end, so it does not run under a depth limit.
            let solves =
                limits.depth.is_none() && seems_small(searcher, root, mcts::WithoutLuck, limits);
            tuned(searcher, limits, if solves { SOLVER_SHARE } else { 0 }, progress)
        }
    }

    fn over(&self, payoffs: Payoffs, reason: Reason) -> Phase {
        let mut ending = Ending { reason, ..Ending::paying(&payoffs[..self.sides.len()]) };
        ending.payoffs.take_if(|_| !self.script().profile.has_payoffs);
        Phase::Over(ending)
    }

    fn root<'a, 'js>(&self, run: &'a Run<'a, 'js>, state: JsValue<'js>) -> Node<'a, 'js> {
        Node::root(run, state, Side::BOTH[self.mover()])
    }

    /// With hidden information, the search gets an interpreter that has seen only the mover's observation.
    fn search_with_payoffs(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        mut progress: Progress,
    ) -> Result<Found, InputError> {
        let side = self.mover();
        let observation =
            self.script().profile.is_hidden.then(|| self.observation(Some(side))).transpose()?;
        let root = observation.as_deref().unwrap_or(self.state());
        self.explore(root, searcher, plan.limits.deadline, false, |searcher, run, root| {
            let mut forward = progress.as_mut().map(|progress| {
                |found| {
                    if !run.has_failed() {
                        progress(found);
                    }
                }
            });
            let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
            let sample = |random: &mut Random| ScriptWorld::sample(run, &root, side, random);
            let sampler = observation.is_some().then_some(&sample as Sampler<_>);
            let world = sampler.map_or_else(
                || ScriptWorld::new(run, root.clone()),
                |sample| sample(&mut Random::new(0)),
            );
            searches::search(self, searcher, (&world, sampler), plan, progress)
        })
    }

    fn observation(&self, viewer: Option<usize>) -> Result<String, InputError> {
        Batch::run(&self.script, |script| script.observe(&script.parse(self.state())?, viewer))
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
            Turn::Over(payoffs) => self.over(payoffs, Reason::Rules),
            Turn::Repeated => self.over(Payoffs::default(), Reason::Repetition),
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
        if self.script().profile.has_payoffs {
            return self.search_with_payoffs(searcher, plan, progress);
        }
        let only: Vec<_> =
            plan.only.iter().filter_map(|text| self.nth_of(text)).map(Move::nth).collect();
        let plan = plan.among(&only);
        let script = self.script();
        let counts_repetitions = script.profile.has_luck || plan.algorithm.textbook().is_some();
        self.explore(
            self.state(),
            searcher,
            plan.limits.deadline,
            counts_repetitions,
            |searcher, run, state| {
                let root = self.root(run, state);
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
                    let has_estimate = self.has_estimate();
                    expectimax::planned(
                        searcher,
                        &WithLuck(root.clone()),
                        plan,
                        has_estimate,
                        progress,
                    )
                } else if script.has_margin {
                    self.search_without_luck::<true, false>(
                        searcher,
                        &WithoutLuck(root.clone()),
                        plan,
                        progress,
                    )
                } else if script.source.habits.get().is_some_and(|it| it.has_lasting_moves) {
                    self.search_without_luck::<false, true>(
                        searcher,
                        &WithoutLuck(root.clone()),
                        plan,
                        progress,
                    )
                } else {
                    self.search_without_luck::<false, false>(
                        searcher,
                        &WithoutLuck(root.clone()),
                        plan,
                        progress,
                    )
                };
                self.found(&root, report)
            },
        )
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let child = match self.after(legal) {
            Ok((child, _)) => child,
            Err(Refusal::Illegal(_)) => return Ok(0.0),
            Err(Refusal::Failed(error)) => return Err(error),
        };
        let unit = if self.script().profile.score_unit.has_win_distances() { WIN } else { 1 };
        let side = self.mover();
        Ok(match child.turn() {
            Turn::Over(payoffs) => payoffs[side] * f64::from(unit),
            Turn::Repeated => 0.0,
            _ if self.script().profile.has_payoffs => child.estimate()?[side],
            _ => child.estimate()?[side].clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into()),
        })
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        let script = self.script();
        self.explore(self.state(), searcher, plan.limits.deadline, true, |searcher, run, state| {
            if script.profile.has_payoffs {
                return searches::trace(searcher, ScriptWorld::new(run, state), plan);
            }
            let root = self.root(run, state);
            if script.profile.has_luck {
                trace::of_game_with_luck(searcher, WithLuck(root), plan)
            } else if script.has_margin {
                trace::of_game(searcher, WithoutLuck::<true>(root), plan)
            } else {
                trace::of_game(searcher, WithoutLuck::<false>(root), plan)
            }
        })?
    }

    fn mover(&self) -> usize {
        if let Turn::Of(side) = self.turn() { side } else { 0 }
    }

    fn sides(&self) -> Option<Sides> {
        Some(self.sides)
    }

    fn draw_unlisted(&self, bits: Draws) -> Result<Option<Value>, InputError> {
        Batch::run(&self.script, |script| {
            let state = script.parse(self.state())?;
            let drawn = script.drawn(Hook::Luck, &state, bits)?;
            Ok(drawn
                .map(|it| script.json(Hook::Luck, &state, &it))
                .transpose()?
                .and_then(|it| it.parse().ok()))
        })
    }

    fn observed(&self, viewer: Option<usize>) -> Opened {
        let _batch = Batch::begin();
        let observation = self.observation(viewer)?;
        let view = Batch::run(&self.script, |script| {
            script.view(&script.parse(&observation)?, self.sides.len())
        })?;
        let view = view.map(|view| self.turn().trimmed(view));
        let mover = viewer.filter(|&side| self.turn() == Turn::Of(side));
        let sample =
            mover.map(|side| self.sample(&observation, side)).transpose().map_err(|error| {
                let detail = format!(
                    "{}: determinize gave a state in which it is not that side's turn",
                    self.script.source.file
                );
                if error.field == "to_move" {
                    InputError::new(InputCode::ScriptFailed, "", detail)
                } else {
                    error
                }
            })?;
        let observation = observation.parse().unwrap_or_default();
        Ok(Box::new(Observed::new(self, observation, view, sample.map(|it| Box::new(it) as _))))
    }

    fn reveal(&self, played: &Value, viewer: Option<usize>) -> Result<Value, InputError> {
        Batch::run(&self.script, |script| {
            let revealed = script.reveal(
                &script.parse(self.state())?,
                &script.parse(&played.to_string())?,
                viewer,
            )?;
            Ok(revealed.parse().unwrap_or_default())
        })
    }

    fn name_told(&self, told: &Value, viewer: Option<usize>) -> Result<Option<String>, InputError> {
        Batch::run(&self.script, |script| {
            script.name_told(
                &script.parse(self.state())?,
                &script.parse(&told.to_string())?,
                viewer,
            )
        })
    }

    fn result(&self) -> Option<f64> {
        match self.turn() {
            Turn::Over(payoffs) => Some(payoffs[0]),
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

    fn view(&self) -> Option<View> {
        serde_json::from_str(&self.described.view).unwrap_or_default()
    }

    fn drawing(&self) -> String {
        plain_drawing(self)
    }

    fn legal_moves(&self) -> Vec<Value> {
        serde_json::from_str(&self.described.moves).unwrap_or_default()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        serde_json::from_str(&self.described.details).unwrap_or_default()
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        let moves = self.legal_moves().into_iter().zip(self.legal_move_details());
        moves.map(|(legal, detail)| by_spelling(named(&legal, &detail), typed)).collect()
    }

    fn move_detail(&self, legal: &Value) -> Value {
        self.nth_of(legal)
            .and_then(|nth| self.legal_move_details().into_iter().nth(nth))
            .unwrap_or_else(|| Value::Object(Default::default()))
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
