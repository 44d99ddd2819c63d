//! H-search on a graph that is packed into one word.
//!
//! Deep in a search most cells are filled, and the points that are left often number under 64. On one
//! word H-search is half as fast again as on two. The points keep their order, so it finds just the same.

use arrayvec::ArrayVec;
use hexproof_board::Bits;
use hexproof_simd::{Isa, dispatch};

use super::growth::{Growth, Sowing};
use crate::Graph;

/// A bit moves by 1, 2, 4 and so on, up to 32 places.
const ROUNDS: usize = 6;

/// Moves a graph's points to the lowest places and back: Warren's *compress* and *expand*.
/// Some processors have instructions for those, but many run them slowly.
pub(crate) struct Packing<const W: usize> {
    kept: Bits<W>,
    points: ArrayVec<u16, 64>,
    /// For each word, the bits that move in each round, and the place where its points start.
    moves: [[u64; ROUNDS]; W],
    starts: [u32; W],
}

impl<const W: usize> Packing<W> {
    /// `None` if the graph has too many points, or is one word already.
    #[inline(always)]
    pub fn of(graph: &Graph<W>) -> Option<Self> {
        let kept = graph.points();
        if W == 1 || kept.count() > 64 {
            return None;
        }
        let (mut moves, mut starts, mut points) = ([[0; ROUNDS]; W], [0; W], ArrayVec::new());
        for (word, mut mask) in kept.0.into_iter().enumerate() {
            starts[word] = points.len() as u32 % 64;
            Bits([mask]).iter().for_each(|bit| points.push((64 * word + bit) as u16));
            let mut gaps = !mask << 1;
            for (round, moving) in moves[word].iter_mut().enumerate() {
                let odd = (0..ROUNDS).fold(gaps, |odd, step| odd ^ odd << (1 << step));
                *moving = odd & mask;
                mask = mask ^ *moving | *moving >> (1 << round);
                gaps &= !odd;
            }
        }
        Some(Packing { kept, points, moves, starts })
    }

    /// The point at each place.
    #[inline(always)]
    pub fn points(&self) -> &[u16] {
        &self.points
    }

    /// The places of a set's points. Its other cells are left out.
    #[inline(always)]
    pub fn pack(&self, set: Bits<W>) -> Bits<1> {
        let mut packed = 0;
        for word in 0..W {
            let mut bits = set.0[word] & self.kept.0[word];
            for round in 0..ROUNDS {
                let moving = bits & self.moves[word][round];
                bits = bits ^ moving | moving >> (1 << round);
            }
            packed |= bits << self.starts[word];
        }
        Bits([packed])
    }

    #[inline(always)]
    pub fn unpack(&self, packed: Bits<1>) -> Bits<W> {
        let (words, mut set) = (self.unpack_all(packed.0), Bits::EMPTY);
        for (to, [word]) in set.0.iter_mut().zip(words) {
            *to = word;
        }
        set
    }

    /// Several sets at once, word by word.
    #[inline(always)]
    pub fn unpack_all<const N: usize>(&self, packed: [u64; N]) -> [[u64; N]; W] {
        let mut words = [packed; W];
        for (word, sets) in words.iter_mut().enumerate() {
            for bits in sets {
                *bits >>= self.starts[word];
                for round in (0..ROUNDS).rev() {
                    *bits ^= (*bits ^ *bits << (1 << round)) & self.moves[word][round];
                }
                *bits &= self.kept.0[word];
            }
        }
        words
    }
}

/// The memory of a search on one word.
#[derive(Clone, Debug, Default)]
pub(super) struct Packed {
    graph: Graph<1>,
    sowings: Vec<Sowing<1>>,
    growth: Growth<1>,
}

impl Packed {
    #[inline(always)]
    pub fn search<const W: usize>(
        &mut self,
        isa: Isa,
        packing: &Packing<W>,
        graph: &Graph<W>,
        sowings: &[Sowing<W>],
    ) -> &Growth<1> {
        graph.pack(packing, &mut self.graph);
        self.sowings.clear();
        for &Sowing { lemma, side, points, carrier } in sowings {
            let (points, carrier) = (packing.pack(points), packing.pack(carrier));
            self.sowings.push(Sowing { lemma, side, points, carrier });
        }
        self.grow(isa);
        &self.growth
    }

    /// Boards of all widths share this one copy of the code.
    #[inline(never)]
    fn grow(&mut self, isa: Isa) {
        dispatch!(isa, simd => self.growth.search(simd, &self.graph, &self.sowings));
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use hexproof_board::{Color, Grid};
    use hexproof_simd::Plain;
    use hexproof_testing::assert_exercised;

    use super::*;

    /// All that the later deductions read.
    fn results<const W: usize>(growth: &Growth<W>, graph: &Graph<W>) -> String {
        let to_edge = growth.to_edge.each_ref().map(|to_edge| {
            let of = |point| (to_edge.common(point), to_edge.carriers(point).collect::<Vec<_>>());
            let points: Vec<_> = graph.points().iter().map(of).collect();
            (to_edge.connected(), to_edge.semi_connected(), points)
        });
        let steps: Vec<_> = graph.points().iter().map(|point| growth.steps[point]).collect();
        format!("{:?}", (to_edge, steps, &growth.links, &growth.sown))
    }

    fn finds_the_same<const W: usize>(size: &str) {
        let (mut rng, grid) = (Rng::with_seed(1), Grid::<W>::new(size.parse().unwrap()));
        let (mut wide, mut unpacked, mut packed): (Growth<W>, Growth<W>, Packed) =
            Default::default();
        let (mut graph, mut full, mut sown) = (Graph::new(Color::Black), 0, 0);
        for _ in 0..600 {
            let (mut free, mut stones, wanted) = (Bits::EMPTY, [Bits::EMPTY; 2], rng.u32(40..64));
            while free.count() < wanted {
                free |= Bits::single(rng.choice(grid.all().iter().collect::<Vec<_>>()).unwrap());
            }
            (grid.all() - free)
                .iter()
                .for_each(|cell| stones[rng.usize(..2)] |= Bits::single(cell));
            graph.build(&grid, stones);
            let Some(packing) = Packing::of(&graph) else { continue };
            let mut some = |set: Bits<W>| set.iter().filter(|_| rng.u8(..12) == 0).collect();
            let sowings = [0, 1].map(|side| {
                let points = some(graph.points());
                Sowing { lemma: side, side, points, carrier: some(free - points) }
            });
            wide.search(Plain, &graph, &sowings);
            unpacked.unpack(packed.search(Isa::best(), &packing, &graph, &sowings), &packing);
            assert_eq!(results(&unpacked, &graph), results(&wide, &graph));
            full += usize::from(packing.points().len() == 64);
            sown += wide.sown.len();
        }
        assert_exercised("graphs that fill the word", full, 3);
        assert_exercised("seeds", sown, 100);
    }

    #[test]
    fn a_packed_search_finds_the_same_connections() {
        finds_the_same::<2>("9");
        finds_the_same::<3>("13x10");
        finds_the_same::<6>("19x12");
    }
}
