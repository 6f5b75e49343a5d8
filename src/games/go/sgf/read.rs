//! Takes the rules, the start and the main line out of one game of SGF.

use serde_json::{Value, json};
use sgf_parse::Color;
use sgf_parse::go::{Move, Point as Place, Prop};

use super::{main_line, refusal};
use crate::games::go::notation::{DEFAULT_KOMI, KOMI};
use crate::games::go::points::{LARGE, PASS, Point, Points};
use crate::games::go::position::Position;
use crate::games::go::stones::Stones;
use crate::games::go::vertex::Vertex;
use crate::games::go::{PROFILE, SIZES};
use crate::games::{Notation, Setup};
use crate::input::{InputCode, InputError, quoted};
use crate::search::{Game, Side};

type Board = Position<LARGE>;

/// The format's own default.
const DEFAULT_SIZE: usize = 19;
/// The rules that count territory and captures, as `RU` names them.
const BY_TERRITORY: [&str; 3] = ["japanese", "korean", "jp"];

/// Puts the game in `sgf` into `setup`. A komi that `setup` has is kept.
pub(in crate::games::go) fn expand(sgf: &str, setup: &mut Setup) -> Result<(), InputError> {
    if setup.board.is_some() || !setup.extras.is_empty() {
        return Err(refusal("stands in for board, ko and passes; send it alone"));
    }
    let properties = main_line::properties(sgf)?;
    let mut reader = Reader::new(size(&properties)?);
    properties.iter().try_for_each(|property| reader.read(property))?;
    reader.finish()?;

    let Reader { start, moves, komi, warnings, .. } = reader;
    if setup.to_move.is_some() && !moves.is_empty() {
        return Err(refusal("has moves, which tell whose turn it is; leave to_move out"));
    }
    setup.board = Some(start.board());
    setup.to_move.get_or_insert(PROFILE.side_name(start.mover).into());
    setup.moves = moves.into_iter().map(|point| start.write_move(point)).collect();
    if let (Value::Object(rules), Some(komi)) = (setup.rules.get_or_insert(json!({})), komi)
        && rules.get("komi").is_none_or(Value::is_null)
    {
        rules.insert("komi".to_owned(), komi.into());
    }
    setup.warnings.extend(warnings);
    Ok(())
}

fn size(properties: &[Prop]) -> Result<usize, InputError> {
    let stated = properties.iter().find_map(|property| match property {
        Prop::SZ((columns, rows)) => Some((usize::from(*columns), usize::from(*rows))),
        _ => None,
    });
    let (columns, rows) = stated.unwrap_or((DEFAULT_SIZE, DEFAULT_SIZE));
    if columns != rows || !SIZES.contains(&rows) {
        return Err(refusal(format!(
            "has a {columns}×{rows} board; it must be square, from 2×2 to 19×19"
        )));
    }
    Ok(rows)
}

/// SGF lets any side move or set up stones at any time, while `moves` must alternate from one start.
struct Reader {
    start: Board,
    moves: Vec<Point>,
    /// The side to play after `moves`, if that has been said since the last of them.
    next: Option<Side>,
    komi: Option<f64>,
    handicap: usize,
    /// Who won, as the file has it.
    winner: Option<Side>,
    warnings: Vec<String>,
}

impl Reader {
    fn new(size: usize) -> Self {
        let start = Board::new(Stones::none(size), 0.0, Side::First);
        Self {
            start,
            moves: Vec::new(),
            next: None,
            komi: None,
            handicap: 0,
            winner: None,
            warnings: Vec::new(),
        }
    }

