//! What one line of a diagram holds.

use super::error::{Fault, Place, ReadError};
use crate::Mark;

pub(super) enum Line {
    Blank,
    Comment,
    Edge(Place),
    Letters(Letters),
    Row(Row),
}

/// The first of a line of column letters.
pub(super) struct Letters {
    pub place: Place,
    pub column: u8,
}

pub(super) struct Row {
    pub place: Place,
    pub number: Option<u8>,
    /// How many tabs indent it.
    pub tabs: usize,
    pub signs: Vec<Sign>,
}

pub(super) struct Sign {
    pub place: Place,
    pub written: char,
    pub mark: Mark,
}

pub(super) fn mark_of(sign: char) -> Option<Mark> {
    match sign.to_ascii_uppercase() {
        '.' | '·' => Some(Mark::Empty),
        'B' | 'X' | 'R' | '*' | '@' | '●' => Some(Mark::End),
        '^' | '↑' => Some(Mark::Either),
        '+' => Some(Mark::Helper),
        'W' | 'O' | '○' => Some(Mark::Opponent),
        '-' | '–' | '—' => Some(Mark::Outside),
        _ => None,
    }
}

/// Boards are often drawn with sides.
fn is_blank(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, '\\' | '/' | '|')
}

pub(super) fn read(line: usize, text: &str) -> Result<Line, ReadError> {
    let content = without_comment(line, text)?.trim_end();
    let placed = content.chars().zip(1..).map(|(sign, column)| (sign, Place { line, column }));
    let signs: Vec<_> = placed.clone().filter(|&(sign, _)| !is_blank(sign)).collect();
    let Some(&(_, place)) = signs.first() else {
        return Ok(if text.trim().is_empty() { Line::Blank } else { Line::Comment });
    };
    if is_edge(&signs) {
        return Ok(Line::Edge(place));
    }
    let tabs = content.chars().take_while(|&sign| sign == '\t').count();
    if let Some((_, place)) = placed.skip(tabs).find(|&(sign, _)| sign == '\t') {
        return Err(place.fault(Fault::Tab));
    }
    if let Some(column) = first_letter(&signs) {
        return Ok(Line::Letters(Letters { place, column }));
    }
    let (number, cells) = split_number(&signs)?;
    let sign = |&(written, place): &(char, Place)| match mark_of(written) {
        Some(mark) => Ok(Sign { place, written, mark }),
        None => Err(place.fault(Fault::UnknownSign(written))),
    };
    let signs = cells.iter().map(sign).collect::<Result<Vec<_>, _>>()?;
    match signs.windows(2).find(|pair| pair[0].place.column + 1 == pair[1].place.column) {
        Some(pair) => Err(pair[1].place.fault(Fault::Crowded)),
        None => Ok(Line::Row(Row { place, number, tabs, signs })),
    }
}

fn without_comment(line: usize, text: &str) -> Result<&str, ReadError> {
    let start = ["#", "//", ";", "```"].iter().filter_map(|opener| text.find(opener)).min();
    let (content, comment) = text.split_at(start.unwrap_or(text.len()));
    let is_cell = |word: &str| {
        word == "#" || (word.chars().count() == 1 && word.chars().all(|c| mark_of(c).is_some()))
    };
    if comment.starts_with('#') && text.trim() != "#" && comment.split_whitespace().all(is_cell) {
        return Err(Place { line, column: content.chars().count() + 1 }.fault(Fault::HashAsCell));
    }
    Ok(content)
}

/// Dashes with spaces between them may be meant as cells.
fn is_edge(signs: &[(char, Place)]) -> bool {
    let is_rule = |sign| matches!(sign, '=' | '─' | '━' | '═');
    let is_dash = |sign| matches!(sign, '_' | '~') || mark_of(sign) == Some(Mark::Outside);
    let is_solid = signs.windows(2).any(|pair| pair[0].1.column + 1 == pair[1].1.column);
    signs.iter().all(|&(sign, _)| is_rule(sign) || (is_solid && is_dash(sign)))
}

/// The first column's number, if the signs are letters in order and not a row of stones.
fn first_letter(signs: &[(char, Place)]) -> Option<u8> {
    let letter = |&(sign, _): &(char, Place)| {
        sign.is_ascii_alphabetic().then(|| sign.to_ascii_lowercase() as u8 - b'a')
    };
    let letters: Vec<u8> = signs.iter().map(letter).collect::<Option<_>>()?;
    let is_in_order = letters.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let is_spaced = signs.windows(2).all(|pair| pair[0].1.column + 1 < pair[1].1.column);
    let is_no_row = match signs {
        [(first, _), (second, _)] => mark_of(*first).or(mark_of(*second)).is_none(),
        _ => signs.len() > 2,
    };
    (is_in_order && is_spaced && ([0, 25].contains(&letters[0]) || is_no_row)).then(|| letters[0])
}

type Signs<'a> = &'a [(char, Place)];

/// Takes the row's number off its start, its end or both.
fn split_number(signs: Signs<'_>) -> Result<(Option<u8>, Signs<'_>), ReadError> {
    let is_digit = |(sign, _): &&(char, Place)| sign.is_ascii_digit();
    let (before, rest) = signs.split_at(signs.iter().take_while(is_digit).count());
    let (cells, after) = rest.split_at(rest.len() - rest.iter().rev().take_while(is_digit).count());
    let mut number = None;
    for digits in [before, after].into_iter().filter(|digits| !digits.is_empty()) {
        let read = digits.iter().map(|&(digit, _)| digit).collect::<String>().parse().ok();
        if !matches!(read, Some(1..=99)) || number.is_some_and(|first| Some(first) != read) {
            return Err(digits[0].1.fault(Fault::RowNumber));
        }
        number = read;
    }
    Ok((number, cells))
}
