use cozy_chess::{BoardBuilder, Color, Piece, Square};

use super::evaluation::reversed;
use super::search::best;
use super::*;
use crate::games::Reason;
use crate::games::chess::endgames::tables::TABLES;
use crate::games::chess::legality;
use crate::search::{Searchable, scramble};

/// Seeded random positions of an ending, with white to move.
fn positions(pieces: &[(Color, Piece)]) -> impl Iterator<Item = Position> {
    (0..).filter_map(move |seed| {
        let mut setup = BoardBuilder::empty();
        for (place, &(color, piece)) in pieces.iter().enumerate() {
            let square = Square::index((scramble(seed) >> (6 * place)) as usize % Square::NUM);
            setup.square_mut(square).replace((piece, color)).is_none().then_some(())?;
        }
        Some(Position::new(legality::build(&setup, false).ok()?, 0, false))
    })
}

#[test]
fn the_tables_have_the_known_sizes_and_extremes() {
    for table in &TABLES {
        assert_eq!(table.distances.len(), table.material.positions());
    }
    let [kpk, kbnk, kqkr] = TABLES.each_ref().map(|table| table.distances);
    // A table holds one of each two mirror images.
    assert_eq!(2 * kpk.iter().filter(|&&moves| moves > 0).count(), 124_960);
    assert_eq!([kbnk.iter().max(), kqkr.iter().max()], [Some(&33), Some(&31)]);
}

#[test]
fn a_tables_value_follows_from_those_after_each_move() {
    for table in &TABLES {
        let mut checked = 0;
        for now in positions(table.material.0).take(1000) {
            assert_eq!(now.estimate(), reversed(&now).estimate(), "{}", now.fen());
            let children: Vec<_> = now.legal_moves().map(|legal| now.play(legal)).collect();
            let ends = |child: &Position| {
                child.end().is_some()
                    || child.board.pieces(Piece::Pawn).len() != now.board.pieces(Piece::Pawn).len()
                    || child.piece_count() < now.piece_count()
            };
            if !children.is_empty() && !children.iter().any(ends) {
                let after = children.iter().map(|child| -child.estimate()).max().unwrap();
                assert_eq!(now.estimate(), (after - 10).max(0), "{}", now.fen());
                checked += 1;
            }
        }
        assert!(checked > 300);
    }
}

#[test]
fn the_hardest_wins_are_won_within_the_fifty_moves() {
    for table in &TABLES {
        let wins = positions(table.material.0).take(2000).filter(|now| now.estimate() > 0);
        let mut now = wins.min_by_key(Game::estimate).unwrap();
        let (start, mut earlier) = (now.fen(), Vec::new());
        while now.end().is_none() {
            let chosen = best(&now, &earlier, 5_000).first;
            earlier.push(now.repetition_key());
            now = now.play(chosen);
        }
        assert_eq!(now.end(), Some(Reason::Checkmate), "{start} ended as {}", now.fen());
    }
}

#[test]
fn a_win_that_comes_too_late_counts_for_little() {
    let estimate = |clock| position(&format!("8/8/8/4k3/3r4/8/8/KQ6 w - - {clock} 80")).estimate();
    assert!(estimate(0) > 800 && (1..150).contains(&estimate(90)));
}

#[test]
fn a_known_draw_scores_about_nothing() {
    for fen in [
        // The bishop is of the wrong colour.
        "7k/8/7P/6K1/8/3B4/8/8 w",
        // The defender has the opposition.
        "8/8/4k3/8/4K3/4P3/8/8 w",
        // Taking the bishop's pawn would stalemate.
        "K7/8/8/8/8/1Q6/5p2/6k1 w",
        // Philidor's position.
        "4k3/R7/1r6/3KP3/8/8/8/8 w",
    ] {
        let score = best(&position(fen), &[], 200_000).score;
        assert!(score.abs() < 70, "{fen}: {score}");
    }
}

#[test]
fn the_defender_gives_up_a_piece_for_the_wrong_bishops_draw() {
    for (fen, saving) in
        [("6k1/3b4/8/7P/5KP1/3B4/8/8 b", "d7g4"), ("7k/8/3r4/7P/6K1/8/2B5/3R4 b", "d6d1")]
    {
        let now = position(fen);
        let line = best(&now, &[], 200_000);
        assert_eq!(now.uci(line.first), saving);
        assert!(line.score.abs() < 30, "{fen}: {}", line.score);
    }
}
