"""The recipe for the player's network. It starts as the solver's, and learns from its own games.

While one generation is trained, the last one plays the games for the next.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import weights
from folder import Folder, report
from losses import for_player
from student import Student

SOLVER_NETWORK = Path(__file__).resolve().parents[2] / "evaluation" / "solver.net"


class Generation(NamedTuple):
    sizes: str
    games: int
    visits: int
    depth: int
    steps: int
    rate: float
    noise: float = 0.4
    hindsight: float = 0.87


SMALL = "7,8,9,9,9,9,10,11,9x8"
MIDDLE = "8,9,9,10,11,11,11,11,13,10x9"
LARGE = ",".join([*6 * ["9,11,10,11,9,11,13,11"], "7,8,12,13,13,15,19,10x9,9x12,6x7"])
RECIPE = [
    *5 * [Generation(SMALL, 1100, 36, 6, 400, 0.004, noise=1, hindsight=0.8)],
    *4 * [Generation(MIDDLE, 600, 36, 8, 400, 0.004, noise=1, hindsight=0.8)],
    *4 * [Generation(MIDDLE, 600, 36, 8, 400, 0.004)],
    *8 * [Generation(LARGE, 464, 36, 8, 400, 0.003)],
]
SOLVED_EXAMPLES = 250_000
BATCHES_PER_STEP = 4


def start(folder: Folder) -> None:
    examples = folder.scaled(SOLVED_EXAMPLES)
    with ThreadPoolExecutor() as pool:
        solved = folder.file("solved", "examples")
        solving = pool.submit(folder.make, "generate", solved, 0, examples=examples, difficulty=400)
        _play(folder, 0, SOLVER_NETWORK)
        solving.result()
    folder.keep(0, Student(weights.from_bytes(SOLVER_NETWORK.read_bytes())))


def advance(folder: Folder, number: int) -> None:
    plan, student = _plan(number), folder.recall(number - 1)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(_play, folder, number, folder.file(number - 1, "net"))
        student.deepen(plan.depth)
        # Old games are weak, but too few games are learned by heart.
        recent = [*range(max(0, number - 2 - number // 2), number), "solved"]
        files, steps = [folder.file(n, "examples") for n in recent], folder.scaled(plan.steps)
        drawn = folder.draw(files, steps * BATCHES_PER_STEP, seed=folder.seed_of(number))
        rates = (plan.rate * min(1, (step + 1) / 10) for step in range(steps))
        report(number, "training", student.study(drawn, BATCHES_PER_STEP, rates, for_player))
        playing.result()
    folder.examine(number, student, folder.file(number, "examples"), for_player)
    folder.keep(number, student)


def _plan(number: int) -> Generation:
    return RECIPE[min(max(number, 1), len(RECIPE)) - 1]


def _play(folder: Folder, number: int, network: Path) -> None:
    plan, examples = _plan(number), folder.file(number, "examples")
    flags = {"sizes": plan.sizes, "games": folder.scaled(plan.games), "visits": plan.visits}
    flags |= {"noise": plan.noise, "hindsight": plan.hindsight}
    folder.make("self-play", examples, number, network=network, **flags)
