//! A move's fault, and a sentence that says only what its searches showed.

use super::grading::{allows_win_in_one, passes_up_win_in_one, rounded};
use super::material::Exchange;
use super::verdict::{Fate, Valued};
use super::{Fault, Grade};
use crate::engine::Position;
use crate::games::ScoreUnit;
use crate::input::ShortNumber;

/// Material is blamed only if the score fell by this part of its worth. A smaller fall means that
/// there is compensation, or that the line stops before a recapture.
const BORNE_OUT: f64 = 0.4;

pub(super) fn explain(
    before: &Position,
    best: &Valued,
    played: &Valued,
    grade: Grade,
) -> (Option<Fault>, String) {
    let case = Case { before, best, played };
    let better = before.name_of(&best.first);
    let is = if best.exact && played.exact { "is" } else { "looks" };
    let (fault, words) = match grade {
        Grade::Unclear => (None, "may or may not be a fault; the search cannot tell".to_owned()),
        _ if played.first == best.first => (None, format!("{is} best")),
        Grade::Best => (None, format!("{is} as good as {better}")),
        Grade::Good => (None, format!("{is} nearly as good as {better}")),
        _ => {
            let (fault, words) = case.fault(&better);
            (Some(fault), words)
        }
    };
    (fault, format!("Playing {} {words}.", before.name_of(&played.first)))
}

struct Case<'a> {
    before: &'a Position,
    best: &'a Valued,
    played: &'a Valued,
}

impl Case<'_> {
    fn fault(&self, better: &str) -> (Fault, String) {
        let Self { best, played, .. } = *self;
        let misses = passes_up_win_in_one(best, played)
            || (best.fate == Some(Fate::Win) && played.fate != best.fate);
        let allows = allows_win_in_one(best, played)
            || (played.fate == Some(Fate::Loss) && best.fate != played.fate);
        // Of a win and a loss, the nearer is the one that a player should have seen.
        if misses && (!allows || best.plies < played.plies) {
            (Fault::MissedWin, self.missed_win(better))
        } else if allows {
            let merit = match best.fate {
                Some(Fate::Win) => "would have won",
                Some(Fate::Draw) => "would have held the draw",
                Some(Fate::Loss) => "would have held out longer",
                None => "was better",
            };
            (Fault::AllowedLoss, format!("{}; {better} {merit}", self.allowed_loss()))
        } else {
            self.lesser_fault(better)
        }
    }

    fn missed_win(&self, better: &str) -> String {
        match self.best.plies {
            Some(1) => format!("passes up {better}, which wins at once"),
            plies => format!("passes up {better}, which forces {}", self.win_within(plies)),
        }
    }

    fn allowed_loss(&self) -> String {
        let other = self.before.sides()[usize::from(self.before.mover() == 0)];
        let answer = self.answers(1);
        let by =
            |words| answer.as_ref().map(|answer| format!("{words} {answer}")).unwrap_or_default();
        match self.played.plies {
            Some(1) => "loses at once".to_owned(),
            Some(2) => format!("lets {other} win at once{}", by(" with")),
            plies => {
                let win = self.win_within(plies.map(|plies| plies.saturating_sub(1)));
                format!("lets {other} force {win}{}", by(", starting with"))
            }
        }
    }

    fn win_within(&self, plies: Option<u32>) -> String {
        match (plies, self.before.game.profile.score_unit) {
            (None, _) => "a win".to_owned(),
            (Some(plies), ScoreUnit::Centipawns) => {
                format!("mate within {} moves", plies.div_ceil(2))
            }
            (Some(plies), _) => format!("a win within {plies} plies"),
        }
    }

    fn lesser_fault(&self, better: &str) -> (Fault, String) {
        let [own, rival] = [self.played, self.best].map(|line| Exchange::of(self.before, line));
        let gain = |exchange: &Option<Exchange>| exchange.as_ref().map_or(0.0, |it| it.gain);
        let gap = gain(&rival) - gain(&own);
        let fall = self.best.score - self.played.score;
        let is_to_blame = gap > 0.0 && fall >= BORNE_OUT * gap;
        if let Some(loss) = own.filter(|own| is_to_blame && own.gain < 0.0)
            && let Some(answers) = self.answers(loss.plies - 1)
        {
            let words = format!("loses {} after {answers}; {better} was better", loss.spoils());
            return (Fault::LosesMaterial, words);
        }
        let prize = rival.filter(|rival| is_to_blame && rival.gain > 0.0);
        let prize = prize.map(|prize| format!(", winning {}", prize.spoils())).unwrap_or_default();
        (Fault::Weaker, format!("{}; {better} was better{prize}", self.cost()))
    }

    fn cost(&self) -> String {
        if self.before.state.hooks().stake().is_some_and(|stake| stake.is_match) {
            let [from, to] = [self.best, self.played].map(|valued| 50.0 * (valued.score + 1.0));
            let side = self.before.mover_name();
            // One decimal place would hide an error at a lopsided score.
            let places = (-(from - to).log10()).ceil().clamp(1.0, 5.0) as usize;
            return format!(
                "lowers {side}'s chance of winning the match from {from:.places$}% to {to:.places$}%"
            );
        }
        let unit = match self.before.game.profile.score_unit {
            ScoreUnit::Seeds => "seed",
            ScoreUnit::Points => "point",
            ScoreUnit::WinDistance | ScoreUnit::Centipawns => {
                let [from, to] = [self.best, self.played].map(|valued| 100.0 * valued.chance);
                let side = self.before.mover_name();
                return format!("lowers {side}'s chance of winning from {from:.0}% to {to:.0}%");
            }
        };
        let lost = rounded(self.best.score - self.played.score, 3);
        let about = if self.best.exact && self.played.exact { "" } else { "about " };
        let plural = if lost == 1.0 { "" } else { "s" };
        format!("costs {about}{} {unit}{plural}", serde_json::json!(ShortNumber(lost)))
    }

    /// The first `count` moves of the refutation, if the other side begins it.
    fn answers(&self, count: usize) -> Option<String> {
        let mut position = self.before.clone();
        position.play(&self.played.first).ok()?;
        if position.mover() == self.before.mover() || position.is_lucks_move() {
            return None;
        }
        let name = |answer| {
            let name = position.name_of(answer);
            position.play(answer).ok().map(|_| name)
        };
        let names: Vec<_> = self.played.continuation.iter().take(count).map_while(name).collect();
        (!names.is_empty()).then(|| names.join(" "))
    }
}
