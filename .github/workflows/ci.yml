name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    # An older C library than the runner's, so that the download runs on more systems.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - run: apt-get update -qq && apt-get install -qq -y python3-venv
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: .ci/run
      - run: .ci/package
      - uses: actions/upload-artifact@v6
        with:
          name: viewscreen-Linux
          path: target/packages/

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - if: runner.os == 'Windows'
        run: choco install -y nsis && echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - run: cargo test
      - run: .ci/package
      - uses: actions/upload-artifact@v6
        with:
          name: viewscreen-${{ runner.os }}
          path: target/packages/

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
