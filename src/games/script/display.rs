//! How a scripted position is shown: its `view`, and the `cells` and `name` of its moves.

use rquickjs::Value as JsValue;
use serde_json::{Value, json};

use super::fault::Called;
use super::rules::{Hook, Rules};
use crate::games::state::View;
use crate::input::plain_text;

impl<'js> Rules<'js> {
    pub fn view(&self, state: &JsValue<'js>) -> Called<Option<View>> {
        let cell = |cell: &Value| match cell {
            Value::Null => Some(String::new()),
            Value::String(_) | Value::Number(_) => Some(plain_text(cell)),
            _ => None,
        };
        let row = |row: &Value| match row {
            Value::String(text) => Some(text.chars().map(String::from).collect()),
            _ => row.as_array()?.iter().map(cell).collect(),
        };
        let read = |rows: Value| rows.as_array()?.iter().map(row).collect();
        self.optional(Hook::View, (state, None), "an array of rows of cell texts", read)
    }

    /// The view of a whole state. With hidden information it is that of what `viewer` knows.
    pub fn view_for(&self, state: &JsValue<'js>, viewer: Option<usize>) -> Called<Option<View>> {
        if self.has(Hook::Observe) && self.has(Hook::View) {
            return self.view(&self.parse(&self.observe(state, viewer)?)?);
        }
        self.view(state)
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
        let text = |name: Value| (name.is_string() || name.is_number()).then(|| plain_text(&name));
        let name = self.optional(Hook::Name, (state, Some(chosen)), "a string", text)?;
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
