//! The selective search when a side moves twice running.

use super::move_loop::Best;
use super::ordering::Queued;
use super::*;
use crate::search::{Game, Limits, Side};

/// One side moves for ever, and stands at 100.
#[derive(Clone, Copy)]
struct Solo(Side, u32);

const FIRST: Solo = Solo(Side::First, 0);
const SECOND: Solo = Solo(Side::Second, 0);
const FRAME: Frame = Frame { alpha: 99, beta: 100, depth: 1, ply: 1, cut_node: true };

impl Game for Solo {
    type Move = u16;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.0
    }

    fn legal_moves(&self) -> impl Iterator<Item = u16> {
        0..1
    }

    fn play(&self, _: u16) -> Self {
        Self(self.0, self.1 + 1)
    }

    fn final_value(&self) -> Option<Score> {
        None
    }

    fn estimate(&self) -> Score {
        100
    }
}

impl Searchable for Solo {
    const MOVE_INDICES: usize = 1;
    const PRUNING: bool = true;

    fn key(&self) -> Key {
        Key::new(self.1.into())
    }

    fn move_index(chosen: u16) -> u16 {
        chosen
    }
}

/// A search whose path holds these positions and static evals.
fn after(path: &[(Solo, Option<Score>)]) -> (Searcher, Pvs<Solo>) {
    let (mut searcher, mut pvs) = (Searcher::new(0), Pvs::new(&FIRST, &[], None));
    searcher.begin(Limits::default());
    for (ply, (position, eval)) in path.iter().enumerate() {
        pvs.static_evals[ply] = *eval;
        pvs.ordering.follow(position, Queued::new(position, (0, 0)).history_key::<Solo>(), ply);
    }
    (searcher, pvs)
}

fn history(pvs: &Pvs<Solo>) -> i32 {
    pvs.ordering.history(&FIRST, &Queued::new(&FIRST, (0, 0)), 0)
}

#[test]
fn improving_compares_with_the_same_side() {
    let (_, mut pvs) = after(&[(FIRST, Some(50)), (SECOND, Some(-50)), (SECOND, Some(-50))]);
    let mut improving =
        |eval| pvs.record_static_eval(&FIRST, Some(eval), 3, None).unwrap().improving;
    assert_eq!((improving(40), improving(60)), (false, true));
}

#[test]
fn the_gain_of_an_extra_turn_keeps_its_sign() {
    let (_, mut pvs) = after(&[(FIRST, Some(50))]);
    assert_eq!(pvs.update_history_from_eval(&FIRST, FRAME, 80), Some(30));
    assert_eq!(pvs.update_history_from_eval(&SECOND, FRAME, -80), Some(30));
}

#[test]
fn a_fail_low_rewards_only_the_opponents_move() {
    for (position, sign) in [(FIRST, -1), (SECOND, 1)] {
        let (_, mut pvs) = after(&[(FIRST, None)]);
        let best = Best { score: 0, index: 0, is_quiet: true };
        pvs.update_after_search(&position, FRAME, Plan::plain(None), best);
        assert_eq!(history(&pvs).signum(), sign);
    }
}

#[test]
fn an_extra_turn_from_a_cut_node_is_a_cut_node() {
    // Only a fail low at a cut node changes the history of the move before it.
    for cut_node in [false, true] {
        let (mut searcher, mut pvs) = after(&[(FIRST, None)]);
        let frame = Frame { alpha: 110, beta: 111, depth: 2, ply: 0, cut_node };
        pvs.child(&mut searcher, &FIRST, Step { same_side: true }, frame).unwrap();
        assert_eq!(history(&pvs) < 0, cut_node);
    }
}

#[test]
fn a_null_move_that_keeps_the_turn_keeps_the_sign() {
    let (mut searcher, mut pvs) = after(&[(FIRST, None)]);
    assert_eq!(pvs.null_move_child(&mut searcher, &FIRST, &FIRST.play(0), FRAME), Ok(100));
}
