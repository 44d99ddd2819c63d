//! The standard templates. Only their diagrams are stored: every verdict is computed.

use crate::{Edge, Mark, Template};

/// A template that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name.
    pub name: &'static str,
    /// Another name for it.
    pub alias: Option<&'static str>,
    /// Its diagram, whose first line is a comment that describes it.
    pub diagram: &'static str,
}

macro_rules! entries {
    ($($name:literal $(or $alias:literal)?,)*) => {
        &[$(Entry {
            name: $name,
            alias: entries!(@alias $($alias)?),
            diagram: include_str!(concat!("../catalogue/", $name, ".txt")),
        }),*]
    };
    (@alias) => { None };
    (@alias $alias:literal) => { Some($alias) };
}

/// The edge templates by row, and then the interior ones.
pub const CATALOGUE: &[Entry] = entries![
    "II",
    "III-1-a" or "ziggurat",
    "III-1-b",
    "III-pair",
    "III-helper",
    "IV-1-a",
    "IV-1-b",
    "IV-1-c",
    "IV-1-d",
    "IV-2-l",
    "IV-pair",
    "IV-helper",
    "V-1-a",
    "V-1-b",
    "V-pair",
    "V-helper",
    "VI-1-a",
    "VII-1-a",
    "VII-1-b",
    "VII-1-ab",
    "VII-1-ac",
    "bridge",
    "wheel",
    "trapezoid" or "mouth",
    "crescent",
    "span",
    "parallelogram",
    "box",
    "diamond",
];

impl Entry {
    /// Finds an entry by either name, whatever its case and hyphens: `iv1a` is `IV-1-a`.
    pub fn named(name: &str) -> Option<&'static Entry> {
        let plain = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        CATALOGUE.iter().find(|entry| {
            [entry.name].into_iter().chain(entry.alias).any(|own| plain(own) == plain(name))
        })
    }

    /// The entry that an edge template is, or is the mirror image of.
    pub fn of(template: &Template) -> Option<&'static Entry> {
        // Each cell as its row from the edge, and its half-cells from the left.
        let shape = |template: &Template, direction: i16| {
            let last_row = i16::from(template.origin.row) + template.size.rows() as i16 - 1;
            let live = template
                .marked()
                .filter(|(_, mark)| !matches!(mark, Mark::Outside | Mark::Opponent));
            let mut cells: Vec<_> = (live
                .map(|(cell, mark)| (i16::from(cell.row), i16::from(cell.column), mark)))
            .map(|(row, column, mark)| {
                (direction * (2 * column + row), last_row - row, mark.sign())
            })
            .collect();
            cells.sort_unstable();
            let left = cells.first().map_or(0, |cell| cell.0);
            cells.iter_mut().for_each(|cell| cell.0 -= left);
            (template.edge == Some(Edge::Bottom)).then_some(cells)
        };
        let images = [shape(template, 1)?, shape(template, -1)?];
        let own = |entry: &Entry| shape(&Template::read(entry.diagram).ok()?, 1);
        CATALOGUE.iter().find(|entry| own(entry).is_some_and(|own| images.contains(&own)))
    }

    /// A few words about it.
    pub fn description(&self) -> &'static str {
        self.diagram.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}
