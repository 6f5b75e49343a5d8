use minimaxd::search::score::{WIN, win_in};
use minimaxd::search::*;

use crate::graph::*;

/// Checks random graphs against retrograde analysis, with `REPEATS` after a random history.
fn agrees_with_retrograde_analysis<const FLAGS: u8>() {
    let (mut searcher, mut decided, mut drawn) = (Searcher::new(0), 0, 0);
    for seed in 0..400 {
        let (mut graph, mut random) = (Graph::random(seed, 12, true), seeded(!seed));
        if FLAGS & MARGIN != 0 {
            (graph.nodes[10].value, graph.nodes[11].value) = (3, 7);
        }
        let mut history: Vec<_> =
            (0..random(8) * usize::from(FLAGS & REPEATS)).map(|_| random(9)).collect();
        let earlier: Vec<_> = history.iter().map(|&index| graph.at::<FLAGS>(index).key()).collect();
        history.push(0);
        let stood_twice = |index: &usize| history.iter().filter(|&seen| seen == index).count() >= 2;
        let values = graph.values(&(0..9).filter(stood_twice).collect::<Vec<_>>());
        for lines in [1, 3] {
            let mut options = Options::default();
            (options.lines, options.earlier) = (lines, &earlier);
            let report = auto(
                &mut searcher,
                &graph.at::<FLAGS>(0),
                Limits::default().nodes(50_000),
                options,
            );
            graph.check(&values, &report);
            let best = &report.lines[0];
            assert!(best.exact || FLAGS & MARGIN != 0, "{report:?} in {graph:?}");
            decided += u32::from(best.exact && best.score != 0);
            drawn += u32::from(best.exact && best.score == 0);
        }
    }
    assert!(decided > 100 && drawn > 100, "{decided} decided and {drawn} drawn");
}

#[test]
fn undeclared_cycles_are_solved() {
    agrees_with_retrograde_analysis::<PLAIN>();
    agrees_with_retrograde_analysis::<MARGIN>();
    agrees_with_retrograde_analysis::<{ THREATS | PRUNING }>();
}

#[test]
fn declared_cycles_are_solved_after_any_history() {
    agrees_with_retrograde_analysis::<REPEATS>();
    agrees_with_retrograde_analysis::<{ REPEATS | MARGIN }>();
    agrees_with_retrograde_analysis::<{ REPEATS | THREATS }>();
    agrees_with_retrograde_analysis::<{ REPEATS | PRUNING }>();
}

#[test]
fn wins_are_proven_in_large_cyclic_games() {
    let mut wins = 0;
    for seed in 0..200 {
        let mut graph = Graph::random(seed, 300, true);
        graph.nodes[280..297].fill(Node { side: Side::First, next: Vec::new(), value: WIN });
        let values = graph.values(&[]);
        let limits = Limits::default().nodes(if values[0] == 0 { 5_000 } else { 500_000 });
        for report in [graph.at::<PLAIN>(0).search(limits), graph.at::<REPEATS>(0).search(limits)] {
            graph.check(&values, &report);
            assert!(report.lines[0].exact || values[0] == 0, "seed {seed}: {report:?}");
        }
        wins += u32::from(values[0] != 0);
    }
    assert!(wins >= 20, "only {wins} wins");
}

#[test]
fn a_very_long_game_fits_a_small_stack_and_is_not_called_a_draw() {
    let corridor = |plies: usize| {
        let node = |index| Node { side: Side::First, next: vec![index + 1], value: 0 };
        let end = Node { side: Side::First, next: Vec::new(), value: WIN };
        let graph = Graph::new((0..plies).map(node).chain([end]).collect());
        graph.at::<PLAIN>(0).search(Limits::default()).lines.remove(0)
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    let [long, endless] =
        thread.spawn(move || [400, 100_000].map(corridor)).unwrap().join().unwrap();
    assert_eq!((long.score, long.exact), (win_in(400), true));
    assert_eq!((endless.exact, endless.outcome), (false, None));
}

/// An endless line of positions of 32 kB each.
#[derive(Clone)]
struct Bulky([u32; 8192]);

impl Game for Bulky {
    type Move = ();
    type Value = Score;

    fn to_move(&self) -> Side {
        Side::BOTH[self.0[0] as usize % 2]
    }

    fn legal_moves(&self) -> impl Iterator<Item = ()> {
        std::iter::once(())
    }

    fn play(&self, (): ()) -> Self {
        let mut child = std::hint::black_box(self.clone());
        child.0[0] += 1;
        child
    }

    fn final_value(&self) -> Option<Score> {
        None
    }

    fn estimate(&self) -> Score {
        0
    }
}

impl Searchable for Bulky {
    const MOVE_INDICES: usize = 1;

    fn key(&self) -> Key {
        Key::new(self.0[0].into())
    }

    fn move_index((): ()) -> u16 {
        0
    }

    fn solver_share(&self) -> u64 {
        16
    }
}

#[test]
fn large_positions_fit_a_small_stack() {
    let search =
        || auto(&mut Searcher::new(0), &Bulky([0; _]), Limits::default(), Options::default());
    let report =
        std::thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap().join().unwrap();
    assert_eq!((report.stopped_by, report.lines[0].exact), (StoppedBy::Depth, false));
}
