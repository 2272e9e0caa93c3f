# Checks each change on three systems, and publishes the web build of main to GitHub Pages.
# This is linted with actionlint, and has never been run.
name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@latest
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      # With no GPU, Windows has only OpenGL 1.1. So Mesa goes beside the program, the tests and the examples.
      - if: runner.os == 'Windows'
        uses: f3d-app/install-mesa-windows-action@v1
        with:
          path: ${{ github.workspace }}/mesa
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          for folder in target/debug{,/deps,/examples}; do
            mkdir -p "$folder"
            cp mesa/*.dll "$folder"
          done
      - run: cargo +1.95 test --locked
      - run: cargo +1.95 build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: tilestone-${{ runner.os }}
          path: |
            target/release/tilestone
            target/release/tilestone.exe

  publish:
    if: github.event_name == 'push'
    needs: linux
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
