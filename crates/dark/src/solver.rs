//! The double oracle: solve a restricted game, add what the best responses need, and repeat.

use std::num::NonZeroUsize;

use hexproof_board::Color;

use crate::board::Board;
use crate::certify::{self, Solution, SolveError};
use crate::exact::{exact_plan, rounded_plan};
use crate::lp::{InteriorPoint, Plans, minimize_regret};
use crate::ranges::Prize;
use crate::response::{Request, Responders};
use crate::restricted::Restricted;
use crate::state::{Kept, State};
use crate::tree::Tree;
use crate::{Checkpoint, Game, Stop, Stopped, knob};

/// Floating-point values closer than this may be equal, and are put to the exact test.
const CLOSE: f64 = 1e-9;
/// The precision of a strategy that is only rounded.
const ROUNDED_BITS: u32 = 40;
/// Ways to read an exact strategy from a floating-point one: the binary places of its free
/// unknowns, and the ratio of reach to slack below which a sequence is dropped. When a round finds
/// nothing to add and yet proves no equilibrium, the next way is tried.
const READINGS: [(i32, f64); 6] = [(24, 1.0), (36, 1.0), (48, 1.0), (48, 1e-3), (48, 1e3), (52, 1e-6)];

/// What a solve may use. Neither changes its value.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// With one thread, a solve repeats exactly.
    pub threads: NonZeroUsize,
    /// Roughly bounds the tables of the best responses, in bytes.
    pub memory: usize,
}

/// How a solve stands. The bounds are in floating point, and prove nothing.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Rounds so far, those before a checkpoint included.
    pub rounds: u32,
    /// Black's probability of winning is about this, at least.
    pub lower: f64,
    /// And about this, at most.
    pub upper: f64,
    /// The size of the last restricted game: Black's sequences and White's.
    pub sequences: [usize; 2],
}

/// A solve of one game, which can be stopped, saved and taken up again.
pub struct Solver {
    pub(crate) state: State,
    board: Board,
    /// Whether each player turns the board half round with probability 1/2, which halves the trees.
    pub(crate) tosses_coin: bool,
    pub(crate) prize: Option<Prize>,
    pub(crate) responders: Responders,
    pub(crate) is_parallel: bool,
    sequences: [usize; 2],
    /// An index into `READINGS`.
    reading: usize,
    /// How many rounds in a row have added nothing.
    barren_rounds: u32,
    proven: Option<Solution>,
    pub t: [f64; 4],
}

fn cpu() -> f64 { let s = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap(); s.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9 }

impl Solver {
    /// Starts from what the checkpoint holds for this game, or else from nothing.
    pub fn new(game: Game, options: Options, checkpoint: &Checkpoint) -> Solver {
        let mut solver = Solver::with_coin(game, options, game.opening().is_none());
        if let Some(state) = checkpoint.state(game) {
            solver.state = state.clone();
        }
        solver
    }

    pub(crate) fn with_coin(game: Game, options: Options, tosses_coin: bool) -> Solver {
        let (board, threads) = (Board::new(game), options.threads.get());
        let mut responders = Responders::new(board, tosses_coin, threads, options.memory);
        let state = State::new(game, tosses_coin, responders.fallbacks());
        let (prize, is_parallel, proven) = (None, threads > 1, None);
        Solver { state, board, tosses_coin, prize, responders, is_parallel, sequences: [1, 1], reading: 0, barren_rounds: 0, proven, t: [0.0; 4] }
    }

    /// Changes the game by a prize, keeping the trees as a start.
    pub(crate) fn offer(&mut self, prize: Prize, trees: [Tree; 2]) {
        (self.state.trees, self.state.pruned_at) = (trees, 0.0);
        prize.allow(&mut self.state.trees);
        self.state.kept.iter_mut().for_each(|kept| (kept.exposure, kept.is_exact) = (2.0, false));
        (self.prize, self.reading, self.proven) = (Some(prize), 0, None);
        self.barren_rounds = 0;
    }

