use minimaxd::search::{Limits, Priority};

use crate::graph::*;

fn exact_score<const FLAGS: u8>(graph: &Graph) -> i32 {
    let line = graph.at::<FLAGS>(0).search(Limits::default()).lines.remove(0);
    assert!(line.exact, "{graph:?}");
    line.score
}

/// Without extra turns or cycles.
fn alternating(seed: u64) -> Graph {
    let layer = |side: usize| {
        Graph::random(seed, 30, false).nodes.into_iter().map(move |node| Node {
            side: minimaxd::search::Side::BOTH[side],
            next: node.next.iter().map(|next| next + 30 * (1 - side)).collect(),
            ..node
        })
    };
    Graph::new(layer(0).chain(layer(1)).collect())
}

#[test]
fn extreme_priorities_change_no_value() {
    for seed in 0..30 {
        let expected = exact_score::<PLAIN>(&alternating(seed));
        let priorities = &[Priority::MIN, Priority::MAX, Priority::MIN, 0];
        let graph = Graph { priorities, ..alternating(seed) };
        assert_eq!(exact_score::<PLAIN>(&graph), expected);
        assert_eq!(exact_score::<PRUNING>(&graph), expected);
        assert_eq!(exact_score::<THREATS>(&graph), expected);
    }
}

#[test]
fn the_largest_solver_share_changes_no_value() {
    for seed in 0..30 {
        let graph = Graph { share: u64::MAX, ..alternating(seed) };
        assert_eq!(exact_score::<PLAIN>(&graph), exact_score::<PLAIN>(&alternating(seed)));
    }
}
