//! `hexproof completions` and `hexproof man`, which describe the command line to other programs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::output::print;
use crate::{Command, Status, files};

#[derive(clap::Args)]
pub struct CompletionArguments {
    /// The shell that will load them
    shell: Shell,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Write a page for every command into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run_completions(arguments: &CompletionArguments) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Command::command(), "hexproof", &mut script);
    print(std::str::from_utf8(&script)?).map(|()| Status::Done)
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut command = Command::command().disable_help_subcommand(true);
    command.build();
    if let Some(folder) = &arguments.out {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        write_pages(&command, folder)?;
    } else {
        let mut text = Vec::new();
        page(&command).render(&mut text)?;
        print(std::str::from_utf8(&text)?)?;
    }
    Ok(Status::Done)
}

fn page(command: &clap::Command) -> Man {
    Man::new(command.clone()).source(concat!("hexproof ", env!("CARGO_PKG_VERSION")))
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<()> {
    let page = page(command);
    files::replace(&folder.join(page.get_filename()), |file| page.render(file))?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
