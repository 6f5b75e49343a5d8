//! Self-play by Descent (Cohen-Solal, 2020): best-first minimax that follows each line to the end of the
//! game. Every inner node of the tree is a lesson, whose target is its minimax value. With several sides
//! that is maxⁿ, and where luck moves an average.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::task::{MAX_PLIES, Trainee};
use super::{Evaluator, Network};
use crate::learn::layers::Values;
use crate::search::Key;
use crate::search::general::{Actor, Payoffs};
use crate::search::random::{Random, weighted};

/// About how many positions a game's searches value. Five times as many or as few did no better.
const POSITIONS_A_GAME: usize = 12_000;
/// A game begins with up to so many random moves, and this share of the later ones are random too.
const MAX_OPENING_PLIES: usize = 6;
const EXPLORATION: f32 = 0.1;
/// As in TD(λ), at a run's start and end. A high one makes an ending felt sooner in a game with dice, and
/// a low one is less noisy.
const LAMBDAS: (f32, f32) = (0.9, 0.4);
/// A game's tree stops growing here.
const MAX_EDGES: usize = 1 << 20;
const MAX_TREE_INPUTS: usize = 1 << 23;
/// Luck with more outcomes than this, or with none listed, is represented by so many draws.
const MAX_OUTCOMES: usize = 36;
const DRAWS: usize = 6;

/// Positions, each with the values that the network should give it.
#[derive(Default)]
pub(crate) struct Lessons {
    inputs: Vec<u16>,
    /// Where each position's inputs end.
    ends: Vec<u32>,
    targets: Vec<Values>,
    /// How many were valued to make them.
    pub positions: u64,
}

impl Lessons {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.inputs) + size_of_val(&*self.ends) + size_of_val(&*self.targets)
    }

    pub(super) fn get(&self, index: usize) -> (&[u16], &Values) {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        (&self.inputs[start as usize..self.ends[index] as usize], &self.targets[index])
    }
}

pub(crate) struct SelfPlay<'a> {
    pub network: Arc<Network>,
    /// The share of the run that is done.
    pub done: f32,
    /// When to break off any game but the first, which is finished so that long games get endings too.
    pub deadline: Instant,
    /// Whether to break off even that.
    pub must_stop: &'a (dyn Fn() -> bool + Sync),
}

impl SelfPlay<'_> {
    pub(super) fn play(&self, root: &impl Trainee, random: &mut Random) -> Lessons {
        let mut tree = Tree {
            evaluator: Evaluator::new(self.network.clone()),
            random,
            lambda: LAMBDAS.0 + self.done * (LAMBDAS.1 - LAMBDAS.0),
            lessons: Lessons::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            path: Vec::new(),
            keys: Vec::new(),
        };
        let mut is_first = true;
        let is_late = || Instant::now() > self.deadline || (self.must_stop)();
        while is_first || !is_late() {
            tree.play_game(root, &|| if is_first { (self.must_stop)() } else { is_late() });
            is_first = false;
        }
        tree.lessons.inputs.shrink_to_fit();
        tree.lessons.targets.shrink_to_fit();
        tree.lessons
    }
}

struct Node {
    actor: Actor,
    edges: Range<usize>,
}

#[derive(Clone, Copy)]
struct Edge {
    step: Step,
    child: Child,
    /// If it is luck's.
    probability: f32,
    visits: f32,
    values: Values,
    /// Its values before any search.
    estimates: Values,
}

#[derive(Clone, Copy)]
enum Step {
    Nth(u32),
    /// A move of luck that is not listed, by its seed.
    Drawn(u32),
}

#[derive(Clone, Copy)]
enum Child {
    Leaf,
    End,
    Node(u32),
}

impl Step {
    fn from<W: Trainee>(self, world: &W) -> W {
        match self {
            Self::Nth(nth) => world.play(nth as usize),
            Self::Drawn(seed) => world.draw(&mut Random::new(seed.into())),
        }
    }
}

