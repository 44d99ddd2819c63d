//! The tree search alone, for those who want its visits and priors. It proves nothing.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hexproof_board::Position;
use hexproof_mcts::{RootStats, Tree};
use hexproof_player::{Player, as_estimate};
use hexproof_solver::check_size;
use parking_lot::Mutex;

use crate::{Budget, Error, Result};

/// Searches a new tree for so many visits, with its chances as estimates are shown. It makes fewer
/// if the budget is spent, the memory is full, or connections decide the game.
pub fn tree_search(position: &Position, visits: u32, budget: &Budget) -> Result<RootStats> {
    check_size(position.size())?;
    if let Some(winner) = position.winner() {
        return Err(Error::bad_input(format!("the game is over: {winner} has won")));
    }
    let mut tree = Tree::new(position);
    tree.use_instructions(budget.options.isa);
    tree.grow(&Player::default().network, budget.options.threads, &mut |tree| {
        tree.visits() < visits && tree.bytes() < budget.options.memory && !budget.is_spent()
    });
    let mut stats = tree.stats();
    stats.win_rate = as_estimate(stats.win_rate);
    stats.moves.iter_mut().for_each(|found| found.win_rate = found.win_rate.map(as_estimate));
    Ok(stats)
}

/// The same for many positions side by side. Each has one thread, and so repeats exactly.
pub fn tree_searches(
    positions: &[Position],
    visits: u32,
    budget: &Budget,
) -> Result<Vec<RootStats>> {
    each(positions.len(), budget, |index, budget| {
        let found = tree_search(&positions[index], visits, budget);
        found.map(Some).map_err(|error| error.at(format_args!("position {index}")))
    })
}

/// Shares numbered tasks out, one to a thread, and returns their results in order. A task that has
/// none is the last of its thread.
pub(crate) fn each<T: Send>(
    count: usize,
    budget: &Budget,
    task: impl Fn(usize, &Budget) -> Result<Option<T>> + Sync,
) -> Result<Vec<T>> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    budget.side_by_side(count, |share| {
        let mut share = share.clone();
        // A search repeats exactly only if it has one thread and borrows none.
        share.options.threads = NonZeroUsize::MIN;
        share.options.spare_threads = Default::default();
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count || share.is_stopped() {
                return Ok::<(), Error>(());
            }
            let result = task(index, &share).inspect_err(|_| next.store(count, Relaxed))?;
            let Some(result) = result else { return Ok(()) };
            results.lock().push((index, result));
        }
    })?;
    let mut results = results.into_inner();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
