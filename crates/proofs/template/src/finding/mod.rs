//! Finding minimal templates: one inside a region, or all of them.
//!
//! More room never hurts. So a template that is not yet known lies in a region that lacks a cell of
//! each known one. The search goes through the least ways to take such cells away, as in Murakami
//! and Uno's MMCS. Where the rest still holds, it shrinks that to a new template and starts again.
//! Once every way fails, the list is whole. Hard ways are put off, so that a checkpoint gains the
//! easy verdicts early, and their outlines serve the others.

mod frame;

use std::cell::RefCell;
use std::ops::ControlFlow;

use hexproof_solver::{Options, ScratchSpace};

pub use self::frame::{Frame, FrameError, Region};
use crate::examine::oracle_for;
use crate::graph::{Graph, Nodes, State};
use crate::monitor::{Halt, Monitor, Oracle, Progress};
use crate::{ExamineError, Template, direct};

/// The nodes that a way gets in each pass. They soon have no limit, since a checkpoint keeps
/// nothing of a way that is put off.
const PATIENCE: [u64; 5] = [100, 1_000, 5_000, 20_000, u64::MAX];

/// What searches in a [`Frame`] have settled. Another search can go on from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdicts {
    /// The regions that hold and need each cell.
    pub minimal: Vec<Region>,
    /// A region that holds, and is being shrunk.
    pub shrinking: Option<Region>,
    /// The regions that fail.
    pub failing: Vec<Region>,
}

/// How many templates to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// The first.
    One,
    /// All of them, each in one of its mirror images.
    All,
}

/// The end of a search for templates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Each holds and is minimal. The smallest come first.
    pub templates: Vec<Template>,
    /// If the search was stopped: a region that holds, and may not be minimal.
    pub unfinished: Option<Template>,
    /// Whether the format could state the proof of each, so that it was checked.
    pub is_checked: bool,
    /// Whether the observer ended the search early.
    pub was_stopped: bool,
    /// How many positions were examined.
    pub nodes: u64,
}

/// Finds minimal templates, and adds to `verdicts` as it goes. Each template's proof is checked as
/// it is found, where the format can state one. `observer` is called many times a second.
pub fn find(
    frame: &Frame,
    wanted: Wanted,
    verdicts: &mut Verdicts,
    (options, scratch): (&Options, &ScratchSpace),
    mut observer: impl FnMut(u64, &Verdicts) -> ControlFlow<()>,
) -> Result<Found, ExamineError> {
    let shared = RefCell::new(std::mem::take(verdicts));
    let observer = &mut |so_far: Progress| observer(so_far.nodes, &shared.borrow());
    let mut monitor = Monitor::new(observer);
    let is_in_frame = |region: &Region| frame.rooms.iter().any(|&room| region.is_within(room));
    let is_done = || wanted == Wanted::One && shared.borrow().minimal.iter().any(is_in_frame);
    let mut is_checked = true;
    let result = frame.rooms.iter().try_for_each(|&region| {
        let template = frame.draw(region, true);
        let graph = Graph::of(&template);
        let oracle = oracle_for(&template, &graph, false, options, scratch).1;
        is_checked &= oracle.has_proofs();
        let mut room = Room {
            frame,
            region,
            graph: &graph,
            oracle,
            means: (options, scratch),
            verdicts: &shared,
            patience: 0,
            has_put_off: false,
        };
        let resumed = shared.borrow().shrinking.filter(|rest| rest.is_within(region));
        resumed.map(|rest| room.shrink(room.nodes(rest), false, &mut monitor)).transpose()?;
        while !is_done() && room.pass(&mut monitor)? {}
        Ok(())
    });
    let nodes = monitor.progress.nodes;
    *verdicts = shared.take();
    let was_stopped = match result {
        Ok(()) => false,
        Err(Halt::Stopped) => true,
        Err(Halt::Failed(error)) => return Err(error),
    };
    let mut regions: Vec<Region> = Vec::new();
    for &region in verdicts.minimal.iter().filter(|region| is_in_frame(region)) {
        let is_a_twin = frame.mirrored(region).is_some_and(|twin| regions.contains(&twin));
        regions.extend((!is_a_twin).then_some(region));
    }
    regions.sort_by_key(|region| region.count());
    regions.truncate(if wanted == Wanted::One { 1 } else { usize::MAX });
    let templates: Vec<_> = regions.into_iter().map(|region| frame.template(region)).collect();
    let unfinished = verdicts.shrinking.filter(is_in_frame).map(|region| frame.template(region));
    let has_proof = |own| oracle_for(own, &Graph::of(own), false, options, scratch).1.has_proofs();
    is_checked |= unfinished.is_none() && !templates.is_empty() && templates.iter().all(has_proof);
    Ok(Found { templates, unfinished, is_checked, was_stopped, nodes })
}

/// The search in one region.
struct Room<'a> {
    frame: &'a Frame,
    region: Region,
    graph: &'a Graph,
    oracle: Box<dyn Oracle + 'a>,
    means: (&'a Options, &'a ScratchSpace),
    verdicts: &'a RefCell<Verdicts>,
    /// A place in [`PATIENCE`].
    patience: usize,
    /// Whether any was in this pass.
    has_put_off: bool,
}

