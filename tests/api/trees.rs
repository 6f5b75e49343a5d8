use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Client, assert_says, items, seeded};

const SOLVE: &str = "/v1/trees/solve";

async fn solve(request: Value) -> Value {
    Client::new().post(SOLVE, request).await.ok()
}

fn plain_minimax(tree: &Value, maximising: bool) -> f64 {
    let values = || items(tree).iter().map(|child| plain_minimax(child, !maximising));
    tree.as_f64()
        .unwrap_or_else(|| values().reduce(if maximising { f64::max } else { f64::min }).unwrap())
}

/// Every value that is shown must be right as the bound that it claims to be, and come from a child that was visited.
fn check_node(node: &Value, tree: &Value, maximising: bool) {
    let (truth, value, children) =
        (plain_minimax(tree, maximising), node["value"].as_f64(), items(&node["children"]));
    match node["bound"].as_str() {
        None => assert!(
            node["pruned"] == true
                && value.is_none()
                && children.iter().all(|child| child["pruned"] == true)
        ),
        Some("exact") => assert_eq!(value, Some(truth)),
        Some("lower") => assert!(value <= Some(truth)),
        Some(_) => assert!(value >= Some(truth)),
    }
    assert!(children.is_empty() || children.iter().any(|child| child["value"] == node["value"]));
    assert_eq!(children.len(), tree.as_array().map_or(0, Vec::len));
    children
        .iter()
        .enumerate()
        .for_each(|(index, child)| check_node(child, &tree[index], !maximising));
}

fn random_tree() -> impl Strategy<Value = Value> {
    (-8..8)
        .prop_map(|halves| json!(f64::from(halves) / 2.0))
        .prop_recursive(6, 120, 4, |node| prop::collection::vec(node, 1..5).prop_map(Value::from))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_algorithm_finds_the_minimax_value(tree in random_tree(), maximising: bool, prune_on_equal: bool) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        for algorithm in ["minimax", "negamax", "alpha_beta", "expectiminimax"] {
            let root = if maximising { "max" } else { "min" };
            let solved = runtime.block_on(solve(json!({"tree": tree, "algorithm": algorithm, "root": root, "prune_on_equal": prune_on_equal})));
            let leaf = items(&solved["path"]).iter().fold(&tree, |node, index| &node[index.as_u64().unwrap() as usize]);
            prop_assert_eq!([solved["value"].as_f64(), leaf.as_f64()], [Some(plain_minimax(&tree, maximising)); 2]);
            check_node(&solved["tree"], &tree, maximising);
        }
    }
}

#[tokio::test]
async fn a_perfectly_ordered_tree_takes_the_fewest_leaves_possible() {
    fn ordered(branching: u64, depth: u32, value: i64, sign: i64) -> Value {
        if depth == 0 {
            json!(value)
        } else {
            (0..branching as i64)
                .map(|rank| ordered(branching, depth - 1, value - sign * rank, -sign))
                .collect()
        }
    }
    for (b, m) in [(2_u64, 1), (2, 8), (3, 4), (3, 5), (5, 3), (7, 4)] {
        assert_eq!(
            solve(json!({"tree": ordered(b, m, 0, 1)})).await["leaves"],
            b.pow(m.div_ceil(2)) + b.pow(m / 2) - 1,
            "{b} {m}"
        );
    }
}

