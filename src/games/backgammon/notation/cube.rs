//! The cube and its actions as JSON, and what makes either impossible.

use serde_json::{Value, json};

use super::super::stakes::{Contest, Cube, MAX_CUBE, Match, Stakes};
use super::super::{CubeAction, Position, Stage};
use super::{PROFILE, SIDES};
use crate::games::setup::SIDE;
use crate::input::form::FLAG;
use crate::input::{InputError, Or, Request, plain_text, request};
use crate::search::Side;

/// Each action's canonical word, and then its others without spaces or punctuation.
const WORDS: [(CubeAction, &[&str]); 4] = [
    (CubeAction::NoDouble, &["roll", "rolls", "nodouble", "noredouble"]),
    (CubeAction::Double, &["double", "doubles", "redouble", "redoubles"]),
    (CubeAction::Take, &["take", "takes", "accept", "accepts"]),
    (CubeAction::Drop, &["drop", "drops", "pass", "passes", "reject", "rejects"]),
];
const CENTRE: [&str; 6] = ["none", "centre", "center", "centred", "centered", "middle"];

request! {
    /// Backgammon's doubling cube, where `rules` has `cube` or `match`.
    pub struct Written {
        /// 1, 2, 4 and so on. While a double awaits its answer, the value before it. By default 1.
        value: u16 = Or(1..=MAX_CUBE, 1),
        /// The side that took the last double, or `null` while the cube is in the centre.
        owner: Option<Value> = SIDE,
        /// Whether the mover has yet to choose between `roll` and `double`. Give `false` to go on to the dice.
        may_double: Option<bool> = FLAG,
        /// The side whose double awaits its answer, or was dropped.
        offered_by: Option<Value> = SIDE,
        /// Whether that double was dropped, which ended the game.
        dropped: bool = Or(FLAG, false),
    }
}

/// A cube from a request or an ID, not yet checked.
#[derive(Clone, Copy, PartialEq)]
pub struct Claimed {
    /// 0 where an ID's is out of range.
    pub value: u16,
    pub owner: Option<Side>,
    pub may_double: Option<bool>,
    pub offered_by: Option<Side>,
    pub dropped: bool,
}

impl Default for Claimed {
    fn default() -> Self {
        Self { value: 1, owner: None, may_double: None, offered_by: None, dropped: false }
    }
}

impl Claimed {
    /// An ID's cube, whose value is 2 to the power of `exponent`.
    pub fn of_id(exponent: i32, owner: Option<Side>, offered_by: Option<Side>) -> Self {
        let value = u32::try_from(exponent).ok().and_then(|exponent| 1_u16.checked_shl(exponent));
        Self { value: value.unwrap_or(0), owner, offered_by, ..Self::default() }
    }

    pub fn read(given: &Value) -> Result<Self, InputError> {
        if given.is_boolean() {
            let detail = "cube holds the cube's value and owner; to play with one, set rules.cube";
            return Err(InputError::invalid("cube", detail));
        }
        let Written { value, owner, may_double, offered_by, dropped } =
            Request::read("cube", Some(given.clone()))?;
        let side = |field, name: Option<Value>| {
            let is_centre = |name: &Value| CENTRE.contains(&&*plain_text(name).to_lowercase());
            let name = name.filter(|name| !is_centre(name));
            name.map(|name| PROFILE.read_side(field, &name)).transpose()
        };
        let (owner, offered_by) =
            (side("cube.owner", owner)?, side("cube.offered_by", offered_by)?);
        // Automatic doubles leave a turned cube in the centre, but an owner left out is likelier a slip.
        if value > 1 && value.is_power_of_two() && given.get("owner").is_none() {
            let detail =
                format!("a cube on {value} needs its owner: the side that took it, or null");
            return Err(InputError::impossible("wrong_cube_owner", detail).at("cube"));
        }
        Ok(Self { value, owner, may_double, offered_by, dropped })
    }

    /// Puts this cube into a `position` that has none. A fault is blamed on the board.
    pub fn place(self, position: Position, contest: Contest) -> Result<Position, InputError> {
        let Position { board, side, stage, .. } = position;
        let position = Position::new(board, side, Stakes { contest, cube: self.check(contest)? });
        let is_opening = board == super::Board::start() && self.owner.is_none();
        let stage = match (self.offered_by, stage) {
            (None, _) if self.dropped => {
                let detail = "a cube that was dropped needs offered_by, the side that doubled";
                return Err(InputError::invalid_board(detail));
            }
            (Some(_), _) => {
                let rolled = matches!(stage, Stage::Rolled(_));
                if let Some(why) = position.bar_to_doubling().or(rolled.then(|| ROLLED.into())) {
                    let detail = format!("{} cannot have doubled: {why}", SIDES[side.index()]);
                    return Err(InputError::impossible("may_not_double", detail));
                }
                if self.dropped { Stage::Dropped } else { Stage::Doubled }
            }
            (None, Stage::ToRoll) if self.may_double.unwrap_or(!is_opening) => position.stage,
            (None, stage) => stage,
        };
        Ok(Position { stage, ..position })
    }

