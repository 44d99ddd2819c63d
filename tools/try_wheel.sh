#!/bin/sh
# Builds the Python wheel in target/wheels, and tests it and its types in a clean virtual environment.
set -eu
cd "$(dirname "$0")/.."
root=$PWD work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python3 -m venv "$work/env"
python="$work/env/bin/python"
[ -e "$python" ] || python="$work/env/Scripts/python"
"$python" -m pip wheel --quiet --wheel-dir "$work" ./crates/python
"$python" -m pip install --quiet --no-index "$work"/hexproof-*.whl
cd "$work"
"$python" -B -m unittest discover -s "$root/crates/python/tests"
"$python" -m pip install --quiet mypy
"$python" -m mypy --strict -p hexproof
"$python" -m mypy.stubtest hexproof._native
mkdir -p "$root/target/wheels"
mv -v hexproof-*.whl "$root/target/wheels"
