//! A long text, read a few megabytes at a time and cut between games.

use std::io::{self, ErrorKind, Read};

use hexproof_board::Size;
use hexproof_records::{Hints, ReadError, Record, decode, games, last_game_start};

const PIECE: usize = 4 << 20;
/// The most bytes that may pass without a place to cut.
const LONGEST_PIECE: usize = 32 << 20;

/// Some whole games, and how many lines and columns of their file come before them.
pub(crate) struct Piece {
    text: String,
    lines: usize,
    columns: usize,
}

impl Piece {
    pub fn is_first(&self) -> bool {
        (self.lines, self.columns) == (0, 0)
    }

    /// Its games, with each fault placed in the whole file.
    pub fn games<'a>(
        &'a self,
        hints: &'a Hints,
    ) -> impl Iterator<Item = Result<Record, ReadError>> {
        let parts: Box<dyn Iterator<Item = &str>> = match self.has_a_game_on_each_line(hints) {
            true => Box::new(self.text.lines()),
            false => Box::new([self.text.as_str()].into_iter()),
        };
        let parts = parts.enumerate().filter(|(_, part)| {
            !is_blank(part) || self.is_first() && part.len() == self.text.len()
        });
        parts.flat_map(move |(lines, part)| {
            games(part, hints).map(move |game| {
                game.map_err(|ReadError { line, column, fault }| ReadError {
                    line: line + lines + self.lines,
                    column: if line + lines == 1 { column + self.columns } else { column },
                    fault,
                })
            })
        })
    }

    /// Lines such as `7x7 d4 c3`, which are no record when they are read together.
    fn has_a_game_on_each_line(&self, hints: &Hints) -> bool {
        let lines: Vec<&str> = self.text.lines().filter(|line| !is_blank(line)).take(100).collect();
        let size = |line: &str| {
            line.trim_start_matches('"')
                .split([' ', '\t', ',', ';', '"'])
                .next()?
                .parse::<Size>()
                .ok()
        };
        // Numbered moves, and the rows of a diagram, count from 1.
        let is_numbered =
            lines.iter().filter_map(|line| size(line)).take(2).map(Size::area).eq([1, 4]);
        let is_a_game =
            |line: &&&str| size(line).is_some() && games(line, hints).all(|game| game.is_ok());
        lines.len() > 1
            && !is_numbered
            && 2 * lines.iter().filter(is_a_game).count() >= lines.len()
            && games(&self.text, hints).all(|game| game.is_err())
    }
}

/// Whether a text is empty, or only comments.
fn is_blank(text: &str) -> bool {
    text.lines().all(|line| line.trim().is_empty() || line.starts_with("# "))
}

pub(crate) struct Pieces<R> {
    /// Taken when it has ended.
    source: Option<R>,
    bytes: Vec<u8>,
    lines: usize,
    columns: usize,
    failure: Option<io::Error>,
}

impl<R: Read> Pieces<R> {
    pub fn of(source: R) -> Self {
        Pieces { source: Some(source), bytes: Vec::new(), lines: 0, columns: 0, failure: None }
    }

    /// Or no text at all. Neither is cut.
    fn is_utf16(&self) -> bool {
        self.bytes.iter().take(64).any(|&byte| byte == 0)
    }

    /// After the last game that is known to be whole.
    fn place_to_cut(&self) -> Option<usize> {
        if self.is_utf16() {
            return None;
        }
        let after_a_line = || {
            let is_sgf = self.bytes.windows(2).any(|pair| pair == b"(;");
            let end = self.bytes.iter().rposition(|&byte| byte == b'\n');
            end.filter(|_| !is_sgf).map(|end| end + 1)
        };
        last_game_start(&self.bytes).or_else(after_a_line).filter(|&cut| cut > 0)
    }

    fn cut(&mut self, length: usize) -> Piece {
        let text = decode(&self.bytes[..length]);
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let piece = Piece { text, lines: self.lines, columns: self.columns };
        self.bytes.drain(..length);
        let last_line = piece.text.rsplit('\n').next().unwrap_or_default().chars().count();
        let lines = piece.text.bytes().filter(|&byte| byte == b'\n').count();
        self.lines += lines;
        self.columns = if lines == 0 { self.columns + last_line } else { last_line };
        piece
    }
}

impl<R: Read> Iterator for Pieces<R> {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<io::Result<Piece>> {
        while let Some(mut source) = self.source.take() {
            match source.by_ref().take(PIECE as u64).read_to_end(&mut self.bytes) {
                Ok(..PIECE) => return Some(Ok(self.cut(self.bytes.len()))),
                Ok(_) => match self.place_to_cut() {
                    Some(cut) => {
                        self.source = Some(source);
                        return Some(Ok(self.cut(cut)));
                    }
                    None if self.bytes.len() < LONGEST_PIECE => self.source = Some(source),
                    None => {
                        let limit = format!("the limit of {} MiB", LONGEST_PIECE >> 20);
                        let cause = match self.is_utf16() {
                            true => format!("this is past {limit} for UTF-16; save it as UTF-8"),
                            false => format!("no game ends within {limit}"),
                        };
                        self.failure = Some(io::Error::other(cause));
                    }
                },
                Err(error) => {
                    // What came before an early end is sound. After any other fault it may not be.
                    let is_sound = error.kind() == ErrorKind::UnexpectedEof;
                    self.failure = Some(error);
                    if let Some(cut) = self.place_to_cut().filter(|_| is_sound) {
                        return Some(Ok(self.cut(cut)));
                    }
                }
            }
        }
        self.failure.take().map(Err)
    }
}