    fn check(self, contest: Contest) -> Result<Cube, InputError> {
        let Self { value, owner, .. } = self;
        let (reason, detail) = if !value.is_power_of_two() || value > MAX_CUBE {
            (
                "wrong_cube_value",
                format!("the cube's value must be 1, 2, 4 and so on, up to {MAX_CUBE}"),
            )
        } else if value > 1 && matches!(contest, Contest::Match(Match { crawford: true, .. })) {
            (
                "cube_in_crawford",
                format!("nobody may double in the Crawford game, so the cube cannot be on {value}"),
            )
        } else if value == 1 && owner.is_some() {
            ("wrong_cube_owner", "a cube on 1 has not been turned, so it has no owner".to_owned())
        } else {
            return Ok(Cube { value, owner });
        };
        Err(InputError::impossible(reason, detail))
    }
}

const ROLLED: &str = "the dice have been rolled";
pub const NO_BEAVERS: &str = "beavers and raccoons are not played here";
pub const UNANSWERED: &str = "the double must first be taken or dropped";

impl Position {
    /// The cube action that `text` names, or why that cannot be played. `None` if it names none.
    pub fn read_cube_action(&self, text: &Value) -> Option<Result<CubeAction, String>> {
        // A `.mat` file writes `Doubles => 2`.
        let text =
            text.as_str().filter(|text| text.trim_start().starts_with(char::is_alphabetic))?;
        let word = text.to_lowercase().replace(|symbol: char| !symbol.is_alphabetic(), "");
        if ["beaver", "raccoon"].contains(&word.trim_end_matches('s')) {
            return Some(Err(NO_BEAVERS.to_owned()));
        }
        if word == "pass" && self.stage != Stage::Doubled {
            return None;
        }
        let &(action, _) = WORDS.iter().find(|(_, words)| words.contains(&word.as_str()))?;
        let why = match (action, self.stage) {
            _ if self.cube_actions().contains(&action) => return Some(Ok(action)),
            _ if !self.stakes.has_cube() => {
                "there is no cube without rules.cube or rules.match".into()
            }
            (CubeAction::Take | CubeAction::Drop, _) => "nobody has doubled".into(),
            (_, Stage::Doubled) => UNANSWERED.into(),
            (_, Stage::Rolled(_)) => self
                .bar_to_doubling()
                .filter(|_| action == CubeAction::Double)
                .unwrap_or(ROLLED.into()),
            // To roll where there was no choice changes nothing.
            (CubeAction::NoDouble, _) => return Some(Ok(action)),
            (CubeAction::Double, _) => {
                self.bar_to_doubling().unwrap_or("the dice come next".into())
            }
        };
        Some(Err(why))
    }

    /// Why the side on roll may not double at any point of this turn.
    fn bar_to_doubling(&self) -> Option<String> {
        let Stakes { contest, cube } = self.stakes;
        Some(match contest {
            _ if self.board.points_lost().is_some() => "the game is over".to_owned(),
            _ if self.stakes.may_double(self.side) => return None,
            _ if cube.owner == Some(!self.side) => {
                format!("{} owns the cube", SIDES[(!self.side).index()])
            }
            Contest::Match(Match { crawford: true, .. }) => "this is the Crawford game".to_owned(),
            Contest::Match(_) => format!(
                "the cube is dead, as {} would win the match with it as it is",
                SIDES[self.side.index()]
            ),
            Contest::Cubeless | Contest::Money { .. } => {
                format!("the cube goes no higher than {MAX_CUBE}")
            }
        })
    }
}

/// Whether `word` is a move that comes before the dice, and so is no part of the play before it.
pub fn precedes_roll(word: &str) -> bool {
    WORDS[..2].iter().flat_map(|(_, words)| *words).any(|known| word.eq_ignore_ascii_case(known))
}

pub fn action_name(action: CubeAction) -> &'static str {
    WORDS[action as usize].1[0]
}

/// The canonical form.
pub fn write(position: &Position) -> Value {
    let (Cube { value, owner }, stage) = (position.stakes.cube, position.stage);
    let offered_by = matches!(stage, Stage::Doubled | Stage::Dropped).then_some(position.side);
    let name = |side: Option<Side>| side.map(|side| SIDES[side.index()]);
    json!({
        "value": value,
        "owner": name(owner),
        "may_double": stage == Stage::MayDouble,
        "offered_by": name(offered_by),
        "dropped": stage == Stage::Dropped,
    })
}
