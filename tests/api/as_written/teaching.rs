use minimaxd::teaching::{TraceOptions, solve_table, solve_tree};

use super::*;

#[test]
fn a_tree_may_put_names_first_and_leave_equal_odds_out() {
    let solve = |tree| solve_tree(tree, TraceOptions::default());
    for (tree, value) in [
        (json!(["A", ["B", ["D", 3], ["E", 5]], ["C", ["F", 2], ["G", 9]]]), 3.0),
        (json!(["A", [["B", [3, 5]], ["C", [2, 9]]]]), 3.0),
        (json!([["B", 3, 5], [2, 9]]), 3.0),
        (json!(["MIN", ["max", 3, 5], ["max", 2, 9]]), 5.0),
        (json!(["7", 3]), 7.0),
        (json!([{"kind": "chance", "children": [2, 4, 9]}, 4]), 5.0),
        (json!([["chance", 2, 4, 9], 4]), 5.0),
    ] {
        assert_eq!(solve(tree.clone()).unwrap().value, value, "{tree}");
    }
    let trace = solve(json!(["A", ["D", 3], ["E", 5]])).unwrap();
    assert_eq!(trace.tree().children().nth(1).unwrap().name, Some("E"));
    for (tree, field) in [
        (json!(["A", 1, "B"]), "tree[2]"),
        (json!(["3,5", 1]), "tree[0]"),
        (json!({"kind": "chance", "children": [{"probability": 1, "value": 1}, 2]}), "tree"),
    ] {
        assert_eq!(solve(tree).unwrap_err().field, field);
    }
}

#[test]
fn a_table_may_carry_its_own_names() {
    let solve = |table| json!(solve_table(table).unwrap());
    let (options, states) = (["shares", "cash"], ["boom", "slump"]);
    let clean = solve(json!({"payoffs": [[12, -4], [2, 2]], "options": options, "states": states}));
    for table in [
        json!({"payoffs": [["", "boom", "slump"], ["shares", 12, -4], ["cash", 2, 2]]}),
        json!({"payoffs": [[null, "boom", "slump"], ["shares", "12", "-4"], ["cash", "2", "2"]]}),
        json!({"payoffs": [["option", "boom", "slump"], ["shares", 12, -4], ["cash", 2, 2]]}),
        json!({"payoffs": [["boom", "slump"], ["shares", 12, -4], ["cash", 2, 2]]}),
        json!({"payoffs": [["boom", "slump"], [12, -4], [2, 2]], "options": options}),
        json!({"payoffs": [["shares", 12, -4], ["cash", 2, 2]], "states": states}),
        json!({"payoffs": {"shares": {"boom": 12, "slump": -4}, "cash": {"slump": 2, "boom": 2}}}),
        json!({"payoffs": {"shares": [12, -4], "cash": [2, 2]}, "states": states}),
    ] {
        assert_eq!(solve(table.clone()), clean, "{table}");
    }
    for (table, field) in [
        (json!({"payoffs": [["a", 1, "x"], ["b", 2, 3]]}), "payoffs[0][2]"),
        (json!({"payoffs": [["", "x", "y"], ["a", 1]]}), "payoffs[1]"),
        (json!({"payoffs": [[null, 1], [2, 3]]}), "payoffs[0][0]"),
        (json!({"payoffs": {"a": {"x": 1}, "b": {"y": 1}}}), "payoffs.b"),
        (json!({"payoffs": {"a": [1]}, "options": ["b"]}), "options"),
    ] {
        assert_eq!(solve_table(table).unwrap_err().field, field);
    }
}
