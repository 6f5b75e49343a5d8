//! What a script has beside the language's own objects.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::{Ctx, Exception, Function, Object, Value};

use super::console;
use crate::games::state::{Draws, below};

const STRUCTURED_CLONE: &str = r#"(root) => {
  const copies = new Map();
  const clone = (value) => {
    if (typeof value === "function" || typeof value === "symbol")
      throw new TypeError(`a ${typeof value} cannot be cloned`);
    if (typeof value !== "object" || value === null) return value;
    let copy = copies.get(value);
    if (copy) return copy;
    if (Array.isArray(value)) {
      copies.set(value, (copy = value.slice()));
      for (let n = 0; n < copy.length; n++) if (typeof copy[n] !== "number") copy[n] = clone(copy[n]);
    } else if (value instanceof Map) {
      copies.set(value, (copy = new Map()));
      for (const [key, item] of value) copy.set(clone(key), clone(item));
    } else if (value instanceof Set) {
      copies.set(value, (copy = new Set()));
      for (const item of value) copy.add(clone(item));
    } else if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
      copies.set(value, (copy = value.slice()));
    } else {
      copies.set(value, (copy = { ...value }));
      for (const key in copy) copy[key] = clone(copy[key]);
    }
    return copy;
  };
  return clone(root);
}"#;

/// Makes `random` from its `int`.
const RANDOM: &str = r#"(int) => Object.freeze({
  int,
  pick: (items) => items[int(items.length)],
  shuffle(items) {
    const all = [...items];
    for (let last = all.length - 1; last > 0; last--) {
      const other = int(last + 1), item = all[last];
      all[last] = all[other];
      all[other] = item;
    }
    return all;
  },
})"#;

pub(super) fn install<'js>(ctx: &Ctx<'js>, file: &str) -> rquickjs::Result<()> {
    let globals = ctx.globals();
    let no_random = |ctx: Ctx| -> rquickjs::Result<()> {
        let advice = "a game has no Math.random; give it `chances` or `luck` instead, or use the `random` that a function is given";
        Err(Exception::throw_type(&ctx, advice))
    };
    globals.get::<_, Object>("Math")?.set("random", Function::new(ctx.clone(), no_random)?)?;
    globals.set("console", console::object(ctx, file)?)?;
    // An interpreter is started for each request, so this is compiled only if it is called.
    let lazy = format!("((own) => (value) => (own ??= (0, eval)({STRUCTURED_CLONE:?}))(value))()");
    globals.set("structuredClone", ctx.eval::<Value, _>(lazy)?)
}

/// The `random` that some of a script's functions are given, and the bits that it draws from.
pub(super) struct ScriptRandom<'js> {
    object: Value<'js>,
    bits: Rc<RefCell<Draws>>,
}

impl<'js> ScriptRandom<'js> {
    pub fn new(ctx: &Ctx<'js>) -> rquickjs::Result<Self> {
        let bits: Rc<RefCell<Draws>> = Rc::new(RefCell::new(Box::new(|| 0)));
        let own = bits.clone();
        let int = move |ctx: Ctx, count: f64| {
            if !(1.0..=f64::from(u32::MAX)).contains(&count) || count.fract() != 0.0 {
                let why =
                    format!("random needs a whole number of choices, from 1 up, and not {count}");
                return Err(Exception::throw_range(&ctx, &why));
            }
            Ok(below(&mut *own.borrow_mut(), count as usize) as u32)
        };
        let object = ctx.eval::<Function, _>(RANDOM)?.call((Function::new(ctx.clone(), int)?,))?;
        Ok(Self { object, bits })
    }

    /// The object, which now draws from `bits`.
    pub fn drawing(&self, bits: Draws) -> Value<'js> {
        *self.bits.borrow_mut() = bits;
        self.object.clone()
    }
}
