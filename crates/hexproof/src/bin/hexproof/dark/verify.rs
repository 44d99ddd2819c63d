//! `hexproof dark verify`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use dashu_ratio::RBig;
use hexproof_board::Size;
use hexproof_dark::{Game, Rule};
use hexproof_dark_checker::{self as checker, Player, Strategy};
use parking_lot::Mutex;
use serde_json::json;

use super::bounds::{Bounds, title};
use super::{Limits, game_json, status};
use crate::clock::Clock;
use crate::input::name_of;
use crate::output::{print, print_json, seconds_json};
use crate::progress::Progress;
use crate::{CheckFailed, Status};

#[derive(clap::Args)]
#[command(mut_arg("memory", |flag| flag.hide(true)), mut_arg("seed", |flag| flag.hide(true)))]
pub struct Arguments {
    /// Strategies for one game: .dark, .mix or .strategy, plain, gzip or xz; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The abrupt rule, for files that do not name their rule
    #[arg(long)]
    abrupt: bool,
    /// Ignore the opening field of a text .strategy file, as the published checker does
    #[arg(long)]
    hidden: bool,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let result = verify(arguments);
    if let (Err(error), true) = (&result, arguments.limits.json) {
        let mut object = json!({ "valid": false, "error": format!("{error:#}") });
        Bounds::default().add_json(&mut object);
        print_json(&object)?;
    }
    result
}

fn verify(Arguments { files, abrupt, hidden, limits }: &Arguments) -> Result<Status> {
    let start = Instant::now();
    let mut strategies: Vec<Strategy> =
        files.iter().map(|path| read(path, *abrupt)).collect::<Result<_>>()?;
    if *hidden || strategies.iter().any(|other| other.game() != strategies[0].game()) {
        strategies.iter_mut().for_each(Strategy::forget_guessed_opening);
    }
    let game = strategies[0].game();
    if let Some((path, other)) =
        files.iter().zip(&strategies).find(|(_, other)| other.game() != game)
    {
        bail!(
            "{}: it is for {}, but {} is for {game}",
            path.display(),
            other.game(),
            files[0].display()
        );
    }
    if strategies.iter().all(Strategy::is_game_guessed) && (!abrupt || game.opening.is_some()) {
        let note = format!(
            "this dialect does not name its game, so it is read as {game}; see --abrupt and --hidden"
        );
        writeln!(std::io::stderr(), "note: {note}").ok();
    }
    // Until now Ctrl-C ends the program, since reading may wait on a terminal for ever.
    let clock = limits.start_clock()?.since(start);
    let (mut bounds, mut listed, mut lines) = (Bounds::default(), Vec::new(), String::new());
    let mut is_complete = true;
    for ((path, strategy), result) in
        files.iter().zip(&strategies).zip(bound_each(&strategies, limits, &clock))
    {
        let bound = match result {
            Err(checker::Error::Stopped) => None,
            result => Some(result.map_err(|error| worded(path, error))?),
        };
        is_complete &= bound.is_some();
        let (owner, file) = (strategy.owner(), path.display().to_string());
        let text = bound.as_ref().map(RBig::to_string);
        let side = if owner == Player::Black { "at least" } else { "at most" };
        let verdict =
            text.as_ref().map_or("stopped before its bound was found".to_owned(), |bound| {
                format!("Black wins {side} {bound}")
            });
        lines += &format!("{file}: {owner:?}'s strategy; {verdict}\n");
        listed.push(
            json!({ "file": file, "owner": format!("{owner:?}").to_lowercase(), "bound": text }),
        );
        match owner {
            Player::Black => bounds.lower = bounds.lower.into_iter().chain(bound).max(),
            Player::White => bounds.upper = bounds.upper.into_iter().chain(bound).min(),
        }
    }
    let size = Size::new(game.columns, game.rows)?;
    let rule = if game.is_abrupt { Rule::Abrupt } else { Rule::Classic };
    let game = Game::new(size, rule, game.opening.map(|cell| size.cell(cell)))?;
    if limits.json {
        let mut object = game_json(game);
        bounds.add_json(&mut object);
        (object["valid"], object["files"]) = (json!(is_complete.then_some(true)), json!(listed));
        (object["complete"], object["seconds"]) =
            (json!(is_complete), seconds_json(clock.elapsed()));
        print_json(&object)?;
    } else {
        let summary = if is_complete { format!("\n{}", bounds.in_words()) } else { String::new() };
        print(&format!("{}\n{lines}{summary}", title(game)))?;
    }
    Ok(status(is_complete))
}

fn read(path: &Path, is_abrupt: bool) -> Result<Strategy> {
    let strategy = match path == Path::new("-") {
        true => Strategy::read(std::io::stdin().lock(), is_abrupt),
        false => Strategy::read(
            std::fs::File::open(path).with_context(|| path.display().to_string())?,
            is_abrupt,
        ),
    };
    strategy.map_err(|error| worded(path, error))
}

fn worded(path: &Path, error: checker::Error) -> anyhow::Error {
    let message = format!("{}: {error}", name_of(path));
    match error {
        checker::Error::Broken { .. } => CheckFailed(message).into(),
        _ => anyhow::Error::msg(message),
    }
}

/// Checks the strategies side by side, while this thread shows that work goes on.
fn bound_each(
    strategies: &[Strategy],
    limits: &Limits,
    clock: &Clock,
) -> Vec<Result<RBig, checker::Error>> {
    let (waiting, (sender, receiver)) =
        (Mutex::new(strategies.iter().enumerate()), mpsc::channel());
    let (mut results, mut progress) = (Vec::new(), Progress::of_lines(limits.json));
    let check = |strategy: &Strategy| strategy.bound(&|| clock.may_go_on().is_break());
    std::thread::scope(|scope| {
        for sender in
            std::iter::repeat_n(sender, limits.options().threads.get().min(strategies.len()))
        {
            let next = || waiting.lock().next();
            let work = move || {
                while let Some((index, strategy)) = next() {
                    sender.send((index, check(strategy))).ok();
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(200)) {
                Ok(result) => results.push(result),
                Err(RecvTimeoutError::Timeout) => progress.show_line(clock.elapsed(), || {
                    format!(
                        "{} s, {}/{} strategies checked",
                        clock.elapsed().as_secs(),
                        results.len(),
                        strategies.len()
                    )
                }),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    progress.clear();
    // Some are left only if the system gave no thread.
    results.extend(waiting.into_inner().map(|(index, strategy)| (index, check(strategy))));
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
