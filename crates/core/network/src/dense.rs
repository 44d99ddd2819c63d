//! A matrix of any size, in tiles that the vector kernels multiply.

use std::array::from_fn;

use hexproof_simd::{CHANNELS, Matrix, Row, Simd, Sums};

/// From the rows that a cell reads to its sums.
#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    /// As `[output plane][tap][input plane]`.
    tiles: Vec<Matrix>,
    taps: usize,
    planes: usize,
    is_bounded: bool,
}

impl Dense {
    /// `bytes` holds the signed weights as `[tap][input][output]`, for inputs of so many planes.
    #[inline(always)]
    pub fn new(bytes: &[u8], taps: usize, planes: usize) -> Dense {
        let pieces = bytes.as_chunks::<CHANNELS>().0;
        let outputs = pieces.len() / (taps * planes * CHANNELS);
        let mut tiles = Vec::with_capacity(outputs * taps * planes);
        for output in 0..outputs {
            for rows in pieces.chunks(CHANNELS * outputs) {
                tiles.push(Matrix::new(&from_fn(|input| rows[input * outputs + output])));
            }
        }
        Dense { is_bounded: tiles.iter().all(Matrix::is_bounded), tiles, taps, planes }
    }

    /// Whether processors without a dot product can multiply by it at full speed.
    pub fn is_bounded(&self) -> bool {
        self.is_bounded
    }

    /// Hands `finish` the number, the plane and the sums of each result. `reads` lists the rows of
    /// `source` for the taps of each, and `bias` has a start for each plane.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        bias: &[Sums],
        source: &[Row],
        reads: &[u16],
        mut finish: impl FnMut(usize, usize, Sums),
    ) {
        let count = reads.len() / self.taps;
        for (plane, tiles) in self.tiles.chunks(self.taps * self.planes).enumerate() {
            if self.is_bounded && simd.prefers_single_rows() {
                for (number, reads) in reads.chunks_exact(self.taps).enumerate() {
                    finish(
                        number,
                        plane,
                        self.multiply_one(simd, tiles, bias[plane], source, reads),
                    );
                }
                continue;
            }
            let mut first = 0;
            while first < count {
                // Each weight is loaded once for as many results as the registers hold.
                macro_rules! several {
                    ($n:literal) => {{
                        let taps = &reads[first * self.taps..];
                        // The sums are lent: moving them is a call to `memcpy`.
                        let mut all = [bias[plane]; $n];
                        self.multiply(simd, tiles, &mut all, source, taps);
                        for (number, &sums) in (first..count).zip(&all) {
                            finish(number, plane, sums);
                        }
                        $n
                    }};
                }
                first += match count - first {
                    7.. => several!(8),
                    3.. => several!(4),
                    _ => several!(2),
                };
            }
        }
    }

    #[inline(always)]
    fn multiply_one<S: Simd>(
        &self,
        simd: S,
        tiles: &[Matrix],
        mut sums: Sums,
        source: &[Row],
        reads: &[u16],
    ) -> Sums {
        for (tiles, &row) in tiles.chunks_exact(self.planes).zip(reads) {
            let rows = &source[usize::from(row) * self.planes..][..self.planes];
            for (tile, row) in tiles.iter().zip(rows) {
                sums = simd.multiply_bounded(sums, tile, row);
            }
        }
        sums
    }

    /// Adds to the sums of the first `N` results. If there are fewer, the last is repeated.
    #[inline(always)]
    fn multiply<S: Simd, const N: usize>(
        &self,
        simd: S,
        tiles: &[Matrix],
        sums: &mut [Sums; N],
        source: &[Row],
        reads: &[u16],
    ) {
        let mut lists = [&reads[..self.taps]; N];
        for (n, list) in lists.iter_mut().enumerate() {
            *list = &reads[(n * self.taps).min(reads.len() - self.taps)..][..self.taps];
        }
        for (tap, tiles) in (0..self.taps).zip(tiles.chunks_exact(self.planes)) {
            let mut cells = [&source[..tiles.len()]; N];
            for (cell, list) in cells.iter_mut().zip(lists) {
                *cell = &source[usize::from(list[tap]) * self.planes..][..tiles.len()];
            }
            for (plane, tile) in tiles.iter().enumerate() {
                let mut rows = [&source[0]; N];
                for (row, cell) in rows.iter_mut().zip(cells) {
                    *row = &cell[plane];
                }
                simd.multiply_rows(sums, tile, rows);
            }
        }
    }
}
