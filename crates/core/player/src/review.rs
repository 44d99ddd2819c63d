//! Who stood to win at each point of a game.

use hexproof_board::{Cell, Color, Position, Size};
use hexproof_records::Move;
use hexproof_solver::{SolveError, check_size};

use crate::clock::{Clock, share_of};
use crate::game_solver::{Attempt, GameSolver};
use crate::player::{after, as_estimate};
use crate::suspects::{Work, next_suspect};
use crate::{Facts, Player, debiased, is_in_book};

/// Each step's share of the time that those before it have left.
const ENDING_SHARE: f32 = 0.5;
const SUSPECTS_SHARE: f32 = 0.93;
const LINES_SHARE: f32 = 0.5;
/// The ending is the positions that each take no more nodes than this, with the later ones solved.
const EASY_NODES: u64 = 3000;
/// A suspect's first spell of search. Each later one adds a share of what it has had.
const FIRST_NODES: u64 = 150;
/// A shorter spell would be over before more threads could help.
const NODES_PER_HELPER: u64 = 600;
/// A forecast can be this many times too high.
const FORECAST_ERROR: f64 = 10.0;
/// For each estimate, unless the player has a limit of its own.
const VISITS: u32 = 3000;
/// A second look at an estimate is of use only if it is this many times as long as the first.
const SECOND_LOOK: u32 = 4;
/// For the loser's choice of a move.
const DEFENCE_VISITS: u32 = 60;
/// The most moves that are given after the best one.
const SEQUEL: usize = 6;

/// What is known or guessed about one position of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    /// Who wins, if that is proven.
    pub winner: Option<Color>,
    /// Black's chance: an estimate, unless there is a `winner`.
    pub black_win_rate: f32,
    /// A proven winning move if the mover is the `winner`; with no winner, the search's choice.
    pub best_move: Option<Move>,
    /// How play may go on after that. If there is a `winner`, each of that player's moves wins.
    sequel: [Option<Cell>; SEQUEL],
}

impl Assessment {
    pub(crate) fn proven(winner: Color, best_move: Option<Move>) -> Assessment {
        let black_win_rate = f32::from(winner == Color::Black);
        Assessment { winner: Some(winner), black_win_rate, best_move, sequel: [None; SEQUEL] }
    }

    pub(crate) fn estimated(mover: Color, chance: f32, best_move: Option<Move>) -> Assessment {
        let black_win_rate = [chance, 1.0 - chance][mover];
        Assessment { winner: None, black_win_rate, best_move, sequel: [None; SEQUEL] }
    }

    /// The same with a line, if that starts with the best move.
    pub(crate) fn with_line(self, line: &[Cell]) -> Assessment {
        let fits = line.first().copied().map(Move::Stone) == self.best_move;
        let sequel = std::array::from_fn(|index| line.get(index + 1).copied().filter(|_| fits));
        Assessment { sequel, ..self }
    }

    /// The best move, and how play may go on.
    pub fn line(&self) -> Vec<Move> {
        let sequel = self.sequel.into_iter().flatten().map(Move::Stone);
        self.best_move.into_iter().chain(sequel).collect()
    }

    /// A player's chance.
    pub(crate) fn chance(self, player: Color) -> f32 {
        [self.black_win_rate, 1.0 - self.black_win_rate][player]
    }
}

impl Player {
    /// Proves what it can of a game's positions, above all where the result turns, and estimates
    /// the rest.
    pub fn review(
        &self,
        positions: &[Position],
        clock: &mut Clock,
    ) -> Result<Vec<Assessment>, SolveError> {
        let Some(end) = positions.last() else { return Ok(Vec::new()) };
        check_size(end.size())?;
        let review = |solver: &mut GameSolver| {
            let unknown = Assessment::estimated(Color::Black, 0.5, None);
            let mut review = Review {
                player: self,
                solver,
                positions,
                found: vec![unknown; positions.len()],
                work: vec![Work::default(); positions.len()],
                visits: vec![0; positions.len()],
            };
            review.solve_ending(&mut share_of(clock, ENDING_SHARE))?;
            review.estimate_all(&mut share_of(clock, estimates_share(end.size())));
            review.solve_suspects(&mut share_of(clock, SUSPECTS_SHARE))?;
            review.prove_better_lines(&mut share_of(clock, LINES_SHARE))?;
            review.look_again(clock);
            Ok(review.found)
        };
        self.with_solver(end, |kept| kept == end, review)
    }

