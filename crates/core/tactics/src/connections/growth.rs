//! The AND and OR rules, applied outwards from the edges until they find nothing new.

use hexproof_board::{Bits, PerPoint};
use hexproof_simd::{Octet, Pool, Simd};

use super::MOST_LEMMAS;
use super::packing::Packing;
use crate::{Graph, Group};

/// The full connections of every point to one edge.
#[derive(Clone, Debug)]
pub struct EdgeConnections<const W: usize> {
    carriers: PerPoint<Octet<W>>,
    /// Which lanes of `carriers` are in use.
    lanes: PerPoint<u8>,
    common: PerPoint<Bits<W>>,
    /// The cells common to every semi gathered so far.
    in_all_semis: PerPoint<Bits<W>>,
    connected: Bits<W>,
    /// The points that one more move would connect.
    semi_connected: Bits<W>,
    /// The points that no further carrier could improve.
    finished: Bits<W>,
    /// The points whose carriers have changed in this round.
    changed: Bits<W>,
}

impl<const W: usize> Default for EdgeConnections<W> {
    fn default() -> Self {
        EdgeConnections {
            carriers: PerPoint::new(Octet::VACANT),
            lanes: PerPoint::new(0),
            common: PerPoint::new(Bits::FULL),
            in_all_semis: PerPoint::new(Bits::FULL),
            connected: Bits::EMPTY,
            semi_connected: Bits::EMPTY,
            finished: Bits::EMPTY,
            changed: Bits::EMPTY,
        }
    }
}

impl<const W: usize> EdgeConnections<W> {
    /// The group points, and the empty cells, where a stone is connected to the edge.
    #[inline(always)]
    pub fn connected(&self) -> Bits<W> {
        self.connected
    }

    /// Points with a semi to the edge. Connected ones may be missing.
    #[inline(always)]
    pub fn semi_connected(&self) -> Bits<W> {
        self.semi_connected
    }

    /// The cells that every carrier of a connected point needs.
    #[inline(always)]
    pub fn common(&self, point: usize) -> Bits<W> {
        self.common[point]
    }

    /// The carriers of a point.
    #[inline(always)]
    pub fn carriers(&self, point: usize) -> impl Iterator<Item = Bits<W>> {
        let lanes = Bits([u64::from(self.lanes[point])]);
        lanes.iter().map(move |lane| Bits(self.carriers[point].get(lane)))
    }

    /// Whether one move would break every semi to the point, so that the OR rule must fail.
    #[inline(always)]
    fn has_bottleneck(&self, point: usize) -> bool {
        self.in_all_semis[point].any()
    }

    /// The carriers of a point that avoid some cells.
    #[inline(always)]
    pub(super) fn avoiding<S: Simd>(
        &self,
        simd: S,
        point: usize,
        cells: Bits<W>,
    ) -> impl Iterator<Item = Bits<W>> {
        let lanes = self.carriers[point].avoiding(simd, cells.0) & u32::from(self.lanes[point]);
        Bits([u64::from(lanes)]).iter().map(move |lane| Bits(self.carriers[point].get(lane)))
    }

    /// Takes over what was found in a packed graph.
    #[inline(always)]
    fn unpack(&mut self, packed: &EdgeConnections<1>, packing: &Packing<W>) {
        self.clear();
        self.connected = packing.unpack(packed.connected);
        self.semi_connected = packing.unpack(packed.semi_connected);
        for (point, place) in self.connected.iter().zip(packed.connected.iter()) {
            self.carriers[point] = Octet(packing.unpack_all(packed.carriers[place].0[0]));
            self.lanes[point] = packed.lanes[place];
            self.common[point] = packing.unpack(packed.common[place]);
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        for point in self.connected.iter() {
            self.carriers[point] = Octet::VACANT;
        }
        self.lanes.front(64 * W).fill(0);
        self.in_all_semis.front(64 * W).fill(Bits::FULL);
        self.common.front(64 * W).fill(Bits::FULL);
        (self.connected, self.semi_connected) = (Bits::EMPTY, Bits::EMPTY);
        (self.finished, self.changed) = (Bits::EMPTY, Bits::EMPTY);
    }

    /// Keeps a carrier if it avoids a cell that all the others need, or is part of one of them.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, point: usize, carrier: Bits<W>) -> bool {
        let octet = &mut self.carriers[point];
        let lanes = u32::from(self.lanes[point]);
        // A carrier that holds all of the new one is no longer needed.
        let kept = lanes & !octet.covering(simd, carrier.0);
        let is_known = octet.avoiding(simd, (!carrier).0) != 0;
        let replaces_none = kept == lanes;
        if is_known | is_full(kept) | replaces_none & !narrows(carrier, self.common[point]) {
            return false;
        }
        let lane = kept.trailing_ones();
        octet.displace(simd, carrier.0, lane as usize);
        self.lanes[point] = (kept | 1 << lane) as u8;
        self.common[point] &= carrier;
        let bit = Bits::single(point);
        self.connected |= bit;
        self.changed |= bit;
        self.finished |= bit.only_if(self.common[point].is_empty());
        true
    }
}

