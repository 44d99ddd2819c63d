//! A review in words.

use hexproof_player::{Assessment, GameReview, Mistake, SwapPhase, Turn};
use hexproof_records::Move;

use crate::output::{board, estimate, wrap};

/// The most mistakes that are listed for people.
pub const MOST_LISTED: usize = 5;

pub fn describe(review: &GameReview, mistakes: &[Mistake]) -> String {
    let GameReview { positions, assessments, turns, start, .. } = review;
    let (decisive, proven_from) = (review.decisive(), review.proven_from());
    let shown = decisive.map_or(proven_from.clamp(*start, turns.len()), |turn| turn.number - 1);
    let winning = assessments[shown].best_move.filter(|_| assessments[shown].winner.is_some());
    let width = turns.iter().map(|turn| turn.action.to_string().len()).fold(5, usize::max);
    let mut text: String = turns.iter().map(|turn| row(turn, width)).collect();
    let from_book = (1..=turns.len()).filter(|&moves| review.is_from_book(moves));
    if let moves @ [_, ..] = &from_book.map(|moves| moves.to_string()).collect::<Vec<_>>()[..] {
        text += &format!(
            "From the book of verified proofs: the verdict after move {}.\n",
            moves.join(", ")
        );
    }
    let moment = if shown == 0 { "At the start".to_owned() } else { format!("After move {shown}") };
    text += &format!("\n{moment}, with {} to move", positions[shown].to_move());
    text += match winning {
        Some(Move::Stone(_)) => "; * wins:\n",
        Some(_) => "; swapping wins:\n",
        None => ":\n",
    };
    let mark = |cell| (winning == Some(Move::Stone(cell))).then(|| "*".to_owned());
    text += &board(&positions[shown], mark);
    if !mistakes.is_empty() {
        text += "\nThe worst moves:\n";
        text += &list(mistakes.iter().map(|mistake| ("Move ".to_owned(), mistake)));
    }
    let is_opening =
        |mistake: &Mistake| SwapPhase::of(&mistake.position, true) == SwapPhase::FirstMove;
    if !review.has_swap_rule && mistakes.iter().take(MOST_LISTED).any(is_opening) {
        text +=
            "If the game had the swap rule, give --swap-rule: a weak first stone may be meant.\n";
    }
    text += &format!("\n{}\n", summary(review));
    if decisive.is_some() {
        let is_a_swap = winning.is_some_and(Move::is_swap);
        let subject =
            if is_a_swap { "that the first stone wins" } else { "of the win that was lost" };
        text += &format!(
            "For a proof {subject}, give the record to solve --move {shown} --proof FILE.\n"
        );
    }
    text
}

/// A numbered paragraph for each.
pub fn list<'a>(mistakes: impl Iterator<Item = (String, &'a Mistake)>) -> String {
    let entry = |(place, mistake): (String, &Mistake)| {
        let turn @ Turn { number, mover, action, .. } = mistake.turn;
        let (judgement, advice) = match (mistake.is_proven(), turn.chance_before()) {
            (true, _) => ("Proven: it throws away a win.".to_owned(), "A winning line"),
            (false, chance) => {
                let before =
                    if turn.was_won() { "a proven win".to_owned() } else { estimate(chance) };
                let after = match turn.after.winner {
                    Some(_) => "a proven loss".to_owned(),
                    None => estimate(chance - turn.fall()),
                };
                (format!("Estimated: from {before} to {after}."), "This looks better")
            }
        };
        let lesson = mistake.lesson.as_ref().map_or(String::new(), |lesson| lesson.words() + " ");
        let line = mistake.line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        wrap(
            &format!("  {place}{number}, {mover} {action}. {judgement} {lesson}{advice}: {line}."),
            "    ",
        )
    };
    mistakes.take(MOST_LISTED).map(entry).collect()
}

pub fn summary(review: &GameReview) -> String {
    let is_given_up = review.turns.last().is_some_and(Turn::ends_the_game);
    let proviso = if is_given_up { " if the game is played on" } else { "" };
    let mut text = match (review.decisive(), review.won_since()) {
        (Some(turn @ Turn { number, mover, action, .. }), _) => {
            format!("The decisive move was {number}, {mover} {action}. {}", remark(turn))
        }
        (None, Some((winner, 0))) => {
            format!("Proven: {winner} wins from the start{proviso}, and no move threw a win away.")
        }
        (None, Some((winner, since))) => format!(
            "Proven: {winner} wins after move {since}{proviso}, and no later move threw a win away."
        ),
        (None, None) => {
            let last = review.assessments[review.turns.len()];
            return format!("The last position was not solved. {}{proviso}.", standing(last));
        }
    };
    if let Some([first, last]) = review.turning_moves() {
        text += &format!(" A win is proven to have been lost in one of moves {first} to {last}.");
    }
    if review.decisive().is_some_and(|turn| review.proven_from() > turn.number) {
        text += &format!(
            "\nThe position after move {} was not solved, so a later move may have turned the game again.",
            review.proven_from() - 1
        );
    } else if review.proven_from() > review.start {
        text += &format!(
            "\nThe position after move {} was not solved; a longer --time-limit may reach further back.",
            review.proven_from() - 1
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

pub fn standing_after(turn: &Turn) -> String {
    standing(turn.after) + if turn.ends_the_game() { " if played on" } else { "" }
}

/// Whether a text is just what [`standing_after`] and [`remark`] say of a move that is not proven.
pub fn is_estimate(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("Estimated: Black ~") else { return false };
    let words: Vec<&str> = rest.trim_start_matches(char::is_numeric).split(' ').collect();
    matches!(
        words[..],
        ["%."] | ["%", "if", "played", "on."] | ["%.", _, "is", "estimated", "to", "be", "better."]
    )
}

pub fn remark(turn: &Turn) -> String {
    match (turn.better_move(), turn.refutation()) {
        (Some(better), Some(reply)) => format!(
            "It throws away a proven win: {better} wins, and {} loses to {reply}.",
            turn.action
        ),
        (Some(better), None) if turn.threw_away_a_win() => {
            format!("It throws away a proven win: {better} wins.")
        }
        (Some(better), None) => format!("{better} is estimated to be better."),
        (None, _) => String::new(),
    }
}

fn row(turn: &Turn, width: usize) -> String {
    let (action, standing) = (turn.action.to_string(), standing_after(turn));
    let (number, mover, remark) = (turn.number, turn.mover, remark(turn));
    let row = format!("{number:>3}. {mover} {action:<width$} {standing:<22} {remark}");
    row.trim_end().to_owned() + "\n"
}

/// One line, for a game among several.
pub fn headline(review: &GameReview) -> String {
    let worst = review.turns.iter().filter(|turn| turn.better_move().is_some());
    let worst = review.decisive().or(worst.max_by(|a, b| a.fall().total_cmp(&b.fall())));
    let is_doubtful = review.decisive().is_some() && review.surely_decisive().is_none();
    let verdict =
        Vec::from_iter(summary(review).lines().take(1 + usize::from(is_doubtful))).join(" ");
    match worst {
        Some(turn @ Turn { number, mover, action, .. }) if review.decisive().is_none() => {
            format!("{verdict} The worst move may be {number}, {mover} {action}. {}", remark(turn))
        }
        _ => verdict,
    }
}
