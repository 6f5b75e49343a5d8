//! What an SGF says of its game's rules and result.

use serde_json::{Value, json};
use sgf_parse::go::Prop;

use super::refusal;
use crate::games::go::rules::{
    DEFAULT_KOMI, HANDICAP_KOMI, KOMI, KoRule, MAX_HANDICAP, Options, Scoring, with_decimal_comma,
};
use crate::input::{InputError, Request, is_spelling_of, quoted};

/// Private properties, for what the format has no word for.
pub(super) const KO_RULE: &str = "KORULE";
pub(super) const PRISONERS: &str = "PRISONERS";

/// What a value of `RU` may hold, in lower case, and the scoring that it stands for.
const RULE_NAMES: [(&str, Scoring); 9] = [
    ("japan", Scoring::Territory),
    ("korea", Scoring::Territory),
    ("territory", Scoring::Territory),
    ("jp", Scoring::Territory),
    ("日本", Scoring::Territory),
    ("日韩", Scoring::Territory),
    ("韩国", Scoring::Territory),
    ("한국", Scoring::Territory),
    ("tromp", Scoring::TrompTaylor),
];

pub(super) fn scoring_named(rules: &str) -> Scoring {
    let rules = rules.to_lowercase();
    RULE_NAMES.iter().find(|(name, _)| rules.contains(name)).map_or(Scoring::Area, |it| it.1)
}

/// How many stones of a handicap white gets no point for, under area scoring by the rules of this name.
pub(crate) fn free_stones(rules: &str) -> usize {
    match rules.to_lowercase().as_str() {
        name if name.contains("aga") => 1,
        name if name.trim() == "nz" || name.contains("zealand") => usize::MAX,
        _ => 0,
    }
}

#[derive(Default)]
pub(super) struct Header {
    pub handicap: usize,
    pub prisoners: Option<Value>,
    /// As it is written.
    komi: Option<f64>,
    scoring: Option<Scoring>,
    free_stones: usize,
    ko: Option<String>,
    /// What the game was won by, if it was counted.
    margin: Option<f64>,
    program: String,
}

impl Header {
    pub fn read(properties: &[Prop]) -> Result<Self, InputError> {
        let mut header = Self::default();
        for property in properties {
            match property {
                Prop::HA(count) => header.handicap = usize::try_from(*count).unwrap_or(0),
                Prop::KM(komi) => header.komi = Some(*komi),
                Prop::RU(rules) if !rules.text.trim().is_empty() => {
                    header.scoring = Some(scoring_named(&rules.text));
                    header.free_stones = free_stones(&rules.text);
                }
                Prop::RE(result) => header.margin = margin(result.text.trim()),
                Prop::AP((name, _)) => header.program = name.text.to_lowercase(),
                Prop::Invalid(name, values) | Prop::Unknown(name, values) => {
                    header.read_other(name, values.concat().trim())?;
                }
                _ => {}
            }
        }
        Ok(header)
    }

    fn read_other(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        let unreadable = || {
            refusal(format!(
                "has a value for {name} that cannot be read: {}",
                quoted(&value.into())
            ))
        };
        match name {
            _ if value.is_empty() => {}
            "KM" => {
                self.komi = Some(
                    value
                        .parse()
                        .ok()
                        .or_else(|| with_decimal_comma(value))
                        .ok_or_else(unreadable)?,
                )
            }
            "HA" => self.handicap = value.parse().map_err(|_| unreadable())?,
            "AP" => self.program = value.to_lowercase(),
            KO_RULE => self.ko = Some(value.to_owned()),
            PRISONERS => {
                let counts = value
                    .split_once(':')
                    .map(|(black, white)| [black, white].map(str::parse::<u16>));
                let Some([Ok(black), Ok(white)]) = counts else { return Err(unreadable()) };
                self.prisoners = Some(json!({"black": black, "white": white}));
            }
            _ => {}
        }
        Ok(())
    }

