//! The bitboards and the playouts' board, against the rules written plainly.

use std::collections::{BTreeSet, HashSet};

use super::{empty, random_move};
use crate::games::go::playout::Chains;
use crate::games::go::points::{LARGE, Points, SMALL};
use crate::search::random::Random;
use crate::search::{Game, Side};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Plain(Vec<Option<Side>>);

impl Plain {
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let size = self.0.len().isqrt();
        let (row, column) = (cell / size, cell % size);
        let before = [(row > 0).then(|| cell - size), (column > 0).then(|| cell - 1)];
        let after =
            [(row < size - 1).then_some(cell + size), (column < size - 1).then_some(cell + 1)];
        before.into_iter().chain(after).flatten()
    }

    /// The cells joined to `start` that hold the same, and what stands round them.
    fn region(&self, start: usize) -> (BTreeSet<usize>, HashSet<Option<Side>>) {
        let (mut inside, mut around, mut pending) = (BTreeSet::new(), HashSet::new(), vec![start]);
        while let Some(cell) = pending.pop() {
            if self.0[cell] != self.0[start] {
                around.insert(self.0[cell]);
            } else if inside.insert(cell) {
                pending.extend(self.neighbours(cell));
            }
        }
        (inside, around)
    }

    fn place(&self, side: Side, cell: usize) -> Option<Self> {
        let mut after = self.clone();
        if after.0[cell].replace(side).is_some() {
            return None;
        }
        for enemy in self.neighbours(cell).filter(|&it| self.0[it] == Some(!side)) {
            let (chain, around) = after.region(enemy);
            if !around.contains(&None) {
                chain.into_iter().for_each(|stone| after.0[stone] = None);
            }
        }
        after.region(cell).1.contains(&None).then_some(after)
    }

    fn area(&self, side: Side) -> u32 {
        let is_owned = |&cell: &usize| match self.0[cell] {
            Some(owner) => owner == side,
            None => self.region(cell).1 == HashSet::from([Some(side)]),
        };
        (0..self.0.len()).filter(is_owned).count() as u32
    }
}

/// Plays a random game, checking every `stride`th position. It gives the bans that simple ko would miss.
fn check_game<const W: usize>(size: usize, seed: u64, stride: usize) -> u32 {
    let (mut position, mut random) = (empty::<W>(size, 0.0), Random::new(seed));
    let (mut chains, mut seen, mut superkos) = (Chains::new(&position), HashSet::new(), 0);
    for ply in 0..20 + 2 * size * size {
        let plain = Plain(position.stones.grid().cells);
        seen.insert(plain.clone());
        let chosen = random_move(&position, &mut random);
        let next = position.play(chosen);
        if ply % stride == 0 {
            let legal = position.legal_points();
            for (cell, point) in position.stones.board.iter().enumerate() {
                let after = plain.place(position.mover, cell);
                let is_new = after.as_ref().is_some_and(|after| !seen.contains(after));
                assert_eq!(legal.has(point), is_new, "size {size}, seed {seed}, ply {ply}");
                let obeys_simple_ko = after.is_some() && position.ko != Some(point);
                assert_eq!(plain.0[cell].is_none() && chains.is_legal(point), obeys_simple_ko);
                superkos += u32::from(obeys_simple_ko && !is_new);
                assert!(point != chosen || after == Some(Plain(next.stones.grid().cells)));
            }
            assert_eq!(
                position.stones.areas().map(Points::len),
                Side::BOTH.map(|it| plain.area(it))
            );
        }
        if next.final_value().is_some() {
            break;
        }
        position = next;
        chains.play(chosen);
        assert_eq!(chains.stones, position.stones);
        for chain in position.stones.sides.into_iter().flat_map(Points::parts) {
            let (kept, liberties) =
                (chains.chain(chain.first().unwrap()), position.stones.liberties(chain));
            assert_eq!(
                (kept.stones, kept.liberties, kept.liberty_count),
                (chain, liberties, liberties.len())
            );
        }
    }
    superkos
}

#[test]
fn moves_captures_and_areas_agree_with_plain_rules() {
    let superkos: u32 =
        (0..150).map(|seed| check_game::<SMALL>(2 + seed as usize % 3, seed, 1)).sum();
    assert!(superkos > 50, "only {superkos} moves were banned by superko");
    check_game::<SMALL>(9, 1, 7);
    check_game::<LARGE>(10, 2, 31);
    check_game::<LARGE>(19, 3, 350);
}
