//! `--visits`: a search that is measured in work and not in time, and so repeats.

use std::num::NonZeroU32;

use anyhow::Result;
use hexproof_player::{Clock, Player};
use hexproof_solver::SolveError;

use crate::progress::Progress;
use crate::search::{SearchArguments, worded};

#[derive(clap::Args)]
pub struct Visits {
    /// Search each position for this many visits, with no time limit unless one is given. With
    /// --threads 1 the result repeats exactly
    #[arg(long, value_name = "N")]
    pub visits: Option<NonZeroU32>,
}

impl Visits {
    /// Lets a player work for the visits if there are any, and otherwise for the time.
    pub fn think<T>(
        &self,
        search: &SearchArguments,
        default_seconds: u64,
        work: impl FnOnce(&Player, &mut Clock) -> Result<T, SolveError>,
    ) -> Result<T> {
        let Some(visits) = self.visits else {
            return search.think(default_seconds, |clock| work(&search.player(), clock));
        };
        let player = Player { most_visits: visits.get(), ..search.player() };
        let (clock, mut progress) = (search.start_clock()?, Progress::of_lines(search.json));
        // The player's clock stands still until it runs out, so that no choice depends on the time.
        let result = work(&player, &mut || {
            let elapsed = clock.elapsed();
            progress.show_line(elapsed, || format!("{} s", elapsed.as_secs()));
            f32::from(clock.may_go_on().is_break())
        });
        progress.clear();
        result.map_err(worded)
    }
}