    fn read(&mut self, property: &Prop) -> Result<(), InputError> {
        match property {
            Prop::B(played) => return self.play(Side::First, *played),
            Prop::W(played) => return self.play(Side::Second, *played),
            Prop::AB(places) => return self.set_up(places, Some(Side::First)),
            Prop::AW(places) => return self.set_up(places, Some(Side::Second)),
            Prop::AE(places) => return self.set_up(places, None),
            Prop::KM(komi) => return self.read_komi(*komi),
            Prop::PL(Color::Black) => self.next = Some(Side::First),
            Prop::PL(Color::White) => self.next = Some(Side::Second),
            Prop::HA(count) => self.handicap = usize::try_from(*count).unwrap_or(0),
            Prop::RE(result) if result.text.starts_with("B+") => self.winner = Some(Side::First),
            Prop::RE(result) if result.text.starts_with("W+") => self.winner = Some(Side::Second),
            Prop::RU(rules)
                if BY_TERRITORY.contains(&rules.text.trim().to_lowercase().as_str()) =>
            {
                self.warn("has rules that count territory, but the game is scored by area");
            }
            Prop::Invalid(name, values) => return self.read_invalid(name, values),
            _ => {}
        }
        Ok(())
    }

    /// What the parser could not read matters only if it bears on the game.
    fn read_invalid(&mut self, name: &str, values: &[String]) -> Result<(), InputError> {
        let value = values.concat().trim().to_lowercase();
        if let ("KM", Ok(komi)) = (name, value.replace(',', ".").parse()) {
            return self.read_komi(komi);
        }
        match (name, value.as_str()) {
            ("KM" | "AB" | "AW" | "AE" | "PL", "") => Ok(()),
            ("B", "" | "pass") => self.play(Side::First, Move::Pass),
            ("W", "" | "pass") => self.play(Side::Second, Move::Pass),
            ("PL", "b" | "1") => self.read(&Prop::PL(Color::Black)),
            ("PL", "w" | "2") => self.read(&Prop::PL(Color::White)),
            ("B" | "W" | "AB" | "AW" | "AE" | "PL" | "KM" | "SZ", _) => Err(refusal(format!(
                "has a value for {name} that cannot be read: {}",
                quoted(&values.into())
            ))),
            _ => Ok(()),
        }
    }

    /// Some servers write komi in hundredths, or in the Chinese way as half the points: 375 or 3.75 for 7.5.
    fn read_komi(&mut self, written: f64) -> Result<(), InputError> {
        let is_in_hundredths = (275.0..=750.0).contains(&written) && written % 25.0 == 0.0;
        let komi = if is_in_hundredths { written / 100.0 } else { written };
        let komi = if (2.0 * komi).fract() == 0.0 { komi } else { 2.0 * komi };
        let why = || refusal(format!("has a komi of {written}; it must be {}", KOMI.expected));
        self.komi = Some((KOMI.read)(&komi.into()).ok_or_else(why)?);
        if komi != written {
            self.warn(&format!("has a komi of {written}, which was read as {komi} points"));
        }
        Ok(())
    }

    fn point(&self, Place { x, y }: Place) -> Result<Point, InputError> {
        let size = self.start.size;
        let row = usize::from(y);
        let column = usize::from(x);
        if row.max(column) >= size {
            let column = column + 1;
            let row = row + 1;
            return Err(refusal(format!(
                "has a stone in column {column} and row {row}, off its {size}×{size} board"
            )));
        }
        Ok(Points::<LARGE>::at(row, column))
    }

    fn mover(&self) -> Side {
        if self.moves.len().is_multiple_of(2) { self.start.mover } else { !self.start.mover }
    }

    fn play(&mut self, side: Side, played: Move) -> Result<(), InputError> {
        let point = match played {
            // The older way to write a pass.
            Move::Pass | Move::Move(Place { x: 19, y: 19 }) => PASS,
            Move::Move(place) => self.point(place)?,
        };
        if self.moves.ends_with(&[PASS; 2]) {
            if point == PASS {
                return Ok(());
            }
            self.moves.truncate(self.moves.len() - 2);
            self.warn("plays on after two passes, which were left out");
        }
        if side != self.mover() {
            match self.moves[..] {
                [] => self.place_handicap(),
                [.., PASS] => drop(self.moves.pop()),
                [_] => self.restart()?,
                _ => {
                    self.moves.push(PASS);
                    self.warn("has two moves running by one side, so a pass was put between them");
                }
            }
        }
        if self.moves.is_empty() {
            self.start.mover = side;
        }
        self.moves.push(point);
        self.next = None;
        if self.moves.len() > Setup::MAX_MOVES {
            let detail =
                format!("the SGF has more than {} moves, which is the limit", Setup::MAX_MOVES);
            return Err(InputError::new(InputCode::TooLarge, "sgf", detail));
        }
        // A free handicap may be written as black's first moves.
        let [black, white] = self.start.stones.sides.map(|stones| stones.len() as usize);
        if side == Side::First && self.moves.len() == 1 && white == 0 && black + 1 == self.handicap
        {
            self.restart()?;
        }
        Ok(())
    }

