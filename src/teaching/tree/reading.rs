//! Reads a tree, and names the path to any fault.

use serde_json::Value;

use super::players::{MAX_PLAYERS, Players};
use super::{Node, Tree};
use crate::input::form::{Choice, Form, List, NUMBER, Scalar, TEXT, Unchecked};
use crate::input::{InputCode, InputError, Request, number, quoted, request};
use crate::search::Side;

/// How far from 1 the probabilities of a chance node may sum.
const TOLERANCE: f64 = 1e-6;

pub(in crate::teaching) const NAME: Scalar<String> = Scalar {
    expected: "a string of at most 200 characters",
    read: |name| {
        let text = name.as_str().map(str::to_owned).or_else(|| Some(name.as_number()?.to_string()));
        text.filter(|text| text.chars().count() <= 200)
    },
    ..TEXT
};

/// Whether a value that stands among numbers is a name, and not a number gone wrong.
pub(in crate::teaching) fn is_name(value: &Value) -> bool {
    let is_word = |text: &str| text.contains(char::is_alphabetic) && text.parse::<f64>().is_err();
    value.as_str().is_some_and(|text| is_word(text.trim())) && number(value).is_none()
}

pub(in crate::teaching) const PROBABILITY: Scalar<f64> = Scalar {
    expected: "a number from 0 to 1",
    read: |given| number(given).filter(|chance| (0.0..=1.0).contains(chance)),
    ..NUMBER
};

const KINDS: [(&str, Option<Side>); 3] =
    [("max", Some(Side::First)), ("min", Some(Side::Second)), ("chance", None)];

request! {
    /// A node of a tree, written as an object.
    #[derive(Default)]
    pub(crate) struct TreeObject {
        /// What to call it.
        name: Option<String> = NAME,
        /// For MAX: a leaf's value, or an inner node's estimate at the depth limit.
        pub(super) value: Option<f64> = NUMBER,
        /// With several players, the same for each of them, in place of `value`.
        pub(super) values: Option<Vec<f64>> = List(NUMBER, MAX_PLAYERS.into()),
        /// With several players, who chooses there. By default 0 at the root, and then the next in turn.
        pub(super) player: Option<u8> = 0..=MAX_PLAYERS - 1,
        /// Who chooses there. By default the players alternate, skipping chance nodes.
        pub(super) kind: Option<Option<Side>> = Choice(&KINDS),
        /// Below a chance node, how likely it is. If no child has one, all are as likely.
        probability: Option<f64> = PROBABILITY,
        /// The nodes below it.
        children: Option<Vec<Value>> = List(Unchecked, Tree::MAX_NODES),
    }
}

