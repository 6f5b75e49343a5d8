//! A request is declared once, with [`request!`]. The declaration gives its struct, its lenient reader
//! and its schema, so the three cannot disagree.

use serde_json::Value;
use utoipa::openapi::schema::{AnyOfBuilder, SchemaType};
use utoipa::openapi::{Object, RefOr, Schema, Type};

use super::form::Form;
use super::{Fields, InputCode, InputError};

/// An object with declared fields.
pub(crate) trait Request: Sized {
    /// Fields that only replies have. They are dropped, so that a reply can be posted back.
    const IGNORED: &[&str] = &[];
    /// Added to the refusal of an unknown field.
    const ADVICE: &str = "";
    /// A request that works as it stands, as JSON.
    const EXAMPLE: &str = "";

    /// Takes all of its fields, even after one is refused, so that the rest are not called unknown.
    fn take(fields: &mut Fields) -> Result<Self, InputError>;

    fn describe(object: &mut Object);

    /// Reads the object at `path`, which may have no other fields.
    fn read(path: impl Into<String>, value: Option<Value>) -> Result<Self, InputError> {
        Self::read_offering(Fields::new(path, value)?, &|_| true)
    }

    /// Reads an object. The refusal of an unknown field offers only those that `applies` allows.
    fn read_offering(
        mut fields: Fields,
        applies: &dyn Fn(&str) -> bool,
    ) -> Result<Self, InputError> {
        match Self::take(&mut fields) {
            Err(error) if error.code != InputCode::MissingField => Err(error),
            // A field that seems to be missing may only be misspelt.
            taken => {
                let advised =
                    |error: InputError| InputError { detail: error.detail + Self::ADVICE, ..error };
                fields.finish_offering(applies).map_err(advised).and(taken)
            }
        }
    }
}

/// How a struct's field of type `T` comes from the object. A bare [`Form`] gives an `Option`.
pub(crate) trait Field<T> {
    fn take(self, fields: &mut Fields, name: &'static str) -> Result<T, InputError>;

    fn describe(self, object: &mut Object, name: &str, description: String);
}

impl<F: Form> Field<Option<F::Read>> for F {
    fn take(self, fields: &mut Fields, name: &'static str) -> Result<Option<F::Read>, InputError> {
        fields.take(name, &self)
    }

    fn describe(self, object: &mut Object, name: &str, description: String) {
        object.properties.insert(name.to_owned(), described(or_null(self.schema()), description));
    }
}

/// A field with a default.
pub(crate) struct Or<F: Form>(pub F, pub F::Read);

impl<F: Form> Field<F::Read> for Or<F> {
    fn take(self, fields: &mut Fields, name: &'static str) -> Result<F::Read, InputError> {
        Ok(fields.take(name, &self.0)?.unwrap_or(self.1))
    }

