//! How a session begins: from a request, from a record, or from the store.

use super::luck::Luck;
use super::record::{EngineSettings, HistoryEntry, NewSession, Record, upgrade};
use super::replay::{replay, restored, uphold};
use super::session::{Session, StoredGame, check_length};
use super::{Seats, SessionError};
use crate::engine::level::{FULL_STRENGTH, fresh_seed};
use crate::engine::{Clock, GameKind, Position, Query, ReplayBudget, take_last_fields};
use crate::games::state::batch;
use crate::games::{Extras, Reason};
use crate::input::{InputCode, InputError};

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
        let NewSession { mut setup, dice_seed, engine, seats, history, resigned, format, .. } =
            request;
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
        let has_history = !history.is_empty();
        let mut turns = Vec::new();
        let mut position = Position::replay(game, setup, Some(&mut turns), budget)?;
        // A position that is posted back may tell that all but its winner gave up.
        let conceded = position.declared.take().filter(|ending| ending.payoffs.is_none());
        check_length(turns.len())?;
        let first = turns.first().map_or(&position, |turn| &turn.before).snapshot();
        if !history.is_empty() {
            for (name, outcome) in position.luck_as_extras() {
                last_fields.entry(name).or_insert(outcome);
            }
            turns = replay(&mut position, &history, budget)?;
            position.set_last_fields(&last_fields, budget)?;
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

        let record = Record::new(first, history.collect(), &position);
        let stored = StoredGame { is_hidden: profile.is_hidden, ..StoredGame::new(record, luck) };
        let mut session = Self { stored, position, played: Vec::new() };

        let named = resigned.iter().map(|side| ("resigned", side));
        let named = named.chain(request.retired.iter().flatten().map(|side| ("retired", side)));
        let losers =
            named.map(|(field, side)| session.position.read_side(field, &side.as_str().into()));
        let mut losers = losers.collect::<Result<Vec<_>, _>>()?;
        if let Some(ending) = conceded.as_ref().filter(|_| losers.is_empty()) {
            losers.extend(
                (0..session.position.sides().len()).filter(|side| !ending.winners.contains(side)),
            );
        }
        let is_record = format.is_some() || has_history || !losers.is_empty();
        let stated = status
            .as_ref()
            .filter(|_| is_record)
            .and_then(|it| game.stated_ending(session.position.sides(), it));
        let is_timeout = stated.as_ref().is_some_and(|it| it.reason == Reason::Timeout);
        for side in losers {
            // A record without a status dates from when every resignation cost a single game.
            let is_single = format.is_some() && status.is_none();
            session.concede_as(
                side,
                if is_timeout { Reason::Timeout } else { Reason::Resignation },
                is_single,
            );
        }
        request.clock.map_or(Ok(()), |clock| session.set_clock(clock))?;
        stated.into_iter().for_each(|stated| uphold(&mut session.position, stated));

        let usual = if profile.draw_opening.is_some() {
            1
        } else {
            usize::from(session.position.mover() == 0)
        };
        let is_classic =
            seats.is_none() && session.position.sides().len() == 2 && !profile.is_hidden;
        let record = &mut session.stored.record;
        record.hints = request.hints == Some(true);
        record.seats = seats.as_ref().map(|_| Seats::default());
        record.engine = EngineSettings {
            plays: is_classic.then(|| session.position.sides()[usual].to_owned()),
            query: Query {
                level: Some(FULL_STRENGTH),
                seed: Some(fresh_seed()),
                ..Query::default()
            },
        };
        session.seat(&engine, seats, clock)?;
        if profile.is_hidden && session.record().seats.is_none() && session.people().count() > 1 {
            let detail =
                "with hidden information, each person needs an id of their own; give seats";
            return Err(InputError::invalid("engine.plays", detail).into());
        }
        session.advance_to_decision(budget)?;
        Ok(session)
    }

    pub(super) fn restore(
        game: &GameKind,
        mut stored: StoredGame,
        budget: &mut ReplayBudget,
    ) -> Result<Self, SessionError> {
        stored.record.upgrade(&game.profile);
        stored.is_hidden |= game.profile.is_hidden;
        let position = restored(game, &stored.record, budget).map_err(|error| {
            if error.code == InputCode::Interrupted {
                return error.into();
            }
            if !game.profile.may_hang {
                return SessionError::Unreadable(error.to_string());
            }
            let cause = if stored.is_hidden { "the cause is hidden" } else { &error.detail };
            let detail = format!("this session does not replay on the game's script as it is now, and is kept until it does: {cause}");
            InputError { detail, ..error }.into()
        })?;
        if game.profile.upgrade.is_some() {
            stored.record.rules = position.snapshot().rules;
        }
        if stored.is_hidden && !game.profile.is_hidden && !position.is_over() {
            let detail = "this session began with hidden information, and is kept until its script has observe again";
            return Err(InputError::new(InputCode::ScriptFailed, "", detail).into());
        }
        // The script may have gained luck since the session began.
        if game.profile.has_luck && stored.luck.is_none() {
            stored.luck = Some(Luck::new(None)?);
        }
        Ok(Self { stored, position, played: Vec::new() })
    }
}
