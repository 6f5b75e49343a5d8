//! The model of a game in Rust: how its positions end, and how they are searched.
//!
//! Every [`Searchable`] or [`Stochastic`] game with a [`Notation`] has a model. A built-in game with
//! searches of its own implements the trait itself.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::state::{Hooks, Ownership, Phase};
use super::{Ending, Extras, Notation, Reason};
use crate::input::InputError;
use crate::search::plan::{Algorithm, Plan};
use crate::search::portfolio::solve_or_sample;
use crate::search::{
    Chance, Game, Key, Progress, Report, Score, Searchable, Searcher, Side, Stochastic, auto,
    expectimax, is_third_occurrence, mcts, textbook, with_scores,
};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// The mover's chances in backgammon. A win includes gammons, and a gammon includes backgammons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Probabilities {
    /// Of winning.
    pub win: f64,
    /// Of winning two points or more.
    pub win_gammon: f64,
    /// Of winning three points.
    pub win_backgammon: f64,
    /// Of losing two points or more.
    pub lose_gammon: f64,
    /// Of losing three points.
    pub lose_backgammon: f64,
}

/// A move's score, and the chances behind it where the search knows them.
pub(crate) struct Worth {
    pub score: f64,
    pub probabilities: Option<Probabilities>,
}

impl<V: Into<f64>> From<V> for Worth {
    fn from(score: V) -> Self {
        Self { score: score.into(), probabilities: None }
    }
}

/// `Kind` only keeps the two blanket implementations apart. `earlier` holds the positions that could
/// still be repeated, as [`Model::remember`] noted them.
pub(crate) trait Model<Kind = ()>: Notation<Value: Into<f64>> {
    fn phase(&self, earlier: &[Key]) -> Phase;

    /// Asked only at a decision.
    fn search(
        &self,
        earlier: &[Key],
        searcher: &mut Searcher,
        plan: Plan<Self::Move>,
        progress: Progress<Self::Move, Worth>,
    ) -> Report<Self::Move, Worth>;

    fn trace(
        &self,
        earlier: &[Key],
        searcher: &mut Searcher,
        plan: TracePlan,
    ) -> Result<Trace, InputError>;

    /// Brings `earlier` up to date for a move to `child`.
    fn remember(&self, _child: &Self, _earlier: &mut Vec<Key>) {}

    /// Reads a move, and gives the position to play it in, which has any luck that `text` carries.
    fn read_turn(&self, text: &Value) -> Result<(Self, Self::Move), String> {
        Ok((self.clone(), self.read_move(text)?))
    }

    /// How likely luck is to pick `outcome`, if luck is to move.
    fn odds(&self, _outcome: Self::Move) -> Option<f64> {
        None
    }

    /// See `State::set_luck`.
    fn with_luck(&self, _outcome: &Value) -> Result<Self, String> {
        Ok(self.clone())
    }

    /// See `State::overrule`.
    fn overruled(&self, _rulings: &Extras) -> Result<Self, InputError> {
        Ok(self.clone())
    }

    /// See `State::ownership`.
    fn ownership(&self) -> Option<Ownership> {
        None
    }

    fn hooks(&self) -> &dyn Hooks {
        &()
    }
}

pub(crate) struct WithoutLuck;

impl<P: Notation + Searchable> Model<WithoutLuck> for P {
    fn phase(&self, earlier: &[Key]) -> Phase {
        let repetition =
            || is_third_occurrence(self, earlier).then(|| Ending::new(None, Reason::Repetition));
        Ending::of(self).or_else(repetition).map_or(Phase::Decision, Phase::Over)
    }

    fn search(
        &self,
        earlier: &[Key],
        searcher: &mut Searcher,
        plan: Plan<P::Move>,
        progress: Progress<P::Move, Worth>,
    ) -> Report<P::Move, Worth> {
        if P::IS_TRAINED && plan.allows_best_first() {
            let root = (self, earlier);
            let solve = |searcher: &mut _, limits| {
                with_scores(None, |_| auto::planned(searcher, root, Plan { limits, ..plan }, None))
            };
            return with_scores(progress, |progress| {
                solve_or_sample(searcher, root, mcts::BestFirst, plan, solve, progress)
            });
        }
        with_scores(progress, |progress| match plan.algorithm.textbook() {
            Some(method) => {
                let root = WithHistory { position: self.clone(), earlier };
                textbook::lines(searcher, &root, method, plan)
            }
            None if plan.algorithm == Algorithm::Mcts => {
                mcts::planned(searcher, (self, earlier), plan, progress)
            }
            None => auto::planned(searcher, (self, earlier), plan, progress),
        })
    }

    fn trace(
        &self,
        earlier: &[Key],
        searcher: &mut Searcher,
        plan: TracePlan,
    ) -> Result<Trace, InputError> {
        trace::of_game(searcher, WithHistory { position: self.clone(), earlier }, plan)
    }

    fn remember(&self, child: &P, earlier: &mut Vec<Key>) {
        if P::REPEATS {
            earlier.push(self.repetition_key());
            // Past a draw for want of progress the history settles nothing, and need not grow.
            let kept = if child.plies_to_draw() == 0 { 0 } else { child.reversible_plies() };
            earlier.drain(..earlier.len().saturating_sub(kept));
        }
    }
}

pub(crate) struct WithLuck;

impl<P: Notation + Stochastic> Model<WithLuck> for P {
    fn phase(&self, _: &[Key]) -> Phase {
        let unfinished = || if self.is_chance() { Phase::Chance } else { Phase::Decision };
        Ending::of(self).map_or_else(unfinished, Phase::Over)
    }

    fn search(
        &self,
        _: &[Key],
        searcher: &mut Searcher,
        plan: Plan<P::Move>,
        progress: Progress<P::Move, Worth>,
    ) -> Report<P::Move, Worth> {
        with_scores(progress, |progress| expectimax::planned(searcher, self, plan, true, progress))
    }

    fn trace(
        &self,
        _: &[Key],
        searcher: &mut Searcher,
        plan: TracePlan,
    ) -> Result<Trace, InputError> {
        trace::of_game_with_luck(searcher, self.clone(), plan)
    }

    fn odds(&self, outcome: P::Move) -> Option<f64> {
        self.is_chance().then(|| self.probability(outcome))
    }
}

impl<P: Notation + Chance> Traced for P {
    fn edge(&self, chosen: P::Move) -> Edge {
        let probability = self.is_chance().then(|| self.probability(chosen));
        Edge { probability, ..Edge::of_move(self.write_move(chosen)) }
    }

    fn is_chance_node(&self) -> bool {
        self.final_value().is_none() && self.is_chance()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(Notation::sketch(self))
    }
}

/// A position that knows the game before it, so that the textbook searches see draws by repetition.
#[derive(Clone)]
struct WithHistory<'a, P> {
    position: P,
    earlier: &'a [Key],
}

impl<P: Searchable> Game for WithHistory<'_, P> {
    type Move = P::Move;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.position.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = P::Move> {
        self.position.legal_moves()
    }

    fn play(&self, chosen: P::Move) -> Self {
        Self { position: self.position.play(chosen), earlier: self.earlier }
    }

    fn final_value(&self) -> Option<Score> {
        self.position
            .final_value()
            .or_else(|| is_third_occurrence(&self.position, self.earlier).then_some(0))
    }

    fn estimate(&self) -> Score {
        self.position.estimate()
    }
}

impl<P: Notation + Searchable> Traced for WithHistory<'_, P> {
    fn edge(&self, chosen: P::Move) -> Edge {
        Edge::of_move(self.position.write_move(chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(self.position.sketch())
    }
}
