//! The levels of a game in words, made from the numbers that they play by.

use serde::Serialize;
use utoipa::ToSchema;

use super::FULL_STRENGTH;
use super::style::{STYLES, Style};
use crate::engine::GameKind;
use crate::search::mcts::playouts_at;
use crate::search::plan::Algorithm;

const PLAYERS: [&str; FULL_STRENGTH as usize] = [
    "A child's first opponent",
    "A beginner",
    "A novice",
    "A casual player",
    "A regular player",
    "A club player",
    "A strong club player",
    "An expert",
    "A master",
    "Full strength",
];

/// A level of play.
#[derive(Serialize, ToSchema)]
#[schema(as = Level)]
pub(crate) struct LevelInfo {
    level: u8,
    /// How it plays, for a person who is choosing one.
    description: String,
    /// In chess, a rough rating, measured against Stockfish.
    #[serde(skip_serializing_if = "Option::is_none")]
    elo: Option<u16>,
}

impl LevelInfo {
    /// Levels 1 to 10 of `game`.
    pub fn all(game: &GameKind) -> Vec<Self> {
        let describe = |(index, player): (usize, &str)| {
            let habits = game.profile.ladder.get(index).map_or_else(
                || "thinks for all of its time, and plays the best move that it finds".to_owned(),
                |&skill| habits(game, skill),
            );
            Self {
                level: index as u8 + 1,
                description: format!("{player}: it {habits}."),
                elo: game.profile.ratings.map(|ratings| ratings[index]),
            }
        };
        PLAYERS.into_iter().enumerate().map(describe).collect()
    }
}

fn habits(game: &GameKind, skill: f64) -> String {
    let [lower, upper] = [skill.floor(), skill.ceil()].map(|whole| STYLES[whole as usize]);
    let mean = |part: fn(Style) -> f64| part(lower) + skill.fract() * (part(upper) - part(lower));
    let slips = match mean(|style| style.temperature) {
        ..0.07 => "seldom slips",
        ..0.4 => "makes small slips",
        ..1.0 => "often slips",
        ..1.4 => "often blunders",
        _ => "chooses almost at random",
    };
    if game.profile.makes_playouts(Algorithm::Auto) {
        let playouts = mean(|style| playouts_at(style.playout_depth) as f64);
        let roughly = if game.profile.may_hang { "up to" } else { "about" };
        return format!("tries {roughly} {playouts:.0} playouts a move, and {slips}");
    }
    let look = match upper.depth {
        Some(1) => return format!("looks no further than its own move, and {slips}"),
        // Its nodes run out before it gets much deeper than this.
        Some(depth) if depth <= if game.profile.has_luck { 2 } else { 12 } => {
            format!("looks up to {depth} plies ahead")
        }
        _ => "looks as far as it quickly can".to_owned(),
    };
    match mean(|style| style.haste) {
        ..0.005 => format!("{look}, and {slips}"),
        haste @ ..0.6 => {
            format!("{look}, but misses the reply to about one move in {:.0}", haste.recip())
        }
        haste => {
            format!("{look}, but misses the reply to about {:.0}% of its moves", 100.0 * haste)
        }
    }
}
