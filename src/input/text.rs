//! A caller's words, for comparing and for quoting back.

use serde_json::Value;

pub(super) const QUOTED_CHARS: usize = 60;

/// Whether two names differ only in letter case, underscores and hyphens.
pub(crate) fn is_spelling_of(given: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(given).eq(letters(name))
}

/// `value` as JSON, cut short enough for an error message.
pub(crate) fn quoted(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// `value` as a person would write it: a string without its quotes.
pub(crate) fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
