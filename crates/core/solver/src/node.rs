//! What is known about one position of the search.

use arrayvec::ArrayVec;
use hexproof_board::{Bits, Color, Stones};
use hexproof_tactics::{Concession, Fill, Mustplay, Outline};

use crate::search::history::Guess;

/// How many moves a node lists at a time. When they are all refuted, it ranks the rest.
pub(crate) const LISTED_MOVES: usize = 10;

/// The most concessions that a node keeps.
pub(crate) const MOST_OFFERS: usize = 4;

/// Proof numbers saturate here, well below the infinite threshold of a search that must finish.
const SATURATED: f32 = 1e30;

/// A position. The table compares whole keys, so it cannot confuse two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Color,
}

impl<const W: usize> Key<W> {
    pub fn after(mut self, cell: usize) -> Self {
        self.stones[self.mover] |= Bits::single(cell);
        self.mover = !self.mover;
        self
    }
}

/// The guessed work to prove that the mover wins (`phi`), and that the mover loses (`delta`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ProofNumbers {
    pub phi: f32,
    pub delta: f32,
}

impl ProofNumbers {
    pub const INFINITE: Self = Self { phi: f32::INFINITY, delta: f32::INFINITY };
    pub const ZERO: Self = Self { phi: 0.0, delta: 0.0 };

    pub fn reaches(self, threshold: ProofNumbers) -> bool {
        self.phi >= threshold.phi || self.delta >= threshold.delta
    }
}

/// A move, with its proof numbers from the parent's side: as last backed up, or as guessed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    pub numbers: ProofNumbers,
    /// Scales its phi once it has been tried, so that its prior still counts.
    pub doubt: f32,
    pub cell: u16,
    /// How many threads are below it.
    pub threads: u8,
    pub is_tried: bool,
}

impl Child {
    /// The only move of a node. It looks so easy that it is tried at once.
    pub fn forced(cell: usize) -> Child {
        let numbers = ProofNumbers { phi: 0.01, delta: 0.01 };
        Child { numbers, doubt: 1.0, cell: cell as u16, threads: 0, is_tried: false }
    }

    /// The child's own threshold, at which the numbers here reach `threshold`.
    pub fn child_threshold(&self, threshold: ProofNumbers) -> ProofNumbers {
        let ProofNumbers { phi, delta } = threshold;
        // A little more, so that rounding cannot stall the search.
        let phi = if phi < SATURATED { 1.0001 * phi / self.doubt } else { phi };
        ProofNumbers { phi: delta, delta: phi }
    }

    /// Makes it look harder by this factor, now and once it has been tried.
    pub fn doubt_more(&mut self, factor: f32) {
        self.doubt *= factor;
        self.numbers.phi = (self.numbers.phi * factor).min(SATURATED);
    }

    pub fn back_up(&mut self, child: ProofNumbers) {
        self.numbers =
            ProofNumbers { phi: (self.doubt * child.delta).min(SATURATED), delta: child.phi };
    }
}

/// A [`Concession`] that the mover's opponent could make, in place of refuting the moves one by one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer<const W: usize> {
    pub concession: Concession<W>,
    /// Its connection's place among those that H-search found, with the lemmas of this list.
    pub vc: u32,
    pub lemmas: Source,
    /// The work to prove the mover's loss this way. It is infinite once the offer has failed.
    pub delta: f32,
    /// Scales its delta once it has been tried, so that its prior still counts.
    pub doubt: f32,
    /// The nodes spent on it.
    pub work: f32,
}

/// A region that was filled, and the list of the lemmas that H-search had then.
pub(crate) type Decomposition<const W: usize> = (Fill<W>, Source);

/// The winner of a position, and what the win needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict<const W: usize> {
    pub winner: Color,
    pub outline: Outline<W>,
    /// The positions searched for its proof, not counting those that the store supplied.
    pub size: u32,
    /// How the outline came about.
    pub source: Source,
}

impl<const W: usize> Verdict<W> {
    /// A winning move among the `free` cells, if the winner is the `mover`.
    pub fn best_move(&self, mover: Color, free: Bits<W>) -> Option<usize> {
        // An outline that lacks no stone wins even after a pass, so then any move does.
        let choices = [self.outline.stones & free, self.outline.cells & free, free];
        choices.iter().find_map(|cells| cells.first()).filter(|_| self.winner == mover)
    }
}

/// A position that needed search.
#[derive(Clone, Debug)]
pub(crate) struct Node<const W: usize> {
    /// The key's position after its decompositions. The other fields speak of this one.
    pub position: Key<W>,
    pub decompositions: Vec<Decomposition<W>>,
    pub mustplay: Mustplay<W>,
    /// The journal's list of the threats in `mustplay`, apart from the position's own connections.
    pub threats: Source,
    pub children: ArrayVec<Child, LISTED_MOVES>,
    /// The sum of delta over the open moves that are not listed.
    pub unlisted: f32,
    pub offers: Vec<Offer<W>>,
    pub guess: Guess,
    /// For each colour, how many outlines the store had been given when this node last asked.
    pub seen: [u64; 2],
    /// The same for the lemmas of the mover's opponent.
    pub seen_lemmas: u64,
    /// The total size of the refutations found by search.
    pub size: u32,
    /// The positions examined below it. Unlike the table's count, this does not age.
    pub work: u32,
    /// Its work when it last sought [advice](crate::search::advice).
    pub advised_at: u32,
    /// Whether a move or a concession has been searched since the last save.
    pub has_changed: bool,
    /// Once solved: the verdict on the key's position.
    pub verdict: Option<Verdict<W>>,
}

