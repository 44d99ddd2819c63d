//! Positions beyond minimax: large enough for helper threads to start and tables to overflow.

use std::sync::LazyLock;

use fastrand::Rng;
use hexproof_board::Position;
use hexproof_simd::Isa;
use hexproof_solver::{Goal, Options, Report, Technique, Techniques, Tuning};
use hexproof_testing::{assert_exercised, open_position};

use crate::harness::{TINY_MEMORY, describe, position, solved, winning_openings, with_threads};

/// Positions that take some hundreds of nodes, with the default search's report on each.
static CASES: LazyLock<Vec<(Position, Report)>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(1);
    let case = |_| {
        let (size, empty) = [("6x6", 32), ("7x7", 36), ("9x8", 42)][rng.usize(..3)];
        let position = open_position(&mut rng, size.parse().unwrap(), empty);
        let report = solved(&position, Goal::EveryMove, &Options::default());
        (position, report)
    };
    let cases = (0..600).map(case).filter(|(_, report)| (300..1500).contains(&report.nodes));
    let cases: Vec<_> = cases.take(12).collect();
    assert_exercised("positions", cases.len(), 12);
    cases
});

/// Returns the nodes for all cases.
fn assert_same_verdicts(options: &Options) -> u64 {
    let check = |(position, expected): &(Position, Report)| {
        let report = solved(position, Goal::EveryMove, options);
        assert_eq!(report.winner, expected.winner, "{}", describe(position));
        assert_eq!(report.winning_moves, expected.winning_moves, "{}", describe(position));
        report.nodes
    };
    CASES.iter().map(check).sum()
}

fn default_nodes() -> u64 {
    CASES.iter().map(|(_, report)| report.nodes).sum()
}

#[test]
fn one_thread_repeats_exactly_on_every_instruction_set() {
    for isa in Isa::available() {
        for (position, expected) in CASES.iter() {
            let report = solved(position, Goal::EveryMove, &Options { isa, ..Options::default() });
            assert_eq!(&report, expected, "{} on {}", isa.name(), describe(position));
        }
    }
}

#[test]
fn a_full_table_slows_the_search_and_changes_no_verdict() {
    let nodes = assert_same_verdicts(&Options { memory: TINY_MEMORY, ..Options::default() });
    assert!(nodes > default_nodes(), "the table never filled");
}

#[test]
fn threads_change_no_verdict() {
    for (threads, memory) in [(2, 1 << 30), (8, 1 << 30), (3, 8 * TINY_MEMORY), (4, TINY_MEMORY)] {
        let nodes = assert_same_verdicts(&Options { memory, ..with_threads(threads) });
        assert_ne!(nodes, default_nodes(), "no helper thread took part");
    }
}

#[test]
fn threads_with_a_tiny_table_draw_the_published_6x6_map() {
    let options = Options { memory: TINY_MEMORY, ..with_threads(4) };
    assert_eq!(
        solved(&position("6"), Goal::EveryMove, &options).winning_moves,
        winning_openings("6x6")
    );
}

#[test]
fn each_technique_changes_the_search_and_no_verdict() {
    // Without connections these take too long, and they have no symmetry.
    let apart = [Technique::Connections, Technique::Symmetry];
    // These searches are too short for advice.
    for &technique in Technique::ALL.iter().filter(|&&technique| technique != Technique::Advice) {
        let options =
            Options { techniques: Techniques::ALL.without(technique), ..Options::default() };
        if apart.contains(&technique) {
            let [on, off] =
                [&Options::default(), &options].map(|o| solved(&position("5"), Goal::EveryMove, o));
            assert_eq!(off.winning_moves, winning_openings("5x5"));
            assert!(off.nodes > on.nodes, "{} does nothing", technique.name());
        } else {
            assert_ne!(
                assert_same_verdicts(&options),
                default_nodes(),
                "{} does nothing",
                technique.name()
            );
        }
    }
}

#[test]
fn the_history_makes_up_for_much_of_a_network() {
    let blank = Techniques::ALL.without(Technique::Network);
    let [with, without] = [blank, blank.without(Technique::History)].map(|techniques| {
        let options = Options { techniques, ..Options::default() };
        let nodes = |moves| solved(&position(moves), Goal::Winner, &options).nodes;
        ["6 b2", "6 c3", "6 e2", "6 b4"].map(nodes).iter().sum::<u64>()
    });
    assert!(3 * with < 2 * without, "{with} nodes against {without}");
}

#[test]
fn advice_changes_the_search_and_no_verdict() {
    let tuning = Tuning { advice_work: 20, ..Tuning::default() };
    let advised = assert_same_verdicts(&Options { tuning, ..Options::default() });
    assert_ne!(advised, default_nodes());
    assert_same_verdicts(&Options { tuning, ..with_threads(4) });
    let techniques = Techniques::ALL.without(Technique::Advice);
    let unadvised = assert_same_verdicts(&Options { tuning, techniques, ..Options::default() });
    assert_eq!(unadvised, default_nodes());
    let cramped = Options { memory: 16 << 20, ..Options::default() };
    let nodes = assert_same_verdicts(&cramped);
    assert_eq!(assert_same_verdicts(&Options { tuning, ..cramped }), nodes);
}

/// A node once listed two concessions with the same cells, tried the second and updated the first,
/// for ever. Concessions that look free make the search try all that it lists.
#[test]
fn searches_end_however_eager_they_are_to_concede() {
    let tuning = Tuning { concession_share: 0.05, concession_cost: 0.0, ..Tuning::default() };
    let nodes = assert_same_verdicts(&Options { tuning, ..Options::default() });
    assert_ne!(nodes, default_nodes(), "no concession was tried");
}
