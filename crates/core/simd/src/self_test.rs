//! Runs every kernel on seeded input, so that two sets of instructions can be compared.

use std::array::from_fn;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use crate::{CEILING, Isa, Matrix, Octet, Plain, Pool, Row, Sieve, Simd, Sums, dispatch};

impl Isa {
    /// The fastest one whose kernels agree with their plain twins on a short self-test.
    pub fn best() -> Isa {
        static BEST: OnceLock<Isa> = OnceLock::new();
        *BEST.get_or_init(|| {
            let expected = exercise(Plain, Noise(1));
            let agrees = |&isa: &Isa| digest(isa, 1) == expected;
            Isa::available().into_iter().rfind(agrees).expect("no kernels pass the self-test")
        })
    }

    /// What to tell the user, if [the best](Isa::best) is slower than it should be.
    pub fn shortfall() -> Option<String> {
        shortfall(Isa::best().name(), Isa::available().last()?.name())
    }
}

fn shortfall(best: &str, fastest: &str) -> Option<String> {
    if best != fastest {
        Some(format!(
            "the {fastest} kernels failed their self-test, so searches take the slower {best} path"
        ))
    } else if best == "plain" {
        Some("this processor has neither AVX2 nor NEON, so searches take the plain path, which is several times slower".to_owned())
    } else {
        None
    }
}

/// A hash of what the kernels compute from one seed.
fn digest(isa: Isa, seed: u64) -> u64 {
    dispatch!(isa, simd => exercise(simd, Noise(seed)))
}

struct Noise(u64);

impl Noise {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        product as u64 ^ (product >> 64) as u64
    }

    /// A set that holds one cell in `2 ^ sparseness`.
    fn set(&mut self, sparseness: u32) -> [u64; 2] {
        [0, 1].map(|_| (0..sparseness).fold(!0, |set, _| set & self.word()))
    }
}

#[inline(always)]
fn exercise<S: Simd>(simd: S, mut noise: Noise) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (mut octet, mut pool) = (Octet::VACANT, Pool::default());
    for at in 0..32 {
        octet.displace(simd, noise.set(1 + at as u32 % 7 / 6 * 5), at);
        (octet.avoiding(simd, noise.set(6)), octet.covering(simd, noise.set(6))).hash(&mut hasher);

        let mut filler = pool.filler(simd);
        filler.add(&octet, 255, noise.set(6), noise.set(4), noise.set(5));
        filler.finish().hash(&mut hasher);
        let avoid = noise.set(6);
        let common = pool.common(simd, avoid);
        common.hash(&mut hasher);
        if common != [!0; 2] {
            pool.cheapest(simd, avoid, [!common[0], !common[1]], noise.set(1)).hash(&mut hasher);
        }
    }
    let mut sieve = Sieve::new(simd, &from_fn(|_| noise.word()));
    for _ in 0..8 {
        sieve.strike_out(&from_fn(|_| noise.set(3)[0]));
        sieve.strike_once(&from_fn(|_| noise.word()));
        sieve.holds_any(&from_fn(|_| noise.set(6)[0])).hash(&mut hasher);
        (sieve.is_empty(), sieve.left()).hash(&mut hasher);
    }
    // Only the matrix of small weights is bounded.
    for narrowing in [0, 3] {
        let matrix =
            Matrix::new(&from_fn(|_| from_fn(|_| (noise.word() as i8 >> narrowing) as u8)));
        let rows: [Row; 3] = from_fn(|_| Row::from_fn(|_| noise.word() as u8 & CEILING));
        let mut sums = [Sums(from_fn(|_| noise.word() as i32 >> 20)); 3];
        simd.multiply(&mut sums, &matrix, |n, quad| rows[n].quad(quad));
        if matrix.is_bounded() {
            sums[2] = simd.multiply_bounded(sums[2], &matrix, &rows[0]);
        }
        let activated = simd.activate(sums[0], 7, rows[1]);
        (sums, activated, simd.max(activated, rows[2])).hash(&mut hasher);
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vector_path_agrees_with_the_plain_one() {
        for seed in 0..300 {
            let expected = digest(Isa::PLAIN, seed);
            assert_ne!(expected, digest(Isa::PLAIN, seed + 1));
            for isa in Isa::available() {
                assert_eq!(digest(isa, seed), expected, "{} on seed {seed}", isa.name());
            }
        }
    }

    #[test]
    fn sums_are_exact_for_the_largest_inputs_and_weights_at_the_bound_and_past_it() {
        // A half has sixteen weights. With 16 in all but one, 18 in that one meets the bound.
        for (first, rest, is_bounded) in [(18, 16, true), (19, 16, false), (127, 127, false)] {
            for sign in [1, -1] {
                let weight = |input| sign * if input % 2 == 0 && input < 4 { first } else { rest };
                let matrix = Matrix::new(&from_fn(|input| [weight(input) as u8; 32]));
                assert_eq!(matrix.is_bounded(), is_bounded);
                let expected = Sums([i32::from(CEILING) * (0..32).map(weight).sum::<i32>(); 32]);
                for isa in Isa::available() {
                    let mut sums = [Sums::default()];
                    let quad = u32::from_le_bytes([CEILING; 4]);
                    dispatch!(isa, simd => simd.multiply(&mut sums, &matrix, |_, _| quad));
                    assert_eq!(sums, [expected], "{}", isa.name());
                }
            }
        }
    }

    #[test]
    fn a_slower_path_is_never_taken_in_silence() {
        assert_eq!(shortfall("neon", "neon"), None);
        assert!(shortfall("plain", "plain").unwrap().contains("neither AVX2 nor NEON"));
        assert!(shortfall("avx2", "avx512").unwrap().contains("avx512 kernels failed"));
    }

    #[test]
    fn the_fastest_path_passes_the_self_test() {
        assert_eq!(Some(&Isa::best()), Isa::available().last());
    }
}
