//! Games of the engine against itself, with a chance of winning for each position.

use minimaxd::internals::gomoku::{LOGIT, Position};
use minimaxd::internals::learn::Random;
use minimaxd::search::score::MAX_ESTIMATE;
use minimaxd::search::{Game, Limits, Options, Score, Searchable, Searcher, auto};

use crate::fit::logistic;
use crate::record::{Ply, SIDE, SURE, UNKNOWN};

/// A longer game is left undecided.
const MAX_STONES: usize = 110;
/// An opening is played only if a search of so many nodes finds it nearly level.
const OPENING_NODES: u64 = 400;
const OPENING_LEAD: Score = 3 * LOGIT / 2;
/// TD(λ): the share of a position's chance that comes from the next position, and not its own search.
const LAMBDA: f32 = 0.7;
/// One position in so many gets a side line. A search must judge bad moves too, and games have few.
const SIDE_LINE_ODDS: usize = 2;

fn chance(score: Score) -> f32 {
    logistic(score as f32 / LOGIT as f32)
}

/// The best move of an unfinished game, and its score.
pub fn search(searcher: &mut Searcher, position: &Position, nodes: u64) -> (u16, Score) {
    let report = auto(searcher, position, Limits::default().nodes(nodes), Options::default());
    (report.lines[0].first, report.lines[0].score)
}

/// Two to seven stones near each other, anywhere on the board.
pub fn opening(searcher: &mut Searcher, empty: &Position, random: &mut Random) -> Vec<u16> {
    let side = usize::from(SIDE);
    loop {
        let span = 4 + random.below(5);
        let corner = side * random.below(side - span + 1) + random.below(side - span + 1);
        let mut moves = Vec::new();
        for _ in 0..2 + random.below(6) {
            let cell = (corner + side * random.below(span) + random.below(span)) as u16;
            if !moves.contains(&cell) {
                moves.push(cell);
            }
        }
        let position = moves.iter().fold(*empty, |position, &cell| position.play(cell));
        if search(searcher, &position, OPENING_NODES).1.abs() <= OPENING_LEAD {
            return moves;
        }
    }
}

/// Plays on from `opening` until `think` sees the end, and gives the record.
pub fn game(
    empty: &Position,
    opening: &[u16],
    random: &mut Random,
    mut think: impl FnMut(&Position) -> (u16, Score),
) -> Vec<Ply> {
    let mut position = *empty;
    let mut plies = Vec::new();
    let mut main_line = Vec::new();
    let mut next = opening[0];
    for stones in 0..MAX_STONES {
        position = position.play(next);
        let ply = Ply { stones: stones as u16, played: next, best: UNKNOWN, chance: UNKNOWN };
        plies.push(ply);
        if let Some(&cell) = opening.get(stones + 1) {
            next = cell;
            continue;
        }
        // A forced move needs no search: its position is worth what the next one is.
        let forced = position.candidates().next().filter(|_| position.is_forced());
        let forced = forced.filter(|_| position.bounds().lower < position.bounds().upper);
        let score;
        (next, score) = forced.map_or_else(
            || {
                let (best, score) = think(&position);
                (best, Some(score))
            },
            |(block, _)| (block, None),
        );
        main_line.push((plies.len() - 1, next, score.map(chance)));
        if score.is_some_and(|score| score.abs() > MAX_ESTIMATE) {
            break;
        }
        if score.is_some() && random.below(SIDE_LINE_ODDS) == 0 {
            plies.extend(side_line(&position, ply.stones + 1, random, &mut think));
        }
    }
    let mut later: Option<f32> = None;
    for (index, best, own) in main_line.into_iter().rev() {
        let inherited = later.map(|later| 1.0 - later);
        let blend = own.zip(inherited).map(|(own, later)| own + LAMBDA * (later - own));
        later = blend.or(own).or(inherited);
        // A proof is better than any blend.
        later = own.filter(|own| [0.0, 1.0].contains(own)).or(later);
        plies[index].best = best;
        plies[index].chance = later.map_or(UNKNOWN, |chance| (chance * SURE) as u16);
    }
    plies
}

/// A few moves such as a search tries, and what it makes of the position after them.
fn side_line(
    position: &Position,
    stones: u16,
    random: &mut Random,
    think: &mut impl FnMut(&Position) -> (u16, Score),
) -> Vec<Ply> {
    let mut position = *position;
    let mut plies = Vec::new();
    let length = 1 + random.below(4);
    while plies.len() < length || position.is_forced() {
        let mut moves: Vec<_> = position.shortlist().into_iter().flatten().collect();
        moves.sort_by_key(|&(_, priority)| -priority);
        let among = 1 + random.below(moves.len().max(1));
        let Some(&(played, _)) = moves.get(random.below(among)) else { return Vec::new() };
        let stones = stones + plies.len() as u16;
        plies.push(Ply { stones, played, best: UNKNOWN, chance: UNKNOWN });
        position = position.play(played);
        if position.bounds().lower == position.bounds().upper {
            return Vec::new();
        }
    }
    if let Some(last) = plies.last_mut() {
        let (best, score) = think(&position);
        (last.best, last.chance) = (best, (chance(score) * SURE) as u16);
    }
    plies
}
