//! Looks at random games, to choose a network's inputs and the scale of its outputs.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::inputs::{Bits, Item, Layout, MAX_NESTING, Plain, Reader, Slot, token};
use super::network::{Outputs, Shape};
use crate::search::general::Payoffs;

pub(super) const MAX_INPUTS: usize = 8192;
/// A number with more different values than this gets its binary digits as inputs.
const FEW_NUMBERS: usize = 16;
/// With more than this, it gets nothing else.
const MANY_NUMBERS: usize = 128;
/// In fewer games than this, the payoffs may have had one sum by luck.
const MANY_GAMES: usize = 10;
/// These bound the survey's own memory.
const MAX_PLACES: usize = 1 << 14;
const MAX_MEMBERS: usize = 1 << 18;
const MAX_NAMES: usize = 4096;

#[derive(Default)]
pub(crate) struct Survey {
    root: Place,
    names: Vec<String>,
    places: usize,
    members: usize,
    /// Whether it sees a game's own features, in place of its states.
    has_features: bool,
    pub(super) shape: Option<Shape>,
    pub(super) states: usize,
    pub(super) games: usize,
    pub(super) sides: usize,
    /// Whether each side has a result of its own. Otherwise one side's gain is the other's loss.
    pub has_payoffs: bool,
    results: Vec<Payoffs>,
}

/// What was seen at one place in the states.
#[derive(Default)]
struct Place {
    /// How often each whole number came, up to one more than `MANY_NUMBERS` of them.
    numbers: BTreeMap<i64, usize>,
    number_count: usize,
    range: Option<(f64, f64)>,
    has_fractions: bool,
    /// Of the arrays here: how many, their least and greatest lengths, and how many held an item twice.
    arrays: usize,
    lengths: Option<(usize, usize)>,
    with_repeats: usize,
    members: BTreeMap<i64, usize>,
    member_names: BTreeSet<usize>,
    items: Vec<Place>,
    fields: BTreeMap<usize, Place>,
}

impl Survey {
    pub(super) fn add_state(&mut self, state: &Value, features: Option<&Value>) {
        self.states += 1;
        self.has_features = features.is_some();
        self.shape.get_or_insert_with(|| Shape::of(state)).narrow_to(state);
        let mut root = std::mem::take(&mut self.root);
        self.add(&mut root, features.unwrap_or(state), 0);
        self.root = root;
    }

    pub(super) fn add_result(&mut self, payoffs: Payoffs) {
        self.results.push(payoffs);
    }

    /// The inputs for what was seen. Where those would be too many, the rarest are left out.
    pub(super) fn layout(&self) -> Layout {
        let mut rarest = 1;
        loop {
            let mut root = self.root.slot(self.states, rarest, self.has_features);
            if root.number_from(0) <= MAX_INPUTS {
                return Layout { names: self.names.clone(), root };
            }
            rarest += 1 + rarest / 2;
        }
    }

    pub(super) fn outputs(&self) -> Outputs {
        let sides = self.sides;
        let payoffs = || self.results.iter().flat_map(|it| it[..sides].iter().copied());
        // If random games all end alike, they tell nothing of how good ones do.
        let is_known = !self.has_payoffs || self.results.iter().any(|it| *it != self.results[0]);
        let is_zero_sum = is_known && sides == 2 && self.results.iter().all(|it| it[0] == -it[1]);
        let is_bounded = is_known && sides > 1 && payoffs().all(|payoff| payoff.abs() <= 1.0);
        let count = payoffs().count().max(1) as f64;
        let mean = payoffs().sum::<f64>() / count;
        let deviation = (payoffs().map(|it| (it - mean).powi(2)).sum::<f64>() / count).sqrt();
        let (middle, unit) = match is_bounded {
            true if is_zero_sum || payoffs().any(|payoff| payoff < 0.0) => (0.0, 1.0),
            true => (0.5, 0.5),
            false => (mean, if deviation > 0.0 { 2.0 * deviation } else { 1.0 }),
        };
        let mut sums = self.results.iter().map(|payoffs| payoffs[..sides].iter().sum::<f64>());
        let sum = sums.next().filter(|first| sums.all(|other| (other - first).abs() < 1e-9));
        let sum = sum.filter(|_| is_bounded && !is_zero_sum && self.results.len() >= MANY_GAMES);
        Outputs { sides, is_zero_sum, sum, is_bounded, middle, unit }
    }

    fn add(&mut self, place: &mut Place, json: &Value, nesting: u32) {
        match json {
            _ if nesting == MAX_NESTING => {}
            Value::String(text) => {
                for (index, char) in text.chars().enumerate() {
                    self.item(place, index)
                        .into_iter()
                        .for_each(|it| it.add(u32::from(char).into()));
                }
            }
            Value::Array(items) => {
                self.add_members(place, items);
                for (index, json) in items.iter().enumerate() {
                    if let Some(item) = self.item(place, index) {
                        self.add(item, json, nesting + 1);
                    }
                }
            }
            Value::Object(fields) => {
                for (name, json) in fields {
                    let Some(name) = self.name(name) else { continue };
                    if place.fields.contains_key(&name) || self.claim_place() {
                        self.add(place.fields.entry(name).or_default(), json, nesting + 1);
                    }
                }
            }
            _ => Plain(&[]).number(&json).into_iter().for_each(|number| place.add(number)),
        }
    }

