//! The book of verdicts: the first moves of the proofs of the openings that have been certified.
//!
//! The file is gzip. Each opening is a byte each for its columns, its rows, its cell and White's winning
//! reply, and then its [replies](Opening::replies). `hexproof-train verdicts` writes it.

use std::io::{self, Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use hexproof_board::{Cell, Color, Position, Size, Symmetry};
use hexproof_solver::Report;

static SHIPPED: LazyLock<Vec<Opening>> = LazyLock::new(|| {
    Opening::read_all(include_bytes!("../books/verdicts.gz")).expect("the embedded book is whole")
});

/// An opening, White's reply, and two moves of the loser's with theirs.
const MOST_STONES: usize = 6;

/// How one opening is won, or what is proved towards that, by the indices of its board's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The board.
    pub size: Size,
    /// Black's first stone.
    pub stone: u8,
    /// White's winning reply, unless Black wins.
    pub refutation: Option<u8>,
    /// For each next move of the loser's, a row: the winner's reply, and then the reply to each move
    /// after that. A move that is still [open](Self::open_moves) has no replies.
    pub replies: Vec<u8>,
}

/// What the book says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Who wins.
    pub winner: Color,
    /// A winning move, if that is the mover.
    pub reply: Option<Cell>,
}

impl Opening {
    /// Stands for a reply to a move that cannot be made, so a board must have fewer cells.
    pub const NONE: u8 = u8::MAX;

    /// Reads a book.
    pub fn read_all(file: &[u8]) -> io::Result<Vec<Opening>> {
        let (mut bytes, mut openings) = (Vec::new(), Vec::new());
        GzDecoder::new(file).read_to_end(&mut bytes)?;
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let mut head = [0; 4];
            rest.read_exact(&mut head)?;
            let [columns, rows, stone, refutation] = head;
            let size = Size::new(columns.into(), rows.into()).map_err(io::Error::other)?;
            let mut replies = vec![0; size.area() * (size.area() + 1)];
            rest.read_exact(&mut replies)?;
            let refutation = (refutation != Opening::NONE).then_some(refutation);
            openings.push(Opening { size, stone, refutation, replies });
        }
        Ok(openings)
    }

    /// Writes a book.
    pub fn write_all(openings: &[Opening]) -> io::Result<Vec<u8>> {
        let mut file = GzEncoder::new(Vec::new(), Compression::best());
        for Opening { size, stone, refutation, replies } in openings {
            let (columns, rows) = (size.columns() as u8, size.rows() as u8);
            file.write_all(&[columns, rows, *stone, refutation.unwrap_or(Opening::NONE)])?;
            file.write_all(replies)?;
        }
        file.finish()
    }

    /// The loser's next moves that no proof has answered yet.
    pub fn open_moves(&self) -> impl Iterator<Item = Cell> {
        let rows = (0..).zip(self.replies.chunks(self.size.area() + 1));
        rows.filter(|&(cell, _)| cell != self.stone && Some(cell) != self.refutation)
            .filter(|(_, row)| row[0] == Opening::NONE)
            .map(|(cell, _)| self.size.cell(cell.into()))
    }

    /// Whether no move is open. Until then the winner and the refutation are guesses.
    pub fn is_whole(&self) -> bool {
        self.open_moves().next().is_none()
    }

    /// The verdict on a position, if the winner has come to it by this opening's replies. Only a whole
    /// opening gives any: told that its best moves lose, a player would choose among the worst.
    pub fn follow(&self, position: &Position) -> Option<Verdict> {
        let size = Some(self.size).filter(|&size| size == position.size())?;
        position.owner(size.cell(self.stone.into())).filter(|&owner| owner == Color::Black)?;
        if !self.is_whole() {
            return None;
        }
        let winner = if self.refutation.is_some() { Color::White } else { Color::Black };
        let [own, theirs] = [winner, !winner].map(|color| {
            let cells = position.cells_of(Some(color)).map(|cell| size.index(cell));
            cells.filter(|&cell| cell != usize::from(self.stone)).collect::<Vec<_>>()
        });
        let row = |cell: usize| &self.replies[cell * (size.area() + 1)..];
        let lines = match theirs[..] {
            [] => vec![vec![]],
            [first] => vec![vec![row(first)[0]]],
            [a, b] => [(a, b), (b, a)].map(|(a, b)| vec![row(a)[0], row(a)[1 + b]]).into(),
            _ => return None,
        };
        lines.into_iter().find_map(|line| {
            let mut replies: Vec<usize> =
                self.refutation.into_iter().chain(line).map(usize::from).collect();
            if replies.contains(&Opening::NONE.into()) {
                return None;
            }
            let reply =
                if position.to_move() == winner { Some(size.cell(replies.pop()?)) } else { None };
            replies.sort_unstable();
            (replies == own).then_some(Verdict { winner, reply })
        })
    }
}

impl Verdict {
    /// What the shipped book says of a position, in any of its four forms.
    pub fn of(position: &Position) -> Option<Verdict> {
        if !is_early(position, MOST_STONES) {
            return None;
        }
        Symmetry::all_from(position).into_iter().find_map(|symmetry| {
            let form = symmetry.position(position);
            let Verdict { winner, reply } =
                SHIPPED.iter().find_map(|opening| opening.follow(&form))?;
            let reply = reply.map(|cell| symmetry.cell(form.size(), cell));
            Some(Verdict { winner: symmetry.color(winner), reply })
        })
    }
}

/// Whether the book could have a position with at most so many stones.
fn is_early(position: &Position, most: usize) -> bool {
    let size = position.size();
    size.area() < Opening::NONE.into()
        && size.area() - position.cells_of(None).count() <= most
        && SHIPPED.iter().any(|opening| opening.size == size || opening.size == size.mirrored())
}

/// All that the book says of a position and of its moves, unless that is nothing.
pub(crate) fn report(position: &Position) -> Option<Report> {
    let (mover, own) = (position.to_move(), Verdict::of(position));
    if own.is_none() && !is_early(position, MOST_STONES - 1) {
        return None;
    }
    let mut report = Report::default();
    for cell in position.cells_of(None) {
        let known = own.filter(|own| own.reply.is_none_or(|reply| reply == cell));
        match known.or_else(|| {
            let mut next = position.clone();
            next.play(cell).ok().and_then(|_| Verdict::of(&next))
        }) {
            Some(verdict) if verdict.winner == mover => report.winning_moves.push(cell),
            Some(_) => report.losing_moves.push(cell),
            None => {}
        }
    }
    let settled = report.winning_moves.len() + report.losing_moves.len();
    // Of several winning first moves, the one in the middle of the list is the most central.
    report.best_move = own
        .and_then(|own| own.reply)
        .or(report.winning_moves.get(report.winning_moves.len() / 2).copied());
    report.is_complete = settled == position.cells_of(None).count();
    report.winner = report.best_move.map(|_| mover).or(report.is_complete.then_some(!mover));
    (settled > 0).then_some(report)
}

/// Whether the book says who wins a position.
pub fn is_in_book(position: &Position) -> bool {
    report(position).is_some_and(|report| report.winner.is_some())
}

/// A search's report, with what the book knows besides.
pub(crate) fn with_book(mut found: Report, book: Option<&Report>) -> Report {
    if let Some(book) = book {
        for (moves, more) in [
            (&mut found.winning_moves, &book.winning_moves),
            (&mut found.losing_moves, &book.losing_moves),
        ] {
            moves.extend(more);
            moves.sort_unstable();
            moves.dedup();
        }
        (found.winner, found.best_move) =
            (found.winner.or(book.winner), found.best_move.or(book.best_move));
    }
    found
}
