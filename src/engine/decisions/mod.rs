//! Minimax on a table of payoffs: against nature, and against an opponent who picks the column.

mod matrix;
mod mixed;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use self::matrix::{greatest, least, map, transpose};
use self::mixed::Equilibrium;
use super::Points;
use crate::games::{Fields, InputCode, InputError, NUMBER, number, quoted};

/// The most rows, and the most columns.
const MAX_SIDE: usize = 100;

/// What each option pays in each state.
#[derive(ToSchema)]
#[schema(examples(json!({"payoffs": [[3, -2], [-1, 0]], "options": ["risky", "safe"]})))]
pub(crate) struct PayoffTable {
    /// A row for each option, with a number for each state.
    #[schema(min_items = 1, max_items = 100)]
    payoffs: Vec<Vec<f64>>,
    /// `gain` (the default) if more is better, `loss` if less is.
    #[schema(value_type = Option<String>, pattern = "^(gain|loss)$")]
    #[serde(rename = "kind")]
    sign: f64,
    /// A name for each row. The reply uses them in place of indices.
    options: Option<Vec<String>>,
    /// A name for each column.
    states: Option<Vec<String>>,
}

/// The options whose worst case is best: maximin for gains, minimax for losses.
#[derive(Serialize, ToSchema)]
struct Maximin {
    /// Every option that ties, by name or else by index.
    options: Vec<Value>,
    /// That worst case.
    value: Points,
}

/// The options whose worst regret is least.
#[derive(Serialize, ToSchema)]
struct MinimaxRegret {
    /// Every option that ties, by name or else by index.
    options: Vec<Value>,
    /// That worst regret.
    value: Points,
    /// For each option and state, how much better the best option for that state does.
    regrets: Vec<Vec<Points>>,
}

/// A cell that neither player would leave alone.
#[derive(Serialize, ToSchema)]
struct SaddlePoint {
    row: usize,
    column: usize,
    /// The row, by name or else by index.
    option: Value,
    /// The column, likewise.
    state: Value,
    value: Points,
}

/// The solution of the zero-sum game.
#[derive(Serialize, ToSchema)]
struct Mixed {
    /// What each side's strategy guarantees.
    value: Points,
    /// How far either strategy may fall short of that. It is mere rounding, unless the payoffs that
    /// decide the game differ in size by a factor of millions.
    error_bound: Points,
    /// The probability of each option.
    row: Vec<f64>,
    /// The probability of each state.
    column: Vec<f64>,
}

/// What each rule of choice picks.
#[derive(Serialize, ToSchema)]
pub(crate) struct Decision {
    maximin: Maximin,
    minimax_regret: MinimaxRegret,
    saddle_points: Vec<SaddlePoint>,
    mixed: Mixed,
}

impl PayoffTable {
    pub fn read(fields: &mut Fields) -> Result<Self, InputError> {
        let rows = fields.list("payoffs", MAX_SIDE)?;
        let sign = fields.choice("kind", &[("gain", 1.0), ("loss", -1.0)])?.unwrap_or(1.0);
        let (options, states) =
            (fields.list("options", MAX_SIDE)?, fields.list("states", MAX_SIDE)?);
        fields.finish()?;
        let rows = rows.ok_or_else(|| {
            fields.missing("payoffs", "a row for each option, such as [[3, -2], [-1, 0]]")
        })?;
        let columns = rows
            .first()
            .ok_or_else(|| {
                InputError::invalid("payoffs", "payoffs is empty; give it a row for each option")
            })?
            .as_array()
            .map_or(0, Vec::len);
        let payoffs = rows
            .iter()
            .enumerate()
            .map(|(index, row)| read_row(&format!("payoffs[{index}]"), row, columns))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            payoffs,
            sign,
            options: read_names("options", options, rows.len())?,
            states: read_names("states", states, columns)?,
        })
    }

    pub fn solve(&self) -> Decision {
        // As gains, so that one set of rules serves both kinds.
        let gains = map(&self.payoffs, |_, payoff| payoff * self.sign);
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
                option: label(self.options.as_deref(), row),
                state: label(self.states.as_deref(), column),
                value: Points(self.payoffs[row][column]),
            });
        let saddle_points = saddle_points.collect();
        let Equilibrium { value, error_bound, row, column } = mixed::solve(&gains);
        Decision {
            maximin: Maximin {
                options: self.options_at(&worst_of_row, maximin, 0.0),
                value: Points(maximin * self.sign),
            },
            minimax_regret: MinimaxRegret {
                options: self.options_at(&worst_regrets, least_regret, rounding),
                value: Points(least_regret),
                regrets: map(&regrets, |_, regret| Points(regret)),
            },
            saddle_points,
            mixed: Mixed {
                value: Points(value * self.sign),
                error_bound: Points(error_bound),
                row,
                column,
            },
        }
    }

    fn options_at(&self, values: &[f64], best: f64, within: f64) -> Vec<Value> {
        (0..values.len())
            .filter(|&row| (values[row] - best).abs() <= within)
            .map(|row| label(self.options.as_deref(), row))
            .collect()
    }
}

fn read_row(path: &str, row: &Value, columns: usize) -> Result<Vec<f64>, InputError> {
    let cells = match row.as_array() {
        Some(cells) if cells.len() > MAX_SIDE => {
            return Err(InputError::new(
                InputCode::TooLarge,
                path,
                format!("{path} has {} entries; the limit is {MAX_SIDE}", cells.len()),
            ));
        }
        Some(cells) if cells.len() != columns => {
            return Err(InputError::invalid(
                path,
                format!(
                    "{path} has {} entries but payoffs[0] has {columns}; give every row one for each state",
                    cells.len()
                ),
            ));
        }
        Some(cells) if columns > 0 => cells,
        _ => {
            return Err(InputError::invalid(
                path,
                format!(
                    "{path} must be an array with a number for each state, not {}",
                    quoted(row)
                ),
            ));
        }
    };
    let refusal = |index: usize, cell| {
        InputError::invalid(
            format!("{path}[{index}]"),
            format!("{path}[{index}] must be {NUMBER}, not {}", quoted(cell)),
        )
    };
    cells
        .iter()
        .enumerate()
        .map(|(index, cell)| number(cell).ok_or_else(|| refusal(index, cell)))
        .collect()
}

fn read_names(
    field: &str,
    names: Option<Vec<Value>>,
    count: usize,
) -> Result<Option<Vec<String>>, InputError> {
    let Some(names) = names else { return Ok(None) };
    let texts: Option<Vec<_>> = names.iter().map(|name| name.as_str().map(str::to_owned)).collect();
    let refusal =
        || InputError::invalid(field, format!("{field} must be {count} strings, to match payoffs"));
    texts.filter(|texts| texts.len() == count).map(Some).ok_or_else(refusal)
}

fn label(names: Option<&[String]>, index: usize) -> Value {
    names.map_or(index.into(), |names| names[index].as_str().into())
}
