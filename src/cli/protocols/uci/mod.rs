//! The Universal Chess Interface, by which chess GUIs and match runners drive an engine.

mod command;
mod history;
mod options;
mod pace;
mod signals;
#[cfg(test)]
mod tests;
mod thinking;
mod wdl;

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use self::command::{Command, Go};
use self::history::History;
use self::options::{OPTIONS, Settings};
use self::signals::Signals;
use self::thinking::Thought;
use crate::engine::bot::Bot;
use crate::games::chess::Position;
use crate::search::{Game, Key};

/// An only move is worth no time on the clock. This much gives it a score and a reply to ponder.
const ONLY_MOVE_DEPTH: u32 = 6;
/// No command is read during `go perft`, so it gives up after this long.
const PERFT_TIME: Duration = Duration::from_secs(300);

/// Speaks UCI on standard input and output until `quit` or the end of input.
pub fn run() -> io::Result<()> {
    converse(io::stdin().lock(), Output(Arc::new(Mutex::new(io::stdout()))))
}

/// Where the command loop and the search both write.
#[derive(Clone)]
struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    fn say(&self, line: impl AsRef<str>) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{}", line.as_ref())?;
        output.flush()
    }
}

fn converse(input: impl BufRead, output: Output) -> io::Result<()> {
    let mut engine = Engine::new(output);
    for line in input.split(b'\n') {
        match Command::read(&String::from_utf8_lossy(&line?), &engine.settings) {
            Ok(Command::Quit) => return engine.stop(),
            Ok(command) => engine.obey(command)?,
            Err(why) => engine.output.say(format!("info string {why}"))?,
        }
    }
    engine.finish()
}

struct Running {
    thread: JoinHandle<(Bot, io::Result<()>)>,
    /// If it ponders within limits, the deadline that `ponderhit` brings in.
    on_ponderhit: Option<Option<Instant>>,
    patience: Duration,
}

struct Engine {
    output: Output,
    settings: Settings,
    /// `None` after a position that was refused, so that no move is given for the wrong one.
    history: Option<History>,
    /// `None` while a search has it.
    bot: Option<Bot>,
    /// The positions that had stood twice at the last search.
    repeated: HashSet<Key>,
    is_new_game: bool,
    running: Option<Running>,
    signals: Arc<Signals>,
}

impl Engine {
    fn new(output: Output) -> Self {
        Self {
            output,
            settings: Settings::default(),
            history: Some(History::default()),
            bot: None,
            repeated: HashSet::new(),
            is_new_game: true,
            running: None,
            signals: Arc::default(),
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Identify => self.identify(),
            Command::IsReady => self.output.say("readyok"),
            // These hold from the next `go`. To wait for a running search would leave `stop` unread.
            Command::Set(option, value) => {
                *(option.setting)(&mut self.settings) = value;
                Ok(())
            }
            Command::NewGame => {
                self.is_new_game = true;
                Ok(())
            }
            Command::Position(history) => {
                self.history = history.as_deref().ok().cloned();
                for warning in history.iter().flat_map(|history| &history.warning) {
                    self.output.say(format!("info string {warning}"))?;
                }
                history.map_or_else(|why| self.output.say(format!("info string {why}")), |_| Ok(()))
            }
            Command::Go(go) => self.finish().and_then(|()| self.go(go)),
            Command::Perft(depth) => self.finish().and_then(|()| self.perft(depth, PERFT_TIME)),
            Command::PonderHit => self.ponderhit(),
            Command::Stop | Command::Quit => self.stop(),
            Command::Nothing => Ok(()),
        }
    }

    fn identify(&self) -> io::Result<()> {
        self.output.say(concat!("id name minimaxd ", env!("CARGO_PKG_VERSION")))?;
        self.output.say("id author the minimaxd project")?;
        OPTIONS.iter().try_for_each(|option| self.output.say(option.declaration()))?;
        self.output.say("uciok")
    }

