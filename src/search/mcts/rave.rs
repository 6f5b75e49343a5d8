//! Rapid action value estimation (RAVE). Where a move is worth much the same whenever it is played,
//! a playout says something of all its moves, as if each had come first (AMAF).

use super::tree::{Node, highest};
use crate::search::Side;

/// The playouts that a prior counts for among a move's AMAF results.
const PRIOR_PLAYOUTS: f32 = 16.0;
/// With this many visits, a move's own mean weighs as much as any number of AMAF results.
const EQUIVALENCE: f32 = 2000.0;
/// The weight of a prior in progressive bias.
const BIAS: f32 = 0.3;
/// In a report, a prior of 1 stands for this much more than the position's own mean.
const REPORTED_PRIOR: f32 = 0.4;

/// The side that first played each move index in one playout.
#[derive(Default)]
pub(crate) struct Amaf(Vec<Option<Side>>);

impl Amaf {
    /// Notes a move of the playout, unless its index has been played already.
    #[cfg(any(feature = "scripts", test))]
    #[inline(always)]
    pub fn note(&mut self, index: u16, side: Side) {
        self.first(index).get_or_insert(side);
    }

    #[inline(always)]
    fn first(&mut self, index: u16) -> &mut Option<Side> {
        let index = usize::from(index);
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        &mut self.0[index]
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(None);
    }

    /// Gives `reward` to those of `children` that their `side` played first: the move `taken` from
    /// their parent, and later ones. Call it for each node from the leaf up.
    pub(super) fn credit(&mut self, children: &mut [Node], side: Side, taken: u16, reward: f32) {
        *self.first(taken) = Some(side);
        for child in children {
            let is_played = self.0.get(usize::from(child.index)) == Some(&Some(side));
            let share = f32::from(u8::from(is_played));
            child.amaf_total += share * reward;
            child.amaf_visits += share;
        }
    }
}

/// A move's value for the side that plays it, whose rewards have this `sign`. It starts as `prior`,
/// soon becomes the AMAF mean, and becomes the move's own mean as its visits grow.
#[inline(always)]
fn value(child: &Node, sign: f32, prior: f32) -> f32 {
    let amaf_visits = child.amaf_visits + PRIOR_PLAYOUTS;
    let amaf_total = child.amaf_total + PRIOR_PLAYOUTS * prior;
    // AMAF results are biased, so a visit counts for more of them the more of them there are.
    let worth = 1.0 + amaf_visits / EQUIVALENCE;
    (amaf_total + worth * sign * child.total as f32) / (amaf_visits + worth * child.visits as f32)
}

/// The mean reward to report for a move of the root, whose own is `expected`.
pub(super) fn mean(child: &Node, expected: f64) -> f64 {
    let prior = expected as f32 + REPORTED_PRIOR * child.weight;
    value(child, 1.0, prior.clamp(-1.0, 1.0)).into()
}

/// The `eligible` child to try next. It needs no confidence bound, as AMAF results explore enough.
pub(super) fn best(
    sign: f32,
    children: &[Node],
    random: u64,
    eligible: impl Fn(&Node) -> bool,
) -> Option<usize> {
    let merit = |child: &Node| {
        let bonus = BIAS * child.weight / (child.visits as f32 + 1.0).sqrt();
        (value(child, sign, child.weight) + bonus).into()
    };
    highest(children, random, merit, eligible)
}

#[cfg(test)]
mod tests {
    use crate::search::Side;
    use crate::search::mcts::{Branch, Model, Notes, Selection, sample};
    use crate::search::plan::{Algorithm, Plan};
    use crate::search::random::{Random, below};
    use crate::search::score::WIN;
    use crate::search::{Bounds, Game, Limits, Score, Searcher, Stop};

    const NUMBERS: u16 = 60;
    const PLIES: u32 = 10;

    /// Each side takes five numbers, and the greater sum wins.
    #[derive(Clone, Copy)]
    struct Draft {
        taken: u64,
        lead: Score,
    }

    impl Game for Draft {
        type Move = u16;
        type Value = Score;

        fn to_move(&self) -> Side {
            Side::BOTH[self.taken.count_ones() as usize % 2]
        }

        fn legal_moves(&self) -> impl Iterator<Item = u16> {
            (0..NUMBERS).filter(|number| self.taken >> number & 1 == 0)
        }

        fn play(&self, number: u16) -> Self {
            Self { taken: self.taken | 1 << number, lead: -self.lead - Score::from(number) }
        }

        fn final_value(&self) -> Option<Score> {
            (self.taken.count_ones() == PLIES).then_some(self.lead.signum() * WIN)
        }

        fn estimate(&self) -> Score {
            0
        }
    }

    #[derive(Clone, Copy)]
    struct Drafts<const RAVE: bool>;

    impl<const RAVE: bool> Model<Draft> for Drafts<RAVE> {
        const SELECTION: Selection = if RAVE { Selection::Rave } else { Selection::Ucb };

        fn bounds(self, draft: &Draft) -> Bounds {
            draft.final_value().map_or(Bounds::UNKNOWN, Bounds::exact)
        }

        fn branches(self, draft: &Draft) -> impl Iterator<Item = Branch<u16>> {
            draft.legal_moves().map(|chosen| Branch { chosen, index: chosen, weight: 0.0 })
        }

        fn branch(self, _draft: &Draft, _nth: usize, index: u16) -> Option<u16> {
            Some(index)
        }

        fn playout(
            self,
            _searcher: &mut Searcher,
            mut draft: Draft,
            random: &mut Random,
            notes: &mut Notes,
        ) -> Result<f64, Stop> {
            let mover = draft.to_move();
            while draft.final_value().is_none() {
                let left: Vec<_> = draft.legal_moves().collect();
                let number = left[below(random.bits(), left.len())];
                notes.amaf.note(number, draft.to_move());
                draft = draft.play(number);
            }
            Ok(f64::from(draft.lead.signum()) * if draft.to_move() == mover { 1.0 } else { -1.0 })
        }
    }

    /// The mean number taken first, over many short searches.
    fn mean_choice(model: impl Model<Draft>) -> u16 {
        let mut searcher = Searcher::new(0);
        let start = Draft { taken: 0, lead: 0 };
        let choice = |seed| {
            let algorithm = Algorithm::Mcts;
            let limits = Limits::default().depth(5);
            let plan = Plan { algorithm, limits, seed, ..Plan::of(1) };
            sample(&mut searcher, (&start, &[]), model, plan, None).lines[0].first
        };
        (0..100).map(choice).sum::<u16>() / 100
    }

    #[test]
    fn rave_learns_faster_where_the_order_of_moves_matters_little() {
        let (with, without) = (mean_choice(Drafts::<true>), mean_choice(Drafts::<false>));
        assert!(with >= 48 && with > without + 3, "{with} with RAVE and {without} without");
    }
}
