//! The game as GTP sees it, where either side may move at any time, even after two passes.

use serde_json::{Value, json};

use crate::engine::{GameKind, Position, ReplayBudget};
use crate::games::go::MAX_KOMI;
use crate::games::go::vertex::Vertex;
use crate::games::{Extras, Setup};
use crate::input::{InputError, plain_text};
use crate::search::Side;

#[derive(Clone)]
pub(super) struct Rules {
    pub komi: f64,
    pub scoring: String,
    pub ko: String,
    /// Under area scoring, how many of a handicap's stones white gets no point for.
    pub free_stones: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { komi: 7.5, scoring: "area".into(), ko: "superko".into(), free_stones: 0 }
    }
}

#[derive(Clone)]
pub(super) struct Game {
    kind: GameKind,
    pub size: usize,
    pub rules: Rules,
    handicap: usize,
    start: Position,
    /// Each move, and the position after it.
    moves: Vec<(Side, Value, Position)>,
}

impl Game {
    pub fn new(kind: &GameKind, size: usize, rules: Rules) -> Result<Self, InputError> {
        let start = kind.open(Setup { rules: Some(json!({"size": size})), ..Setup::default() })?;
        Self::starting_from(start).with_rules(rules)
    }

    /// The game in `sgf`, with no more than `most` of its moves.
    pub fn from_sgf(kind: &GameKind, sgf: String, most: usize) -> Result<Self, InputError> {
        let setup = Setup::from_json(json!({"sgf": sgf}))?;
        let mut turns = Vec::new();
        let last = Position::replay(kind, setup, Some(&mut turns), &mut ReplayBudget::unlimited())?;
        let mut game = Self::starting_from(turns.first().map_or(last, |turn| turn.before.clone()));
        for turn in turns.into_iter().take(most) {
            game.play(turn.before.to_move(), &turn.played)?;
        }
        Ok(game)
    }

    fn starting_from(start: Position) -> Self {
        let given = start.snapshot().rules;
        let count = |name: &str| given[name].as_u64().unwrap_or_default() as usize;
        let rules = Rules {
            komi: given["komi"].as_f64().unwrap_or_default(),
            scoring: plain_text(&given["scoring"]),
            ko: plain_text(&given["ko"]),
            free_stones: 0,
        };
        let kind = start.game.clone();
        Self {
            kind,
            size: count("size"),
            rules,
            handicap: count("handicap"),
            start,
            moves: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        self.moves.last().map_or(&self.start, |(_, _, after)| after)
    }

    /// Each point that has `mark`.
    pub fn points_with(&self, mark: char) -> Vec<Vertex> {
        let board = self.position().snapshot().board;
        let marks =
            board.as_array().into_iter().flatten().filter_map(Value::as_str).flat_map(str::chars);
        let cells = marks.enumerate().filter(|&(_, found)| found == mark).map(|(cell, _)| cell);
        cells.map(|cell| Vertex { row: cell / self.size, column: cell % self.size }).collect()
    }

    /// White's points for the handicap go into the komi, since GTP has handicaps of any size.
    pub fn whole_komi(&self) -> f64 {
        let Rules { komi, ref scoring, free_stones, .. } = self.rules;
        let stones = if scoring == "area" { self.handicap.saturating_sub(free_stones) } else { 0 };
        (komi + stones as f64).min(MAX_KOMI)
    }

    /// A position with no past, under this game's rules.
    fn open(&self, board: Value, mover: Side, extras: Extras) -> Result<Position, InputError> {
        let Rules { scoring, ko, .. } = &self.rules;
        self.kind.open(Setup {
            board: Some(board),
            to_move: Some(self.kind.profile.side_name(mover).into()),
            rules: Some(json!({"komi": self.whole_komi(), "scoring": scoring, "ko": ko})),
            extras,
            ..Setup::default()
        })
    }

    /// The stones and prisoners of `position` with no past, after so many `passes`. A ko still holds for
    /// its own mover.
    fn reopen(&self, position: &Position, mover: Side, passes: u8) -> Result<Position, InputError> {
        let snapshot = position.snapshot();
        let keeps_ko = passes == 0 && mover == position.to_move();
        let mut extras = snapshot.extras;
        extras.retain(|name, value| {
            name == "prisoners" || (name == "ko" && keeps_ko && !value.is_null())
        });
        extras.insert("passes".to_owned(), passes.into());
        self.open(snapshot.board, mover, extras)
    }

    /// The position as two passes would leave it.
    pub fn counted(&self) -> Result<Position, InputError> {
        self.reopen(self.position(), Side::First, 2)
    }

    /// The position in which `side` moves next. Out of turn it has no past, since a pass put in for the
    /// other side would let this one end the game.
    pub fn turn_of(&self, side: Side) -> Result<Position, InputError> {
        match self.position() {
            position if position.to_move() == side && !position.is_over() => Ok(position.clone()),
            position => self.reopen(position, side, 0),
        }
    }

    /// The other side may play under simple ko, so a move that repeats a board is taken as played.
    pub fn play(&mut self, side: Side, text: &Value) -> Result<(), InputError> {
        let mut position = self.turn_of(side)?;
        let played = position.play(text).or_else(|_| {
            position = self.reopen(self.position(), side, 0)?;
            position.play(text)
        })?;
        self.moves.push((side, played, position));
        Ok(())
    }

    /// Whether there was a move to take back.
    pub fn undo(&mut self) -> bool {
        self.moves.pop().is_some()
    }

    pub fn with_rules(&self, rules: Rules) -> Result<Self, InputError> {
        let mut game = Self { rules, moves: Vec::new(), ..self.clone() };
        game.start = game.reopen(&self.start, self.start.to_move(), 0)?;
        self.moves.iter().try_for_each(|(side, played, _)| game.play(*side, played))?;
        Ok(game)
    }

    /// A new game in which black has `stones`, and white begins.
    pub fn with_handicap(&self, stones: &[Vertex]) -> Result<Self, InputError> {
        let mut rows = vec![vec!['.'; self.size]; self.size];
        stones.iter().for_each(|stone| rows[stone.row][stone.column] = 'X');
        let mut game = Self { handicap: stones.len(), moves: Vec::new(), ..self.clone() };
        game.start =
            game.open(rows.iter().map(String::from_iter).collect(), Side::Second, Extras::new())?;
        Ok(game)
    }
}
