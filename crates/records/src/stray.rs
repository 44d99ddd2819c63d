//! What a remark may not hold: anything that could bear on a position, and that nothing uses.

use hexproof_board::Size;

use crate::error::{Located, excerpt, offset_in};
use crate::move_list::{self, is_size_alone, split_size};
use crate::parts::{Gap, Part};
use crate::remark::{self, is_one_word};
use crate::text::is_one_of;
use crate::{Fault, Hints, details};

const NO_GAME: Fault = Fault::Other(
    "only HexWorld and trmph links hold their game; from other sites, download the SGF",
);
pub(crate) const OTHER_SIZE: Fault = Fault::Other("the game is on a board of another size");
pub(crate) const OTHER_ORDER: Fault = Fault::Other(
    "this seems to tell of a swap, a pass or White's moving first; write it as a move, or put # before it",
);

/// The fault of a remark about the record that starts with `first`.
pub(crate) fn check(note: &Part, first: &Part, is_moves: bool, size: Size) -> Option<Located> {
    let line = note.text;
    let stray = |word: &str| (note.at + offset_in(line, word), Fault::Stray(excerpt(word)));
    let details = details::of_line(line);
    let (own_size, rest) = split_size(line);
    // One word may be a mistyped move.
    let is_slip = note.at > first.at && note.gap == Gap::LineEnd && is_one_word(line)
        || own_size.and(split_size(first.text).0).is_some()
            && is_one_word(rest.trim())
            && !is_one_of(rest.trim().trim_end_matches('s'), &["game", "puzzle", "final"]);
    let is_other_size = |own| own != size && is_size_alone(line);
    match remark::first_move(line, size) {
        _ if matches!(details[..], [("GC", _)]) => None,
        Some(word) => Some(stray(word)),
        _ if is_moves && details.is_empty() && tells_the_order(line) => {
            Some((note.at, OTHER_ORDER))
        }
        _ if is_moves && is_slip || line.contains(";B[") || line.contains(";W[") => {
            Some(stray(line))
        }
        _ if is_address(line) && first.text.contains("://") => Some((note.at, NO_GAME)),
        _ => remark::stated_size(line).is_some_and(is_other_size).then_some((note.at, OTHER_SIZE)),
    }
}

/// Why a text that has only these notes is no game.
pub(crate) fn without_record(text: &str, notes: &[Part]) -> Located {
    let remarks = || notes.iter().filter(|note| !note.is_comment());
    let likeliest = remarks().find(|note| remark::cells(note.text).next().is_some());
    let fault = likeliest.or(remarks().next_back()).and_then(|note| match is_address(note.text) {
        true => Some((note.at, NO_GAME)),
        false => move_list::read(text, &[*note], None, &Hints::default()).err(),
    });
    fault.unwrap_or((0, Fault::Empty))
}

fn is_address(line: &str) -> bool {
    line.starts_with("http") && !line.contains(' ')
}

/// Whether it tells of a swap, a pass, or White's moving first, which would change every colour.
pub(crate) fn tells_the_order(text: &str) -> bool {
    const TURNS: [&str; 6] = ["swap", "swaps", "swapped", "pass", "passes", "passed"];
    const RULES: [&str; 6] = ["rule", "no", "yes", "with", "without", "allowed"];
    const STARTS: [&str; 7] = ["first", "starts", "started", "begins", "began", "opens", "opened"];
    let words = remark::words(text);
    (0..words.len()).any(|at| {
        let near = |reach: usize, choices: &[&str]| {
            words[at.saturating_sub(reach)..]
                .iter()
                .take(at.min(reach) + 1 + reach)
                .any(|word| is_one_of(word, choices))
        };
        near(0, &TURNS) && !near(1, &RULES) || near(0, &["white", "blue"]) && near(3, &STARTS)
    })
}
