use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Client, assert_says, items, seeded, with};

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
    assert_eq!(node["own_value"].as_f64(), value.map(|it| if maximising { it } else { -it }));
    assert!(children.is_empty() || children.iter().any(|child| child["value"] == node["value"]));
    assert_eq!(children.len(), tree.as_array().map_or(0, Vec::len));
    children
        .iter()
        .enumerate()
        .for_each(|(index, child)| check_node(child, &tree[index], !maximising));
}

/// Alpha-beta as a student would run it, comparing each step with the trace's.
fn replay(node: &Value, tree: &Value, maximising: bool, mut window: [f64; 2], rule: Rule) -> f64 {
    let Some(children) = tree.as_array() else { return tree.as_f64().unwrap() };
    let (mut best, mut steps) = (if maximising { f64::MIN } else { f64::MAX }, Vec::new());
    for (index, child) in children.iter().enumerate() {
        let value = replay(&node["children"][index], child, !maximising, window, rule);
        best = if maximising { best.max(value) } else { best.min(value) };
        match rule {
            Rule::NeverCut => {}
            _ if maximising => window[0] = window[0].max(best),
            _ => window[1] = window[1].min(best),
        }
        steps.push(
            [index as f64, best, window[0], window[1]].map(|it| it.is_finite().then_some(it)),
        );
        if window[0] > window[1] || (window[0] == window[1] && rule == Rule::CutOnEqual) {
            break;
        }
    }
    let step = |update: &Value| ["child", "value", "alpha", "beta"].map(|key| update[key].as_f64());
    assert_eq!(items(&node["updates"]).iter().map(step).collect::<Vec<_>>(), steps);
    best
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    NeverCut,
    CutOnEqual,
    CutOnCrossing,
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
            let rule = match (algorithm, prune_on_equal) {
                ("alpha_beta", true) => Rule::CutOnEqual,
                ("alpha_beta", false) => Rule::CutOnCrossing,
                _ => Rule::NeverCut,
            };
            replay(&solved["tree"], &tree, maximising, [f64::NEG_INFINITY, f64::INFINITY], rule);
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
    let sums =
        items(&solved["tree"]["children"][1]["updates"]).iter().map(|it| it["value"].clone());
    assert_eq!(sums.collect::<Value>(), json!([2, 3.5]));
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

#[tokio::test]
async fn classroom_scores_count_every_win_alike() {
    let client = Client::new();
    let empty = client.ask("tic-tac-toe", "trace?classroom=true", json!({})).await.ok();
    assert_eq!(
        (&empty["nodes"], &empty["value"], empty.get("warnings")),
        (&json!(18_297), &json!(0), None)
    );

    /// The scores of a finished search, where the usual ones are `usual`.
    fn check_signs(classroom: &Value, usual: &Value) {
        let sign = usual["value"].as_i64().unwrap().signum();
        assert_eq!((&classroom["value"], &classroom["bound"]), (&json!(sign), &json!("exact")));
        let children = items(&classroom["children"]).iter().zip(items(&usual["children"]));
        children.for_each(|(classroom, usual)| check_signs(classroom, usual));
    }
    for (game, position) in [
        ("tic-tac-toe", json!({"board": ["XO.", ".X.", "..O"], "to_move": "X"})),
        ("kalah", json!({"rules": {"pits": 3, "seeds": 1}})),
    ] {
        let request = with(position, json!({"algorithm": "negamax"}));
        let usual = client.ask(game, "trace", request.clone()).await.ok();
        let classroom = client.ask(game, "trace", with(request, json!({"classroom": true}))).await;
        check_signs(&classroom.ok()["tree"], &usual["tree"]);
    }

    let estimate = client.ask("chess", "trace", json!({"depth": 1})).await.ok()["value"].as_f64();
    let shown = client.ask("chess", "trace?classroom", json!({"depth": 1})).await.ok();
    assert_eq!(shown["value"].as_f64(), estimate.map(|it| it / (it.abs() + 100.0)));

    for (path, request) in [
        ("/v1/games/backgammon/trace?classroom=true", json!({"dice": [3, 1], "depth": 1})),
        ("/v1/games/chess/trace?classroom=maybe", json!({"depth": 1})),
        (SOLVE, json!({"tree": [1, 2], "classroom": true})),
    ] {
        let problem = client.post(path, request).await.problem(422, "invalid_value");
        assert_eq!(problem["field"], "classroom");
    }
}
