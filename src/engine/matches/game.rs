//! One game of a match.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Match;
use super::player::{Choice, Failure, Player, Table};
use crate::engine::{Position, ReplayBudget, Turn};
use crate::games::Reason;
use crate::games::state::batch;
use crate::input::{InputCode, InputError};
use crate::search::random::Random;
use crate::search::{Searcher, hash_of};

/// The random games that tell how long a game is.
const SAMPLES: u64 = 8;
/// A random opening is at most about one part in this many of a game.
const PARTS: usize = 4;

/// A move, with the score and nodes of the search that chose it, if one did.
pub(crate) struct Played {
    pub turn: Turn,
    pub search: Option<(f64, u64)>,
}

pub(crate) struct Finished {
    pub result: GameResult,
    pub moves: Vec<Played>,
    pub last: Position,
    /// The side that resigned or forfeited.
    pub loser: Option<usize>,
}

/// What a report needs of a game. Each list has an item for each side.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// From 0.
    pub number: usize,
    /// Each side's share of the win.
    pub shares: Vec<f64>,
    /// `None` if the game did not reach an end that tells them.
    pub payoffs: Option<Vec<f64>>,
    pub plies: usize,
    /// Equal for games with the same start and moves.
    pub fingerprint: u64,
    /// The moves that each side was asked for, and their CPU time.
    pub choices: Vec<u32>,
    pub cpu_ms: Vec<f64>,
    /// The side that forfeited, and what it did.
    pub forfeit: Option<(usize, String)>,
    pub is_cut_off: bool,
}

/// Up to `rounds` random moves for each side, and fewer in a short game. Luck varies a game by itself.
pub(super) fn usual_opening_plies(start: &Position, rounds: usize) -> Result<usize, InputError> {
    if start.game.profile.has_luck {
        return Ok(0);
    }
    let _batch = batch();
    let round = start.sides().len();
    let mut plies = 0;
    for sample in 0..SAMPLES {
        let mut position = start.clone();
        let mut random = Random::new(sample);
        for _ in 0..PARTS * round * rounds {
            let Some(chosen) = position.random_move(&mut random) else { break };
            position.play(&chosen)?;
            plies += 1;
        }
    }
    let part = f64::from(plies) / SAMPLES as f64 / PARTS as f64;
    Ok(round * (part / round as f64).round() as usize)
}

impl Position {
    pub(super) fn random_move(&self, random: &mut Random) -> Option<Value> {
        let mut moves = self.legal_moves().filter(|moves| !moves.is_empty())?;
        Some(moves.swap_remove(random.below(moves.len())))
    }
}

impl Match<'_> {
    pub(super) fn play_game(
        &self,
        number: usize,
        players: &mut [Box<dyn Player>],
        searcher: &mut Searcher,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Finished, InputError> {
        let _batch = batch();
        let group = number / self.group_size();
        let stream =
            |purpose: u64, index: usize| Random::stream(self.seed, (index as u64) << 2 | purpose);
        let mut luck = stream(0, group);
        let mut opening = stream(1, group);
        let mut seeds = stream(2, number);
        // Each draw has bits of its own, so that one which takes more does not change those after it.
        let mut next_draw = move || {
            let mut own = Random::new(luck.bits());
            move || own.bits() as u32
        };

        let mut start = self.starts[group % self.starts.len()].clone();
        if let Some(draw_opening) = self.game.profile.draw_opening {
            draw_opening(&mut start, &mut next_draw());
        }
        let mut turns = Vec::new();
        let unlimited = &mut ReplayBudget::unlimited();
        let mut position =
            Position::replay(&self.game, start.clone(), Some(&mut turns), unlimited)?;
        let mut moves: Vec<_> =
            turns.into_iter().map(|turn| Played { turn, search: None }).collect();
        let start_plies = moves.len();

        let sides = self.sides.len();
        let place = |side: usize| {
            if self.group_size() == 1 { side } else { (number + side) % self.group_size() }
        };
        let mut choices = vec![0; sides];
        let mut random_plies = self.opening_plies;
        let mut gave_up = None;
        while !position.is_over() && moves.len() < self.max_plies && !should_stop() {
            if position.awaited_field().is_some() {
                position.set_luck(position.draw(next_draw())?.as_ref())?;
                continue;
            }
            let side = position.mover();
            let choice = if position.is_lucks_move() {
                position.draw(next_draw())?.map(Choice::of).ok_or(Failure::Resigned)
            } else if position.retired.contains(&side) {
                position.random_move(&mut seeds).map(Choice::of).ok_or(Failure::Resigned)
            } else if position.move_count() == 1 || random_plies > 0 {
                random_plies -= usize::from(position.move_count() > 1);
                position.random_move(&mut opening).map(Choice::of).ok_or(Failure::Resigned)
            } else {
                choices[side] += 1;
                let seed = seeds.bits() >> 32;
                let table = Table {
                    start: &start,
                    start_plies,
                    moves: &moves,
                    position: &position,
                    seed,
                    should_stop,
                };
                players[place(side)].choose(&table, searcher)
            };
            let before = position.clone();
            let played = choice.and_then(|Choice { chosen, search }| {
                before.check_skips_nothing(&chosen)?;
                let played = position.play(&chosen)?;
                Ok(Played { turn: Turn { before, played }, search })
            });
            match played {
                Ok(played) => moves.push(played),
                // The game has outgrown what a position may hold.
                Err(Failure::Error(error)) if error.code == InputCode::TooLarge => break,
                Err(Failure::Error(error)) => return Err(error),
                Err(failure) => {
                    position.concede(side, Reason::Resignation, false);
                    gave_up.get_or_insert((side, failure));
                }
            }
        }

        let payoffs = position.payoffs();
        let result = GameResult {
            number,
            shares: position.win_shares(),
            payoffs,
            plies: moves.len(),
            fingerprint: hash_of(
                (group % self.starts.len()) as u64,
                moves.iter().flat_map(|it| it.turn.played.to_string().into_bytes()),
            ),
            choices,
            cpu_ms: (0..sides)
                .map(|side| 1000.0 * players[place(side)].end_game().as_secs_f64())
                .collect(),
            forfeit: match &gave_up {
                Some((side, Failure::Forfeit(why))) => Some((*side, why.clone())),
                _ => None,
            },
            is_cut_off: !position.is_over(),
        };
        Ok(Finished { result, moves, last: position, loser: gave_up.map(|(side, _)| side) })
    }
}