    /// Judges a position that one who tries a game again has come to, with the help of what its
    /// review has found. The move is the mover's best, even in a position that is lost.
    pub fn retry(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<(Assessment, Option<Cell>), SolveError> {
        check_size(position.size())?;
        let attempt = |solver: &mut GameSolver| {
            let clock = &mut share_of(clock, SUSPECTS_SHARE);
            solver.attempt(self, position, self.most_nodes(), clock)
        };
        let found = self.with_solver(position, |end| end.size() == position.size(), attempt)?;
        Ok(match (found.winner, found.best_move) {
            (Some(winner), _) if position.winner().is_some() => {
                (Assessment::proven(winner, None), None)
            }
            (Some(winner), Some(known)) => {
                let cell = self.plainest_win(position, known, clock)?;
                (Assessment::proven(winner, Some(Move::Stone(cell))), Some(cell))
            }
            (Some(winner), None) => {
                (Assessment::proven(winner, None), Some(self.defence(position, clock)?))
            }
            (None, _) => match self.estimate(position, VISITS, clock).0 {
                found @ Assessment { best_move: Some(Move::Stone(cell)), .. } => {
                    (found, Some(cell))
                }
                found => (found, Some(self.defence(position, clock)?)),
            },
        })
    }

    /// Once the edges are connected, the solver's move may be any cell. This one makes headway.
    fn plainest_win(
        &self,
        position: &Position,
        known: Cell,
        clock: &mut Clock,
    ) -> Result<Cell, SolveError> {
        match Facts::of(&after(position, known))?.mustplay().is_empty() {
            true => self.briefly().fastest_win(position, known, clock),
            false => Ok(known),
        }
    }

    /// What a good player would try in an open position that is lost.
    fn defence(&self, position: &Position, clock: &mut Clock) -> Result<Cell, SolveError> {
        match self.estimate(position, DEFENCE_VISITS, clock).0.best_move {
            Some(Move::Stone(cell)) => Ok(cell),
            _ => self.briefly().most_stubborn(position, clock),
        }
    }

    fn briefly(&self) -> Player {
        Player { most_visits: self.most_visits.min(DEFENCE_VISITS), ..self.clone() }
    }

    /// The tree search's view, and the visits behind it.
    fn estimate(&self, position: &Position, visits: u32, clock: &mut Clock) -> (Assessment, u32) {
        let (frame, bias) = (self.frame(position), self.bias_in(position, clock));
        let stats = self.with_tree(&frame.position, |tree| {
            self.grow(tree, visits, &mut |_| clock() < 1.0);
            tree.stats()
        });
        let best_move = stats.moves.first().map(|best| Move::Stone(frame.cell(best.cell)));
        let chance = debiased(as_estimate(stats.win_rate), bias);
        let line: Vec<Cell> = stats.line.iter().map(|&cell| frame.cell(cell)).collect();
        let found = Assessment::estimated(position.to_move(), chance, best_move);
        (found.with_line(&line), stats.visits)
    }
}

/// A review under way. Each list has an entry for each position.
struct Review<'a> {
    player: &'a Player,
    solver: &'a mut GameSolver,
    positions: &'a [Position],
    found: Vec<Assessment>,
    work: Vec<Work>,
    /// Those behind each estimate.
    visits: Vec<u32>,
}

