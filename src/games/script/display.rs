//! How a scripted position is shown: its `view`, and the `cells` and `name` of its moves.

use rquickjs::Value as JsValue;
use serde_json::{Value, json};

use super::fault::Called;
use super::position::MAX_BYTES;
use super::rules::{Hook, Rules};
use super::view;
use crate::games::view::View;
use crate::input::plain_text;

/// What JavaScript writes where a value is missing, or is of another type than was expected.
const GARBLED: [&str; 3] = ["undefined", "NaN", "[object "];
/// Each move of a session's history may carry a name this long.
const MAX_TOLD_BYTES: usize = 256;

impl<'js> Rules<'js> {
    /// The view of a state or an observation, in a game of so many `sides`.
    pub fn view(&self, state: &JsValue<'js>, sides: usize) -> Called<Option<View>> {
        if !self.has(Hook::View) {
            return Ok(None);
        }
        let fault = |what| self.fault(Some(Hook::View), Some(state), what);
        let json = self.json(Hook::View, state, &self.call(Hook::View, state, None)?)?;
        if json.len() > MAX_BYTES {
            return Err(fault("view returned more than 256 kB of JSON".to_owned()));
        }
        let read = view::read(json.parse().unwrap_or_default(), sides);
        read.map(Some).map_err(|cause| fault(format!("view returned a wrong shape: {cause}")))
    }

    /// The view of a whole state. With hidden information it is that of what `viewer` knows.
    pub fn view_for(
        &self,
        state: &JsValue<'js>,
        viewer: Option<usize>,
        sides: usize,
    ) -> Called<Option<View>> {
        if self.has(Hook::Observe) && self.has(Hook::View) {
            return self.view(&self.parse(&self.observe(state, viewer)?)?, sides);
        }
        self.view(state, sides)
    }

    /// The name of a move as it was `told` to `viewer`. `name` gets the observation in place of the state,
    /// so that it can leak nothing. It may need more than that, and then the move has no name.
    pub fn name_told(
        &self,
        state: &JsValue<'js>,
        told: &JsValue<'js>,
        viewer: Option<usize>,
    ) -> Called<Option<String>> {
        if !self.has(Hook::Name) {
            return Ok(None);
        }
        let name = self.name(&self.parse(&self.observe(state, viewer)?)?, told).ok().flatten();
        Ok(name.filter(|name| {
            name.len() <= MAX_TOLD_BYTES && !GARBLED.iter().any(|it| name.contains(it))
        }))
    }

    fn name(&self, state: &JsValue<'js>, chosen: &JsValue<'js>) -> Called<Option<String>> {
        let text = |name: Value| (name.is_string() || name.is_number()).then(|| plain_text(&name));
        self.optional(Hook::Name, (state, Some(chosen)), "a string", text)
    }

    /// What a client needs to offer a move: its `cells` and `name`, or for a move of luck its `probability`.
    pub fn detail(
        &self,
        state: &JsValue<'js>,
        chosen: &JsValue<'js>,
        probability: Option<f64>,
    ) -> Called<Value> {
        if let Some(probability) = probability {
            return Ok(json!({"probability": probability}));
        }
        let read = |cells| serde_json::from_value::<Vec<[u16; 2]>>(cells).ok();
        let cells = self.optional(
            Hook::Cells,
            (state, Some(chosen)),
            "an array of [row, column] pairs",
            read,
        )?;
        let name = self.name(state, chosen)?;
        let fields = [("cells", json!(cells)), ("name", json!(name))];
        Ok(fields.into_iter().filter(|(_, value)| !value.is_null()).collect())
    }

    /// What `read` makes of the JSON that `hook` returns, if the script has that function.
    pub fn optional<T>(
        &self,
        hook: Hook,
        (state, more): (&JsValue<'js>, Option<&JsValue<'js>>),
        expected: &str,
        read: impl FnOnce(Value) -> Option<T>,
    ) -> Called<Option<T>> {
        if !self.has(hook) {
            return Ok(None);
        }
        let returned = self.call(hook, state, more)?;
        let read = self.json(hook, state, &returned)?.parse().ok().and_then(read);
        read.map(Some).ok_or_else(|| self.misshapen(hook, state, &returned, expected))
    }
}
