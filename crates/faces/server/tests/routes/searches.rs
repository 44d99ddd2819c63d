//! Searches: their places, their end, and their answers.

use serde_json::json;
use tungstenite::Message;

use crate::client::{Server, strings};

#[test]
fn searches_take_turns_and_end_with_their_sockets() {
    let server = Server::start();
    let endless = json!({ "game": server.game("13 a1") });
    let mut running: Vec<_> = (0..4).map(|_| server.search("solve", endless.clone())).collect();
    server.await_load(4, 0);
    let mut fifth = server.search("solve", json!({ "game": server.game("3") }));
    assert_eq!(fifth.next()["event"], "waiting");
    // A game does not wait behind them.
    let reply =
        server.search("move", json!({ "game": server.game("2 a1"), "level": "perfect" })).finish();
    assert_eq!(reply["slip"]["played"], "a1");

    let mut stopped = running.pop().unwrap();
    assert_eq!(stopped.next()["event"], "progress");
    stopped.0.send(Message::text("stop")).unwrap();
    let partial = stopped.finish();
    assert_eq!((&partial["complete"], &partial["winner"]), (&json!(false), &json!(null)));
    assert_eq!(strings(&fifth.finish()["proven_wins"]), ["c1", "a2", "b2", "c2", "a3"]);
    drop(running);
    server.await_load(0, 0);
}

#[test]
fn a_search_that_cannot_be_done_says_why() {
    let server = Server::start();
    let [small, over, large] = ["8", "1 a1", "20"].map(|record| server.game(record));
    for (name, request, cause) in [
        ("move", json!({ "game": small, "level": "perfect" }), "at most 49 cells"),
        ("move", json!({ "game": small, "level": 11 }), "from 1 to 10"),
        ("move", json!({ "game": over }), "the game is over"),
        ("move", json!({ "game": large, "level": 1 }), "at most 19x19"),
        ("analyze", json!({ "game": large }), "at most 19x19"),
        ("review", json!({ "game": large }), "at most 19x19"),
        ("prove", json!({ "game": large }), "at most 19x19"),
        ("solve", json!({ "game": small, "seconds": 3601 }), "at most 3600"),
        ("solve", json!({ "game": small, "seconds": 0 }), "above 0"),
        ("solve", json!({}), "missing field `game`"),
        ("template", json!({ "diagram": "B ?" }), "line 1, column 3"),
    ] {
        server.search(name, request).assert_refused(cause);
    }
}

#[test]
fn a_game_without_moves_or_already_over_is_reviewed_and_analysed() {
    let server = Server::start();
    for (record, winner) in [("(;GM[11]SZ[3]RE[Void])", "black"), ("1x2 a1 a2", "white")] {
        for name in ["review", "analyze", "solve", "prove"] {
            assert_eq!(
                server.search(name, json!({ "game": server.game(record) })).finish()["winner"],
                winner,
                "{name}"
            );
        }
    }
}

#[test]
fn an_analysis_takes_the_swap_rule_from_the_game_unless_it_is_told() {
    let server = Server::start();
    let game = server.game("(;GM[11]SZ[3]RU[swap];B[b2])");
    let winner = |request| server.search("analyze", request).finish()["winner"].take();
    assert_eq!(winner(json!({ "game": game })), "white");
    assert_eq!(winner(json!({ "game": game, "swap_rule": false })), "black");
}

#[test]
fn a_mistake_is_tried_again_with_the_help_of_its_review() {
    let server = Server::start();
    let review = server.search("review", json!({ "game": server.game("3 a1 c3") })).finish();
    assert_eq!(review["mistakes"][0]["better_line"][0], "b2");
    let retry = |record| server.search("retry", json!({ "game": server.game(record) })).finish();
    let (good, bad, over) = (retry("3 a1 b2"), retry("3 a1 c3"), retry("1 a1"));
    assert_eq!(json!([good["winner"], good["reply"].is_string()]), json!(["white", true]));
    assert_eq!(json!([bad["winner"], bad["black_win_rate"]]), json!(["black", 1.0]));
    assert_eq!(json!([over["winner"], over["reply"]]), json!(["black", null]));
    server.search("retry", json!({ "game": server.game("20 a1") })).assert_refused("at most 19x19");
}

#[test]
fn an_opening_that_is_swapped_is_not_blamed() {
    let server = Server::start();
    let first = |record| {
        server.search("review", json!({ "game": server.game(record) })).finish()["moves"][0].take()
    };
    assert_eq!(first("#3,a1b2")["threw_away_a_win"], true);
    for swapped in [first("#3,a1:sb2"), first("#3,a1:Sb2")] {
        assert_eq!(
            (&swapped["threw_away_a_win"], &swapped["better_move"]),
            (&json!(false), &json!(null))
        );
    }
}
