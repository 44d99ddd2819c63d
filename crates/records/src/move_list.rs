//! A size, then moves, as people type them: `7x7 d4 c3`, `7 d4c3`, `Size 7: 1. B d4, 2. W c3`.

use hexproof_board::{Cell, CellError, Color, Position, Size, SizeError};

use crate::error::{Located, excerpt, offset_in};
use crate::record::MOST_ITEMS;
use crate::{Fault, Hint, Hints, Move, Record, prose};

/// Words that may stand before the size.
const SIZE_LABELS: [&str; 4] = ["size", "board", "boardsize", "hex"];

pub(crate) fn read(text: &str, hints: &Hints) -> Result<Record, Located> {
    if text.starts_with("HEXPROOF") {
        return Err((0, Fault::Other("this is a proof file; verify shows its position")));
    }
    let mut lines: Vec<&str> = text
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .take(MOST_ITEMS)
        .collect();
    if lines.len() == MOST_ITEMS {
        return Err((0, Fault::TooLarge));
    }
    let title_count =
        lines.iter().take_while(|line| is_title(line)).count().min(lines.len().saturating_sub(1));
    let titles: Vec<&str> = lines.drain(..title_count).collect();
    let closing_count =
        lines.iter().skip(1).rev().take_while(|line| is_closing_remark(line)).count();
    let closing = lines.split_off(lines.len() - closing_count);
    let body = lines.iter().filter(|line| !is_header(line)).map(|line| without_comment(line));
    let mut words =
        body.flat_map(words).skip_while(|word| is_one_of(word, &SIZE_LABELS)).peekable();
    let first = *words.peek().ok_or((0, Fault::Empty))?;
    if is_one_of(first, &["http", "https"]) {
        let cause =
            "only HexWorld and trmph links hold their game; from other sites, download the SGF";
        return Err((offset_in(text, first), Fault::Other(cause)));
    }

    // A 1x1 board has room for one move, so a 1 before more of them numbers the first.
    let is_numbered = first == "1"
        && words.clone().nth(1).is_some()
        && (hints.size.is_some() || words.clone().nth(2) == Some("2"));
    let size = if is_numbered || starts_with_a_move(first) {
        let doubt =
            Fault::Ambiguous("the moves come with no board size, as in 7x7 d4 c3", Hint::Size);
        let in_title = || size_in_title(titles.iter().copied().flat_map(self::words));
        hints.size.or_else(in_title).ok_or((offset_in(text, first), doubt))?
    } else {
        words.next();
        let rows = words.next_if(|word| is_one_of(word, &["x", "×"])).and_then(|_| words.next());
        let written = rows.map_or(first.to_owned(), |rows| format!("{first}x{rows}"));
        written
            .parse()
            .map_err(|cause| (offset_in(text, first), Fault::Size(excerpt(&written), cause)))?
    };
    let mut record =
        play(size, words, hints).map_err(|(word, fault)| (offset_in(text, word), fault))?;

    let stated = |line: &str| prose::stated_turn(&prose::words(line), |word| word.parse().ok());
    let differs =
        |line: &&&str| stated(line).is_some_and(|turn| turn != record.last_position().to_move());
    if let Some(line) = titles.iter().chain(&closing).find(differs) {
        let doubt = Fault::Ambiguous("the moves leave the turn to the other player", Hint::ToMove);
        record.set_to_move(hints.to_move.ok_or((offset_in(text, line), doubt))?);
    }
    Ok(record)
}

