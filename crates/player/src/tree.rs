//! Tree search guided by the network's priors and values (PUCT). Connections end lines early, and
//! the mustplay narrows them.

use std::ops::Range;

use hexproof_board::{Bits, Cell, Color, Position, Stones};
use hexproof_evaluation::Evaluator;
use hexproof_solver::Options;
use hexproof_tactics::{Mustplay, Survey, Tactics};

use crate::WIDEST;
use crate::clock::Clock;

const EXPLORATION: f32 = 1.4;
/// An untried move is taken to be this much worse than its position.
const UNTRIED_PENALTY: f32 = 0.15;
/// The network learned from solved positions, and is too sure of the others.
const VALUE_DAMPING: f32 = 0.5;
const VISITS_PER_REPORT: u32 = 256;

/// What the search thinks of a position, for its mover.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opinion {
    pub win_rate: f32,
    pub visits: u32,
    /// The moves that it considered, best first, each with its visits and win rate.
    pub moves: Vec<(Cell, u32, f32)>,
    pub line: Vec<Cell>,
    /// The empty cells that fill-in leaves.
    pub open_cells: u32,
}

/// Searches until the clock runs out, or after `visits`. The game must not be over.
pub(crate) fn search(
    position: &Position,
    options: &Options,
    visits: u32,
    clock: &mut Clock,
) -> Opinion {
    search_watching(position, options, visits, clock, &mut |_| ())
}

/// The same, showing `watch` the opinion so far now and then.
pub(crate) fn search_watching(
    position: &Position,
    options: &Options,
    visits: u32,
    clock: &mut Clock,
    watch: &mut dyn FnMut(Opinion),
) -> Opinion {
    match position.size().area() {
        ..=128 => Tree::<2>::new(position, options).grow(visits, clock, watch),
        _ => Tree::<WIDEST>::new(position, options).grow(visits, clock, watch),
    }
}

/// A move, and what is known of the position after it, for the player who made it.
struct Edge {
    cell: u16,
    prior: f32,
    visits: u32,
    wins: f32,
    is_won: Option<bool>,
    /// The index of its position in `nodes`, or 0 before that is made.
    node: u32,
}

struct Node<const W: usize> {
    /// After fill-in.
    stones: Stones<W>,
    edges: Range<usize>,
}

struct Tree<'a, const W: usize> {
    options: &'a Options,
    tactics: Tactics<W>,
    survey: Survey<W>,
    evaluator: Evaluator,
    start: Stones<W>,
    mover: Color,
    /// The first edge leads to the root. The first node stands for none.
    edges: Vec<Edge>,
    nodes: Vec<Node<W>>,
}

impl Edge {
    fn new(cell: u16, prior: f32) -> Edge {
        Edge { cell, prior, visits: 0, wins: 0.0, is_won: None, node: 0 }
    }

    fn win_rate(&self) -> Option<f32> {
        self.is_won.map(f32::from).or((self.visits > 0).then(|| self.wins / self.visits as f32))
    }
}

impl<'a, const W: usize> Tree<'a, W> {
    fn new(position: &Position, options: &'a Options) -> Self {
        let tactics = Tactics { isa: options.isa, ..Tactics::new(position.size()) };
        let (start, mover) = (tactics.grid.stones(position), position.to_move());
        let (edges, nodes) = (vec![Edge::new(0, 1.0)], vec![Node { stones: start, edges: 0..0 }]);
        let (survey, evaluator) = Default::default();
        Tree { options, tactics, survey, evaluator, start, mover, edges, nodes }
    }

    fn grow(mut self, visits: u32, clock: &mut Clock, watch: &mut dyn FnMut(Opinion)) -> Opinion {
        // Vectors grow by doubling, and hold the old and the new while they do.
        let most_edges = self.options.memory / (3 * (size_of::<Edge>() + size_of::<Node<W>>() / 2));
        loop {
            self.visit();
            let root = &self.edges[0];
            if root.visits >= visits
                || root.is_won.is_some()
                || self.edges.len() > most_edges
                || clock() >= 1.0
            {
                return self.opinion();
            }
            if root.visits.is_multiple_of(VISITS_PER_REPORT) {
                watch(self.opinion());
            }
        }
    }

