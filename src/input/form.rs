//! The forms that a field's value can take. Each is both a reader and a schema.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa::openapi::schema::{ArrayBuilder, SchemaType};
use utoipa::openapi::{KnownFormat, ObjectBuilder, Ref, RefOr, Schema, SchemaFormat, Type};
use utoipa::{PartialSchema, ToSchema};

use super::{InputCode, InputError, Request, is_spelling_of, number, quoted, whole_number};

pub(crate) trait Form {
    type Read;

    /// Reads the value at `path`, which an error names.
    fn read(&self, value: Value, path: &dyn Display) -> Result<Self::Read, InputError>;

    /// The clean way to write what it reads.
    fn schema(&self) -> RefOr<Schema>;

    /// Other names for a field of this form.
    fn aliases(&self) -> &[&str] {
        &[]
    }
}

/// A form whose type is erased, and which gives what it reads as clean JSON.
pub(crate) trait JsonForm: Sync {
    fn read_json(&self, value: Value, path: &dyn Display) -> Result<Value, InputError>;

    fn json_schema(&self) -> RefOr<Schema>;
}

impl<F: Form<Read: Serialize> + Sync> JsonForm for F {
    fn read_json(&self, value: Value, path: &dyn Display) -> Result<Value, InputError> {
        self.read(value, path).map(|read| json!(read))
    }

    fn json_schema(&self) -> RefOr<Schema> {
        self.schema()
    }
}

impl Form for &'static dyn JsonForm {
    type Read = Value;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Value, InputError> {
        (**self).read_json(value, path)
    }

    fn schema(&self) -> RefOr<Schema> {
        (**self).json_schema()
    }
}

impl fmt::Debug for dyn JsonForm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", json!(self.json_schema()))
    }
}

/// A type as serde reads it, for what only programs write.
pub(crate) struct Strict<T>(pub PhantomData<T>);

impl<T: DeserializeOwned + PartialSchema> Form for Strict<T> {
    type Read = T;

    fn read(&self, value: Value, path: &dyn Display) -> Result<T, InputError> {
        T::deserialize(&value).map_err(|_| mismatch(path, "as a reply gives it", &value))
    }

    fn schema(&self) -> RefOr<Schema> {
        T::schema()
    }
}

fn mismatch(path: &dyn Display, expected: impl Display, value: &Value) -> InputError {
    InputError::invalid(
        path.to_string(),
        format!("{path} must be {expected}, not {}", quoted(value)),
    )
}

/// A range is the form of a whole number within it.
impl<T> Form for RangeInclusive<T>
where
    T: Copy + TryFrom<i128> + TryInto<i32> + PartialOrd + Display,
{
    type Read = T;

    fn read(&self, value: Value, path: &dyn Display) -> Result<T, InputError> {
        let number = whole_number(&value).and_then(|number| T::try_from(number).ok());
        number.filter(|number| self.contains(number)).ok_or_else(|| {
            let (least, most) = (self.start(), self.end());
            mismatch(path, format_args!("a whole number from {least} to {most}"), &value)
        })
    }

    fn schema(&self) -> RefOr<Schema> {
        let [least, most] = [*self.start(), *self.end()].map(|end| end.try_into().ok());
        let format = if most.is_some() { KnownFormat::Int32 } else { KnownFormat::Int64 };
        let whole = ObjectBuilder::new().schema_type(Type::Integer);
        whole.format(Some(SchemaFormat::KnownFormat(format))).minimum(least).maximum(most).into()
    }
}

/// A value of one JSON type.
pub(crate) struct Scalar<T> {
    pub kind: Type,
    /// What `read` accepts, in words.
    pub expected: &'static str,
    pub read: fn(&Value) -> Option<T>,
}

pub(crate) const FLAG: Scalar<bool> = Scalar {
    kind: Type::Boolean,
    expected: "true or false",
    read: |value| value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok()),
};

