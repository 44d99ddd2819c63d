//! `hexproof analyze`.

use anstyle::AnsiColor;
use anyhow::Result;
use hexproof_board::{Cell, Position};
use hexproof_operations::json::connections::facts_json;
use hexproof_operations::json::{analysis_json, merged, position_json};
use hexproof_operations::outside::analyze;
use hexproof_operations::studies::{Known, known_connections};
use hexproof_player::{Analysis, Connection, Facts, Inferior, MoveValue, SwapPhase};
use serde_json::json;

use crate::input::PositionArguments;
use crate::library::LibraryArguments;
use crate::output::{board, cell_list, estimate, paint};
use crate::outside::{OutsideArguments, as_estimator, warn_of_failure};
use crate::search::{SearchArguments, Visits};
use crate::status::Status;

const LISTED_ESTIMATES: usize = 8;
const FROM_THE_BOOK: &str =
    "Verdicts here are from the book, which was made from verified proofs.\n";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// The second player may swap. A record whose first stone is swapped implies this
    #[arg(long)]
    swap_rule: bool,
    #[command(flatten)]
    outside: OutsideArguments,
    #[command(flatten)]
    visits: Visits,
    #[command(flatten)]
    library: LibraryArguments,
    #[command(flatten)]
    search: SearchArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (record, shows_swap_rule) = arguments.position.read_game()?;
    let has_swap_rule = arguments.swap_rule || shows_swap_rule;
    let position = record.position_at_cursor();
    let phase = SwapPhase::after(&record, record.cursor(), has_swap_rule);
    let facts = Facts::of(&position)?;
    let library = arguments.library.for_playing(Some(position.size()), arguments.search.memory)?;
    let analyst = arguments.outside.start()?;
    let mut budget = arguments.visits.limit(arguments.search.start()?);
    budget.options.library = library;
    let (analysis, credit) =
        analyze(&position, phase, as_estimator(&analyst), &budget, &mut |_, _| ())?;
    drop(budget);
    warn_of_failure(&credit);
    let object = || {
        let object = merged(position_json(&position), json!({ "swap_rule": has_swap_rule }));
        let object = arguments.outside.credited(merged(object, analysis_json(&analysis)), &credit);
        merged(object, facts_json(&position, &facts))
    };
    arguments.search.present(object, || {
        draw(&position, &analysis)
            + &arguments.outside.byline(&credit)
            + if analysis.is_from_book { FROM_THE_BOOK } else { "" }
            + &match phase {
                SwapPhase::FirstMove => advise_opener(&position, &analysis),
                _ => appraise(&position, &analysis) + &deduce(&position, &facts),
            }
    })?;
    Ok(Status::Done)
}

fn draw(position: &Position, analysis: &Analysis) -> String {
    let mark = |cell| {
        let proven = analysis.moves.iter().find(|m| m.cell == cell && m.is_proven)?;
        Some(if proven.win_rate > 0.5 { paint("*", AnsiColor::Green) } else { "x".to_owned() })
    };
    board(position, mark) + "\nOnly what is proven is marked: * wins; x loses.\n"
}

fn appraise(position: &Position, analysis: &Analysis) -> String {
    let mover = position.to_move();
    let mut text = match (position.winner(), analysis.winner) {
        (Some(winner), _) => return format!("The game is over: {winner} has won.\n"),
        (_, Some(_)) if analysis.swap == Some(1.0) => {
            format!("{mover} to move. Proven: {mover} wins by swapping, and only so.\n")
        }
        (_, Some(winner)) => format!("{mover} to move. Proven: {winner} wins.\n"),
        (_, None) => format!(
            "{mover} to move. Not solved; {mover}'s chance is estimated at {}.\n",
            estimate(analysis.win_rate)
        ),
    };
    text += &match (analysis.swap, analysis.winner) {
        (Some(0.0), Some(_)) => "Do not swap: that is proven to lose.\n".to_owned(),
        (Some(chance), None) if chance > 0.5 => {
            format!("Swap: that gives {}. The moves below do not swap.\n", estimate(chance))
        }
        (Some(chance), None) => format!("Do not swap: that gives {}.\n", estimate(chance)),
        _ => String::new(),
    };
    let winning: Vec<Cell> =
        analysis.moves.iter().filter(|m| m.is_proven && m.win_rate > 0.5).map(|m| m.cell).collect();
    let guessed =
        analysis.moves.iter().filter(|m| !m.is_proven && m.visits > 0).take(LISTED_ESTIMATES);
    let guessed: Vec<String> =
        guessed.map(|m| format!("{} {}", m.cell, estimate(m.win_rate))).collect();
    text += &titled("Proven to win", cell_list(&winning));
    text += &titled("Estimated, most trusted first", guessed.join(", "));
    text + &titled("Expected line, unproven", cell_list(&analysis.line))
}

