//! The real program as a server on loopback, and a bare client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_minimaxd"))
}

pub struct Server {
    pub child: Child,
    pub log: BufReader<ChildStderr>,
    pub address: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::run(program().args(flags).env("MINIMAXD_LISTEN", "127.0.0.1:0"))
    }

    pub fn run(command: &mut Command) -> Self {
        let mut child =
            command.env("MINIMAXD_LOG_FORMAT", "json").stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap());
        let line =
            (&mut log).lines().map(Result::unwrap).find(|line| line.contains("listening on"));
        let message = &line.unwrap().parse::<Value>().unwrap()["fields"]["message"];
        let address = message.as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        Self { child, log, address }
    }

    pub fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    pub fn send(&self, (request, body): (&str, &str)) -> TcpStream {
        self.open(&format!("{request} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer hush\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    pub fn ask(&self, request: &str, body: &str) -> String {
        reply(self.send((request, body)))
    }

    /// Starts a session, and gives its path.
    pub fn start_session(&self, body: &str) -> String {
        let created = self.ask("POST /v1/sessions", body);
        created.split("location: ").nth(1).expect(&created).lines().next().unwrap().to_owned()
    }

    /// Waits until the metric `minimaxd_{name}` is as `wanted`.
    pub fn wait_for(&self, name: &str, wanted: impl Fn(u64) -> bool) {
        for _ in 0..3000 {
            let metrics = self.ask("GET /metrics", "");
            let value =
                metrics.lines().find_map(|line| line.strip_prefix(&format!("minimaxd_{name} ")));
            if wanted(value.unwrap().parse().unwrap()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("{name} was never as wanted");
    }

    pub fn wait_for_busy_workers(&self, count: u64) {
        self.wait_for("workers_busy", |busy| busy == count);
    }

    pub fn wait_for_log(&mut self, words: &str) {
        assert!((&mut self.log).lines().any(|line| line.unwrap().contains(words)));
    }

    pub fn terminate(&self) {
        let signal = format!("kill -TERM {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _already_gone = (self.child.kill(), self.child.wait());
    }
}

pub fn reply(mut stream: impl Read) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}
