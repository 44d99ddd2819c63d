"""The recipe for the solver's network: each generation solves with the last one's."""

from typing import NamedTuple

import torch
from folder import Folder, report
from losses import for_solver
from model import Model
from student import Student


class Generation(NamedTuple):
    sizes: str
    examples: int
    difficulty: int
    depth: int
    steps: int
    rate: float = 0.008


LARGE = "6,7,7,7,7,8,8,8,9,9,9,10,11,11,7x8,9x8"
MIDDLING = "6,7,7,7,7,8,8,8,8,9,9,9,10,11,7x8,9x8"
RECIPE = [
    Generation("5,6,6,5x6", 30_000, 300, 2, 600),
    Generation("6,6,7,7,8,9", 30_000, 150, 3, 800),
    Generation(LARGE, 100_000, 200, 4, 1500),
    Generation(LARGE, 250_000, 400, 5, 4000),
    Generation(MIDDLING, 275_000, 400, 5, 3000, 0.006),
    Generation(MIDDLING, 240_000, 500, 5, 2500, 0.004),
]
BATCHES_PER_STEP = 8


def start(folder: Folder) -> None:
    torch.manual_seed(folder.seed)
    folder.keep(0, Student(Model(0)))


def advance(folder: Folder, number: int) -> None:
    plan, student = RECIPE[min(number, len(RECIPE)) - 1], folder.recall(number - 1)
    folder.make(
        "generate",
        folder.file(number, "examples"),
        number,
        network=folder.file(number - 1, "net") if number > 1 else "blank",
        sizes=plan.sizes,
        examples=folder.scaled(plan.examples),
        difficulty=plan.difficulty,
    )
    student.deepen(plan.depth)
    steps = folder.scaled(plan.steps)
    files = [folder.file(older, "examples") for older in range(max(1, number - 1), number + 1)]
    drawn = folder.draw(files, steps * BATCHES_PER_STEP, seed=folder.seed_of(number))
    rates = (plan.rate * min(1, (step + 1) / 100) * (1 - step / steps) for step in range(steps))
    report(number, "training", student.study(drawn, BATCHES_PER_STEP, rates, for_solver))
    folder.examine(number, student, files[-1], for_solver)
    folder.keep(number, student)
