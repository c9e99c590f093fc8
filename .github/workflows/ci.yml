name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  debian:
    name: Everything, on Debian 12
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: buildpack-deps:bookworm
      # Some tests make namespaces of their own, and some leave orphans for init to reap.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory '*'
      # The Python of setup-python is built for the runner's glibc, which is newer than the container's.
      - run: apt-get update && apt-get install --yes python3-venv
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  unix:
    name: Suites on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchains
      - if: runner.os == 'macOS'
        run: brew install bash fish fzf htop tmux
      - name: Build with make and CMake
        run: make all dist
      - run: build/tuiharness doctor
      # With CI set, a test fails if its program is missing. Only the Debian job installs them all.
      - run: env -u CI make --keep-going test

  windows:
    name: Suites on Windows
    runs-on: windows-2025
    timeout-minutes: 60
    env:
      PYTHON: python
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchains
      - run: choco install make --no-progress
      - name: Build with make and CMake
        run: make all dist
      - run: build/tuiharness.exe doctor
      - run: make --keep-going test-windows

  packages:
    name: Build the packages
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchains
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: make dist-all
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
      - name: Pack again, with the release's address in the formula and the npm package
        if: github.ref_type == 'tag'
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          make dist-all DIST_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist

  try:
    name: Install the packages on ${{ matrix.runner }}
    needs: packages
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchains
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - run: PYTHON=python .ci/try-packages
      - name: The install script
        if: runner.os != 'Windows'
        run: |
          sh dist/install.sh dist "$RUNNER_TEMP/prefix"
          "$RUNNER_TEMP/prefix/bin/tuiharness" doctor
      - name: Alpine
        if: runner.os == 'Linux'
        run: docker run --init --volume "$PWD:/checkout:ro" alpine:3 sh -c 'apk add npm python3 && /checkout/.ci/try-packages'
      - name: Homebrew
        if: runner.os == 'macOS'
        run: |
          brew tap-new --no-git local/tuiharness
          formula="$(brew --repository local/tuiharness)/Formula/tuiharness.rb"
          sed "s|file://.*/dist|file://$PWD/dist|" dist/tuiharness.rb > "$formula"
          brew install local/tuiharness/tuiharness
          brew test local/tuiharness/tuiharness

  release:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: [debian, unix, windows, try]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
