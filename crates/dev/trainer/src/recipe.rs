//! A recipe: the stages in which a network learns.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hexproof_board::Size;
use hexproof_network::Shape;
use hexproof_solver::check_size;
use serde::Deserialize;

use crate::halving::Halving;
use crate::self_play::Manner;
use crate::support;

/// Unless a stage says otherwise.
const AVERAGED_STEPS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    seed: u64,
    stage: Vec<Stage>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stage {
    shape: Option<String>,
    generations: usize,
    games: BTreeMap<String, usize>,
    effort: NonZeroUsize,
    candidates: Option<usize>,
    prior_weight: Option<f32>,
    value_weight: Option<f32>,
    searched: Option<f32>,
    noise: Option<f32>,
    hindsight: Option<f32>,
    guide: Option<usize>,
    #[serde(default)]
    afresh: bool,
    window: usize,
    steps: usize,
    batch: NonZeroUsize,
    rate: [f32; 2],
    average: Option<NonZeroUsize>,
}

pub struct Recipe {
    pub seed: u64,
    /// From generation 1 on.
    pub generations: Vec<Generation>,
}

/// A generation learns from the examples of earlier ones, while the last one's network makes more.
pub struct Generation {
    /// Layers may be added to the last generation's. Any other change starts from nothing.
    pub shape: Shape,
    /// The board of each game, or of each position to solve. The largest come first, so that the
    /// threads end together.
    pub boards: Vec<Size>,
    /// The visits for a move, or the nodes of the largest proof to aim for.
    pub effort: usize,
    /// Of its games.
    pub manner: Manner,
    /// The generation whose network plays while a new one catches up. 0 is the solver's.
    pub guide: Option<usize>,
    /// Whether it starts from the last weights as their file has them, and from nothing else.
    pub is_afresh: bool,
    /// How many earlier generations it learns from.
    pub window: usize,
    /// The examples in a step.
    pub batch: usize,
    /// For each step.
    pub rates: Vec<f32>,
    /// The weights that play are an average over about so many steps, which takes out their jitter.
    pub average: usize,
}

impl Stage {
    fn manner(&self) -> Result<Manner> {
        let within = |name: &str, given: Option<f32>, usual: f32, most: f32| {
            let value = given.unwrap_or(usual);
            ensure!((0.0..=most).contains(&value), "{name} must be from 0 to {most}");
            Ok(value)
        };
        let Manner { halving, searched, noise, hindsight } = Manner::default();
        let candidates = self.candidates.unwrap_or(halving.candidates);
        ensure!(matches!(candidates, 2 | 4 | 8 | 16), "candidates must be 2, 4, 8 or 16");
        Ok(Manner {
            halving: Halving {
                candidates,
                visits: self.effort.get(),
                prior_weight: within("prior_weight", self.prior_weight, halving.prior_weight, 1.0)?,
                value_weight: within(
                    "value_weight",
                    self.value_weight,
                    halving.value_weight,
                    100.0,
                )?,
            },
            searched: within("searched", self.searched, searched, 1.0)?,
            noise: within("noise", self.noise, noise, 1.0)?,
            hindsight: within("hindsight", self.hindsight, hindsight, 1.0)?,
        })
    }
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Recipe> {
        let text = std::fs::read_to_string(path).with_context(|| support::name(path))?;
        Recipe::parse(&text).with_context(|| support::name(path))
    }

    fn parse(text: &str) -> Result<Recipe> {
        let file: File = toml::from_str(text)?;
        let mut generations: Vec<Generation> = Vec::new();
        // The generations before the last stage that started afresh.
        let mut forgotten = None;
        for stage in &file.stage {
            let shape = match (&stage.shape, generations.last()) {
                (Some(shape), _) => shape.parse()?,
                (None, last) => last.context("the first stage needs a shape")?.shape.clone(),
            };
            ensure!(stage.guide <= Some(generations.len()), "a guide must be of an earlier stage");
            let manner = stage.manner()?;
            let mut boards = Vec::new();
            for (size, &count) in &stage.games {
                let size: Size = size.parse().with_context(|| format!("games on {size}"))?;
                check_size(size)?;
                ensure!(size.area() >= 25, "games on {size}: the board is too small to learn from");
                boards.extend(std::iter::repeat_n(size, count));
            }
            boards.sort_by_key(|size| std::cmp::Reverse(size.area()));
            let ([first, last], steps) = (stage.rate, (stage.generations * stage.steps) as f32);
            let rate = |step: usize| first + (last - first) * step as f32 / steps;
            let earlier = generations.len();
            ensure!(earlier > 0 || !stage.afresh, "the first stage has no weights to start from");
            forgotten = if stage.afresh { Some(earlier) } else { forgotten };
            let window = |number: usize| match forgotten {
                Some(forgotten) => stage.window.min(earlier + number - forgotten),
                None => stage.window,
            };
            // A window that is still filling gets fewer steps, or its games would be learned by heart.
            let taken = |number| (stage.steps * window(number)).div_ceil(stage.window.max(1));
            generations.extend((0..stage.generations).map(|number| Generation {
                shape: shape.clone(),
                boards: boards.clone(),
                effort: stage.effort.get(),
                manner,
                guide: stage.guide,
                is_afresh: stage.afresh && number == 0,
                window: window(number),
                batch: stage.batch.get(),
                rates: (number * stage.steps..).take(taken(number)).map(rate).collect(),
                average: stage.average.map_or(AVERAGED_STEPS, NonZeroUsize::get),
            }));
        }
        ensure!(!generations.is_empty(), "the recipe has no generation");
        Ok(Recipe { seed: file.seed, generations })
    }
}
