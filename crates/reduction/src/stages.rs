//! The whole reduction, stage by stage.

use std::sync::Arc;

use hexproof_board::Color;

use crate::circuit::Circuit;
use crate::lattice::{CELLS_PER_TILE, Lattice};
use crate::plan::Plan;
use crate::shannon::Origin;
use crate::{Formula, Game, Geography, Graph, HexBoard, Picture, Shannon, classic};

/// One of the games that a formula becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Formula,
    Geography,
    PlanarGeography,
    GraphHex,
    Hex,
}

impl Stage {
    /// In order.
    pub const ALL: [Stage; 5] =
        [Stage::Formula, Stage::Geography, Stage::PlanarGeography, Stage::GraphHex, Stage::Hex];

    /// As in `planar-geography`.
    pub fn name(self) -> &'static str {
        ["qbf", "geography", "planar-geography", "graph-hex", "hex"][self as usize]
    }
}

/// A formula whose board would be past the caller's limit, of so many cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Hex board would be past the limit of {0} cells; fewer literals need fewer crossings")]
pub struct TooLarge(pub usize);

/// A formula, and what it becomes.
pub struct Reduction {
    formula: Formula,
    geography: Geography,
    planar: Geography,
    drawn: Arc<Drawn>,
    board: Arc<HexBoard>,
}

/// Graph-Hex, with its drawing.
struct Drawn {
    graph: Graph,
    lattice: Lattice,
}

impl Reduction {
    /// Builds every stage, unless the Hex board would have more than about `most_cells`.
    pub fn of(formula: Formula, most_cells: usize) -> Result<Reduction, TooLarge> {
        let circuit = Circuit::of(&Plan::of(&formula), most_cells / CELLS_PER_TILE)
            .ok_or(TooLarge(most_cells))?;
        let lattice = Lattice::of(&circuit);
        let (graph, board) = (lattice.graph(), Arc::new(HexBoard::of(&lattice)));
        let (geography, planar) = (classic::geography_of(&formula), circuit.geography);
        Ok(Reduction {
            formula,
            geography,
            planar,
            drawn: Arc::new(Drawn { graph, lattice }),
            board,
        })
    }

    /// A stage, with no move made. Hex is played on the graph that its own stones leave.
    pub fn game(&self, stage: Stage) -> Box<dyn Game> {
        match stage {
            Stage::Formula => Box::new(self.formula.clone()),
            Stage::Geography => Box::new(self.geography.clone()),
            Stage::PlanarGeography => Box::new(self.planar.clone()),
            Stage::GraphHex => Box::new(Shannon::standing_for(
                self.drawn.graph.clone(),
                Color::Black,
                self.drawn.clone(),
            )),
            Stage::Hex => Box::new(Shannon::standing_for(
                self.board.contracted(),
                Color::Black,
                self.board.clone(),
            )),
        }
    }

    /// How large a stage is, and in what: variables, vertices or cells.
    pub fn size(&self, stage: Stage) -> (usize, &'static str) {
        match stage {
            Stage::Formula => (self.formula.variables.len(), "variables"),
            Stage::Geography => (self.geography.vertices(), "vertices"),
            Stage::PlanarGeography => (self.planar.vertices(), "vertices"),
            Stage::GraphHex => (self.drawn.graph.vertices(), "vertices"),
            Stage::Hex => (self.board.size().0 * self.board.size().1, "cells"),
        }
    }

    /// The planar stage.
    pub fn planar(&self) -> &Geography {
        &self.planar
    }

    /// The graph of Graph-Hex.
    pub fn graph(&self) -> &Graph {
        &self.drawn.graph
    }

    /// The last stage.
    pub fn board(&self) -> &HexBoard {
        &self.board
    }
}

impl Origin for Drawn {
    fn picture(&self) -> Picture {
        self.lattice.picture()
    }

    fn to_text(&self) -> String {
        self.graph.to_text(Color::Black)
    }
}

impl Origin for HexBoard {
    fn picture(&self) -> Picture {
        HexBoard::picture(self)
    }

    fn to_text(&self) -> String {
        HexBoard::to_text(self)
    }
}
