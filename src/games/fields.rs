//! Reads the fields of a JSON object: generous about spelling, exact about what is wrong.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::{InputCode, InputError};

/// An object whose fields are taken one by one. `null` counts as left out, and `toMove` as `to_move`.
pub(crate) struct Fields {
    /// The path to the object, empty for a whole body.
    path: String,
    unread: Map<String, Value>,
    known: Vec<&'static str>,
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
        Ok(Self { path, unread, known: Vec::new() })
    }

    /// The path to the field `name`.
    pub fn path(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) }
    }

    pub fn take(&mut self, name: &'static str) -> Result<Option<Value>, InputError> {
        self.take_any(name, &[])
    }

    /// Takes the field `name`, which may also go by `aliases`.
    pub fn take_any(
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
                    self.path(&key),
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

    /// Drops fields that only replies have, so that a reply can be posted back.
    pub fn ignore(&mut self, names: &[&str]) {
        self.unread.retain(|key, _| !names.contains(&key.as_str()));
    }

    /// Takes a field through `read`, which gives `None` unless the value is `expected`.
    pub fn read<T>(
        &mut self,
        name: &'static str,
        expected: impl Display,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, InputError> {
        let Some(value) = self.take(name)? else { return Ok(None) };
        let path = || self.path(name);
        let refusal = || {
            InputError::invalid(
                path(),
                format!("{} must be {expected}, not {}", path(), quoted(&value)),
            )
        };
        read(&value).map(Some).ok_or_else(refusal)
    }

    pub fn whole<T>(
        &mut self,
        name: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, InputError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let read = |value: &Value| {
            T::try_from(whole_number(value)?).ok().filter(|number| range.contains(number))
        };
        self.read(
            name,
            format_args!("a whole number from {} to {}", range.start(), range.end()),
            read,
        )
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>, InputError> {
        self.read(name, "true or false", |value| {
            value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
        })
    }

    pub fn text(&mut self, name: &'static str) -> Result<Option<String>, InputError> {
        self.read(name, "a string", |value| value.as_str().map(str::to_owned))
    }

    /// Takes a field that names one of `choices`.
    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, InputError> {
        let expected = std::fmt::from_fn(|out| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            write!(out, "one of {}", names.join(", "))
        });
        self.read(name, expected, |value| {
            let given = value.as_str()?.trim();
            choices.iter().find(|(name, _)| is_spelling_of(given, name)).map(|&(_, choice)| choice)
        })
    }

    pub fn list(
        &mut self,
        name: &'static str,
        longest: usize,
    ) -> Result<Option<Vec<Value>>, InputError> {
        let (value, path) = (self.take(name)?, || self.path(name));
        match value {
            None => Ok(None),
            Some(Value::Array(items)) if items.len() <= longest => Ok(Some(items)),
            Some(Value::Array(items)) => {
                let detail =
                    format!("{} has {} entries; the limit is {longest}", path(), items.len());
                Err(InputError::new(InputCode::TooLarge, path(), detail))
            }
            Some(other) => Err(InputError::invalid(
                path(),
                format!("{} must be an array, not {}", path(), quoted(&other)),
            )),
        }
    }

    /// Takes a field that is itself an object, empty if left out.
    pub fn object(&mut self, name: &'static str) -> Result<Self, InputError> {
        Self::new(self.path(name), self.take(name)?)
    }

    /// The error for a needed field that was left out.
    pub fn missing(&self, name: &str, example: &str) -> InputError {
        let path = self.path(name);
        InputError::new(InputCode::MissingField, &path, format!("{path} is required: {example}"))
    }

    /// Refuses any field that was not taken.
    pub fn finish(&self) -> Result<(), InputError> {
        let Some(key) = self.unread.keys().next() else { return Ok(()) };
        let key: String = key.chars().take(QUOTED_CHARS).collect();
        let closeness =
            |known: &&&str| (strsim::jaro_winkler(&key.to_lowercase(), known) * 1000.0) as u32;
        let advice = match self.known.iter().rev().max_by_key(closeness) {
            Some(nearest) => {
                format!("did you mean \"{nearest}\"? The fields are {}", self.known.join(", "))
            }
            None => "there are none here".to_owned(),
        };
        Err(InputError::new(
            InputCode::UnknownField,
            self.path(&key),
            format!("unknown field \"{key}\"; {advice}"),
        ))
    }
}

/// An object with more fields than this is sure to be refused, so its repeats are not hunted down.
const MAX_FIELDS: usize = 64;
const QUOTED_CHARS: usize = 60;

/// Whether two names differ only in letter case, underscores and hyphens.
fn is_spelling_of(given: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(given).eq(letters(name))
}

/// The whole number in `1000`, `1000.0` or `"1000"`.
pub(crate) fn whole_number(value: &Value) -> Option<i128> {
    let from_float =
        |float: f64| (float.fract() == 0.0 && float.abs() < 2f64.powi(64)).then_some(float as i128);
    match value {
        Value::Number(number) => number.as_i128().or_else(|| from_float(number.as_f64()?)),
        Value::String(text) => {
            text.trim().parse().ok().or_else(|| from_float(text.trim().parse().ok()?))
        }
        _ => None,
    }
}

/// What [`number`] reads, for error messages.
pub(crate) const NUMBER: &str = "a number within ±1e100";

/// The number in `0.25`, `"0.25"` or `"1/4"`, if it is small enough that sums of such cannot overflow.
pub(crate) fn number(value: &Value) -> Option<f64> {
    let from_text = |text: &str| {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        Some(numerator.trim().parse::<f64>().ok()? / denominator.trim().parse::<f64>().ok()?)
    };
    value.as_f64().or_else(|| from_text(value.as_str()?)).filter(|number| number.abs() <= 1e100)
}

/// `value` as JSON, cut short enough for an error message.
pub(crate) fn quoted(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
