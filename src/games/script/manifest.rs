//! Loads a script, and reads what it says of its game.

use serde_json::{Map, Value};

use super::fault::{Called, reported};
use super::interpreter::{Interpreter, SMALL_HEAP};
use super::rules::{Hook, Rules};
use super::{Script, Source};
use crate::games::{Profile, ScoreUnit, Start};
use crate::input::{InputError, is_spelling_of, number, quoted};

/// The fields of a game that are not functions.
pub(super) const DATA_FIELDS: [&str; 5] = ["sides", "rules", "title", "description", "margin"];

impl Script {
    /// Loads the game `name` from the `text` of a module, which errors call `file`.
    pub fn load(name: &str, file: &str, text: &str) -> Result<Self, InputError> {
        let source = Source { file: file.to_owned(), text: text.to_owned() };
        let read = |rules: &Rules| Ok((profile(name, rules)?, defaults(rules)?, rules.has_margin));
        let (profile, rules, has_margin) = reported(Interpreter::once(&source, SMALL_HEAP, read))?;
        let rule_names = rules.keys().map(|name| forever(name)).collect();
        Ok(Self { source, profile, rules, rule_names, has_margin })
    }

    /// The default rules, with those of the caller in their place. Each must keep its default's type.
    pub(super) fn rules_for(&self, start: &mut Start) -> Result<Value, InputError> {
        let mut rules = self.rules.clone();
        for (&name, rule) in self.rule_names.iter().zip(rules.values_mut()) {
            // `n` and `N` are taken for one name, unless the game has both.
            let is_twin = |other: &&str| *other != name && is_spelling_of(other, name);
            let given = if self.rule_names.iter().any(is_twin) {
                start.rule_as_spelt(name)
            } else {
                start.rule::<Value>(name)?
            };
            let Some(given) = given else { continue };
            let read = match (&*rule, &given) {
                (Value::Number(_), Value::String(text)) if number(&given).is_some() => {
                    text.parse().ok()
                }
                _ => (rule.is_null() || kind(rule) == kind(&given)).then(|| given.clone()),
            };
            *rule = read.ok_or_else(|| {
                let detail = format!("rules.{name} must be {}, not {}", kind(rule), quoted(&given));
                InputError::invalid(format!("rules.{name}"), detail)
            })?;
        }
        Ok(rules.into())
    }
}

pub(super) fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}

fn profile(name: &str, rules: &Rules) -> Called<Profile> {
    let sides: Option<[String; 2]> =
        field(rules, "sides", "two names, such as [\"white\", \"black\"]")?;
    let sides = sides.ok_or_else(|| {
        rules.fault(
            None,
            None,
            "sides is missing: two names, such as [\"white\", \"black\"]".to_owned(),
        )
    })?;
    let text = |name| field::<String>(rules, name, "a string").map(|it| it.as_deref().map(forever));
    field::<bool>(rules, "margin", "true or false")?;
    let name = forever(name);
    let mut profile = Profile {
        title: text("title")?.unwrap_or(name),
        description: text("description")?,
        move_help: "one of the moves listed",
        may_hang: true,
        // Otherwise level 9 would think for longer than level 10.
        node_cost: 8,
        lacks_estimate: !rules.has(Hook::Evaluate),
        ..Profile::new(name, sides.each_ref().map(|side| forever(side)))
    };
    if rules.has(Hook::Chances) {
        profile = profile.with_luck(rules.has_margin);
    } else if rules.has_margin {
        profile = Profile { score_unit: ScoreUnit::Points, mistake: 4.0, ..profile };
    }
    Ok(profile)
}

fn defaults(rules: &Rules) -> Called<Map<String, Value>> {
    Ok(field(rules, "rules", "an object of JSON values")?.unwrap_or_default())
}

/// The game's field `name`, if it has one.
fn field<'js, T: serde::de::DeserializeOwned>(
    rules: &Rules<'js>,
    name: &str,
    expected: &str,
) -> Called<Option<T>> {
    let read = |value: rquickjs::Value<'js>| {
        if value.is_undefined() {
            return Some(None);
        }
        let text =
            rules.time(None, || value.ctx().json_stringify(&value)).ok()??.to_string().ok()?;
        serde_json::from_str(&text).ok()
    };
    let read = rules.time(None, || rules.game.get(name)).ok().and_then(read);
    read.ok_or_else(|| rules.fault(None, None, format!("{name} must be {expected}")))
}

/// Scripts are loaded once, so their names may live as long as the process.
fn forever(text: &str) -> &'static str {
    text.to_owned().leak()
}
