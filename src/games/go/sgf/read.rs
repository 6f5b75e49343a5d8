//! Takes the rules, the start and the main line out of one game of SGF.

use serde_json::json;
use sgf_parse::go::{Move, Point as Place, Prop};
use sgf_parse::{Color, SgfProp};

use super::header::Header;
use super::{main_line, refusal};
use crate::games::go::points::{LARGE, PASS, Point, Points};
use crate::games::go::position::Position;
use crate::games::go::rules::{KoRule, Scoring};
use crate::games::go::stones::Stones;
use crate::games::go::vertex::Vertex;
use crate::games::go::{PROFILE, SIZES};
use crate::games::{Notation, Setup};
use crate::input::{InputCode, InputError, plain_text, quoted};
use crate::search::{Game, Side};

type Board = Position<LARGE>;

/// The format's own default.
const DEFAULT_SIZE: usize = 19;

/// Puts the game in `sgf` into `setup`. Any rules that `setup` has are kept.
pub(in crate::games::go) fn expand(sgf: &str, setup: &mut Setup) -> Result<(), InputError> {
    if setup.board.is_some() || setup.extras.keys().any(|name| name != "dead") {
        return Err(refusal("stands in for board, ko, passes and prisoners; send it alone"));
    }
    let properties = main_line::properties(sgf)?;
    let header = Header::read(&properties)?;
    let mut reader = Reader::new(size(&properties)?, header.handicap);
    properties.iter().try_for_each(|property| reader.read(property))?;
    reader.finish()?;
    if setup.to_move.is_some() && !reader.moves.is_empty() {
        return Err(refusal("has moves, which tell whose turn it is; leave to_move out"));
    }

    let (last, repeats) = reader.preview()?;
    let game = (reader.handicap_given(), repeats);
    let rules = setup.rules.get_or_insert(json!({}));
    let scoring = header.complete(rules, game, &mut |what| reader.warn(what))?;
    let Reader { start, moves, territories, warnings, .. } = reader;
    let is_judged = moves.ends_with(&[PASS; 2]) && scoring != Scoring::TrompTaylor;
    if let Some(territories) = territories.filter(|_| is_judged) {
        let dead = (territories[0] & last.sides[1]) | (territories[1] & last.sides[0]);
        let names = dead.iter().map(|point| start.write_move(point));
        setup.extras.entry("dead").or_insert(names.collect());
    }
    let taken = (start.prisoners != [0; 2])
        .then(|| json!({"black": start.prisoners[0], "white": start.prisoners[1]}));
    setup.extras.extend(header.prisoners.or(taken).map(|it| ("prisoners".to_owned(), it)));
    setup.board = Some(start.board());
    setup.to_move.get_or_insert(PROFILE.side_name(start.mover).into());
    setup.moves = moves.into_iter().map(|point| start.write_move(point)).collect();
    setup.warnings.extend(warnings);
    Ok(())
}

/// A start that takes any repetition as it was played.
fn start_at(stones: Stones<LARGE>, mover: Side) -> Board {
    let mut start = Board::new(stones, 0.0, mover);
    start.rules.ko = KoRule::Simple;
    start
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
    /// What `HA` announces, and those of its stones that the file left to be placed.
    handicap: usize,
    placed: Points<LARGE>,
    /// The points marked as black's and white's since the last stone.
    territories: Option<[Points<LARGE>; 2]>,
    warnings: Vec<String>,
}

impl Reader {
    fn new(size: usize, handicap: usize) -> Self {
        Self {
            start: start_at(Stones::none(size), Side::First),
            moves: Vec::new(),
            next: None,
            handicap,
            placed: Points::NONE,
            territories: None,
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
            Prop::PL(Color::Black) => self.next = Some(Side::First),
            Prop::PL(Color::White) => self.next = Some(Side::Second),
            Prop::TB(places) => self.mark(places, Side::First),
            Prop::TW(places) => self.mark(places, Side::Second),
            Prop::Invalid(name, values) => return self.read_invalid(name, values),
            _ => {}
        }
        Ok(())
    }

