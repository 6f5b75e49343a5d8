//! Backgammon's model: its turns, its endings, and which search runs.

use serde_json::{Value, json};

use super::notation::dice::{self, split_roll};
use super::search::{self, Play, Plays};
use super::stakes::{Contest, MAX_CUBE};
use super::{CubeAction, Move, Outlook, Position, Roll, Stage, expectiminimax, notation, rounded};
use crate::games::model::{Model, Worth};
use crate::games::state::{Bits, Hooks, Implied, Phase, Stake};
use crate::games::{Ending, Extras, Notation, Probabilities, Reason};
use crate::input::InputError;
use crate::search::mcts::{self, WithLuck};
use crate::search::plan::{Algorithm, Plan};
use crate::search::{
    Chance, Game, Key, Line, Outcome, Progress, Report, Score, Searcher, Side, StoppedBy,
    with_lines,
};
use crate::teaching::trace::{self, Trace, TracePlan};

/// With no real choice to make and no depth asked for, going deeper would only spend the caller's time.
const FORCED_DEPTH: u32 = 2;
/// MCTS counts in whole numbers, so a match is this many steps from even to won.
const MATCH_STEPS: Score = 10_000;

impl Model for Position {
    fn phase(&self, _: &[Key]) -> Phase {
        let unfinished = if self.is_chance() { Phase::Chance } else { Phase::Decision };
        self.ending().map_or(unfinished, Phase::Over)
    }

    fn search(
        &self,
        _: &[Key],
        searcher: &mut Searcher,
        plan: Plan<Move>,
        progress: Progress<Move, Worth>,
    ) -> Report<Move, Worth> {
        let search = if plan.algorithm == Algorithm::Mcts { Self::sample } else { Self::deepen };
        search(self, searcher, plan, progress)
    }

    fn trace(
        &self,
        _: &[Key],
        searcher: &mut Searcher,
        plan: TracePlan,
    ) -> Result<Trace, InputError> {
        trace::of_game_with_luck(searcher, *self, plan)
    }

    fn read_turn(&self, text: &Value) -> Result<(Self, Move), String> {
        if let Some(action) = self.read_cube_action(text) {
            return Ok((*self, Move::Cube(action?)));
        }
        let (roll, play) = self.read_roll_and_play(text)?;
        Ok((self.play(Move::Roll(roll)), Move::Play(play)))
    }

    /// To roll is also to pass up a double.
    fn with_luck(&self, outcome: &Value) -> Result<Self, String> {
        let roll = dice::read(outcome).and_then(|[first, second]| Roll::new(first, second));
        match self.stage {
            Stage::Doubled => {
                Err("the double must be taken or dropped before any roll; leave dice out".into())
            }
            Stage::Dropped => Ok(*self),
            _ => Ok(self.play(Move::Roll(roll.ok_or("dice must be two numbers from 1 to 6")?))),
        }
    }

    fn hooks(&self) -> &dyn Hooks {
        self
    }
}

impl Hooks for Position {
    fn extras(&self) -> Extras {
        notation::cube_fields(self)
    }

    fn luck(&self) -> Option<Value> {
        self.roll().map(|roll| roll.dice().into())
    }

    fn draw(&self, bits: Bits) -> Option<Value> {
        Some(dice::throw(bits).into())
    }

    fn implied_by(&self, text: &Value) -> Implied {
        let roll = text.as_str().and_then(split_roll).map(|(roll, _)| roll);
        let skips_double = roll.is_some() && self.stage == Stage::MayDouble;
        Implied {
            skipped: skips_double.then(|| self.write_move(Move::Cube(CubeAction::NoDouble))),
            luck: roll.filter(|_| self.roll().is_none()).map(|roll| roll.dice().into()),
        }
    }

    /// A roll that cannot be played.
    fn automatic_move(&self) -> Option<Value> {
        let stuck = Move::Play(self.board.flipped());
        let is_stuck = self.ending().is_none() && self.legal_moves().next() == Some(stuck);
        is_stuck.then(|| self.write_move(stuck))
    }

    fn stake(&self) -> Option<Stake> {
        let stake = || Stake { unit: self.stakes.unit().into(), is_match: self.is_match() };
        self.stakes.has_cube().then(stake)
    }

    fn resignation(&self, side: Side, is_single: bool) -> Ending {
        let multiple = if is_single { 1 } else { self.certain_loss(side) };
        self.won_by(!side, multiple, Reason::Resignation)
    }
}

impl Position {
    fn is_match(&self) -> bool {
        matches!(self.stakes.contest, Contest::Match(_))
    }

    fn ending(&self) -> Option<Ending> {
        self.multiple_lost().map(|multiple| self.won_by(!self.to_move(), multiple, self.reason()))
    }

