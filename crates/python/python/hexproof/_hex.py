from dataclasses import dataclass
from pathlib import Path

from . import _native
from ._files import holds_a_proof, naming, replacing
from ._limits import allowance
from ._native import CheckError, Position, Record
from ._types import Color, FileName, Source


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What a search has proven. Nothing here is an estimate.

    complete: Whether all that was asked was found within the time limit.
    winner: Who wins with perfect play, unless time ran out first.
    best_move: A winning move, if the player to move has one and the game is not over.
    winning_moves: Every winning move, if that was asked and found.
    """

    complete: bool
    winner: Color | None
    best_move: str | None
    winning_moves: list[str] | None
    nodes: int


@dataclass(frozen=True, kw_only=True)
class Theorem:
    """What a valid proof shows.

    winner: None if the file proves only the connection of a template.
    winning_moves: Every winning move, if the file settles all moves.
    """

    position: Position
    winner: Color | None
    winning_moves: list[str] | None
    steps: int


@dataclass(frozen=True)
class Proven:
    """This player wins with perfect play."""

    winner: Color


@dataclass(frozen=True)
class Estimated:
    """Nothing is proven. From 0 to 1, about the chance of whoever is to move in the position.

    For one of its moves, that is still the player who makes the move.
    """

    chance: float


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """How a position stands, and how it would after a move.

    moves: The best come first. Those that the search never tried are absent.
    """

    outlook: Proven | Estimated
    moves: dict[str, Proven | Estimated]


def solve(
    position: Position | Record | str,
    *,
    all_moves: bool = False,
    proof: FileName | None = None,
    force: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Finds who wins a position of up to 19x19, and with `all_moves` every winning move.

    If the winner is found, a proof is written to the file that `proof` names. A file that is
    read-only, or holds anything else, is replaced only by `force`. A stopped search replaces no proof.
    """
    start = _position_of(position)
    limits = allowance(threads, memory, time_limit)
    if proof is None:
        return Solution(**_native.solve(start, all_moves, None, limits))
    with replacing(proof, force) as partial:
        solution = Solution(**_native.solve(start, all_moves, partial, limits))
        if not solution.complete and holds_a_proof(Path(proof)):
            partial.write_bytes(b"")
    return solution


def verify(proof: Source, *, position: Position | Record | str | None = None) -> Theorem:
    """Checks a proof, given by its file's name or as bytes, with none of the solver's code.

    Raises CheckError if it is wrong, or does not show who wins `position`.
    """
    wanted = None if position is None else _position_of(position)
    with naming(proof):
        theorem = Theorem(**_native.verify(proof))
        if wanted is not None and theorem.position != wanted:
            raise CheckError(f"it proves {theorem.position!r}, not {wanted!r}")
        if wanted is not None and theorem.winner is None:
            raise CheckError("it proves a connection, and not who wins")
    return theorem


def analyze(
    position: Position | Record | str,
    *,
    threads: int | None = None,
    memory: int | None = None,
    time_limit: float = 5.0,
) -> Analysis:
    """Proves what it can about the moves of a position of up to 19x19, and estimates some."""
    limits = allowance(threads, memory, time_limit)
    outlook, moves = _native.analyze(_position_of(position), limits)
    return Analysis(
        outlook=_outlook_of(outlook), moves={cell: _outlook_of(after) for cell, after in moves}
    )


def _position_of(given: Position | Record | str) -> Position:
    if isinstance(given, Record):
        return given.position()
    return given if isinstance(given, Position) else Position(given)


def _outlook_of(found: Color | float) -> Proven | Estimated:
    return Proven(found) if isinstance(found, str) else Estimated(found)
