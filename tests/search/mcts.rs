use minimaxd::search::score::{WIN, win_in};
use minimaxd::search::*;

use crate::graph::*;

fn options<'a, M>(lines: usize, seed: u64) -> Options<'a, M> {
    let mut options = Options::default();
    (options.lines, options.seed) = (lines, seed);
    options
}

fn proofs_agree_with_retrograde_analysis<const FLAGS: u8>(cyclic: bool) {
    let (mut searcher, mut proven, mut exact) = (Searcher::new(0), 0, 0);
    for seed in 0..300 {
        let mut graph = Graph::random(seed, if cyclic { 10 } else { 30 }, cyclic);
        if FLAGS & MARGIN != 0 {
            let len = graph.nodes.len();
            (graph.nodes[len - 2].value, graph.nodes[len - 1].value) = (3, 7);
        }
        let values = graph.values(&[]);
        for lines in [1, 3] {
            let limits = Limits::default().nodes(5_000);
            let report = mcts(&mut searcher, &graph.at::<FLAGS>(0), limits, options(lines, seed));
            graph.check(&values, &report);
            proven += u32::from(report.lines[0].outcome.is_some());
            exact += u32::from(report.lines[0].exact);
        }
    }
    assert!(proven > 300 && exact > 100, "{proven} proven and {exact} exact");
}

#[test]
fn what_mcts_proves_is_true() {
    proofs_agree_with_retrograde_analysis::<PLAIN>(false);
    proofs_agree_with_retrograde_analysis::<MARGIN>(false);
    proofs_agree_with_retrograde_analysis::<REPEATS>(true);
}

/// A game of 60 plies of 8 moves, won by the side whose moves add up to more.
#[derive(Clone, Copy)]
struct Sums<const GUIDED: bool> {
    plies: u32,
    lead: Score,
}

impl<const GUIDED: bool> Game for Sums<GUIDED> {
    type Move = Score;
    type Value = Score;

    fn to_move(&self) -> Side {
        Side::BOTH[self.plies as usize % 2]
    }

    fn legal_moves(&self) -> impl Iterator<Item = Score> {
        0..8
    }

    fn play(&self, chosen: Score) -> Self {
        Self { plies: self.plies + 1, lead: -self.lead - chosen }
    }

    fn final_value(&self) -> Option<Score> {
        (self.plies == 60).then_some(self.lead.signum() * WIN)
    }

    fn estimate(&self) -> Score {
        0
    }
}

impl<const GUIDED: bool> Searchable for Sums<GUIDED> {
    const MOVE_INDICES: usize = 8;

    fn key(&self) -> Key {
        Key::new(u128::from(self.plies) << 32 | u128::from(self.lead.cast_unsigned()))
    }

    fn move_index(chosen: Score) -> u16 {
        chosen as u16
    }

    fn prior(&self, chosen: Score) -> f32 {
        if GUIDED && chosen == 5 { 1.0 } else { 0.0 }
    }

    fn play_out(&mut self, random: u64) {
        // Guided, only the first side ever scores.
        let guided = if self.to_move() == Side::First { 7 } else { 0 };
        *self = self.play(if GUIDED { guided } else { (random % 8) as Score });
    }
}

const START: Sums<false> = Sums { plies: 0, lead: 0 };

#[test]
fn a_depth_is_a_number_of_playouts_and_the_seed_picks_them() {
    let visits = |seed| {
        let report =
            mcts(&mut Searcher::new(0), &START, Limits::default().depth(5), options(8, seed));
        assert_eq!(
            (report.playouts, report.depth, report.stopped_by),
            (Some(200), 5, StoppedBy::Depth)
        );
        report.lines.iter().map(|line| (line.first, line.visits.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(visits(1).iter().map(|(_, visits)| visits).sum::<u64>(), 200);
    assert_eq!(visits(1), visits(1));
    assert_ne!(visits(1), visits(2));
}

#[test]
fn the_hooks_guide_the_first_move_and_the_playouts() {
    let (start, limits) = (Sums::<true> { plies: 0, lead: 0 }, Limits::default().depth(1));
    let best = mcts(&mut Searcher::new(0), &start, limits, options(1, 0)).lines.remove(0);
    assert!(best.first == 5 && best.score > 800 && best.outcome.is_none(), "{best:?}");
}

#[test]
fn a_tree_that_fills_the_table_plays_on_and_leaves_the_next_search_as_it_was() {
    let late = Sums::<false> { plies: 55, lead: 9 };
    let solve = |searcher: &mut Searcher| {
        let report = auto(searcher, &late, Limits::default(), Options::default());
        (report.lines[0].score, report.nodes)
    };
    let expected = solve(&mut Searcher::new(0));
    assert_eq!(expected.0, win_in(5));
    for table_bytes in [0, 4 << 20] {
        let mut searcher = Searcher::new(table_bytes);
        let report = mcts(&mut searcher, &START, Limits::default().depth(70), options(1, 0));
        assert!(report.playouts == Some(39_200) && report.lines[0].first >= 6, "{report:?}");
        assert_eq!(solve(&mut searcher), expected);
    }
}

#[test]
fn a_cancelled_search_answers_at_once() {
    let report =
        mcts(&mut Searcher::cancellable(0, || true), &START, Limits::default(), options(1, 0));
    assert_eq!((report.stopped_by, report.lines.len(), report.nodes), (StoppedBy::Time, 1, 128));
}