    /// MCTS, with the game's estimate in place of random play.
    fn sample(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Move>,
        progress: Progress<Move, Worth>,
    ) -> Report<Move, Worth> {
        let max_points = 3 * Score::from(if self.stakes.has_cube() { MAX_CUBE } else { 1 });
        let (max_result, steps) =
            if self.is_match() { (MATCH_STEPS, MATCH_STEPS) } else { (max_points, 1) };
        let model = WithLuck { max_result, steps: steps.into(), playout_plies: 0 };
        with_lines(
            progress,
            |line| if self.is_match() { self.in_match(line) } else { line }.rescored(Worth::from),
            |progress| mcts::sample(searcher, (self, &[]), model, plan, progress),
        )
    }

    /// A sampled line of a match, where a score does not tell who wins the game, and is certain only
    /// if the match is decided.
    fn in_match(&self, line: Line<Move, f64>) -> Line<Move, f64> {
        let score = line.score / f64::from(MATCH_STEPS);
        let ending = self.play(line.first).ending();
        let outcome = ending.map(|ending| Outcome {
            winner: ending.winner().map(|side| Side::BOTH[side]),
            plies: Some(1),
        });
        Line { score, outcome, exact: line.exact && score.abs() == 1.0, ..line }
    }

    /// Expectiminimax, either with move filters or as the textbook has it.
    fn deepen(
        &self,
        searcher: &mut Searcher,
        Plan { algorithm, mut limits, lines, only, .. }: Plan<Move>,
        mut progress: Progress<Move, Worth>,
    ) -> Report<Move, Worth> {
        let is_allowed = |legal: &Move| only.is_empty() || only.contains(legal);
        let children: Vec<_> =
            self.legal_moves().filter(is_allowed).map(|it| self.play(it)).collect();
        if algorithm == Algorithm::Expectiminimax {
            return self
                .best_lines(expectiminimax::search(searcher, self, children, limits), lines);
        }
        let is_forced = match self.stage {
            Stage::Rolled(_) => children.len() == 1,
            _ => lines == 1 && self.is_clear_cube_decision(),
        };
        if is_forced && !self.is_ending() {
            limits.depth.get_or_insert(FORCED_DEPTH);
        }
        let is_play = self.roll().is_some();
        let answer = |mut found| {
            if !is_play {
                found = self.rank_cube_actions(found);
                found.lines.retain(|line| is_allowed(&self.move_to(&line.first)));
            }
            self.best_lines(found, lines)
        };
        let branches = if is_play { children } else { self.cube_branches() };
        answer(search::auto(searcher, (self, branches), limits, lines, &mut |so_far| {
            if let Some(progress) = &mut progress {
                progress(answer(so_far.clone()));
            }
        }))
    }

    fn won_by(&self, winner: Side, multiple: u8, reason: Reason) -> Ending {
        let contest = self.stakes.contest;
        let points = contest.points(self.stakes.cube, multiple);
        let mut ending = Ending::new(Some(winner), reason);
        if self.stakes.has_cube() {
            ending.extras.insert("points".to_owned(), json!(points));
        }
        if let Contest::Match(score) = contest
            && let Some(next) = score.after(winner, points)
        {
            let rules = notation::write_rules(Contest::Match(next));
            ending.extras.insert("next_rules".to_owned(), rules);
        }
        ending
    }

    fn best_lines(&self, mut report: Plays, lines: usize) -> Report<Move, Worth> {
        // As the one best move, a play is exact only if no rival can be better.
        let may_be_exact = report.stopped_by == StoppedBy::Solved || lines > 1;
        report.lines.truncate(lines);
        report.map(|play| {
            let child = play.first;
            let score = equity(play.score);
            let is_known = !child.stakes.rests_on_table() || score.score.abs() == 1.0;
            Line {
                continuation: play.continuation.iter().map(|next| child.move_to(next)).collect(),
                outcome: self.outcome(&play),
                ..Line::new(self.move_to(&child), score, play.exact && may_be_exact && is_known)
            }
        })
    }

    /// An exact value proves a result only if the dice cannot change it.
    fn outcome(&self, play: &Play) -> Option<Outcome> {
        let last = play.continuation.last().unwrap_or(&play.first);
        if play.exact && last.is_over() {
            let plies = Some(1 + play.continuation.len() as u32);
            return Some(Outcome { winner: Some(!last.to_move()), plies });
        }
        let ((wins, losses), mover) = (play.score.chances.0.split_at(3), self.to_move());
        let never = |ends: &[f32]| play.exact && ends.iter().all(|&chance| chance == 0.0);
        let winner = if never(losses) { mover } else { never(wins).then_some(!mover)? };
        Some(Outcome { winner: Some(winner), plies: None })
    }
}

fn equity(outlook: Outlook) -> Worth {
    let sum = |ends: &[f32]| rounded(ends.iter().sum());
    let ends = outlook.chances.0;
    let probabilities = Probabilities {
        win: sum(&ends[..3]),
        win_gammon: sum(&ends[..2]),
        win_backgammon: sum(&ends[..1]),
        lose_gammon: sum(&ends[4..]),
        lose_backgammon: sum(&ends[5..]),
    };
    Worth { score: rounded(outlook.equity()), probabilities: Some(probabilities) }
}
