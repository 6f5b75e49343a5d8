//! Turns a state's JSON into a network's inputs: the indices of the facts that are true of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::search::scramble;

/// Nothing further in is read.
pub(super) const MAX_NESTING: u32 = 16;

/// An item of a list. Most are numbers, which a script can give without making a value.
pub(crate) enum Item<J> {
    Number(f64),
    Other(J),
}

/// Reads JSON where it lies. A value of another kind than is asked for gives nothing.
pub(crate) trait Reader {
    type Json;

    /// `true` is 1 and `false` is 0.
    fn number(&self, json: &Self::Json) -> Option<f64>;

    /// The items of an array, or the characters of a string as their code points.
    fn items(&self, json: &Self::Json, each: impl FnMut(usize, Item<Self::Json>));

    /// The field that has this index in [`Layout::names`].
    fn field(&self, json: &Self::Json, name: usize) -> Option<Self::Json>;
}

/// Which input stands for what.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub names: Vec<String>,
    pub(super) root: Slot,
}

/// One place in a state. Its own inputs are numbered in the order of these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Slot {
    #[serde(skip)]
    pub first_input: u16,
    /// The commonest number here. It gets no input, so that few are on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usual: Option<i64>,
    /// An input for each of these numbers, in rising order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bits: Option<Bits>,
    /// For a list that is a set: an input for each of these tokens, in rising order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<i64>,
    /// The names of the fields within those members.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub member_names: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Slot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<(usize, Slot)>,
}

/// An input for each binary digit of a number. That suits a bitboard, and lets a count be weighed by its size.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Bits {
    pub least: f64,
    pub scale: f64,
    pub count: u8,
}

impl Bits {
    /// A bitboard of JavaScript's, which is negative where its last bit is set.
    pub const SIGNED: Self = Self { least: i32::MIN as f64, scale: 1.0, count: 32 };

    #[inline(always)]
    fn of(self, number: f64) -> u64 {
        let all = (1 << self.count.min(62)) - 1;
        if self.least == Self::SIGNED.least {
            return (number as i64 & all) as u64;
        }
        (((number - self.least) * self.scale) as i64).clamp(0, all) as u64
    }
}

impl Layout {
    /// Numbers the inputs, and gives how many there are.
    pub(super) fn number_inputs(&mut self) -> usize {
        self.root.number_from(0)
    }

    /// Puts the inputs that are on for `json` in `inputs`, in rising order.
    pub fn read<R: Reader>(&self, reader: &R, json: &R::Json, inputs: &mut Vec<u16>) {
        inputs.clear();
        self.root.read(reader, json, inputs);
    }

    pub fn read_value(&self, json: &Value, inputs: &mut Vec<u16>) {
        self.read(&Plain(&self.names), &json, inputs);
    }
}

impl Slot {
    pub fn number_from(&mut self, first: usize) -> usize {
        self.first_input = first as u16;
        let own = self.numbers.len() + self.bits.map_or(0, |it| it.count.into());
        let inner = self.items.iter_mut().chain(self.fields.iter_mut().map(|(_, slot)| slot));
        inner.fold(first + own + self.members.len(), |next, slot| slot.number_from(next))
    }

    fn read<R: Reader>(&self, reader: &R, json: &R::Json, inputs: &mut Vec<u16>) {
        if let Some(number) = reader.number(json) {
            return self.read_number(number, inputs);
        }
        if !self.members.is_empty() {
            self.read_members(reader, json, inputs);
        }
        if !self.items.is_empty() {
            reader.items(json, |index, item| match (self.items.get(index), item) {
                (Some(slot), Item::Number(number)) => slot.read_number(number, inputs),
                (Some(slot), Item::Other(json)) => slot.read(reader, &json, inputs),
                (None, _) => {}
            });
        }
        for (name, slot) in &self.fields {
            if let Some(json) = reader.field(json, *name) {
                slot.read(reader, &json, inputs);
            }
        }
    }

    #[inline(always)]
    fn read_number(&self, number: f64, inputs: &mut Vec<u16>) {
        if self.usual != Some(number as i64) {
            inputs.extend(place(&self.numbers, number as i64).map(|it| self.first_input + it));
        }
        if let Some(mut bits) = self.bits.map(|it| it.of(number)) {
            let first = self.first_input + self.numbers.len() as u16;
            while bits != 0 {
                inputs.push(first + bits.trailing_zeros() as u16);
                bits &= bits - 1;
            }
        }
    }

    fn read_members<R: Reader>(&self, reader: &R, json: &R::Json, inputs: &mut Vec<u16>) {
        let first = self.first_input
            + self.numbers.len() as u16
            + self.bits.map_or(0, |it| it.count.into());
        let start = inputs.len();
        reader.items(json, |_, item| {
            let token = token(reader, &self.member_names, &item, 0);
            inputs.extend(place(&self.members, token).map(|it| first + it));
        });
        inputs[start..].sort_unstable();
    }
}

/// Where `number` is among some in rising order, which often have no gaps.
#[inline(always)]
fn place(sorted: &[i64], number: i64) -> Option<u16> {
    let guess = number.wrapping_sub(*sorted.first()?) as usize;
    let is_right = sorted.get(guess) == Some(&number);
    (if is_right { Some(guess) } else { sorted.binary_search(&number).ok() }).map(|it| it as u16)
}

/// What stands for a member of a set: a whole number itself, and for anything else a hash.
#[inline]
pub(super) fn token<R: Reader>(
    reader: &R,
    names: &[usize],
    item: &Item<R::Json>,
    nesting: u32,
) -> i64 {
    match item {
        Item::Number(number) => *number as i64,
        Item::Other(json) => {
            reader.number(json).map_or_else(|| hash(reader, names, json, nesting), |it| it as i64)
        }
    }
}

fn hash<R: Reader>(reader: &R, names: &[usize], json: &R::Json, nesting: u32) -> i64 {
    let mut sum = 1_u64 << 62;
    if nesting < MAX_NESTING {
        let mut add = |place: u64, item| {
            let token = token(reader, names, &item, nesting + 1);
            sum = sum.wrapping_add(scramble(scramble(place) ^ token.cast_unsigned()));
        };
        reader.items(json, |index, item| add(index as u64 + 1, item));
        for &name in names {
            reader.field(json, name).into_iter().for_each(|it| add(!name as u64, Item::Other(it)));
        }
    }
    sum.cast_signed()
}

/// Reads a [`Value`], whose fields have these names.
pub(super) struct Plain<'a>(pub &'a [String]);

impl<'a> Reader for Plain<'a> {
    type Json = &'a Value;

    fn number(&self, json: &&Value) -> Option<f64> {
        json.as_f64().or(json.as_bool().map(f64::from))
    }

    fn items(&self, json: &&'a Value, mut each: impl FnMut(usize, Item<&'a Value>)) {
        let chars = json.as_str().unwrap_or_default().chars();
        let chars = chars.map(|it| Item::Number(u32::from(it).into()));
        let items = json.as_array().into_iter().flatten().map(Item::Other);
        chars.chain(items).enumerate().for_each(|(index, item)| each(index, item));
    }

    fn field(&self, json: &&'a Value, name: usize) -> Option<&'a Value> {
        json.get(self.0.get(name)?)
    }
}
