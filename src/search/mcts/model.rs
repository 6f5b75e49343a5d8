//! What MCTS asks of a game, for games with and without luck.

use super::rave::Amaf;
use crate::search::plan::Plan;
use crate::search::random::{Random, below, weighted};
use crate::search::root::Root;
use crate::search::score::{MAX_ESTIMATE, WIN, is_loss, is_win};
use crate::search::searchable::static_bounds;
use crate::search::{Bounds, Chance, Game, Key, Score, Searchable, Searcher, Stop};

/// An estimate of this much stands for a mean result of tanh(1), which is an 88% chance of winning.
pub(crate) const ESTIMATE_SCALE: f64 = 400.0;
/// Taken off the prior of a move that is not on the game's shortlist.
const UNLIKELY: f32 = 2.0;

/// A move out of a node.
pub(crate) struct Branch<M> {
    pub chosen: M,
    /// Its `move_index`, by which the game may find it again.
    pub index: u16,
    /// Its prior, or for a move of luck its probability.
    pub weight: f32,
}

impl<M> Branch<M> {
    /// What the tree keeps of it.
    pub(super) fn prior(&self) -> (u16, f32) {
        (self.index, self.weight)
    }
}

/// The rule that chooses which child to try.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Selection {
    /// UCB1, with a prior as one imagined playout.
    Ucb,
    /// Rewards and priors must lie within ±1, a branch's index must name the same move in every position, every
    /// legal move must have a branch, and [`Model::playout`] must note its moves.
    Rave,
    /// Rewards must lie within ±1, priors must be shares of 1, and [`Model::playout`] must note its position's.
    Puct,
}

/// What a playout tells the tree beside its reward.
#[derive(Default)]
pub(crate) struct Notes {
    pub amaf: Amaf,
    /// The index and the weight of each branch. A network gives them with the reward, at no more cost.
    pub priors: Vec<(u16, f32)>,
    /// The part of the reward that only guides the search (reward shaping). The best move's score leaves it out.
    pub shaping: f64,
}

/// A kind of game. Playouts are averaged as *rewards*: margins, or else 1, 0 and -1. Every value is for the mover.
///
/// The defaults are those of a game without luck that is won, drawn or lost.
pub(crate) trait Model<G: Game>: Copy {
    const SELECTION: Selection = Selection::Ucb;
    /// Whether to search by best-first minimax, with no playouts. The game must then have no luck.
    const MINIMAX: bool = false;

    /// No score is greater.
    fn max_score(self) -> Score {
        WIN
    }

    fn is_chance(self, _position: &G) -> bool {
        false
    }

    /// What is proven without search, which in a finished game is the result.
    fn bounds(self, position: &G) -> Bounds;

    /// The moves of an unfinished game, among which is a best one, in a fixed order.
    fn branches(self, position: &G) -> impl Iterator<Item = Branch<G::Move>>;

    /// The branches of the root, which are all the legal moves if several `lines` are wanted.
    fn root_branches(self, position: &G, _lines: usize) -> Vec<Branch<G::Move>> {
        self.branches(position).collect()
    }

    /// The move of the `nth` branch, which had this `index`.
    fn branch(self, position: &G, nth: usize, index: u16) -> Option<G::Move>;

    /// The reward of playing on from an unfinished game.
    fn playout(
        self,
        searcher: &mut Searcher,
        position: G,
        random: &mut Random,
        notes: &mut Notes,
    ) -> Result<f64, Stop>;

    /// Where the search must look for a third occurrence, what to compare.
    fn repetition_key(self, _position: &G) -> Option<Key> {
        None
    }

    /// The reward that the game's estimate stands for.
    fn guess(self, _position: &G) -> f64 {
        0.0
    }

    fn reward(self, result: Score) -> f64 {
        result.signum().into()
    }

    /// The score that a mean reward stands for.
    fn score(self, mean: f64) -> f64 {
        mean_as_score(mean)
    }
}

/// The estimate that stands for a mean of wins, draws and losses.
pub(crate) fn mean_as_score(mean: f64) -> f64 {
    (ESTIMATE_SCALE * mean.clamp(-0.999, 0.999).atanh()).round()
}

/// The mean result that an estimate stands for.
pub(crate) fn score_as_mean(score: f64) -> f64 {
    (score / ESTIMATE_SCALE).tanh()
}

/// A kind of game whose playouts go a move at a time through its own positions.
pub(crate) trait Stepwise<G: Game>: Model<G> {
    fn playout_plies(self) -> u32;

    /// Plays one move of a playout.
    fn play_out(self, position: &mut G, random: u64);

    #[inline(always)]
    fn step_to_end(
        self,
        searcher: &mut Searcher,
        mut position: G,
        random: &mut Random,
    ) -> Result<f64, Stop> {
        let mover = position.to_move();
        let mut result = None;
        for _ in 0..self.playout_plies() {
            searcher.visit()?;
            self.play_out(&mut position, random.bits());
            result = settled(self.bounds(&position));
            if result.is_some() {
                break;
            }
        }
        let reward = result.map_or_else(|| self.guess(&position), |it| self.reward(it));
        Ok(if position.to_move() == mover { reward } else { -reward })
    }
}

/// Any [`Searchable`] game.
#[derive(Clone, Copy)]
pub(crate) struct WithoutLuck;