/// A full connection between two groups, by their points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link<const W: usize> {
    pub ends: [usize; 2],
    pub carrier: Bits<W>,
}

/// A lemma's connection to an edge, for some points that hold it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sowing<const W: usize> {
    /// The lemma's place among those that were offered.
    pub lemma: usize,
    pub side: usize,
    pub points: Bits<W>,
    pub carrier: Bits<W>,
}

/// What the rules have found in one graph.
#[derive(Clone, Debug, Default)]
pub(super) struct Growth<const W: usize> {
    pub to_edge: [EdgeConnections<W>; 2],
    /// For each point, the points that it touches or is bridged to.
    pub steps: PerPoint<Bits<W>>,
    pub links: Vec<Link<W>>,
    /// Each lemma that gave a point a better connection than it had, with that point.
    pub sown: Vec<(usize, usize)>,
    /// Groups whose new carrier has yet to be passed on.
    spreading: Vec<(usize, Bits<W>)>,
    pool: Box<Pool<W>>,
}

impl<const W: usize> Growth<W> {
    /// Connects only the cells that touch an edge's group.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, graph: &Graph<W>) {
        self.links.clear();
        self.sown.clear();
        for (to_edge, side) in self.to_edge.iter_mut().zip(graph.sides()) {
            to_edge.clear();
            for cell in side.liberties.iter() {
                to_edge.carriers[cell].displace(simd, [0; W], 0);
                (to_edge.lanes[cell], to_edge.common[cell]) = (1, Bits::EMPTY);
            }
            (to_edge.connected, to_edge.finished) = (side.liberties, side.liberties);
            to_edge.changed = side.liberties;
        }
    }

    /// Finds all connections: first without the `sowings`, which may leave some of them no use.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, graph: &Graph<W>, sowings: &[Sowing<W>]) {
        self.start(simd, graph);
        self.find_steps(graph);
        self.find_links(simd, graph);
        for is_sown in [false, true] {
            if is_sown {
                self.sow(simd, graph, sowings);
            }
            for side in 0..2 {
                self.grow(simd, graph, side);
            }
        }
    }

    /// Takes over what was found in a packed graph.
    #[inline(always)]
    pub fn unpack(&mut self, packed: &Growth<1>, packing: &Packing<W>) {
        for (to_edge, packed) in self.to_edge.iter_mut().zip(&packed.to_edge) {
            to_edge.unpack(packed, packing);
        }
        for (place, point) in packing.points().iter().enumerate() {
            self.steps[usize::from(*point)] = packing.unpack(packed.steps[place]);
        }
        let point = |place: usize| usize::from(packing.points()[place]);
        self.links.clear();
        for &Link { ends, carrier } in &packed.links {
            self.links.push(Link { ends: ends.map(point), carrier: packing.unpack(carrier) });
        }
        self.sown.clear();
        self.sown.extend(packed.sown.iter().map(|&(lemma, place)| (lemma, point(place))));
    }

    /// Gives each holder its lemma's connection, unless it has as good a one.
    #[inline(always)]
    fn sow<S: Simd>(&mut self, simd: S, graph: &Graph<W>, sowings: &[Sowing<W>]) {
        let mut used = 0;
        for &Sowing { lemma, side, points, carrier } in sowings {
            let before = self.sown.len();
            for point in (points - self.to_edge[side].finished).iter() {
                if self.to_edge[side].add(simd, point, carrier) {
                    self.sown.push((lemma, point));
                    self.spreading.extend((!graph.free().has(point)).then_some((point, carrier)));
                    self.spread(simd, graph, side);
                }
            }
            used += usize::from(self.sown.len() > before);
            if used == MOST_LEMMAS {
                return;
            }
        }
    }

    /// Two points are bridged if they share two adjacent cells.
    #[inline(always)]
    fn find_steps(&mut self, graph: &Graph<W>) {
        for point in graph.points().iter() {
            let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
            for cell in graph.adjacent(point).iter() {
                twice |= once & graph.adjacent(cell);
                once |= graph.adjacent(cell);
            }
            self.steps[point] = (twice | graph.adjacent(point)) - Bits::single(point);
        }
        for group in graph.groups() {
            for cell in self.steps[group.point].iter() {
                self.steps[cell] |= group.stones.lowest();
            }
        }
    }

    #[inline(always)]
    fn find_links<S: Simd>(&mut self, simd: S, graph: &Graph<W>) {
        for (index, &Group { point: first, .. }) in graph.groups().iter().enumerate() {
            for &Group { point: second, .. } in &graph.groups()[..index] {
                let keys = self.steps[first] & self.steps[second];
                if is_at_most_one(keys) {
                    continue;
                }
                self.pool.clear();
                for key in keys.iter() {
                    let [near, far] = [first, second].map(|end| step_carrier(graph, end, key));
                    if !near.meets(far) {
                        self.pool.push((near | far | Bits::single(key)).0);
                    }
                }
                self.pool.seal();
                if Bits(self.pool.common(simd, [0; W])).is_empty() {
                    let carrier = unite(simd, &self.pool, Bits::EMPTY);
                    self.links.push(Link { ends: [first, second], carrier });
                }
            }
        }
    }

    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, graph: &Graph<W>, side: usize) {
        loop {
            let to_edge = &mut self.to_edge[side];
            let fresh = std::mem::take(&mut to_edge.changed) & graph.free();
            let mut pending = Bits::EMPTY;
            for cell in fresh.iter() {
                pending |= self.steps[cell];
            }
            pending -= to_edge.finished;
            if pending.is_empty() {
                return;
            }
            // Groups go first: a cell that one of them connects then has less to look for.
            for points in [pending - graph.free(), pending & graph.free()] {
                for point in points.iter() {
                    self.or_rule(simd, graph, side, point, fresh);
                    self.spread(simd, graph, side);
                }
            }
        }
    }

    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, graph: &Graph<W>, side: usize) {
        while let Some((group, carrier)) = self.spreading.pop() {
            self.and_rule(simd, graph, side, group, carrier);
        }
    }

    /// The OR rule at one point, if the `fresh` keys offer anything new.
    #[inline(always)]
    fn or_rule<S: Simd>(
        &mut self,
        simd: S,
        graph: &Graph<W>,
        side: usize,
        point: usize,
        fresh: Bits<W>,
    ) {
        let to_edge = &mut self.to_edge[side];
        let keys = self.steps[point] & to_edge.connected & graph.free();
        self.pool.clear();
        let in_all_fresh = gather_semis(simd, graph, to_edge, point, keys & fresh, &mut self.pool);
        to_edge.semi_connected |= Bits::single(point).only_if(self.pool.count() > 0);
        to_edge.in_all_semis[point] &= in_all_fresh;
        if to_edge.has_bottleneck(point) | (self.pool.count() == 0) {
            return;
        }
        if in_all_fresh.meets(gather_semis(
            simd,
            graph,
            to_edge,
            point,
            keys - fresh,
            &mut self.pool,
        )) {
            return;
        }
        let mut targets = to_edge.common[point] - in_all_fresh;
        let mut carrier = unite(simd, &self.pool, Bits::EMPTY);
        loop {
            if to_edge.add(simd, point, carrier) && !graph.free().has(point) {
                self.spreading.push((point, carrier));
            }
            // Each further carrier is sought by avoiding one cell that the others all need.
            carrier = loop {
                targets &= to_edge.common[point];
                if targets.is_empty() {
                    return;
                }
                let avoid = targets.lowest();
                targets -= avoid;
                let needed = Bits(self.pool.common(simd, avoid.0));
                if needed.is_empty() {
                    break unite(simd, &self.pool, avoid);
                }
                // Every semi has that cell or all of these, so none of these can be avoided either.
                targets -= needed;
            };
        }
    }

    /// The AND rule through a group: what is linked to it shares its connection to the edge.
    #[inline(always)]
    fn and_rule<S: Simd>(
        &mut self,
        simd: S,
        graph: &Graph<W>,
        side: usize,
        group: usize,
        carrier: Bits<W>,
    ) {
        let to_edge = &mut self.to_edge[side];
        for cell in (self.steps[group] - carrier - to_edge.finished).iter() {
            let step = step_carrier(graph, group, cell);
            if !step.meets(carrier) {
                to_edge.add(simd, cell, carrier | step);
            }
        }
        for link in self.links.iter().filter(|link| link.ends.contains(&group)) {
            let other = link.ends[0] + link.ends[1] - group;
            let longer = carrier | link.carrier;
            if !link.carrier.meets(carrier) && to_edge.add(simd, other, longer) {
                self.spreading.push((other, longer));
            }
        }
    }
}