    /// Completes the caller's `rules` from the file's, for a game that starts with `handicap` stones and
    /// that `repeats` a board or not.
    pub fn complete(
        &self,
        rules: &mut Value,
        (handicap, repeats): (usize, bool),
        warn: &mut impl FnMut(&str),
    ) -> Result<Scoring, InputError> {
        let given = Options::read("rules", Some(rules.clone()))?;
        let is_from_fox = self.program.contains("foxwq");
        let scoring = given.scoring.or(self.scoring);
        let scoring =
            scoring.unwrap_or(if is_from_fox { Scoring::Territory } else { Scoring::Area });
        let names_handicap = rules
            .as_object()
            .is_some_and(|it| it.keys().any(|key| is_spelling_of(key, "handicap")));
        let handicap = if names_handicap { given.handicap } else { handicap };
        let usual = if handicap > 0 || (self.handicap > 0 && !names_handicap) {
            HANDICAP_KOMI
        } else {
            DEFAULT_KOMI
        };
        let stated = || {
            self.komi.map_or(Ok(usual), |written| self.komi(written, scoring, is_from_fox, warn))
        };
        let mut komi = given.komi.map_or_else(stated, Ok)?;
        if self.free_stones > 0 && handicap > 0 && scoring == Scoring::Area && given.komi.is_none()
        {
            komi -= handicap.min(self.free_stones) as f64;
            warn(&format!(
                "has rules that give white less for a handicap, so the komi was set to {komi}"
            ));
        }
        if self.margin.is_some_and(|margin| (margin - komi).fract() != 0.0) {
            warn(&format!(
                "has a result that a komi of {komi} cannot give; if that is wrong, set rules.komi"
            ));
        }
        if handicap > MAX_HANDICAP && scoring == Scoring::Area {
            komi += handicap as f64;
            warn(&format!(
                "has a handicap of {handicap} stones, whose points were added to the komi"
            ));
        }
        let mut chosen = vec![("komi", json!(komi)), ("scoring", scoring.name().into())];
        if handicap <= MAX_HANDICAP {
            chosen.push(("handicap", handicap.into()));
        }
        if repeats {
            if given.ko.unwrap_or(scoring.usual_ko()) == KoRule::Superko && self.ko.is_none() {
                warn("repeats a board, so it is played under simple ko");
            }
            chosen.push(("ko", "simple".into()));
        } else if given.ko.is_none() {
            chosen.extend(self.ko.as_deref().map(|rule| ("ko", rule.into())));
        }
        let mut fields = crate::games::extras(rules.take());
        for (name, value) in chosen {
            fields.retain(|key, _| !is_spelling_of(key, name));
            fields.insert(name.to_owned(), value);
        }
        *rules = fields.into();
        Ok(scoring)
    }

    /// Some servers write komi in hundredths, or in the Chinese way as half the points: 375 or 3.75 for
    /// 7.5. Fox also writes 0 for the usual komi.
    fn komi(
        &self,
        written: f64,
        scoring: Scoring,
        is_from_fox: bool,
        warn: &mut impl FnMut(&str),
    ) -> Result<f64, InputError> {
        let least_hundredths = if is_from_fox { 25.0 } else { 275.0 };
        let is_in_hundredths = (least_hundredths..=750.0).contains(&written)
            && written % 25.0 == 0.0
            && !self.program.starts_with("minimaxd");
        let mut komi = if is_in_hundredths { written / 100.0 } else { written };
        if (2.0 * komi).fract() != 0.0 {
            komi *= 2.0;
        }
        if is_from_fox
            && komi == 0.0
            && self.handicap == 0
            && self.margin.is_none_or(|it| it.fract() != 0.0)
        {
            komi = if scoring == Scoring::Territory { 6.5 } else { DEFAULT_KOMI };
        }
        if komi != written {
            warn(&format!("has a komi of {written}, which was read as {komi} points"));
        }
        let why = || refusal(format!("has a komi of {written}; it must be {}", KOMI.expected));
        (KOMI.read)(&komi.into()).ok_or_else(why)
    }
}

/// The points in a result such as `W+2.5`. A Chinese count gives half of them, as in `B+0.75`.
fn margin(result: &str) -> Option<f64> {
    if ["0", "draw", "jigo"].iter().any(|draw| result.eq_ignore_ascii_case(draw)) {
        return Some(0.0);
    }
    let points: f64 =
        result.split_once('+')?.1.trim().parse().ok().filter(|it: &f64| it.is_finite())?;
    Some(if (2.0 * points).fract() == 0.0 { points } else { 2.0 * points })
}
