//! A position as the network sees it: always from the mover's side, as if the mover were Black.

use hexproof_board::{Bits, Color, Grid, PerPoint};
use hexproof_tactics::{Graph, Reach, Survey, View};

/// How many values each feature can take: a cell's own, then those of the whole position.
const RANGES: [usize; 14] = [729, 36, 36, 64, 64, 64, 64, 64, 64, 64, 256, 256, 16, 16];

/// The number of a cell's own features.
const FEATURES: usize = 11;
/// The number of values of all features together.
pub const EMBEDDINGS: usize = STARTS[RANGES.len()];
/// A cell reads its six neighbours, and last itself.
pub const TAPS: usize = 7;
/// The mover's groups, the opponent's groups, the mover's edges and the opponent's edges.
pub const GROUP_KINDS: usize = 4;

const STARTS: [usize; RANGES.len() + 1] = {
    let mut starts = [0; RANGES.len() + 1];
    let mut feature = 0;
    while feature < RANGES.len() {
        starts[feature + 1] = starts[feature] + RANGES[feature];
        feature += 1;
    }
    starts
};

/// Distances from an edge are counted up to this.
const FAR: u8 = 15;

/// One empty cell.
#[derive(Clone, Copy, Debug)]
pub struct InputCell {
    /// Its features, as indices below [`EMBEDDINGS`].
    pub features: [u16; FEATURES],
    /// The rows that it reads: cells first, then groups. A stone or an edge is read as its group.
    pub taps: [u16; TAPS],
    /// Where it is on the board.
    pub index: u16,
    /// Whether it is a move worth considering.
    pub is_open: bool,
}

/// A group or an edge. It gathers what its liberties know, and hands that back to them.
#[derive(Clone, Debug)]
pub struct InputGroup {
    /// Below [`GROUP_KINDS`].
    pub kind: usize,
    /// Its part of [`Input::liberties`].
    pub liberties: std::ops::Range<usize>,
}

/// The network's input for one position.
#[derive(Clone, Debug)]
pub struct Input {
    /// The empty cells, in board order.
    pub cells: Vec<InputCell>,
    /// The features that every cell has, as indices below [`EMBEDDINGS`].
    pub common: [u16; RANGES.len() - FEATURES],
    /// The groups and edges.
    pub groups: Vec<InputGroup>,
    /// The rows of each group's liberties, one group after another.
    pub liberties: Vec<u16>,
    rows: PerPoint<u16>,
    /// 0 for an empty cell, 1 for the mover's points and 2 for the opponent's.
    owners: PerPoint<u8>,
    /// For the mover and the opponent, from each edge.
    distances: PerPoint<[[u8; 2]; 2]>,
}

impl Default for Input {
    fn default() -> Self {
        Input {
            cells: Vec::new(),
            common: Default::default(),
            groups: Vec::new(),
            liberties: Vec::new(),
            rows: PerPoint::new(0),
            owners: PerPoint::new(0),
            distances: PerPoint::new([[FAR; 2]; 2]),
        }
    }
}

/// What one player's graph and connections say about every cell.
struct Outlook<'a, const W: usize> {
    reach: &'a [Reach<W>; 2],
    /// The cells that some group needs for each edge, those of links, and those that kill a cell.
    roles: [Bits<W>; 4],
    /// The least sum of a cell's distances from the two edges.
    potential: u8,
}

impl Input {
    /// Describes a surveyed position in which `open` are the moves to consider.
    #[inline(always)]
    pub fn describe<const W: usize>(
        &mut self,
        grid: &Grid<W>,
        survey: &Survey<W>,
        mover: Color,
        open: Bits<W>,
    ) {
        let free = survey[mover].graph.free();
        self.list_groups(grid, survey, mover);
        self.distances.front(64 * W).fill([[FAR; 2]; 2]);
        let ours = self.outlook(grid, 0, &survey[mover]);
        let theirs = self.outlook(grid, 1, &survey[!mover]);
        let threats = survey[!mover].connections.wins();
        let keys = threats.iter().fold(Bits::EMPTY, |keys, threat| keys | threat.stones);
        let threatened = threats.first().map_or(Bits::EMPTY, |threat| threat.cells);
        let victims = survey[mover].kills.victims();
        let common = [
            16 * (free.count() as usize / 6).min(15) + squash(open.count()),
            usize::from((8 + theirs.potential).saturating_sub(ours.potential).min(15)),
            (free.count() as usize / 24).min(15),
        ];
        self.common = std::array::from_fn(|i| (STARTS[FEATURES + i] + common[i]) as u16);

        self.cells.clear();
        for (row, index) in free.iter().enumerate() {
            let mut neighbours = grid.neighbours(index);
            if mover == Color::White {
                // Swapping rows with columns reverses the order of the directions.
                neighbours.reverse();
            }
            let (mut taps, mut ring) = ([row as u16; TAPS], 0);
            for (tap, point) in taps.iter_mut().zip(neighbours) {
                *tap = self.rows[point.into()];
                ring = 3 * ring + usize::from(self.owners[point.into()]);
            }
            let flags = |sets: &[Bits<W>]| {
                sets.iter().fold(0, |flags, set| 2 * flags + usize::from(set.has(index)))
            };
            let [our_distances, their_distances] = self.distances[index];
            let margins = grid.margins(index).map(|[near, far]| 6 * near.min(5) + far.min(5));
            let values = [
                ring,
                margins[mover].into(),
                margins[!mover].into(),
                ours.connection(index),
                theirs.connection(index),
                distance_pair(our_distances),
                distance_pair(their_distances),
                ours.slack(our_distances),
                theirs.slack(their_distances),
                16 * threats.len().min(3) + flags(&[open, keys, threatened, victims]),
                16 * flags(&ours.roles) + flags(&theirs.roles),
            ];
            let features = std::array::from_fn(|i| (STARTS[i] + values[i]) as u16);
            let (is_open, index) = (open.has(index), index as u16);
            self.cells.push(InputCell { features, taps, index, is_open });
        }
    }

