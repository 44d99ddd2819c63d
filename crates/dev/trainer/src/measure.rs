//! `measure` and `tune`: what a network and the search's constants cost, in nodes.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use hexproof_board::Position;
use hexproof_network::Network;
use hexproof_solver::{Goal, Options, Report, Tuning, solve};

use crate::support::{read_network, read_positions};

/// The choice of network, which several commands offer.
#[derive(clap::Args)]
struct NetworkChoice {
    /// A weights file, or "blank" for a network that knows nothing [default: the embedded one]
    #[arg(long)]
    network: Option<PathBuf>,
}

impl NetworkChoice {
    fn options(&self) -> Result<Options> {
        let network = match &self.network {
            None => Network::embedded(),
            Some(path) if path.as_os_str() == "blank" => Arc::new(Network::blank()),
            Some(path) => read_network(path)?,
        };
        Ok(Options { network, ..Options::default() })
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Files with one position on each line
    #[arg(required = true)]
    positions: Vec<PathBuf>,
    #[command(flatten)]
    network: NetworkChoice,
    /// Give up on a position after this many nodes
    #[arg(long, default_value_t = 100_000)]
    budget: u64,
}

#[derive(clap::Args)]
pub struct TuneArguments {
    #[command(flatten)]
    measure: Arguments,
    /// How many pairs of solves to learn from
    #[arg(long)]
    steps: usize,
    /// Repeats a run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Solves a position within about so many nodes.
pub fn solve_within(position: &Position, options: &Options, budget: u64) -> Result<Report> {
    Ok(solve(position, Goal::Winner, options, |report| match report.nodes < budget {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    })?)
}

fn count_nodes(position: &Position, options: &Options, budget: u64) -> Result<u64> {
    Ok(solve_within(position, options, budget)?.nodes.max(1))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let options = arguments.network.options()?;
    for path in &arguments.positions {
        let (positions, start) = (read_positions(path)?, Instant::now());
        let count = |position| count_nodes(position, &options, arguments.budget);
        let counts = positions.iter().map(count).collect::<Result<Vec<u64>>>()?;
        let (total, seconds) = (counts.iter().sum::<u64>(), start.elapsed().as_secs_f64());
        let typical =
            (counts.iter().map(|&n| (n as f64).ln()).sum::<f64>() / counts.len() as f64).exp();
        let unsolved = counts.iter().filter(|&&nodes| nodes >= arguments.budget).count();
        println!(
            "{}: {total} nodes, geometric mean {typical:.1}, {unsolved} unsolved, {seconds:.2} s, {:.1} µs a node",
            path.display(),
            1e6 * seconds / total as f64,
        );
    }
    Ok(())
}

fn constants(tuning: &mut Tuning) -> [(&'static str, &mut f32); 18] {
    [
        ("slack", &mut tuning.slack),
        ("caution", &mut tuning.caution),
        ("size_power", &mut tuning.size_power),
        ("win_power", &mut tuning.win_power),
        ("loss_power", &mut tuning.loss_power),
        ("prior_power", &mut tuning.prior_power),
        ("doubt_power", &mut tuning.doubt_power),
        ("least_share", &mut tuning.least_share),
        ("stubbornness", &mut tuning.stubbornness),
        ("concession_prior_power", &mut tuning.concession_prior_power),
        ("concession_doubt_power", &mut tuning.concession_doubt_power),
        ("concession_share", &mut tuning.concession_share),
        ("concession_cost", &mut tuning.concession_cost),
        ("concession_bias", &mut tuning.concession_bias),
        ("concession_fatigue", &mut tuning.concession_fatigue),
        ("move_rate", &mut tuning.move_rate),
        ("value_rate", &mut tuning.value_rate),
        ("history_power", &mut tuning.history_power),
    ]
}

/// Simultaneous perturbation (Spall): each step solves one position with all constants nudged one
/// way and then the other, and moves towards the cheaper side.
pub fn tune(arguments: &TuneArguments) -> Result<()> {
    const NUDGES: [f32; 18] = [
        0.6, 0.4, 0.15, 0.3, 0.3, 0.25, 0.5, 1.0, 0.6, 0.4, 0.6, 0.4, 0.6, 0.3, 0.7, 0.7, 0.7, 0.7,
    ];
    let (mut options, mut positions) = (arguments.measure.network.options()?, Vec::new());
    for path in &arguments.measure.positions {
        positions.append(&mut read_positions(path)?);
    }
    ensure!(!positions.is_empty(), "no positions");
    let mut rng = Rng::with_seed(arguments.seed);
    for step in 1..=arguments.steps {
        let position = &positions[rng.usize(..positions.len())];
        let nudges = NUDGES.map(|nudge| if rng.bool() { nudge } else { -nudge });
        let moved = |amount: f32| {
            let mut tuning = options.tuning;
            for ((_, value), nudge) in constants(&mut tuning).into_iter().zip(nudges) {
                *value *= (amount * nudge).exp();
            }
            tuning
        };
        let [up, down] = [1.0, -1.0].map(|amount| {
            let options = Options { tuning: moved(amount), ..options.clone() };
            count_nodes(position, &options, arguments.measure.budget)
        });
        let rate = 0.15 * (1.0 - 0.9 * step as f32 / arguments.steps as f32);
        options.tuning = moved(rate * (down? as f32 / up? as f32).ln().clamp(-1.0, 1.0));
        if step % 200 == 0 || step == arguments.steps {
            let values =
                constants(&mut options.tuning).map(|(name, value)| format!("{name}: {value:.3}"));
            println!("step {step}: {}", values.join(", "));
        }
    }
    Ok(())
}
