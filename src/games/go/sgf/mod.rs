//! The Smart Game Format.

pub(super) mod header;
mod main_line;
mod read;
mod split;
mod write;

pub(super) use read::expand;
pub(super) use split::COLLECTION;
pub(super) use write::write;

use crate::input::InputError;

fn refusal(detail: impl AsRef<str>) -> InputError {
    InputError::invalid("sgf", format!("the SGF {}", detail.as_ref()))
}
