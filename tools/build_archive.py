#!/usr/bin/env python3
"""Builds the release archive for this machine in target/dist, and prints its path.

It holds the binary, the docs, manual pages, completions, and the licences of all that is linked in.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMPLETIONS = {
    "bash": "hexproof.bash",
    "zsh": "_hexproof",
    "fish": "hexproof.fish",
    "powershell": "_hexproof.ps1",
    "elvish": "hexproof.elv",
}


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def main() -> None:
    output("cargo", "build", "--release", "--locked")
    host = output("rustc", "-vV").split("host: ")[1].split()[0]
    metadata = json.loads(output("cargo", "metadata", "--no-deps", "--format-version=1"))
    target, is_windows = Path(metadata["target_directory"]), sys.platform == "win32"
    binary = target / "release" / ("hexproof.exe" if is_windows else "hexproof")
    name = f"hexproof-{output(binary, '--version').split()[1]}-{host}"
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch, name)
        shutil.copytree(ROOT / "docs", stage / "docs")
        for file in [binary, *ROOT.glob("*.md"), *ROOT.glob("LICENSE-*")]:
            shutil.copy(file, stage)
        (stage / "tools").mkdir()
        shutil.copy(ROOT / "tools/check_proof.py", stage / "tools")
        output(sys.executable, "tools/write_notices.py", "hexproof", stage / "THIRD-PARTY.txt")
        output(binary, "man", "--out", stage / "man/man1")
        (stage / "completions").mkdir()
        for shell, script in COMPLETIONS.items():
            (stage / "completions" / script).write_bytes(
                output(binary, "completions", shell).encode()
            )
        kind = "zip" if is_windows else "gztar"
        archive = Path(shutil.make_archive(str(target / "dist" / name), kind, scratch, name))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())
    print(archive)


if __name__ == "__main__":
    main()
