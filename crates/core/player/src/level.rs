//! An opponent of a chosen strength, who knows the swap rule.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use fastrand::Rng;
use hexproof_board::{Cell, Color, Position, Size};
use hexproof_mcts::{MoveStats, RootStats, gumbel};
use hexproof_records::{Move, Record};
use hexproof_simd::floats::ln;
use hexproof_solver::{Options, SolveError, check_size};

use crate::clock::Clock;
use crate::greedy::greedy_move;
use crate::player::as_estimate;
use crate::{BookEntry, KeptTree, MoveValue, Player, SwapPhase, debiased, fairest};

/// How a level below the strongest falls short, on every move of the game.
#[derive(Clone, Copy)]
struct Skill {
    /// How often it moves on a glance at so many cells, and so misses threats.
    lapses: f32,
    cells: usize,
    /// How far it looks ahead otherwise.
    visits: u32,
    /// How often it then takes a move that it thinks worse.
    temperature: f32,
}

const SKILLS: [Skill; 9] = [
    Skill { lapses: 1.0, cells: 2, visits: 1, temperature: 2.0 },
    Skill { lapses: 0.88, cells: 2, visits: 1, temperature: 2.0 },
    Skill { lapses: 0.74, cells: 3, visits: 1, temperature: 2.0 },
    Skill { lapses: 0.52, cells: 4, visits: 1, temperature: 1.7 },
    Skill { lapses: 0.3, cells: 5, visits: 1, temperature: 1.35 },
    Skill { lapses: 0.13, cells: 8, visits: 1, temperature: 1.0 },
    Skill { lapses: 0.045, cells: 8, visits: 1, temperature: 0.6 },
    Skill { lapses: 0.018, cells: 8, visits: 10, temperature: 0.45 },
    Skill { lapses: 0.004, cells: 8, visits: 50, temperature: 0.25 },
];

/// The range of the step that a stone gives to a level's attention is this over the board's cells.
const STRIDE_AREA: f32 = 64.0;
const SHORTEST_STRIDE: f32 = 0.35;

/// Where to open and whether to swap are choices that even a weak level makes with some care.
const VISITS_TO_OPEN: u32 = 6;
const VISITS_FOR_THE_SWAP: u32 = 100;

/// How well to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// What the mover sees of a game.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    /// The board.
    pub position: &'a Position,
    /// The stone that was placed last.
    pub last: Option<Cell>,
    /// The state of the swap rule.
    pub phase: SwapPhase,
}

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

impl Level {
    /// Full strength under a clock.
    pub const STRONGEST: Level = Level(SKILLS.len() as u8 + 1);
    /// Solves each position, however long that takes.
    pub const PERFECT: Level = Level(u8::MAX);
    /// The most cells on which [`Level::PERFECT`] answers within seconds.
    pub const PERFECT_AREA: usize = 49;

    /// A level from 1, the weakest, to 10.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::STRONGEST.0).contains(&number).then_some(Level(number))
    }

    /// Its number. That of the perfect level is above all others.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether it can play on a board.
    pub fn suits(self, size: Size) -> bool {
        self != Level::PERFECT || size.area() <= Level::PERFECT_AREA
    }

    /// The most time that it wants for a move. The perfect level's is only a way to stop it.
    pub fn time(self) -> Duration {
        Duration::from_secs(if self == Level::PERFECT { 600 } else { 2 })
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Level, Self::Err> {
        text.parse().ok().and_then(Level::new).ok_or("a level is a number from 1 to 10")
    }
}

impl<'a> Situation<'a> {
    /// At the end of a record's main line.
    pub fn of(game: &'a Record, has_swap_rule: bool) -> Situation<'a> {
        let position = game.last_position();
        let last = match game.main_line().last().and_then(|node| node.play) {
            Some((_, Move::Stone(cell))) => Some(cell),
            _ => None,
        };
        Situation {
            position,
            last,
            phase: SwapPhase::after(game, game.move_count(), has_swap_rule),
        }
    }
}

impl Player {
    /// The move of the side to move. There is none once the game is over.
    pub fn decide(
        &self,
        Situation { position, last, phase }: Situation,
        level: Level,
        seed: u64,
        clock: &mut Clock,
    ) -> Result<Option<Decision>, SolveError> {
        check_size(position.size())?;
        if position.winner().is_some() {
            return Ok(None);
        }
        let skill = SKILLS.get(usize::from(level.0) - 1);
        let mut random = rng_for(position, seed);
        let player = match (skill, phase) {
            (None, _) => self.clone(),
            (Some(_), SwapPhase::FirstMove) => self.limited_to(VISITS_TO_OPEN),
            (Some(skill), SwapPhase::MaySwap) => {
                self.limited_to(skill.visits.max(VISITS_FOR_THE_SWAP))
            }
            (Some(skill), SwapPhase::Over) => self.limited_to(skill.visits),
        };
        let unproven = |action, win_rate| Ok(Some(Decision { action, winner: None, win_rate }));
        if phase == SwapPhase::FirstMove {
            let stones = player.first_stones(position, clock)?;
            let choices = fairest(&stones);
            return unproven(
                Move::Stone(choices[random.u32(..choices.len() as u32) as usize].cell),
                None,
            );
        }
        let book = BookEntry::of(position);
        if let Some(entry) =
            book.as_ref().filter(|entry| phase == SwapPhase::MaySwap && entry.chance < 0.5)
        {
            return unproven(Move::SwapPieces, Some(1.0 - entry.chance));
        }
        let (mover, may_swap) = (position.to_move(), phase == SwapPhase::MaySwap && book.is_none());
        let bias = if may_swap { self.bias_in(position, clock) } else { 0.0 };
        let choice = match skill {
            Some(skill) if phase == SwapPhase::Over && attention(position, seed) < skill.lapses => {
                return unproven(
                    Move::Stone(greedy_move(position, last, skill.cells, &mut random)),
                    None,
                );
            }
            Some(skill) => {
                let frame = player.frame(position);
                let stats = player.with_tree(&frame.position, |tree| {
                    player.grow(tree, u32::MAX, &mut |_| clock() < 1.0);
                    tree.stats()
                });
                let drawn = sample_move(&stats, skill.temperature, &mut random);
                drawn.map(|drawn| MoveValue { cell: frame.cell(drawn.cell), ..drawn })
            }
            None => {
                let drawn = book.as_ref().and_then(|entry| entry.draw(&mut random));
                drawn.map(|drawn| MoveValue::new(drawn.cell, drawn.chance, false))
            }
        };
        let choice = if choice.is_some() { choice } else { player.choose(position, clock)? };
        Ok(choice.map(|mut choice| {
            if may_swap && !choice.is_proven {
                choice.win_rate = debiased(choice.win_rate, bias);
            }
            // After a swap, the mover has the other side of the same game.
            let (action, win_rate) = match may_swap && choice.win_rate < 0.5 {
                true => (Move::SwapPieces, 1.0 - choice.win_rate),
                false => (Move::Stone(choice.cell), choice.win_rate),
            };
            let winner = choice.is_proven.then_some(if win_rate > 0.5 { mover } else { !mover });
            Decision { action, winner, win_rate: Some(win_rate) }
        }))
    }