    /// What the parser could not read matters only if it bears on the game.
    fn read_invalid(&mut self, name: &str, values: &[String]) -> Result<(), InputError> {
        // Mail and web pages break lines anywhere.
        let joined: Vec<_> =
            values.iter().map(|value| value.replace(char::is_whitespace, "")).collect();
        if joined != values {
            return self.read(&Prop::new(name.to_owned(), joined));
        }
        let value = values.concat().to_lowercase();
        match (name, value.as_str()) {
            ("AB" | "AW" | "AE" | "PL", "") => Ok(()),
            ("B", "" | "pass") => self.play(Side::First, Move::Pass),
            ("W", "" | "pass") => self.play(Side::Second, Move::Pass),
            ("PL", "b" | "1") => self.read(&Prop::PL(Color::Black)),
            ("PL", "w" | "2") => self.read(&Prop::PL(Color::White)),
            ("B" | "W" | "AB" | "AW" | "AE" | "PL" | "SZ", _) => Err(refusal(format!(
                "has a value for {name} that cannot be read: {}",
                quoted(&values.into())
            ))),
            _ => Ok(()),
        }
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
        // White may pass while black places a free handicap.
        let [black, white] = self.start.stones.sides.map(|stones| stones.len() as usize);
        let is_placing = white == 0 && self.moves.len() == 1 && black + 1 < self.handicap;
        if is_placing && side == Side::Second && self.start.mover == Side::First && point == PASS {
            return Ok(());
        }
        if self.moves.ends_with(&[PASS; 2]) {
            if point == PASS {
                return Ok(());
            }
            self.moves.truncate(self.moves.len() - 2);
            self.warn("plays on after two passes, which were left out");
            if self.retakes_ko(point) {
                self.warn("retakes a ko after two passes, so the game starts from there");
                self.restart()?;
            }
        }
        if side != self.mover() {
            match self.moves[..] {
                [] => self.place_handicap()?,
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
        if point != PASS {
            self.territories = None;
        }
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

    fn retakes_ko(&self, point: Point) -> bool {
        let play = |position: Board, &point| {
            (point == PASS || position.stones.empty().has(point)).then(|| position.play(point))
        };
        self.moves.iter().try_fold(self.start.clone(), play).is_some_and(|it| it.ko == Some(point))
    }

    /// Gives black a handicap that has been announced but not set up.
    fn place_handicap(&mut self) -> Result<(), InputError> {
        let Self { handicap, start, .. } = self;
        if *handicap >= 2 && start.stones.empty() == start.stones.board {
            let vertices = Vertex::handicap(*handicap, start.size).ok_or_else(|| {
                refusal(format!("announces a handicap of {handicap}, for which its board has no fixed points; add the stones with AB"))
            })?;
            self.placed = vertices.into_iter().map(|vertex| Board::point(Some(vertex))).collect();
            start.stones.sides[0] = self.placed;
        }
        Ok(())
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

    fn mark<'a>(&mut self, places: impl IntoIterator<Item = &'a Place>, side: Side) {
        let points = places.into_iter().flat_map(|&place| self.point(place)).collect();
        self.territories.get_or_insert([Points::NONE; 2])[side.index()] = points;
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
        self.start = start_at(position.stones, position.mover);
        self.start.prisoners = position.prisoners;
        self.placed = Points::NONE;
        Ok(())
    }

    /// The last board, and whether any board comes twice. An illegal move is left for the replay to refuse.
    fn preview(&self) -> Result<(Stones<LARGE>, bool), InputError> {
        let mut position = self.start.clone();
        let mut untouched = self.placed;
        let mut repeats = false;
        for &point in &self.moves {
            if untouched.has(point) {
                let name = plain_text(&position.write_move(point));
                return Err(refusal(format!(
                    "announces a handicap of {} but does not place it, and plays {name} where a fixed one has a stone; add the stones with AB",
                    self.handicap
                )));
            }
            if position.read_move(&position.write_move(point)).is_err() {
                break;
            }
            repeats = repeats || position.repeating().has(point);
            position = position.play(point);
            untouched = untouched & position.stones.of(Side::First);
        }
        Ok((position.stones, repeats))
    }

    /// The handicap that black really starts with.
    fn handicap_given(&mut self) -> usize {
        if self.handicap < 2 {
            return 0;
        }
        if (self.start.stones.of(Side::First).len() as usize) < self.handicap {
            self.warn(&format!(
                "announces a handicap of {} that black does not have, so it was not used",
                self.handicap
            ));
            return 0;
        }
        self.handicap
    }

    /// Settles whether the game is over, and whose turn it is after the last node.
    fn finish(&mut self) -> Result<(), InputError> {
        if self.moves.is_empty() && self.handicap >= 2 {
            self.place_handicap()?;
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
