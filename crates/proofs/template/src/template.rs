//! A region, its stones and its edge.

use hexproof_board::{Cell, Size};

use crate::diagram::MOST_COLUMNS;

/// What a diagram shows on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// An empty cell of the region.
    Empty,
    /// A black stone that must be connected.
    End,
    /// One of several black stones, of which any one must be connected.
    Either,
    /// A black stone that only helps.
    Helper,
    /// A white stone.
    Opponent,
    /// No part of the region, which is as good as a white stone.
    Outside,
}

impl Mark {
    /// Its usual sign in a diagram.
    pub fn sign(self) -> &'static str {
        match self {
            Mark::Empty => ".",
            Mark::End => "B",
            Mark::Either => "^",
            Mark::Helper => "+",
            Mark::Opponent => "W",
            Mark::Outside => " ",
        }
    }
}

/// Where a template's edge lies. It touches every cell of the row beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Above the first row.
    Top,
    /// Below the last row.
    Bottom,
}

impl Edge {
    /// `top` or `bottom`.
    pub fn name(self) -> &'static str {
        ["top", "bottom"][self as usize]
    }
}

/// The claim that Black, moving second, joins every [`Mark::End`], the edge and some
/// [`Mark::Either`] in one chain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    /// The name of the first cell of `size`.
    pub(crate) origin: Cell,
    pub(crate) size: Size,
    /// Row by row.
    pub(crate) marks: Vec<Mark>,
    pub(crate) edge: Option<Edge>,
}

impl Template {
    /// The edge, unless this is an interior template.
    pub fn edge(&self) -> Option<Edge> {
        self.edge
    }

    /// A board that holds every cell of the diagram under its own name, if there is one so large.
    pub fn board(&self) -> Option<Size> {
        let (column, row) = (usize::from(self.origin.column), usize::from(self.origin.row));
        Size::new(column + self.size.columns(), row + self.size.rows()).ok()
    }

    /// The cells that have a mark, row by row.
    pub fn cells(&self, wanted: Mark) -> Vec<Cell> {
        self.marked().filter(|&(_, mark)| mark == wanted).map(|(cell, _)| cell).collect()
    }

    /// The stones to connect, whether all must or any one.
    pub fn stones(&self) -> Vec<Cell> {
        let is_end = |(_, mark): &(Cell, Mark)| matches!(mark, Mark::End | Mark::Either);
        self.marked().filter(is_end).map(|(cell, _)| cell).collect()
    }

    /// A diagram with coordinates. Each sign must print one column wide, and with [`Mark::sign`]
    /// the diagram can be read back.
    pub fn draw(&self, mut sign: impl FnMut(Cell, Mark) -> String) -> String {
        let cells: Vec<_> = self.marked().collect();
        let (columns, rows) = (self.size.columns(), self.size.rows());
        let margin = (usize::from(self.origin.row) + rows).to_string().len();
        // Unless they start with a, fewer than three letters could be read as a row of stones.
        let first = self.origin.column;
        let least_end = if first == 0 { 0 } else { (first + 3).min(MOST_COLUMNS as u8) };
        let letters = first..(first + columns as u8).max(least_end);
        let names: Vec<_> = letters.map(|column| Cell { row: 0, column }.column_name()).collect();
        let edge = |indent: usize| " ".repeat(margin + indent) + &"=".repeat(2 * columns + 1);
        let mut lines = vec![format!("{:margin$} {}", "", names.join(" "))];
        lines.extend((self.edge == Some(Edge::Top)).then(|| edge(0)));
        for (shift, row) in cells.chunks(columns).enumerate() {
            let signs: Vec<_> = row.iter().map(|&(cell, mark)| sign(cell, mark)).collect();
            let (number, width) = (row[0].0.row + 1, margin + shift);
            lines.push(format!("{number:width$} {}", signs.join(" ")));
        }
        lines.extend((self.edge == Some(Edge::Bottom)).then(|| edge(rows - 1)));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// Every cell by its name, row by row.
    pub(crate) fn marked(&self) -> impl Iterator<Item = (Cell, Mark)> {
        let Cell { row, column } = self.origin;
        let name = move |cell: Cell| Cell { row: cell.row + row, column: cell.column + column };
        self.size.cells().map(name).zip(self.marks.iter().copied())
    }

    /// The stones to connect, by the chain of black stones that each is in. They are named from `a1`.
    pub(crate) fn groups_of_ends(&self) -> Vec<Vec<Cell>> {
        let mark = |cell: Cell| self.marks[self.size.index(cell)];
        let mut is_seen = vec![false; self.size.area()];
        let mut is_new = |&cell: &Cell| {
            matches!(mark(cell), Mark::End | Mark::Either | Mark::Helper)
                && !std::mem::replace(&mut is_seen[self.size.index(cell)], true)
        };
        let mut groups = Vec::new();
        for first in self.size.cells() {
            let mut waiting: Vec<Cell> = [first].into_iter().filter(&mut is_new).collect();
            let mut ends = Vec::new();
            while let Some(cell) = waiting.pop() {
                ends.extend((mark(cell) == Mark::End).then_some(cell));
                waiting.extend(self.size.neighbours(cell).filter(&mut is_new));
            }
            groups.extend((!ends.is_empty()).then_some(ends));
        }
        groups
    }

    /// If the stones to connect in `part`, which has the same shape, are several groups, any will do.
    pub(crate) fn allow_any_of(&mut self, part: &Template) {
        if part.groups_of_ends().len() > 1 {
            let pairs = self.marks.iter_mut().zip(&part.marks);
            pairs.filter(|(_, mark)| **mark == Mark::End).for_each(|(own, _)| *own = Mark::Either);
        }
    }

    pub(crate) fn touches_edge(&self, cell: Cell) -> bool {
        let rows = [0, self.size.rows() - 1];
        self.edge.is_some_and(|edge| usize::from(cell.row - self.origin.row) == rows[edge as usize])
    }
}
