"""Dark Hex, in which a player learns of the opponent's stones only by probing their cells."""

from dataclasses import dataclass, field
from fractions import Fraction

from . import _native
from ._files import naming
from ._types import Color, Rule, Source

__all__ = ["Game", "Guarantee", "Rule", "Solution", "solve", "verify"]


@dataclass(frozen=True)
class Game:
    """A board of at most 25 cells, on which Black joins top to bottom."""

    columns: int
    rows: int
    rule: Rule = "classic"
    """After a collision a player probes again, or with "abrupt" loses the turn."""
    opening: str | None = None
    """Black's first stone, if both players know it."""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A strategy for each player, and the bounds that they prove on Black's chance of winning."""

    lower: Fraction
    upper: Fraction
    black: bytes = field(repr=False)
    """Black's strategy, as the contents of a .dark file. It proves `lower`."""
    white: bytes = field(repr=False)
    """White's, which proves `upper`."""

    @property
    def value(self) -> Fraction | None:
        """The value of the game, if the bounds meet."""
        return self.lower if self.lower == self.upper else None


@dataclass(frozen=True, kw_only=True)
class Guarantee:
    """What a valid strategy guarantees."""

    game: Game
    """Compare it with the one that you asked about."""
    owner: Color
    bound: Fraction | None
    """Black's chance when the opponent responds best. None if time ran out before the check did."""


def solve(
    game: Game,
    *,
    threads: int | None = None,
    memory: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Finds an equilibrium from nothing.

    If time runs out, the strategies so far are checked, outside that limit, and give an interval.
    """
    variant = (game.columns, game.rows, game.rule, game.opening)
    (lower, upper), (black, white) = _native.dark_solve(variant, (threads, memory, time_limit))
    return Solution(lower=Fraction(lower), upper=Fraction(upper), black=black, white=white)


def verify(
    strategy: Source, *, rule: Rule | None = None, time_limit: float | None = None
) -> Guarantee:
    """Finds the exact best response to a strategy, given by its file's name or as bytes.

    `rule` is for published formats that name none, which are otherwise classic.
    """
    with naming(strategy):
        variant, owner, bound = _native.dark_verify(strategy, rule, (None, None, time_limit))
    fraction = None if bound is None else Fraction(bound)
    return Guarantee(game=Game(*variant), owner=owner, bound=fraction)