    /// How the solve stands.
    pub fn progress(&self) -> Progress {
        let [black, white] = self.state.kept.each_ref().map(|kept| kept.exposure.clamp(0.0, 1.0));
        let (rounds, sequences) = (self.state.rounds, self.sequences);
        Progress { rounds, lower: (1.0 - black).min(white), upper: white, sequences }
    }

    /// Works until the value is proven or `stop` says so, and calls `observe` after each round.
    /// It also ends if floating point can no longer tell what to add.
    pub fn run(&mut self, stop: Stop, observe: &mut dyn FnMut(&Solver)) -> Result<(), SolveError> {
        // Where one side never moves, there is nothing to search for.
        let has_choices = self.state.trees.iter().all(|tree| !tree.probes.is_empty());
        while has_choices && self.proven.is_none() && self.reading < READINGS.len() {
            if self.state.gap() < CLOSE && self.state.kept.iter().all(|kept| kept.is_exact) {
                let t0 = cpu();
                let Some(solution) = certify::certify(self, stop)? else { break };
                self.t[3] += cpu() - t0;
                if solution.is_exact() {
                    self.proven = Some(solution);
                } else {
                    if knob("V", 0.0) > 0.0 { eprintln!("   check failed {:e}", (solution.upper() - solution.lower()).to_f64().value()); }
                    self.state.kept.iter_mut().for_each(|kept| kept.is_exact = false);
                    self.reading += 1;
                }
            } else if Stopped::check(stop).and_then(|()| self.round(stop)).is_ok() {
                self.state.rounds += 1;
                observe(self);
            } else {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn proven(&self) -> Option<&Solution> {
        self.proven.as_ref()
    }

    /// The best strategies so far, with their exact bounds. After a stop, this has to run the
    /// checker, which takes about as long as a few rounds.
    pub fn solution(&mut self) -> Result<Solution, SolveError> {
        match &self.proven {
            Some(solution) => Ok(solution.clone()),
            None => Ok(certify::certify(self, &|| false)?.expect("nothing stops it")),
        }
    }

    fn round(&mut self, stop: Stop) -> Result<(), Stopped> {
        let t0 = cpu();
        let gap = self.state.gap();
        let trees = &mut self.state.trees;
        let mut game = Restricted::new(self.board, trees, self.responders.fallbacks(), self.tosses_coin);
        if let Some(prize) = self.prize {
            prize.add_to(&mut game, trees);
        }
        let t1 = cpu();
        self.sequences = game.players.each_ref().map(|player| player.count);
        let (bits, cut) = READINGS[self.reading];
        let must_be_precise = self.prize.is_some() || self.barren_rounds > 1;
        let program = (gap < knob("TRY", 1e-2) || must_be_precise).then(|| InteriorPoint::new(&game));
        let cost = program.as_ref().map_or(0, |p| p.cost());
        let program = program.filter(|program| (program.cost() as f64) * gap < knob("CFR", 2e4) || must_be_precise);
        let is_precise = program.is_some();
        let plans = match program {
            Some(program) => program.solve(&game, cut, stop)?,
            None => minimize_regret(&game, knob("CG", 0.05) * gap, stop)?,
        };
        for player in Color::BOTH {
            trees[player].set_chances(&plans[player]);
            trees[player].age();
        }
        let t2 = cpu();
        let played = trees.each_ref().map(Tree::support);
        let known = Color::BOTH.map(|player| game.response(player, &plans[!player]));
        let (exposures, added) = self.respond(&played, known, stop)?;
        let t3 = cpu();
        for (player, tree) in Color::BOTH.into_iter().zip(played) {
            let Some(exposure) = exposures[player] else { continue };
            let exact_bits = (is_precise && exposure < known[!player] + CLOSE).then_some(bits);
            self.keep_if_better(player, tree, exposure, (&game, &plans), exact_bits, stop)?;
        }
        let gap = self.state.gap();
        self.barren_rounds = if added == 0 { self.barren_rounds + 1 } else { 0 };
        if self.barren_rounds > 2 {
            self.reading += 1;
        }
        if gap < knob("PR", 0.7) * self.state.pruned_at && (gap > knob("PMIN", 1e-4) || cost as f64 > knob("PCOST", 1e8)) && self.prize.is_none() {
            self.state.pruned_at = gap;
            self.state.trees.iter_mut().for_each(|tree| tree.prune(knob("IDLE", 4.0) as u8));
        }
        for (t, d) in self.t.iter_mut().zip([t1 - t0, t2 - t1, t3 - t2, cpu() - t3]) { *t += d; }
        if self.state.rounds % knob("P", 10.0) as u32 == 0 {
            eprintln!("{} gap {gap:.1e} seq {:?} sup {:?} nnz {}k cost {}M t {:.1?} v {:.11} ex {:.1e} {:.1e} add {added} {} {:?}", self.state.rounds, self.sequences, plans.each_ref().map(|p| p.iter().filter(|&&x| x > 0.0).count()), game.entries.len() / 1000, cost / 1000000, self.t, known[0], exposures[0].unwrap_or(known[1]) - known[1], exposures[1].unwrap_or(known[0]) - known[0], if is_precise { "IP" } else { "" }, self.state.kept.each_ref().map(|k| k.is_exact as u8));
        }
        Ok(())
    }

    /// Grows the trees. Returns the exposure of each played strategy that was tested, and the number
    /// of new probes.
    fn respond(&mut self, played: &[Tree; 2], known: [f64; 2], stop: Stop) -> Result<([Option<f64>; 2], usize), Stopped> {
        let gap = self.state.gap();
        let State { trees, kept, .. } = &mut self.state;
        // A player whose kept strategy is as good as the restricted game's value needs no other.
        let is_settled = |player: Color| kept[player].is_exact && kept[player].exposure < known[!player] + CLOSE;
        let request = |(player, tree): (Color, _)| Request {
            player,
            tree,
            against: &played[!player],
            known_value: known[player],
            prizes: self.prize.map_or([0.0; Game::MOST_CELLS], |prize| prize.by_first_probe(player, played)),
            least_gain: if self.barren_rounds > 0 { 0.0 } else { knob("LG", 1e-2) * gap },
            margin: (knob("MARGIN", 0.5) * gap).max(knob("MMIN", 0.0)),
            neglected: knob("NEG", 0.0) * gap,
        };
        let are_both_settled = Color::BOTH.into_iter().all(is_settled);
        let players = Color::BOTH.into_iter().zip(trees).filter(|&(player, _)| are_both_settled || !is_settled(!player));
        let mut requests: Vec<_> = players.map(request).collect();
        let responses = self.responders.respond(&mut requests, stop)?;
        let mut exposures = [None; 2];
        for (request, response) in requests.iter().zip(&responses) {
            exposures[!request.player] = Some(response.value);
        }
        Ok((exposures, responses.iter().map(|response| response.added).sum()))
    }

    fn keep_if_better(&mut self, player: Color, tree: Tree, exposure: f64, (game, plans): (&Restricted, &Plans), exact_bits: Option<i32>, stop: Stop) -> Result<(), Stopped> {
        let kept = &mut self.state.kept[player];
        if let Some(bits) = exact_bits.filter(|_| exposure < kept.exposure + CLOSE) {
            if let Some(masses) = exact_plan(game, player, plans, bits, stop)? {
                *kept = Kept { tree, masses, exposure, is_exact: true };
                return Ok(());
            }
            if knob("V", 0.0) > 0.0 { eprintln!("   exact failed {player}"); }
        }
        if exposure < kept.exposure - if kept.is_exact { CLOSE } else { 0.0 } {
            let masses = rounded_plan(&game.players[player], &plans[player], ROUNDED_BITS);
            *kept = Kept { tree, masses, exposure, is_exact: false };
        }
        Ok(())
    }
}
