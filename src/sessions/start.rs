//! How a session begins: from a request, from a record, or from the store.

use super::SessionError;
use super::luck::Luck;
use super::record::{EngineSettings, HistoryEntry, NOBODY, NewSession, Record, upgrade};
use super::replay::{replay, restored, uphold};
use super::session::{Session, StoredGame, check_length};
use crate::engine::level::{FULL_STRENGTH, fresh_seed};
use crate::engine::{Clock, GameKind, Position, ReplayBudget, take_last_fields};
use crate::games::Extras;
use crate::games::state::batch;
use crate::input::{InputCode, InputError};
use crate::search::Side;

impl Session {
    /// Sets the game up, as far as the first decision.
    pub fn start(
        game: &GameKind,
        mut request: NewSession,
        clock: Clock,
        budget: &mut ReplayBudget,
    ) -> Result<Self, SessionError> {
        request.check(game, clock)?;
        let _batch = batch();
        let profile = &game.profile;
        let NewSession { mut setup, dice_seed, engine, history, resigned, format, .. } = request;
        let plays = engine.side(game)?;
        let resigned = resigned.map(|side| profile.read_side("resigned", &side.into()));
        let luck = profile.has_luck.then(|| Luck::new(dice_seed)).transpose()?;
        if let Some(format) = format {
            upgrade(profile, format, &mut setup, &history, resigned.is_some());
        }
        let (mut last_fields, status) = if history.is_empty() {
            if let Some((draw_opening, luck)) = profile.draw_opening.zip(luck.as_ref()) {
                draw_opening(&mut setup, &mut luck.bits(0));
            }
            (Extras::new(), setup.status.clone())
        } else {
            // A record's luck, rulings and status come after its history.
            (take_last_fields(profile, &mut setup), setup.status.take())
        };
        let mut turns = Vec::new();
        let mut position = Position::replay(game, setup, Some(&mut turns), budget)?;
        let loser = position.declared.take().and_then(|resignation| Some(!resignation.winner?));
        check_length(turns.len())?;
        let first = turns.first().map_or(&position, |turn| &turn.before).snapshot();
        if !history.is_empty() {
            for (name, outcome) in position.luck_as_extras() {
                last_fields.entry(name).or_insert(outcome);
            }
            turns = replay(&mut position, &history, budget)?;
            position.set_last_fields(&last_fields, budget)?;
        }
        let resigned = resigned.transpose()?.or(loser).filter(|_| !position.is_over());
        if let Some(side) = resigned {
            // A record without a status dates from when every resignation cost a single game.
            position.resign(side.index(), format.is_some() && status.is_none());
        }
        let is_record = format.is_some() || !history.is_empty() || resigned.is_some();
        if let Some(stated) = status.filter(|_| is_record).and_then(|it| game.stated_ending(&it)) {
            uphold(&mut position, stated);
        }
        let scores = history
            .iter()
            .map(|entry| (entry.score, entry.nodes))
            .chain(std::iter::repeat((None, None)));
        let history = turns.into_iter().zip(scores).map(|(turn, (score, nodes))| HistoryEntry {
            score,
            nodes,
            ..HistoryEntry::new(&turn.before, turn.played)
        });

        let usual = if profile.draw_opening.is_some() { Side::Second } else { !position.to_move() };
        let plays = plays.unwrap_or(Some(usual)).map_or(NOBODY, |side| profile.side_name(side));
        let mut query = engine.query;
        query.level.get_or_insert(FULL_STRENGTH);
        query.seed.get_or_insert_with(fresh_seed);
        let record = Record {
            resigned: resigned.map(|side| profile.side_name(side).to_owned()),
            engine: EngineSettings { plays: Some(plays.to_owned()), query },
            ..Record::new(first, history.collect(), &position)
        };
        let stored = StoredGame { record, luck, last: None };
        let mut session = Self { stored, position, played: Vec::new() };
        session.advance_to_decision(budget)?;
        Ok(session)
    }

    pub(super) fn restore(
        game: &GameKind,
        mut stored: StoredGame,
        budget: &mut ReplayBudget,
    ) -> Result<Self, SessionError> {
        stored.record.upgrade(&game.profile);
        let position = restored(game, &stored.record, budget).map_err(|error| {
            if error.code == InputCode::Interrupted {
                return error.into();
            }
            if !game.profile.may_hang {
                return SessionError::Unreadable(error.to_string());
            }
            let detail = format!("this session does not replay on the game's script as it is now, and is kept until it does: {error}");
            InputError { detail, ..error }.into()
        })?;
        if game.profile.upgrade.is_some() {
            stored.record.rules = position.snapshot().rules;
        }
        // The script may have gained luck since the session began.
        if game.profile.has_luck && stored.luck.is_none() {
            stored.luck = Some(Luck::new(None)?);
        }
        Ok(Self { stored, position, played: Vec::new() })
    }
}
