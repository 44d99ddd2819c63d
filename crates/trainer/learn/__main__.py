"""Trains a network of hexproof's. Run it again to go on from where it stopped."""

import argparse
import subprocess
import sys
from pathlib import Path

import player
import solver
import torch
from folder import Folder

RECIPES = {"player": player, "solver": solver}
TRAINER = Path(__file__).resolve().parents[3] / "target" / "release" / "hexproof-train"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("network", choices=RECIPES)
    add("folder", type=Path, help="for the examples, and for N.net after each generation")
    add("--generations", type=int, help="past the recipe's end, its last one is repeated")
    add("--exclude", type=Path, required=True, help="positions that must not be learned")
    add("--seed", type=int, default=1)
    add("--scale", type=float, default=1.0, help="multiplies the games, examples and steps")
    add("--trainer", type=Path, default=TRAINER, help="the hexproof-train program")
    return parser.parse_args()


def main() -> None:
    flags = parse()
    recipe = RECIPES[flags.network]
    folder = Folder(flags.folder, flags.trainer, flags.exclude, flags.seed, flags.scale)
    folder.claim(flags.network)
    # One thread repeats exactly, and the matrices are too small to gain much from more.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    if not folder.file(0, "net").exists():
        recipe.start(folder)
    last = len(recipe.RECIPE) if flags.generations is None else flags.generations
    for number in range(1, last + 1):
        if not folder.file(number, "net").exists():
            recipe.advance(folder, number)
    print(f"The weights are in {folder.file(last, 'net')}")


try:
    main()
except (OSError, ValueError, subprocess.CalledProcessError) as error:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)
except KeyboardInterrupt:
    sys.exit(3)
