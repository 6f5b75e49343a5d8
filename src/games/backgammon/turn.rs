//! A turn: the roll, and then the search for its play.

use serde_json::Value;

use super::{Board, Chances, Move, Position, Roll, expectiminimax, rounded};
use crate::games::dice::split_roll;
use crate::games::{Dice, Equity, Probabilities, WithDice};
use crate::search::chance::{self, DiceGame, Play};
use crate::search::plan::{Algorithm, Plan};
use crate::search::{Line, Outcome, Report, Score, Searcher, StoppedBy};

impl WithDice for Position {
    const MAX_RESULT: Score = 3;

    fn dice(&self) -> Option<Dice> {
        self.roll.map(Roll::dice)
    }

    fn rolled(&self, [first, second]: Dice) -> Self {
        Self { roll: Roll::new(first, second), ..*self }
    }

    fn roll_in(text: &Value) -> Option<Dice> {
        let ([first, second], _) = split_roll(text.as_str()?)?;
        Roll::new(first, second).map(Roll::dice)
    }

    fn read_turn(&self, text: &Value) -> Result<(Self, Move), String> {
        let (roll, play) = self.read_roll_and_play(text)?;
        Ok((Self { roll: Some(roll), ..*self }, Move::Play(play)))
    }

    #[cfg(feature = "server")]
    fn is_pass(&self, legal: Move) -> bool {
        legal == Move::Play(self.board.flipped())
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        Plan { algorithm, limits, lines, only, .. }: Plan<Move>,
        mut progress: Option<&mut dyn FnMut(Report<Move, Equity>)>,
    ) -> Report<Move, Equity> {
        let mut plays = self.plays();
        plays.retain(|&play| only.is_empty() || only.contains(&Move::Play(play)));
        let found = if algorithm == Algorithm::Expectiminimax {
            expectiminimax::search(searcher, self, plays, limits)
        } else {
            chance::auto(searcher, (&self.board, plays), limits, lines, &mut |so_far| {
                if let Some(progress) = &mut progress {
                    progress(self.best_lines(so_far.clone(), lines));
                }
            })
        };
        self.best_lines(found, lines)
    }
}

impl Position {
    fn best_lines(&self, mut report: Report<Board, Chances>, lines: usize) -> Report<Move, Equity> {
        // As the one best move, a play is exact only if no rival can be better.
        let may_be_exact = report.stopped_by == StoppedBy::Solved || lines > 1;
        report.lines.truncate(lines);
        report.map(|play| Line {
            outcome: self.outcome(&play),
            ..Line::new(Move::Play(play.first), equity(play.score), play.exact && may_be_exact)
        })
    }

    /// An exact value proves a result only if the dice cannot change it.
    fn outcome(&self, play: &Play<Board>) -> Option<Outcome> {
        let (wins, losses) = play.score.0.split_at(3);
        let never = |ends: &[f32]| play.exact && ends.iter().all(|&chance| chance == 0.0);
        let winner = if never(losses) { self.side } else { never(wins).then_some(!self.side)? };
        Some(Outcome { winner: Some(winner), plies: play.first.is_over().then_some(1) })
    }
}

fn equity(chances: Chances) -> Equity {
    let (sum, ends) = (|ends: &[f32]| rounded(ends.iter().sum()), chances.0);
    let probabilities = Probabilities {
        win: sum(&ends[..3]),
        win_gammon: sum(&ends[..2]),
        win_backgammon: sum(&ends[..1]),
        lose_gammon: sum(&ends[4..]),
        lose_backgammon: sum(&ends[5..]),
    };
    Equity { points: rounded(chances.equity()), probabilities }
}
