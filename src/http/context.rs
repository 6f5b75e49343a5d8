//! What the rest of a request means for reading its body.

use std::collections::BTreeMap;

use axum::extract::Query;
use axum::http::Uri;
use serde_json::Value;

use crate::engine::Catalogue;
use crate::input::{Fields, InputError, Request, quoted};

/// Reads a body. Its errors offer only the fields that its game takes, and its position warns of
/// fields that were put in the query.
pub(super) fn read<R: Request>(
    body: Option<Value>,
    uri: &Uri,
    catalogue: &Catalogue,
) -> Result<R, InputError> {
    let in_path = uri.path().strip_prefix("/v1/games/").and_then(|rest| rest.split('/').next());
    let name = in_path.or_else(|| body.as_ref()?.get("game")?.as_str());
    let game = name.and_then(|name| catalogue.named(name).ok());
    let mut fields = Fields::new("", body)?;
    fields.warnings.extend(unused_query(uri));
    R::read_offering(fields, &|field| game.is_none_or(|game| game.profile.takes(field)))
}

/// A warning of the query's parameters, other than those that choose the reply's form.
pub(super) fn unused_query(uri: &Uri) -> Option<String> {
    uri.query()?;
    let Query(parameters) = Query::<BTreeMap<String, String>>::try_from_uri(uri).ok()?;
    let is_unused = |name: &String| match name.as_str() {
        "worksheet" | "classroom" => {
            !["/trace", "/trees/"].iter().any(|it| uri.path().contains(it))
        }
        other => other != "format",
    };
    let names: Vec<_> = parameters.into_keys().filter(is_unused).collect();
    (!names.is_empty()).then(|| {
        let names = quoted(&names.join(", ").into());
        format!("{names} in the query string was not used; it belongs in the JSON body")
    })
}
