//! The search: PUCT over a graph, in which lines that transpose share their nodes.
//!
//! A move keeps its own count of visits, and a node's value is recomputed from its children's, as in
//! Wu's account of Monte-Carlo graph search.

use std::ops::Range;

use hashbrown::HashMap;
use hexproof_board::{Cell, Color, Position, WIDEST};
use hexproof_simd::Isa;
use hexproof_simd::floats::{exp, ln};
use hexproof_tactics::Tactics;

use crate::leaf::Key;
use crate::{Cells, Evaluation, LeafEvaluator};

/// How the search weighs the network's first guess against what it finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puct {
    /// The weight of a move's prior against its win rate.
    pub c_puct: f32,
    /// First-play urgency: how much worse than its position an untried move is taken to be.
    pub fpu_reduction: f32,
    /// Above 1, this evens out the priors.
    pub temperature: f32,
    /// How many times more the root explores, since the visits to bad moves mislead no node above it.
    pub root_exploration: f32,
    /// In the choice of a move, what the logit of its win rate counts against the logarithm of its visits.
    pub value_weight: f32,
}

impl Default for Puct {
    fn default() -> Self {
        Puct {
            c_puct: 0.55,
            fpu_reduction: 0.12,
            temperature: 1.5,
            root_exploration: 1.7,
            value_weight: 5.0,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub cell: u16,
    /// The visits that are under way through it. Each counts as a loss until it is backed up.
    pub virtual_loss: u16,
    pub prior: f32,
    pub visits: u32,
    /// The position that it leads to, or [`NO_NODE`].
    pub node: u32,
}

pub(crate) const NO_NODE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Node {
    /// After all fill-in.
    pub stones: [Cells; 2],
    pub mover: Color,
    /// Likeliest first.
    pub edges: Range<usize>,
    /// No edge has been tried beyond so many.
    pub tried: usize,
    /// The network's guess at the mover's chance.
    pub raw_value: f32,
    /// The search's.
    pub value: f32,
    /// 0 until it has been expanded.
    pub visits: u32,
    pub is_won: Option<bool>,
}

/// A visit under way: the nodes that it went through, each with the edge that it left by.
pub(crate) struct Playout {
    path: Vec<(usize, usize)>,
    leaf: usize,
    /// The position that must be evaluated, if the visit found a new one.
    pub to_expand: Option<Key>,
}

/// What has been searched below one position.
pub struct Tree {
    /// How it searches.
    pub puct: Puct,
    pub(crate) tactics: Tactics<WIDEST>,
    pub(crate) position: Position,
    /// The root comes first, once there is one.
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    /// By the position after fill-in by patterns.
    pub(crate) index: HashMap<Key, u32>,
}

impl Tree {
    /// A search that has not started, on a board of up to 19x19.
    pub fn new(position: &Position) -> Tree {
        let (puct, nodes, edges, index) = Default::default();
        let tactics = Tactics::new(position.size());
        Tree { puct, tactics, position: position.clone(), nodes, edges, index }
    }

    /// Chooses the instructions for a search on this board. They change no result.
    pub fn use_instructions(&mut self, isa: Isa) {
        self.tactics.isa = isa;
    }

    /// The position at the root.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The visits to the root, with those of earlier searches that were kept.
    pub fn visits(&self) -> u32 {
        self.nodes.first().map_or(0, |root| root.visits)
    }

    /// Whether the mover wins, if every line that matters ends in a connection.
    pub fn is_won(&self) -> Option<bool> {
        self.nodes.first()?.is_won
    }

    /// About how much memory it can come to hold before it next grows.
    pub fn bytes(&self) -> usize {
        let node = size_of::<Node>() + 2 * size_of::<(Key, u32)>();
        2 * (self.nodes.len() * node + self.edges.len() * size_of::<Edge>())
    }

    /// Makes one visit, through the move `first` if that is one of the root's.
    pub fn visit(&mut self, evaluator: &mut LeafEvaluator, first: Option<Cell>) {
        let playout = self.select_leaf(first.and_then(|cell| self.root_edge(cell)));
        let evaluation = playout.to_expand.map(|(stones, mover)| evaluator.evaluate(stones, mover));
        self.back_up(playout, evaluation);
    }

    /// Takes note that one of the root's moves loses.
    pub fn refute(&mut self, cell: Cell) {
        if let Some(edge) = self.root_edge(cell) {
            let (node, _) = self.follow(0, edge);
            let reply = &mut self.nodes[node];
            (reply.is_won, reply.value, reply.visits) = (Some(true), 1.0, reply.visits.max(1));
            self.edges[edge].visits = self.edges[edge].visits.max(1);
            self.update(0);
        }
    }

    fn root_edge(&self, cell: Cell) -> Option<usize> {
        let index = self.position.size().index(cell);
        self.nodes.first()?.edges.clone().find(|&edge| usize::from(self.edges[edge].cell) == index)
    }

    pub(crate) fn select_leaf(&mut self, mut first: Option<usize>) -> Playout {
        let mut playout = Playout { path: Vec::new(), leaf: 0, to_expand: None };
        if self.nodes.is_empty() {
            let stones = self.tactics.grid.stones(&self.position);
            playout.to_expand = self.find_or_add(stones, self.position.to_move()).1;
        }
        while self.nodes[playout.leaf].visits > 0 && self.nodes[playout.leaf].is_won.is_none() {
            let node = playout.leaf;
            let edge = first.take().unwrap_or_else(|| self.select_edge(node));
            playout.path.push((node, edge));
            self.edges[edge].virtual_loss += 1;
            (playout.leaf, playout.to_expand) = self.follow(node, edge);
            // What another line has learned of the position is visit enough.
            if self.nodes[playout.leaf].visits
                > self.edges[edge].visits + u32::from(self.edges[edge].virtual_loss)
            {
                break;
            }
        }
        playout
    }

    /// Returns whether the visit counted. It does not if another thread is still at its leaf.
    pub(crate) fn back_up(&mut self, playout: Playout, evaluation: Option<Evaluation>) -> bool {
        if let Some(evaluation) = evaluation {
            self.expand(playout.leaf, evaluation);
        }
        let has_counted = self.nodes[playout.leaf].visits > 0;
        for &(node, edge) in playout.path.iter().rev() {
            self.edges[edge].virtual_loss -= 1;
            if has_counted {
                self.edges[edge].visits += 1;
                self.update(node);
            }
        }
        has_counted
    }

    /// The node that an edge leads to, and its position if it is new.
    fn follow(&mut self, node: usize, edge: usize) -> (usize, Option<Key>) {
        if self.edges[edge].node != NO_NODE {
            return (self.edges[edge].node as usize, None);
        }
        let parent = &mut self.nodes[node];
        parent.tried = parent.tried.max(edge + 1 - parent.edges.start);
        let (mut stones, mover) = (parent.stones, parent.mover);
        stones[mover] |= Cells::single(self.edges[edge].cell.into());
        let (child, to_expand) = self.find_or_add(stones, !mover);
        self.edges[edge].node = child as u32;
        (child, to_expand)
    }

    fn find_or_add(&mut self, stones: [Cells; 2], mover: Color) -> (usize, Option<Key>) {
        let (stones, fresh) = (self.tactics.fill(stones, !mover, |_| ()), self.nodes.len());
        let node = *self.index.entry((stones, mover)).or_insert(fresh as u32) as usize;
        if node == fresh {
            let (edges, tried, raw_value, value, visits, is_won) = Default::default();
            self.nodes.push(Node { stones, mover, edges, tried, raw_value, value, visits, is_won });
        }
        (node, (node == fresh).then_some((stones, mover)))
    }

    fn expand(&mut self, node: usize, evaluation: Evaluation) {
        let node = &mut self.nodes[node];
        match evaluation {
            Evaluation::Terminal { is_won } => {
                (node.is_won, node.raw_value) = (Some(is_won), is_won.into())
            }
            Evaluation::Open { stones, mut estimate } => {
                estimate.moves.sort_by(|a, b| b.winning.total_cmp(&a.winning));
                let (top, start) = (estimate.moves[0].winning, self.edges.len());
                self.edges.extend(estimate.moves.iter().map(|score| {
                    let prior = exp((score.winning - top) / self.puct.temperature);
                    Edge { cell: score.cell, virtual_loss: 0, prior, visits: 0, node: NO_NODE }
                }));
                let total: f32 = self.edges[start..].iter().map(|edge| edge.prior).sum();
                self.edges[start..].iter_mut().for_each(|edge| edge.prior /= total);
                (node.stones, node.edges) = (stones, start..self.edges.len());
                node.raw_value = estimate.chance();
            }
        }
        (node.value, node.visits) = (node.raw_value, 1);
    }

    /// The position after a move, if it has been expanded.
    pub(crate) fn child(&self, edge: &Edge) -> Option<&Node> {
        self.nodes.get(edge.node as usize).filter(|child| child.visits > 0)
    }

    /// PUCT: the move with the highest win rate plus `exploration * prior / (1 + visits)`.
    fn select_edge(&self, index: usize) -> usize {
        let node = &self.nodes[index];
        let edges = &self.edges[node.edges.clone()];
        let edges = &edges[..edges.len().min(node.tried + 1)];
        let seen: f32 = edges.iter().filter(|edge| edge.visits > 0).map(|edge| edge.prior).sum();
        // Differences between win rates shrink as they near 0 or 1, and so must all else.
        let spread = 2.0 * (node.value * (1.0 - node.value)).max(0.02).sqrt();
        let fpu = node.value - spread * self.puct.fpu_reduction * seen.sqrt();
        let visits = node.visits as f32;
        let c_puct = self.puct.c_puct * if index == 0 { self.puct.root_exploration } else { 1.0 };
        let exploration = spread * c_puct * (1.0 + 0.4 * ln(1.0 + visits / 500.0)) * visits.sqrt();
        let mut best = (f32::MIN, 0);
        for (place, edge) in edges.iter().enumerate() {
            let done = edge.visits as f32;
            let virtual_loss = f32::from(edge.virtual_loss);
            let q = match self.child(edge) {
                // Another line settled it. A visit will tell this node.
                Some(Node { is_won: Some(false), .. }) => return node.edges.start + place,
                Some(Node { is_won: Some(true), .. }) => continue,
                Some(child) => (1.0 - child.value) * (done + 1.0) / (done + 1.0 + virtual_loss),
                None => fpu - virtual_loss,
            };
            let score = q + exploration * edge.prior / (1.0 + done + virtual_loss);
            best = if score > best.0 { (score, place) } else { best };
        }
        node.edges.start + best.1
    }

    fn update(&mut self, index: usize) {
        let node = &self.nodes[index];
        let (mut wins, mut weight, mut visits) = (node.raw_value, 1.0, 1);
        let (mut refuted, mut is_won) = (0, node.is_won);
        for edge in &self.edges[node.edges.clone()][..node.tried] {
            let Some(child) = self.child(edge) else { continue };
            // The visits that it took to refute a move say little about the others.
            let share = if child.is_won.is_some() { 1.0 } else { edge.visits as f32 };
            wins += share * (1.0 - child.value);
            (weight, visits) = (weight + share, visits + edge.visits);
            refuted += usize::from(child.is_won == Some(true));
            is_won = if child.is_won == Some(false) { Some(true) } else { is_won };
        }
        let is_won = is_won.or((refuted == node.edges.len()).then_some(false));
        let node = &mut self.nodes[index];
        (node.value, node.visits) = (is_won.map_or(wins / weight, f32::from), visits);
        node.is_won = is_won;
    }
}