    fn visit(&mut self) {
        let (mut path, mut stones, mut mover) = (vec![0], self.start, self.mover);
        let mut edge = 0;
        while self.edges[edge].node != 0 {
            let node = &self.nodes[self.edges[edge].node as usize];
            edge = self.select(edge, node);
            stones = node.stones;
            stones[mover] |= Bits::single(self.edges[edge].cell.into());
            mover = !mover;
            path.push(edge);
        }
        let mut value = 1.0 - self.expand(edge, stones, mover);
        for &edge in path.iter().rev() {
            let replies = &self.edges[self.nodes[self.edges[edge].node as usize].edges.clone()];
            if replies.iter().any(|reply| reply.is_won == Some(true)) {
                self.edges[edge].is_won = Some(false);
            } else if !replies.is_empty() && replies.iter().all(|reply| reply.is_won == Some(false))
            {
                self.edges[edge].is_won = Some(true);
            }
            let edge = &mut self.edges[edge];
            (edge.visits, edge.wins) = (edge.visits + 1, edge.wins + value);
            value = 1.0 - value;
        }
    }

    /// A node that is not settled has a move that is not.
    fn select(&self, into: usize, node: &Node<W>) -> usize {
        let parent = &self.edges[into];
        let untried = 1.0 - parent.win_rate().unwrap_or(0.5) - UNTRIED_PENALTY;
        let urge = EXPLORATION * (parent.visits as f32).sqrt();
        let score = |edge: &Edge| {
            edge.win_rate().unwrap_or(untried) + urge * edge.prior / (1 + edge.visits) as f32
        };
        let open = node.edges.clone().filter(|&edge| self.edges[edge].is_won.is_none());
        let best =
            open.map(|edge| (score(&self.edges[edge]), edge)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.expect("an open position has an open move").1
    }

    /// Examines the position that an edge leads to, and returns its mover's chance.
    fn expand(&mut self, edge: usize, stones: Stones<W>, mover: Color) -> f32 {
        let stones = self.survey.reduce(&self.tactics, stones, !mover);
        let (grid, ours, theirs) = (&self.tactics.grid, &self.survey[mover], &self.survey[!mover]);
        let mut mustplay = Mustplay::new(grid.free(stones));
        mustplay.exclude_vulnerable(theirs.kills.victims(), grid.free(stones));
        theirs.connections.wins().iter().for_each(|threat| mustplay.add(threat.region()));
        let is_won = !ours.connections.wins().is_empty();
        if is_won || theirs.graph.is_joined() || mustplay.open().is_empty() {
            self.edges[edge].is_won = Some(!is_won);
            return f32::from(is_won);
        }
        let moves = ours.kills.undominated(grid, mustplay.open());
        let estimate = self.evaluator.evaluate(
            &self.options.network,
            &self.tactics,
            &self.survey,
            mover,
            moves,
        );
        let chance = 1.0 / (1.0 + (-VALUE_DAMPING * estimate.value).exp());
        let scores =
            estimate.moves.iter().map(|m| chance * m.winning + (1.0 - chance) * m.stubborn);
        let top = scores.clone().fold(f32::MIN, f32::max);
        let weights = scores.map(|score| (score - top).exp());
        let (total, first) = (weights.clone().sum::<f32>(), self.edges.len());
        self.edges.extend(
            estimate.moves.iter().zip(weights).map(|(m, weight)| Edge::new(m.cell, weight / total)),
        );
        self.edges[edge].node = self.nodes.len() as u32;
        self.nodes.push(Node { stones, edges: first..self.edges.len() });
        chance
    }

    /// The moves that follow an edge, best first.
    fn ranked(&self, edge: &Edge) -> Vec<&Edge> {
        let mut moves: Vec<_> =
            self.edges[self.nodes[edge.node as usize].edges.clone()].iter().collect();
        let rank = |edge: &Edge| {
            (
                edge.is_won.map_or(1, |is_won| 2 * u8::from(is_won)),
                edge.visits,
                edge.prior.to_bits(),
            )
        };
        moves.sort_by_key(|edge| std::cmp::Reverse(rank(edge)));
        moves
    }

    fn opinion(&self) -> Opinion {
        let (root, grid) = (&self.edges[0], &self.tactics.grid);
        let cell = |edge: &Edge| grid.size().cell(edge.cell.into());
        let win_rate = 1.0 - root.win_rate().unwrap_or(0.5);
        let untried = (win_rate - UNTRIED_PENALTY).max(0.0);
        let moves = self
            .ranked(root)
            .into_iter()
            .map(|edge| (cell(edge), edge.visits, edge.win_rate().unwrap_or(untried)));
        let best_after =
            |edge: &&Edge| self.ranked(edge).first().copied().filter(|next| next.visits > 0);
        Opinion {
            win_rate,
            visits: root.visits,
            moves: moves.collect(),
            line: std::iter::successors(Some(root), best_after).skip(1).map(cell).collect(),
            open_cells: grid.free(self.nodes[root.node as usize].stones).count(),
        }
    }
}
