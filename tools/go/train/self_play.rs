//! Games of the search against itself, and the lessons in them.

use bytemuck::{Pod, Zeroable};
use minimaxd::internals::go::{Active, Board, Network, WORDS};
use minimaxd::internals::learn::Random;
use minimaxd::search::Searcher;

/// A search has 8 × 11² playouts.
const DEPTH: u32 = 11;
/// A part's games. Those on 13×13 teach how to use a large board, at several times the cost.
pub const SIZES: [u8; 5] = [9, 9, 9, 9, 13];
/// A game ends once this share of the board's points has been played.
const LENGTH: f32 = 0.7;
/// The komi moves to keep the mean result within this. A search says little where it is far beyond.
const LEVEL: f64 = 0.25;
const DECIDED: f64 = 0.75;
/// The moves that are kept of a search.
const CHOICES: usize = 12;
/// Below 1, as RAVE gives nearly all its visits to a few moves.
const VISITS_POWER: f32 = 0.75;

/// One move of a game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Turn {
    /// The board's, at a game's first move. Otherwise 0.
    size: u16,
    played: u16,
    /// The most visited moves, with their visits.
    choices: [[u16; 2]; CHOICES],
}

/// The inputs of each move of a position, with the share that it should get.
pub type Lesson = Vec<(Active, f32)>;

/// Plays a game of each of the [`SIZES`].
pub fn play_part(network: &Network, random: &mut Random) -> Vec<Turn> {
    let play = |size| match size {
        9 => play_game::<{ WORDS[0] }>(size, network, random),
        _ => play_game::<{ WORDS[1] }>(size, network, random),
    };
    SIZES.into_iter().flat_map(play).collect()
}

fn play_game<const W: usize>(size: u8, network: &Network, random: &mut Random) -> Vec<Turn> {
    let mut searcher = Searcher::new(64 << 20);
    let mut board = Board::<W>::new(size.into());
    let mut turns = Vec::new();
    for ply in 0..(LENGTH * f32::from(size).powi(2)) as usize {
        let seed = random.below(1 << 30) as u64;
        let (mean, moves) = board.search(&mut searcher, network, (DEPTH, seed));
        // The first moves are drawn from the best few, so that the games differ.
        let among = if ply < size.into() { 3 } else { 1 };
        let Some(&(played, _)) = moves.get(random.below(among)) else { break };
        let mut turn =
            Turn { size: if ply == 0 { size.into() } else { 0 }, played, ..Turn::zeroed() };
        for (choice, (point, visits)) in turn.choices.iter_mut().zip(moves) {
            *choice = [point, if mean.abs() < DECIDED { visits as u16 } else { 0 }];
        }
        turns.push(turn);
        if mean.abs() > LEVEL {
            board.handicap_mover((mean * f64::from(size) / 2.0).round());
        }
        board.play(played);
    }
    turns
}

/// The lessons of those turns of a `game` that are `wanted`.
fn lessons<const W: usize>(game: &[Turn], wanted: &mut impl FnMut() -> bool) -> Vec<Lesson> {
    let mut board = Board::<W>::new(game[0].size.into());
    let mut lessons = Vec::new();
    for turn in game {
        let weight = |&[_, visits]: &[u16; 2]| f32::from(visits).powf(VISITS_POWER);
        let total: f32 = turn.choices.iter().map(weight).sum();
        let share =
            |point| turn.choices.iter().find(|it| it[0] == point).map_or(0.0, weight) / total;
        if total > 0.0 && wanted() {
            lessons.push(board.moves().into_iter().map(|(at, it)| (it, share(at))).collect());
        }
        board.play(turn.played);
    }
    lessons
}

/// The lessons of some games, each with this `chance`.
pub fn some_lessons(turns: &[Turn], chance: f32, random: &mut Random) -> Vec<Lesson> {
    let wanted = &mut || random.fraction() < chance;
    let of_game = |game: &[Turn]| match game[0].size {
        9 => lessons::<{ WORDS[0] }>(game, wanted),
        _ => lessons::<{ WORDS[1] }>(game, wanted),
    };
    turns.chunk_by(|_, next| next.size == 0).flat_map(of_game).collect()
}
