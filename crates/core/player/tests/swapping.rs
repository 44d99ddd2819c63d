//! The swap rule and the opening books.

use std::collections::HashSet;

use hexproof_board::{Color, Position, Size, Symmetry, minimax};
use hexproof_player::{
    Analysis, BookEntry, Level, MoveValue, Player, Situation, SwapPhase, Verdict, fairest,
};
use hexproof_records::{Move, Record};
use hexproof_testing::assert_exercised;

fn read(text: &str) -> Record {
    hexproof_records::read(text).unwrap()
}

fn player() -> Player {
    Player { most_visits: 60, ..Player::default() }
}

fn analyze(player: &Player, game: &Record) -> Analysis {
    let phase = SwapPhase::after(game, game.move_count(), true);
    player.analyze_watching(game.last_position(), phase, &mut || 0.0, &mut |_| ()).unwrap()
}

fn decide(game: &str, level: u8, seed: u64) -> Move {
    let (game, level) = (read(game), Level::new(level).unwrap());
    player().decide(Situation::of(&game, true), level, seed, &mut || 0.0).unwrap().unwrap().action
}

#[test]
fn the_analysis_and_the_review_of_a_swap_agree_with_minimax() {
    let (player, mut blamed) = (Player::default(), 0);
    for size in ["2x2", "3x3", "4x3", "3x4"] {
        let opening = analyze(&player, &read(size));
        assert_eq!((opening.winner, opening.win_rate), (Some(Color::White), 0.0));
        assert!(opening.moves.is_sorted_by_key(|stone| stone.is_swapped));
        for stone in &opening.moves {
            let game = read(&format!("{size} {}", stone.cell));
            let is_strong = minimax::winner(game.last_position()) == Color::Black;
            let answer = analyze(&player, &game);
            assert_eq!((stone.is_swapped, answer.swap), (is_strong, Some(f32::from(is_strong))));
            assert_eq!(answer.winner, Some(Color::White));

            let other = game.last_position().cells_of(None).next().unwrap().to_string();
            for second in ["swap-pieces", "swap-sides", &other] {
                let later = read(&format!("{size} {} {second}", stone.cell));
                let loser = if second == "swap-sides" { Color::White } else { Color::Black };
                let has_lost = minimax::winner(later.last_position()) == loser;
                let review = player.review_game(&later, true, &mut || 0.0).unwrap();
                assert_eq!(review.decisive().map(|turn| turn.number), has_lost.then_some(2));
                assert_eq!(review.turns[0].better_move(), None);
                let better = review.turns[1].better_move();
                assert_eq!(better.is_some(), has_lost);
                assert!(better.is_none_or(|better| {
                    let game = read(&format!("{size} {} {better}", stone.cell));
                    minimax::winner(game.last_position()) == Color::White
                }));
                blamed += usize::from(has_lost);
            }
        }
    }
    assert_exercised("wrong choices", blamed, 40);
}

#[test]
fn a_stone_that_ends_the_game_cannot_be_swapped() {
    let opening = analyze(&Player::default(), &read("3x1"));
    assert_eq!((opening.winner, opening.moves[0].is_swapped), (Some(Color::Black), false));
}

#[test]
fn no_first_stone_that_is_recommended_or_played_would_be_swapped() {
    for size in ["5", "11", "13", "14", "19"] {
        let advised = analyze(&player(), &read(size)).moves[0].cell;
        let review = player().review_game(&read(&format!("{size} c3")), true, &mut || 0.0).unwrap();
        let played: HashSet<_> = (0..12).map(|seed| decide(size, 10, seed).to_string()).collect();
        assert!(played.len() >= 3, "{size}: {played:?}");
        let others = review.assessments[0].best_move.map(|best| best.to_string());
        for stone in played.into_iter().chain(others).chain([advised.to_string()]) {
            let game = format!("{size} {stone}");
            assert!(!decide(&game, 10, 0).is_swap(), "{game}");
            assert!(analyze(&player(), &read(&game)).swap < Some(0.5001), "{game}");
        }
    }
}

