//! The Universal Chess Interface, by which chess GUIs and match runners drive an engine.

mod command;
#[cfg(test)]
mod tests;
mod thinking;

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use self::command::{Command, Go, History, OPTIONS, Settings};
use self::thinking::Thought;
use crate::search::{Game, Searcher};

/// About how much of the table a node fills, since only some are stored.
const BYTES_PER_NODE: u64 = 6;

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
        match Command::read(&String::from_utf8_lossy(&line?)) {
            Ok(Command::Quit) => return engine.stop(),
            Ok(command) => engine.obey(command)?,
            Err(why) => engine.output.say(format!("info string {why}"))?,
        }
    }
    engine.finish()
}

struct Running {
    thread: JoinHandle<(Searcher, io::Result<()>)>,
    ends_by_itself: bool,
}

struct Engine {
    output: Output,
    settings: Settings,
    /// `None` after a position that was refused, so that no move is given for the wrong one.
    history: Option<History>,
    /// Kept from move to move, since much of the last search holds for the next.
    searcher: Option<Searcher>,
    running: Option<Running>,
    should_stop: Arc<AtomicBool>,
}

impl Engine {
    fn new(output: Output) -> Self {
        Self {
            output,
            settings: Settings::default(),
            history: Some(History::default()),
            searcher: None,
            running: None,
            should_stop: Arc::default(),
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Identify => self.identify(),
            Command::IsReady => self.output.say("readyok"),
            Command::Set(option, value) => {
                self.finish()?;
                *(option.setting)(&mut self.settings) = value;
                self.searcher = None;
                Ok(())
            }
            Command::NewGame => self.finish().map(|()| self.searcher = None),
            Command::Position(history) => {
                self.history = history.as_deref().ok().cloned();
                history.map_or_else(|why| self.output.say(format!("info string {why}")), |_| Ok(()))
            }
            Command::Go(go) => self.finish().and_then(|()| self.go(go)),
            Command::Perft(depth) => self.finish().and_then(|()| self.perft(depth)),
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

    fn go(&mut self, go: Go) -> io::Result<()> {
        let Some(history) = self.history.clone() else {
            self.output.say("info string the last position was refused; send another")?;
            return self.output.say("bestmove 0000");
        };
        let mut searcher = self.searcher_for(&history);
        self.should_stop.store(false, Ordering::Relaxed);
        let ends_by_itself = !go.infinite;
        let thought = Thought {
            history,
            go,
            started: Instant::now(),
            settings: self.settings,
            output: self.output.clone(),
            should_stop: Arc::clone(&self.should_stop),
        };
        let thread = std::thread::spawn(move || {
            let result = thought.run(&mut searcher);
            (searcher, result)
        });
        self.running = Some(Running { thread, ends_by_itself });
        Ok(())
    }

    /// The last searcher, unless its table is full of old positions, or may hold a mate that a draw by
    /// repetition now spoils.
    fn searcher_for(&mut self, history: &History) -> Searcher {
        let table_bytes = self.settings.hash_megabytes << 20;
        let has_room = |searcher: &Searcher| searcher.total_nodes() < table_bytes / BYTES_PER_NODE;
        self.searcher
            .take()
            .filter(|kept| has_room(kept) && !history.has_repeated())
            .unwrap_or_else(|| {
                let should_stop = Arc::clone(&self.should_stop);
                let table_bytes = table_bytes.try_into().unwrap_or(isize::MAX as usize);
                Searcher::cancellable(table_bytes, move || should_stop.load(Ordering::Relaxed))
                    .keeping_table()
            })
    }

    fn perft(&self, depth: u32) -> io::Result<()> {
        let mut total = 0;
        if let Some(History { position, .. }) = &self.history {
            for legal in position.legal_moves() {
                let count = position.play(legal).perft(depth - 1);
                total += count;
                self.output.say(format!("{}: {count}", position.uci(legal)))?;
            }
        }
        self.output.say(format!("Nodes searched: {total}"))
    }

    fn stop(&mut self) -> io::Result<()> {
        self.should_stop.store(true, Ordering::Relaxed);
        self.finish()
    }

    /// Waits for the running search, so that piped commands all get their answers. An endless one is stopped.
    fn finish(&mut self) -> io::Result<()> {
        let Some(Running { thread, ends_by_itself }) = self.running.take() else { return Ok(()) };
        self.should_stop.fetch_or(!ends_by_itself, Ordering::Relaxed);
        thread.thread().unpark();
        let (searcher, result) =
            thread.join().map_err(|_| io::Error::other("the search failed"))?;
        self.searcher = Some(searcher);
        result
    }
}
