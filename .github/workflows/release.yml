name: Release

on:
  push:
    tags: ["v*"]
  # A run by hand builds and tries everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - run: cargo install --locked cargo-deny && cargo deny check
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid -p hexproof | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"

  build:
    strategy:
      fail-fast: false
      matrix:
        # An older Linux gives a binary that more systems can run.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the archive, and try it
        run: python tools/try_binary.py "$(python tools/build_archive.py)"
      - run: tools/try_wheel.sh
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/dist/*
            target/wheels/*.whl

  publish:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/* wheels/*
        env:
          GH_TOKEN: ${{ github.token }}
