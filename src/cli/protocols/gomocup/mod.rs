//! The Gomocup protocol, by which Piskvork and other gomoku managers drive an engine.

mod board;
mod settings;

use std::io::{self, BufRead};
use std::time::Instant;

use self::board::{Board, OTHER, OWN};
use self::settings::Settings;
use crate::search::{Game, Options, Searchable, Searcher, auto};

/// About how much of the table a node fills, since only some are stored.
const BYTES_PER_NODE: u64 = 12;
const ABOUT: &str = concat!("name=\"minimaxd\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

/// Speaks the protocol on standard input and output until `END` or the end of input.
pub(in crate::cli) fn run() -> io::Result<()> {
    converse(io::stdin().lock(), io::stdout().lock())
}

fn converse(input: impl BufRead, mut output: impl io::Write) -> io::Result<()> {
    let is_gap = |it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}';
    let tidy = |line: Vec<u8>| String::from_utf8_lossy(&line).trim_matches(is_gap).to_owned();
    let lines = input.split(b'\n').map(|line| line.map(tidy));
    let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(String::is_empty));
    let mut brain = Brain::default();
    while let Some(line) = lines.next().transpose()? {
        let (name, rest) = line.split_once(is_gap).unwrap_or((&line, ""));
        let (name, mut stones) = (name.to_ascii_uppercase(), Vec::new());
        if name == "BOARD" {
            loop {
                match lines.next().transpose()? {
                    Some(line) if line.eq_ignore_ascii_case("DONE") => break,
                    Some(line) if !line.eq_ignore_ascii_case("END") => stones.push(line),
                    _ => return Ok(()),
                }
            }
        }
        if name == "END" {
            break;
        }
        let answer = brain.obey(&name, rest.trim(), &stones);
        if let Some(answer) = answer.unwrap_or_else(|why| Some(format!("ERROR {why}"))) {
            writeln!(output, "{answer}")?;
            output.flush()?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Brain {
    board: Option<Board>,
    settings: Settings,
    /// Kept from move to move, with the size of its table and whether overlines won in its searches.
    memory: Option<(Searcher, (u64, bool))>,
}

impl Brain {
    /// The answer to a command, if it has one. A command that is refused changes nothing.
    fn obey(
        &mut self,
        name: &str,
        rest: &str,
        stones: &[String],
    ) -> Result<Option<String>, String> {
        let board = || self.board.clone().ok_or("there is no board yet; send START first");
        Ok(Some(match name {
            "START" => self.start(Board::square(rest)?),
            "RECTSTART" => self.start(Board::rectangle(rest)?),
            "RESTART" => self.start(board()?.emptied()),
            "BEGIN" => self.reply(board()?)?,
            "TURN" => self.reply(board()?.with_stone(rest, OTHER)?)?,
            "BOARD" => self.reply(board()?.emptied().with_listed(stones)?)?,
            "PLAY" => {
                self.board = Some(board()?.with_stone(rest, OWN)?);
                rest.replace(char::is_whitespace, "")
            }
            "TAKEBACK" => {
                self.board = Some(board()?.without_stone(rest)?);
                "OK".into()
            }
            // The manager expects no answer here, not even an error, but it shows a message.
            "INFO" => return Ok(self.settings.set(rest).err().map(|why| format!("MESSAGE {why}"))),
            "ABOUT" => ABOUT.into(),
            _ => format!("UNKNOWN {} is not a command of this engine", name.escape_debug()),
        }))
    }

    fn start(&mut self, board: Board) -> String {
        (self.board, self.memory) = (Some(board), None);
        self.settings.restart_clock();
        // The tables of patterns are built on first use, which must not be on a move's time.
        drop(self.board.as_ref().map(|board| board.position(true)));
        "OK".into()
    }

    /// Plays a move on `board`, which then becomes the game.
    fn reply(&mut self, mut board: Board) -> Result<String, String> {
        let started = Instant::now();
        let (table_bytes, overline_wins) =
            (self.settings.table_bytes(), self.settings.overline_wins()?);
        let position = board.position(overline_wins)?;
        let mut limits = self.settings.limits(started, position.legal_moves().count());
        if position.candidates().nth(1).is_none() {
            limits = limits.depth(1);
        }
        let purpose = (table_bytes, overline_wins);
        self.memory.take_if(|(_, kept_for)| *kept_for != purpose);
        let fresh = || (Searcher::new(table_bytes as usize).keeping_table(), purpose);
        let (searcher, _) = self.memory.get_or_insert_with(fresh);
        if searcher.total_nodes() >= table_bytes / BYTES_PER_NODE {
            searcher.forget_table();
        }
        let report = auto(searcher, &position, limits, Options::default());
        let best = report.lines.first().ok_or("the game is over: the board is full")?;
        let cell = board.play(best.first);
        self.board = Some(board);
        self.settings.spend(started.elapsed());
        Ok(format!(
            "MESSAGE depth {} score {} nodes {}\n{cell}",
            report.depth, best.score, report.nodes
        ))
    }
}
