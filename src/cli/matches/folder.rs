//! The folder of `--save`: a record for each game, and a journal that a match is carried on from.

use std::error::Error;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cli::Outcome;
use crate::engine::level::fresh_seed;
use crate::engine::matches::{Finished, GameResult};
use crate::sessions::Record;

const JOURNAL: &str = "results.jsonl";

/// The journal's first line. Each later one is an `Entry`.
#[derive(Serialize, Deserialize)]
struct Header {
    settings: Value,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Entry<R> {
    /// Which of the `--rules` it was played under, from 0.
    variant: usize,
    result: R,
}

pub(super) struct Folder {
    path: PathBuf,
    journal: File,
    earlier: Vec<Entry<GameResult>>,
    has_variants: bool,
    pub seed: u64,
}

impl Folder {
    /// Opens or makes the folder of a match with these `settings`, which are named as on the command line.
    pub fn open(path: &Path, settings: Value, seed: Option<u64>) -> Result<Self, String> {
        Self::try_open(path, settings, seed)
            .map_err(|error| format!("--save {}: {error}", path.display()))
    }

    fn try_open(path: &Path, settings: Value, seed: Option<u64>) -> Result<Self, Box<dyn Error>> {
        fs::create_dir_all(path)?;
        if !path.join(JOURNAL).exists()
            && fs::read_dir(path)?.any(|it| {
                it.is_ok_and(|it| it.file_name().as_encoded_bytes().starts_with(b"game-"))
            })
        {
            return Err("it has games that would be overwritten; choose another folder".into());
        }
        let mut journal =
            File::options().read(true).append(true).create(true).open(path.join(JOURNAL))?;
        journal.try_lock().map_err(|_| "another match is using it")?;
        let mut bytes = Vec::new();
        journal.read_to_end(&mut bytes)?;
        // A match that was killed may have left half a line.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let damaged = |error| format!("{JOURNAL} is not the journal of a match: {error}");
        let found: Option<Header> =
            lines.next().map(serde_json::from_slice).transpose().map_err(damaged)?;
        let earlier =
            lines.map(serde_json::from_slice).collect::<Result<Vec<_>, _>>().map_err(damaged)?;
        // A match that failed before its first game has nothing to keep.
        let found = found.filter(|_| !earlier.is_empty());
        journal.set_len(if found.is_some() { bytes.len() as u64 } else { 0 })?;
        let seed = seed.or(found.as_ref().map(|it| it.seed)).unwrap_or_else(fresh_seed);
        let has_variants = settings["--rules"][1].is_object();
        if let Some(found) = found {
            let mut names =
                settings.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
            let changed = names.find(|&name| settings[name] != found.settings[name]);
            if let Some(name) = changed.or((seed != found.seed).then_some("--seed")) {
                return Err(format!(
                    "it holds a match whose {name} was different; choose another folder"
                )
                .into());
            }
        } else {
            append(&mut journal, &Header { settings, seed })?;
        }
        Ok(Self { path: path.to_owned(), journal, earlier, has_variants, seed })
    }

    /// The games that were played before under one set of rules.
    pub fn take_results(&mut self, variant: usize) -> Vec<GameResult> {
        self.earlier.extract_if(.., |it| it.variant == variant).map(|it| it.result).collect()
    }

    pub fn save(&mut self, variant: usize, game: &Finished) -> Outcome {
        let prefix = if self.has_variants { format!("{}-", variant + 1) } else { String::new() };
        let path = self.path.join(format!("game-{prefix}{:04}.json", game.result.number + 1));
        let record = serde_json::to_string(&Record::of_match(game))? + "\n";
        fs::write(&path, record)
            .map_err(|error| format!("{} cannot be written: {error}", path.display()))?;
        append(&mut self.journal, &Entry { variant, result: &game.result })
    }
}

fn append(journal: &mut File, line: &impl Serialize) -> Outcome {
    Ok(journal.write_all((serde_json::to_string(line)? + "\n").as_bytes())?)
}
