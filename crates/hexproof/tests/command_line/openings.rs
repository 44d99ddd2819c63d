use serde_json::json;

use crate::harness::run;

#[test]
fn json_gives_the_winner_after_each_first_move() {
    let object = run("openings 2 --json").object(0);
    assert_eq!(object["size"], "2x2");
    assert_eq!(
        object["openings"],
        json!({ "a1": "white", "b1": "black", "a2": "black", "b2": "white" })
    );
    assert!(object["nodes"].is_u64() && object["seconds"].is_f64(), "{object}");
}

#[test]
fn people_get_the_map_and_what_follows_for_the_swap_rule() {
    let map = "  a b c\n1 W W B\n 2 B B B\n  3 B W W\n";
    run("openings 3")
        .assert_prints(0, &[map, "5 win for Black", "swap after a B, and play on after a W"]);
    run("openings 4x3").assert_prints(0, &["12 win for Black", "always swap"]);
    run("openings 3x4").assert_prints(0, &["0 win for Black", "never swap"]);
    run("openings 1").assert_prints(0, &["no time to swap"]);
}

#[test]
fn the_map_says_when_each_opening_was_settled() {
    let map = run("openings 6 --threads 1 --json").object(0);
    let settled = map["settled_after"].as_object().unwrap();
    let nodes = |cell: &str| settled[cell]["nodes"].as_u64().unwrap();
    assert_eq!((settled.len(), nodes("b1")), (36, nodes("e6")));
    assert!(nodes("c3") < nodes("b1") && Some(nodes("b1")) <= map["nodes"].as_u64());
}
