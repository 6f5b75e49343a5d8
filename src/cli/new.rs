//! `minimaxd new`: writes a small game to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Outcome;
use crate::engine::Catalogue;

const TYPES: &str = include_str!("../../examples/games/game.d.ts");
const GAME: &str = r#"// @ts-check
// Take turns to claim a cell, and get three side by side to win. Change it into your own game.

/** @typedef {{cells: string[], turn: number}} State */

/** @type {import("./game").Game<State, number, {size: number}>} */
export default {
  sides: ["X", "O"],
  rules: { size: 12 },

  start: ({ size }) => ({ cells: Array(size).fill("."), turn: 0 }),
  toMove: (s) => s.turn,
  moves: (s) => [...s.cells.keys()].filter((cell) => s.cells[cell] === "."),
  // It returns a new state, and leaves the old one as it is.
  play: (s, cell) => ({
    cells: s.cells.map((mark, index) => (index === cell ? "XO"[s.turn] : mark)),
    turn: 1 - s.turn,
  }),
  // null while the game goes on, and then 1, 0 or -1 for the first side.
  result({ cells }) {
    const row = cells.join("");
    if (row.includes("XXX")) return 1;
    if (row.includes("OOO")) return -1;
    return row.includes(".") ? null : 0;
  },

  // The rest is optional.
  name: (_, cell) => String.fromCharCode(97 + cell),
  view: (s) => [s.cells.map((mark) => mark.replace(".", ""))],
  cells: (_, cell) => [[0, cell]],
};
"#;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game's name, such as my-game, which may follow a folder
    name: PathBuf,
}

pub(super) fn run(mut catalogue: Catalogue, Args { name }: &Args) -> Outcome {
    let file = name.file_name().unwrap_or_default().to_string_lossy();
    let game = file.strip_suffix(".js").unwrap_or(&file);
    catalogue.add_script(game, GAME)?;
    let folder = name.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let script = folder.join(format!("{game}.js"));
    let write = |path: &Path, text: &str| File::create_new(path)?.write_all(text.as_bytes());
    std::fs::create_dir_all(folder)
        .and_then(|()| write(&script, GAME))
        .map_err(|error| format!("{} cannot be written: {error}", script.display()))?;
    match write(&folder.join("game.d.ts"), TYPES) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
        _ => {}
    }
    let (script, folder) = (script.display(), folder.display());
    println!("Wrote {script}, with its types in game.d.ts. Next:");
    println!(
        "  minimaxd check {script}\n  minimaxd play {script}\n  minimaxd --games {folder} --watch"
    );
    Ok(())
}
