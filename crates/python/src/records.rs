use hexproof::{Cell, Color};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{InputError, parse, raised};
use crate::worker::{self, Allowance, Source};

pub fn names(cells: Vec<Cell>) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// Stones on a board, and whose turn it is. It never changes.
///
/// The text is a size and moves ("7x7 d4 c3"), SGF, a HexWorld or trmph link, or a diagram.
#[pyclass(module = "hexproof", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub hexproof::Position);

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str) -> PyResult<Position> {
        parse(text).map(Position)
    }

    /// The width of the board.
    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    /// Its height.
    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    /// Whose turn it is.
    #[getter(to_move)]
    fn mover(&self) -> String {
        self.0.to_move().to_string()
    }

    /// Black's stones, row by row.
    #[getter]
    fn black(&self) -> Vec<String> {
        names(self.0.cells(Some(Color::Black)))
    }

    /// White's stones, row by row.
    #[getter]
    fn white(&self) -> Vec<String> {
        names(self.0.cells(Some(Color::White)))
    }

    /// The empty cells, row by row.
    #[getter]
    fn empty(&self) -> Vec<String> {
        names(self.0.cells(None))
    }

    /// The player whose stones already join both of their edges.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.winner().map(|color| color.to_string())
    }

    /// The position after the mover takes an empty cell.
    fn after(&self, cell: &str) -> PyResult<Position> {
        self.0.after(parse(cell)?).map(Position).map_err(raised)
    }

    /// The position with a cell set up, or emptied for None, and the same turn.
    fn with_cell(&self, cell: &str, owner: Option<&str>) -> PyResult<Position> {
        self.0.with_cell(parse(cell)?, owner.map(parse).transpose()?).map(Position).map_err(raised)
    }

    /// The same stones, with the turn given to a player.
    fn with_turn(&self, color: &str) -> PyResult<Position> {
        Ok(Position(self.0.with_turn(parse(color)?)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0.to_moves().trim_end())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Position>(), (hexproof::Record::from(&self.0).to_sgf(),))
    }

    fn _repr_svg_(&self) -> String {
        hexproof::Record::from(&self.0).to_svg()
    }
}

/// A game, with its variations and comments: the first of a text, or one that sets a position up.
#[pyclass(module = "hexproof", frozen)]
pub struct Record(hexproof::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(source: &Bound<PyAny>) -> PyResult<Record> {
        match source.cast::<Position>() {
            Ok(position) => Ok(Record((&position.get().0).into())),
            Err(_) => parse(&source.extract::<String>()?).map(Record),
        }
    }

    /// The main line. A move is a cell, pass, swap-pieces, swap-sides, resign or forfeit.
    #[getter]
    fn moves(&self) -> Vec<(String, String)> {
        self.0.moves().into_iter().map(|(color, action)| (color.to_string(), action)).collect()
    }

    /// The position after so many moves; by default at the end, or at a link's cursor.
    #[pyo3(signature = (moves = None))]
    fn position(&self, moves: Option<i64>) -> PyResult<Position> {
        let Some(moves) = moves else { return Ok(Position(self.0.position())) };
        let position = moves.try_into().ok().and_then(|moves| self.0.position_after(moves));
        position.map(Position).ok_or_else(|| {
            InputError::new_err(format!("moves: {moves} is not from 0 to {}", self.0.moves().len()))
        })
    }

    /// The texts of an SGF property of the game, such as PB, PW or RE.
    fn texts(&self, name: &str) -> Vec<String> {
        self.0.texts(name)
    }

    /// The whole record in SGF.
    fn to_sgf(&self) -> String {
        self.0.to_sgf()
    }

    /// A HexWorld link to the main line.
    fn to_link(&self) -> String {
        self.0.to_link()
    }

    /// A figure of its position, with the stones numbered by their moves.
    fn to_svg(&self) -> String {
        self.0.to_svg()
    }

    fn __repr__(&self) -> String {
        format!("<Record {}>", self.0.to_link())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        // Only a link has a cursor, and it holds nothing that a link cannot.
        let sgf = self.0.to_sgf();
        let keeps_position =
            sgf.parse().is_ok_and(|end: hexproof::Position| end == self.0.position());
        (py.get_type::<Record>(), (if keeps_position { sgf } else { self.0.to_link() },))
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }
}

/// A game, or what is wrong with it.
#[derive(IntoPyObject)]
pub enum Reading {
    Game(Record),
    Fault(String),
}

#[pyfunction]
pub fn read_records(py: Python, source: Source) -> PyResult<Vec<Reading>> {
    worker::run(py, Allowance::default(), |task| {
        let games = hexproof::Record::read_all(task.open(source)?).map_err(raised)?;
        let reading = |game| match game {
            Ok(record) => Reading::Game(Record(record)),
            Err::<_, hexproof::Error>(error) => Reading::Fault(error.to_string()),
        };
        Ok(games.into_iter().map(reading).collect())
    })
}