/// A fault comes with the word that it is in.
fn play<'a>(
    size: Size,
    words: impl Iterator<Item = &'a str>,
    hints: &Hints,
) -> Result<Record, (&'a str, Fault)> {
    let (mut record, mut named, mut names_colours) = (Record::new(size), None, false);
    for word in words
        .filter(|word| !is_one_of(word, &["moves"]))
        .map(without_number)
        .flat_map(split_after_digits)
    {
        let count = record.move_count();
        if word
            .parse()
            .is_ok_and(|number: usize| number == count + 1 || 2 * number.min(count) == count + 2)
        {
            continue;
        }
        if let (Ok(color), None) = (word.parse::<Color>(), named) {
            (named, names_colours) = (Some((color, word)), true);
            continue;
        }
        let doubt = Fault::Ambiguous("this could be swap-pieces or swap-sides", Hint::Swap);
        let action = match word {
            _ if is_one_of(word, &["swap", "swaps"]) => hints.swap.map(Move::from).ok_or(doubt),
            _ if is_one_of(word, &["passes"]) => Ok(Move::Pass),
            _ if is_one_of(word, &["resigns"]) => Ok(Move::Resign),
            _ => word.parse(),
        };
        let action = action.map_err(|fault| (word, fault))?;
        if names_colours && named.is_none() && matches!(action, Move::Stone(_)) {
            return Err((
                word,
                Fault::Other(
                    "this stone could be either player's; name the colour of every move, or of none",
                ),
            ));
        }
        let mover = named.take().map_or(record.last_position().to_move(), |(color, _)| color);
        record.push(mover, action).map_err(|fault| (word, fault))?;
    }
    match named {
        Some((_, word)) => Err((word, Fault::Cell(excerpt(word), CellError::Malformed))),
        None => Ok(record),
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = line.split(|c: char| c.is_whitespace() || ",;:\"'!?".contains(c));
    // A full stop ends a sentence, unless it ends a move's number.
    let without_stop = |word| match without_number(word) {
        "" => word,
        _ => word.trim_end_matches('.'),
    };
    parts.map(without_stop).filter(|word| !word.is_empty())
}

fn is_one_of(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
}

fn without_comment(line: &str) -> &str {
    let is_all_comment = line.starts_with('#') || line.starts_with("//");
    if is_all_comment { "" } else { line.split_once(" #").map_or(line, |(before, _)| before) }
}

fn is_prose(word: &str) -> bool {
    let is_keyword = word.parse::<Move>().is_ok()
        || word.parse::<Color>().is_ok()
        || is_one_of(word, &SIZE_LABELS)
        || is_one_of(word, &["swap", "moves", "resigns"]);
    word.chars().filter(|c| c.is_alphabetic()).count() >= 3
        && !word.contains(|c: char| c.is_ascii_digit())
        && !is_keyword
}

fn is_cell(word: &str) -> bool {
    split_after_digits(without_number(word)).next().is_some_and(|word| word.parse::<Cell>().is_ok())
}

/// A title is mostly prose, and does not run into the moves. A mistyped line of moves is not, and
/// must not be skipped as one.
fn is_title(line: &str) -> bool {
    let count = |test: fn(&str) -> bool| words(line).filter(|word| test(word)).count();
    let is_a_rule = !without_comment(line).contains(char::is_alphanumeric);
    is_a_rule || count(is_prose) > 2 * count(is_cell) && !words(line).last().is_some_and(is_cell)
}

/// A line such as `Black: Alice`.
fn is_header(line: &str) -> bool {
    let is_a_name = |value: &str| words(value).any(is_prose) && !words(value).any(is_cell);
    line.split_once(": ")
        .is_some_and(|(key, value)| key.chars().all(char::is_alphabetic) && is_a_name(value))
        && !tells_a_move(line)
}

/// A line such as `White swaps`, which reads like a remark and changes the position.
fn tells_a_move(line: &str) -> bool {
    const VERBS: [&str; 8] =
        ["pass", "passes", "passed", "swap", "swaps", "swapped", "swap-pieces", "swap-sides"];
    let mut words = words(line);
    words.next().is_some_and(|word| word.parse::<Color>().is_ok())
        && words.next().is_some_and(|word| is_one_of(word, &VERBS))
}

/// A line such as `Black wins` or `White to move`.
fn is_closing_remark(line: &str) -> bool {
    words(line).any(|word| word.parse::<Color>().is_ok())
        && words(line).any(is_prose)
        && !words(line).any(is_cell)
        && !tells_a_move(line)
}

fn starts_with_a_move(word: &str) -> bool {
    let first = split_after_digits(without_number(word)).next();
    word.parse::<Size>() == Err(SizeError::Malformed)
        && first.is_none_or(|w| w.parse::<Move>().is_ok() || w.parse::<Color>().is_ok())
}

/// A bare number in a title could be anything, so it counts only after the word "size".
fn size_in_title<'a>(words: impl Iterator<Item = &'a str>) -> Option<Size> {
    let mut last = "";
    words.map(|word| word.trim_matches(['(', ')', '[', ']'])).find_map(|word| {
        let is_size = is_one_of(std::mem::replace(&mut last, word), &["size"])
            || word.contains(['x', 'X', '×']);
        word.parse().ok().filter(|_| is_size)
    })
}

/// Drops a move number such as `12.` or `12...` from the front of a word.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < word.len() && rest.starts_with(['.', ')']);
    if is_numbered { rest.trim_start_matches(['.', ')']) } else { word }
}

/// Parts moves that were written without spaces, or with hyphens.
fn split_after_digits(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let ends_move = |pair: &[u8]| {
            pair[0].is_ascii_digit() && (pair[1].is_ascii_alphabetic() || pair[1] == b'-')
        };
        let length = word.as_bytes().windows(2).position(ends_move).map_or(word.len(), |at| at + 1);
        let (first, rest) = word.split_at(length);
        word = rest.strip_prefix('-').unwrap_or(rest);
        (!first.is_empty()).then_some(first)
    })
}

/// Moves that lead to the position, with passes where the stones do not alternate.
pub(crate) fn alternating(position: &Position) -> impl Iterator<Item = Move> {
    let mut stones = Color::BOTH.map(|color| position.cells_of(Some(color)).peekable());
    let mut mover = Color::Black;
    std::iter::from_fn(move || {
        let goes_on =
            stones.iter_mut().any(|cells| cells.peek().is_some()) || mover != position.to_move();
        let action = stones[mover].next().map_or(Move::Pass, Move::Stone);
        mover = if goes_on { !mover } else { mover };
        goes_on.then_some(action)
    })
}

/// A move list that leads to the position.
pub fn write_move_list(position: &Position) -> String {
    alternating(position)
        .fold(position.size().to_string(), |text, action| text + &format!(" {action}"))
}
