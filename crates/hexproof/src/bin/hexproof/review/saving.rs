//! Reviews as SGF: the games with their comments, and the mistakes as puzzles.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow};
use hexproof_board::Position;
use hexproof_player::{Mistake, Turn, shows_swap_rule};
use hexproof_records::{Hints, Move, Node, Record, games, write_link, write_sgf};

use super::Reviewed;
use super::tally::Subject;
use super::text::{is_estimate, remark, standing_after, summary};
use crate::destination::Destination;
use crate::input::read_file;
use crate::kind::FROM_A_REVIEW;
use crate::output::counted;
use crate::progress::note;
use crate::status::Status;

/// A review ends at its time limit, so any may be worse than an earlier one of the same game.
pub fn save_reviews(done: &[Reviewed], out: &Destination, was_cut_short: bool) -> Result<Status> {
    let reviews = done.iter().map(annotated).collect::<Result<Vec<Record>>>()?;
    let new: HashMap<String, &Record> = reviews.iter().map(|own| (write_link(own), own)).collect();
    let is_proven = matches!(done, [only] if only.review.proven_from() == 0);
    let gives_way = |old: &Record| match new.get(&write_link(old)) {
        Some(new) if proven_positions(new) > new.move_count() => true,
        Some(new) => proven_positions(new) >= proven_positions(old) + usize::from(was_cut_short),
        None => !was_cut_short,
    };
    let is_no_worse_than = |path: &Path| match earlier(path) {
        Some(old) if old.len() == 1 && is_proven => true,
        Some(old) => old.iter().all(gives_way),
        None => !was_cut_short,
    };
    if reviews.is_empty() {
        return Ok(Status::Done);
    }
    if !out.takes_partial(is_no_worse_than) {
        return Ok(Status::Stopped);
    }
    out.write_text(&reviews.iter().map(write_sgf).collect::<String>()).map(|()| Status::Done)
}

/// A position in which several games went wrong is one puzzle.
pub fn save_puzzles(
    done: &[Reviewed],
    subject: &Subject,
    out: &Destination,
    was_cut_short: bool,
) -> Result<Status> {
    let (mut positions, mut puzzles) = (HashSet::<&Position>::new(), String::new());
    for game in done {
        // Whether to swap is no puzzle: a diagram does not show that one may.
        let is_a_puzzle = |own: &&Mistake| own.is_proven() && !own.line[0].is_swap();
        for mistake in subject.mistakes_in(game).filter(is_a_puzzle).rev() {
            if positions.insert(&mistake.position) {
                puzzles += &write_sgf(&puzzle(game, mistake)?);
            }
        }
    }
    let name = out.path.display();
    if positions.is_empty() {
        note(&format!("No mistake was proven that makes a puzzle, so {name} is not written."));
        return Ok(Status::Done);
    }
    // An earlier run with more time may have proven a mistake that this one has left open.
    let unsettled = done.iter().flat_map(|Reviewed { review, .. }| {
        let is_open = |turn: &&Turn| {
            review.assessments[turn.number - 1..=turn.number].iter().any(|it| it.winner.is_none())
        };
        review.turns.iter().filter(is_open).map(|turn| &review.positions[turn.number - 1])
    });
    let unsettled: HashSet<&Position> = unsettled.collect();
    let gives_way = |old: &Record| {
        let position = old.position_at_cursor();
        positions.contains(&position) || !was_cut_short && !unsettled.contains(&position)
    };
    let is_no_worse_than =
        |path: &Path| earlier(path).map_or(!was_cut_short, |old| old.iter().all(gives_way));
    if !out.takes_partial(is_no_worse_than) {
        return Ok(Status::Stopped);
    }
    out.write_text(&puzzles)?;
    if !out.is_stream() {
        note(&format!("{name} has {}.", counted(positions.len(), "puzzle")));
    }
    Ok(Status::Done)
}

fn earlier(path: &Path) -> Option<Vec<Record>> {
    games(&read_file(path).ok()?, &Hints::default()).map(Result::ok).collect()
}

/// By the comments of a review.
fn proven_positions(review: &Record) -> usize {
    let says = |node: &Node, words: &str| node.texts("C").any(|comment| comment.contains(words));
    let (root, later) = review.main_line().split_first().expect("a game has a root");
    later.iter().filter(|node| says(node, "Proven: ")).count()
        + usize::from(!says(root, "not solved"))
}

