//! The claims of the files that have passed the checker, board by board.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use hexproof_board::{Grid, Position, Size, Symmetry, WIDEST};
use hexproof_solver::Known;

use crate::claims::{Claim, moved};

/// A search is offered at most so many claims.
const MOST_OFFERED: usize = 1 << 16;
/// A proof has about so many steps for each node that it took.
const STEPS_PER_NODE: f32 = 16.0;

/// Claims, each with the number of its file. When it is full it gives up the cheaper half.
pub struct Pile {
    claims: Vec<(Claim, u32)>,
    most: usize,
}

impl Pile {
    pub fn new(memory: usize) -> Pile {
        Pile { claims: Vec::new(), most: (memory / size_of::<(Claim, u32)>()).max(1024) }
    }

    pub fn push(&mut self, claim: Claim, number: u32) {
        if self.claims.len() >= self.most {
            self.claims
                .select_nth_unstable_by(self.most / 2, |a, b| b.0.steps.total_cmp(&a.0.steps));
            self.claims.truncate(self.most / 2);
        }
        self.claims.push((claim, number));
    }
}

#[derive(Default)]
pub struct Shelf {
    boards: HashMap<Size, (Vec<PathBuf>, Pile)>,
}

/// The same for a file in every run, and seldom the same for two. Its two lowest bits are 0.
pub fn number_of(path: &Path) -> u32 {
    crc32fast::hash(path.file_name().unwrap_or_default().as_encoded_bytes()) << 2
}

/// The symmetry in the two lowest bits of a claim's number.
pub fn symmetry_of(number: u32) -> Symmetry {
    Symmetry { is_turned: number & 2 != 0, is_mirrored: number & 1 != 0 }
}

impl Shelf {
    pub fn add(&mut self, size: Size, path: &Path, new: Pile) {
        let empty = || (Vec::new(), Pile { claims: Vec::new(), most: new.most });
        let (paths, pile) = self.boards.entry(size).or_insert_with(empty);
        paths.push(path.to_owned());
        new.claims.into_iter().for_each(|(claim, number)| pile.push(claim, number));
    }

    pub fn remove(&mut self, path: &Path) {
        let gone = number_of(path);
        for (paths, pile) in self.boards.values_mut() {
            paths.retain(|other| other != path);
            pile.claims.retain(|&(_, number)| number != gone);
        }
    }

    /// The files that may have a claim: first those with its number, then all others of its board.
    pub fn files_for(&self, number: u32, size: Size) -> Vec<PathBuf> {
        let mut paths = self.boards.get(&size).map_or(Vec::new(), |(paths, _)| paths.clone());
        paths.sort_by_cached_key(|path| number_of(path) != number & !3);
        paths
    }

    /// The claims that a line from a position could come to: those that lack the fewest stones first,
    /// and of those the costliest.
    pub fn claims_for(&self, position: &Position) -> impl Iterator<Item = Known> + Send + use<> {
        let (size, mut found) = (position.size(), Vec::new());
        let keep_best = |found: &mut Vec<(u32, std::cmp::Reverse<u32>, u32, &Claim)>| {
            found.sort_by_key(|&(missing, steps, ..)| (missing, steps));
            found.truncate(MOST_OFFERED);
        };
        for bits in 0..4 {
            let form = symmetry_of(bits).position(position);
            let Some((_, pile)) = self.boards.get(&form.size()) else { continue };
            let stones = Grid::<WIDEST>::new(form.size()).stones(&form);
            for (claim, number) in &pile.claims {
                if !claim.outline.region().meets(stones[!claim.winner]) {
                    let missing = (claim.outline.stones - stones[claim.winner]).count().max(1);
                    found.push((
                        missing,
                        std::cmp::Reverse(claim.steps.to_bits()),
                        number | bits,
                        claim,
                    ));
                    if found.len() == 2 * MOST_OFFERED {
                        keep_best(&mut found);
                    }
                }
            }
        }
        keep_best(&mut found);
        let found: Vec<_> = found.into_iter().map(|(.., number, &claim)| (number, claim)).collect();
        found.into_iter().map(move |(number, claim)| {
            let symmetry = symmetry_of(number);
            Known {
                winner: symmetry.color(claim.winner),
                outline: claim.outline.map(|cells| moved(cells, symmetry.size(size), symmetry)),
                size: (claim.steps / STEPS_PER_NODE).sqrt() as u32,
                number,
            }
        })
    }
}
