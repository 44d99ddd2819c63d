//! The games of a text, in any mix of forms. `parts` cuts it up, `entries` gives each record its
//! remarks, and here they are read together.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::rc::Rc;

use hexproof_board::Size;

use crate::entries::{Entries, Entry};
use crate::error::{Located, Locator};
use crate::move_list::{is_size_alone, split_size};
use crate::parts::{Gap, Kind, Part, Parts};
use crate::table::Table;
use crate::{Hints, ReadError, Record, bare_lines, details, diagram, remark, stray};

/// Reads the first game of a text, and tells its notation from its content.
pub fn read(text: &str) -> Result<Record, ReadError> {
    first_game(text, &Hints::default())
}

/// The first game, unless broken text follows that could be the rest of it.
pub fn first_game(text: &str, hints: &Hints) -> Result<Record, ReadError> {
    let mut games = Games::new(Parts::new(text, hints));
    let first = games.next().expect("a text has a game, or a fault").record;
    let rest = games.next().filter(|next| next.is_loose).and_then(|next| next.record.err());
    let first = first.and_then(|record| rest.map_or(Ok(record), Err));
    first.map_err(|fault| Locator::default().error(text, fault))
}

/// Reads each game of a text. There is at least one, or a fault. A broken game gives its fault, and
/// reading goes on with the next.
pub fn games<'a>(
    text: &'a str,
    hints: &'a Hints,
) -> impl Iterator<Item = Result<Record, ReadError>> + 'a {
    let mut locator = Locator::default();
    let games = Games::new(Parts::new(text, hints));
    games.map(move |game| game.record.map_err(|fault| locator.error(text, fault)))
}

/// Reads a text that comes in pieces. It expects many games, so lines under one size may be several.
#[derive(Default)]
pub struct Collection {
    /// From the start of the last game, which the next piece may go on with.
    text: String,
    locator: Locator,
    table: Option<Rc<Table>>,
    list_size: Option<Size>,
}

impl Collection {
    /// Adds a piece that ends after a line or before an SGF game, and visits the games that are whole.
    pub fn read(
        &mut self,
        piece: &str,
        is_last: bool,
        hints: &Hints,
        mut visit: impl FnMut(Result<Record, ReadError>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.text += piece;
        let (text, mut done) = (&self.text, 0);
        let parts = Parts {
            is_whole: is_last,
            starts_in_a_line: self.locator.columns > 0,
            table: self.table.clone(),
            ..Parts::new(text, hints)
        };
        let mut games =
            Games { expects_many: true, list_size: self.list_size, ..Games::new(parts) };
        while games.read_entry() && (is_last || games.entries.next.is_some()) {
            for game in games.found.drain(..) {
                visit(game.record.map_err(|fault| self.locator.error(text, fault)))?;
            }
            let next =
                games.entries.heading.first().or(games.entries.next.as_ref().map(|next| &next.0));
            done = next
                .map_or(0, |part| text[..part.at].trim_end_matches([' ', '\t', '\u{feff}']).len());
            (self.table, self.list_size) = (games.entries.parts.table.clone(), games.list_size);
        }
        self.locator.go_to(text, done);
        self.locator.offset = 0;
        self.text.drain(..done);
        ControlFlow::Continue(())
    }

    /// How many bytes wait for their game to end.
    pub fn waiting(&self) -> usize {
        self.text.len()
    }
}

pub(crate) struct Game {
    pub record: Result<Record, Located>,
    /// Whether no bracket, address or header shows where it starts.
    is_loose: bool,
}

pub(crate) struct Games<'a> {
    entries: Entries<'a>,
    expects_many: bool,
    /// The board of a long list with a game on each line, while that goes on.
    list_size: Option<Size>,
    /// The fault of a text that has no record at all.
    emptiness: Option<Located>,
    found: VecDeque<Game>,
}

impl Iterator for Games<'_> {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        if self.found.is_empty() {
            self.read_entry();
        }
        self.found.pop_front()
    }
}

impl<'a> Games<'a> {
    pub fn new(parts: Parts<'a>) -> Self {
        let entries = Entries::new(parts);
        let emptiness = entries
            .next
            .is_none()
            .then(|| stray::without_record(entries.parts.text, &entries.heading));
        Games { entries, expects_many: false, list_size: None, emptiness, found: VecDeque::new() }
    }

    /// Adds the next entry's games and faults to `found`, in the order of the text. False at the end.
    fn read_entry(&mut self) -> bool {
        let loose = |fault| Game { record: Err(fault), is_loose: true };
        let Some(Entry { kind, lines, notes }) = self.entries.next() else {
            self.found.extend(self.emptiness.take().map(loose));
            return !self.found.is_empty();
        };
        let Parts { text, hints, .. } = self.entries.parts;
        let (comments, remarks): (Vec<Part>, Vec<Part>) =
            notes.into_iter().partition(Part::is_comment);
        let (is_moves, is_diagram) =
            (matches!(kind, Kind::Moves), matches!(kind, Kind::Diagram(_)));
        let list_size = self.list_size.take();
        let mut records = match kind {
            Kind::Game(record) => vec![record],
            Kind::Diagram(block) => {
                let position = diagram::read(block, text, &remarks, &comments, hints);
                vec![position.map(|position| Record::of_position(&position))]
            }
            _ => {
                let records =
                    bare_lines::read(text, &lines, &remarks, self.expects_many, list_size, hints);
                let is_cut = records.len() + 1 >= bare_lines::MOST_LINES;
                self.list_size =
                    records.iter().flatten().map(Record::size).next().filter(|_| is_cut);
                records
            }
        };

        let (first, mut later) = (&lines[0], Vec::new());
        for note in &remarks {
            let Some(size) = records.iter().flatten().map(Record::size).next() else { break };
            let Some(fault) = stray::check(note, first, is_moves, size) else { continue };
            // A stray remark spoils no record that is plainly whole without it.
            let is_open = is_moves
                && (lines.len() > 1
                    || split_size(first.text).0.is_none()
                    || is_size_alone(first.text));
            let shares_its_line = note.at > first.at && note.gap == Gap::Space;
            match &mut records[..] {
                [record] if is_open || shares_its_line || fault.1 == stray::OTHER_ORDER => {
                    *record = Err(fault)
                }
                _ if note.at < first.at => self.found.push_back(loose(fault)),
                _ => later.push(loose(fault)),
            }
        }
        for record in records {
            let record = record.and_then(|record| match is_diagram {
                true => Ok(record),
                false => with_stated_turn(record, &remarks, hints),
            });
            let record = record.and_then(|record| details::add(record, &remarks));
            self.found.push_back(Game { record, is_loose: is_moves || is_diagram });
        }
        self.found.extend(later);
        true
    }
}

/// A remark that differs from the moves is a doubt, which only the hint settles.
fn with_stated_turn(record: Record, remarks: &[Part], hints: &Hints) -> Result<Record, Located> {
    if remarks.is_empty() {
        return Ok(record);
    }
    let own = record.position_at_cursor().to_move();
    if remark::agreed_turn(remarks, Some(own), |word| word.parse().ok(), hints)? == Some(own) {
        return Ok(record);
    }
    let mut record = record.cut_after(record.cursor()).expect("the cursor is on the main line");
    record.set_to_move(!own);
    Ok(record)
}
