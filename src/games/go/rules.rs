//! The rules that a game is played under.

use serde_json::{Value, json};

use super::{MAX_KOMI, SIZES};
use crate::games::grid::SquareSide;
use crate::games::{Extras, Setup};
use crate::input::form::{Aliased, Choice, NUMBER, Scalar};
use crate::input::{InputError, Or, ShortNumber, number, request};

pub(super) const DEFAULT_KOMI: f64 = 7.5;
pub(super) const HANDICAP_KOMI: f64 = 0.5;
pub(super) const MAX_HANDICAP: usize = 9;

pub(super) const KOMI: Scalar<f64> = Scalar {
    expected: "a whole number or a half, such as 7 or 7.5, from -361 to 361",
    read: |value| {
        let komi = number(value).or_else(|| with_decimal_comma(value.as_str()?))?;
        ((2.0 * komi).fract() == 0.0 && komi.abs() <= MAX_KOMI).then_some(komi)
    },
    ..NUMBER
};

/// The number in `6,5`. Three digits after the comma may be thousands.
pub(super) fn with_decimal_comma(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().split_once(',').filter(|(_, digits)| digits.len() < 3)?;
    format!("{whole}.{fraction}").parse().ok()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scoring {
    Area,
    Territory,
    /// The area as the board stands, with no stone taken off.
    TrompTaylor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KoRule {
    Superko,
    Simple,
}

const SCORINGS: [(&str, Scoring); 3] = [
    ("area", Scoring::Area),
    ("territory", Scoring::Territory),
    ("tromp_taylor", Scoring::TrompTaylor),
];
const KO_RULES: [(&str, KoRule); 2] = [("superko", KoRule::Superko), ("simple", KoRule::Simple)];

impl Scoring {
    pub fn name(self) -> &'static str {
        SCORINGS[self as usize].0
    }

    pub fn usual_ko(self) -> KoRule {
        if self == Self::Territory { KoRule::Simple } else { KoRule::Superko }
    }
}

request! {
    /// The size of the board, how the game is counted, and what evens it up.
    pub(super) struct Options {
        /// By default that of `board`, or else 9.
        pub size: Option<usize> = Aliased(SquareSide(SIZES, ""), &["board_size"]),
        /// A whole number or a half, added to white's score. By default 7.5, or 0.5 with a handicap.
        pub komi: Option<f64> = KOMI,
        /// `area` (the default) and `territory` take dead stones off. `tromp_taylor` counts the board as it stands.
        pub scoring: Option<Scoring> = Choice(&SCORINGS),
        /// By default `simple` with `territory`, and otherwise `superko`.
        pub ko: Option<KoRule> = Choice(&KO_RULES),
        /// 0, or 2 to 9 stones for black, which are placed unless `board` is given. White then begins.
        pub handicap: usize = Or(0..=MAX_HANDICAP, 0),
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    /// A multiple of a half.
    pub komi: f64,
    pub scoring: Scoring,
    pub ko: KoRule,
    pub handicap: u8,
}

impl Options {
    pub fn rules(&self) -> Result<Rules, InputError> {
        if self.handicap == 1 {
            let detail = "rules.handicap must be 0, or from 2 to 9; for less than two stones, set rules.komi to 0.5";
            return Err(InputError::invalid("rules.handicap", detail));
        }
        let scoring = self.scoring.unwrap_or(Scoring::Area);
        Ok(Rules {
            komi: self.komi.unwrap_or(if self.handicap > 0 { HANDICAP_KOMI } else { DEFAULT_KOMI }),
            scoring,
            ko: self.ko.unwrap_or(scoring.usual_ko()),
            handicap: self.handicap as u8,
        })
    }
}

impl Rules {
    /// The rules that the searches play by.
    pub fn tromp_taylor(komi: f64) -> Self {
        Self { komi, scoring: Scoring::TrompTaylor, ko: KoRule::Superko, handicap: 0 }
    }

    /// All that white is given: komi, and under area scoring a point for each stone of the handicap.
    pub fn compensation(self) -> f64 {
        self.komi + if self.scoring == Scoring::Area { self.handicap.into() } else { 0.0 }
    }

    pub fn takes_dead_stones_off(self) -> bool {
        self.scoring != Scoring::TrompTaylor
    }

    /// A search plays a game out under superko and counts its area, which proves nothing under other rules.
    pub fn allows_proofs(self) -> bool {
        self.ko == KoRule::Superko && self.scoring != Scoring::Territory
    }

    pub fn write(self, size: usize) -> Value {
        json!({
            "size": size,
            "komi": ShortNumber(self.komi),
            "scoring": self.scoring.name(),
            "ko": KO_RULES[self.ko as usize].0,
            "handicap": self.handicap,
        })
    }
}

/// Before format 3 every stone counted as alive. A game that had ended keeps that rule, and so its result.
pub(super) fn upgrade(setup: &mut Setup, later_moves: &[&Value], has_resigned: bool) {
    let is_pass =
        |text: &&Value| text.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case("pass"));
    let moves: Vec<_> = setup.moves.iter().chain(later_moves.iter().copied()).collect();
    let mut passes = moves.iter().copied().rev().take_while(is_pass).count() as u64;
    if passes == moves.len() as u64 {
        passes += setup.extras.get("passes").and_then(Value::as_u64).unwrap_or(0);
    }
    if let Value::Object(rules) = setup.rules.get_or_insert(Extras::new().into())
        && (passes >= 2 || has_resigned)
    {
        rules.entry("scoring").or_insert(Scoring::TrompTaylor.name().into());
    }
}
