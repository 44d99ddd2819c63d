//! From SGF's tokens to a game tree, with each dialect's moves made standard.

use hexproof_board::{Cell, Color, MoveError, Size};

use super::syntax::{Token, Value};
use crate::error::{Located, excerpt};
use crate::line::Line;
use crate::node::{escape, parse_cell};
use crate::record::MOST_ITEMS;
use crate::{Dialect, Fault, Hint, Hints, Move, Node, Property, Record};

/// What the writer states for itself.
const FORMAT_PROPERTIES: [&str; 4] = ["FF", "GM", "CA", "SZ"];

struct Reader<'a> {
    hints: &'a Hints,
    is_little_golem: bool,
    is_old_hexgui: bool,
    line: Line,
    set_up_count: usize,
}

pub(super) fn read(
    tokens: &[Token],
    is_little_golem: bool,
    hints: &Hints,
) -> Result<Record, Located> {
    let main_line = || {
        tokens.iter().take_while(|token| !matches!(token, Token::Close)).filter_map(Token::value)
    };
    let find = |name: &str| main_line().find(|value| value.is(name));
    if let Some(game) = find("GM").filter(|game| game.text.trim() != "11") {
        return Err(game.refused("this is not a Hex record, which has GM[11]"));
    }
    if let Some(komi) = find("KM").filter(|_| find("GM").is_none()) {
        return Err(komi.refused("a record with komi and without GM[11] is one of Go"));
    }
    let size = match find("SZ") {
        Some(stated) => stated.size()?,
        None => hints.size.unwrap_or_else(|| Size::new(11, 11).expect("it is a board")),
    };
    let mut sizes = tokens.iter().filter_map(Token::value).filter(|value| value.is("SZ"));
    if let Some(other) = sizes.find(|value| value.size() != Ok(size)) {
        return Err(other.refused("the game began on another board"));
    }
    if let Some(first) = main_line().find(|value| value.is("B") || value.is("W") || value.is("AB"))
    {
        let is_in_doubt = first.is("W") && two_letter_cell(first.text.trim()).is_some();
        if is_in_doubt && !is_little_golem && hints.dialect != Some(Dialect::Standard) {
            let doubt = "W starts with a two-letter cell, as on Little Golem, where W is Black";
            return Err((first.offset, Fault::Ambiguous(doubt, Hint::Dialect)));
        }
    }
    let is_old_hexgui = find("AP").is_some_and(|program| writes_swap_sides_as_pieces(program.text));
    Reader { hints, is_little_golem, is_old_hexgui, line: Line::new(size), set_up_count: 0 }
        .tree(size, tokens)
}

