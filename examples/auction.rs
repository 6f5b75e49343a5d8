//! Serves a game for three with hidden bids, on the public API alone.
//!
//! Each side has the coins 1, 2 and 3. Three times, everyone bids one in secret, and the highest bid that
//! nobody else made wins the round's prize. Try `cargo run --example auction -- play auction`.

use std::process::ExitCode;

use minimaxd::{Actor, Catalogue, GeneralGame, InputError, Profile};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SIDES: usize = 3;
const PRIZES: [f64; 3] = [3.0, 2.0, 1.0];

/// Every bid so far, with the sides in turn.
#[derive(Clone, Default, Hash, Serialize, Deserialize)]
struct Auction {
    bids: Vec<u8>,
}

impl GeneralGame for Auction {
    type Move = u8;
    const IS_HIDDEN: bool = true;

    fn actor(&self) -> Actor {
        let count = self.bids.len();
        if count < SIDES * PRIZES.len() { Actor::Side(count % SIDES) } else { Actor::Nobody }
    }

    fn moves(&self) -> Vec<u8> {
        let spent = self.bids.iter().skip(self.bids.len() % SIDES).step_by(SIDES);
        (1..=3).filter(|coin| spent.clone().all(|bid| bid != coin)).collect()
    }

    fn play(&self, &coin: &u8) -> Self {
        Self { bids: [&self.bids[..], &[coin]].concat() }
    }

    fn payoffs(&self) -> Vec<f64> {
        let mut won = vec![0.0; SIDES];
        for (round, prize) in self.bids.chunks(SIDES).zip(PRIZES) {
            let is_alone =
                |&side: &usize| round.iter().filter(|&&bid| bid == round[side]).count() == 1;
            if let Some(side) = (0..SIDES).filter(is_alone).max_by_key(|&side| round[side]) {
                won[side] += prize;
            }
        }
        won
    }

    /// The bids of a round are `null` to the others until it is over.
    fn observe(&self, side: Option<usize>) -> Value {
        let open = self.bids.len() / SIDES * SIDES;
        let seen = |(nth, bid)| (nth < open || Some(nth % SIDES) == side).then_some(bid);
        json!(self.bids.iter().enumerate().map(seen).collect::<Vec<_>>())
    }

    fn determinize(
        observation: &Value,
        _side: usize,
        random: &mut dyn FnMut(usize) -> usize,
    ) -> Option<Self> {
        Vec::<Option<u8>>::deserialize(observation).ok()?.into_iter().try_fold(
            Self::default(),
            |state, seen| {
                let coins = state.moves();
                let coin = seen.or_else(|| coins.get(random(coins.len())).copied())?;
                coins.contains(&coin).then(|| state.play(&coin))
            },
        )
    }
}

/// A catalogue with this one game.
pub fn catalogue() -> Result<Catalogue, InputError> {
    let mut games = Catalogue::default();
    games.add_general(Profile::new("auction", ["first", "second", "third"]), |start| {
        let Some(board) = start.board() else { return Ok(Auction::default()) };
        let bids = board["bids"].as_array().filter(|bids| !bids.contains(&Value::Null));
        let replayed = bids.and_then(|bids| Auction::determinize(&json!(bids), 0, &mut |_| 0));
        replayed.ok_or_else(|| {
            InputError::invalid_board("it must be legal bids, as in {\"bids\": [3, 1]}")
        })
    })?;
    Ok(games)
}

fn main() -> Result<ExitCode, InputError> {
    Ok(minimaxd::server::run(catalogue()?))
}
