//! `minimaxd health`: a probe for an image that holds nothing else to probe with.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use super::Outcome;

const PATIENCE: Duration = Duration::from_secs(2);

pub(super) fn run(mut address: SocketAddr) -> Outcome {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let status =
        status_line(address).map_err(|error| format!("no answer from {address}: {error}"))?;
    if status.split(' ').nth(1) != Some("200") {
        return Err(format!("{address} answered {:?}", status.trim()).into());
    }
    println!("ok");
    Ok(())
}

fn status_line(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(
        format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line).map(|_| line)
}
