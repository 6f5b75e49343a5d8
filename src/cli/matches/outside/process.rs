//! A program that is spoken to in lines, and cannot hold a match up whatever it does.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::matches::Failure;

/// A longer line is read in pieces.
const MAX_LINE_BYTES: u64 = 4 << 20;
/// How often a wait looks for the end of the match.
const POLL: Duration = Duration::from_millis(50);

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line on its standard error, which may tell why it crashed.
    complaint: Arc<Mutex<String>>,
}

/// A process, and how long it has for the move that it is asked.
pub(super) struct Exchange<'a> {
    pub process: &'a mut Process,
    pub asked: Instant,
    pub patience: Duration,
    pub should_stop: &'a dyn Fn() -> bool,
}

fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let count = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (count > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Otherwise Ctrl-C would reach it too, and look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(16);
        let complaint = Arc::<Mutex<String>>::default();
        let process = Self { child, input, output, complaint: complaint.clone() };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|it| stdin.write_all(it.as_bytes())))?;
        thread::Builder::new().spawn(move || lines(stdout).try_for_each(|line| read.send(line)))?;
        thread::Builder::new().spawn(move || {
            for line in lines(stderr).filter(|line| !line.is_empty()) {
                complaint.lock().into_iter().for_each(|mut last| last.clone_from(&line));
            }
        })?;
        Ok(process)
    }

    /// The CPU time of it and its children so far, where the system tells that.
    pub fn cpu_time(&self) -> Option<Duration> {
        const TICK: Duration = Duration::from_millis(10);
        let group = self.child.id().to_string();
        let ticks = |entry: std::fs::DirEntry| {
            entry.file_name().to_str()?.parse::<u32>().ok()?;
            let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
            let times = fields.get(11..15).filter(|_| fields[2] == group)?;
            Some(times.iter().flat_map(|it| it.parse::<u32>()).sum::<u32>())
        };
        let all = std::fs::read_dir("/proc").ok()?.flatten().filter_map(ticks);
        all.reduce(u32::saturating_add).map(|ticks| TICK * ticks)
    }

    fn crash(&mut self) -> Failure {
        // Its status and last words may come a little after the end of its output.
        thread::sleep(POLL);
        let mut what = match self.child.try_wait() {
            Ok(Some(status)) => format!("crashed ({status})"),
            _ => "closed its output".to_owned(),
        };
        if let Some(said) = self.complaint.lock().ok().filter(|said| !said.is_empty()) {
            what += &format!(", saying {}", excerpt(&said));
        }
        Failure::Forfeit(what)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A wrapper's children would otherwise outlive it.
        #[cfg(unix)]
        let _already_gone = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.child.id().cast_signed()),
            nix::sys::signal::Signal::SIGKILL,
        );
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Exchange<'_> {
    /// A program that has gone is noticed when its answer is awaited.
    pub fn tell(&self, line: impl std::fmt::Display) {
        let _gone = self.process.input.send(format!("{line}\n"));
    }

    /// What `read` makes of the first line that it knows.
    pub fn answer<T>(&mut self, mut read: impl FnMut(&str) -> Option<T>) -> Result<T, Failure> {
        while self.asked.elapsed() < self.patience && !(self.should_stop)() {
            match self.process.output.recv_timeout(POLL) {
                Ok(line) => {
                    if let Some(answer) = read(&line) {
                        return Ok(answer);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.process.crash()),
            }
        }
        Err(Failure::Forfeit(format!("hung: it gave no answer in {} s", self.patience.as_secs())))
    }
}

/// A forfeit for an answer that is no move.
pub(super) fn unexpected(line: &str) -> Failure {
    Failure::Forfeit(format!("answered {}", excerpt(line)))
}

fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(200).collect::<String>())
}
