//! The results of a search, as they are shown.

use hexproof_board::Cell;
use hexproof_simd::floats::{ln, pow};

use crate::tree::{Edge, Node};
use crate::{Cells, Tree};

/// The network learns from games with blunders in them, so the search's odds are too near to even.
/// In games without, the odds are about this power of its own.
const CONFIDENCE: f32 = 1.7;

/// In the choice of a move, win rates beyond this logit count as it.
const SURE: f32 = 6.0;

/// How often a player wins who has this chance by the search.
pub fn calibrated(chance: f32) -> f32 {
    1.0 / (1.0 + pow((1.0 - chance).max(0.0) / chance.max(0.0), CONFIDENCE))
}

/// What the search thinks of a position, for its mover.
#[derive(Clone, Debug, Default)]
pub struct RootStats {
    /// The mover's chance.
    pub win_rate: f32,
    /// The visits that this rests on.
    pub visits: u32,
    /// The moves that are neither refuted at a glance nor inferior, best first. There are none if
    /// a glance decides the game.
    pub moves: Vec<MoveStats>,
    /// The line that it expects.
    pub line: Vec<Cell>,
    /// The stones after fill-in.
    pub stones: [Cells; 2],
}

/// What the search thinks of a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveStats {
    /// The move.
    pub cell: Cell,
    /// The network's belief that it is the best.
    pub prior: f32,
    /// How often it was tried.
    pub visits: u32,
    /// The mover's chance after it, if it was tried.
    pub win_rate: Option<f32>,
}

impl Tree {
    /// The statistics so far. There must have been a visit.
    pub fn stats(&self) -> RootStats {
        let (root, size) = (&self.nodes[0], self.position.size());
        let candidate = |edge: &Edge| MoveStats {
            cell: size.cell(edge.cell.into()),
            prior: edge.prior,
            visits: edge.visits,
            win_rate: self.child(edge).map(|child| 1.0 - child.value),
        };
        let best_of = |node: &Node| self.ranked(node).into_iter().next().filter(|e| e.visits > 0);
        let line = std::iter::successors(best_of(root), |edge| best_of(self.child(edge)?));
        RootStats {
            win_rate: self.best_play_value(root),
            visits: root.visits,
            moves: self.ranked(root).into_iter().map(candidate).collect(),
            line: line.map(|edge| size.cell(edge.cell.into())).collect(),
            stones: root.stones,
        }
    }

    /// How many more visits the root's best move has had than any other that is not refuted, or 0.
    pub fn lead(&self) -> u32 {
        let edges = self.nodes.first().map_or(&[][..], |root| &self.edges[root.edges.clone()]);
        let open = edges.iter().filter(|edge| self.child(edge).is_none_or(|c| c.is_won.is_none()));
        let Some(best) = open.clone().min_by(|a, b| self.merit(b).total_cmp(&self.merit(a))) else {
            return 0;
        };
        let rival = open.filter(|edge| edge.cell != best.cell).map(|edge| edge.visits).max();
        rival.map_or(u32::MAX, |rival| best.visits.saturating_sub(rival))
    }

    /// A node's own value counts the visits to bad moves in full, and so is too low to be shown.
    fn best_play_value(&self, node: &Node) -> f32 {
        let (mut wins, mut weight) = (node.raw_value, 1.0);
        for edge in &self.edges[node.edges.clone()] {
            if let Some(child) = self.child(edge).filter(|child| child.is_won.is_none()) {
                let share = edge.visits as f32 * edge.visits.saturating_sub(1) as f32;
                (wins, weight) = (wins + share * (1.0 - child.value), weight + share);
            }
        }
        node.is_won.map_or(wins / weight, f32::from)
    }

    /// A node's moves: wins, then open moves, then losses, each by merit and then by prior.
    fn ranked(&self, node: &Node) -> Vec<&Edge> {
        let class = |edge: &Edge| {
            let is_lost = self.child(edge).and_then(|child| child.is_won);
            is_lost.map_or(1, |is_lost| 2 * u8::from(is_lost))
        };
        let mut moves: Vec<_> = self.edges[node.edges.clone()].iter().collect();
        moves.sort_by(|a, b| class(a).cmp(&class(b)).then(self.merit(b).total_cmp(&self.merit(a))));
        moves
    }

    /// Visits alone would be slow to show a good move that was found late.
    fn merit(&self, edge: &Edge) -> f32 {
        self.child(edge).filter(|_| edge.visits > 0).map_or(f32::MIN, |child| {
            let logit = ln((1.0 - child.value).max(0.0) / child.value).clamp(-SURE, SURE);
            ln(edge.visits as f32) + self.puct.value_weight * logit
        })
    }
}
