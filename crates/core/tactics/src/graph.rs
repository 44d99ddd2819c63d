//! A position as one player sees it: empty cells, linked directly or through the player's groups.

use hexproof_board::{Bits, Color, Grid, PerPoint, Stones};

use crate::connections::Packing;

/// Stones that touch each other, or the same edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Group<const W: usize> {
    /// The stones.
    pub stones: Bits<W>,
    /// The empty cells that touch them.
    pub liberties: Bits<W>,
    /// The index that stands for the group: its lowest stone, or its edge's point.
    pub point: usize,
}

/// One player's groups, and which cells they link.
#[derive(Clone, Debug)]
pub struct Graph<const W: usize> {
    color: Color,
    own: Bits<W>,
    free: Bits<W>,
    sides: [Group<W>; 2],
    groups: Vec<Group<W>>,
    adjacent: PerPoint<Bits<W>>,
}

impl<const W: usize> Default for Graph<W> {
    fn default() -> Self {
        Graph::new(Color::Black)
    }
}

impl<const W: usize> Graph<W> {
    pub(crate) fn new(color: Color) -> Self {
        let (own, free, sides, groups, adjacent) = Default::default();
        Graph { color, own, free, sides, groups, adjacent }
    }

    /// The player's stones.
    #[inline(always)]
    pub fn own(&self) -> Bits<W> {
        self.own
    }

    /// The empty cells.
    #[inline(always)]
    pub fn free(&self) -> Bits<W> {
        self.free
    }

    /// Each of the player's edges, with the stones joined to it.
    #[inline(always)]
    pub fn sides(&self) -> &[Group<W>; 2] {
        &self.sides
    }

    /// The groups that touch no edge of the player's, and have a liberty.
    #[inline(always)]
    pub fn groups(&self) -> &[Group<W>] {
        &self.groups
    }

    /// The empty cells that touch a cell or a group's point, directly or through one of
    /// [`Self::groups`].
    #[inline(always)]
    pub fn adjacent(&self, point: usize) -> Bits<W> {
        self.adjacent[point]
    }

    /// The empty cells, and the points of [`Self::groups`].
    #[inline(always)]
    pub(crate) fn points(&self) -> Bits<W> {
        self.groups.iter().fold(self.free, |points, group| points | group.stones.lowest())
    }

    /// Makes a graph with the same links, in which a group is just its point.
    #[inline(always)]
    pub(crate) fn pack(&self, packing: &Packing<W>, packed: &mut Graph<1>) {
        (packed.color, packed.free) = (self.color, packing.pack(self.free));
        packed.own = packing.pack(self.own);
        for (place, &point) in packing.points().iter().enumerate() {
            packed.adjacent[place] = packing.pack(self.adjacent[point.into()]);
        }
        for (to, side) in packed.sides.iter_mut().zip(&self.sides) {
            to.liberties = packing.pack(side.liberties);
        }
        packed.groups.clear();
        for point in packed.own.iter() {
            let (stones, liberties) = (Bits::single(point), packed.adjacent[point]);
            packed.groups.push(Group { stones, liberties, point });
        }
    }

    /// Whether the player has already won.
    #[inline(always)]
    pub fn is_joined(&self) -> bool {
        self.sides[0].stones.meets(self.sides[1].stones)
    }

    /// Finds the groups, and the links that they make.
    #[inline(always)]
    pub(crate) fn build(&mut self, grid: &Grid<W>, stones: Stones<W>) {
        (self.own, self.free) = (stones[self.color], grid.free(stones));
        for (side, edge) in grid.edges(self.color).into_iter().enumerate() {
            let stones = grid.flood(edge, self.own);
            let liberties = (grid.grow(stones) | edge) & self.free;
            let point = Grid::<W>::edge_point(self.color, side);
            self.sides[side] = Group { stones, liberties, point };
        }
        for cell in self.free.iter() {
            self.adjacent[cell] = grid.ring(cell) & self.free;
        }
        let [first, second] = self.sides;
        self.groups.clear();
        let mut rest = self.own - (first.stones | second.stones);
        while let Some(point) = rest.first() {
            let stones = grid.flood(rest.lowest(), rest);
            let liberties = grid.grow(stones) & self.free;
            rest -= stones;
            self.adjacent[point] = liberties;
            for cell in liberties.iter() {
                self.adjacent[cell] |= liberties - Bits::single(cell);
            }
            if liberties.any() {
                self.groups.push(Group { stones, liberties, point });
            }
        }
    }
}
