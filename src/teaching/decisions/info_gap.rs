//! Info-gap: maximin within a horizon round the best guess, asked of every horizon.

use std::fmt::Display;

use serde_json::Value;
use utoipa::openapi::schema::AnyOfBuilder;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::matrix::least;
use super::reading::MAX_SIDE;
use crate::input::form::{Form, List, NUMBER, Scalar};
use crate::input::{InputError, Required, number, quoted, request};

const DISTANCE: Scalar<f64> = Scalar {
    expected: "a distance of 0 or more",
    read: |given| number(given).filter(|&distance| distance >= 0.0),
    ..NUMBER
};
const IN_ORDER: List<Scalar<f64>> = List(DISTANCE, MAX_SIDE);

request! {
    /// How far each state is from the best guess, and what payoff would do.
    pub(crate) struct InfoGapModel {
        /// Each state's distance from the best guess: in the states' order, or by their names.
        distances: Distances = Required(
            EachState,
            "each state's distance from the best guess, such as [1, 0, 2]",
        ),
        /// The worst payoff that is acceptable.
        requirement: f64 = Required(NUMBER, "the worst payoff that is acceptable"),
        /// A payoff to hope for.
        windfall: Option<f64> = NUMBER,
    }
}

/// The distances, with the names of their states if they came by name.
struct Distances(Vec<f64>, Option<Vec<String>>);

struct EachState;

impl Form for EachState {
    type Read = Distances;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Distances, InputError> {
        let Value::Object(by_name) = value else {
            return Ok(Distances(IN_ORDER.read(value, path)?, None));
        };
        let names = by_name.keys().cloned().collect();
        let read = |(name, distance)| DISTANCE.read(distance, &format_args!("{path}.{name}"));
        Ok(Distances(by_name.into_iter().map(read).collect::<Result<_, _>>()?, Some(names)))
    }

    fn schema(&self) -> RefOr<Schema> {
        let by_name = ObjectBuilder::new().additional_properties(Some(DISTANCE.schema()));
        AnyOfBuilder::new().item(IN_ORDER.schema()).item(by_name).into()
    }
}

impl InfoGapModel {
    /// Matches it to a table of `count` states, whose payoffs `sign` turns into gains.
    pub(super) fn check(
        self,
        count: usize,
        states: Option<&[String]>,
        sign: f64,
    ) -> Result<Horizons, InputError> {
        const FIELD: &str = "info_gap.distances";
        let refusal = |why: String| InputError::invalid(FIELD, format!("{FIELD} {why}"));
        let missing = |state: usize| {
            let state = quoted(&super::label(states, state));
            refusal(format!("has no distance for state {state}; give one for each of the {count}"))
        };
        let Distances(mut distances, names) = self.distances;
        if let Some(names) = names {
            let states = states.ok_or_else(|| {
                refusal("goes by name, but the states have none; give states, or an array".into())
            })?;
            if let Some(stranger) = names.iter().find(|name| !states.contains(name)) {
                let stranger = quoted(&stranger.as_str().into());
                return Err(refusal(format!("names {stranger}, which is not one of the states")));
            }
            let find = |state: usize| {
                let place = names.iter().position(|name| *name == states[state]);
                place.map(|place| distances[place]).ok_or_else(|| missing(state))
            };
            distances = (0..count).map(find).collect::<Result<_, _>>()?;
        }
        match distances.len() {
            found if found < count => Err(missing(found)),
            found if found > count => {
                Err(refusal(format!("has {found} entries, but the table has {count} states")))
            }
            _ => Ok(Horizons {
                distances,
                requirement: self.requirement * sign,
                windfall: self.windfall.map(|windfall| windfall * sign),
            }),
        }
    }
}

/// A checked model, in gains.
#[derive(Clone, Debug)]
pub(super) struct Horizons {
    pub distances: Vec<f64>,
    pub requirement: f64,
    pub windfall: Option<f64>,
}

impl Horizons {
    /// Each distance from the nearest out, with the worst of `gains` within it.
    pub fn worst_cases(&self, gains: &[f64]) -> Vec<(f64, f64)> {
        let mut horizons = self.distances.clone();
        horizons.sort_by(f64::total_cmp);
        horizons.dedup();
        let worst_within = |horizon: f64| {
            let states = self.distances.iter().zip(gains);
            least(states.filter(|&(&distance, _)| distance <= horizon).map(|(_, &gain)| gain))
        };
        horizons.into_iter().map(|horizon| (horizon, worst_within(horizon))).collect()
    }

    /// How wrong the guess may be before the option can fail the requirement.
    fn robustness(&self, gains: &[f64]) -> Option<f64> {
        let safe =
            self.worst_cases(gains).into_iter().rfind(|&(_, worst)| worst >= self.requirement);
        safe.map(|(horizon, _)| horizon)
    }

    /// How wrong it must be before the option can bring the windfall.
    fn opportuneness(&self, gains: &[f64]) -> Option<f64> {
        let windfall = self.windfall?;
        let lucky = self.distances.iter().zip(gains).filter(|&(_, &gain)| gain >= windfall);
        lucky.map(|(&distance, _)| distance).reduce(f64::min)
    }

    /// Each option's robustness, and each option's opportuneness.
    pub fn figures(&self, table: &[Vec<f64>]) -> (Vec<Option<f64>>, Vec<Option<f64>>) {
        table.iter().map(|gains| (self.robustness(gains), self.opportuneness(gains))).unzip()
    }
}

/// The options that have the figure which `better` prefers to all others.
pub(super) fn extremes(figures: &[Option<f64>], better: fn(f64, f64) -> f64) -> Vec<usize> {
    let best = figures.iter().flatten().copied().reduce(better);
    (0..figures.len()).filter(|&option| best.is_some() && figures[option] == best).collect()
}
