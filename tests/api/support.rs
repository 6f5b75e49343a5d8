//! A client that calls the router in process, and seeded randomness.

use axum::Router;
use axum::body::{Body, BodyDataStream, to_bytes};
use axum::http::{HeaderMap, Request, Response, request};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tower::ServiceExt;

#[derive(Clone)]
pub struct Client(pub Router);

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        let mut reader = serde_json::Deserializer::from_str(&self.text).into_iter();
        reader.next().and_then(Result::ok).unwrap_or_else(|| panic!("not JSON: {}", self.text))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text);
        self.json()
    }

    /// Checks that this is the problem `code`, and returns it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.json()["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        self.json()
    }
}

impl Client {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self(minimaxd::internals::router(flags).unwrap())
    }

    pub async fn call(&self, request: request::Builder, body: impl Into<Body>) -> Response<Body> {
        self.0.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap()
    }

    pub async fn send(&self, request: request::Builder, body: impl Into<Body>) -> Reply {
        let (head, body) = self.call(request, body).await.into_parts();
        let text = String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap()).into_owned();
        Reply { status: head.status.as_u16(), headers: head.headers, text }
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Request::get(path), ()).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send(Request::post(path), body.to_string()).await
    }

    /// Posts to one of a game's routes.
    pub async fn ask(&self, game: &str, route: &str, body: Value) -> Reply {
        self.post(&format!("/v1/games/{game}/{route}"), body).await
    }

    pub async fn best_move(&self, game: &str, body: Value) -> Value {
        self.ask(game, "best-move", body).await.ok()
    }

    pub async fn position(&self, game: &str, body: Value) -> Value {
        self.ask(game, "position", body).await.ok()
    }

    pub async fn start(&self, body: Value) -> Value {
        self.post("/v1/sessions", body).await.ok()
    }

    /// Posts to one of a session's routes.
    pub async fn act(&self, session: &Value, route: &str, body: Value) -> Reply {
        self.post(&format!("{}/{route}", path_of(session)), body).await
    }

    pub async fn play(&self, session: &Value, chosen: impl Into<Value>) -> Value {
        self.act(session, "moves", json!({"move": chosen.into()})).await.ok()
    }

    pub async fn events(&self, request: request::Builder, body: impl Into<Body>) -> Events {
        let response = self.call(request.header("accept", "text/event-stream"), body).await;
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events { chunks: response.into_body().into_data_stream(), unread: String::new() }
    }
}

pub struct Events {
    chunks: BodyDataStream,
    unread: String,
}

#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub id: Option<String>,
    pub data: Value,
}

impl Events {
    pub async fn next(&mut self) -> Option<Event> {
        loop {
            let Some((block, rest)) = self.unread.split_once("\n\n") else {
                self.unread += std::str::from_utf8(&self.chunks.next().await?.unwrap()).unwrap();
                continue;
            };
            let field =
                |name| block.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
            let event = field("event: ").map(|name| Event {
                name,
                id: field("id: "),
                data: field("data: ").unwrap().parse().unwrap(),
            });
            self.unread = rest.to_owned();
            if event.is_some() {
                return event;
            }
        }
    }
}

pub fn path_of(session: &Value) -> String {
    format!("/v1/sessions/{}", session["id"].as_str().unwrap())
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("not an array: {array}"))
}

/// `base` with the fields of `more` added.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

#[track_caller]
pub fn assert_says(problem: &Value, words: &str) {
    assert!(
        problem["detail"].as_str().unwrap().contains(words),
        "{problem} does not say {words:?}"
    );
}

/// A request for a legal game of chess of about `plies` that is not over.
pub fn long_game(plies: usize) -> Value {
    json!({"pgn": format!("{} e4", "Nf3 Nf6 Ng1 Ng8 ".repeat(plies / 4))})
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// The file of a network that has been trained on `game` for a moment, whether or not it won its match.
pub fn briefly_trained(games: &minimaxd::Catalogue, game: &str) -> Vec<u8> {
    let folder = format!("{}/{game}-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let time = std::time::Duration::from_millis(100);
    let report = games.train(game, Default::default(), format!("{folder}/a.net"), time, 1).unwrap();
    assert!(report.games > 0);
    let mut runs = std::fs::read_dir(format!("{folder}/a.training")).unwrap();
    let file = std::fs::read(runs.next().unwrap().unwrap().path().join("candidate.net")).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    file
}
