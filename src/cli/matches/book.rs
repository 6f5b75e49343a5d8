//! The openings that `--openings` gives.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde_json::{Value, json};

use crate::cli::entries::{Content, Entries, Entry};
use crate::engine::GameKind;
use crate::games::state::batch;
use crate::games::{Setup, extras};
use crate::input::encoding::without_bom;
use crate::input::{self, InputError};
use crate::search::hash_of;

pub(super) struct Book {
    file: String,
    /// Each opening's line in the file, and the opening as a request or as plain text.
    openings: Vec<(u64, Value)>,
}

impl Book {
    pub fn read(path: &Path, game: &GameKind) -> Result<Self, Box<dyn Error>> {
        let file = path.display().to_string();
        let unreadable = |error| format!("{file} cannot be read: {error}");
        let input = BufReader::new(without_bom(File::open(path).map_err(unreadable)?));
        let mut openings = Vec::new();
        for entry in Entries::new(input, &game.profile, Some(path)).map_err(unreadable)? {
            let Entry { line, content, .. } = entry.map_err(unreadable)?;
            openings.push((
                line,
                match content {
                    Content::Game(request) => request,
                    Content::Request(text) if text.trim_start().starts_with('#') => continue,
                    Content::Request(text) if text.trim_start().starts_with('{') => {
                        input::json::parse(text.as_bytes())
                            .map_err(|error| format!("{file}:{line}: {error}"))?
                    }
                    Content::Request(text) => text.trim().into(),
                    Content::TooLarge => {
                        return Err(format!("{file}:{line}: the opening is too large").into());
                    }
                },
            ));
        }
        if openings.is_empty() {
            return Err(format!("{file} holds no openings").into());
        }
        Ok(Self { file, openings })
    }

    pub fn fingerprint(&self) -> u64 {
        hash_of(0, self.openings.iter().flat_map(|(_, opening)| opening.to_string().into_bytes()))
    }

    /// The openings under `rules`, which override their own.
    pub fn starts(&self, game: &GameKind, rules: &Value) -> Result<Vec<Setup>, String> {
        let _batch = batch();
        let checked = |request: Value| {
            let mut setup = Setup::from_json(request)?;
            let mut merged = extras(setup.rules.take().unwrap_or_default());
            merged.extend(extras(rules.clone()));
            setup.rules = Some(merged.into());
            if game.open(setup.clone())?.is_over() {
                return Err(InputError::invalid("", "the game is already over"));
            }
            Ok(setup)
        };
        let start = |(line, opening): &(u64, Value)| {
            let read = match opening.as_str() {
                None => checked(opening.clone()).map_err(|error| error.detail),
                Some(text) => {
                    let list = text.parse().ok().filter(Value::is_array).unwrap_or(text.into());
                    checked(json!({"moves": list})).or_else(|as_moves| {
                        let neither =
                            |as_board| format!("as moves, {as_moves}; as a board, {as_board}");
                        let in_own_form = |error| {
                            let field = game.profile.text_form.map(|form| form.field);
                            field.and_then(|field| checked(json!({field: text})).ok()).ok_or(error)
                        };
                        checked(json!({"board": list})).or_else(in_own_form).map_err(neither)
                    })
                }
            };
            read.map_err(|why| format!("{}:{line}: {why}", self.file))
        };
        self.openings.iter().map(start).collect()
    }
}
