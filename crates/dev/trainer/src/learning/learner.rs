//! A network in training, with all that is needed to go on.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use hexproof_board::Size;
use hexproof_mcts::LeafEvaluator;
use hexproof_network::{Evaluator, Network, Role, Shape, Tensor, Weights};
use hexproof_simd::CHANNELS;

use super::backward::Backward;
use super::batch::Batch;
use super::losses::{Heads, Losses};
use super::optimiser::{Optimiser, follow_mean};
use super::products::{Dither, Pass};
use crate::examples::Example;

/// So many positions go backwards together, and stay in the processor's cache.
const TOGETHER: usize = 4;
/// A new optimiser comes up to its rate over so many steps.
const WARM_UP: f32 = 60.0;

pub struct Learner {
    weights: Weights,
    average: Vec<f32>,
    optimiser: Optimiser,
    steps: u32,
    /// How far back the exported average reaches.
    pub averaged_steps: usize,
}

impl Learner {
    /// One that goes on from some weights.
    pub fn new(weights: Weights) -> Learner {
        let zeros = vec![0.0; weights.values.len()];
        let average = weights.values.clone();
        Learner {
            weights,
            average,
            optimiser: Optimiser { momenta: zeros.clone(), means: zeros },
            steps: 0,
            averaged_steps: 100,
        }
    }

    /// One that knows nothing. A layer with a skip changes nothing until it has learned to.
    pub fn random(shape: Shape, rng: &mut Rng) -> Learner {
        let (layout, mut weights) = (shape.layout(), Weights::zero(shape.clone()));
        let mut fill = |tensor: Tensor| {
            let (middle, spread) = match tensor.role {
                Role::Embeddings => (0.04, 0.15),
                Role::Matrix | Role::Summary => (0.0, (1.0 / tensor.rows as f32).sqrt().min(0.1)),
                Role::Bias => (0.3, 0.0),
                Role::Heads => (0.0, 0.15),
            };
            weights.values[tensor.range()].fill_with(|| middle + spread * (2.0 * rng.f32() - 1.0));
        };
        for (layer, tensors) in shape.layers.iter().zip(&layout.layers) {
            tensors.groups.as_flattened().iter().copied().for_each(&mut fill);
            tensors.cells.into_iter().filter(|_| layer.skip.is_none()).for_each(&mut fill);
        }
        layout.summary.into_iter().for_each(&mut fill);
        [layout.embeddings, layout.cell_heads, layout.position_heads].into_iter().for_each(fill);
        Learner::new(weights)
    }

    /// One of another shape. If that only adds layers, which end in a skip and so change nothing at
    /// first, it knows what this one does. Otherwise it knows nothing.
    pub fn reshaped(&self, shape: Shape, rng: &mut Rng) -> Learner {
        let (old, mut new) = (self.export(), Learner::random(shape.clone(), rng).weights);
        let layers = shape.layers[..old.shape.layers.len().min(shape.layers.len())].to_vec();
        if shape.last_planes() == old.shape.last_planes()
            && old.shape == (Shape { layers, ..shape })
        {
            let (from, to) = (old.shape.layout(), new.shape.layout());
            let (trunk, heads) = old.values.split_at(from.summary[0].range().start);
            new.values[..trunk.len()].copy_from_slice(trunk);
            new.values[to.summary[0].range().start..].copy_from_slice(heads);
        }
        Learner::new(new)
    }

    /// The weights to play with.
    pub fn export(&self) -> Weights {
        Weights { shape: self.weights.shape.clone(), values: self.average.clone() }
    }

    /// Takes a step at each rate, on so many examples drawn from `examples`. Returns the mean losses.
    pub fn train(
        &mut self,
        examples: &[&Example],
        batch: usize,
        rates: impl Iterator<Item = f32>,
        rng: &mut Rng,
    ) -> Losses {
        let (mut losses, mut workspace) = (Losses::default(), Workspace::new(rng.fork()));
        let mut gradient = vec![0.0; self.average.len()];
        for rate in rates {
            let mut draw = |_| {
                let example = examples[rng.usize(..examples.len())];
                if rng.bool() { example.turned() } else { example.clone() }
            };
            let mut drawn: Vec<Example> = (0..batch).map(&mut draw).collect();
            drawn.sort_by_key(|example| (example.size.area(), example.size.rows()));
            workspace.find_gradient(
                &self.weights,
                &drawn,
                &mut gradient,
                &mut self.optimiser.means,
                &mut losses,
            );
            self.step(&mut gradient, rate);
        }
        losses
    }