fn annotated(Reviewed { record, review, mistakes, byline, .. }: &Reviewed) -> Result<Record> {
    let mut record = Tree::of(record).without_estimates().into_record(record)?;
    if review.has_swap_rule && !shows_swap_rule(&record) {
        record.add_root_text("RU", "swap");
    }
    record.add_comment(0, format!("{}\n{byline}", summary(review)).trim_end());
    for turn in &review.turns {
        let comment = format!("{}. {}", standing_after(turn), remark(turn));
        record.add_comment(turn.number, comment.trim_end());
    }
    for Mistake { turn, lesson, .. } in mistakes {
        lesson.iter().for_each(|lesson| record.add_comment(turn.number, &lesson.words()));
    }
    // The node after which each move is made.
    let plays = record.main_line().iter().enumerate().filter(|(_, node)| node.play.is_some());
    let parents: Vec<usize> = plays.map(|(place, _)| place - 1).collect();
    let mut tree = Tree::of(&record);
    for mistake in mistakes {
        let comment = match mistake.is_proven() {
            true => "Proven to win.",
            false => "Estimated to be better; not proven.",
        };
        tree.add_line(parents[mistake.turn.number - 1], mistake, &mistake.line, comment);
    }
    tree.into_record(&record)
}

/// The position, with the winning line, and the move that was played as a variation.
fn puzzle(game: &Reviewed, mistake: &Mistake) -> Result<Record> {
    let (turn, mut start) = (&mistake.turn, Record::of_position(&mistake.position));
    let name = |key| game.record.main_line()[0].texts(key).find(|name| !name.trim().is_empty());
    let players = name("PB").zip(name("PW")).map(|(black, white)| format!("{black} v {white}"));
    let title = players.or(game.origin.place()).unwrap_or("A game".to_owned());
    start.set_root_text("GN", &format!("{title}, move {}", turn.number));
    start.set_root_text("C", &format!("{} to play and win.\n{FROM_A_REVIEW}", turn.mover));
    game.origin.place().iter().for_each(|place| start.set_root_text("SO", place));
    let mut tree = Tree::of(&start);
    tree.add_line(0, mistake, &mistake.line, "Proven to win. Other moves may win too.");
    if let Move::Stone(_) = turn.action {
        let line: Vec<Move> = [turn.action].into_iter().chain(turn.refutation()).collect();
        let lesson = mistake.lesson.as_ref().map_or(String::new(), |lesson| lesson.words());
        let comment = format!("The move of the game, proven to lose. {lesson}");
        tree.add_line(0, mistake, &line, comment.trim_end());
    }
    let mut puzzle = tree.into_record(&start)?;
    // Read again, it is the puzzle, and not the end of its solution.
    puzzle.set_cursor(0);
    Ok(puzzle)
}

/// A record's nodes, each with the place of its parent.
struct Tree(Vec<(usize, Node)>);

impl Tree {
    fn of(record: &Record) -> Tree {
        Tree(record.nodes().map(|(parent, node)| (parent, node.clone())).collect())
    }

    /// Takes out an earlier review's estimates, unless someone has added to them. What it proved
    /// is still true, and stays.
    fn without_estimates(mut self) -> Tree {
        for (_, node) in &mut self.0 {
            let comment = node.texts("C").collect::<Vec<_>>().join("\n\n");
            if comment.split("\n\n").any(is_estimate) {
                let kept = comment.split("\n\n").filter(|paragraph| !is_estimate(paragraph));
                node.set_text("C", &kept.collect::<Vec<_>>().join("\n\n"));
            }
        }
        self
    }

    /// Adds a line in place of a mistake, unless its first move is there already.
    fn add_line(&mut self, mut parent: usize, mistake: &Mistake, line: &[Move], comment: &str) {
        let mover = mistake.turn.mover;
        if self
            .0
            .iter()
            .any(|(above, node)| *above == parent && node.play == Some((mover, line[0])))
        {
            return;
        }
        let first = self.0.len();
        for (&action, color) in line.iter().zip([mover, !mover].into_iter().cycle()) {
            self.0.push((parent, Node::of_move(color, action)));
            parent = self.0.len() - 1;
        }
        self.0[first].1.set_text("C", comment);
    }

    fn into_record(self, original: &Record) -> Result<Record> {
        Record::of_nodes(original.size(), self.0).map_err(|(_, fault)| anyhow!("{fault}"))
    }
}
