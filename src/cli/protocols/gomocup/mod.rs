//! The Gomocup protocol, by which Piskvork and other gomoku managers drive an engine.

mod board;
mod settings;

use std::io::{self, BufRead};
use std::time::Instant;

use self::board::{Board, OTHER, OWN};
use self::settings::Settings;
use super::Strength;
use crate::engine::bot::{Bot, Order};
use crate::engine::{GameKind, Position, Query};
use crate::games::{erase, mnk};
use crate::search::{Game, Searchable};

const ABOUT: &str = concat!("name=\"minimaxd\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

/// Speaks the protocol on standard input and output until `END` or the end of input.
pub(in crate::cli) fn run(strength: Strength) -> io::Result<()> {
    let settings = Settings::default();
    let bot = Bot::unstoppable(settings.table_bytes());
    let brain =
        Brain { board: None, settings, strength: strength.into(), bot, overline_wins: true };
    converse(brain, io::stdin().lock(), io::stdout().lock())
}

fn converse(mut brain: Brain, input: impl BufRead, mut output: impl io::Write) -> io::Result<()> {
    let is_gap = |it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}';
    let tidy = |line: Vec<u8>| String::from_utf8_lossy(&line).trim_matches(is_gap).to_owned();
    let lines = input.split(b'\n').map(|line| line.map(tidy));
    let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(String::is_empty));
    while let Some(line) = lines.next().transpose()? {
        let (name, rest) = line.split_once(is_gap).unwrap_or((&line, ""));
        let name = name.to_ascii_uppercase();
        let mut stones = Vec::new();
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

struct Brain {
    board: Option<Board>,
    settings: Settings,
    strength: Query,
    bot: Bot,
    /// Whether overlines won in the bot's last search.
    overline_wins: bool,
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
        self.board = Some(board);
        self.bot.new_game();
        self.settings.restart_clock();
        // The tables of patterns are built on first use, which must not be on a move's time.
        drop(self.board.as_ref().map(|board| board.position(true)));
        "OK".into()
    }

    /// Plays a move on `board`, which then becomes the game.
    fn reply(&mut self, mut board: Board) -> Result<String, String> {
        let started = Instant::now();
        let overline_wins = self.settings.overline_wins()?;
        let position = board.position(overline_wins)?;
        let mut limits = self.settings.limits(started, position.legal_moves().count());
        if position.candidates().nth(1).is_none() {
            limits = limits.depth(1);
        }
        self.bot.resize_table(self.settings.table_bytes());
        if std::mem::replace(&mut self.overline_wins, overline_wins) != overline_wins {
            self.bot.new_game();
        }
        let game = GameKind::new(mnk::GOMOKU, |start| mnk::open(start, 15, 5));
        let threads = self.settings.threads.or(self.strength.threads);
        let order = Order { limits, strength: Query { threads, ..self.strength }, lines: 1 };
        let report = self.bot.go(&Position::new(&game, erase(position)), order, None);
        let report = report.map_err(|error| error.detail)?;
        let best = report.lines.first().ok_or("the game is over: the board is full")?;
        let cell =
            board.play(best.first.text.as_u64().ok_or("the engine's move is no cell")? as u16);
        self.board = Some(board);
        self.settings.spend(started.elapsed());
        Ok(format!(
            "MESSAGE depth {} score {} nodes {}\n{cell}",
            report.depth, best.score, report.nodes
        ))
    }
}
