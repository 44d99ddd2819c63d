//! What people type, and what is refused.

use fastrand::Rng;
use hexproof_template::{CATALOGUE, Edge, Fault, Mark, ReadError, Template};

const ZIGGURAT: &str = "  B .\n . . .\n. . . .\n=======\n";

fn names(template: &Template, mark: Mark) -> String {
    template.cells(mark).iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_ziggurat_can_be_typed_in_many_ways() {
    for text in [
        ZIGGURAT,
        "\u{feff}  x .\r\n . . .\r\n. . . .\r\n-------\r\n",
        "  * .\r . . .\r. . . .\r= = = =",
        "# a title\n\n  R .  // the stone\n . . . # three\n. . . .\n\n___\n; done\n",
        "- - X .\n - . . .\n  . . . .\n  ~~~~~~~",
        "O O @ .\n W . . .\n  . . . .\n  ═══════",
        "    ●   ·\n\n  ·   ·   ·\n\n·   ·   ·   ·\n=============",
        "      B     .\n   .     .     .\n.     .     .     .\n===",
        "```\n\t\u{a0} b .\t\n\t . . .\n\t. . . .\n\t=======\n```",
        "  a b c d\n1 - - B .\n 2 - . . .\n  3 . . . .\n   =======",
        " A B C D\n1\\- - B .\\1\n 2\\- . . .\\2\n  3\\. . . .\\3\n    -------\n     A B C D",
        "  B .\n . . .\n. . . .\n=======\na b c d",
        "  B .\n . . .\n. . . .\n=======\n a b c d",
    ] {
        let template = Template::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(template.edge(), Some(Edge::Bottom), "{text}");
        assert_eq!(names(&template, Mark::End), "c1", "{text}");
        assert_eq!(names(&template, Mark::Empty), "d1 b2 c2 d2 a3 b3 c3 d3", "{text}");
    }
}

#[test]
fn coordinates_name_the_cells_and_the_edge_may_be_above() {
    let template = Template::read("   d e f\n  =======\n 9 . . +\n 10 B W").unwrap();
    assert_eq!(template.edge(), Some(Edge::Top));
    let found = [Mark::Empty, Mark::Helper, Mark::End, Mark::Opponent].map(|m| names(&template, m));
    assert_eq!(found, ["d9 e9", "f9", "d10", "e10"]);
    assert_eq!(Template::read(&template.draw(|_, mark| mark.sign().to_owned())), Ok(template));
}

#[test]
fn the_catalogue_reads_back_as_it_is_drawn() {
    for entry in CATALOGUE {
        let template = Template::read(entry.diagram).unwrap();
        assert_eq!(Template::read(&template.draw(|_, mark| mark.sign().to_owned())), Ok(template));
    }
}

#[test]
fn a_narrow_diagram_reads_back_in_any_columns() {
    let letters: String = ('a'..='z').flat_map(|letter| [letter, ' ']).collect();
    for (rows, columns) in [(["B", " ."], 1), (["- B", " . ."], 2)] {
        for first in 0..=26 - columns {
            let rows = rows.map(|row| "  ".repeat(first) + row).join("\n");
            let template = Template::read(&format!("{letters}\n{rows}\n===")).unwrap();
            assert_eq!(usize::from(template.stones()[0].column), first + columns - 1);
            let drawn = template.draw(|_, mark| mark.sign().to_owned());
            assert_eq!(Template::read(&drawn), Ok(template), "\n{drawn}");
        }
    }
}

#[test]
fn each_fault_has_its_place() {
    let block = |columns: usize, rows: usize| -> String {
        (0..rows).map(|row| " ".repeat(row) + &"B ".repeat(columns) + "\n").collect::<String>()
            + "=="
    };
    for (text, line, column, fault) in [
        ("# nothing\n===", 1, 1, Fault::NoCells),
        (" B\r\n. é\r\n===", 2, 3, Fault::UnknownSign('é')),
        (" R\n. B\n===", 2, 3, Fault::MixedSigns('R', 'B')),
        (" B\n* *\n===", 2, 1, Fault::MixedSigns('B', '*')),
        (" B\n. # .\n===", 2, 3, Fault::HashAsCell),
        (" B\n.\t.\n===", 2, 2, Fault::Tab),
        ("\tB\n. .\n===", 2, 1, Fault::Tab),
        (" B\n..\n===", 2, 2, Fault::Crowded),
        ("B .\n. .\n===", 1, 3, Fault::OutOfLine),
        (" B .\n. . .\n. . .\n===", 3, 1, Fault::OutOfLine),
        (" B\n. .\n\n B", 4, 2, Fault::Gap),
        (" B . B\n. . . .\n- - - -", 3, 1, Fault::DashesOrEdge),
        ("===\n B\n. .\n===", 4, 1, Fault::SecondEdge),
        (" B\n===\n. .", 3, 1, Fault::RowAfterEnd),
        ("1  B\n3 . .\n===", 2, 1, Fault::RowNumber),
        ("0  B\n1 . .\n===", 1, 1, Fault::RowNumber),
        ("99   B\n100 . .\n===", 2, 1, Fault::RowNumber),
        (" a b\n B\n. .\n===", 3, 1, Fault::OffLetters),
        (" +\n. .\n===", 1, 2, Fault::NoStone),
        (" B B\n. . .", 1, 2, Fault::NothingToConnect),
        (&" ".repeat(65537), 1, 1, Fault::TooLong),
        (&block(27, 1), 1, 53, Fault::TooLarge),
        (&block(1, 18), 18, 18, Fault::TooLarge),
        (&block(16, 12), 12, 42, Fault::TooManyCells),
    ] {
        assert_eq!(Template::read(text), Err(ReadError { line, column, fault }), "{text}");
    }
    let most_cells = block(16, 8).replacen('B', "W", 1);
    let longest = ZIGGURAT.to_owned() + &" ".repeat(65536 - ZIGGURAT.len());
    for text in [block(19, 6), block(7, 17), most_cells, longest, "98  B\n99 . .\n===".to_owned()] {
        assert!(Template::read(&text).is_ok(), "{text}");
    }
}

#[test]
fn a_damaged_diagram_is_read_or_refused_at_a_place_within_it() {
    let signs: Vec<char> = " \n\t.B+W-=#/\\abz0199é".chars().collect();
    let (mut rng, mut outcomes) = (Rng::with_seed(3), [0, 0]);
    for _ in 0..20_000 {
        let samples = [ZIGGURAT, "  a b\n1   B\n 2 . .\n  3 B"];
        let mut text: Vec<char> = samples[rng.usize(..2)].chars().collect();
        for _ in 0..rng.usize(1..6) {
            let (at, sign) = (rng.usize(..text.len()), signs[rng.usize(..signs.len())]);
            text.splice(at..at + rng.usize(..2), rng.bool().then_some(sign));
        }
        let text = String::from_iter(text);
        let result = Template::read(&text);
        outcomes[usize::from(result.is_ok())] += 1;
        if let Err(error) = result {
            let line = text.split('\n').nth(error.line - 1).unwrap();
            assert!(error.column <= line.chars().count().max(1), "{error}\n{text}");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
