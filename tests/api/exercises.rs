//! Generated trees.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Client, Random, assert_says, items};

const GENERATE: &str = "/v1/trees/generate";

/// Negamax with pruning, which counts the cuts that leave a child unvisited.
fn search(tree: &Value, sign: i64, mut alpha: i64, beta: i64, cuts: &mut u64) -> i64 {
    let Some(children) = tree.as_array() else { return sign * tree.as_i64().unwrap() };
    for child in children {
        if alpha >= beta {
            *cuts += 1;
            break;
        }
        alpha = alpha.max(-search(child, -sign, -beta, -alpha, cuts));
    }
    alpha
}

fn cuts_in(tree: &Value) -> u64 {
    let mut cuts = 0;
    search(tree, 1, -99, 99, &mut cuts);
    cuts
}

fn has_shape(tree: &Value, branching: usize, depth: usize) -> bool {
    match depth {
        0 => tree.as_i64().is_some_and(|leaf| leaf.abs() <= 9),
        _ => {
            items(tree).len() == branching
                && items(tree).iter().all(|child| has_shape(child, branching, depth - 1))
        }
    }
}

/// The most cuts that may be asked for, as the refusal of more tells.
async fn most_cuts(client: &Client, branching: usize, depth: usize) -> u64 {
    let request = json!({"branching": branching, "depth": depth, "min_cuts": 200_000});
    let problem = client.post(GENERATE, request).await.problem(422, "invalid_value");
    assert_eq!(problem["field"], "min_cuts");
    problem["detail"].as_str().unwrap().split(' ').find_map(|word| word.parse().ok()).unwrap()
}

#[tokio::test]
async fn any_number_of_cuts_that_is_allowed_is_made() {
    let (client, mut random) = (Client::new(), Random(3));
    for (branching, depth) in
        [(2, 1), (2, 2), (3, 2), (2, 4), (3, 3), (3, 4), (5, 3), (2, 9), (4, 6)]
    {
        let most = most_cuts(&client, branching, depth).await;
        for seed in 0..8 {
            let min_cuts = if seed < 2 { most } else { random.below(most as usize + 1) as u64 };
            let request =
                json!({"branching": branching, "depth": depth, "seed": seed, "min_cuts": min_cuts});
            let tree = &client.post(GENERATE, request.clone()).await.ok()["tree"];
            assert!(has_shape(tree, branching, depth), "{request}");
            assert!((min_cuts..=most).contains(&cuts_in(tree)), "{request}: {tree}");
        }
    }
}

#[tokio::test]
async fn no_tree_has_more_cuts_than_may_be_asked_for() {
    fn random_tree(random: &mut Random, branching: usize, depth: usize) -> Value {
        match depth {
            0 => random.below(19).into(),
            _ => (0..branching).map(|_| random_tree(random, branching, depth - 1)).collect(),
        }
    }
    let (client, mut random) = (Client::new(), Random(4));
    for (branching, depth) in [(3, 1), (2, 2), (4, 2), (2, 3), (2, 4), (3, 3)] {
        let found = (0..10_000).map(|_| cuts_in(&random_tree(&mut random, branching, depth))).max();
        assert_eq!(found, Some(most_cuts(&client, branching, depth).await), "{branching} {depth}");
    }
}

#[tokio::test]
async fn a_seed_gives_its_tree_again() {
    let (client, mut trees) = (Client::new(), BTreeSet::new());
    for _ in 0..10 {
        let drawn = client.post(GENERATE, json!({"branching": 3, "depth": 3})).await.ok();
        let again = json!({"branching": 3, "depth": 3, "seed": drawn["seed"]});
        assert_eq!(client.post(GENERATE, again).await.ok(), drawn);
        assert!(cuts_in(&drawn["tree"]) > 0);
        trees.insert(drawn["tree"].to_string());
    }
    assert!(trees.len() > 8);
    // Teachers keep seeds from year to year.
    let kept = client.post(GENERATE, json!({"branching": 3, "depth": 2, "seed": 7})).await.ok();
    assert_eq!(kept, json!({"tree": [[-4, -1, -3], [0, -5, -9], [8, 1, -5]], "seed": 7}));
}

#[tokio::test]
async fn a_tree_too_large_is_refused_with_a_depth_that_fits() {
    for (path, words) in [("", "depth to 5"), ("/svg", "depth to 3")] {
        let request = json!({"branching": 10, "depth": 16});
        let reply = Client::new().post(&format!("{GENERATE}{path}"), request).await;
        assert_says(&reply.problem(422, "too_large"), words);
    }
    let reply = Client::new().post(GENERATE, json!({"branching": 3})).await;
    assert_eq!(reply.problem(422, "missing_field")["field"], "depth");
}
