use fastrand::Rng;
use hexproof_board::{Bits, Color};
use hexproof_tactics::{Deductions, Holders, Lemma};
use hexproof_testing::assert_exercised;

use crate::reference::{Case, cases};

/// The same board with all outside a lemma drawn afresh, and perhaps one of its stones taken away.
fn elsewhere(case: &Case, lemma: Lemma<1>, color: Color, rng: &mut Rng) -> Case {
    let (grid, mut stones) = (&case.tactics.grid, [Bits::EMPTY; 2]);
    let mut room = 15u32.saturating_sub(lemma.outline.cells.count());
    let mut outside: Vec<usize> = (grid.all() - lemma.outline.region()).iter().collect();
    rng.shuffle(&mut outside);
    for cell in outside {
        match rng.u8(..8) {
            ..2 if room > 0 => room -= 1,
            ..6 => stones[color] |= Bits::single(cell),
            _ => stones[!color] |= Bits::single(cell),
        }
    }
    stones[color] |= lemma.outline.stones - lemma.outline.stones.lowest().only_if(rng.u8(..3) == 0);
    Case { tactics: case.tactics.clone(), stones }
}

#[test]
fn a_lemma_gives_only_true_wins_wherever_it_fits() {
    let (mut rng, mut lemmas) = (Rng::with_seed(2), Vec::new());
    let (mut used, mut beyond_h_search, mut ruled_out) = (0, 0, 0);
    let mut holders = Holders::default();
    for case in cases(1, 2500, 4..=6, 11..=15) {
        for color in
            Color::BOTH.into_iter().filter(|&color| case.winner(case.stones, !color) == color)
        {
            Lemma::list(
                &case.tactics.grid,
                case.tight_outline(case.stones, color),
                color,
                &mut lemmas,
            );
            for &lemma in lemmas.iter().cycle().take(12 * lemmas.len()) {
                let other = elsewhere(&case, lemma, color, &mut rng);
                let mut deductions = Deductions::default();
                deductions[color].compute_with(&other.tactics, other.stones, &[lemma]);
                holders.find(&other.tactics, &deductions[color].graph);
                if !holders.may_hold(lemma) {
                    assert!(!lemma.is_held(&deductions[color].graph), "{other}");
                    ruled_out += 1;
                }
                let (connections, plain) = (&deductions[color].connections, other.deductions());
                if connections.used_lemmas().is_empty() {
                    assert_eq!(connections.wins(), plain[color].connections.wins(), "{other}");
                    continue;
                }
                connections.wins().iter().for_each(|&win| other.assert_proves(win, color, color));
                used += 1;
                beyond_h_search +=
                    usize::from(connections.wins().len() > plain[color].connections.wins().len());
            }
        }
    }
    assert_exercised("lemmas that nothing could hold", ruled_out, 100);
    assert_exercised("lemmas that were used", used, 100);
    assert_exercised("wins that H-search alone misses", beyond_h_search, 30);
}
