//! The manual stays true: every `curl` in it gets the reply that it shows, and every flag is in it.
//!
//! A request is the last command of its block, and the next block, `json` or `text`, shows its
//! reply. There `…` stands for whatever is left out. A request that sets `ID`, saves a picture or
//! has an empty reply shows nothing.

use std::path::Path;
use std::time::Duration;

use axum::http::{Request, request};
use futures_util::StreamExt;
use serde_json::Value;

use crate::support::Client;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HOST: &str = "localhost:8080";
const GAP: &str = "…";

/// What a page does with the reply to a request.
enum Output {
    /// Shows an excerpt of it in a `json` block.
    Json(String),
    /// Shows an excerpt of it in a `text` block.
    Text(String),
    /// Keeps its `id`, as in `ID=$(curl …)`.
    Id,
    /// Writes it to an SVG file.
    Picture,
    Nothing,
}

struct Example {
    words: Vec<String>,
    output: Output,
}

/// The words of the command that `text` begins with, split as a shell would, and the text after it.
fn command(text: &str) -> (Vec<String>, &str) {
    let (mut words, mut quote, mut rest) = (vec![String::new()], None, "");
    for (index, symbol) in text.char_indices() {
        match (quote, symbol) {
            (None, '\n' | '|' | '>' | ')') => {
                rest = &text[index..];
                break;
            }
            (None, '\'' | '"') => quote = Some(symbol),
            (None, ' ') => words.push(String::new()),
            _ if quote == Some(symbol) => quote = None,
            _ => words.last_mut().unwrap().push(symbol),
        }
    }
    words.retain(|word| !word.is_empty());
    (words, rest)
}

/// Each `curl` command in a page, in order.
fn examples(page: &str) -> Vec<Example> {
    let page = page.replace("\\\n", " ");
    // Prose and fenced blocks alternate.
    let parts: Vec<&str> = page.split("```").collect();
    let mut found = Vec::new();
    for (index, block) in parts.iter().enumerate().skip(1).step_by(2) {
        let next_block = match parts.get(index + 1..index + 3) {
            Some([prose, next]) if prose.trim().is_empty() => next.split_once('\n'),
            _ => None,
        };
        for (start, name) in block.match_indices("curl ") {
            let (words, rest) = command(&block[start + name.len()..]);
            let is_last = rest.trim().is_empty();
            let rest_of_line = rest.lines().next().unwrap_or_default();
            let output = match next_block {
                _ if block[..start].ends_with("ID=$(") => Output::Id,
                _ if rest.starts_with('>') && rest_of_line.ends_with(".svg") => Output::Picture,
                Some(("json", shown)) if is_last => Output::Json(shown.to_owned()),
                Some(("text", shown)) if is_last => Output::Text(shown.to_owned()),
                _ => Output::Nothing,
            };
            found.push(Example { words, output });
        }
    }
    found
}

