//! Games written in JavaScript.

mod bounds;
mod command_line;
mod examples;
mod faults;
mod hidden;
mod modules;
mod payoffs;
mod proofs;
mod routes;
mod stored;
mod training;
mod views;

use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::support::Client;

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games");

fn examples() -> Client {
    Client::with(&["--games", EXAMPLES])
}

/// Take one to three sticks, and the last one wins. The fields in `more` start on line 9, and override those above.
pub fn sticks(more: &str) -> String {
    format!(
        r#"export default {{
  sides: ["first", "second"],
  rules: {{ sticks: 21 }},
  start: (rules) => ({{ left: rules.sticks, turn: 0 }}),
  toMove: (s) => s.turn,
  moves: (s) => [1, 2, 3].filter((n) => n <= s.left),
  play: (s, n) => ({{ left: s.left - n, turn: 1 - s.turn }}),
  result: (s) => (s.left > 0 ? null : s.turn === 1 ? 1 : -1),
  {more}
}};"#
    )
}

/// A folder with one script, `NAME.js`, which is removed afterwards.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn with(name: &str, source: &str) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let unique = format!("scripts-{}-{}", std::process::id(), COUNT.fetch_add(1, Relaxed));
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(unique);
        std::fs::create_dir_all(&path).unwrap();
        std::fs::write(path.join(format!("{name}.js")), source).unwrap();
        Self(path)
    }

    pub fn path(&self) -> &str {
        self.0.to_str().unwrap()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        drop(std::fs::remove_dir_all(&self.0));
    }
}

/// A service that has `source` as the game `mine`.
fn serving(source: &str) -> Client {
    Client::with(&["--games", Folder::with("mine", source).path()])
}