#[test]
fn the_acute_corners_and_the_middle_of_the_openers_edge_are_never_among_the_fairest() {
    for side in [11, 13, 14, 19] {
        let size = Size::new(side, side).unwrap();
        let stones = player().first_stones(&Position::empty(size), &mut || 0.0).unwrap();
        let weak = [0, 1, side / 2].map(|at| size.cell(at));
        let is_weak = |cell| weak.contains(&cell) || weak.contains(&size.turned(cell));
        assert!(!fairest(&stones).iter().any(|stone| is_weak(stone.cell)), "{side}");
    }
}

#[test]
fn no_estimate_of_a_first_stone_leans_against_the_book_of_verdicts() {
    let mut known = 0;
    for size in ["7", "8", "9"] {
        let empty = read(size).last_position().clone();
        let stones =
            Player { most_visits: 1, ..player() }.first_stones(&empty, &mut || 0.0).unwrap();
        for stone in &stones {
            let game = read(&format!("{size} {}", stone.cell));
            let Some(verdict) = Verdict::of(game.last_position()) else { continue };
            assert_eq!(stone.chance > 0.5, verdict.winner == Color::Black, "{size} {}", stone.cell);
            assert!(verdict.winner == Color::White || !fairest(&stones).contains(stone));
            known += 1;
        }
    }
    assert_exercised("verdicts", known, 170);
}

#[test]
fn the_openers_chance_is_that_of_a_stone_that_is_not_proven_to_lose() {
    let mut mixed = 0;
    for size in ["9", "10"] {
        let opening = analyze(&Player { most_visits: 6, ..player() }, &read(size));
        let (proven, open): (Vec<&MoveValue>, Vec<_>) =
            opening.moves.iter().partition(|m| m.is_proven);
        let Some(best) = open.first() else { continue };
        assert_eq!(opening.win_rate, best.win_rate, "{size}");
        mixed += usize::from(!proven.is_empty());
    }
    assert_exercised("boards with both kinds", mixed, 1);
}

#[test]
fn the_books_hold_every_first_stone_in_each_form_and_their_replies_vary() {
    for side in [11, 13, 14, 19] {
        let size = Size::new(side, side).unwrap();
        let mut most_replies = 0;
        for cell in size.cells() {
            let mut position = Position::empty(size);
            position.play(cell).unwrap();
            let entry = BookEntry::of(&position).unwrap();
            assert!((0.01..=0.99).contains(&entry.chance));
            let mirror = Symmetry { is_mirrored: true, is_turned: false };
            assert_eq!(BookEntry::of(&mirror.position(&position)), Some(entry.seen(size, mirror)));
            if entry.chance >= 0.5 && !entry.moves.is_empty() {
                let mut replies = HashSet::new();
                for seed in 0..4 {
                    let reply = decide(&format!("{side} {cell}"), 10, seed);
                    assert!(entry.fair_moves().any(|fair| Move::Stone(fair.cell) == reply));
                    replies.insert(reply.to_string());
                }
                most_replies = most_replies.max(replies.len());
            }
        }
        assert!(most_replies > 1, "{side}: each first stone always gets one reply");
    }
}

#[test]
fn the_shipped_network_runs_at_full_speed_on_every_processor() {
    assert!(Player::default().network.is_bounded());
}

#[test]
fn only_a_swap_of_the_first_stone_shows_the_rule() {
    let shows = |text| hexproof_player::shows_swap_rule(&hexproof_records::read(text).unwrap());
    assert!(shows("(;GM[11]SZ[5];B[c3](;W[b2])(;W[swap-pieces]))"));
    assert!(!shows("(;GM[11]SZ[5];B[c3];W[b2];B[a1];W[swap-pieces])"));
}
