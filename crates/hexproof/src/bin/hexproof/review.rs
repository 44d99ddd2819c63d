//! `hexproof review`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hexproof_json::review_json;
use hexproof_player::{Assessment, GameReview, MOST_REVIEWED_MOVES, Turn};
use hexproof_records::{Record, write_link, write_sgf};

use crate::destination::{Destination, Force};
use crate::input::{PositionArguments, read_record};
use crate::kind::Kind;
use crate::output::{board, estimate, print, print_json};
use crate::search::SearchArguments;
use crate::{Status, clock};

const DEFAULT_SECONDS: u64 = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    record: PositionArguments,
    /// Write the game, with comments and the better moves as variations, to this SGF file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    search: SearchArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut record = arguments.record.read_record()?;
    ensure!(
        record.move_count() <= MOST_REVIEWED_MOVES,
        "the game has more than {MOST_REVIEWED_MOVES} moves"
    );
    let prepare =
        |path| arguments.force.destination(path, Kind::REVIEW, arguments.record.parts().0);
    let out = arguments.out.as_deref().map(prepare).transpose()?;
    let review = arguments
        .search
        .think(DEFAULT_SECONDS, |clock| arguments.search.player().review_game(&record, clock))?;
    let GameReview { positions, assessments, turns, start } = &review;
    let (decisive, proven_from) = (review.decisive(), review.proven_from());
    let summary = summary(assessments, *start, proven_from, decisive);
    let ending = out.map_or(Ok(Status::Done), |out| {
        annotate(&mut record, turns, &summary)?;
        save(&record, &out)
    });

    if arguments.search.json {
        print_json(&review_json(&review))?;
    } else {
        let shown = decisive.map_or(proven_from.clamp(*start, turns.len()), |turn| turn.number - 1);
        let winning = assessments[shown].best_move.filter(|_| assessments[shown].winner.is_some());
        let width = turns.iter().map(|turn| turn.action.to_string().len()).fold(5, usize::max);
        let mut text: String = turns.iter().map(|turn| row(turn, width)).collect();
        let moment =
            if shown == 0 { "At the start".to_owned() } else { format!("After move {shown}") };
        text += &format!("\n{moment}, with {} to move", positions[shown].to_move());
        text += if winning.is_some() { "; * wins:\n" } else { ":\n" };
        text += &board(&positions[shown], |cell| (winning == Some(cell)).then(|| "*".to_owned()));
        text += &format!("\n{summary}\n");
        if decisive.is_some() {
            text += &format!(
                "For a proof of the win that was lost, give the record to solve --move {shown} --proof FILE.\n"
            );
        }
        print(&text)?;
    }
    ending
}

/// A review ends at its time limit, so any may be worse than an earlier one of the same game.
fn save(review: &Record, out: &Destination) -> Result<Status> {
    let proven = |record: &Record| write_sgf(record).matches("Proven: ").count();
    let is_no_worse_than = |path: &Path| match read_record(path) {
        Ok(old) if write_link(&old) == write_link(review) => proven(review) >= proven(&old),
        _ => !clock::was_interrupted(),
    };
    if !out.takes_partial(is_no_worse_than) {
        return Ok(Status::Stopped);
    }
    out.write_text(&write_sgf(review)).map(|()| Status::Done)
}

fn summary(
    assessments: &[Assessment],
    start: usize,
    proven_from: usize,
    decisive: Option<&Turn>,
) -> String {
    let settled = proven_from.max(start);
    let winner = assessments.get(settled).and_then(|found| found.winner);
    let mut text = match (decisive, winner) {
        (Some(turn), _) => format!(
            "The decisive move was {}, {} {}. {}",
            turn.number,
            turn.mover,
            turn.action,
            remark(turn)
        ),
        (None, Some(winner)) if settled == 0 => {
            format!("Proven: {winner} wins from the start, and no move threw a win away.")
        }
        (None, Some(winner)) => format!(
            "Proven: {winner} wins after move {settled}, and no later move threw a win away."
        ),
        (None, None) => {
            return format!(
                "The last position was not solved. {}.",
                standing(assessments[assessments.len() - 1])
            );
        }
    };
    if proven_from > start {
        text += &format!(
            "\nThe position after move {} was not solved; a longer --time-limit may reach further back.",
            proven_from - 1
        );
    }
    text
}

fn standing(found: Assessment) -> String {
    match found.winner {
        Some(winner) => format!("Proven: {winner} wins"),
        None => format!("Estimated: Black {}", estimate(found.black_win_rate)),
    }
}

fn annotate(record: &mut Record, turns: &[Turn], summary: &str) -> Result<()> {
    record.add_comment(0, summary);
    for turn in turns {
        record.add_comment(
            turn.number,
            format!("{}. {}", standing(turn.after), remark(turn)).trim_end(),
        );
        if let Some(cell) = turn.better_move() {
            let comment = if turn.threw_away_a_win() {
                "Proven to win."
            } else {
                "Estimated to be better; not proven."
            };
            record.add_alternative(turn.number, turn.mover, cell, comment)?;
        }
    }
    Ok(())
}

fn remark(turn: &Turn) -> String {
    match (turn.better_move(), turn.refutation()) {
        (Some(better), Some(reply)) => format!(
            "It throws away a proven win: {better} wins, and {} loses to {reply}.",
            turn.action
        ),
        (Some(better), None) => format!("{better} is estimated to be better."),
        (None, _) => String::new(),
    }
}

fn row(turn: &Turn, width: usize) -> String {
    let (action, standing) = (turn.action.to_string(), standing(turn.after));
    let row = format!(
        "{:>3}. {} {action:<width$} {standing:<22} {}",
        turn.number,
        turn.mover,
        remark(turn)
    );
    row.trim_end().to_owned() + "\n"
}
