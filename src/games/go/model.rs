//! Go as Monte Carlo tree search sees it, with the network in place of many playouts.
//!
//! Each node of the tree has one past, so what it proves is true under superko.

use super::network::NETWORK;
use super::playout::play_out;
use super::points::{PASS, Point, Points, SYMMETRIES};
use super::position::Position;
use crate::search::mcts::{Branch, Model, Notes, Selection};
use crate::search::random::Random;
use crate::search::score::win_in;
use crate::search::sort::sort_by;
use crate::search::{Bounds, Game, Searcher, Stop};

/// The part of a reward that goes by the points gained since the root. Without it, a search of a decided game
/// would tell no move from another.
const GAIN_SHARE: f64 = 0.25;
/// The margin that is most of a win grows as the root of the points in doubt.
const LEEWAY_SCALE: f64 = 1.4;
const LEAST_LEEWAY: f64 = 0.1;
/// The network can miss that a large group is dead, or a seki. So a playout has up to this much say: the more, the
/// surer the network is of the winner, and all of it once few points are in doubt.
const MOST_SAY: f64 = 0.5;
const LEAST_SAY: f64 = 0.08;
const FEW_IN_DOUBT: f32 = 20.0;
/// This share of the priors goes evenly to all moves, as the network may give none to a vital point.
const EVEN_PRIOR: f32 = 0.08;
/// At the root, this share goes to the moves that close the game.
const CLOSING_PRIOR: f32 = 0.3;
/// Below the root, the tree holds only so many of the likeliest moves.
const MOST_BRANCHES: usize = 32;
/// One more branch stands for the others, so that nothing is proven without them. Its negative weight puts it last.
const OTHER_MOVES: (u16, f32) = (u16::MAX, -1.0);

#[derive(Clone, Copy)]
pub(super) struct Guided<const W: usize> {
    /// The moves to search at the root.
    among: Points<W>,
    /// Those that would close the game, which are tried early.
    closing: Points<W>,
    /// Black's lead in area at the root, as the network sees it.
    root_lead: f64,
}

impl<const W: usize> Guided<W> {
    pub fn new(root: &Position<W>, among: Points<W>, closing: Points<W>) -> Self {
        let lead = NETWORK.judge(root, 0).outputs.lead();
        Self { among, closing, root_lead: root.for_mover(lead.into()) }
    }

    /// This search, of other moves.
    pub fn among(self, among: Points<W>) -> Self {
        Self { among, ..self }
    }

    /// The mean result of the mover's `lead` in area with so many points in `doubt`, and its gain since the root.
    /// Both are within ±1.
    fn outlook(self, position: &Position<W>, lead: f64, doubt: f32) -> [f64; 2] {
        let leeway = LEAST_LEEWAY + LEEWAY_SCALE * f64::from(doubt.max(0.0)).sqrt();
        let gain = (lead - position.for_mover(self.root_lead)) / position.size as f64;
        [(position.margin(0) + lead) / leeway, gain].map(f64::tanh)
    }
}

impl<const W: usize> Model<Position<W>> for Guided<W> {
    const SELECTION: Selection = Selection::Puct;

    fn bounds(self, position: &Position<W>) -> Bounds {
        match position.final_value() {
            Some(result) => Bounds::exact(result),
            None if position.wins_by_passing() => Bounds::exact(win_in(1)),
            None => Bounds::UNKNOWN,
        }
    }

    /// Only the root's are asked for.
    fn branches(self, position: &Position<W>) -> impl Iterator<Item = Branch<Point>> {
        let closing = self.closing & self.among;
        let even =
            |points: Points<W>, point| f32::from(points.has(point)) / points.len().max(1) as f32;
        let own_share = 1.0 - EVEN_PRIOR - if closing.is_empty() { 0.0 } else { CLOSING_PRIOR };
        let priors = NETWORK.judge(position, 0).priors(self.among);
        priors.into_iter().map(move |(chosen, prior)| {
            let added =
                CLOSING_PRIOR * even(closing, chosen) + EVEN_PRIOR * even(self.among, chosen);
            Branch { chosen, index: chosen, weight: own_share * prior + added }
        })
    }

    fn branch(self, _position: &Position<W>, _nth: usize, index: u16) -> Option<Point> {
        Some(index).filter(|&it| it != OTHER_MOVES.0)
    }

    /// The board is turned at random, as the network errs differently each way round.
    fn playout(
        self,
        searcher: &mut Searcher,
        position: Position<W>,
        random: &mut Random,
        notes: &mut Notes,
    ) -> Result<f64, Stop> {
        searcher.check_clock()?;
        let verdict = NETWORK.judge(&position, random.below(SYMMETRIES));
        let mut priors = verdict.priors(position.legal_points() | Points::only(PASS));
        let has_others = priors.len() > MOST_BRANCHES;
        if has_others {
            priors.select_nth_unstable_by(MOST_BRANCHES, |a, b| {
                b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
            });
            priors.truncate(MOST_BRANCHES);
            // That order may differ between versions of Rust.
            sort_by(&mut priors, |a, b| a.0.cmp(&b.0));
        }
        let even = EVEN_PRIOR / priors.len() as f32;
        priors.iter_mut().for_each(|(_, prior)| *prior = (1.0 - EVEN_PRIOR) * *prior + even);
        priors.extend(has_others.then_some(OTHER_MOVES));
        notes.priors = priors;

        let (lead, doubt) = (verdict.outputs.lead().into(), verdict.outputs.doubt());
        let judged = self.outlook(&position, lead, doubt);
        let say = MOST_SAY * if doubt < FEW_IN_DOUBT { 1.0 } else { judged[0].powi(2) };
        let [result, gain] = if say < LEAST_SAY {
            judged
        } else {
            let lead = position.for_mover(play_out(searcher, &position, random)?.lead().into());
            let played = self.outlook(&position, lead, doubt);
            [0, 1].map(|part| judged[part] + say * (played[part] - judged[part]))
        };
        notes.shaping = GAIN_SHARE * (gain - result);
        Ok(result + notes.shaping)
    }

    fn guess(self, position: &Position<W>) -> f64 {
        let outputs = NETWORK.judge(position, 0).outputs;
        self.outlook(position, outputs.lead().into(), outputs.doubt())[0]
    }
}
