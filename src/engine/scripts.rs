//! Adds games written as scripts to a catalogue.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use super::{Catalogue, GameKind};
use crate::games::script::{Position, Script, Unloaded, typescript_advice};
use crate::input::{InputCode, InputError, encoding};

impl Catalogue {
    /// Adds the game `name` from the text of a JavaScript module, as `docs/scripts.md` describes it.
    /// A script that is refused has its line named in the error.
    ///
    /// ```
    /// use minimaxd::search::Searcher;
    /// use minimaxd::{Catalogue, Query, Setup};
    ///
    /// let mut games = Catalogue::default();
    /// games.add_script("sticks", r#"export default {
    ///     sides: ["first", "second"],
    ///     start: () => ({ left: 21, turn: 0 }),
    ///     toMove: (s) => s.turn,
    ///     moves: (s) => [1, 2, 3].filter((n) => n <= s.left),
    ///     play: (s, n) => ({ left: s.left - n, turn: 1 - s.turn }),
    ///     result: (s) => (s.left > 0 ? null : s.turn === 1 ? 1 : -1),
    /// }"#)?;
    /// let mut query = Query::default();
    /// query.max_nodes = Some(100_000);
    /// let found = games.open("sticks", Setup::default())?.best_move(&mut Searcher::new(0), &query)?;
    /// assert_eq!((found.best_move, found.exact), (Some(1.into()), true));
    /// # Ok::<(), minimaxd::InputError>(())
    /// ```
    pub fn add_script(&mut self, name: &str, source: &str) -> Result<(), InputError> {
        let script =
            Script::load(name, &format!("{name}.js"), source, None).map_err(|it| it.error)?;
        self.insert_script(script).map(drop)
    }

    /// Adds each `NAME.js` in `folder` as the game `NAME`, in the order of their names. A module that is
    /// only there to be imported is passed over. A `NAME.net` beside a script is its network.
    pub fn add_scripts(&mut self, folder: impl AsRef<Path>) -> Result<(), InputError> {
        load_folder(folder.as_ref())?
            .into_iter()
            .try_for_each(|(_, script)| self.insert_script(script?).map(drop))
    }

    pub(crate) fn add_file(&mut self, path: &Path) -> Result<Arc<Script>, InputError> {
        self.insert_script(load(path).map_err(|it| it.error)?)
    }

    /// The same, but without the script's network.
    pub(crate) fn add_untrained(&mut self, path: &Path) -> Result<Arc<Script>, InputError> {
        let mut script = load(path).map_err(|it| it.error)?;
        script.network_file = None;
        self.insert_script(script)
    }

    pub(crate) fn insert_script(&mut self, mut script: Script) -> Result<Arc<Script>, InputError> {
        let network_file = script.network_file.take();
        let script = Arc::new(script);
        let [opened, trained] = [script.clone(), script.clone()];
        let mut game = GameKind::new(script.profile, move |start| Position::open(&opened, start))
            .trainable(move |start, task| Position::perform(&trained, start, task));
        game.fingerprint = script.fingerprint();
        if let Some(file) = network_file {
            game = game.with_network_file(&format!("{}.net", script.profile.name), &file)?;
        }
        self.insert(game).map_err(|error| match error.code {
            InputCode::ScriptFailed => error,
            _ => InputError { detail: format!("{}.js: {error}", script.profile.name), ..error },
        })?;
        Ok(script)
    }
}

/// A game's name, and its script or what is wrong with that.
pub(crate) type Loaded = (String, Result<Script, InputError>);

/// The games of a folder, in the order of their names.
pub(crate) fn load_folder(folder: &Path) -> Result<Vec<Loaded>, InputError> {
    let unreadable = |error| unreadable(folder, &error);
    let paths =
        std::fs::read_dir(folder).map_err(unreadable)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = paths.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
    let is_uncompiled = |path: &Path| {
        let is_game = |text: String| text.contains("export default") && text.contains("toMove");
        !file_name(path).ends_with(".d.ts")
            && !path.with_extension("js").exists()
            && encoding::read_file(path).is_ok_and(is_game)
    };
    let is_script = |path: &Path| {
        path.extension().is_some_and(|it| it == "js" || (it == "ts" && is_uncompiled(path)))
    };
    // Editors leave hidden copies behind.
    paths.retain(|path| !file_name(path).starts_with('.') && is_script(path));
    paths.sort();
    let loaded: Vec<_> = paths.iter().map(|path| load(path)).collect();
    let imported: Vec<_> = loaded
        .iter()
        .flat_map(|it| it.as_ref().map_or_else(|failed| failed.imports.clone(), Script::files))
        .collect();
    let games = paths.iter().zip(loaded).filter(|(path, script)| {
        !script.as_ref().is_err_and(|it| it.is_helper || imported.contains(&file_name(path)))
    });
    Ok(games.map(|(path, script)| (game_name(path), script.map_err(|it| it.error))).collect())
}

fn load(path: &Path) -> Result<Script, Unloaded> {
    // Errors reach callers, who should not learn the server's folders.
    let file = file_name(path);
    if file.ends_with(".ts") {
        return Err(InputError::invalid(
            "",
            format!("{file}: {}", typescript_advice(&path.display().to_string())),
        )
        .into());
    }
    let source = encoding::read_file(path).map_err(|error| unreadable(path, &error))?;
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut script = Script::load(&game_name(path), &file, &source, Some(folder))?;
    let network = path.with_extension("net");
    script.network_file = match std::fs::read(&network) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| unreadable(&network, &error))?),
    };
    Ok(script)
}

fn game_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn unreadable(path: &Path, error: &std::io::Error) -> InputError {
    InputError::invalid("", format!("{} cannot be read: {error}", path.display()))
}
