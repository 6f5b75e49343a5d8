//! Whatever is wrong with Redis, a reply says what was stored, or that nobody can know.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use axum::http::Request;
use serde_json::{Value, json};

use crate::program::{Server, program};
use crate::redis_server::{RedisServer, free_port};
use crate::support::{Client, assert_says, path_of};

fn game() -> Value {
    json!({"game": "tic-tac-toe"})
}

/// Makes a user with `rights` to channels or commands, and gives the URL that logs in as it.
fn user(redis: &RedisServer, rights: &[&str]) -> String {
    redis.run::<()>(
        &[&["ACL", "SETUSER", "app", "reset", "on", ">word", "~*", "+@all"], rights].concat(),
    );
    redis.url().replace("//", "//app:word@")
}

#[tokio::test]
async fn without_rights_to_the_channels_changes_succeed_and_followers_still_hear() {
    for rights in
        [&["resetchannels"][..], &["allchannels", "-publish"], &["allchannels", "-psubscribe"]]
    {
        let Some(redis) = RedisServer::start(&[]) else { return };
        let client = Client::with(&["--redis-url", &user(&redis, rights)]);
        let session = client.start(game()).await;
        let mut events =
            client.events(Request::get(format!("{}/events", path_of(&session))), ()).await;
        assert_eq!(events.next().await.unwrap().data["version"], 1);
        let moved = client.play(&session, 4).await;
        assert_eq!(events.next().await.unwrap().data["history"], moved["history"]);
        assert_eq!(client.send(Request::delete(path_of(&session)), ()).await.status, 204);
        assert!(events.next().await.is_none());
    }
}

#[tokio::test]
async fn the_documented_acl_is_enough() {
    let page = include_str!("../../docs/operations.md");
    let rights = page.lines().find(|line| line.starts_with("~minimaxd:")).unwrap();
    let rights: Vec<_> = ["resetkeys", "-@all"].into_iter().chain(rights.split(' ')).collect();
    let Some(redis) = RedisServer::start(&[]) else { return };
    let client = Client::with(&["--redis-url", &format!("{}/1", user(&redis, &rights))]);
    client.get("/readyz").await.ok();
    let session = client.start(game()).await;
    while redis.run::<u32>(&["PUBSUB", "NUMPAT"]) == 0 {
        tokio::task::yield_now().await;
    }
    client.play(&session, 4).await;
    assert_eq!(client.send(Request::delete(path_of(&session)), ()).await.status, 204);
    // A refused PUBLISH fails no request, and shows only here. CLIENT SETINFO is not needed.
    for refusal in redis.run::<Vec<HashMap<String, redis::Value>>>(&["ACL", "LOG"]) {
        assert!(format!("{:?}", refusal["object"]).contains("client"), "{refusal:?}");
    }
}

#[tokio::test]
async fn a_cluster_is_not_ready_and_says_why() {
    let nodes = format!("nodes-{}.conf", std::process::id());
    let bus = free_port().to_string();
    let options =
        ["--cluster-enabled", "yes", "--cluster-config-file", &nodes, "--cluster-port", &bus];
    let Some(redis) = RedisServer::start(&options) else { return };
    redis.run::<()>(&["CLUSTER", "ADDSLOTSRANGE", "0", "16383"]);
    while !redis.run::<String>(&["CLUSTER", "INFO"]).contains("cluster_state:ok") {
        std::thread::sleep(Duration::from_millis(50));
    }
    std::fs::remove_file(Path::new(env!("CARGO_TARGET_TMPDIR")).join(nodes)).unwrap();
    let client = Client::with(&["--redis-url", &redis.url()]);
    assert_says(&client.get("/readyz").await.problem(503, "store_unavailable"), "Cluster");
    client.get("/readyz?exclude=store").await.ok();
}

#[tokio::test]
async fn connecting_may_take_longer_than_an_answer() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    // This holds up the SELECT that is part of connecting.
    redis.run::<()>(&["CLIENT", "PAUSE", "1200", "ALL"]);
    let client = Client::with(&["--redis-url", &format!("{}/1", redis.url())]);
    assert_eq!(client.start(game()).await["version"], 1);
}

