//! Lemmas in H-search: each one whose contacts a point touches gives that point a connection.

use hexproof_board::Bits;

use super::Connections;
use super::growth::Sowing;
use crate::{Graph, Group, Lemma, Outline};

/// The most lemmas that one search uses.
pub const MOST_LEMMAS: usize = 32;

/// A lemma whose contacts something touches.
#[derive(Clone, Copy, Debug)]
struct Fit<const W: usize> {
    /// Its place among those that were offered.
    lemma: u32,
    cells: u32,
    holder: Holder<W>,
}

#[derive(Clone, Copy, Debug)]
enum Holder<const W: usize> {
    /// A group's point, or some empty cells. The lemma has all its stones.
    Points(Bits<W>),
    /// A group's point. The lemma lacks a stone.
    Keyed(usize),
    /// The other edge.
    FarEdge,
}

/// A connection that a lemma gave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed<const W: usize> {
    /// Its place among those that were offered.
    pub lemma: usize,
    pub side: usize,
    pub point: usize,
    pub carrier: Bits<W>,
    /// The player's stones inside the lemma.
    pub stones: Bits<W>,
}

/// A win that a lemma gave, other than by a seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LemmaWin<const W: usize> {
    pub lemma: usize,
    pub win: Outline<W>,
    /// The group that holds the lemma and its carrier to the other edge, unless that edge holds it.
    pub far: Option<(usize, Bits<W>)>,
}

/// What the lemmas did in one search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seeding<const W: usize> {
    fits: Vec<Fit<W>>,
    pub(super) sowings: Vec<Sowing<W>>,
    pub seeds: Vec<Seed<W>>,
    pub wins: Vec<LemmaWin<W>>,
    pub used: Vec<usize>,
}

impl<const W: usize> Seeding<W> {
    /// Finds the holder of each lemma. The smallest go first, which may leave the others no use.
    #[inline(always)]
    pub fn start(&mut self, graph: &Graph<W>, lemmas: &[Lemma<W>]) {
        self.fits.clear();
        self.seeds.clear();
        self.wins.clear();
        self.used.clear();
        for (index, lemma) in lemmas.iter().enumerate() {
            if let Some(holder) = holder(graph, lemma) {
                let cells = (lemma.outline.cells & graph.free()).count();
                self.fits.push(Fit { lemma: index as u32, cells, holder });
            }
        }
        self.fits.sort_unstable_by_key(|fit| u64::from(fit.cells) << 32 | u64::from(fit.lemma));
        self.sowings.clear();
        for fit in &self.fits {
            if let Holder::Points(points) = fit.holder {
                let Lemma { side, outline, .. } = lemmas[fit.lemma as usize];
                let carrier = outline.cells & graph.free();
                self.sowings.push(Sowing { lemma: fit.lemma as usize, side, points, carrier });
            }
        }
    }

    /// Takes note of each lemma that was sown, with its point.
    #[inline(always)]
    pub(super) fn note_seeds(
        &mut self,
        graph: &Graph<W>,
        lemmas: &[Lemma<W>],
        sown: &[(usize, usize)],
    ) {
        for &(lemma, point) in sown {
            let Lemma { side, outline, .. } = lemmas[lemma];
            let (carrier, stones) = (outline.cells & graph.free(), outline.region() - graph.free());
            self.seeds.push(Seed { lemma, side, point, carrier, stones });
            self.mark_used(lemma);
        }
    }

    fn mark_used(&mut self, lemma: usize) {
        if self.used.last() != Some(&lemma) {
            self.used.push(lemma);
        }
    }
}

impl<const W: usize> Lemma<W> {
    /// Whether something touches all of its contacts.
    #[inline(always)]
    pub fn is_held(&self, graph: &Graph<W>) -> bool {
        holder(graph, self).is_some()
    }
}

#[inline(always)]
fn holder<const W: usize>(graph: &Graph<W>, lemma: &Lemma<W>) -> Option<Holder<W>> {
    let (free, contacts) = (graph.free(), lemma.contacts);
    let touches = |group: &Group<W>| contacts.is_within(group.liberties | group.stones);
    if touches(&graph.sides()[1 - lemma.side]) {
        return Some(Holder::FarEdge);
    }
    let group = graph.groups().iter().find(|group| touches(group));
    match (group, lemma.outline.stones.meets(free)) {
        (Some(group), true) => Some(Holder::Keyed(group.point)),
        (Some(group), false) => Some(Holder::Points(group.stones.lowest())),
        (None, false) if contacts.is_within(free) => {
            let outside = free - lemma.outline.cells;
            let narrow = |cells: Bits<W>, c| Some(cells & graph.adjacent(c)).filter(|c| c.any());
            contacts.iter().try_fold(outside, narrow).map(Holder::Points)
        }
        (None, _) => None,
    }
}

impl<const W: usize> Connections<W> {
    /// Adds the wins of the lemmas that gave no seed, unless as good a one is known.
    #[inline(always)]
    pub(super) fn join_lemmas(&mut self, graph: &Graph<W>, lemmas: &[Lemma<W>]) {
        let Connections { growth, wins, seeding, .. } = self;
        for index in 0..seeding.fits.len() {
            if seeding.used.len() == MOST_LEMMAS {
                return;
            }
            let Fit { lemma, holder, .. } = seeding.fits[index];
            let (lemma, Lemma { side, outline, .. }) = (lemma as usize, lemmas[lemma as usize]);
            let stones = graph.own() | outline.stones;
            let mut offer = |far: Option<(usize, Bits<W>)>| {
                let cells = (outline.cells | far.map_or(Bits::EMPTY, |far| far.1)) - stones;
                let (win, has_key) = (Outline { stones, cells }, stones != graph.own());
                let is_as_good = |known: &Outline<W>| {
                    known.region().is_within(win.region()) && (has_key || known.stones == stones)
                };
                if !wins.iter().any(is_as_good) {
                    wins.push(win);
                    seeding.wins.push(LemmaWin { lemma, win, far });
                    seeding.mark_used(lemma);
                }
            };
            match holder {
                Holder::Points(_) => {}
                Holder::FarEdge => offer(None),
                Holder::Keyed(group) => {
                    let carriers = growth.to_edge[1 - side].carriers(group);
                    let apart = carriers.filter(|far| !far.meets(outline.cells));
                    apart.for_each(|far| offer(Some((group, far))));
                }
            }
        }
    }

    /// The lemmas that were of use, by their places. Offered alone in this order, they give the same
    /// connections.
    #[inline(always)]
    pub fn used_lemmas(&self) -> &[usize] {
        &self.seeding.used
    }

    /// The stones of the lemmas that a connection with this carrier may rest on.
    #[inline(always)]
    pub(crate) fn lemma_stones(&self, carrier: Bits<W>) -> Bits<W> {
        let inside = self.seeding.seeds.iter().filter(|seed| seed.carrier.is_within(carrier));
        inside.fold(Bits::EMPTY, |stones, seed| stones | seed.stones)
    }
}
