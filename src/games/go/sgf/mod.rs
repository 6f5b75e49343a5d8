//! The Smart Game Format.

mod main_line;
mod read;
mod write;

pub(super) use read::expand;
pub(super) use write::write;

use crate::input::InputError;

/// Whether `line` begins a game in a file of several. A variation begins with a bracket too, but
/// has none of a root's properties.
pub(super) fn begins_game(last: &str, line: &str) -> bool {
    let is_root = ["GM[", "FF[", "SZ["].iter().any(|property| line.contains(property));
    line.trim_start().starts_with('(') && (last.is_empty() || is_root)
}

fn refusal(detail: impl AsRef<str>) -> InputError {
    InputError::invalid("sgf", format!("the SGF {}", detail.as_ref()))
}
