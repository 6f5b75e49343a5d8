//! A script's text, and that of the modules which it imports from its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module};

use super::probe::{EstimateUse, Habits};
use crate::input::encoding::read_file;
use crate::search::hash_of;

pub(super) struct Source {
    /// The name that errors give it.
    pub file: String,
    modules: Mutex<Modules>,
    /// Set once the script has been tried out.
    pub habits: OnceLock<Habits>,
}

struct Modules {
    /// By their paths within the folder.
    texts: BTreeMap<String, Arc<str>>,
    /// Where to find more, until the script is loaded. After that, an edit cannot change it.
    folder: Option<PathBuf>,
}

impl Source {
    pub fn new(file: &str, text: &str, folder: Option<&Path>) -> Arc<Self> {
        let texts = BTreeMap::from([(file.to_owned(), text.into())]);
        let modules = Mutex::new(Modules { texts, folder: folder.map(Path::to_owned) });
        Arc::new(Self { file: file.to_owned(), modules, habits: OnceLock::new() })
    }

    pub fn with_estimate(&self, estimate_use: EstimateUse) -> Arc<Self> {
        let modules = Mutex::new(Modules { texts: self.modules().texts.clone(), folder: None });
        let habits = Habits { estimate_use, ..self.habits.get().copied().unwrap_or_default() };
        Arc::new(Self { file: self.file.clone(), modules, habits: habits.into() })
    }

    /// Reads no more from the disk.
    pub fn freeze(&self) {
        self.modules().folder = None;
    }

    /// Its own file, and those that it imports.
    pub fn files(&self) -> Vec<String> {
        self.modules().texts.keys().cloned().collect()
    }

    pub fn fingerprint(&self) -> u64 {
        hash_of(0, self.modules().texts.values().flat_map(|text| text.bytes()))
    }

    pub fn text_of(&self, file: &str) -> Result<Arc<str>, String> {
        let mut modules = self.modules();
        if let Some(text) = modules.texts.get(file) {
            return Ok(text.clone());
        }
        let folder = modules
            .folder
            .as_ref()
            .ok_or("only a script in a folder can import, and only as it loads")?;
        let unreadable = |error: std::io::Error| error.to_string();
        let path = folder.join(file).canonicalize().map_err(unreadable)?;
        // A link may lead anywhere.
        if !path.starts_with(folder.canonicalize().map_err(unreadable)?) {
            return Err(OUTSIDE.to_owned());
        }
        let text: Arc<str> = read_file(path).map_err(unreadable)?.into();
        modules.texts.insert(file.to_owned(), text.clone());
        Ok(text)
    }

    fn modules(&self) -> MutexGuard<'_, Modules> {
        self.modules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

const OUTSIDE: &str = "it is outside the games' folder";

/// What to do about a TypeScript `file`.
pub(crate) fn typescript_advice(file: &str) -> String {
    let stem = file.trim_end_matches(".ts");
    format!(
        "it is TypeScript; compile it with `npx esbuild {file} --bundle --format=esm --outfile={stem}.js`"
    )
}

/// The path within the folder that `specifier` has, in an import of the module at `base`.
fn resolved(base: &str, specifier: &str) -> Result<String, String> {
    if !specifier.starts_with("./") && !specifier.starts_with("../") {
        return Err(
            "a script can import only files of its folder, such as \"./cards.js\"".to_owned()
        );
    }
    if specifier.ends_with(".ts") {
        return Err(typescript_advice(specifier));
    }
    if !specifier.ends_with(".js") && !specifier.ends_with(".mjs") {
        return Err("its name must end in .js".to_owned());
    }
    let mut parts: Vec<_> = base.split('/').collect();
    parts.pop();
    for part in specifier.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or(OUTSIDE)?),
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

/// Gives an interpreter the modules of a source.
pub(super) struct Imports(pub Arc<Source>);

impl Resolver for Imports {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        specifier: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        let found = resolved(base, specifier).and_then(|file| self.0.text_of(&file).map(|_| file));
        found.map_err(|why| {
            Exception::throw_reference(ctx, &format!("{base} cannot import {specifier}: {why}"))
        })
    }
}

impl Loader for Imports {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        file: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let text = self.0.text_of(file).map_err(|why| Exception::throw_reference(ctx, &why))?;
        Module::declare(ctx.clone(), file, &*text)
    }
}
