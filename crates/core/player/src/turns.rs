//! A game's moves, each between the assessments before it and after it.

use hexproof_board::{Color, Position};
use hexproof_records::{Move, Record, play_move};
use hexproof_solver::SolveError;

use crate::clock::share_of;
use crate::swap::openers_chance;
use crate::{Assessment, BookEntry, Clock, Player, SwapPhase, is_in_book, shows_swap_rule};

/// A smaller fall in the estimate is not worth a remark.
const NOTABLE_FALL: f32 = 0.25;
/// Under the swap rule, this share of the time and at most so many visits go to each first stone.
const OPENING_SHARE: f32 = 0.15;
const OPENING_VISITS: u32 = 200;

/// Where a game was won and lost.
#[derive(Clone, Debug)]
pub struct GameReview {
    /// The position after each number of moves, from none to all.
    pub positions: Vec<Position>,
    /// One for each position.
    pub assessments: Vec<Assessment>,
    /// One for each move.
    pub turns: Vec<Turn>,
    /// The number of the last change of the stones. Earlier moves belong to another game.
    pub start: usize,
    /// Whether the game was judged under the swap rule.
    pub has_swap_rule: bool,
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
    pub(crate) before: Assessment,
    /// Whether it was made in turn, and nothing else changed with it.
    is_plain: bool,
}

impl Player {
    /// Reviews the main line of a record. One that shows the swap rule is judged under it in any case.
    pub fn review_game(
        &self,
        record: &Record,
        has_swap_rule: bool,
        clock: &mut Clock,
    ) -> Result<GameReview, SolveError> {
        let has_swap_rule = has_swap_rule || shows_swap_rule(record);
        let positions: Vec<Position> = record.positions().collect();
        let mut assessments = self.assess(record, &positions, has_swap_rule, clock)?;
        let turn = |(index, (mover, action)): (usize, (Color, Move))| {
            let mut played = positions[index].clone();
            let is_plain = played.to_move() == mover
                && play_move(&mut played, mover, action).is_ok()
                && played == positions[index + 1];
            // Giving up changes nothing on the board, and so cannot change an estimate.
            let gives_up = is_plain && matches!(action, Move::Resign | Move::Forfeit);
            // Nor can it lose a game that is over.
            let is_plain = is_plain && !(gives_up && played.winner().is_some());
            if gives_up && assessments[index + 1].winner.is_none() {
                assessments[index + 1] = assessments[index];
            }
            let (before, after) = (assessments[index], assessments[index + 1]);
            Turn { number: index + 1, mover, action, before, after, is_plain }
        };
        let plays = record.main_line().iter().filter_map(|node| node.play);
        let turns: Vec<Turn> = plays.enumerate().map(turn).collect();
        let is_a_break =
            |turn: &&Turn| !turn.is_plain && positions[turn.number - 1] != positions[turn.number];
        let start = turns.iter().rfind(is_a_break).map_or(0, |turn| turn.number);
        Ok(GameReview { positions, assessments, turns, start, has_swap_rule })
    }

    fn assess(
        &self,
        record: &Record,
        positions: &[Position],
        has_swap_rule: bool,
        clock: &mut Clock,
    ) -> Result<Vec<Assessment>, SolveError> {
        let phase = |moves: usize| match SwapPhase::of(&positions[moves], has_swap_rule) {
            SwapPhase::Over => SwapPhase::Over,
            _ => SwapPhase::after(record, moves, true),
        };
        let phases: Vec<SwapPhase> = (0..positions.len()).map(phase).collect();
        let mut stones = Vec::new();
        if phases[0] == SwapPhase::FirstMove {
            let player =
                Player { most_visits: self.most_visits.min(OPENING_VISITS), ..self.clone() };
            stones = player.first_stones(&positions[0], &mut share_of(clock, OPENING_SHARE))?;
        }
        let settled = stones.iter().filter(|stone| stone.is_won.is_some()).count();
        let mut assessments = self.review(positions, clock)?;
        for (index, position) in positions.iter().enumerate().rev() {
            let (mover, next) = (position.to_move(), assessments.get(index + 1).copied());
            let is_known = settled == position.size().area()
                || next.is_some_and(|next| next.winner == Some(!mover));
            let found = &mut assessments[index];
            match phases[index] {
                SwapPhase::Over if SwapPhase::of(position, has_swap_rule) == SwapPhase::MaySwap => {
                    *found = found.by_the_book(position);
                }
                SwapPhase::Over => {}
                SwapPhase::MaySwap => *found = found.with_swap(position),
                // The second player wins, which is called proven once the way is known.
                SwapPhase::FirstMove if is_known => *found = Assessment::proven(!mover, None),
                SwapPhase::FirstMove => {
                    let stone = stones.first().filter(|_| index == 0);
                    let chance = stone.map_or(0.5, |_| openers_chance(&stones));
                    let best_move = stone.map(|stone| Move::Stone(stone.cell));
                    *found = Assessment::estimated(mover, chance, best_move);
                }
            }
        }
        Ok(assessments)
    }
}

