use axum::http::Request;
use serde_json::json;

use crate::support::{Client, path_of};

#[tokio::test]
async fn keys_guard_the_api_but_not_health_pages_or_events() {
    let client = Client::with(&["--api-keys", "first,second"]);
    let create = async |authorization: &str| {
        client
            .send(
                Request::post("/v1/sessions").header("authorization", authorization),
                r#"{"game": "kalah"}"#,
            )
            .await
    };
    for wrong in ["", "Bearer ", "Bearer firs", "Bearer firstfirst", "Basic first", "first"] {
        let refusal = create(wrong).await;
        refusal.problem(401, "unauthorized");
        assert_eq!(refusal.header("www-authenticate"), "Bearer");
    }
    let session = create("bearer second").await.ok();
    for guarded in [path_of(&session).as_str(), "/metrics"] {
        client.get(guarded).await.problem(401, "unauthorized");
    }
    for open in ["/healthz", "/readyz", "/", "/docs", "/openapi.yaml"] {
        assert_eq!(client.get(open).await.status, 200);
    }
    assert_eq!(
        client
            .events(Request::get(format!("{}/events", path_of(&session))), ())
            .await
            .next()
            .await
            .unwrap()
            .name,
        "session"
    );
}

#[tokio::test]
async fn the_rate_limit_believes_a_forwarded_address_only_from_a_trusted_proxy() {
    // Each list ends in what the nearest proxy saw; the rest is the client's own word.
    let refusals = async |proxies: &str, lists: [&str; 3]| {
        let (client, mut refused) =
            (Client::with(&["--rate-limit", "1", "--trusted-proxies", proxies]), 0);
        for list in lists {
            let reply = client
                .send(Request::get("/v1/games/kalah").header("x-forwarded-for", list), ())
                .await;
            refused += usize::from(reply.status == 429 && reply.header("retry-after") == "1");
        }
        client.get("/healthz").await.ok();
        refused
    };
    let distinct = ["192.0.2.1", "192.0.2.2", "192.0.2.3"];
    assert!(refusals("0", distinct).await > 0);
    assert_eq!(refusals("1", distinct).await, 0);
    assert!(
        refusals("1", ["192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", "192.0.2.9:80"]).await > 0
    );
    assert!(refusals("1", ["2001:db8::1", "2001:db8::2", "2001:db8::3"]).await > 0);
}

#[tokio::test]
async fn event_streams_are_capped() {
    let client = Client::with(&["--max-event-streams", "1"]);
    let path = format!("{}/events", path_of(&client.start(json!({"game": "kalah"})).await));
    let first = client.events(Request::get(&path), ()).await;
    client.get(&path).await.problem(503, "too_many_streams");
    drop(first);
    client.events(Request::get(&path), ()).await;
}
