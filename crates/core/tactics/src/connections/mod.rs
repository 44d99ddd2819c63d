//! H-search (Anshelevich), grown outwards from one player's two edges.
//!
//! A *virtual connection* (VC), or full connection, joins two points even if the opponent moves
//! first; its *carrier* is the set of empty cells that it needs. A *semi-connection* needs one move
//! first, at its *key*. The AND rule chains two VCs whose carriers are apart: into a VC through a
//! group, and into a semi through an empty cell. The OR rule unites semis with no cell in common.
//!
//! Long connections are kept only from an edge. Their steps are short links: touching, bridges, and
//! the links between two groups. Semis are never stored: the OR rule gathers them afresh.

mod growth;
mod packing;
mod seeds;

use hexproof_board::Bits;
use hexproof_simd::{Isa, Simd};

use crate::{Graph, Lemma, Outline};
pub use growth::EdgeConnections;
use growth::Growth;
pub(crate) use growth::{Link, step_carrier};
use packing::Packed;
pub(crate) use packing::Packing;
pub use seeds::MOST_LEMMAS;
use seeds::Seeding;

/// One player's connections in one position.
#[derive(Clone, Debug, Default)]
pub struct Connections<const W: usize> {
    growth: Growth<W>,
    /// Made when it is first needed.
    packed: Option<Box<Packed>>,
    wins: Vec<Outline<W>>,
    pub(crate) seeding: Seeding<W>,
}

impl<const W: usize> Connections<W> {
    /// The connections to each edge.
    #[inline(always)]
    pub fn to_edge(&self) -> &[EdgeConnections<W>; 2] {
        &self.growth.to_edge
    }

    /// The connections from edge to edge, smallest first. Each lacks at most one stone: its key.
    #[inline(always)]
    pub fn wins(&self) -> &[Outline<W>] {
        &self.wins
    }

    /// The cells that all links between two groups use.
    #[inline(always)]
    pub fn link_cells(&self) -> Bits<W> {
        self.growth.links.iter().fold(Bits::EMPTY, |cells, link| cells | link.carrier)
    }

    pub(crate) fn steps(&self, point: usize) -> Bits<W> {
        self.growth.steps[point]
    }

    pub(crate) fn links(&self) -> &[Link<W>] {
        &self.growth.links
    }

    /// Finds the connections. Without `search`, only cells that touch an edge's group have one.
    #[inline(always)]
    pub(crate) fn build<S: Simd>(
        &mut self,
        (isa, simd): (Isa, S),
        graph: &Graph<W>,
        lemmas: &[Lemma<W>],
        search: bool,
    ) {
        self.seeding.start(graph, lemmas);
        self.wins.clear();
        if graph.is_joined() {
            self.growth.start(simd, graph);
            self.wins.push(Outline { stones: graph.own(), cells: Bits::EMPTY });
            return;
        }
        let sowings = &self.seeding.sowings;
        if !search {
            self.growth.start(simd, graph);
        } else if let Some(packing) = Packing::of(graph) {
            let packed = self.packed.get_or_insert_default();
            self.growth.unpack(packed.search(isa, &packing, graph, sowings), &packing);
        } else {
            self.growth.search(simd, graph, sowings);
        }
        self.seeding.note_seeds(graph, lemmas, &self.growth.sown);
        self.join_edges(simd, graph);
        self.join_lemmas(graph, lemmas);
        self.wins.sort_by_key(|win| (win.region() & graph.free()).count());
    }

    #[inline(always)]
    fn join_edges<S: Simd>(&mut self, simd: S, graph: &Graph<W>) {
        let [first, second] = &self.growth.to_edge;
        for point in (first.connected() & second.connected()).iter() {
            let stones = graph.own() | Bits::single(point);
            for near in first.carriers(point) {
                for far in second.avoiding(simd, point, near) {
                    let cells = near | far;
                    self.wins.push(Outline { stones, cells });
                }
            }
        }
    }
}
