//! `generate`: solve made-up positions, and keep what the solver learned.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;
use hexproof_board::{Position, Size};
use hexproof_solver::{Options, check_size, teach};

use crate::examples::{self, Example};
use crate::{NetworkChoice, positions};

/// Nodes with smaller proofs are plentiful and matter little, so only some are kept.
const ALWAYS_KEPT: u32 = 24;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the examples go
    out: PathBuf,
    #[command(flatten)]
    network: NetworkChoice,
    /// The boards to draw from
    #[arg(long, value_delimiter = ',', default_value = "6,7,7,7,7,8,8,8,9,9,9,10,11,11,7x8,9x8")]
    sizes: Vec<Size>,
    /// The largest proof to aim for, in nodes
    #[arg(long, default_value_t = 1000.0)]
    difficulty: f32,
    /// Stop after this many examples
    #[arg(long)]
    examples: usize,
    /// Also list the positions in this file, for `measure` and `tune`
    #[arg(long)]
    positions: Option<PathBuf>,
    /// Repeats a run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.sizes.iter().copied().try_for_each(check_size)?;
    ensure!(arguments.sizes.iter().any(|size| size.area() >= 25), "every board is too small");
    let (options, mut rng) = (arguments.network.options()?, Rng::with_seed(arguments.seed));
    let (mut all, mut listing) = (Vec::new(), String::new());
    while all.len() < arguments.examples {
        let size = arguments.sizes[rng.usize(..arguments.sizes.len())];
        let Some((position, examples)) = solve_one(size, &options, arguments.difficulty, &mut rng)
        else {
            continue;
        };
        all.extend(examples);
        listing += &(hexproof_records::write_move_list(&position) + "\n");
    }
    println!("{} examples from {} positions", all.len(), listing.lines().count());
    examples::write_all(&arguments.out, &all)?;
    arguments.positions.iter().try_for_each(|path| crate::write(path, listing.as_bytes()))
}

fn solve_one(
    size: Size,
    options: &Options,
    hardest: f32,
    rng: &mut Rng,
) -> Option<(Position, Vec<Example>)> {
    let difficulty = hardest * 0.1f32.powf(rng.f32());
    let position = positions::make_up(size, &options.network, difficulty, rng)?;
    // A search that tries more moves than it needs to can find a cheaper proof than it expected.
    let mut options = options.clone();
    options.tuning.prior_power *= 0.5 + 0.5 * rng.f32();
    options.tuning.caution *= 0.5 + 0.5 * rng.f32();
    let lessons = teach::lessons(&position, &options, (8.0 * hardest) as u64, &mut || rng.f32());
    let kept = lessons.into_iter().filter(|lesson| rng.u32(..ALWAYS_KEPT) < lesson.size);
    Some((position, kept.map(|lesson| Example::of_lesson(size, lesson)).collect()))
}
