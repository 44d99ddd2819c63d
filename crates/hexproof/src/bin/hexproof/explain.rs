//! `hexproof explain`.

mod figure;
mod html;
mod source;
mod text;
mod words;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use hexproof_explain::{Explanation, Group, Options, Part, Pattern, Source, present, search};
use hexproof_strategy::Certificate;
use serde_json::{Value, json};

use crate::Status;
use crate::clock::Clock;
use crate::destination::Force;
use crate::kind::Kind;
use crate::output::{cell_names, print, print_json, seconds, seconds_json};
use crate::progress::Progress;
use crate::search::SearchArguments;
use source::SourceArguments;

#[derive(clap::Args)]
#[command(mut_arg("seed", |flag| flag.help("Another seed may find fewer patterns [default: 0]")))]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArguments,
    /// Write the patterns to this file as one web page, instead of printing them
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Scales the work spent on finding few patterns; 0 presents the proof as it is
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_effort)]
    effort: f64,
    /// The most patterns to list. All are counted
    #[arg(long, value_name = "N", default_value = "500")]
    show: usize,
    #[command(flatten)]
    search: SearchArguments,
}

fn parse_effort(text: &str) -> Result<f64, &'static str> {
    let effort = text.parse().ok().filter(|effort| (0.0..=1e6).contains(effort));
    effort.ok_or("expected a number from 0 to 1000000, as in 0.2 or 10")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let prepare =
        |path| arguments.force.destination(path, Kind::EXPLANATION, &arguments.source.words);
    let page = arguments.html.as_deref().map(prepare).transpose()?;
    let start = Instant::now();
    let (position, certificate) = arguments.source.read(&arguments.search)?;
    let Some(certificate) = certificate else {
        match arguments.search.json {
            true => print_json(&json!({
                "size": position.size().to_string(),
                "to_move": position.to_move().name(),
                "winner": null,
                "patterns": null,
                "longest_line": null,
                "complete": false,
                "seconds": seconds_json(start.elapsed()),
            }))?,
            false => {
                print("Stopped before the position was solved: there is nothing to explain.\n")?
            }
        }
        return Ok(Status::Stopped);
    };
    let clock = arguments.search.start_clock()?.since(start);
    let (explanation, is_complete) = explain(&certificate, arguments, &clock);
    let shown = arguments.show.min(explanation.patterns.len());
    let ending = match &page {
        Some(page) if !is_complete && !page.takes_partial(|_| false) => Ok(Status::Stopped),
        Some(page) => page.write_text(&html::page(&explanation, shown)).map(|()| Status::Done),
        None => Ok(Status::Done),
    };
    let elapsed = clock.elapsed();
    if arguments.search.json {
        let mut object = to_json(&explanation, shown);
        object["complete"] = json!(is_complete);
        object["seconds"] = seconds_json(elapsed);
        print_json(&object)?;
    } else {
        let body = match &arguments.html {
            Some(path) if matches!(ending, Ok(Status::Done)) => {
                format!("{}Wrote {}.\n", text::overview(&explanation), path.display())
            }
            Some(_) => text::overview(&explanation),
            None => text::overview(&explanation) + &text::patterns(&explanation, shown),
        };
        let took = if is_complete { "Took" } else { "Stopped early, with the best found in" };
        print(&format!("{body}\n{took} {} s.\n", seconds(elapsed.as_secs_f64())))?;
    }
    ending
}

/// The smaller of the two explanations, and whether the search was left to finish.
fn explain(certificate: &Certificate, arguments: &Arguments, clock: &Clock) -> (Explanation, bool) {
    let (position, presented) = (certificate.position(), present(certificate));
    if arguments.effort == 0.0 {
        return (presented, true);
    }
    let (mut progress, mut is_complete) = (Progress::new(position, arguments.search.json), true);
    let options = Options { seed: arguments.search.seed.unwrap_or(0), effort: arguments.effort };
    let found = search(position, presented.winner, &options, |state| {
        let elapsed = clock.elapsed();
        progress.show_line(elapsed, || {
            let least = state.patterns.unwrap_or(usize::MAX).min(presented.patterns.len());
            let percent = 100.0 * state.share_spent;
            format!("{} s, {percent:.0}% of the work, {least} patterns so far", elapsed.as_secs())
        });
        is_complete &= clock.may_go_on().is_continue();
        if is_complete { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    progress.clear();
    let smaller = found.filter(|found| found.patterns.len() <= presented.patterns.len());
    (smaller.unwrap_or(presented), is_complete)
}

fn to_json(explanation: &Explanation, shown: usize) -> Value {
    let list: Vec<Value> = explanation.patterns[..shown].iter().map(pattern_json).collect();
    json!({
        "size": explanation.position.size().to_string(),
        "to_move": explanation.position.to_move().name(),
        "winner": explanation.winner.name(),
        "patterns": explanation.patterns.len(),
        "longest_line": explanation.longest_line,
        "source": if explanation.source == Source::Search { "search" } else { "proof" },
        "first_move": explanation.first_move.map(|cell| cell.to_string()),
        "parts": parts_json(&explanation.parts),
        "list": list,
    })
}

fn pattern_json(pattern: &Pattern) -> Value {
    let groups =
        |groups: &[Group]| groups.iter().map(|g| cell_names(&g.touching)).collect::<Value>();
    let branches = pattern.branches.iter().map(|branch| {
        json!({
            "threats": cell_names(&branch.threats),
            "reply": branch.reply.to_string(),
            "parts": parts_json(&branch.parts),
            "kill": branch.is_kill,
        })
    });
    json!({
        "name": pattern.name.map(|name| name.to_string()),
        "cells": cell_names(&pattern.cells),
        "ends": groups(&pattern.ends),
        "links": groups(&pattern.links),
        "branches": branches.collect::<Value>(),
    })
}

fn parts_json(parts: &[Part]) -> Value {
    parts
        .iter()
        .map(|p| json!({ "pattern": p.pattern + 1, "cells": cell_names(&p.cells) }))
        .collect()
}