impl Review<'_> {
    /// Step 1. Solves from the last position back while that is easy, and looks the rest up.
    fn solve_ending(&mut self, clock: &mut Clock) -> Result<(), SolveError> {
        let mut is_easy = true;
        for index in (0..self.positions.len()).rev() {
            if self.is_open(index) && (is_easy || is_in_book(&self.positions[index])) {
                is_easy &= self.attempt(index, EASY_NODES, clock)?;
            }
        }
        Ok(())
    }

    /// Step 2. Estimates the others in the order of play, in which each tree has part of the next.
    fn estimate_all(&mut self, clock: &mut Clock) {
        let open = self.open();
        for (done, &index) in open.iter().enumerate() {
            let clock = &mut share_of(clock, 1.0 / (open.len() - done) as f32);
            (self.found[index], self.visits[index]) =
                self.player.estimate(&self.positions[index], self.most_visits(), clock);
        }
    }

    /// Step 3. Gives the solver to the likeliest mistakes, a spell at a time, while any is in reach.
    fn solve_suspects(&mut self, clock: &mut Clock) -> Result<(), SolveError> {
        let spent = |work: &[Work]| work.iter().map(|own| own.nodes).sum::<u64>() as f64;
        let (before, most) = (spent(&self.work), self.player.most_nodes());
        loop {
            let used = f64::from(clock());
            let to_come = (spent(&self.work) - before) * (1.0 - used) / used;
            let is_in_reach = |index: usize, forecast: f64| {
                let allowed = most.saturating_sub(self.work[index].nodes) as f64;
                let left = if used > 0.1 { allowed.min(to_come) } else { allowed };
                used < 1.0 && forecast < FORECAST_ERROR * left
            };
            let Some(index) = next_suspect(self.positions, &self.found, &self.work, is_in_reach)
            else {
                return Ok(());
            };
            let options = &self.player.options;
            let for_helpers = NODES_PER_HELPER * (options.threads.get() as u64 - 1);
            let spell = match self.work[index].nodes {
                0 => 0,
                // With a library, each spell starts afresh.
                had if options.library.is_some() => 2 * had,
                had => for_helpers.max(had / 4),
            };
            self.attempt(index, spell.max(FIRST_NODES), clock)?;
        }
    }

    /// Step 4. Plays on from each win that was thrown away, the last first.
    fn prove_better_lines(&mut self, clock: &mut Clock) -> Result<(), SolveError> {
        for (index, pair) in self.positions.windows(2).enumerate().rev() {
            let (mover, found) = (pair[0].to_move(), self.found[index]);
            let is_lost = self.found[index + 1].winner == Some(!mover) || pair[0] == pair[1];
            if let (true, Some(_), Some(Move::Stone(best))) =
                (is_lost, found.winner, found.best_move)
            {
                let line = self.proven_line(&pair[0], best, clock)?;
                self.found[index] = found.with_line(&line);
            }
        }
        Ok(())
    }

    /// It ends with a move of the winner's, as soon as the loser cannot stop every threat.
    fn proven_line(
        &mut self,
        start: &Position,
        best: Cell,
        clock: &mut Clock,
    ) -> Result<Vec<Cell>, SolveError> {
        let (player, mut line, mut position) = (self.player, vec![best], after(start, best));
        while line.len() <= SEQUEL
            && clock() < 1.0
            && position.winner().is_none()
            && !Facts::of(&position)?.mustplay().is_empty()
        {
            let defence = player.defence(&position, &mut share_of(clock, 0.1))?;
            position = after(&position, defence);
            let found = self.solver.attempt(player, &position, player.most_nodes(), clock)?;
            let Some(reply) = found.best_move else { break };
            position = after(&position, reply);
            line.extend([defence, reply]);
        }
        Ok(line)
    }

    /// Step 5. Searches the estimates for longer, first those on either side of the largest swings.
    fn look_again(&mut self, clock: &mut Clock) {
        let chances: Vec<f32> = self.found.iter().map(|found| found.black_win_rate).collect();
        let swing = |index: usize| {
            let near = &chances[index.saturating_sub(1)..chances.len().min(index + 2)];
            near.iter().map(|other| (other - chances[index]).abs()).fold(0.0, f32::max)
        };
        let mut open = self.open();
        open.sort_by(|&a, &b| swing(b).total_cmp(&swing(a)));
        while !open.is_empty() && clock() < 1.0 {
            open.retain(|&index| {
                let wanted = self.visits[index].saturating_mul(SECOND_LOOK).min(self.most_visits());
                if wanted <= self.visits[index] || clock() >= 1.0 {
                    return false;
                }
                let (found, visits) = self.player.estimate(&self.positions[index], wanted, clock);
                if visits > self.visits[index] {
                    (self.found[index], self.visits[index]) = (found, visits);
                }
                visits >= wanted
            });
        }
    }

    /// Searches a position for so many nodes more, and says whether it is solved.
    fn attempt(&mut self, index: usize, nodes: u64, clock: &mut Clock) -> Result<bool, SolveError> {
        let work = &mut self.work[index];
        let allowed = nodes.min(self.player.most_nodes().saturating_sub(work.nodes));
        let Attempt { winner, best_move, nodes, effort } =
            self.solver.attempt(self.player, &self.positions[index], allowed, clock)?;
        work.nodes += nodes.max(1);
        if let Some((effort, favourite)) = effort {
            (work.effort, work.favourite) = (effort, Some(favourite));
        }
        if let Some(winner) = winner {
            self.settle(index, Assessment::proven(winner, best_move.map(Move::Stone)));
        }
        Ok(winner.is_some())
    }

    /// Takes a verdict, with what follows from it for the positions on either side.
    fn settle(&mut self, index: usize, verdict: Assessment) {
        self.found[index] = verdict;
        let (positions, winner) = (self.positions, verdict.winner.expect("it is proven"));
        let played = |from: usize| move_between(&positions[from], &positions[from + 1]);
        // The move that was played kept the win, and is its proof.
        if let Some(last) = index.checked_sub(1).filter(|&last| self.is_open(last))
            && positions[last].to_move() == winner
            && positions[last].winner().is_none()
            && let Some(kept) = played(last)
        {
            self.found[last] = Assessment::proven(winner, Some(kept));
        }
        if index + 1 < positions.len()
            && verdict.best_move.is_some_and(|best| played(index) == Some(best))
        {
            self.found[index + 1] = Assessment::proven(winner, None);
        }
    }

    fn is_open(&self, index: usize) -> bool {
        self.found[index].winner.is_none()
    }

    fn open(&self) -> Vec<usize> {
        (0..self.positions.len()).filter(|&index| self.is_open(index)).collect()
    }

    fn most_visits(&self) -> u32 {
        if self.player.most_visits == u32::MAX { VISITS } else { self.player.most_visits }
    }
}

/// On a larger board a visit costs more, there are more positions, and fewer can be solved.
fn estimates_share(size: Size) -> f32 {
    (0.1 * (size.area() as f32 / 121.0).powf(1.5)).clamp(0.1, 0.5)
}

/// The stone that leads from one position to the next, if nothing else happened.
fn move_between(position: &Position, next: &Position) -> Option<Move> {
    let mut cells = position.cells_of(None).filter(|_| position.size() == next.size());
    let cell = cells.find(|&cell| next.owner(cell).is_some())?;
    (after(position, cell) == *next).then_some(Move::Stone(cell))
}