impl Room<'_> {
    fn nodes(&self, region: Region) -> Nodes {
        let is_in = |&node: &usize| region.has(Frame::place_of(self.graph.cells[node]));
        self.graph.free.iter().filter(is_in).collect()
    }

    fn places(&self, nodes: Nodes) -> Region {
        nodes.iter().map(|node| Frame::place_of(self.graph.cells[node])).collect()
    }

    /// Looks for a template that is not yet known, and says whether another pass is needed.
    fn pass(&mut self, monitor: &mut Monitor) -> Result<bool, Halt> {
        let minimal = self.verdicts.borrow().minimal.clone();
        let inside = minimal.into_iter().filter(|region| region.is_within(self.region));
        let known: Vec<Nodes> = inside.map(|region| self.nodes(region)).collect();
        self.has_put_off = false;
        if self.take_away(&known, Nodes::EMPTY, self.graph.free, monitor)? {
            return Ok(true);
        }
        self.patience = (self.patience + 1).min(PATIENCE.len() - 1);
        Ok(self.has_put_off)
    }

    /// Adds cells of `allowed` to `lost`, until no known template is left.
    fn take_away(
        &mut self,
        known: &[Nodes],
        lost: Nodes,
        mut allowed: Nodes,
        monitor: &mut Monitor,
    ) -> Result<bool, Halt> {
        let is_needed = |cell| known.iter().any(|&template| template & lost == Nodes::single(cell));
        if !lost.iter().all(is_needed) {
            return Ok(false);
        }
        monitor.check_in()?;
        let whole = known.iter().filter(|template| !template.meets(lost));
        let Some(choices) = whole.map(|&template| template & allowed).min_by_key(|set| set.count())
        else {
            let rest = self.graph.free - lost;
            let answer =
                monitor.within(PATIENCE[self.patience], |monitor| self.carrier(rest, monitor))?;
            self.has_put_off |= answer.is_none();
            let Some(carrier) = answer.flatten() else { return Ok(false) };
            return self.shrink(carrier, self.oracle.has_proofs(), monitor).map(|()| true);
        };
        for cell in choices.iter().map(Nodes::single) {
            allowed -= cell;
            if self.take_away(known, lost | cell, allowed, monitor)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The part of some cells that Black needs, or none if they are not enough.
    fn carrier(&mut self, cells: Nodes, monitor: &mut Monitor) -> Result<Option<Nodes>, Halt> {
        let state = State { stones: self.graph.stones, free: cells };
        let useful = self.places(cells - direct::useless(self.graph, state));
        if self.verdicts.borrow().failing.iter().any(|&region| useful.is_within(region)) {
            return Ok(None);
        }
        let carrier = self.oracle.carrier(self.graph.free - cells, monitor)?;
        if carrier.is_none() {
            let region = self.places(cells);
            self.verdicts.borrow_mut().failing.extend(self.with_twin(region));
        }
        Ok(carrier)
    }

    fn with_twin(&self, region: Region) -> impl Iterator<Item = Region> + use<> {
        [region].into_iter().chain(self.frame.mirrored(region).filter(|&twin| twin != region))
    }

    /// Takes cells from a region that holds until it is minimal. Those with the fewest neighbours
    /// are the likeliest to be spare, and go first.
    fn shrink(
        &mut self,
        mut cells: Nodes,
        mut is_proven: bool,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        let (graph, mut needed) = (self.graph, Nodes::EMPTY);
        loop {
            self.verdicts.borrow_mut().shrinking = Some(self.places(cells));
            let degree = |&cell: &usize| {
                let ring = graph.neighbours[cell];
                (ring & cells).count() + 3 * (ring & graph.stones).count()
            };
            let Some(cell) = (cells - needed).iter().min_by_key(degree) else { break };
            match self.carrier(cells - Nodes::single(cell), monitor)? {
                Some(carrier) => (cells, is_proven) = (carrier, self.oracle.has_proofs()),
                None => needed |= Nodes::single(cell),
            }
        }
        if !is_proven {
            self.check(&self.frame.template(self.places(cells)), monitor)?;
        }
        let mut verdicts = self.verdicts.borrow_mut();
        verdicts.shrinking = None;
        verdicts.minimal.extend(self.with_twin(self.places(cells)));
        Ok(())
    }

    /// For a template that came from a checkpoint, or from a room that has no proofs.
    fn check(&self, template: &Template, monitor: &mut Monitor) -> Result<(), Halt> {
        let graph = Graph::of(template);
        let (options, scratch) = (self.means.0.halved(), self.means.1);
        let mut oracle = oracle_for(template, &graph, false, &options, scratch).1;
        match !oracle.has_proofs() || oracle.decide(monitor)?.0 {
            true => Ok(()),
            false => Err(ExamineError::Unsound("two searches of a region differ".into()).into()),
        }
    }
}
