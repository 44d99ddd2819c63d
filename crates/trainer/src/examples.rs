//! Training examples, and their file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hexproof_board::{Bits, Color, Size};
use hexproof_solver::check_size;
use hexproof_solver::teach::Lesson;
use hexproof_tree::Cells;

const MAGIC: &[u8; 8] = b"HEXEXM\x00\x02";
const MOST_MOVES: usize = 24;

/// A position, and what the solver or a game made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub size: Size,
    /// After fill-in.
    pub stones: [Cells; 2],
    pub mover: Color,
    /// The moves that the network was asked about.
    pub open: Cells,
    /// The mover's.
    pub chance: f32,
    /// The positions in its proof, or 0 if it comes from a game.
    pub proof_size: u32,
    /// Cells with their shares, out of 65,535: of a game's improved policy, or of the proof.
    pub moves: Vec<[u16; 2]>,
}

/// The heaviest cells, each with its share of all the weights.
pub fn shares(mut weights: Vec<(usize, f32)>) -> Vec<[u16; 2]> {
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    weights.truncate(MOST_MOVES);
    let scale = f32::from(u16::MAX) / weights.iter().map(|&(_, weight)| weight).sum::<f32>();
    let shares = weights.iter().map(|&(cell, weight)| [cell as u16, (weight * scale) as u16]);
    shares.filter(|&[_, share]| share > 0).collect()
}

impl Example {
    pub fn of_lesson(size: Size, lesson: Lesson) -> Example {
        Example {
            size,
            stones: lesson.stones,
            mover: lesson.mover,
            open: lesson.open,
            chance: lesson.is_won.into(),
            proof_size: lesson.size,
            moves: shares(lesson.moves.iter().map(|&(cell, size)| (cell, size as f32)).collect()),
        }
    }

    /// The same example after a half-turn of the board.
    pub fn turned(&self) -> Example {
        let last = self.size.area() - 1;
        let turn = |set: Cells| set.iter().map(|cell| last - cell).collect();
        let moves = self.moves.iter().map(|&[cell, share]| [last as u16 - cell, share]).collect();
        Example { stones: self.stones.map(turn), open: turn(self.open), moves, ..*self }
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.size.columns(), self.size.rows()].map(|side| side as u8));
        bytes.extend([self.mover as u8, self.moves.len() as u8]);
        bytes.extend([self.chance.to_le_bytes(), self.proof_size.to_le_bytes()].as_flattened());
        for set in [self.stones[0], self.stones[1], self.open] {
            bytes.extend(
                set.0[..self.size.area().div_ceil(64)].iter().flat_map(|w| w.to_le_bytes()),
            );
        }
        bytes.extend(self.moves.as_flattened().iter().flat_map(|half| half.to_le_bytes()));
    }

    /// `None` if the bytes end first, or name no board.
    fn read(bytes: &mut &[u8]) -> Option<Example> {
        let [columns, rows, mover, moves] = take(bytes)?.map(usize::from);
        let size = Size::new(columns, rows).ok().filter(|&size| check_size(size).is_ok())?;
        let (chance, proof_size) =
            (f32::from_le_bytes(take(bytes)?), u32::from_le_bytes(take(bytes)?));
        let mut sets = [Cells::EMPTY; 3];
        for word in sets.iter_mut().flat_map(|Bits(words)| &mut words[..size.area().div_ceil(64)]) {
            *word = u64::from_le_bytes(take(bytes)?);
        }
        let pair = |_| Some([take(bytes)?, take(bytes)?].map(u16::from_le_bytes));
        let moves = (0..moves).map(pair).collect::<Option<_>>()?;
        let ([black, white, open], mover) = (sets, *Color::BOTH.get(mover)?);
        Some(Example { size, stones: [black, white], mover, open, chance, proof_size, moves })
    }

    fn is_legal(&self) -> bool {
        let ([black, white], area) = (self.stones, self.size.area());
        let is_open =
            |&[cell, _]: &[u16; 2]| usize::from(cell) < area && self.open.has(cell.into());
        (black | white | self.open).iter().last() < Some(area)
            && self.open.any()
            && !self.open.meets(black | white)
            && !black.meets(white)
            && self.moves.iter().all(is_open)
            && (0.0..=1.0).contains(&self.chance)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*taken)
}

pub fn read_all(path: &Path) -> Result<Vec<Example>> {
    let (bytes, mut examples) = (crate::read(path)?, Vec::new());
    let mut rest = (bytes.strip_prefix(MAGIC))
        .with_context(|| format!("{}: not a file of examples", path.display()))?;
    while !rest.is_empty() {
        let example = Example::read(&mut rest).filter(Example::is_legal);
        ensure!(example.is_some(), "{}: example {} is damaged", path.display(), examples.len() + 1);
        examples.extend(example);
    }
    Ok(examples)
}

pub fn write_all<'a>(path: &Path, examples: impl IntoIterator<Item = &'a Example>) -> Result<()> {
    let mut bytes = MAGIC.to_vec();
    examples.into_iter().for_each(|example| example.write(&mut bytes));
    crate::write(path, &bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> Example {
        let set = |cells: &[usize]| cells.iter().copied().collect::<Cells>();
        let (stones, open) = ([set(&[0, 70]), set(&[5, 109])], set(&[1, 64, 100]));
        let moves = vec![(1, 10), (100, 30)];
        let lesson = Lesson { stones, mover: Color::White, open, is_won: false, size: 41, moves };
        Example::of_lesson(Size::new(11, 10).unwrap(), lesson)
    }

    #[test]
    fn moves_come_largest_first_and_turn_with_the_board() {
        assert_eq!(example().moves, [[100, 49151], [1, 16383]]);
        assert_eq!(example().turned().moves, [[9, 49151], [108, 16383]]);
        assert_eq!(example().turned().open.iter().collect::<Vec<_>>(), [9, 45, 108]);
    }

    #[test]
    fn a_file_is_read_back_unless_it_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("examples");
        let fault = || format!("{:#}", read_all(path).unwrap_err());
        let large = Example { size: Size::new(19, 19).unwrap(), chance: 0.25, ..example() };
        let examples = [example(), large.turned()];
        write_all(path, &examples).unwrap();
        assert_eq!(read_all(path).unwrap(), examples);

        let bytes = std::fs::read(path).unwrap();
        std::fs::write(path, &bytes[..bytes.len() - 1]).unwrap();
        assert!(fault().ends_with("example 2 is damaged"));
        std::fs::write(path, &bytes[1..]).unwrap();
        assert!(fault().ends_with("not a file of examples"));
        write_all(path, &[Example { open: example().stones[0], ..example() }]).unwrap();
        assert!(fault().ends_with("example 1 is damaged"));
    }
}
