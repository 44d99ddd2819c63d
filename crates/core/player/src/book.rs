//! The opening books: estimates from longer searches than a game has time for.
//!
//! A book is lines of text with three fields between tabs: the moves from the empty board, the mover's
//! chance, and the moves worth playing, each as `CELL:CHANCE:VISITS`. `hexproof-train book` writes it.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use hexproof_board::{Cell, Position, Size, Symmetry};
use hexproof_simd::floats::ln;

const BOOKS: [(usize, &str); 4] = [
    (11, include_str!("../books/11.tsv")),
    (13, include_str!("../books/13.tsv")),
    (14, include_str!("../books/14.tsv")),
    (19, include_str!("../books/19.tsv")),
];

/// A move is fair if its chance is this near to the best one's, and it had this share of its visits.
const FAIR_LOSS: f32 = 0.03;
const FAIR_VISITS: f32 = 0.1;

/// What a book says of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct BookEntry {
    /// The mover's, without the swap rule.
    pub chance: f32,
    /// Best first. A lopsided position has none.
    pub moves: Vec<BookMove>,
}

/// One move of a book.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BookMove {
    /// The move.
    pub cell: Cell,
    /// The mover's after it.
    pub chance: f32,
    /// How often the search tried it.
    pub visits: u32,
}

impl BookEntry {
    /// What the shipped books say of a position, in any of its four forms.
    pub fn of(position: &Position) -> Option<BookEntry> {
        static READ: [OnceLock<HashMap<Position, BookEntry>>; 4] = [const { OnceLock::new() }; 4];
        let size = position.size();
        let at = BOOKS.iter().position(|&(side, _)| Size::new(side, side) == Ok(size))?;
        let read = |line| read_line(size, line).expect("the embedded books are whole");
        let book = READ[at].get_or_init(|| BOOKS[at].1.lines().map(read).collect());
        let symmetry = Symmetry::canonical(position);
        Some(book.get(&symmetry.position(position))?.seen(size, symmetry))
    }

    /// The moves that are about as good as the best.
    pub fn fair_moves(&self) -> impl Iterator<Item = BookMove> {
        let most = self.moves.iter().map(|m| m.visits).max().unwrap_or(0) as f32;
        let searched =
            self.moves.iter().copied().filter(move |m| m.visits as f32 >= FAIR_VISITS * most);
        let best = searched.clone().fold(0.0, |best, m| m.chance.max(best));
        searched.filter(move |m| m.chance >= best - FAIR_LOSS)
    }

    /// A fair move, drawn by the root of its visits.
    pub fn draw(&self, random: &mut fastrand::Rng) -> Option<BookMove> {
        let luck = |m: BookMove| (0.5 * ln(m.visits as f32) + hexproof_mcts::gumbel(random), m);
        self.fair_moves().map(luck).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, drawn)| drawn)
    }

    /// The entry for another form of its position.
    pub fn seen(&self, size: Size, symmetry: Symmetry) -> BookEntry {
        let moved = |&m: &BookMove| BookMove { cell: symmetry.cell(size, m.cell), ..m };
        BookEntry { chance: self.chance, moves: self.moves.iter().map(moved).collect() }
    }
}

/// The last two fields of its line.
impl fmt::Display for BookEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let moves = self.moves.iter().map(|m| format!("{}:{:.3}:{}", m.cell, m.chance, m.visits));
        write!(f, "{:.3}\t{}", self.chance, moves.collect::<Vec<_>>().join(" "))
    }
}

/// A position and its entry, both in the canonical form.
fn read_line(size: Size, line: &str) -> Option<(Position, BookEntry)> {
    let mut fields = line.split('\t');
    let mut position = Position::empty(size);
    for cell in fields.next()?.split(' ') {
        position.play(cell.parse().ok()?).ok()?;
    }
    let read_move = |word: &str| {
        let mut parts = word.split(':');
        let cell = parts.next()?.parse().ok()?;
        position.clone().play(cell).ok()?;
        Some(BookMove {
            cell,
            chance: parts.next()?.parse().ok()?,
            visits: parts.next()?.parse().ok()?,
        })
    };
    let chance = fields.next()?.parse().ok()?;
    let moves = fields.next()?.split_whitespace().map(read_move).collect::<Option<_>>()?;
    let symmetry = Symmetry::canonical(&position);
    Some((symmetry.position(&position), BookEntry { chance, moves }.seen(size, symmetry)))
}
