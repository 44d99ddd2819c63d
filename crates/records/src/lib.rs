//! Game trees and their notations: SGF, links, move lists, diagrams and SVG.
//!
//! ```
//! let record = hexproof_records::read("https://hexworld.org/board/#7,d4c3")?;
//! assert_eq!(record.move_count(), 2);
//! assert!(hexproof_records::write_sgf(&record).contains(";B[d4];W[c3]"));
//! # Ok::<(), hexproof_records::ReadError>(())
//! ```
//!
//! `docs/records.md` describes what is read.

mod diagram;
mod error;
mod hints;
mod line;
mod link;
mod move_list;
mod node;
mod prose;
mod record;
mod sgf;
mod svg;
mod text;

pub use diagram::{diagram, write_diagram};
pub use error::{Fault, Hint, Illegal, ReadError};
pub use hints::{Dialect, Hints, Swap};
pub use line::play_move;
pub use link::write_link;
pub use move_list::write_move_list;
pub use node::{Move, Node, Property};
pub use record::Record;
pub use sgf::{last_game_start, write_sgf};
pub use svg::{SvgStyle, write_svg};
pub use text::{LONGEST_INPUT, decode};

/// Reads the first game of a text, and tells its notation from its content.
pub fn read(text: &str) -> Result<Record, ReadError> {
    games(text, &Hints::default()).next().expect("a text has a game, or a fault")
}

/// Reads each game of a text: at least one, and more from a collection of SGF records or of links.
/// A broken game gives its fault, and reading goes on with the next.
pub fn games<'a>(
    text: &'a str,
    hints: &'a Hints,
) -> impl Iterator<Item = Result<Record, ReadError>> + 'a {
    let results: Box<dyn Iterator<Item = _>> = if let Some(start) = sgf::find_start(text) {
        Box::new(sgf::games(text, start, hints))
    } else if link::find_all(text).next().is_some() {
        Box::new(link::find_all(text).map(|link| link::read(text, link, hints)))
    } else {
        let result = diagram::read(text, hints).unwrap_or_else(|| move_list::read(text, hints));
        Box::new([result].into_iter())
    };
    let mut locator = error::Locator::new(text);
    results.map(move |result| result.map_err(|(offset, fault)| locator.error(offset, fault)))
}
