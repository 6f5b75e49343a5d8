//! What the rules of choice answer.

use serde::{Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

use super::Sheet;
use super::matrix::map;
use crate::input::{ShortNumber, as_short_number};

/// The options that a rule picks.
#[derive(Clone, Debug, Serialize, ToSchema)]
// Generated clients have a class of this name.
#[schema(as = Maximin)]
#[non_exhaustive]
pub struct Verdict {
    /// Every option that ties, by name or else by index.
    pub options: Vec<Value>,
    /// The figure that the rule goes by, such as their worst case.
    #[serde(serialize_with = "as_short_number")]
    pub value: f64,
}

/// The options whose worst regret is least.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct MinimaxRegret {
    /// Every option that ties, by name or else by index.
    pub options: Vec<Value>,
    /// That worst regret.
    #[serde(serialize_with = "as_short_number")]
    pub value: f64,
    /// For each option and state, how much better the best option for that state does.
    #[serde(serialize_with = "as_table_of_points")]
    pub regrets: Vec<Vec<f64>>,
}

fn as_table_of_points<S: Serializer>(table: &[Vec<f64>], out: S) -> Result<S::Ok, S::Error> {
    map(table, |_, cell| ShortNumber(cell)).serialize(out)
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
    #[serde(serialize_with = "as_short_number")]
    pub value: f64,
}

/// The solution of the zero-sum game.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Mixed {
    /// What each side's strategy guarantees.
    #[serde(serialize_with = "as_short_number")]
    pub value: f64,
    /// How far either strategy may fall short of that. It is mere rounding, unless the payoffs that
    /// decide the game differ in size by a factor of millions.
    #[serde(serialize_with = "as_short_number")]
    pub error_bound: f64,
    /// The probability of each option.
    pub row: Vec<f64>,
    /// The probability of each state.
    pub column: Vec<f64>,
    /// The exact fractions, if the payoffs are whole numbers within ±2^53. Only a very large table may lack them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fractions: Option<Fractions>,
}

/// Mixed strategies as fractions in lowest terms, such as `1/3`, `-5/2` or `0`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Fractions {
    /// The value of the game.
    pub value: String,
    /// The probability of each option.
    pub row: Vec<String>,
    /// The probability of each state.
    pub column: Vec<String>,
}

/// How wrong the best guess may be, or must be, for each option to do well.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct InfoGap {
    /// The most robust options, by name or else by index. Empty if none meets the requirement in the nearest states.
    pub options: Vec<Value>,
    /// For each option, the greatest of the distances within which every state meets the requirement; `null` if the
    /// nearest fail it.
    #[serde(serialize_with = "as_distances")]
    pub robustness: Vec<Option<f64>>,
    /// For each option, the least distance at which some state reaches the windfall; `null` if none does, or none was given.
    #[serde(serialize_with = "as_distances")]
    pub opportuneness: Vec<Option<f64>>,
}

fn as_distances<S: Serializer>(distances: &[Option<f64>], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(distances.iter().map(|distance| distance.map(ShortNumber)))
}

/// What each rule of choice picks.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Decision {
    /// The best worst case: maximin for gains, minimax for losses.
    pub maximin: Verdict,
    /// The best best case.
    pub maximax: Verdict,
    /// The best mean, as if all states were as likely.
    pub laplace: Verdict,
    /// Given `optimism`, the best blend of that much of the best case with the rest of the worst.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hurwicz: Option<Verdict>,
    /// For one who fears to regret the choice.
    pub minimax_regret: MinimaxRegret,
    /// Given `info_gap`, for one who distrusts the best guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info_gap: Option<InfoGap>,
    /// The pure solutions of the zero-sum game, if it has any.
    pub saddle_points: Vec<SaddlePoint>,
    /// Its solution in mixed strategies.
    pub mixed: Mixed,
    /// What in the request was not taken into account.
    #[schema(required = false)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) sheet: Sheet,
}
