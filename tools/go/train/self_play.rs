//! Games of the network against itself, and the lessons in them.
//!
//! Each turn draws a few moves by their logits, and asks the network for its lead after each. The logits learn which
//! was best. The ownership learns what it became over the next turns, by TD(λ). Both sides play for area, so there
//! is no komi, and a game that is decided still teaches.

use minimaxd::internals::go::{Board, Inputs, Network, Outputs, WORDS, softmax};
use minimaxd::internals::learn::Random;

/// The moves that a turn compares.
const CANDIDATES: usize = 5;
/// A position's target looks ahead about this many turns for each line of the board.
const HORIZON: f32 = 0.75;
/// One turn in this many plays any of its candidates, so that the boards after poor moves are learnt too.
const CARELESS_TURN: usize = 20;
/// Once less than this share of the board is in doubt, only one turn in so many is compared and learnt.
const SETTLED: f32 = 0.1;
const SETTLED_TURN: usize = 4;
/// One game in this many hides the last move, as a board that is sent by itself does.
const GAME_WITHOUT_LAST: usize = 8;

/// What the network should say of one position.
pub struct Lesson {
    pub inputs: Inputs,
    pub ownership: Vec<f32>,
    /// The cells of the moves that were compared, and the share that each should get.
    pub cells: Vec<usize>,
    pub shares: Vec<f32>,
}

struct Judged<const W: usize> {
    board: Board<W>,
    inputs: Inputs,
    outputs: Outputs,
}

struct Turn {
    /// Its ownership is as yet that of the board after the best move.
    lesson: Lesson,
    predicted: Vec<f32>,
    is_learnt: bool,
    /// Whether the next turn's board came of the best move.
    leads_on: bool,
}

/// Plays a game to its end.
pub fn play_game(size: usize, network: &Network, random: &mut Random) -> Vec<Lesson> {
    let turns = match size {
        ..=9 => play_turns::<{ WORDS[0] }>(size, network, random),
        _ => play_turns::<{ WORDS[1] }>(size, network, random),
    };
    let lambda = 1.0 - 1.0 / (HORIZON * size as f32);
    let mut errors = vec![0.0; size * size];
    let mut lessons = Vec::new();
    for Turn { mut lesson, predicted, is_learnt, leads_on } in turns.into_iter().rev() {
        let share = f32::from(leads_on) * if is_learnt { lambda } else { 1.0 };
        for ((target, error), predicted) in
            lesson.ownership.iter_mut().zip(&mut errors).zip(predicted)
        {
            *target = (*target - share * *error).clamp(-1.0, 1.0);
            *error = *target - predicted;
        }
        lessons.extend(is_learnt.then_some(lesson));
    }
    lessons
}

fn play_turns<const W: usize>(size: usize, network: &Network, random: &mut Random) -> Vec<Turn> {
    let shows_last = random.below(GAME_WITHOUT_LAST) > 0;
    let judge = |board: Board<W>| {
        let inputs = board.inputs(shows_last);
        let mut outputs = network.evaluate(&inputs);
        outputs.ownership = board.final_ownership().unwrap_or(outputs.ownership);
        Judged { board, inputs, outputs }
    };
    let careless_opening = random.below(size);
    let mut now = judge(Board::new(size));
    let mut turns = Vec::new();
    while turns.len() < 2 * size * size && now.board.final_ownership().is_none() {
        let is_settled = now.outputs.doubt() < SETTLED * (size * size) as f32;
        let is_learnt = !is_settled || random.below(SETTLED_TURN) == 0;
        let cells = candidates(&now, if is_learnt { CANDIDATES } else { 1 }, random);
        let moves = cells.iter().map(|&it| Some(it)).chain(cells.is_empty().then_some(None));
        let mut children: Vec<_> = moves.map(|it| judge(now.board.play(it))).collect();

        let mut shares: Vec<_> = children.iter().map(|it| -it.outputs.lead()).collect();
        // The logit and the lead err in different ways, so together they choose better than either.
        let merit = |nth: usize| shares[nth] + now.outputs.logits[cells[nth]];
        let best = (0..cells.len()).max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(0);
        softmax(&mut shares);
        let is_careless = turns.len() < careless_opening || random.below(CARELESS_TURN) == 0;
        let played = if is_careless && !is_settled { random.below(children.len()) } else { best };

        let ownership = children[best].outputs.ownership.iter().map(|it| -it).collect();
        let Judged { inputs, outputs, .. } =
            std::mem::replace(&mut now, children.swap_remove(played));
        let lesson = Lesson { inputs, ownership, cells, shares };
        turns.push(Turn {
            lesson,
            predicted: outputs.ownership,
            is_learnt,
            leads_on: played == best,
        });
    }
    turns
}

/// Draws moves without replacement, by adding Gumbel noise to their logits. Half the time the last is any other
/// move, so that none is underrated for ever.
fn candidates<const W: usize>(now: &Judged<W>, count: usize, random: &mut Random) -> Vec<usize> {
    let mut noise = || -(-random.fraction().max(1e-9).ln()).max(1e-9).ln();
    let mut moves: Vec<_> =
        now.board.moves().into_iter().map(|it| (now.outputs.logits[it] + noise(), it)).collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    if (2..moves.len()).contains(&count) && random.below(2) == 0 {
        let other = count + random.below(moves.len() - count);
        moves.swap(count - 1, other);
    }
    moves.into_iter().take(count).map(|(_, cell)| cell).collect()
}
