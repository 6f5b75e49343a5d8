//! MCTS for a script of two sides. Its playouts are slow, so each must teach more. The moves that have done
//! well anywhere in this search (MAST) get a head start, and where moves keep their meaning the tree uses RAVE.

use std::cell::RefCell;

use rquickjs::Value as JsValue;

use super::fault::Called;
use super::node::{MOVE_INDICES, Move};
use super::payoffs::draws;
use super::rules::{Hook, Rules};
use super::run::Run;
use super::searchable::WithoutLuck;
use crate::search::mcts::{self, Branch, Model, Notes, Selection, Stepwise, score_as_mean};
use crate::search::random::Random;
use crate::search::{Bounds, Game, Key, Score, Searchable, Searcher, Side, Stop};

/// A playout plays the best of so many random moves. With RAVE it plays any, since a bias there did worse.
const CANDIDATES: usize = 3;
/// The playouts, of average result, that a move's record begins with.
const PRIOR_PLAYOUTS: f32 = 8.0;

/// For each side and move, the results of the playouts that had it, less the side's mean result.
#[derive(Default)]
pub(super) struct MoveAverages {
    totals: Vec<[(f32, f32); 2]>,
    /// For the first side: the sum of all results, of their squares, and their count.
    all: (f32, f32, f32),
    played: Vec<(u16, Side)>,
}

impl MoveAverages {
    /// How much better than usual a move has done, where 1 is the typical size of a result.
    fn merit(&self, index: u16, side: Side) -> f32 {
        let (total, count) =
            self.totals.get(usize::from(index)).map_or((0.0, 0.0), |it| it[side.index()]);
        total / (count + PRIOR_PLAYOUTS)
    }

    fn learn(&mut self, result: f32) {
        self.totals.resize(MOVE_INDICES, Default::default());
        let (sum, squares, count) = self.all;
        self.all = (sum + result, squares + result * result, count + 1.0);
        let surprise = (result - sum / (count + 1.0)) / ((self.all.1 + 1.0) / (count + 2.0)).sqrt();
        for (index, side) in self.played.drain(..) {
            let (total, count) = &mut self.totals[usize::from(index)][side.index()];
            *total += if side == Side::First { surprise } else { -surprise };
            *count += 1.0;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Informed<'a, const RAVE: bool> {
    averages: &'a RefCell<MoveAverages>,
    playout_plies: u32,
}

type Position<'a, 'js, const MARGIN: bool> = WithoutLuck<'a, 'js, MARGIN>;

impl<'a, const RAVE: bool> Informed<'a, RAVE> {
    pub fn new(averages: &'a RefCell<MoveAverages>, rules: &Rules) -> Self {
        // An estimate says more than random moves do, at a fraction of their cost.
        let trusts_estimate = rules.evaluator.get().is_some()
            || (rules.has(Hook::Evaluate) && !rules.has(Hook::Playout));
        let playout_plies = if trusts_estimate { 0 } else { Position::<false>::PLAYOUT_PLIES };
        Self { averages, playout_plies }
    }

    /// The script's own choice, or else the best of a few random moves.
    fn choose<'js>(
        self,
        run: &Run<'_, 'js>,
        state: &JsValue<'js>,
        side: Side,
        random: &mut Random,
    ) -> Called<(JsValue<'js>, u16)> {
        let rules = run.rules;
        let indexed = |chosen: JsValue<'js>| {
            let index = run.move_index(state, &chosen);
            (chosen, index)
        };
        if rules.has(Hook::Playout)
            && let Some(chosen) = rules.drawn(Hook::Playout, state, draws(random))?
        {
            return Ok(indexed(chosen));
        }
        let moves = rules.move_list(state)?;
        let count = moves.len();
        let averages = self.averages.borrow();
        let mut draw = || rules.item(Hook::Moves, state, &moves, random.below(count)).map(indexed);
        let mut best = draw()?;
        for _ in 1..if RAVE { 1 } else { CANDIDATES.min(count) } {
            let rival = draw()?;
            if averages.merit(rival.1, side) > averages.merit(best.1, side) {
                best = rival;
            }
        }
        Ok(best)
    }
}

impl<const RAVE: bool, const MARGIN: bool> Model<Position<'_, '_, MARGIN>> for Informed<'_, RAVE> {
    const SELECTION: Selection = if RAVE { Selection::Rave } else { Selection::Ucb };

    fn max_score(self) -> Score {
        Model::<Position<MARGIN>>::max_score(mcts::WithoutLuck)
    }

    fn bounds(self, position: &Position<MARGIN>) -> Bounds {
        mcts::WithoutLuck.bounds(position)
    }

    fn branches(self, position: &Position<MARGIN>) -> impl Iterator<Item = Branch<Move>> {
        let side = position.to_move();
        position.candidates().map(move |(chosen, _)| {
            let weight = self.averages.borrow().merit(chosen.index, side).clamp(-1.0, 1.0);
            Branch { chosen, index: chosen.index, weight }
        })
    }

    fn branch(self, _: &Position<MARGIN>, nth: usize, index: u16) -> Option<Move> {
        Some(Move { index, ..Move::nth(nth) })
    }

    /// It calls the script directly, as none of its positions is looked at again.
    fn playout(
        self,
        searcher: &mut Searcher,
        position: Position<MARGIN>,
        random: &mut Random,
        notes: &mut Notes,
    ) -> Result<f64, Stop> {
        let run = position.0.run();
        let mut state = position.0.state().clone();
        let mut result = None;
        for _ in 0..self.playout_plies {
            searcher.visit()?;
            let Some(side) = run.attempt(|rules| Ok(Side::BOTH[rules.to_move(&state, 2)?])) else {
                break;
            };
            let Some((chosen, index)) = run.attempt(|_| self.choose(run, &state, side, random))
            else {
                break;
            };
            notes.amaf.note(index, side);
            self.averages.borrow_mut().played.push((index, side));
            let Some(child) = run.play(&state, &chosen) else { break };
            state = child;
            result = run.attempt(|rules| rules.result(&state)).flatten();
            if result.is_some() {
                break;
            }
        }
        let guess = || {
            let estimate = run.attempt(|rules| rules.evaluate(&state)).unwrap_or(0.0);
            if MARGIN { estimate.clamp(-2e4, 2e4) } else { score_as_mean(estimate) }
        };
        let reward = result.map_or_else(guess, f64::from);
        self.averages.borrow_mut().learn(reward as f32);
        Ok(position.0.for_mover(reward))
    }

    fn repetition_key(self, position: &Position<MARGIN>) -> Option<Key> {
        mcts::WithoutLuck.repetition_key(position)
    }

    fn guess(self, position: &Position<MARGIN>) -> f64 {
        mcts::WithoutLuck.guess(position)
    }

    fn reward(self, result: Score) -> f64 {
        Model::<Position<MARGIN>>::reward(mcts::WithoutLuck, result)
    }

    fn score(self, mean: f64) -> f64 {
        Model::<Position<MARGIN>>::score(mcts::WithoutLuck, mean)
    }
}

impl<const RAVE: bool, const MARGIN: bool> Stepwise<Position<'_, '_, MARGIN>>
    for Informed<'_, RAVE>
{
    fn playout_plies(self) -> u32 {
        self.playout_plies
    }

    fn play_out(self, position: &mut Position<MARGIN>, random: u64) {
        position.play_out(random);
    }
}
