//! The adapter, which erases the type of a game in Rust. Its searches stay compiled for that game.

use std::marker::PhantomData;

use serde_json::Value;

use super::model::{Model, Worth};
use super::state::{Annotated, Found, Hooks, Ownership, Phase, Progress, State, ValuedMove};
use super::{Extras, Refusal};
use crate::input::InputError;
use crate::search::plan::Plan;
use crate::search::{Key, Line, Searcher, Side, with_lines};
use crate::teaching::trace::{Trace, TracePlan};

pub(crate) fn erase<P: Model<Kind>, Kind: 'static>(position: P) -> Box<dyn State> {
    erase_after(position, Vec::new())
}

/// Erases a position that came after the `earlier` ones, which it could repeat.
pub(crate) fn erase_after<P: Model<Kind>, Kind: 'static>(
    position: P,
    earlier: Vec<Key>,
) -> Box<dyn State> {
    Box::new(Adapter { position, earlier, kind: PhantomData })
}

struct Adapter<P, Kind> {
    position: P,
    earlier: Vec<Key>,
    kind: PhantomData<fn() -> Kind>,
}

impl<P: Model<Kind>, Kind> Adapter<P, Kind> {
    fn detail(&self, legal: P::Move) -> Value {
        let mut detail = self.position.move_detail(legal);
        if let Some((fields, odds)) = detail.as_object_mut().zip(self.position.odds(legal)) {
            fields.insert("probability".to_owned(), odds.into());
        }
        detail
    }

    fn written(&self, line: Line<P::Move, Worth>) -> ValuedMove {
        let Line { first, continuation, score: worth, exact, outcome, visits } = line;
        let write = |position: &mut P, next| {
            let text = position.write_move(next);
            *position = position.play(next);
            Some(Annotated { text, ..Annotated::default() })
        };
        let continuation =
            continuation.into_iter().scan(self.position.play(first), write).collect();
        let first = Annotated {
            text: self.position.write_move(first),
            detail: self.detail(first),
            probabilities: worth.probabilities,
            prospect: None,
        };
        Line { first, continuation, score: worth.score, exact, outcome, visits }
    }
}

impl<P: Model<Kind>, Kind: 'static> State for Adapter<P, Kind> {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(Self { position: self.position.clone(), earlier: self.earlier.clone(), ..*self })
    }

    fn phase(&self) -> Phase {
        self.position.phase(&self.earlier)
    }

    fn mover(&self) -> usize {
        self.position.to_move().index()
    }

    fn result(&self) -> Option<f64> {
        let sign = if self.position.to_move() == Side::First { 1.0 } else { -1.0 };
        let drawn = || matches!(self.phase(), Phase::Over(_)).then_some(0.0);
        self.position.final_value().map(|value| sign * value.into()).or_else(drawn)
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
        self.position.legal_moves().map(|legal| self.detail(legal)).collect()
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        self.position.legal_moves().map(|legal| self.position.suggestion(legal, typed)).collect()
    }

    fn move_count(&self) -> usize {
        self.position.legal_moves().count()
    }

    fn move_detail(&self, legal: &Value) -> Value {
        self.position.read_move(legal).map_or(Value::Null, |legal| self.detail(legal))
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let (before, chosen) = self.position.read_turn(text)?;
        self.position = before.play(chosen);
        before.remember(&self.position, &mut self.earlier);
        Ok(before.write_move(chosen))
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        let only: Vec<_> = plan.only.iter().flat_map(|it| self.position.read_move(it)).collect();
        Ok(with_lines(
            progress,
            |line| self.written(line),
            |progress| self.position.search(&self.earlier, searcher, plan.among(&only), progress),
        ))
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let worth = |legal| {
            let child = self.position.play(legal);
            let value = child.final_value().unwrap_or_else(|| child.estimate());
            if child.to_move() == self.position.to_move() { value.into() } else { (-value).into() }
        };
        Ok(self.position.read_move(legal).map_or(0.0, worth))
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        self.position.trace(&self.earlier, searcher, plan)
    }

    fn playing_on(&self) -> Box<dyn State> {
        erase(self.position.unclaimed())
    }

    fn position_id(&self) -> Option<String> {
        self.position.position_id()
    }

    fn ownership(&self) -> Option<Ownership> {
        self.position.ownership()
    }

    fn hooks(&self) -> &dyn Hooks {
        self.position.hooks()
    }

    fn overrule(&mut self, rulings: &Extras) -> Result<(), InputError> {
        self.position = self.position.overruled(rulings)?;
        Ok(())
    }

    fn set_luck(&mut self, outcome: &Value) -> Result<(), String> {
        self.position = self.position.with_luck(outcome)?;
        Ok(())
    }
}