impl Assessment {
    /// A first stone is worth the same before a swap and after it.
    fn by_the_book(mut self, position: &Position) -> Assessment {
        if let Some(BookEntry { chance, .. }) =
            BookEntry::of(position).filter(|_| self.winner.is_none())
        {
            self.black_win_rate = [chance, 1.0 - chance][position.to_move()];
        }
        self
    }

    /// One who may swap has the better side of the game.
    fn with_swap(self, position: &Position) -> Assessment {
        let mover = position.to_move();
        let staying = self.by_the_book(position).chance(mover);
        let best_move = if staying < 0.5 { Some(Move::SwapPieces) } else { self.best_move };
        match self.winner {
            Some(_) => Assessment::proven(mover, best_move),
            None => Assessment::estimated(mover, staying.max(1.0 - staying), best_move),
        }
    }
}

impl GameReview {
    /// The last move that threw a proven win away, unless its player is proven to have won it back.
    pub fn decisive(&self) -> Option<&Turn> {
        let turn = self.turns[self.start..].iter().rfind(|turn| turn.threw_away_a_win())?;
        let is_won = |later: &Assessment| later.winner == Some(turn.new_color());
        (turn.ends_the_game() || !self.assessments[turn.number..].iter().any(is_won))
            .then_some(turn)
    }

    /// The decisive move, if no later position is left in which the game may have turned again.
    pub fn surely_decisive(&self) -> Option<&Turn> {
        self.decisive().filter(|turn| turn.ends_the_game() || self.proven_from() <= turn.number)
    }

    /// Whether the verdict on the position after so many moves is the book's.
    pub fn is_from_book(&self, moves: usize) -> bool {
        self.assessments[moves].winner.is_some() && is_in_book(&self.positions[moves])
    }

    /// The fewest moves after which every position is proven: one more than all, if the last is not.
    pub fn proven_from(&self) -> usize {
        self.assessments
            .iter()
            .rposition(|found| found.winner.is_none())
            .map_or(0, |index| index + 1)
    }

    /// The first and the last of some moves among which the last win is proven to have been lost,
    /// if the positions between them are not solved.
    pub fn turning_moves(&self) -> Option<[usize; 2]> {
        let winner = self.assessments.last()?.winner?;
        let found = &self.assessments[self.start..];
        let before = found.iter().rposition(|own| own.winner == Some(!winner))?;
        let length = found[before..].iter().position(|own| own.winner == Some(winner))?;
        (length > 1).then_some([self.start + before + 1, self.start + before + length])
    }

    /// The proven winner of the last position, and the fewest moves after which that colour always wins.
    pub fn won_since(&self) -> Option<(Color, usize)> {
        let winner = self.assessments.last()?.winner?;
        let other = self.assessments.iter().rposition(|found| found.winner != Some(winner));
        Some((winner, other.map_or(0, |index| index + 1).max(self.start)))
    }
}

impl Turn {
    /// The chance afterwards of the colour that moved.
    pub fn win_rate(&self) -> f32 {
        self.after.chance(self.mover)
    }

    /// Whether the mover gave up, or lost by the rules of the match.
    pub fn ends_the_game(&self) -> bool {
        matches!(self.action, Move::Resign | Move::Forfeit)
    }

    /// Whether the mover was proven to win before it, and has lost or is proven to lose after it.
    pub fn threw_away_a_win(&self) -> bool {
        let loses = self.ends_the_game() || self.after.winner == Some(!self.new_color());
        self.is_plain && self.was_won() && loses
    }

    /// The mover's chance before it.
    pub fn chance_before(&self) -> f32 {
        self.before.chance(self.mover)
    }

    /// Whether the mover was proven to win before it.
    pub fn was_won(&self) -> bool {
        self.before.winner == Some(self.mover)
    }

    /// How much of the mover's chance it cost.
    pub fn fall(&self) -> f32 {
        let after = self.after.chance(self.new_color());
        self.chance_before() - if self.threw_away_a_win() { 0.0 } else { after }
    }

    /// A move that is proven to win if this one threw a win away, or else estimated to be much better.
    pub fn better_move(&self) -> Option<Move> {
        let has_fallen = self.threw_away_a_win() || self.is_plain && self.fall() > NOTABLE_FALL;
        let is_other =
            |&best: &Move| best != self.action && !(best.is_swap() && self.action.is_swap());
        self.before.best_move.filter(|best| has_fallen && is_other(best))
    }

    /// The reply that wins, if it threw a win away and the game went on.
    pub fn refutation(&self) -> Option<Move> {
        self.after.best_move.filter(|_| self.threw_away_a_win() && !self.ends_the_game())
    }

    /// The colour that the mover has afterwards.
    fn new_color(&self) -> Color {
        if self.action == Move::SwapSides { !self.mover } else { self.mover }
    }
}
