//! `verdicts`: adds the first moves of verified proofs to the book of verdicts.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hexproof_board::{Cell, Color, Position};
use hexproof_player::Opening;
use hexproof_strategy::{Certificate, Game};

use crate::support;

#[derive(clap::Args)]
pub struct Arguments {
    /// The book, which is made if it is missing
    book: PathBuf,
    /// Proofs of openings, which have one black stone and White to move, or else parts
    #[arg(required_unless_present = "parts_of")]
    proofs: Vec<PathBuf>,
    /// Take the proofs as answers to the loser's moves in this position, and list those that are still
    /// open. It is an opening, with White's reply if White wins
    #[arg(long, value_name = "POSITION")]
    parts_of: Option<String>,
}

pub fn run(Arguments { book, proofs, parts_of }: &Arguments) -> Result<()> {
    // Parts may come from several runs at once. The book itself is replaced, so it cannot hold the lock.
    let lock = File::create(book.with_extension("lock")).with_context(|| support::name(book))?;
    lock.lock()?;
    let mut openings = match book.exists() {
        true => Opening::read_all(&support::read(book)?).with_context(|| support::name(book))?,
        false => Vec::new(),
    };
    let mut open = None;
    if let Some(start) = parts_of {
        let opening = with_parts(&openings, start, proofs)?;
        open = Some(Vec::from_iter(opening.open_moves().map(|cell| cell.to_string())));
        put(&mut openings, opening);
    } else {
        for path in proofs {
            put(&mut openings, with_proof(path, opening_of)?);
        }
    }
    if !proofs.is_empty() {
        support::write(book, &Opening::write_all(&openings)?)?;
    }
    if let Some(open) = open {
        println!("{} moves are open: {}", open.len(), open.join(" "));
    }
    let whole = openings.iter().filter(|opening| opening.is_whole()).count();
    println!("{} has {whole} openings, and their half-turns", book.display());
    Ok(())
}

/// What the book has of the opening that begins at `start`, with these parts added.
fn with_parts(openings: &[Opening], start: &str, parts: &[PathBuf]) -> Result<Opening> {
    let start = hexproof_records::read(start)?.last_position().clone();
    let blank = blank_opening(&start)?;
    let mut opening = openings.iter().find(|old| same_start(old, &blank)).unwrap_or(&blank).clone();
    ensure!(
        opening.is_whole() || !openings.iter().any(|old| supersedes(old, &blank)),
        "the book has this opening whole, after a half-turn or with another winner or reply"
    );
    for path in parts {
        with_proof(path, |certificate| add_part(&mut opening, &start, certificate))?;
    }
    Ok(opening)
}

fn with_proof<T>(path: &Path, take: impl FnOnce(&Certificate) -> Result<T>) -> Result<T> {
    let read = || {
        let certificate = Certificate::read(File::open(path)?)?;
        ensure!(certificate.is_game(), "this proves a connection, and not who wins");
        take(&certificate)
    };
    read().with_context(|| support::name(path))
}

/// Several guesses at how an opening is won stand side by side, until one is whole.
fn put(openings: &mut Vec<Opening>, new: Opening) {
    openings.retain(|old| !same_start(old, &new) && !supersedes(&new, old));
    openings.push(new);
    openings.sort_by_key(|opening| (opening.size.columns(), opening.size.rows(), opening.stone));
}

fn same_start(a: &Opening, b: &Opening) -> bool {
    (a.size, a.stone, a.refutation) == (b.size, b.stone, b.refutation)
}

/// The book is read in all four forms, so an opening stands for its half-turn too.
fn supersedes(opening: &Opening, other: &Opening) -> bool {
    let stones = [opening.stone, opening.size.area() as u8 - 1 - opening.stone];
    opening.size == other.size && stones.contains(&other.stone) && opening.is_whole()
}

/// An opening with no replies yet, from the position in which its loser is first to move.
fn blank_opening(start: &Position) -> Result<Opening> {
    let size = start.size();
    ensure!(size.area() < Opening::NONE.into(), "the board is too large for the book");
    let index = |cell| size.index(cell) as u8;
    let stones = Color::BOTH.map(|color| Vec::from_iter(start.cells_of(Some(color)).map(index)));
    let (stone, refutation) = match (&stones[0][..], &stones[1][..], start.to_move()) {
        (&[stone], [], Color::White) => (stone, None),
        (&[stone], &[reply], Color::Black) => (stone, Some(reply)),
        _ => bail!("this is not an opening"),
    };
    let replies = vec![Opening::NONE; size.area() * (size.area() + 1)];
    Ok(Opening { size, stone, refutation, replies })
}

/// Plays every line of two moves against a proof.
fn opening_of(certificate: &Certificate) -> Result<Opening> {
    let is_opening = blank_opening(certificate.position())?.refutation.is_none();
    ensure!(is_opening, "this is not an opening: see --parts-of");
    let mut game = Game::new(certificate);
    game.reply();
    let mut opening = blank_opening(game.position())?;
    for first in game.position().cells_of(None) {
        if let Some(next) = after(&game, first) {
            fill_row(&mut opening, first, next);
        }
    }
    ensure!(opening.is_whole(), "the game is too short for the book");
    Ok(opening)
}

/// Lets a proof answer each open move after which it fits: the one that it was made for, and those that
/// miss its claim.
fn add_part(opening: &mut Opening, start: &Position, certificate: &Certificate) -> Result<()> {
    ensure!(certificate.proof().player() != start.to_move(), "this is a win for the other player");
    let mut fits = false;
    let open = Vec::from_iter(opening.open_moves());
    for first in start.cells_of(None) {
        let mut next = start.clone();
        next.play(first)?;
        let Some(game) = Game::at(certificate, next) else { continue };
        fits = true;
        if open.contains(&first) {
            fill_row(opening, first, game);
        }
    }
    ensure!(fits, "this answers no move in that position");
    Ok(())
}

/// Writes down the reply that is due in a game after the loser's `first` move, and that to each second.
fn fill_row(opening: &mut Opening, first: Cell, mut game: Game) {
    let size = opening.size;
    let reply = game.reply();
    let seconds = size.cells().map(|second| after(&game, second)?.reply());
    let row = &mut opening.replies[size.index(first) * (size.area() + 1)..];
    for (byte, reply) in row.iter_mut().zip([reply].into_iter().chain(seconds)) {
        *byte = reply.map_or(Opening::NONE, |cell| size.index(cell) as u8);
    }
}

/// The game after a move of the loser's, unless there is no such move.
fn after<'a>(game: &Game<'a>, cell: Cell) -> Option<Game<'a>> {
    let mut game = Some(game).filter(|game| game.awaits_opponent())?.clone();
    game.oppose(cell).ok().map(|()| game)
}
