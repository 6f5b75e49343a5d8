//! What browsers, proxies, balancers and hosting platforms expect.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::time::Duration;

use axum::http::Request;
use serde_json::json;

use crate::program::{Server, program, reply};
use crate::redis_server::free_port;
use crate::support::{Client, assert_says, path_of};

const BEST_MOVE: &str = "/v1/games/tic-tac-toe/best-move";

#[tokio::test]
async fn accept_is_negotiated_by_quality_and_then_by_specificity() {
    let client = Client::new();
    for (accept, streams) in [
        ("text/event-stream", true),
        ("TEXT/Event-Stream; charset=utf-8", true),
        ("text/event-stream, */*", true),
        ("application/json;q=0.9, text/event-stream", true),
        ("application/json;q=0, */*", true),
        ("text/*", true),
        ("text/event-stream, application/json", false),
        ("application/json, text/event-stream, application/problem+json", false),
        ("text/event-stream;q=0", false),
        ("text/event-stream; Q=0.5, */*", false),
        ("text/*, text/event-stream;q=0", false),
        ("text/html;note=\"a, text/event-stream\"", false),
        ("*/*", false),
        ("nonsense", false),
    ] {
        let reply = client.send(Request::post(BEST_MOVE).header("accept", accept), ()).await;
        let expected = if streams { "text/event-stream" } else { "application/json" };
        assert_eq!((reply.status, reply.header("content-type")), (200, expected), "{accept}");
    }
}

