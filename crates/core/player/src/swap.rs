//! The swap rule: after the first stone, the second player may take it over.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use hexproof_board::{Cell, Color, Position, Size};
use hexproof_mcts::Tree;
use hexproof_records::{Node, Record};
use hexproof_solver::{Goal, Report, SolveError, check_size};

use crate::clock::{Clock, share_of};
use crate::frame::Frame;
use crate::player::{after, as_estimate};
use crate::{BookEntry, Player};

/// Each round searches a first stone so many times as long as the last.
const GROWTH: u32 = 6;
/// Every stone is searched for so many visits. Later rounds take the fairer half, down to a few.
const VISITS_FOR_ALL: u32 = 36;
const FEWEST_STONES: usize = 6;
const MOST_VISITS: u32 = 50_000;
/// For each of the two stones that show the [`bias`], within a share of the time.
const BIAS_VISITS: u32 = 36;
const BIAS_SHARE: f32 = 0.1;
const MOST_BIAS: f32 = 0.1;
/// Another search may put a stone this much higher, and then swap it.
const DOUBT: f32 = 0.03;
const BOOK_DOUBT: f32 = 0.01;
/// First stones that differ by less than this are equally fair, and so are at least a few.
const EVENNESS: f32 = 0.06;
const FEWEST_CHOICES: usize = 4;
/// Where the map is flat, the margin is at most this share of the way down to the weakest stone.
const NARROWING: f32 = 0.25;
const HOPELESS: f32 = 0.1;

/// Where a game stands under the swap rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapPhase {
    /// The next stone may be swapped.
    FirstMove,
    /// The mover may swap.
    MaySwap,
    /// There is no such rule, or its moment has passed.
    Over,
}

impl SwapPhase {
    /// In a position, given whether the rule holds and nobody has swapped.
    pub fn of(position: &Position, is_in_force: bool) -> SwapPhase {
        let mover = position.to_move();
        let stones = [mover, !mover].map(|color| position.cells_of(Some(color)).count());
        // One who has a single row to cross wins with any stone, which leaves no time to swap.
        let way = |color: Color| [position.size().rows(), position.size().columns()][color];
        match (is_in_force, stones) {
            (true, [0, 0]) if way(mover) > 1 => SwapPhase::FirstMove,
            (true, [0, 1]) if way(!mover) > 1 => SwapPhase::MaySwap,
            _ => SwapPhase::Over,
        }
    }

    /// After so many moves of a game's main line.
    pub fn after(game: &Record, moves: usize, has_swap_rule: bool) -> SwapPhase {
        let plays = game.main_line().iter().filter_map(|node| node.play);
        let has_swapped = plays.take(moves).any(|(_, action)| action.is_swap());
        let position = game.position_after(moves).filter(|_| has_swap_rule && !has_swapped);
        position.map_or(SwapPhase::Over, |position| SwapPhase::of(&position, true))
    }
}

/// Whether a record shows that its game has the swap rule, by `RU[swap]` or a swap of the first stone
/// in any of its lines.
pub fn shows_swap_rule(game: &Record) -> bool {
    let mut counts: Vec<usize> = Vec::new();
    let is_early_swap = |(parent, node): (usize, &Node)| {
        let moves = counts.get(parent).unwrap_or(&0) + usize::from(node.play.is_some());
        counts.push(moves);
        moves <= 2 && node.play.is_some_and(|(_, action)| action.is_swap())
    };
    game.main_line()[0].texts("RU").any(|rule| rule.eq_ignore_ascii_case("swap"))
        || game.nodes().any(is_early_swap)
}

/// What is known and guessed about opening on one cell, if nobody swaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FirstStone {
    /// The cell.
    pub cell: Cell,
    /// The estimate of the opener's chance. It never leans against what is proven.
    pub chance: f32,
    /// Whether the opener wins, if that is proven.
    pub is_won: Option<bool>,
    /// The visits behind the estimate, unless it is the book's.
    pub visits: Option<u32>,
    /// Beck showed that a1 and b1 lose on a square, but a flat map can rate them as nearly fair.
    is_in_corner: bool,
}

impl FirstStone {
    /// Black's stone with its estimate, and the solver's verdict on it or on its image under a half-turn.
    fn new(
        size: Size,
        cell: Cell,
        chance: f32,
        visits: Option<u32>,
        report: &Report,
    ) -> FirstStone {
        let cells = [cell, size.turned(cell)];
        let is_among = |moves: &[Cell]| cells.iter().any(|cell| moves.contains(cell));
        let (is_won, chance) = if is_among(&report.winning_moves) {
            (Some(true), chance.max(0.5 + BOOK_DOUBT))
        } else if is_among(&report.losing_moves) {
            (Some(false), chance.min(0.5 - BOOK_DOUBT))
        } else {
            (None, chance)
        };
        let is_in_corner = cells.iter().any(|&cell| size.index(cell) < 2);
        FirstStone { cell, chance, is_won, visits, is_in_corner }
    }