    fn step(&mut self, gradient: &mut [f32], rate: f32) {
        self.steps += 1;
        let steps = self.steps as f32;
        let (layout, rate) = (self.weights.shape.layout(), rate * (steps / WARM_UP).min(1.0));
        self.optimiser.step(&layout, &mut self.weights.values, gradient, rate);
        let share = 1.0 / (self.averaged_steps as f32).min(1.0 + steps / 10.0);
        for (average, value) in self.average.iter_mut().zip(&self.weights.values) {
            *average += share * (value - *average);
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let parts =
            [&self.weights.values, &self.average, &self.optimiser.momenta, &self.optimiser.means];
        let floats = parts.into_iter().flatten().flat_map(|value| value.to_le_bytes());
        self.steps.to_le_bytes().into_iter().chain(floats).collect()
    }

    /// `None` if the bytes are not those of a learner of this shape.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Option<Learner> {
        let mut learner = Learner::new(Weights::zero(shape));
        let Learner { weights, average, optimiser: Optimiser { momenta, means }, steps, .. } =
            &mut learner;
        let (first, floats) = bytes.split_first_chunk()?;
        *steps = u32::from_le_bytes(*first);
        let is_whole = floats.len() == 16 * average.len();
        let values = [&mut weights.values, average, momenta, means].into_iter().flatten();
        values
            .zip(floats.as_chunks().0)
            .for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes));
        is_whole.then_some(learner)
    }
}

/// The losses of some weights on each of some examples.
pub fn losses_on<'a>(weights: &Weights, examples: impl Iterator<Item = &'a Example>) -> Losses {
    let (network, layout) = (Arc::new(Network::new(weights)), weights.shape.layout());
    let (mut losses, mut workspace) = (Losses::default(), Workspace::new(Rng::with_seed(0)));
    for example in examples {
        workspace.evaluate(&network, example, 0);
        Heads { weights, layout: &layout }.score(&workspace.passes[0], example, &mut losses);
    }
    losses
}

/// The memory of the passes, kept from one step to the next.
struct Workspace {
    evaluators: HashMap<Size, LeafEvaluator>,
    passes: [Evaluator; TOGETHER],
    dither: Dither,
}

impl Workspace {
    fn new(rng: Rng) -> Workspace {
        Workspace {
            evaluators: HashMap::new(),
            passes: Default::default(),
            dither: Dither::new(rng),
        }
    }

    fn evaluate(&mut self, network: &Arc<Network>, example: &Example, pass: usize) {
        let Example { size, stones, mover, open, .. } = *example;
        let evaluator = self
            .evaluators
            .entry(size)
            .or_insert_with(|| LeafEvaluator::new(size, network.clone()));
        evaluator.forward(
            network,
            &mut self.passes[pass],
            (stones, mover),
            open,
            &example.local.lemmas,
        );
    }

