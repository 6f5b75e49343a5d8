//! Kalah as JSON and text.

use serde_json::{Value, json};
use utoipa::openapi::Type;

use super::layouts;
use super::position::{Position, Rules};
use super::row::Row;
use super::schemas::schemas;
use crate::games::{Notation, Opened, Profile, Reason, ScoreUnit, Start, erase, logistic};
use crate::input::form::{FLAG, List, Scalar, nested};
use crate::input::{InputCode, InputError, Or, Request, Required, quoted, request, whole_number};
use crate::search::{Game, Side};

pub(super) const MAX_PITS: u8 = 8;
const MAX_SEEDS: u8 = 12;

/// It is checked with the board's other forms, so that all give the same error.
const COUNT: Scalar<Value> =
    Scalar { kind: Type::Integer, expected: "a number", read: |count| Some(count.clone()) };

/// Each side's pits, followed by its store.
type Halves = [Vec<u8>; 2];

request! {
    /// The size of the game, and how it captures.
    pub(super) struct Options {
        /// Pits a side. By default those of `board`, or else 6.
        pits: Option<u8> = 1..=MAX_PITS,
        /// Seeds a pit at the start, by default 4. `null` in a reply if the board's do not share out evenly.
        seeds: Option<u8> = 1..=MAX_SEEDS,
        /// Whether a last seed is captured even with no seeds opposite. By default it is not.
        empty_capture: bool = Or(FLAG, false),
    }
    const EXAMPLE: &str = r#"{"pits": 6, "seeds": 4, "empty_capture": false}"#;
}

request! {
    /// One side of the board.
    pub(super) struct Half {
        /// The seeds in each pit, in sowing order.
        pits: Vec<Value> = Required(List(COUNT, MAX_PITS.into()), "the seeds in each pit, such as [4, 4, 4, 4, 4, 4]"),
        /// The seeds in its store.
        store: u8 = Or(0..=u8::MAX, 0),
    }
}

request! {
    /// The board's canonical form.
    struct Sides {
        south: Half = Required(nested(), "its pits and its store"),
        north: Half = Required(nested(), "its pits and its store"),
    }
}

pub(crate) const PROFILE: Profile = Profile {
    aliases: &["mancala"],
    title: "Kalah",
    side_aliases: [&["s"], &["n"]],
    score_unit: ScoreUnit::Seeds,
    mistake: 4.0,
    win_chance: Some(|seeds| logistic(seeds / 2.2)),
    trusted_depth: 6,
    name_move: |pit, _| format!("pit {pit}"),
    ladder: [1.0, 3.0, 4.4, 5.3, 6.2, 7.0, 8.0, 8.8, 9.6],
    example: r#"{"rules": {"pits": 4, "seeds": 3}}"#,
    move_help: "the number of one of your pits",
    schemas,
    ..Profile::new("kalah", ["south", "north"])
};

pub(crate) fn open(start: &mut Start) -> Opened {
    let Options { pits, seeds, empty_capture } = start.rules()?;
    let full = |pits: u8, seeds: u8| [(); 2].map(|()| [vec![seeds; pits.into()], vec![0]].concat());
    let halves = start
        .board()
        .map_or_else(|| Ok(full(pits.unwrap_or(6), seeds.unwrap_or(4))), read_halves)?;
    let rules = check_counts(&halves, pits, seeds, empty_capture)?;
    let array = start.board().filter(|board| board.is_array());
    let doubt = array.and_then(|_| layouts::doubt(&halves.concat(), pits.is_some()));
    let [(mine, my_store), (theirs, their_store)] = halves
        .each_ref()
        .map(|half| (Row::new(&half[..rules.pits.into()]), half[usize::from(rules.pits)]));
    let position =
        Position { mine, theirs, my_store, their_store, to_move: Side::First, rules }.swept();

    let is_start = rules.seeds.is_some_and(|seeds| halves == full(rules.pits, seeds));
    let to_move =
        start.to_move().or((is_start || position.final_value().is_some()).then_some(Side::First));
    let to_move = to_move.ok_or_else(|| {
        let mut error =
            InputError::turn_unknown("either side may move on this board", &PROFILE.sides);
        error.detail.extend(doubt.iter().map(|doubt| format!("; {doubt}")));
        error
    })?;
    doubt.into_iter().for_each(|doubt| start.warn(doubt));
    Ok(erase(position.seen_by(to_move)))
}

fn read_halves(board: &Value) -> Result<Halves, InputError> {
    match board {
        Value::Object(_) => {
            let Sides { south, north } = Sides::read("board", Some(board.clone()))?;
            let read = |Half { pits, store }| Ok([read_counts(&pits)?, vec![store]].concat());
            Ok([read(south)?, read(north)?])
        }
        Value::Array(items) => match items.as_slice() {
            [Value::Array(south), Value::Array(north)] => {
                Ok([read_counts(south)?, read_counts(north)?])
            }
            flat => {
                let (south, north) = flat.split_at(flat.len() / 2);
                Ok([read_counts(south)?, read_counts(north)?])
            }
        },
        other => Err(InputError::invalid_board(format!(
            "board must be an object with south and north, or an array of south's pits and store, then north's; not {}",
            quoted(other)
        ))),
    }
}

fn read_counts(counts: &[Value]) -> Result<Vec<u8>, InputError> {
    let count = |value| {
        let refusal = || {
            InputError::invalid_board(format!(
                "{} is no number of seeds; use a whole number from 0 to 192",
                quoted(value)
            ))
        };
        whole_number(value).and_then(|seeds| u8::try_from(seeds).ok()).ok_or_else(refusal)
    };
    counts.iter().map(count).collect()
}

