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
NOTICE_FILES = ("licen", "copying", "copyright", "notice", "unlicense")


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def notices(packages: list[dict[str, str]]) -> str:
    """Each licence text once, under the crates that it covers."""
    tree = output("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    covered: dict[str, list[str]] = {}
    for package in packages:
        if package["source"] and (package["name"], f"v{package['version']}") in linked:
            files = sorted(Path(package["manifest_path"]).parent.iterdir())
            texts = [
                file.read_text("utf-8", "replace").strip()
                for file in files
                if file.is_file() and file.name.lower().startswith(NOTICE_FILES)
            ]
            for text in texts or [f"See {package['repository']}"]:
                title = f"{package['name']} {package['version']} ({package['license']})"
                covered.setdefault(text, []).append(title)
    rule = "=" * 80
    return "".join("\n".join([rule, *titles, rule, text, "\n"]) for text, titles in covered.items())


def main() -> None:
    output("cargo", "build", "--release", "--locked")
    host = output("rustc", "-vV").split("host: ")[1].split()[0]
    metadata = json.loads(
        output("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}")
    )
    target, is_windows = Path(metadata["target_directory"]), sys.platform == "win32"
    binary = target / "release" / ("hexproof.exe" if is_windows else "hexproof")
    name = f"hexproof-{output(binary, '--version').split()[1]}-{host}"
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch, name)
        shutil.copytree(ROOT / "docs", stage / "docs")
        for file in [binary, *ROOT.glob("*.md"), *ROOT.glob("LICENSE-*")]:
            shutil.copy(file, stage)
        shutil.copy(ROOT / "tools/check_proof.py", stage)
        (stage / "THIRD-PARTY.txt").write_text(notices(metadata["packages"]), "utf-8")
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
