use minimaxd::search::{Limits, Side};

use crate::graph::*;

#[test]
fn a_stopped_re_search_plays_the_better_move_and_reports_no_bound() {
    let node = |side, next: &[usize], value| Node { side, next: next.to_vec(), value };
    // Move 0 is worth 0 at any depth. Move 1 is worth -10 at one ply, and 100 at two.
    let graph = Graph::new(vec![
        node(Side::First, &[1, 2], 0),
        node(Side::Second, &[3], 0),
        node(Side::Second, &[4], 10),
        node(Side::First, &[1], 0),
        node(Side::First, &[2], 100),
    ]);
    let mut stopped_after_fail_high = 0;
    for nodes in 1..20 {
        let report = graph.at::<PRUNING>(0).search(Limits::default().depth(2).nodes(nodes));
        let line = &report.lines[0];
        assert!([0, 100].contains(&line.score), "{nodes} nodes: {line:?}");
        stopped_after_fail_high += u32::from(line.first == 1 && report.depth == 1);
    }
    assert!(stopped_after_fail_high > 0);
}
