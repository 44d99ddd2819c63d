//! `learn`: follows a recipe, from wherever its folder has got to.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use hexproof_network::{FeatureSet, Network, Weights};
use parking_lot::Mutex;

use crate::examples::{self, Example};
use crate::exclusion::Exclusion;
use crate::learning::{Learner, losses_on};
use crate::recipe::Recipe;
use crate::{generate, self_play, support};

/// The losses on unseen examples are taken on one in so many.
const EXAMINED: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// A recipe, in TOML
    recipe: PathBuf,
    /// For the examples, and for N.net after each generation. With only such a file in it, the
    /// recipe goes on from there
    folder: PathBuf,
    /// A list of positions that must not be learned, in any orientation
    #[arg(long)]
    exclude: PathBuf,
    /// Stop after this generation [default: the recipe's last]
    #[arg(long)]
    until: Option<usize>,
    /// The weights are the same on any number. One thread learns, and all play
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
}

struct Run<'a> {
    arguments: &'a Arguments,
    recipe: Recipe,
    exclusion: Exclusion,
    /// The examples of recent generations.
    window: BTreeMap<usize, Vec<Example>>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let recipe = Recipe::read(&arguments.recipe)?;
    let exclusion = Exclusion::of(&support::read_positions(&arguments.exclude)?);
    let last = recipe.generations.len().min(arguments.until.unwrap_or(usize::MAX));
    std::fs::create_dir_all(&arguments.folder).with_context(|| support::name(&arguments.folder))?;
    let mut run = Run { arguments, recipe, exclusion, window: BTreeMap::new() };
    let (done, mut learner) = run.recall()?;
    for number in done + 1..=last {
        run.advance(number, &mut learner)?;
    }
    println!("The weights are in {}", run.file(last.max(done), "net").display());
    Ok(())
}

impl Run<'_> {
    fn file(&self, generation: usize, kind: &str) -> PathBuf {
        self.arguments.folder.join(format!("{generation}.{kind}"))
    }

    /// The numbers that one job of one generation draws.
    fn rng(&self, generation: usize, job: usize) -> Rng {
        let mix = |mut rng: Rng, part: usize| Rng::with_seed(rng.u64(..) ^ part as u64);
        [generation, job].into_iter().fold(Rng::with_seed(self.recipe.seed), mix)
    }

    /// The last generation that is finished, and the learner as it was then.
    fn recall(&self) -> Result<(usize, Learner)> {
        let shape_of = |number: usize| self.recipe.generations[number - 1].shape.clone();
        let is_finished = |&number: &usize| self.file(number, "net").exists();
        let Some(done) = (1..=self.recipe.generations.len()).rfind(is_finished) else {
            return Ok((0, Learner::random(shape_of(1), &mut self.rng(0, 0))));
        };
        let (net, state) = (self.file(done, "net"), self.file(done, "student"));
        let weights =
            Weights::from_bytes(&support::read(&net)?).with_context(|| support::name(&net))?;
        ensure!(
            weights.shape == shape_of(done),
            "{}: its shape is not the recipe's",
            net.display()
        );
        if !state.exists() {
            return Ok((done, Learner::new(weights)));
        }
        let learner = Learner::from_bytes(weights.shape, &support::read(&state)?);
        Ok((done, learner.with_context(|| format!("{}: the file is damaged", state.display()))?))
    }

    fn advance(&mut self, number: usize, learner: &mut Learner) -> Result<()> {
        let plan = &self.recipe.generations[number - 1];
        if plan.is_afresh {
            *learner = Learner::new(Weights::from_bytes(&learner.export().to_bytes())?);
        }
        let network = match plan.guide {
            None => Arc::new(Network::new(&learner.export())),
            Some(0) => Network::embedded(),
            Some(guide) => support::read_network(&self.file(guide, "net"))?,
        };
        if plan.shape != learner.export().shape {
            *learner = learner.reshaped(plan.shape.clone(), &mut self.rng(0, number));
        }
        learner.averaged_steps = plan.average;
        let oldest = number.saturating_sub(plan.window).max(1);
        self.window.retain(|&earlier, _| earlier >= oldest);
        for earlier in oldest..number {
            self.recover(earlier, &network)?;
        }
        let plan = &self.recipe.generations[number - 1];
        let known: Vec<&Example> = self.window.values().flatten().collect();
        let node = Mutex::new((&mut *learner, Default::default()));
        let made = self.make(number, &network, &|rng| {
            let (learner, losses) = &mut *node.lock();
            let rates = plan.rates.iter().copied().filter(|_| !known.is_empty());
            *losses = learner.train(&known, plan.batch, rates, rng);
        })?;
        let (_, studied) = node.into_inner();
        let weights = learner.export();
        let unseen = losses_on(&weights, made.iter().step_by(EXAMINED));
        println!("{number}: {} examples. Studied: {studied}. Unseen: {unseen}", made.len());
        self.window.insert(number, made);
        // The weights come last: they say that the generation is finished.
        support::write(&self.file(number, "student"), &learner.to_bytes())?;
        support::write(&self.file(number, "net"), &weights.to_bytes())?;
        std::fs::remove_file(self.file(number - 1, "student")).ok();
        Ok(())
    }

    /// Brings an earlier generation's examples into the window. If they are gone, `network` makes others.
    fn recover(&mut self, number: usize, network: &Arc<Network>) -> Result<()> {
        if !self.window.contains_key(&number) {
            let path = self.file(number, "examples");
            let mut found = match path.exists() {
                true => examples::read_all(&path)?,
                false => self.make(number, network, &|_| ())?,
            };
            found.retain(|example| !self.exclusion.covers(example));
            self.window.insert(number, found);
        }
        Ok(())
    }

    /// Makes and stores a generation's examples, while one thread sees to `meanwhile`.
    fn make(
        &self,
        number: usize,
        network: &Arc<Network>,
        meanwhile: &(dyn Fn(&mut Rng) + Sync),
    ) -> Result<Vec<Example>> {
        let plan = &self.recipe.generations[number - 1];
        let games = support::in_parallel(1 + plan.boards.len(), self.arguments.threads, |job| {
            let mut rng = self.rng(number, job);
            if job == 0 {
                meanwhile(&mut rng);
                return Vec::new();
            }
            let size = plan.boards[job - 1];
            match plan.shape.features {
                FeatureSet::Solver => generate::solve_one(size, network, plan.effort, &mut rng),
                FeatureSet::Player => self_play::play(size, network, plan.manner, &mut rng),
            }
        });
        let made = games.into_iter().flatten().filter(|example| !self.exclusion.covers(example));
        let made: Vec<Example> = made.collect();
        examples::write_all(&self.file(number, "examples"), &made)?;
        Ok(made)
    }
}
