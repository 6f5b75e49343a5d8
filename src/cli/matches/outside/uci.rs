//! A chess engine, over UCI.

use serde_json::Value;

use super::process::Exchange;
use super::{Knows, Settings};
use crate::engine::matches::{Failure, Table};
use crate::input::{InputError, plain_text};

pub(super) fn ask(
    engine: &mut Exchange,
    settings: &Settings,
    table: &Table,
    knows: Knows,
) -> Result<Value, Failure> {
    let first = table.first().snapshot();
    if knows == Knows::Nothing {
        set_up(engine, settings)?;
    }
    if !matches!(knows, Knows::Moves(_)) {
        engine
            .tell(format!("setoption name UCI_Chess960 value {}", first.rules["chess960"] == true));
        engine.tell("ucinewgame\nisready");
        engine.answer(|line| (line == "readyok").then_some(()))?;
    }
    let moves: String =
        table.moves.iter().map(|it| format!(" {}", plain_text(&it.turn.played))).collect();
    let moves = if moves.is_empty() { moves } else { format!(" moves{moves}") };
    engine.tell(format!("position fen {}{moves}", plain_text(&first.board)));
    let query = settings.query;
    let limits = [
        ("movetime", settings.time_ms()),
        ("depth", query.depth.map(u64::from)),
        ("nodes", query.max_nodes),
    ];
    let limits: String =
        limits.into_iter().filter_map(|(name, most)| Some(format!(" {name} {}", most?))).collect();
    engine.tell(format!("go{limits}"));
    engine.answer(|line| {
        Some(line.strip_prefix("bestmove")?.split_whitespace().next().unwrap_or("").into())
    })
}

fn set_up(engine: &mut Exchange, settings: &Settings) -> Result<(), Failure> {
    engine.tell("uci");
    let mut known = Vec::new();
    engine.answer(|line| {
        let option = line.strip_prefix("option name ").and_then(|it| it.split_once(" type "));
        known.extend(option.map(|(name, _)| name.to_owned()));
        (line == "uciok").then_some(())
    })?;
    let threads = settings.query.threads.map(|count| ("Threads".to_owned(), count.to_string()));
    for (name, value) in settings.options.iter().chain(&threads) {
        // An engine ignores a misspelt option, and would play at another strength than was meant.
        if !known.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            let detail = format!("the engine has no option {name}; it has {}", known.join(", "));
            return Err(InputError::invalid("", detail).into());
        }
        engine.tell(format!("setoption name {name} value {value}"));
    }
    Ok(())
}
