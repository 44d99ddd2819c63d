//! A game in which the winner follows a proof.

use hexproof_board::{Cell, MoveError, Position};

use crate::Certificate;
use crate::duties::{Duties, Duty};

/// A game from a proof's position. The winner's moves come from the proof, with no search.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    certificate: &'a Certificate,
    position: Position,
    duties: Duties<'a>,
    /// The cell that the proof wants next.
    due: Option<usize>,
}

impl<'a> Game<'a> {
    /// The game at its start.
    pub fn new(certificate: &'a Certificate) -> Self {
        Game::at(certificate, certificate.position().clone()).expect("a proof fits its position")
    }

    /// The game from any position that the proof's claim fits.
    pub fn at(certificate: &'a Certificate, position: Position) -> Option<Self> {
        let (proof, root) = (certificate.proof(), certificate.root());
        let grid = Some(proof.grid()).filter(|grid| grid.size() == position.size())?;
        let (claim, stones) = (proof.claim(root), grid.stones(&position));
        let lacking = claim.stones - stones[proof.player()];
        let is_to_move = position.to_move() == proof.player();
        let fits =
            !claim.region().meets(stones[!proof.player()]) && lacking.count() <= is_to_move.into();
        fits.then(|| {
            let duties = Duties::new(proof, root, grid.free(stones));
            Game { certificate, position, duties, due: lacking.first() }
        })
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the winner has made the connection that the proof promises.
    pub fn is_over(&self) -> bool {
        if self.certificate.is_game() {
            return self.position.winner().is_some();
        }
        let (proof, ends) = (self.certificate.proof(), self.certificate.ends());
        let (grid, edges) = (proof.grid(), proof.grid().edges(proof.player()));
        let own = grid.stones(&self.position)[proof.player()];
        let mut chain =
            grid.flood(if ends.cells.any() { ends.cells.lowest() } else { edges[0] }, own);
        // Edges conduct, and either may lead to the other.
        for edge in [edges[0], edges[1], edges[0]] {
            chain |= grid.flood(edge, own).only_if(chain.meets(edge));
        }
        ends.cells.is_within(chain)
            && (0..2).all(|side| !ends.edges[side] || chain.meets(edges[side]))
    }

    /// The parts of the proof that are in force. Their cells are all that the winner still needs.
    pub fn duties(&self) -> Vec<Duty> {
        if self.is_over() { Vec::new() } else { self.duties.clone().unfolded() }
    }

    /// Whether the loser is to move.
    pub fn awaits_opponent(&self) -> bool {
        self.position.to_move() != self.certificate.proof().player()
    }

    /// Plays a move for the loser. Panics unless the game [awaits](Self::awaits_opponent) one.
    pub fn oppose(&mut self, cell: Cell) -> Result<(), MoveError> {
        assert!(self.awaits_opponent(), "it is the winner's turn");
        self.position.play(cell)?;
        self.due = self.duties.answer(self.position.size().index(cell));
        Ok(())
    }

    /// Plays the winner's move, unless the connection is complete or the loser is to move.
    pub fn reply(&mut self) -> Option<Cell> {
        if self.awaits_opponent() || self.is_over() {
            return None;
        }
        let mut reply = self.due.take();
        // With a move to spare, the winner gets on by answering a move that was not made.
        while reply.is_none() {
            reply = self.duties.answer(self.duties.any_guarded()?);
        }
        let cell = self.position.size().cell(self.finishing_move().or(reply)?);
        self.position.play(cell).expect("a proof guards only empty cells");
        Some(cell)
    }

    fn finishing_move(&self) -> Option<usize> {
        let (grid, player) = (self.certificate.proof().grid(), self.position.to_move());
        let stones = grid.stones(&self.position);
        let [near, far] =
            grid.edges(player).map(|edge| edge | grid.grow(grid.flood(edge, stones[player])));
        (near & far & grid.free(stones)).first().filter(|_| self.certificate.is_game())
    }
}
