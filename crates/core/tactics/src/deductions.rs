//! Everything that can be deduced about one position, for both players.

use hexproof_board::{Color, Stones};
use hexproof_simd::dispatch;

use crate::{Connections, Fill, Graph, GroupVc, Kills, Lemma, Tactics, Technique, decomposition};

/// What can be deduced for one player. It is reused from one position to the next.
#[derive(Clone, Debug)]
pub struct View<const W: usize> {
    color: Color,
    /// The player's groups.
    pub graph: Graph<W>,
    /// The player's connections.
    pub connections: Connections<W>,
    /// The cells that the player can kill.
    pub kills: Kills<W>,
    /// The connections that could become decompositions.
    pub group_vcs: Vec<GroupVc<W>>,
}

impl<const W: usize> View<W> {
    pub(crate) fn new(color: Color) -> Self {
        let (graph, connections) = (Graph::new(color), Connections::default());
        View { color, graph, connections, kills: Kills::default(), group_vcs: Vec::new() }
    }

    /// Analyses a position.
    pub fn compute(&mut self, tactics: &Tactics<W>, stones: Stones<W>) {
        self.compute_with(tactics, stones, &[]);
    }

    /// The same with some lemmas. Each must avoid the opponent's stones, and lack at most one.
    pub fn compute_with(&mut self, tactics: &Tactics<W>, stones: Stones<W>, lemmas: &[Lemma<W>]) {
        self.compute_graph(tactics, stones);
        self.compute_rest(tactics, stones, lemmas);
    }

    /// What that does after [`Self::compute_graph`] on the same stones.
    pub fn compute_rest(&mut self, tactics: &Tactics<W>, stones: Stones<W>, lemmas: &[Lemma<W>]) {
        let search = tactics.techniques.has(Technique::Connections);
        dispatch!(tactics.isa, simd => {
            self.kills = Kills::new(&tactics.grid, stones, self.color);
            self.connections.build((tactics.isa, simd), &self.graph, lemmas, search);
            decomposition::find_group_vcs(&self.graph, &self.connections, &mut self.group_vcs);
        });
    }

    /// Finds only the player's groups.
    pub fn compute_graph(&mut self, tactics: &Tactics<W>, stones: Stones<W>) {
        dispatch!(tactics.isa, _simd => self.graph.build(&tactics.grid, stones));
    }

    /// A region that the player has won apart from the rest, in the position last analysed.
    pub fn decomposition(&self, tactics: &Tactics<W>) -> Option<Fill<W>> {
        self.enclosed_vc(tactics).map(|(_, fill)| fill)
    }

    pub(crate) fn enclosed_vc(&self, tactics: &Tactics<W>) -> Option<(&GroupVc<W>, Fill<W>)> {
        let mut group_vcs =
            self.group_vcs.iter().filter(|_| tactics.techniques.has(Technique::Decomposition));
        group_vcs.find_map(|vc| {
            Some((vc, vc.enclose(&tactics.grid, self.color, &self.graph, &self.connections)?))
        })
    }
}

/// Both players' views, indexed by [`Color`].
#[derive(Clone, Debug)]
pub struct Deductions<const W: usize>([View<W>; 2]);

impl<const W: usize> Default for Deductions<W> {
    fn default() -> Self {
        Deductions(Color::BOTH.map(View::new))
    }
}

impl<const W: usize> std::ops::Index<Color> for Deductions<W> {
    type Output = View<W>;

    #[inline(always)]
    fn index(&self, color: Color) -> &View<W> {
        &self.0[color]
    }
}

impl<const W: usize> std::ops::IndexMut<Color> for Deductions<W> {
    fn index_mut(&mut self, color: Color) -> &mut View<W> {
        &mut self.0[color]
    }
}

impl<const W: usize> Deductions<W> {
    /// Analyses a position as it stands.
    pub fn compute(&mut self, tactics: &Tactics<W>, stones: Stones<W>) {
        self.0.iter_mut().for_each(|view| view.compute(tactics, stones));
    }

    /// Fills in all that can be, and analyses the position that results.
    pub fn reduce(
        &mut self,
        tactics: &Tactics<W>,
        mut stones: Stones<W>,
        favoured: Color,
    ) -> Stones<W> {
        loop {
            stones = tactics.fill(stones, favoured, |_| ());
            self.compute(tactics, stones);
            match self.0.iter().find_map(|view| view.decomposition(tactics)) {
                Some(step) => stones[step.color] |= step.cells,
                None => return stones,
            }
        }
    }
}
