//! What the pictures say.

use serde_json::{Value, json};

use crate::support::Client;

const TREE: &str = "/v1/trees/solve/svg";

async fn draw(path: &str, request: Value) -> String {
    let reply = Client::new().post(path, request).await;
    assert_eq!(reply.header("content-type"), "image/svg+xml", "{}", reply.text);
    assert!(!reply.text.contains("NaN") && !reply.text.contains("inf"), "{}", reply.text);
    reply.text
}

/// The texts of a picture, in the order drawn, between bars.
fn words(svg: &str) -> String {
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    texts.fold("|".to_owned(), |all, (_, text)| all + text + "|")
}

#[track_caller]
fn assert_shows(svg: &str, parts: &[&str]) {
    let words = words(svg);
    parts.iter().for_each(|part| assert!(words.contains(part), "no {part} in {words}"));
}

#[tokio::test]
async fn the_pictures_in_the_lesson_are_current() {
    let svg = draw(TREE, json!({"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]})).await;
    assert_shows(&svg, &["|α=3|β=∞|v|3|14|14|3|5|5|3|2|2|2|", "|α=3|β=∞|v|3|2|2|≤2|"]);
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let lesson = std::fs::read_to_string(docs.join("minimax.md")).unwrap();
    for (name, path) in [("alpha-beta.svg", TREE), ("decision.svg", "/v1/decisions/solve/svg")] {
        let (command, _) = lesson.split_once(&format!("' > {name}")).unwrap();
        let svg = draw(path, command.rsplit_once('\'').unwrap().1.parse().unwrap()).await;
        let kept = std::fs::read_to_string(docs.join(name)).unwrap();
        assert!(svg == kept, "remake {name} as docs/minimax.md does");
    }
}

#[tokio::test]
async fn negamax_shows_the_signs_flip() {
    let request = |algorithm| json!({"tree": [[3, 5], [2, 9]], "algorithm": algorithm});
    assert_shows(&draw(TREE, request("minimax")).await, &["|3|5|v|3|3|3|"]);
    assert_shows(&draw(TREE, request("negamax")).await, &["|↑−3|3|↑−5|5|↑3|v|−3|−3|−3|"]);
}

#[tokio::test]
async fn a_worksheet_gives_nothing_away() {
    // The same leaves, in an order with no cut and in one with two.
    let trees = [json!([[2, 1], [4, 3], [6, 5]]), json!([[6, 5], [4, 3], [2, 1]])];
    for algorithm in ["alpha_beta", "minimax", "negamax"] {
        let mut blanks = Vec::new();
        for tree in &trees {
            let request = json!({"tree": tree, "algorithm": algorithm});
            let svg = draw("/v1/trees/solve?format=svg&worksheet=true", request).await;
            let digits = |text: &str| text.replace(|symbol: char| !symbol.is_ascii_digit(), "");
            assert_eq!(digits(&words(&svg)), digits(&tree.to_string()));
            blanks.push(svg.replace(|symbol: char| symbol.is_ascii_digit(), "0"));
        }
        assert_eq!(blanks[0], blanks[1]);
    }
    let position = json!({"board": ["XOX", "O.X", "..O"], "to_move": "X"});
    let svg = draw("/v1/games/tic-tac-toe/trace/svg?worksheet&classroom", position).await;
    assert_eq!(words(&svg).matches("|α=|").count(), 1 + 3 + 6);
    let as_json = Client::new().post("/v1/trees/solve?worksheet=true", json!({"tree": [1]})).await;
    assert_eq!(as_json.problem(422, "invalid_value")["field"], "worksheet");
}

#[tokio::test]
async fn an_exercise_is_drawn_with_its_seed() {
    let request = json!({"branching": 3, "depth": 2, "seed": 7});
    let tree = Client::new().post("/v1/trees/generate", request.clone()).await.ok()["tree"].clone();
    for query in ["", "?worksheet=true"] {
        let direct = draw(&format!("/v1/trees/generate/svg{query}"), request.clone()).await;
        let solved = draw(&format!("{TREE}{query}"), json!({"tree": tree})).await;
        assert_shows(&direct, &["(seed 7)"]);
        assert_eq!(direct.replace(" (seed 7)", ""), solved);
    }
}

#[tokio::test]
async fn an_exercise_for_a_class_prints_on_a4_at_nearly_full_size() {
    for (branching, depth, ways_up) in [
        (3, 2, ["portrait", "portrait"]),
        (2, 4, ["landscape", "portrait"]),
        (3, 3, ["landscape", "landscape"]),
    ] {
        for (query, way_up) in ["", "?worksheet"].into_iter().zip(ways_up) {
            let request = json!({"branching": branching, "depth": depth, "seed": 1});
            let svg = draw(&format!("/v1/trees/generate/svg{query}"), request).await;
            let number = |before: &str| -> f64 {
                svg.split_once(before).unwrap().1.split([' ', '"']).next().unwrap().parse().unwrap()
            };
            let (width, height) = (number(" width=\""), number(" height=\""));
            assert!(width.min(height) <= 710.0 && width.max(height) <= 1030.0);
            assert!(width > 0.9 * number("viewBox=\"0 0 ") && svg.contains(way_up), "{svg}");
        }
    }
}

#[tokio::test]
async fn the_numbers_in_a_solutions_table_stand_apart() {
    let svg = draw(TREE, json!({"tree": [32, 32, 32]})).await;
    // Leaves and nodes are bold, so these are the table's: α and v, after each child.
    let cells = svg.lines().filter(|line| line.ends_with("font-size=\"13\">32</text>"));
    let mut centres: Vec<f64> =
        cells.map(|line| line.split('"').nth(1).unwrap().parse().unwrap()).collect();
    centres.dedup();
    assert_eq!(centres.len(), 3, "{svg}");
    // Each digit is about 7.3 wide, and a digit's room is left between numbers.
    assert!(centres.windows(2).all(|pair| pair[1] - pair[0] > 3.0 * 7.3), "{centres:?}");
}

#[tokio::test]
async fn a_games_results_are_plies_from_the_root_or_classroom_scores() {
    let (path, position) =
        ("/v1/games/tic-tac-toe/trace?format=svg", json!({"board": "XOXOO.X..", "to_move": "X"}));
    assert_shows(&draw(path, position.clone()).await, &["|loss@2|", "counted from the root"]);
    let classroom = draw(&format!("{path}&classroom=true"), position).await;
    assert_shows(&classroom, &["|−1|", "+1: a win"]);
    assert!(!words(&classroom).contains('@'));
}

#[tokio::test]
async fn several_players_are_drawn_with_all_their_values() {
    let tree = json!([{"values": [3, 3, 3]}, [{"values": [1, 2, 6]}, {"values": [5, 4, 0]}]]);
    assert_shows(
        &draw(TREE, json!({"tree": tree})).await,
        &["|(1, 2, 6)|", "|P1|(5, 4, 0)|P0|(5, 4, 0)|"],
    );
    let paranoid = draw(TREE, json!({"tree": tree, "algorithm": "paranoid"})).await;
    assert_shows(&paranoid, &["|(5, 4, 0)|P1|α=3|", "|≤1|", "value 3 of (3, 3, 3)"]);
}

#[tokio::test]
async fn a_table_is_drawn_with_each_choice_and_its_names_as_text() {
    let request = json!({
        "payoffs": [[3, -2], [-1, 0]], "options": ["<b>&\u{0}", "safe"], "states": ["\"up\"", "</svg>"],
        "optimism": 0.5, "info_gap": {"distances": [0, 1], "requirement": -1, "windfall": 3},
    });
    let svg = draw("/v1/decisions/solve?format=svg", request.clone()).await;
    assert_eq!(svg, draw("/v1/decisions/solve/svg", request.clone()).await);
    assert_shows(
        &svg,
        &[
            "|Maximin|worst|−2|−1|",
            "|Maximin: safe.|Maximax: &lt;b&gt;&amp; .|",
            "|Robustness|for ≥ −1|0|1|Opportuneness|for ≥ 3|0|–|",
            "|&lt;/svg&gt;|2|0|Minimax regret|greatest|2|4|",
            "safe (5/6)",
            "|required: −1|",
        ],
    );
    assert!(!svg.contains("<b>") && svg.matches("</svg>").count() == 1);
    let one_cell = json!({"payoffs": [[1e100]], "kind": "loss", "info_gap": {"distances": [0], "requirement": 1e100}});
    assert_shows(&draw("/v1/decisions/solve/svg", one_cell).await, &["|Minimax: option 0.|"]);
    Client::new().post("/v1/decisions/solve/dot", request).await.problem(422, "invalid_value");
}