/// One game's tree. Its nodes hold no states, and are the last of the lessons.
struct Tree<'a> {
    evaluator: Evaluator,
    random: &'a mut Random,
    lambda: f32,
    lessons: Lessons,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The edges from the root, through the game so far and then along the line at hand.
    path: Vec<usize>,
    /// Of the nodes on that path.
    keys: Vec<Option<Key>>,
}

impl Tree<'_> {
    fn play_game<W: Trainee>(&mut self, root: &W, should_stop: &dyn Fn() -> bool) {
        self.nodes.clear();
        self.edges.clear();
        self.path.clear();
        self.keys.clear();
        let first_input = self.lessons.inputs.len();
        let positions_a_move = POSITIONS_A_GAME / self.evaluator.network.about.plies.max(1);
        let opening = self.random.below(MAX_OPENING_PLIES + 1);
        let mut budget = 0;
        let mut world = root.clone();
        let mut at = self.expand(root);
        while self.path.len() < MAX_PLIES
            && self.edges.len() < MAX_EDGES
            && self.lessons.inputs.len() - first_input < MAX_TREE_INPUTS
        {
            budget += positions_a_move;
            while self.edges.len() < budget && self.descend(&world, at, should_stop) {}
            if should_stop() {
                break;
            }
            let explores = self.path.len() < opening || self.random.fraction() < EXPLORATION;
            let edge = match self.nodes[at].actor {
                Actor::Side(_) if explores => {
                    self.nodes[at].edges.start + self.random.below(self.nodes[at].edges.len())
                }
                _ => self.select(at),
            };
            let Some(next) = self.follow(&world, edge) else { break };
            (world, at) = next;
        }
        self.back_up(0);
        let values: Vec<_> = (0..self.nodes.len()).map(|node| self.values(node)).collect();
        self.lessons.targets.extend(values);
        self.lessons.positions += self.edges.len() as u64;
    }

    /// Follows the best line from the node `at` to the end, and tells whether the tree grew.
    fn descend<W: Trainee>(
        &mut self,
        world: &W,
        mut at: usize,
        should_stop: &dyn Fn() -> bool,
    ) -> bool {
        let (plies, nodes) = (self.path.len(), self.nodes.len());
        let mut world = world.clone();
        while self.path.len() < MAX_PLIES && self.edges.len() < MAX_EDGES && !should_stop() {
            let edge = self.select(at);
            let Some(next) = self.follow(&world, edge) else { break };
            (world, at) = next;
        }
        self.back_up(plies);
        self.nodes.len() > nodes
    }

    /// The mover's best edge, or one that luck draws.
    fn select(&mut self, at: usize) -> usize {
        let edges = self.nodes[at].edges.clone();
        if let Actor::Side(side) = self.nodes[at].actor {
            let worth = |&edge: &usize| self.edges[edge].values[side];
            return edges
                .clone()
                .max_by(|a, b| worth(a).total_cmp(&worth(b)))
                .unwrap_or(edges.start);
        }
        let odds = self.edges[edges.clone()].iter().map(|edge| edge.probability.into());
        edges.start + weighted(self.random.bits(), odds)
    }

    /// Adds `edge` to the path, and gives the state and the node after it, unless the game ends there.
    fn follow<W: Trainee>(&mut self, world: &W, edge: usize) -> Option<(W, usize)> {
        self.edges[edge].visits += 1.0;
        let Edge { step, child, .. } = self.edges[edge];
        if matches!(child, Child::End) {
            return None;
        }
        let after = step.from(world);
        let key = after.repetition_key();
        let is_repeated = key.is_some() && self.keys.contains(&key);
        let node = match child {
            Child::Node(node) => node as usize,
            // A side that chose to come back here would choose so again.
            _ if is_repeated || after.actor() == Actor::Nobody => {
                let values = self.evaluator.network.about.outputs.values_of(Payoffs::default());
                self.edges[edge] = Edge { child: Child::End, values, ..self.edges[edge] };
                return None;
            }
            _ => self.expand(&after),
        };
        self.edges[edge].child = Child::Node(node as u32);
        self.path.push(edge);
        // After luck has moved, no earlier state counts.
        if world.actor() == Actor::Luck {
            self.keys.fill(None);
        }
        self.keys.push(key);
        Some((after, node))
    }

    /// Makes a node of an unfinished state, with a value for each of its moves.
    fn expand<W: Trainee>(&mut self, world: &W) -> usize {
        let network = self.evaluator.network.clone();
        world.read_inputs(&network.about.inputs, &mut self.evaluator.inputs);
        self.lessons.inputs.extend(&self.evaluator.inputs);
        self.lessons.ends.push(self.lessons.inputs.len() as u32);

        let (actor, listed) = (world.actor(), world.move_count());
        let is_sampled = listed == 0 || (actor == Actor::Luck && listed > MAX_OUTCOMES);
        let start = self.edges.len();
        for nth in 0..if is_sampled { DRAWS } else { listed } {
            let (step, probability) = if is_sampled {
                let step = world.draw_listed(self.random).map(|nth| Step::Nth(nth as u32));
                (step.unwrap_or(Step::Drawn(self.random.bits() as u32)), 1.0 / DRAWS as f32)
            } else {
                (Step::Nth(nth as u32), world.probability(nth) as f32)
            };
            let after = step.from(world);
            let (child, values) = if after.is_over() {
                (Child::End, network.about.outputs.values_of(after.payoffs()))
            } else {
                after.read_inputs(&network.about.inputs, &mut self.evaluator.inputs);
                (Child::Leaf, self.evaluator.values())
            };
            self.edges.push(Edge {
                step,
                child,
                probability,
                visits: 0.0,
                values,
                estimates: values,
            });
        }
        self.nodes.push(Node { actor, edges: start..self.edges.len() });
        self.nodes.len() - 1
    }

    /// Takes the path back to so many `plies`, and gives each edge on the way the value of its node.
    fn back_up(&mut self, plies: usize) {
        for index in (plies..self.path.len()).rev() {
            let edge = self.path[index];
            if let Child::Node(node) = self.edges[edge].child {
                self.edges[edge].values = self.values(node as usize);
            }
        }
        self.path.truncate(plies);
        self.keys.truncate(plies);
    }

    fn values(&self, node: usize) -> Values {
        let Node { actor, edges } = &self.nodes[node];
        if let Actor::Side(side) = *actor {
            let all = &self.edges[edges.clone()];
            let hope = all.iter().map(|edge| edge.estimates[side]).fold(f32::MIN, f32::max);
            // The best of many noisy estimates is too high. Only a rival's equal error makes up for that,
            // so without one a move that was passed over unsearched does not count.
            let has_rival = self.evaluator.network.about.outputs.is_zero_sum;
            let counts = |edge: &&Edge| {
                has_rival || !matches!(edge.child, Child::Leaf) || edge.estimates[side] == hope
            };
            let best =
                all.iter().filter(counts).max_by(|a, b| a.values[side].total_cmp(&b.values[side]));
            return best.map_or(Values::default(), |edge| edge.values);
        }
        // What a search found below one outcome stands in part for the outcomes that were not searched.
        let outcomes = &self.edges[edges.clone()];
        let visits: f32 = outcomes.iter().map(|edge| edge.visits).sum();
        outcomes.iter().fold(Values::default(), |sum, edge| {
            let Edge { probability, values, estimates, .. } = edge;
            let weight = probability + self.lambda * (edge.visits / visits.max(1.0) - probability);
            std::array::from_fn(|side| {
                sum[side]
                    + probability * estimates[side]
                    + weight * (values[side] - estimates[side])
            })
        })
    }
}
