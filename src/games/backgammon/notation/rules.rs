//! The `rules` of a request, and what an ID or a `.mat` file adds to them.

use std::fmt::Display;
use std::marker::PhantomData;

use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::{RefOr, Schema};

use super::super::stakes::{Contest, Match};
use crate::input::form::{FLAG, Form};
use crate::input::{InputError, Or, Request, Required, request};

request! {
    /// With none of these, the game is cubeless money play.
    pub(super) struct Options {
        /// Money play with the doubling cube. An ID or a `.mat` file of a match brings its score.
        cube: Option<bool> = FLAG,
        /// In money play, a gammon counts only once the cube has been turned. By default `false`, or what an ID or a `.mat` file says.
        jacoby: Option<bool> = FLAG,
        /// One game of a match, with the cube.
        r#match: Option<MatchOptions> = Object(&["length"], PhantomData),
    }
    const EXAMPLE: &str = "{}";
}

request! {
    struct MatchOptions {
        /// The points that win the match.
        length: u8 = Required(1..=Match::MAX_LENGTH, "the points that win the match, such as 7"),
        /// The points won before this game.
        score: Option<Score> = Object(&super::SIDES, PhantomData),
        /// Whether this is the Crawford game, the first after a side came within a point of winning.
        crawford: Option<bool> = FLAG,
    }
}

request! {
    struct Score {
        /// By default 0.
        white: u8 = Or(0..=u8::MAX, 0),
        /// By default 0.
        black: u8 = Or(0..=u8::MAX, 0),
    }
}

/// An object, which may be cut down to the values of these fields: `7` for a match, `[2, 4]` for a score.
struct Object<R>(&'static [&'static str], PhantomData<R>);

impl<R: Request + PartialSchema> Form for Object<R> {
    type Read = R;

    fn read(&self, value: Value, path: &dyn Display) -> Result<R, InputError> {
        let value = match (value, self.0) {
            (Value::Number(number), &[name]) => json!({name: number}),
            (Value::Array(values), names) if values.len() == names.len() => {
                names.iter().copied().zip(values).collect()
            }
            (other, _) => other,
        };
        R::read(path.to_string(), Some(value))
    }

    fn schema(&self) -> RefOr<Schema> {
        R::schema()
    }
}

/// What an ID or a `.mat` file says of the contest, unchecked.
#[derive(Clone, Copy, Default)]
pub struct Recorded {
    /// 0 unless it is known to be a match.
    pub length: i32,
    /// White's and black's, unless it is known to be money play.
    pub score: Option<[i32; 2]>,
    /// `None` with a `score` for a game in which nobody doubled, of which nothing more is known.
    pub crawford: Option<bool>,
    pub jacoby: bool,
}

impl Recorded {
    pub fn of_id(length: i32, score: [i32; 2], crawford: bool, jacoby: bool) -> Self {
        Self { length, score: (length != 0).then_some(score), crawford: Some(crawford), jacoby }
    }
}

impl Options {
    pub fn has_cube(&self) -> bool {
        self.cube == Some(true) || self.jacoby == Some(true) || self.r#match.is_some()
    }

    /// Whether only a file could give the score, where its match has this `length`.
    pub fn needs_score(&self, length: i32) -> bool {
        self.r#match.as_ref().map_or(length > 1, |stated| stated.score.is_none())
    }

    /// The contest, where what is `recorded` in the field `source` fills in what these leave out.
    pub fn contest(
        self,
        (source, recorded): (&str, Recorded),
        warnings: &mut Vec<String>,
    ) -> Result<Contest, InputError> {
        if !self.has_cube() {
            return Ok(Contest::Cubeless);
        }
        if self.cube == Some(false) {
            let detail = "jacoby and match are played with the cube; leave rules.cube out";
            return Err(InputError::invalid("rules.cube", detail));
        }
        match self.r#match {
            Some(_) if self.jacoby == Some(true) => {
                let detail = "the Jacoby rule is for money play; leave it out of a match";
                Err(InputError::invalid("rules.jacoby", detail))
            }
            Some(stated) => {
                stated.complete(source, recorded, warnings).map_err(|error| error.at("rules.match"))
            }
            None if recorded.length == 0 => {
                Ok(Contest::Money { jacoby: self.jacoby.unwrap_or(recorded.jacoby) })
            }
            None => {
                let length =
                    u8::try_from(recorded.length).ok().filter(|&it| it <= Match::MAX_LENGTH);
                let length = length.ok_or_else(|| {
let length = recorded.length;
let most = Match::MAX_LENGTH;
                    let detail = format!("{source} is of a match to {length} points, and the most is {most}; give a shorter one as rules.match");
                    InputError::invalid(source, detail)
                })?;
                let bare = MatchOptions { length, score: None, crawford: None };
                bare.complete(source, recorded, warnings).map_err(|error| error.at(source))
            }
        }
    }
}

impl MatchOptions {
    fn complete(
        self,
        source: &str,
        recorded: Recorded,
        warnings: &mut Vec<String>,
    ) -> Result<Contest, InputError> {
        let length = self.length;
        let own_score = recorded.score.filter(|_| [0, length.into()].contains(&recorded.length));
        let stated = self.score.map(|Score { white, black }| [white, black].map(i32::from));
        let [white, black] = stated.or(own_score).unwrap_or_default();
        let is_as_recorded = own_score == Some([white, black]);
        if recorded.length != 0 && !is_as_recorded {
            warnings.push(format!("rules.match was used in place of the match in {source}"));
        }
        if [white, black].iter().any(|points| !(0..length.into()).contains(points)) {
            let detail = format!(
                "no game of a match to {length} begins at {white}-{black}; each side must have from 0 to {} points",
                length - 1
            );
            return Err(InputError::impossible("match_over", detail));
        }

        let score = Match { length, score: [white as u8, black as u8], crawford: false };
        let may_be_crawford = score.sides_at_match_point() == 1;
        // Programs differ on whether double match point is marked as the Crawford game.
        let own_crawford = recorded.crawford.map(|it| it && score.sides_at_match_point() < 2);
        let crawford = self.crawford.or(own_crawford.filter(|_| is_as_recorded));
        let crawford = crawford.unwrap_or_else(|| {
            // A trailer with no points cannot have won the Crawford game already.
            let is_certain = white.min(black) == 0;
            let guess = may_be_crawford && (is_as_recorded || is_certain);
            if may_be_crawford && !is_certain {
                let game =
                    if guess { "the Crawford game" } else { "a game after the Crawford game" };
                warnings.push(format!(
                    "this was taken for {game}; set rules.match.crawford to say which it is"
                ));
            }
            guess
        });
        if crawford && !may_be_crawford && length > 1 {
            let detail = format!(
                "the Crawford game has just one side a point from winning, and {white}-{black} in a match to {length} has not"
            );
            return Err(InputError::impossible("not_crawford", detail));
        }
        Ok(Contest::Match(Match { crawford: crawford && may_be_crawford, ..score }))
    }
}

/// The canonical form.
pub fn write(contest: Contest) -> Value {
    match contest {
        Contest::Cubeless => json!({}),
        Contest::Money { jacoby } => json!({"cube": true, "jacoby": jacoby}),
        Contest::Match(Match { length, score: [white, black], crawford }) => {
            let score = json!({"white": white, "black": black});
            json!({"match": {"length": length, "score": score, "crawford": crawford}})
        }
    }
}
