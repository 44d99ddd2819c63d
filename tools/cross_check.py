#!/usr/bin/env python3
"""Solves seeded random positions from 5x5 to 9x9 under varied settings, and verifies every proof.

With a peer, one position in eight is also given to that. The exit status is 1 if anything disagrees.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HEADER = "size\tmoves\twinner\n"
MEMORIES = ["16K", "64K", "1M", "16M", "1G"]
# Random positions with more empty cells can take minutes.
MOST_EMPTY = 58
MOST_EMPTY_FOR_EVERY_MOVE = 30
PEER_GETS_ONE_IN = 8
# Benzene can spend many minutes on a nearly empty rectangle.
PEER_SECONDS = 10
STOPPED = 3


@dataclass(frozen=True)
class Case:
    size: str
    moves: str
    flags: list[str]


def make_case(seed: int) -> Case:
    rng = random.Random(seed)
    columns = rng.randint(5, 9)
    # On a board much longer than wide, one side nearly always wins at a glance.
    rows = rng.choice([columns, columns, columns + rng.choice([-1, 1]), rng.randint(5, 9)])
    rows = min(max(rows, 5), 9)
    cells = [f"{'abcdefghi'[c]}{r + 1}" for c in range(columns) for r in range(rows)]
    most = min(len(cells), MOST_EMPTY)
    empty = max(rng.randint(most // 2, most) for _ in range(4))
    flags = [f"--threads={rng.choice([1, 1, 2, 3, 4])}", f"--memory={rng.choice(MEMORIES)}"]
    flags += ["--all"] * (empty <= MOST_EMPTY_FOR_EVERY_MOVE and rng.random() < 0.3)
    flags += ["--simd=plain"] * (rng.random() < 0.05)
    return Case(f"{columns}x{rows}", " ".join(rng.sample(cells, len(cells) - empty)), flags)


def run(hexproof: str, *arguments: str, may_stop: bool = False) -> list[Any]:
    done = subprocess.run([hexproof, *arguments, "--json"], capture_output=True, text=True)
    if done.returncode != 0 and not (may_stop and done.returncode == STOPPED):
        raise RuntimeError(f"status {done.returncode}: {done.stderr.strip()}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def solve_and_verify(hexproof: str, case: Case, proof: Path) -> Any:
    position = f"{case.size} {case.moves}"
    [found] = run(hexproof, "solve", position, f"--proof={proof}", *case.flags)
    [proved] = run(hexproof, "verify", str(proof), f"--position={position}")
    for field in found.keys() & {"winner", "winning_moves"}:
        if found[field] != proved[field]:
            raise RuntimeError(f"{field}: found {found[field]}, but proved {proved[field]}")
    return found


def is_over(hexproof: str, case: Case) -> bool:
    shown = subprocess.run(
        [hexproof, "show", f"{case.size} {case.moves}", "--json"], capture_output=True, text=True
    )
    return shown.returncode != 0 or json.loads(shown.stdout)["winner"] is not None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hexproof")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1, help="of the first position")
    parser.add_argument("--peer", metavar="CMD", help="an HTP solver with benzene's commands")
    arguments = parser.parse_args()
    hexproof, seed = arguments.hexproof, arguments.seed - 1
    tally: Counter[str] = Counter()
    rows: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        while tally["positions"] < arguments.count:
            case = make_case(seed := seed + 1)
            if is_over(hexproof, case):
                continue
            tally["positions"] += 1
            try:
                found = solve_and_verify(hexproof, case, Path(folder, "proof"))
            except RuntimeError as fault:
                tally["faults"] += 1
                print(f"seed {seed}: {case}: {fault}", flush=True)
                continue
            tally["won by the mover"] += found["winner"] == found["to_move"]
            tally["with every move"] += "winning_moves" in found
            tally["of over 10 nodes"] += found["nodes"] > 10
            tally["nodes"] += found["nodes"]
            if tally["positions"] % PEER_GETS_ONE_IN == 0:
                rows.append(f"{case.size}\t{case.moves}\t{found['winner']}\n")
        print(", ".join(f"{count:,} {name}" for name, count in tally.items()), flush=True)
        if arguments.peer:
            Path(folder, "midgame.tsv").write_text("".join([HEADER, *sorted(rows)]))
            flags = ["--suite=midgame", f"--cases={folder}", f"--peer={arguments.peer}"]
            flags.append(f"--time-limit={PEER_SECONDS}")
            try:
                *compared, _total = run(hexproof, "bench", *flags, may_stop=True)
            except RuntimeError as fault:
                sys.exit(str(fault))
            # bench fails if the peer's verdict is not the table's, which is the proven one.
            agreed = sum(row["peer_winner"] is not None for row in compared)
            undecided = len(compared) - agreed
            print(f"The peer agrees on {agreed:,} positions, and leaves {undecided:,} undecided.")
    return 1 if tally["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