/// What to do next at a node. Thresholds are from its mover's side.
pub(crate) enum Selection {
    Return(ProofNumbers),
    Move { index: usize, threshold: ProofNumbers },
    Concede { index: usize, threshold: f32 },
}

impl<const W: usize> Node<W> {
    pub fn new(position: Key<W>, free: Bits<W>) -> Self {
        Node {
            position,
            decompositions: Vec::new(),
            mustplay: Mustplay::new(free),
            threats: Source::NONE,
            children: ArrayVec::new(),
            unlisted: 0.0,
            offers: Vec::new(),
            guess: Guess::default(),
            seen: [0; 2],
            seen_lemmas: 0,
            size: 0,
            work: 0,
            advised_at: 0,
            has_changed: false,
            verdict: None,
        }
    }

    /// Lists the first of the `ranked` moves.
    pub fn list(&mut self, ranked: &[Child]) {
        let (listed, rest) = ranked.split_at(ranked.len().min(LISTED_MOVES));
        self.children = listed.iter().copied().collect();
        self.unlisted = rest.iter().map(|child| child.numbers.delta).sum();
    }

    /// The least phi and the total delta of the moves, leaving concessions aside.
    pub fn move_numbers(&self) -> ProofNumbers {
        let mut total = ProofNumbers { phi: SATURATED, delta: self.unlisted };
        for Child { numbers, .. } in &self.children {
            total.phi = total.phi.min(numbers.phi);
            total.delta += numbers.delta;
        }
        ProofNumbers { phi: total.phi, delta: total.delta.min(SATURATED) }
    }

    /// The lesser of its proof numbers, by the moves or by a concession.
    pub fn effort(&self) -> f32 {
        let ProofNumbers { phi, delta } = self.move_numbers();
        self.offers.iter().fold(phi.min(delta), |least, offer| least.min(offer.delta))
    }

    /// Picks the easiest way on, unless the proof numbers have reached `threshold`.
    pub fn select(&self, mut threshold: ProofNumbers, slack: f32) -> Selection {
        let direct = self.move_numbers();
        let stretch = 1.001 + slack;
        let (mut concession, mut best, mut second) = (None, direct.delta, f32::INFINITY);
        // Only the likely winner can afford to give anything up.
        let affordable = if direct.delta < direct.phi { &self.offers[..] } else { &[] };
        for (index, &Offer { delta, .. }) in affordable.iter().enumerate() {
            if delta < best {
                (concession, second, best) = (Some(index), best, delta);
            } else {
                second = second.min(delta);
            }
        }
        let numbers = ProofNumbers { phi: direct.phi, delta: best };
        if numbers.reaches(threshold) {
            return Selection::Return(numbers);
        }
        threshold.delta = threshold.delta.min(second * stretch);
        match concession {
            Some(index) => Selection::Concede { index, threshold: threshold.delta },
            None => self.most_proving_child(direct, threshold, stretch),
        }
    }

    /// Picks the move with the least phi, and sets its thresholds.
    ///
    /// Where every move will probably have to be refuted, one that other threads are in looks much
    /// harder, so that they spread out.
    fn most_proving_child(
        &self,
        total: ProofNumbers,
        threshold: ProofNumbers,
        stretch: f32,
    ) -> Selection {
        let crowding = if total.delta < total.phi { 30.0 } else { 0.0 };
        let (mut index, mut best, mut second) = (0, f32::INFINITY, f32::INFINITY);
        for (at, child) in self.children.iter().enumerate() {
            let crowded_phi = child.numbers.phi * (1.0 + crowding * f32::from(child.threads));
            if crowded_phi < best && child.numbers.phi < threshold.phi {
                (index, second, best) = (at, second.min(best), crowded_phi);
            } else {
                second = second.min(crowded_phi);
            }
        }
        // Each threshold lies above the present number, so that rounding cannot stall the search.
        let numbers = self.children[index].numbers;
        let phi = threshold.phi.min(second.max(numbers.phi) * stretch);
        let delta = (threshold.delta - total.delta + numbers.delta).max(numbers.delta * 1.001);
        Selection::Move { index, threshold: ProofNumbers { phi, delta } }
    }
}

/// The place of a record in the journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Source(pub u64);

impl Source {
    /// No record: the search keeps no journal, or a list has ended.
    pub const NONE: Source = Source(0);

    /// As the last word of a record, which is left off if it would be `NONE`.
    pub fn if_any(&self) -> &[u64] {
        &std::slice::from_ref(&self.0)[..usize::from(*self != Source::NONE)]
    }
}
