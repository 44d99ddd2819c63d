use hexproof_records::decode;

const TEXT: &str = "(;SZ[5]PB[Zoë];B[c3])\r\n";

#[test]
fn every_common_encoding_gives_the_same_text() {
    for text in [TEXT.to_owned(), format!("\u{feff}{TEXT}"), format!("{TEXT}\u{1a}")] {
        assert_eq!(decode(text.as_bytes()), TEXT);
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decode(&text.encode_utf16().flat_map(unit).collect::<Vec<_>>()), TEXT);
        }
    }
    let latin1: Vec<u8> = TEXT.chars().map(|c| c as u8).collect();
    assert_eq!(decode(&latin1), TEXT);
}

#[test]
fn a_stray_windows_byte_spoils_no_other_letter() {
    assert_eq!(decode(b"\xc3\xa9 \x92 \x80 \xe9"), "é ’ € é");
}

#[test]
fn each_game_is_read_in_the_encoding_that_it_states() {
    // In Shift JIS, this letter ends in the byte of a backslash.
    let games: [(&[u8], &str); 5] = [
        (b"(;SZ[5]CA[Shift_JIS]C[\x95\x5c];B[a1])", "(;SZ[5]CA[Shift_JIS]C[表];B[a1])"),
        (b"(;SZ[5]CA[KOI8-R]C[\xd1])", "(;SZ[5]CA[KOI8-R]C[я])"),
        (b"(;SZ[5]CA[KOI8-R]C[\xc3\xa9])", "(;SZ[5]CA[KOI8-R]C[é])"),
        (b"(;SZ[5]CA[UTF-8]C[\xe9])", "(;SZ[5]CA[UTF-8]C[é])"),
        (b"(;SZ[5]CA[UTF-16]C[\xe9])", "(;SZ[5]CA[UTF-16]C[é])"),
    ];
    assert_eq!(decode(&games.map(|game| game.0).concat()), games.map(|game| game.1).concat());
}
