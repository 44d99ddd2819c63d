//! `solve --estimate`.

use crate::harness::run;

#[test]
fn a_forecast_is_a_range_that_is_marked_as_an_estimate() {
    let found = run("solve 10 e6 --estimate --time-limit 2 --json").object(0);
    assert!(found["winner"].is_null() && found["estimate"]["open_ended"] == true);
    for field in ["cpu_seconds", "memory_bytes", "nodes"] {
        let range =
            ["low", "likely", "high"].map(|end| found["estimate"][field][end].as_f64().unwrap());
        assert!(0.0 < range[0] && range[0] < range[1] && range[1] < range[2], "{found}");
    }
    assert!(found["estimate"]["nodes"]["low"].as_u64() >= found["nodes"].as_u64());
    run("solve 10 e6 --estimate --time-limit 2")
        .assert_prints(0, &["Estimated", "CPU time: ~", "Memory:", "may take far more"]);
}

#[test]
fn a_trial_that_finishes_gives_the_verdict_and_its_cost() {
    let found = run("solve 6 c3 --estimate --json").object(0);
    assert_eq!(
        (&found["winner"], &found["estimate"]["nodes"]["high"]),
        (&"black".into(), &found["nodes"])
    );
    run("solve 6 c3 --estimate").assert_prints(0, &["Proven: Black wins"]);
}

#[test]
fn a_trial_of_next_to_nothing_gives_no_forecast() {
    assert!(run("solve 8 h4 --estimate --time-limit 0 --json").object(3)["estimate"].is_null());
}
