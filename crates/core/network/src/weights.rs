//! A network's weights as real numbers, and their file. `docs/contributors/training.md` gives the
//! layout.

use std::ops::Range;

use hexproof_simd::CHANNELS;

use crate::{GROUP_KINDS, POOLS, Pooling, Shape, ShapeError, Taps};

/// An activation of 1.0 is this integer.
pub const ACTIVATION_SCALE: f32 = 32.0;
/// The numbers that a network gives for each cell.
pub const CELL_HEADS: usize = 4;
/// The numbers that it gives for the position.
pub const POSITION_HEADS: usize = 3;

const MAGIC: &[u8; 8] = b"HEXNET\x00\x02";

/// What a tensor is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A row for each value of each feature.
    Embeddings,
    /// A layer's weights, as `[input][output]`.
    Matrix,
    /// What a layer adds to its sums.
    Bias,
    /// The one matrix that stays in floating point, as `[input][output]`.
    Summary,
    /// A row for each number that the network gives.
    Heads,
}

/// The place of one tensor among the [values](Weights::values), row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tensor {
    /// What it is for.
    pub role: Role,
    /// Its height.
    pub rows: usize,
    /// Its width, a multiple of [`CHANNELS`].
    pub columns: usize,
    /// The integer that stands for 1.0, if it is kept in bytes.
    pub scale: Option<f32>,
    start: usize,
}

impl Tensor {
    /// Its part of the values.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.rows * self.columns
    }
}

/// The tensors of a shape.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Every tensor, in the order of the values and of the file.
    pub tensors: Vec<Tensor>,
    /// Their sum is a cell's row of table 0.
    pub embeddings: Tensor,
    /// For each layer.
    pub layers: Vec<LayerLayout>,
    /// The matrix and the bias that turn the pools of the last table into a summary.
    pub summary: [Tensor; 2],
    /// They read a cell's row of the last table.
    pub cell_heads: Tensor,
    /// They read the summary.
    pub position_heads: Tensor,
}

/// The tensors of one layer.
#[derive(Clone, Debug)]
pub struct LayerLayout {
    /// For each kind of group, the matrix and the bias that turn the maximum over its liberties
    /// into its row. A layer whose cells read only themselves has none.
    pub groups: Vec<[Tensor; 2]>,
    /// From the pools of the whole board to an addition to every cell's sums.
    pub board: Option<Tensor>,
    /// The matrix and the bias that turn a cell's taps into its sums.
    pub cells: [Tensor; 2],
}

impl Shape {
    /// Where each of its tensors lies.
    pub fn layout(&self) -> Layout {
        let mut tensors: Vec<Tensor> = Vec::new();
        let mut next = |role, rows, columns| {
            let scale = match role {
                Role::Embeddings => Some(4.0 * ACTIVATION_SCALE),
                Role::Matrix => Some((1 << self.shift) as f32),
                _ => None,
            };
            let start = tensors.last().map_or(0, |last| last.range().end);
            tensors.push(Tensor { role, rows, columns, scale, start });
            tensors[tensors.len() - 1]
        };
        let embeddings = next(Role::Embeddings, self.features.values(), self.planes * CHANNELS);
        let mut layers = Vec::new();
        for (table, layer) in self.layers.iter().enumerate() {
            let inputs = self.table_planes(table) * CHANNELS;
            let outputs = layer.planes * CHANNELS;
            let kinds = if layer.taps == Taps::Own { 0 } else { GROUP_KINDS };
            let group = |_| [next(Role::Matrix, inputs, inputs), next(Role::Bias, 1, inputs)];
            let groups = (0..kinds).map(group).collect();
            let board = (layer.pooling != Pooling::None)
                .then(|| next(Role::Matrix, layer.pooling as usize * inputs, outputs));
            let matrix = next(Role::Matrix, layer.taps.count() * inputs, outputs);
            layers.push(LayerLayout {
                groups,
                board,
                cells: [matrix, next(Role::Bias, 1, outputs)],
            });
        }
        let width = self.last_planes() * CHANNELS;
        let summary = [next(Role::Summary, POOLS * width, width), next(Role::Bias, 1, width)];
        let cell_heads = next(Role::Heads, CELL_HEADS, width);
        let position_heads = next(Role::Heads, POSITION_HEADS, width);
        Layout { tensors, embeddings, layers, summary, cell_heads, position_heads }
    }
}

/// A network as it is trained and stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// Its layers.
    pub shape: Shape,
    /// Its tensors, one after another as in its [`Layout`].
    pub values: Vec<f32>,
}

/// Why some bytes are no network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as a weights file of this version does.
    #[error("not a weights file of this version")]
    WrongMagic,
    /// Their first line is no shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// They are cut short, or too long.
    #[error("the weights file has the wrong length")]
    WrongLength,
}

impl Weights {
    /// Weights that think all moves and all positions alike.
    pub fn zero(shape: Shape) -> Weights {
        Weights { values: vec![0.0; shape.layout().position_heads.range().end], shape }
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let (file, mut values) = (WeightsFile::of(bytes)?, Vec::with_capacity(bytes.len()));
        for &tensor in &file.layout.tensors {
            match tensor.scale {
                Some(scale) => {
                    let bytes = file.bytes(tensor).iter();
                    values.extend(bytes.map(|&byte| f32::from(byte as i8) / scale))
                }
                None => values.extend(file.floats(tensor)),
            }
        }
        Ok(Weights { shape: file.shape, values })
    }

    /// Writes a weights file. It loses nothing that a [`Network`](crate::Network) would keep.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], self.shape.to_string().as_bytes(), b"\n"].concat();
        for tensor in self.shape.layout().tensors {
            let values = self.values[tensor.range()].iter();
            match tensor.scale {
                Some(scale) => bytes.extend(values.map(|value| round_to_byte(value * scale))),
                None => bytes.extend(values.flat_map(|value| value.to_le_bytes())),
            }
        }
        bytes
    }
}

/// A weights file whose length is right, read in place.
pub(crate) struct WeightsFile<'a> {
    pub shape: Shape,
    layout: Layout,
    /// For each tensor.
    parts: Vec<&'a [u8]>,
}

impl<'a> WeightsFile<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, WeightsError> {
        let bytes = bytes.strip_prefix(MAGIC).ok_or(WeightsError::WrongMagic)?;
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let (line, mut rest) = parts.next().zip(parts.next()).ok_or(WeightsError::WrongLength)?;
        let shape: Shape = String::from_utf8_lossy(line).parse()?;
        let layout = shape.layout();
        let part = |tensor: &Tensor| {
            rest.split_off(..tensor.range().len() * tensor.scale.map_or(4, |_| 1))
        };
        let parts: Option<Vec<_>> = layout.tensors.iter().map(part).collect();
        let parts = parts.filter(|_| rest.is_empty()).ok_or(WeightsError::WrongLength)?;
        Ok(WeightsFile { shape, layout, parts })
    }

    pub fn bytes(&self, tensor: Tensor) -> &'a [u8] {
        self.parts[self.layout.tensors.partition_point(|other| other.start < tensor.start)]
    }

    pub fn floats(&self, tensor: Tensor) -> Vec<f32> {
        self.bytes(tensor).as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }
}

/// The nearest signed byte, in two's complement.
#[inline(always)]
pub fn round_to_byte(value: f32) -> u8 {
    // Adding 1.5 * 2^23 leaves the integer in the low bits. Unlike a cast, this is vectorised.
    (value.clamp(-128.0, 127.0) + 12_582_912.0).to_bits() as u8
}
