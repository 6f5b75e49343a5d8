//! Adds games written as scripts to a catalogue.

use std::path::Path;
use std::sync::Arc;

use super::{Catalogue, GameKind};
use crate::games::script::{Position, Script};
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
        self.insert_script(name, &format!("{name}.js"), source).map(drop)
    }

    /// Adds each `NAME.js` in `folder` as the game `NAME`, in the order of their names.
    pub fn add_scripts(&mut self, folder: impl AsRef<Path>) -> Result<(), InputError> {
        let unreadable = |error| unreadable(folder.as_ref(), &error);
        let entries = std::fs::read_dir(&folder).map_err(unreadable)?;
        let paths = entries.map(|entry| entry.map(|entry| entry.path()));
        let mut paths = paths.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
        // Editors leave hidden copies behind.
        let is_hidden = |path: &Path| file_name(path).starts_with('.');
        paths.retain(|path| path.extension().is_some_and(|it| it == "js") && !is_hidden(path));
        paths.sort();
        paths.iter().try_for_each(|path| self.add_file(path).map(drop))
    }

    #[cfg(feature = "server")]
    pub(crate) fn with_scripts(mut self, folder: Option<&Path>) -> Result<Self, InputError> {
        folder.map_or(Ok(()), |folder| self.add_scripts(folder)).map(|()| self)
    }

    pub(crate) fn add_file(&mut self, path: &Path) -> Result<Arc<Script>, InputError> {
        let source = encoding::read_file(path).map_err(|error| unreadable(path, &error))?;
        // Errors reach callers, who should not learn the server's folders.
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.insert_script(&name, &file_name(path), &source)
    }

    fn insert_script(
        &mut self,
        name: &str,
        file: &str,
        source: &str,
    ) -> Result<Arc<Script>, InputError> {
        let script = Arc::new(Script::load(name, file, source)?);
        let opened = script.clone();
        let mut game = GameKind::new(script.profile, move |start| {
            Ok(Box::new(Position::open(&opened, start)?))
        });
        game.fingerprint = crate::search::hash_of(0, source.bytes());
        self.insert(game).map_err(|error| match error.code {
            InputCode::ScriptFailed => error,
            _ => InputError { detail: format!("{file}: {error}"), ..error },
        })?;
        Ok(script)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn unreadable(path: &Path, error: &std::io::Error) -> InputError {
    InputError::invalid("", format!("{} cannot be read: {error}", path.display()))
}
