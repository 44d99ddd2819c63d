//! Answers from the Hex solver, for a template that is wider than any proof can state.

use hexproof_board::Color;
use hexproof_solver::{Options, Report, Session};

use crate::ProofFile;
use crate::graph::Nodes;
use crate::monitor::{Halt, Monitor, Oracle};
use crate::placement::Placement;

pub(crate) struct WideGame {
    placement: Placement,
    options: Options,
    /// Its outlines stand in for a proof: they tell at once which cells a win did not need.
    session: Session,
}

impl WideGame {
    pub fn new(placement: Placement, options: &Options) -> Self {
        WideGame { placement, options: options.halved(), session: Session::default() }
    }

    fn solve(&mut self, lost: Nodes, mover: Color, monitor: &mut Monitor) -> Result<Report, Halt> {
        let position = self.placement.position(lost, mover);
        let report =
            self.session.solve_wide(&position, &self.options, |r| monitor.report(r.nodes))?;
        monitor.winner(&report).map(|_| report)
    }

    fn holds(&mut self, lost: Nodes, monitor: &mut Monitor) -> Result<bool, Halt> {
        Ok(self.solve(lost, Color::White, monitor)?.winner == Some(Color::Black))
    }
}

impl Oracle for WideGame {
    fn has_proofs(&self) -> bool {
        false
    }

    fn decide(&mut self, monitor: &mut Monitor) -> Result<(bool, Option<ProofFile>), Halt> {
        Ok((self.holds(Nodes::EMPTY, monitor)?, None))
    }

    fn carrier(&mut self, lost: Nodes, monitor: &mut Monitor) -> Result<Option<Nodes>, Halt> {
        Ok(self.holds(lost, monitor)?.then(|| self.placement.nodes(self.placement.free) - lost))
    }

    fn is_spare(&mut self, cell: usize, monitor: &mut Monitor) -> Result<bool, Halt> {
        self.holds(Nodes::single(cell), monitor)
    }

    fn reply(&mut self, cell: usize, monitor: &mut Monitor) -> Result<Option<usize>, Halt> {
        let reply = self.solve(Nodes::single(cell), Color::Black, monitor)?.best_move;
        Ok(reply.and_then(|reply| self.placement.node(reply)))
    }
}
