//! Finding the rows of a board among the lines of a text.

use crate::error::offset_in;

/// What a cell may be drawn as, in lower case. `*`, `b` and `x` mean different things in different company.
const SIGNS: &str = ".·•+-_*bwrxovh@#●○◯⚫⚪";

pub(super) const EMPTY_SIGNS: &str = ".·•+-_";

/// Frames and quoting that carry no meaning.
const DECORATION: &str = "\\/|:()[]>`\u{fe0f}";

pub(super) struct Row {
    pub offset: usize,
    /// Its place among the lines.
    pub number: usize,
    pub label: Option<usize>,
    /// How far from the margin its first cell is.
    pub indent: usize,
    pub signs: Vec<char>,
    /// The offset of a character that is no sign. Such a row is kept, since leaving it out would
    /// give another board without a word.
    pub stray: Option<usize>,
}

/// The rows of a board, and the lines that are next to them.
#[derive(Default)]
pub(super) struct Block<'a> {
    pub rows: Vec<Row>,
    pub above: &'a str,
    pub below: &'a str,
}

/// The first block of rows in a text.
pub(super) fn find(text: &str) -> Option<Block<'_>> {
    let lines = || text.lines().flat_map(|line| line.split('\r'));
    // Where empty cells are dashes, a line of dashes is a row and no ruler.
    let is_used = |dash: char| {
        let has_both =
            |row: Row| row.signs.contains(&dash) && row.signs.iter().any(char::is_ascii_alphabetic);
        lines().filter(|line| line.contains(dash)).filter_map(|line| parse(line, 0)).any(has_both)
    };
    let rulers: String = ['-', '_'].into_iter().filter(|&dash| !is_used(dash)).collect();
    let mut block = Block::default();
    for (number, line) in lines().enumerate().filter(|(_, line)| !is_frame(line, &rulers)) {
        match parse(line, offset_in(text, line)) {
            Some(row) if block.rows.len() < 200 => block.rows.push(Row { number, ..row }),
            _ if is_board(&block.rows, block.above) => return Some(Block { below: line, ..block }),
            _ => block = Block { above: line, ..Block::default() },
        }
    }
    is_board(&block.rows, block.above).then_some(block)
}

/// Whether a line that is no row starts as one of this width would.
pub(super) fn starts_like_a_row(line: &str, width: usize) -> bool {
    let words = line
        .split(|c: char| c.is_whitespace() || DECORATION.contains(c))
        .filter(|word| !word.is_empty());
    let words: Vec<&str> =
        words.skip_while(|word| word.parse::<u8>().is_ok()).take(width).collect();
    let signs =
        |word: &str| word.chars().filter(|c| SIGNS.contains(c.to_ascii_lowercase())).count();
    let is_spaced = words.len() == width
        && words.iter().all(|word| word.chars().count() == 1)
        && 2 * signs(&words.concat()) >= width;
    let is_packed = words.first().is_some_and(|word| {
        word.chars().count() == width && signs(word) == width && word.contains(['.', '·'])
    });
    width > 1 && (is_spaced || is_packed) && column_names(line).is_none()
}

/// One row alone could be many things, so it needs its coordinates.
fn is_board(rows: &[Row], above: &str) -> bool {
    match rows {
        [] => false,
        [row] => row.label == Some(1) && column_names(above).is_some(),
        _ => rows.iter().any(|row| row.signs.len() > 1) || column_names(above).is_some(),
    }
}

/// The words of a line that names the columns from `a` on.
pub(super) fn column_names(line: &str) -> Option<Vec<&str>> {
    let names: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || DECORATION.contains(c))
        .filter(|w| !w.is_empty())
        .take(200)
        .collect();
    let is_name =
        |name: &&str| name.len() <= 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    (names.first()?.eq_ignore_ascii_case("a") && names.iter().all(is_name)).then_some(names)
}

/// A blank line, or one that only rules off the board.
fn is_frame(line: &str, rulers: &str) -> bool {
    let is_ruled = line.contains('=')
        || line.contains("+--")
        || rulers.chars().any(|dash| line.contains(&format!("{dash}{dash}")));
    line.chars()
        .all(|c| c.is_whitespace() || DECORATION.contains(c) || is_ruled && "-_=+".contains(c))
}

fn parse(line: &str, offset: usize) -> Option<Row> {
    let is_blank = |c: char| c.is_whitespace() || DECORATION.contains(c);
    let start = line.trim_start_matches(is_blank);
    let cells = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let label = start[..start.len() - cells.len()].parse().ok();
    let cells = cells.trim_start_matches(is_blank);
    let before = &line[..line.len() - cells.len()];
    let cells = cells.trim_end_matches(is_blank).trim_end_matches(|c: char| c.is_ascii_digit());
    let drawn = || cells.char_indices().filter(|&(_, c)| !is_blank(c)).take(200);
    let signs: Vec<char> = drawn().map(|(_, c)| c.to_ascii_lowercase()).collect();
    let strays: Vec<usize> = drawn()
        .filter(|(_, c)| !SIGNS.contains(c.to_ascii_lowercase()))
        .map(|(at, _)| at)
        .collect();
    let is_spaced = cells.split(is_blank).all(|word| word.chars().count() <= 1);
    let has_empty_cells = signs.iter().any(|&sign| EMPTY_SIGNS.contains(sign));
    let is_row = strays.is_empty()
        || is_spaced && has_empty_cells
        || 2 * strays.len() < signs.len() && !cells.contains(' ') && has_empty_cells;
    // A cell's name, such as b2, is a move and not a row.
    let names_a_cell = line
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
    let indent = before.chars().map(|c| if c == '\t' { 8 } else { 1 }).sum();
    let stray = strays.first().map(|at| offset + before.len() + at);
    (is_row && !signs.is_empty() && !names_a_cell).then_some(Row {
        offset,
        number: 0,
        label,
        indent,
        signs,
        stray,
    })
}
