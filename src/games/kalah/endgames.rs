//! The endgame database: for each way to lay out a few seeds, how many more of them the mover gets.
//!
//! A layer has all the positions with one number of seeds in play. Any move that stores a seed leads to an
//! earlier layer. The rest are quiet: they only move seeds along the mover's row, which lowers that row's
//! rank. So rows taken in order of rank need no second pass.

use std::collections::HashMap;
use std::sync::atomic::AtomicI8;
use std::sync::atomic::Ordering::Relaxed;

use super::position::{Position, Rules, Sowing};
use super::row::Row;
use crate::search::hash_of;

const MAX_PITS: usize = 8;
const LAYERS: usize = 32;
/// Below any value, even once a child's is added.
const NO_MOVE: i16 = -1000;

/// `ROWS[k][n]` counts the ways to put `n` seeds in `k` pits.
static ROWS: [[u32; LAYERS]; MAX_PITS + 1] = {
    let mut rows = [[0; _]; _];
    let mut cell = LAYERS;
    rows[0][0] = 1;
    while cell < (MAX_PITS + 1) * LAYERS {
        let (pits, seeds) = (cell / LAYERS, cell % LAYERS);
        rows[pits][seeds] =
            rows[pits - 1][seeds] + if seeds > 0 { rows[pits][seeds - 1] } else { 0 };
        cell += 1;
    }
    rows
};

/// `STARTS[k][n][m]` is the first index for `k` pits a side and `n` seeds, of which the mover has `m`.
static STARTS: [[[u32; LAYERS]; LAYERS]; MAX_PITS + 1] = {
    let mut starts = [[[0; _]; _]; _];
    let mut pits = 1;
    while pits <= MAX_PITS {
        let mut next = 0_u32;
        let mut seeds = 0;
        let mut mine = 0;
        while seeds < LAYERS {
            starts[pits][seeds][mine] = next;
            next = next.saturating_add(ROWS[pits][mine].saturating_mul(ROWS[pits][seeds - mine]));
            (seeds, mine) = if mine == seeds { (seeds + 1, 0) } else { (seeds, mine + 1) };
        }
        pits += 1;
    }
    starts
};

/// The place of a row among those with as many seeds, by the combinatorial number system. It is the
/// mover's part of an index.
#[inline(always)]
fn rank(rules: Rules, row: Row) -> usize {
    // The rows that come first have fewer seeds up to some pit.
    let term = |(rows, total): (&[u32; LAYERS], u8)| match total {
        0 => 0,
        _ => rows[usize::from(total - 1) % LAYERS] as usize,
    };
    ROWS[2..].iter().zip(row.running_totals()).take(usize::from(rules.pits) - 1).map(term).sum()
}

/// The other side's part of an index, where the mover has `seeds`.
#[inline(always)]
fn offset(rules: Rules, theirs: Row, seeds: u8) -> usize {
    let [pits, all, mine] = [rules.pits, seeds + theirs.total(), seeds].map(usize::from);
    STARTS[pits][all][mine] as usize + rank(rules, theirs) * ROWS[pits][mine] as usize
}

pub(super) fn id(position: &Position) -> u64 {
    let Rules { pits, empty_capture, seeds: _ } = position.rules;
    hash_of(0, "kalah".bytes().chain([pits, empty_capture.into()]))
}

pub(super) fn len(position: &Position, layers: usize) -> usize {
    let end = STARTS[usize::from(position.rules.pits)].get(layers).map(|starts| starts[0]);
    end.filter(|&end| end < u32::MAX).map_or(usize::MAX, |end| end as usize)
}

#[inline(always)]
pub(super) fn index(position: &Position, layers: usize) -> Option<usize> {
    let Position { mine, theirs, rules, .. } = *position;
    if position.seeds_in_play() as usize >= layers {
        return None;
    }
    Some(rank(rules, mine) + offset(rules, theirs, mine.total()))
}

pub(super) fn build(
    position: &Position,
    layer: usize,
    values: &[AtomicI8],
    go_on: &mut dyn FnMut() -> bool,
) {
    let seeds = layer as u8;
    for fewer in 0..=seeds / 2 {
        let mut first = Block::new(position, values, fewer, seeds - fewer);
        let mut second = Block::new(position, values, seeds - fewer, fewer);
        // Quiet moves go to and fro between these two blocks, and nowhere else.
        for mine in first.theirs.clone() {
            if !go_on() {
                return;
            }
            second.value(mine, false);
        }
        let quiet_moves = second.quiet_moves(&first.theirs);
        for &mine in &second.theirs {
            if !go_on() {
                return;
            }
            first.value(mine, true);
            second.answer(mine, &quiet_moves, &first.best);
        }
    }
}

