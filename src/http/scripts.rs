//! The scripts of `--games`, and reloading them under `--watch`.

use std::error::Error;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

use crate::engine::scripts::load_folder;
use crate::engine::{Catalogue, CurrentGames};
use crate::games::script::console;

/// An editor saves a file in several steps, so a reload waits for this much quiet.
const QUIET: Duration = Duration::from_millis(100);
/// How often the watcher looks whether the service is still there.
const PATIENCE: Duration = Duration::from_secs(5);

/// Adds the scripts of `folder` to `games`.
pub(super) fn serve(
    games: &Arc<CurrentGames>,
    folder: &Path,
    watches: bool,
) -> Result<(), Box<dyn Error>> {
    console::send_to(|script, line| tracing::info!(script, line, "console"));
    let (sender, events) = mpsc::channel();
    // Reading a script is an event too.
    let on_event = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _unless_stopped = sender.send(());
        }
    };
    let mut watcher = watches.then(|| notify::recommended_watcher(on_event)).transpose()?;
    let watched = watcher.iter_mut().try_for_each(|it| it.watch(folder, RecursiveMode::Recursive));
    let own = games.get();
    let mut all = Catalogue::clone(&own);
    all.add_scripts(folder)?;
    watched.map_err(|error| format!("--watch: {error}"))?;
    let names: Vec<_> =
        all.games()[own.games().len()..].iter().map(|game| game.profile.name).collect();
    tracing::info!(scripts = names.join(", "), "loaded");
    games.set(all);

    if let Some(watcher) = watcher {
        let (current, folder) = (Arc::downgrade(games), folder.to_owned());
        std::thread::Builder::new().stack_size(crate::engine::pool::STACK_BYTES).spawn(
            move || {
                let _watching = watcher;
                while current.strong_count() > 0 {
                    if events.recv_timeout(PATIENCE).is_ok() {
                        while events.recv_timeout(QUIET).is_ok() {}
                        current
                            .upgrade()
                            .inspect(|games| games.set(reloaded(&own, &games.get(), &folder)));
                    }
                }
            },
        )?;
    }
    Ok(())
}

/// The `last` games, with each script of `folder` that has changed and still loads in place of its old self.
fn reloaded(own: &Catalogue, last: &Catalogue, folder: &Path) -> Catalogue {
    let mut next = last.clone();
    let scripts = load_folder(folder).inspect_err(|error| tracing::error!(%error, "cannot reload"));
    for (name, script) in scripts.into_iter().flatten() {
        let mut tried = own.clone();
        match script.and_then(|script| tried.insert_script(script)).and_then(|_| tried.named(&name))
        {
            Ok(game) if last.named(&name).is_ok_and(|old| old.fingerprint == game.fingerprint) => {}
            Ok(game) => {
                next.replace(game.clone());
                tracing::info!(script = name, "reloaded");
            }
            Err(error) => {
                tracing::error!(script = name, %error, "not reloaded; any earlier version is still served")
            }
        }
    }
    next
}
