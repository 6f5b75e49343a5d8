use serde_json::{Value, json};

use crate::support::{Client, Random, items};

const SOLVE: &str = "/v1/decisions/solve";

#[tokio::test]
async fn each_rule_lists_every_option_that_ties() {
    let request = json!({"payoffs": [[12, 3, -4], [6, 5, 2], [2, 2, 2]], "options": ["shares", "bonds", "cash"]});
    let solved = Client::new().post(SOLVE, request).await.ok();
    assert_eq!(solved["maximin"], json!({"options": ["bonds", "cash"], "value": 2}));
    assert_eq!(
        solved["minimax_regret"],
        json!({"options": ["shares", "bonds"], "value": 6, "regrets": [[0, 2, 6], [6, 0, 0], [10, 3, 0]]})
    );
    assert_eq!(
        items(&solved["saddle_points"])
            .iter()
            .map(|point| (point["row"].clone(), point["column"].clone()))
            .collect::<Vec<_>>(),
        [(json!(1), json!(2)), (json!(2), json!(2))]
    );
    assert_eq!(solved["mixed"]["value"], 2);
}

#[tokio::test]
async fn losses_are_minimised() {
    let solved =
        Client::new().post(SOLVE, json!({"payoffs": [[1, 9], [4, 5]], "kind": "loss"})).await.ok();
    assert_eq!(solved["maximin"], json!({"options": [1], "value": 5}));
    assert_eq!(solved["minimax_regret"]["regrets"], json!([[0, 4], [3, 0]]));
}

#[tokio::test]
async fn each_mixed_strategy_guarantees_the_value_against_every_pure_reply() {
    let (client, mut random) = (Client::new(), Random(8));
    let numbers = |array: &Value| {
        items(array).iter().map(|number| number.as_f64().unwrap()).collect::<Vec<_>>()
    };
    for round in 0..300 {
        let (rows, columns) =
            if round < 2 { (100, 100) } else { (1 + random.below(9), 1 + random.below(9)) };
        let (spread, scale, (kind, sign)) = (
            random.pick(&[1, 2, 3, 1000]),
            random.pick(&[1e-9, 1.0, 1e12]),
            random.pick(&[("gain", 1.0), ("loss", -1.0)]),
        );
        let table: Vec<Vec<f64>> = (0..rows)
            .map(|_| (0..columns).map(|_| (random.below(spread) as f64 - 1.0) * scale).collect())
            .collect();
        let mixed =
            client.post(SOLVE, json!({"payoffs": table, "kind": kind})).await.ok()["mixed"].clone();
        let (value, row, column, slack) = (
            mixed["value"].as_f64().unwrap(),
            numbers(&mixed["row"]),
            numbers(&mixed["column"]),
            1e-8 * scale * spread as f64,
        );
        for mix in [&row, &column] {
            assert!(
                (mix.iter().sum::<f64>() - 1.0).abs() < 1e-9
                    && mix.iter().all(|&chance| chance >= 0.0)
            );
        }
        assert!(
            (0..columns).all(|reply| sign
                * ((0..rows).map(|own| row[own] * table[own][reply]).sum::<f64>() - value)
                >= -slack),
            "{table:?}"
        );
        assert!(
            (0..rows).all(|reply| sign
                * ((0..columns).map(|own| column[own] * table[reply][own]).sum::<f64>() - value)
                <= slack),
            "{table:?}"
        );
    }
}

#[tokio::test]
async fn a_ruinous_option_does_not_drown_the_others() {
    for ruin in [-1e7, -1e12, -1e99] {
        let request = json!({"payoffs": [[3, -1], [-1, 1], [ruin, ruin]]});
        let mixed = &Client::new().post(SOLVE, request).await.ok()["mixed"];
        let found = [&mixed["value"], &mixed["row"][0], &mixed["row"][2], &mixed["error_bound"]];
        for (found, expected) in found.into_iter().zip([1.0 / 3.0, 1.0 / 3.0, 0.0, 0.0]) {
            assert!((found.as_f64().unwrap() - expected).abs() < 1e-9, "{mixed}");
        }
    }
}

#[tokio::test]
async fn a_faulty_table_is_refused_with_the_path_to_the_fault() {
    for (request, code, field) in [
        (json!({"payoffs": [[1, 2], [3]]}), "invalid_value", "payoffs[1]"),
        (json!({"payoffs": [[1, null]]}), "invalid_value", "payoffs[0][1]"),
        (json!({"payoffs": [[]]}), "invalid_value", "payoffs[0]"),
        (json!({"payoffs": []}), "invalid_value", "payoffs"),
        (json!({"payoffs": [[1]], "states": ["a", "b"]}), "invalid_value", "states"),
        (json!({"payoffs": vec![[1]; 101]}), "too_large", "payoffs"),
    ] {
        assert_eq!(Client::new().post(SOLVE, request).await.problem(422, code)["field"], field);
    }
}
