//! Searches for the general model of a game: one to eight sides with a payoff each, luck, and hidden
//! information.

mod ismcts;
mod seated;
mod solve;

pub(crate) use self::seated::Seated;
use super::plan::{Algorithm, Plan};
use super::random::{Random, weighted};
use super::{Key, Limits, Progress, Report, Searcher, Stop};

pub(crate) const MAX_SIDES: usize = 8;
/// A tree of so many leaves may well be solved.
const SMALL_TREE: f64 = 1e7;
/// A playout that is no longer than this tells more than an estimate, and costs little.
const SHORT_GAME: usize = 64;
const PROBES: usize = 2;

/// What each side gets, where more is better. Those past the game's sides are 0.
pub(crate) type Payoffs = [f64; MAX_SIDES];

/// Those of two sides, where the second loses what the `first` gains.
pub(crate) fn zero_sum(first: f64) -> Payoffs {
    let mut payoffs = Payoffs::default();
    payoffs[..2].copy_from_slice(&[first, 0.0 - first]);
    payoffs
}

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// The side with this index.
    Side(usize),
    /// Luck.
    Luck,
    /// Nobody, as the game is over.
    Nobody,
}

/// A whole state, with nothing hidden. A move is its place among those listed.
pub(crate) trait World: Clone {
    fn sides(&self) -> usize;

    fn actor(&self) -> Actor;

    fn is_over(&self) -> bool {
        self.actor() == Actor::Nobody
    }

    /// Luck may list none, and is then only drawn from.
    fn move_count(&self) -> usize;

    /// The same for equal moves in any state.
    fn move_id(&self, nth: usize) -> u64;

    fn probability(&self, nth: usize) -> f64;

    fn play(&self, nth: usize) -> Self;

    /// The state after a move of luck that is not listed.
    fn draw(&self, random: &mut Random) -> Self;

    /// The state after the move that the game suggests for a playout, if it does.
    fn play_suggested(&self, _random: &mut Random) -> Option<Self> {
        None
    }

    fn has_estimate(&self) -> bool {
        false
    }

    /// Whether its estimates are a trained network's, which tell more than a playout of any length.
    fn has_network(&self) -> bool {
        false
    }

    /// The result of a finished game, and otherwise an estimate of it or else zeros.
    fn payoffs(&self) -> Payoffs;

    /// Equal for states with the same future, or `None` if that depends on their past.
    fn key(&self) -> Option<Key> {
        None
    }

    /// A move of luck, if its moves are listed.
    fn draw_listed(&self, random: &mut Random) -> Option<usize> {
        let odds = (0..self.move_count()).map(|nth| self.probability(nth));
        (self.move_count() > 0).then(|| weighted(random.bits(), odds))
    }

    /// One move of a playout.
    fn play_out(&self, random: &mut Random) -> Self {
        if self.actor() == Actor::Luck {
            return self
                .draw_listed(random)
                .map_or_else(|| self.draw(random), |nth| self.play(nth));
        }
        self.play_suggested(random).unwrap_or_else(|| self.play(random.below(self.move_count())))
    }
}

/// What a move is worth to the side that plays it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospect {
    /// Its expected payoff.
    pub payoff: f64,
    /// Its share of the wins.
    pub chance: f64,
    /// How far the payoffs vary, which is the scale of a mistake.
    pub spread: f64,
}

/// The sides with the best of some `payoffs`. Where all are equal, they win only if they gain.
pub(crate) fn winners(payoffs: &[f64]) -> impl Iterator<Item = usize> + Clone {
    let best = payoffs.iter().copied().fold(f64::MIN, f64::max);
    let has_winner = best > 0.0 || payoffs.iter().any(|&payoff| payoff < best);
    (0..payoffs.len()).filter(move |&side| has_winner && payoffs[side] == best)
}

/// The share of the win that `side` has among so many `sides`. With no winner, several sides split it.
pub(crate) fn win_share(
    mut winners: impl Iterator<Item = usize> + Clone,
    side: usize,
    sides: usize,
) -> f64 {
    match winners.clone().count() {
        0 if sides > 1 => 1.0 / sides as f64,
        count => f64::from(winners.any(|it| it == side)) / count.max(1) as f64,
    }
}

/// Makes up a state that the mover cannot tell from the true one.
pub(crate) type Sampler<'a, W> = &'a dyn Fn(&mut Random) -> W;

/// Searches from `root`, where a side is to move. With a `sampler`, `root` is only one of its samples.
pub(crate) fn search<W: World>(
    searcher: &mut Searcher,
    root: &W,
    sampler: Option<Sampler<W>>,
    plan: Plan<usize>,
    progress: Progress<usize, Prospect>,
) -> Report<usize, Prospect> {
    if matches!(plan.algorithm, Algorithm::MaxN | Algorithm::Paranoid) {
        return seated::lines(searcher, root, plan);
    }
    searcher.begin(plan.limits.share(0.125, 0));
    let (leaves, plies) = probe(searcher, root).unwrap_or((f64::INFINITY, usize::MAX));
    if sampler.is_none() && plan.algorithm == Algorithm::Auto {
        // Even a huge tree gets a share, as it may have few distinct positions.
        let part = if leaves <= SMALL_TREE { 0.5 } else { 0.0625 };
        let limits = Limits {
            depth: None,
            nodes: super::portfolio::node_budget(plan.limits),
            ..plan.limits
        };
        searcher.continue_count();
        searcher.begin(limits.share(part, searcher.nodes()));
        if let Some(report) = solve::solve(searcher, root, plan) {
            return report;
        }
    }
    searcher.continue_count();
    searcher.begin(plan.limits);
    let trusts_estimate = root.has_network() || (root.has_estimate() && plies > SHORT_GAME);
    ismcts::sample(searcher, root, sampler, trusts_estimate, plan, progress)
}

/// Knuth's estimate of the leaves, and the length, of the longest of a few random lines. It looks no
/// further than a short game goes.
fn probe<W: World>(searcher: &mut Searcher, root: &W) -> Result<(f64, usize), Stop> {
    let mut random = Random::new(0);
    let mut most = (1.0_f64, 0);
    for _ in 0..PROBES {
        let mut world = root.clone();
        let mut leaves = 1.0;
        let mut plies = 0;
        while world.actor() != Actor::Nobody {
            if plies > SHORT_GAME {
                return Ok((f64::INFINITY, plies));
            }
            searcher.visit()?;
            leaves *= world.move_count().max(1) as f64;
            plies += 1;
            world = world.play_out(&mut random);
        }
        most = (most.0.max(leaves), most.1.max(plies));
    }
    Ok(most)
}