    /// Whether the second player should take it.
    pub fn is_swapped(&self) -> bool {
        self.is_won.unwrap_or(self.chance > 0.5)
    }

    /// The estimate of the opener's chance, against one who swaps rightly.
    pub fn chance_under_the_rule(&self) -> f32 {
        self.chance.min(1.0 - self.chance)
    }

    /// Whether it would be left, and still gives the opener a game.
    pub fn is_fair(&self) -> bool {
        !self.is_swapped() && self.chance > HOPELESS
    }

    /// Whether it can be recommended: it would not be swapped, even on a second look.
    fn is_safe(&self) -> bool {
        let doubt = self.visits.map_or(BOOK_DOUBT, |_| DOUBT);
        !self.is_won.unwrap_or(self.chance + doubt > 0.5)
    }

    /// Stones of an earlier class come first, whatever the estimates.
    fn class(&self) -> impl Ord + use<> {
        let is_weak = self.is_in_corner && self.is_won.is_none() && self.is_safe();
        (!self.is_safe(), is_weak, self.is_won, self.is_swapped())
    }

    /// Best first. Of two proven losses, the one that looks nearer to a win is the better try.
    fn rank(&self) -> impl Ord + use<> {
        let chance = if self.is_safe() { self.chance } else { self.chance_under_the_rule() };
        (self.class(), Reverse(chance.to_bits()))
    }
}

/// How much too high some estimates are for one who answers a first stone. `estimate` gives them.
///
/// On a large board they can lean to one side by as much as first stones differ. But on a square the
/// middle of the opener's own edge is little better than a pass, which gives the second player what
/// the centre gives the first, so an even game lies half way between the two.
pub fn bias(size: Size, estimate: impl FnMut(Cell) -> f32) -> f32 {
    if size != size.mirrored() || size.rows() < 3 {
        return 0.0;
    }
    let centre = (size.rows() - 1) / 2 * size.columns() + size.columns() / 2;
    let [edge, centre] = [(size.columns() - 1) / 2, centre].map(|at| size.cell(at)).map(estimate);
    (f32::midpoint(edge, centre) - 0.5).clamp(-MOST_BIAS, MOST_BIAS)
}

/// An estimate with a [`bias`] taken out. That fades towards a sure result.
pub fn debiased(chance: f32, bias: f32) -> f32 {
    (chance - bias * 4.0 * chance * (1.0 - chance)).clamp(0.01, 0.99)
}

impl Player {
    /// The [`bias`] of this player's estimates of a position, if it has only a first stone.
    pub(crate) fn bias_in(&self, position: &Position, clock: &mut Clock) -> f32 {
        if SwapPhase::of(position, true) != SwapPhase::MaySwap {
            return 0.0;
        }
        let empty = Position::empty(position.size());
        bias(empty.size(), |cell| {
            let mut tree = Tree::new(&Frame::canonical(&after(&empty, cell)).position);
            tree.use_instructions(self.options.isa);
            let mut clock = share_of(clock, BIAS_SHARE);
            let go_on = &mut |tree: &Tree| tree.visits() < BIAS_VISITS && clock() < 1.0;
            tree.grow(&self.network, NonZeroUsize::MIN, go_on);
            as_estimate(tree.stats().win_rate)
        })
    }

    /// Estimates the first stones on an empty board, with what the solver can prove of them. They come
    /// best first under the swap rule: those that would be left, and then the others. Stones are missing
    /// only if time runs out at once.
    pub fn first_stones(
        &self,
        empty: &Position,
        clock: &mut Clock,
    ) -> Result<Vec<FirstStone>, SolveError> {
        check_size(empty.size())?;
        let frame = Frame::canonical(empty);
        let report = self.try_solving(&frame.position, Goal::EveryMove, clock, &mut |_| ())?;
        // Once all is proven, the estimates only break ties.
        let most_visits = if report.is_complete { VISITS_FOR_ALL } else { u32::MAX };
        let player = Player { most_visits: self.most_visits.min(most_visits), ..self.clone() };
        Ok(listed(&frame, player.search_first_stones(&frame.position, &report, clock)))
    }

