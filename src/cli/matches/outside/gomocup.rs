//! A gomoku engine, over the Gomocup protocol.

use std::time::Duration;

use serde_json::{Value, json};

use super::process::{Exchange, unexpected};
use super::{Knows, Settings, UNTIMED_MS};
use crate::engine::matches::{Failure, Table};
use crate::input::InputError;

/// Some engines drop a command that follows their move at once.
const PAUSE: Duration = Duration::from_millis(5);

pub(super) fn ask(
    brain: &mut Exchange,
    settings: &Settings,
    table: &Table,
    knows: Knows,
) -> Result<Value, Failure> {
    let now = table.position.snapshot();
    let width = now.rules["columns"].as_u64().unwrap_or(1);
    let name = |cell: u64| format!("{},{}", cell % width, cell / width);
    if !matches!(knows, Knows::Moves(_)) {
        start(brain, settings, &now.rules)?;
    }
    let cells: Vec<_> = table.moves.iter().filter_map(|it| it.turn.played.as_u64()).collect();
    match cells[..] {
        [.., last] if knows == Knows::Moves(cells.len() - 1) => {
            brain.tell(format!("TURN {}", name(last)))
        }
        _ => {
            let marks = |board: &Value| -> Vec<char> {
                board
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(Value::as_str)
                    .flat_map(str::chars)
                    .collect()
            };
            // The stones go in the order that they were played, which some engines rely on.
            let first = marks(&table.first().snapshot().board);
            let placed = (0..first.len() as u64).filter(|&cell| first[cell as usize] != '.');
            let board = marks(&now.board);
            let own = if table.position.mover() == 0 { 'X' } else { 'O' };
            let stone = |cell| {
                format!("{},{}\n", name(cell), if board[cell as usize] == own { 1 } else { 2 })
            };
            let stones: String = placed.chain(cells).map(stone).collect();
            brain.tell(if stones.is_empty() {
                "BEGIN".to_owned()
            } else {
                format!("BOARD\n{stones}DONE")
            });
        }
    }
    let line = response(brain)?;
    std::thread::sleep(PAUSE);
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let point = line.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    point
        .map(|(column, row)| json!({"row": row, "column": column}))
        .ok_or_else(|| unexpected(&line))
}

fn start(brain: &mut Exchange, settings: &Settings, rules: &Value) -> Result<(), Failure> {
    if rules["in_a_row"] != 5 {
        return Err(InputError::invalid("rules", "Gomocup plays only five in a row").into());
    }
    let (width, height) = (&rules["columns"], &rules["rows"]);
    brain.tell(if width == height {
        format!("START {width}")
    } else {
        format!("RECTSTART {width},{height}")
    });
    let line = response(brain)?;
    if !line.eq_ignore_ascii_case("OK") {
        return Err(unexpected(&line));
    }
    let query = settings.query;
    let facts = [
        ("timeout_turn", settings.time_ms().or(Some(UNTIMED_MS))),
        ("timeout_match", Some(0)),
        ("time_left", Some(i32::MAX as u64)),
        ("rule", Some((rules["overline_wins"] == false).into())),
        ("thread_num", Some(query.threads.unwrap_or(1).into())),
        ("max_depth", query.depth.map(u64::from)),
        ("max_node", query.max_nodes),
    ];
    for (key, value) in facts {
        value.into_iter().for_each(|value| brain.tell(format!("INFO {key} {value}")));
    }
    settings.options.iter().for_each(|(key, value)| brain.tell(format!("INFO {key} {value}")));
    Ok(())
}

/// The next line that is no remark.
fn response(brain: &mut Exchange) -> Result<String, Failure> {
    let is_remark =
        |line: &str| line.is_empty() || ["MESSAGE", "DEBUG"].iter().any(|it| line.starts_with(it));
    brain.answer(|line| (!is_remark(line)).then(|| line.to_owned()))
}
