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
    let text = &cut_out(text)?;
    let stack_bytes = LEAST_STACK_BYTES + STACK_BYTES_PER_NODE * count_nodes(text)?;
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(stack_bytes);
        let parsed = parser.spawn_scoped(scope, || parse(text)).ok().and_then(|it| it.join().ok());
        parsed.unwrap_or_else(|| Err(InputError::interrupted()))
    })
}

/// The first game in `text`. A mail or a web page may have prose on both sides of it, and some programs
/// leave out its first bracket or its first semicolon.
fn cut_out(text: &str) -> Result<String, InputError> {
    let begins_property = |rest: &str| {
        let value = rest.trim_start_matches(|it: char| it.is_ascii_uppercase());
        value.len() < rest.len() && value.starts_with('[')
    };
    let game = text.match_indices(['(', ';']).find_map(|(at, mark)| {
        let rest = text[at + 1..].trim_start();
        match rest.strip_prefix(';') {
            Some(nodes) if mark == "(" => Some((nodes, true)),
            _ => begins_property(rest).then_some((rest, mark == "(")),
        }
    });
    let (nodes, has_bracket) =
        game.ok_or_else(|| refusal("has no game in it; one begins with \"(;\""))?;
    let mut depth = 1;
    let mut is_in_value = false;
    let mut bytes = nodes.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if is_in_value => drop(bytes.next()),
            b'[' | b']' => is_in_value = byte == b'[',
            b'(' if !is_in_value => depth += 1,
            b')' if !is_in_value => depth -= 1,
            _ => {}
        }
        // Moves after the last bracket mean that there is one too many, which the parser refuses.
        if depth == 0 && !nodes[at + 1..].contains(";B[") && !nodes[at + 1..].contains(";W[") {
            return Ok(format!("(;{}", &nodes[..=at]));
        } else if depth == 0 {
            break;
        }
    }
    Ok(format!("(;{nodes}{}", if has_bracket || depth == 0 { "" } else { ")" }))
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
