#!/bin/sh
# Builds the Python wheel in target/wheels, and tests it and its types in a clean virtual environment.
set -eu
cd "$(dirname "$0")/.."
root=$PWD work=$(mktemp -d)
trap 'rm -rf "$work" "$root"/crates/python/LICENSE-*' EXIT

python3 -m venv "$work/env"
python="$work/env/bin/python"
[ -e "$python" ] || python="$work/env/Scripts/python"
# Maturin packs the licences that lie beside the package, and "pypi" tags the glibc that is needed.
cp LICENSE-* crates/python
"$python" tools/write_notices.py hexproof-python crates/python/LICENSE-THIRD-PARTY
MATURIN_PEP517_ARGS='--compatibility pypi' "$python" -m pip wheel --quiet --wheel-dir "$work" ./crates/python
"$python" -m pip install --quiet --no-index "$work"/hexproof-*.whl
cd "$work"
"$python" -B -m unittest discover -s "$root/crates/python/tests"
"$python" -m pip install --quiet mypy
"$python" -m mypy --strict -p hexproof
"$python" -m mypy.stubtest hexproof._native
mkdir -p "$root/target/wheels"
mv -v hexproof-*.whl "$root/target/wheels"
