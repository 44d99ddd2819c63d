//! `hexproof reduce` and `hexproof shannon`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hexproof_board::Color;
use hexproof_json::stage_json;
use hexproof_reduction::{Formula, Game, Reduction, SEARCH_STACK, Shannon, Stage, Verdict};
use serde_json::{Value, json};

use crate::clock::Clock;
use crate::output::{grouped, print, print_json};
use crate::progress::Progress;
use crate::search::SearchArguments;
use crate::{CheckFailed, Status, files, input, warn};

const MOST_CELLS: usize = 30_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A quantified formula in QDIMACS, or - for standard input
    file: PathBuf,
    /// Write each stage to this folder, as a file and as a drawing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Find the winner of each stage, by searching that stage
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    search: SearchArguments,
}

#[derive(clap::Args)]
#[command(
    after_help = "Each line of the file has a vertex and its neighbours. The terminals are s and t:\n\n  s a b\n  t a b\n  first: cut"
)]
pub struct ShannonArguments {
    /// A graph, or - for standard input
    file: PathBuf,
    /// Play these vertices first, the players in turn
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Draw the graph, before any MOVE, to this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (place, text) = input::read_file_or_input(&arguments.file)?;
    let formula = Formula::read(&text).with_context(|| place.clone())?;
    let reduction = Reduction::of(formula, MOST_CELLS).context(place)?;
    if let Some(folder) = &arguments.out {
        write_stages(&reduction, folder, &arguments.file)?;
    }
    let clock = arguments.search.start_clock()?;
    let mut winners = [None; Stage::ALL.len()];
    for (stage, winner) in Stage::ALL.into_iter().zip(&mut winners).filter(|_| arguments.solve) {
        let verdict = solve(&*reduction.game(stage), stage.name(), &clock, arguments.search.json)?;
        *winner = Some(verdict.map(|verdict| verdict.winner));
    }
    let found = || winners.iter().flatten().flatten();
    if found().any(|winner| Some(winner) != found().next()) {
        return Err(CheckFailed(format!("the stages disagree, which is a bug: {winners:?}")).into());
    }

    if arguments.search.json {
        let stage = |(stage, winner): (Stage, &Option<Option<Color>>)| {
            let mut object = stage_json(&reduction, stage);
            if let Some(winner) = winner {
                object["first_player_wins"] = json!(winner.map(|winner| winner == Color::Black));
            }
            object
        };
        print_json(
            &json!({ "stages": Stage::ALL.into_iter().zip(&winners).map(stage).collect::<Value>() }),
        )?;
    } else {
        let row = |(stage, winner): (Stage, &Option<Option<Color>>)| {
            let ((size, unit), (columns, rows)) = (reduction.size(stage), reduction.board().size());
            let size = if stage == Stage::Hex {
                format!("{columns}x{rows}")
            } else {
                format!("{} {unit}", grouped(size as u64))
            };
            let verdict = winner.map(|winner| {
                winner.map_or("Not solved", |winner| {
                    ["Proven: the first player wins", "Proven: the second player wins"][winner]
                })
            });
            format!("{:<18}{size:<18}{}", stage.name(), verdict.unwrap_or_default())
                .trim_end()
                .to_owned()
                + "\n"
        };
        let mut text: String = Stage::ALL.into_iter().zip(&winners).map(row).collect();
        text.extend(
            found().next().map(|&winner| format!("The formula is {}.\n", winner == Color::Black)),
        );
        text.extend(
            arguments.out.as_ref().map(|folder| {
                format!("The stages and their drawings are in {}.\n", folder.display())
            }),
        );
        print(&text)?;
    }
    Ok(if winners.contains(&Some(None)) { Status::Stopped } else { Status::Done })
}

fn write_stages(reduction: &Reduction, folder: &Path, source: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("--out {}", folder.display()))?;
    for (number, stage) in (1..).zip(Stage::ALL) {
        let (game, kind) =
            (reduction.game(stage), if stage == Stage::Formula { "qdimacs" } else { "txt" });
        for (extension, text) in [(kind, game.to_text()), ("svg", game.picture().to_svg())] {
            let path = folder.join(format!("{number}-{}.{extension}", stage.name()));
            write(&path, &text, source)?;
        }
    }
    Ok(())
}

fn write(path: &Path, text: &str, source: &Path) -> Result<()> {
    ensure!(!files::is_same(path, source), "{}: this would replace the input", path.display());
    files::replace(path, |file| file.write_all(text.as_bytes()))
}

pub fn run_shannon(arguments: &ShannonArguments) -> Result<Status> {
    let (place, text) = input::read_file_or_input(&arguments.file)?;
    let mut game = Shannon::read(&text).context(place)?.within(arguments.search.options().memory);
    for (number, name) in (1..).zip(&arguments.moves) {
        game.play(name).with_context(|| format!("move {number}"))?;
    }
    if let Some(path) = &arguments.svg {
        write(path, &game.picture().to_svg(), &arguments.file)?;
    }
    let verdict =
        solve(&game, "the graph", &arguments.search.start_clock()?, arguments.search.json)?;
    let (winner, best) =
        (verdict.as_ref().map(|found| found.winner), verdict.and_then(|found| found.best_move));
    if arguments.search.json {
        let role = |color: Color| ["short", "cut"][color];
        print_json(&json!({
            "vertices": game.graph().vertices(),
            "to_move": role(game.to_move()),
            "winner": winner.map(role),
            "best_move": best,
        }))?;
    } else {
        let role = |color: Color| ["Short", "Cut"][color];
        let by = best.map_or(String::new(), |name| format!(", by taking {name}"));
        let outcome = winner
            .map_or("Not solved".to_owned(), |winner| format!("Proven: {} wins{by}", role(winner)));
        let (vertices, mover) = (grouped(game.graph().vertices() as u64), role(game.to_move()));
        print(&format!("The graph has {vertices} vertices. {mover} to move. {outcome}.\n"))?;
    }
    Ok(if winner.is_some() { Status::Done } else { Status::Stopped })
}

fn solve(
    game: &dyn Game,
    name: &str,
    clock: &Clock,
    is_for_scripts: bool,
) -> Result<Option<Verdict>> {
    let search = || {
        let mut progress = Progress::of_lines(is_for_scripts);
        let verdict = game.solve(&mut || {
            progress.show_line(clock.elapsed(), || {
                format!("{} s, solving {name}", clock.elapsed().as_secs())
            });
            clock.may_go_on()
        });
        progress.clear();
        verdict
    };
    // The main thread has little stack on Windows.
    let verdict = std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(SEARCH_STACK).spawn_scoped(scope, search)?;
        anyhow::Ok(thread.join().expect("the search does not panic"))
    })?;
    if verdict.is_none() && clock.may_go_on().is_continue() {
        warn(&format!("{name} has a line of play that is too long for the search to follow"));
    }
    Ok(verdict)
}
