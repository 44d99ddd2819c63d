//! The `hexproof` command.

mod analyze;
mod bench;
mod checkpoint;
mod connect;
mod contest;
mod count;
mod dark;
mod destination;
mod each;
mod explain;
mod forecast;
mod games;
mod given;
mod htp;
mod input;
mod jobs;
mod kind;
mod learn;
mod library;
mod limits;
mod manual;
mod openings;
mod output;
mod outside;
mod play;
mod progress;
mod proving;
mod puzzle;
mod reduce;
mod review;
mod search;
mod serve;
mod show;
mod signals;
mod solve;
mod status;
mod swap_map;
mod template;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::status::{Status, complain};

const CONVENTIONS: &str = "\
A POSITION is a size and moves (7x7 d4 c3), a link, a file, or - for standard input.

Exit status: 0 done, 1 a check failed, 2 bad input, 3 stopped before an answer.";

/// A workbench for the game of Hex. Black moves first and joins top to bottom.
#[derive(Parser)]
// Building the flags of every command would take longer than a small solve.
#[command(name = "hexproof", version, after_help = CONVENTIONS, defer = true)]
enum Command {
    /// Open the workbench in a browser
    Serve(serve::Arguments),
    /// Draw a position, or convert it to another notation
    Show(show::Arguments),
    /// Find who wins a position with perfect play
    Solve(solve::Arguments),
    /// Map the winning and losing first moves of a board
    Openings(openings::Arguments),
    /// Spread one solve over a Slurm cluster, or over this machine's cores
    #[command(subcommand)]
    Jobs(jobs::Command),
    /// Check proof files
    Verify(verify::Arguments),
    /// Show a win as a few local patterns, with diagrams
    Explain(explain::Arguments),
    /// Play a game in the terminal against the player or a proof
    Play(play::Arguments),
    /// Appraise the moves of a position, and show its connections [default time limit: 5 s]
    Analyze(analyze::Arguments),
    /// Find where a game was won and lost [default time limit: 20 s]
    Review(review::Arguments),
    /// Run as an engine for HexGui, on standard input and output
    Htp(htp::Arguments),
    /// Play two HTP engines against each other
    Match(contest::Arguments),
    /// Decide whether a stone is connected to an edge or another stone [default time limit: 10 s]
    Connect(connect::Arguments),
    /// Decide whether an edge or interior template holds, and whether it is minimal
    Template(template::Arguments),
    /// Solve Dark Hex, in which the opponent's stones are hidden, and check strategies for it
    #[command(subcommand)]
    Dark(dark::Command),
    /// Check, compose and print puzzles
    #[command(subcommand)]
    Puzzle(puzzle::Command),
    /// Keep games in a database, and see what was played in any position
    #[command(subcommand)]
    Games(games::Command),
    /// Count the positions and games of a board, exactly
    Count(count::Arguments),
    /// Run the classical arguments about Hex, and try exercises
    #[command(subcommand)]
    Learn(learn::Topic),
    /// Turn a quantified formula into a Hex position, stage by stage
    Reduce(reduce::Arguments),
    /// Solve the Shannon game on the vertices of a graph
    Shannon(reduce::ShannonArguments),
    /// Time the solver, alone or beside another
    Bench(bench::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(manual::CompletionArguments),
    /// Print the manual page, in roff
    Man(manual::Arguments),
}

/// Otherwise the other threads of a search would go on, perhaps for days, before the fault showed.
fn end_at_any_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort();
    }));
}

fn main() -> ExitCode {
    // A limit on the size of files should be an error like a full disk, and not the end.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()).ok();
    let command = Command::parse_from(htp::with_command(std::env::args_os()));
    if !matches!(command, Command::Serve(_)) {
        end_at_any_panic();
    }
    if let Some(shortfall) = hexproof_simd::Isa::shortfall() {
        progress::note(&format!("warning: {shortfall}"));
    }
    let result = match command {
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Openings(arguments) => openings::run(&arguments),
        Command::Jobs(command) => jobs::run(&command),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Htp(arguments) => htp::run(&arguments),
        Command::Match(arguments) => contest::run(&arguments),
        Command::Connect(arguments) => connect::run(&arguments),
        Command::Template(arguments) => template::run(&arguments),
        Command::Dark(command) => dark::run(&command),
        Command::Puzzle(command) => puzzle::run(&command),
        Command::Games(command) => games::run(&command),
        Command::Count(arguments) => count::run(&arguments),
        Command::Learn(topic) => learn::run(&topic),
        Command::Reduce(arguments) => reduce::run(&arguments),
        Command::Shannon(arguments) => reduce::run_shannon(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Completions(arguments) => manual::run_completions(&arguments, Command::command()),
        Command::Man(arguments) => manual::run(&arguments, Command::command()),
    };
    let status = result.unwrap_or_else(|error| {
        complain(&error);
        Status::of(&error)
    });
    progress::clear();
    ExitCode::from(status as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_flags_of_a_command_clash() {
        Command::command().debug_assert();
    }

    /// A doc comment on a group of flags would, once they are built.
    #[test]
    fn nothing_replaces_the_description_of_a_command() {
        let mut built = Command::command();
        built.build();
        for command in Command::command().get_subcommands() {
            let whole = built.find_subcommand(command.get_name()).unwrap();
            assert_eq!(whole.get_about(), command.get_about());
        }
    }
}
