//! One round of the double oracle, and the numbers that steer it. None of them can change a result.

use hexproof_board::Color;

use crate::checking::exposure;
use crate::exact::{exact_plan, plan_of, rounded_plan};
use crate::lp::{InteriorPoint, Plans, follow_habits, minimize_regret};
use crate::response::Request;
use crate::restricted::Restricted;
use crate::solution::SolveError;
use crate::state::{CLOSE, Kept, State};
use crate::tree::{Probe, Tree};
use crate::{Game, Solver, Stop, Stopped};

// These four are shares of the gap between the bounds.
/// How nearly a rough round solves the restricted game.
const ROUGHNESS: f64 = 0.05;
/// The least gain for which a probe is added.
const LEAST_GAIN: f64 = 0.01;
/// How far from the best an unplayed probe can be, and still be improved and kept.
const MARGIN: f64 = 0.5;
/// The chance below which a probe that is only a habit is dropped.
const LEAST_HABIT: f64 = 0.05;
/// The weight of the habit beside a new plan.
const HABIT: f64 = 0.5;
/// A game is far from solved if it has so many sequences, and still this gap.
const FAR_OFF: (usize, f64) = (30_000, 0.02);
/// Then each plan has large holes, and the habit weighs more.
const FAR_OFF_HABIT: f64 = 3.0;
/// And its trees are also pruned whenever they are this much larger than before the last pruning.
const FAR_OFF_GROWTH: f64 = 1.2;

/// A round is precise if the gap is below this...
const PRECISE_GAP: f64 = 3e-4;
/// ...and the gap times the multiplications of an interior-point step is below this.
const PRECISE_COST: f64 = 1e5;
/// Regret matching is not asked for a smaller gap than this.
const LEAST_ROUGHNESS: f64 = 1e-5;
/// Its most iterations, and its most between two precise rounds, when it has little to mend.
const MOST_ITERATIONS: [u32; 2] = [3000, 600];
/// How far inside its bounds the interior-point method starts, as a reach times its slack.
const WARM_PRODUCT: f64 = 1e-8;
/// The factors may take this many bytes, however little memory there is.
const LEAST_FACTOR_BYTES: u64 = 64 << 20;
/// In precise rounds, pruning loses refutations that are costly to find again. So it waits for steps
/// of this many multiplications.
const PRUNED_COST: u64 = 2_000_000_000;
/// Trees are pruned only when the gap has shrunk to this share, which keeps them from cycling.
const PRUNING_SHARE: f64 = 0.7;
const MOST_IDLE_ROUNDS: u8 = 4;
/// What floating point can get wrong in a best response.
const NOISE: f64 = 1e-11;
/// The precision of a strategy that is only rounded.
const ROUNDED_BITS: u32 = 40;

/// The most binary places of a free unknown, and the step to them from the fewest.
const MOST_PLACES: i32 = 52;
const PLACES_STEP: usize = 8;
/// Ways to read an exact strategy from a floating-point one: the fewest binary places of its free
/// unknowns, and the ratio of reach to slack below which a sequence is dropped. When there is
/// nothing to add and yet no proof, the next way is tried.
const READINGS: [(i32, f64); 9] = [
    (24, 1.0),
    (36, 1.0),
    (44, 1.0),
    (33, 1.0),
    (40, 1.0),
    (48, 1.0),
    (30, 1e-3),
    (30, 1e3),
    (48, 1e-6),
];