pub(crate) const TEXT: Scalar<String> = Scalar {
    kind: Type::String,
    expected: "a string",
    read: |value| value.as_str().map(str::to_owned),
};

pub(crate) const NUMBER: Scalar<f64> =
    Scalar { kind: Type::Number, expected: "a number within ±1e100", read: number };

impl<T> Form for Scalar<T> {
    type Read = T;

    fn read(&self, value: Value, path: &dyn Display) -> Result<T, InputError> {
        (self.read)(&value).ok_or_else(|| mismatch(path, self.expected, &value))
    }

    fn schema(&self) -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(self.kind.clone()).into()
    }
}

/// One of some names.
pub(crate) struct Choice<'a, T>(pub &'a [(&'a str, T)]);

impl<T: Copy> Form for Choice<'_, T> {
    type Read = T;

    fn read(&self, value: Value, path: &dyn Display) -> Result<T, InputError> {
        let given = value.as_str().unwrap_or_default().trim();
        let chosen = self.0.iter().find(|(name, _)| is_spelling_of(given, name));
        chosen.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|&(name, _)| name).collect();
            mismatch(path, format_args!("one of {}", names.join(", ")), &value)
        })
    }

    fn schema(&self) -> RefOr<Schema> {
        let names = self.0.iter().map(|&(name, _)| name);
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).into()
    }
}

/// An array of at most so many values.
pub(crate) struct List<F>(pub F, pub usize);

impl<F: Form> Form for List<F> {
    type Read = Vec<F::Read>;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Self::Read, InputError> {
        let Self(form, longest) = self;
        let Value::Array(items) = value else { return Err(mismatch(path, "an array", &value)) };
        if items.len() > *longest {
            let detail = format!("{path} has {} entries; the limit is {longest}", items.len());
            return Err(InputError::new(InputCode::TooLarge, path.to_string(), detail));
        }
        let read =
            |(index, item)| form.read(item, &fmt::from_fn(|out| write!(out, "{path}[{index}]")));
        items.into_iter().enumerate().map(read).collect()
    }

    fn schema(&self) -> RefOr<Schema> {
        ArrayBuilder::new().items(self.0.schema()).max_items(Some(self.1)).into()
    }
}

/// Any value, to be checked by whoever knows more: usually the game.
pub(crate) struct Unchecked;

impl Form for Unchecked {
    type Read = Value;

    fn read(&self, value: Value, _: &dyn Display) -> Result<Value, InputError> {
        Ok(value)
    }

    fn schema(&self) -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(SchemaType::AnyValue).into()
    }
}

/// A form whose schema is the component of this name, which replies share.
pub(crate) struct Shared<F>(pub &'static str, pub F);

impl<F: Form> Form for Shared<F> {
    type Read = F::Read;

    fn read(&self, value: Value, path: &dyn Display) -> Result<F::Read, InputError> {
        self.1.read(value, path)
    }

    fn schema(&self) -> RefOr<Schema> {
        Ref::from_schema_name(self.0).into()
    }
}

/// A form whose field may also go by these names.
pub(crate) struct Aliased<F>(pub F, pub &'static [&'static str]);

impl<F: Form> Form for Aliased<F> {
    type Read = F::Read;

    fn read(&self, value: Value, path: &dyn Display) -> Result<F::Read, InputError> {
        self.0.read(value, path)
    }

    fn schema(&self) -> RefOr<Schema> {
        self.0.schema()
    }

    fn aliases(&self) -> &[&str] {
        self.1
    }
}

/// An object with declared fields of its own.
pub(crate) struct Nested<R>(PhantomData<R>);

pub(crate) const fn nested<R>() -> Nested<R> {
    Nested(PhantomData)
}

impl<R: Request + ToSchema> Form for Nested<R> {
    type Read = R;

    fn read(&self, value: Value, path: &dyn Display) -> Result<R, InputError> {
        R::read(path.to_string(), Some(value))
    }

    fn schema(&self) -> RefOr<Schema> {
        Ref::from_schema_name(R::name()).into()
    }
}
