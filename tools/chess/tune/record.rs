//! Games as the tuner stores them, so that a run can stop and carry on.
//!
//! A round's file is a version byte, and then two little-endian 16-bit numbers for each ply: the move's
//! index and the mover's score. A game ends with [`END`] and the score of its last position.

use std::{fs, io, path::Path};

const FORMAT: u8 = 1;
/// In place of a move.
pub const END: u16 = u16::MAX;
/// In place of the score of a random move.
pub const UNSEARCHED: i16 = i16::MIN;

#[derive(Clone, Copy)]
pub struct Ply {
    pub index: u16,
    pub score: i16,
}

pub fn write(path: &Path, plies: &[Ply]) -> io::Result<()> {
    let numbers = plies.iter().flat_map(|ply| [ply.index.to_le_bytes(), ply.score.to_le_bytes()]);
    replace(path, &[FORMAT].into_iter().chain(numbers.flatten()).collect::<Vec<_>>())
}

pub fn read(path: &Path) -> io::Result<Vec<Ply>> {
    let file = fs::read(path)?;
    let Some((plies, [])) = file.strip_prefix(&[FORMAT]).map(<[u8]>::as_chunks) else {
        return Err(io::Error::other(format!("{} holds no games", path.display())));
    };
    let ply = |&[a, b, c, d]: &[u8; 4]| Ply {
        index: u16::from_le_bytes([a, b]),
        score: i16::from_le_bytes([c, d]),
    };
    Ok(plies.iter().map(ply).collect())
}

/// Writes a file whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path.with_extension("part"), bytes)?;
    fs::rename(path.with_extension("part"), path)
}
