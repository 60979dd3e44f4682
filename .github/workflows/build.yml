name: Build and test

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
  # The whole suite, with the window, the browser and the emulated processors, runs only here.
  linux:
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap, and the tests expect Debian's packages.
    container: golang:1.26-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: archives-from-linux
          path: dist/

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      CGO_ENABLED: 1
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Build with the window and the viewer
        run: |
          go generate ./app/web
          go build -tags window,viewer -o bin/ ./cmd/stagerun
      - name: Verify the stored replays, which were recorded on Linux
        run: bin/stagerun verify stage/testdata/replays
      - name: Record, verify and export
        run: |
          bin/stagerun run showcase --inputs patterns/showcase.inputs --record bin/showcase.replay
          bin/stagerun verify bin/showcase.replay
          bin/stagerun export bin/showcase.replay -o bin/showcase.html
      - run: go test -tags window,viewer ./...
      - if: runner.os == 'macOS'
        run: make dist
      - if: runner.os == 'macOS'
        uses: actions/upload-artifact@v4
        with:
          name: archives-from-macos
          path: dist/