/// The rules that the board implies, if they agree with those stated.
fn check_counts(
    [south, north]: &Halves,
    pits: Option<u8>,
    seeds: Option<u8>,
    empty_capture: bool,
) -> Result<Rules, InputError> {
    let found = south.len().saturating_sub(1);
    if south.len() != north.len() || !(1..=MAX_PITS.into()).contains(&found) {
        let (south, north) = (south.len(), north.len());
        let detail = format!(
            "south has {south} numbers and north {north}; each needs the same 1 to {MAX_PITS} pits, then a store"
        );
        return Err(InputError::invalid_board(detail));
    }
    if let Some(pits) = pits.filter(|&pits| usize::from(pits) != found) {
        let detail =
            format!("the board has {found} pits a side but rules.pits is {pits}; make them agree");
        return Err(InputError::new(InputCode::InvalidBoard, "board", detail));
    }
    let total: usize = south.iter().chain(north).map(|&seeds| usize::from(seeds)).sum();
    let implied = (total.is_multiple_of(2 * found))
        .then(|| total / (2 * found))
        .and_then(|seeds| u8::try_from(seeds).ok());
    let implied = implied.filter(|seeds| (1..=MAX_SEEDS).contains(seeds));
    let most = 2 * usize::from(MAX_PITS * MAX_SEEDS);
    if !(1..=most).contains(&total) {
        return Err(InputError::impossible(
            "seed_count",
            format!("the board holds {total} seeds; a game has 1 to {most}"),
        ));
    }
    if let Some(seeds) = seeds.filter(|&seeds| implied != Some(seeds)) {
        let detail = format!(
            "the board holds {total} seeds, but rules.seeds of {seeds} makes {}",
            2 * found * usize::from(seeds)
        );
        return Err(InputError::impossible("seed_count", detail));
    }
    Ok(Rules { pits: found as u8, seeds: implied, empty_capture })
}

impl Position {
    fn half(&self, side: Side) -> (Vec<u8>, u8) {
        let view = self.seen_by(side);
        ((0..self.rules.pits).map(|pit| view.mine.seeds(pit)).collect(), view.my_store)
    }

    /// The place `steps` on from the mover's first pit.
    fn place(&self, steps: u8) -> Value {
        let (pits, [mover, other]) =
            (self.rules.pits, [self.to_move, !self.to_move].map(|side| PROFILE.side_name(side)));
        match steps.cmp(&pits) {
            std::cmp::Ordering::Less => json!({"side": mover, "pit": steps}),
            std::cmp::Ordering::Equal => json!({"side": mover, "pit": "store"}),
            std::cmp::Ordering::Greater => json!({"side": other, "pit": steps - pits - 1}),
        }
    }
}

impl Notation for Position {
    fn board(&self) -> Value {
        let [south, north] = Side::BOTH
            .map(|side| self.half(side))
            .map(|(pits, store)| json!({"pits": pits, "store": store}));
        json!({"south": south, "north": north})
    }

    fn rules(&self) -> Value {
        json!({"pits": self.rules.pits, "seeds": self.rules.seeds, "empty_capture": self.rules.empty_capture})
    }

    fn reason(&self) -> Reason {
        Reason::PitsEmpty
    }

    fn read_move(&self, text: &Value) -> Result<u8, String> {
        let last = self.rules.pits - 1;
        let pit = whole_number(text.get("pit").unwrap_or(text))
            .filter(|pit| (0..=last.into()).contains(pit));
        let pit = pit
            .ok_or_else(|| format!("a move is one of the mover's own pits, from 0 to {last}"))?
            as u8;
        if self.mine.seeds(pit) > 0 { Ok(pit) } else { Err(format!("pit {pit} is empty")) }
    }

    fn write_move(&self, pit: u8) -> Value {
        pit.into()
    }

    fn move_detail(&self, pit: u8) -> Value {
        let (sowing, seeds) = (self.sow(pit), self.mine.seeds(pit));
        let sown: Vec<_> =
            (1..=seeds).map(|step| self.place((pit + step) % (2 * self.rules.pits + 1))).collect();
        let extra_turn = sowing.gives_extra_turn() && self.play(pit).final_value().is_none();
        json!({"pit": pit, "seeds": seeds, "sown": sown, "captured": sowing.captured, "extra_turn": extra_turn})
    }

    fn drawing(&self) -> String {
        let [(south, south_store), (north, north_store)] = Side::BOTH.map(|side| self.half(side));
        let pits = |row: &mut dyn Iterator<Item = &u8>| {
            row.map(|seeds| format!("({seeds:2})")).collect::<String>()
        };
        let labels = |pits: &mut dyn Iterator<Item = u8>| {
            pits.map(|pit| format!("{pit:3} ")).collect::<String>()
        };
        let count = self.rules.pits;
        let gap = " ".repeat(4 * south.len());
        format!(
            "north {}\n      {}\n [{north_store:3}]{gap}[{south_store:3}]\n      {}\nsouth {}\n",
            labels(&mut (0..count).rev()),
            pits(&mut north.iter().rev()),
            pits(&mut south.iter()),
            labels(&mut (0..count)),
        )
    }

    fn sketch(&self) -> Vec<String> {
        let [(south, south_store), (mut north, north_store)] =
            Side::BOTH.map(|side| self.half(side));
        north.reverse();
        let pits = |row: Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        vec![format!("{north_store}| {}", pits(north)), format!("{} |{south_store}", pits(south))]
    }
}
