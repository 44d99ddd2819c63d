//! The questions to ask about a template, whichever method answers them.

use std::ops::ControlFlow;

use hexproof_solver::{Options, ScratchSpace};

use crate::direct::Direct;
use crate::graph::Graph;
use crate::hex_game::HexGame;
use crate::monitor::{Halt, Monitor, Oracle, Progress};
use crate::wide_game::WideGame;
use crate::{Answer, ExamineError, Findings, Method, Template, tethers};

/// What to find out, and how. No choice here changes a verdict.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Stop at the verdict and its proof, and leave the intrusions.
    pub is_verdict_only: bool,
    /// Use [`Method::Direct`] even where the Hex solver would serve.
    pub is_direct: bool,
    /// The solver's options. The direct search heeds only the memory.
    pub options: Options,
}

/// Decides whether a template holds, and then what each intrusion comes to.
///
/// `observer` is called many times a second. If it breaks, what is known by then is returned.
/// Notes for the proof overflow into `scratch`.
pub fn examine(
    template: &Template,
    settings: &Settings,
    scratch: &ScratchSpace,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Findings, ExamineError> {
    let (graph, options) = (Graph::of(template), &settings.options);
    let (method, mut oracle) = oracle_for(template, &graph, settings.is_direct, options, scratch);
    let mut monitor = Monitor::new(&mut observer);
    let (mut proof, mut intrusions) = (None, Vec::new());
    let mut ask = || {
        let holds;
        (holds, proof) = oracle.decide(&mut monitor)?;
        monitor.progress.holds = Some(holds);
        for cell in graph.free.only_if(!settings.is_verdict_only).iter() {
            monitor.check_in()?;
            let answer = answer(&mut *oracle, &graph, holds, cell, &mut monitor)?;
            intrusions.push((graph.cells[cell], answer));
            monitor.progress.cells += 1;
        }
        Ok(())
    };
    let was_stopped = match ask() {
        Ok(()) => false,
        Err(Halt::Stopped) => true,
        Err(Halt::Failed(error)) => return Err(error),
    };
    let Progress { holds, cells, nodes } = monitor.progress;
    let has_every_intrusion = holds.is_some() && cells == graph.free.count() as usize;
    Ok(Findings { holds, proof, intrusions, has_every_intrusion, was_stopped, method, nodes })
}

pub(crate) fn oracle_for<'a>(
    template: &Template,
    graph: &'a Graph,
    is_direct: bool,
    options: &'a Options,
    scratch: &'a ScratchSpace,
) -> (Method, Box<dyn Oracle + 'a>) {
    match tethers::tie(template, graph).filter(|_| !is_direct) {
        Some(placement) if placement.has_proofs() => {
            (Method::HexGame, Box::new(HexGame::new(placement, options, scratch)))
        }
        Some(placement) => (Method::HexGame, Box::new(WideGame::new(placement, options))),
        None => (Method::Direct, Box::new(Direct::new(template, graph, options.memory))),
    }
}

fn answer(
    oracle: &mut dyn Oracle,
    graph: &Graph,
    holds: bool,
    cell: usize,
    monitor: &mut Monitor,
) -> Result<Answer, Halt> {
    if holds && oracle.is_spare(cell, monitor)? {
        return Ok(Answer::Spare);
    }
    match oracle.reply(cell, monitor)? {
        Some(reply) => Ok(Answer::Reply(graph.cells[reply])),
        None if holds => {
            Err(ExamineError::Unsound(format!("no reply to {}", graph.cells[cell])).into())
        }
        None => Ok(Answer::Breaks),
    }
}
