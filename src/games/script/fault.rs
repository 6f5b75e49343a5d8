//! What went wrong in a script, and where.

use std::fmt;

use super::rules::Hook;
use super::{Script, console};
use crate::input::{InputCode, InputError};

/// A state is quoted up to this length.
const QUOTED_CHARS: usize = 400;

/// What a call into a script gives.
pub(super) type Called<T> = Result<T, Box<Fault>>;

#[derive(Debug, Default)]
pub(super) struct Fault {
    pub file: String,
    pub line: Option<u32>,
    /// The function at fault and what it did, as in "play threw TypeError: …".
    pub what: String,
    /// The JSON of the state that it was given.
    pub state: Option<String>,
    pub is_out_of_memory: bool,
    /// Whether the module ran, and exports other things than a game.
    pub is_helper: bool,
}

impl Fault {
    pub fn reported(&self) -> InputError {
        InputError::new(InputCode::ScriptFailed, "", self.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.file)?;
        if let Some(line) = self.line {
            write!(out, ":{line}")?;
        }
        write!(out, ": {}", shortened(&self.what))?;
        self.state.as_ref().map_or(Ok(()), |it| write!(out, "; it was given {}", shortened(it)))
    }
}

/// What a caller is told of a call.
pub(super) fn reported<T>(called: Called<T>) -> Result<T, InputError> {
    called.map_err(|fault| fault.reported())
}

impl Script {
    /// What a caller is told of a call. With hidden information, any value that a fault quotes may be a
    /// secret, so only the console gets the whole of it.
    pub(super) fn reported<T>(&self, called: Called<T>) -> Result<T, InputError> {
        reported(called.map_err(|mut fault| {
            if self.profile.is_hidden {
                console::say(&self.source.file, || fault.to_string());
                let hook = fault.what.split(' ').next().filter(|word| Hook::NAMES.contains(word));
                let hook = hook.unwrap_or("the script");
                fault.what = format!(
                    "{hook} failed; the cause may be hidden information, so it is only logged"
                );
                fault.state = None;
            }
            fault
        }))
    }
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first of `files` that a stack trace names, and the line there.
pub(super) fn place_in(stack: &str, files: &[String]) -> Option<(String, u32)> {
    let named = |file: &String| {
        let at = ["(", "at "]
            .iter()
            .filter_map(|before| Some(stack.find(&format!("{before}{file}:"))? + before.len()))
            .min()?;
        let line =
            stack[at + file.len() + 1..].split(|symbol: char| !symbol.is_ascii_digit()).next()?;
        Some((at, file.clone(), line.parse().ok()?))
    };
    files.iter().filter_map(named).min().map(|(_, file, line)| (file, line))
}
