//! What a search of a script claims to have proven, against retrograde analysis of random graphs.

use minimaxd::search::Searcher;
use minimaxd::{Algorithm, Catalogue, Query, ScoredMove, Setup};
use serde::Serialize;
use serde_json::json;

use crate::support::Random;

const WIN: f64 = 30_000.0;
const LEN: usize = 10;
const LUCK: usize = 2;

#[derive(Debug, Serialize)]
struct Node {
    /// A side, or `LUCK`, which picks evenly.
    mover: usize,
    next: Vec<usize>,
    /// For the first side: the result if there is no next node, and otherwise the estimate.
    value: i32,
}

#[derive(Clone, Copy, Debug)]
struct Kind {
    margin: bool,
    luck: bool,
    estimates: bool,
    repetition: bool,
}

impl Kind {
    fn has_distances(self) -> bool {
        !self.margin && !self.luck
    }

    fn script(self) -> String {
        let chances = "chances: (s) => node(s).mover < 2 ? null :
            node(s).next.map((_, move, all) => ({ move, probability: 1 / all.length })),";
        format!(
            "const parsed = {{}};
            const node = (s) => (parsed[s.graph] ??= JSON.parse(s.graph))[s.at];
            export default {{
                sides: ['a', 'b'], margin: {}, repetition: {},
                start: () => ({{ graph: '[{{\"mover\": 0, \"next\": [0]}}]', at: 0 }}),
                toMove: (s) => node(s).mover,
                moves: (s) => node(s).next.map((_, n) => n),
                play: (s, n) => ({{ ...s, at: node(s).next[n] }}),
                result: (s) => node(s).next.length > 0 ? null : node(s).value,
                {} {}
            }}",
            self.margin,
            self.repetition,
            if self.estimates { "evaluate: (s) => node(s).value / 2," } else { "" },
            if self.luck { chances } else { "" }
        )
    }

    /// Cycles stay between one move of luck and the next, so that each node has a value of its own.
    fn graph(self, random: &mut Random) -> Vec<Node> {
        let is_luck = |index: usize| self.luck && index == 3;
        let node = |index: usize| {
            if index + 3 >= LEN {
                let value =
                    [0, 1, -1][index + 3 - LEN] * if self.margin { index as i32 } else { 1 };
                return Node { mover: 0, next: Vec::new(), value };
            }
            let first = if self.luck && index >= 3 { 4 } else { 0 };
            let next =
                (0..1 + random.below(3)).map(|_| first + random.below(LEN - first)).collect();
            let mover = if is_luck(index) { LUCK } else { random.below(2) };
            Node { mover, next, value: random.below(3) as i32 - 1 }
        };
        (0..LEN).map(node).collect()
    }

    /// A node's value for the first side, as its parent sees it.
    fn delayed(self, value: f64) -> f64 {
        if self.has_distances() && value != 0.0 { value - value.signum() } else { value }
    }

    /// Each node's value for the first side. Endless play is a draw, as is reaching a node in `drawn`.
    fn values(self, graph: &[Node], drawn: &[usize]) -> Vec<f64> {
        let unit = if self.has_distances() { WIN } else { 1.0 };
        (0..200).fold(vec![0.0; LEN], |values, _| {
            let value = |(index, node): (usize, &Node)| {
                let next = node.next.iter().map(|&next| self.delayed(values[next]));
                match node.mover {
                    _ if drawn.contains(&index) => 0.0,
                    _ if node.next.is_empty() => unit * f64::from(node.value),
                    LUCK => next.sum::<f64>() / node.next.len() as f64,
                    0 => next.fold(f64::MIN, f64::max),
                    _ => next.fold(f64::MAX, f64::min),
                }
            };
            graph.iter().enumerate().map(value).collect()
        })
    }
}

