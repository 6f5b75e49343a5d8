//! How a scripted position is shown: its `view`, the `cells` of its moves, and the terminal's drawing.

use rquickjs::Value as JsValue;
use serde_json::{Value, json};

use super::fault::Called;
use super::position::{Position, Turn};
use super::rules::{Hook, Rules};
use crate::games::state::State;
use crate::input::plain_text;

/// Rows of cell texts.
pub(super) type View = Vec<Vec<String>>;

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

    /// What a client needs to offer a move: its `cells`, or for a move of luck its `probability`.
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
        Ok(cells.map_or_else(|| json!({}), |cells| json!({"cells": cells})))
    }

    /// What `read` makes of the JSON that `hook` returns, if the script has that function.
    fn optional<T>(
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

/// The rows of `view`, with the cells of one width and `gap` between them.
pub(super) fn rows(view: &View, gap: &str) -> Vec<String> {
    const MAX_PADDING: usize = 16;
    let widest = view.iter().flatten().map(|cell| cell.chars().count()).max();
    let width = widest.unwrap_or(1).clamp(1, MAX_PADDING);
    let cell = |cell: &String| format!("{:>width$}", if cell.is_empty() { "." } else { cell });
    view.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap)).collect()
}

impl Position {
    /// Its view, or else its state, and then its moves.
    pub(super) fn draw_in_text(&self) -> String {
        let mut lines =
            self.view().map_or_else(|| vec![self.board().to_string()], |it| rows(&it, " "));
        if matches!(self.turn(), Turn::Of(_)) {
            let moves: Vec<_> = self.legal_moves().iter().map(plain_text).collect();
            lines.push(format!("Moves: {}", moves.join("  ")));
        }
        lines.join("\n") + "\n"
    }
}
