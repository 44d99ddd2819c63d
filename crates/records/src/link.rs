//! HexWorld and trmph links: `https://hexworld.org/board/#5c1,b4:sc3,d4`.

use hexproof_board::{Color, Position, Size};

use crate::error::{Located, excerpt, offset_in};
use crate::move_list::alternating;
use crate::node::parse_cell;
use crate::{Fault, Hint, Hints, Move, Record};

/// The root property that keeps a link's display flags.
const VIEW: &str = "XV";

const CODES: [(&str, Move, Option<Color>); 7] = [
    (":s", Move::SwapPieces, None),
    (":S", Move::SwapSides, None),
    (":p", Move::Pass, None),
    (":rb", Move::Resign, Some(Color::Black)),
    (":rw", Move::Resign, Some(Color::White)),
    (":fb", Move::Forfeit, Some(Color::Black)),
    (":fw", Move::Forfeit, Some(Color::White)),
];

/// What a sentence may put after a link.
const LAST_SIGNS: [char; 4] = ['.', ';', '!', '?'];

/// Each link in a text. One without its site counts only if it is all of the text.
pub(crate) fn find_all(text: &str) -> impl Iterator<Item = &str> {
    let is_alone = text.split_whitespace().nth(1).is_none();
    let links = text.split(ends_a_link).filter(move |word| {
        let names = |site: &str| {
            word.as_bytes()
                .windows(site.len())
                .any(|part| part.eq_ignore_ascii_case(site.as_bytes()))
        };
        let has_its_site =
            word.contains(['#', '%']) && (names("hexworld.org") || names("trmph.com"));
        has_its_site || is_alone && (word.starts_with('#') || word.starts_with("%23"))
    });
    links.map(|link| link.trim_end_matches(LAST_SIGNS))
}

fn ends_a_link(character: char) -> bool {
    character.is_whitespace() || "<>()[]\"'`*".contains(character)
}

/// Reads one of the links of a text.
pub(crate) fn read(text: &str, link: &str, hints: &Hints) -> Result<Record, Located> {
    let (start, (plain, offsets)) = (offset_in(text, link), without_escapes(link));
    let end = start + link.len();
    let Some((_, fragment)) = plain.split_once('#') else {
        return Err((end, Fault::Link("it has no '#', after which the game would follow")));
    };
    if let Some(rest) = broken_off(fragment, &text[end..], hints) {
        let cause =
            "more moves seem to follow; a link has no spaces, quotes, line breaks or variations";
        return Err((offset_in(text, rest), Fault::Link(cause)));
    }
    let place = |at: usize| start + offsets[offset_in(&plain, fragment) + at];
    read_fragment(fragment, hints).map_err(|(at, fault)| (place(at), fault))
}

/// What seems to be the rest of a link, in the text after it.
fn broken_off<'a>(fragment: &str, after: &'a str, hints: &Hints) -> Option<&'a str> {
    // A spreadsheet parts a link at its first comma. One that has moves was kept in one column.
    let has_moves = fragment.trim_end_matches(',').contains(',');
    let is_next =
        |word: &&str| !word.is_empty() && (has_moves || word.contains(char::is_alphanumeric));
    let word = after.split(ends_a_link).find(is_next)?.trim_end_matches(LAST_SIGNS);
    // A mailer may wrap it within its last number.
    let next_line = after.strip_prefix(['\n', '\r']).map(str::trim_start);
    let is_alone = |line: &str| {
        line.strip_prefix(word)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['\n', '\r']))
    };
    let ends_its_number = word.parse::<u8>().is_ok()
        && next_line.is_some_and(is_alone)
        && read_fragment(&format!("{fragment}{word}"), hints).is_ok();
    (ends_its_number || is_more_moves(word)).then_some(word)
}

/// Whether a word could be the rest of a link that was broken anywhere.
fn is_more_moves(word: &str) -> bool {
    let has_a_move = word.as_bytes().windows(2).any(is_a_cell)
        || CODES.iter().any(|(code, ..)| word.contains(code));
    let is_short =
        |part: &str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    has_a_move && word.split(|c: char| c.is_ascii_digit() || ",;:%".contains(c)).all(is_short)
}

fn is_a_cell(pair: &[u8]) -> bool {
    pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit()
}

/// Undoes percent-escapes, even of escapes. Also gives the offset that each byte came from.
fn without_escapes(link: &str) -> (String, Vec<usize>) {
    let (mut plain, mut offsets) = (String::new(), Vec::new());
    for (offset, character) in link.char_indices() {
        plain.push(character);
        offsets.resize(plain.len(), offset);
        let code = plain.len().checked_sub(3).and_then(|at| plain.get(at..)?.strip_prefix('%'));
        if let Some(byte) =
            code.and_then(|code| u8::from_str_radix(code, 16).ok()).filter(u8::is_ascii)
        {
            plain.truncate(plain.len() - 3);
            plain.push(byte.into());
            offsets.truncate(plain.len());
        }
    }
    offsets.push(link.len());
    (plain, offsets)
}

