//! Reads a tree, and names the path to any fault.

use serde_json::Value;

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

const PROBABILITY: Scalar<f64> = Scalar {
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
        value: Option<f64> = NUMBER,
        /// Who chooses there. By default the players alternate, skipping chance nodes.
        kind: Option<Option<Side>> = Choice(&KINDS),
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
}

impl Tree {
    /// Reads a tree in which `root` chooses first, to be searched to `depth`.
    pub fn read(json: Value, root: Option<Side>, depth: Option<u32>) -> Result<Self, InputError> {
        let mut reader = Reader {
            path: "tree".to_owned(),
            depth_limit: depth.map(|depth| depth as usize),
            nodes: 0,
            has_chance: false,
        };
        let node = reader.node(json, root.unwrap_or(Side::First), 0, false)?;
        if root.is_some_and(|root| root != node.chooser) {
            return Err(InputError::invalid(
                "root",
                "root contradicts tree.kind; leave one of them out",
            ));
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
        let TreeObject { name, value, kind, probability, children } = object;
        let (is_chance, chooser) = (kind == Some(None), kind.flatten().unwrap_or(chooser));
        let children = children.filter(|children| !children.is_empty() || value.is_none());
        match (&children, value) {
            (Some(children), _) if children.is_empty() => {
                return Err(self.fault("is an empty branch; give it children, or make it a number"));
            }
            (None, None) => {
                return Err(
                    self.fault("has neither a value nor children; give it one or the other")
                );
            }
            (Some(_), None) if self.depth_limit == Some(depth) => {
                return Err(
                    self.fault("is at the depth limit, so it needs a value as its estimate")
                );
            }
            _ if !below_chance && probability.is_some() => {
                return Err(
                    self.fault("has a probability, but is not below a node of kind \"chance\"")
                );
            }
            _ => {}
        }

        let own_path = self.path.len();
        let read_child = |(index, child)| {
            self.path += &format!("{children_path}[{}]", first_index + index);
            let child =
                self.node(child, if is_chance { chooser } else { !chooser }, depth + 1, is_chance);
            self.path.truncate(own_path);
            child
        };
        let mut children: Vec<_> =
            children.into_iter().flatten().enumerate().map(read_child).collect::<Result<_, _>>()?;
        if is_chance && !children.is_empty() {
            self.has_chance = true;
            self.settle_odds(&mut children)?;
        }
        Ok(Node { name, value, chooser, is_chance, probability, children })
    }

    /// Gives the children of a chance node equal odds if they have none, and checks any that they have.
    fn settle_odds(&self, children: &mut [Node]) -> Result<(), InputError> {
        let odds: Vec<_> = children.iter().filter_map(|child| child.probability).collect();
        let (sum, share) = (odds.iter().sum::<f64>(), 1.0 / children.len() as f64);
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
                    let (found, expected) = (quoted(&leaf), NUMBER.expected);
                    self.fault(&format!("is {found}; a node is an array, an object, or {expected}"))
                };
                let value = Some(number(&leaf).ok_or_else(refusal)?);
                Ok((TreeObject { value, ..TreeObject::default() }, ("", 0)))
            }
        }
    }

    /// Reads `["D", 3]`, `["B", 3, 5]` or `["B", [3, 5]]`. A name such as `min` is the node's kind too.
    fn named(&self, mut items: Vec<Value>) -> Result<(TreeObject, ChildPaths), InputError> {
        let (name, path) = (items.remove(0), format!("{}[0]", self.path));
        let kind = Choice(&KINDS).read(name.clone(), &path).ok();
        let name = Some(NAME.read(name, &path)?);
        let (value, children, paths) = match &mut items[..] {
            [leaf] if number(leaf).is_some() => (number(leaf), None, ("", 0)),
            [Value::Array(list)] if !list.first().is_some_and(is_name) => {
                (None, Some(std::mem::take(list)), ("[1]", 0))
            }
            _ => (None, Some(items), ("", 1)),
        };
        Ok((TreeObject { name, value, kind, probability: None, children }, paths))
    }

    fn fault(&self, what: &str) -> InputError {
        InputError::invalid(&self.path, format!("{} {what}", self.path))
    }
}
