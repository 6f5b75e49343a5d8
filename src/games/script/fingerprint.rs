//! Hashes a JavaScript value as the JSON that it stands for, without writing that JSON out.

use std::cell::RefCell;

use rquickjs::{Atom, Object, String as JsString, Value};

use super::direct::{Item, item};
use crate::search::{Key, scramble};

const MAX_NESTING: u32 = 32;
const MAX_VALUES: usize = 50_000;
const KEPT_NAMES: usize = 32;

/// A 128-bit hash. The order of an object's keys does not change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Fingerprint(u64, u64);

impl Fingerprint {
    #[inline(always)]
    pub fn then(self, word: u64) -> Self {
        Self(scramble(self.0 ^ word).wrapping_add(1), scramble(self.1.wrapping_add(word) ^ self.0))
    }

    #[inline(always)]
    pub fn then_all(self, other: Self) -> Self {
        self.then(other.0).then(other.1)
    }

    pub fn key(self) -> Key {
        Key::new(u128::from(self.1) << 64 | u128::from(self.0))
    }

    pub fn short(self) -> u64 {
        self.0
    }
}

/// Why a value has no fingerprint.
pub(super) enum NotJson {
    /// It holds this, which JSON would change or lose.
    Holds(&'static str),
    /// Reading it ran a getter that threw, or ran out of memory.
    Threw(rquickjs::Error),
}

impl From<rquickjs::Error> for NotJson {
    fn from(error: rquickjs::Error) -> Self {
        Self::Threw(error)
    }
}

/// Takes the fingerprints of one interpreter's values.
pub(super) struct Fingerprinter<'js> {
    /// `Object.prototype`.
    plain: Object<'js>,
    /// Those of the first field names seen, since every state has the same few.
    names: RefCell<Vec<(Atom<'js>, Fingerprint)>>,
}

impl<'js> Fingerprinter<'js> {
    pub fn new(plain: Object<'js>) -> Self {
        Self { plain, names: RefCell::default() }
    }

    /// The fingerprint of `value`, and how many values it is made of.
    pub fn of(&self, value: &Value<'js>) -> Result<(Fingerprint, usize), NotJson> {
        let mut walk = Walk { known: self, values: 0 };
        Ok((walk.add(Fingerprint::default(), value, 0)?, walk.values))
    }

    fn of_name(&self, name: Atom<'js>) -> Result<Fingerprint, NotJson> {
        let mut names = self.names.borrow_mut();
        if let Some(&(_, hash)) = names.iter().find(|(kept, _)| *kept == name) {
            return Ok(hash);
        }
        let hash = add_text(Fingerprint::default(), name.to_js_string()?)?;
        if names.len() < KEPT_NAMES {
            names.push((name, hash));
        }
        Ok(hash)
    }
}

struct Walk<'a, 'js> {
    known: &'a Fingerprinter<'js>,
    values: usize,
}

/// The words that stand for all but numbers. As floats they are NaNs, which no JSON number is.
enum Tag {
    Null = -1,
    False = -2,
    True = -3,
    Text = -4,
    List = -5,
    Fields = -6,
}

impl<'js> Walk<'_, 'js> {
    #[inline(always)]
    fn count_value(&mut self) -> Result<(), NotJson> {
        self.values += 1;
        (self.values <= MAX_VALUES).then_some(()).ok_or(NotJson::Holds("more than 50,000 values"))
    }

    fn add(
        &mut self,
        hash: Fingerprint,
        value: &Value<'js>,
        nesting: u32,
    ) -> Result<Fingerprint, NotJson> {
        self.count_value()?;
        if let Some(number) = value.as_number() {
            // Adding zero turns -0 into 0, as JSON does.
            let finite = number.is_finite().then(|| hash.then((number + 0.0).to_bits()));
            return finite.ok_or(NotJson::Holds("NaN or Infinity"));
        }
        if value.is_null() {
            return Ok(hash.then(Tag::Null as u64));
        }
        if let Some(flag) = value.as_bool() {
            return Ok(hash.then(if flag { Tag::True } else { Tag::False } as u64));
        }
        if let Some(text) = value.as_string() {
            return add_text(hash, text.clone());
        }
        if nesting == MAX_NESTING {
            return Err(NotJson::Holds("itself, or more than 32 levels of nesting"));
        }
        if let Some(list) = value.as_array() {
            let len = list.len();
            let start = hash.then(Tag::List as u64).then(len as u64);
            return (0..len).try_fold(start, |hash, index| match item(list, index)? {
                Item::Whole(number) => {
                    self.count_value().map(|()| hash.then(f64::from(number).to_bits()))
                }
                Item::Other(value) => self.add(hash, &value, nesting + 1),
            });
        }
        match value.as_object() {
            _ if value.is_function() => Err(NotJson::Holds("a function")),
            Some(object) if object.get_prototype().is_none_or(|it| it == self.known.plain) => {
                Ok(hash.then(Tag::Fields as u64).then_all(self.fields(object, nesting)?))
            }
            Some(_) => Err(NotJson::Holds("a Map, a Set, a typed array or an instance of a class")),
            None if value.is_undefined() => Err(NotJson::Holds("undefined")),
            None => Err(NotJson::Holds("a BigInt or a Symbol")),
        }
    }

    fn fields(&mut self, object: &Object<'js>, nesting: u32) -> Result<Fingerprint, NotJson> {
        let mut sum = Fingerprint::default();
        for field in object.props::<Atom, Value>() {
            let (name, value) = field?;
            // JSON leaves such a field out, and it reads back the same.
            if !value.is_undefined() {
                let own = self.add(self.known.of_name(name)?, &value, nesting + 1)?;
                sum = Fingerprint(sum.0.wrapping_add(own.0), sum.1.wrapping_add(own.1));
            }
        }
        Ok(sum)
    }
}

fn add_text(hash: Fingerprint, text: JsString) -> Result<Fingerprint, NotJson> {
    let text = rquickjs::CString::<rquickjs::Wtf8>::from_string(text)?;
    let bytes = text.as_bytes();
    if std::str::from_utf8(bytes).is_err() {
        return Err(NotJson::Holds("a string that is not Unicode"));
    }
    let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let start = hash.then(Tag::Text as u64).then(bytes.len() as u64);
    Ok(bytes.chunks(8).map(word).fold(start, Fingerprint::then))
}
