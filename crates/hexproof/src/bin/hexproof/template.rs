//! `hexproof template`.

mod finding;
mod present;
mod saved;

use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hexproof_operations::json::studies::template_json;
use hexproof_operations::json::{merged, search_json};
use hexproof_operations::studies::examine;
use hexproof_template::{CATALOGUE, Edge, Entry, Mark, ReadError, Settings, Template};
use serde_json::json;

pub use self::present::reply_table;
use crate::checkpoint::CheckpointArguments;
use crate::destination::{Destination, Force};
use crate::input;
use crate::kind::Kind;
use crate::output::{counted, harmless, print, print_json};
use crate::progress::note;
use crate::search::{SearchArguments, ending, footer};
use crate::status::Status;

const EXAMPLE: &str = "\
A diagram, with each row shifted by half a cell:

      B .        B  a stone to connect     +  a stone that only helps
     . . .       .  an empty cell          W  the opponent's stone
    . . . .      -  or a blank: outside the region
    =======      the edge; leave it out to join the stones to each other

Where any one of several stones will do, mark each of them with ^.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(mut_arg("path", |flag| flag.requires("minimise")))]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A diagram, - for standard input, or a name from the catalogue
    #[arg(value_name = "FILE", required_unless_present = "list")]
    source: Option<PathBuf>,
    /// List the catalogue of standard templates
    #[arg(long, conflicts_with_all = ["source", "proof", "verdict_only"])]
    list: bool,
    /// Take template N of a file that holds several, not the first
    #[arg(long, value_name = "N", conflicts_with = "list")]
    number: Option<NonZeroUsize>,
    /// Take every template of the file, and print a line or a JSON object for each
    #[arg(long, conflicts_with_all = ["list", "number", "notation", "proof"])]
    all: bool,
    /// Take empty cells away until the template is minimal
    #[arg(long, alias = "minimize", conflicts_with_all = ["list", "all", "notation", "verdict_only", "direct"])]
    minimise: bool,
    #[command(flatten)]
    checkpoint: CheckpointArguments,
    /// Only convert it to this notation
    #[arg(long = "as", value_name = "NOTATION", conflicts_with_all = ["list", "proof", "verdict_only"])]
    notation: Option<Notation>,
    /// Write a proof of the verdict to this file
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Say only whether it holds, which is quicker than testing each cell
    #[arg(long)]
    verdict_only: bool,
    #[command(flatten)]
    search: SearchArguments,
    /// Search the region itself even where the Hex solver would serve. Slower
    #[arg(long, help_heading = "Diagnosis")]
    direct: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the minimal templates for some stones, within a width or a region
    Find(finding::Arguments),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// HexWiki's markup
    Hexwiki,
    /// A diagram in plain text
    Diagram,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    if let Some(Command::Find(arguments)) = &arguments.command {
        return finding::run(arguments);
    }
    let Some(source) = &arguments.source else { return list(arguments.search.json) };
    let (is_verdict_only, is_direct) = (arguments.verdict_only, arguments.direct);
    let settings = Settings { is_verdict_only, is_direct, ..Settings::default() };
    if arguments.all {
        return examine_all(source, &settings, &arguments.search);
    }
    let template = read(source, arguments.number)?;
    if let Some(notation) = arguments.notation {
        let text = match notation {
            Notation::Diagram => diagram(&template),
            Notation::Hexwiki => template
                .to_hexwiki()
                .context("HexWiki's arrows cannot tell so many groups from their helpers")?,
        };
        return arguments
            .search
            .present(|| json!({ "text": text }), || text.clone())
            .map(|()| Status::Done);
    }
    let wanted = arguments.proof.as_deref();
    let prepare = |path| arguments.force.destination(path, Kind::PROOF, [source]);
    let destination = wanted.map(prepare).transpose()?;
    if arguments.minimise {
        wanted.map(|path| arguments.checkpoint.keep_apart_from(path)).transpose()?;
        let proof = wanted.zip(destination);
        return finding::minimise(&template, proof, &arguments.checkpoint, &arguments.search);
    }
    let mut budget = arguments.search.start()?;
    budget.scratch = destination.as_ref().map_or(budget.scratch, Destination::space);
    let (findings, search) = examine(&template, settings, &budget, &mut |_| ())?;
    drop(budget);
    let written = (destination.zip(findings.proof.as_ref()))
        .map(|(destination, proof)| destination.write(|file| file.write_all(&proof.bytes)));
    // The verdict is worth having even if its proof could not be written.
    let proof = wanted.zip(findings.proof.as_ref()).filter(|_| matches!(written, Some(Ok(()))));
    let mut object = template_json(&template, &findings);
    if wanted.is_some() {
        object["proof"] = json!(proof.map(present::proof_json));
    }
    let mut text = present::to_text(&template, &findings);
    text.extend(wanted.map(|_| present::proof_text(&findings, proof)));
    arguments
        .search
        .present(|| merged(object, search_json(&search)), || text + &footer(&search))?;
    written.transpose()?;
    ending(search)
}

