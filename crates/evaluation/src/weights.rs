//! The network's weights, and their file. `docs/training.md` gives the layout.

use std::sync::{Arc, OnceLock};

use hexproof_simd::{Bias, CHANNELS, Matrix};

use crate::{EMBEDDINGS, GROUP_KINDS, TAPS};

/// The heads' outputs: two scores for each move, then three numbers for the position.
const HEADS: usize = 5;

const MAGIC: &[u8; 8] = b"HEXNET\x00\x01";

/// A layer that reads `N` rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Dense<const N: usize> {
    /// One matrix for each row read.
    pub matrices: [Matrix; N],
    /// Added to their sum.
    pub bias: Bias,
}

/// One round of messages between cells, groups and the whole board.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// From the maximum over a group's liberties to the group's row, for each kind of group.
    pub groups: [Dense<1>; GROUP_KINDS],
    /// From the maximum over all cells to an addition to every cell.
    pub board: Dense<1>,
    /// From a cell's taps to an addition to the cell.
    pub cells: Dense<TAPS>,
}

/// A whole network, in integers.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// A row for each value of each feature, on four times the scale of an activation.
    pub embeddings: Vec<[i8; CHANNELS]>,
    /// Applied in order.
    pub blocks: Vec<Block>,
    /// From the maximum and the mean over all cells, and the mean over open ones, to a summary.
    pub summary: Dense<3>,
    /// The first two read a cell's row, and the others the summary. A weight of 1.0 is 1024.
    pub heads: [[i16; CHANNELS]; HEADS],
}

/// Why some bytes are no network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as a weights file of this version does.
    #[error("not a weights file of this version")]
    WrongMagic,
    /// They are cut short, or too long.
    #[error("the weights file has the wrong length")]
    WrongLength,
}

impl Network {
    /// The network that ships in the binary.
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: OnceLock<Arc<Network>> = OnceLock::new();
        let read = || Network::from_bytes(include_bytes!("../solver.net"));
        EMBEDDED.get_or_init(|| Arc::new(read().expect("the embedded weights are whole"))).clone()
    }

    /// A network that thinks all moves and all positions alike.
    pub fn blank() -> Network {
        Network {
            embeddings: vec![[0; CHANNELS]; EMBEDDINGS],
            blocks: Vec::new(),
            summary: Dense { matrices: Default::default(), bias: Bias::default() },
            heads: [[0; CHANNELS]; HEADS],
        }
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(WeightsError::WrongMagic)?);
        let [depth] = reader.take()?;
        let embeddings = reader.list(EMBEDDINGS, |r| Ok(r.take()?.map(|byte| byte as i8)))?;
        let blocks = reader.list(depth.into(), |r| {
            let groups = [r.dense()?, r.dense()?, r.dense()?, r.dense()?];
            Ok(Block { groups, board: r.dense()?, cells: r.dense()? })
        })?;
        let summary = reader.dense()?;
        let mut heads = [[0; CHANNELS]; HEADS];
        for weight in heads.as_flattened_mut() {
            *weight = i16::from_le_bytes(reader.take()?);
        }
        let network = Network { embeddings, blocks, summary, heads };
        if reader.0.is_empty() { Ok(network) } else { Err(WeightsError::WrongLength) }
    }

    /// Writes a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[self.blocks.len() as u8]].concat();
        bytes.extend(self.embeddings.as_flattened().iter().map(|&weight| weight as u8));
        for block in &self.blocks {
            block.groups.iter().chain([&block.board]).for_each(|dense| dense.write(&mut bytes));
            block.cells.write(&mut bytes);
        }
        self.summary.write(&mut bytes);
        bytes.extend(self.heads.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
        bytes
    }
}

impl<const N: usize> Dense<N> {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.matrices.iter().flat_map(Matrix::to_bytes));
        bytes.extend(self.bias.0.iter().flat_map(|bias| bias.to_le_bytes()));
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], WeightsError> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(WeightsError::WrongLength)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn list<T>(
        &mut self,
        count: usize,
        read: impl Fn(&mut Self) -> Result<T, WeightsError>,
    ) -> Result<Vec<T>, WeightsError> {
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn dense<const N: usize>(&mut self) -> Result<Dense<N>, WeightsError> {
        let mut dense = Dense { matrices: [Matrix::default(); N], bias: Bias::default() };
        for matrix in &mut dense.matrices {
            *matrix = Matrix::from_bytes(&self.take()?);
        }
        for bias in &mut dense.bias.0 {
            *bias = i32::from_le_bytes(self.take()?);
        }
        Ok(dense)
    }
}
