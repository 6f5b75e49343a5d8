//! What went wrong in a script, and where.

use std::fmt;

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

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first line of `file` that a stack trace names.
pub(super) fn line_in(stack: &str, file: &str) -> Option<u32> {
    let (_, after) = stack.split_once(&format!("{file}:"))?;
    after.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
}
