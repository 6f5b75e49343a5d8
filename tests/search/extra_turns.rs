use minimaxd::search::Limits;

use crate::graph::*;

fn proves_the_true_value<const FLAGS: u8>() {
    for seed in 0..200 {
        let graph = Graph::random(seed, 40, false);
        let report = graph.at::<FLAGS>(0).search(Limits::default());
        assert!(report.lines[0].exact);
        graph.check(&graph.values(&[]), &report);
    }
}

#[test]
fn threat_search_follows_extra_turns() {
    proves_the_true_value::<THREATS>();
}

#[test]
fn pruning_invents_no_result_with_extra_turns() {
    proves_the_true_value::<PRUNING>();
}
