//! Checked against plain counting, and against the m,n,k game, which shares no pattern with this one.

use super::patterns::Power;
use super::position::Position;
use crate::games::grid::DIRECTIONS;
use crate::games::mnk;
use crate::search::random::{Random, below};
use crate::search::score::{is_win, plies_to_end, win_in};
use crate::search::{Game, Limits, Line, Options, Searchable, Searcher, Side, auto};

fn stones(position: &Position) -> impl DoubleEndedIterator<Item = (usize, Side)> {
    (0..position.rules.cells()).filter_map(|cell| Some((cell, position.stone(cell)?)))
}

fn general(position: &Position) -> mnk::position::Position<400> {
    mnk::position::Position::new(position.rules, stones(position), position.to_move(), false)
}

/// The unfinished positions of a random game, in which nobody makes five while there is another move.
fn game(rows: u8, columns: u8, seed: u64) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    std::iter::successors(
        Some(Position::new(rows, columns, seed.is_multiple_of(2))),
        move |position| {
            let fives = |side| position.cells(side, Power::Five);
            let spare = position.empty & !fives(position.to_move());
            let blocks = spare & fives(!position.to_move());
            let cells: Vec<_> =
                if blocks.is_empty() { spare } else { blocks }.into_iter().collect();
            let next = position.play(*cells.get(below(random.bits(), cells.len()))? as u16);
            next.final_value().is_none().then_some(next)
        },
    )
}

fn best<G: Searchable>(position: &G, limits: Limits) -> Line<G::Move> {
    auto(&mut Searcher::new(1 << 20), position, limits, Options::default()).lines.remove(0)
}

/// Whether `side` would have a five through all of `cells`, with stones in them.
fn makes_five(position: &Position, side: Side, cells: [usize; 2]) -> bool {
    let (rules, (row, column)) = (position.rules, position.rules.row_and_column(cells[0]));
    DIRECTIONS.into_iter().any(|(down, across)| {
        let own = |steps: isize| {
            let row = row.checked_add_signed(down * steps).filter(|&it| it < rules.rows.into())?;
            let column = column
                .checked_add_signed(across * steps)
                .filter(|&it| it < rules.columns.into())?;
            let cell = row * usize::from(rules.columns) + column;
            (cells.contains(&cell) || position.stone(cell) == Some(side)).then_some(cell)
        };
        let run = || (0..).map_while(own).chain((1..).map_while(|steps| own(-steps)));
        run().any(|cell| cell == cells[1])
            && (run().count() == 5 || (run().count() > 5 && rules.overline_wins))
    })
}

#[test]
fn fives_and_fours_are_those_that_counting_finds() {
    for (seed, (rows, columns)) in (0..).zip([(9, 9), (9, 9), (5, 20), (20, 6), (20, 20), (12, 12)])
    {
        for position in
            game(rows, columns, seed).step_by(usize::from(rows) * usize::from(columns) / 8)
        {
            for (cell, side) in
                position.empty.into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
            {
                let wins = makes_five(&position, side, [cell, cell]);
                assert_eq!(position.cells(side, Power::Five).contains(cell), wins);
                let others = position.empty.into_iter().filter(|&other| other != cell && !wins);
                let fives =
                    others.filter(|&other| makes_five(&position, side, [cell, other])).count();
                assert_eq!(position.fours(side).contains(cell), fives > 0);
                assert_eq!(position.cells(side, Power::Fork).contains(cell), fives > 1);
            }
        }
    }
}

#[test]
fn a_position_depends_on_neither_the_order_of_its_stones_nor_a_reflection() {
    for seed in 0..4 {
        for played in game(11, 14, seed).step_by(5) {
            let empty = Position::new(11, 14, played.rules.overline_wins);
            let set_up = empty.with(stones(&played).rev(), played.to_move());
            assert_eq!((&set_up.prospects, set_up.key()), (&played.prospects, played.key()));
            assert_eq!(set_up.bounds(), played.bounds());
            let mirrored =
                stones(&played).map(|(cell, side)| (cell / 14 * 14 + 13 - cell % 14, side));
            assert_eq!(empty.with(mirrored, played.to_move()).estimate(), played.estimate());
        }
    }
}

#[test]
fn short_results_are_what_a_search_of_the_general_game_proves() {
    let mut wins_in_five = 0;
    for position in (0..40).flat_map(|seed| game(9, 9, seed).step_by(3)) {
        if let Some(value) = position.verdict {
            let proven = best(&general(&position), Limits::default().nodes(200_000));
            assert_eq!(proven.score, value, "{:?}", stones(&position).collect::<Vec<_>>());
            wins_in_five += usize::from(value == win_in(5));
        }
    }
    assert!(wins_in_five >= 20, "{wins_in_five}");
}

#[test]
fn endings_have_the_values_of_the_general_game() {
    let (mut draws, mut long_wins) = (0, 0);
    let endings =
        (0..60).flat_map(|seed| game(9, 9, seed).filter(|it| it.empties <= 24).step_by(6));
    for position in endings {
        let ours = best(&position, Limits::default());
        assert!(ours.exact);
        assert_eq!(ours.score, best(&general(&position), Limits::default()).score);
        draws += usize::from(ours.score == 0);
        long_wins += usize::from(plies_to_end(ours.score) > Some(4));
    }
    assert!(draws > 0 && long_wins > 0, "{draws} {long_wins}");
}

#[test]
fn the_wins_that_the_general_game_finds_are_found() {
    let mut wins = 0;
    let middles = (0..24).flat_map(|seed| game(13, 13, seed).skip(16).take(30).step_by(6));
    for position in middles.filter(|position| position.verdict.is_none()) {
        if is_win(best(&general(&position), Limits::default().nodes(3_000)).score) {
            wins += 1;
            let ours = best(&position, Limits::default().nodes(20_000));
            assert!(is_win(ours.score), "{:?}", stones(&position).collect::<Vec<_>>());
        }
    }
    assert!(wins >= 10, "{wins}");
}
