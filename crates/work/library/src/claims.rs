//! The claims in a proof file that are worth looking up, and their steps.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};

use hexproof_board::{Bits, Color, Size, Symmetry, WIDEST};
use hexproof_checker::{self as checker, Rule};
use hexproof_proof::{Ends, Id, Spool, Step};
use hexproof_strategy::{color_of, fill_slots, translate};
use hexproof_tactics::Outline;

/// A claim that rests on fewer steps is found again in a node or two.
const FEWEST_STEPS: f32 = 60.0;
/// A claim that a verdict rests on counts as this many.
const STEPS_OF_A_VERDICT: f32 = f32::MAX;

pub type Cells = Bits<WIDEST>;

/// A claim that joins both edges.
#[derive(Clone, Copy)]
pub struct Claim {
    pub winner: Color,
    pub outline: Outline<WIDEST>,
    /// Those that it rests on, each counted as often as it is cited.
    pub steps: f32,
}

/// Checks a file, and shows each step as it passes, with its claim if that is worth looking up.
fn walk(
    file: impl Read,
    size: Size,
    mut visit: impl FnMut(Color, &checker::Step, Option<Claim>),
) -> Result<(), checker::Error> {
    let (mut counts, mut is_other) = (Vec::new(), false);
    checker::check_claims(file, |position, player, step, claim| {
        is_other |= (position.columns, position.rows) != (size.columns(), size.rows());
        if is_other {
            return;
        }
        let sum = step.premises.iter().fold(1.0, |sum: f32, &premise| sum + counts[premise]);
        fill_slots(&mut counts, step, sum.min(STEPS_OF_A_VERDICT / 1e9));
        let steps = if let Rule::Wins | Rule::After = step.rule { STEPS_OF_A_VERDICT } else { sum };
        let (winner, sets) = (color_of(player), (steps >= FEWEST_STEPS).then(claim).flatten());
        let claim = sets.map(|sets| {
            let [stones, cells] = sets.map(Cells::from_iter);
            Claim { winner, outline: Outline { stones, cells }, steps }
        });
        visit(winner, step, claim);
    })?;
    let cause = checker::Cause::Invalid("it has changed since it was listed");
    if is_other { Err(checker::Error { step: 0, byte: 0, cause }) } else { Ok(()) }
}

/// Checks a file, and shows its claims. They hold only if it then proves to be valid.
pub fn read(
    file: impl Read,
    size: Size,
    mut keep: impl FnMut(Claim),
) -> Result<(), checker::Error> {
    let mut last = None;
    walk(file, size, |_, step, claim| {
        // A claim that the next step only strengthens or restates would serve nothing.
        let is_outdone = matches!(step.rule, Rule::Drop | Rule::Cede | Rule::Wins | Rule::After)
            && step.premises[0] == 0;
        let is_verdict = |claim: &Claim| claim.steps == STEPS_OF_A_VERDICT;
        let earlier = std::mem::replace(&mut last, claim);
        let earlier =
            earlier.filter(|earlier| !is_outdone || claim.is_none() || is_verdict(earlier));
        earlier.into_iter().for_each(&mut keep);
    })?;
    last.into_iter().for_each(keep);
    Ok(())
}

/// Stands for a claim in a tenth of its room. Should two share one, the checker refuses the proof.
pub fn key_of(outline: Outline<WIDEST>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(outline)
}

/// What a symmetry makes of some cells of a board.
pub fn moved(cells: Cells, size: Size, symmetry: Symmetry) -> Cells {
    cells
        .iter()
        .map(|cell| symmetry.size(size).index(symmetry.cell(size, size.cell(cell))))
        .collect()
}

/// Checks a file again, and adds the steps of the spool's player to it, or with `is_mirrored` the
/// other player's in the mirror. Returns the place of each claim, by its [key](key_of) as the file has it.
pub fn spool(
    file: impl Read,
    is_mirrored: bool,
    spool: &mut Spool,
) -> io::Result<HashMap<u64, u64>> {
    let (mirror, (size, player)) = (Symmetry { is_turned: false, is_mirrored }, spool.owner());
    let own_size = mirror.size(size);
    let cells = (0..size.area()).map(|cell| size.index(mirror.cell(own_size, own_size.cell(cell))));
    let points: Vec<usize> = cells.chain([size.area(), size.area() + 1]).collect();
    let (mut places, mut found, mut failure) = (Vec::new(), HashMap::new(), None);
    let checked = walk(file, own_size, |winner, step, claim| {
        if failure.is_some() || mirror.color(winner) != player {
            return;
        }
        let mut step = step.clone();
        let keys = step.branches.iter_mut().map(|(key, _)| key);
        for point in keys.chain(&mut step.ends).chain(&mut step.stones).chain(&mut step.cells) {
            *point = points[*point];
        }
        let added = translate(&step, size, Id::new).map(|step| spool.add(&step, &places));
        match added.unwrap_or_else(|| Ok(places[step.premises[0]])) {
            Ok(place) => {
                fill_slots(&mut places, &step, place);
                found.extend(claim.map(|claim| (key_of(claim.outline), place)));
            }
            Err(error) => failure = Some(error),
        }
    });
    checked.map_err(|error| match error.cause {
        checker::Cause::Unreadable(cause) => cause,
        _ => io::Error::new(io::ErrorKind::InvalidData, error),
    })?;
    failure.map_or(Ok(found), Err)
}

/// Adds a step that has the claim of a spooled one, or of its half-turn, and no ends but the edges.
pub fn restate(spool: &mut Spool, mut place: u64, is_turned: bool) -> io::Result<u64> {
    let premise = Id::new(0);
    if is_turned {
        place = spool.add(&Step::<WIDEST>::Turn { premise }, &[place])?;
    }
    spool.add(
        &Step::Join { ends: Ends::EDGES, stones: Cells::EMPTY, parts: [premise][..].into() },
        &[place],
    )
}