fn read_fragment(fragment: &str, hints: &Hints) -> Result<Record, Located> {
    let mut fields = fragment.trim_end_matches(',').split(',');
    let (size, flags) = split_header(fields.next().unwrap_or_default());
    let parsed = if size.is_empty() { "11" } else { size }.parse::<Size>();
    let mut record = Record::new(parsed.map_err(|cause| (0, Fault::Size(excerpt(size), cause)))?);
    // Only two flags take a number. Any other letter with one is a move that lacks its comma.
    let is_a_move = |pair: &[u8]| is_a_cell(pair) && !b"rcRC".contains(&pair[0]);
    if !flags.bytes().all(|byte| byte.is_ascii_alphanumeric())
        || flags.as_bytes().windows(2).any(is_a_move)
    {
        return Err((size.len(), Fault::Link("expected a size and display flags, then ','")));
    }
    if !flags.is_empty() {
        record.set_root_text(VIEW, &flags.to_ascii_lowercase());
    }
    // In a link that was put into capitals, `:S` may have been `:s`.
    let has_lost_its_case = !fragment.bytes().any(|byte| byte.is_ascii_lowercase());
    for (index, mut rest) in fields.enumerate() {
        match index {
            0 => {}
            1 => record.set_cursor(record.move_count()),
            _ => return Err((offset_in(fragment, rest) - 1, Fault::Link("it has a fourth field"))),
        }
        while !rest.is_empty() {
            let at = offset_in(fragment, rest);
            rest = read_move(rest, &mut record, has_lost_its_case, hints)
                .map_err(|fault| (at, fault))?;
        }
    }
    Ok(record)
}

fn split_header(header: &str) -> (&str, &str) {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_digit())
    }
    let rest = after_digits(header);
    let flags = rest.strip_prefix(['x', 'X']).map_or(rest, after_digits);
    header.split_at(header.len() - flags.len())
}

/// Plays the first move of `text`, and returns the rest.
fn read_move<'a>(
    text: &'a str,
    record: &mut Record,
    has_lost_its_case: bool,
    hints: &Hints,
) -> Result<&'a str, Fault> {
    let mover = record.last_position().to_move();
    if text.starts_with(':') {
        let exact = CODES.iter().find(|(code, ..)| text.starts_with(code));
        let any_case = || {
            CODES.iter().find(|(code, ..)| {
                text.get(..code.len()).is_some_and(|t| t.eq_ignore_ascii_case(code))
            })
        };
        let &(code, mut action, color) = exact
            .or_else(any_case)
            .ok_or(Fault::Link("expected :s, :S, :p, :rb, :rw, :fb or :fw"))?;
        if action == Move::SwapSides && has_lost_its_case {
            let doubt =
                Fault::Ambiguous("in a link in capitals, :S could be either swap", Hint::Swap);
            action = hints.swap.ok_or(doubt)?.into();
        }
        record.push(color.unwrap_or(mover), action)?;
        return Ok(&text[code.len()..]);
    }
    let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let cell = parse_cell(if rest.len() < digits.len() {
        &text[..text.len() - rest.len()]
    } else {
        text
    })?;
    // trmph writes a swap as the mirrored first stone, twice.
    if record.move_count() == 1 && record.last_position().owner(cell).is_some() {
        let view = record.main_line()[0].clone();
        *record = Record::new(record.size().mirrored());
        view.properties
            .iter()
            .for_each(|p| p.texts().for_each(|text| record.set_root_text(p.name(), &text)));
        record.push(Color::Black, Move::Stone(cell.mirrored()))?;
        record.push(Color::White, Move::SwapPieces)?;
    } else {
        record.push(mover, Move::Stone(cell))?;
    }
    Ok(rest)
}

/// A HexWorld link to the main line. A link has no set-up, so a record that needs any is written as
/// its position alone, built with passes.
pub fn write_link(record: &Record) -> String {
    let flags = record.main_line()[0].property(VIEW).and_then(|view| view.texts().next());
    let flags = flags.filter(|flags| {
        flags.starts_with(['r', 'n', 'c', 'm']) && flags.bytes().all(|b| b.is_ascii_alphanumeric())
    });
    let (size, moves) = match game_fields(record) {
        Some(moves) => (record.size(), moves),
        None => {
            let position = record.position_at_cursor();
            (position.size(), position_field(&position))
        }
    };
    let size =
        if size.columns() == size.rows() { size.rows().to_string() } else { size.to_string() };
    let link = format!("https://hexworld.org/board/#{size}{},{moves}", flags.unwrap_or_default());
    link.trim_end_matches(',').to_owned()
}

fn code(color: Color, action: Move) -> String {
    let found = CODES
        .iter()
        .find(|&&(_, known, only)| known == action && only.is_none_or(|only| only == color));
    found.map_or_else(|| action.to_string(), |(code, ..)| (*code).to_owned())
}

/// The moves before the cursor and after it, if HexWorld can play them as they stand.
fn game_fields(record: &Record) -> Option<String> {
    let (mut text, mut mover, mut count) = (String::new(), Color::Black, 0);
    let cursor = record.cursor();
    for node in record.main_line() {
        if let Some((color, action)) = node.play {
            let uses_a_turn = !matches!(action, Move::Resign | Move::Forfeit);
            if uses_a_turn && color != mover || action.is_swap() && count != 1 {
                return None;
            }
            text += if count == cursor { "," } else { "" };
            text += &code(color, action);
            count += 1;
            mover = if uses_a_turn && action != Move::SwapSides { !mover } else { mover };
        }
        if !node.set_up.is_empty() || node.turn.is_some_and(|turn| turn != mover) {
            return None;
        }
    }
    Some(text)
}

fn position_field(position: &Position) -> String {
    alternating(position).map(|action| code(Color::Black, action)).collect()
}
