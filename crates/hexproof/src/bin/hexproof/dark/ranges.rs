//! `hexproof dark ranges`.

use anyhow::Result;
use hexproof_board::Color;
use hexproof_dark::{FirstProbeRange, first_probe_ranges};
use serde_json::{Map, json};

use super::bounds::{percentage, title};
use super::{Limits, OneGame, game_json, status, worded};
use crate::Status;
use crate::output::{print, print_json, seconds, seconds_json};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: OneGame,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (game, limits) = (arguments.game.game()?, &arguments.limits);
    let (clock, mut progress) = (limits.start_clock()?, Progress::of_lines(limits.json));
    let mut ranges = Vec::new();
    let result = first_probe_ranges(
        game,
        limits.options(),
        &|| clock.may_go_on().is_break(),
        &mut |found| {
            ranges.extend(found);
            let elapsed = clock.elapsed();
            progress.show_line(elapsed, || {
                format!("{} s, {} ranges found", elapsed.as_secs(), ranges.len())
            });
        },
    );
    progress.clear();
    let is_complete = result.map_err(worded)?;
    ranges.sort_by_key(|range| range.cell);
    let of = |player| ranges.iter().filter(move |range| range.player == player);
    if limits.json {
        let mut object = game_json(game);
        for player in Color::BOTH {
            let entry = |FirstProbeRange { cell, least, most, .. }: &FirstProbeRange| {
                (cell.to_string(), json!({ "least": least.to_string(), "most": most.to_string() }))
            };
            object[player.name()] = of(player).map(entry).collect::<Map<_, _>>().into();
        }
        (object["complete"], object["seconds"]) =
            (json!(is_complete), seconds_json(clock.elapsed()));
        print_json(&object)?;
        return Ok(status(is_complete));
    }
    let mut text = title(game);
    if is_complete && ranges.is_empty() {
        text += "\nA first stone wins wherever it goes, so there is nothing to choose.\n";
    }
    for player in Color::BOTH.into_iter().filter(|&player| of(player).next().is_some()) {
        text += &format!(
            "\nThe probability of {player}'s first probe, among all optimal strategies:\n"
        );
        for FirstProbeRange { cell, least, most, .. } in of(player) {
            text += &format!(
                "  {cell:<4}{:>7} to {:>7}   {least} to {most}\n",
                percentage(least),
                percentage(most)
            );
        }
    }
    let ending = if is_complete { "Found in" } else { "Stopped, with some cells missing, after" };
    print(&format!("{text}\n{ending} {} s.\n", seconds(clock.elapsed().as_secs_f64())))?;
    Ok(status(is_complete))
}
