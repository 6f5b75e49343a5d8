//! Trees with several players, against plain models.

use serde_json::{Value, json};

use crate::support::{Client, Random, assert_says, items};

const SOLVE: &str = "/v1/trees/solve";

/// Every node has values, so that it can stand as an estimate, and some name their player.
fn random_tree(random: &mut Random, players: usize, height: usize) -> Value {
    let values: Vec<_> = (0..players).map(|_| random.below(7) as i64 - 3).collect();
    let mut node = json!({"values": values});
    if random.below(5) == 0 {
        node["player"] = random.below(players).into();
    }
    if height > 0 && random.below(6) > 0 {
        let children = (0..=random.below(3)).map(|_| random_tree(random, players, height - 1));
        node["children"] = children.collect();
    }
    node
}

fn player_of(node: &Value, in_turn: usize) -> usize {
    node["player"].as_u64().map_or(in_turn, |player| player as usize)
}

/// The values that play reaches, and the way there. `liking` is what a player sees in some values.
fn play_out(
    node: &Value,
    in_turn: usize,
    depth: usize,
    liking: &dyn Fn(usize, &Value) -> i64,
) -> (Value, Vec<usize>) {
    let Some(children) = node["children"].as_array().filter(|_| depth > 0) else {
        return (node["values"].clone(), Vec::new());
    };
    let player = player_of(node, in_turn);
    let next = (player + 1) % items(&node["values"]).len();
    let lines = children.iter().map(|child| play_out(child, next, depth - 1, liking));
    let (index, (values, rest)) =
        lines.enumerate().min_by_key(|(_, (values, _))| -liking(player, values)).unwrap();
    (values, [vec![index], rest].concat())
}

fn selfish(player: usize, values: &Value) -> i64 {
    values[player].as_i64().unwrap()
}

fn check_max_n(traced: &Value, node: &Value, in_turn: usize, depth: usize, root: usize) {
    let (player, (values, _)) =
        (player_of(node, in_turn), play_out(node, in_turn, depth, &selfish));
    assert_eq!(
        ["values", "value", "own_value", "player", "bound"].map(|key| &traced[key]),
        [&values, &values[root], &values[player], &json!(player), &json!("exact")]
    );
    assert_eq!(items(&traced["updates"]).len(), items(&traced["children"]).len());
    assert!(items(&traced["updates"]).last().is_none_or(|last| last["value"] == values[root]));
    for (index, child) in items(&traced["children"]).iter().enumerate() {
        let next = (player + 1) % items(&values).len();
        check_max_n(child, &node["children"][index], next, depth - 1, root);
    }
}

#[tokio::test]
async fn max_n_and_paranoid_agree_with_plain_play() {
    let (client, mut random, mut saved) = (Client::new(), Random(22), 0);
    for _ in 0..200 {
        let (players, depth) = (2 + random.below(4), random.pick(&[2, 3, 9]));
        let tree = random_tree(&mut random, players, 5);
        let root = player_of(&tree, 0);
        let hostile =
            |player, values: &Value| selfish(root, values) * if player == root { 1 } else { -1 };

        let max_n = client.post(SOLVE, json!({"tree": tree, "depth": depth})).await.ok();
        let request = json!({"tree": tree, "depth": depth, "algorithm": "paranoid"});
        let paranoid = client.post(SOLVE, request).await.ok();
        for (solved, name, (values, path)) in [
            (&max_n, "max_n", play_out(&tree, 0, depth, &selfish)),
            (&paranoid, "paranoid", play_out(&tree, 0, depth, &hostile)),
        ] {
            assert_eq!(
                ["algorithm", "values", "value", "path"].map(|key| &solved[key]),
                [&json!(name), &values, &values[root], &json!(path)],
                "{tree}"
            );
        }
        check_max_n(&max_n["tree"], &tree, 0, depth, root);
        saved += max_n["nodes"].as_u64().unwrap() - paranoid["nodes"].as_u64().unwrap();
    }
    assert!(saved > 0, "paranoid never cut");
}

#[tokio::test]
async fn a_wrong_shape_is_refused_with_its_place() {
    let leaf = json!({"values": [1, 2, 6]});
    let chance = json!({"kind": "chance", "children": [leaf]});
    for (request, field, words) in [
        (
            json!({"tree": [leaf, [leaf, {"values": [1, 2]}]]}),
            "tree[1][1]",
            "2 values but tree[0] has 3",
        ),
        (json!({"tree": [leaf, 4]}), "tree[1]", "one plain value but tree[0] has 3"),
        (json!({"tree": [4, leaf]}), "tree[1]", "3 values but tree[0] has one"),
        (json!({"tree": [{"values": []}]}), "tree[0]", "too few"),
        (json!({"tree": [{"values": [1, "x", 3]}]}), "tree[0].values[1]", "a number"),
        (json!({"tree": [{"values": [1, 2, 3], "value": 1}]}), "tree[0]", "both"),
        (json!({"tree": [{"player": 3, "children": [leaf]}]}), "tree[0].player", "0 to 2"),
        (json!({"tree": {"player": 0, "children": [1, 2]}}), "tree.player", "values"),
        (json!({"tree": [leaf, chance]}), "tree[1]", "kind"),
        (json!({"tree": [[leaf]], "depth": 1}), "tree[0]", "estimate"),
        (json!({"tree": [leaf], "root": "min"}), "root", "tree.player"),
        (json!({"tree": [leaf], "algorithm": "alpha_beta"}), "algorithm", "max_n or paranoid"),
        (json!({"tree": [1, 2], "algorithm": "paranoid"}), "algorithm", "each player"),
    ] {
        let problem = Client::new().post(SOLVE, request).await.problem(422, "invalid_value");
        assert_eq!(problem["field"], field);
        assert_says(&problem, words);
    }
    let in_game = Client::new().ask("chess", "trace", json!({"algorithm": "max_n"})).await;
    assert_says(&in_game.problem(422, "invalid_value"), "alpha_beta");
}

#[tokio::test]
async fn the_players_and_all_their_values_are_limited() {
    let chain = (0..50).fold(json!({"values": vec![0; 16]}), |tree, _| json!([tree]));
    for (tree, words) in [
        (json!([{"values": vec![0; 17]}]), "limit is 16"),
        (json!(vec![chain; 2000]), "100000 nodes"),
    ] {
        let reply = Client::new().post(SOLVE, json!({"tree": tree})).await;
        assert_says(&reply.problem(422, "too_large"), words);
    }
}
