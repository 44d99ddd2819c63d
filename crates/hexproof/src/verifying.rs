use std::io::Read;

use hexproof_checker::Cause;
use hexproof_strategy::{position_of, winner_of, winning_moves_of};

use crate::board::cells;
use crate::{Cell, Color, Error, ErrorKind, Position};

/// What a valid proof shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// The position that it speaks of. Compare it with the one that you asked about.
    pub position: Position,
    /// Who wins there; `None` if the file proves only the connection of a template.
    pub winner: Option<Color>,
    /// Every winning move, if the file settles all moves.
    pub winning_moves: Option<Vec<Cell>>,
    /// The proof's number of steps.
    pub steps: u64,
}

/// Checks a proof as it is read, with none of the solver's code.
///
/// ```
/// let error = hexproof::verify(&b"Black wins, trust me"[..]).unwrap_err();
/// assert_eq!(error.kind(), hexproof::ErrorKind::BadInput);
/// ```
pub fn verify(proof: impl Read) -> Result<Theorem, Error> {
    let theorem = hexproof_checker::check(proof).map_err(|error| match error.cause {
        Cause::Invalid(_) => Error::new(ErrorKind::CheckFailed, error),
        Cause::Malformed(_) => Error::bad_input(error),
        Cause::Unreadable(cause) => Error::io(cause),
    })?;
    Ok(Theorem {
        position: Position(position_of(&theorem.position)),
        winner: winner_of(&theorem).map(Color::of),
        winning_moves: winning_moves_of(&theorem).map(cells),
        steps: theorem.steps,
    })
}
