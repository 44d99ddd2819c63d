//! What one thread of a search has to itself.

use std::sync::Arc;

use hexproof_network::Evaluator;
use hexproof_tactics::{Concession, Deductions, Fill, Holders, Lemma};

use super::record::Recorder;
use super::shared::Shared;
use crate::node::{Child, Decomposition, Source};
use crate::store::bucket::Item;
use crate::store::lemmas::Ticket;
use crate::store::outlines::Misfits;
use crate::store::table::Entry;

/// A node on a worker's path, and the move being searched there, if it is at a move.
pub(crate) struct Ply<const W: usize> {
    pub entry: Arc<Entry<W>>,
    pub cell: Option<usize>,
}

/// The lemmas that one player's last H-search was offered.
#[derive(Default)]
pub(crate) struct Offered<const W: usize> {
    pub lemmas: Vec<Lemma<W>>,
    pub tickets: Vec<Ticket>,
    /// The journal's list of those that it used, once that is written.
    pub list: Option<Source>,
}

/// A concession that a node may list, with the place of its connection.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<const W: usize> {
    pub concession: Concession<W>,
    pub vc: u32,
    pub score: f32,
}

/// One thread's part of a search.
pub(crate) struct Worker<'a, const W: usize> {
    pub shared: &'a Shared<W>,
    /// The positions that this worker has examined, and how many of them `shared` knows of.
    pub nodes: u64,
    pub reported_nodes: u64,
    pub path: Vec<Ply<W>>,
    /// While set, nodes at this depth and deeper return at once.
    pub unwind: Option<usize>,
    pub steps: u32,
    pub recorder: Option<Recorder<W>>,
    // Scratch space, kept to spare the allocator.
    pub deductions: Deductions<W>,
    pub evaluator: Evaluator,
    pub log: Vec<Fill<W>>,
    /// Those of the log's steps that filled a region.
    pub decompositions: Vec<Decomposition<W>>,
    pub offered: [Offered<W>; 2],
    pub cut: Vec<Lemma<W>>,
    pub candidates: Vec<Candidate<W>>,
    pub misfits: [Misfits<W>; 2],
    pub holders: Holders<W>,
    pub found: Vec<Item<W>>,
    pub ranked: Vec<Child>,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(shared: &'a Shared<W>) -> Self {
        Worker {
            shared,
            nodes: 0,
            reported_nodes: 0,
            path: Vec::new(),
            unwind: None,
            steps: 0,
            recorder: None,
            deductions: Deductions::default(),
            evaluator: Evaluator::default(),
            log: Vec::new(),
            decompositions: Vec::new(),
            offered: Default::default(),
            cut: Vec::new(),
            candidates: Vec::new(),
            misfits: Default::default(),
            holders: Holders::default(),
            found: Vec::new(),
            ranked: Vec::new(),
        }
    }
}