    fn go(&mut self, go: Result<Go, String>) -> io::Result<()> {
        let started = Instant::now();
        let refused = || "the last position was refused; send another".to_owned();
        let (go, history) = match (go, self.history.clone().ok_or_else(refused)) {
            (Ok(go), Ok(history)) => (go, history),
            (Err(why), _) | (_, Err(why)) => {
                self.output.say(format!("info string {why}"))?;
                return self.output.say("bestmove 0000");
            }
        };
        let mut bot = self.take_bot(&history);
        self.signals.begin(go.infinite || go.ponders);
        let mut limits = go.limits(started, history.position.to_move(), &self.settings);
        if go.is_on_the_clock() && history.position.legal_moves().nth(1).is_none() {
            limits.depth = limits.depth.or(Some(ONLY_MOVE_DEPTH));
        }
        // The time spent pondering counts towards the move's share, and so is saved on the clock.
        let on_ponderhit = (go.ponders && !go.infinite).then_some(limits.deadline);
        limits.deadline = limits.deadline.filter(|_| !go.ponders);
        let patience = go.patience();
        let thought = Thought {
            history,
            go,
            limits,
            started,
            settings: self.settings,
            output: self.output.clone(),
            signals: Arc::clone(&self.signals),
        };
        let thread = std::thread::spawn(move || {
            let result = thought.run(&mut bot);
            (bot, result)
        });
        self.running = Some(Running { thread, on_ponderhit, patience });
        Ok(())
    }

    /// The bot, made ready for a search after `history`.
    fn take_bot(&mut self, history: &History) -> Bot {
        let table_bytes = self.settings.hash_megabytes << 20;
        let signals = Arc::clone(&self.signals);
        let fresh = || Bot::new(table_bytes, Arc::new(move || signals.should_stop()));
        let mut bot = self.bot.take().unwrap_or_else(fresh);
        bot.resize_table(table_bytes);
        if std::mem::take(&mut self.is_new_game) {
            bot.new_game();
        }
        // The table may hold a mate that a newly repeated position spoils.
        let before = std::mem::replace(&mut self.repeated, history.repeated());
        if !self.repeated.is_subset(&before) {
            bot.clear_table();
        }
        bot
    }

    fn perft(&self, depth: u32, time: Duration) -> io::Result<()> {
        let deadline = Instant::now() + time;
        let mut total = 0;
        if let Some(History { position, .. }) = &self.history {
            for legal in position.legal_moves() {
                let Some(count) = perft_by(deadline, &position.play(legal), depth - 1) else {
                    return self.output.say(format!("info string perft gave up after {time:?}"));
                };
                total += count;
                self.output.say(format!("{}: {count}", position.uci(legal)))?;
            }
        }
        self.output.say(format!("Nodes searched: {total}"))
    }

    /// The opponent has played the move that was guessed. A search with no limits answers at once.
    fn ponderhit(&mut self) -> io::Result<()> {
        match self.running.as_ref().and_then(|running| running.on_ponderhit) {
            Some(deadline) => self.signals.release(deadline),
            None => self.stop()?,
        }
        Ok(())
    }

    fn stop(&mut self) -> io::Result<()> {
        self.signals.stop();
        self.finish()
    }

    /// Waits for the running search, so that piped commands all get their answers. An endless one is stopped at
    /// once, and any other when its patience runs out.
    fn finish(&mut self) -> io::Result<()> {
        let Some(Running { thread, patience, .. }) = self.running.take() else { return Ok(()) };
        self.signals.cut_off_at(Instant::now() + patience);
        if self.signals.is_held() {
            self.signals.stop();
            self.signals.release(None);
        }
        let (bot, result) = thread.join().map_err(|_| io::Error::other("the search failed"))?;
        self.bot = Some(bot);
        result
    }
}

/// `None` if the count is not done by `deadline`.
fn perft_by(deadline: Instant, position: &Position, depth: u32) -> Option<u64> {
    if depth <= 3 {
        return (Instant::now() < deadline).then(|| position.perft(depth));
    }
    position.legal_moves().map(|legal| perft_by(deadline, &position.play(legal), depth - 1)).sum()
}
