//! Games of a trained evaluator against itself, as rollouts with the luck taken out.
//!
//! Each turn looks at all 21 rolls, which shows by how much the evaluator disagrees with itself there. A
//! board's target adds up those errors over the turns that follow. That is TD(λ) with no noise from the dice.

use std::array;

use minimaxd::internals::backgammon::{BAR, Board, Chances, Checkers, Evaluator, Phase, Roll};
use minimaxd::internals::learn::Random;

use crate::self_play::{Lesson, MAX_TURNS, best_play, careless_play};

/// How much of the next turn's errors counts for this turn.
const LAMBDA: f32 = 0.8;
/// One turn in this many is played carelessly.
const CARELESS_TURN: usize = 16;
/// After one turn in this many, some checkers are sent back. That leads to back games, which good play avoids.
const SETBACK_TURN: usize = 70;
const MOST_SENT_BACK: usize = 5;

struct Turn {
    board: Board,
    chances: Chances,
    /// The mean chances after the best play of each roll.
    after_roll: Chances,
    /// Whether the next turn's board came of best play.
    leads_on: bool,
}

/// Plays until the table takes over or the game ends, with a lesson for each turn.
pub fn play_game(evaluator: &Evaluator, random: &mut Random, lessons: &mut Vec<Lesson>) {
    let mut board = Board::start();
    let (mut turns, mut plays) = (Vec::new(), Vec::new());
    while turns.len() < MAX_TURNS && matches!(Phase::of(&board), Phase::Contact | Phase::Race) {
        let thrown = Roll::nth(random.below(36) as u8);
        let mut turn = Turn {
            board,
            chances: evaluator.chances(&board),
            after_roll: Chances::default(),
            leads_on: true,
        };
        for roll in Roll::ALL {
            turn.board.plays(roll, &mut plays);
            let replies: Vec<_> = plays.iter().map(|play| evaluator.chances(play)).collect();
            let best = best_play(&replies);
            for (mean, chance) in turn.after_roll.0.iter_mut().zip(replies[best].flipped().0) {
                *mean += chance * f32::from(roll.ways()) / 36.0;
            }
            if roll == thrown {
                let is_careless = random.below(CARELESS_TURN) == 0;
                let played = if is_careless { careless_play(&replies, random) } else { best };
                (board, turn.leads_on) = (plays[played], played == best);
            }
        }
        if board.has_contact() && random.below(SETBACK_TURN) == 0 {
            (board.mover, turn.leads_on) = (sent_back(&board, random), false);
        }
        turns.push(turn);
    }

    let mut errors = Chances::default();
    for Turn { board, chances, after_roll, leads_on } in turns.into_iter().rev() {
        let (later, share) = (errors.flipped(), if leads_on { LAMBDA } else { 0.0 });
        let target = Chances(array::from_fn(|end| after_roll.0[end] + share * later.0[end]));
        errors = Chances(array::from_fn(|end| target.0[end] - chances.0[end]));
        lessons.push(Lesson { board, target });
    }
}

/// The mover's checkers, with a few put on the bar or on free points of the other home board.
fn sent_back(board: &Board, random: &mut Random) -> Checkers {
    let stack = |(place, count): (u8, u8)| std::iter::repeat_n(place, count.into());
    let mut places: Vec<_> = board.mover.stacks().flat_map(stack).collect();
    random.shuffle(&mut places);
    for place in places.iter_mut().take(1 + random.below(MOST_SENT_BACK)) {
        let point = 1 + random.below(6) as u8;
        *place = if board.opponent.on(point) == 0 { BAR - point } else { BAR };
    }
    Checkers::new(places.into_iter().map(|place| (place, 1))).expect("no checker is added")
}
