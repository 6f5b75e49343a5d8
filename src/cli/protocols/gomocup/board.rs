//! The board as the protocol sees it: the engine's stones and the other side's, at `x,y` from 0.

use std::ops::RangeInclusive;

use crate::games::mnk::five::{MAX_SIDE, Position};
use crate::search::{Game, Side};

pub(super) const OWN: Side = Side::First;
pub(super) const OTHER: Side = Side::Second;
const SIDES: RangeInclusive<usize> = 5..=MAX_SIDE;

#[derive(Clone)]
pub(super) struct Board {
    width: usize,
    stones: Vec<Option<Side>>,
}

/// Just `N` whole numbers, parted by commas.
fn numbers<const N: usize>(text: &str, form: &str) -> Result<[usize; N], String> {
    let numbers: Option<Vec<_>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|it| it.try_into().ok())
        .ok_or_else(|| format!("expected {form}, not {text:?}"))
}

impl Board {
    pub fn square(text: &str) -> Result<Self, String> {
        numbers(text, "a size").and_then(|[side]| Self::sized([side, side]))
    }

    pub fn rectangle(text: &str) -> Result<Self, String> {
        numbers(text, "width,height").and_then(Self::sized)
    }

    fn sized([width, height]: [usize; 2]) -> Result<Self, String> {
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return Err(format!("a side must be from {} to {}", SIDES.start(), SIDES.end()));
        }
        Ok(Self { width, stones: vec![None; width * height] })
    }

    fn height(&self) -> usize {
        self.stones.len() / self.width
    }

    pub fn emptied(mut self) -> Self {
        self.stones.fill(None);
        self
    }

    /// Puts `stone` at `x,y`, or with `None` takes one away.
    fn change(mut self, [x, y]: [usize; 2], stone: Option<Side>) -> Result<Self, String> {
        if x >= self.width || y >= self.height() {
            return Err(format!(
                "{x},{y} is off the board, which ends at {},{}",
                self.width - 1,
                self.height() - 1
            ));
        }
        match (std::mem::replace(&mut self.stones[y * self.width + x], stone), stone) {
            (Some(_), Some(_)) => Err(format!("{x},{y} is taken")),
            (None, None) => Err(format!("{x},{y} is empty")),
            _ => Ok(self),
        }
    }

    pub fn with_stone(self, text: &str, side: Side) -> Result<Self, String> {
        self.change(numbers(text, "x,y")?, Some(side))
    }

    pub fn without_stone(self, text: &str) -> Result<Self, String> {
        self.change(numbers(text, "x,y")?, None)
    }

    /// With the stones of a `BOARD` command.
    pub fn with_listed(self, lines: &[String]) -> Result<Self, String> {
        lines.iter().try_fold(self, |board, line| match numbers(line, "x,y,owner")? {
            [x, y, 1] => board.change([x, y], Some(OWN)),
            [x, y, 2] => board.change([x, y], Some(OTHER)),
            _ => {
                Err(format!("the owner in {line:?} must be 1 for the engine or 2 for its opponent"))
            }
        })
    }

    /// Plays the engine's stone, and names its cell.
    pub fn play(&mut self, cell: u16) -> String {
        let cell = usize::from(cell);
        self.stones[cell] = Some(OWN);
        format!("{},{}", cell % self.width, cell / self.width)
    }

    /// The position with the engine to move, unless somebody has five.
    pub fn position(&self, overline_wins: bool) -> Result<Position, String> {
        let stones = self.stones.iter().enumerate().filter_map(|(cell, &it)| Some((cell, it?)));
        let empty = Position::new(self.height() as u8, self.width as u8, overline_wins);
        let position = empty.with(stones, OWN);
        match position.final_value() {
            Some(0) | None => Ok(position),
            Some(_) => Err("the game is over: there are five in a row".into()),
        }
    }
}