#[tokio::test]
async fn a_picture_asked_for_by_path_is_plain_text_only_to_a_client_that_prefers_that() {
    for (path, accept, expected) in [
        ("/svg", "text/plain, image/svg+xml", "text/plain; charset=utf-8"),
        ("/svg", "text/plain;q=0.5, image/*", "image/svg+xml"),
        ("/svg", "text/plain", "text/plain; charset=utf-8"),
        ("/svg", "text/plain, */*;q=0.8", "text/plain; charset=utf-8"),
        ("/svg", "application/json, text/plain, */*", "image/svg+xml"),
        ("/svg", "*/*", "image/svg+xml"),
        ("?format=svg", "text/plain, */*", "image/svg+xml"),
    ] {
        let request = Request::post(format!("/v1/trees/solve{path}")).header("accept", accept);
        let reply = Client::new().send(request, r#"{"tree": [1, 2]}"#).await;
        assert_eq!(
            (reply.header("content-type"), &reply.text[..4]),
            (expected, "<svg"),
            "{accept}"
        );
    }
}

#[tokio::test]
async fn negotiated_replies_vary_by_accept_as_well_as_by_origin() {
    let client = Client::with(&["--cors-origins", "https://a.example"]);
    let session = client.start(json!({"game": "chess"})).await;
    for reply in [
        client.post(BEST_MOVE, json!({})).await,
        client.send(Request::post(BEST_MOVE).header("accept", "text/event-stream"), ()).await,
        client.act(&session, "hint", json!({"depth": 1})).await,
        client.get(&format!("{}/record/pgn", path_of(&session))).await,
        client.post("/v1/trees/solve/svg", json!({"tree": [1, 2]})).await,
    ] {
        let lines = reply.headers.get_all("vary").iter().map(|line| line.to_str().unwrap());
        let names: Vec<_> = lines.flat_map(|line| line.split(", ")).collect();
        assert!(names.contains(&"accept") && names.contains(&"origin"), "{names:?}");
    }
}

#[test]
fn compose_asks_for_no_more_cpus_than_every_host_has() {
    let text = include_str!("../../compose.yaml");
    let mut counts = text.lines().filter_map(|line| line.trim().strip_prefix("cpus:"));
    assert!(counts.all(|count| count.trim().parse().is_ok_and(|count: f64| count <= 1.0)));
}

#[tokio::test]
async fn a_gzip_body_is_read_and_limited_after_it_is_unpacked() {
    let client = Client::new();
    let send = async |body| {
        client.send(Request::post(BEST_MOVE).header("content-encoding", "GZIP"), body).await
    };
    let packed = |text: String| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let padded = |size: usize| r#"{"moves": [0, 3, 1, 4]}"#.to_owned() + &" ".repeat(size - 23);
    assert_eq!(send(packed(padded(1 << 20))).await.ok()["best_move"], 2);
    send(packed(padded((1 << 20) + 1))).await.problem(413, "body_too_large");
    assert_says(&send(b"{}".to_vec()).await.problem(400, "invalid_json"), "gzip");
}

#[tokio::test]
async fn any_other_content_encoding_is_refused() {
    let client = Client::new();
    let send = async |coding| {
        client.send(Request::post(BEST_MOVE).header("content-encoding", coding), "{}").await
    };
    for coding in ["br", "deflate", "gzip, br"] {
        let reply = send(coding).await;
        assert_eq!(reply.header("accept-encoding"), "gzip");
        assert_says(&reply.problem(415, "unsupported_encoding"), coding);
    }
    send("identity").await.ok();
}

#[tokio::test]
async fn a_reconnection_that_meets_a_passing_fault_is_left_retrying() {
    let client = Client::with(&["--max-event-streams", "1"]);
    let path = format!("{}/events", path_of(&client.start(json!({"game": "kalah"})).await));
    let again =
        async |path: &str| client.send(Request::get(path).header("last-event-id", "1"), ()).await;
    let taken = client.events(Request::get(&path), ()).await;
    client.get(&path).await.problem(503, "too_many_streams");
    let reply = again(&path).await;
    assert_eq!(
        (reply.status, reply.header("content-type"), &*reply.text),
        (200, "text/event-stream", "retry: 1000\n\n")
    );
    drop(taken);
    again(&format!("/v1/sessions/{:032}/events", 0)).await.problem(404, "unknown_session");
}

#[tokio::test]
async fn location_has_the_prefix_that_a_proxy_took_off() {
    for (prefix, expected) in
        [("/ai/", "/ai"), ("/a/b", "/a/b"), ("//other.example", "/other.example"), ("/", "")]
    {
        let request = Request::post("/v1/sessions").header("x-forwarded-prefix", prefix);
        let created = Client::new().send(request, r#"{"game": "kalah"}"#).await;
        assert_eq!(created.header("location"), format!("{expected}{}", path_of(&created.ok())));
    }
}

#[tokio::test]
async fn an_origin_is_corrected_to_what_a_browser_sends_or_refused() {
    for (given, sent) in [
        ("HTTPS://A.Example:443/play/", "https://a.example"),
        ("http://localhost:3000/", "http://localhost:3000"),
        ("capacitor://localhost", "capacitor://localhost"),
    ] {
        let reply = Client::with(&["--cors-origins", given])
            .send(Request::get("/healthz").header("origin", sent), ())
            .await;
        assert_eq!(reply.header("access-control-allow-origin"), sent);
    }
    for hopeless in ["a.example", "https://*.a.example", "https://me@a.example", "https://"] {
        assert!(minimaxd::internals::router(&["--cors-origins", hopeless]).is_err(), "{hopeless}");
    }
}

#[test]
fn port_is_used_unless_the_address_has_one() {
    let port = free_port().to_string();
    let server = Server::run(program().env("PORT", &port));
    assert_eq!(server.address, format!("127.0.0.1:{port}"));
    let mut health = program();
    assert!(
        health
            .arg("health")
            .envs([("PORT", &*port), ("MINIMAXD_LISTEN", "0.0.0.0")])
            .status()
            .unwrap()
            .success()
    );
    assert_ne!(
        Server::run(program().args(["--listen", "127.0.0.1:0"]).env("PORT", &port)).address,
        server.address
    );
    let refusal = program().env("PORT", "http").output().unwrap().stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("PORT must be"));
}

#[test]
fn an_idle_connection_outlasts_the_read_timeout_but_slow_headers_do_not() {
    let server = Server::start(&["--read-timeout", "100ms", "--idle-timeout", "10m"]);
    let request = "GET /healthz HTTP/1.1\r\nHost: test\r\n";
    let mut stream = server.open(&format!("{request}\r\n"));
    BufReader::new(&stream).read_until(b'}', &mut Vec::new()).unwrap();
    std::thread::sleep(Duration::from_millis(400));
    stream.write_all(format!("{request}\r\n").as_bytes()).unwrap();
    assert!(BufReader::new(&stream).read_until(b'}', &mut Vec::new()).unwrap() > 0);
    stream.write_all(request.as_bytes()).unwrap();
    assert_eq!(reply(stream), "");
    assert_eq!(reply(Server::start(&["--idle-timeout", "50ms"]).open("")), "");
}

#[cfg(unix)]
#[test]
fn during_the_drain_readiness_fails_and_searches_run_in_full() {
    let mut server = Server::start(&["--drain", "10m"]);
    server.terminate();
    server.wait_for_log("shutting down");
    let found = server.ask("POST /v1/games/connect-four/best-move", r#"{"max_nodes": 500000}"#);
    assert!(found.contains(r#""stopped_by":"nodes""#), "{found}");
    assert!(server.ask("GET /readyz?exclude=store", "").contains("shutting_down"));
}

#[cfg(unix)]
#[test]
fn the_limit_on_open_files_is_raised_or_else_respected() {
    for (limit, followers, refusals) in [("-Sn 64", 100, 0), ("-n 132", 60, 10)] {
        let script = format!("ulimit {limit}; exec \"$0\" --listen 127.0.0.1:0");
        let server =
            Server::run(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_minimaxd")]));
        let events = format!("GET {}/events", server.start_session(r#"{"game": "kalah"}"#));
        let streams: Vec<_> = (0..followers).map(|_| server.send((&events, ""))).collect();
        let status = |stream| BufReader::new(stream).lines().next().unwrap().unwrap();
        assert_eq!(
            streams.iter().map(status).filter(|status| status.contains("503")).count(),
            refusals
        );
        // Idle connections that fill the rest are closed to make room.
        let _idle: Vec<_> =
            (0..60).map(|_| server.open("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n")).collect();
        assert!(server.ask("GET /healthz", "").starts_with("HTTP/1.1 200"));
    }
}
