use minimaxd::search::Limits;

use crate::graph::*;

#[test]
fn a_game_with_wider_margins_is_pruned_less() {
    let (mut narrow, mut wide, limits) = (0, 0, Limits::default().depth(8));
    for seed in 0..20 {
        let graph = Graph::random(seed, 400, false);
        narrow += graph.at::<PRUNING>(0).search(limits).nodes;
        wide += graph.at::<{ PRUNING | WIDE }>(0).search(limits).nodes;
    }
    assert!(narrow < wide, "{narrow} nodes against {wide}");
}
