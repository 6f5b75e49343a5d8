//! The game as GTP sees it, where either side may move at any time, even after two passes.

use serde_json::{Value, json};

use crate::engine::{GameKind, Position, ReplayBudget};
use crate::games::go::vertex::Vertex;
use crate::games::{Setup, extras};
use crate::input::InputError;
use crate::search::Side;

/// Rows of X, O and dots.
pub(super) type Rows = Vec<Vec<char>>;

#[derive(Clone)]
pub(super) struct Game {
    kind: GameKind,
    pub size: usize,
    pub komi: f64,
    start: Position,
    /// Each move, and the position after it.
    moves: Vec<(Side, Value, Position)>,
}

impl Game {
    pub fn new(kind: &GameKind, size: usize, komi: f64) -> Result<Self, InputError> {
        let rules = Some(json!({"size": size, "komi": komi}));
        kind.open(Setup { rules, ..Setup::default() }).map(Self::starting_from)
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
        let rules = start.snapshot().rules;
        let size = rules["size"].as_u64().unwrap_or_default() as usize;
        let komi = rules["komi"].as_f64().unwrap_or_default();
        Self { kind: start.game.clone(), size, komi, start, moves: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        self.moves.last().map_or(&self.start, |(_, _, after)| after)
    }

    pub fn rows(&self) -> Rows {
        rows_of(self.position())
    }

    /// Each point that has `mark`.
    pub fn points_with(&self, mark: char) -> Vec<Vertex> {
        let marks = self.rows().concat().into_iter().enumerate();
        let cells = marks.filter(|&(_, found)| found == mark).map(|(cell, _)| cell);
        cells.map(|cell| Vertex { row: cell / self.size, column: cell % self.size }).collect()
    }

    /// A position with these stones and no past, under this game's rules.
    pub fn open(&self, rows: &Rows, mover: Side, passes: u8) -> Result<Position, InputError> {
        self.kind.open(Setup {
            board: Some(rows.iter().map(String::from_iter).collect()),
            to_move: Some(self.kind.profile.side_name(mover).into()),
            rules: Some(json!({"komi": self.komi})),
            extras: extras(json!({"passes": passes})),
            ..Setup::default()
        })
    }

    /// The position in which `side` moves next. Out of turn it has no past, since a pass put in for the
    /// other side would let this one end the game.
    pub fn turn_of(&self, side: Side) -> Result<Position, InputError> {
        match self.position() {
            position if position.to_move() == side && !position.is_over() => Ok(position.clone()),
            _ => self.open(&self.rows(), side, 0),
        }
    }

    pub fn play(&mut self, side: Side, text: &Value) -> Result<(), InputError> {
        let mut position = self.turn_of(side)?;
        let played = position.play(text)?;
        self.moves.push((side, played, position));
        Ok(())
    }

    /// Whether there was a move to take back.
    pub fn undo(&mut self) -> bool {
        self.moves.pop().is_some()
    }

    pub fn with_komi(&self, komi: f64) -> Result<Self, InputError> {
        let mut game = Self { komi, moves: Vec::new(), ..self.clone() };
        game.start = game.open(&rows_of(&self.start), self.start.to_move(), 0)?;
        self.moves.iter().try_for_each(|(side, played, _)| game.play(*side, played))?;
        Ok(game)
    }

    /// A new game in which black has `stones`, and white begins.
    pub fn with_handicap(&self, stones: &[Vertex]) -> Result<Self, InputError> {
        let mut rows = vec![vec!['.'; self.size]; self.size];
        stones.iter().for_each(|stone| rows[stone.row][stone.column] = 'X');
        self.open(&rows, Side::Second, 0).map(Self::starting_from)
    }
}

fn rows_of(position: &Position) -> Rows {
    let board = position.snapshot().board;
    let rows = board.as_array().into_iter().flatten().filter_map(Value::as_str);
    rows.map(|row| row.chars().collect()).collect()
}
