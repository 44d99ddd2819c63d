//! The shipped proofs, and playing against proofs.

use fastrand::Rng;
use hexproof_board::{Color, Position, Size, minimax};
use hexproof_testing::assert_exercised;
use serde_json::{Value, json};

use crate::client::{Server, strings};

#[test]
fn every_board_up_to_7x7_has_its_map_and_so_has_8x8() {
    let server = Server::start();
    let published = std::fs::read_to_string("../../hexproof/cases/openings.tsv").unwrap();
    let mut compared = 0;
    let small = (1..=7).flat_map(|columns| (1..=7).map(move |rows| format!("{columns}x{rows}")));
    for size in small.chain(["8x8".to_owned()]) {
        let (map, empty) = (
            server.ask("openings", json!({ "size": size })),
            Position::empty(size.parse().unwrap()),
        );
        let names = |cells: Vec<_>| hexproof_records::words::cell_list(&cells);
        let wins = names(
            empty
                .cells_of(None)
                .filter(|cell| map["openings"][cell.to_string()] == "black")
                .collect(),
        );
        let row = published
            .lines()
            .find_map(|line| line.strip_prefix(&format!("{size}\t")).map(str::to_owned));
        if let Some(expected) = row
            .or_else(|| (empty.size().area() <= 12).then(|| names(minimax::winning_moves(&empty))))
        {
            let sorted = |list: &str| {
                list.split_whitespace()
                    .map(str::to_owned)
                    .collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(sorted(&wins), sorted(&expected), "{size}");
            compared += 1;
        }
    }
    assert_exercised("maps compared", compared, 25);
    assert!(server.ask("proof/about", json!({ "proof": "7x7-a4" }))["longest_line"].is_u64());
    server.post("openings", br#"{"size":"10"}"#).assert_refused(404, "no map of 10x10");
    server.get("/api/proof/file/nothing").assert_refused(404, "does not hold this proof");
}

#[test]
fn the_map_of_9x9_is_the_one_in_the_manual() {
    let map = Server::start().ask("openings", json!({ "size": "9" }));
    let page = std::fs::read_to_string("../../../docs/researchers/maps.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.ends_with("g h i")).skip(1).take(9);
    let drawn = rows.flat_map(|row| row.split_whitespace().skip(1));
    let drawn = Vec::from_iter(drawn.map(|mark| if mark == "B" { "black" } else { "white" }));
    let cells = "9".parse::<Size>().unwrap().cells();
    assert_eq!(Vec::from_iter(cells.map(|cell| map["openings"][cell.to_string()].clone())), drawn);
    assert_eq!(map["proofs"]["e5"]["id"], "9x9-e5");
    assert_eq!(map["proofs"]["a2"], json!({ "id": null, "steps": null, "bytes": null }));
}

/// Plays at random among `cells` until the proof has connected, and shows `watch` each turn.
fn resist(
    server: Server,
    proof: &Value,
    cells: &[&str],
    rng: &mut Rng,
    mut watch: impl FnMut(&Value),
) -> Value {
    let mut moves = Vec::new();
    loop {
        let walk = server.ask("proof/walk", json!({ "proof": proof, "moves": moves }));
        if walk["over"] == true {
            return walk;
        }
        watch(&walk);
        let stones = [strings(&walk["black"]), strings(&walk["white"])].concat();
        let free: Vec<&str> = cells.iter().copied().filter(|cell| !stones.contains(cell)).collect();
        moves.push(free[rng.usize(..free.len())]);
    }
}

#[test]
fn the_carrier_is_all_that_the_winner_needs() {
    let (server, mut rng, mut checked) = (Server::start(), Rng::with_seed(1), 0);
    for size in ["4x4", "5x5", "6x5"] {
        let map = server.ask("openings", json!({ "size": size }));
        let cells: Vec<&str> =
            map["openings"].as_object().unwrap().keys().map(String::as_str).collect();
        for &opening in &cells {
            let name = map["openings"][opening].as_str().unwrap();
            let winner: Color = name.parse().unwrap();
            let end = resist(server, &map["proofs"][opening]["id"], &cells, &mut rng, |walk| {
                let (own, carrier) = (strings(&walk[name]), strings(&walk["carrier"]));
                let answered: usize = walk["branches"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|branch| strings(&branch["threats"]).len())
                    .sum();
                assert_eq!(answered, carrier.len(), "{walk}");
                let worst = Position::from_fn(size.parse().unwrap(), !winner, |cell| {
                    let cell = cell.to_string();
                    (!carrier.contains(&&*cell))
                        .then(|| if own.contains(&&*cell) { winner } else { !winner })
                });
                if carrier.len() <= 12 {
                    assert_eq!(minimax::winner(&worst), winner, "{walk}");
                    checked += 1;
                }
            });
            assert_eq!(end["winner"], name);
        }
    }
    assert_exercised("carriers", checked, 100);
}

#[test]
fn every_template_is_played_to_its_connection() {
    let (server, mut rng) = (Server::start(), Rng::with_seed(2));
    let catalogue = server.ask("templates", json!({}));
    // The seventh row takes minutes.
    let is_quick = |entry: &&serde_json::Value| !entry["name"].as_str().unwrap().starts_with("VII");
    for entry in catalogue["templates"].as_array().unwrap().iter().filter(is_quick) {
        let found = server
            .search(
                "template",
                json!({ "diagram": entry["diagram"], "verdict_only": true, "seconds": 600 }),
            )
            .finish();
        let end =
            resist(server, &found["proof"]["id"], &strings(&entry["cells"]), &mut rng, |_| ());
        let moves = end["line"].as_array().unwrap().len() as u64;
        assert!((2..=found["proof"]["longest_line"].as_u64().unwrap()).contains(&moves), "{entry}");
        let size: hexproof_board::Size = entry["size"].as_str().unwrap().parse().unwrap();
        let (black, ends) = (strings(&end["black"]), strings(&entry["stones"]));
        let (mut chain, mut place) = (vec![ends[0].parse().unwrap()], 0);
        while let Some(&stone) = chain.get(place) {
            let touching = size
                .neighbours(stone)
                .filter(|next| black.contains(&&*next.to_string()) && !chain.contains(next));
            chain.extend(touching.collect::<Vec<_>>());
            place += 1;
        }
        assert!(ends.iter().all(|end| chain.contains(&end.parse().unwrap())), "{end}");
        assert!(
            entry["edge"].is_null()
                || chain.iter().any(|cell| usize::from(cell.row) + 1 == size.rows()),
            "{end}"
        );
    }
}

#[test]
fn a_bridge_is_called_a_bridge() {
    let server = Server::start();
    for diagram in [" B\n. .\n B", "B .\n . B", " . B\nB .", " B\n. .\n==="] {
        let found = server.search("template", json!({ "diagram": diagram })).finish();
        assert_eq!(found["proof"]["longest_line"], 2, "{diagram}");
        let walk = server.ask("proof/walk", json!({ "proof": found["proof"]["id"] }));
        assert_eq!(walk["patterns"][0]["name"], "bridge (edge template II)", "{diagram}");
    }
}

#[test]
fn a_proof_that_was_made_is_downloaded_and_opened_again() {
    let server = Server::start();
    let made =
        server.search("prove", json!({ "game": server.game("5 a1") })).finish()["proof"].take();
    let file = server.get(&format!("/api/proof/file/{}", made["id"].as_str().unwrap())).body;
    assert_eq!(hexproof_checker::check(&file[..]).unwrap().player, hexproof_checker::Player::White);
    assert_eq!(server.post("proof/open", &file).json(200), made);
    server
        .post("proof/open", &file[..file.len() - 9])
        .assert_refused(400, "not a proof file: step");
    let occupied = json!({ "proof": made["id"], "moves": ["a1"] });
    server
        .post("proof/walk", occupied.to_string().as_bytes())
        .assert_refused(400, "move 1, a1: this is not an empty cell");
}