/// Reads JSON that has a bare `…` at the end of an object, or at either end of an array.
fn excerpt(shown: &str) -> Result<Value, serde_json::Error> {
    let json = shown.replace("…}", r#""…": null}"#).replace("…]", r#""…"]"#);
    serde_json::from_str(&json.replace("[…", r#"["…""#))
}

/// Whether `real` is `shown` with its gaps filled in.
fn fits(shown: &Value, real: &Value) -> bool {
    match (shown, real) {
        (Value::String(text), _) if text == GAP => true,
        (Value::Object(shown), Value::Object(real)) => {
            let mut fields = shown.iter().filter(|(name, _)| name.as_str() != GAP);
            (shown.contains_key(GAP) || shown.len() == real.len())
                && fields.all(|(name, value)| real.get(name).is_some_and(|it| fits(value, it)))
        }
        (Value::Array(shown), Value::Array(real)) => items_fit(shown, real),
        (Value::Number(shown), Value::Number(real)) => shown.as_f64() == real.as_f64(),
        _ => shown == real,
    }
}

/// The same for the items of an array, where a gap stands for any number of them.
fn items_fit(shown: &[Value], real: &[Value]) -> bool {
    match shown.split_first() {
        None => real.is_empty(),
        Some((first, rest)) if first.as_str() == Some(GAP) => {
            (0..=real.len()).any(|skipped| items_fit(rest, &real[skipped..]))
        }
        Some((first, rest)) => {
            !real.is_empty() && fits(first, &real[0]) && items_fit(rest, &real[1..])
        }
    }
}

/// Whether `real` has each line of `shown` in order, apart from the gaps.
fn has_lines(shown: &str, real: &str) -> bool {
    let mut pieces = shown.lines().flat_map(|line| line.split(GAP));
    pieces.try_fold(real, |rest, piece| Some(rest.split_once(piece.trim())?.1)).is_some()
}

/// The request and the body that `curl` would send.
fn request_of(words: &[String], session: &str) -> (request::Builder, String) {
    let after = |flag: &str| {
        words.iter().position(|word| word == flag).map(|index| words[index + 1].as_str())
    };
    let url = words.iter().find(|word| word.contains(HOST)).expect("a URL on localhost:8080");
    let (path, body) = (url.split_once(HOST).unwrap().1.replace("$ID", session), after("-d"));
    let method = after("-X").unwrap_or(if body.is_some() { "POST" } else { "GET" });
    let mut request = Request::builder().method(method).uri(path);
    if let Some((name, value)) = after("-H").and_then(|header| header.split_once(": ")) {
        request = request.header(name, value);
    }
    (request, body.unwrap_or_default().to_owned())
}

/// Sends a request, and says what is wrong if the page does not match its reply.
async fn check(client: &Client, example: &Example, session: &mut String) -> Result<(), String> {
    let (request, body) = request_of(&example.words, session.as_str());
    let response = client.call(request, body).await;
    let status = response.status();
    let (mut chunks, mut bytes) = (response.into_body().into_data_stream(), Vec::<u8>::new());
    // A session's events never end, so stop at what the page shows, or at a time limit.
    let reading = async {
        while let Some(chunk) = chunks.next().await {
            bytes.extend_from_slice(&chunk.unwrap());
            if let Output::Text(shown) = &example.output
                && has_lines(shown, &String::from_utf8_lossy(&bytes))
            {
                break;
            }
        }
    };
    let is_in_time = tokio::time::timeout(Duration::from_secs(30), reading).await.is_ok();
    let text = String::from_utf8_lossy(&bytes);
    let json: Value = serde_json::from_str(&text).unwrap_or_default();
    let mut may_fail = false;
    let is_right = match &example.output {
        Output::Json(shown) => {
            let shown = excerpt(shown).map_err(|error| format!("a bad excerpt: {error}"))?;
            may_fail = shown.get("code").is_some();
            fits(&shown, &json)
        }
        Output::Text(shown) => has_lines(shown, &text),
        Output::Id => {
            *session = json["id"].as_str().unwrap_or_default().to_owned();
            !session.is_empty()
        }
        Output::Picture => text.contains("<svg") && text.trim_end().ends_with("</svg>"),
        Output::Nothing if text.is_empty() => true,
        Output::Nothing => return Err(format!("the page does not show the reply: {text}")),
    };
    if is_right && is_in_time && (status.is_success() || may_fail) {
        Ok(())
    } else {
        Err(format!("the page does not match the reply, {status}: {text}"))
    }
}

/// Saves each block that begins `// NAME.js` in `folder`.
fn save_games(page: &str, folder: &Path) {
    for block in page.split("```js\n// ").skip(1) {
        let (name, rest) = block.split_once('\n').unwrap();
        std::fs::write(folder.join(name), rest.split_once("```").unwrap().0).unwrap();
    }
}

#[tokio::test]
#[cfg_attr(not(feature = "scripts"), ignore = "the docs have games of their own")]
async fn every_request_in_the_docs_gets_the_reply_that_is_shown() {
    let pages =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let games = Path::new(env!("CARGO_TARGET_TMPDIR")).join("games-in-docs");
    std::fs::create_dir_all(&games).unwrap();
    let (mut count, mut faults) = (0, Vec::new());
    for page in pages
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
    {
        let (text, mut session) = (std::fs::read_to_string(&page).unwrap(), String::new());
        save_games(&text, &games);
        let client = Client::with(&["--games", games.to_str().unwrap()]);
        for example in examples(&text) {
            if let Err(fault) = check(&client, &example, &mut session).await {
                let words = example.words.join(" ");
                faults.push(format!("{}: curl {words}\n{fault}", page.display()));
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(count >= 50, "only {count} requests were found");
}

#[test]
fn an_excerpt_fits_only_a_reply_that_has_it() {
    let real = serde_json::json!({"move": 2, "line": [2, 5, 8], "end": {"winner": "X"}});
    let is_shown = |shown: &str| fits(&excerpt(shown).unwrap(), &real);
    assert!(is_shown(r#"{"move": "…", "line": [2, …], "end": {…}}"#));
    assert!(is_shown(r#"{"line": […, 5, …], …}"#));
    assert!(!is_shown(r#"{"move": 3, …}"#));
    assert!(!is_shown(r#"{"score": "…", …}"#));
    assert!(!is_shown(r#"{"line": [5, …], …}"#));
    assert!(!is_shown(r#"{"line": [2, 5], …}"#));
    assert!(!is_shown(r#"{"move": 2}"#));
    assert!(has_lines("one\n…\nthree … five", "one\ntwo\nthree four five"));
    assert!(!has_lines("two\none", "one\ntwo"));
}

#[test]
fn every_flag_of_serve_is_documented_and_has_a_variable() {
    let help = std::process::Command::new(env!("CARGO_BIN_EXE_minimaxd"))
        .args(["serve", "--help"])
        .output()
        .unwrap()
        .stdout;
    let (help, page) = (
        String::from_utf8(help).unwrap(),
        std::fs::read_to_string(Path::new(ROOT).join("docs/operations.md")).unwrap(),
    );
    let flags: Vec<_> =
        help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.contains(&"listen"));
    for flag in flags {
        assert!(page.contains(&format!("`--{flag}`")), "--{flag}");
        assert!(
            help.contains(&format!("MINIMAXD_{}", flag.to_uppercase().replace('-', "_"))),
            "--{flag}"
        );
    }
}
