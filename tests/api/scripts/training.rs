//! `minimaxd train`, and the networks that it makes.

use std::fs;
use std::path::PathBuf;

use minimaxd::Catalogue;
use serde_json::json;

use super::{EXAMPLES, Folder, sticks};
use crate::program::program;
use crate::support::{Client, items};

/// Runs the program in `folder`, and gives whether it succeeded and all that it printed.
fn run(folder: &Folder, arguments: &str) -> (bool, String) {
    let output = program().current_dir(&folder.0).args(arguments.split(' ')).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// An example as the game `mine`, with its network.
fn copy_of(example: &str, edit: impl Fn(String) -> String) -> Folder {
    let source = fs::read_to_string(format!("{EXAMPLES}/{example}.js")).unwrap();
    let folder = Folder::with("mine", &edit(source));
    fs::copy(format!("{EXAMPLES}/{example}.net"), folder.0.join("mine.net")).unwrap();
    folder
}

fn refusal(folder: &Folder) -> Option<String> {
    Catalogue::default().add_scripts(&folder.0).err().map(|error| error.detail)
}

fn candidate(folder: &Folder) -> PathBuf {
    let mut runs = fs::read_dir(folder.0.join("mine.training")).unwrap();
    runs.next().unwrap().unwrap().path().join("candidate.net")
}

#[tokio::test]
async fn a_network_that_is_no_stronger_is_not_kept_but_can_be_trained_on_and_tried() {
    // Every game is drawn.
    let source =
        sticks("result: (s) => (s.left > 0 ? null : 0), features: (s) => [s.left, -1 - s.turn],");
    let folder = Folder::with("mine", &source);
    let train = r#"train mine.js --minutes 0.002 --rules {"sticks":6}"#;
    let (succeeded, said) = run(&folder, train);
    assert!(succeeded && said.contains("8 inputs") && said.contains("from nothing"), "{said}");
    assert!(said.contains("not shown to be stronger") && !folder.0.join("mine.net").exists());
    let (succeeded, said) = run(&folder, &format!("{train} --seed 9"));
    assert!(succeeded && said.contains("from mine.training"), "{said}");

    fs::copy(candidate(&folder), folder.0.join("mine.net")).unwrap();
    let contest = "match mine.js --player depth=2,net=mine.net --player depth=2,net=none --games 2";
    assert!(run(&folder, contest).1.contains(r#"other rules; give --rules '{"sticks":6}'"#));
    assert!(run(&folder, &format!(r#"{contest} --rules {{"sticks":6}}"#)).0);
    let client = Client::with(&["--games", folder.path()]);
    assert_eq!(client.get("/v1/games/mine").await.ok()["trained"], true);
    assert_eq!(client.get("/v1/games/chess").await.ok()["trained"], false);
    let found = client.ask("mine", "best-move", json!({"rules": {"sticks": 6}})).await.ok();
    assert_eq!((&found["score"], &found["exact"]), (&json!(0), &json!(true)));
}

#[test]
fn a_checkpoint_outlives_a_fault_in_the_script_and_a_change_of_its_rules() {
    let source = sticks("");
    let folder = Folder::with("mine", &source);
    let train = r#"train mine.js --minutes 0.002 --rules {"sticks":6}"#;
    assert!(run(&folder, train).0);
    let checkpoint = fs::read(candidate(&folder)).unwrap();

    fs::write(folder.0.join("mine.js"), sticks("features: (s) => [s.no.such],")).unwrap();
    assert!(!run(&folder, train).0);
    assert_eq!(fs::read(candidate(&folder)).unwrap(), checkpoint);

    fs::write(folder.0.join("mine.js"), sticks("result: (s) => (s.left > 0 ? null : 0),")).unwrap();
    let (succeeded, said) = run(&folder, train);
    assert!(succeeded && said.contains("played differently"), "{said}");
    assert_eq!(fs::read(candidate(&folder).with_file_name("outdated-1.net")).unwrap(), checkpoint);

    fs::write(folder.0.join("mine.js"), source).unwrap();
    let (succeeded, said) = run(&folder, train);
    let started = said.lines().find(|line| line.starts_with("Training"));
    assert!(succeeded && started.unwrap().ends_with("outdated-1.net."), "{said}");
    assert!(candidate(&folder).with_file_name("outdated-2.net").exists());
}

#[test]
fn a_script_whose_network_was_refused_loads_after_training() {
    let folder = Folder::with("mine", &sticks("result: (s) => (s.left > 0 ? null : 0),"));
    fs::write(folder.0.join("mine.net"), "damaged").unwrap();
    assert!(refusal(&folder).is_some());
    let (succeeded, said) = run(&folder, r#"train mine.js --minutes 0.002 --rules {"sticks":6}"#);
    assert!(succeeded && said.contains("mine.net is moved to"), "{said}");
    assert_eq!(refusal(&folder), None);
    assert_eq!(fs::read(candidate(&folder).with_file_name("outdated-1.net")).unwrap(), b"damaged");
}

#[test]
fn partners_are_judged_by_their_payoff() {
    let source = sticks("result: (s) => (s.left > 0 ? null : [s.turn, s.turn]),");
    let folder = Folder::with("mine", &source);
    let (succeeded, said) = run(&folder, r#"train mine.js --minutes 0.002 --rules {"sticks":12}"#);
    assert!(succeeded && said.contains("It scored a mean payoff of "), "{said}");
}

#[tokio::test]
async fn a_network_is_still_used_when_its_game_gains_an_option() {
    let folder = copy_of("hex", |source| source.replace("{ size: 9 }", "{ size: 9, pie: false }"));
    let client = Client::with(&["--games", folder.path()]);
    let found = client.ask("mine", "best-move", json!({"depth": 1})).await.ok();
    assert_eq!(found["position"]["rules"]["pie"], false);
    assert!(found["playouts"].is_null());
}

#[test]
fn what_cannot_be_trained_is_refused_with_the_cause() {
    for (more, arguments, cause) in [
        ("", "chess --minutes 1", "chess is built in"),
        ("", "mine.js --minutes 0", "give a number over 0"),
        ("", r#"mine.js --minutes 1 --rules {"stick":6}"#, "stick"),
        ("", r#"mine.js --minutes 1 --rules {"sticks":0}"#, "over as it starts"),
        ("features: () => [0.5],", "mine.js --minutes 1", "an array of whole numbers"),
        ("features: () => [],", "mine.js --minutes 0.01", "look alike"),
        ("features: (s) => [s.no.such],", "mine.js --minutes 1", "mine.js:9"),
    ] {
        let folder = Folder::with("mine", &sticks(more));
        let (succeeded, said) = run(&folder, &format!("train {arguments}"));
        assert!(!succeeded && said.contains(cause), "{arguments}: {said}");
    }
}

#[test]
fn a_network_outlives_an_edit_unless_the_game_plays_differently() {
    let edited = |old: &str, new: &str| {
        refusal(&copy_of("pig", |source| {
            assert!(source.contains(old));
            source.replace(old, new)
        }))
    };
    assert_eq!(edited("\"Pig\"", "\"Hog\""), None);
    assert_eq!(edited(r#"["roll", "hold"]"#, r#"["hold", "roll"]"#), None);
    for (old, new) in [("move > 1", "move > 2"), ("? 1 :", "? 0 :"), ("pot", "bank")] {
        let why = edited(old, new).unwrap();
        assert!(why.starts_with("mine.net cannot be used") && why.contains("played differently"));
    }

    let folder = copy_of("pig", |source| source);
    let file = fs::read(folder.0.join("mine.net")).unwrap();
    fs::write(folder.0.join("mine.net"), &file[..file.len() / 2]).unwrap();
    assert!(refusal(&folder).unwrap().contains("it is damaged"));
}

#[tokio::test]
async fn a_network_serves_only_its_own_rules_and_proves_nothing() {
    let client = Client::with(&["--games", copy_of("hex", |source| source).path()]);
    let ask = async |route, request| client.ask("mine", route, request).await.ok();
    let trained = ask("analysis", json!({"depth": 2})).await;
    assert!(trained["playouts"].is_null());
    let moves = items(&trained["moves"]);
    assert!(moves.iter().all(|it| it["exact"] == false && it["outcome"].is_null()));
    assert_ne!(moves[0]["score"], moves[80]["score"]);
    assert!(ask("best-move", json!({"level": 5})).await["playouts"].is_null());
    let review = ask("review", json!({"moves": [0, 40, 8, 31], "depth": 2})).await;
    assert!(items(&review["moves"]).iter().all(|it| it["grade"] != "unclear"), "{review}");

    let small = ask("best-move", json!({"depth": 2, "rules": {"size": 8}})).await;
    assert!(small["playouts"].is_u64());
    let without_rules = json!({"depth": 2, "board": small["position"]["board"]});
    let found = ask("best-move", without_rules).await;
    assert!(found["playouts"].is_u64());
    assert!(found["position"]["warnings"].to_string().contains("network is not used"));
}
