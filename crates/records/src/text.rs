//! From the bytes of a file, however it was saved, to text.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::last_game_start;

/// The most bytes that a record may have.
pub const LONGEST_INPUT: usize = 256 << 20;

/// Reads UTF-16 or UTF-8, or else what an SGF game's `CA` names, or else Windows-1252. A byte-order
/// mark is dropped.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => std::str::from_utf8(bytes).map_or_else(|_| decode_games(bytes), str::to_owned),
    };
    // DOS editors end a file with Ctrl-Z.
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned()
}

/// The games of a collection may each have come from another program.
fn decode_games(mut bytes: &[u8]) -> String {
    let mut games = Vec::new();
    while !bytes.is_empty() {
        let (earlier, last) = bytes.split_at(last_game_start(bytes).unwrap_or(0));
        games.push(last);
        bytes = earlier;
    }
    games.into_iter().rev().map(decode_game).collect()
}

fn decode_game(bytes: &[u8]) -> String {
    // An editor that saves a game as UTF-8 leaves its `CA` as it was.
    if let Some(encoding) = stated_encoding(bytes).filter(|_| std::str::from_utf8(bytes).is_err()) {
        return encoding.decode_without_bom_handling(bytes).0.into_owned();
    }
    bytes.utf8_chunks().fold(String::new(), |text, chunk| {
        text + chunk.valid() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0
    })
}

/// One that the bytes can be in, given that `CA` is in ASCII and that they are not UTF-8.
fn stated_encoding(game: &[u8]) -> Option<&'static Encoding> {
    let start = game.windows(3).position(|name| name == b"CA[")? + 3;
    let encoding = Encoding::for_label(game[start..].split(|&byte| byte == b']').next()?)?;
    (encoding.is_ascii_compatible() && encoding != UTF_8).then_some(encoding)
}
