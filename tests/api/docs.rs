//! The manual stays true: every `curl` in it is run, and every flag is in it.

use std::path::Path;

use axum::http::Request;

use crate::support::Client;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HOST: &str = "localhost:8080";

/// The words of each `curl` command in a page, split as a shell would.
fn commands(page: &str) -> Vec<Vec<String>> {
    let command = |text: &str| {
        let (mut words, mut quote) = (vec![String::new()], None);
        for symbol in text.replace("\\\n", " ").chars() {
            match (quote, symbol) {
                (None, '\n' | '|' | '>' | ')') => break,
                (None, '\'' | '"') => quote = Some(symbol),
                (None, ' ') => words.push(String::new()),
                _ if quote == Some(symbol) => quote = None,
                _ => words.last_mut().unwrap().push(symbol),
            }
        }
        words.into_iter().filter(|word| !word.is_empty()).collect()
    };
    page.split("```")
        .skip(1)
        .step_by(2)
        .flat_map(|block| block.split("curl ").skip(1))
        .map(command)
        .collect()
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
async fn every_request_in_the_docs_succeeds() {
    let pages =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (games, mut count) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("games-in-docs"), 0);
    std::fs::create_dir_all(&games).unwrap();
    for page in pages
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
    {
        let (text, mut session) = (std::fs::read_to_string(&page).unwrap(), String::new());
        save_games(&text, &games);
        let client = Client::with(&["--games", games.to_str().unwrap()]);
        for words in commands(&text) {
            let after = |flag: &str| {
                words.iter().position(|word| word == flag).map(|index| words[index + 1].clone())
            };
            let url = words
                .iter()
                .map(|word| word.replace("127.0.0.1", "localhost"))
                .find(|word| word.contains(HOST))
                .expect("a URL on the default port");
            let (path, body) =
                (url.split_once(HOST).unwrap().1.replace("$ID", &session), after("-d"));
            let method =
                after("-X").unwrap_or(if body.is_some() { "POST" } else { "GET" }.to_owned());
            let request = Request::builder().method(method.as_str()).uri(&path);
            if words.contains(&"-sN".to_owned()) {
                assert!(
                    client.events(request, body.unwrap_or_default()).await.next().await.is_some()
                );
                continue;
            }
            let reply = client.send(request, body.unwrap_or_default()).await;
            assert!(reply.status < 300, "{}: {words:?}: {}", page.display(), reply.text);
            if reply.status == 201 {
                session = reply.json()["id"].as_str().unwrap().to_owned();
            }
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} requests were found");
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
