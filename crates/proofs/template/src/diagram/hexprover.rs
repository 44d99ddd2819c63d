//! HexProver's `.hdg` files. Their diagrams are laid out like ours, with other signs: `A` and `V`
//! are the two ends, `O` helps, and `X` is a hole.

use super::error::{Fault, Place, ReadError};
use super::line::mark_of;
use crate::{Edge, Mark, Template};

fn content(line: &str) -> &str {
    line.split(';').next().unwrap_or_default()
}

fn is_foreign(sign: char) -> bool {
    !sign.is_whitespace() && !"AVOX.-".contains(sign)
}

/// Each diagram of a text, if more rows have HexProver's ends than have our own signs, so that a
/// stray sign spoils one diagram only. `A` is none of ours, except as the letter of a lone column.
pub(super) fn read_all(lines: &[&str]) -> Option<Vec<Result<Template, ReadError>>> {
    let rows = || lines.iter().map(|line| content(line));
    let has_end = |row: &&str| row.contains(['A', 'V']) && !row.contains(is_foreign);
    let is_ours = |sign: char| {
        is_foreign(sign) && (mark_of(sign).is_some() || sign == '=' || sign.is_ascii_digit())
    };
    // Our comments could hold anything.
    let signs = || rows().flat_map(|row| row.split('#').next()?.split("//").next());
    let is_its_own = signs().filter(has_end).count()
        > signs().filter(|row| row.contains(is_ours)).count()
        && signs().any(|row| row.split_whitespace().count() > 1);
    let numbered: Vec<(usize, &str)> = (1..).zip(rows()).collect();
    let blocks = numbered.split(|(_, row)| row.trim().is_empty()).filter(|rows| !rows.is_empty());
    is_its_own.then(|| blocks.map(read).collect())
}

fn read(rows: &[(usize, &str)]) -> Result<Template, ReadError> {
    for &(line, row) in rows {
        if let Some((sign, column)) = row.chars().zip(1..).find(|&(sign, _)| is_foreign(sign)) {
            return Err(Place { line, column }.fault(Fault::NotHexProvers(sign)));
        }
    }
    let rows = &with_one_edge(rows);
    let with_ends = |ends: &str| {
        let translated = |sign| match sign {
            _ if ends.contains(sign) => 'B',
            'A' | 'V' | 'O' => '+',
            'X' => 'W',
            _ => sign,
        };
        let lines = rows
            .iter()
            .map(|(number, row)| (*number, row.chars().map(translated).collect::<String>()));
        super::draw(lines)
    };
    let drawing = with_ends("AV")?;
    let mut template = super::finish(&drawing)?;
    let start = Place { line: rows[0].0, column: 1 };
    // Any stone that bears an end's sign will do for that end, and so will the edge.
    for (sign, edge) in [("A", Edge::Top), ("V", Edge::Bottom)] {
        let part = super::layout::lay_out(&with_ends(sign)?)?;
        let has_choice = template.marks.contains(&Mark::Either);
        match (part.groups_of_ends().len(), template.edge == Some(edge)) {
            (0, false) => return Err(start.fault(Fault::NothingToConnect)),
            (1.., true) => return Err(start.fault(Fault::EitherStone)),
            (2.., _) if has_choice => return Err(start.fault(Fault::EitherStone)),
            _ => template.allow_any_of(&part),
        }
    }
    super::check_ends(template).map_err(|fault| start.fault(fault))
}

/// Of two edges, the upper becomes a row of stones: one above each cell of the first row.
fn with_one_edge(rows: &[(usize, &str)]) -> Vec<(usize, String)> {
    let mut rows: Vec<_> = rows.iter().map(|&(number, row)| (number, row.to_owned())).collect();
    if let [(_, top), (_, first), .., (_, bottom)] = &mut rows[..]
        && top.contains("--")
        && bottom.contains("--")
    {
        let gap = first.trim().chars().skip(1).take_while(|&sign| sign == ' ').count();
        *top = " ".repeat(gap.div_ceil(2)) + &first.replace(|sign| sign != ' ', "A");
    }
    rows
}
