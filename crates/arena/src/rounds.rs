//! The games of a match, several at a time.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
use hexproof_board::Color;

use crate::entrant::Entrant;
use crate::referee::play_game;
use crate::{Game, Rules, Score, Spent};

/// The games that count so far.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// In order. A test counts none beyond the pair that decided it, nor beyond a gap.
    pub games: Vec<Arc<Game>>,
    /// For the first side.
    pub score: Score,
    /// Whether the test accepted its higher figure, once it has decided.
    pub verdict: Option<bool>,
    /// Whether the match is over.
    pub is_complete: bool,
}

impl Standing {
    fn of(rules: &Rules, played: &BTreeMap<usize, Arc<Game>>) -> Standing {
        let mut standing = Standing::default();
        let mut seen = HashSet::new();
        let games: Vec<_> = played.range(..rules.games).map(|(_, game)| game).collect();
        for pair in games.chunk_by(|a, b| a.number / 2 == b.number / 2) {
            if rules.test.is_some() && pair[0].number != standing.games.len() {
                break;
            }
            standing.games.extend(pair.iter().copied().cloned());
            standing.score.add(&pair.iter().map(|game| game.first_side_won).collect::<Vec<_>>());
            for game in pair {
                let course =
                    (game.number % (2 * rules.openings.len()), &game.moves, game.first_side_won);
                standing.score.repeats += u64::from(!seen.insert(course));
            }
            standing.verdict = rules
                .test
                .filter(|_| pair.len() == 2)
                .and_then(|test| test.verdict(&standing.score));
            if standing.verdict.is_some() {
                break;
            }
        }
        standing.is_complete = standing.verdict.is_some() || standing.games.len() == rules.games;
        standing
    }

    /// What a side's moves have cost.
    pub fn spent(&self, side: Color) -> Spent {
        self.games.iter().fold(Spent::default(), |total, game| total.and(game.spent[side]))
    }
}

/// Plays the games that are not among the `earlier` ones.
///
/// `keep` is given each as it ends. `go_on` is asked many times a second, and if it says no, the
/// games under way are dropped.
pub fn play_match(
    rules: &Rules,
    earlier: Vec<Game>,
    tables: NonZeroUsize,
    keep: &mut dyn FnMut(&Game) -> Result<()>,
    go_on: &mut dyn FnMut(&Standing) -> bool,
) -> Result<Standing> {
    let mut played: BTreeMap<_, _> =
        earlier.into_iter().map(|game| (game.number, Arc::new(game))).collect();
    let waiting: Vec<usize> = (0..rules.games).filter(|n| !played.contains_key(n)).collect();
    let mut standing = Standing::of(rules, &played);
    let (next, is_stopped) = (&AtomicUsize::new(0), &AtomicBool::new(standing.is_complete));
    let (sender, results) = channel();
    std::thread::scope(|scope| {
        for _ in 0..tables.get().min(waiting.len()) {
            let (sender, waiting) = (sender.clone(), &waiting);
            scope.spawn(move || {
                let is_stopped = || is_stopped.load(Relaxed);
                let mut entrants = Color::BOTH.map(|side| Entrant::new(rules, side, &is_stopped));
                while let Some(&number) =
                    waiting.get(next.fetch_add(1, Relaxed)).filter(|_| !is_stopped())
                {
                    sender.send(play_game(rules, number, &mut entrants)).ok();
                }
            });
        }
        drop(sender);
        let mut collect = || {
            while !standing.is_complete && go_on(&standing) {
                match results.recv_timeout(Duration::from_millis(50)) {
                    // Ctrl-C reaches the engines too, and must not count as a crash.
                    Ok(_) if !go_on(&standing) => break,
                    Ok(game) => {
                        let game = game?;
                        keep(&game)?;
                        played.insert(game.number, Arc::new(game));
                        standing = Standing::of(rules, &played);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            anyhow::Ok(())
        };
        let result = collect();
        is_stopped.store(true, Relaxed);
        result
    })?;
    Ok(standing)
}
