//! Hidden information: nothing that a seat is sent, and no move of the engine, rests on what it cannot see.

use axum::http::Request;
use serde_json::{Value, json};

use super::command_line::run;
use super::{EXAMPLES, Folder, examples, serving};
use crate::seats::{seat, spectator};
use crate::stores::{follow, stores};
use crate::support::{Random, items, path_of, with};

/// One side is dealt a secret, and the other guesses it. The fields in `more` override the others.
fn guessing(more: &str) -> String {
    format!(
        r#"const WORDS = ["aardvark", "bison"];
export default {{ sides: ["guesser", "keeper"], start: () => ({{ secret: null, guess: null }}),
  luck: (s, random) => (s.secret ? null : random.pick(WORDS)), toMove: () => 0, moves: () => [0, 1],
  play: (s, m) => (s.secret ? {{ ...s, guess: m }} : {{ ...s, secret: m }}),
  result: (s) => (s.guess === null ? null : WORDS[s.guess] === s.secret ? 1 : -1),
  observe: (s, side) => ({{ secret: side === 1 ? s.secret : null, guess: s.guess }}),
  determinize: (seen, side, random) => ({{ ...seen, secret: random.pick(WORDS) }}),
  {more} }};"#
    )
}

#[tokio::test]
async fn states_that_a_side_cannot_tell_apart_give_it_the_same_answer() {
    let client = examples();
    let dealt = client.position("hearts", json!({"moves": [deck(0)]})).await["board"].take();
    let mut swapped = dealt.clone();
    swapped["hands"].as_array_mut().unwrap().swap(1, 3);
    let session = client.start(json!({"game": "hearts", "board": dealt})).await;
    for search in [json!({"depth": 4, "seed": 7}), json!({"level": 2, "seed": 7})] {
        let mut answers = Vec::new();
        for known in [
            json!({"board": dealt}),
            json!({"board": swapped}),
            json!({"observation": session["position"]["board"], "to_move": "south"}),
        ] {
            let found = client.best_move("hearts", with(known.clone(), search.clone())).await;
            assert_eq!(found["next"].is_null(), known.get("board").is_none());
            answers.push(
                ["best_move", "score", "nodes", "pv", "exact"].map(|field| found[field].clone()),
            );
        }
        assert!(answers[0] == answers[1] && answers[1] == answers[2], "{answers:?}");
    }
}

fn deck(seed: u64) -> Vec<String> {
    let mut cards: Vec<_> = "CDSH"
        .chars()
        .flat_map(|suit| "23456789TJQKA".chars().map(move |rank| format!("{rank}{suit}")))
        .collect();
    let mut random = Random(seed);
    (1..52).for_each(|last| cards.swap(last, random.below(last + 1)));
    cards
}

#[tokio::test]
async fn no_route_event_or_error_names_a_card_that_its_caller_has_not_seen() {
    for [one, other] in stores(&["--games", EXAMPLES]) {
        let cards = deck(3);
        let seats = json!({"south": "human", "north": "human"});
        let request = json!({"game": "hearts", "rules": {"pass": 0}, "moves": [cards], "seats": seats, "hints": true, "engine": {"depth": 1}});
        let host = one.start(request).await;
        let callers = [
            (seat(&host, 0), &cards[..13]),
            (seat(&host, 2), &cards[26..39]),
            (spectator(&host), &[][..]),
            (host.clone(), &[][..]),
        ];
        let mut events = follow(&other, &callers[0].0).await;
        let mut random = Random(1);
        let check = |text: &str, hand: &[String], table: &Value| {
            let is_public =
                |card: &String| items(&table["position"]["board"]["played"]).contains(&json!(card));
            for card in cards.iter().filter(|card| !hand.contains(card) && !is_public(card)) {
                let symbol = ["♣", "♦", "♠", "♥"]["CDSH".find(&card[1..]).unwrap()];
                let shown = card[..1].replace('T', "10") + symbol;
                assert!(
                    !text.contains(&format!("\"{card}\"")) && !text.contains(&shown),
                    "{card} is in {text}"
                );
            }
        };
        loop {
            let table = other.get(&path_of(&host)).await.ok();
            if table["position"]["status"]["state"] != "in_progress" {
                break;
            }
            let mut mover = None;
            for (caller, hand) in &callers {
                let read = other.get(&path_of(caller)).await;
                check(&read.text, hand, &table);
                assert!(
                    ["seed", "score", "nodes", "depth\":1,\"p"]
                        .iter()
                        .all(|word| !read.text.contains(&format!("\"{word}"))),
                    "{}",
                    read.text
                );
                mover =
                    mover.or(items(&read.ok()["legal_moves"]).first().map(|_| (read.ok(), *hand)));
                for route in ["hint", "analysis", "review", "undo", "engine-move", "moves"] {
                    let body =
                        if route == "moves" { json!({"move": "nonsense"}) } else { json!({}) };
                    let reply = one.act(caller, route, body).await;
                    assert!(
                        reply.status > 400
                            || (["hint", "analysis"].contains(&route)
                                && reply.json()["next"].is_null())
                    );
                    check(&reply.text, hand, &table);
                }
                assert!(one.get(&format!("{}/record", path_of(caller))).await.status > 400);
            }
            let (mover, hand) = mover.unwrap();
            let moved = one.play(&mover, random.pick(items(&mover["legal_moves"]))).await;
            check(&moved.to_string(), hand, &moved);
            loop {
                let event = events.next().await.unwrap();
                assert_eq!(event.name, "session");
                check(&event.data.to_string(), callers[0].1, &event.data);
                if event.data["version"] == moved["version"] {
                    break;
                }
            }
        }
        let record = one.get(&format!("{}/record", path_of(&callers[1].0))).await.ok();
        assert_eq!(record["history"][0]["move"], json!(cards));
    }
}

