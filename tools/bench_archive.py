#!/usr/bin/env python3
"""Generates seeded games, imports them, and times queries. docs/archive.md has the figures.

usage: bench_archive.py HEXPROOF FOLDER [GAMES]
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import time

PLAYERS = 5000
SIDES = [11, 13]


def generate(path, count):
    """Games of 30 to 110 moves. Low numbers are likelier, so some openings and players are common."""
    rng = random.Random(1)
    boards = {side: [f"{chr(97 + x)}{y + 1}" for y in range(side) for x in range(side)] for side in SIDES}
    with open(path, "w") as file:
        for number in range(count):
            side = SIDES[number % 8 == 0]
            cells = boards[side]
            opening = [cells[int(len(cells) * rng.random() ** 6)] for _ in range(6)]
            moves = dict.fromkeys(opening + rng.sample(cells, 110))
            moves = list(moves)[: rng.randint(30, 110)]
            if number % 5 == 0:
                moves.insert(1, "swap-sides")
            turns = "BW" + ("WB" if number % 5 == 0 else "BW") * 55
            black, white = (int(PLAYERS * rng.random() ** 4) for _ in range(2))
            line = "".join([f";{turn}[{move}]" for turn, move in zip(turns, moves)])
            root = f"FF[4]GM[11]SZ[{side}]PB[player {black}]PW[player {white}]RE[{rng.choice('BW')}+]"
            file.write(f"(;{root}{line})\n")


def run(*arguments):
    start = time.perf_counter()
    output = subprocess.run([*arguments, "--json"], check=True, stdout=subprocess.PIPE).stdout
    return json.loads(output), time.perf_counter() - start


def main(program, folder, count="800000"):
    games, db = os.path.join(folder, f"{count}.sgf"), os.path.join(folder, f"{count}.db")
    if os.path.exists(db):
        sys.exit(f"{db} exists; remove it first")
    if not os.path.exists(games):
        generate(games, int(count))
    found, wall = run(program, "games", "import", games, "--db", db)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{found['imported']} games of {os.path.getsize(games) / 1e6:.0f} MB in {wall:.0f} s")
    print(f"CPU {used.ru_utime + used.ru_stime:.0f} s, peak {used.ru_maxrss / 1e3:.0f} MB, "
          f"archive {os.path.getsize(db) / 1e6:.0f} MB")
    for query in [["11"], ["11", "--player", "player 0"], ["11 a1"], ["11 a1 b1 c1"], ["13"]]:
        runs = [run(program, "games", "explore", *query, "--db", db) for _ in range(21)]
        inner = statistics.median(found["seconds"] for found, _ in runs)
        whole = statistics.median(wall for _, wall in runs)
        print(f"{query}: {runs[0][0]['games']} games, {1e3 * inner:.1f} ms; whole process {1e3 * whole:.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