/// What to open with under the swap rule.
fn advise_opener(empty: &Position, analysis: &Analysis) -> String {
    let mover = empty.to_move();
    let mut text = format!("{mover} to move, under the swap rule. ");
    text += &match analysis.winner {
        Some(_) => "Proven: the second player wins, by swapping rightly.\n".to_owned(),
        None => format!("{mover}'s chance is estimated at {}.\n", estimate(analysis.win_rate)),
    };
    if analysis.moves.len() < empty.size().area() {
        text += "The time ran out before each first move was tried.\n";
    }
    let (lost, open): (Vec<&MoveValue>, Vec<_>) =
        analysis.moves.iter().filter(|m| !m.is_swapped).partition(|m| m.is_proven);
    if open.is_empty() && lost.is_empty() {
        text += "Each first move that was tried would be swapped.\n";
    }
    let open =
        open.iter().take(LISTED_ESTIMATES).map(|m| format!("{} {}", m.cell, estimate(m.win_rate)));
    let lost: Vec<Cell> = lost.iter().map(|m| m.cell).collect();
    text +=
        &titled("Estimated fairest, and not to be swapped", open.collect::<Vec<_>>().join(", "));
    text + &titled("Proven to lose without a swap", cell_list(&lost))
}

fn deduce(position: &Position, facts: &Facts) -> String {
    if position.winner().is_some() {
        return String::new();
    }
    let (mustplay, mut text) = (facts.mustplay(), "\n".to_owned());
    text += &match mustplay.len() {
        0 => format!(
            "Mustplay: none; {} has a connection that cannot be stopped.\n",
            !position.to_move()
        ),
        count if count == position.cells_of(None).count() => {
            "Mustplay: no threat limits the moves.\n".to_owned()
        }
        _ => titled("Mustplay, outside which every move loses", cell_list(&mustplay)),
    };
    let mut kinds =
        ["Dead", "Captured by Black", "Captured by White", "Vulnerable (to)", "Dominated (by)"]
            .map(|title| (title, Vec::new()));
    for (cell, kind) in facts.inferior() {
        let (index, others) = match kind {
            Inferior::Dead => (0, None),
            Inferior::Captured(color) => (1 + color as usize, None),
            Inferior::Vulnerable(cells) => (3, Some(cells)),
            Inferior::Dominated(cells) => (4, Some(cells)),
        };
        kinds[index].1.push(
            others.map_or(cell.to_string(), |cells| format!("{cell} ({})", cell_list(&cells))),
        );
    }
    text.extend(kinds.map(|(title, cells)| titled(title, cells.join(" "))));
    for Known { player, connection, template } in known_connections(position, facts) {
        let Connection { ends: [a, b], carrier, key } = connection;
        let condition = key.map_or(String::new(), |key| format!(", after playing {key},"));
        let name = template.map_or(String::new(), |name| format!(" (template {name})"));
        text +=
            &format!("{player} joins {a} to {b}{condition} within {}{name}\n", cell_list(&carrier));
    }
    text
}

fn titled(title: &str, list: String) -> String {
    if list.is_empty() { list } else { format!("{title}: {list}\n") }
}
