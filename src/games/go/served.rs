//! Go as the adapter sees it.

use serde_json::Value;

use super::network::NETWORK;
use super::points::{PASS, Point, PointMap, Points, SYMMETRIES};
use super::position::Position;
use super::strategy::Stages;
use crate::games::model::{Model, Worth};
use crate::games::state::{Hooks, Ownership, Phase};
use crate::games::{Extras, Notation};
use crate::input::InputError;
use crate::search::mcts::mean_as_score;
use crate::search::plan::Plan;
use crate::search::{Game, Key, Line, Progress, Report, Searcher, StoppedBy, textbook, with_lines};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// Go brings its own searches, since a transposition table cannot follow superko.
impl<const W: usize> Model for Position<W> {
    fn phase(&self, _: &[Key]) -> Phase {
        self.ending().map_or(Phase::Decision, Phase::Over)
    }

    fn search(
        &self,
        _: &[Key],
        searcher: &mut Searcher,
        plan: Plan<Point>,
        progress: Progress<Point, Worth>,
    ) -> Report<Point, Worth> {
        let run = |progress: Progress<Point, f64>| match plan.algorithm.textbook() {
            Some(method) => textbook::lines(searcher, &self.search_root(true), method, plan)
                .map(|line| line.rescored(f64::from)),
            None if plan.is_analysis => Stages::begin(searcher, self, plan).analyse(progress),
            None => Stages::begin(searcher, self, plan).choose(progress),
        };
        let speaks_for_all = plan.lines == 1 && plan.only.len() != 1;
        let convert = |line| self.within_rules(line, speaks_for_all).rescored(Worth::from);
        let mut report = with_lines(progress, convert, run);
        if report.stopped_by == StoppedBy::Solved
            && !self.rules.allows_proofs()
            && report.lines.iter().any(|it| it.outcome.is_none())
        {
            report.stopped_by = StoppedBy::Depth;
        }
        report
    }

    fn read_turn(&self, text: &Value) -> Result<(Self, Point), String> {
        Ok((self.clone().judged(), self.read_move(text)?))
    }

    fn overruled(&self, rulings: &Extras) -> Result<Self, InputError> {
        let dead = rulings.get("dead").and_then(Value::as_array);
        dead.map_or_else(|| Ok(self.clone()), |dead| self.read_dead(dead))
    }

    fn trace(
        &self,
        _: &[Key],
        searcher: &mut Searcher,
        plan: TracePlan,
    ) -> Result<Trace, InputError> {
        trace::of_game(searcher, self.search_root(true), plan)
    }

    fn ownership(&self) -> Option<Ownership> {
        let owners = self.owners();
        // Adding 0 turns -0 into 0.
        let rounded = |point| (100.0 * owners[point]).round() / 100.0 + 0.0;
        let points: Vec<_> = self.stones.board.iter().map(rounded).collect();
        Some(points.chunks(self.size).map(<[f64]>::to_vec).collect())
    }

    fn hooks(&self) -> &dyn Hooks {
        self
    }
}

impl<const W: usize> Position<W> {
    /// From 1 for a point that is surely black's to -1 for white's.
    fn owners(&self) -> PointMap<f64, W> {
        let mut owners = PointMap::filled(0.0);
        if self.final_value().is_some() {
            let stones = if self.passes >= 2 { self.living_stones() } else { self.stones };
            for (area, owner) in stones.areas().into_iter().zip([1.0, -1.0]) {
                area.iter().for_each(|point| owners[point] = owner);
            }
            return owners;
        }
        let sign = self.for_mover(1.0);
        let verdicts: Vec<_> = (0..SYMMETRIES).map(|it| NETWORK.judge(self, it)).collect();
        // A chain lives or dies as a whole.
        let chains = self.stones.sides.into_iter().flat_map(Points::parts);
        for part in chains.chain(self.stones.empty().iter().map(Points::only)) {
            let sum: f32 =
                verdicts.iter().flat_map(|it| part.iter().map(|point| it.owner(point))).sum();
            let mean = f64::from(sum) / f64::from(SYMMETRIES as u32 * part.len());
            part.iter().for_each(|point| owners[point] = sign * mean);
        }
        owners
    }

    /// Takes away a proof that these rules do not allow. A pass that ends the game keeps its result.
    fn within_rules(&self, line: Line<Point, f64>, speaks_for_all: bool) -> Line<Point, f64> {
        let ends_game = line.first == PASS && self.passes == 1;
        if self.rules.allows_proofs() || (ends_game && (line.score > 0.0 || !speaks_for_all)) {
            return line;
        }
        let most = mean_as_score(1.0);
        let score = if line.outcome.is_some() { line.score.clamp(-most, most) } else { line.score };
        Line { score, outcome: None, exact: false, ..line }
    }
}

impl<const W: usize> Traced for Position<W> {
    fn edge(&self, chosen: Point) -> Edge {
        Edge::of_move(self.write_move(chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(Notation::sketch(self))
    }
}