/// Every row of `pits` pits that holds `seeds`, in order of rank.
fn rows(pits: u8, seeds: u8) -> Vec<Row> {
    let Some(last) = pits.checked_sub(1) else { return vec![Row::EMPTY; usize::from(seeds == 0)] };
    let ending_in = |before| {
        rows(last, before).into_iter().map(move |mut row| {
            row.sow(last, 1, seeds - before);
            row
        })
    };
    (0..=seeds).flat_map(ending_in).collect()
}

/// What a move does to the other side's row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Effect {
    spilt: Row,
    exposed_pit: Option<u8>,
    gives_extra_turn: bool,
}

/// A quiet move, between the rows of two ranks.
struct QuietMove {
    from: u32,
    to: u32,
    /// It is quiet only where these pits of the other side are empty: none, or the one that it exposes.
    needs_empty: u8,
}

/// The positions in which each side has a given number of seeds.
struct Block<'a> {
    start: Position,
    values: &'a [AtomicI8],
    seeds: [u8; 2],
    theirs: Vec<Row>,
    offsets: Vec<u32>,
    /// For each of `theirs` after an effect: its part of the child's index, and the seeds exposed.
    children: HashMap<Effect, Vec<(u32, u8)>>,
    /// The values of the last row valued, against each of `theirs`.
    best: Vec<i16>,
}

impl<'a> Block<'a> {
    fn new(position: &Position, values: &'a [AtomicI8], mine: u8, theirs: u8) -> Self {
        let rows = rows(position.rules.pits, theirs);
        Self {
            start: Position { theirs: Row::EMPTY, my_store: 0, their_store: 0, ..*position },
            values,
            seeds: [mine, theirs],
            offsets: rows.iter().map(|&row| offset(position.rules, row, mine) as u32).collect(),
            best: vec![0; rows.len()],
            theirs: rows,
            children: HashMap::new(),
        }
    }

    fn sowings(&self, mine: Row) -> impl Iterator<Item = Sowing> + use<> {
        let position = Position { mine, ..self.start };
        (0..position.rules.pits)
            .filter(move |&pit| mine.seeds(pit) > 0)
            .map(move |pit| position.spread(pit))
    }

    fn is_over(&self) -> bool {
        self.seeds.contains(&0)
    }

    /// Values `mine` against every row of the other side, by all its moves or by those that are not quiet.
    fn value(&mut self, mine: Row, with_quiet: bool) {
        if self.is_over() {
            self.best.fill(i16::from(self.seeds[0]) - i16::from(self.seeds[1]));
        } else {
            self.best.fill(i8::MIN.into());
            self.sowings(mine).for_each(|sowing| self.try_move(&sowing, with_quiet));
        }
        let values = &self.values[rank(self.start.rules, mine)..];
        for (&offset, &best) in self.offsets.iter().zip(&self.best) {
            values[offset as usize].store(best as i8, Relaxed);
        }
    }

    /// Improves `best` by one move.
    fn try_move(&mut self, sowing: &Sowing, with_quiet: bool) {
        let Position { mine, theirs: spilt, my_store: stored, rules, .. } = sowing.board;
        let exposed_pit = sowing.exposed_pit();
        let gives_extra_turn = sowing.gives_extra_turn();
        if stored == 0 && exposed_pit.is_none() && !with_quiet {
            return;
        }
        let child = |row: &Row| {
            let mut row = row.plus(spilt);
            let exposed = exposed_pit.map_or(0, |pit| row.take(pit));
            let part =
                if gives_extra_turn { offset(rules, row, mine.total()) } else { rank(rules, row) };
            (part as u32, exposed)
        };
        let effect = Effect { spilt, exposed_pit, gives_extra_turn };
        let children =
            self.children.entry(effect).or_insert_with(|| self.theirs.iter().map(child).collect());
        let bests = self.best.iter_mut().zip(&*children);
        if gives_extra_turn {
            let values = &self.values[rank(rules, mine)..];
            for (best, &(offset, _)) in bests {
                *best = (*best)
                    .max(i16::from(stored) + i16::from(values[offset as usize].load(Relaxed)));
            }
            return;
        }
        // By the seeds exposed: the sower's part of the child's index, and its gain.
        let mut outcomes = [(0, NO_MOVE); LAYERS];
        let seeds = self.seeds[1] + spilt.total();
        for exposed in 0..=exposed_pit.map_or(0, |_| seeds) {
            let mut mine = mine;
            let mut gain = stored;
            if exposed_pit.is_some() && rules.captures(exposed) {
                gain += mine.take(sowing.last) + exposed;
            }
            if gain > 0 || with_quiet {
                outcomes[usize::from(exposed)] =
                    (offset(rules, mine, seeds - exposed) as u32, gain.into());
            }
        }
        let values = self.values;
        for (best, &(rank, exposed)) in bests {
            let (offset, gain) = outcomes[usize::from(exposed) % LAYERS];
            *best = (*best).max(gain - i16::from(values[(rank + offset) as usize].load(Relaxed)));
        }
    }

