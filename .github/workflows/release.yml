# Builds the three programs and the page. For a tag, it puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With MinGW, as it is tested.
          - { what: windows, runner: ubuntu-24.04, file: steerlab.exe }
          # The program needs a C library no older than the one that it was built with.
          - { what: linux, runner: ubuntu-22.04, file: steerlab-linux-x86_64.tar.gz }
          - { what: macos, runner: macos-15, file: steerlab-macos-arm64.tar.gz }
          - { what: web, runner: ubuntu-24.04, file: steerlab.html }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: matrix.what == 'windows'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64 librsvg2-bin icoutils
      - run: .ci/dist ${{ matrix.what }}
      - name: Replay the recordings, and pack the program so that it stays executable
        if: endsWith(matrix.file, '.tar.gz')
        run: |
          target/dist/steerlab check tests/recordings
          tar -czf target/dist/${{ matrix.file }} -C target/dist steerlab
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.what }}
          path: target/dist/${{ matrix.file }}
          if-no-files-found: error

  try-on-windows:
    needs: build
    runs-on: windows-2025
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: ./steerlab.exe check tests/recordings

  publish:
    if: github.ref_type == 'tag'
    needs: try-on-windows
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
