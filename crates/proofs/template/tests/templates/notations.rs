//! HexWiki's markup and HexProver's files.

use fastrand::Rng;
use hexproof_template::{CATALOGUE, Fault, Mark, ReadError, Template};

fn drawn(template: &Template) -> String {
    template.draw(|_, mark| mark.sign().to_owned())
}

fn fault(text: &str) -> Fault {
    Template::read(text).unwrap_err().fault
}

fn tag(edges: &str, contents: &str) -> String {
    format!(
        "<hexboard size='3x4' edges='{edges}' visible='area(c1,a3,d3,d1)' contents='{contents}'/>"
    )
}

#[test]
fn arrows_mark_the_stones_to_connect_and_cells_keep_their_names() {
    let read = |text: &str| Template::read(text).unwrap();
    assert_eq!(read(&tag("bottom", "R c1 E a:b2")), read("  B .\n . . .\n. . . .\n==="));
    assert_eq!(read(&tag("bottom", "R arrow(12):c1 a3 B d3")), read("  B .\n . . .\n+ . . W\n==="));
    assert_eq!(read(&tag("none", "R ↑:c1 ↓:a3 d3")), read("  B .\n . . .\nB . . +"));
    assert_eq!(read(&tag("bottom", "R ↑:c1 ↑:d2")), read("  ^ .\n . . ^\n. . . .\n==="));
    let shifted = read("<hexboard size='9x9' edges='bottom' visible='e8 d9 e9' contents='R e8'/>");
    assert_eq!(drawn(&shifted), "  d e f\n8   B\n 9 . .\n  =====\n");
}

#[test]
fn a_tag_that_could_mean_another_template_is_refused() {
    assert_eq!(fault(&tag("all", "R c1")), Fault::OtherEdges);
    assert_eq!(fault(&tag("bottom", "R ↑:c1 ↓:a3")), Fault::EitherStone);
    assert_eq!(fault(&tag("bottom", "B c1")), Fault::NoStone);
    assert_eq!(fault(&tag("none", "R c1")), Fault::NothingToConnect);
    for contents in ["R c1 S b2", "R c1 E *:b2", "R c1 B 1:b2"] {
        assert_eq!(fault(&tag("bottom", contents)), Fault::UnclearMark("b2".parse().unwrap()));
    }
    assert_eq!(fault("<hexboard size='12x16' edges='top' contents='R a1'/>"), Fault::TooManyCells);
    assert_eq!(fault("<hexboard size='18x1' edges='top' contents='R a1'/>"), Fault::TooLarge);
    assert_eq!(fault(&tag("bottom", "R c1").repeat(2)), Fault::Several(2));
    let stray = Template::read(&(tag("bottom", "R c1") + "\nand d3")).unwrap_err();
    assert_eq!((stray.line, stray.column), (2, 1));
}

#[test]
fn any_template_that_is_written_for_hexwiki_is_read_back() {
    let mut rng = Rng::with_seed(1);
    let random = (0..600).map(|_| {
        let columns = rng.usize(2..6);
        let row = |shift| {
            " ".repeat(shift)
                + &(0..columns)
                    .flat_map(|_| {
                        [rng.choice("....B+W-".chars().collect::<Vec<_>>()).unwrap(), ' ']
                    })
                    .collect::<String>()
        };
        let rows = (0..3).map(row).collect::<Vec<_>>().join("\n");
        [format!("===\n{rows}"), format!("{rows}\n==="), rows][rng.usize(..3)].clone()
    });
    let mut written = 0;
    for diagram in CATALOGUE.iter().map(|entry| entry.diagram.to_owned()).chain(random) {
        let Ok(template) = Template::read(&diagram) else { continue };
        let Some(text) = template.to_hexwiki() else {
            assert!(
                !template.cells(Mark::Helper).is_empty() && template.cells(Mark::End).len() > 1,
                "{diagram}"
            );
            continue;
        };
        let facts = |own: &Template| {
            (
                own.edge(),
                [Mark::Empty, Mark::End, Mark::Helper, Mark::Opponent].map(|mark| own.cells(mark)),
            )
        };
        match Template::read(&text) {
            Ok(again) => assert_eq!(facts(&again), facts(&template), "{text}"),
            Err(error) => panic!("{diagram}\n{text}{error}"),
        }
        written += 1;
    }
    assert!(written > 250, "{written}");
}

#[test]
fn a_file_of_hexprovers_holds_many_and_its_signs_are_its_own() {
    let text = "; one\n   A\n .   X\n   O   .\n  -------\n; two\n\n   A\n .   .\n   V   O\n\n A   X   A\n   .   .\n  -------\n";
    let [first, second, third] = Template::read_all(text).try_into().unwrap();
    assert_eq!(first, Template::read(" B\n. W\n + .\n==="));
    assert_eq!(second, Template::read(" B\n. .\n B +"));
    assert_eq!(third, Template::read("^ W ^\n . .\n==="));
    let between = Template::read_all("A\n---\n\n-----\n .   .\n   O   .\n-----").remove(1);
    assert_eq!(between, Template::read(" B B\n. .\n + .\n==="));
    assert_eq!(fault("   A\n V   .\n-------"), Fault::EitherStone);
    assert_eq!(fault("# two\nA\n . X\n  . .\n-----"), Fault::NotHexProvers('#'));
    for (stray, sign) in [("; two", "# two"), ("V   O", "V   ,"), ("V   O", "V   B")] {
        let all = Template::read_all(&text.replace(stray, sign));
        let faults: Vec<_> = all.iter().filter_map(|it| it.as_ref().err()).collect();
        assert!(matches!(
            faults[..],
            [ReadError { line: 6.., fault: Fault::NotHexProvers(_), .. }]
        ));
        assert_eq!(all.last(), Some(&third), "{sign}");
    }
}

#[test]
fn either_is_written_for_hexwiki_and_has_one_thing_to_reach() {
    for diagram in ["^ W ^\n . . +\n===", "===\n . .\n^ W ^", "^ W ^\n . . +\n  B"] {
        let template = Template::read(diagram).unwrap();
        assert_eq!(Template::read(&template.to_hexwiki().unwrap()), Ok(template), "{diagram}");
    }
    assert_eq!(fault("^ W ^ . B\n . . . .\n==="), Fault::EitherStone);
    assert_eq!(fault("^ W ^ B\n . . . .\n==="), Fault::EitherStone);
    assert_eq!(fault("^ . ^"), Fault::NothingToConnect);
}

#[test]
fn blank_lines_part_our_own_diagrams() {
    let whole: String = CATALOGUE.iter().map(|entry| format!("{}\n", entry.diagram)).collect();
    let each: Vec<_> = CATALOGUE.iter().map(|entry| Template::read(entry.diagram)).collect();
    assert_eq!(Template::read_all(&format!("# All of them\n\n{whole}")), each);
    let [_, second, _] =
        Template::read_all(" B\n. .\n===\n\n B\n. ?\n===\n\nB\n===").try_into().unwrap();
    assert_eq!(
        second.map_err(|error| (error.line, error.fault)),
        Err((6, Fault::UnknownSign('?')))
    );
    let [first, second] = Template::read_all(" B\n. .\n===\n\n B\n. ?\n===").try_into().unwrap();
    assert!(first.is_ok() && second.is_err_and(|error| error.fault == Fault::UnknownSign('?')));
}
