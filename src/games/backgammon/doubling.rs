//! A cube decision. Both kinds rest on two searches: of the turn with no double, and after a take.

use super::search::{Play, Plays};
use super::{CubeAction, Outlook, Position, Stage};
use crate::search::Line;

/// A decision is clear if its moves are this many points apart before any search.
const CLEAR: f32 = 0.3;

impl Position {
    /// The positions before the dice that this decision can lead to.
    pub(super) fn cube_branches(&self) -> Vec<Self> {
        let undoubled = (self.stage == Stage::MayDouble).then(|| self.after(CubeAction::NoDouble));
        undoubled.into_iter().chain([self.after(CubeAction::Take)]).collect()
    }

    pub(super) fn is_clear_cube_decision(&self) -> bool {
        let equity = |&action: &CubeAction| self.after(action).prospects().equity();
        let [first, second] = self.cube_actions() else { return false };
        (equity(first) - equity(second)).abs() > CLEAR * self.stakes.unit()
    }

    /// Both moves, best first, from a search of the `branches`. That values them as it does plays, for
    /// the side that is not on roll.
    pub(super) fn rank_cube_actions(&self, branches: Plays) -> Plays {
        let branch = |action| {
            let child = self.after(action);
            let found =
                branches.lines.iter().find(|line| line.first == child && branches.depth > 0);
            found.cloned().unwrap_or_else(|| Line::new(child, child.outlook(!self.side), false))
        };
        let take = branch(CubeAction::Take);
        let dropped = take.score.with_equity(-self.stakes.worth(self.side, 1));
        let answers = ranked(take.clone(), Line::new(self.after(CubeAction::Drop), dropped, true));
        if self.stage == Stage::Doubled {
            return Plays { lines: answers.into(), ..branches };
        }
        let ([answer, _], undoubled) = (answers, branch(CubeAction::NoDouble));
        let for_doubler =
            |action, score: Outlook, exact| Line::new(self.after(action), score.flipped(), exact);
        let roll = for_doubler(CubeAction::NoDouble, undoubled.score, undoubled.exact);
        let double = Line {
            continuation: vec![answer.first],
            ..for_doubler(CubeAction::Double, answer.score, take.exact)
        };
        // Where it costs nothing, a won game is cashed and not played out.
        let lines =
            if answer.first.is_over() { ranked(double, roll) } else { ranked(roll, double) };
        Plays { lines: lines.into(), ..branches }
    }
}

/// The better first, and the `usual` one if only rounding parts them.
fn ranked(usual: Play, other: Play) -> [Play; 2] {
    let [low, high] = [&usual, &other].map(|line| super::rounded(line.score.equity()));
    if high > low { [other, usual] } else { [usual, other] }
}
