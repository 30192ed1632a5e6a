name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built on Debian 12 whatever the runner is, so that the programs need no newer glibc.
          - os: ubuntu-latest
            container: rust:1-bookworm
          - os: macos-latest
          - os: windows-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --workspace --exclude switch-game
      - run: packaging/build
      - name: Play a game
        run: target/release/switch-client solo --pace 0s </dev/null | grep '^Deal verified'
      - name: Check that no C runtime has to be installed
        if: runner.os == 'Windows'
        run: if grep -il vcruntime140.dll target/release/switch-*.exe; then exit 1; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.deb

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
