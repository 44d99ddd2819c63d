//! A game's moves, each between the assessments before it and after it.

use hexproof_board::{Cell, Color, Position};
use hexproof_records::{Move, Record, play_move};
use hexproof_solver::SolveError;

use crate::{Assessment, Clock, Player};

/// The longest game that should be offered for review.
pub const MOST_REVIEWED_MOVES: usize = 2000;
/// A smaller fall in the estimate is not worth a remark.
const NOTABLE_FALL: f32 = 0.25;

/// Where a game was won and lost.
#[derive(Clone, Debug)]
pub struct GameReview {
    /// The position after each number of moves, from none to all.
    pub positions: Vec<Position>,
    /// One for each position.
    pub assessments: Vec<Assessment>,
    /// One for each move.
    pub turns: Vec<Turn>,
    /// The number of the last swap or change of the stones. Earlier moves belong to another game.
    pub start: usize,
}

/// One move, between the assessments before it and after it.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// Counted from 1.
    pub number: usize,
    /// Who made it.
    pub mover: Color,
    /// What it was.
    pub action: Move,
    /// The assessment of the position that it led to.
    pub after: Assessment,
    before: Assessment,
    /// Whether it was a stone or a pass, in turn, and nothing else changed with it.
    is_plain: bool,
    /// The solver's verdicts on a first stone mean nothing if it could be swapped.
    was_swapped: bool,
}

impl Player {
    /// Reviews the main line of a record.
    pub fn review_game(
        &self,
        record: &Record,
        clock: &mut Clock,
    ) -> Result<GameReview, SolveError> {
        let positions: Vec<Position> = record.positions().collect();
        let assessments = self.review(&positions, clock)?;
        let plays: Vec<_> = record.main_line().iter().filter_map(|node| node.play).collect();
        let turn = |(index, (mover, action)): (usize, (Color, Move))| {
            let mut played = positions[index].clone();
            let is_a_turn =
                matches!(action, Move::Stone(_) | Move::Pass) && played.to_move() == mover;
            let is_plain = is_a_turn
                && play_move(&mut played, mover, action).is_ok()
                && played == positions[index + 1];
            let (before, after) = (assessments[index], assessments[index + 1]);
            let was_swapped = plays.get(index + 1).is_some_and(|(_, next)| next.is_swap());
            Turn { number: index + 1, mover, action, before, after, is_plain, was_swapped }
        };
        let turns: Vec<Turn> = plays.iter().copied().enumerate().map(turn).collect();
        let is_a_break =
            |turn: &&Turn| !turn.is_plain && positions[turn.number - 1] != positions[turn.number];
        let start = turns.iter().rfind(is_a_break).map_or(0, |turn| turn.number);
        Ok(GameReview { positions, assessments, turns, start })
    }
}

impl GameReview {
    /// The last move that threw a proven win away.
    pub fn decisive(&self) -> Option<&Turn> {
        self.turns[self.start..].iter().rfind(|turn| turn.threw_away_a_win())
    }

    /// The fewest moves after which every position is proven: one more than all, if the last is not.
    pub fn proven_from(&self) -> usize {
        self.assessments
            .iter()
            .rposition(|found| found.winner.is_none())
            .map_or(0, |index| index + 1)
    }
}

impl Turn {
    /// The mover's chance afterwards.
    pub fn win_rate(&self) -> f32 {
        self.chance(self.after)
    }

    /// Whether the mover was proven to win before it, and to lose after it.
    pub fn threw_away_a_win(&self) -> bool {
        self.can_be_blamed()
            && self.before.winner == Some(self.mover)
            && self.after.winner == Some(!self.mover)
    }

    /// A move that is proven to win if this one threw a win away, or else estimated to be much better.
    pub fn better_move(&self) -> Option<Cell> {
        let has_fallen =
            self.can_be_blamed() && self.chance(self.before) - self.win_rate() > NOTABLE_FALL;
        self.before.best_move.filter(|&cell| has_fallen && Move::Stone(cell) != self.action)
    }

    /// The reply that wins, if it threw a win away.
    pub fn refutation(&self) -> Option<Cell> {
        self.after.best_move.filter(|_| self.threw_away_a_win())
    }

    fn can_be_blamed(&self) -> bool {
        self.is_plain && !self.was_swapped
    }

    fn chance(&self, found: Assessment) -> f32 {
        [found.black_win_rate, 1.0 - found.black_win_rate][self.mover]
    }
}
