"""The recipe for the player's network, which learns from its own games.

While one generation is trained, the last one plays the games for the next.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import torch
import weights
from folder import Folder, report
from losses import for_player
from student import Student

SOLVER_NETWORK = Path(__file__).resolve().parents[2] / "evaluation" / "solver.net"
# The solver's first blocks read the board well. Its later ones serve only to solve.
BORROWED_BLOCKS = 3
DEPTH = 8
SOLVED_EXAMPLES = 250_000
BATCHES_PER_STEP = 4


class Generation(NamedTuple):
    sizes: str
    games: int
    visits: int
    steps: int
    rate: float


MIDDLE = "8,9,9,9,10,11,11,11,11,13,10x9"
# A game on 19x19 costs as much as thirty on 11x11, so the largest boards come seldom.
COMMON, RARE = "9,11,10,11,9,11,13,11,", "7,8,12,13,13,15,19,10x9,9x12,6x7"
FIRST = Generation(MIDDLE, 2400, 36, 400, 0.003)
RECIPE = [
    *9 * [Generation(MIDDLE, 484, 36, 130, 0.0015)],
    *5 * [Generation(6 * COMMON + RARE, 464, 36, 150, 0.0015)],
    *7 * [Generation(14 * COMMON + RARE, 488, 36, 150, 0.001)],
]


def start(folder: Folder) -> None:
    solved, count = folder.file("solved", "examples"), folder.scaled(SOLVED_EXAMPLES)
    folder.make("generate", solved, 0, examples=count, difficulty=400)
    _play(folder, 0, FIRST, SOLVER_NETWORK)
    torch.manual_seed(folder.seed)
    model = weights.from_bytes(SOLVER_NETWORK.read_bytes())
    student = Student(model.cut_to(BORROWED_BLOCKS))
    student.deepen(DEPTH)
    _study(folder, 0, FIRST, student, range(1))
    folder.keep(0, student)


def advance(folder: Folder, number: int) -> None:
    plan, student = RECIPE[min(number, len(RECIPE)) - 1], folder.recall(number - 1)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(_play, folder, number, plan, folder.file(number - 1, "net"))
        # Old games hold the policy back, but too few games are learned by heart.
        _study(folder, number, plan, student, range(max(0, number - 4 - number // 5), number))
        playing.result()
    folder.examine(number, student, folder.file(number, "examples"), for_player)
    folder.keep(number, student)


def _play(folder: Folder, number: int, plan: Generation, network: Path) -> None:
    flags = {"sizes": plan.sizes, "games": folder.scaled(plan.games), "visits": plan.visits}
    flags |= {"network": network, "threads": os.cpu_count() or 1}
    folder.make("self-play", folder.file(number, "examples"), number, **flags)


def _study(folder: Folder, number: int, plan: Generation, student: Student, games: range) -> None:
    files = [folder.file(name, "examples") for name in [*games, "solved"]]
    steps = folder.scaled(plan.steps)
    drawn = folder.draw(files, steps * BATCHES_PER_STEP, seed=folder.seed_of(number))
    report(
        number, "training", student.study(drawn, BATCHES_PER_STEP, steps * [plan.rate], for_player)
    )
