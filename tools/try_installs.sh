#!/bin/sh
# Installs the last commit from git and from its packages, and tries each binary.
# Arguments go to `cargo install`: --debug is much quicker.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo install --locked --git "file://$PWD" hexproof --root "$work/git" "$@"
tools/try_binary.py "$work/git/bin/hexproof"

cargo package --locked --workspace --no-verify --target-dir "$work"
# The packages name each other by version, as they would on a registry.
mkdir "$work/.cargo"
echo '[patch.crates-io]' >"$work/.cargo/config.toml"
for package in "$work"/package/*.crate; do
    tar -xzf "$package" -C "$work"
    folder=$(basename "$package" .crate)
    echo "${folder%-*}.path = '$folder'" >>"$work/.cargo/config.toml"
done
cargo install --path "$work"/hexproof-[0-9]* --config "$work/.cargo/config.toml" --root "$work/packages" "$@"
tools/try_binary.py "$work/packages/bin/hexproof"
