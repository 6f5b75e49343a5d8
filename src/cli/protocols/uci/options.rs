//! The options that a GUI may set.

use std::ops::RangeInclusive;

use crate::engine::MAX_THREADS;
use crate::engine::level::FULL_STRENGTH;
use crate::games::chess::PROFILE;

/// The measured rating of each level.
const RATINGS: [u16; FULL_STRENGTH as usize] = PROFILE.ratings.unwrap();
const ELO: RangeInclusive<u64> = RATINGS[0] as u64..=RATINGS[RATINGS.len() - 1] as u64;

/// The value of each option. That of a check box is 0 or 1.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub hash_megabytes: u64,
    pub threads: u64,
    pub level: u64,
    pub limit_strength: u64,
    pub elo: u64,
    pub lines: u64,
    pub overhead_ms: u64,
    pub ponder: u64,
    pub chess960: u64,
    pub show_wdl: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hash_megabytes: 64,
            threads: 1,
            level: FULL_STRENGTH.into(),
            limit_strength: 0,
            elo: 1600,
            lines: 1,
            overhead_ms: 10,
            ponder: 0,
            chess960: 0,
            show_wdl: 0,
        }
    }
}

impl Settings {
    /// `Level`, or with `UCI_LimitStrength` the level whose rating is nearest to `UCI_Elo`.
    pub fn playing_level(&self) -> u64 {
        let nearest =
            (1..).zip(RATINGS).min_by_key(|&(_, rating)| self.elo.abs_diff(rating.into()));
        nearest.filter(|_| self.limit_strength != 0).map_or(self.level, |(level, _)| level)
    }
}

type Setting = fn(&mut Settings) -> &mut u64;

pub(super) struct UciOption {
    pub name: &'static str,
    /// `None` for a check box.
    pub range: Option<RangeInclusive<u64>>,
    pub setting: Setting,
}

pub(super) static OPTIONS: [UciOption; 10] = [
    UciOption::spin("Threads", 1..=MAX_THREADS as u64, |all| &mut all.threads),
    UciOption::spin("Hash", 1..=16_384, |all| &mut all.hash_megabytes),
    UciOption::spin("Level", 1..=FULL_STRENGTH as u64, |all| &mut all.level),
    UciOption::spin("MultiPV", 1..=256, |all| &mut all.lines),
    UciOption::spin("Move Overhead", 0..=5000, |all| &mut all.overhead_ms),
    UciOption::check("Ponder", |all| &mut all.ponder),
    UciOption::check("UCI_Chess960", |all| &mut all.chess960),
    UciOption::check("UCI_LimitStrength", |all| &mut all.limit_strength),
    UciOption::spin("UCI_Elo", ELO, |all| &mut all.elo),
    UciOption::check("UCI_ShowWDL", |all| &mut all.show_wdl),
];

impl UciOption {
    const fn spin(name: &'static str, range: RangeInclusive<u64>, setting: Setting) -> Self {
        Self { name, range: Some(range), setting }
    }

    const fn check(name: &'static str, setting: Setting) -> Self {
        Self { name, range: None, setting }
    }

    pub fn declaration(&self) -> String {
        let default = *(self.setting)(&mut Settings::default());
        let kind = match &self.range {
            Some(range) => {
                format!("spin default {default} min {} max {}", range.start(), range.end())
            }
            None => format!("check default {}", default != 0),
        };
        format!("option name {} type {kind}", self.name)
    }
}