    fn add_members(&mut self, place: &mut Place, items: &[Value]) {
        let len = items.len();
        let (least, most) = place.lengths.unwrap_or((len, len));
        place.lengths = Some((least.min(len), most.max(len)));
        place.arrays += 1;
        items.iter().for_each(|item| self.add_names(item, &mut place.member_names));
        let names: Vec<_> = place.member_names.iter().copied().collect();
        let token = |item| token(&Plain(&self.names), &names, &Item::Other(item), 0);
        let tokens: BTreeSet<_> = items.iter().map(token).collect();
        place.with_repeats += usize::from(tokens.len() < len);
        for token in tokens {
            let is_new = !place.members.contains_key(&token);
            let has_room = self.members < MAX_MEMBERS
                && (self.has_features || place.members.len() <= MAX_INPUTS);
            if !is_new || has_room {
                self.members += usize::from(is_new);
                *place.members.entry(token).or_default() += 1;
            }
        }
    }

    fn add_names(&mut self, json: &Value, names: &mut BTreeSet<usize>) {
        for (name, json) in json.as_object().into_iter().flatten() {
            names.extend(self.name(name));
            self.add_names(json, names);
        }
        json.as_array().into_iter().flatten().for_each(|json| self.add_names(json, names));
    }

    fn name(&mut self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name).or_else(|| {
            (self.names.len() < MAX_NAMES).then(|| self.names.push(name.to_owned()))?;
            Some(self.names.len() - 1)
        })
    }

    fn item<'a>(&mut self, list: &'a mut Place, index: usize) -> Option<&'a mut Place> {
        if index == list.items.len() && self.claim_place() {
            list.items.push(Place::default());
        }
        list.items.get_mut(index)
    }

    fn claim_place(&mut self) -> bool {
        self.places += 1;
        self.places <= MAX_PLACES
    }
}

impl Place {
    fn add(&mut self, number: f64) {
        self.number_count += 1;
        self.has_fractions |= number.fract() != 0.0;
        let (least, most) = self.range.unwrap_or((number, number));
        self.range = Some((least.min(number), most.max(number)));
        if self.numbers.len() <= MANY_NUMBERS {
            *self.numbers.entry(number as i64).or_default() += 1;
        }
    }

    /// Its inputs, but for those that were on in fewer than `rarest` of all the `states`.
    fn slot(&self, states: usize, rarest: usize, must_be_set: bool) -> Slot {
        let common = |counts: &BTreeMap<i64, usize>| -> Vec<_> {
            counts.iter().filter(|(_, count)| **count >= rarest).map(|(it, _)| *it).collect()
        };
        let mut slot = Slot::default();
        if self.numbers.len() <= MANY_NUMBERS && !self.has_fractions {
            slot.numbers = common(&self.numbers);
            // Otherwise it could not be told from no number at all.
            if self.number_count == states {
                slot.usual = self.numbers.iter().max_by_key(|(_, count)| **count).map(|it| *it.0);
                slot.numbers.retain(|_| self.numbers.len() > 1);
            }
        }
        if (self.numbers.len() > FEW_NUMBERS || self.has_fractions) && self.number_count >= rarest {
            slot.bits = self.range.and_then(|range| self.bits(range));
        }
        if must_be_set || self.is_set() {
            slot.members = common(&self.members);
            slot.member_names = self.member_names.iter().copied().collect();
        } else {
            slot.items = self.items.iter().map(|it| it.slot(states, rarest, false)).collect();
        }
        let fields = self.fields.iter().map(|(&name, it)| (name, it.slot(states, rarest, false)));
        slot.fields = fields.collect();
        slot.fields.retain_mut(|(_, field)| field.number_from(0) > 0);
        slot
    }

    fn bits(&self, (least, most): (f64, f64)) -> Option<Bits> {
        if self.has_fractions {
            return (least < most).then(|| Bits { least, scale: 256.0 / (most - least), count: 8 });
        }
        if (Bits::SIGNED.least..-65536.0).contains(&least) && most <= u32::MAX.into() {
            return Some(Bits::SIGNED);
        }
        let least = least.min(0.0);
        let count = (u64::BITS - ((most - least) as u64).leading_zeros()).min(62) as u8;
        Some(Bits { least, scale: 1.0, count })
    }

    /// In a hand of cards or a list of pieces, the order says little, and shifts as items come and go.
    fn is_set(&self) -> bool {
        self.lengths.is_some_and(|(least, most)| least < most)
            && 20 * self.with_repeats < self.arrays
            && self.members.len() <= MAX_INPUTS
    }
}
