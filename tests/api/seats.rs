//! Sessions with seats: what each id may do, and engines that play on by themselves.

use std::time::Duration;

use axum::http::Request;
use serde_json::{Value, json};

use crate::stores::{follow, stores};
use crate::support::{Client, Reply, items, path_of, with};

/// `session`, as the person in the `nth` seat has it.
pub fn seat(session: &Value, nth: usize) -> Value {
    with(session.clone(), json!({"id": session["seats"][nth]["id"]}))
}

pub fn spectator(session: &Value) -> Value {
    with(session.clone(), json!({"id": session["spectator_id"]}))
}

pub fn two_people(game: &str, [first, second]: [&str; 2]) -> Value {
    json!({"game": game, "seats": {first: "human", second: "human"}, "engine": {"depth": 2}})
}

/// Every route of a session, with a body that works in chess. Then the statuses for the host, the side to
/// move, the other side and the spectator: in progress with no hints, with hints, and after a resignation.
#[rustfmt::skip]
const RIGHTS: [(&str, &str, &str, [[u16; 4]; 3]); 14] = [
    ("get",    "",                 "",                         [[200, 200, 200, 200], [200, 200, 200, 200], [200, 200, 200, 200]]),
    ("get",    "/events",          "",                         [[200, 200, 200, 200], [200, 200, 200, 200], [200, 200, 200, 200]]),
    ("post",   "/moves",           r#"{"move":"e5"}"#,         [[200, 200, 409, 403], [200, 200, 409, 403], [409, 409, 409, 403]]),
    ("post",   "/resign",          "",                         [[200, 200, 200, 403], [200, 200, 200, 403], [409, 409, 409, 403]]),
    ("post",   "/hint",            r#"{"depth":1}"#,           [[200, 403, 403, 403], [200, 200, 403, 403], [200, 403, 403, 403]]),
    ("post",   "/analysis",        r#"{"depth":1}"#,           [[200, 403, 403, 403], [200, 200, 403, 403], [200, 403, 403, 403]]),
    ("get",    "/record",          "",                         [[200, 403, 403, 403], [200, 403, 403, 403], [200, 200, 200, 403]]),
    ("get",    "/record/{format}", "",                         [[200, 403, 403, 403], [200, 403, 403, 403], [200, 200, 200, 403]]),
    ("post",   "/review",          r#"{"depth":1}"#,           [[200, 403, 403, 403], [200, 403, 403, 403], [200, 200, 200, 403]]),
    ("post",   "/review/{format}", r#"{"depth":1}"#,           [[200, 403, 403, 403], [200, 403, 403, 403], [200, 200, 200, 403]]),
    ("post",   "/engine-move",     "",                         [[200, 403, 403, 403], [200, 403, 403, 403], [409, 403, 403, 403]]),
    ("post",   "/undo",            "",                         [[200, 403, 403, 403], [200, 403, 403, 403], [200, 403, 403, 403]]),
    ("patch",  "",                 r#"{"engine":{"level":1}}"#, [[200, 403, 403, 403], [200, 403, 403, 403], [200, 403, 403, 403]]),
    ("delete", "",                 "",                         [[204, 403, 403, 403], [204, 403, 403, 403], [204, 403, 403, 403]]),
];

#[tokio::test]
async fn every_route_of_a_session_has_a_row_of_rights() {
    let document: Value =
        yaml_serde::from_str(&Client::new().get("/openapi.yaml").await.text).unwrap();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let Some(route) = path.strip_prefix("/v1/sessions/{id}") else { continue };
        routes.extend(methods.as_object().unwrap().keys().map(|method| (method.as_str(), route)));
    }
    let mut rows: Vec<_> = RIGHTS.iter().map(|&(method, route, ..)| (method, route)).collect();
    routes.sort_unstable();
    rows.sort_unstable();
    assert_eq!(routes, rows);
}

async fn with_key(client: &Client, path: &str, body: Value) -> Reply {
    client.send(Request::post(path).header("authorization", "Bearer hush"), body.to_string()).await
}

#[tokio::test]
async fn each_id_may_do_just_what_its_row_says_and_only_the_host_needs_a_key() {
    for [one, other] in stores(&["--api-keys", "hush"]) {
        for (method, route, body, stages) in RIGHTS {
            for (stage, statuses) in stages.into_iter().enumerate() {
                for (role, status) in statuses.into_iter().enumerate() {
                    let more = json!({"moves": ["e4"], "hints": stage == 1, "resigned": (stage == 2).then_some("white")});
                    let host = with_key(
                        &one,
                        "/v1/sessions",
                        with(two_people("chess", ["white", "black"]), more),
                    )
                    .await
                    .ok();
                    let caller = [host.clone(), seat(&host, 1), seat(&host, 0), spectator(&host)]
                        [role]
                        .clone();
                    let path = path_of(&caller) + &route.replace("{format}", "pgn");
                    let request = || Request::builder().method(&*method.to_uppercase()).uri(&path);
                    let mut reply = other.call(request(), body).await;
                    if role == 0 && route != "/events" {
                        assert_eq!(reply.status(), 401);
                        reply = other
                            .call(request().header("authorization", "Bearer hush"), body)
                            .await;
                    }
                    assert_eq!(
                        reply.status(),
                        status,
                        "{method} {route} at stage {stage} by role {role}"
                    );
                }
            }
        }
    }
}

#[tokio::test]
async fn only_the_first_reply_has_the_ids_and_only_the_mover_is_offered_moves() {
    for [one, other] in stores(&[]) {
        let host = one.start(two_people("tic-tac-toe", ["x", "O"])).await;
        let callers = [host.clone(), seat(&host, 0), seat(&host, 1), spectator(&host)];
        let mut events = follow(&other, &callers[2]).await;
        other.act(&callers[2], "moves", json!({"move": 4})).await.problem(409, "not_your_turn");
        other.act(&callers[2], "resign", json!({"side": "X"})).await.problem(403, "forbidden");
        assert_eq!(one.play(&callers[1], 4).await["legal_moves"], json!([]));
        let event = events.next().await.unwrap().data;
        assert_eq!((&event["id"], items(&event["legal_moves"]).len()), (&callers[2]["id"], 8));
        for (caller, moves) in callers.iter().zip([8, 0, 8, 0]) {
            let reply = other.get(&path_of(caller)).await;
            let shown = callers.iter().filter(|it| reply.text.contains(it["id"].as_str().unwrap()));
            assert_eq!(shown.collect::<Vec<_>>(), [caller]);
            assert_eq!(items(&reply.ok()["legal_moves"]).len(), moves);
            assert_eq!(
                reply.ok()["seats"],
                json!([{"side": "X", "player": "human"}, {"side": "O", "player": "human"}])
            );
        }
        one.send(Request::delete(path_of(&host)), ()).await;
        other.get(&path_of(&callers[1])).await.problem(404, "unknown_session");
    }
}

#[tokio::test]
async fn a_seat_gets_the_reply_of_an_engine_with_its_own_settings_and_a_record_keeps_them() {
    for [one, other] in stores(&[]) {
        let seats = json!({"X": {"max_nodes": 7}, "O": "human"});
        let host = one.start(json!({"game": "connect-four", "seats": seats, "hints": true, "engine": {"max_nodes": 90}})).await;
        assert_eq!((items(&host["played"]).len(), host["seats"][0].get("id")), (1, None));
        let moved = other.play(&seat(&host, 1), 0).await;
        assert!(
            items(&moved["played"]).len() == 2 && moved["played"][1]["nodes"].as_u64() <= Some(7)
        );
        assert_eq!(moved["played"][1]["position"], moved["position"]);
        let hint =
            one.act(&moved, "hint", json!({"time_ms": 30_000, "max_nodes": 1_000_000})).await.ok();
        assert!(hint["nodes"].as_u64() <= Some(90), "{hint}");
        let record = one.get(&format!("{}/record", path_of(&host))).await.ok();
        assert_eq!(
            (&record["seats"], &one.start(record.clone()).await["history"]),
            (&seats, &moved["history"])
        );
    }
}

#[tokio::test]
async fn engines_play_on_past_the_cap_but_only_while_someone_watches() {
    for [one, other] in stores(&["--max-time-ms", "100"]) {
        let host =
            one.start(json!({"game": "chess", "seats": {}, "engine": {"time_ms": 60}})).await;
        let plies = |session: &Value| items(&session["history"]).len();
        tokio::time::sleep(Duration::from_millis(800)).await;
        let unwatched = plies(&other.get(&path_of(&host)).await.ok());
        assert!(unwatched <= plies(&host) + 2, "{unwatched}");
        let path = format!("{}/events", path_of(&spectator(&host)));
        let mut events = other.events(Request::get(path), ()).await;
        loop {
            let event = events.next().await.unwrap();
            if event.name == "session" && plies(&event.data) >= unwatched + 6 {
                break;
            }
        }
    }
}

#[tokio::test]
async fn seats_that_cannot_be_are_refused() {
    let client = Client::new();
    for (more, field) in [
        (json!({"seats": ["human"]}), "seats"),
        (json!({"seats": {"Z": "human"}}), "seats"),
        (json!({"seats": {"X": "human", "x": "human"}}), "seats"),
        (json!({"seats": {"X": "person"}}), "seats.X"),
        (json!({"seats": {"X": {"time_ms": 99_999}}}), "seats.X.time_ms"),
        (json!({"seats": {}, "engine": {"plays": "X"}}), "engine.plays"),
        (json!({"clock": {"initial_ms": 0}}), "clock.initial_ms"),
    ] {
        let reply = client.post("/v1/sessions", with(json!({"game": "tic-tac-toe"}), more)).await;
        assert_eq!(reply.problem(422, "invalid_value")["field"], field);
    }
}