    /// One stone of each two that a half-turn makes alike.
    fn search_first_stones(
        &self,
        empty: &Position,
        report: &Report,
        clock: &mut Clock,
    ) -> Vec<FirstStone> {
        let mut cells: Vec<Cell> =
            empty.size().cells().take(empty.size().area().div_ceil(2)).collect();
        let from_book = |&cell: &Cell| {
            let chance = 1.0 - BookEntry::of(&after(empty, cell))?.chance;
            Some(FirstStone::new(empty.size(), cell, chance, None, report))
        };
        if let Some(stones) = cells.iter().map(from_book).collect() {
            return stones;
        }
        // If time is short, the stones that were tried are a fair sample. The first is the weakest.
        // A shuffle would differ where `usize` is narrower.
        let mut random = fastrand::Rng::with_seed(0);
        cells[1..].sort_by_cached_key(|_| random.u32(..));
        let bias = self.bias_in(&after(empty, cells[0]), clock);
        let search = |cell, visits, clock: &mut Clock| {
            let mut tree = Tree::new(&Frame::canonical(&after(empty, cell)).position);
            self.grow(&mut tree, visits, &mut |_| clock() < 1.0);
            let chance = 1.0 - debiased(as_estimate(tree.stats().win_rate), bias);
            FirstStone::new(empty.size(), cell, chance, Some(tree.visits()), report)
        };
        let mut stones = Vec::new();
        for cell in cells {
            stones.push(search(cell, 1, clock));
            if clock() >= 1.0 {
                return stones;
            }
        }
        let (mut visits, mut count) = (1, stones.len());
        while visits < self.most_visits.min(MOST_VISITS) {
            if visits >= VISITS_FOR_ALL {
                count = (count / 2).max(FEWEST_STONES);
            }
            visits *= GROWTH;
            stones.sort_by_key(|stone| {
                (stone.is_won.is_some(), Reverse(stone.chance_under_the_rule().to_bits()))
            });
            for stone in stones.iter_mut().take(count) {
                let deeper = search(stone.cell, visits, clock);
                *stone = if deeper.visits >= stone.visits { deeper } else { *stone };
                if clock() >= 1.0 {
                    return stones;
                }
            }
        }
        stones
    }
}

/// Both stones of each pair, best first and on the board that was asked about.
fn listed(frame: &Frame, stones: Vec<FirstStone>) -> Vec<FirstStone> {
    let (size, mut all) = (frame.position.size(), Vec::new());
    for stone in stones {
        let mut cells = vec![stone.cell, size.turned(stone.cell)];
        cells.dedup();
        all.extend(cells.iter().map(|&cell| FirstStone { cell: frame.cell(cell), ..stone }));
    }
    all.sort_by_key(FirstStone::rank);
    all
}

/// The opener's chance under the swap rule, by the best stone that is not proven to lose by it.
pub(crate) fn openers_chance(stones: &[FirstStone]) -> f32 {
    let open = stones.iter().find(|stone| stone.is_won.is_none());
    open.unwrap_or(&stones[0]).chance_under_the_rule()
}

/// The stones to open with, of some that are listed best first.
pub fn fairest(stones: &[FirstStone]) -> &[FirstStone] {
    let weakest = stones.iter().map(|stone| stone.chance).fold(1.0, f32::min);
    let is_fair = |&(place, stone): &(usize, &FirstStone)| {
        let margin = EVENNESS.min(NARROWING * (stones[0].chance - weakest));
        let is_close = place < FEWEST_CHOICES || stone.chance > stones[0].chance - margin;
        place == 0 || stone.is_safe() && is_close && stone.class() == stones[0].class()
    };
    &stones[..stones.iter().enumerate().take_while(is_fair).count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_corner_nor_a_proven_loss_makes_up_the_number_of_the_fairest() {
        let size: Size = "9".parse().unwrap();
        let report = Report { losing_moves: vec!["d2".parse().unwrap()], ..Report::default() };
        let stones =
            [("a1", 0.46), ("d2", 0.45), ("a3", 0.4), ("e5", 0.8)].map(|(cell, chance)| {
                FirstStone::new(size, cell.parse().unwrap(), chance, Some(1), &report)
            });
        let stones = listed(&Frame::canonical(&Position::empty(size)), stones.into());
        let names = |stones: &[FirstStone]| {
            stones.iter().map(|stone| stone.cell.to_string()).collect::<Vec<_>>()
        };
        assert_eq!(names(&stones), ["a3", "i7", "d2", "f8", "a1", "i9", "e5"]);
        assert_eq!(names(fairest(&stones)), ["a3", "i7"]);
    }

    #[test]
    fn with_no_time_left_the_bias_is_that_of_first_impressions() {
        let (player, empty) = (Player::default(), Position::empty("12".parse().unwrap()));
        let at_a_glance = bias(empty.size(), |cell| {
            let mut tree = Tree::new(&Frame::canonical(&after(&empty, cell)).position);
            player.grow(&mut tree, 1, &mut |_| false);
            as_estimate(tree.stats().win_rate)
        });
        let position = after(&empty, empty.size().cell(0));
        assert_eq!(player.bias_in(&position, &mut || 1.0), at_a_glance);
        assert_ne!(player.bias_in(&position, &mut || 0.0), at_a_glance);
    }
}
