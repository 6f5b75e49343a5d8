//! The names of a game's sides.

use std::ops::Deref;

use serde_json::Value;

use super::CHANCE;
use crate::input::{InputError, quoted, whole_number};
use crate::search::general::MAX_SIDES;

/// What sessions write in place of a side, where the engine plays none.
pub(crate) const NOBODY: &str = "none";

/// From one to eight names, as a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sides {
    names: [&'static str; MAX_SIDES],
    count: usize,
}

impl Sides {
    /// Too many `names` are refused by [`Sides::check`].
    pub(crate) const fn new(given: &[&'static str]) -> Self {
        let count = if given.len() > MAX_SIDES { 0 } else { given.len() };
        let mut names = [""; MAX_SIDES];
        names.split_at_mut(count).0.copy_from_slice(given.split_at(count).0);
        Self { names, count }
    }

    pub(crate) fn check(self) -> Result<Self, InputError> {
        let names: Vec<_> = self.iter().map(|name| name.to_lowercase()).collect();
        let is_fit = |(index, name): (usize, &String)| {
            let is_taken =
                names[..index].contains(name) || [NOBODY, CHANCE].contains(&name.as_str());
            !name.is_empty() && name.trim() == name && !is_taken
        };
        if names.is_empty() || !names.iter().enumerate().all(is_fit) {
            let detail =
                "the sides need 1 to 8 different names, other than \"none\" and \"chance\"";
            return Err(InputError::invalid("sides", detail));
        }
        Ok(self)
    }

    /// The index of the side that `value`, found in `field`, names by its own name or one of its `aliases`.
    pub(crate) fn read(
        self,
        field: &str,
        value: &Value,
        aliases: &[&[&str]],
    ) -> Result<usize, InputError> {
        let name = match whole_number(value) {
            Some(number) => number.to_string(),
            None => value.as_str().unwrap_or_default().trim().to_lowercase(),
        };
        let is_named = |&side: &usize| {
            self[side].to_lowercase() == name
                || aliases.get(side).is_some_and(|it| it.contains(&name.as_str()))
        };
        (0..self.len()).find(is_named).ok_or_else(|| {
            let names = self.join("\" or \"");
            InputError::invalid(
                field,
                format!("{field} must be \"{names}\", not {}", quoted(value)),
            )
        })
    }
}

impl Deref for Sides {
    type Target = [&'static str];

    fn deref(&self) -> &Self::Target {
        &self.names[..self.count]
    }
}
