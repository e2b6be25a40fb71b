name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  # A tag is tested by the release.
  workflow_call:

permissions:
  contents: read

env:
  # Cargo.toml's rust-version. A newer clippy would bring new warnings.
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: 0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        part: [lint, rust, browser, other-browsers]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - run: scripts/test ${{ matrix.part }}
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures-${{ matrix.part }}
          path: e2e/test-results
          if-no-files-found: ignore
