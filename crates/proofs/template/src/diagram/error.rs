//! What can be wrong with a diagram.

pub(super) const LONGEST_TEXT: usize = 64 << 10;
/// With the edge, they fill a set of nodes.
pub(super) const MOST_CELLS: usize = crate::graph::MOST_NODES - 1;
/// One for each letter.
pub(crate) const MOST_COLUMNS: usize = 26;
/// A proof's board has a spare row above and below.
pub(crate) const MOST_ROWS: usize = hexproof_solver::LONGEST_SIDE - 2;

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Fault {
    #[error("no diagram: expected rows of cells, with . for an empty one and B for a stone")]
    NoCells,
    #[error(
        "unknown sign {0:?}: use . (empty), B (stone), + (helper), W (opponent) or - (outside), \
         and start a comment with #"
    )]
    UnknownSign(char),
    #[error(
        "unknown sign {0:?}: HexProver's diagrams have A, V, O, X, . and -, and comments start with ;"
    )]
    NotHexProvers(char),
    #[error("both {0:?} and {1:?} stand for stones to connect: use one; the opponent's are W")]
    MixedSigns(char, char),
    #[error("# starts a comment, but this looks like a cell: use B, W or -, or comment with //")]
    HashAsCell,
    #[error("a tab has no fixed width: line the cells up with spaces")]
    Tab,
    #[error("two cells with no space between them")]
    Crowded,
    #[error("out of line: space the cells evenly, and shift each row by half a cell")]
    OutOfLine,
    #[error("a blank line splits the rows, and the parts are not whole diagrams")]
    Gap,
    #[error("this could be an edge or a row outside the region: write ===== or delete it")]
    DashesOrEdge,
    #[error("a second edge line: a template has at most one")]
    SecondEdge,
    #[error("a row after the edge line or the column letters that closed the diagram")]
    RowAfterEnd,
    #[error("row numbers must count up by one, from 1 to at most 99")]
    RowNumber,
    #[error("this cell is not in a column from a to z: each row lies half a cell further right")]
    OffLetters,
    #[error("no stone to connect: mark one with B")]
    NoStone,
    #[error("nothing to connect this group to: add another, or an edge line (=====)")]
    NothingToConnect,
    #[error(
        "where either of several stones will do, they need just one thing to reach: the edge, or one other group"
    )]
    EitherStone,
    #[error("a template has edges=\"bottom\", \"top\" or \"none\"")]
    OtherEdges,
    #[error(
        "the shading, number or sign on {0} could change the template; remove it, or hide the cell"
    )]
    UnclearMark(hexproof_board::Cell),
    #[error("{0}")]
    Markup(hexproof_records::Fault),
    #[error("the text holds {0} templates; give one")]
    Several(usize),
    #[error("longer than the limit of {} KiB", LONGEST_TEXT >> 10)]
    TooLong,
    #[error("beyond the limit of {MOST_COLUMNS} columns and {MOST_ROWS} rows")]
    TooLarge,
    #[error("beyond the limit of {MOST_CELLS} empty cells and black stones")]
    TooManyCells,
}

/// A fault, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The cause.
    pub fault: Fault,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Place = Place { line: 1, column: 1 };

    pub fn fault(self, fault: Fault) -> ReadError {
        ReadError { line: self.line, column: self.column, fault }
    }
}