    /// The moves of the mover's `rows` that may be quiet.
    fn quiet_moves(&self, rows: &[Row]) -> Vec<QuietMove> {
        let rules = self.start.rules;
        let place = |row| rank(rules, row) as u32;
        let moves = |&row: &Row| {
            let is_quiet = move |sowing: &Sowing| {
                sowing.board.my_store == 0 && (sowing.exposed_pit().is_none() || !rules.captures(0))
            };
            self.sowings(row).filter(is_quiet).map(move |sowing| QuietMove {
                from: place(row),
                to: place(sowing.board.mine),
                needs_empty: sowing.exposed_pit().map_or(0, |pit| 1 << pit),
            })
        };
        rows.iter().filter(|_| !self.is_over()).flat_map(moves).collect()
    }

    /// Adds the quiet moves of every row that faces `theirs`, whose own values against those rows are `replies`.
    fn answer(&self, theirs: Row, quiet_moves: &[QuietMove], replies: &[i16]) {
        let rules = self.start.rules;
        let seeds = self.seeds[0];
        let occupied =
            (0..rules.pits).fold(0, |pits, pit| pits | u8::from(theirs.seeds(pit) > 0) << pit);
        let values = &self.values[offset(rules, theirs, seeds)..];
        for &QuietMove { from, to, needs_empty } in quiet_moves {
            let value = &values[from as usize];
            let barred = if needs_empty & occupied == 0 { 0 } else { NO_MOVE };
            value.store(
                i16::from(value.load(Relaxed)).max(barred - replies[to as usize]) as i8,
                Relaxed,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Game, Score, Side};

    fn minimax(position: Position, known: &mut HashMap<(Row, Row), Score>) -> Score {
        let lead = position.lead();
        if let Some(&gain) = known.get(&(position.mine, position.theirs)) {
            return lead + gain;
        }
        let mut after = |child: Position| {
            minimax(child, known) * if child.to_move == position.to_move { 1 } else { -1 }
        };
        let best =
            position.legal_moves().map(|pit| after(position.play(pit))).max().unwrap_or(lead);
        known.insert((position.mine, position.theirs), best - lead);
        best
    }

    #[test]
    fn every_position_has_its_own_index_and_its_minimax_value() {
        for (pits, layers) in [(1, 12), (2, 24), (3, 16), (4, 11), (6, 8), (8, 6)] {
            for empty_capture in [false, true] {
                let rules = Rules { pits, seeds: None, empty_capture };
                let mine = Row::EMPTY;
                let theirs = Row::EMPTY;
                let to_move = Side::First;
                let start = Position { mine, theirs, my_store: 0, their_store: 0, to_move, rules };
                let values: Vec<_> = (0..len(&start, layers)).map(|_| AtomicI8::new(99)).collect();
                (0..layers).for_each(|layer| build(&start, layer, &values, &mut || true));
                let all: Vec<_> = (0..layers as u8).flat_map(|seeds| rows(pits, seeds)).collect();
                let mut unseen = vec![true; values.len()];
                let mut known = HashMap::new();
                for (&mine, &theirs) in
                    all.iter().flat_map(|mine| all.iter().map(move |theirs| (mine, theirs)))
                {
                    let position = Position { mine, theirs, ..start };
                    let Some(index) = index(&position, layers) else { continue };
                    assert!(std::mem::take(&mut unseen[index]));
                    let value = Score::from(values[index].load(Relaxed));
                    assert_eq!(value, minimax(position.swept(), &mut known), "{position:?}");
                }
                assert!(!unseen.contains(&true));
            }
        }
    }
}
