//! `hexproof dark solve`.

use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::bounds::{Bounds, title};
use super::writing::OutArguments;
use super::{Limits, OneGame, game_json, start_last_check, status, worded};
use crate::Status;
use crate::checkpoint::CheckpointArguments;
use crate::clock::Clock;
use crate::output::{grouped, print, print_json, seconds, seconds_json};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: OneGame,
    #[command(flatten)]
    out: OutArguments,
    #[command(flatten)]
    checkpoint: CheckpointArguments,
    #[command(flatten)]
    limits: Limits,
}

pub fn progress_line(
    hexproof_dark::Progress { rounds, lower, upper, .. }: hexproof_dark::Progress,
) -> String {
    format!("round {rounds}, ~{lower:.7} to ~{upper:.7}, gap {:.0e}", upper - lower)
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { out, limits, .. } = arguments;
    let game = arguments.game.game()?;
    let files = out.prepare(None, &arguments.checkpoint)?;
    let saver = arguments.checkpoint.open_dark(&[game])?;

    let (start, clock, mut progress) =
        (Instant::now(), limits.start_clock()?, Progress::of_lines(limits.json));
    let mut solver = saver.solver(game, limits.options());
    let resumed_at = solver.progress().rounds;
    let result = solver.run(&|| clock.may_go_on().is_break(), &mut |solver| {
        saver.note(solver);
        let elapsed = clock.elapsed();
        progress.show_line(elapsed, || {
            let (line, [black, white]) =
                (progress_line(solver.progress()), solver.progress().sequences);
            format!("{} s, {line}, sequences {black}/{white}", elapsed.as_secs())
        });
    });
    saver.save(&solver);
    let was_stopped = clock.may_go_on().is_break();
    let solution = result.and_then(|()| solver.solution_until(&|| clock.may_go_on().is_break()));
    drop(clock);
    let (solution, clock) = match solution {
        Ok(solution) if !solution.is_checked() => {
            let clock = start_last_check(&mut progress)?;
            (solver.solution_until(&|| clock.may_go_on().is_break()), clock)
        }
        solution => (solution, Clock::start(None)?),
    };
    progress.clear();
    let solution = solution.map_err(worded)?;

    let (mut written, mut failure) = (Vec::new(), None);
    for file in &files {
        match file.write(solution.strategy(file.player), &solution, &clock) {
            Ok(is_written) => written.extend(is_written.then_some(file)),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    drop(clock);
    let (bounds, rounds, elapsed) =
        (Bounds::of(&solution), solver.progress().rounds, start.elapsed());
    if limits.json {
        let mut object = game_json(game);
        bounds.add_json(&mut object);
        object["files"] =
            written.iter().map(|file| file.destination.path.display().to_string()).collect();
        object["complete"] = json!(solution.is_exact());
        (object["rounds"], object["resumed_at"]) = (json!(rounds), json!(resumed_at));
        object["seconds"] = seconds_json(elapsed);
        print_json(&object)?;
    } else {
        let mut text = format!("{}\n{}\n", title(game), bounds.in_words());
        for file in written {
            let (player, path) = (file.player, file.destination.path.display());
            text += &format!(
                "{player}'s strategy, of {} nodes, is in {path}.\n",
                grouped(solution.strategy(player).nodes() as u64)
            );
        }
        let ending = match (solution.is_exact(), was_stopped) {
            (true, _) => "Solved in",
            _ if !solution.is_checked() => "Stopped, with a strategy left unchecked, after",
            (false, true) => "Stopped after",
            (false, false) => "Floating point could guide the search no further after",
        };
        let resumed = if resumed_at > 0 {
            format!(", {resumed_at} of them from the checkpoint,")
        } else {
            String::new()
        };
        print(&format!(
            "{text}{ending} {rounds} rounds{resumed} and {} s.\n",
            seconds(elapsed.as_secs_f64())
        ))?;
    }
    failure.map_or(Ok(saver.ending(status(solution.is_exact()))), Err)
}