/// Counts the exact best moves among 60 positions, each after a random history.
fn exact_answers(kind: Kind, algorithm: Algorithm) -> u32 {
    let (mut games, mut random, mut exact) = (Catalogue::default(), Random(7), 0);
    games.add_script("graph", &kind.script()).unwrap();
    let (mut searcher, mut query) = (Searcher::new(0), Query::default());
    (query.algorithm, query.max_nodes) = (Some(algorithm), Some(4_000));
    for _ in 0..60 {
        let (graph, mut path, mut moves) = (kind.graph(&mut random), vec![0], Vec::new());
        let count = |path: &[usize], node: usize| path.iter().filter(|&&seen| seen == node).count();
        for _ in 0..random.below(6) {
            let choices = &graph[path[path.len() - 1]].next;
            let nth = random.below(choices.len());
            let next = &graph[choices[nth]];
            if !next.next.is_empty() && next.mover != LUCK && count(&path, choices[nth]) < 2 {
                path.push(choices[nth]);
                moves.push(nth);
            }
        }
        let twice: Vec<_> =
            (0..LEN).filter(|&node| kind.repetition && count(&path, node) == 2).collect();
        if kind.luck && !twice.is_empty() {
            // Luck would wipe that history out.
            continue;
        }
        let (values, root) = (kind.values(&graph, &twice), &graph[path[path.len() - 1]]);
        let sign = if root.mover == 0 { 1.0 } else { -1.0 };
        let worth: Vec<_> =
            root.next.iter().map(|&next| sign * kind.delayed(values[next])).collect();
        let board = json!({"graph": json!(graph).to_string(), "at": 0});
        let position = games
            .open("graph", Setup::from_json(json!({"board": board, "moves": moves})).unwrap())
            .unwrap();
        let check = |scored: &ScoredMove, value: f64| {
            let context = format!(
                "{kind:?} {algorithm:?} after {path:?} in {graph:?}: {scored:?} is worth {value}"
            );
            assert!(!scored.exact || (scored.score - value).abs() < 1e-6, "{context}");
            if let Some(outcome) = scored.outcome {
                let winner = (value != 0.0).then_some(if sign * value > 0.0 { "a" } else { "b" });
                assert_eq!(outcome.winner, winner, "{context}");
                assert!(!kind.luck || kind.margin || value.fract() == 0.0, "{context}");
            }
        };
        let of_move = |scored: &ScoredMove| worth[scored.chosen.as_u64().unwrap() as usize];
        for scored in &position.analysis(&mut searcher, &query, None).unwrap().moves {
            check(scored, of_move(scored));
        }
        let best = &position.analysis(&mut searcher, &query, Some(1)).unwrap().moves[0];
        check(best, of_move(best));
        check(best, worth.iter().copied().fold(f64::MIN, f64::max));
        exact += u32::from(best.exact);
    }
    exact
}

#[test]
fn exact_is_never_wrong_with_cycles_extra_turns_and_margins() {
    for (margin, estimates) in [(false, false), (false, true), (true, false), (true, true)] {
        let kind = Kind { margin, luck: false, estimates, repetition: true };
        assert!(exact_answers(kind, Algorithm::Auto) >= 55, "{kind:?}");
        if estimates {
            assert!(exact_answers(kind, Algorithm::Mcts) >= 20, "{kind:?}");
            assert!(exact_answers(kind, Algorithm::AlphaBeta) >= 20, "{kind:?}");
        }
    }
}

#[test]
fn nor_where_repetitions_do_not_end_the_game() {
    for (margin, estimates) in [(false, false), (false, true), (true, false), (true, true)] {
        let kind = Kind { margin, luck: false, estimates, repetition: false };
        // With an estimate, the solver is not tried where a random line never ends.
        let least = if estimates { 20 } else { 55 };
        assert!(exact_answers(kind, Algorithm::Auto) >= least, "{kind:?}");
    }
}

#[test]
fn nor_with_luck() {
    for (margin, estimates) in [(false, false), (false, true), (true, false), (true, true)] {
        let kind = Kind { margin, luck: true, estimates, repetition: true };
        assert!(exact_answers(kind, Algorithm::Auto) >= 20, "{kind:?}");
        if estimates {
            assert!(exact_answers(kind, Algorithm::Mcts) >= 5, "{kind:?}");
            assert!(exact_answers(kind, Algorithm::Expectiminimax) >= 5, "{kind:?}");
        }
    }
}
