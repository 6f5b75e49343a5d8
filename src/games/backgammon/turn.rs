//! A turn: any cube decision, the roll, and the search for the move to make.

use serde_json::Value;

use super::stakes::Contest;
use super::{CubeAction, Move, Outlook, Position, Roll, Stage, expectiminimax, notation, rounded};
use crate::games::cube::MAX_CUBE;
use crate::games::dice::split_roll;
use crate::games::{
    CubeView, Dice, Ending, Equity, Notation, Probabilities, Reason, Settlement, Stake, WithDice,
};
use crate::search::chance::{self, DiceGame, Play, Plays, Prospects};
use crate::search::plan::{Algorithm, Plan};
use crate::search::{Game, Line, Outcome, Report, Score, Searcher, Side, StoppedBy};

/// With no real choice to make and no depth asked for, going deeper would only spend the caller's time.
const FORCED_DEPTH: u32 = 2;

impl WithDice for Position {
    fn max_points(&self) -> Score {
        3 * Score::from(if self.stakes.has_cube() { MAX_CUBE } else { 1 })
    }

    fn stake(&self) -> Option<Stake> {
        let is_match = matches!(self.stakes.contest, Contest::Match(_));
        self.stakes.has_cube().then(|| Stake { unit: self.stakes.unit().into(), is_match })
    }

    fn cube(&self) -> CubeView {
        notation::cube_view(self)
    }

    fn no_double(&self) -> Option<Move> {
        (self.stage == Stage::MayDouble).then_some(Move::Cube(CubeAction::NoDouble))
    }

    fn ending(&self) -> Option<Ending> {
        self.multiple_lost().map(|multiple| self.won_by(!self.to_move(), multiple, self.reason()))
    }

    #[cfg(feature = "server")]
    fn resignation(&self, side: Side, is_single: bool) -> Ending {
        let multiple = if is_single { 1 } else { self.certain_loss(side) };
        self.won_by(!side, multiple, Reason::Resignation)
    }

    fn dice(&self) -> Option<Dice> {
        self.roll().map(Roll::dice)
    }

    fn rolled(&self, [first, second]: Dice) -> Self {
        let roll = Roll::new(first, second).filter(|_| self.to_move() == self.side);
        roll.map_or(*self, |roll| self.play(Move::Roll(roll)))
    }

    fn roll_in(text: &Value) -> Option<Dice> {
        let ([first, second], _) = split_roll(text.as_str()?)?;
        Roll::new(first, second).map(Roll::dice)
    }

    fn read_turn(&self, text: &Value) -> Result<(Self, Move), String> {
        if let Some(action) = self.read_cube_action(text) {
            return Ok((*self, Move::Cube(action?)));
        }
        let (roll, play) = self.read_roll_and_play(text)?;
        Ok((self.play(Move::Roll(roll)), Move::Play(play)))
    }

    #[cfg(feature = "server")]
    fn is_pass(&self, legal: Move) -> bool {
        legal == Move::Play(self.board.flipped())
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        Plan { algorithm, mut limits, lines, only, .. }: Plan<Move>,
        mut progress: Option<&mut dyn FnMut(Report<Move, Equity>)>,
    ) -> Report<Move, Equity> {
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
        answer(chance::auto(searcher, (self, branches), limits, lines, &mut |so_far| {
            if let Some(progress) = &mut progress {
                progress(answer(so_far.clone()));
            }
        }))
    }
}

impl Position {
    fn won_by(&self, winner: Side, multiple: u8, reason: Reason) -> Ending {
        let contest = self.stakes.contest;
        let points = contest.points(self.stakes.cube, multiple);
        let next =
            if let Contest::Match(score) = contest { score.after(winner, points) } else { None };
        let next_rules = next.map(|next| notation::write_rules(Contest::Match(next)));
        let settlement = self.stakes.has_cube().then_some(Settlement { points, next_rules });
        Ending { settlement, ..Ending::new(Some(winner), reason) }
    }

    fn best_lines(&self, mut report: Plays<Self>, lines: usize) -> Report<Move, Equity> {
        // As the one best move, a play is exact only if no rival can be better.
        let may_be_exact = report.stopped_by == StoppedBy::Solved || lines > 1;
        report.lines.truncate(lines);
        report.map(|play| {
            let (child, score) = (play.first, equity(play.score));
            let is_known = !child.stakes.rests_on_table() || score.points.abs() == 1.0;
            Line {
                continuation: play.continuation.iter().map(|next| child.move_to(next)).collect(),
                outcome: self.outcome(&play),
                ..Line::new(self.move_to(&child), score, play.exact && may_be_exact && is_known)
            }
        })
    }

    /// An exact value proves a result only if the dice cannot change it.
    fn outcome(&self, play: &Play<Self>) -> Option<Outcome> {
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

fn equity(outlook: Outlook) -> Equity {
    let (sum, ends) = (|ends: &[f32]| rounded(ends.iter().sum()), outlook.chances.0);
    let probabilities = Probabilities {
        win: sum(&ends[..3]),
        win_gammon: sum(&ends[..2]),
        win_backgammon: sum(&ends[..1]),
        lose_gammon: sum(&ends[4..]),
        lose_backgammon: sum(&ends[5..]),
    };
    Equity { points: rounded(outlook.equity()), probabilities }
}
