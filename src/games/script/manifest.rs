//! Loads a script, and reads what it says of its game.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::{Map, Value};

use super::fault::{Called, Fault};
use super::interpreter::{Interpreter, SMALL_HEAP};
use super::probe;
use super::rules::{Hook, Rules};
use super::{Script, Source};
use crate::games::state::named;
use crate::games::{Profile, ScoreUnit, Sides, Start};
use crate::input::{InputError, is_spelling_of, number, quoted};

/// The fields of a game that are not functions.
pub(super) const DATA_FIELDS: [&str; 5] = ["rules", "title", "description", "margin", "repetition"];
const SIDES: &str = "1 to 8 names, such as [\"white\", \"black\"]";
/// A script that takes no more of QuickJS's steps for a position has the usual budgets of the levels.
const USUAL_STEPS: u64 = 400;
/// Rules can name sides, and names are never freed, so these bound what callers can make a server keep.
const MAX_NAMES: usize = 100_000;
const MAX_SIDE_BYTES: usize = 64;

/// Why a module is no game.
pub(crate) struct Unloaded {
    pub error: InputError,
    /// Whether it only has things for other modules to import.
    pub is_helper: bool,
    /// The files that it had imported when it failed.
    pub imports: Vec<String>,
}

impl From<InputError> for Unloaded {
    fn from(error: InputError) -> Self {
        Self { error, is_helper: false, imports: Vec::new() }
    }
}

impl Script {
    /// Loads the game `name` from the `text` of a module, which errors call `file`. It may import from `folder`.
    pub fn load(
        name: &str,
        file: &str,
        text: &str,
        folder: Option<&Path>,
    ) -> Result<Self, Unloaded> {
        let source = Source::new(file, text, folder);
        let read = |rules: &Rules| {
            let defaults = defaults(rules)?;
            let profile = profile(name, rules, &defaults)?;
            let needs_payoffs =
                profile.sides.len() != 2 || rules.has(Hook::Observe) || rules.has(Hook::Luck);
            Ok((profile, defaults, rules.has_margin, needs_payoffs, rules.has(Hook::Sides)))
        };
        let unloaded = |fault: Box<Fault>| Unloaded {
            error: fault.reported(),
            is_helper: fault.is_helper,
            imports: source.files().into_iter().filter(|it| it != file).collect(),
        };
        let (mut profile, rules, has_margin, needs_payoffs, varies_sides) =
            Interpreter::once(&source, SMALL_HEAP, read).map_err(unloaded)?;
        source.freeze();
        let has_estimate = !profile.lacks_estimate;
        let mut habits =
            probe::habits(&source, Value::from(rules.clone()).to_string(), profile.sides.len());
        habits.has_payoffs |= needs_payoffs || varies_sides;
        source.habits.get_or_init(|| habits);
        profile.node_cost = (1 + habits.steps_a_ply / USUAL_STEPS).next_power_of_two();
        if habits.has_payoffs {
            profile = profile.with_payoffs(profile.has_luck, profile.is_hidden);
        } else if profile.has_luck {
            profile = profile.with_luck(has_margin);
        } else if has_margin {
            profile = Profile { score_unit: ScoreUnit::Points, mistake: 4.0, ..profile };
        }
        let rule_names = rules.keys().map(|name| forever(name)).collect();
        Ok(Self {
            source,
            profile,
            rules,
            rule_names,
            has_margin,
            has_estimate,
            network_file: None,
        })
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

impl<'js> Rules<'js> {
    /// The sides under some `rules`, if the script has a function for them.
    pub fn sides_under(&self, rules: &rquickjs::Value<'js>) -> Called<Option<Sides>> {
        let read = |names| {
            let names: Vec<String> = serde_json::from_value(names).ok()?;
            let has_room = lock_names().len() < MAX_NAMES;
            let is_fit = |name: &String| {
                name.len() <= MAX_SIDE_BYTES && (has_room || lock_names().contains(name.as_str()))
            };
            names.iter().all(is_fit).then(|| sides(&names))?.check().ok()
        };
        self.optional(Hook::Sides, (rules, None), "1 to 8 different, short names", read)
    }
}

fn sides(names: &[String]) -> Sides {
    Sides::new(&names.iter().take(9).map(|name| forever(name)).collect::<Vec<_>>())
}

fn profile(name: &str, rules: &Rules, defaults: &Map<String, Value>) -> Called<Profile> {
    let sides =
        match rules.sides_under(&rules.parse(&Value::from(defaults.clone()).to_string())?)? {
            Some(sides) => sides,
            None => field::<Vec<String>>(rules, "sides", SIDES)?
                .map(|names| sides(&names))
                .ok_or_else(|| rules.fault(None, None, format!("sides is missing: {SIDES}")))?,
        };
    if rules.has(Hook::Observe) && !rules.has(Hook::Determinize) {
        let what = "the function determinize is missing: a game with observe needs one";
        return Err(rules.fault(None, None, what.to_owned()));
    }
    let text = |name| field::<String>(rules, name, "a string").map(|it| it.as_deref().map(forever));
    field::<bool>(rules, "margin", "true or false")?;
    let name = forever(name);
    Ok(Profile {
        sides,
        title: text("title")?.unwrap_or(name),
        description: text("description")?,
        move_help: "one of the moves listed",
        may_hang: true,
        lacks_estimate: !rules.has(Hook::Evaluate),
        has_luck: rules.has(Hook::Chances) || rules.has(Hook::Luck),
        is_hidden: rules.has(Hook::Observe),
        name_move: named,
        ..Profile::new(name, [])
    })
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

fn lock_names() -> std::sync::MutexGuard<'static, BTreeSet<&'static str>> {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A copy of `text` that lives as long as the process. Equal texts share one.
fn forever(text: &str) -> &'static str {
    let mut names = lock_names();
    let kept = names.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    names.insert(kept);
    kept
}
