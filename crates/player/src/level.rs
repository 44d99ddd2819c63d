//! An opponent of a chosen strength, who knows the swap rule.

use std::time::Duration;

use hexproof_board::{Cell, Color, Grid, Position, Size};
use hexproof_records::{Move, Record, play_move};
use hexproof_solver::{Goal, SolveError};

use crate::analysis::{after, check_size};
use crate::clock::{Clock, share_of};
use crate::road::Road;
use crate::{Player, WIDEST};

/// For each level, how often it moves on a glance, without a search.
const GLANCES: [f32; 10] = [1.0, 0.8, 0.62, 0.47, 0.34, 0.23, 0.14, 0.07, 0.03, 0.0];

/// How well to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// A move, and what is known of the game after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// A stone, or the swap.
    pub action: Move,
    /// Who wins after it, if that is proven.
    pub winner: Option<Color>,
    /// The mover's chance, if there was a search: an estimate, unless there is a `winner`.
    pub win_rate: Option<f32>,
}

/// A move that threw a proven win away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// The move.
    pub played: Move,
    /// One that is proven to win.
    pub winning: Move,
}

impl Level {
    /// The strongest level that plays under a clock.
    pub const STRONGEST: Level = Level(GLANCES.len() as u8);
    /// Solves each position, however long that takes.
    pub const PERFECT: Level = Level(u8::MAX);
    /// The most cells on which [`Level::PERFECT`] answers within seconds.
    pub const PERFECT_AREA: usize = 49;

    /// A level from 1, the weakest, to 10.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::STRONGEST.0).contains(&number).then_some(Level(number))
    }

    /// Whether it can play on a board.
    pub fn suits(self, size: Size) -> bool {
        self != Level::PERFECT || size.area() <= Level::PERFECT_AREA
    }

    /// The time that it wants for a move. The clock of the perfect level is only a way to stop it.
    pub fn time(self) -> Duration {
        Duration::from_millis(if self == Level::PERFECT {
            600_000
        } else {
            20 * u64::from(self.0).pow(2)
        })
    }
}

impl Player {
    /// The move of the side to move at the end of a game. There is none once the game is over.
    pub fn decide(
        &self,
        game: &Record,
        level: Level,
        has_swap_rule: bool,
        seed: u64,
        clock: &mut Clock,
    ) -> Result<Option<Decision>, SolveError> {
        let position = game.last_position();
        check_size(position)?;
        if position.winner().is_some() {
            return Ok(None);
        }
        let mut random = fastrand::Rng::with_seed(seed);
        let glances = GLANCES.get(usize::from(level.0) - 1).copied().unwrap_or(0.0);
        let unsearched =
            |cell| Decision { action: Move::Stone(cell), winner: None, win_rate: None };
        if has_swap_rule && position.cells_of(None).count() == position.size().area() {
            return Ok(self.most_even_move(position, clock)?.map(unsearched));
        }
        let may_swap = has_swap_rule && game.allows_swap();
        if !may_swap && random.f32() < glances {
            return Ok(glance(position, usize::from(level.0) + 2, &mut random).map(unsearched));
        }
        let mover = position.to_move();
        Ok(self.choose(position, clock)?.map(|choice| {
            // After a swap, the mover has the other side of the same game.
            let (action, win_rate) = match may_swap && choice.win_rate < 0.5 {
                true => (Move::SwapPieces, 1.0 - choice.win_rate),
                false => (Move::Stone(choice.cell), choice.win_rate),
            };
            let winner = choice.is_proven.then_some(if win_rate > 0.5 { mover } else { !mover });
            Decision { action, winner, win_rate: Some(win_rate) }
        }))
    }

    /// Whether the last move of a game is proven to have thrown a win away.
    pub fn slip(
        &self,
        game: &Record,
        has_swap_rule: bool,
        clock: &mut Clock,
    ) -> Result<Option<Slip>, SolveError> {
        let last = game.main_line().last().and_then(|node| node.play);
        let earlier = game.move_count().checked_sub(1).and_then(|moves| game.cut_after(moves));
        let (Some((mover, played)), Some(earlier)) = (last, earlier) else { return Ok(None) };
        let (mut before, mut now) =
            (earlier.last_position().clone(), earlier.last_position().clone());
        before.set_to_move(mover);
        // Under the swap rule every first stone loses.
        if has_swap_rule && game.allows_swap() || play_move(&mut now, mover, played).is_err() {
            return Ok(None);
        }
        if self.solve(&now, Goal::Winner, &mut share_of(clock, 0.5))?.winner != Some(!mover) {
            return Ok(None);
        }
        let report = self.solve(&before, Goal::Winner, clock)?;
        let could_swap = has_swap_rule && earlier.allows_swap() && report.winner == Some(!mover);
        let winning = report.best_move.map(Move::Stone).or(could_swap.then_some(Move::SwapPieces));
        Ok(winning.map(|winning| Slip { played, winning }))
    }
}

/// A beginner's move: a stone that completes the chain, or else the best of a few by the race to
/// connect.
fn glance(position: &Position, candidates: usize, random: &mut fastrand::Rng) -> Option<Cell> {
    let (grid, mover) = (Grid::<WIDEST>::new(position.size()), position.to_move());
    let mut cells: Vec<Cell> = position.cells_of(None).collect();
    random.shuffle(&mut cells);
    let lead = |&cell: &Cell| {
        let [ours, theirs] = [mover, !mover]
            .map(|color| Road::of(&grid, grid.stones(&after(position, cell)), color));
        (theirs.stones.min(position.size().area()) as i32 - ours.stones as i32, theirs.narrows)
    };
    let finishing = cells.iter().copied().find(|&cell| after(position, cell).winner().is_some());
    finishing.or(cells.into_iter().take(candidates).max_by_key(lead))
}
