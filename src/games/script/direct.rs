//! The two calls into QuickJS that a search makes most. `rquickjs` counts a reference to the context and
//! to every argument for each, which costs as much as a small function does.

use rquickjs::{Array, Ctx, Error, Function, Object, Result, Value, qjs};

/// Calls `function` as a method of `this`.
#[inline]
pub(super) fn call<'js, const N: usize>(
    function: &Function<'js>,
    this: &Object<'js>,
    arguments: [&Value<'js>; N],
) -> Result<Value<'js>> {
    let ctx = function.ctx();
    let mut arguments = arguments.map(Value::as_raw);
    // SAFETY: all these values are of one interpreter, as `'js` shows, and outlive the call, which only
    // borrows them. Its result is ours.
    unsafe {
        let (function, this, first) = (function.as_raw(), this.as_raw(), arguments.as_mut_ptr());
        owned(ctx, qjs::JS_Call(ctx.as_raw().as_ptr(), function, this, N as _, first))
    }
}

/// An item of an array. Most are small whole numbers, which need no [`Value`].
pub(super) enum Item<'js> {
    Whole(i32),
    Other(Value<'js>),
}

#[inline]
pub(super) fn item<'js>(array: &Array<'js>, index: usize) -> Result<Item<'js>> {
    let ctx = array.ctx();
    // SAFETY: the array is of this context and is only borrowed. The item is ours, and a number holds
    // nothing to free.
    unsafe {
        let item = qjs::JS_GetPropertyUint32(ctx.as_raw().as_ptr(), array.as_raw(), index as _);
        if qjs::JS_VALUE_GET_TAG(item) == qjs::JS_TAG_INT {
            return Ok(Item::Whole(qjs::JS_VALUE_GET_INT(item)));
        }
        owned(ctx, item).map(Item::Other)
    }
}

/// # Safety
/// `value` must be one that `ctx` has just given to the caller to own.
#[inline]
unsafe fn owned<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Result<Value<'js>> {
    // SAFETY: the caller's. An exception's marker holds nothing to free.
    unsafe {
        if qjs::JS_IsException(value) {
            return Err(Error::Exception);
        }
        Ok(Value::from_raw(ctx.clone(), value))
    }
}
