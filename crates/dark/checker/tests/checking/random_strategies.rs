//! Random strategies on small boards, under each rule, with hidden and announced openings.

use dashu_int::UBig;
use hexproof_dark_checker::{Error, Game, Strategy};

use crate::bound;
use crate::brute_force::Plan;

fn for_random_plans(seed: u64, mut check: impl FnMut(Game, usize, Plan, &mut fastrand::Rng)) {
    let mut random = fastrand::Rng::with_seed(seed);
    for (columns, rows) in [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2)] {
        for number in 0..32 {
            let opening = (number & 4 != 0).then(|| random.usize(..columns * rows));
            let (game, owner) =
                (Game { columns, rows, is_abrupt: number & 2 != 0, opening }, number & 1);
            let plan = Plan::random(game, owner, &mut random);
            check(game, owner, plan, &mut random);
        }
    }
}

/// Checks a plan as a tree and as a graph, with no memory and with plenty, and with totals on both
/// sides of each change in the width of the checker's numbers. Says whether the bound is a true fraction.
fn check_every_form(game: Game, owner: usize, plan: &Plan) -> bool {
    let (expected, least) = (plan.bound(game, owner), plan.least_total());
    let below = |bits: usize| ((UBig::ONE << bits) / &least).max(UBig::ONE) * &least;
    let totals = [least.clone(), below(63), below(64), below(127), below(128), below(3000)];
    for (number, total) in totals.iter().enumerate() {
        let text = plan.to_file(game, owner, total, number % 3 != 1);
        let strategy = Strategy::read(text.as_bytes(), game.is_abrupt).unwrap();
        let memory = if number % 2 == 0 { 1 << 20 } else { 0 };
        assert_eq!(strategy.bound_within(memory, &|| false).unwrap(), expected, "{game}\n{text}");
    }
    !expected.denominator().is_one()
}

#[test]
fn the_bound_is_that_of_trying_every_response() {
    let mut fractions = 0;
    for_random_plans(1, |game, owner, plan, _| {
        fractions += usize::from(check_every_form(game, owner, &plan));
    });
    assert!(fractions > 30, "only {fractions} bounds were neither 0 nor 1");
}

/// On these boards a responder has sure wins, stones in hand, and worlds with one forced future.
#[test]
fn on_larger_boards_the_prunings_lose_nothing() {
    let (mut random, mut fractions) = (fastrand::Rng::with_seed(3), 0);
    for number in 0..36 {
        let (columns, rows) = [(3, 3), (2, 4), (4, 2)][number % 3];
        let opening = (columns == 3 || number & 2 != 0).then(|| random.usize(..columns * rows));
        let (game, owner) = (Game { columns, rows, is_abrupt: false, opening }, number & 1);
        let plan = Plan::keen(game, owner, &mut random);
        fractions += usize::from(check_every_form(game, owner, &plan));
    }
    assert!(fractions >= 8, "only {fractions} bounds were neither 0 nor 1");
}

#[test]
fn nor_do_those_of_the_abrupt_rule() {
    let (mut random, mut fractions) = (fastrand::Rng::with_seed(4), 0);
    for number in 0..80 {
        let sizes = if number < 8 { [(2, 4), (4, 2)] } else { [(2, 3), (3, 2)] };
        let (columns, rows) = sizes[number / 2 % 2];
        let opening = (number < 8 || number & 4 != 0).then(|| random.usize(..columns * rows));
        let (game, owner) = (Game { columns, rows, is_abrupt: true, opening }, number & 1);
        let plan = Plan::keen(game, owner, &mut random);
        fractions += usize::from(check_every_form(game, owner, &plan));
    }
    assert!(fractions >= 20, "only {fractions} bounds were neither 0 nor 1");
}

#[test]
fn any_history_that_can_arise_is_named_if_it_has_no_probe() {
    let mut longest = 0;
    for_random_plans(2, |game, owner, mut plan, random| {
        let (mut at, mut history) = (&mut plan, Vec::new());
        while at.0.iter().any(|probe| probe.2.iter().any(|next| !next.0.is_empty()))
            && random.u8(..8) > 0
        {
            let (probe, outcome) = (random.usize(..at.0.len()), random.usize(..2));
            if !at.0[probe].2[outcome].0.is_empty() {
                history.push(format!(
                    "{} {}",
                    game.cell_name(at.0[probe].0),
                    ["collided", "placed"][outcome]
                ));
                at = &mut at.0[probe].2[outcome];
            }
        }
        if std::mem::take(at).0.is_empty() {
            return;
        }
        let result = bound(plan.to_text(game, owner), game.is_abrupt);
        let Err(Error::Broken { history: named, cause }) = result else {
            panic!("{game}: {result:?}")
        };
        assert!(
            named.ends_with(&history.join(", ")) && cause.contains("no probe"),
            "{named}: {cause}"
        );
        longest = longest.max(history.len());
    });
    assert!(longest >= 4, "the longest history had {longest} probes");
}