    /// Gives black a handicap that has been announced but not set up.
    fn place_handicap(&mut self) {
        let stones = &mut self.start.stones;
        if stones.empty() == stones.board {
            let vertices = Vertex::handicap(self.handicap, self.start.size).into_iter().flatten();
            stones.sides[0] = vertices.map(|vertex| Board::point(Some(vertex))).collect();
        }
    }

    fn set_up<'a>(
        &mut self,
        places: impl IntoIterator<Item = &'a Place>,
        side: Option<Side>,
    ) -> Result<(), InputError> {
        let points = places.into_iter().map(|&place| self.point(place));
        let points: Points<LARGE> = points.collect::<Result<_, _>>()?;
        self.edit()?;
        let sides = &mut self.start.stones.sides;
        *sides = sides.map(|stones| stones - points);
        side.into_iter().for_each(|side| sides[side.index()] = sides[side.index()] | points);
        Ok(())
    }

    /// Readies the start for a change that follows any moves.
    fn edit(&mut self) -> Result<(), InputError> {
        if !self.moves.is_empty() {
            self.warn(
                "changes the position after some moves, so the game starts from the last change",
            );
            self.next.get_or_insert(self.mover());
        }
        self.restart()
    }

    /// Makes the position after the moves the start.
    fn restart(&mut self) -> Result<(), InputError> {
        let mut position = self.start.clone();
        for point in self.moves.drain(..) {
            let name = position.write_move(point);
            let refused =
                |why| refusal(format!("has the move {name}, which cannot be played: {why}"));
            position = position.play(position.read_move(&name).map_err(refused)?);
        }
        self.start = Board::new(position.stones, 0.0, position.mover);
        Ok(())
    }

    /// Whether the board as it stands gives the game to the side that the file says lost.
    fn count_contradicts_result(&self) -> bool {
        let movers = [self.start.mover, !self.start.mover].into_iter().cycle();
        let mut placed = movers.zip(&self.moves).filter(|&(_, &point)| point != PASS);
        let end = placed.try_fold(self.start.stones, |stones, (side, &point)| {
            stones.empty().has(point).then(|| stones.place(side, point))?
        });
        self.winner.zip(end).is_some_and(|(winner, end)| {
            let margin = f64::from(end.lead()) - self.komi.unwrap_or(DEFAULT_KOMI);
            if winner == Side::First { margin <= 0.0 } else { margin >= 0.0 }
        })
    }

    /// Settles whether the game is over, and whose turn it is after the last node.
    fn finish(&mut self) -> Result<(), InputError> {
        // People agree on dead stones after they pass, and these rules would count them as alive.
        if self.moves.ends_with(&[PASS; 2]) && self.count_contradicts_result() {
            self.moves.truncate(self.moves.len() - 2);
            self.warn("has a winner who is not ahead while dead stones count, so its last two passes were left out");
        }
        if self.moves.is_empty() && self.handicap >= 2 {
            self.place_handicap();
            self.next.get_or_insert(Side::Second);
        }
        if let Some(next) = self.next.filter(|&next| next != self.mover()) {
            self.edit()?;
            self.start.mover = next;
        }
        Ok(())
    }

    fn warn(&mut self, what: &str) {
        let warning = format!("the SGF {what}");
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