impl Solver {
    /// Works until the value is proven or `stop` says so, and calls `observe` after each round.
    /// It also ends if floating point can no longer tell what to add.
    pub fn run(&mut self, stop: Stop, observe: &mut dyn FnMut(&Solver)) -> Result<(), SolveError> {
        // Where one side never moves, there is nothing to search for.
        let has_choices = self.state.trees.iter().all(|tree| !tree.probes.is_empty());
        if self.checks.iter().any(|checks| !checks.offers.is_empty()) && !self.check(stop)? {
            return Ok(());
        }
        while has_choices && !self.is_proven() && self.reading < READINGS.len() {
            if self.state.seems_solved() {
                if !self.check(stop)?
                    || !self.is_proven() && self.learn_from_rounding(stop).is_err()
                {
                    break;
                }
            } else if Stopped::check(stop).and_then(|()| self.round(stop)).is_ok() {
                self.state.rounds = self.state.rounds.saturating_add(1);
                observe(self);
            } else {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn round(&mut self, stop: Stop) -> Result<(), Stopped> {
        let trees = &mut self.state.trees;
        let fallbacks = self.responders.fallbacks_for(self.sequences.iter().sum());
        let mut game = Restricted::new(self.board, trees, fallbacks, self.tosses_coin);
        if let Some(prize) = self.prize {
            prize.add_to(&mut game, trees);
        }
        self.sequences = game.players.each_ref().map(|player| player.count);
        let (plans, precise_cost) = self.choose_plans(&game, stop)?;
        let played = self.state.trees.each_ref().map(Tree::support);
        let known = Color::BOTH.map(|player| game.response(player, &plans[!player]));
        let (exposures, added) = self.respond(&played, known, stop)?;
        for (player, tree) in Color::BOTH.into_iter().zip(played) {
            let (Some(exposure), kept) = (exposures[player], &mut self.state.kept[player]) else {
                continue;
            };
            let seems_optimal =
                precise_cost.is_some() && exposure < known[!player].min(kept.exposure) + CLOSE;
            let places = (READINGS[self.reading].0..=MOST_PLACES).step_by(PLACES_STEP);
            if seems_optimal && let Some(masses) = exact_plan(&game, player, &plans, places, stop)?
            {
                // The exact plan is rid of whatever error the linear program left.
                let exposure =
                    exposure - known[!player] + game.response(!player, &plan_of(&masses));
                *kept = Kept { tree, masses, exposure, is_exact: true };
            } else if exposure < kept.exposure - if kept.is_exact { CLOSE } else { 0.0 } {
                let masses = rounded_plan(&game.players[player], &plans[player], ROUNDED_BITS);
                *kept = Kept { tree, masses, exposure, is_exact: false };
            }
        }
        self.barren_rounds = if added == 0 { self.barren_rounds + 1 } else { 0 };
        if self.barren_rounds > 2 && !self.state.seems_solved() {
            self.reading += 1;
        }
        let gap = self.state.gap();
        let size: usize = self.sequences.iter().sum();
        let has_closed = (CLOSE..PRUNING_SHARE * self.state.pruned_at).contains(&gap);
        let has_grown = self.is_far_off() && size as f64 > FAR_OFF_GROWTH * self.pruned_size as f64;
        if (has_closed || has_grown) && precise_cost.is_none_or(|cost| cost > PRUNED_COST) {
            self.state.pruned_at = gap;
            self.pruned_size = size;
            self.state.trees.iter_mut().for_each(|tree| tree.prune(MOST_IDLE_ROUNDS));
        }
        Ok(())
    }

    fn is_far_off(&self) -> bool {
        self.sequences.iter().sum::<usize>() > FAR_OFF.0 && self.state.gap() > FAR_OFF.1
    }

    /// The kept strategies were not optimal after all. Rounding may have broken a tie with a response
    /// that the trees lack, since a tie gains nothing. Against the rounded strategies it does gain.
    pub(crate) fn learn_from_rounding(&mut self, stop: Stop) -> Result<(), Stopped> {
        let is_worse = Color::BOTH.map(|owner| {
            let kept = &mut self.state.kept[owner];
            let checked = self.checks[owner].last.as_ref().filter(|_| self.prize.is_none());
            let expected = kept.exposure;
            kept.exposure = checked.map_or(expected, |(_, bound)| exposure(owner, bound));
            kept.exposure > expected + NOISE
        });
        for owner in Color::BOTH {
            self.state.kept[owner].is_exact = is_worse[!owner] && !is_worse[owner];
        }
        let played = self.state.kept.each_ref().map(Kept::with_chances);
        let known = Color::BOTH.map(|player| self.state.kept[!player].exposure);
        let (_, added) = self.respond(&played, known, stop)?;
        self.reading += usize::from(added == 0);
        self.barren_rounds = 0;
        Ok(())
    }

    /// Sets the trees' chances. If they solve the restricted game precisely, says at what cost.
    fn choose_plans(
        &mut self,
        game: &Restricted,
        stop: Stop,
    ) -> Result<(Plans, Option<u64>), Stopped> {
        let habit = if self.is_far_off() { FAR_OFF_HABIT } else { HABIT };
        let (gap, trees) = (self.state.gap(), &mut self.state.trees);
        let must_be_precise = self.prize.is_some() || self.barren_rounds > 1;
        let room = LEAST_FACTOR_BYTES.max(self.options.memory as u64 / 4);
        let program = (must_be_precise || gap < PRECISE_GAP).then(|| InteriorPoint::new(game));
        let program = program.filter(|InteriorPoint { pattern, .. }| {
            pattern.bytes() <= room
                && (must_be_precise || pattern.cost() as f64 * gap < PRECISE_COST)
        });
        let cost = program.as_ref().map(|program| program.pattern.cost());
        let roughness = LEAST_ROUGHNESS.max(if cost.is_some() { 0.0 } else { ROUGHNESS * gap });
        let iterations = MOST_ITERATIONS[usize::from(cost.is_some() && self.trusts_habits)];
        let mut regrets = starting_regrets(game, trees, self.trusts_habits);
        let mut plans = minimize_regret(game, &mut regrets, roughness, iterations, stop)?;
        trees.iter_mut().zip(&regrets).for_each(|(tree, regrets)| tree.set_regrets(regrets));
        self.trusts_habits = cost.is_some();
        if let Some(mut program) = program {
            // When nothing else helps, the very middle of the equilibria may.
            if self.barren_rounds < 2 {
                program.start_near(game, &plans, WARM_PRODUCT);
            }
            plans =
                program.solve(game, READINGS[self.reading].1, self.options.threads.get(), stop)?;
        }
        for player in Color::BOTH {
            let (tree, plan) = (&mut trees[player], &mut plans[player]);
            let blend = cost
                .is_none()
                .then(|| blend_with_habit(game, player, tree, plan, habit, gap))
                .flatten();
            tree.set_chances(plan);
            tree.age();
            if let Some(blend) = blend {
                tree.set_chances(&blend);
                *plan = blend;
            }
        }
        Ok((plans, cost))
    }

    /// Grows the trees. Returns the exposure of each played strategy that was tested, and the number
    /// of new probes.
    fn respond(
        &mut self,
        played: &[Tree; 2],
        known: [f64; 2],
        stop: Stop,
    ) -> Result<([Option<f64>; 2], usize), Stopped> {
        let gap = self.state.gap();
        let State { trees, kept, .. } = &mut self.state;
        let request = |(player, tree): (Color, _)| Request {
            player,
            tree,
            against: &played[!player],
            known_value: known[player],
            prizes: self
                .prize
                .map_or([0.0; Game::MOST_CELLS], |prize| prize.by_first_probe(player, played)),
            least_gain: if self.barren_rounds > 0 { 0.0 } else { LEAST_GAIN * gap },
            margin: MARGIN * gap,
        };
        // A player whose kept strategy is as good as the restricted game's value needs no other.
        let is_settled =
            |player: Color| kept[player].is_exact && kept[player].exposure < known[!player] + CLOSE;
        let is_needed = |responder: Color| !is_settled(!responder) || is_settled(responder);
        let players = Color::BOTH.into_iter().zip(trees).filter(|&(player, _)| is_needed(player));
        let mut requests: Vec<_> = players.map(request).collect();
        let responses =
            self.responders.respond(&mut requests, self.sequences.iter().sum(), stop)?;
        let mut exposures = [None; 2];
        for (request, response) in requests.iter().zip(&responses) {
            exposures[!request.player] = Some(response.value);
        }
        Ok((exposures, responses.iter().map(|response| response.added).sum()))
    }
}

/// Regret matching goes on from where the last round left it.
fn starting_regrets(game: &Restricted, trees: &[Tree; 2], trusts_habits: bool) -> [Vec<f64>; 2] {
    let by_sequence = |of: fn(&Probe) -> f64| {
        Color::BOTH.map(|player| trees[player].weights(&game.players[player], of))
    };
    let mut regrets = by_sequence(|probe| probe.regret);
    if trusts_habits {
        follow_habits(game, &by_sequence(|probe| probe.habit), &mut regrets);
    }
    regrets
}

/// A mean of a new plan and the last that was responded to, if there was one. Each rough plan has
/// holes of its own, so the mean is harder to exploit than either.
fn blend_with_habit(
    game: &Restricted,
    player: Color,
    tree: &Tree,
    plan: &[f64],
    habit: f64,
    gap: f64,
) -> Option<Vec<f64>> {
    tree.probes.iter().find(|probe| probe.habit > 0.0)?;
    let habits = tree.weights(&game.players[player], |probe| probe.habit);
    let mut sums: Vec<f64> =
        game.plan(player, &habits).iter().zip(plan).map(|(old, new)| habit * old + new).collect();
    for choice in &game.players[player].choices {
        let least = sums[choice.parent] * (LEAST_HABIT * gap).min(0.01);
        for sequence in choice.sequences.clone() {
            if plan[sequence] == 0.0 && sums[sequence] < least {
                sums[sequence] = 0.0;
            }
        }
    }
    Some(game.plan(player, &sums))
}
