//! A template on a real board, where proofs live. White has every cell that Black has no use for.

use hexproof_board::{Bits, Cell, Color, Grid, Position, Size};
use hexproof_checker::Theorem;
use hexproof_proof::{Ends, Id, Proof, Verdict, write};
use hexproof_solver::{LONGEST_SIDE, check_size};
use hexproof_strategy::{WORDS, color_of, position_of};

use crate::connect::{Fight, ends_of};
use crate::graph::{Graph, Nodes};
use crate::{Edge, ExamineError, Mark, ProofFile, Template};

pub(crate) type Cells = Bits<WORDS>;

pub(crate) struct Placement {
    pub grid: Grid<WORDS>,
    pub black: Cells,
    pub free: Cells,
    pub ends: Ends<WORDS>,
    /// The cell of each node but the edge.
    cells: Vec<usize>,
    shift: (i8, i8),
}

impl Placement {
    /// On the smallest board, with no stone added. No board is wide enough for some, and only
    /// chains can make one end of several groups.
    pub fn plain(template: &Template, graph: &Graph) -> Option<Placement> {
        Placement::new(template, graph, [0, 0], [1, 1])
            .filter(|placement| placement.has_proofs() && !template.marks.contains(&Mark::Either))
    }

    /// A fight where it stands, with the nodes of its graph.
    pub fn of_fight(fight: &Fight) -> Placement {
        Placement {
            grid: fight.arena.grid.clone(),
            black: fight.stones,
            free: fight.free,
            ends: ends_of(fight.ends),
            cells: fight.live().iter().collect(),
            shift: (0, 0),
        }
    }

    /// With spare columns left and right, and spare rows above and below except at the template's
    /// edge. Black's edges always conduct, so there must be a row to keep each off the region.
    pub fn new(
        template: &Template,
        graph: &Graph,
        [left, right]: [usize; 2],
        mut rows: [usize; 2],
    ) -> Option<Placement> {
        let edges = [Edge::Top, Edge::Bottom].map(|edge| template.edge == Some(edge));
        template.edge.into_iter().for_each(|edge| rows[edge as usize] = 0);
        let (columns, height) =
            (left + template.size.columns() + right, rows[0] + template.size.rows() + rows[1]);
        let fits = |&size: &Size| match template.size.columns() > LONGEST_SIDE {
            true => size.area() <= 64 * WORDS,
            false => check_size(size).is_ok(),
        };
        let size = Size::new(columns, height).ok().filter(fits)?;
        let Cell { row, column } = template.origin;
        let shift = (left as i8 - column as i8, rows[0] as i8 - row as i8);
        let place = |&cell: &Cell| Some(size.index(size.step(cell, shift)?));
        let cells: Vec<usize> = graph.cells.iter().map(place).collect::<Option<_>>()?;
        let [black, free, ends] = [graph.stones, graph.free, graph.ends].map(|n| placed(&cells, n));
        let ends = Ends { cells: ends, edges };
        Some(Placement { grid: Grid::new(size), black, free, ends, cells, shift })
    }

    /// Whether the proof format can state its board.
    pub fn has_proofs(&self) -> bool {
        check_size(self.grid.size()).is_ok()
    }

    pub fn cell(&self, node: usize) -> usize {
        self.cells[node]
    }

    /// The edge has no cell, and is left out.
    pub fn cells(&self, nodes: Nodes) -> Cells {
        placed(&self.cells, nodes)
    }

    pub fn nodes(&self, cells: Cells) -> Nodes {
        (0..self.cells.len()).filter(|&node| cells.has(self.cells[node])).collect()
    }

    pub fn node(&self, cell: Cell) -> Option<usize> {
        self.cells.iter().position(|&index| index == self.grid.size().index(cell))
    }

    /// The position, after White has taken the `lost` nodes.
    pub fn position(&self, lost: Nodes, to_move: Color) -> Position {
        let white = (self.grid.all() - self.black - self.free) | self.cells(lost);
        self.grid.position([self.black, white], to_move)
    }

    /// The file in which `root` shows that the template holds.
    pub fn connection(&self, proof: &Proof<WORDS>, root: Id) -> Result<ProofFile, ExamineError> {
        let (mut bytes, position) = (Vec::new(), self.position(Nodes::EMPTY, Color::White));
        write(&mut bytes, &position, &[(proof, &[Verdict::Connects(root)])])?;
        let edges = (0..2).filter(|&side| self.ends.edges[side]);
        let points = self.ends.cells.iter().chain(edges.map(|side| position.size().area() + side));
        self.checked(bytes, Color::Black, Some(points.collect()))
    }

    /// Passes a file only if the checker finds that it shows just this about this position.
    pub fn checked(
        &self,
        bytes: Vec<u8>,
        winner: Color,
        ends: Option<Vec<usize>>,
    ) -> Result<ProofFile, ExamineError> {
        let Theorem { position, player, connection, steps, .. } =
            hexproof_checker::check(&bytes[..]).map_err(refused)?;
        let expected = (self.position(Nodes::EMPTY, Color::White), winner, ends);
        match (position_of(&position), color_of(player), connection) == expected {
            true => Ok(ProofFile { bytes, steps, shift: self.shift }),
            false => Err(ExamineError::Unsound("the proof shows something else".to_owned())),
        }
    }
}

fn placed(cells: &[usize], nodes: Nodes) -> Cells {
    nodes.iter().filter_map(|node| cells.get(node).copied()).collect()
}

pub(crate) fn refused(error: hexproof_checker::Error) -> ExamineError {
    ExamineError::Unsound(format!("the checker refuses the proof at {error}"))
}
