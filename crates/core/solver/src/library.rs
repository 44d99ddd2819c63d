//! Proofs from earlier searches, as one search sees them.

use std::fmt::Debug;
use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use hexproof_board::{Bits, Color, Position, WIDEST};
use hexproof_proof::ScratchSpace;
use hexproof_tactics::Outline;

use crate::journal::notes::Note;
use crate::node::Verdict;
use crate::search::shared::Shared;
use crate::search::worker::Worker;
use crate::{Importer, Proofs};

/// A search takes in so many claims at once, and two more for each node. So a large library cannot
/// hold up a short search.
const FIRST_CLAIMS: u64 = 400;

/// A claim of a proof that has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Known {
    /// Whose it is.
    pub winner: Color,
    /// What it needs.
    pub outline: Outline<WIDEST>,
    /// About how many nodes it would take to find.
    pub size: u32,
    /// Helps the [`Importer`] to find its proof, even in a later run.
    pub number: u32,
}

/// A claim was taken from the library in this folder, and no valid proof of it is there now.
#[derive(Debug, thiserror::Error)]
#[error(
    "it rests on a proof that is no longer in {0}; put that back, or solve it again without the checkpoint"
)]
pub struct LostProof(pub String);

impl LostProof {
    /// Why a checkpoint is set aside.
    pub const REFUSAL: &str = "it rests on a proof that the library has lost";

    /// Whether this is why a proof could not be written.
    pub fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<LostProof>())
    }
}

/// Some claims, the most useful first.
pub type Claims = Box<dyn Iterator<Item = Known> + Send>;

/// A keeper of proofs.
pub trait Library: Debug + Send + Sync {
    /// What may help to solve a position. If `poll` breaks, it gives what it has.
    fn claims(&self, position: &Position, poll: &mut dyn FnMut() -> ControlFlow<()>) -> Claims;

    /// Supplies the proofs of such claims.
    fn importer(&self) -> Importer;

    /// For the journal of a search that would otherwise keep none.
    fn space(&self) -> ScratchSpace;

    /// Is offered the proof of a position, and the nodes that it took beyond looking verdicts up.
    fn add(&self, position: &Position, nodes: u64, proofs: &mut Proofs);
}

/// The claims that a search has yet to take in.
pub(crate) struct Intake {
    claims: Option<Claims>,
    taken: u64,
}

impl Intake {
    pub fn new(claims: Option<Claims>) -> Intake {
        Intake { claims, taken: 0 }
    }

    /// Stores those that are due.
    pub fn catch_up<const W: usize>(&mut self, shared: &Shared<W>) {
        let due = FIRST_CLAIMS + 2 * shared.nodes.load(Relaxed);
        let Some(claims) = self.claims.as_mut().filter(|_| due >= self.taken + FIRST_CLAIMS) else {
            return;
        };
        let mut worker = Worker::new(shared);
        while self.taken < due {
            let Some(Known { winner, outline, size, number }) = claims.next() else {
                self.claims = None;
                return;
            };
            let outline = outline.map(Bits::resized);
            let source = shared.note(Note::Fact { number, outline });
            shared.stores[winner].add(outline, (), size, source);
            worker.learn(Verdict { winner, outline, size, source });
            self.taken += 1;
        }
    }
}
