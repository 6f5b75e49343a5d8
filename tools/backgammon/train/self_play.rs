//! Games of the evaluator against itself, as lessons for TD(0).

use bytemuck::{Pod, Zeroable};
use minimaxd::internals::backgammon::{BAR, Board, Chances, Checkers, Evaluator, Phase, Roll};
use minimaxd::internals::learn::Random;

/// An untrained network can go on hitting for ever.
pub const MAX_TURNS: usize = 400;
/// One turn in this many is played carelessly, so that the boards after poor plays are learnt too.
const CARELESS_TURN: usize = 24;

/// A board before the roll, and its chances as judged later in the game.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub board: Board,
    pub target: Chances,
}

/// A lesson as it is stored.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Kept {
    /// For each side, its checkers on each place.
    counts: [[u8; BAR as usize + 1]; 2],
    target: [f32; 6],
}

impl Kept {
    pub fn of(Lesson { board, target }: &Lesson) -> Self {
        let counts = |side: Checkers| std::array::from_fn(|place| side.on(place as u8));
        Self { counts: [board.mover, board.opponent].map(counts), target: target.0 }
    }

    pub fn lesson(&self) -> Option<Lesson> {
        let [mover, opponent] = self.counts.map(|it| Checkers::new((0..).zip(it).skip(1)));
        let board = Board { mover: mover?, opponent: opponent? };
        Some(Lesson { board, target: Chances(self.target) })
    }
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
        let best = best_play(&replies);
        lessons.push(Lesson { board, target: replies[best].flipped() });
        let careless = random.below(CARELESS_TURN) == 0;
        board = plays[if careless { careless_play(&replies, random) } else { best }];
    }
}

/// The play that leaves the other side the worst chances.
pub fn best_play(replies: &[Chances]) -> usize {
    (1..replies.len()).fold(0, |best, play| better(replies, best, play))
}

/// The better of two random plays.
pub fn careless_play(replies: &[Chances], random: &mut Random) -> usize {
    better(replies, random.below(replies.len()), random.below(replies.len()))
}

fn better(replies: &[Chances], a: usize, b: usize) -> usize {
    if replies[b].equity() < replies[a].equity() { b } else { a }
}
