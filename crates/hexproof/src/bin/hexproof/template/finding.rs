//! `hexproof template find` and `hexproof template --minimise`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hexproof_operations::json::studies::shape_json;
use hexproof_operations::json::{merged, search_json};
use hexproof_operations::studies::{examine, find_templates};
use hexproof_operations::{Budget, Search};
use hexproof_template::{Found, Frame, Mark, Settings, Template, Wanted};
use serde_json::json;

use super::saved::Saved;
use super::{diagram, present, read};
use crate::checkpoint::CheckpointArguments;
use crate::destination::Destination;
use crate::output::{cell_list, counted};
use crate::search::{SearchArguments, ending, footer};
use crate::status::Status;

const FIRST: &str = "The search ended at the first, so there may be others.";
const SLIT: &str =
    "Only templates that leave the stone a straight way out, away from the edge, were tried.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A diagram or a name, which gives the stones, and without --width the region
    #[arg(value_name = "FILE", required_unless_present = "row")]
    source: Option<PathBuf>,
    /// Take one stone on this row, counted from the edge
    #[arg(long, value_name = "N", conflicts_with = "source", requires = "width")]
    row: Option<NonZeroUsize>,
    /// Look in each trapezoid that has so many cells along the edge
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// How many rows it has above the stone of --row, or above the diagram
    #[arg(long, value_name = "N", default_value = "1", requires = "width")]
    above: usize,
    /// Stop at the first template
    #[arg(long)]
    first: bool,
    #[command(flatten)]
    checkpoint: CheckpointArguments,
    #[command(flatten)]
    search: SearchArguments,
}

fn search(
    frame: &Frame,
    wanted: Wanted,
    checkpoint: &CheckpointArguments,
    budget: &Budget,
) -> Result<(Found, Search)> {
    let (mut saved, mut verdicts) = Saved::open(checkpoint, frame)?;
    let mut is_due = budget.every(checkpoint.every);
    // A save that fails is tried again, and only the last one's failure is final.
    let save = &mut |verdicts: &_| {
        if let Some(Err(error)) = is_due().then(|| saved.save(verdicts)) {
            budget.warn(&format!("{error:#}"));
        }
    };
    let (found, mut search) = find_templates(frame, wanted, &mut verdicts, budget, save)?;
    search.is_saved = checkpoint.path.is_some();
    if let Err(error) = saved.save(&verdicts) {
        let cause = format!("{error:#}");
        search.failure = Some(std::io::Error::other(cause).into());
    }
    Ok((found, search))
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let template = arguments.source.as_deref().map(|source| read(source, None)).transpose()?;
    let frame = match (&template, arguments.row, arguments.width) {
        (Some(template), _, None) => Frame::of(template),
        (Some(template), _, Some(width)) => Frame::with_width(template, width, arguments.above)?,
        (None, row, width) => {
            let (row, width) = row.zip(width).context("give a diagram, or --row and --width")?;
            Frame::of_row(row.get(), width, arguments.above)?
        }
    };
    let wanted = if arguments.first { Wanted::One } else { Wanted::All };
    let (found, search) =
        search(&frame, wanted, &arguments.checkpoint, &arguments.search.start()?)?;
    let entry = |template: &Template| {
        let name = hexproof_template::Entry::of(template).map(|entry| entry.name);
        merged(shape_json(template), json!({ "name": name, "diagram": diagram(template) }))
    };
    let object = || {
        let templates: Vec<_> = found.templates.iter().map(entry).collect();
        let is_whole = !found.was_stopped && !frame.is_slit() && !arguments.first;
        merged(
            json!({ "templates": templates, "exhaustive": is_whole, "checked": found.is_checked }),
            search_json(&search),
        )
    };
    // With its other lines as comments, the text is a file of diagrams.
    let text = || {
        let listed = found.templates.iter().map(|template| {
            let cells = counted(template.cells(Mark::Empty).len(), "empty cell");
            let name = hexproof_template::Entry::of(template).map(|it| format!(": {}", it.name));
            format!("# {cells}{}\n{}\n", name.unwrap_or_default(), diagram(template))
        });
        let count = counted(found.templates.len(), "minimal template");
        let so_far = if found.was_stopped { " so far" } else { "" };
        let is_first = arguments.first && !found.templates.is_empty();
        let caveats =
            [(is_first, FIRST), (frame.is_slit(), SLIT), (!found.is_checked, present::UNCHECKED)];
        let caveat: String =
            caveats.iter().filter(|it| it.0).map(|it| format!("{}\n", it.1)).collect();
        let summary =
            format!("{count}{so_far}, not counting mirror images.\n{caveat}{}", footer(&search));
        listed.chain(summary.lines().map(|line| format!("# {line}\n"))).collect()
    };
    arguments.search.present(object, text)?;
    ending(search)
}

pub fn minimise(
    template: &Template,
    proof: Option<(&Path, Destination)>,
    checkpoint: &CheckpointArguments,
    arguments: &SearchArguments,
) -> Result<Status> {
    let (frame, budget) = (Frame::of(template), arguments.start()?);
    let (found, search) = search(&frame, Wanted::One, checkpoint, &budget)?;
    let best = found.templates.first().or(found.unfinished.as_ref());
    let fails = !found.was_stopped && !frame.is_slit();
    let holds = if best.is_some() { Some(true) } else { fails.then_some(false) };
    let (shown, is_minimal) = (best.unwrap_or(template), !found.templates.is_empty());
    let (kept, mut removed) = (shown.cells(Mark::Empty), template.cells(Mark::Empty));
    removed.retain(|cell| !kept.contains(cell));
    let mut object = merged(
        shape_json(shown),
        json!({
            "holds": holds,
            "minimal": if is_minimal { Some(true) } else { holds.filter(|holds| !holds) },
            "checked": best.is_some() && found.is_checked,
            "removed": removed,
            "diagram": diagram(shown),
        }),
    );
    let mut text = format!("{}\n{}\n", diagram(shown), present::verdict(shown, holds));
    if best.is_some() && !found.is_checked {
        text += &format!("{}\n", present::UNCHECKED);
    }
    if !removed.is_empty() {
        text += &format!("Removed: {}\n", cell_list(&removed));
    }
    text += &match holds {
        Some(true) if is_minimal => {
            format!("It is minimal: every empty cell is needed ({} in all).\n", kept.len())
        }
        Some(true) => format!("It has {} empty cells, and may not be minimal yet.\n", kept.len()),
        None if !found.was_stopped => format!("{SLIT}\n"),
        _ => String::new(),
    };
    let mut failure = Ok(());
    if let Some((path, destination)) = proof {
        let settings = Settings { is_verdict_only: true, ..Settings::default() };
        let prove = |template| examine(template, settings, &budget.with_time(None), &mut |_| ());
        let file = found.templates.first().map(prove).transpose()?.and_then(|(it, _)| it.proof);
        let write = |bytes: &[u8]| destination.write(|file| file.write_all(bytes));
        failure = file.as_ref().map_or(Ok(()), |file| write(&file.bytes));
        let written = file.as_ref().filter(|_| failure.is_ok()).map(|file| (path, file));
        object["proof"] = json!(written.map(present::proof_json));
        text += &written.map_or("No proof was written.\n".to_owned(), present::written_text);
    }
    drop(budget);
    arguments.present(|| merged(object, search_json(&search)), || text + &footer(&search))?;
    failure?;
    Ok(if holds.is_none() && search.failure.is_none() { Status::Stopped } else { ending(search)? })
}
