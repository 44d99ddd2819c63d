//! SGF, as HexGui, benzene, PlayHex, HexWorld and Little Golem write it.

mod meaning;
mod syntax;
mod write;

pub use write::write_sgf;

use crate::error::Located;
use crate::{Dialect, Hints, Record};

/// How far into a node to look for the signs of a root.
const LONGEST_HEADER: usize = 400;

/// Where the first game starts, if this is SGF at all. Anything may come before it.
pub(crate) fn find_start(text: &str) -> Option<usize> {
    let trimmed = text.trim_start();
    let lacks_its_semicolon = trimmed.starts_with('(') && trimmed.contains('[');
    next_game(text, 0).or(lacks_its_semicolon.then_some(text.len() - trimmed.len()))
}

fn next_game(text: &str, from: usize) -> Option<usize> {
    let opens_game = |&at: &usize| text[at + 1..].trim_start().starts_with(';');
    text[from..].match_indices('(').map(|(at, _)| from + at).find(opens_game)
}

/// Whether these bytes open a game, as opposed to a variation: their first node has `FF`, `GM` or
/// `SZ`. No comment can hold that, since its brackets would be escaped.
fn is_root(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"(") else { return false };
    let Some(node) = rest.trim_ascii_start().strip_prefix(b";") else { return false };
    let states_format = |property: &[u8]| {
        let Some((name, value)) = property.trim_ascii_start().split_at_checked(3) else {
            return false;
        };
        [b"FF[", b"GM[", b"SZ["].iter().any(|known| name.eq_ignore_ascii_case(*known))
            && value.iter().all(|byte| b"0123456789: ]".contains(byte))
    };
    let properties = node[..node.len().min(LONGEST_HEADER)].split_inclusive(|&byte| byte == b']');
    let is_in_node =
        |property: &&[u8]| property.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    properties.take_while(is_in_node).any(states_format)
}

fn find_root(text: &str, from: usize) -> Option<usize> {
    let opens_root = |&at: &usize| is_root(&text.as_bytes()[at..]);
    text[from..].match_indices('(').map(|(at, _)| from + at).find(opens_root)
}

/// Where the last SGF game in some bytes starts, so that a long collection can be read in pieces.
pub fn last_game_start(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).rfind(|&at| is_root(&bytes[at..]))
}

pub(crate) fn games<'a>(
    text: &'a str,
    start: usize,
    hints: &'a Hints,
) -> impl Iterator<Item = Result<Record, Located>> + 'a {
    let (mut next, mut tokens) = (Some(start), Vec::new());
    std::iter::from_fn(move || {
        let start = next?;
        let has_raw_names = hints.dialect.map_or_else(
            || syntax::looks_like_little_golem(&text[start..]),
            |d| d == Dialect::LittleGolem,
        );
        // A game that was cut short must not take the games after it for its variations.
        let has_root = is_root(&text.as_bytes()[start..]);
        let next_root = has_root.then(|| find_root(text, start + 1)).flatten();
        let own = &text[..next_root.unwrap_or(text.len())];
        let end = syntax::read(own, start, has_raw_names, &mut tokens);
        // A game that is broken has no known end, and its variations must not pass for games.
        next = match &end {
            Ok(end) => next_game(text, *end),
            Err(_) if has_root => next_root,
            // The value took in all the rest, and each game in that would do so again.
            Err((_, fault)) if *fault == syntax::NEVER_CLOSED => None,
            Err((at, _)) => text[*at..].find("\n(;").map(|found| at + found + 1),
        };
        Some(end.and_then(|_| meaning::read(&tokens, has_raw_names, hints)))
    })
}
