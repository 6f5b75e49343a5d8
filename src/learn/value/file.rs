//! The file of a value network: a line with its format's number, a line of JSON that describes it, its
//! weights as 16-bit integers in the shared format, and a 64-bit hash of all that.

use super::network::{About, Network};
use super::survey::MAX_INPUTS;
use crate::learn::layers::Layers;
use crate::search::general::MAX_SIDES;
use crate::search::hash_of;

const NAME: &str = "minimaxd network ";
const FORMAT: &str = "1";
const MAX_WIDTH: usize = 16;
const DAMAGED: &str = "it is damaged";

fn checksum(bytes: &[u8]) -> [u8; 8] {
    hash_of(0, bytes.iter().copied()).to_le_bytes()
}

fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}

impl Network {
    /// This network as its file holds it.
    pub fn rounded(&self) -> Self {
        let mut rounded = self.clone();
        rounded.layers.round();
        rounded
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let about = serde_json::json!(self.about);
        let mut bytes = format!("{NAME}{FORMAT}\n{about}\n").into_bytes();
        bytes.extend(self.layers.file());
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// The error says why `bytes` are no network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let named = bytes.strip_prefix(NAME.as_bytes()).ok_or("it is not a network file")?;
        let (format, rest) = split_line(named).ok_or(DAMAGED)?;
        if format != FORMAT.as_bytes() {
            let number = str::from_utf8(format).ok().and_then(|it| it.parse::<u32>().ok());
            let number = number.ok_or(DAMAGED)?;
            return Err(format!("it has format {number}, and this release reads format {FORMAT}"));
        }
        let is_whole = bytes.split_last_chunk().is_some_and(|(body, hash)| checksum(body) == *hash);
        is_whole.then(|| Self::read(rest)).flatten().ok_or_else(|| DAMAGED.to_owned())
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let (about, file) = split_line(bytes.split_last_chunk::<8>()?.0)?;
        let mut about: About = serde_json::from_slice(about).ok()?;
        let inputs = about.inputs.number_inputs();
        let is_in_bounds = inputs <= MAX_INPUTS
            && (1..=MAX_WIDTH).contains(&about.width)
            && (1..=MAX_SIDES).contains(&about.outputs.sides);
        let layers = is_in_bounds.then(|| Layers::zeroed(inputs, about.width))?.read(file)?;
        Some(Self { about, layers })
    }
}