#[tokio::test]
async fn the_classic_trees_are_cut_where_the_books_cut_them() {
    let solved = solve(json!({"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]})).await;
    assert_eq!(
        (&solved["value"], &solved["best_move"], &solved["leaves"]),
        (&json!(3), &json!(0), &json!(7))
    );
    let second = &solved["tree"]["children"][1];
    assert_eq!(
        (&second["alpha"], &second["beta"], &second["order"], &second["kind"]),
        (&json!(3), &Value::Null, &json!(5), &json!("min"))
    );
    for (prune_on_equal, leaves, value, bound) in [(true, 3, 3, "upper"), (false, 4, 1, "exact")] {
        let solved =
            solve(json!({"tree": [[3, 5], [3, 1]], "prune_on_equal": prune_on_equal})).await;
        let second = &solved["tree"]["children"][1];
        assert_eq!(
            (&solved["leaves"], &solved["best_move"], &second["value"], &second["bound"]),
            (&json!(leaves), &json!(0), &json!(value), &json!(bound))
        );
    }
}

#[tokio::test]
async fn chance_averages_and_a_depth_limit_takes_estimates() {
    let gamble = json!({"kind": "chance", "value": 0, "children": [{"probability": "1/4", "children": [8, 20]}, {"probability": 0.75, "value": 2}]});
    let solved = solve(json!({"tree": [3, gamble]})).await;
    assert_eq!(
        (&solved["value"], &solved["path"], &solved["algorithm"]),
        (&json!(3.5), &json!([1]), &json!("expectiminimax"))
    );
    assert_eq!(solve(json!({"tree": [3, gamble], "depth": 1})).await["value"], 3);
}

#[tokio::test]
async fn a_faulty_tree_is_refused_with_the_path_to_the_fault() {
    let chance = json!({"kind": "chance", "children": [{"probability": 0.5, "value": 1}, {"probability": 0.4, "value": 2}]});
    let too_deep = (0..61).fold(json!(1), |tree, _| json!([tree]));
    for (request, code, field) in [
        (json!({"tree": [[1], [2, []]]}), "invalid_value", "tree[1][1]"),
        (json!({"tree": [1, chance]}), "invalid_value", "tree[1]"),
        (json!({"tree": {"children": [1, "two"]}}), "invalid_value", "tree.children[1]"),
        (json!({"tree": [{"valeu": 1}]}), "unknown_field", "tree[0].valeu"),
        (json!({"tree": [1, [2]], "depth": 1}), "invalid_value", "tree[1]"),
        (json!({"tree": too_deep}), "too_large", "tree"),
        (json!({"tree": vec![0; 200_000]}), "too_large", "tree"),
        (json!({}), "missing_field", "tree"),
    ] {
        assert_eq!(Client::new().post(SOLVE, request).await.problem(422, code)["field"], field);
    }
}

#[tokio::test]
async fn names_stay_text_in_pictures() {
    let request = json!({"tree": {"name": "<script>\"&\\N\u{0}", "children": [[3, 5], [2, 9]]}});
    let svg = Client::new().post(&format!("{SOLVE}?format=svg"), request.clone()).await;
    assert_eq!(svg.header("content-type"), "image/svg+xml");
    assert!(
        svg.text.contains(">&lt;script&gt;&quot;&amp;\\N <")
            && svg.text.contains("≤2")
            && svg.text.contains("α=3"),
        "{}",
        svg.text
    );
    let dot = Client::new().post(&format!("{SOLVE}?format=dot"), request.clone()).await.text;
    assert!(dot.contains(r#"label="<script>\"&amp;\\N \n3"#), "{dot}");
    Client::new().post(&format!("{SOLVE}?format=png"), request).await.problem(422, "invalid_value");
}

#[tokio::test]
async fn a_trace_too_large_is_refused_with_a_depth_that_fits() {
    let client = Client::new();
    assert_says(
        &client
            .ask("connect-four", "trace", json!({"algorithm": "minimax"}))
            .await
            .problem(422, "too_large"),
        "depth to 5",
    );
    assert_eq!(
        client.ask("connect-four", "trace", json!({"algorithm": "minimax", "depth": 5})).await.ok()
            ["leaves"],
        16_807
    );
    assert_eq!(client.ask("tic-tac-toe", "trace", json!({})).await.ok()["nodes"], 20_866);
    assert_eq!(
        client.ask("tic-tac-toe", "trace", json!({"board": "XXXOO...."})).await.ok()["best_move"],
        Value::Null
    );
}
