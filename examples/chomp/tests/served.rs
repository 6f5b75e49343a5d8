//! A game from outside gets every route, in an application of its own, and the terminal.

use std::io::Write;
use std::process::{Command, Stdio};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use serde_json::{Value, json};
use tower::ServiceExt;

/// The router, nested below a path with a parameter of the same name as one of its own.
fn application() -> Router {
    let games = minimaxd::server::router(chomp::catalogue().unwrap(), &[]).unwrap();
    Router::new().nest("/clubs/{id}/", games)
}

/// The status, the `Location` and the body. It is a GET if `body` is `null`.
async fn send(app: &Router, path: &str, body: Value) -> (u16, Option<String>, Value) {
    let method = if body.is_null() { "GET" } else { "POST" };
    let request = Request::builder().method(method).uri(path).body(Body::from(body.to_string()));
    let (head, body) = app.clone().oneshot(request.unwrap()).await.unwrap().into_parts();
    let text = String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
    let location = head.headers.get("location").map(|path| path.to_str().unwrap().to_owned());
    (head.status.as_u16(), location, text.parse().unwrap_or(text.into()))
}

async fn ask(app: &Router, path: &str, body: Value) -> Value {
    let (status, _, reply) = send(app, path, body).await;
    assert!(status < 300, "{path}: {reply}");
    reply
}

#[tokio::test]
async fn every_stateless_route_serves_it() {
    let app = application();
    let game =
        async |route: &str, body| ask(&app, &format!("/clubs/7/v1/games/chomp{route}"), body).await;
    let example = game("", Value::Null).await["example"].clone();
    assert_eq!(game("/position", example.clone()).await["legal_moves"][9], json!([2, 1]));
    assert_eq!(game("/analysis", example).await["moves"].as_array().unwrap().len(), 10);
    // A square bar is won by leaving two equal arms.
    let square = json!({"board": [3, 3, 3], "to_move": "first"});
    let found = game("/best-move", square.clone()).await;
    assert_eq!((&found["best_move"], &found["exact"]), (&json!([1, 1]), &json!(true)));
    assert_eq!(game("/trace", square).await["value"], found["score"]);
    let review =
        game("/review", json!({"board": [2, 2], "to_move": "first", "moves": [[1, 0]]})).await;
    assert_eq!(review["moves"][0]["grade"], "blunder");
    assert!(
        ask(&app, "/clubs/7/openapi.yaml", Value::Null).await.to_string().contains("ChompBoard")
    );
    for page in ["", "docs", "docs/swagger-ui.css", "assets/icon.svg"] {
        ask(&app, &format!("/clubs/7/{page}"), Value::Null).await;
    }
    for (body, field) in
        [(json!({"board": [1, 2]}), "board"), (json!({"rules": {"rows": 2}}), "rules.rows")]
    {
        let (status, _, problem) = send(&app, "/clubs/7/v1/games/chomp/position", body).await;
        assert_eq!((status, &problem["field"]), (422, &json!(field)));
    }
}

#[tokio::test]
async fn full_strength_begins_and_beats_a_low_level_in_a_session_that_resumes() {
    let app = application();
    let request = json!({"game": "chomp", "engine": {"level": 3}});
    let (_, location, mut session) = send(&app, "/clubs/7/v1/sessions", request).await;
    let path = location.unwrap();
    while session["position"]["status"]["state"] == "in_progress" {
        let hint = ask(&app, &format!("{path}/hint"), json!({"depth": 128})).await;
        session = ask(&app, &format!("{path}/moves"), json!({"move": hint["best_move"]})).await;
    }
    let status = json!({"state": "won", "winner": "first", "reason": "rules"});
    let record = ask(&app, &format!("{path}/record"), Value::Null).await;
    assert_eq!(ask(&app, "/clubs/7/v1/sessions", record).await["position"]["status"], status);
}

#[test]
fn the_terminal_plays_it() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_chomp"));
    let program = program.args(["play", "chomp"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = program.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"[0, 0]\n").unwrap();
    let shown = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(shown.contains("#####\n#####") && shown.contains("second wins"), "{shown}");
}

#[test]
fn a_name_that_is_taken_or_unfit_is_refused() {
    for (name, sides, field) in [
        ("mancala", ["a", "b"], "name"),
        ("my game", ["a", "b"], "name"),
        ("mine", ["a", "A"], "sides"),
        ("mine", ["a", "None"], "sides"),
    ] {
        let profile = minimaxd::Profile::new(name, sides);
        let refusal = minimaxd::Catalogue::builtin().add(profile, chomp::open).unwrap_err();
        assert_eq!(refusal.field, field);
    }
}

#[test]
fn its_program_trains_a_network_that_the_catalogue_takes() {
    let folder = format!("{}/chomp-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    std::fs::create_dir_all(&folder).unwrap();
    let mut train = Command::new(env!("CARGO_BIN_EXE_chomp"));
    let trained = train.args(["train", "chomp", "--minutes", "0.002"]).current_dir(&folder);
    assert!(trained.output().unwrap().status.success());
    let mut runs = std::fs::read_dir(format!("{folder}/chomp.training")).unwrap();
    let file = std::fs::read(runs.next().unwrap().unwrap().path().join("candidate.net")).unwrap();
    std::fs::remove_dir_all(folder).unwrap();

    let mut games = chomp::catalogue().unwrap();
    let scores = |games: &minimaxd::Catalogue| {
        let mut query = minimaxd::Query::default();
        query.max_nodes = Some(100);
        let first = games.open("chomp", Default::default()).unwrap();
        let found = first.analysis(&mut minimaxd::search::Searcher::new(0), &query, None).unwrap();
        found.moves.iter().map(|it| it.score).collect::<Vec<_>>()
    };
    let untrained = scores(&games);
    assert!(games.add_network("chomp", &file[1..]).is_err());
    games.add_network("chomp", &file).unwrap();
    assert_ne!(scores(&games), untrained);
}