    /// That of the mean loss.
    fn find_gradient(
        &mut self,
        weights: &Weights,
        examples: &[Example],
        gradient: &mut [f32],
        means: &mut [f32],
        losses: &mut Losses,
    ) {
        let (network, layout) = (Arc::new(Network::new(weights)), weights.shape.layout());
        let (backward, heads) =
            (Backward::new(weights, &layout), Heads { weights, layout: &layout });
        let planes = weights.shape.last_planes();
        gradient.fill(0.0);
        for examples in examples.chunks(TOGETHER) {
            for (pass, example) in examples.iter().enumerate() {
                self.evaluate(&network, example, pass);
            }
            let batch = Batch::new(&self.passes[..examples.len()]);
            let mut grads = vec![[0.0; CHANNELS]; batch.rows() * planes];
            for ((pass, example), board) in self.passes.iter().zip(examples).zip(&batch.boards) {
                let errors = heads.score(pass, example, losses);
                follow_mean(&mut means[layout.summary[0].range()], pass.summary().0);
                heads.backprop(pass, &errors, gradient, &mut grads[board.start * planes..]);
            }
            backward
                .run(&mut Pass { batch: &batch, gradient, means, dither: &mut self.dither }, grads);
        }
        gradient.iter_mut().for_each(|grad| *grad *= 1.0 / examples.len() as f32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::halving::Halving;
    use crate::self_play::{self, Manner};

    const SHAPE: &str = "player 32 /256 ring64-mean own32 bridges64-max+2 ring32+3";

    fn examples() -> Vec<Example> {
        let play = |seed| {
            let halving = Halving { candidates: 2, visits: 6, ..Halving::default() };
            let manner = Manner { halving, hindsight: 0.9, ..Manner::default() };
            let mut rng = Rng::with_seed(seed);
            self_play::play("7x8".parse().unwrap(), &Network::embedded(), manner, &mut rng)
        };
        (0..12).flat_map(play).collect()
    }

    #[test]
    fn the_loss_changes_along_each_tensor_s_gradient_as_the_gradient_says() {
        let (mut rng, examples) = (Rng::with_seed(1), examples());
        let mut learner = Learner::random(SHAPE.parse().unwrap(), &mut rng);
        let some: Vec<_> = examples.iter().collect();
        learner.train(&some, 8, [0.01; 60].into_iter(), &mut rng);
        let weights = Weights::from_bytes(&learner.weights.to_bytes()).unwrap();
        let (few, mut gradient) = (&examples[..24], vec![0.0; weights.values.len()]);
        Workspace::new(rng).find_gradient(
            &weights,
            few,
            &mut gradient,
            &mut learner.optimiser.means,
            &mut Losses::default(),
        );
        for tensor in weights.shape.layout().tensors {
            // The step is a whole number of roundings, and many weights take it to drown their noise.
            let grads = &gradient[tensor.range()];
            let step = tensor
                .scale
                .map_or(if tensor.role == Role::Bias { 0.04 } else { 0.004 }, |scale| 1.0 / scale);
            let size: f32 = grads.iter().map(|grad| grad.abs()).sum();
            let mut order: Vec<usize> = tensor.range().collect();
            order.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
            let (mut expected, mut taken) = (0.0, Vec::new());
            for at in order {
                if expected < 0.03 && gradient[at].abs() > 1e-7 * size {
                    expected += step * gradient[at].abs();
                    taken.push(at);
                }
            }
            let [up, down] = [step, -step].map(|step| {
                let mut moved = weights.clone();
                taken.iter().for_each(|&at| moved.values[at] += step * gradient[at].signum());
                losses_on(&moved, few.iter()).total() as f32
            });
            let found = (up - down) / 2.0;
            assert!(
                (found - expected).abs() < 0.25 * expected + 0.002,
                "{tensor:?}: {found}, {expected}"
            );
        }
    }

    #[test]
    fn what_all_inputs_share_moves_a_bias_and_not_its_matrix() {
        let mut learner = Learner::new(Weights::zero(SHAPE.parse().unwrap()));
        let [matrix, bias] = learner.weights.shape.layout().layers[1].cells;
        // These are the gradients for an input that is always 2.
        let mut gradient = vec![0.0; learner.average.len()];
        learner.optimiser.means[matrix.range()].fill(2.0);
        gradient[matrix.range()].fill(2.0);
        gradient[bias.range()].fill(1.0);
        learner.step(&mut gradient, 1.0);
        assert!(learner.weights.values[matrix.range()].iter().all(|&value| value == 0.0));
        assert!(learner.weights.values[bias.range()].iter().all(|&value| value < 0.0));
    }

    #[test]
    fn added_layers_change_no_guess_until_they_learn() {
        let (mut rng, examples) = (Rng::with_seed(3), examples());
        let learner = Learner::random(SHAPE.parse().unwrap(), &mut rng);
        let mut loss = |shape: String| {
            let other = learner.reshaped(shape.parse().unwrap(), &mut rng);
            losses_on(&other.export(), examples.iter()).total()
        };
        let before = losses_on(&learner.export(), examples.iter()).total();
        assert_eq!(loss(format!("{SHAPE} ring64-mean own32+2")), before);
        assert_ne!(loss(SHAPE.replace("own32", "own64")), before);
    }

    #[test]
    fn however_hard_the_weights_are_pushed_their_matrices_stay_bounded() {
        let (mut rng, examples) = (Rng::with_seed(2), examples());
        let mut learner = Learner::random(SHAPE.parse().unwrap(), &mut rng);
        learner.train(&examples.iter().collect::<Vec<_>>(), 4, [1.0; 30].into_iter(), &mut rng);
        assert!(Network::new(&learner.weights).is_bounded());
        learner.weights.values.iter_mut().for_each(|value| *value *= 1.2);
        assert!(!Network::new(&learner.weights).is_bounded());
    }
}
