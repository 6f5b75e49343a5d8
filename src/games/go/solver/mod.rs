//! Proves who wins on boards of up to 5×5. It finds no distances, so MCTS picks among equal moves.

mod life;
mod ordering;
mod proof;
mod questions;
mod symmetry;
mod table;

use std::cmp::Ordering;

use self::questions::{Question, solve};
use super::network::NETWORK;
use super::points::{PASS, Point, PointMap, Points, TINY};
use super::position::Position;
use super::strategy::Stages;
use crate::search::mcts::Progress;
use crate::search::score::MAX_ESTIMATE;
use crate::search::sort::sort_by;
use crate::search::{Game, Limits, Line, Outcome, Report, Score, Side, StoppedBy};

pub(super) const MAX_SIZE: usize = Points::<TINY>::MAX_SIZE;
/// The depth of the MCTS that comes first, to tell which moves to prefer.
const FIRST_DEPTH: u32 = 8;
/// The nodes for proving that the preferred move wins too, once another is known to.
const SECOND_PROOF_NODES: u64 = 100_000;

type Found = Report<Point, f64>;
type Sampler<'a, const W: usize> = fn(&mut Stages<'a, W>, Limits, Progress<Point>) -> Found;

/// The best of the plan's moves. `sample` has the rest of the budget if no proof is found.
pub(super) fn best_move<'a, const W: usize>(
    stages: &mut Stages<'a, W>,
    sample: Sampler<'a, W>,
    progress: Progress<Point>,
) -> Found {
    let mut found = sample(stages, stages.share(0.125).depth(FIRST_DEPTH), None);
    let position = &stages.position.clone();
    let Some(preferred) = found.lines.first_mut().filter(|line| line.outcome.is_none()) else {
        return found;
    };
    let mut moves: Vec<_> = stages.plan.allowed(position.legal_moves()).collect();
    let skips_pass = moves.contains(&PASS) && !can_value_pass(position);
    moves.retain(|&it| it != PASS || !skips_pass);
    let mut priors = PointMap::<f32, W>::filled(0.0);
    let shares = NETWORK.judge(position, 0).priors(moves.iter().copied().collect());
    shares.into_iter().for_each(|(point, prior)| priors[point] = prior);
    let merit = |&it: &Point| if it == preferred.first { f32::INFINITY } else { priors[it] };
    sort_by(&mut moves, |a, b| merit(b).total_cmp(&merit(a)));

    let mut questions = [Question::new(moves)];
    ask(stages, &mut questions);
    let pass_may_be_better = |result: &Ordering| {
        skips_pass
            && result.is_le()
            && (position.passes == 0 || position.result_now().cmp(&0) > *result)
    };
    let Some(result) = questions[0].answer().filter(|it| !pass_may_be_better(it)) else {
        return sample(stages, stages.plan.limits, progress);
    };
    if let Some(proven) = questions[0].best.filter(|&proven| proven != preferred.first) {
        let mut again = [Question::new(vec![preferred.first])];
        let prove = |searcher: &mut _| solve(searcher, position, &mut again);
        let _cut_short = stages.searcher.with_quota(SECOND_PROOF_NODES, prove);
        if again[0].answer() != Some(result) || (skips_pass && preferred.first == PASS) {
            *preferred = Line::new(proven, 0.0, false);
        }
    }
    settle(preferred, result, position.mover);
    Report { nodes: stages.searcher.all_nodes(), stopped_by: StoppedBy::Solved, ..found }
}

/// The best moves, each with its own result where that can be proven.
pub(super) fn each_move<'a, const W: usize>(
    stages: &mut Stages<'a, W>,
    sample: Sampler<'a, W>,
    mut progress: Progress<Point>,
) -> Found {
    let wanted = std::mem::replace(&mut stages.plan.lines, usize::MAX);
    let mut found = sample(stages, stages.share(0.125).depth(FIRST_DEPTH), None);
    let mut moves: Vec<_> = found.lines.iter().map(|line| line.first).collect();
    moves.retain(|&it| it != PASS || can_value_pass(&stages.position));
    let is_pass_open =
        found.lines.iter().any(|it| !moves.contains(&it.first) && it.outcome.is_none());
    let mut questions: Vec<_> = moves.iter().map(|&it| Question::new(vec![it])).collect();
    ask(stages, &mut questions);

    let mover = stages.position.mover;
    let with_proofs = |mut found: Found| {
        for line in found.lines.iter_mut().filter(|line| line.outcome.is_none()) {
            let asked = moves.iter().position(|&it| it == line.first);
            if let Some(result) = asked.and_then(|nth| questions[nth].answer()) {
                settle(line, result, mover);
            }
        }
        sort_by(&mut found.lines, |a, b| b.score.total_cmp(&a.score));
        found.lines.truncate(wanted);
        found
    };
    if !is_pass_open && questions.iter().all(|question| question.answer().is_some()) {
        (found.nodes, found.stopped_by) = (stages.searcher.all_nodes(), StoppedBy::Solved);
        return with_proofs(found);
    }
    let mut forward = progress.as_mut().map(|progress| |found| progress(with_proofs(found)));
    let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
    with_proofs(sample(stages, stages.plan.limits, progress))
}

/// The solver counts the board as it stands, so it values a pass only if the judge gives the same result.
fn can_value_pass<const W: usize>(position: &Position<W>) -> bool {
    let as_it_stands = position.margin(position.stones.lead()).partial_cmp(&0.0);
    as_it_stands == Some(position.result_now().cmp(&0))
}

/// Most positions of the largest board are out of reach, so MCTS keeps most of the budget there.
fn ask<const W: usize>(stages: &mut Stages<W>, questions: &mut [Question]) {
    let share = if stages.position.size < MAX_SIZE { 0.9 } else { 0.4 };
    stages.next_stage(stages.share(share));
    let _cut_short = solve(stages.searcher, &stages.position, questions);
}

/// Gives `line` a proven result that has no distance.
fn settle(line: &mut Line<Point, f64>, result: Ordering, mover: Side) {
    let score = result as Score * MAX_ESTIMATE;
    (line.score, line.exact) = (score.into(), result.is_eq());
    line.outcome = Some(Outcome::of(score, mover));
    // What followed was a guess, which may not bear the proof out.
    line.continuation.clear();
}
