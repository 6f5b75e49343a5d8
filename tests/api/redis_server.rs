//! A Redis of a test's own, on loopback. Without the program the test is skipped, except in CI.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use redis::FromRedisValue;

pub struct RedisServer {
    child: Child,
    pub port: u16,
}

impl RedisServer {
    /// `MINIMAXD_TEST_REDIS` names the program, which may be `valkey-server`.
    pub fn start(options: &[&str]) -> Option<Self> {
        let program = std::env::var("MINIMAXD_TEST_REDIS").unwrap_or("redis-server".to_owned());
        let port = free_port();
        let child = Command::new(&program)
            .args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""])
            .args(options)
            .current_dir(env!("CARGO_TARGET_TMPDIR"))
            .stdout(Stdio::null())
            .spawn();
        let Ok(child) = child else {
            assert!(std::env::var_os("CI").is_none(), "{program} is not installed");
            eprintln!("skipped, since {program} is not installed");
            return None;
        };
        let server = Self { child, port };
        let is_up = (0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        assert!(is_up, "{program} did not start");
        Some(server)
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn run<T: FromRedisValue>(&self, words: &[&str]) -> T {
        let mut connection = redis::Client::open(self.url()).unwrap().get_connection().unwrap();
        redis::cmd(words[0]).arg(&words[1..]).query(&mut connection).unwrap()
    }
}

impl Drop for RedisServer {
    fn drop(&mut self) {
        let _already_gone = (self.child.kill(), self.child.wait());
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
