//! The solver's proofs, played as strategies.

use fastrand::Rng;
use hexproof_board::{Bits, Cell, Grid, Position, minimax};
use hexproof_solver::{Goal, Options, Subject};
use hexproof_strategy::{Certificate, Game};
use hexproof_testing::{assert_exercised, open_position};

use crate::harness::{describe, position, proved};

/// The proofs of a position and of each move from it.
fn certificates(start: &Position) -> Vec<Certificate> {
    let (_, mut proofs) = proved(start, Goal::EveryMove, &Options::default());
    let subjects = start.cells_of(None).map(Subject::After).chain([Subject::Position]);
    let read = |subject| {
        let mut file = Vec::new();
        let written = proofs.write(subject, &mut file).unwrap();
        let certificate = Certificate::read(&file[..]).unwrap();
        assert_eq!(certificate.longest_line(), written.longest_line);
        let claim = certificate.proof().claim(certificate.root());
        let checked = hexproof_checker::check(&file[..]).unwrap().claim;
        assert_eq!([claim.stones, claim.cells], checked.map(Bits::from_iter));
        certificate
    };
    subjects.map(read).collect()
}

/// Lets the proof move, and says whether the game goes on.
fn advance(certificate: &Certificate, game: &mut Game) -> bool {
    game.reply();
    let (now, start) = (game.position(), certificate.position());
    let Some(winner) = now.winner() else {
        assert!(game.awaits_opponent(), "no reply in {}", describe(now));
        return true;
    };
    assert_eq!(winner, certificate.proof().player(), "from {}", describe(start));
    assert!(
        start.cells_of(None).count() - now.cells_of(None).count() <= certificate.longest_line()
    );
    false
}

fn count_games(certificate: &Certificate, mut game: Game) -> usize {
    if !advance(certificate, &mut game) {
        return 1;
    }
    let after = |cell| {
        let mut next = game.clone();
        next.oppose(cell).unwrap();
        count_games(certificate, next)
    };
    game.position().cells_of(None).map(after).sum()
}

#[test]
fn every_game_on_4x4_is_won() {
    let games = certificates(&position("4")).iter().map(|c| count_games(c, Game::new(c))).sum();
    assert_exercised("games", games, 10_000);
}

#[test]
fn a_proof_wins_from_any_other_position_that_it_fits() {
    let (mut rng, mut fitting, mut others) = (Rng::with_seed(1), 0, 0);
    for certificate in certificates(&position("4")) {
        let winner = certificate.proof().player();
        assert!(Game::at(&certificate, position("5")).is_none());
        for _ in 0..400 {
            let start = open_position(&mut rng, certificate.position().size(), 11);
            let Some(mut game) = Game::at(&certificate, start.clone()) else {
                others += 1;
                continue;
            };
            assert_eq!(minimax::winner(&start), winner, "from {}", describe(&start));
            game.reply();
            while game.position().winner().is_none() {
                game.oppose(at_random(&game, &mut rng)).unwrap();
                game.reply();
            }
            assert_eq!(game.position().winner(), Some(winner), "from {}", describe(&start));
            fitting += 1;
        }
    }
    assert_exercised("positions that fit", fitting, 30);
    assert_exercised("positions that do not", others, 1000);
}

fn at_random(game: &Game, rng: &mut Rng) -> Cell {
    let cells: Vec<Cell> = game.position().cells_of(None).collect();
    cells[rng.usize(..cells.len())]
}

/// The move that, after the proof's reply, leaves the winner furthest from a chain.
fn stubbornly(game: &Game, rng: &mut Rng) -> Cell {
    let (grid, winner) = (Grid::<2>::new(game.position().size()), !game.position().to_move());
    let stones_needed = |cell: Cell| {
        let mut next = game.clone();
        next.oppose(cell).unwrap();
        next.reply();
        let (stones, [near, far]) = (grid.stones(next.position()), grid.edges(winner));
        let (mut reached, mut front, mut needed) = (Bits::EMPTY, near, 0);
        loop {
            reached |= grid.flood(front, stones[winner]);
            if reached.meets(far) {
                return needed;
            }
            reached |= (grid.grow(reached) | near) & grid.free(stones);
            (front, needed) = (grid.grow(reached), needed + 1);
        }
    };
    game.position().cells_of(None).max_by_key(|&cell| (stones_needed(cell), rng.u8(..))).unwrap()
}

#[test]
fn thousands_of_games_are_won_against_random_and_stubborn_play() {
    let mut rng = Rng::with_seed(1);
    let mut starts = vec![position("6")];
    starts.extend(
        [("7x7", 36), ("9x8", 42)]
            .map(|(size, empty)| open_position(&mut rng, size.parse().unwrap(), empty)),
    );
    let mut games = 0;
    for certificate in starts.iter().flat_map(certificates) {
        for opponent in [at_random, stubbornly].into_iter().cycle().take(36) {
            let mut game = Game::new(&certificate);
            while advance(&certificate, &mut game) {
                game.oppose(opponent(&game, &mut rng)).unwrap();
            }
            games += 1;
        }
    }
    assert_exercised("games", games, 4000);
}