/// The path from a node to the array of its children, and the index there of the first.
type ChildPaths = (&'static str, usize);

struct Reader {
    /// The path to the node being read.
    path: String,
    depth_limit: Option<usize>,
    nodes: usize,
    has_chance: bool,
    players: Players,
}

impl Tree {
    /// Reads a tree in which `root` chooses first, to be searched to `depth`.
    pub fn read(json: Value, root: Option<Side>, depth: Option<u32>) -> Result<Self, InputError> {
        let mut reader = Reader {
            path: "tree".to_owned(),
            depth_limit: depth.map(|depth| depth as usize),
            nodes: 0,
            has_chance: false,
            players: Players::default(),
        };
        let mut node = reader.node(json, root.unwrap_or(Side::First), 0, false)?;
        reader.players.settle(&mut node, reader.nodes)?;
        if root.is_some_and(|root| root != node.chooser) {
            let what = match node.player {
                Some(_) => "cannot be min in a tree with values; name tree.player instead",
                None => "contradicts tree.kind; leave one of them out",
            };
            return Err(fault("root", what));
        }
        Ok(Self { root: node, has_chance: reader.has_chance })
    }
}

impl Reader {
    /// Reads a node, at which `chooser` chooses unless it says otherwise.
    fn node(
        &mut self,
        json: Value,
        chooser: Side,
        depth: usize,
        below_chance: bool,
    ) -> Result<Node, InputError> {
        self.nodes += 1;
        if self.nodes > Tree::MAX_NODES || depth > Tree::MAX_DEPTH {
            let detail = format!(
                "a tree may have {} nodes, and {} levels below its root",
                Tree::MAX_NODES,
                Tree::MAX_DEPTH
            );
            return Err(InputError::new(InputCode::TooLarge, "tree", detail));
        }
        let (object, (children_path, first_index)) = self.as_object(json)?;
        self.players.note(&self.path, &object)?;
        let TreeObject { name, value, values, player, kind, probability, children } = object;
        let is_chance = kind == Some(None);
        let chooser = kind.flatten().unwrap_or(chooser);
        let has_value = value.is_some() || values.is_some();
        let children = children.filter(|children| !children.is_empty() || !has_value);
        match (&children, has_value) {
            (Some(children), _) if children.is_empty() => {
                return Err(self.fault("is an empty branch; give it children, or make it a number"));
            }
            (None, false) => {
                return Err(
                    self.fault("has neither a value nor children; give it one or the other")
                );
            }
            (Some(_), false) if self.depth_limit == Some(depth) => {
                return Err(self.fault(
                    "is at the depth limit, so it needs a value, or values, as its estimate",
                ));
            }
            _ if !below_chance && probability.is_some() => {
                return Err(
                    self.fault("has a probability, but is not below a node of kind \"chance\"")
                );
            }
            _ => {}
        }

        let own_path = self.path.len();
        let written = children.unwrap_or_default();
        let mut children = Vec::with_capacity(written.len().min(Tree::MAX_NODES));
        for (index, child) in (first_index..).zip(written) {
            self.path += &format!("{children_path}[{index}]");
            let next = if is_chance { chooser } else { !chooser };
            children.push(self.node(child, next, depth + 1, is_chance)?);
            self.path.truncate(own_path);
        }
        if is_chance && !children.is_empty() {
            self.has_chance = true;
            self.settle_odds(&mut children)?;
        }
        let name = name.map(Into::into);
        let values = values.map(Into::into);
        let children = children.into();
        Ok(Node { name, value, values, player, chooser, is_chance, probability, children })
    }

    /// Gives the children of a chance node equal odds if they have none, and checks any that they have.
    fn settle_odds(&self, children: &mut [Node]) -> Result<(), InputError> {
        let odds: Vec<_> = children.iter().filter_map(|child| child.probability).collect();
        let sum = odds.iter().sum::<f64>();
        let share = 1.0 / children.len() as f64;
        if odds.is_empty() {
            children.iter_mut().for_each(|child| child.probability = Some(share));
        } else if let Some(child) = children.iter().position(|child| child.probability.is_none()) {
            return Err(self.fault(&format!(
                "has odds for some children, so child {child} needs a probability too"
            )));
        } else if (sum - 1.0).abs() > TOLERANCE {
            return Err(self.fault(&format!(
                "has probabilities that sum to {sum}, not 1; a fraction may be written as \"1/3\""
            )));
        }
        Ok(())
    }

    fn as_object(&self, json: Value) -> Result<(TreeObject, ChildPaths), InputError> {
        match json {
            Value::Object(_) => Ok((TreeObject::read(&self.path, Some(json))?, (".children", 0))),
            Value::Array(items) if items.first().is_some_and(is_name) => self.named(items),
            Value::Array(children) => {
                Ok((TreeObject { children: Some(children), ..TreeObject::default() }, ("", 0)))
            }
            leaf => {
                let refusal = || {
                    let found = quoted(&leaf);
                    let expected = NUMBER.expected;
                    self.fault(&format!("is {found}; a node is an array, an object, or {expected}"))
                };
                let value = Some(number(&leaf).ok_or_else(refusal)?);
                Ok((TreeObject { value, ..TreeObject::default() }, ("", 0)))
            }
        }
    }

    /// Reads `["D", 3]`, `["B", 3, 5]` or `["B", [3, 5]]`. A name such as `min` is the node's kind too.
    fn named(&self, mut items: Vec<Value>) -> Result<(TreeObject, ChildPaths), InputError> {
        let name = items.remove(0);
        let path = format!("{}[0]", self.path);
        let kind = Choice(&KINDS).read(name.clone(), &path).ok();
        let name = Some(NAME.read(name, &path)?);
        let (value, children, paths) = match &mut items[..] {
            [leaf] if number(leaf).is_some() => (number(leaf), None, ("", 0)),
            [Value::Array(list)] if !list.first().is_some_and(is_name) => {
                (None, Some(std::mem::take(list)), ("[1]", 0))
            }
            _ => (None, Some(items), ("", 1)),
        };
        Ok((TreeObject { name, value, kind, children, ..TreeObject::default() }, paths))
    }

    fn fault(&self, what: &str) -> InputError {
        fault(&self.path, what)
    }
}

pub(super) fn fault(path: &str, what: &str) -> InputError {
    InputError::invalid(path, format!("{path} {what}"))
}
