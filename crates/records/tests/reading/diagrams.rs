use hexproof_board::Color;
use hexproof_records::Hints;

use crate::{assert_reads, assert_refused, read_with};

#[test]
fn one_position_is_read_from_every_style_of_drawing() {
    for text in [
        "  a b c\n1 . B .\n 2 W . .\n  3 . . B",
        "Puzzle 7\n\n  A  B  C\n 1\\.  B  .\\1\n  2\\W  .  .\\2\n   3\\.  .  B\\3\n      A  B  C\n",
        ". x .\r\n o . .\r\n  . . x\r\n",
        ". x .\r\n o . .\n  . . x\r\n",
        ".X.\nO..\n..X",
        ". O .\n X . .\n  . . O\nX = White, O = Black",
        "Made with hexworld.org\n.B.\nW..\n..B",
        "> - R -\n>  B - -\n>   - - R",
        "```\n· ● ·\n\n ○ · ·\n\n  · · ●\n```",
        "+-------+\n| . V . |\n| H . . |\n| . . V |\n+-------+",
        "- - -\n . * .\n  @ . .\n   . . *\n    - - -",
        "  x x x\n o . x . o\n  o o . . o\n   o . . x o\n      x x x",
        "  3 . . B\n 2 W . .\n1 . B .\n a b c",
        "  . B .\n . . W\nB . .",
        "  a b c\n1 * B x\n 2 W . *\n  3 x . B\n\nB joins top and bottom; * wins; x loses.",
    ] {
        assert_reads(text, "3x3 [b1 c3] [a2] White");
    }
}

#[test]
fn the_turn_is_stated_counted_or_asked_for() {
    assert_reads("x o\n . .", "2x2 [a1] [b1] Black");
    assert_reads("O to play\nx o\n . .", "2x2 [a1] [b1] White");
    assert_reads("R B\n B .\nTo move: blue", "2x2 [a1] [b1 a2] White");
    assert_reads("B .\n . .\nRed to move, against Blue", "2x2 [] [a1] Black");
    for words in [
        "**White** to move!",
        "White's turn",
        "White is to move",
        "Turn: White",
        "White plays and wins",
        "White-to-play",
    ] {
        assert_reads(&format!("B W\n . .\n{words}"), "2x2 [a1] [b1] White");
    }
    assert_reads("B--\n---\n-W-", "3x3 [a1] [b3] Black");
    assert_refused("title\nB B\n . .", (2, 1), "whose turn");
    let hints = Hints { to_move: Some(Color::Black), ..Hints::default() };
    assert_eq!(read_with("B B\n . .", hints), "2x2 [a1 b1] [] Black");
    assert_eq!(read_with("B B\n . .\nWhite to move", hints), "2x2 [a1 b1] [] White");
}

#[test]
fn a_diagram_that_could_be_misread_is_refused() {
    assert_refused(". . .\n . .\n  . . .", (2, 1), "length differs");
    assert_refused("  .\n . .\n. . .\n . .\n  .", (2, 1), "draw a rhombus");
    assert_refused("1 . . .\n 3 . . .", (2, 1), "do not count up");
    assert_refused("a b c\n. .\n . .", (2, 1), "list of columns");
    assert_refused("  a b\n 1 . B\n2 . .", (3, 1), "obtuse corner");
    assert_refused("1 . B .\n 2 W . .\n  3 . . .   White to move", (3, 1), "other text");
    assert_refused("B W A\n . . .\n  . . .", (1, 1), "other text");
    assert_refused(". .\n . .\n\n. .\n . .", (4, 1), "one board at a time");
    assert_refused(". B .\n W . .\n  . . .\n- - -", (4, 1), "out of line");
    assert_refused("  . B .\n W . .\n. . .\na b c", (3, 1), "obtuse corner");
    assert_refused("B X\n . O", (1, 1), "not one pair");
    assert_refused("1 . . .\n 2 . . .\n  3 . Q .\n   4 . . .", (3, 7), "no sign for a cell");
    assert_refused(". Q .\n . . .\n  . . .", (1, 3), "no sign for a cell");
    assert_refused(&". .\n".repeat(54), (1, 1), "impossible board size");
}
