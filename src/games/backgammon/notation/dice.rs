//! A roll as JSON, in front of a written move, and as a session throws it.

use serde_json::Value;
use utoipa::openapi::Type;

use super::SIDES;
use crate::games::Setup;
use crate::games::backgammon::Roll;
use crate::games::state::Bits;
use crate::input::form::{Scalar, Shared};
use crate::input::{plain_text, whole_number};

/// The roll in `[3, 1]`, `"31"` or `"3-1"`.
pub const DICE: Shared<Scalar<[u8; 2]>> = Shared(
    "Dice",
    Scalar { kind: Type::Array, expected: "two numbers from 1 to 6, such as [3, 1]", read },
);

pub fn read(value: &Value) -> Option<[u8; 2]> {
    let numbers: Vec<_> = match value {
        Value::Array(dice) => dice.iter().map(whole_number).collect(),
        other => plain_text(other)
            .chars()
            .filter(|symbol| !" -,".contains(*symbol))
            .map(|digit| digit.to_digit(10).map(i128::from))
            .collect(),
    };
    match numbers[..] {
        [Some(first @ 1..=6), Some(second @ 1..=6)] => Some([first as u8, second as u8]),
        _ => None,
    }
}

/// The roll that a written move begins with, and the rest: `31: 8/5 6/5`, `3-1: 8/5 6/5` or `31 8/5 6/5`.
pub fn split_roll(text: &str) -> Option<(Roll, &str)> {
    let text = text.trim_start();
    let (dice, rest) = text.split_once(':').or_else(|| {
        // With no colon, `6-5` would be a checker's move.
        text.split_once(' ').filter(|(dice, rest)| dice.len() == 2 && !rest.starts_with(['/', '-']))
    })?;
    Some((Roll::read(dice)?, rest))
}

/// Three bits a die, thrown again unless both are 1 to 6, so that no face is favoured. Stored sessions
/// depend on this very method for their rolls to come.
pub fn throw(bits: Bits) -> [u8; 2] {
    loop {
        let bits = bits() as u8;
        let dice = [bits & 7, bits >> 3 & 7];
        if dice.iter().all(|die| (1..=6).contains(die)) {
            return dice;
        }
    }
}

/// In a new game each side throws one die until they differ, and the higher plays both.
pub fn draw_opening(setup: &mut Setup, bits: Bits) {
    if setup.board.is_some() || setup.extras.contains_key("dice") || setup.has_moves() {
        return;
    }
    let mut dice = throw(bits);
    while dice[0] == dice[1] {
        dice = throw(bits);
    }
    setup.to_move.get_or_insert_with(|| SIDES[usize::from(dice[1] > dice[0])].into());
    setup.extras.insert("dice".to_owned(), dice.into());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::random::Random;

    #[test]
    fn the_36_rolls_are_equally_likely() {
        let mut random = Random::new(1);
        let mut counts = [[0.0_f64; 6]; 6];
        for _ in 0..36_000 {
            let [first, second] = throw(&mut || random.bits() as u32);
            counts[usize::from(first) - 1][usize::from(second) - 1] += 1.0;
        }
        let chi_squared: f64 =
            counts.iter().flatten().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(
            chi_squared < 66.6,
            "{chi_squared} is past the 0.1% point for 35 degrees of freedom"
        );
    }
}
