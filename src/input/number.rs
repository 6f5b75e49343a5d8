//! Numbers in JSON, where 3, 3.0 and "3" are all the same.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

/// The whole number in `1000`, `1000.0` or `"1000"`.
pub(crate) fn whole_number(value: &Value) -> Option<i128> {
    let from_float =
        |float: f64| (float.fract() == 0.0 && float.abs() < 2f64.powi(64)).then_some(float as i128);
    match value {
        Value::Number(number) => number.as_i128().or_else(|| from_float(number.as_f64()?)),
        Value::String(text) => {
            text.trim().parse().ok().or_else(|| from_float(text.trim().parse().ok()?))
        }
        _ => None,
    }
}

/// The number in `0.25`, `"0.25"` or `"1/4"`, if it is small enough that sums of such cannot overflow.
pub(crate) fn number(value: &Value) -> Option<f64> {
    let from_text = |text: &str| {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        Some(numerator.trim().parse::<f64>().ok()? / denominator.trim().parse::<f64>().ok()?)
    };
    value.as_f64().or_else(|| from_text(value.as_str()?)).filter(|number| number.abs() <= 1e100)
}

/// A number that is written without a fraction where it has none.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize, ToSchema)]
#[schema(as = Score)]
pub(crate) struct ShortNumber(pub f64);

impl Serialize for ShortNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && whole.unsigned_abs() < 1 << 53 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// Writes a field of type `f64` or `Option<f64>` as [`ShortNumber`].
pub(crate) fn as_short_number<S: Serializer>(
    score: &(impl Into<Option<f64>> + Copy),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    (*score).into().map(ShortNumber).serialize(serializer)
}

/// Equality as JavaScript would see it, where 1 is 1.0.
pub(crate) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}
