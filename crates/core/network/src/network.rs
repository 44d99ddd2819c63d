//! A network in integers, ready to run.

use std::sync::{Arc, OnceLock};

use hexproof_simd::{CHANNELS, Isa, Sums, dispatch};

use crate::weights::WeightsFile;
use crate::{
    ACTIVATION_SCALE, CELL_HEADS, Dense, FeatureSet, Shape, Tensor, Weights, WeightsError,
    round_to_byte,
};

/// A cell head's weight of 1.0 is this integer.
pub(crate) const HEAD_SCALE: f32 = 2048.0;

/// A whole network. Its parts are those of a [`Layout`](crate::Layout).
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub(crate) shape: Shape,
    /// As `[value][plane]`, on four times the scale of an activation.
    pub(crate) embeddings: Vec<[u8; CHANNELS]>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) summary: [Vec<f32>; 2],
    /// As `[plane][head]`.
    pub(crate) cell_heads: Vec<[[i16; CHANNELS]; CELL_HEADS]>,
    pub(crate) position_heads: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub groups: Vec<(Dense, Vec<Sums>)>,
    pub board: Option<Dense>,
    pub cells: Dense,
    pub bias: Vec<Sums>,
}

impl Network {
    /// The solver's network, which ships in the binary.
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: OnceLock<Arc<Network>> = OnceLock::new();
        Network::read_once(&EMBEDDED, include_bytes!("../solver.net"))
    }

    /// The player's network, which ships too.
    pub fn of_player() -> Arc<Network> {
        static EMBEDDED: OnceLock<Arc<Network>> = OnceLock::new();
        Network::read_once(&EMBEDDED, include_bytes!("../player.net"))
    }

    fn read_once(kept: &OnceLock<Arc<Network>>, weights: &[u8]) -> Arc<Network> {
        let read = || Network::from_bytes(weights).expect("the embedded weights are whole");
        kept.get_or_init(|| Arc::new(read())).clone()
    }

    /// A network that thinks all moves and all positions alike.
    pub fn blank() -> Network {
        let shape = Shape { features: FeatureSet::Solver, planes: 1, shift: 7, layers: Vec::new() };
        Network::new(&Weights::zero(shape))
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        // By way of `Weights`, this would take longer than a small solve.
        let file = WeightsFile::of(bytes)?;
        let (bytes, floats) = (|tensor| file.bytes(tensor), |tensor| file.floats(tensor));
        Ok(Network::of(file.shape.clone(), bytes, floats))
    }

    /// Rounds the weights.
    pub fn new(weights: &Weights) -> Network {
        let bytes = |tensor| dispatch!(Isa::best(), _simd => weights.bytes(tensor));
        Network::of(weights.shape.clone(), bytes, |tensor| weights.values[tensor.range()].to_vec())
    }

    fn of<B: AsRef<[u8]>>(
        shape: Shape,
        bytes: impl Fn(Tensor) -> B,
        floats: impl Fn(Tensor) -> Vec<f32>,
    ) -> Network {
        let layout = shape.layout();
        let dense = |tensor: Tensor, planes: usize| {
            let (bytes, taps) = (bytes(tensor), tensor.rows / (planes * CHANNELS));
            dispatch!(Isa::best(), _simd => Dense::new(bytes.as_ref(), taps, planes))
        };
        let bias = |tensor: Tensor| -> Vec<Sums> {
            // The half makes the shift round to nearest.
            let one = (1 << shape.shift) as f32;
            let round = |value: f32| ((value * ACTIVATION_SCALE + 0.5) * one).round() as i32;
            floats(tensor).as_chunks().0.iter().map(|plane| Sums(plane.map(round))).collect()
        };
        let layers = layout.layers.iter().enumerate().map(|(table, layer)| {
            let planes = shape.table_planes(table);
            let group = |&[matrix, added]: &[Tensor; 2]| (dense(matrix, planes), bias(added));
            Layer {
                groups: layer.groups.iter().map(group).collect(),
                board: layer.board.map(|matrix| dense(matrix, planes)),
                cells: dense(layer.cells[0], planes),
                bias: bias(layer.cells[1]),
            }
        });
        let heads = floats(layout.cell_heads);
        let heads = heads.as_chunks::<CHANNELS>().0;
        let head = |at: usize| heads[at].map(|weight| (weight * HEAD_SCALE).round() as i16);
        let planes = shape.last_planes();
        Network {
            embeddings: bytes(layout.embeddings).as_ref().as_chunks().0.to_vec(),
            layers: layers.collect(),
            summary: layout.summary.map(&floats),
            cell_heads: (0..planes)
                .map(|plane| std::array::from_fn(|at| head(at * planes + plane)))
                .collect(),
            position_heads: floats(layout.position_heads),
            shape,
        }
    }

    /// Whether processors without a dot product can run it at full speed.
    pub fn is_bounded(&self) -> bool {
        self.layers.iter().all(|layer| {
            let groups = layer.groups.iter().map(|(dense, _)| dense);
            groups.chain(&layer.board).chain([&layer.cells]).all(Dense::is_bounded)
        })
    }
}

impl Weights {
    /// A tensor that is kept in bytes, rounded.
    #[inline(always)]
    pub fn bytes(&self, tensor: Tensor) -> Vec<u8> {
        let scale = tensor.scale.expect("the tensor is kept in bytes");
        let mut bytes = vec![0; tensor.range().len()];
        for (byte, value) in bytes.iter_mut().zip(&self.values[tensor.range()]) {
            *byte = round_to_byte(value * scale);
        }
        bytes
    }
}