    #[inline(always)]
    fn list_groups<const W: usize>(&mut self, grid: &Grid<W>, survey: &Survey<W>, mover: Color) {
        let free = survey[mover].graph.free();
        for (row, cell) in free.iter().enumerate() {
            (self.rows[cell], self.owners[cell]) = (row as u16, 0);
        }
        self.groups.clear();
        self.liberties.clear();
        let (visible, mut row) = (grid.grow(free), free.count() as u16);
        for kind in 0..GROUP_KINDS {
            let graph = &survey[if kind % 2 == 0 { mover } else { !mover }].graph;
            for group in if kind < 2 { graph.groups() } else { graph.sides() } {
                let owner = 1 + kind as u8 % 2;
                (self.rows[group.point], self.owners[group.point]) = (row, owner);
                for stone in (group.stones & visible).iter() {
                    (self.rows[stone], self.owners[stone]) = (row, owner);
                }
                let start = self.liberties.len();
                for cell in group.liberties.iter() {
                    self.liberties.push(self.rows[cell]);
                }
                self.groups.push(InputGroup { kind, liberties: start..self.liberties.len() });
                row += 1;
            }
        }
    }

    #[inline(always)]
    fn outlook<'a, const W: usize>(
        &mut self,
        grid: &Grid<W>,
        player: usize,
        View { graph, connections, kills, .. }: &'a View<W>,
    ) -> Outlook<'a, W> {
        let reach = connections.reach();
        let mut roles =
            [Bits::EMPTY, Bits::EMPTY, connections.link_cells(), kills.killers(grid, Bits::FULL)];
        for side in 0..2 {
            self.measure(graph, player, side);
            for point in (reach[side].connected() - graph.free()).iter() {
                roles[side] |= reach[side].common(point);
            }
        }
        let mut potential = 2 * FAR;
        for cell in graph.free().iter() {
            let [near, far] = self.distances[cell][player];
            potential = potential.min(near + far);
        }
        Outlook { reach, roles, potential }
    }

    /// Van Rijswijck's two-distance: one more than the second nearest neighbour's.
    #[inline(always)]
    fn measure<const W: usize>(&mut self, graph: &Graph<W>, player: usize, side: usize) {
        let mut front = graph.sides()[side].liberties;
        let (mut reached, mut once, mut twice) = (front, Bits::EMPTY, Bits::EMPTY);
        let mut distance = 0;
        while front.any() && distance < FAR {
            for cell in front.iter() {
                self.distances[cell][player][side] = distance;
                twice |= once & graph.adjacent(cell);
                once |= graph.adjacent(cell);
            }
            front = twice - reached;
            reached |= front;
            distance += 1;
        }
    }
}

impl<const W: usize> Outlook<'_, W> {
    /// How well a stone on the cell would be connected to each edge.
    #[inline(always)]
    fn connection(&self, cell: usize) -> usize {
        const BY_COMMON_CELLS: [u8; 16] = [2, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 7];
        let mut code = 0;
        for reach in self.reach {
            let full = BY_COMMON_CELLS[(reach.common(cell).count() as usize).min(15)];
            let semi = u8::from(reach.within_a_move().has(cell));
            let grade = std::hint::select_unpredictable(reach.connected().has(cell), full, semi);
            code = 8 * code + usize::from(grade);
        }
        code
    }

    /// The player's best crossing, and how much longer the one through the cell is.
    #[inline(always)]
    fn slack(&self, [near, far]: [u8; 2]) -> usize {
        usize::from(8 * grade(self.potential) + (near + far - self.potential).min(7))
    }
}

#[inline(always)]
fn distance_pair([near, far]: [u8; 2]) -> usize {
    usize::from(8 * grade(near) + grade(far))
}

/// A distance on a scale of 0 to 7, finer for short ones.
#[inline(always)]
fn grade(distance: u8) -> u8 {
    [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6, 6, 7][usize::from(distance.min(FAR))]
}

/// A count on a scale of 0 to 15, finer for small ones.
#[inline(always)]
fn squash(count: u32) -> usize {
    (if count < 8 { count } else { 6 + count / 4 }).min(15) as usize
}
