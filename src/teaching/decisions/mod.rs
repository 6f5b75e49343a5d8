//! Minimax on a table of payoffs: against nature, and against an opponent who picks the column.

mod matrix;
mod mixed;
mod reading;

use serde::{Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

use self::matrix::{greatest, least, map, transpose};
use self::mixed::{Checkpoint, Equilibrium};
use self::reading::{NAMES, Payoffs, Table};
use crate::input::form::Choice;
use crate::input::{InputError, Or, Points, Request, Required, as_points, request};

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
    }
    const EXAMPLE: &str = r#"{"payoffs": [[3, -2], [-1, 0]], "options": ["risky", "safe"]}"#;
}

/// Applies each rule of choice to a table: an object with `payoffs`, a row for each option, and
/// perhaps `kind` (`gain` or `loss`) and the names of its `options` and `states`.
///
/// ```
/// use serde_json::json;
///
/// let table = json!({"payoffs": [[3, -2], [-1, 0]], "options": ["risky", "safe"]});
/// let decision = minimaxd::teaching::solve_table(table)?;
/// assert_eq!(decision.maximin.options, ["safe"]);
/// assert_eq!(decision.minimax_regret.options, ["risky"]);
/// assert!((decision.mixed.value + 1.0 / 3.0).abs() < 1e-9);
/// # Ok::<(), minimaxd::InputError>(())
/// ```
pub fn solve_table(table: Value) -> Result<Decision, InputError> {
    PayoffTable::read("", Some(table))?.solve(&mut || Ok(()))
}

/// The options whose worst case is best: maximin for gains, minimax for losses.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Maximin {
    /// Every option that ties, by name or else by index.
    pub options: Vec<Value>,
    /// That worst case.
    #[serde(serialize_with = "as_points")]
    pub value: f64,
}

/// The options whose worst regret is least.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct MinimaxRegret {
    /// Every option that ties, by name or else by index.
    pub options: Vec<Value>,
    /// That worst regret.
    #[serde(serialize_with = "as_points")]
    pub value: f64,
    /// For each option and state, how much better the best option for that state does.
    #[serde(serialize_with = "as_table_of_points")]
    pub regrets: Vec<Vec<f64>>,
}

fn as_table_of_points<S: Serializer>(table: &[Vec<f64>], out: S) -> Result<S::Ok, S::Error> {
    map(table, |_, cell| Points(cell)).serialize(out)
}

/// A cell that neither player would leave alone.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SaddlePoint {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
    /// The row, by name or else by index.
    pub option: Value,
    /// The column, likewise.
    pub state: Value,
    /// Its payoff.
    #[serde(serialize_with = "as_points")]
    pub value: f64,
}

/// The solution of the zero-sum game.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Mixed {
    /// What each side's strategy guarantees.
    #[serde(serialize_with = "as_points")]
    pub value: f64,
    /// How far either strategy may fall short of that. It is mere rounding, unless the payoffs that
    /// decide the game differ in size by a factor of millions.
    #[serde(serialize_with = "as_points")]
    pub error_bound: f64,
    /// The probability of each option.
    pub row: Vec<f64>,
    /// The probability of each state.
    pub column: Vec<f64>,
}

/// What each rule of choice picks.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Decision {
    /// For one who fears the worst.
    pub maximin: Maximin,
    /// For one who fears to regret the choice.
    pub minimax_regret: MinimaxRegret,
    /// The pure solutions of the zero-sum game, if it has any.
    pub saddle_points: Vec<SaddlePoint>,
    /// Its solution in mixed strategies.
    pub mixed: Mixed,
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

    #[cfg(feature = "server")]
    pub fn cells(&self) -> usize {
        self.payoffs.rows.iter().map(Vec::len).sum()
    }

    pub fn solve(&self, checkpoint: Checkpoint) -> Result<Decision, InputError> {
        self.check_shape()?;
        let sign = self.kind;
        // As gains, so that one set of rules serves both kinds.
        let gains = map(&self.payoffs.rows, |_, payoff| payoff * sign);
        let worst_of_row: Vec<_> = gains.iter().map(|row| least(row.iter().copied())).collect();
        let best_of_column: Vec<_> = transpose(&gains).into_iter().map(greatest).collect();
        let regrets = map(&gains, |column, gain| best_of_column[column] - gain);
        let worst_regrets: Vec<_> =
            regrets.iter().map(|row| greatest(row.iter().copied())).collect();
        let (maximin, least_regret) =
            (greatest(worst_of_row.iter().copied()), least(worst_regrets.iter().copied()));
        // A regret is a difference, so 0.3 − 0.1 has to tie with 0.2.
        let rounding = 4.0 * f64::EPSILON * greatest(gains.iter().flatten().map(|gain| gain.abs()));

        let cells = (0..gains.len())
            .flat_map(|row| (0..best_of_column.len()).map(move |column| (row, column)));
        let saddle_points = cells
            .filter(|&(row, column)| worst_of_row[row] == best_of_column[column])
            .map(|(row, column)| SaddlePoint {
                row,
                column,
                option: label(self.options(), row),
                state: label(self.states(), column),
                value: self.payoffs.rows[row][column],
            });
        let saddle_points = saddle_points.collect();
        let Equilibrium { value, error_bound, row, column } =
            mixed::solve(&gains, checkpoint).map_err(|_| InputError::interrupted())?;
        Ok(Decision {
            maximin: Maximin {
                options: self.options_at(&worst_of_row, maximin, 0.0),
                value: maximin * sign,
            },
            minimax_regret: MinimaxRegret {
                options: self.options_at(&worst_regrets, least_regret, rounding),
                value: least_regret,
                regrets,
            },
            saddle_points,
            mixed: Mixed { value: value * sign, error_bound, row, column },
        })
    }

    fn options(&self) -> Option<&[String]> {
        self.options.as_deref().or(self.payoffs.options.as_deref())
    }

    fn states(&self) -> Option<&[String]> {
        self.states.as_deref().or(self.payoffs.states.as_deref())
    }

    fn options_at(&self, values: &[f64], best: f64, within: f64) -> Vec<Value> {
        (0..values.len())
            .filter(|&row| (values[row] - best).abs() <= within)
            .map(|row| label(self.options(), row))
            .collect()
    }
}

fn label(names: Option<&[String]>, index: usize) -> Value {
    names.map_or(index.into(), |names| names[index].as_str().into())
}
