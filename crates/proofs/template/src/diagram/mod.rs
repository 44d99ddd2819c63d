//! Reading a diagram. What could be meant in two ways is refused, since it would change a verdict.

mod error;
mod hexprover;
mod hexwiki;
mod layout;
mod line;

use hexproof_board::Cell;

use crate::graph::{Graph, Nodes};
use crate::{Mark, Template};
pub use error::{Fault, ReadError};
use error::{LONGEST_TEXT, MOST_CELLS, Place};
pub(crate) use error::{MOST_COLUMNS, MOST_ROWS};
use layout::Drawing;
use line::{Line, Sign};

impl Template {
    /// Reads a text that holds one diagram.
    pub fn read(text: &str) -> Result<Template, ReadError> {
        match <[_; 1]>::try_from(Template::read_all(text)) {
            Ok([only]) => only,
            Err(all) => Err(Place::START.fault(Fault::Several(all.len()))),
        }
    }

    /// Reads each of our own diagrams, of HexWiki's or of HexProver's. There is at least one, or a fault.
    pub fn read_all(text: &str) -> Vec<Result<Template, ReadError>> {
        if text.len() > LONGEST_TEXT {
            return vec![Err(Place::START.fault(Fault::TooLong))];
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines: Vec<&str> = text.split(['\n', '\r']).collect();
        let own = || read_own(&lines);
        hexwiki::read_all(&text).or_else(|| hexprover::read_all(&lines)).unwrap_or_else(own)
    }
}

/// Blank lines part diagrams only if the text is not one, and most of its parts are, or each has an edge.
fn read_own(lines: &[&str]) -> Vec<Result<Template, ReadError>> {
    let read = |lines: &[(usize, &&str)]| finish(&draw(lines.iter().copied())?);
    let numbered: Vec<_> = (1..).zip(lines).collect();
    let whole = read(&numbered);
    let parts = numbered.split(|(_, line)| line.trim().is_empty()).filter(|_| whole.is_err());
    let has_cells = |(part, _): &(Result<_, ReadError>, bool)| {
        !part.as_ref().is_err_and(|error| error.fault == Fault::NoCells)
    };
    let is_edge =
        |(number, text): &(usize, &&str)| matches!(line::read(*number, text), Ok(Line::Edge(_)));
    let parts = parts.map(|lines| (read(lines), lines.iter().any(is_edge)));
    let (parts, has_edge): (Vec<_>, Vec<_>) = parts.filter(has_cells).unzip();
    let sound = parts.iter().flatten().count();
    let are_apart = 2 * sound > parts.len() || !has_edge.contains(&false);
    if parts.len() >= 2 && are_apart { parts } else { vec![whole] }
}

fn draw(lines: impl Iterator<Item = (usize, impl AsRef<str>)>) -> Result<Drawing, ReadError> {
    let mut drawing = Drawing::default();
    for (number, line) in lines {
        drawing.add(line::read(number, line.as_ref())?)?;
    }
    Ok(drawing)
}

fn finish(drawing: &Drawing) -> Result<Template, ReadError> {
    let start = drawing.signs().next().ok_or(Place::START.fault(Fault::NoCells))?.place;
    drawing.refuse_ambiguity()?;
    let template = layout::lay_out(drawing)?;
    let is_live = |sign: &&Sign| !matches!(sign.mark, Mark::Outside | Mark::Opponent);
    if let Some(extra) = drawing.signs().filter(is_live).nth(MOST_CELLS) {
        return Err(extra.place.fault(Fault::TooManyCells));
    }
    let end = drawing.signs().find(|sign| matches!(sign.mark, Mark::End | Mark::Either));
    check_ends(template).map_err(|fault| end.map_or(start, |end| end.place).fault(fault))
}

fn check_ends(template: Template) -> Result<Template, Fault> {
    let (graph, either) = (Graph::of(&template), template.cells(Mark::Either));
    let (terminals, must) = (graph.terminals(), template.cells(Mark::End));
    let has = |terminal: &Nodes, cells: &[Cell]| {
        (*terminal - graph.edge).iter().any(|node| cells.contains(&graph.cells[node]))
    };
    // With more ends, a chain could go in at one of the stones and come out at another.
    let mut choice = terminals.iter().filter(|terminal| has(terminal, &either));
    let is_unclear = terminals.len() > 2
        || choice.any(|own| has(own, &must) || own.meets(graph.edge) && !must.is_empty());
    match terminals.len() {
        _ if either.is_empty() && must.is_empty() => Err(Fault::NoStone),
        _ if !either.is_empty() && is_unclear => Err(Fault::EitherStone),
        1 if template.edge.is_none() => Err(Fault::NothingToConnect),
        _ => Ok(template),
    }
}
