//! Reads what `--player` says.

use std::error::Error;
use std::fs;

use serde_json::{Map, Value};

use super::outside::{self, Settings};
use crate::cli::games;
use crate::engine::matches::{Engine, Entrant, Greedy, Uniform};
use crate::engine::{Catalogue, Clock, GameKind, Query};
use crate::input::{Request, is_same};

const ADVICE: &str =
    "a player is random, greedy, or pairs such as level=5 or time_ms=100,algorithm=mcts";

pub(super) struct Lineup {
    pub entrants: Vec<Entrant>,
    /// The most threads that any of them uses.
    pub threads: u16,
    /// Of the other versions of the game that they play by.
    pub fingerprints: Vec<u64>,
    /// The files of networks that were asked for, each with the rules that it was trained on.
    networks: Vec<(String, Value)>,
}

#[derive(Default)]
struct Spec<'a> {
    simple: Option<&'a str>,
    name: Option<&'a str>,
    script: Option<&'a str>,
    net: Option<&'a str>,
    /// A protocol, and the command of a program that speaks it.
    program: Option<(&'a str, &'a str)>,
    options: Vec<(String, String)>,
    search: Map<String, Value>,
}

pub(super) fn read_all(specs: &[String], game: &GameKind) -> Result<Lineup, Box<dyn Error>> {
    let mut lineup =
        Lineup { entrants: Vec::new(), threads: 1, fingerprints: Vec::new(), networks: Vec::new() };
    for text in specs {
        lineup.add(text.trim(), game).map_err(|error| format!("--player {text}: {error}"))?;
    }
    Ok(lineup)
}

fn split(text: &str) -> Result<Spec<'_>, String> {
    let mut spec = Spec::default();
    let mut rest = text;
    while !rest.is_empty() {
        let (pair, after) = rest.split_once(',').unwrap_or((rest, ""));
        let is_repeated = match pair.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
        {
            None if ["random", "greedy"].contains(&pair.trim()) => {
                spec.simple.replace(pair.trim()).is_some()
            }
            None => return Err(format!("{:?} cannot be read; {ADVICE}", pair.trim())),
            // A command may have commas of its own.
            Some((key, _)) if outside::PROTOCOLS.contains(&key) => {
                spec.program = rest.split_once('=').map(|(_, command)| (key, command));
                break;
            }
            Some(("name", name)) => spec.name.replace(name).is_some(),
            Some(("script", path)) => spec.script.replace(path).is_some(),
            Some(("net", path)) => spec.net.replace(path).is_some(),
            Some((key, value)) => match key.strip_prefix("option.") {
                Some(option) => {
                    spec.options.push((option.to_owned(), value.to_owned()));
                    false
                }
                None => spec
                    .search
                    .insert(key.to_owned(), value.parse().unwrap_or(value.into()))
                    .is_some(),
            },
        };
        if is_repeated {
            return Err(format!("{:?} says again what was said before it", pair.trim()));
        }
        rest = after.trim_start();
    }
    Ok(spec)
}

impl Lineup {
    /// Refuses a network that was asked for, but that these `rules` would leave unused.
    pub fn check_networks(&self, rules: &Value) -> Result<(), String> {
        let unused = self.networks.iter().find(|(_, own)| !is_same(own, rules));
        unused.map_or(Ok(()), |(file, own)| {
            Err(format!("{file} was trained under other rules; give --rules '{own}'"))
        })
    }

    /// A player's own version of the `game`, if it has one.
    fn version(
        &mut self,
        game: &GameKind,
        script: Option<&str>,
        net: Option<&str>,
    ) -> Result<Option<GameKind>, Box<dyn Error>> {
        let load = if net.is_some() { games::untrained } else { games::named };
        let version = script.map(|path| load(&Catalogue::default(), path)).transpose()?;
        let Some(path) = net else { return Ok(version) };
        let untrained = version.as_ref().unwrap_or(game).untrained();
        if path == "none" {
            return Ok(Some(untrained.clone()));
        }
        let file = fs::read(path).map_err(|error| format!("{path} cannot be read: {error}"))?;
        let trained = untrained.with_network_file(path, &file)?;
        self.networks.extend(trained.trained_rules().map(|it| (path.to_owned(), it.clone())));
        Ok(Some(trained))
    }

    fn add(&mut self, text: &str, game: &GameKind) -> Result<(), Box<dyn Error>> {
        if text.is_empty() {
            return Err(ADVICE.into());
        }
        let Spec { simple, name, script, net, program, options, search } = split(text)?;
        let others =
            "; a player may also have name, script, net, and last uci, gtp, gomocup or lines";
        let query = Query::read("", Some(search.into())).map_err(|error| match error.code {
            crate::InputCode::UnknownField => error.detail + others,
            _ => error.detail,
        })?;
        self.threads = self.threads.max(query.threads.unwrap_or(1));
        let mut name = name.unwrap_or(text).to_owned();
        if self.entrants.iter().any(|other| other.name == name) {
            name += &format!(" ({})", self.entrants.len() + 1);
        }
        let is_bare = query == Query::default() && options.is_empty() && net.is_none();
        let entrant = match (simple, script, program) {
            (Some("random"), None, None) if is_bare => Entrant::new(name, Uniform),
            (Some(_), None, None) if is_bare => Entrant::new(name, Greedy::default()),
            (Some(simple), ..) => return Err(format!("{simple} takes nothing but a name").into()),
            (None, _, Some(_)) if net.is_some() => {
                return Err("net is not for an outside program".into());
            }
            (None, None, Some((protocol, command))) => {
                outside::entrant(name, protocol, command, Settings { query, options }, game)?
            }
            (None, _, None) if options.is_empty() => {
                if script.is_some_and(|path| !path.ends_with(".js") || game.script().is_none()) {
                    return Err("script must be another .js file of a scripted game".into());
                }
                let version = self.version(game, script, net)?;
                query.check(version.as_ref().unwrap_or(game), Clock::local(&query))?;
                self.fingerprints.extend(version.as_ref().map(|it| it.fingerprint));
                Entrant::new(name, Engine::new(query).with_version(version))
            }
            (None, _, None) => return Err("an option is for an outside program".into()),
            (None, Some(_), Some(_)) => return Err("script is not for an outside program".into()),
        };
        self.entrants.push(entrant);
        Ok(())
    }
}
