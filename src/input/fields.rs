//! The fields of a JSON object, and what to suggest for one that is unknown.

use std::fmt::{self, Display};

use serde_json::{Map, Value};

use super::form::Form;
use super::text::QUOTED_CHARS;
use super::{InputCode, InputError, is_spelling_of, quoted};

/// An object with more fields than this is sure to be refused, so its repeats are not hunted down.
const MAX_FIELDS: usize = 64;

/// An object whose fields are taken one by one. `null` counts as left out, and `toMove` as `to_move`.
pub(crate) struct Fields {
    /// The path to the object, empty for a whole body.
    path: String,
    unread: Map<String, Value>,
    known: Vec<&'static str>,
    /// What was noticed about the request outside this object.
    pub warnings: Vec<String>,
}

impl Fields {
    pub fn new(path: impl Into<String>, value: Option<Value>) -> Result<Self, InputError> {
        let path = path.into();
        let unread = match value {
            None | Some(Value::Null) => Map::new(),
            Some(Value::Object(fields)) => fields,
            Some(other) => {
                let subject = if path.is_empty() { "the body" } else { &path };
                let detail = format!("{subject} must be a JSON object, not {}", quoted(&other));
                return Err(InputError::invalid(path, detail));
            }
        };
        Ok(Self { path, unread, known: Vec::new(), warnings: Vec::new() })
    }

    /// The path to the field `name`.
    pub fn path(&self, name: &str) -> impl Display {
        let dot = if self.path.is_empty() { "" } else { "." };
        fmt::from_fn(move |out| write!(out, "{}{dot}{name}", self.path))
    }

    /// Takes the field `name`, and reads it in `form`.
    pub fn take<F: Form>(
        &mut self,
        name: &'static str,
        form: &F,
    ) -> Result<Option<F::Read>, InputError> {
        let value = self.remove(name, form.aliases())?;
        value.map(|value| form.read(value, &self.path(name))).transpose()
    }

    /// The field `name`, if it is a string and has yet to be taken.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.unread
            .iter()
            .find_map(|(key, value)| value.as_str().filter(|_| is_spelling_of(key, name)))
    }

    fn remove(
        &mut self,
        name: &'static str,
        aliases: &[&str],
    ) -> Result<Option<Value>, InputError> {
        self.known.push(name);
        let matches = |key: &&String| {
            is_spelling_of(key, name) || aliases.iter().any(|alias| is_spelling_of(key, alias))
        };
        let mut found: Option<Value> = None;
        while let Some(key) = self.unread.keys().find(matches).cloned() {
            let value = self.unread.shift_remove(&key).filter(|value| !value.is_null());
            if found.is_some() && value.is_some() && found != value {
                return Err(InputError::invalid(
                    self.path(&key).to_string(),
                    format!("{key} repeats {name} with another value; send one"),
                ));
            }
            found = found.or(value);
            if self.unread.len() > MAX_FIELDS {
                break;
            }
        }
        Ok(found)
    }

    /// Takes the field whose key is exactly `name`, even if it is `null`.
    #[cfg(feature = "scripts")]
    pub fn take_as_spelt(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.unread.shift_remove(name)
    }

    /// Takes the field `name`, which no advice is to offer.
    pub fn take_unlisted(&mut self, name: &str) -> Option<Value> {
        self.unread.shift_remove(name)
    }

    /// Whether the field `name` is given as `null`.
    pub fn is_null(&self, name: &str) -> bool {
        self.unread.get(name).is_some_and(Value::is_null)
    }

    pub fn ignore(&mut self, names: &[&str]) {
        self.unread.retain(|key, _| !names.contains(&key.as_str()));
    }

    /// Refuses any field that was not taken.
    pub fn finish(&self) -> Result<(), InputError> {
        self.finish_offering(&|_| true)
    }

    /// Refuses any field that was not taken, and suggests only the fields that `applies` allows.
    pub fn finish_offering(&self, applies: &dyn Fn(&str) -> bool) -> Result<(), InputError> {
        let Some(key) = self.unread.keys().next() else { return Ok(()) };
        let key: String = key.chars().take(QUOTED_CHARS).collect();
        let offered: Vec<_> = self.known.iter().copied().filter(|name| applies(name)).collect();
        let advice = match (nearest(&key, &offered), offered.join(", ")) {
            (Some(nearest), all) => format!("did you mean \"{nearest}\"? The fields are {all}"),
            (None, all) if all.is_empty() => "there are none here".to_owned(),
            (None, all) => format!("the fields are {all}"),
        };
        Err(InputError::new(
            InputCode::UnknownField,
            self.path(&key).to_string(),
            format!("unknown field \"{key}\"; {advice}"),
        ))
    }
}

/// The name of which `key` is a misspelling, a part or a longer form, if there is one.
fn nearest<'a>(key: &str, names: &[&'a str]) -> Option<&'a str> {
    let letters = |text: &str| text.to_lowercase().replace(['_', '-'], "");
    let distance = |name: &str| {
        let mut pair = [letters(key), letters(name)];
        pair.sort_by_key(String::len);
        let [short, long] = pair;
        let edits = strsim::osa_distance(&short, &long);
        (3 * edits <= long.len() || (short.len() > 3 && long.contains(&short))).then_some(edits)
    };
    let near = names.iter().filter_map(|&name| Some((distance(name)?, name)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}
