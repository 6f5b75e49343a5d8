//! Minimax on a table of payoffs: against nature, and against an opponent who picks the column.

mod curves;
mod exact;
mod info_gap;
mod matrix;
mod mixed;
mod reading;
mod reply;
mod rules;
mod svg;

use serde_json::Value;

use self::info_gap::Horizons;
pub(crate) use self::info_gap::InfoGapModel;
use self::matrix::{least, map};
use self::mixed::Checkpoint;
use self::reading::{NAMES, Payoffs, Table};
pub use self::reply::{Decision, Fractions, InfoGap, MinimaxRegret, Mixed, SaddlePoint, Verdict};
use self::rules::{Ranking, Rankings};
use super::tree::PROBABILITY;
use crate::input::form::{Choice, nested};
use crate::input::{InputError, Or, Request, Required, request};

request! {
    /// What each option pays in each state.
    pub(crate) struct PayoffTable {
        /// A row for each option, with a number for each state. A header row and a first column may name
        /// them, as may the keys of an object of objects.
        payoffs: Payoffs = Required(
            Table,
            "a row for each option, such as [[3, -2], [-1, 0]]",
        ),
        /// `gain` (the default) if more is better, `loss` if less is.
        kind: f64 = Or(Choice(&[("gain", 1.0), ("loss", -1.0)]), 1.0),
        /// A name for each row. The reply uses them in place of indices.
        options: Option<Vec<String>> = NAMES,
        /// A name for each column.
        states: Option<Vec<String>> = NAMES,
        /// For Hurwicz's rule, the weight of an option's best case, from 0 to 1.
        optimism: Option<f64> = PROBABILITY,
        /// For info-gap, how far each state is from the best guess, and what payoff would do.
        info_gap: Option<InfoGapModel> = nested(),
    }
    const EXAMPLE: &str = r#"{"payoffs": [[3, -2], [-1, 0]], "options": ["risky", "safe"]}"#;
}

/// Applies each rule of choice to a table: an object with `payoffs`, a row for each option, and
/// perhaps `kind` (`gain` or `loss`), the names of its `options` and `states`, `optimism` and `info_gap`.
///
/// ```
/// use serde_json::json;
///
/// let table = json!({"payoffs": [[3, -2], [-1, 0]], "options": ["risky", "safe"]});
/// let decision = minimaxd::teaching::solve_table(table)?;
/// assert_eq!(decision.maximin.options, ["safe"]);
/// assert_eq!(decision.minimax_regret.options, ["risky"]);
/// assert!(decision.svg().contains("Regrets"));
/// assert_eq!(decision.mixed.fractions.unwrap().value, "-1/3");
/// # Ok::<(), minimaxd::InputError>(())
/// ```
pub fn solve_table(table: Value) -> Result<Decision, InputError> {
    PayoffTable::read("", Some(table))?.solve(&mut || Ok(()))
}

/// A checked table with each rule's figures, which is what a picture shows.
#[derive(Clone, Debug)]
struct Sheet {
    /// The payoffs as gains, so that one set of rules serves both kinds.
    gains: Vec<Vec<f64>>,
    /// Turns a gain into a payoff, or back.
    sign: f64,
    options: Option<Vec<String>>,
    states: Option<Vec<String>>,
    optimism: Option<f64>,
    rankings: Rankings,
    horizons: Option<Horizons>,
}

impl PayoffTable {
    fn check_shape(&self) -> Result<(), InputError> {
        let refuse =
            |field: &str, why: String| Err(InputError::invalid(field, format!("{field} {why}")));
        let columns = match self.payoffs.rows.first().map(Vec::len) {
            None => return refuse("payoffs", "is empty; give it a row for each option".into()),
            Some(0) => {
                return refuse("payoffs[0]", "is empty; give it a number for each state".into());
            }
            Some(columns) => columns,
        };
        if let Some(row) = self.payoffs.rows.iter().position(|row| row.len() != columns) {
            let found = self.payoffs.rows[row].len();
            let why = format!(
                "has {found} entries but payoffs[0] has {columns}; give every row one for each state"
            );
            return refuse(&format!("payoffs[{row}]"), why);
        }
        for (field, names, own, count) in [
            ("options", &self.options, &self.payoffs.options, self.payoffs.rows.len()),
            ("states", &self.states, &self.payoffs.states, columns),
        ] {
            if names.is_some() && own.is_some() && names != own {
                return refuse(field, "differs from the names in payoffs; leave it out".into());
            }
            if names.as_ref().is_some_and(|names| names.len() != count) {
                return refuse(field, format!("must be {count} strings, to match payoffs"));
            }
        }
        Ok(())
    }

    pub fn cells(&self) -> usize {
        self.payoffs.rows.iter().map(Vec::len).sum()
    }

    pub fn solve(self, checkpoint: Checkpoint) -> Result<Decision, InputError> {
        self.check_shape()?;
        let Self { payoffs, kind: sign, options, states, optimism, info_gap } = self;
        let (options, states) = (options.or(payoffs.options), states.or(payoffs.states));
        let gains = map(&payoffs.rows, |_, payoff| payoff * sign);
        let horizons = info_gap.map(|model| model.check(gains[0].len(), states.as_deref(), sign));
        let horizons = horizons.transpose()?;
        let rankings = Rankings::of(&gains, optimism);
        Sheet { gains, sign, options, states, optimism, rankings, horizons }.decide(checkpoint)
    }
}

impl Sheet {
    fn decide(self, checkpoint: Checkpoint) -> Result<Decision, InputError> {
        let Rankings { maximin, maximax, laplace, hurwicz, regret } = &self.rankings;
        let verdict = |ranking: &Ranking| Verdict {
            options: self.labels(&ranking.chosen),
            value: ranking.best() * self.sign,
        };
        Ok(Decision {
            maximin: verdict(maximin),
            maximax: verdict(maximax),
            laplace: verdict(laplace),
            hurwicz: hurwicz.as_ref().map(verdict),
            minimax_regret: MinimaxRegret {
                options: self.labels(&regret.chosen),
                value: regret.best().abs(),
                regrets: rules::regrets(&self.gains),
            },
            info_gap: self.horizons.as_ref().map(|horizons| {
                let (robustness, opportuneness) = horizons.figures(&self.gains);
                let options = self.labels(&info_gap::extremes(&robustness, f64::max));
                InfoGap { options, robustness, opportuneness }
            }),
            saddle_points: self.saddle_points(),
            mixed: mixed::solve(&self.gains, self.sign, checkpoint)
                .map_err(|_| InputError::interrupted())?,
            warnings: Vec::new(),
            sheet: self,
        })
    }

    fn saddle_points(&self) -> Vec<SaddlePoint> {
        let best_of_column = rules::best_of_columns(&self.gains);
        let mut points = Vec::new();
        for (row, gains) in self.gains.iter().enumerate() {
            let worst = least(gains.iter().copied());
            let columns = (0..gains.len()).filter(|&column| best_of_column[column] == worst);
            points.extend(columns.map(|column| SaddlePoint {
                row,
                column,
                option: label(self.options.as_deref(), row),
                state: label(self.states.as_deref(), column),
                value: worst * self.sign,
            }));
        }
        points
    }

    fn labels(&self, rows: &[usize]) -> Vec<Value> {
        rows.iter().map(|&row| label(self.options.as_deref(), row)).collect()
    }
}

fn label(names: Option<&[String]>, index: usize) -> Value {
    names.map_or(index.into(), |names| names[index].as_str().into())
}