/// Whether a carrier avoids one of the cells that some others have in `common`.
#[inline(always)]
fn narrows<const W: usize>(carrier: Bits<W>, common: Bits<W>) -> bool {
    !common.is_within(carrier)
}

#[inline(always)]
fn is_full(lanes: u32) -> bool {
    lanes == 0xff
}

#[inline(always)]
fn is_at_most_one<const W: usize>(keys: Bits<W>) -> bool {
    keys.rest().is_empty()
}

/// The carrier of the step between a point and a cell: nothing, or the two cells of a bridge.
#[inline(always)]
pub(crate) fn step_carrier<const W: usize>(graph: &Graph<W>, point: usize, cell: usize) -> Bits<W> {
    step_between(graph.adjacent(point), graph.adjacent(cell), Bits::single(cell))
}

/// The same, by the cells adjacent to each, and the set of the cell.
#[inline(always)]
fn step_between<const W: usize>(near: Bits<W>, far: Bits<W>, cell: Bits<W>) -> Bits<W> {
    let shared = (near & far).only_if(!near.meets(cell));
    shared - shared.rest().rest()
}

/// The AND rule through empty cells: adds the semis from the edge through `keys` to `point`.
/// One that holds all that the point's carriers have in common cannot improve on them.
/// Returns the cells that the added semis have in common.
#[inline(always)]
fn gather_semis<S: Simd, const W: usize>(
    simd: S,
    graph: &Graph<W>,
    to_edge: &EdgeConnections<W>,
    point: usize,
    keys: Bits<W>,
    pool: &mut Pool<W>,
) -> Bits<W> {
    let end = Bits::single(point);
    let (near, common) = (graph.adjacent(point), to_edge.common[point]);
    let mut filler = pool.filler(simd);
    let mut rest = keys;
    while let Some(key) = rest.first() {
        let step = step_between(near, graph.adjacent(key), rest.lowest());
        let (avoid, extra) = (step | end, step | rest.lowest());
        filler.add(&to_edge.carriers[key], to_edge.lanes[key], avoid.0, extra.0, common.0);
        rest = rest.rest();
    }
    Bits(filler.finish())
}

/// The OR rule: a small union of the semis that miss `avoid`, which must have no cell in common.
#[inline(always)]
fn unite<S: Simd, const W: usize>(simd: S, pool: &Pool<W>, avoid: Bits<W>) -> Bits<W> {
    let (mut common, mut united) = (Bits::FULL, Bits::EMPTY);
    while common.any() {
        let semi = Bits(pool.cheapest(simd, avoid.0, common.0, (common | !united).0));
        assert!(narrows(semi, common), "each semi narrows what is common");
        common &= semi;
        united |= semi;
    }
    united
}
