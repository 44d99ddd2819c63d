//! Answers from the Hex solver, for a template that is the same game as a position.

use hexproof_board::{Color, Position};
use hexproof_proof::Step;
use hexproof_solver::{Goal, Options, Report, ScratchSpace, Session, Subject, prove, solve};
use hexproof_strategy::{Certificate, Game};

use crate::graph::Nodes;
use crate::monitor::{Halt, Monitor, Oracle};
use crate::placement::{Placement, refused};
use crate::{ExamineError, ProofFile};

pub(crate) struct HexGame<'a> {
    placement: Placement,
    options: &'a Options,
    scratch: &'a ScratchSpace,
    /// Black's win, once it is proved.
    certificate: Option<Certificate>,
    /// Parts of one region differ in a few cells, so most that is true of one is true of the next.
    parts: Session,
}

impl<'a> HexGame<'a> {
    pub fn new(placement: Placement, options: &'a Options, scratch: &'a ScratchSpace) -> Self {
        HexGame { placement, options, scratch, certificate: None, parts: Session::default() }
    }

    fn solve(&self, position: &Position, monitor: &mut Monitor) -> Result<(Color, Report), Halt> {
        let report = solve(position, Goal::Winner, self.options, |r| monitor.report(r.nodes))?;
        Ok((monitor.winner(&report)?, report))
    }

    /// The cells of a checked proof, for a position that Black is known to win.
    fn proven_carrier(
        &self,
        position: &Position,
        options: &Options,
        monitor: &mut Monitor,
    ) -> Result<Nodes, Halt> {
        let (watch, mut bytes) = (|report: &Report| monitor.report(report.nodes), Vec::new());
        let (report, mut proofs) = prove(position, Goal::Winner, options, self.scratch, watch)?;
        if monitor.winner(&report)? == Color::White {
            return Err(ExamineError::Unsound("two searches of a region differ".into()).into());
        }
        proofs.write(Subject::Position, &mut bytes)?;
        drop(proofs);
        let win = Certificate::read(&bytes[..]).map_err(refused)?;
        Ok(self.placement.nodes(win.proof().claim(win.root()).cells & self.placement.free))
    }
}

impl Oracle for HexGame<'_> {
    fn decide(&mut self, monitor: &mut Monitor) -> Result<(bool, Option<ProofFile>), Halt> {
        let placement = &self.placement;
        let position = placement.position(Nodes::EMPTY, Color::White);
        let (report, mut proofs) =
            prove(&position, Goal::Winner, self.options, self.scratch, |r| {
                monitor.report(r.nodes)
            })?;
        let (winner, mut bytes) = (monitor.winner(&report)?, Vec::new());
        proofs.write(Subject::Position, &mut bytes)?;
        drop(proofs);
        if winner == Color::White {
            return Ok((false, Some(placement.checked(bytes, winner, None)?)));
        }
        let certificate = self.certificate.insert(Certificate::read(&bytes[..]).map_err(refused)?);
        // The chains lead from the ends to the edges, which the win joins.
        let (mut proof, parts) = (certificate.proof().clone(), [certificate.root()][..].into());
        let root = proof.add(Step::Join { ends: placement.ends, stones: placement.black, parts });
        Ok((true, Some(placement.connection(&proof, root)?)))
    }

    fn carrier(&mut self, lost: Nodes, monitor: &mut Monitor) -> Result<Option<Nodes>, Halt> {
        let position = self.placement.position(lost, Color::White);
        // The session keeps its tables while a proof is made.
        let options = &self.options.halved();
        let report = self.parts.solve(&position, options, |r| monitor.report(r.nodes))?;
        if monitor.winner(&report)? == Color::White {
            return Ok(None);
        }
        // A win that is found is not put off.
        let carrier = |monitor: &mut Monitor| self.proven_carrier(&position, options, monitor);
        Ok(Some(monitor.within(u64::MAX, carrier)?.ok_or(Halt::Stopped)? - lost))
    }

    fn is_spare(&mut self, cell: usize, monitor: &mut Monitor) -> Result<bool, Halt> {
        let carrier = self.certificate.as_ref().map(|win| win.proof().claim(win.root()).cells);
        if carrier.is_some_and(|carrier| !carrier.has(self.placement.cell(cell))) {
            return Ok(true);
        }
        let position = self.placement.position(Nodes::single(cell), Color::White);
        Ok(self.solve(&position, monitor)?.0 == Color::Black)
    }

    fn reply(&mut self, cell: usize, monitor: &mut Monitor) -> Result<Option<usize>, Halt> {
        let placement = &self.placement;
        let reply = match &self.certificate {
            Some(certificate) => {
                let mut game = Game::new(certificate);
                let intrusion = placement.grid.size().cell(placement.cell(cell));
                game.oppose(intrusion).ok().and_then(|()| game.reply())
            }
            None => {
                self.solve(&placement.position(Nodes::single(cell), Color::Black), monitor)?
                    .1
                    .best_move
            }
        };
        Ok(reply.and_then(|reply| placement.node(reply)))
    }
}
