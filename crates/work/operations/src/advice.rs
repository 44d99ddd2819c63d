//! What the player makes of a position or a game.

use std::time::Duration;

use hexproof_board::{Cell, Position, Size};
use hexproof_player::{
    Analysis, Assessment, Blunder, Decision, FirstStone, GameReview, Level, Situation, SwapPhase,
};
use hexproof_records::Record;

use crate::{Budget, Error, Result};

/// The usual times, for a budget that has none.
pub(crate) const ANALYSIS_TIME: Duration = Duration::from_secs(5);
pub(crate) const REVIEW_TIME: Duration = Duration::from_secs(20);
const SWAP_MAP_TIME: Duration = Duration::from_secs(10);
const MOST_REVIEWED_MOVES: usize = 2000;

/// Proves what it can about each move, and estimates the others. `watch` is shown a first
/// impression, and each gain on it.
pub fn analyze(
    position: &Position,
    phase: SwapPhase,
    budget: &Budget,
    watch: &mut dyn FnMut(Analysis),
) -> Result<Analysis> {
    Ok(budget.think(ANALYSIS_TIME, |player, clock| {
        player.analyze_watching(position, phase, clock, watch)
    })?)
}

/// Finds where a game was won and lost.
pub fn review(game: &Record, has_swap_rule: bool, budget: &Budget) -> Result<GameReview> {
    if game.move_count() > MOST_REVIEWED_MOVES {
        return Err(Error::bad_input(format!(
            "the game has more than {MOST_REVIEWED_MOVES} moves"
        )));
    }
    Ok(budget.think(REVIEW_TIME, |player, clock| player.review_game(game, has_swap_rule, clock))?)
}

/// Judges a position in which a mistake is tried again, and gives the mover's best reply.
pub fn retry(position: &Position, budget: &Budget) -> Result<(Assessment, Option<Cell>)> {
    Ok(budget.think(REVIEW_TIME, |player, clock| player.retry(position, clock))?)
}

/// Estimates the first stones of a board, best first under the swap rule.
pub fn swap_map(size: Size, budget: &Budget) -> Result<Vec<FirstStone>> {
    let empty = Position::empty(size);
    Ok(budget.think(SWAP_MAP_TIME, |player, clock| player.first_stones(&empty, clock))?)
}

/// The move of the side to move. There is none once the game is over.
pub fn choose(
    situation: Situation,
    level: Level,
    seed: u64,
    budget: &Budget,
) -> Result<Option<Decision>> {
    Ok(budget.think(level.time(), |player, clock| player.decide(situation, level, seed, clock))?)
}

/// Whether the last move of a game is proven to have thrown a win away.
pub fn blunder(game: &Record, has_swap_rule: bool, budget: &Budget) -> Result<Option<Blunder>> {
    let time = Level::PERFECT.time();
    Ok(budget.think(time, |player, clock| player.blunder(game, has_swap_rule, clock))?)
}

/// At most so many moves, in which the winner's are proven to win and the loser resists.
pub fn proven_line(position: &Position, length: usize, budget: &Budget) -> Result<Vec<Cell>> {
    Ok(budget.think(ANALYSIS_TIME, |player, clock| player.proven_line(position, length, clock))?)
}