    fn describe(self, object: &mut Object, name: &str, description: String) {
        self.0.describe(object, name, description);
    }
}

/// A field that must be given, and what to tell a caller who left it out.
pub(crate) struct Required<F>(pub F, pub &'static str);

impl<F: Form> Field<F::Read> for Required<F> {
    fn take(self, fields: &mut Fields, name: &'static str) -> Result<F::Read, InputError> {
        fields.take(name, &self.0)?.ok_or_else(|| {
            let path = fields.path(name).to_string();
            InputError::new(
                InputCode::MissingField,
                &path,
                format!("{path} is required: {}", self.1),
            )
        })
    }

    fn describe(self, object: &mut Object, name: &str, description: String) {
        object.properties.insert(name.to_owned(), described(self.0.schema(), description));
        object.required.push(name.to_owned());
    }
}

/// A required field in which `null` is a value like any other, as a script's move may be.
pub(crate) struct OrNull<F>(pub Required<F>);

impl<F: Form<Read = Value>> Field<Value> for OrNull<F> {
    fn take(self, fields: &mut Fields, name: &'static str) -> Result<Value, InputError> {
        if fields.is_null(name) {
            Or(self.0.0, Value::Null).take(fields, name)
        } else {
            self.0.take(fields, name)
        }
    }

    fn describe(self, object: &mut Object, name: &str, description: String) {
        self.0.describe(object, name, description);
    }
}

/// A field that is read but not offered, since only a reply that is posted back has it.
pub(crate) struct Echoed;

impl Field<Option<Value>> for Echoed {
    fn take(self, fields: &mut Fields, name: &'static str) -> Result<Option<Value>, InputError> {
        Ok(fields.take_unlisted(name))
    }

    fn describe(self, _: &mut Object, _: &str, _: String) {}
}

/// No field of the object, but [`Fields::warnings`].
pub(crate) struct Warnings;

impl Field<Vec<String>> for Warnings {
    fn take(self, fields: &mut Fields, _: &'static str) -> Result<Vec<String>, InputError> {
        Ok(std::mem::take(&mut fields.warnings))
    }

    fn describe(self, _: &mut Object, _: &str, _: String) {}
}

/// A copy of a later field of this name, if that is a string.
pub(crate) struct AsTyped(pub &'static str);

impl Field<Option<String>> for AsTyped {
    fn take(self, fields: &mut Fields, _: &'static str) -> Result<Option<String>, InputError> {
        Ok(fields.text(self.0).map(str::to_owned))
    }

    fn describe(self, _: &mut Object, _: &str, _: String) {}
}

/// The fields of another request, as if they were this one's.
pub(crate) struct Flatten;

impl<R: Request> Field<R> for Flatten {
    fn take(self, fields: &mut Fields, _: &'static str) -> Result<R, InputError> {
        R::take(fields)
    }

    fn describe(self, object: &mut Object, _: &str, _: String) {
        R::describe(object);
    }
}

fn or_null(mut schema: RefOr<Schema>) -> RefOr<Schema> {
    let schema_type = match &mut schema {
        RefOr::T(Schema::Array(array)) => &mut array.schema_type,
        RefOr::T(Schema::Object(object)) => {
            object.enum_values.iter_mut().for_each(|values| values.push(Value::Null));
            &mut object.schema_type
        }
        RefOr::T(Schema::AnyOf(choices)) => {
            choices.items.push(Object::with_type(Type::Null).into());
            return schema;
        }
        _ => return AnyOfBuilder::new().item(schema).item(Object::with_type(Type::Null)).into(),
    };
    if let SchemaType::Type(kind) = schema_type {
        *schema_type = SchemaType::from_iter([kind.clone(), Type::Null]);
    }
    schema
}

fn described(mut schema: RefOr<Schema>, description: String) -> RefOr<Schema> {
    match &mut schema {
        RefOr::Ref(reference) => reference.description = description,
        RefOr::T(Schema::Array(array)) => array.description = Some(description),
        RefOr::T(Schema::Object(object)) => object.description = Some(description),
        RefOr::T(Schema::AnyOf(choices)) => choices.description = Some(description),
        RefOr::T(_) => {}
    }
    schema
}

/// Declares a struct whose fields each end in `= how to read it`: a [`Form`], [`Or`], [`Required`] or
/// [`Flatten`]. The doc comments go into the schema. Constants of [`Request`] may follow the struct.
macro_rules! request {
    (
        $(#[doc = $doc:literal])*
        $(#[derive $derives:tt] $(#[$attribute:meta])*)?
        $visibility:vis struct $name:ident {
            $(
                $(#[doc = $field_doc:literal])*
                $(#[serde $serde:tt])?
                $field_visibility:vis $field:ident: $type:ty = $form:expr,
            )*
        }
        $(const $constant:ident: $constant_type:ty = $value:expr;)*
    ) => {
        $(#[doc = $doc])*
        $(#[derive $derives] $(#[$attribute])*)?
        $visibility struct $name {
            $($(#[doc = $field_doc])* $(#[serde $serde])? $field_visibility $field: $type,)*
        }

        impl $crate::input::Request for $name {
            $(const $constant: $constant_type = $value;)*

            fn take(fields: &mut $crate::input::Fields) -> Result<Self, $crate::input::InputError> {
                fields.ignore(Self::IGNORED);
                $(
                    let name = stringify!($field).trim_start_matches("r#");
                    let $field = $crate::input::Field::<$type>::take($form, fields, name);
                )*
                Ok(Self { $($field: $field?),* })
            }

            fn describe(_object: &mut utoipa::openapi::Object) {
                $(
                    let name = stringify!($field).trim_start_matches("r#");
                    let description = concat!($($field_doc),*).trim().to_owned();
                    $crate::input::Field::<$type>::describe($form, _object, name, description);
                )*
            }
        }

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                let mut object = utoipa::openapi::Object::new();
                object.description = Some(concat!($($doc),*).trim().to_owned());
                object.examples.extend(<Self as $crate::input::Request>::EXAMPLE.parse().ok());
                <Self as $crate::input::Request>::describe(&mut object);
                object.into()
            }
        }

        impl utoipa::ToSchema for $name {}
    };
}

pub(crate) use request;