impl Reader<'_> {
    fn tree(mut self, size: Size, tokens: &[Token]) -> Result<Record, Located> {
        let (mut tree, mut parent) = (Vec::<(usize, Node)>::new(), 0);
        let (mut forks, mut main) = (Vec::new(), None);
        for (index, token) in tokens.iter().enumerate() {
            match token {
                Token::Open => forks.push((parent, self.line.clone())),
                Token::Close => {
                    let (fork, line) = forks.pop().expect("the brackets match");
                    let end = std::mem::replace(&mut self.line, line);
                    main.get_or_insert((tree.len(), end));
                    parent = fork;
                }
                Token::Node => {
                    let mut node = self.node(&tokens[index + 1..], tree.is_empty())?;
                    // The root stands for the position before the first move.
                    if tree.is_empty() && node.play.is_some() {
                        let play = Node {
                            play: node.play.take(),
                            turn: node.turn.take(),
                            ..Node::default()
                        };
                        tree.push((0, std::mem::replace(&mut node, play)));
                    }
                    tree.push((std::mem::replace(&mut parent, tree.len()), node));
                }
                Token::Value(_) => {}
            }
        }
        let (length, end) = main.expect("a game has a closing bracket");
        Ok(Record::of_tree(size, tree, length, end))
    }

    /// Reads the node whose values start `tokens`, and plays it.
    fn node(&mut self, tokens: &[Token], is_root: bool) -> Result<Node, Located> {
        let values = || tokens.iter().map_while(Token::value);
        let (mut node, mut offset) = (Node::default(), 0);
        for value in values() {
            if let Some(color) = self.mover(value) {
                let action = self.action(value, color, &tokens[values().count()..])?;
                if node.play.replace((color, action)).is_some() {
                    return Err(value.refused("a node can hold only one move"));
                }
                offset = value.offset;
            } else if value.is("PL") {
                let color = value
                    .text
                    .trim()
                    .parse()
                    .map_err(|_| value.refused("the player must be B or W"))?;
                node.turn = Some(self.standard(color));
            } else if let Some(owner) = self.set_up_owner(value) {
                self.set_up(value, owner, &mut node.set_up)?;
            } else if !(FORMAT_PROPERTIES.iter().any(|name| value.is(name))
                && (is_root || value.is("SZ")))
            {
                self.keep(value, &mut node.properties);
            }
        }
        // The order of a node's properties means nothing. This is the one in which HexGui applies them.
        node.set_up.sort_by_key(|&(_, owner)| owner.map_or(2, |color| color as u8));
        self.line.apply(&node).map_err(|fault| (offset, fault))?;
        Ok(node)
    }

    fn keep(&self, value: &Value, properties: &mut Vec<Property>) {
        let text = if self.is_little_golem && value.is_name() {
            escape(value.text)
        } else {
            value.text.to_owned()
        };
        match properties.last_mut().filter(|last| value.is(&last.name)) {
            Some(last) => last.values.push(text),
            None => properties.push(Property { name: value.standard_name(), values: vec![text] }),
        }
    }

    fn standard(&self, written: Color) -> Color {
        if self.is_little_golem { !written } else { written }
    }

    fn mover(&self, value: &Value) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| value.is(["B", "W"][color])).map(|c| self.standard(c))
    }

    fn set_up_owner(&self, value: &Value) -> Option<Option<Color>> {
        let color = Color::BOTH.into_iter().find(|&color| value.is(["AB", "AW"][color]));
        color.map(|color| Some(self.standard(color))).or(value.is("AE").then_some(None))
    }

    fn action(&self, value: &Value, color: Color, later: &[Token]) -> Result<Move, Located> {
        let text = value.text.trim();
        let unless_it_shows = if text.eq_ignore_ascii_case("swap") {
            self.hints.swap.map_or(
                if self.is_little_golem { Move::SwapPieces } else { Move::SwapSides },
                Move::from,
            )
        } else if text.eq_ignore_ascii_case("swap-pieces") {
            if self.is_old_hexgui { Move::SwapSides } else { Move::SwapPieces }
        } else {
            let action =
                two_letter_cell(text).map_or_else(|| text.parse(), |cell| Ok(Move::Stone(cell)));
            return action.map_err(|fault| (value.offset, fault));
        };
        // Many files say one swap and mean the other. Who places the next stone gives it away.
        let line = later.iter().take(100).take_while(|token| !matches!(token, Token::Close));
        let mut values = line.filter_map(Token::value).take_while(|value| !value.is("PL"));
        let next = values.find(|value| self.mover(value).is_some() && !gives_up(value.text));
        Ok(match next.and_then(|value| self.mover(value)) {
            Some(next) if next == color => Move::SwapSides,
            Some(_) => Move::SwapPieces,
            None => unless_it_shows,
        })
    }

    /// Adds one cell, or the rectangle between two.
    fn set_up(
        &mut self,
        value: &Value,
        owner: Option<Color>,
        set_up: &mut Vec<(Cell, Option<Color>)>,
    ) -> Result<(), Located> {
        let (size, text) = (self.line.position.size(), value.text.trim());
        if text.is_empty() {
            return Ok(());
        }
        let corner = |text: &str| match two_letter_cell(text).map_or_else(|| parse_cell(text), Ok) {
            Ok(cell) if size.contains(cell) => Ok(cell),
            Ok(cell) => Err((value.offset, Fault::SetUp(MoveError::OffBoard(cell, size)))),
            Err(fault) => Err((value.offset, fault)),
        };
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let (first, last) = (corner(first.trim())?, corner(last.trim())?);
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        for row in span(first.row, last.row) {
            set_up.extend(
                span(first.column, last.column).map(|column| (Cell { row, column }, owner)),
            );
            self.set_up_count += span(first.column, last.column).count();
        }
        if self.set_up_count > MOST_ITEMS { Err((value.offset, Fault::TooLarge)) } else { Ok(()) }
    }
}

fn gives_up(text: &str) -> bool {
    matches!(text.trim().parse(), Ok(Move::Resign | Move::Forfeit))
}

/// A column and then a row, each as a letter.
fn two_letter_cell(text: &str) -> Option<Cell> {
    let &[column, row] = text.as_bytes() else { return None };
    let index =
        |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    Some(Cell { row: index(row)?, column: index(column)? })
}

/// HexGui did so up to version 0.9, and in the versions that called themselves 1.0.
fn writes_swap_sides_as_pieces(program: &str) -> bool {
    let program = program.trim().to_ascii_lowercase();
    let minor = program.strip_prefix("hexgui:0.").and_then(|rest| rest.split('.').next());
    minor.is_some_and(|digits| digits.len() == 1) || program == "hexgui:1.0."
}

impl<'a> Token<'a> {
    fn value(&self) -> Option<&Value<'a>> {
        if let Token::Value(value) = self { Some(value) } else { None }
    }
}

impl Value<'_> {
    fn size(&self) -> Result<Size, Located> {
        let text = self.text.trim();
        let size = text.replace(' ', "").replace(':', "x").parse();
        size.map_err(|cause| (self.offset, Fault::Size(excerpt(text), cause)))
    }

    fn refused(&self, cause: &'static str) -> Located {
        let (name, value) = (excerpt(self.name), excerpt(self.text).escape_debug().to_string());
        (self.offset, Fault::Property { name, value, cause })
    }
}