impl<G: Searchable> Model<G> for WithoutLuck {
    fn max_score(self) -> Score {
        if G::MARGIN { MAX_ESTIMATE } else { WIN }
    }

    #[inline(always)]
    fn bounds(self, position: &G) -> Bounds {
        static_bounds(position)
    }

    fn branches(self, position: &G) -> impl Iterator<Item = Branch<G::Move>> {
        let shortlist: Option<Vec<_>> =
            position.shortlist().map(|list| list.map(|(likely, _)| likely).collect());
        position.candidates().map(move |(chosen, _)| {
            let unlikely = shortlist.as_ref().is_some_and(|list| !list.contains(&chosen));
            branch(position, chosen, unlikely)
        })
    }

    fn root_branches(self, position: &G, lines: usize) -> Vec<Branch<G::Move>> {
        let moves = Root::new(position, Plan::of(lines)).moves;
        moves.iter().map(|listed| branch(position, listed.chosen, listed.unlikely)).collect()
    }

    #[inline(always)]
    fn branch(self, position: &G, nth: usize, index: u16) -> Option<G::Move> {
        let found = position.indexed_move(index).or_else(|| position.candidates().nth(nth));
        found.map(|(chosen, _)| chosen)
    }

    fn playout(
        self,
        searcher: &mut Searcher,
        position: G,
        random: &mut Random,
        _notes: &mut Notes,
    ) -> Result<f64, Stop> {
        self.step_to_end(searcher, position, random)
    }

    #[inline(always)]
    fn repetition_key(self, position: &G) -> Option<Key> {
        position.counts_repetitions().then(|| position.repetition_key())
    }

    fn guess(self, position: &G) -> f64 {
        let estimate = position.fine_estimate();
        if G::MARGIN { estimate } else { score_as_mean(estimate) }
    }

    fn reward(self, result: Score) -> f64 {
        f64::from(if G::MARGIN { result } else { result.signum() })
    }

    fn score(self, mean: f64) -> f64 {
        if G::MARGIN { mean.round() } else { mean_as_score(mean) }
    }
}

impl<G: Searchable> Stepwise<G> for WithoutLuck {
    fn playout_plies(self) -> u32 {
        G::PLAYOUT_PLIES
    }

    #[inline(always)]
    fn play_out(self, position: &mut G, random: u64) {
        position.play_out(random);
    }
}

fn branch<G: Searchable>(position: &G, chosen: G::Move, unlikely: bool) -> Branch<G::Move> {
    let weight = position.prior(chosen) - if unlikely { UNLIKELY } else { 0.0 };
    Branch { chosen, index: G::move_index(chosen), weight }
}

/// A game with [`Chance`]. Its bounds hold whatever luck does.
#[derive(Clone, Copy)]
pub(crate) struct WithLuck {
    /// In steps, as are its bounds and scores.
    pub max_result: Score,
    /// The steps in a result of 1. Bounds are whole numbers, so a game with fractions needs many.
    pub steps: f64,
    pub playout_plies: u32,
}

impl<G: Chance> Model<G> for WithLuck {
    fn max_score(self) -> Score {
        self.max_result
    }

    fn is_chance(self, position: &G) -> bool {
        position.is_chance()
    }

    fn bounds(self, position: &G) -> Bounds {
        let unknown = Bounds { lower: -self.max_result, upper: self.max_result };
        let exact = |result: f64| Bounds::exact((result * self.steps).round() as Score);
        position.final_value().map_or(unknown, exact)
    }

    fn branches(self, position: &G) -> impl Iterator<Item = Branch<G::Move>> {
        let is_chance = position.is_chance();
        position.legal_moves().map(move |chosen| {
            let weight = if is_chance { position.probability(chosen) as f32 } else { 0.0 };
            Branch { chosen, index: 0, weight }
        })
    }

    fn branch(self, position: &G, nth: usize, _index: u16) -> Option<G::Move> {
        position.legal_moves().nth(nth)
    }

    fn playout(
        self,
        searcher: &mut Searcher,
        position: G,
        random: &mut Random,
        _notes: &mut Notes,
    ) -> Result<f64, Stop> {
        self.step_to_end(searcher, position, random)
    }

    fn guess(self, position: &G) -> f64 {
        position.estimate()
    }

    fn reward(self, result: Score) -> f64 {
        f64::from(result) / self.steps
    }

    fn score(self, mean: f64) -> f64 {
        (mean * 1e4).round() * self.steps / 1e4
    }
}

impl<G: Chance> Stepwise<G> for WithLuck {
    fn playout_plies(self) -> u32 {
        self.playout_plies
    }

    fn play_out(self, position: &mut G, random: u64) {
        if let Some(child) = position.play_suggested(random) {
            *position = child;
            return;
        }
        let nth = if position.is_chance() {
            weighted(random, position.legal_moves().map(|outcome| position.probability(outcome)))
        } else {
            below(random, position.legal_moves().count())
        };
        if let Some(chosen) = self.branch(position, nth, 0) {
            *position = position.play(chosen);
        }
    }
}

/// The result that `bounds` prove, if they leave nothing that a playout could tell.
#[inline(always)]
pub(super) fn settled(bounds: Bounds) -> Option<Score> {
    (bounds.is_exact() || is_win(bounds.lower) || is_loss(bounds.upper)).then(|| bounds.clamp(0))
}
