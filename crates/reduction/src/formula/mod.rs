//! A quantified formula, as a game: the variables are set in order, each by its owner.

mod read;

use std::sync::Arc;

use hexproof_board::Color;

use crate::game::{excerpt, minimax};
use crate::picture::INK;
use crate::{Game, GoOn, IllegalMove, Picture, Spot, Stroke, Verdict};

/// A quantified Boolean formula in conjunctive normal form, with some of its variables set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(crate) variables: Arc<[Variable]>,
    pub(crate) clauses: Arc<[Vec<Literal>]>,
    /// Of the first so many variables.
    values: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    /// As the file has it.
    pub number: u32,
    /// Black's are existential.
    pub owner: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal {
    /// Its place in the order of the quantifiers.
    pub variable: usize,
    pub is_positive: bool,
}

impl Formula {
    /// As in `x3` and `-x3`.
    pub(crate) fn name(&self, literal: Literal) -> String {
        format!(
            "{}x{}",
            if literal.is_positive { "" } else { "-" },
            self.variables[literal.variable].number
        )
    }

    /// The same, as it is printed.
    pub(crate) fn label(&self, literal: Literal) -> String {
        self.name(literal).replace('-', "¬")
    }
}

/// The positive literal of a variable, and the negative.
pub(crate) fn literals_of(variable: usize) -> [Literal; 2] {
    [true, false].map(|is_positive| Literal { variable, is_positive })
}

impl Game for Formula {
    fn to_move(&self) -> Color {
        self.variables.get(self.values.len()).map_or(Color::Black, |variable| variable.owner)
    }

    fn winner(&self) -> Option<Color> {
        let value = |literal: &Literal| {
            self.values.get(literal.variable).map(|&value| value == literal.is_positive)
        };
        if self
            .clauses
            .iter()
            .any(|clause| clause.iter().all(|literal| value(literal) == Some(false)))
        {
            return Some(Color::White);
        }
        self.clauses
            .iter()
            .all(|clause| clause.iter().any(|literal| value(literal) == Some(true)))
            .then_some(Color::Black)
    }

    fn moves(&self) -> Vec<String> {
        match self.winner() {
            Some(_) => Vec::new(),
            None => literals_of(self.values.len()).map(|literal| self.name(literal)).into(),
        }
    }

    fn play(&mut self, name: &str) -> Result<(), IllegalMove> {
        let place = self
            .moves()
            .iter()
            .position(|own| own == name)
            .ok_or_else(|| IllegalMove(excerpt(name)))?;
        self.values.push(place == 0);
        Ok(())
    }

    fn solve(&self, go_on: &mut GoOn) -> Option<Verdict> {
        minimax(self, go_on)
    }

    /// The literals in two columns, and each clause joined to its own.
    fn picture(&self) -> Picture {
        let place = |literal: Literal| {
            (if literal.is_positive { 40.0 } else { 380.0 }, 50.0 + 60.0 * literal.variable as f32)
        };
        let (mut lines, mut spots) = (Stroke::new(INK, 1.2), Vec::new());
        for (index, variable) in self.variables.iter().enumerate() {
            spots.extend(literals_of(index).map(|literal| Spot {
                label: self.label(literal),
                chooser: Some(variable.owner),
                ..Spot::new(self.name(literal), place(literal))
            }));
        }
        for (index, clause) in self.clauses.iter().enumerate() {
            let (name, at) = (format!("clause{}", index + 1), (210.0, 80.0 + 60.0 * index as f32));
            clause.iter().for_each(|&literal| lines.line([at, place(literal)]));
            spots.push(Spot { label: format!("clause {}", index + 1), ..Spot::new(name, at) });
        }
        let height = 70.0 + 60.0 * self.variables.len().max(self.clauses.len()) as f32;
        Picture { width: 450.0, height, radius: 11.0, strokes: vec![lines], spots }
    }

    fn to_text(&self) -> String {
        let highest = self.variables.iter().map(|variable| variable.number).max().unwrap_or(0);
        let mut text = format!("p cnf {highest} {}\n", self.clauses.len());
        for block in self.variables.chunk_by(|a, b| a.owner == b.owner) {
            text += ["e ", "a "][block[0].owner];
            text.extend(block.iter().map(|variable| format!("{} ", variable.number)));
            text += "0\n";
        }
        for clause in self.clauses.iter() {
            text.extend(clause.iter().map(|&literal| self.name(literal).replace('x', "") + " "));
            text += "0\n";
        }
        text
    }
}
