//! A Go engine, over GTP.

use serde_json::Value;

use super::process::{Exchange, unexpected};
use super::{Knows, Settings};
use crate::engine::Snapshot;
use crate::engine::matches::{Failure, Played, Table};
use crate::games::go::vertex::Vertex;
use crate::input::plain_text;

pub(super) fn ask(
    engine: &mut Exchange,
    settings: &Settings,
    table: &Table,
    knows: Knows,
) -> Result<Value, Failure> {
    let known = match knows {
        Knows::Moves(known) => known,
        _ => set_up(engine, settings, &table.first().snapshot()).map(|()| 0)?,
    };
    for Played { turn, .. } in &table.moves[known..] {
        command(
            engine,
            &format!("play {} {}", turn.before.mover_name(), plain_text(&turn.played)),
        )?;
    }
    let chosen = command(engine, &format!("genmove {}", table.position.mover_name()))?;
    if chosen.eq_ignore_ascii_case("resign") { Err(Failure::Resigned) } else { Ok(chosen.into()) }
}

fn set_up(engine: &mut Exchange, settings: &Settings, first: &Snapshot) -> Result<(), Failure> {
    let rules = &first.rules;
    command(engine, &format!("boardsize {}", rules["size"]))?;
    command(engine, "clear_board")?;
    // An engine need not know these two.
    let name = if rules["scoring"] == "territory" { "japanese" } else { "chinese" };
    let _optional = response(engine, &format!("kgs-rules {name}"))?;
    if let Some(time_ms) = settings.query.time_ms {
        let _optional = response(engine, &format!("time_settings 0 {} 1", time_ms.div_ceil(1000)))?;
    }
    command(engine, &format!("komi {}", rules["komi"]))?;
    let rows: Vec<_> =
        first.board.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let stones = |mark: char| -> Vec<_> {
        let name =
            |(at, _)| Vertex { row: at / rows.len(), column: at % rows.len() }.name(rows.len());
        rows.concat().match_indices(mark).map(name).collect()
    };
    let mut black = stones('X');
    if rules["handicap"] == black.len() && !black.is_empty() {
        command(engine, &format!("set_free_handicap {}", std::mem::take(&mut black).join(" ")))?;
    }
    for (side, points) in [("black", black), ("white", stones('O'))] {
        for point in points {
            command(engine, &format!("play {side} {point}"))?;
        }
    }
    Ok(())
}

/// The first line of the response to a command, with its `=` or `?`.
fn response(engine: &mut Exchange, text: &str) -> Result<String, Failure> {
    engine.tell(text);
    engine.answer(|line| line.starts_with(['=', '?']).then(|| line.to_owned()))
}

fn command(engine: &mut Exchange, text: &str) -> Result<String, Failure> {
    let line = response(engine, text)?;
    let answer = line.strip_prefix('=').ok_or_else(|| unexpected(&format!("{text}: {line}")))?;
    Ok(answer.trim().to_owned())
}
