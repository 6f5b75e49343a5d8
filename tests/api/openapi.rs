//! The OpenAPI document: it is current, it keeps all that was released, and its examples work.

use std::collections::BTreeMap;

use axum::http::Request;
use serde_json::{Value, json};

use crate::support::Client;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
const RELEASED: &str = include_str!("../fixtures/release-2/openapi.yaml");

async fn served() -> Value {
    yaml_serde::from_str(&Client::new().get("/openapi.yaml").await.text).unwrap()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn list(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn operations(document: &Value) -> impl Iterator<Item = (String, &String, &Value)> {
    entries(&document["paths"]).flat_map(|(path, item)| {
        entries(item).map(move |(method, operation)| (method.to_uppercase(), path, operation))
    })
}

/// Each route, field, type and enum value of a document, with the range that it allows.
struct Surface<'a> {
    document: &'a Value,
    allowed: BTreeMap<String, (f64, f64)>,
    /// The components being read, since a tree holds trees.
    open: Vec<&'a str>,
}

impl<'a> Surface<'a> {
    fn of(document: &'a Value) -> BTreeMap<String, (f64, f64)> {
        let mut surface = Self { document, allowed: BTreeMap::new(), open: Vec::new() };
        for (method, path, operation) in operations(document) {
            let route = format!("{method} {path} {}", operation["operationId"]);
            for parameter in list(&operation["parameters"]) {
                surface.add(&format!("{route} {}", parameter["name"]), &parameter["schema"]);
            }
            let body = &operation["requestBody"]["content"]["application/json"];
            surface.add(&format!("{route} body"), &body["schema"]);
            for (status, reply) in entries(&operation["responses"]) {
                for (_, body) in
                    entries(&reply["content"]).filter(|(kind, _)| kind.ends_with("json"))
                {
                    surface.add(&format!("{route} {status}"), &body["schema"]);
                }
            }
        }
        surface.allowed
    }

    fn add(&mut self, place: &str, schema: &'a Value) {
        let everything = (f64::NEG_INFINITY, f64::INFINITY);
        self.allowed.insert(place.to_owned(), everything);
        if let Some(target) = schema["$ref"].as_str().filter(|target| !self.open.contains(target)) {
            self.open.push(target);
            self.add(place, self.document.pointer(&target[1..]).expect(target));
            self.open.pop();
        }
        let end = |keys: [&str; 2], none| {
            keys.iter().find_map(|key| schema[key].as_f64()).unwrap_or(none)
        };
        let range = (
            end(["minimum", "minItems"], everything.0),
            end(["maximum", "maxItems"], everything.1),
        );
        for kind in list(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str) {
            self.allowed.insert(
                format!("{place}: {kind}"),
                if kind == "null" { everything } else { range },
            );
        }
        for value in list(&schema["enum"]) {
            self.allowed.insert(format!("{place} = {value}"), everything);
        }
        for (name, field) in entries(&schema["properties"]) {
            self.add(&format!("{place}.{name}"), field);
        }
        if let Some(items) = schema.get("items") {
            self.add(&format!("{place}[]"), items);
        }
        for part in ["allOf", "anyOf", "oneOf"].iter().flat_map(|key| list(&schema[key])) {
            self.add(place, part);
        }
    }
}

#[tokio::test]
async fn openapi_yaml_is_not_stale() {
    let served = Client::new().get("/openapi.yaml").await.text;
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(PATH, &served).unwrap();
    }
    let is_current = std::fs::read_to_string(PATH).unwrap() == served;
    assert!(is_current, "run: UPDATE_OPENAPI=1 cargo test openapi");
}

#[tokio::test]
async fn no_released_route_field_or_value_is_lost() {
    let before = Surface::of(&yaml_serde::from_str(RELEASED).unwrap());
    let now = Surface::of(&served().await);
    assert!(before.len() > 1000);
    let is_kept = |item: &str, (least, most): (f64, f64)| {
        now.get(item).is_some_and(|range| range.0 <= least && most <= range.1)
    };
    let lost: Vec<_> = before.iter().filter(|&(item, &range)| !is_kept(item, range)).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

#[tokio::test]
async fn no_released_field_of_a_reply_becomes_null() {
    let before = Surface::of(&yaml_serde::from_str(RELEASED).unwrap());
    let now = Surface::of(&served().await);
    let nulled: Vec<_> = now
        .keys()
        .filter(|&item| !before.contains_key(item))
        .filter_map(|item| item.strip_suffix(": null"))
        .filter(|&place| before.contains_key(place) && place.contains("\" 20"))
        // A side with no graded move has no accuracy.
        .filter(|place| !place.ends_with(".accuracy"))
        .collect();
    assert!(nulled.is_empty(), "{nulled:#?}");
}

#[tokio::test]
async fn every_request_that_the_reference_prefills_succeeds() {
    let (client, document) = (Client::new(), served().await);
    let body_of = |operation: &Value| {
        operation
            .get("requestBody")
            .map(|body| body["content"]["application/json"]["example"].clone())
    };
    let new_session = body_of(&document["paths"]["/v1/sessions"]["post"]).unwrap();
    for (method, template, operation) in operations(&document) {
        let session = client.start(new_session.clone()).await;
        let mut path = template.replace("{id}", session["id"].as_str().unwrap());
        let body = body_of(operation);
        for parameter in
            list(&operation["parameters"]).filter(|parameter| parameter["name"] != "id")
        {
            let (name, example) = (parameter["name"].as_str().unwrap(), &parameter["example"]);
            let example = example.as_str().map_or_else(|| example.to_string(), str::to_owned);
            path = match parameter["in"].as_str() {
                Some("path") => path.replace(&format!("{{{name}}}"), &example),
                _ if path.contains('?') => format!("{path}&{name}={example}"),
                _ => format!("{path}?{name}={example}"),
            };
        }
        let request = Request::builder().method(&*method).uri(&path);
        assert!(body.as_ref().is_none_or(Value::is_object), "{path} has no example");
        if path.ends_with("/events") {
            assert!(client.events(request, ()).await.next().await.is_some());
            continue;
        }
        let reply =
            client.send(request, body.map(|body| body.to_string()).unwrap_or_default()).await;
        assert!(reply.status < 300, "{method} {path}: {}", reply.text);
    }
}

#[tokio::test]
async fn the_reference_has_a_body_and_a_format_for_every_game() {
    let (client, document) = (Client::new(), served().await);
    let parameter = &document["paths"]["/v1/games/{game}"]["get"]["parameters"][0];
    for name in list(&parameter["schema"]["anyOf"][0]["enum"]).filter_map(Value::as_str) {
        let game = &document["x-games"][name];
        let path = format!("/v1/games/{name}");
        assert_eq!(game["example"], client.get(&path).await.ok()["example"]);
        let mut body = game["example"].clone();
        body["depth"] = json!(1);
        let review = format!("review/{}", game["format"].as_str().unwrap());
        for route in ["position", "best-move", "analysis", "trace/svg", review.as_str()] {
            let reply = client.post(&format!("{path}/{route}"), body.clone()).await;
            assert!(reply.status < 300, "{path}/{route}: {}", reply.text);
        }
    }
}
