//! A quick test that rules out most of the lemmas whose contacts nothing touches.

use hexproof_board::{Bits, PerPoint};
use hexproof_simd::dispatch;

use crate::{Graph, Lemma, Tactics};

/// Which cells could be contacts of one lemma, in one player's graph.
#[derive(Clone, Debug, Default)]
pub struct Holders<const W: usize> {
    free: Bits<W>,
    /// For each cell, those that a group or an edge touches together with it. The second set adds
    /// those that an empty cell does, which can hold only a lemma that lacks no stone.
    mates: PerPoint<[Bits<W>; 2]>,
}

impl<const W: usize> Holders<W> {
    /// Sets it up for a graph.
    pub fn find(&mut self, tactics: &Tactics<W>, graph: &Graph<W>) {
        self.free = graph.free();
        dispatch!(tactics.isa, _simd => {
            for cell in graph.own().iter() {
                self.mates[cell] = [Bits::EMPTY; 2];
            }
            for cell in graph.free().iter() {
                let holders = graph.adjacent(cell).iter();
                let near = holders.fold(Bits::EMPTY, |near, holder| near | graph.adjacent(holder));
                self.mates[cell] = [Bits::EMPTY, near];
            }
            for group in graph.sides().iter().chain(graph.groups()) {
                let touched = group.liberties | group.stones;
                for cell in touched.iter() {
                    self.mates[cell] = self.mates[cell].map(|mates| mates | touched);
                }
            }
        });
    }

    /// False only if it is not [held](Lemma::is_held). It must avoid the opponent's stones.
    #[inline(always)]
    pub fn may_hold(&self, lemma: Lemma<W>) -> bool {
        let is_whole = !lemma.outline.stones.meets(self.free);
        let first = lemma.contacts.first().unwrap_or(0);
        lemma.contacts.is_within(self.mates[first][usize::from(is_whole)])
    }
}
