//! Games of the evaluator against itself, as lessons for TD(0).

use minimaxd::internals::backgammon::{Board, Chances, Evaluator, Phase, Roll};
use minimaxd::internals::learn::Random;

/// An untrained network can go on hitting for ever.
const MAX_TURNS: usize = 400;
/// One turn in this many is played carelessly, so that the boards after poor plays are learnt too.
const CARELESS_TURN: usize = 24;

/// A board before the roll, and its chances as judged after one roll and the best play.
pub struct Lesson {
    pub board: Board,
    pub target: Chances,
}

/// Plays until the table takes over or the game ends, with a lesson for each turn.
pub fn play_game(evaluator: &Evaluator, random: &mut Random, lessons: &mut Vec<Lesson>) {
    let mut board = Board::start();
    let (mut plays, mut replies) = (Vec::new(), Vec::new());
    for _ in 0..MAX_TURNS {
        if !matches!(Phase::of(&board), Phase::Contact | Phase::Race) {
            return;
        }
        board.plays(Roll::nth(random.below(36) as u8), &mut plays);
        replies.clear();
        replies.extend(plays.iter().map(|play| evaluator.chances(play)));
        let better =
            |a: usize, b: usize| if replies[b].equity() < replies[a].equity() { b } else { a };

        let best = (1..plays.len()).fold(0, better);
        lessons.push(Lesson { board, target: replies[best].flipped() });
        let careless = random.below(CARELESS_TURN) == 0;
        board = plays[if careless {
            better(random.below(plays.len()), random.below(plays.len()))
        } else {
            best
        }];
    }
}
