//! A script's states as a value network reads them, where they lie in the interpreter.

use std::cell::RefCell;
use std::sync::Arc;

use rquickjs::{Atom, CString, Value, Wtf8};

use super::direct;
use super::fault::Called;
use super::rules::{Hook, Rules};
use crate::learn::value::{Evaluator, Item, Layout, Network, Reader};

/// No state has more, and a `length` can be set to anything.
const MAX_ITEMS: usize = 50_000;

/// Reads the fields with these names. What cannot be read counts as missing, and is left for an audit to report.
struct Fields<'a, 'js>(&'a [Atom<'js>]);

impl<'js> Reader for Fields<'_, 'js> {
    type Json = Value<'js>;

    #[inline]
    fn number(&self, json: &Value<'js>) -> Option<f64> {
        json.as_number().or_else(|| json.as_bool().map(f64::from))
    }

    #[inline]
    fn items(&self, json: &Value<'js>, mut each: impl FnMut(usize, Item<Value<'js>>)) {
        if let Some(list) = json.as_array() {
            for index in 0..list.len().min(MAX_ITEMS) {
                match direct::item(list, index) {
                    Ok(direct::Item::Whole(number)) => each(index, Item::Number(number.into())),
                    Ok(direct::Item::Other(item)) => each(index, Item::Other(item)),
                    Err(_) => return,
                }
            }
        } else if let Some(Ok(text)) = json.as_string().cloned().map(CString::<Wtf8>::from_string) {
            let chars = str::from_utf8(text.as_bytes()).unwrap_or_default().chars();
            for (index, char) in chars.enumerate() {
                each(index, Item::Number(u32::from(char).into()));
            }
        }
    }

    #[inline]
    fn field(&self, json: &Value<'js>, name: usize) -> Option<Value<'js>> {
        let object = json.as_object().filter(|_| !json.is_array())?;
        object.get(self.0.get(name)?.clone()).ok().filter(|it: &Value| !it.is_undefined())
    }
}

impl<'js> Rules<'js> {
    /// Puts `network`, if there is one, in the place of `evaluate`.
    pub fn use_network(&self, network: Option<&Arc<Network>>) {
        if let Some(network) = network {
            self.evaluator.get_or_init(|| RefCell::new(Evaluator::new(network.clone())));
        }
    }

    /// What `value` makes of `state`, if a network is in use.
    pub fn ask_network<T>(
        &self,
        state: &Value<'js>,
        value: impl FnOnce(&mut Evaluator) -> T,
    ) -> Option<Called<T>> {
        let evaluator = &mut *self.evaluator.get()?.borrow_mut();
        let read = self.read_inputs(&evaluator.network.about.inputs, state, &mut evaluator.inputs);
        Some(read.map(|()| value(evaluator)))
    }

    /// One interpreter serves only one `layout`.
    pub fn read_inputs(
        &self,
        layout: &Layout,
        state: &Value<'js>,
        inputs: &mut Vec<u16>,
    ) -> Called<()> {
        let features = self.has(Hook::Features).then(|| self.call(Hook::Features, state, None));
        let features = features.transpose()?;
        let atom = |name: &String| Atom::from_str(self.ctx().clone(), name).ok();
        let names = self.input_names.get_or_init(|| layout.names.iter().map_while(atom).collect());
        let read = || {
            layout.read(&Fields(names), features.as_ref().unwrap_or(state), inputs);
            Ok(())
        };
        self.time(None, read).map_err(|error| self.thrown(Hook::Play, state, error))
    }

    /// What `features` gives, if the script has that function.
    pub fn features(&self, state: &Value<'js>) -> Called<Option<serde_json::Value>> {
        let is_whole = |item: &serde_json::Value| item.is_i64();
        let read = |list: serde_json::Value| list.as_array()?.iter().all(is_whole).then_some(list);
        self.optional(Hook::Features, (state, None), "an array of whole numbers", read)
    }
}