#[test]
fn a_refused_subscription_is_logged_and_retried() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    let mut server = Server::start(&["--redis-url", &user(&redis, &["allchannels"])]);
    while redis.run::<u32>(&["PUBSUB", "NUMPAT"]) == 0 {}
    redis.run::<()>(&["ACL", "SETUSER", "app", "-psubscribe"]);
    redis.run::<()>(&["CLIENT", "KILL", "TYPE", "pubsub"]);
    server.wait_for_log("cannot subscribe");
    redis.run::<()>(&["ACL", "SETUSER", "app", "+psubscribe"]);
    server.wait_for_log("passes events on again");
}

#[tokio::test]
async fn a_refused_change_names_the_cause_and_stores_nothing() {
    let nowhere = free_port().to_string();
    let faults: [(&[&str], &str); 5] = [
        (&["CONFIG", "SET", "maxmemory", "1"], "is full"),
        (&["REPLICAOF", "127.0.0.1", &nowhere], "is read-only"),
        (&["ACL", "SETUSER", "app", "-zadd"], "refused"),
        (&["ACL", "SETUSER", "app", "-pexpire"], "refused"),
        (&["ACL", "SETUSER", "app", "-hset"], "refused"),
    ];
    for (command, words) in faults {
        let Some(redis) = RedisServer::start(&[]) else { return };
        let client = Client::with(&["--redis-url", &user(&redis, &["allchannels"])]);
        let session = client.start(game()).await;
        redis.run::<()>(command);
        for reply in [
            client.act(&session, "moves", json!({"move": 4})).await,
            client.post("/v1/sessions", game()).await,
        ] {
            let problem = reply.problem(503, "store_unavailable");
            assert_says(&problem, words);
            assert_says(&problem, "nothing was changed");
        }
        assert_eq!(client.get(&path_of(&session)).await.ok()["version"], 1);
        if words == "is full" {
            assert_eq!(client.send(Request::delete(path_of(&session)), ()).await.status, 204);
        }
    }
}

#[tokio::test]
async fn a_change_that_goes_unanswered_says_that_it_may_have_been_kept() {
    let Some(redis) = RedisServer::start(&[]) else { return };
    let client = Client::with(&["--redis-url", &redis.url()]);
    let session = client.start(json!({"game": "connect-four", "engine": {"depth": 8}})).await;
    // This holds up the engine's progress too, which the search must not wait for.
    redis.run::<()>(&["CLIENT", "PAUSE", "600000", "WRITE"]);
    let problem =
        client.act(&session, "moves", json!({"move": 3})).await.problem(503, "store_unavailable");
    assert_says(&problem, "may or may not have been kept");
}

#[test]
fn rediss_trusts_only_a_certificate_from_a_known_authority() {
    let (folder, port) = (env!("CARGO_TARGET_TMPDIR"), free_port().to_string());
    let (key, certificate) = (format!("{folder}/{port}.key"), format!("{folder}/{port}.crt"));
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    let made = Command::new("openssl")
        .args(request.split(' '))
        .args(["-keyout", &key, "-out", &certificate])
        .output();
    if !made.is_ok_and(|made| made.status.success()) {
        return assert!(std::env::var_os("CI").is_none(), "openssl made no certificate");
    }
    let tls = [
        "--tls-port",
        &port,
        "--tls-cert-file",
        &certificate,
        "--tls-key-file",
        &key,
        "--tls-auth-clients",
        "no",
    ];
    let Some(_redis) = RedisServer::start(&tls) else { return };
    for (trusted, fragment, status) in
        [(&*certificate, "", "201"), ("/dev/null", "", "503"), ("/dev/null", "/#insecure", "201")]
    {
        let flags = [
            "--listen",
            "127.0.0.1:0",
            "--redis-url",
            &format!("rediss://127.0.0.1:{port}{fragment}"),
        ];
        let server = Server::run(program().args(flags).env("SSL_CERT_FILE", trusted));
        let answer = server.ask("POST /v1/sessions", &game().to_string());
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
    }
}
