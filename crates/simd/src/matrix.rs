//! The integer types of the network's layers.

/// The width of the network. One row fills a 256-bit register.
pub const CHANNELS: usize = 32;

/// A weight of 1.0 is `1 << WEIGHT_SHIFT`.
pub const WEIGHT_SHIFT: u32 = 7;

/// One value for each channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
pub struct Row(pub [i8; CHANNELS]);

/// What is added to each output channel, on the scale of a weight times an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Bias(pub [i32; CHANNELS]);

/// A square matrix, as `[input / 4][output][input % 4]`.
///
/// Products are summed in two saturating 16-bit halves for each output (inputs 0 and 1 of each four,
/// and inputs 2 and 3), which is twice as fast as widening them. A sum that saturates only blurs a guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Matrix(pub(crate) [[[i8; 4]; CHANNELS]; CHANNELS / 4]);

impl Matrix {
    /// The matrix with the given weight for each input and output channel.
    pub fn from_fn(mut weight: impl FnMut(usize, usize) -> i8) -> Matrix {
        let mut matrix = Matrix::default();
        for input in 0..CHANNELS {
            for output in 0..CHANNELS {
                matrix.0[input / 4][output][input % 4] = weight(input, output);
            }
        }
        matrix
    }

    /// The matrix with these weights, in the order in which it keeps them.
    pub fn from_bytes(bytes: &[u8; CHANNELS * CHANNELS]) -> Matrix {
        let mut matrix = Matrix::default();
        for (weight, &byte) in matrix.0.as_flattened_mut().as_flattened_mut().iter_mut().zip(bytes)
        {
            *weight = byte as i8;
        }
        matrix
    }

    /// The inverse of [`Matrix::from_bytes`].
    pub fn to_bytes(&self) -> [u8; CHANNELS * CHANNELS] {
        std::array::from_fn(|at| self.0.as_flattened().as_flattened()[at] as u8)
    }
}

impl Row {
    /// Channels `4 * quad..4 * quad + 4` as one integer, to broadcast.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn quad(&self, quad: usize) -> i32 {
        i32::from_le_bytes(self.0.as_chunks::<4>().0[quad].map(|value| value as u8))
    }
}
