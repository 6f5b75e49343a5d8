//! Reads JSON as people write it: generous about spelling, and exact about what is wrong.

#[cfg(any(feature = "server", feature = "scripts"))]
pub(crate) mod encoding;
mod error;
mod fields;
pub(crate) mod form;
#[cfg(feature = "server")]
pub(crate) mod json;
mod number;
mod request;
pub(crate) mod schema;
mod text;

pub use error::{InputCode, InputError};
pub(crate) use fields::Fields;
pub(crate) use number::{ShortNumber, as_short_number, is_same, number, whole_number};
pub(crate) use request::{AsTyped, Echoed, Field, Or, Request, Required, Warnings, request};
pub(crate) use request::{Flatten, OrNull};
pub(crate) use text::{is_spelling_of, plain_text, quoted};
