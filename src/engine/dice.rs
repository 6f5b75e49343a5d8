//! The erased state of backgammon, the game with dice.

use serde_json::Value;

use super::EngineError;
use super::state::{AnyState, Findings, Plan, Progress, Valued};
use super::trace::{self, Edge, Trace, TracePlan, Traced};
use super::{Algorithm, Dice, Probabilities, dice_textbook};
use crate::games::backgammon::{Board, Chances, Move, Position, Roll, rounded};
use crate::games::{Ending, InputError, Notation, Setup};
use crate::search::dice::{self, DiceGame};
use crate::search::textbook::Expectiminimax;
use crate::search::{Chance, Game, Outcome, Searcher, Side, StoppedBy};

pub(super) fn open(setup: &Setup) -> Result<Box<dyn AnyState>, InputError> {
    let (position, warnings) = Position::read(setup)?;
    Ok(Box::new(WithDice { position, warnings }))
}

#[derive(Clone)]
struct WithDice {
    position: Position,
    warnings: Vec<&'static str>,
}

impl WithDice {
    fn findings(&self, found: &dice::Findings<Board>, plan: Plan) -> Findings {
        let dice::Findings { ref plays, nodes, depth, stopped_by } = *found;
        // As the one best move, a play is exact only if no rival can be better.
        let may_be_exact = stopped_by == StoppedBy::Solved || plan.lines > 1;
        let valued = |valued: &dice::Valued<Board>| {
            let chosen = self.position.write_move(Move::Play(valued.play));
            Valued {
                line: vec![chosen.clone()],
                chosen,
                detail: self.position.move_detail(Move::Play(valued.play)),
                score: rounded(valued.prospects.equity()),
                exact: valued.exact && may_be_exact,
                outcome: self.outcome(valued),
                probabilities: Some(probabilities(valued.prospects)),
            }
        };
        Findings {
            moves: plays.iter().take(plan.lines).map(valued).collect(),
            nodes,
            depth,
            stopped_by,
        }
    }

    /// An exact value proves a result only if the dice cannot change it.
    fn outcome(&self, valued: &dice::Valued<Board>) -> Option<Outcome> {
        let (wins, losses) = valued.prospects.0.split_at(3);
        let never = |ends: &[f32]| valued.exact && ends.iter().all(|&chance| chance == 0.0);
        let winner =
            if never(losses) { self.to_move() } else { never(wins).then_some(!self.to_move())? };
        Some(Outcome { winner: Some(winner), plies: valued.play.is_over().then_some(1) })
    }
}

fn probabilities(Chances(ends): Chances) -> Probabilities {
    let sum = |ends: &[f32]| rounded(ends.iter().sum());
    Probabilities {
        win: sum(&ends[..3]),
        win_gammon: sum(&ends[..2]),
        win_backgammon: sum(&ends[..1]),
        lose_gammon: sum(&ends[4..]),
        lose_backgammon: sum(&ends[5..]),
    }
}

impl AnyState for WithDice {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn to_move(&self) -> Side {
        self.position.side
    }

    fn ending(&self) -> Option<Ending> {
        self.position.ending()
    }

    fn board(&self) -> Value {
        self.position.board()
    }

    fn rules(&self) -> Value {
        self.position.rules()
    }

    fn drawing(&self) -> String {
        self.position.drawing()
    }

    fn legal_moves(&self) -> Vec<Value> {
        self.position.legal_moves().map(|legal| self.position.write_move(legal)).collect()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        self.position.legal_moves().map(|legal| self.position.move_detail(legal)).collect()
    }

    fn play(&mut self, text: &Value) -> Result<Value, String> {
        let (roll, play) = self.position.read_turn(text)?;
        let rolled = self.position.play(Move::Roll(roll));
        self.position = rolled.play(Move::Play(play));
        Ok(rolled.write_move(Move::Play(play)))
    }

    fn search(&self, searcher: &mut Searcher, plan: Plan, mut progress: Progress) -> Findings {
        let only = plan.only.and_then(|text| self.position.read_turn(text).ok());
        let plays = only.map_or_else(|| self.position.plays(), |(_, play)| vec![play]);
        let found = if plan.algorithm == Algorithm::Expectiminimax {
            dice_textbook::search(searcher, &self.position, plays, plan.limits)
        } else {
            dice::auto(
                searcher,
                (&self.position.board, plays),
                plan.limits,
                plan.lines,
                &mut |found| {
                    if let Some(progress) = &mut progress {
                        progress(self.findings(found, plan));
                    }
                },
            )
        };
        self.findings(&found, plan)
    }

    fn glance(&self, legal: &Value) -> f64 {
        self.position.read_turn(legal).map_or(0.0, |(_, play)| -f64::from(play.estimate().equity()))
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, EngineError> {
        let plan = TracePlan { algorithm: Algorithm::Expectiminimax, ..plan };
        trace::record(searcher, &self.position, self.to_move(), Expectiminimax, plan)
    }

    fn dice(&self) -> Option<Dice> {
        self.position.roll.map(Roll::dice)
    }

    fn roll(&mut self, [first, second]: Dice) {
        self.position.roll = Roll::new(first, second);
    }

    fn roll_in(&self, text: &Value) -> Option<Dice> {
        Roll::read(text.as_str()?.split_once(':')?.0).map(Roll::dice)
    }

    fn forced_pass(&self) -> Option<Value> {
        let pass = self.position.board.flipped();
        (self.ending().is_none() && self.position.plays() == [pass])
            .then(|| self.position.write_move(Move::Play(pass)))
    }

    fn position_id(&self) -> Option<String> {
        Some(self.position.id())
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|&warning| warning.to_owned()).collect()
    }
}

impl Traced for Position {
    fn edge(&self, chosen: Move) -> Edge {
        let probability = self.is_chance().then(|| self.probability(chosen));
        Edge { probability, ..Edge::of_move(self.write_move(chosen)) }
    }

    fn is_chance_node(&self) -> bool {
        self.is_chance() && self.final_value().is_none()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(Notation::sketch(self))
    }
}
