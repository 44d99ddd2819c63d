//! Bounds on Black's probability of winning, for people and for scripts.

use dashu_ratio::RBig;
use hexproof_dark::{Game, Rule, Solution};
use serde_json::{Value, json};

use crate::output::counted;

/// What Black's strategy guarantees, and what White's does. A side may be missing.
#[derive(Clone, Default)]
pub struct Bounds {
    pub lower: Option<RBig>,
    pub upper: Option<RBig>,
}

/// Which way a decimal is rounded. A bound is rounded so that it stays one.
#[derive(Clone, Copy)]
pub enum Rounding {
    Down,
    Nearest,
    Up,
}

/// A number that is not negative, to some decimal places.
pub fn decimal(number: &RBig, places: usize, rounding: Rounding) -> String {
    let scaled = number * RBig::from(10u64.pow(places as u32));
    let digits = match rounding {
        Rounding::Down => scaled.floor(),
        Rounding::Nearest => scaled.round(),
        Rounding::Up => scaled.ceil(),
    };
    let digits = format!("{digits:0width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{whole}.{fraction}")
}

/// To the four places that published values have.
pub fn percentage(chance: &RBig) -> String {
    format!("{}%", decimal(&(chance * RBig::from(100)), 4, Rounding::Nearest))
}

/// A game's name and sides, with the name of the same game in OpenSpiel.
pub fn title(game: Game) -> String {
    let (columns, rows) = (game.size().columns(), game.size().rows());
    let mut text = format!(
        "Dark Hex, {game}\nBlack starts, and joins top to bottom across {}. White crosses {}.\n",
        counted(rows, "row"),
        counted(columns, "column"),
    );
    if game.opening().is_none() {
        let version = if game.rule() == Rule::Abrupt { "adh" } else { "cdh" };
        text += &format!(
            "In OpenSpiel: dark_hex(num_cols={columns},num_rows={rows},gameversion={version},obstype=reveal-nothing)\n"
        );
        if game.rule() == Rule::Classic {
            text += "Its information-state string gives collisions away, so its nash_conv can be more\n\
                     than twice our gap. Its tensor knows only what a player knows here.\n";
        }
    }
    text
}

impl Bounds {
    pub fn of(solution: &Solution) -> Bounds {
        Bounds { lower: Some(solution.lower().clone()), upper: Some(solution.upper().clone()) }
    }

    /// One side is enough if it proves a certain win.
    pub fn value(&self) -> Option<RBig> {
        let lower = self.lower.clone().unwrap_or(RBig::ZERO);
        (lower == self.upper.clone().unwrap_or(RBig::ONE)).then_some(lower)
    }

    pub fn add_json(&self, object: &mut Value) {
        object["lower"] = json!(self.lower.as_ref().map(RBig::to_string));
        object["upper"] = json!(self.upper.as_ref().map(RBig::to_string));
        object["exact"] = json!(self.value().is_some());
    }

    pub fn in_words(&self) -> String {
        let line = |label: &str, number: &RBig, rounding| {
            format!("  {label:<9}{}  {number}\n", decimal(number, 9, rounding))
        };
        let mut text = "Black's probability of winning, against the best response:\n".to_owned();
        if let Some(lower) = &self.lower {
            text += &line("at least", lower, Rounding::Down);
        }
        if let Some(upper) = &self.upper {
            text += &line("at most", upper, Rounding::Up);
        }
        if let (Some(lower), Some(upper)) = (&self.lower, &self.upper) {
            text += &line("gap", &(upper - lower), Rounding::Up);
        }
        text + &match self.value() {
            Some(value) => format!("The value is exactly {value} ({}).\n", percentage(&value)),
            None if self.lower.is_none() => {
                "Black's strategy would give the lower bound.\n".to_owned()
            }
            None if self.upper.is_none() => {
                "White's strategy would give the upper bound.\n".to_owned()
            }
            None => "The value lies between the two bounds.\n".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_bound_is_still_a_bound() {
        let two_thirds = RBig::from(2) / RBig::from(3);
        assert_eq!(decimal(&two_thirds, 3, Rounding::Down), "0.666");
        assert_eq!(decimal(&(RBig::ONE - &two_thirds), 3, Rounding::Up), "0.334");
        assert_eq!(decimal(&RBig::ONE, 2, Rounding::Up), "1.00");
        assert_eq!(percentage(&(two_thirds / RBig::from(1000))), "0.0667%");
    }
}
