//! The solver's commands, and its live picture.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, ensure};
use hexproof_board::{Color, Position};
use hexproof_operations::{Extras, proven_line, solve_with};
use hexproof_player::{MoveValue, SwapPhase};
use hexproof_solver::{Goal, Report};

use crate::engine::{Engine, Reply, spaced};
use crate::request::Request;

const PICTURE_INTERVAL: Duration = Duration::from_millis(300);
const LINE_LENGTH: usize = 9;

impl Engine<'_> {
    fn solve(&mut self, request: &Request, goal: Goal) -> Result<Report> {
        let position = self.position_for(request)?;
        let budget = self.solver_budget(self.settings.solve_time);
        let (mut is_due, shows_progress) =
            (budget.every(PICTURE_INTERVAL), self.settings.shows_progress);
        let mut draw = |report: &Report| {
            self.output
                .write_all(picture(&position, report).as_bytes())
                .and_then(|()| self.output.flush())
        };
        // If nobody is listening any more, there is no one to solve it for.
        let watch = &mut |report: &Report| match shows_progress && is_due() && draw(report).is_err()
        {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let extras = Extras { watch: Some(watch), ..Extras::default() };
        let report = solve_with(&position, goal, extras, &budget)?.report;
        if shows_progress {
            draw(&report)?;
        }
        self.solved = Some((position, report.clone()));
        Ok(report)
    }

    /// The last search, if it was of this position.
    fn last_report(&self, request: &Request) -> Result<Option<&(Position, Report)>> {
        let wanted = self.position_for(request)?;
        Ok(self.solved.as_ref().filter(|(position, _)| *position == wanted))
    }
}

/// Each proven move, with `W` or `L` for the mover.
fn labels(report: &Report) -> String {
    let wins = report.winning_moves.iter().map(|cell| format!("{cell} W"));
    spaced(wins.chain(report.losing_moves.iter().map(|cell| format!("{cell} L"))))
}

fn picture(position: &Position, report: &Report) -> String {
    let movers = [position.to_move(), !position.to_move()].into_iter().cycle();
    let line = spaced(
        movers.zip(&report.line).map(|(color, cell)| format!("{} {cell}", ["B", "W"][color])),
    );
    let verdict =
        report.winner.map_or("Not solved".to_owned(), |winner| format!("Proven: {winner} wins"));
    format!(
        "gogui-gfx:\ndfpn\nVAR {line}\nLABEL {}\nTEXT {verdict}, {} nodes\n\n",
        labels(report),
        report.nodes
    )
}

pub(crate) fn solve_state(engine: &mut Engine, request: &Request) -> Reply {
    Ok(engine.solve(request, Goal::Winner)?.winner.map_or("empty", Color::name).to_owned())
}

pub(crate) fn find_winning(engine: &mut Engine, request: &Request) -> Reply {
    let report = engine.solve(request, Goal::EveryMove)?;
    let moves = spaced(&report.winning_moves);
    // A part of the list must not pass for the whole.
    ensure!(
        report.is_complete,
        "stopped before every move was settled; proven to win so far: [{moves}]"
    );
    Ok(moves)
}

pub(crate) fn get_bounds(engine: &mut Engine, request: &Request) -> Reply {
    Ok(engine.last_report(request)?.map_or(String::new(), |(_, report)| labels(report)))
}

pub(crate) fn get_pv(engine: &mut Engine, request: &Request) -> Reply {
    let Some((position, report)) =
        engine.last_report(request)?.filter(|(_, report)| report.winner.is_some())
    else {
        return Ok(String::new());
    };
    let mut position = position.clone();
    report.best_move.into_iter().try_for_each(|cell| position.play(cell))?;
    let budget = engine.solver_budget(Some(engine.settings.move_time()));
    let rest = proven_line(&position, LINE_LENGTH, &budget)?;
    Ok(spaced(report.best_move.into_iter().chain(rest)))
}

pub(crate) fn forget(engine: &mut Engine, _: &Request) -> Reply {
    engine.solved = None;
    Ok(String::new())
}

/// `W` and `L` are proven, and `~62` is an estimate in per cent.
pub(crate) fn analyze(engine: &mut Engine, request: &Request) -> Reply {
    let budget =
        engine.player_budget(engine.settings.move_time(), engine.settings.move_time.is_some());
    let position = engine.position_for(request)?;
    let phase = engine.swap_phase(&position);
    let analysis = hexproof_operations::analyze(&position, phase, &budget, &mut |_| ())?;
    let label = |&MoveValue { cell, win_rate, is_proven, visits, .. }: &MoveValue| match is_proven {
        true => Some(format!("{cell} {}", if win_rate > 0.5 { 'W' } else { 'L' })),
        // The book's first stones have no visits.
        false => (visits > 0 || phase == SwapPhase::FirstMove)
            .then(|| format!("{cell} ~{:.0}", 100.0 * win_rate)),
    };
    Ok(spaced(analysis.moves.iter().filter_map(label)))
}
