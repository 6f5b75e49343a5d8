//! The record of a game, and the request that starts or resumes one.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::engine::catalogue::GameKind;
use crate::engine::{Dice, Points, Query, read_dice};
use crate::games::{Fields, InputError, Setup, number};
use crate::search::Side;

/// The version of [`Record`]. Every later release must still read every earlier one.
pub(super) const RECORD_FORMAT: u32 = 1;
pub(super) const NOBODY: &str = "none";

/// A move of the game.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = HistoryEntry)]
pub(crate) struct Entry {
    pub side: String,
    #[serde(rename = "move")]
    pub played: Value,
    /// The roll that it was played with.
    #[schema(value_type = Option<Vec<u32>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Dice>,
    /// For an engine move, its value for `side`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    /// For an engine move, the positions visited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

/// The engine's part in a session. Its limits apply to each move that it makes.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct EngineSettings {
    /// The side that it plays, or `none`. By default the side not to move; in backgammon, `black`.
    #[schema(required = false)]
    pub plays: String,
    #[serde(flatten)]
    pub query: Query,
}

/// A whole game. Posting it to `/v1/sessions` resumes it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Record {
    /// The version of this form.
    pub format: u32,
    pub game: String,
    #[schema(value_type = Object)]
    pub rules: Value,
    /// The board before `history`.
    pub board: Value,
    /// The side to move on `board`.
    pub to_move: Option<String>,
    pub history: Vec<Entry>,
    /// The roll that is waiting to be played.
    #[schema(value_type = Option<Vec<u32>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Dice>,
    /// The side that gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<String>,
    pub engine: EngineSettings,
}

impl Record {
    /// The position before `history`.
    pub(super) fn start(&self) -> Setup {
        let to_move = self.to_move.as_deref().map(Value::from);
        Setup {
            board: Some(self.board.clone()),
            to_move,
            rules: Some(self.rules.clone()),
            ..Setup::default()
        }
    }
}

/// A new game, or a record to resume.
#[derive(ToSchema)]
pub(crate) struct NewSession {
    /// The game's name in the catalogue.
    #[schema(value_type = String, example = "tic-tac-toe")]
    pub game: &'static GameKind,
    #[serde(flatten)]
    pub setup: Setup,
    /// Makes the dice repeatable.
    pub dice_seed: Option<u64>,
    #[schema(value_type = Option<EngineSettings>)]
    pub engine: (Option<Option<Side>>, Query),
    /// In a record, its version. A record's `time_ms` is clamped to the server's cap.
    #[expect(dead_code, reason = "there is one format so far, so it is read only for the schema")]
    format: Option<u32>,
    /// In a record, in place of `moves`.
    #[schema(required = false)]
    pub history: Vec<Entry>,
    /// In a record, the side that gave up.
    #[schema(value_type = Option<String>)]
    pub resigned: Option<Side>,
}

impl NewSession {
    pub fn read(fields: &mut Fields, max_time_ms: u64) -> Result<Self, InputError> {
        let name = fields.text("game")?;
        let setup = Setup::read(fields)?;
        let dice_seed = fields.whole("dice_seed", 0..=u64::MAX)?;
        let mut engine = fields.object("engine")?;
        let format = fields.whole("format", 1..=RECORD_FORMAT)?;
        let history = fields.list("history", Setup::MAX_MOVES)?.unwrap_or_default();
        let resigned = fields.take("resigned")?;
        fields.finish().map_err(|mut error| {
            error.detail += "; level and the limits of a search go inside engine";
            error
        })?;

        let game = GameKind::named(
            &name.ok_or_else(|| fields.missing("game", "a name such as \"tic-tac-toe\""))?,
        )?;
        if !history.is_empty()
            && (!setup.moves.is_empty() || setup.sequence.is_some() || setup.pgn.is_some())
        {
            return Err(InputError::invalid(
                "history",
                "history stands in for moves; send one or the other",
            ));
        }
        let plays = engine.take("plays")?.map(|plays| match plays.as_str() {
            Some(name) if name.trim().eq_ignore_ascii_case(NOBODY) => Ok(None),
            _ => game.profile.read_side("engine.plays", &plays).map(Some).map_err(|mut error| {
                error.detail += "; or \"none\" for no engine";
                error
            }),
        });
        let mut query =
            Query::read(&mut engine, if format.is_some() { u64::MAX } else { max_time_ms })?;
        engine.finish()?;
        query.time_ms = query.time_ms.map(|time_ms| time_ms.min(max_time_ms));
        game.check_algorithm(query.algorithm.unwrap_or_default())
            .map_err(|error| error.at("engine.algorithm"))?;
        Ok(Self {
            game,
            setup,
            dice_seed,
            engine: (plays.transpose()?, query),
            format,
            history: history
                .into_iter()
                .enumerate()
                .map(|(index, entry)| read_entry(game, index, entry))
                .collect::<Result<_, _>>()?,
            resigned: resigned.map(|side| game.profile.read_side("resigned", &side)).transpose()?,
        })
    }
}

fn read_entry(game: &GameKind, index: usize, entry: Value) -> Result<Entry, InputError> {
    let mut fields = Fields::new(format!("history[{index}]"), Some(entry))?;
    let (side, played, dice) = (fields.take("side")?, fields.take("move")?, fields.take("dice")?);
    let score = fields.read("score", "a number", number)?.map(Points);
    let nodes = fields.whole("nodes", 0..=u64::MAX)?;
    fields.finish()?;
    let side = side.ok_or_else(|| fields.missing("side", "the side that moved"))?;
    Ok(Entry {
        side: game
            .profile
            .side_name(game.profile.read_side(&fields.path("side"), &side)?)
            .to_owned(),
        played: played.ok_or_else(|| fields.missing("move", "the move that was played"))?,
        dice: dice.map(|dice| read_dice(game, &fields.path("dice"), &dice)).transpose()?,
        score,
        nodes,
    })
}