#[tokio::test]
async fn the_host_is_its_one_person_and_seats_cannot_change_hands() {
    let client = serving(&guessing(""));
    let host = client.start(json!({"game": "mine"})).await;
    assert_eq!(
        (&host["position"]["board"]["secret"], &host["history"]),
        (&Value::Null, &json!([{"side": "chance", "move": null}]))
    );
    client.get(&format!("{}/record", path_of(&host))).await.problem(409, "hidden_until_over");
    let handed_over =
        client.send(Request::patch(path_of(&host)), r#"{"engine": {"plays": "guesser"}}"#).await;
    handed_over.problem(403, "forbidden");
    client
        .post("/v1/sessions", json!({"game": "mine", "engine": {"plays": "none"}}))
        .await
        .problem(422, "invalid_value");
}

#[tokio::test]
async fn a_review_judges_a_guess_by_what_its_player_knew() {
    let client = serving(&guessing(""));
    let review =
        client.ask("mine", "review", json!({"moves": ["bison", 0], "depth": 20})).await.ok();
    let graded = &review["moves"][0];
    assert!(
        graded["reason"].is_null() && graded["score"].as_f64().unwrap().abs() < 0.1,
        "{graded}"
    );
}

#[tokio::test]
async fn a_fault_quotes_nothing() {
    let client = serving(&guessing("reveal(s, m) { throw new Error(JSON.stringify([s, m])); },"));
    let reply = client.post("/v1/sessions", json!({"game": "mine"})).await;
    let detail = reply.problem(422, "script_failed")["detail"].to_string();
    assert!(
        detail.contains("mine.js:8: reveal failed")
            && !detail.contains("aardvark")
            && !detail.contains("bison"),
        "{detail}"
    );
}

#[test]
fn check_finds_what_would_leak_or_mislead() {
    for (more, said) in [
        ("", "No faults found"),
        ("observe: (s) => s, determinize: (s) => s,", "observe gives the whole state away"),
        (
            "determinize: () => ({ secret: 'bison', guess: 7 }),",
            "determinize changed what the side sees",
        ),
        ("moves: (s) => (s.secret === 'bison' ? [0] : [0, 1]),", "determinize changed the moves"),
        (
            "observe: null, determinize: null, playerView: (s) => s,",
            "does not use playerView; did you mean observe?",
        ),
        ("determinize: undefined,", "determinize is missing"),
    ] {
        let (passed, report) =
            run(Folder::with("mine", &guessing(more)).path(), &["check", "mine.js"], "");
        assert!(passed == more.is_empty() && report.contains(said), "{report}");
    }
}

#[test]
fn the_terminal_shows_only_what_its_player_sees() {
    let (_, text) =
        run(Folder::with("mine", &guessing("")).path(), &["play", "mine.js"], "undo\n0\n");
    assert!(
        text.contains("wins") && !text.contains("aardvark") && !text.contains("bison"),
        "{text}"
    );
}
