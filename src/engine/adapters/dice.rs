//! The adapter for games in which each turn begins with a roll.

use serde_json::Value;

use super::{annotated, only_moves};
use crate::engine::state::{self, AnyState, Found, Phase, Progress};
use crate::games::{CubeView, Dice, Ending, Equity, Refusal, Stake, WithDice};
use crate::input::InputError;
use crate::search::mcts::{self, WithLuck};
use crate::search::plan::{Algorithm, Plan};
use crate::search::textbook::Expectiminimax;
use crate::search::{Line, Outcome, Report, Score, Searcher, Side};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// MCTS counts in whole numbers, so a match is this many steps from even to won.
const MATCH_STEPS: Score = 10_000;

#[derive(Clone)]
pub(super) struct Rolling<P>(pub P);

impl<P: WithDice> Rolling<P> {
    fn found(&self, report: Report<P::Move, Equity>) -> Found {
        let split = |Equity { points, probabilities }| (points, Some(probabilities));
        report.map(|line| annotated(&self.0, line, split))
    }

    /// MCTS, with the game's estimate in place of random play.
    fn sample(&self, searcher: &mut Searcher, plan: Plan<P::Move>, progress: Progress) -> Found {
        let is_match = self.0.stake().is_some_and(|stake| stake.is_match);
        let found = |report: Report<_, _>| {
            report.map(|line| {
                let line = if is_match { self.in_match(line) } else { line };
                annotated(&self.0, line, |it| (it, None))
            })
        };
        let mut forward = progress.map(|progress| move |report| progress(found(report)));
        let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        let (max_result, steps) =
            if is_match { (MATCH_STEPS, MATCH_STEPS) } else { (self.0.max_points(), 1) };
        let model = WithLuck { max_result, steps: steps.into(), playout_plies: 0 };
        found(mcts::sample(searcher, (&self.0, &[]), model, plan, progress))
    }

    /// A sampled line of a match, where a score does not tell who wins the game, and is certain only
    /// if the match is decided.
    fn in_match(&self, line: Line<P::Move, f64>) -> Line<P::Move, f64> {
        let (score, ending) =
            (line.score / f64::from(MATCH_STEPS), self.0.play(line.first).ending());
        let outcome = ending.map(|ending| Outcome { winner: ending.winner, plies: Some(1) });
        Line { score, outcome, exact: line.exact && score.abs() == 1.0, ..line }
    }
}

impl<P: WithDice> AnyState for Rolling<P> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn notation(&self) -> &dyn state::AnyNotation {
        &self.0
    }

    fn phase(&self) -> Phase {
        let unfinished = if self.0.is_chance() { Phase::Chance } else { Phase::Decision };
        self.0.ending().map_or(unfinished, Phase::Over)
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let (rolled, chosen) = self.0.read_turn(text)?;
        self.0 = rolled.play(chosen);
        Ok(rolled.write_move(chosen))
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        let only = only_moves(&self.0, plan);
        let plan = plan.among(&only);
        if plan.algorithm == Algorithm::Mcts {
            return Ok(self.sample(searcher, plan, progress));
        }
        let mut forward = progress.map(|progress| move |report| progress(self.found(report)));
        let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        Ok(self.found(self.0.search(searcher, plan, progress)))
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let value = |child: P| {
            if child.to_move() == self.0.to_move() { child.estimate() } else { -child.estimate() }
        };
        Ok(self.0.read_move(legal).map_or(0.0, |legal| value(self.0.play(legal))))
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        trace::record(searcher, &self.0, self.0.to_move(), Expectiminimax, plan)
    }

    #[cfg(feature = "server")]
    fn resignation(&self, side: Side, is_single: bool) -> Ending {
        self.0.resignation(side, is_single)
    }

    fn cube(&self) -> CubeView {
        self.0.cube()
    }

    fn stake(&self) -> Option<Stake> {
        self.0.stake()
    }

    fn no_double(&self) -> Option<Value> {
        self.0.no_double().map(|legal| self.0.write_move(legal))
    }

    fn dice(&self) -> Option<Dice> {
        self.0.dice()
    }

    fn roll(&mut self, dice: Dice) {
        self.0 = self.0.rolled(dice);
    }

    fn roll_in(&self, text: &Value) -> Option<Dice> {
        P::roll_in(text)
    }

    #[cfg(feature = "server")]
    fn forced_pass(&self) -> Option<Value> {
        let first = (self.phase() == Phase::Decision).then(|| self.0.legal_moves().next())??;
        self.0.is_pass(first).then(|| self.0.write_move(first))
    }
}

impl<P: WithDice> Traced for P {
    fn edge(&self, chosen: P::Move) -> Edge {
        let probability = self.is_chance().then(|| self.probability(chosen));
        Edge { probability, ..Edge::of_move(self.write_move(chosen)) }
    }

    fn is_chance_node(&self) -> bool {
        self.is_chance() && self.final_value().is_none()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(crate::games::Notation::sketch(self))
    }
}