/// One template that cannot be read does not hold up the others.
fn examine_all(source: &Path, settings: &Settings, arguments: &SearchArguments) -> Result<Status> {
    let ((place, all), budget) = (read_all(source)?, arguments.start()?);
    let (mut is_complete, mut faults) = (true, 0);
    for (number, template) in (1..).zip(all) {
        let template = match template {
            Ok(template) => template,
            Err(error) => {
                let object = || json!({ "number": number, "error": error.to_string() });
                arguments
                    .present(object, || harmless(&format!("{number}. Not read: {error}")) + "\n")?;
                faults += 1;
                continue;
            }
        };
        let start = budget.elapsed();
        let (findings, mut search) = examine(&template, settings.clone(), &budget, &mut |_| ())?;
        search.elapsed -= start;
        is_complete &= search.report.is_complete;
        let object = || {
            merged(
                json!({ "number": number }),
                merged(template_json(&template, &findings), search_json(&search)),
            )
        };
        let minimal = match findings.is_minimal().filter(|_| findings.holds == Some(true)) {
            Some(true) => " It is minimal.",
            Some(false) => " It is not minimal.",
            None => "",
        };
        let caveat = present::caveat(&findings).map_or(String::new(), |words| format!(" {words}"));
        arguments.present(object, || {
            format!("{number}. {}{minimal}{caveat}\n", present::verdict(&template, findings.holds))
        })?;
    }
    if !is_complete {
        note("Stopped before all were settled. A time limit is for the whole file.");
    }
    ensure!(faults == 0, "{place}: {} could not be read", counted(faults, "template"));
    Ok(Status::done_if(is_complete))
}

fn diagram(template: &Template) -> String {
    template.draw(|_, mark| mark.sign().to_owned())
}

/// What errors call a source, and its templates.
fn read_all(source: &Path) -> Result<(String, Vec<Result<Template, ReadError>>)> {
    let name = source.display().to_string();
    let is_missing = source.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let (place, text) = match Entry::named(&name) {
        Some(entry) if !source.is_file() => (entry.name.to_owned(), entry.diagram.to_owned()),
        _ if is_missing && name != "-" => {
            bail!("{name}: no such file, and no such name in template --list")
        }
        _ => input::read_file_or_input(source)?,
    };
    Ok((place, Template::read_all(&text)))
}

fn read(source: &Path, number: Option<NonZeroUsize>) -> Result<Template> {
    let (place, all) = read_all(source)?;
    let (count, wanted) = (all.len(), number.map_or(1, NonZeroUsize::get));
    if count > 1 && number.is_none() {
        note(&format!(
            "{}: taking template 1 of {count}; --number N takes another, and --all each",
            harmless(&place)
        ));
    }
    let missing = || format!("--number {wanted}: the last template is number {count}");
    all.into_iter().nth(wanted - 1).with_context(missing)?.context(place)
}

fn list(is_json: bool) -> Result<Status> {
    for entry @ &Entry { name, alias, diagram } in CATALOGUE {
        let (template, description) = (Template::read(diagram)?, entry.description());
        let cells = template.cells(Mark::Empty);
        if is_json {
            print_json(&json!({
                "name": name,
                "alias": alias,
                "description": description,
                "edge": template.edge().map(Edge::name),
                "cells": cells,
                "diagram": diagram,
            }))?;
        } else {
            let kind = if template.edge().is_some() { "edge" } else { "interior" };
            let names = alias.map_or(name.to_owned(), |alias| format!("{name}, {alias}"));
            print(&format!("{names:18} {kind:8} {:3} cells  {description}\n", cells.len()))?;
        }
    }
    Ok(Status::Done)
}
