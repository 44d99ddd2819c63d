//! Playing out every game that the two trees allow.

use hexproof_board::Color;

use crate::board::{Board, COLLIDED, Cells, PLACED, View};
use crate::fallback::{Fallback, StepId, WON};
use crate::restricted::Entry;
use crate::tree::Tree;

/// Where a player stands.
#[derive(Clone, Copy)]
struct Place {
    /// How many probes the tree has here. With none, the fallback policy plays.
    probes: u32,
    /// The first of those, or else the policy's step.
    index: StepId,
}

#[derive(Clone, Copy)]
struct Probe {
    cell: u8,
    sequence: u32,
    next: [Place; 2],
}

#[derive(Clone, Copy)]
struct Seat {
    place: Place,
    sequence: u32,
    /// The opponent's, as this player holds the board.
    hidden: Cells,
}

pub struct Games<'a> {
    board: Board,
    fallbacks: [&'a mut Fallback; 2],
    /// Those of both trees. A leaf is met in many games, so its step is found beforehand.
    probes: Vec<Probe>,
    roots: [Place; 2],
    /// Whether the players hold the board opposite ways up.
    is_turned: bool,
}

impl<'a> Games<'a> {
    /// The trees must be numbered.
    pub fn new(board: Board, trees: &[Tree; 2], fallbacks: [&'a mut Fallback; 2]) -> Games<'a> {
        let roots = [Place { probes: 0, index: WON }; 2];
        let mut games = Games { board, fallbacks, probes: Vec::new(), roots, is_turned: false };
        for player in Color::BOTH {
            games.roots[player] = games.flatten(player, &trees[player], board.first_view(player));
        }
        games
    }

    fn flatten(&mut self, player: Color, tree: &Tree, view: View) -> Place {
        let first = self.probes.len();
        let place = Place { probes: tree.probes.len() as u32, index: first as u32 };
        self.probes.extend(tree.probes.iter().map(|probe| Probe {
            cell: probe.cell,
            sequence: probe.sequence as u32,
            next: [place; 2],
        }));
        for (probe, index) in tree.probes.iter().zip(first..) {
            self.probes[index].next = [COLLIDED, PLACED].map(|outcome| {
                let (view, next) = (view.after(probe.cell, outcome), &probe.next[outcome]);
                match next.probes.is_empty() {
                    true => Place { probes: 0, index: self.fallbacks[player].enter(view, outcome) },
                    false => self.flatten(player, next, view),
                }
            });
        }
        place
    }

    /// Adds the entries of Black's wins, with the players holding the board the same way up or not.
    pub fn record(&mut self, is_turned: bool, entries: &mut Vec<Entry>) {
        self.is_turned = is_turned;
        let seats = Color::BOTH.map(|player| Seat {
            place: self.roots[player],
            sequence: 0,
            hidden: self.board.first_view(player).known,
        });
        let base = self.play(seats, self.board.first_mover(), entries);
        entries.push(([0, 0], base));
    }

    /// Returns the commoner result, and records only departures from it. That keeps the matrix
    /// sparse.
    fn play(&mut self, mut seats: [Seat; 2], mut mover: Color, entries: &mut Vec<Entry>) -> i32 {
        // Forced probes take no recursion.
        let Place { probes, index } = loop {
            let place @ Place { probes, index } = seats[mover].place;
            match probes {
                0 => {
                    let (outcome, next) =
                        self.probe(&mut seats, mover, self.fallbacks[mover].cell(index));
                    seats[mover].place.index = self.fallbacks[mover].next(index, outcome);
                    if seats[mover].place.index == WON {
                        return i32::from(mover == Color::Black);
                    }
                    mover = next;
                }
                1 => match self.follow(&mut seats, mover, index) {
                    Some(next) => mover = next,
                    None => return i32::from(mover == Color::Black),
                },
                _ => break place,
            }
        };
        let mut wins = 0u32;
        for number in 0..probes {
            let mut seats = seats;
            let result = match self.follow(&mut seats, mover, index + number) {
                Some(next) => self.play(seats, next, entries),
                None => i32::from(mover == Color::Black),
            };
            wins |= (result as u32) << number;
        }
        let base = 2 * wins.count_ones() > probes;
        for number in (0..probes).filter(|number| (wins >> number & 1 == 1) != base) {
            let mut pair = seats.map(|seat| seat.sequence);
            pair[mover] = self.probes[(index + number) as usize].sequence;
            entries.push((pair, if base { -1 } else { 1 }));
        }
        base.into()
    }

    /// Makes one of a tree's probes. Returns who probes next, unless the mover has won.
    #[inline]
    fn follow(&self, seats: &mut [Seat; 2], mover: Color, index: u32) -> Option<Color> {
        let probe = &self.probes[index as usize];
        let (outcome, next) = self.probe(seats, mover, probe.cell);
        let place = probe.next[outcome];
        (seats[mover].place, seats[mover].sequence) = (place, probe.sequence);
        (place.probes > 0 || place.index != WON).then_some(next)
    }

    /// Returns the outcome, and who probes next.
    #[inline]
    fn probe(&self, seats: &mut [Seat; 2], mover: Color, cell: u8) -> (usize, Color) {
        if seats[mover].hidden >> cell & 1 == 1 {
            return (COLLIDED, if self.board.is_classic { mover } else { !mover });
        }
        seats[!mover].hidden |= 1 << if self.is_turned { self.board.turn_cell(cell) } else { cell };
        (PLACED, !mover)
    }
}
