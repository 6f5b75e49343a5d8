//! Gives a game a value network.

use std::sync::Arc;

use super::{Catalogue, GameKind};
use crate::games::{Profile, Setup, Start};
use crate::input::InputError;
use crate::learn::value::{Network, Task};
use crate::search::hash_of;

/// A game's network, and what that changes.
pub(super) struct Attached {
    pub network: Arc<Network>,
    /// The game without it.
    pub plain: GameKind,
    /// Under the rules that it was trained on.
    pub profile: Arc<Profile>,
}

impl GameKind {
    /// Does a `task` of training from the first position under some `rules`.
    pub(super) fn perform(
        &self,
        rules: &serde_json::Value,
        mut task: Task,
    ) -> Result<(), InputError> {
        let trainee = self.trainee.as_ref().ok_or_else(|| {
            let detail = format!("{} is built in, and cannot be trained", self.profile.name);
            InputError::invalid("game", detail)
        })?;
        let setup = Setup { rules: Some(rules.clone()), ..Setup::default() };
        trainee(&mut Start::new(&self.profile, &setup)?, &mut task)
    }

    pub(super) fn behaviour(&self, network: &Network) -> Result<u64, InputError> {
        let mut hash = 0;
        self.perform(&network.about.rules, Task::HashBehaviour(&network.about.inputs, &mut hash))?;
        Ok(hash)
    }

    /// The network in a `file`. The error says why it is none for this game.
    pub(super) fn read_network(&self, file: &[u8]) -> Result<Network, String> {
        let mut network = Network::from_bytes(file)?;
        let stale = "it was trained on a game that played differently";
        let failed = |error: InputError| format!("{stale}: {error}");
        if self.behaviour(&network).map_err(failed)? != network.about.behaviour {
            return Err(stale.to_owned());
        }
        // The game may have gained an option since, whose default plays as before.
        let start = Setup { rules: Some(network.about.rules), ..Setup::default() };
        network.about.rules = self.untrained().open(start).map_err(failed)?.state.rules();
        Ok(network)
    }

    /// This game with the network in a `file`, which errors call `name`.
    pub fn with_network_file(&self, name: &str, file: &[u8]) -> Result<Self, InputError> {
        let network = self.read_network(file).map_err(|why| {
            let detail = format!("{name} cannot be used, as {why}; train again, or delete it");
            InputError::invalid("network", detail)
        })?;
        let mut game = self.with_network(network.into());
        game.fingerprint = hash_of(game.fingerprint, file.iter().copied());
        Ok(game)
    }

    pub(super) fn with_network(&self, network: Arc<Network>) -> Self {
        let plain = self.untrained().clone();
        // A game with payoffs is searched by MCTS in any case.
        let lacks_estimate = plain.profile.has_payoffs;
        let profile = Arc::new(Profile { lacks_estimate, ..*plain.profile });
        let mut game = plain.clone();
        game.attached = Some(Arc::new(Attached { network, plain, profile }));
        // Its levels are described for the default rules.
        game.open(Setup::default()).map_or(game, |position| position.game)
    }

    pub fn untrained(&self) -> &Self {
        self.attached.as_ref().map_or(self, |attached| &attached.plain)
    }

    /// The rules that it has a network for.
    pub fn trained_rules(&self) -> Option<&serde_json::Value> {
        self.attached.as_ref().map(|attached| &attached.network.about.rules)
    }
}

impl Catalogue {
    /// Has `game` use the network in `file`, the bytes that `Catalogue::train` or `minimaxd train` wrote.
    /// One that is damaged, or was made for a game that played differently, is refused.
    pub fn add_network(&mut self, game: &str, file: &[u8]) -> Result<(), InputError> {
        let trained = self.named(game)?.with_network_file("the network", file)?;
        self.replace(trained);
        Ok(())
    }
}
