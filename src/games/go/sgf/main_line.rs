//! Parses a file, within limits, and keeps the properties along its main line.

use sgf_parse::go::Prop;
use sgf_parse::{GameTree, SgfNode};

use super::refusal;
use crate::input::{InputCode, InputError};

/// The parser takes far more memory than the text for each of these. A rectangle is a list of its points.
const MAX_NODES: usize = 20_000;
const MAX_VALUES: usize = 100_000;
const MAX_RECTANGLES: usize = 1000;
/// It frees what it has built by recursion if it fails, and each node is a level.
const STACK_BYTES_PER_NODE: usize = 1024;
const LEAST_STACK_BYTES: usize = 256 << 10;

pub(super) fn properties(text: &str) -> Result<Vec<Prop>, InputError> {
    // A mail or a web page may have text on both sides of the game.
    let opens_game = |&(at, _): &(usize, &str)| text[at + 1..].trim_start().starts_with(';');
    let Some((first, _)) = text.match_indices('(').find(opens_game) else {
        return Err(refusal("has no game in it; one begins with \"(;\""));
    };
    let text = &text[first..];
    let text = text.rfind(')').map_or(text, |last| &text[..=last]);
    let stack_bytes = LEAST_STACK_BYTES + STACK_BYTES_PER_NODE * count_nodes(text)?;
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(stack_bytes);
        let parsed = parser.spawn_scoped(scope, || parse(text)).ok().and_then(|it| it.join().ok());
        parsed.unwrap_or_else(|| Err(InputError::interrupted()))
    })
}

/// No fewer than it has, unless it is past a limit.
fn count_nodes(text: &str) -> Result<usize, InputError> {
    let is_rectangle = |value: &&[u8]| matches!(value, [b'[', _, _, b':', x, y, b']'] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic());
    let nodes = text.matches(';').count();
    for (count, limit, things) in [
        (nodes, MAX_NODES, "nodes"),
        (text.matches('[').count(), MAX_VALUES, "values"),
        (
            text.replace('\\', "").as_bytes().windows(7).filter(is_rectangle).count(),
            MAX_RECTANGLES,
            "rectangles of points",
        ),
    ] {
        if count > limit {
            let detail = format!("the SGF has {count} {things}; the limit is {limit}");
            return Err(InputError::new(InputCode::TooLarge, "sgf", detail));
        }
    }
    Ok(nodes)
}

fn parse(text: &str) -> Result<Vec<Prop>, InputError> {
    let games = sgf_parse::parse(text).map_err(|error| {
        let why = error.to_string().to_lowercase();
        refusal(format!("cannot be read ({why}); see that it is whole, and its brackets closed"))
    })?;
    let mut node = match <[GameTree; 1]>::try_from(games) {
        Ok([GameTree::GoGame(root)]) => Some(root),
        Ok(_) => return Err(refusal("is not of Go, which has GM[1]")),
        Err(_) => {
            return Err(refusal("has a \")\" too many, or a game that does not begin with \"(;\""));
        }
    };
    let mut all = Vec::new();
    while let Some(SgfNode { properties, children, .. }) = node {
        all.extend(properties);
        node = children.into_iter().next();
    }
    Ok(all)
}