    /// A player whose strength does not depend on the machine, or on earlier searches.
    fn limited_to(&self, visits: u32) -> Player {
        Player {
            options: Options { threads: NonZeroUsize::MIN, ..self.options.clone() },
            most_visits: self.most_visits.min(visits),
            network: self.network.clone(),
            kept: KeptTree::default(),
        }
    }
}

/// One seed serves a whole game: each position draws its own numbers from it.
fn rng_for(position: &Position, seed: u64) -> Rng {
    let owners = position.size().cells().map(|cell| position.owner(cell));
    mixed(seed, owners.map(|owner| owner.map_or(2, |color| color as u64)))
}

fn mixed(seed: u64, parts: impl IntoIterator<Item = u64>) -> Rng {
    let mix = |mut random: Rng, part| Rng::with_seed(random.u64(..) ^ part);
    parts.into_iter().fold(Rng::with_seed(seed), mix)
}

/// Even from 0 to 1. Each stone moves it a little, so that lapses come in spells. Otherwise luck
/// would even out over a long game, and a level would always beat the one below.
fn attention(position: &Position, seed: u64) -> f32 {
    let (size, mover) = (position.size(), position.to_move() as u64);
    let stride = (STRIDE_AREA / size.area() as f32).max(SHORTEST_STRIDE);
    let step = |cell| {
        let owner = position.owner(cell)? as u64;
        Some(stride * (mixed(seed, [mover, owner, size.index(cell) as u64]).f32() - 0.5))
    };
    let start = mixed(seed, [mover]).f32();
    (start + size.cells().filter_map(step).sum::<f32>()).rem_euclid(1.0)
}

/// Draws a move by its visits, or without any by its prior. There is none if a glance at the
/// connections decides the game.
fn sample_move(stats: &RootStats, temperature: f32, random: &mut Rng) -> Option<MoveValue> {
    let best = stats.moves.first()?;
    let weight = |candidate: &MoveStats| match candidate.win_rate {
        // A move that ends the search has had no time to gather visits.
        Some(1.0) => 1e3 * stats.visits as f32,
        Some(0.0) if best.win_rate != Some(0.0) => 0.0,
        _ => candidate.visits as f32 + candidate.prior,
    };
    let draw = |c| (ln(weight(c)) / temperature + gumbel(random), c);
    let (_, drawn) = stats.moves.iter().map(draw).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(MoveValue::new(drawn.cell, as_estimate(stats.win_rate), false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lapses_are_as_common_on_any_board_and_come_in_spells_on_a_large_one() {
        // Of all turns, the share that are lapses, and the share that are as the one before.
        let shares = |size: &str| {
            let (mut rng, mut lapses) = (Rng::with_seed(1), Vec::new());
            for _ in 0..200 {
                let mut position = Position::empty(size.parse().unwrap());
                for _ in 0..30 {
                    let cells: Vec<_> = position.cells_of(None).collect();
                    position.play(rng.choice(cells).unwrap()).unwrap();
                    if position.to_move() == Color::Black {
                        lapses.push(attention(&position, 7) < 0.5);
                    }
                }
            }
            let alike = lapses.windows(2).filter(|pair| pair[0] == pair[1]).count();
            [lapses.iter().filter(|&&is_lapse| is_lapse).count(), alike]
                .map(|n| 100 * n / lapses.len())
        };
        let ([small, small_alike], [large, large_alike]) = (shares("8"), shares("13"));
        assert!([small, small_alike, large].iter().all(|share| (44..56).contains(share)));
        assert!(large_alike > 65, "{large_alike}");
    }
}
